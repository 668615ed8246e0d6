"""Tables of shooting."""

from fractions import Fraction

from tableref.core.custom.rows import GivenRows, read_ratio, require_rising
from tableref.core.custom.tables import CustomRows
from tableref.core.tables import Column, ColumnType, Found, OffTable, Row, Table
from tableref.core.text import Text
from tableref.rulesets.tempo.ambush import VANTAGE, VANTAGE_BONUS
from tableref.rulesets.tempo.environment import APPARENT_SIZE, PER_SCALE
from tableref.rulesets.tempo.fire import modifiers as shot
from tableref.rulesets.tempo.fire.guns import SHOOTING
from tableref.rulesets.tempo.fire.ranges import (
    CUSTOM_BANDS,
    RANGE,
    RANGE_BANDS,
    Band,
    band_at,
    bands_under,
)
from tableref.rulesets.tempo.movement import PACE_WORDS
from tableref.rulesets.tempo.ruleset import TEMPO, Rulebook
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.state import Pace
from tableref.rulesets.tempo.tables.columns import MODIFIER, Listed, by_rule, listed
from tableref.rulesets.tempo.unseen import BLIND_ATTACK


def multiple(value: str) -> Fraction:
    """A looked-up number of times, such as `2.5` or `1/4`."""
    if (number := read_ratio(value)) is None:
        raise OffTable(value)
    return number


def _look_up_range(book: Rulebook, value: str) -> Found:
    times = multiple(value)
    if not (band := band_at(book, times)):
        raise OffTable(value)
    result = {"modifier": band.modifier, "extraDispersion": band.extra_dispersion}
    rule = CUSTOM_BANDS.rule_in(book) or (None if times == band.up_to else RANGE_BANDS)
    return Found(f"{float(times):g}", result, rule)


def _range_rows(book: Rulebook) -> list[Row]:
    rule = CUSTOM_BANDS.rule_in(book)
    return [Row((float(up_to), *figures), rule) for up_to, *figures in bands_under(book)]


def _read_bands(given: GivenRows) -> CustomRows[list[Band]]:
    bands: list[Band] = []
    for row in given:
        up_to = row.number("upTo", _LEAST_MULTIPLE, _MOST_MULTIPLE)
        require_rising(row, "upTo", up_to, bands[-1].up_to if bands else None)
        bands.append(Band(up_to, row.whole("modifier"), row.whole("extraDispersion", 0)))
    return CustomRows(given.rule, bands, _CUSTOM_COVERS(most=bands[-1].up_to))


_LEAST_MULTIPLE, _MOST_MULTIPLE = Fraction(1, 1000), 1000
_CUSTOM_COVERS = Text(
    "the distance over the effective range, from 0 to {most}; no shot goes farther",
    "отношение расстояния к дистанции эффективного огня, от 0 до {most}; дальше стрелять нельзя",
)


def _modifiers(settings: Settings) -> list[Listed]:
    return [
        by_rule(shot.SNAP_SHOT, shot.SNAP_PENALTY),
        by_rule(shot.AIM, 1, Text("Each step of aim", "Каждый шаг прицеливания")),
        by_rule(shot.FAST_TARGET, shot.FAST_PENALTY),
        by_rule(
            shot.OPTICS,
            -1,
            Text("Each point of optics, at a fast target", "Пункт оптики при быстрой цели"),
        ),
        by_rule(
            shot.LEAD, 1, Text("Each step of lead, at a fast target", "Шаг упреждения быстрой цели")
        ),
        by_rule(
            shot.DISPERSION,
            -1,
            Text("Each point of dispersion built up", "Пункт накопленного рассеяния"),
        ),
        by_rule(
            shot.BURST,
            1,
            Text("Each [dispersion] bullets of a burst", "Каждые [рассеяние] пуль очереди"),
        ),
        by_rule(shot.UNAIMED, shot.UNAIMED_PENALTY),
        by_rule(shot.TARGET_IN_COVER, shot.COVER_PENALTY),
        by_rule(shot.FROM_COVER, shot.COVER_PENALTY),
        by_rule(shot.WHOLE_TARGET, shot.CONCEALMENT_RELIEF),
        by_rule(APPARENT_SIZE, PER_SCALE, Text("Each apparent scale", "Единица видимого масштаба")),
        by_rule(VANTAGE, VANTAGE_BONUS),
        by_rule(BLIND_ATTACK, settings.blind_attack_penalty),
    ]


listed(
    "shooting-modifiers", Text("Modifiers of a shot", "Модификаторы стрельбы"), SHOOTING, _modifiers
)
listed(
    "moving-shooter",
    shot.MOVING_SHOOTER.title,
    shot.MOVING_SHOOTER,
    lambda _: [
        (pace, PACE_WORDS[pace], n, shot.ON_THE_MOVE if pace is Pace.CREEP else shot.MOVING_SHOOTER)
        for pace, n in shot.SHOOTER_PACES.items()
    ],
)
TEMPO.table(
    Table(
        CUSTOM_BANDS.id,
        Text("Classes of range", "Классы дистанции"),
        RANGE,
        (
            Column(
                "upTo",
                Text("Times the effective range, up to", "Дистанций эффективного огня, до"),
                ColumnType.NUMBER,
            ),
            MODIFIER,
            Column(
                "extraDispersion",
                Text("Extra dispersion", "Прибавка к рассеянию"),
                ColumnType.INTEGER,
            ),
        ),
        _range_rows,
        _look_up_range,
        Text(
            "the distance over the effective range, from 0 to 8, such as 1.5 or 6/50",
            "отношение расстояния к дистанции эффективного огня, от 0 до 8, например 1,5 или 6/50",
        ),
        _read_bands,
    )
)
