"""How far troops travel in a day."""

from enum import auto
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Refusal
from tableref.core.given_by import Anyone
from tableref.core.model import Choice, Flag, Model, real
from tableref.core.record import Outcome, Public, record
from tableref.core.rules import named
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook

T = TypeVar("T")

MARCHING = GURPS.rule("gurps.march", Text("Marching", "Марш"), "MC27", verified=False)
CRUISING = GURPS.rule(
    "gurps.cruising-speed", Text("Cruising speed", "Крейсерская скорость"), "B466"
)

OFF_ROAD_ACCELERATIONS = 4

Factor = Annotated[float, real(0.01, 100)]
Speed = Annotated[float, real(0.01, 1_000_000)]


class Mobility(Choice):
    """How troops move."""

    FOOT = auto()
    """ru: Пешие"""
    MOUNTED = auto()
    """ru: Конные"""
    MECHANIZED = auto()
    """ru: Механизированные"""
    MOTORIZED = auto()
    """ru: Моторизованные"""
    WATER = auto()
    """ru: Водные"""
    AIR = auto()
    """ru: Воздушные"""


class Terrain(Choice):
    """How good the going is. `GOOD` is a paved road."""

    VERY_BAD = auto()
    """ru: Очень плохая"""
    BAD = auto()
    """ru: Плохая"""
    AVERAGE = auto()
    """ru: Средняя"""
    GOOD = auto()
    """ru: Хорошая"""


class Locomotion(Choice):
    """What a ground vehicle moves on."""

    WHEELS = auto()
    """ru: Колёса"""
    TRACKS = auto()
    """ru: Гусеницы"""
    LEGS = auto()
    """ru: Ноги"""


_MOBILITY_WORDS = {
    Mobility.FOOT: Text("Foot", "Пешие"),
    Mobility.MOUNTED: Text("Mounted", "Конные"),
    Mobility.MECHANIZED: Text("Mechanized", "Механизированные"),
    Mobility.MOTORIZED: Text("Motorized", "Моторизованные"),
    Mobility.WATER: Text("Water", "Водные"),
    Mobility.AIR: Text("Air", "Воздушные"),
}
# Miles an hour for each yard a second of Top Speed, in the order of `Locomotion`.
_CRUISING = {
    Terrain.VERY_BAD: (Text("Very bad", "Очень плохая"), (0.1, 0.15, 0.2)),
    Terrain.BAD: (Text("Bad", "Плохая"), (0.25, 0.5, 0.5)),
    Terrain.AVERAGE: (Text("Average", "Средняя"), (0.5, 1.0, 1.0)),
    Terrain.GOOD: (Text("Good", "Хорошая"), (1.25, 1.25, 1.25)),
}


class MarchVehicle(Model):
    """The slowest vehicle of a column, and the ground that it crosses."""

    top_speed: Anyone[Speed]
    """Its Top Speed in yards a second.
    ru: Предельная скорость | Максимальная скорость, в ярдах в секунду."""
    locomotion: Anyone[Locomotion] = Locomotion.WHEELS
    """What it moves on.
    ru: Движитель | На чём он движется."""
    terrain: Anyone[Terrain] = Terrain.GOOD
    """The going.
    ru: Местность | Какова дорога."""
    road_bound_off_road: Anyone[Flag] = False
    """Whether it is built for roads and travels off them. It then needs `acceleration`.
    ru: Дорожная машина вне дорог | Транспорт создан для дорог, а идёт вне их. Тогда нужно
    `acceleration`."""
    acceleration: Anyone[Speed | None] = None
    """Its Acceleration in yards a second.
    ru: Ускорение | Ускорение, в ярдах в секунду."""


@named(MARCHING)
def forced_march_multiplier(mobility: Mobility) -> float | None:
    """None where the caller must give it."""
    return None


@named(MARCHING)
def travels_as_vehicles(mobility: Mobility) -> bool:
    """Whether such troops, with No Security, move at their vehicles' cruising speed."""
    return False


@record
class MarchOutcome(Outcome):
    """A day's march."""

    miles_per_day: Public[float]
    """The distance covered in a day.
    ru: Миль в день | Расстояние, пройденное за день."""
    mph: Public[float] | None
    """The vehicles' cruising speed, where that set the pace."""
    days: Public[float] | None
    """How long the journey takes, if its length was given."""

    odds_over = ("miles_per_day",)


def march_example(**action: object) -> dict[str, Any]:
    return {"action": {"mobility": "MOTORIZED", "baseSpeed": 80, "forcedMarch": True, **action}}


