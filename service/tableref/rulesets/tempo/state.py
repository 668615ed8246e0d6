"""A fighter: what they are, what they carry, and all that lasts from one action to the next."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core import combatant
from tableref.core.errors import require_unique
from tableref.core.model import (
    MOST_COMBATANTS,
    Bonus,
    Choice,
    CombatantId,
    Flag,
    Id,
    Location,
    Model,
    Name,
    Whole,
    at_most,
)
from tableref.rulesets.tempo.gear import Armor, Weapon, Zones
from tableref.rulesets.tempo.grades import Concealment, Distinctness
from tableref.rulesets.tempo.settings import Positive, Rating

MOST_WOUNDS = 1_000_000
MOST_IP = 100_000
MOST_RESULT = 200_000_000
MOST_STEPS = 10
MOST_AIM = 3

Level = Annotated[int, Whole(-999, 999)]
Count = Annotated[int, Whole(0, MOST_IP)]
Result = Annotated[int, Whole(-MOST_RESULT, MOST_RESULT)]


class Skill(Model):
    """A skill that tests can name."""

    name: Name
    """What it is called."""
    level: Level
    """What it adds to a test."""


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


class Stance(Choice):
    """Whether a fighter is placed for a normal attack, or has left that stance by a combo or in
    some other way."""

    NORMAL = auto()
    OUT_OF_STANCE = auto()
    AFTER_COMBO = auto()


class Pace(Choice):
    """How a fighter moves. `WALK` is combat pace, `CREEP` is slow enough to stay hidden, and
    `ROLL` is a jump in which they lose their bearings."""

    STILL = auto()
    CREEP = auto()
    WALK = auto()
    RUN = auto()
    SPRINT = auto()
    JUMP = auto()
    ROLL = auto()


FAST_PACES = (Pace.RUN, Pace.SPRINT, Pace.JUMP, Pace.ROLL)


class Deed(Choice):
    """A kind of action that can be taken at the same time as another."""

    MOVE = auto()
    STRIKE = auto()
    SHOOT = auto()
    SUPPRESS = auto()
    RELOAD = auto()
    SEARCH = auto()
    ACT = auto()


FIRING = (Deed.SHOOT, Deed.SUPPRESS)


class ComboAction(Choice):
    """A kind of action that a combo can hold."""

    STRIKE = auto()
    SHOOT = auto()
    MOVE = auto()
    ACT = auto()


class ComboStep(Model):
    """One action of a combo."""

    action: ComboAction = ComboAction.STRIKE
    """Its kind."""
    target: CombatantId | None = None
    """Who is struck or shot at. Without it, the combo's target."""
    zone: Location = "TORSO"
    """Where they are to be hit."""


class SimultaneousActions(Model):
    """Actions that a fighter is taking at the same time."""

    actions: Annotated[tuple[Deed, ...], at_most(MOST_STEPS, at_least=2)]
    """All that were declared."""
    left: Annotated[tuple[Deed, ...], at_most(MOST_STEPS, at_least=1)]
    """Those that are still to be resolved."""
    paid: Count = 0
    """The cost of the longest so far."""
    busy: Zones = ()
    """The limbs that the others have taken."""


class Hiding(Model):
    """How well someone is hidden."""

    threshold: Result
    """The test result that a searcher must beat."""
    concealment: Concealment = Concealment.NONE
    """How much of them is out of sight."""
    distinctness: Distinctness = Distinctness.NORMAL
    """How far they differ from the background."""
    inverted: Flag = True
    """Whether those two are in the threshold already, and so are not charged to a searcher."""
    found_by: Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)] = ()
    """The ids of those who have found them."""


class Combatant(combatant.Combatant):
    """A fighter. Whatever is left out is that of an ordinary person, as the settings have it."""

    melee: Level | None = None
    """Skill at striking and parrying."""
    shooting: Level | None = None
    """Skill with guns."""
    stealth: Level | None = None
    """Skill at hiding."""
    attention: Level | None = None
    """Skill at searching."""
    skills: Annotated[tuple[Skill, ...], at_most(300)] = ()
    """Any other skills."""
    initiative_bonus: Bonus = 0
    """What is added to each round's IP."""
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

    round: Count = 0
    """The round that the fighter is in, from 1. It is 0 before the fight."""
    ip: Annotated[int, Whole(-MOST_IP, MOST_IP)] | None = None
    """Initiative points left this round; below 0 they are owed. Without any, no round is in
    progress, and none are counted."""
    ip_spent: Count = 0
    """Initiative points spent this round."""
    tiebreak: Result = 0
    """Of those with equal IP, whoever has the highest acts first."""
    vantage: Flag = False
    """Whether the fighter's next attack this round is an ambush from a vantage point."""

    stance: Stance = Stance.NORMAL
    """Whether the fighter has left the normal stance, and not compensated."""
    tactic: Tactic | None = None
    """The tactic against one enemy. Without one, normal."""
    combo: Annotated[tuple[ComboStep, ...], at_most(MOST_STEPS)] = ()
    """The actions of a combo that are still to be taken, in order."""
    simultaneous: SimultaneousActions | None = None
    """Actions that were declared together, while some are still to be resolved."""
    pace: Pace = Pace.STILL
    """How the fighter last moved. It lasts until they take cover, or another action of 3 IP or
    more."""
    toward: Id | None = None
    """Whom that movement was straight at."""
    in_cover: Flag = False
    """Whether the fighter has taken cover from fire, and not moved since."""

    last_target: Id | None = None
    """Who is in the fighter's sights. A shot at anyone else is a snap shot."""
    aim: Annotated[int, Whole(0, MOST_AIM)] = 0
    """The bonus for aiming at that target. It counts only against `lastTarget`."""
    lead: Annotated[int, Whole(0, MOST_AIM)] = 0
    """How much of the penalty for that target's speed is canceled."""
    recoil: Count = 0
    """The dispersion that has built up, which is taken from the next shot."""

    hiding: Hiding | None = None
    """How well the fighter is hidden, if at all."""
    concentrating: Flag = False
    """Whether the fighter keeps their attention on one thing or one sense."""

    wounds: Annotated[tuple[Wounds, ...], at_most(100)] = ()
    """Wounds, by zone."""
    condition: Condition = Condition.FIGHTING
    """Whether the fighter is still in the fight. Wounds can only make it worse."""

    @model_validator(mode="after")
    def _has_distinct_weapons(self) -> Self:
        require_unique((weapon.id for weapon in self.weapons), "weapons[{}].id")
        return self

    @property
    def skill_names(self) -> list[str]:
        return [skill.name for skill in self.skills]

    @property
    def wound_count(self) -> int:
        return sum(wounds.count for wounds in self.wounds)

    def wounds_in(self, zone: str) -> int:
        return sum(wounds.count for wounds in self.wounds if wounds.zone == zone)
