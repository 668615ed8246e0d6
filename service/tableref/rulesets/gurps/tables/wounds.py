"""Hit locations, wounds and falls as tables, from the data that the rules read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from tableref.core.distance import Yards
from tableref.core.tables import (
    Cell,
    Column,
    ColumnType,
    Found,
    Row,
    Table,
    banded_table,
    keyed_table,
    whole_number,
)
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.collisions import FALLING, fall_velocity
from tableref.rulesets.gurps.harm.critical_hits import (
    CRITICAL_HIT,
    CRITICAL_HITS,
    EFFECT_WORDS,
    HEAD_BLOWS,
)
from tableref.rulesets.gurps.harm.hit import CriticalEffect
from tableref.rulesets.gurps.harm.knockdown import KNOCKDOWN, KNOCKDOWN_RULE, MAJOR_WOUND_PENALTIES
from tableref.rulesets.gurps.harm.locations import (
    CUSTOM_LOCATIONS,
    LOCATIONS,
    VEHICLE_LOCATIONS,
    VITAL_AREA_NAME,
    chink_penalty,
    part_name,
)
from tableref.rulesets.gurps.harm.occupants import CROWDS, OCCUPANT_HITS, SIZES, occupant_hit_number
from tableref.rulesets.gurps.harm.severity import CRIPPLING, CRIPPLING_SHARES
from tableref.rulesets.gurps.harm.wounding import (
    CUSTOM_WOUNDING,
    WOUNDING,
    wounding_under,
)
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.body import HUMANOID, BodyPart, InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.vehicle import Vehicle
from tableref.rulesets.gurps.tables.custom_wounds import (
    BODIES,
    DAMAGE_CODES,
    DAMAGES,
    HUMAN_KINDS,
    reaches,
    read_locations,
    read_wounding,
)
from tableref.rulesets.gurps.traits.toughness import (
    HIGH_PAIN_THRESHOLD,
    LOW_PAIN_THRESHOLD,
    PAIN_THRESHOLD,
)

_ID = Column("id", Text("Id", "Код"), ColumnType.ID)
_NAME = Column("name", Text("Name", "Название"), ColumnType.TEXT)
_FROM = Column("lowest", Text("3d, from", "3к, от"), ColumnType.INTEGER)
_TO = Column("highest", Text("3d, up to", "3к, до"), ColumnType.INTEGER)
_LOCATION_COLUMNS = (
    _ID,
    _NAME,
    _FROM,
    _TO,
    Column("toHit", Text("To hit", "На попадание"), ColumnType.INTEGER),
    Column("chink", Text("To hit a chink", "На попадание в щель"), ColumnType.INTEGER),
    Column("dr", Text("Own DR", "Своё DR"), ColumnType.INTEGER),
)
_CRITICAL_COLUMNS = (_FROM, _TO, Column("effect", Text("Effect", "Эффект"), ColumnType.ID), _NAME)

_CRIPPLED = (PartKind.ARM, PartKind.HAND, PartKind.EYE)
_MOST_HP = 1_000_000
_PRINTED_YARDS = (*range(1, 31), 40, 50, 75, 100)


def _location_cells(part: BodyPart, name: Words | None, book: Rulebook | None) -> tuple[Cell, ...]:
    ends = (min(part.rolls, default=None), max(part.rolls, default=None))
    figures = (part.to_hit, chink_penalty(part, book), part.dr)
    return (part.id, name or part_name(part.id), *ends, *figures)


def _vehicle_rows(book: Rulebook) -> Iterator[Row]:
    """One row serves all the wheels."""
    parts = [
        p.but(id=p.kind.value) if p.kind is PartKind.WHEEL else p for p in Vehicle(wheels=1).parts
    ]
    for part in parts:
        name = VITAL_AREA_NAME if part.kind is PartKind.VITALS else None
        yield Row(_location_cells(part, name, None))


def _human_parts(book: Rulebook) -> Iterator[BodyPart]:
    own = CUSTOM_LOCATIONS.of(book)
    for part in HUMANOID:
        row = own and own.rows.get(part.id)
        yield part.but(to_hit=row.to_hit, rolls=row.rolls) if row else part


def _human_rows(book: Rulebook) -> Iterator[Row]:
    for part in _human_parts(book):
        yield Row(_location_cells(part, None, book), CUSTOM_LOCATIONS.rule_of(book, part.id))


def _random_rows(book: Rulebook) -> Iterator[Row]:
    """A die then picks the side of a hand or foot."""
    parts = list(_human_parts(book))
    for rolls in sorted({part.rolls for part in parts if part.rolls}):
        part, *others = struck = [part for part in parts if part.rolls == rolls]
        name = (part.kind, part_name(part.kind)) if others else (part.id, part_name(part.id))
        usual = [part.id for part in HUMANOID if part.rolls == rolls] == [p.id for p in struck]
        yield Row(
            (min(rolls), max(rolls), *name), None if usual else CUSTOM_LOCATIONS.rule_in(book)
        )


def _critical_rows(table: Mapping[int, CriticalEffect], book: Rulebook) -> Iterator[Row]:
    for total, effect in table.items():
        yield Row((total, total, effect, EFFECT_WORDS[effect]))


def _sm_heading(sm: int) -> Text:
    """A heading has no blanks, so they are filled here."""
    return replace(_SM, en=_SM.en.format(sm=sm), ru=_SM.ru.format(sm=sm))


_SM = Text("SM +{sm}", "SM +{sm}")


def _wounding_rows(book: Rulebook) -> Iterator[Row]:
    for kind in HUMAN_KINDS:
        yield _wounding_row(book, kind, part_name(kind), InjuryTolerance.LIVING, kind)
    for body, name in BODIES.items():
        yield _wounding_row(book, body, name, body, PartKind.TORSO)


def _wounding_row(
    book: Rulebook, id: str, name: Words, body: InjuryTolerance, kind: PartKind
) -> Row:
    own = CUSTOM_WOUNDING.of(book)
    cited = own.rule if own and id in own.rows.given else None
    cells = []
    for damage in DAMAGES.values():
        modifier, rule = wounding_under(book, body, kind, damage)
        cells.append(float(modifier) if reaches(id, damage) or rule is not WOUNDING else None)
        cited = cited if rule is WOUNDING else rule
    return Row((id, name, *cells), cited)


def _knockdown_rows(book: Rulebook) -> Iterator[Row]:
    for kind, penalty in MAJOR_WOUND_PENALTIES.items():
        yield Row((kind, _MAJOR(part=part_name(kind)), penalty))
    for trait in (HIGH_PAIN_THRESHOLD, LOW_PAIN_THRESHOLD):
        yield Row((trait.trait, trait.title, trait.adds_to(KNOCKDOWN.name)), PAIN_THRESHOLD)


def _least_to_cripple(hp: int) -> list[int]:
    return [hp // CRIPPLING_SHARES[kind] + 1 for kind in _CRIPPLED]


def _look_up_crippling(book: Rulebook, value: str) -> Found:
    hp = whole_number(value, 1, _MOST_HP)
    names = ("limb", "extremity", "eye")
    return Found(str(hp), dict(zip(names, _least_to_cripple(hp), strict=True)))


def _look_up_fall(book: Rulebook, value: str) -> Found:
    height = Yards.parse(value)
    return Found(str(height), min(fall_velocity(height.yards), book.settings.terminal_velocity))


def _fall_rows(book: Rulebook) -> Iterator[Row]:
    most = book.settings.terminal_velocity
    return (Row((yards, min(fall_velocity(yards), most))) for yards in _PRINTED_YARDS)


def _occupant_rows(book: Rulebook) -> Iterator[Row]:
    for fewer, most in zip((0, *CROWDS), CROWDS, strict=False):
        yield Row((fewer + 1, most, *(occupant_hit_number(most, sm) for sm in SIZES)))


_MAJOR = Text("Major wound: {part}", "Серьёзное ранение: {part}")

for _table in (
    keyed_table(
        CUSTOM_LOCATIONS.id,
        Text("Hit locations", "Зоны попадания"),
        LOCATIONS,
        _LOCATION_COLUMNS,
        _human_rows,
        read_locations,
    ),
    banded_table(
        "random-hit-location",
        Text("Random hit location", "Случайная зона попадания"),
        LOCATIONS,
        (_FROM, _TO, _ID, _NAME),
        _random_rows,
    ),
    keyed_table(
        "vehicle-hit-locations",
        VEHICLE_LOCATIONS.title,
        VEHICLE_LOCATIONS,
        _LOCATION_COLUMNS,
        _vehicle_rows,
    ),
    keyed_table(
        CUSTOM_WOUNDING.id,
        Text("Wounding modifiers", "Модификаторы ранения"),
        WOUNDING,
        (_ID, _NAME, *(Column(id, code, ColumnType.NUMBER) for id, code in DAMAGE_CODES.items())),
        _wounding_rows,
        read_wounding,
    ),
    banded_table(
        "critical-hit",
        Text("Critical Hit Table", "Таблица критических попаданий"),
        CRITICAL_HIT,
        _CRITICAL_COLUMNS,
        partial(_critical_rows, CRITICAL_HITS),
    ),
    banded_table(
        "critical-head-blow",
        Text("Critical Head Blow Table", "Таблица критических ударов в голову"),
        CRITICAL_HIT,
        _CRITICAL_COLUMNS,
        partial(_critical_rows, HEAD_BLOWS),
    ),
    keyed_table(
        "knockdown",
        Text("Knockdown modifiers", "Модификаторы нокдауна"),
        KNOCKDOWN_RULE,
        (_ID, _NAME, Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER)),
        _knockdown_rows,
    ),
    Table(
        "crippling",
        Text("The least injury that cripples", "Наименьшее калечащее ранение"),
        CRIPPLING,
        (
            Column("hp", Text("HP", "HP"), ColumnType.INTEGER),
            Column("limb", Text("Arm or leg", "Рука или нога"), ColumnType.INTEGER),
            Column("extremity", Text("Hand or foot", "Кисть или ступня"), ColumnType.INTEGER),
            Column("eye", Text("Eye", "Глаз"), ColumnType.INTEGER),
        ),
        lambda book: (Row((hp, *_least_to_cripple(hp))) for hp in range(1, 31)),
        _look_up_crippling,
        Text("whole HP from 1 to 1000000", "целое число HP от 1 до 1000000"),
    ),
    Table(
        "fall-velocity",
        Text("Falling velocity", "Скорость падения"),
        FALLING,
        (
            Column("yards", Text("Height", "Высота"), ColumnType.INTEGER, "yd"),
            Column("velocity", Text("Velocity", "Скорость"), ColumnType.INTEGER, "yd/s"),
        ),
        _fall_rows,
        _look_up_fall,
        Text("any height, in yards or with a unit", "любая высота, в ярдах или с единицей"),
    ),
    banded_table(
        "occupant-hit",
        Text("Occupant Hit Table", "Таблица попаданий в пассажиров"),
        OCCUPANT_HITS,
        (
            Column("lowest", Text("Occupants, from", "Пассажиров, от"), ColumnType.INTEGER),
            Column("highest", Text("Occupants, up to", "Пассажиров, до"), ColumnType.INTEGER),
            *(Column(f"sm{sm}", _sm_heading(sm), ColumnType.INTEGER) for sm in SIZES),
        ),
        _occupant_rows,
    ),
):
    GURPS.table(_table)
