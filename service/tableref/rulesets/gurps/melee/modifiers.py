"""The modifiers of a melee attack."""

from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.limbs import grip
from tableref.rulesets.gurps.basics.postures import CUSTOM_POSTURES, POSTURE, posture_row
from tableref.rulesets.gurps.basics.skills import GRAPPLED, Wielding, is_a_master, is_held_by
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY,
    can_see,
)
from tableref.rulesets.gurps.basics.weapons import MINIMUM_ST
from tableref.rulesets.gurps.defenses.strikers import STRIKERS
from tableref.rulesets.gurps.harm.locations import (
    CHINKS,
    CUSTOM_LOCATIONS,
    LOCATIONS,
    chink_penalty,
    to_hit,
)
from tableref.rulesets.gurps.harm.torn_muscle import TORN_MUSCLE
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.attacking import RAPID_STRIKE
from tableref.rulesets.gurps.turns.extra_effort import FLURRY_OF_BLOWS, HEROIC_CHARGE
from tableref.rulesets.gurps.turns.maneuvers import (
    ALL_OUT_ATTACK,
    COMMITTED_ATTACK,
    MOVE_AND_ATTACK,
)
from tableref.rulesets.gurps.turns.preparing import EVALUATE

DECEPTIVE = GURPS.rule("gurps.deceptive-attack", Text("Deceptive Attack", "Обманная атака"), "B369")
TELEGRAPHIC = GURPS.rule(
    "gurps.telegraphic-attack", Text("Telegraphic Attack", "Размашистая атака"), "MA113"
)
WILD_SWING = GURPS.rule("gurps.wild-swing", Text("Wild Swing", "Удар наугад"), "B388")
SECOND_STEP = GURPS.rule("gurps.second-step", Text("Two steps", "Два шага"), "MA99")
OFF_HAND = GURPS.rule("gurps.melee-off-hand", Text("Off hand", "Неосновная рука"), "B14")
RELATIVE_SIZE = GURPS.assumed(
    "gurps.melee-size", Text("Size Modifier", "Модификатор размера"), setting="melee_size"
)
LARGE_SHIELD = GURPS.rule("gurps.large-shield", Text("Large shield", "Большой щит"), "B547")
INTO_CLOSE_COMBAT = GURPS.rule(
    "gurps.strike-into-close-combat",
    Text("Striking into close combat", "Удар по сцепившимся"),
    "B392",
)
ONE_EYE = GURPS.rule(
    "gurps.melee-crippled-eye", Text("Crippled eye", "Покалеченный глаз"), "B421", verified=False
)

TELEGRAPHED = 4
HASTY_CAP = 9
MOST_FOR_SIZE = 4
LARGE_SHIELD_DB = 3


HANDLING = Tally[Swing]()
"""What modifies a feint as well as an attack."""
MELEE_TRAITS = BorneTally[Swing]()
"""What traits do to both."""
MELEE_ATTACK = Tally[Swing]()


@HANDLING.line(EVALUATE)
def evaluate(swing: Swing) -> int | None:
    seen = swing.attacker.evaluation
    if seen is None or seen.target != swing.target.id or swing.given.telegraphic:
        return None
    return seen.bonus * (1 + swing.target.guard.down)


@CUSTOM_POSTURES.read_by
@HANDLING.line(POSTURE)
def posture(swing: Swing, book: Rulebook | None = None) -> int | None:
    return posture_row(swing.attacker.posture, book).melee or None


@HANDLING.line(MINIMUM_ST)
def too_weak(swing: Swing) -> int | None:
    needed = swing.weapon.st
    return min(0, swing.attacker.st - needed.st) or None if needed else None


@HANDLING.line(OFF_HAND)
def off_hand(swing: Swing) -> int | None:
    weapon = swing.weapon
    awkward = grip(weapon) == (Hand.LEFT,) and not weapon.natural and not weapon.db
    return -4 if awkward else None


@HANDLING.line(GRAPPLED)
def held_limb(swing: Swing) -> int | None:
    """A hold on the torso is counted with the skill itself."""
    who = swing.attacker
    return -4 if is_held_by(who, swing.limb) and not is_held_by(who) else None


@HANDLING.line(TORN_MUSCLE)
def torn_limb(swing: Swing) -> int | None:
    return -3 if swing.limb in swing.attacker.torn_muscles else None


@HANDLING.line(STRIKERS)
def clumsy(swing: Swing) -> int | None:
    return -swing.weapon.striker.clumsy or None if swing.weapon.striker else None


