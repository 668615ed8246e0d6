"""The part of a combatant that remembers what they have fired and thrown."""

from typing import Annotated

from tableref.core.model import MOST_COMBATANTS, Flag, Id, Model, Whole, at_most
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.state.turn import MOST_ATTACKS
from tableref.rulesets.gurps.state.weapon import MOST_FUSE

MOST_ZONES = 20
MOST_FUSES = 100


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
    attacked: Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)] = ()
    """The ids of those whom its fire has attacked.
    ru: Атакованы | Id тех, кого огонь по ней уже атаковал."""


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
    """A ranged attack of the current or last turn."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    rounds: Annotated[int, Whole(1, MOST_SHOTS)]
    """The rounds fired.
    ru: Выстрелы | Сделанные выстрелы."""


class Fuse(Model):
    """A grenade that has been thrown or fired, and has not gone off."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    seconds: Annotated[int, Whole(0, MOST_FUSE)]
    """The time left. At 0 it is due to go off.
    ru: Секунды | Сколько осталось до взрыва. При 0 граната должна взорваться."""
    in_hand: Flag = False
    """Whether it has been picked up, so that throwing it again starts no new fuse.
    ru: В руке | Гранату подобрали: при новом броске запал не начинается заново."""


class Suppressing(Model):
    fired: Annotated[tuple[Fired, ...], at_most(MOST_ATTACKS)] = ()
    """What was fired in the current or last turn, whose attacks share a weapon's rate of fire.
    ru: Выстрелено | Что выпущено за текущий или прошлый ход: скорострельность у его атак общая."""
    fuses: Annotated[tuple[Fuse, ...], at_most(MOST_FUSES)] = ()
    """The combatant's grenades whose fuses are burning.
    ru: Горящие запалы | Брошенные участником гранаты, которые ещё не взорвались."""
    drew_ammo_for: Id | None = None
    """The id of the weapon whose reload Fast-Draw has already shortened.
    ru: Ускоренная перезарядка | Id оружия, чью перезарядку уже сократило Быстрое выхватывание."""
    suppression: Suppression | None = None
    """Suppression fire that lasts until the combatant's next turn. It counts only while their
    maneuver is `ALL_OUT_ATTACK_SUPPRESSION`.
    ru: Подавление | Подавляющий огонь до следующего хода участника. Действует, только пока манёвр —
    `ALL_OUT_ATTACK_SUPPRESSION`."""
