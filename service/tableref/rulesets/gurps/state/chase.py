"""A chase between rounds, and within one."""

from enum import auto
from typing import Annotated

from tableref.core.model import Bonus, Choice, Flag, Id, Model, Whole, at_most
from tableref.core.skill import SkillOrLevel

MOST_CHASE_ROUNDS = 1_000_000
MOST_COMPANIONS = 20
MOST_ATTACKERS = 200
MOST_STUNT_PENALTY = 40
MOST_COVER_PENALTY = 4


class RangeBand(Choice):
    """How far apart the two sides are: up to 5, 20, 100 or 500 yards, or more."""

    CLOSE = auto()
    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()
    EXTREME = auto()


class ChaseRole(Choice):
    """A side of a chase."""

    QUARRY = auto()
    PURSUER = auto()

    @property
    def other(self) -> "ChaseRole":
        return ChaseRole.PURSUER if self is ChaseRole.QUARRY else ChaseRole.QUARRY


class ChaseManeuver(Choice):
    """What a side does for a round. `EMBARK` also stands for disembarking."""

    ATTACK = auto()
    EMBARK = auto()
    EMERGENCY_ACTION = auto()
    FORCE = auto()
    HIDE = auto()
    MOBILITY_ESCAPE = auto()
    MOBILITY_PURSUIT = auto()
    MOVE = auto()
    MOVE_AND_ATTACK = auto()
    RAM = auto()
    REVERSE = auto()
    STOP = auto()
    STUNT = auto()
    STUNT_ESCAPE = auto()

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return {"DISEMBARK": "EMBARK"}


class ChaseEnding(Choice):
    """How a chase ended. A side is down when it is wrecked, helpless, held or unable to run."""

    ESCAPED = auto()
    QUARRY_STOPPED = auto()
    PURSUER_STOPPED = auto()
    QUARRY_DOWN = auto()
    PURSUER_DOWN = auto()


class Transport(Model):
    """How a side travels."""

    vehicle: Id | None = None
    """The id of the combatant that is its vehicle. Without one, it is on foot."""
    skill: SkillOrLevel | None = None
    """What its Chase Roll is made against. Without it, the vehicle's `skill`, or on foot the
    better of DX and Running."""
    speed_bonus: Bonus = 0
    """The bonus to its Chase Roll for speed."""


class ChasePlan(Model):
    """What a side has declared for this round."""

    maneuver: ChaseManeuver
    """Its maneuver."""
    modifier: Bonus | None = None
    """The maneuver's modifier to the Chase Roll, if the caller gave one."""
    stunt_bonus: Annotated[int, Whole(0, MOST_STUNT_PENALTY)] = 0
    """What a stunt has earned."""
    complementary_bonus: Bonus = 0
    """What complementary skills add to the Chase Roll."""
    close_call: Flag = False
    """Whether it has had a close call this round."""
    transport: Transport | None = None
    """How it will travel from the next round on, if that changes."""
    cover_penalty: Annotated[int, Whole(0, MOST_COVER_PENALTY)] = 0
    """The penalty to the pursuer's shots for weaving among cover, as a positive number."""
    bystanders: Annotated[tuple[Id, ...], at_most(MOST_COMPANIONS)] = ()
    """The ids of those whom it weaves among."""


class ChaseSide(Transport):
    """One side of a chase."""

    runner: Id
    """The id of the combatant who runs or drives, and makes the Chase Rolls."""
    companions: Annotated[tuple[Id, ...], at_most(MOST_COMPANIONS)] = ()
    """The ids of others on this side, besides those aboard its vehicle."""
    close_call: Flag = False
    """Whether it had a close call last round, and so must take Emergency Action or Stop."""
    plan: ChasePlan | None = None
    """What it has declared for this round."""


class ChaseState(Model):
    """A chase. The pursuer's runner holds it."""

    quarry: ChaseSide
    """The side that flees."""
    pursuer: ChaseSide
    """The side that follows."""
    band: RangeBand
    """How far apart they are."""
    round: Annotated[int, Whole(0, MOST_CHASE_ROUNDS)] = 0
    """How many rounds have been played."""
    attackers: Annotated[tuple[Id, ...], at_most(MOST_ATTACKERS)] = ()
    """The ids of those who have attacked this round."""
    ending: ChaseEnding | None = None
    """How it ended, if it has."""

    def side(self, role: ChaseRole) -> ChaseSide:
        return self.quarry if role is ChaseRole.QUARRY else self.pursuer

    def with_side(self, role: ChaseRole, **changes: object) -> "ChaseState":
        return self.but(**{role.lower(): self.side(role).but(**changes)})
