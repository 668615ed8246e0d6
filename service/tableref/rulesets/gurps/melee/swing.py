"""A melee attack as it is declared, and as the rules see it."""

from dataclasses import dataclass, field
from typing import Annotated

from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
from tableref.core.model import CombatantId, Flag, Whole
from tableref.rulesets.gurps.basics.claims import (
    as_close_as_held,
    cannot_see_the_actor,
    enters_as_tracked,
    has_no_defense,
    is_not_faced,
    knows_the_way,
)
from tableref.rulesets.gurps.basics.limbs import arm_of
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
    Visibility,
)
from tableref.rulesets.gurps.defenses.arcs import FieldOfView, field_of_view
from tableref.rulesets.gurps.defenses.threat import Facing, comes_from_behind
from tableref.rulesets.gurps.melee.close_combat import Spacing
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.turn import DefensiveBenefit, ExtraEffort, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Commitment, Maneuvering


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
