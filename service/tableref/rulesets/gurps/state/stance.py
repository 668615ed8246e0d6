"""The part of a combatant that changes from turn to turn."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Id, Model, Whole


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

    target: Id
    """The id of the combatant aimed at."""
    seconds: Annotated[int, Whole(1, 1000)]
    """For how many turns in a row."""
    weapon: Id | None = None
    """The id of the weapon aimed. Without one, whichever is fired."""


class Stance(Model):
    posture: Posture = Posture.STANDING
    """How the combatant stands or lies."""
    aim: Aim | None = None
    """Aim that has been taken. Firing or defending ends it, and injury may."""
