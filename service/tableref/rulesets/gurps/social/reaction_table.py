"""The Reaction Table: the bands, and what an NPC does in each."""

from collections.abc import Iterator
from enum import auto
from typing import NamedTuple

from tableref.core.custom.rows import MOST_MODIFIER, GivenRows
from tableref.core.custom.tables import CustomRows, Replaceable
from tableref.core.errors import one_of
from tableref.core.model import Choice
from tableref.core.tables import Column, ColumnType, Row, banded_table
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.haggle import Reaction

REACTION_ROLL = GURPS.rule("gurps.reaction", Text("Reaction roll", "Бросок реакции"), "B560")


class Conduct(Choice):
    """What an NPC does when a fight may start or is under way. `ATTACKS` flees only if all is
    lost. `THREATENS` attacks if the PCs stay, or flees if outnumbered."""

    ATTACKS_WITHOUT_MERCY = auto()
    """ru: Атакует без пощады"""
    ATTACKS = auto()
    """ru: Атакует"""
    ATTACKS_UNLESS_OUTNUMBERED = auto()
    """ru: Атакует, если не в меньшинстве"""
    THREATENS = auto()
    """ru: Угрожает"""
    PARTS_WAYS = auto()
    """ru: Идёт своей дорогой"""
    DOES_NOT_ATTACK = auto()
    """ru: Не нападает"""
    BEFRIENDS = auto()
    """ru: Ведёт себя дружелюбно"""
    MAY_JOIN = auto()
    """ru: Может примкнуть"""
    FIGHTS_ON = auto()
    """ru: Продолжает бой"""
    BACKS_OFF = auto()
    """ru: Выходит из боя"""
    FLEES = auto()
    """ru: Бежит"""
    FLEES_OR_SURRENDERS = auto()
    """ru: Бежит или сдаётся"""
    SURRENDERS = auto()
    """ru: Сдаётся"""


CONDUCT_WORDS = {
    Conduct.ATTACKS_WITHOUT_MERCY: Text("attacks without mercy", "атакует без пощады"),
    Conduct.ATTACKS: Text("attacks unless it is hopeless", "атакует, если есть хоть какой-то шанс"),
    Conduct.ATTACKS_UNLESS_OUTNUMBERED: Text(
        "attacks, or if outnumbered flees and may ambush later",
        "атакует, а в меньшинстве бежит и может устроить засаду",
    ),
    Conduct.THREATENS: Text(
        "threatens; if the PCs stay, attacks, or flees if outnumbered",
        "угрожает; если персонажи не уйдут, атакует, а в меньшинстве бежит",
    ),
    Conduct.PARTS_WAYS: Text("parts ways", "идёт своей дорогой"),
    Conduct.DOES_NOT_ATTACK: Text("does not attack", "не нападает"),
    Conduct.BEFRIENDS: Text("is friendly", "ведёт себя дружелюбно"),
    Conduct.MAY_JOIN: Text("may join the PCs", "может примкнуть к персонажам"),
    Conduct.FIGHTS_ON: Text("fights on", "продолжает бой"),
    Conduct.BACKS_OFF: Text("backs off", "выходит из боя"),
    Conduct.FLEES: Text("flees", "бежит"),
    Conduct.FLEES_OR_SURRENDERS: Text("flees, or else surrenders", "бежит или сдаётся"),
    Conduct.SURRENDERS: Text("surrenders", "сдаётся"),
}


class Band(NamedTuple):
    highest: int | None
    title: Text
    before_a_fight: Conduct
    in_a_fight: Conduct = Conduct.FIGHTS_ON
    request_bonus: int = 0


BANDS = {
    Reaction.DISASTROUS: Band(
        0, Text("disastrous", "катастрофическая"), Conduct.ATTACKS_WITHOUT_MERCY
    ),
    Reaction.VERY_BAD: Band(3, Text("very bad", "очень плохая"), Conduct.ATTACKS),
    Reaction.BAD: Band(6, Text("bad", "плохая"), Conduct.ATTACKS_UNLESS_OUTNUMBERED),
    Reaction.POOR: Band(9, Text("poor", "слабая"), Conduct.THREATENS),
    Reaction.NEUTRAL: Band(
        12, Text("neutral", "нейтральная"), Conduct.PARTS_WAYS, Conduct.BACKS_OFF
    ),
    Reaction.GOOD: Band(15, Text("good", "хорошая"), Conduct.DOES_NOT_ATTACK, Conduct.FLEES, 1),
    Reaction.VERY_GOOD: Band(
        18, Text("very good", "очень хорошая"), Conduct.BEFRIENDS, Conduct.FLEES_OR_SURRENDERS, 3
    ),
    Reaction.EXCELLENT: Band(
        None, Text("excellent", "отличная"), Conduct.MAY_JOIN, Conduct.SURRENDERS, 5
    ),
}

