"""What a sheet says, in a shape common to all formats. Values are still in its own words."""

from dataclasses import dataclass, field
from fractions import Fraction

from tableref.core.text import Words
from tableref.rulesets.gurps.notation.damage import DamageType


@dataclass(slots=True)
class SkillRow:
    name: str
    level: str
    basis: str = ""
    """Text that starts with its attribute, such as `DX+2` or `iq/h`."""
    counted: int = 0
    """What the level holds of a modifier that the rules apply by themselves."""


@dataclass(slots=True)
class TraitRow:
    name: str
    level: int | None = None
    details: tuple[str, ...] = ()
    """Its modifiers and notes, the most telling first."""


@dataclass(slots=True, eq=False)
class Item:
    """Whatever has weapon modes: an object, a trait or a spell."""

    name: str
    natural: bool = False
    ready: bool = True
    db: int | None = None
    """None where the format does not say."""
    quality: str = ""
    """The names of its modifiers, which may say that it is cheap or fine."""
    unapplied: tuple[str, ...] = ()
    """Modifiers that the sheet names but does not work into the statistics."""
    weight: Fraction | None = None
    """Of one, in pounds."""
    notes: str = ""
    rated_st: int | None = None


@dataclass(slots=True)
class Mode:
    item: Item
    usage: str
    melee: bool
    level: int | None
    stats: dict[str, str]
    """By the weapon's field. `parry` and `block` are modifiers here, and `notes` free text."""
    scores: dict[str, str] = field(default_factory=dict)
    """The finished `parry` and `block`."""
    muscle: str = ""
    """`thr` or `sw`, if the sheet says which lies behind its finished damage."""
    formula: str = ""
    """What the level was worked out from, if the sheet has none."""
    skill: str = ""
    """The name of the skill that it is used with."""
    skill_load: int = 0
    """The penalty for encumbrance that this skill holds, and so the level too."""


@dataclass(frozen=True, slots=True)
class Dr:
    """DR, and what it is in all against each type for which it differs."""

    usual: int = 0
    split: frozenset[tuple[DamageType, int]] = frozenset()

    @classmethod
    def of(cls, usual: int, split: dict[DamageType, int]) -> "Dr":
        return cls(usual, frozenset(pair for pair in split.items() if pair[1] != usual))

    def against(self, kind: DamageType) -> int:
        return dict(self.split).get(kind, self.usual)

    def plus(self, other: "Dr", times: int = 1) -> "Dr":
        kinds = {kind for kind, _ in self.split | other.split}
        split = {kind: self.against(kind) + times * other.against(kind) for kind in kinds}
        return Dr.of(self.usual + times * other.usual, split)

    def within(self, low: int, high: int) -> "Dr":
        split = {kind: min(max(points, low), high) for kind, points in self.split}
        return Dr.of(min(max(self.usual, low), high), split)

    @property
    def least(self) -> int:
        return min([self.usual, *(points for _, points in self.split)])


@dataclass(frozen=True, slots=True)
class Layer:
    dr: Dr
    name: str = ""
    natural: bool = False
    flexible: bool = False


@dataclass(slots=True)
class Place:
    """A row of the hit location table."""

    name: str
    dr: Dr
    """All of its DR."""
    key: str = ""
    """The format's own id for its kind, which is not translated."""
    to_hit: int | None = None
    rolls: str = ""
    own_dr: int | None = None
    flexible: bool = False
    layers: tuple[Layer, ...] = ()
    """Where the DR comes from, as far as the sheet says."""


@dataclass(slots=True)
class Draft:
    name: str
    scores: dict[str, str]
    """By the combatant's field."""
    gender: str = ""
    encumbrance: int = 0
    counts_fencing_load: bool = False
    """Whether encumbrance is in the level and Parry of a fencing weapon."""
    dodge: int | None = None
    """As the sheet shows it now."""
    best_dodge: int | None = None
    """With every bonus, but no load, wounds or fatigue."""
    bonuses: dict[str, int] = field(default_factory=dict)
    """All that the sheet adds to every `parry` and `block`, where it says."""
    muscle: dict[str, str] = field(default_factory=dict)
    """`thr` and `sw`."""
    state: dict[str, str] = field(default_factory=dict)
    """`posture` and `maneuver`."""
    attributes: dict[str, str] = field(default_factory=dict)
    """Senses and other scores beyond the usual ones, by name."""
    skills: list[SkillRow] = field(default_factory=list)
    traits: list[TraitRow] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    armor_notes: dict[str, tuple[str, Words]] = field(default_factory=dict)
    """By a layer's name: the sheet's text that is not applied to it, and a warning."""


def encumbrance_level(load: Fraction, basic_lift: Fraction) -> int:
    return sum(load > times * basic_lift for times in (1, 2, 3, 6))
