"""Modifier lists for movement, grappling, and the Dodges that `defense-modifiers` leaves out."""

from collections.abc import Iterator
from dataclasses import replace

from tableref.core.tables import Row
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import STUN
from tableref.rulesets.gurps.basics.holds import GRAPPLE
from tableref.rulesets.gurps.defenses.modifiers import (
    ANY_DEFENSE,
    ONE_DEFENSE,
    DefenseKind,
    Guarding,
)
from tableref.rulesets.gurps.defenses.options import (
    ACROBATIC_DODGE,
    DIVE_FOR_COVER,
    DROP_BONUS,
    TUMBLE,
)
from tableref.rulesets.gurps.defenses.scores import DODGE, basic_lines
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.grappling import break_free, wrestling
from tableref.rulesets.gurps.grappling.break_free import BREAKING_FREE
from tableref.rulesets.gurps.grappling.wrestling import PIN
from tableref.rulesets.gurps.melee.sweep import SWEEPING_ST
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold
from tableref.rulesets.gurps.state.turn import Guard, Maneuver
from tableref.rulesets.gurps.tables.columns import counted_row, declare_list, whole
from tableref.rulesets.gurps.turns import moving
from tableref.rulesets.gurps.turns.move_allowance import MOVEMENT

_HOLDS = (
    (
        "PIN_PER_SM",
        Text("Pin: each SM larger", "Удержание: за каждый SM преимущества"),
        wrestling.PIN_PER_SM,
        PIN,
    ),
    (
        "PIN_FREE_HANDS",
        Text("Pin: more free hands", "Удержание: больше свободных рук"),
        wrestling.PIN_FREE_HANDS,
        PIN,
    ),
    (
        "GRIP_TWO_HANDS",
        Text("Keeping a hold: two hands", "Хватка: две руки"),
        break_free.GRIP_TWO_HANDS,
        BREAKING_FREE,
    ),
    (
        "GRIP_PER_EXTRA_HAND",
        Text("Keeping a hold: each further hand", "Хватка: за каждую следующую руку"),
        break_free.GRIP_PER_EXTRA_HAND,
        BREAKING_FREE,
    ),
    (
        "GRIP_PIN",
        Text("Keeping a hold: a pin", "Хватка: удержание"),
        break_free.GRIP_PIN,
        BREAKING_FREE,
    ),
    (
        "GRIP_STUNNED",
        Text("Keeping a hold: stunned", "Хватка: оглушение"),
        break_free.GRIP_STUNNED,
        STUN,
    ),
)
_STRONG_SWEEP = Text(
    "Sweep: ST in All-Out Attack (Strong)", "Подсечка: ST в сильной тотальной атаке"
)
_TUMBLES = (
    (
        "ACROBATIC_SUCCESS",
        Text("Acrobatic Dodge: success", "Акробатическое уклонение: успех"),
        TUMBLE,
    ),
    (
        "ACROBATIC_FAILURE",
        Text("Acrobatic Dodge: failure", "Акробатическое уклонение: провал"),
        -TUMBLE,
    ),
)

_COSTS = (
    ("FORWARD", Text("A yard forward", "Ярд вперёд"), moving.FORWARD_COST),
    ("SIDEWAYS", Text("A yard sideways or back", "Ярд вбок или назад"), moving.SIDEWAYS_COST),
    ("TURN", Text("A hex-side turned", "Поворот на грань гекса"), moving.TURN_COST),
    (
        "OBSTRUCTED",
        Text("Extra for a yard of bad footing", "Доплата за ярд с помехой"),
        moving.OBSTRUCTION_COST,
    ),
)


def _grappling_rows(book: Rulebook) -> Iterator[Row]:
    yield from (Row((id, name, value), rule) for id, name, value, rule in _HOLDS)
    strong = SWEEPING_ST.lines(book, Maneuver.ALL_OUT_ATTACK_STRONG)
    yield from counted_row("STRONG_SWEEP", _STRONG_SWEEP, strong)


def _dodge_rows(book: Rulebook) -> Iterator[Row]:
    quick = Combatant.model_validate({"id": "anyone", "traits": [{"name": "COMBAT_REFLEXES"}]})
    threat = Threat(quick)
    dotted = Guarding(replace(threat, sees_laser=True), DefenseKind.DODGE)
    held = Guarding(Threat(quick.but(held_by=(Hold(by="foe"),))), DefenseKind.DODGE)
    for id, lines in (
        ("COMBAT_REFLEXES", basic_lines(quick, book=None)),
        ("LASER_DOT", ONE_DEFENSE.lines(book, dotted)),
        ("HELD", ONE_DEFENSE.lines(book, held)),
        ("GUARD_DOWN", ANY_DEFENSE.lines(book, Threat(quick.but(guard=Guard(down=True))))),
    ):
        yield from counted_row(id, (lines[-1].rule.replaces or lines[-1].rule).title, lines)
    yield Row(("DIVE_FOR_COVER", DIVE_FOR_COVER.title, DROP_BONUS), DIVE_FOR_COVER)
    yield from (Row(cells, ACROBATIC_DODGE) for cells in _TUMBLES)


declare_list(
    "grappling-modifiers",
    Text("Grappling modifiers", "Модификаторы борьбы"),
    GRAPPLE,
    _grappling_rows,
)
declare_list(
    "dodge-modifiers",
    Text("Other modifiers to Dodge", "Прочие модификаторы уклонения"),
    DODGE,
    _dodge_rows,
)
declare_list(
    "movement-costs",
    Text("Movement costs", "Стоимость перемещения"),
    MOVEMENT,
    lambda book: map(Row, _COSTS),
    whole("points", Text("Movement points", "Очки перемещения")),
)