REACTION_COLUMNS = (
    Column("reaction", Text("Reaction", "Реакция"), ColumnType.ID),
    Column("name", Text("Name", "Название"), ColumnType.TEXT),
)


CUSTOM_REACTIONS = Replaceable[dict[Reaction, Band]]("reaction")


def bands_under(book: Rulebook) -> dict[Reaction, Band]:
    own = CUSTOM_REACTIONS.of(book)
    return own.rows if own else BANDS


def reaction_at(book: Rulebook, total: int) -> Reaction:
    return _among(bands_under(book), total)


def reaction_to(play: Play, total: int) -> Reaction:
    """The same, with a step if a custom rule's rows changed the reaction or its bonus."""
    reaction = reaction_at(play.book, total)
    if own := CUSTOM_REACTIONS.of(play.book):
        same_bonus = own.rows[reaction].request_bonus == BANDS[reaction].request_bonus
        if reaction is not _among(BANDS, total) or not same_bonus:
            play.note(own.rule, _BY_CUSTOM_ROWS, title=own.rule.title)
    return reaction


def _among(bands: dict[Reaction, Band], total: int) -> Reaction:
    return next(r for r, band in bands.items() if band.highest is None or total <= band.highest)


def _rows(book: Rulebook) -> Iterator[Row]:
    lowest = None
    for reaction, (highest, title, before, during, bonus) in bands_under(book).items():
        conduct = (CONDUCT_WORDS[before], CONDUCT_WORDS[during])
        yield Row(
            (lowest, highest, reaction, title, *conduct, bonus), CUSTOM_REACTIONS.rule_in(book)
        )
        lowest = (highest or 0) + 1


def _read_bands(given: GivenRows) -> CustomRows[dict[Reaction, Band]]:
    bands: dict[Reaction, Band] = {}
    for lowest, highest, row in given.bands(-MOST_MODIFIER, MOST_MODIFIER):
        if not bands and lowest is not None:
            raise row.wrong("lowest", _EVERY_TOTAL, "null")
        reaction = row.id("reaction", BANDS)
        if reaction in bands:
            raise row.given_twice("reaction")
        if any(worse.rank > reaction.rank for worse in bands):
            raise row.wrong("reaction", _WORST_FIRST, one_of(list(BANDS)))
        bonus = row.whole("requestBonus")
        bands[reaction] = BANDS[reaction]._replace(highest=highest, request_bonus=bonus)
    if highest is not None:
        raise row.wrong("highest", _EVERY_TOTAL, "null")
    return CustomRows(given.rule, bands)


_EVERY_TOTAL = Text(
    "Every total needs a reaction, so the table has no end here.",
    "Реакция нужна для любого результата, поэтому здесь у таблицы нет границы.",
)
_WORST_FIRST = Text(
    "The reactions must go from the worst to the best.", "Реакции должны идти от худшей к лучшей."
)
_BY_CUSTOM_ROWS = Text(
    'The reaction is read from "{title}".', "Реакция определена по правилу «{title}»."
)

GURPS.table(
    banded_table(
        CUSTOM_REACTIONS.id,
        Text("Reactions", "Реакции"),
        REACTION_ROLL,
        (
            Column("lowest", Text("Total, from", "Результат, от"), ColumnType.INTEGER),
            Column("highest", Text("Total, up to", "Результат, до"), ColumnType.INTEGER),
            *REACTION_COLUMNS,
            Column("potentialCombat", Text("If a fight may start", "Перед боем"), ColumnType.TEXT),
            Column("combat", Text("In a fight", "В бою"), ColumnType.TEXT),
            Column(
                "requestBonus",
                Text("Bonus to requests, if a fight is averted", "Бонус к просьбам, если боя нет"),
                ColumnType.INTEGER,
            ),
        ),
        _rows,
        _read_bands,
    )
)
