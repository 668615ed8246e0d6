"""House rules for wrestling and for defenses."""

from tableref.core.notation import folded
from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import UPRIGHT
from tableref.rulesets.gurps.basics.skills import ANY_ATTEMPT, Attempt
from tableref.rulesets.gurps.defenses.options import may_tumble
from tableref.rulesets.gurps.grappling.wrestling import (
    IN_ANNS_GRIP,
    can_be_pinned,
    can_be_taken_down,
    pin_is_brought_to_ten,
)
from tableref.rulesets.gurps.harm.aftermath import KEEP_AIM_MODIFIERS
from tableref.rulesets.gurps.melee.sweep import SWEEPING_ST, teaches_sweep
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.examples import SWORD, alone, duel, given, pair

_ACROBAT = {"skills": [{"name": "Acrobatics", "level": 14}]}
_A_BLOW_AT_AN_ACROBAT = given(duel({"weapons": [SWORD]}, _ACROBAT), attack=[3, 3, 4])

TAKEDOWN_POSTURES = GURPS.house(
    "house.takedown-postures",
    Text(
        "Takedown of a crouching or kneeling foe",
        "Сваливание пригнувшегося или стоящего на коленях",
    ),
    Example("takedown", duel({}, {**IN_ANNS_GRIP, "posture": "KNEELING"})),
)
PIN_POSTURES = GURPS.house(
    "house.pin-postures",
    Text("Pin of a kneeling or sitting foe", "Удержание сидящего или стоящего на коленях"),
    Example("pin", duel({}, {**IN_ANNS_GRIP, "posture": "SITTING"})),
)
PIN_NORMALIZED = GURPS.house(
    "house.pin-normalized",
    Text("A pin's scores are always brought to 10", "В удержании значения всегда приводятся к 10"),
    Example("pin", duel({"st": 12}, {**IN_ANNS_GRIP, "st": 9, "posture": "LYING"})),
)
SWEEP = GURPS.house(
    "house.sweep",
    Text("Sweep from more skills, and with force", "Подсечка от других навыков и с силой"),
    Example("sweep", duel({"skills": [{"name": "Brawling", "level": 14}]})),
)
ACROBATICS_ENCUMBRANCE = GURPS.house(
    "house.acrobatics-encumbrance",
    Text("Encumbrance hinders Acrobatics", "Нагрузка мешает Акробатике"),
    Example("check", alone({**_ACROBAT, "encumbrance": "MEDIUM"}, skill="Acrobatics")),
)
ACROBATIC_DODGE_MOVING = GURPS.house(
    "house.acrobatic-dodge-moving",
    Text("Acrobatic Dodge only on the move", "Акробатическое уклонение только в движении"),
    Example("strike", {**_A_BLOW_AT_AN_ACROBAT, "prompts": "ASK"}),
)
SHOCK_SPOILS_AIM = GURPS.house(
    "house.shock-spoils-aim",
    Text("Shock spoils aim", "Шок сбивает прицел"),
    Example(
        "damage",
        pair({"will": 12, "aim": {"target": "bob", "seconds": 1}}, target="ann", damage="3 cr"),
    ),
)


@can_be_taken_down.amended(TAKEDOWN_POSTURES)
def anyone_off_the_ground(posture: Posture, book: bool) -> bool:
    return posture in UPRIGHT or posture is Posture.KNEELING


@can_be_pinned.amended(PIN_POSTURES)
def anyone_off_their_feet(posture: Posture, book: bool) -> bool:
    return posture not in UPRIGHT


@pin_is_brought_to_ten.amended(PIN_NORMALIZED)
def always(scores: tuple[int, int], book: bool) -> bool:
    return True


@teaches_sweep.amended(SWEEP)
def rough_skills_too(skill: str, book: bool) -> bool:
    return book or skill in ("Brawling", "Wrestling")


@SWEEPING_ST.line(SWEEP)
def a_strong_sweep(maneuver: Maneuver) -> int | None:
    return 2 if maneuver is Maneuver.ALL_OUT_ATTACK_STRONG else None


@ANY_ATTEMPT.line(ACROBATICS_ENCUMBRANCE)
def a_load_hinders_acrobatics(attempt: Attempt) -> int | None:
    level = attempt.who.encumbrance.level
    return -level if level and folded(attempt.ability.name or "").startswith("acrobatics") else None


@may_tumble.amended(ACROBATIC_DODGE_MOVING)
def only_on_the_move(who: Combatant, book: bool) -> bool:
    return book and who.maneuver in (Maneuver.MOVE, Maneuver.MOVE_AND_ATTACK)


@KEEP_AIM_MODIFIERS.line(SHOCK_SPOILS_AIM)
def shock(who: Combatant) -> int | None:
    return -who.shock or None
