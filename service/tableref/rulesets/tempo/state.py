"""A fighter: what they are, what they carry, and all that lasts from one action to the next."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from tableref.core import model
from tableref.core.errors import require_unique
from tableref.core.model import (
    Bonus,
    Choice,
    Flag,
    Id,
    Keyed,
    Location,
    Model,
    Name,
    Whole,
    at_most,
)
from tableref.core.skill import SkillOrLevel
from tableref.rulesets.tempo.settings import Positive, Rating

MOST_WOUNDS = 1_000_000

Level = Annotated[int, Whole(-999, 999)]
Zones = Annotated[tuple[Location, ...], at_most(50)]


class Skill(Model):
    """A skill that tests can name."""

    name: Name
    """What it is called."""
    level: Level
    """What it adds to a test."""


class Weapon(Keyed):
    """Something to attack with."""

    name: Name = Field(default_factory=lambda given: given.get("id"))
    """What summaries call it. Defaults to the id."""
    damage: Rating
    """Its damage at success level 1."""
    skill: SkillOrLevel | None = None
    """The level it is used at, or the name of the fighter's skill. Without it, `melee`."""
    limbs: Zones = ("RIGHT_ARM",)
    """The limbs that wield it. Their wounds count three times."""


class Armor(Model):
    """One layer of armor. Layers add up."""

    rating: Rating
    """What it takes off damage."""
    zones: Zones = ()
    """The zones that it covers. With none, the whole body."""


class Wounds(Model):
    """The wounds in one zone."""

    count: Annotated[int, Whole(0, MOST_WOUNDS)]
    """How many."""
    zone: Location = "TORSO"
    """Where."""


class Approach(Choice):
    """Whether a fighter keeps their distance, holds it, or closes in."""

    CAUTIOUS = auto()
    NORMAL = auto()
    AGGRESSIVE = auto()


class Tactic(Model):
    """How a fighter fights one enemy."""

    approach: Approach
    """The balance of attack and defense."""
    against: Id
    """The id of that enemy."""


class Condition(Choice):
    """Whether a fighter is still in the fight."""

    FIGHTING = auto()
    LOST_HEART = auto()
    COLLAPSED = auto()
    DEAD = auto()


class Combatant(model.Combatant):
    """A fighter. Whatever is left out is that of an ordinary person, as the settings have it."""

    melee: Level | None = None
    """Skill at striking and parrying."""
    skills: Annotated[tuple[Skill, ...], at_most(300)] = ()
    """Any other skills."""
    training: Rating | None = None
    """How many wounds the body can take."""
    personality: Rating | None = None
    """How many wounds the will can take."""
    toughness: Positive | None = None
    """How much damage makes one wound."""
    scale: Bonus = 0
    """Real size. A human is 0."""
    weapons: Annotated[tuple[Weapon, ...], at_most(50)] = ()
    """Weapons."""
    armor: Annotated[tuple[Armor, ...], at_most(50)] = ()
    """Layers of armor."""

    ip: Annotated[int, Whole(-100_000, 100_000)] | None = None
    """Initiative points left this round; below 0 they are owed. Without any, no round is in
    progress, and none are counted."""
    tactic: Tactic | None = None
    """The tactic against one enemy. Without one, normal."""
    out_of_stance: Flag = False
    """Whether the fighter has left the normal stance, and not compensated."""
    wounds: Annotated[tuple[Wounds, ...], at_most(100)] = ()
    """Wounds, by zone."""
    condition: Condition = Condition.FIGHTING
    """Whether the fighter is still in the fight. Wounds can only make it worse."""

    @model_validator(mode="after")
    def _has_distinct_weapons(self) -> Self:
        require_unique((weapon.id for weapon in self.weapons), "weapons[{}].id")
        return self

    @property
    def wound_count(self) -> int:
        return sum(wounds.count for wounds in self.wounds)

    def wounds_in(self, zone: str) -> int:
        return sum(wounds.count for wounds in self.wounds if wounds.zone == zone)
