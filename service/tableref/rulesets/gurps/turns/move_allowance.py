"""Move, the step, and how much of them a maneuver allows."""

from fractions import Fraction

from tableref.core.hooks import quality
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import percent_of_move
from tableref.rulesets.gurps.basics.media import medium_of
from tableref.rulesets.gurps.basics.mobility import Barred
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import wounds_slow
from tableref.rulesets.gurps.state.sheet import Encumbrance
from tableref.rulesets.gurps.state.stance import MoveMedium, Posture
from tableref.rulesets.gurps.state.turn import MOST_MOVE, ExtraEffort, Maneuver
from tableref.rulesets.gurps.turns.maneuvers import TERMS, Movement

ENCUMBRANCE = GURPS.rule("gurps.encumbrance", Text("Encumbrance", "Нагрузка"), "B17")
MOVEMENT = GURPS.rule("gurps.movement", Text("Movement", "Перемещение"), "B387")
STEP = GURPS.rule("gurps.step", Text("Step", "Шаг"), "B368", verified=False)
SPRINT = GURPS.rule("gurps.sprint", Text("Sprint", "Спринт"), "B354")
ACCELERATION = GURPS.rule("gurps.acceleration", Text("Acceleration", "Разгон"), "B354")
HALF_MOVE = GURPS.assumed(
    "gurps.half-move", Text("Half Move is rounded up", "Половина Движения округляется вверх")
)


def move_tenths(encumbrance: Encumbrance) -> int:
    return 10 - 2 * encumbrance.level


def a_fifth_of(move: int) -> int:
    return max(min(1, move), move // 5)


@quality
def ground_move(who: Combatant) -> int:
    """Whoever has too few legs left to stand still crawls on this."""
    move = who.basic_move
    return max(min(1, move), move * (percent_of_move(who) or 100) // 100)


@quality
def air_move(who: Combatant) -> int:
    return 0


@quality
def water_move(who: Combatant) -> int:
    return a_fifth_of(who.basic_move)


@quality
def speed_multiple(who: Combatant) -> Fraction:
    """Top speed in the present medium, as a multiple of Move."""
    return _ONE


_ONE = Fraction(1)
_MOVE_IN = {MoveMedium.GROUND: ground_move, MoveMedium.AIR: air_move, MoveMedium.WATER: water_move}


def move_in_medium(who: Combatant) -> int:
    return _MOVE_IN[medium_of(who)](who)


def bar_without_move(who: Combatant, rule: Rule) -> Barred | None:
    return None if move_in_medium(who) else Barred(rule, _NO_MOVE(name=who.name))


def weary_move(who: Combatant) -> int:
    """Move in the present medium, after low HP and low FP."""
    move = move_in_medium(who)
    for halved in (who.reeling and wounds_slow(who), who.tired):
        if halved:
            move -= move // 2
    return move


def move_of(who: Combatant) -> int:
    """The same, after encumbrance too."""
    move = weary_move(who)
    return max(min(1, move), move * move_tenths(who.encumbrance) // 10)


def step_of(who: Combatant) -> int:
    return -(-move_of(who) // 10)


def accelerates(who: Combatant) -> bool:
    return speed_multiple(who) > 1


def top_speed(who: Combatant) -> int:
    return min(MOST_MOVE, int(move_of(who) * speed_multiple(who)))


def speed_reached(who: Combatant) -> int:
    """A run whose speed is not on record was made at Move."""
    return (who.motion and who.motion.speed) or move_of(who)


def sprint_of(who: Combatant) -> int:
    """The Move of a turn that follows a straight run."""
    move = move_of(who)
    if accelerates(who):
        return min(top_speed(who), speed_reached(who) + move)
    return move and max(move + 1, move * 6 // 5)


def has_sprinted(who: Combatant) -> bool:
    yards = who.turn.yards
    return yards > max(1, who.basic_move) and yards > move_in_medium(who)


def _runs_straight(who: Combatant) -> bool:
    """Turning, sidestepping and bad footing all cost more points than they cover yards."""
    return who.posture is Posture.STANDING and who.turn.moved == who.turn.yards


def has_run(who: Combatant) -> bool:
    """Whether the last turn leads into a sprint. A Move given with no `turn` is taken for a run."""
    if who.maneuver is None or TERMS[who.maneuver].movement is not Movement.FULL:
        return False
    untold = who.maneuver is Maneuver.MOVE and who.turn.attacks_left is None
    far = who.turn.yards > step_of(who) or (untold and not who.turn.yards)
    return far and _runs_straight(who) and not who.stunned and not who.guard.retreated_from


def has_outrun_aim(who: Combatant) -> bool:
    """Aim that is kept up while waiting allows only a step."""
    watching = who.wait is not None or (who.aim is not None and who.aim.target is None)
    return watching and who.turn.yards > step_of(who)


def allowance(who: Combatant, maneuver: Maneuver) -> int:
    """The movement points that a maneuver gives or, if it gives steps, the yards."""
    match TERMS[maneuver].movement:
        case Movement.FULL:
            sprints = who.turn.running_start and _runs_straight(who)
            return sprint_of(who) if sprints else move_of(who)
        case Movement.HALF:
            return -(-move_of(who) // 2)
        case Movement.TWO_STEPS:
            # The second step costs accuracy, so it cannot be added once the attack is made.
            too_late = who.turn.melee_targets and not who.turn.two_steps
            return step_of(who) * (1 if too_late else 2)
        case Movement.STEP:
            return step_of(who) * (2 if who.turn.effort is ExtraEffort.GIANT_STEP else 1)
    return 0


_NO_MOVE = Text("{name} has Move 0 here.", "{name}: Движение в этой среде равно 0.")
