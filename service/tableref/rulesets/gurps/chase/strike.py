"""A blow at Close range during a chase, and how the quarry dodges any melee attack."""

from dataclasses import fields, replace

from tableref.core.action import Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId
from tableref.core.play import Bar
from tableref.core.record import Secret, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.chase.attack import (
    after_an_attack,
    fleeing,
    flight_lines,
    plan_to_attack_under,
    require_a_foe,
    with_the_ending,
)
from tableref.rulesets.gurps.chase.bands import RANGE_BANDS
from tableref.rulesets.gurps.chase.examples import foot_chase
from tableref.rulesets.gurps.chase.maneuvers import CHASE_MANEUVERS, TACTICS
from tableref.rulesets.gurps.chase.sides import (
    CHASES,
    find_chase,
    is_down,
    open_chases,
    party,
    role_of,
)
from tableref.rulesets.gurps.defenses.limits import ONLY_A_DODGE, bar_to_all
from tableref.rulesets.gurps.defenses.modifiers import (
    ANY_DEFENSE,
    DefenseKind,
    Guarding,
    guarding_lines,
)
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.defenses.scores import DODGE, own_dodge
from tableref.rulesets.gurps.defenses.threat import EVASIONS, Danger, Evasion, Facing, Threat
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.melee.attack import CONTACT_ROLLS
from tableref.rulesets.gurps.melee.strike import Strike, StrikeOutcome
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.chase import (
    ChaseEnding,
    ChasePlan,
    ChaseRole,
    ChaseState,
    RangeBand,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.vehicles.dodge import vehicle_dodge


def _flight_from(play: Play, threat: Threat) -> ChasePlan | None:
    """The quarry's plan, if this is a pursuer's attack on a quarry in flight."""
    for chase in (who.chase for who in play.everyone if who.chase):
        quarry, plan = chase.quarry, chase.quarry.plan
        if chase.ending or not plan or TACTICS[plan.maneuver].static:
            continue
        present = all(id in play for id in (quarry.runner, quarry.vehicle) if id)
        hunted = threat.defender.id in party(play, quarry)
        if present and hunted and threat.attacker in party(play, chase.pursuer):
            return None if is_down(play, quarry) else plan
    return None


def dodge_in_flight(play: Play, threat: Threat) -> Evasion | None:
    """The chase's own modifiers take the place of facing, and leave only a Dodge."""
    plan = _flight_from(play, threat) if threat.danger is Danger.MELEE else None
    if plan is None:
        return None
    threat = replace(threat, defender=fleeing(threat.defender), facing=Facing.FRONT)
    in_flight = flight_lines(play, threat.defender, plan)
    if swerve := vehicle_dodge(play, threat):
        return replace(swerve, lines=(*swerve.lines, *in_flight))
    base, own = own_dodge(play.book, threat.defender)
    dodging = guarding_lines(play.book, Guarding(threat, DefenseKind.DODGE))
    lines = (*own, *ANY_DEFENSE.lines(play.book, threat), *dodging, *in_flight)
    return Evasion(base, DODGE.title, lines, bar_to_all(threat), own=True)


def back_turned(play: Play, threat: Threat) -> Bar | None:
    fleeing_now = _flight_from(play, threat)
    return Bar(CHASES, _RUNNING(name=threat.defender.name)) if fleeing_now else None


EVASIONS.insert(0, dodge_in_flight)
ONLY_A_DODGE.append(back_turned)


@record
class ChaseStrikeOutcome(StrikeOutcome):
    """What a blow during a chase did."""

    ending: ChaseEnding | None
    """How the chase ended, if the blow ended it."""
    chase: Secret[ChaseState]
    """The whole chase, as it stands in the pursuer's `chase`."""


@GURPS.action(
    "chase-strike",
    Text("Strike during a chase", "Удар в погоне"),
    timing=Timing.ANY_TIME,
    rolls=[CONTACT_ROLLS, WOUND_ROLLS, AFTERMATH_ROLLS],
    questions=[WHICH_DEFENSE],
    example=foot_chase(
        {"actor": "cop", "target": "thief", "unarmed": "PUNCH"}, {"maneuver": "MOVE"}, "CLOSE"
    ),
)
class ChaseStrike(Strike):
    """Make a melee attack on the other side of a chase at Close range, in place of a
    `chase-attack`. For a runner, or a companion on foot, whose side is moving it is a Move and
    Attack.
    ru: Атака в ближнем бою во время погони, на дистанции «вплотную», вместо `chase-attack`."""

    pursuer: Anyone[CombatantId | None] = None
    """The pursuer's runner. Needed only if the actor is in several chases.
    ru: Преследующий | Тот, кто преследует. Нужен, только если действующий участвует в
    нескольких погонях."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        open_chases(play, lambda chase: role_of(play, chase, actor.id), "action.actor")
        super().require(play, actor)

    def resolve(self, play: Play) -> ChaseStrikeOutcome:
        found = find_chase(play, self.pursuer, lambda chase: role_of(play, chase, self.actor))
        chase = found.chase
        role = ChaseRole.PURSUER if self.actor in party(play, chase.pursuer) else ChaseRole.QUARRY
        if chase.band is not RangeBand.CLOSE:
            raise Illegal(RANGE_BANDS, _TOO_FAR, "action")
        plan, side = plan_to_attack_under(play, self.actor, chase, role), chase.side(role)
        require_a_foe(play, chase.side(role.other), self.target)
        ride = play[side.vehicle].vehicle if side.vehicle else None
        carried = ride is not None and self.actor in ride.aboard and self.actor != side.runner
        blow = self
        if not carried and not TACTICS[plan.maneuver].static:
            if self.maneuver not in (None, Maneuver.MOVE_AND_ATTACK):
                raise Illegal(CHASE_MANEUVERS, _MOVING, "action.maneuver", Maneuver.MOVE_AND_ATTACK)
            blow = self.but(maneuver=Maneuver.MOVE_AND_ATTACK)
        struck = Strike.resolve(blow, play)
        chase = after_an_attack(play, found, self.actor)
        told = {field.name: getattr(struck, field.name) for field in fields(struck)}
        return ChaseStrikeOutcome(**told, ending=chase.ending, chase=chase)

    def summary(self, play: Play, outcome: StrikeOutcome) -> Words:
        blow = super().summary(play, outcome)
        if isinstance(outcome, ChaseStrikeOutcome):
            return with_the_ending(play, blow, outcome.chase)
        return blow


_RUNNING = Text(
    "{name} is running away, and can only dodge.", "{name} убегает и может только уклоняться."
)
_TOO_FAR = Text("A blow needs Close range.", "Ударить можно только на дистанции «вплотную».")
_MOVING = Text(
    "A blow on the move is a Move and Attack.", "Удар на ходу — это манёвр «Движение и атака»."
)
