"""An attack as its target meets it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import auto

from tableref.core.model import Choice
from tableref.core.play import Bar
from tableref.core.tally import Line
from tableref.core.text import Words
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.weapon import Weapon


class Facing(Choice):
    """The side of the target that an attack comes from. A shield covers the front and its side."""

    FRONT = auto()
    """ru: Спереди"""
    LEFT = auto()
    """ru: Слева"""
    RIGHT = auto()
    """ru: Справа"""
    REAR = auto()
    """ru: Сзади"""


def hand_toward(who: Combatant, facing: Facing) -> Hand | None:
    """The hand on that side. `RIGHT` stands for the master hand."""
    if facing not in (Facing.LEFT, Facing.RIGHT):
        return None
    return Hand.LEFT if facing == who.off_side else Hand.RIGHT


def comes_from_behind(defender: Combatant, attacker: str | None, facing: Facing) -> bool:
    """After a stumble, what was the front is the rear."""
    turned = attacker is not None and defender.guard.back_to == attacker
    return facing is Facing.REAR or (turned and facing is Facing.FRONT)


class Danger(Choice):
    """What there is to defend against."""

    MELEE = auto()
    """Dodge, parry or block, with a retreat."""
    THROWN = auto()
    """Dodge, parry or block, or Dodge and Drop."""
    MISSILE = auto()
    """An arrow or the like: as `THROWN`, but no parry."""
    SHOT = auto()
    """A bullet or beam: dodge, or Dodge and Drop. A shield does not help."""
    AREA = auto()
    """Only `DIVE_FOR_COVER`."""


@dataclass(slots=True)
class Threat:
    defender: Combatant
    facing: Facing = Facing.FRONT
    unaware: bool = False
    attacker_unseen: bool = False
    sees_laser: bool = False
    danger: Danger = Danger.SHOT
    attacker: str | None = None
    """A retreat or a Dodge and Drop is good against all of this foe's attacks."""
    weapon: Weapon | None = None
    """What strikes, in melee or when thrown."""
    lines: tuple[Line, ...] = ()
    """Modifiers to any defense against it."""
    plain_dodge: bool = False
    """Whether an `AREA` threat can also be met with `DODGE`, which leaves one standing."""
    yards: int | None = None
    """How far off the attacker is, if that is known. 0 is close combat."""
    entering: bool = False
    """Whether the attacker is only now coming into close combat."""
    slam: bool = False
    gun: Weapon | None = None
    """What a shot is fired from."""
    source: Weapon | None = None
    """What a ranged attack is made with, whether it is fired or thrown."""
    at_weapon: Weapon | None = None
    """The defender's weapon, if the blow is aimed at that."""
    sensed: bool = False
    """Whether the defender has found an unseen attacker by another sense."""
    attack: object = None
    """The shot or the swing, for the conditions of a table's own modifiers."""

    @property
    def side(self) -> Facing:
        behind = comes_from_behind(self.defender, self.attacker, self.facing)
        return Facing.REAR if behind else self.facing

    @property
    def who(self) -> Combatant:
        return self.defender


@dataclass(frozen=True, slots=True)
class Evasion:
    """A Dodge that takes the place of all a defender's own defenses, as a vehicle's does."""

    base: int
    label: Words
    lines: tuple[Line, ...] = ()
    barred: Bar | None = None
    own: bool = False
    """It is made with the defender's own body, so that extra effort can help."""


EVASIONS: list[Callable[[Play, Threat], Evasion | None]] = []
"""Append a function to supply the Dodge of some defenders. It gives None for the others."""
