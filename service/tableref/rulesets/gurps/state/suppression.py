"""The part of a combatant that remembers the fire of their last turn."""

from typing import Annotated

from tableref.core.model import Flag, Id, Model, Whole, at_most
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS

MOST_ZONES = 20


class SuppressedZone(Model):
    """Ground that is under fire."""

    width: Annotated[int, Whole(1, 2)]
    """In yards.
    ru: Ширина | В ярдах."""
    shots: Annotated[int, Whole(1, MOST_SHOTS)]
    """The rounds fired into it.
    ru: Выстрелы | Выстрелы, сделанные по зоне."""
    hits_left: Annotated[int, Whole(0, MOST_SHOTS**2)]
    """How many of its rounds or pellets have not yet hit anyone.
    ru: Осталось попаданий | Сколько её пуль или дробинок ещё ни в кого не попало."""


class Suppression(Model):
    """Suppression fire that is under way."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    zones: Annotated[tuple[SuppressedZone, ...], at_most(MOST_ZONES, at_least=1)]
    """The zones, in the order declared.
    ru: Зоны | Зоны в объявленном порядке."""
    mounted: Flag = False
    """Whether the weapon is on a mount.
    ru: На установке | Оружие на установке."""
    aim_seconds: Annotated[int, Whole(0, 1000)] = 0
    """Turns spent aiming beforehand.
    ru: Прицел, секунд | Ходы предварительного прицеливания."""


class Fired(Model):
    """An earlier ranged attack of the same turn."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    rounds: Annotated[int, Whole(1, MOST_SHOTS)]
    """The rounds fired.
    ru: Выстрелы | Сделанные выстрелы."""


class Suppressing(Model):
    fired: Annotated[tuple[Fired, ...], at_most(MOST_ATTACKS)] = ()
    """What was fired so far in a turn with several attacks, which share a weapon's rate of fire.
    ru: Выстрелено | Что уже выпущено за ход с несколькими атаками: скорострельность у них общая."""
    suppression: Suppression | None = None
    """Suppression fire that lasts until the combatant's next turn. It counts only while their
    maneuver is `ALL_OUT_ATTACK_SUPPRESSION`.
    ru: Подавление | Подавляющий огонь до следующего хода участника. Действует, только пока манёвр —
    `ALL_OUT_ATTACK_SUPPRESSION`."""
