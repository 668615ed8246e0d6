"""The part of a combatant that changes from turn to turn."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Id, Location, Model, Whole, at_most
from tableref.rulesets.gurps.state.turn import Guard, Maneuver, Place, Turn, Wait

MOST_AIM = 1000
MOST_GRAPPLES = 20


class Posture(Choice):
    """How a combatant stands or lies."""

    STANDING = auto()
    CROUCHING = auto()
    KNEELING = auto()
    SITTING = auto()
    CRAWLING = auto()
    LYING = auto()

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return {
            "CROUCH": "CROUCHING",
            "KNEEL": "KNEELING",
            "SIT": "SITTING",
            "CRAWL": "CRAWLING",
            "PRONE": "LYING",
            "LYING_DOWN": "LYING",
        }


class Aim(Model):
    """Aim that has been taken."""

    __public_name__ = "GurpsAimTaken"

    target: Id | None = None
    """The id of the combatant aimed at. Without one, it is the zone that a Wait watches."""
    seconds: Annotated[int, Whole(1, MOST_AIM)]
    """For how many turns in a row."""
    weapon: Id | None = None
    """The id of the weapon aimed. Without one, whichever is fired."""
    braced: Flag = False
    """Whether the weapon is braced."""


class Evaluation(Model):
    """Turns spent sizing up a foe."""

    target: Id
    """The id of the foe."""
    bonus: Annotated[int, Whole(1, 3)] = 1
    """The bonus to the next turn's melee attacks and feints."""


class Opening(Model):
    """What a successful feint has won."""

    target: Id
    """The id of the foe."""
    penalty: Annotated[int, Whole(1, 10_000)]
    """What the foe's defenses lose against the feinter, as a positive number."""
    fresh: Flag = True
    """Whether it outlasts the current turn: it was won in this one, and has not been used."""


class Hold(Model):
    """A foe's grip on a combatant."""

    by: Id
    """The id of the foe."""
    location: Location = "TORSO"
    """The id of the part that is held."""
    hands: Annotated[int, Whole(1, 100)] = 2
    """How many hands hold it."""
    pinned: Flag = False
    """Whether it is a pin."""
    next_try_in: Annotated[int, Whole(0, 10)] = 0
    """The turns until the next try at breaking out of a pin."""


class Surprise(Model):
    """Why a combatant is mentally stunned, if it is from surprise."""

    __public_name__ = "GurpsSurprised"

    frozen: Annotated[int, Whole(0, 1000)] = 0
    """The turns left before the first roll to recover."""
    partial: Flag = True
    """Whether each failed roll makes the next easier."""
    failures: Annotated[int, Whole(0, 1000)] = 0
    """How many rolls have failed."""


class Reloading(Model):
    """A reload that is under way."""

    weapon: Id
    """The id of the weapon."""
    seconds: Annotated[int, Whole(1, 10_000)]
    """The Ready maneuvers spent on it so far."""


class Flung(Model):
    """A weapon that a critical miss sent flying out of reach."""

    weapon: Id
    """Its item, or else its id."""
    yards: Annotated[int, Whole(1, 1000)]
    """How far its owner must still move to pick it up. Any move counts as one toward it."""


class Stance(Model):
    posture: Posture = Posture.STANDING
    """How the combatant stands or lies."""
    aim: Aim | None = None
    """Aim that has been taken. Firing or defending ends it, and injury may."""
    maneuver: Maneuver | None = None
    """The maneuver of the current or last turn. It limits defenses until the next."""
    turn: Turn = Turn()
    """What has been done with that turn."""
    guard: Guard = Guard()
    """The defenses used since it began."""
    wait: Wait | None = None
    """The maneuver that is being held."""
    place: Place | None = None
    """The place in the turn order, once `start-combat` has set one."""
    acts_first: Flag = False
    """Whether a contest before the fight has won first place in the turn order to come."""
    reloading: Reloading | None = None
    """A reload that is under way."""
    concentration: Annotated[int, Whole(0, MOST_AIM)] = 0
    """The turns of unbroken concentration."""
    evaluation: Evaluation | None = None
    """The foe who has been evaluated."""
    feint: Opening | None = None
    """The foe who has been fooled by a feint."""
    held_by: Annotated[tuple[Hold, ...], at_most(MOST_GRAPPLES)] = ()
    """The grapples that the combatant is in."""
    surprise: Surprise | None = None
    """Surprise that has not worn off."""
    flung: Flung | None = None
    """A weapon that lies out of reach."""
    knocked_out: Flag = False
    """Whether unconsciousness came of a critical miss, so that `wake-up` can end it."""
    torn_muscles: Annotated[tuple[Location, ...], at_most(100)] = ()
    """The limbs that are at -3 after a critical miss, until HP are full again."""
    wincing: Annotated[int, Whole(0, 2)] = 0
    """Above 0, a freshly torn muscle gives -1 to attack and defend. Each turn takes 1 off."""

    @property
    def pinned(self) -> bool:
        return any(hold.pinned for hold in self.held_by)
