"""The known spells, and what Apportation costs."""

from collections.abc import Iterable
from dataclasses import replace

from tableref.core.tables import Column, ColumnType, Found, Row, keyed_table
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.known import KNOWN_SPELLS, find
from tableref.rulesets.gurps.magic.spell_effects import SPELL_RESULT
from tableref.rulesets.gurps.notation.spell_words import in_both_languages
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.spells.moving import APPORTATION, energy_to_lift
from tableref.rulesets.gurps.tables.columns import ID, NAME, declare_scale, whole

_FIGURES = {
    "class": Text("Class", "Класс"),
    "cost": Text("Cost", "Стоимость"),
    "maintenance": Text("To maintain", "Поддержание"),
    "time": Text("Time to cast", "Время сотворения"),
    "duration": Text("Duration", "Длительность"),
    "resist": Text("Resisted by", "Сопротивление"),
}
_COLUMNS = (
    ID,
    NAME,
    Column("page", Text("Page", "Страница"), ColumnType.ID),
    *(Column(name, label, ColumnType.TEXT) for name, label in _FIGURES.items()),
    Column("does", Text("What it does", "Действие"), ColumnType.TEXT),
    Column("verified", Text("Checked", "Проверено"), ColumnType.BOOLEAN),
)


def _rows(book: Rulebook) -> Iterable[Row]:
    for id, spell in sorted(KNOWN_SPELLS.items()):
        rule, figures = spell.rule, (in_both_languages(spell.figures[name]) for name in _FIGURES)
        yield Row((id, spell.title, rule.page, *figures, spell.does, rule.verified), rule)


_SPELLS = keyed_table(
    "spells", Text("Known spells", "Известные заклинания"), SPELL_RESULT, _COLUMNS, _rows
)


def _by_any_name(book: Rulebook, value: str) -> Found:
    known = find(value)
    return _SPELLS.look_up(book, known.id if known else value)


GURPS.table(replace(_SPELLS, look_up=_by_any_name))

declare_scale(
    "apportation",
    Text("The cost of Apportation", "Стоимость Аппортации"),
    APPORTATION.rule,
    (
        whole("weight", Text("Weight, up to", "Вес, не более"), "lb"),
        whole("energy", Text("Energy", "Энергия")),
    ),
    (1, 10, 50, 200, 300, 400, 500),
    lambda book, pounds: (energy_to_lift(pounds),),
)