@GURPS.action(
    "march",
    MARCHING.title,
    timing=Timing.ANY_TIME,
    example=march_example(forcedMarchMultiplier=1.5, miles=500),
)
class March(Action):
    """Work out how far a force travels in a day. The book's speeds and multipliers are inputs, and
    each is needed only where it applies.
    ru: Сколько войско пройдёт за день. Скорости и множители из книги задаются в запросе."""

    mobility: Anyone[Mobility]
    """How the slowest troops move.
    ru: Мобильность | Как движутся самые медленные войска."""
    base_speed: Anyone[Speed | None] = None
    """Miles a day for that mobility and the terrain, from Mass Combat.
    ru: Базовая скорость | Миль в день для этой мобильности и местности, по Mass Combat."""
    forced_march: Anyone[Flag] = False
    """Whether it is a Forced March.
    ru: Ускоренный марш | Войска идут ускоренным маршем."""
    forced_march_multiplier: Anyone[Factor | None] = None
    """What the book multiplies speed by for a Forced March.
    ru: Множитель ускоренного марша | На что книга умножает скорость при ускоренном марше."""
    no_security: Anyone[Flag] = False
    """Whether the force travels with No Security.
    ru: Марш без предосторожностей | Войска идут без предосторожностей."""
    no_security_multiplier: Anyone[Factor | None] = None
    """What the book multiplies speed by for No Security.
    ru: Множитель марша без предосторожностей | На что книга умножает скорость на таком марше."""
    vehicle: Anyone[MarchVehicle | None] = None
    """The vehicle that sets the pace, where troops move at its cruising speed.
    ru: Транспорт | Транспорт, с крейсерской скоростью которого идут войска."""
    hours_per_day: Anyone[Annotated[float, real(0.1, 24)] | None] = None
    """The hours that it travels in a day.
    ru: Часов в день | Сколько часов в день он в пути."""
    miles: Anyone[Annotated[float, real(0, 1_000_000)] | None] = None
    """The length of the journey.
    ru: Мили | Длина пути."""

    def resolve(self, play: Play) -> MarchOutcome:
        by_vehicle, mph = travels_as_vehicles.ruling(play.book, self.mobility), None
        if self.no_security and by_vehicle.value:
            play.note(by_vehicle.rule, _BY_VEHICLE)
            mph = _cruising_speed(play, _needed(self.vehicle, "vehicle"))
            daily = mph * _exact(_needed(self.hours_per_day, "hoursPerDay"))
        else:
            daily = self._on_the_march(play)
        days = None if self.miles is None else float(round(_exact(self.miles) / daily, 4))
        return MarchOutcome(
            miles_per_day=float(daily), mph=None if mph is None else float(mph), days=days
        )

    def summary(self, play: Play, outcome: MarchOutcome) -> Words:
        return _COVERS(miles=outcome.miles_per_day)

    def _on_the_march(self, play: Play) -> Fraction:
        daily = _exact(_needed(self.base_speed, "baseSpeed"))
        if self.forced_march:
            ruling = forced_march_multiplier.ruling(play.book, self.mobility)
            times = ruling.value or _needed(self.forced_march_multiplier, "forcedMarchMultiplier")
            play.note(ruling.rule, _FORCED, times=times)
            daily *= _exact(times)
        if self.no_security:
            times = _needed(self.no_security_multiplier, "noSecurityMultiplier")
            play.note(MARCHING, _UNGUARDED, times=times)
            daily *= _exact(times)
        return daily


def _cruising_speed(play: Play, vehicle: MarchVehicle) -> Fraction:
    top = _exact(vehicle.top_speed)
    if vehicle.road_bound_off_road:
        acceleration = _needed(vehicle.acceleration, "vehicle.acceleration")
        top = min(top, OFF_ROAD_ACCELERATIONS * _exact(acceleration))
    factor = _CRUISING[vehicle.terrain][1][list(Locomotion).index(vehicle.locomotion)]
    mph = top * _exact(factor)
    play.note(CRUISING, _CRUISES, top=top, factor=factor, mph=mph)
    return mph


def _needed(value: T | None, field: str) -> T:
    if value is None:
        raise Refusal(Code.MISSING_FIELD, _NEEDED, field=f"action.{field}", accepted=_FROM_THE_BOOK)
    return value


def _exact(number: float) -> Fraction:
    return Fraction(str(number))


def _march_row(book: Rulebook, mobility: Mobility) -> Row:
    times = forced_march_multiplier.ruling(book, mobility)
    cells = (mobility, _MOBILITY_WORDS[mobility], times.value, travels_as_vehicles(book, mobility))
    return Row(cells, times.rule)


_NEEDED = Text("This march needs this field.", "Для такого марша нужно это поле.")
_FROM_THE_BOOK = Text(
    "the figure from your book or campaign", "значение из вашей книги или кампании"
)
_FORCED = Text("Forced March: speed × {times}.", "Ускоренный марш: скорость × {times}.")
_UNGUARDED = Text(
    "No Security: speed × {times}.", "Марш без предосторожностей: скорость × {times}."
)
_BY_VEHICLE = Text(
    "With No Security the vehicles set the pace.",
    "На марше без предосторожностей скорость определяет транспорт.",
)
_CRUISES = Text(
    "Speed {top} × {factor} for the terrain: {mph} mph.",
    "Скорость {top} × {factor} за местность: {mph:миля|мили|миль} в час.",
)
_COVERS = Text(
    "The force covers {miles:mile|miles} a day.", "Войска проходят {miles:милю|мили|миль} в день."
)

GURPS.table(
    keyed_table(
        "cruising-speed",
        Text("Cruising speed: mph for each yd/s", "Крейсерская скорость: миль в час на ярд/с"),
        CRUISING,
        (
            Column("terrain", Text("Terrain", "Местность"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("wheels", Text("Wheels", "Колёса"), ColumnType.NUMBER),
            Column("tracks", Text("Tracks", "Гусеницы"), ColumnType.NUMBER),
            Column("legs", Text("Legs", "Ноги"), ColumnType.NUMBER),
        ),
        lambda book: (Row((id, label, *factors)) for id, (label, factors) in _CRUISING.items()),
    )
)
GURPS.table(
    keyed_table(
        "march",
        Text("Forced March and No Security", "Ускоренный марш и марш без предосторожностей"),
        MARCHING,
        (
            Column("mobility", Text("Mobility", "Мобильность"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column(
                "forcedMarch",
                Text(
                    "Forced March multiplier, if known", "Множитель ускоренного марша, если задан"
                ),
                ColumnType.NUMBER,
            ),
            Column(
                "vehicleSpeed",
                Text(
                    "No Security uses vehicle speed", "Без предосторожностей — скорость транспорта"
                ),
                ColumnType.BOOLEAN,
            ),
        ),
        lambda book: (_march_row(book, mobility) for mobility in Mobility),
    )
)
