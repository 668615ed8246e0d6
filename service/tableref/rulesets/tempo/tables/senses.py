"""Tables of the surroundings and of search."""

from collections.abc import Iterator
from functools import partial

from tableref.core.custom.tables import custom_rule_among
from tableref.core.rules import Rule
from tableref.core.tables import Column, ColumnType, Found, OffTable, Row, Table, whole_number
from tableref.core.tally import total
from tableref.core.text import Text
from tableref.rulesets.tempo.environment import (
    APPARENT_SIZE,
    CONCEALMENT,
    DISTINCTNESS,
    GRADE_WORDS,
    LIGHTING,
    PER_SCALE,
    TRANSPARENCY,
    factor_value,
)
from tableref.rulesets.tempo.fire.modifiers import relief
from tableref.rulesets.tempo.ruleset import TEMPO, Rulebook
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.stealth.search import (
    CONCENTRATION,
    LEAST_SPACE,
    MOST_SPACE,
    PERIPHERY,
    PITCH,
    SEARCH_SPACE,
    SEARCHING,
    attention_lines,
    space_lines,
)
from tableref.rulesets.tempo.tables.columns import MODIFIER, Listed, by_rule, keyed, listed
from tableref.rulesets.tempo.tables.shooting import multiple

_PRINTED = range(-3, 4)


def _grades(factor: Rule, settings: Settings) -> Iterator[Listed]:
    for grade, label in GRADE_WORDS[factor].items():
        yield grade, label, factor_value(settings, factor, grade), factor


def _concealment(book: Rulebook) -> Iterator[Row]:
    for grade, label, value, _ in _grades(CONCEALMENT, book.settings):
        yield Row((str(grade), label, value, value + relief(value)))


def _search_modifiers(book: Rulebook) -> Iterator[Row]:
    focus = Text("In focus, concentrating", "В фокусе, с концентрацией")
    edge = Text("On the periphery, concentrating", "На периферии, с концентрацией")
    for key, label, periphery, concentrating in (
        ("FOCUS", Text("In focus", "В фокусе"), False, False),
        ("PERIPHERY", PERIPHERY.title, True, False),
        ("FOCUS_CONCENTRATING", focus, False, True),
        ("PERIPHERY_CONCENTRATING", edge, True, True),
    ):
        lines = attention_lines(book, None, periphery=periphery, concentrating=concentrating)
        usual = CONCENTRATION if concentrating else PERIPHERY
        yield Row((key, label, total(lines)), custom_rule_among(lines) or usual)
    yield Row(by_rule(PITCH, book.settings.pitch_bonus)[:3], PITCH)


def _look_up_space(book: Rulebook, value: str) -> Found:
    space = float(multiple(value))
    if not LEAST_SPACE <= space <= MOST_SPACE:
        raise OffTable(value)
    lines = space_lines(book, space)
    return Found(f"{space:g}", total(lines), custom_rule_among(lines))


def _space_rows(book: Rulebook) -> Iterator[Row]:
    for power in _PRINTED:
        lines = space_lines(book, 2.0**power)
        yield Row((2.0**power, total(lines)), custom_rule_among(lines))


def _look_up_scale(book: Rulebook, value: str) -> Found:
    scale = whole_number(value, -100, 100)
    return Found(str(scale), PER_SCALE * scale)


for _factor in (LIGHTING, TRANSPARENCY, DISTINCTNESS):
    listed(str(_factor.setting), _factor.title, _factor, partial(_grades, _factor))
keyed(
    "concealment",
    CONCEALMENT.title,
    CONCEALMENT,
    (
        Column(
            "modifier",
            Text("Search or called shot", "Поиск или объявленный выстрел"),
            ColumnType.INTEGER,
        ),
        Column(
            "wholeTarget",
            Text("Fire at the whole target", "Огонь по цели в целом"),
            ColumnType.INTEGER,
        ),
    ),
    _concealment,
)
keyed(
    "search-modifiers",
    Text("Modifiers of a search", "Модификаторы поиска"),
    SEARCHING,
    (MODIFIER,),
    _search_modifiers,
)
TEMPO.table(
    Table(
        "search-space",
        SEARCH_SPACE.title,
        SEARCH_SPACE,
        (
            Column(
                "upTo",
                Text("Times the normal space, up to", "Нормальных пространств, до"),
                ColumnType.NUMBER,
            ),
            MODIFIER,
        ),
        _space_rows,
        _look_up_space,
        Text(
            "a multiple of the normal space, from 0.001 to 1000000",
            "отношение к нормальному пространству, от 0,001 до 1000000",
        ),
    )
)
TEMPO.table(
    Table(
        "apparent-size",
        APPARENT_SIZE.title,
        APPARENT_SIZE,
        (Column("scale", Text("Apparent scale", "Видимый масштаб"), ColumnType.INTEGER), MODIFIER),
        lambda _: [Row((scale, PER_SCALE * scale)) for scale in _PRINTED],
        _look_up_scale,
        Text("a whole number from -100 to 100", "целое число от −100 до 100"),
    )
)
