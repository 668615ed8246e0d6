"""A melee attack as the rules see it, and its modifiers."""

from dataclasses import dataclass, field
from typing import Annotated

from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
from tableref.core.model import CombatantId, Flag, Whole
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.claims import (
    as_close_as_held,
    cannot_see_the_actor,
    enters_as_tracked,
    has_no_defense,
    is_not_faced,
    knows_the_way,
)
from tableref.rulesets.gurps.basics.limbs import arm_of, grip
from tableref.rulesets.gurps.basics.postures import CUSTOM_POSTURES, POSTURE, posture_row
from tableref.rulesets.gurps.basics.skills import GRAPPLED, Wielding, is_a_master, is_held_by
from tableref.rulesets.gurps.basics.view import (
    CLEAR,
    Look,
    Surroundings,
    View,
    are_joined,
    is_all_clear,
    looking_back,
    view_of,
)
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY,
    Visibility,
    can_see,
)
from tableref.rulesets.gurps.basics.weapons import MINIMUM_ST
from tableref.rulesets.gurps.defenses.arcs import FieldOfView, field_of_view
from tableref.rulesets.gurps.defenses.strikers import STRIKERS
from tableref.rulesets.gurps.defenses.threat import Facing, comes_from_behind
from tableref.rulesets.gurps.harm.locations import (
    CHINKS,
    CUSTOM_LOCATIONS,
    LOCATIONS,
    chink_penalty,
    to_hit,
)
from tableref.rulesets.gurps.harm.torn_muscle import TORN_MUSCLE
from tableref.rulesets.gurps.melee.close_combat import Spacing
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand, Unarmed
from tableref.rulesets.gurps.state.turn import DefensiveBenefit, ExtraEffort, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import RAPID_STRIKE, Commitment, Maneuvering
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


class MeleeDeclaration(Surroundings, Maneuvering):
    """How a melee attack is made, and what the caller knows of the ground."""

    actor: OwnCombatant[CombatantId]
    """Who attacks.
    ru: Кто действует | Кто атакует."""
    target: Anyone[CombatantId]
    """Who is attacked.
    ru: Цель | Кого атакуют."""
    distance: Annotated[Yards | None, Limit(as_close_as_held)] = None
    """The distance to the target, with 0 for close combat. Without it, 0 if one of the two holds
    the other, and otherwise any reach will do.
    ru: Расстояние | Расстояние до цели, 0 — вплотную. По умолчанию 0, если один держит другого,
    иначе подходит любая досягаемость."""
    entering: Annotated[Flag | None, Limit(enters_as_tracked)] = None
    """Whether the attacker enters close combat this turn, which leaves the target all defenses.
    Without it, a slam or a grapple does, and so does a blow at distance 0 after a move, unless one
    of the two holds the other.
    ru: Вход в бой вплотную | Атакующий входит в клетку цели в этот ход, и у неё остаются все
    защиты. По умолчанию так при таране, захвате и ударе вплотную после перемещения, если никто из
    двоих не держит другого."""
    heroic_charge: Anyone[Flag] = False
    """Whether to spend 1 FP, so that a Move and Attack has neither its -4 nor its limit of 9.
    ru: Героический рывок | Потратить 1 FP, чтобы в манёвре «Движение и атака» не было ни −4, ни
    предела 9."""
    flurry_of_blows: Anyone[Flag] = False
    """Whether to spend 1 FP to halve the penalty of this half of a Rapid Strike.
    ru: Шквал ударов | Потратить 1 FP, чтобы вдвое уменьшить штраф этой половины быстрого удара."""
    deceptive: Anyone[Annotated[int, Whole(0, 100)]] = 0
    """The levels of Deceptive Attack. Each is -2 to hit and -1 to the target's defense.
    ru: Обманная атака | Уровни обманной атаки. Каждый даёт −2 к попаданию и −1 к защите цели."""
    telegraphic: Anyone[Flag] = False
    """Whether it is a Telegraphic Attack: +4 to hit, and +2 to the target's defense.
    ru: Размашистая атака | Размашистая атака: +4 к попаданию и +2 к защите цели."""
    wild_swing: Anyone[Flag] = False
    """Whether the target is to the attacker's side or rear.
    ru: Удар наугад | Цель сбоку или позади атакующего."""
    toward: Anyone[Facing] = Facing.FRONT
    """The side of the attacker that the target is on. Any but the front makes a Wild Swing, unless
    the attacker sees that way.
    ru: Где цель | С какой стороны от атакующего находится цель. Если не спереди, это удар наугад,
    когда только атакующий не видит и в ту сторону."""
    two_steps: Anyone[Flag] = False
    """Whether a Committed Attack takes two steps, if the second is still to come.
    ru: Два шага | Самоотверженная атака с двумя шагами, если второй ещё впереди."""
    benefit: Anyone[DefensiveBenefit | None] = None
    """What a Defensive Attack gives. Without it, +1 to Parry.
    ru: Выгода | Что даёт оборонительная атака. По умолчанию +1 к Парированию."""
    facing: Annotated[Facing, Limit(is_not_faced)] = Facing.FRONT
    """The side of the target that the attack comes from.
    ru: Сторона | С какой стороны цели приходит атака."""
    unaware: Annotated[Flag, Limit(has_no_defense, given_by=GivenBy.MODIFIERS)] = False
    """Whether the target knows nothing of the attack, and so has no defense.
    ru: Врасплох | Цель не знает об атаке и потому не защищается."""
    attacker_unseen: Annotated[Flag, Limit(cannot_see_the_actor, given_by=GivenBy.MODIFIERS)] = (
        False
    )
    """Whether the target knows of the attack but cannot see the attacker.
    ru: Атакующего не видно | Цель знает об атаке, но не видит атакующего."""
    visibility: Anyone[Visibility] = Visibility.VISIBLE
    """How well the attacker sees the target. One that is not seen is hit at a random location.
    ru: Видимость | Насколько хорошо атакующий видит цель. По невидимой попадают в случайную
    зону."""
    found: Annotated[Flag, Limit(knows_the_way)] = False
    """Whether the attacker already knows which way an `UNSEEN` or `HIDDEN` target is.
    ru: Цель найдена | Атакующий уже знает, в какой стороне цель с `UNSEEN` или `HIDDEN`."""


