"""What a sheet says, in a shape common to all formats. Values are still in its own words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.sheets.values import unmarked


@dataclass(slots=True)
class SkillRow:
    name: str
    level: str
    basis: str = ""
    """Text that starts with its attribute, such as `DX+2` or `iq/h`."""
    counted: int = 0
    """What the level holds of a modifier that the rules apply by themselves."""
    tags: str = ""
    """GCS's, by which a bonus may choose its skills."""

    def __post_init__(self) -> None:
        self.name = unmarked(self.name)


@dataclass(frozen=True, slots=True)
class Feature:
    """A bonus that the sheet's program has worked into its numbers already."""

    kind: str
    """GCS's type, such as `attribute_bonus`, `skill_bonus` or `dr_bonus`; otherwise `bonus`."""
    target: str
    """The attribute, skill, tag or locations that it goes to, in the format's own words."""
    amount: int
    against: str = ""
    """What a DR bonus is limited to, or `lifting_only` and the like for one to ST."""

    @property
    def is_reminder(self) -> bool:
        """Whether the sheet only lists it, for the player to apply."""
        return self.kind in ("conditional_modifier", "reaction_bonus")


@dataclass(frozen=True, slots=True)
class Modifier:
    """An enhancement, limitation or variant that is switched on."""

    name: str
    level: int | None = None
    notes: str = ""
    counted: tuple[Feature, ...] = ()

    @property
    def said(self) -> str:
        level = self.level if self.level != 1 else None
        return " ".join(str(part) for part in (self.name, level, self.notes) if part)


@dataclass(slots=True, eq=False)
class TraitRow:
    name: str
    """With placeholders filled in. Game Aid ends it with the level."""
    level: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    """Game Aid has them only in its notes, so there each part of the notes is one."""
    notes: str = ""
    self_control: int | None = None
    containers: tuple[str, ...] = ()
    """The templates and groups that it is in, the outermost first. Each is a row too."""
    counted: tuple[Feature, ...] = ()
    """Its own features and those of its modifiers."""
    half_level: bool = False
    tags: str = ""
    """The sheet's categories, such as `Advantage, Exotic, Physical`."""
    points: int | None = None
    modifiers_are_notes: bool = False
    used: bool = False
    """Set once it has become part of a weapon or of armor, so that it is not called unapplied."""

    def __post_init__(self) -> None:
        self.name = unmarked(self.name)

    @property
    def in_numbers(self) -> tuple[Feature, ...]:
        """Those of its features that are no mere reminder."""
        return tuple(one for one in self.counted if not one.is_reminder)


@dataclass(slots=True, eq=False)
class SpellRow:
    name: str
    level: str
    figures: dict[str, str]
    """By the spell's field: `class`, `cost`, `maintenance`, `time`, `duration` and `resist`."""
    id: str = ""
    """Set when the spells are built."""

    def __post_init__(self) -> None:
        self.name = unmarked(re.sub(r"/TL[0-9^]*", "", self.name))


@dataclass(frozen=True, slots=True)
class Pool:
    """Points that are spent and regained, other than HP and FP."""

    names: tuple[str, ...]
    full: str
    left: str = ""


@dataclass(slots=True, eq=False)
class Item:
    """An object, or a trait, skill or spell that has weapon modes."""

    name: str
    natural: bool = False
    ready: bool = True
    db: int | None = None
    """None where the format does not say."""
    modifiers: tuple[Modifier, ...] = ()
    weight: Fraction | None = None
    """Of one, in pounds."""
    notes: str = ""
    rated_st: int | None = None
    trait: TraitRow | None = None
    """The row in `Draft.traits`, if it is a trait."""
    spell: SpellRow | None = None
    """The row in `Draft.spells`, if it is a spell."""
    counted: tuple[Feature, ...] = ()
    dr: str | None = ""
    """The DR that it gives, as written. None where the format does not say."""
    covers: str = ""
    """Where it is worn, as written. GCS has that in `Place.layers` instead."""


@dataclass(slots=True)
class Mode:
    item: Item
    usage: str
    melee: bool
    level: int | None
    stats: dict[str, str]
    """By the weapon's field. `parry` and `block` are modifiers here, and `notes` those of this
    usage. `level` is the text of the level."""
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
    defaults: dict[str, int] = field(default_factory=dict)
    """Each skill, or `DX`, that it can be used with, and the modifier."""
    only_defends: bool = False
    """Whether it stands for a Parry or Block that the sheet gives with no weapon."""
    remark: str = ""
    """What a spell's damage says besides dice."""

    def add_to_scores(self, amount: int) -> None:
        for defense, score in self.scores.items():
            self.scores[defense] = re.sub("^[0-9]{1,3}", lambda n: str(int(n[0]) + amount), score)


Against = DamageType | HarmSource


@dataclass(frozen=True, slots=True)
class Dr:
    """DR, and what it is in all against each type for which it differs."""

    usual: int = 0
    split: frozenset[tuple[Against, int]] = frozenset()

    @classmethod
    def of(cls, usual: int, split: Mapping[Against, int]) -> "Dr":
        return cls(usual, frozenset(pair for pair in split.items() if pair[1] != usual))

    def against(self, kind: Against) -> int:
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
    source: TraitRow | Item | None = None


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
    sources: tuple[TraitRow | Item, ...] = ()
    """What a sheet with no layers says is worn there."""


@dataclass(slots=True)
class Draft:
    name: str
    scores: dict[str, str]
    """By the combatant's field."""
    gender: str = ""
    handedness: str = ""
    encumbrance: int = 0
    counts_fencing_load: bool = False
    """Whether encumbrance is in the level and Parry of a fencing weapon."""
    lists_bonuses: bool = False
    """Whether a trait with nothing `counted` has truly added nothing to the sheet's numbers."""
    levels_start_at_one: bool = False
    """Whether a trait with no levels bought has level 1."""
    dodge: int | None = None
    """As the sheet shows it now."""
    best_dodge: int | None = None
    """With every bonus, but no load, wounds or fatigue."""
    bonuses: dict[str, int] = field(default_factory=dict)
    """All that the sheet adds to every `parry` and `block`, where it says."""
    defenses: dict[str, str] = field(default_factory=dict)
    """A finished `parry` and `block` that are given for the whole character."""
    muscle: dict[str, str] = field(default_factory=dict)
    """`thr` and `sw`."""
    state: dict[str, str] = field(default_factory=dict)
    """`posture` and `maneuver`."""
    statuses: list[str] = field(default_factory=list)
    """By Game Aid's ids."""
    attributes: dict[str, str] = field(default_factory=dict)
    """Senses and other scores beyond the usual ones, by name."""
    skills: list[SkillRow] = field(default_factory=list)
    spells: list[SpellRow] = field(default_factory=list)
    drops_resistance: bool = False
    """Whether its program leaves out what resists a spell."""
    pools: list[Pool] = field(default_factory=list)
    traits: list[TraitRow] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    gear: list[Item] = field(default_factory=list)
    """All that is carried."""
    notes: list[str] = field(default_factory=list)
    """The sheet's own, apart from those of its rows."""
    has_fp: bool = True
    """False for a creature whose sheet has had its FP taken away."""

    def add_to_scores(self, amount: int) -> None:
        """To the finished Parry and Block of every mode."""
        for mode in self.modes:
            mode.add_to_scores(amount)


def basic_lift(st: int) -> Fraction:
    lift = Fraction(st**2, 5)
    return Fraction(round(lift)) if lift >= 10 else lift


def encumbrance_level(load: Fraction, lift: Fraction) -> int:
    return sum(load > times * lift for times in (1, 2, 3, 6))
