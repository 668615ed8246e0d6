"""Modifier lists of chases, lies, trade and the aftermath of a battle."""

from collections.abc import Iterator

from tableref.core.tables import Column, ColumnType, Row
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import UNTRAINED
from tableref.rulesets.gurps.basics.skill_defaults import defaults_of
from tableref.rulesets.gurps.chase.attack import MOVING_SHOT, QUARRY_DODGE, from_behind
from tableref.rulesets.gurps.chase.declare import may_weave
from tableref.rulesets.gurps.chase.maneuvers import PENALTY_PER_STUNT_BONUS, STUNTS
from tableref.rulesets.gurps.chase.sides import CHASES
from tableref.rulesets.gurps.mass_combat.after_battle import RECOVERING, WIPED_OUT, recovered
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.social.lies import DETECTING, READING_BY_SKILL
from tableref.rulesets.gurps.state.chase import (
    MOST_COVER_PENALTY,
    ChaseManeuver,
    ChasePlan,
    ChaseRole,
)
from tableref.rulesets.gurps.tables.columns import counted_row, declare_list, declare_scale, whole
from tableref.rulesets.gurps.trade.deal import (
    AFTER_A_DISASTER,
    COMMERCE,
    CONTEST_SHARE,
    MERCHANT_CONTEST,
)
from tableref.rulesets.gurps.trade.prices import percent
from tableref.rulesets.gurps.traits.social import EMPATHY
from tableref.rulesets.gurps.turns.maneuvers import MOVE_AND_ATTACK

_PER_STUNT = Text(
    "Stunt roll, for each +1 to the Chase Roll", "Бросок трюка, за каждый +1 к броску погони"
)
_MOVING = Text("Shot on the move, or Bulk if worse", "Выстрел на ходу; Габарит, если он хуже")
_BEHIND = Text("The quarry's Dodge, from behind", "Уклонение преследуемого от атаки сзади")
_TUMBLING = Text(
    "The quarry's Dodge, for each +1 of a stunt", "Уклонение преследуемого, за каждый +1 трюка"
)
_WEAVING = Text("Shot at a weaving quarry, down to", "Выстрел по петляющему преследуемому, до")
_KINDRED = Text(
    "By default from the other skill or Psychology", "По умолчанию от второго навыка или Психологии"
)
_CONTEST = Text(
    "Percent of fair that the winner of a contest gains",
    "Процент средней цены, который выигрывает победитель состязания",
)
_REFUSAL = Text(
    "Combat reaction after a refusal to deal", "Реакция перед боем после отказа от сделки"
)


def _chase_rows(book: Rulebook) -> Iterator[Row]:
    plan = ChasePlan(maneuver=ChaseManeuver.STUNT)
    yield Row(("STUNT", _PER_STUNT, -PENALTY_PER_STUNT_BONUS), STUNTS)
    yield Row(("MOVING_SHOT", _MOVING, MOVING_SHOT), MOVE_AND_ATTACK)
    behind = from_behind.ruling(book, plan)
    yield Row(("DODGE_FROM_BEHIND", _BEHIND, behind.value), behind.rule)
    stunt = QUARRY_DODGE.lines(book, plan.but(stunt_bonus=1))[len(QUARRY_DODGE.lines(book, plan)) :]
    yield from counted_row("DODGE_AFTER_STUNT", _TUMBLING, stunt)
    if (weaving := may_weave.ruling(book, ChaseRole.QUARRY)).value:
        yield Row(("WEAVING", _WEAVING, -MOST_COVER_PENALTY), weaving.rule)


def _lie_rows(book: Rulebook) -> Iterator[Row]:
    yield Row(("EMPATHY", EMPATHY.title, EMPATHY.adds_to(READING_BY_SKILL)), EMPATHY.rule)
    yield Row(
        ("KINDRED_SKILL", _KINDRED, dict(defaults_of("Detect Lies"))["Psychology"]), UNTRAINED
    )


def _trade_rows(book: Rulebook) -> Iterator[Row]:
    yield Row(("CONTEST", _CONTEST, percent(CONTEST_SHARE)), MERCHANT_CONTEST)
    yield Row(("AFTER_A_REFUSAL", _REFUSAL, AFTER_A_DISASTER))


declare_list(
    "chase-modifiers", Text("Chases: modifiers", "Погоня: модификаторы"), CHASES, _chase_rows
)
declare_list("detect-lies", DETECTING.title, DETECTING, _lie_rows)
declare_list(
    "trade",
    COMMERCE.title,
    COMMERCE,
    _trade_rows,
    Column("value", Text("Value", "Значение"), ColumnType.NUMBER),
)
declare_scale(
    "casualty-recovery",
    RECOVERING.title,
    RECOVERING,
    (
        whole("casualties", Text("Casualties", "Потери"), "%"),
        whole("lasting", Text("After recovery", "После восстановления"), "%"),
    ),
    range(0, WIPED_OUT + 1, 5),
    lambda book, casualties: (recovered(casualties),),
    least=0,
    most=WIPED_OUT,
)
