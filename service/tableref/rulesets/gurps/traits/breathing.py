"""Traits that change the need for air."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.breathing import (
    Airless,
    Lack,
    breath_held,
    inhales,
    suffers_from,
)
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant


def _spared(kind: EffectKind, priority: int, *lacks: Airless) -> None:
    """Whoever has no windpipe to close takes in no gas either."""

    @suffers_from.changed_by(kind, priority=priority)
    def is_spared(lack: Lack, level: int, book: bool) -> bool:
        return book and lack.why not in lacks

    @inhales.changed_by(kind, priority=priority)
    def through_a_windpipe(who: Combatant, level: int, book: bool) -> bool:
        return book and Airless.CHOKED not in lacks


DOESNT_BREATHE = GURPS.trait(
    "doesnt-breathe",
    Text("Doesn't Breathe", "Не дышит"),
    "B49",
    verified=False,
    does=Text(
        "Cannot suffocate, drown or be choked, and inhales no poison.",
        "Не задыхается, не тонет, не страдает от удушения и не вдыхает ядов.",
    ),
    levels=NO_LEVELS,
    also_called=("Does Not Breathe", "Не нуждается в дыхании", "Не требуется дыхание"),
)
_spared(DOESNT_BREATHE, 106, *Airless)

GILLS = GURPS.trait(
    "doesnt-breathe-gills",
    Text("Doesn't Breathe (Gills)", "Не дышит (жабры)"),
    "B49",
    verified=False,
    does=Text("Breathes water as well as air.", "Дышит и воздухом, и водой."),
    levels=NO_LEVELS,
    also_called=("Gills", "Жабры"),
)
_spared(GILLS, 116, Airless.WATER)

OXYGEN_ABSORPTION = GURPS.trait(
    "doesnt-breathe-oxygen-absorption",
    Text("Doesn't Breathe (Oxygen Absorption)", "Не дышит (поглощение кислорода)"),
    "B49",
    verified=False,
    does=Text(
        "Cannot drown or be choked, and inhales no poison, but suffocates with no oxygen.",
        "Не тонет, не страдает от удушения и не вдыхает ядов, но задыхается без кислорода.",
    ),
    levels=NO_LEVELS,
    also_called=("Oxygen Absorption", "Поглощение кислорода"),
)
_spared(OXYGEN_ABSORPTION, 126, Airless.WATER, Airless.CHOKED)

OXYGEN_COMBUSTION = GURPS.trait(
    "doesnt-breathe-oxygen-combustion",
    Text("Doesn't Breathe (Oxygen Combustion)", "Не дышит (сжигание кислорода)"),
    "B49",
    verified=False,
    does=Text(
        "Cannot be choked and inhales no poison, but suffocates in water or with no oxygen.",
        "Не страдает от удушения и не вдыхает ядов, но задыхается в воде и без кислорода.",
    ),
    levels=NO_LEVELS,
    also_called=("Oxygen Combustion", "Сжигание кислорода"),
)
_spared(OXYGEN_COMBUSTION, 136, Airless.CHOKED)

OXYGEN_STORAGE = GURPS.trait(
    "doesnt-breathe-oxygen-storage",
    Text("Doesn't Breathe (Oxygen Storage)", "Не дышит (запас кислорода)"),
    "B49",
    verified=False,
    does=Text(
        "Holds a breath 25 times as long for each level.",
        "Каждый уровень позволяет задержать дыхание на 25 обычных сроков.",
    ),
    levels=range(1, 13),
    also_called=("Oxygen Storage", "Запас кислорода"),
)


@breath_held.changed_by(OXYGEN_STORAGE, priority=6)
def stores_oxygen(who: Combatant, level: int, book: int) -> int:
    return book * 25 * level


BREATH_HOLDING = GURPS.trait(
    "breath-holding",
    Text("Breath-Holding", "Задерживание дыхания"),
    "B41",
    verified=False,
    does=Text(
        "Each level doubles how long a breath is held.",
        "Каждый уровень удваивает время задержки дыхания.",
    ),
    levels=range(1, 11),
    also_called=("Breath Holding", "Задержка дыхания"),
)


@breath_held.changed_by(BREATH_HOLDING, priority=16)
def doubles_each_level(who: Combatant, level: int, book: int) -> int:
    return book << level
