"""Mana, what skill does to a spell, long distances and critical spell failure."""

from collections.abc import Iterator
from fractions import Fraction

from tableref.core.distance import Yards
from tableref.core.tables import (
    Cell,
    Column,
    ColumnType,
    Found,
    OffTable,
    Row,
    Table,
    banded_table,
    keyed_table,
)
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.gm.malediction import MILE, long_distance_penalty
from tableref.rulesets.gurps.magic.casters import MANA, MANA_LEVELS, ritual_at
from tableref.rulesets.gurps.magic.critical_failure import FAILURE_TABLE, MISHAPS
from tableref.rulesets.gurps.magic.energy import HIGH_SKILL, reduction_at, time_multiple_at
from tableref.rulesets.gurps.magic.modifiers import LONG_DISTANCE
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.magic import Mana
from tableref.rulesets.gurps.tables.columns import ID, MODIFIER, NAME, declare_scale, whole

_EFFECT = Column("effect", Text("Effect", "Действие"), ColumnType.TEXT)
_MILES = (Fraction(1, 2), 1, 3, 10, 30, 100, 300, 1000)
_DISTANCES: dict[int, Words] = {
    200: Text("200 yards", "200 ярдов"),
    **{int(n * MILE): Text("{n:mile|miles}", "{n:миля|мили|миль}")(n=n) for n in _MILES},
}


def _mana(book: Rulebook) -> Iterator[Row]:
    for mana, level in MANA_LEVELS.items():
        yield Row(
            (str(mana), level.title, None if mana is Mana.NONE else level.modifier, level.says)
        )


def _at_skill(book: Rulebook, skill: int) -> tuple[Cell, ...]:
    return -reduction_at(skill), float(time_multiple_at(skill)), ritual_at(skill).title


def _distances(book: Rulebook) -> Iterator[Row]:
    for yards, words in _DISTANCES.items():
        yield Row((yards, words, long_distance_penalty(Fraction(yards))))


def _at_distance(book: Rulebook, value: str) -> Found:
    if (distance := Yards.read(value.strip())) is None:
        raise OffTable(value)
    return Found(str(distance), long_distance_penalty(distance.yards))


def _mishaps(book: Rulebook) -> Iterator[Row]:
    ends = [*(low - 1 for low in list(MISHAPS)[1:]), max(MISHAPS)]
    for (low, mishap), high in zip(MISHAPS.items(), ends, strict=True):
        yield Row((low, high, mishap.says))


GURPS.table(keyed_table("mana", MANA.title, MANA, (ID, NAME, MODIFIER, _EFFECT), _mana))
declare_scale(
    "spell-skill",
    HIGH_SKILL.title,
    HIGH_SKILL,
    (
        whole("skill", Text("Base skill", "Базовый навык")),
        whole("cost", Text("Cost", "Стоимость")),
        Column("time", Text("Time, times", "Множитель времени"), ColumnType.NUMBER),
        Column("ritual", Text("Ritual", "Ритуал"), ColumnType.TEXT),
    ),
    (9, *range(10, 40, 5)),
    _at_skill,
    most=100,
)
GURPS.table(
    Table(
        "long-distance",
        LONG_DISTANCE.title,
        LONG_DISTANCE,
        (
            whole("upTo", Text("Up to", "Не дальше"), "yd"),
            Column("distance", Text("Distance", "Расстояние"), ColumnType.TEXT),
            MODIFIER,
        ),
        _distances,
        _at_distance,
        Yards.accepted,
    )
)
GURPS.table(
    banded_table(
        "critical-spell-failure",
        FAILURE_TABLE.title,
        FAILURE_TABLE,
        (whole("from", Text("3d, from", "3к, от")), whole("to", Text("To", "До")), _EFFECT),
        _mishaps,
    )
)
