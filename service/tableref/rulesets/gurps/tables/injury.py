"""Tables of injury, knockback, collisions and blasts."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from tableref.core.custom.tables import custom_rule_among
from tableref.core.dice import Dice
from tableref.core.distance import Yards
from tableref.core.notation import LARGEST, tidied
from tableref.core.rules import Rule
from tableref.core.tables import Cell, Column, ColumnType, Found, OffTable, Row, Table, keyed_table
from tableref.core.tally import total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import RESULT_WORDS
from tableref.rulesets.gurps.blasts.explosion import (
    EXPLOSION,
    FRAGMENT_ATTACK,
    FRAGMENT_SKILL,
    Caught,
    blast_reach,
    blast_share,
    fragment_reach,
)
from tableref.rulesets.gurps.blasts.stun_grenade import (
    FLASH_AND_BANG,
    RESISTING,
    STUN_GRENADE,
    Flashed,
    StunGrenade,
)
from tableref.rulesets.gurps.harm.collide import RESTRAINT_DR, Restraint
from tableref.rulesets.gurps.harm.collisions import COLLISIONS, collision_dice
from tableref.rulesets.gurps.harm.death import LOW_HP
from tableref.rulesets.gurps.harm.healing import DURATION, DURATIONS
from tableref.rulesets.gurps.harm.knockback import KNOCKBACK, knockback_yards
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.thresholds import (
    dead_at,
    destroyed_at,
    halved_at,
    injury_per_shock,
    least_major_wound,
)
from tableref.rulesets.gurps.tables.columns import (
    NAME,
    counted_row,
    declare_list,
    declare_scale,
    whole,
)
from tableref.rulesets.gurps.traits.senses import (
    PROTECTED_HEARING,
    PROTECTED_SENSES,
    PROTECTED_VISION,
)

_ANYONE = Combatant(id="anyone")
# So much damage that rounding it down does not show in what it was divided by.
_VAST = 10**30
_BLAST_YARDS = (*range(11), 15, 20, 30)
_RESTRAINTS = {
    Restraint.NONE: Text("Nothing", "Ничего"),
    Restraint.SEAT_BELT: Text("Seat belt", "Ремень безопасности"),
    Restraint.AIRBAG: Text("Airbag", "Подушка безопасности"),
}


def _thresholds(book: Rulebook, hp: int) -> tuple[Cell, ...]:
    injuries = injury_per_shock(hp), least_major_wound(hp)
    return *injuries, halved_at(hp), -hp, dead_at(hp), destroyed_at(hp)


def _knockback(book: Rulebook, st: int) -> tuple[Cell, ...]:
    return (_VAST // knockback_yards(_VAST, _ANYONE.but(st=st)),)


def _collision_rows(book: Rulebook) -> Iterator[Row]:
    for dice, band in groupby(range(1, 1050), lambda product: collision_dice(product, 1)):
        products = list(band)
        yield Row((products[0], products[-1], str(dice)))


def _look_up_collision(book: Rulebook, value: str) -> Found:
    given = re.fullmatch(r"([0-9]{1,10})(?: ?[x*х] ?([0-9]{1,10}))?", tidied(value))
    product = int(given[1]) * int(given[2] or 1) if given else 0
    if not 1 <= product <= LARGEST:
        raise OffTable(value)
    return Found(str(product), str(collision_dice(product, 1)))


def _blast_at(book: Rulebook, yards: Fraction) -> tuple[dict[str, Cell], Rule | None]:
    lines = FRAGMENT_ATTACK.lines(book, Caught(_ANYONE, yards, None, airburst=False))
    divisor = float(round(Fraction(_VAST, blast_share(_VAST, yards)), 4))
    return {"divisor": divisor, "fragments": FRAGMENT_SKILL + total(lines)}, custom_rule_among(
        lines
    )


def _blast_rows(book: Rulebook) -> Iterator[Row]:
    for yards in _BLAST_YARDS:
        cells, rule = _blast_at(book, Fraction(yards))
        yield Row((yards, *cells.values()), rule)


def _look_up_blast(book: Rulebook, value: str) -> Found:
    distance = Yards.parse(value)
    return Found(str(distance), *_blast_at(book, distance.yards))


def _reaches(book: Rulebook, dice: int) -> tuple[Cell, ...]:
    return dice * (blast_reach(Damage.parse("1d cr ex")) or 0), fragment_reach(Dice(dice))


def _stun_rows(book: Rulebook) -> Iterator[Row]:
    usual = StunGrenade.model_fields["penalty"].default
    yield Row(("GRENADE", Text("A usual grenade", "Обычная граната"), -usual))
    for trait in (PROTECTED_VISION, PROTECTED_HEARING):
        yield Row((trait.trait, trait.title, trait.adds_to(FLASH_AND_BANG)), PROTECTED_SENSES)
    dodged = RESISTING.lines(book, Flashed(_ANYONE, usual, dodged=True))
    yield from counted_row("DODGED", Text("A successful Dodge", "Успешное уклонение"), dodged)


declare_scale(
    "injury-thresholds",
    Text("Shock, major wounds and death by HP", "Шок, серьёзные ранения и смерть по HP"),
    LOW_HP,
    (
        whole("hp", Text("HP", "HP")),
        whole("shock", Text("Injury for each -1 of shock", "Ранение за каждый −1 шока")),
        whole("majorWound", Text("Major wound, from", "Серьёзное ранение, от")),
        whole("halved", Text("Half Move and Dodge at HP", "Движение и Уклонение вдвое при HP")),
        whole("deathCheck", Text("Death check at each multiple of", "Бросок на смерть за каждые")),
        whole("dead", Text("Dead at HP", "Смерть при HP")),
        whole("destroyed", Text("Destroyed at HP", "Тело уничтожено при HP")),
    ),
    range(1, 31),
    _thresholds,
)
declare_scale(
    "knockback",
    KNOCKBACK.title,
    KNOCKBACK,
    (
        whole("st", Text("Target's ST", "ST цели")),
        whole("damage", Text("Damage for each yard", "Повреждения за каждый ярд")),
    ),
    range(3, 21),
    _knockback,
)
GURPS.table(
    Table(
        "collision-damage",
        Text("Damage of collisions and falls", "Повреждения от столкновений и падений"),
        COLLISIONS,
        (
            whole("lowest", Text("HP × velocity, from", "HP × скорость, от")),
            whole("highest", Text("HP × velocity, up to", "HP × скорость, до")),
            Column("damage", Text("Crushing damage", "Дробящие повреждения"), ColumnType.DICE),
        ),
        _collision_rows,
        _look_up_collision,
        Text(
            "HP times yards a second, from 1 to 1000000000, such as 150 or 10x15",
            "HP, умноженные на ярды в секунду, от 1 до 1000000000, например 150 или 10x15",
        ),
    )
)
declare_list(
    "restraints",
    Text("Occupants' DR in a collision", "DR пассажиров при столкновении"),
    COLLISIONS,
    lambda book: (Row((id, _RESTRAINTS[id], dr)) for id, dr in RESTRAINT_DR.items()),
    whole("dr", Text("DR", "DR")),
)
GURPS.table(
    Table(
        "explosion",
        Text("Explosions by distance", "Взрыв по расстоянию"),
        EXPLOSION,
        (
            whole("yards", Text("Distance", "Расстояние"), "yd"),
            Column(
                "divisor", Text("Damage is divided by", "Делитель повреждений"), ColumnType.NUMBER
            ),
            whole("fragments", Text("Fragments hit on", "Навык осколков")),
        ),
        _blast_rows,
        _look_up_blast,
        Text(
            "any distance from 0 up, in yards or with a unit",
            "любое расстояние от 0, в ярдах или с единицей",
        ),
    )
)
declare_scale(
    "blast-radius",
    Text("Reach of a blast and its fragments", "Радиус взрыва и осколков"),
    EXPLOSION,
    (
        whole("dice", Text("Dice of damage", "Кубиков повреждений")),
        whole("blast", Text("Blast", "Взрыв"), "yd"),
        whole("fragments", Text("Fragments", "Осколки"), "yd"),
    ),
    range(1, 13),
    _reaches,
)
declare_list("stun-grenade", STUN_GRENADE.title, STUN_GRENADE, _stun_rows)
GURPS.table(
    keyed_table(
        "crippling-duration",
        DURATION.title,
        DURATION,
        (
            Column("result", Text("HT roll", "Бросок HT"), ColumnType.ID),
            NAME,
            Column("duration", Text("Duration", "Длительность"), ColumnType.ID),
        ),
        lambda book: (Row((r, RESULT_WORDS[r], lasts)) for r, lasts in DURATIONS.items()),
    )
)