@HANDLING.line(VISIBILITY)
def visibility(swing: Swing) -> int | None:
    return swing.view.penalty or None


@MELEE_ATTACK.line(ALL_OUT_ATTACK)
def all_out(swing: Swing) -> int | None:
    return 4 if swing.commitment.maneuver is Maneuver.ALL_OUT_ATTACK_DETERMINED else None


@MELEE_ATTACK.line(COMMITTED_ATTACK)
def committed(swing: Swing) -> int | None:
    return 2 if swing.commitment.maneuver is Maneuver.COMMITTED_ATTACK_DETERMINED else None


@MELEE_ATTACK.line(SECOND_STEP)
def second_step(swing: Swing) -> int | None:
    return -2 if swing.attacker.turn.two_steps else None


@MELEE_ATTACK.line(MOVE_AND_ATTACK)
def on_the_move(swing: Swing) -> int | None:
    return -4 if swing.hasty else None


@MELEE_ATTACK.line(HEROIC_CHARGE)
def heroic_charge(swing: Swing) -> int | None:
    """It adds nothing, and shows why Move and Attack costs nothing."""
    return 0 if swing.given.heroic_charge else None


@MELEE_ATTACK.line(LARGE_SHIELD)
def large_shield(swing: Swing) -> int | None:
    shield = swing.attacker.shield
    return -2 if shield and shield.db >= LARGE_SHIELD_DB and not shield.natural else None


@MELEE_ATTACK.line(INTO_CLOSE_COMBAT)
def into_close_combat(swing: Swing) -> int | None:
    return -2 if swing.spacing.bystanders else None


@MELEE_ATTACK.line(ONE_EYE)
def one_eye(swing: Swing) -> int | None:
    who = swing.attacker
    lost = who.crippled and any(p.kind is PartKind.EYE and p.id in who.crippled for p in who.parts)
    return -1 if lost and can_see(who) else None


@MELEE_ATTACK.line(RAPID_STRIKE)
def rapid_strike(swing: Swing) -> int | None:
    if not swing.commitment.rapid_strike:
        return None
    return -3 if is_a_master(Wielding(swing.attacker, swing.weapon)) else -6


@MELEE_ATTACK.line(FLURRY_OF_BLOWS)
def flurry_of_blows(swing: Swing) -> int | None:
    """What is left of the penalty is rounded toward 0."""
    if not swing.given.flurry_of_blows:
        return None
    return -((rapid_strike.before_effects(swing.book, swing) or 0) // 2)


@MELEE_ATTACK.line(DECEPTIVE)
def deceptive(swing: Swing) -> int | None:
    return -2 * swing.given.deceptive or None


@MELEE_ATTACK.line(TELEGRAPHIC)
def telegraphic(swing: Swing) -> int | None:
    return TELEGRAPHED if swing.given.telegraphic else None


@MELEE_ATTACK.line(RELATIVE_SIZE)
def size(swing: Swing) -> int | None:
    if swing.at_weapon:
        return None
    if not swing.relative_size:
        return swing.target.sm or None
    return min(MOST_FOR_SIZE, swing.target.sm - swing.attacker.sm) or None


@CUSTOM_LOCATIONS.read_by
@MELEE_ATTACK.line(LOCATIONS)
def location(swing: Swing, book: Rulebook | None = None) -> int | None:
    if swing.part is None or swing.chink:
        return None
    penalty = to_hit(swing.target, swing.part, book)
    return (penalty // 2 if swing.grappling else penalty) or None


@CUSTOM_LOCATIONS.read_by
@MELEE_ATTACK.line(CHINKS)
def chinks(swing: Swing, book: Rulebook | None = None) -> int | None:
    if swing.part is None or not swing.chink:
        return None
    return chink_penalty(swing.part, None if swing.target.vehicle else book)


@MELEE_ATTACK.line(WILD_SWING)
def wild_swing(swing: Swing) -> int | None:
    """The worse of -5 and the visibility penalty."""
    return min(0, -5 - swing.view.net) if swing.wild else None


@MELEE_ATTACK.cap(MOVE_AND_ATTACK)
def hasty_cap(swing: Swing) -> int | None:
    return HASTY_CAP if swing.hasty else None


@MELEE_ATTACK.cap(WILD_SWING)
def wild_cap(swing: Swing) -> int | None:
    return HASTY_CAP if swing.wild else None
