"""A hit that is about to be rolled, and the wound that it makes."""

from dataclasses import dataclass
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.custom.situation import NO_SITUATION, Situation
from tableref.core.given_by import Anyone
from tableref.core.model import Choice, Location, Model, at_most
from tableref.core.record import Outcome, Theirs, record
from tableref.core.tally import Line
from tableref.rulesets.gurps.harm.rider_result import RiderResult
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, Damage
from tableref.rulesets.gurps.state.armor import ArmorSide, Dr
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import AttackRider


class CriticalEffect(Choice):
    """A row of the Critical Hit Table or the Critical Head Blow Table."""

    NORMAL = auto()
    TRIPLE_DAMAGE = auto()
    DOUBLE_DAMAGE = auto()
    MAXIMUM_DAMAGE = auto()
    MAXIMUM_DAMAGE_NO_DR = auto()
    HALF_DR = auto()
    HALF_DR_ROUNDED_UP = auto()
    HALF_DR_MAJOR_WOUND = auto()
    MAJOR_WOUND = auto()
    DOUBLE_SHOCK = auto()
    EYE_HIT = auto()
    DAZED = auto()
    DEAFENED_OR_SCARRED = auto()
    DROPS_WEAPON = auto()
    DROPS_EVERYTHING = auto()


class Cover(Model):
    """Something between an attack and its target. With neither list, it covers the whole body."""

    dr: Anyone[Dr | None] = None
    """Its cover DR. Without one, nothing gets through it.
    ru: DR | DR укрытия. Без него укрытие непробиваемо."""
    covered: Anyone[Annotated[tuple[Location, ...], at_most(100)]] = ()
    """The locations wholly behind it, by id or kind. The torso includes the vitals.
    ru: Закрыто | Зоны, закрытые целиком, по id или виду. Торс включает жизненно важные органы."""
    half_exposed: Anyone[Annotated[tuple[Location, ...], at_most(100)]] = ()
    """The locations half behind it.
    ru: Открыто наполовину | Зоны, закрытые наполовину."""

    @property
    def whole(self) -> bool:
        return not self.covered and not self.half_exposed

    def hides(self, part: BodyPart) -> bool:
        return self.whole or (part.among(self.covered) and not part.among(self.half_exposed))


@dataclass(frozen=True, slots=True)
class Impact:
    """What sets a fall or collision apart from other hits."""

    cushion: int = 0
    """The DR of an elastic surface or a restraint."""
    falling: bool = False
    most: int | None = None
    """The damage at which the obstacle gives way."""


# Not frozen, which would make each of these several times slower to build.
@dataclass(slots=True, unsafe_hash=True)
class Hit:
    """All that decides a wound. Odds work out each different one only once."""

    target: Combatant
    damage: Damage
    location: str
    attacker: str | None = None
    bonuses: tuple[Line, ...] = ()
    critical: bool = False
    halved: bool = False
    chink: bool = False
    from_behind: bool = False
    out_of_sight: frozenset[PartKind] = frozenset()
    dr_multiplier: int = 1
    follow_up: Damage | None = None
    cover: Cover | None = None
    impact: Impact | None = None
    riders: tuple[AttackRider, ...] = ()
    side: ArmorSide = ArmorSide.FRONT
    large_area: bool = False
    """It strikes the whole body, as a cone, an area attack or a fire does."""
    dissipated: Fraction | None = None
    """What its damage is divided by."""
    rolled: int | None = None
    """Its basic damage, if one roll has served several targets."""
    inside: bool = False
    """It begins inside the target, as a swallowed grenade's blast does."""
    situation: Situation = NO_SITUATION

    @property
    def struck_side(self) -> ArmorSide:
        return ArmorSide.REAR if self.from_behind else self.side

    @property
    def engulfs(self) -> bool:
        """Whether it is an area, a cone or an explosion, which a Diffuse body takes in full."""
        return self.large_area or EXPLOSIVE in self.damage.modifiers

    def carrying(self, damage: Damage, part: BodyPart) -> "Hit":
        """Other damage that arrives with it, such as a follow-up."""
        return Hit(
            self.target,
            damage,
            part.id,
            self.attacker,
            cover=self.cover,
            side=self.struck_side,
            large_area=self.large_area,
        )


@record
class FollowUp(Outcome):
    """What follow-up damage did."""

    basic_damage: int
    """The damage before DR."""
    effective_dr: int
    """The DR that it met: none, if its carrier got through."""
    injury: Theirs[int]
    """HP lost, or FP for fatigue damage."""


@record
class Wound(Outcome):
    """What one hit did."""

    location: str
    """The id of the part that was hit."""
    critical: CriticalEffect | None
    """What the critical table gave, for a critical hit."""
    basic_damage: int
    """The damage before DR."""
    effective_dr: int
    """The DR there, after any armor divisor."""
    penetrating: int
    """The damage that got through DR."""
    wounding_modifier: float
    """What penetrating damage is multiplied by."""
    injury: Theirs[int]
    """HP lost, or FP for fatigue damage. It includes what a follow-up took of the same points.
    ru: Ранение | Потерянные HP, а при изнуряющих повреждениях FP, вместе с сопутствующими того же
    рода."""
    blunt_trauma: bool
    """Whether the injury is blunt trauma."""
    crippled: bool
    """Whether the part is crippled.
    ru: Покалечено | Покалечена ли часть тела."""
    destroyed: bool
    """Whether the part is lost for good."""
    major_wound: bool
    """Whether it is a major wound.
    ru: Серьёзное ранение | Серьёзное ли это ранение."""
    shock: Theirs[int]
    """The shock that it causes, as a positive number."""
    knockback: Theirs[int]
    """How many yards it knocks the target back."""
    struck_cover: bool = False
    """Whether it struck cover first."""
    follow_up: Theirs[FollowUp | None] = None
    """What follow-up damage did, if it took effect."""
    dr_lost: Theirs[int] = 0
    """The DR that the hit corroded or wore away."""
    riders: Theirs[tuple[RiderResult, ...]] = ()
    """What came of each affliction, poison or binding that the hit carried."""


@dataclass(slots=True)
class Blow:
    """A hit once its location and basic damage are known."""

    hit: Hit
    part: BodyPart
    critical: CriticalEffect | None
    basic: int
    covered: bool = False
    inside: bool = False
    """It was carried past the armor."""
    scratches: bool = False
    """It passed all DR but Tough Skin. `wound_from` sets this and the fields below."""
    on_the_surface: int = 0
    """The basic damage that passed any cover and force field."""
    corrosion: int = 0
    ablation: tuple[int, ...] = ()
    """The DR that it takes from each of the target's layers that wear."""


@dataclass(slots=True)
class Harm:
    """A blow and its wound, not yet applied to the target."""

    blow: Blow
    wound: Wound
    pieces: tuple["Harm", ...] = ()
    """A carrier and its follow-up, which are suffered in turn. The wound is then their sum."""

    @property
    def who(self) -> Combatant:
        return self.blow.hit.target


@dataclass(slots=True)
class Suffered:
    """A harm that has just been applied, and its target as they were before it."""

    harm: Harm
    who: Combatant


def injury_of(harm: Harm) -> int:
    return harm.wound.injury
