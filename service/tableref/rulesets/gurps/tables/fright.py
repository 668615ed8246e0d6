"""The Fright Check table and its modifiers."""

from collections.abc import Iterator

from tableref.core.tables import Column, ColumnType, Row, banded_table
from tableref.core.text import Text
from tableref.rulesets.gurps.fright.modifiers import FACTORS, FRIGHT_MODIFIERS
from tableref.rulesets.gurps.fright.table import FRIGHT_TABLE, ROWS
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.tables.columns import declare_list, whole
from tableref.rulesets.gurps.traits.fear import (
    COMBAT_PARALYSIS,
    COWARDICE,
    FEARFULNESS,
    FEARLESSNESS,
    XENOPHILIA,
    strength_of,
)
from tableref.rulesets.gurps.traits.reflexes import COMBAT_REFLEXES

_EACH_LEVEL = Text("{trait}, each level", "{trait}, за уровень")
_AT = Text("{trait} ({number})", "{trait} ({number})")


def _results(book: Rulebook) -> Iterator[Row]:
    ends = [*(low - 1 for low in list(ROWS)[1:]), None]
    for (low, row), high in zip(ROWS.items(), ends, strict=True):
        yield Row((low, high, row.says))


def _modifiers(book: Rulebook) -> Iterator[Row]:
    for id, (label, value) in FACTORS.items():
        yield Row((str(id), label, value))
    for kind in (COMBAT_REFLEXES, COMBAT_PARALYSIS, FEARLESSNESS, FEARFULNESS):
        leveled = kind in (FEARLESSNESS, FEARFULNESS)
        title = _EACH_LEVEL(trait=kind.title) if leveled else kind.title
        yield Row((kind.trait, title, kind.adds_to("fright check")), kind.rule)
    for kind, sign in ((COWARDICE, -1), (XENOPHILIA, 1)):
        for number in (15, 12, 9, 6):
            name = _AT(trait=kind.title, number=number)
            yield Row((f"{kind.trait}_{number}", name, sign * strength_of(number)), kind.rule)


GURPS.table(
    banded_table(
        "fright",
        FRIGHT_TABLE.title,
        FRIGHT_TABLE,
        (
            whole("from", Text("3d + margin, from", "3d + степень провала, от")),
            whole("to", Text("To", "До")),
            Column("result", Text("Result", "Результат"), ColumnType.TEXT),
        ),
        _results,
    )
)
declare_list("fright-modifiers", FRIGHT_MODIFIERS.title, FRIGHT_MODIFIERS, _modifiers)