_ANYWHERE = Spacing()


@dataclass(frozen=True, slots=True)
class Swing:
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    given: MeleeDeclaration
    commitment: Commitment
    part: BodyPart | None = None
    """The part aimed at. None for a random location, or for the whole body."""
    chink: bool = False
    grappling: bool = False
    slamming: bool = False
    feinting: bool = False
    shield: Weapon | None = None
    """What a shield rush is made with."""
    at_weapon: Weapon | None = None
    spacing: Spacing = _ANYWHERE
    relative_size: bool = True
    unsensed: bool = False
    """Whether a sense that replaces sight has failed to find the target."""
    effort: ExtraEffort | None = None
    book: Rulebook = field(kw_only=True)
    """For the traits that read a table."""

    @property
    def who(self) -> Combatant:
        return self.attacker

    @property
    def look(self) -> Look:
        who, foe, given = self.attacker, self.target, self.given
        return Look(who, foe, given, given.visibility, are_joined(who, foe))

    @property
    def view(self) -> View:
        if is_all_clear(self.attacker, self.target, self.given, self.given.visibility):
            return CLEAR
        view = view_of(self.look)
        return view._replace(sense=None) if self.unsensed else view

    @property
    def attacker_unseen(self) -> bool:
        if self.given.attacker_unseen or is_all_clear(self.attacker, self.target, self.given):
            return self.given.attacker_unseen
        return not looking_back(self.look, self.target).seen

    @property
    def toward(self) -> Facing:
        """A Wild Swing that names no side is taken to be at the rear."""
        given = self.given
        return Facing.REAR if given.wild_swing and given.toward is Facing.FRONT else given.toward

    @property
    def wild(self) -> bool:
        toward = self.toward
        needed = FieldOfView.ALL_ROUND if toward is Facing.REAR else FieldOfView.WIDE
        return toward is not Facing.FRONT and field_of_view(self.attacker) < needed

    @property
    def from_behind(self) -> bool:
        return comes_from_behind(self.target, self.attacker.id, self.given.facing)

    @property
    def limb(self) -> str:
        if self.weapon.unarmed is Unarmed.BITE:
            return "FACE"
        return "RIGHT_LEG" if self.weapon.unarmed is Unarmed.KICK else arm_of(self.weapon, self.who)

    @property
    def hasty(self) -> bool:
        spared = self.slamming or self.given.heroic_charge
        return self.commitment.maneuver is Maneuver.MOVE_AND_ATTACK and not spared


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
