"""The tables of melee, defenses and turns. A modifier is what its rule gives in a sample case."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tableref.core.custom.rows import GivenRows
from tableref.core.custom.tables import CustomRows
from tableref.core.distance import Yards
from tableref.core.rules import Rule
from tableref.core.tables import Column, ColumnType, ReadCustom, Row, Rows, keyed_table
from tableref.core.tally import Line
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.postures import (
    CUSTOM_POSTURES,
    POSTURE,
    POSTURE_WORDS,
    POSTURES,
    PostureModifiers,
    posture_row,
)
from tableref.rulesets.gurps.basics.skills import attribute
from tableref.rulesets.gurps.basics.unarmed import PUNCHES
from tableref.rulesets.gurps.defenses.heavy import BREAKING, LEAST_RATIO, QUALITY
from tableref.rulesets.gurps.defenses.limits import ACTIVE_DEFENSE
from tableref.rulesets.gurps.defenses.modifiers import (
    ANY_DEFENSE,
    ONE_DEFENSE,
    DefenseKind,
    Guarding,
)
from tableref.rulesets.gurps.defenses.options import (
    DROP_BONUS,
    DROPPING,
    retreat_lines,
)
from tableref.rulesets.gurps.defenses.scores import own_parry
from tableref.rulesets.gurps.defenses.threat import Danger, Facing, Threat
from tableref.rulesets.gurps.initiative.who_acts_first import (
    CASCADING_WAITS,
    RACING,
    Entrant,
    Racer,
)
from tableref.rulesets.gurps.melee.attack import MELEE
from tableref.rulesets.gurps.melee.modifiers import HANDLING, MELEE_ATTACK
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration, Swing
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.melee_stats import Build, Hand
from tableref.rulesets.gurps.state.sheet import Encumbrance
from tableref.rulesets.gurps.state.stance import Evaluation, Hold, Posture
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Guard, Maneuver, Turn
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Commitment
from tableref.rulesets.gurps.turns.fast_draw import DRAWING, FAST_DRAWING, Drawing
from tableref.rulesets.gurps.turns.move_allowance import ENCUMBRANCE, move_tenths

_ANYONE = Combatant(id="anyone")
_BLADE = Weapon(id="blade", swung=True)
_LOADS = (
    (1, Text("None", "Нет")),
    (2, Text("Light", "Лёгкая")),
    (3, Text("Medium", "Средняя")),
    (6, Text("Heavy", "Тяжёлая")),
    (10, Text("Extra-heavy", "Сверхтяжёлая")),
)
_HANGING_SHIELD = Text("Shield on a crippled arm", "Щит на покалеченной руке")
_BUILDS = {
    Build.CHEAP: Text("Cheap", "Дешёвое"),
    Build.ORDINARY: Text("Ordinary", "Обычное"),
    Build.STURDY: Text("Fine or sturdy", "Прочное"),
    Build.VERY_FINE: Text("Very fine", "Превосходное"),
}
_ID = Column("id", Text("Id", "Код"), ColumnType.ID)
_NAME = Column("name", Text("Name", "Название"), ColumnType.TEXT)
_MODIFIER = Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER)


def _row(id: str, lines: list[Line], label: Words | None = None) -> Row:
    line = lines[0]
    return Row((id, label or (line.rule.replaces or line.rule).title, line.value), line.rule)


def _attack_rows(book: Rulebook) -> Iterator[Row]:
    plain = MeleeDeclaration(actor="anyone", target="anyone")
    swing = Swing(_ANYONE, _ANYONE, _BLADE, plain, Commitment(Maneuver.ATTACK), book=book)
    cases: dict[str, dict[str, Any]] = {
        **{
            maneuver: {"commitment": Commitment(maneuver)}
            for maneuver in (
                Maneuver.ALL_OUT_ATTACK_DETERMINED,
                Maneuver.COMMITTED_ATTACK_DETERMINED,
                Maneuver.MOVE_AND_ATTACK,
            )
        },
        "TWO_STEPS": {"attacker": _ANYONE.but(turn=Turn(two_steps=True))},
        "EVALUATE_PER_TURN": {"attacker": _ANYONE.but(evaluation=Evaluation(target="anyone"))},
        "RAPID_STRIKE": {"commitment": Commitment(Maneuver.ATTACK, rapid_strike=True)},
        "DECEPTIVE_PER_LEVEL": {"given": plain.but(deceptive=1)},
        "TELEGRAPHIC": {"given": plain.but(telegraphic=True)},
        "WILD_SWING": {"given": plain.but(wild_swing=True)},
        "OFF_HAND": {"weapon": _BLADE.but(hand=Hand.LEFT)},
    }
    for id, changes in cases.items():
        case = replace(swing, **changes)
        yield _row(id, [*HANDLING.lines(book, case), *MELEE_ATTACK.lines(book, case)])


def _defense_rows(book: Rulebook) -> Iterator[Row]:
    threat = Threat(_ANYONE, danger=Danger.MELEE)
    cases: dict[str, dict[str, Any]] = {
        "STUNNED": {"defender": _ANYONE.but(conditions=(Condition.STUNNED,))},
        "JUST_RECOVERED": {"defender": _ANYONE.but(guard=Guard(recovering=True))},
        "HELD": {"defender": _ANYONE.but(held_by=(Hold(by="foe"),))},
        "FROM_THE_SIDE": {"facing": Facing.RIGHT},
        "ATTACKER_UNSEEN": {"attacker_unseen": True},
        "COMMITTED_ATTACK": {"defender": _ANYONE.but(maneuver=Maneuver.COMMITTED_ATTACK_STRONG)},
        "ALL_OUT_DEFENSE": {"defender": _ANYONE.but(maneuver=Maneuver.ALL_OUT_DEFENSE_PARRY)},
        "DEFENSIVE_ATTACK": {"defender": _ANYONE.but(maneuver=Maneuver.DEFENSIVE_ATTACK)},
        "OFF_BALANCE": {"defender": _ANYONE.but(guard=Guard(off_balance=True))},
        "PER_EARLIER_PARRY": {"defender": _ANYONE.but(guard=Guard(parries=("RIGHT_ARM",)))},
        "BARE_HANDS": {"weapon": _BLADE},
        "PARRY_THROWN": {"danger": Danger.THROWN},
        "PARRY_FLAIL": {"weapon": Weapon(id="flail", flail=True)},
    }
    for id, changes in cases.items():
        parry = Guarding(replace(threat, **changes), DefenseKind.PARRY, PUNCHES[Hand.RIGHT])
        yield _row(id, [*ANY_DEFENSE.lines(book, parry.threat), *ONE_DEFENSE.lines(book, parry)])
    fencer = _ANYONE.but(encumbrance=Encumbrance.LIGHT)
    for id, skill in (("FENCING_PER_LOAD_LEVEL", "Rapier"), ("KARATE_PER_LOAD_LEVEL", "Karate")):
        yield _row(id, own_parry(book, fencer, _BLADE.but(skill_name=skill), 10)[1])
    maimed = _ANYONE.but(weapons=(Weapon(id="shield", db=2),), crippled=("LEFT_ARM",))
    hanging = ANY_DEFENSE.lines(book, replace(threat, defender=maimed))[-1:]
    yield _row("CRIPPLED_SHIELD_ARM", hanging, _HANGING_SHIELD)
    for way, label in (
        (DefenseKind.DODGE, Text("Dodge, retreating", "Уклонение с отступлением")),
        (DefenseKind.PARRY, Text("Parry, retreating", "Парирование с отступлением")),
        (DefenseKind.BLOCK, Text("Block, retreating", "Блок с отступлением")),
    ):
        yield _row(f"RETREATING_{way}", retreat_lines(book, Guarding(threat, way)), label)
    yield _row("DODGE_AND_DROP", DROPPING.lines(book, None, DROP_BONUS))


def _breakage_rows(book: Rulebook) -> Iterator[Row]:
    for build, label in _BUILDS.items():
        yield Row((build, label, QUALITY[build], LEAST_RATIO - 1 + QUALITY[build]))


def _draw_rows(book: Rulebook) -> Iterator[Row]:
    for id, who, hand in (
        ("MOVING", _ANYONE.but(maneuver=Maneuver.MOVE), Hand.RIGHT),
        ("OFF_HAND", _ANYONE, Hand.LEFT),
        ("PER_EARLIER_DRAW", _ANYONE.but(turn=Turn(draws=(Hand.RIGHT,))), Hand.RIGHT),
    ):
        yield _row(id, DRAWING.lines(book, Drawing(who, hand)))
    yield _row("UPSIDE_DOWN", DRAWING.lines(book, Drawing(_ANYONE, Hand.RIGHT, upside_down=True)))
    for posture, words in POSTURE_WORDS.items():
        if lines := DRAWING.lines(book, Drawing(_ANYONE.but(posture=posture), Hand.RIGHT)):
            yield _row(posture, lines, words)


def _race_rows(book: Rulebook) -> Iterator[Row]:
    still = Racer(who="anyone")
    for id, racer, label in (
        ("NO_MOVEMENT", still, Text("No movement needed", "Двигаться не нужно")),
        (
            "TWO_YARDS",
            still.but(yards=Yards.parse("2")),
            Text("Two yards to cover", "Нужно пройти два ярда"),
        ),
        ("LATE", still.but(yards=Yards.parse("1"), late=True), None),
    ):
        entrant = Entrant(_ANYONE, racer, None, attribute(_ANYONE, Attribute.DX))
        yield _row(id, RACING.lines(book, entrant)[-1:], label)


def _posture_rows(book: Rulebook) -> Iterator[Row]:
    for posture in POSTURES:
        row = posture_row(posture, book)
        cells = (posture, POSTURE_WORDS[posture], row.melee, row.defense, row.extra_cost)
        yield Row(cells, CUSTOM_POSTURES.rule_of(book, posture))


def _read_postures(given: GivenRows) -> CustomRows[dict[Posture, PostureModifiers]]:
    rows = {
        posture: POSTURES[posture]._replace(
            melee=row.whole("melee"),
            defense=row.whole("defense"),
            extra_cost=None
            if row.cells["extraCost"] is None
            else float(row.number("extraCost", 0, 100)),
        )
        for posture, row in given.by_id(POSTURES).items()
    }
    return CustomRows(given.rule, rows)


def _encumbrance_rows(book: Rulebook) -> Iterator[Row]:
    for load, (lifts, label) in zip(Encumbrance, _LOADS, strict=True):
        yield Row((load, label, lifts, move_tenths(load) / 10, -load.level))


def _declare(
    id: str,
    title: Text,
    rule: Rule,
    rows: Rows,
    *columns: Column,
    read_custom: ReadCustom | None = None,
) -> None:
    GURPS.table(
        keyed_table(id, title, rule, (_ID, _NAME, *(columns or (_MODIFIER,))), rows, read_custom)
    )


_declare(
    "melee-modifiers",
    Text("Melee attack modifiers", "Модификаторы рукопашной атаки"),
    MELEE,
    _attack_rows,
)
_declare(
    "defense-modifiers",
    Text("Defense modifiers", "Модификаторы защиты"),
    ACTIVE_DEFENSE,
    _defense_rows,
)
_declare(
    "parry-breakage",
    BREAKING.title,
    BREAKING,
    _breakage_rows,
    _MODIFIER,
    Column(
        "inSix",
        Text("In 6, against 3 times its weight", "Шансов из 6 против тройного веса"),
        ColumnType.INTEGER,
    ),
)
_declare("fast-draw", FAST_DRAWING.title, FAST_DRAWING, _draw_rows)
_declare("cascading-waits", CASCADING_WAITS.title, CASCADING_WAITS, _race_rows)
_declare(
    CUSTOM_POSTURES.id,
    Text("Postures", "Положения тела"),
    POSTURE,
    _posture_rows,
    Column("melee", Text("Own melee attacks", "Свои удары"), ColumnType.INTEGER),
    Column("defense", Text("Own defenses", "Свои защиты"), ColumnType.INTEGER),
    Column("extraCost", Text("Extra cost of a yard", "Доплата за ярд"), ColumnType.NUMBER),
    read_custom=_read_postures,
)
_declare(
    "encumbrance",
    ENCUMBRANCE.title,
    ENCUMBRANCE,
    _encumbrance_rows,
    Column("basicLifts", Text("Up to Basic Lift ×", "До базового груза ×"), ColumnType.INTEGER),
    Column("move", Text("Move ×", "Движение ×"), ColumnType.NUMBER),
    Column("dodge", Text("Dodge", "Уклонение"), ColumnType.INTEGER),
)
