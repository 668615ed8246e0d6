"""Thrust and swing damage by ST."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tableref.core.custom.rows import MOST_MODIFIER, GivenRow, GivenRows
from tableref.core.custom.tables import CustomRows, ReplaceableRows
from tableref.core.dice import Dice
from tableref.core.tables import Column, ColumnType, Found, Row, Table, whole_number
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.settings.melee import UnlistedSt

DAMAGE_BY_ST = GURPS.rule("gurps.damage-by-st", Text("Damage by ST", "Повреждения по ST"), "B16")
UNLISTED_ST = GURPS.assumed(
    "gurps.unlisted-st",
    Text("Damage for an ST between rows", "Повреждения для ST между строками"),
    setting="unlisted_st",
)

MOST_ST = 100_000


class Muscle(NamedTuple):
    thrust: Dice
    swing: Dice


# The lowest ST of each row, thrust, swing.
_PRINTED = """
    1 1d-6 1d-5, 3 1d-5 1d-4, 5 1d-4 1d-3, 7 1d-3 1d-2, 9 1d-2 1d-1, 10 1d-2 1d,
    11 1d-1 1d+1, 12 1d-1 1d+2, 13 1d 2d-1, 14 1d 2d, 15 1d+1 2d+1, 16 1d+1 2d+2,
    17 1d+2 3d-1, 18 1d+2 3d, 19 2d-1 3d+1, 20 2d-1 3d+2, 21 2d 4d-1, 22 2d 4d,
    23 2d+1 4d+1, 24 2d+1 4d+2, 25 2d+2 5d-1, 26 2d+2 5d, 27 3d-1 5d+1, 29 3d 5d+2,
    31 3d+1 6d-1, 33 3d+2 6d, 35 4d-1 6d+1, 37 4d 6d+2, 39 4d+1 7d-1, 40 4d+1 7d-1,
    45 5d 7d+1, 50 5d+2 8d-1, 55 6d 8d+1, 60 7d-1 9d, 65 7d+1 9d+2, 70 8d 10d,
    75 8d+2 10d+2, 80 9d 11d, 85 9d+2 11d+2, 90 10d 12d, 95 10d+2 12d+2, 100 11d 13d
"""
_ROWS = {
    int(st): Muscle(Dice.parse(thrust), Dice.parse(swing))
    for st, thrust, swing in map(str.split, _PRINTED.split(","))
}
_LISTED = list(_ROWS)
_SHOWN = (*range(1, 41), *range(45, 101, 5))
CUSTOM_MUSCLE = ReplaceableRows[int, Muscle]("damage-by-st")


def muscle(book: Rulebook, st: int) -> Muscle:
    own = CUSTOM_MUSCLE.of(book)
    return _muscle(book, st, own.rows if own else {})


def _muscle(book: Rulebook, st: int, own: Mapping[int, Muscle]) -> Muscle:
    def row(st: int) -> Muscle:
        return own.get(st) or _ROWS[_LISTED[bisect_right(_LISTED, st) - 1]]

    if st > 100:
        more = (st - 100) // 10
        return Muscle(*(Dice(dice.count + more, dice.adds) for dice in row(100)))
    if not _unlisted(st):
        return row(max(1, st))
    below = st - st % 5
    if book.settings.unlisted_st is UnlistedSt.INTERPOLATE:
        pairs = zip(row(below), row(below + 5), strict=True)
        return Muscle(*(_between(low, high, st - below) for low, high in pairs))
    return row(below)


def dice_by_st(play: Play, st: int, *, swing: bool = False) -> Dice:
    """Thrust or swing, with a step if a custom rule's rows changed it."""
    book = play.book
    dice = muscle(book, st)[swing]
    if (own := CUSTOM_MUSCLE.of(book)) and dice != _muscle(book, st, {})[swing]:
        play.note(own.rule, _BY_CUSTOM_ROWS, title=own.rule.title)
    return dice


def with_muscle(play: Play, damage: Damage, st: int) -> Damage:
    """Damage with any `thr` or `sw` in it turned into dice."""
    if not damage.muscle:
        return damage
    return damage.driven_by(dice_by_st(play, st, swing=damage.muscle != "thr"))


def _unlisted(st: int) -> bool:
    return 40 < st < 100 and st not in _ROWS


def _between(low: Dice, high: Dice, fifths: int) -> Dice:
    # Each die is four steps of the table: -1, +0, +1 and +2.
    start, end = (4 * dice.count + dice.adds + 1 for dice in (low, high))
    count, adds = divmod(start + (end - start) * fifths // 5, 4)
    return Dice(count, adds - 1)


def _rows(book: Rulebook) -> Iterator[Row]:
    for st in _SHOWN:
        yield Row((st, *map(str, muscle(book, st))), CUSTOM_MUSCLE.rule_of(book, st))


def _read_muscle(given: GivenRows) -> CustomRows[dict[int, Muscle]]:
    rows = {}
    for st, row in given.by_number(1, _SHOWN[-1]).items():
        if st not in _SHOWN:
            raise row.misfit("st", _A_PRINTED_ST)
        rows[st] = Muscle(_plain_dice(row, "thrust"), _plain_dice(row, "swing"))
    return CustomRows(given.rule, rows)


def _plain_dice(row: GivenRow, column: str) -> Dice:
    """Bonuses are counted by the die, so there must be dice, and of six sides."""
    dice = row.notation(column, Dice)
    if not dice.count or dice != Dice(dice.count, dice.adds) or abs(dice.adds) > MOST_MODIFIER:
        raise row.misfit(column, _PLAIN_DICE(most=MOST_MODIFIER))
    return dice


def _look_up(book: Rulebook, value: str) -> Found:
    st = whole_number(value, 1, MOST_ST)
    thrust, swing = muscle(book, st)
    rule = CUSTOM_MUSCLE.rule_of(book, st) or (UNLISTED_ST if _unlisted(st) else None)
    if (thrust, swing) != _muscle(book, st, {}):
        rule = CUSTOM_MUSCLE.rule_in(book)
    return Found(str(st), {"thrust": str(thrust), "swing": str(swing)}, rule)


_A_PRINTED_ST = Text(
    "an ST from 1 to 40, or a multiple of 5 up to 100", "ST от 1 до 40 либо кратная 5 до 100"
)
_PLAIN_DICE = Text(
    "six-sided dice with adds of up to {most}, such as 2d-1",
    "шестигранные кубики с прибавкой до {most}, например 2к-1",
)
_BY_CUSTOM_ROWS = Text(
    'Damage by ST is read from "{title}".', "Повреждения по ST взяты из правила «{title}»."
)

GURPS.table(
    Table(
        CUSTOM_MUSCLE.id,
        Text("Thrust and swing by ST", "Прямые и амплитудные повреждения по ST"),
        DAMAGE_BY_ST,
        (
            Column("st", Text("ST", "ST"), ColumnType.INTEGER),
            Column("thrust", Text("Thrust", "Прямые"), ColumnType.DICE),
            Column("swing", Text("Swing", "Амплитудные"), ColumnType.DICE),
        ),
        _rows,
        _look_up,
        Text("a whole ST from 1 to 100000", "целая ST от 1 до 100000"),
        _read_muscle,
    )
)
