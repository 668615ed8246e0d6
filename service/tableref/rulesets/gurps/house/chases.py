"""House rules for chases."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.chase.attack import QUARRY_DODGE, from_behind
from tableref.rulesets.gurps.chase.bands import Margins, shifting_margins
from tableref.rulesets.gurps.chase.declare import may_weave
from tableref.rulesets.gurps.chase.examples import foot_chase
from tableref.rulesets.gurps.chase.maneuvers import maneuver_modifier
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.chase import ChaseManeuver, ChasePlan, ChaseRole

_A_HIT = [2, 3, 3]
_WON_BY_FOUR = {"chase.thief": [3, 3, 3], "chase.cop": [4, 4, 4]}

CHASE_MOVE_AND_ATTACK = GURPS.house(
    "house.chase-move-and-attack",
    Text("Move and Attack does not slow a chase", "Движение и атака без штрафа к погоне"),
    Example("chase-round", foot_chase({"pursuerMove": {"maneuver": "MOVE_AND_ATTACK"}})),
)
CHASE_REAR_DODGE = GURPS.house(
    "house.chase-rear-dodge",
    Text("The quarry dodges freely from behind", "Преследуемый уклоняется сзади без штрафа"),
    Example("chase-attack", foot_chase({"actor": "cop"}, {"maneuver": "MOVE"}, attack=_A_HIT)),
)
CHASE_STUNT_DODGE = GURPS.house(
    "house.chase-stunt-dodge",
    Text("A Stunt helps the quarry dodge", "Трюк помогает преследуемому уклоняться"),
    Example(
        "chase-attack",
        foot_chase({"actor": "cop"}, {"maneuver": "STUNT", "stuntBonus": 2}, attack=_A_HIT),
    ),
)
CHASE_WEAVING = GURPS.house(
    "house.chase-weaving",
    Text("The quarry weaves", "Преследуемый петляет"),
    Example("chase-attack", foot_chase({"actor": "cop"}, {"maneuver": "MOVE", "coverPenalty": 3})),
)
CHASE_ON_FOOT = GURPS.house(
    "house.chase-on-foot",
    Text("Chasing someone on foot", "Погоня за пешеходом"),
    Example("chase-round", foot_chase({}, None, "SHORT", **_WON_BY_FOUR)),
)


@maneuver_modifier.amended(CHASE_MOVE_AND_ATTACK)
def shooting_costs_no_ground(maneuver: ChaseManeuver, book: int | None) -> int | None:
    return 0 if maneuver is ChaseManeuver.MOVE_AND_ATTACK else book


@from_behind.amended(CHASE_REAR_DODGE)
def the_quarry_expects_it(plan: ChasePlan, book: int | None) -> int | None:
    return 0


@QUARRY_DODGE.line(CHASE_STUNT_DODGE)
def a_stunt_spoils_the_shot(plan: ChasePlan) -> int | None:
    return plan.stunt_bonus or None


@may_weave.amended(CHASE_WEAVING)
def the_quarry_may_weave(role: ChaseRole, book: bool) -> bool:
    return book or role is ChaseRole.QUARRY


@shifting_margins.amended(CHASE_ON_FOOT)
def ground_changes_hands_sooner(quarry_on_foot: bool, book: Margins) -> Margins:
    return Margins(3, 7) if quarry_on_foot else book
