"""Defaults of ours for all that the text leaves out. None of them is the author's."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.dice import THREE_DICE, Dice
from tableref.core.errors import Invalid, Misfit, require_unique
from tableref.core.model import Choice, Location, Model, Whole, at_most
from tableref.core.text import Text

TORSO = "TORSO"

Penalty = Annotated[int, Whole(-100, 0)]
Rating = Annotated[int, Whole(0, 1000)]
Positive = Annotated[int, Whole(1, 1000)]


class ZoneKind(Choice):
    """What a zone is to a called attack: the body, a limb, a vulnerable spot, or a tiny one."""

    BODY = auto()
    LIMB = auto()
    VULNERABLE = auto()
    TINY = auto()


class Zone(Model):
    """A part of the body that can be aimed at."""

    id: Location
    """What actions, wounds and armor call it."""
    kind: ZoneKind
    """How hard it is to hit, and what a hit there does."""


_HUMAN_ZONES = (
    Zone(id=TORSO, kind=ZoneKind.BODY),
    Zone(id="HEAD", kind=ZoneKind.VULNERABLE),
    Zone(id="EYE", kind=ZoneKind.TINY),
    *(Zone(id=id, kind=ZoneKind.LIMB) for id in ("RIGHT_ARM", "LEFT_ARM", "RIGHT_LEG", "LEFT_LEG")),
)


class Settings(Model):
    """Values to use in place of the assumed defaults."""

    test_dice: Dice = THREE_DICE
    """The dice that are added to skill and modifiers to make a test result."""
    success_level_step: Positive = 3
    """How many points of test result above 15 make each further success level."""
    ordinary_skill: Rating = 4
    """The level of a skill that a fighter does not give."""
    ordinary_training: Rating = 3
    """The training of a fighter who does not give it."""
    ordinary_personality: Rating = 3
    """The personality of a fighter who does not give it."""
    ordinary_toughness: Positive = 3
    """The toughness of a fighter who does not give it."""
    fist_damage: Rating = 1
    """The damage of an unarmed blow."""
    damage_per_success_level: Rating = 1
    """What each success level after the first adds to damage."""
    wound_penalty: Penalty = -1
    """What each wound gives to every test."""
    death_multiple: Positive = 2
    """A fighter dies when wounds exceed this many times their training."""
    out_of_stance_penalty: Penalty = -3
    """The modifier on the next test of a fighter who is out of stance and does not compensate."""
    zones: Annotated[tuple[Zone, ...], at_most(50, at_least=1)] = _HUMAN_ZONES
    """The zones of a body. One must be `TORSO`."""

    @model_validator(mode="after")
    def _has_a_torso(self) -> Self:
        require_unique((zone.id for zone in self.zones), "zones[{}].id")
        if all(zone.id != TORSO for zone in self.zones):
            raise Misfit(Invalid(_NO_TORSO, "zones", _WITH_TORSO))
        return self


_NO_TORSO = Text("A plain attack needs a torso to hit.", "Обычной атаке нужен корпус как цель.")
_WITH_TORSO = Text("zones that include TORSO", "список зон, в котором есть TORSO")
