"""House rules for maneuvers, and for who acts first."""

from collections.abc import Iterator
from itertools import product

from tableref.core.rules import Example
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import UPRIGHT
from tableref.rulesets.gurps.initiative.surprise import AMBUSH_EXAMPLE, HeadStart, wins_first_place
from tableref.rulesets.gurps.initiative.who_acts_first import WAITING, Entrant
from tableref.rulesets.gurps.initiative.who_draws_first import DRAW_EXAMPLE, a_draw_is_a_race
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.turns.attacking import (
    Commitment,
    Slot,
    fits_the_maneuver,
    may_shoot_in_a_double,
)
from tableref.rulesets.gurps.turns.examples import HOLSTERED, PISTOL, alone, duel, given
from tableref.rulesets.gurps.turns.fast_draw import QUICK_HAND, may_fast_draw
from tableref.rulesets.gurps.turns.maneuvers import TERMS, attacks_in, extra_attacks, is_in_play
from tableref.rulesets.gurps.turns.moving import (
    Shift,
    may_move_while_waiting,
    may_shift,
    points_for,
)
from tableref.rulesets.gurps.turns.ready import HurriedRoll, hurried_rolls, reaches_the_ground
from tableref.rulesets.gurps.turns.rounds import keeps_wait_after_contest
from tableref.rulesets.gurps.turns.waiting import may_act_before_waiting

_DOUBLE = "ALL_OUT_ATTACK_DOUBLE"

MOVE_AND_WAIT = GURPS.house(
    "house.move-and-wait",
    Text("Moving while waiting", "Перемещение при ожидании"),
    Example("wait", alone({"basicMove": 6}, maneuver="ALL_OUT_ATTACK_DETERMINED", forward=2)),
)
POSTURE_COSTS = GURPS.house(
    "house.posture-costs",
    Text("Posture for movement points", "Смена положения за очки перемещения"),
    Example("move", alone(forward=4, posture="LYING", postureLast=True)),
)
READY_MANEUVERS = GURPS.house(
    "house.ready-maneuvers",
    Text("Three more Ready maneuvers", "Три новых манёвра подготовки"),
    Example("ready", alone({"dx": 12}, maneuver="MOVE_AND_READY", task="open the door")),
)
ATTACK_FOR_READY = GURPS.house(
    "house.attack-for-ready",
    Text("A Ready in place of an attack", "Подготовка вместо одной из атак"),
    Example("ready", alone({"weapons": [HOLSTERED]}, maneuver=_DOUBLE, weapon="pistol")),
)
MIXED_DOUBLE_ATTACK = GURPS.house(
    "house.mixed-double-attack",
    Text("A shot and a blow in one Double", "Выстрел и удар в двойной атаке"),
    Example("shoot", duel({"weapons": [PISTOL]}, maneuver=_DOUBLE, distance=1)),
)
FAST_DRAW_ANYTIME = GURPS.house(
    "house.fast-draw-anytime",
    Text("Fast-Draw in any maneuver", "Быстрое выхватывание в любом манёвре"),
    Example("fast-draw", alone(QUICK_HAND, weapon="pistol", maneuver="MOVE")),
)
ACT_THEN_WAIT = GURPS.house(
    "house.act-then-wait",
    Text("Acting, then waiting", "Часть манёвра до ожидания"),
    Example("wait", alone({"maneuver": _DOUBLE, "turn": {"attacksLeft": 1, "deeds": ["READY"]}})),
)
CROUCH_PICKUP = GURPS.house(
    "house.crouch-pickup",
    Text("Picking up from a crouch", "Подъём предмета пригнувшись"),
    Example(
        "ready",
        alone(
            {"posture": "CROUCHING", "weapons": [{**PISTOL, "readiness": "DROPPED"}]},
            weapon="pistol",
        ),
    ),
)
CONTEST_SETS_ORDER = GURPS.house(
    "house.contest-sets-order",
    Text("A contest sets the turn order", "Состязание определяет очерёдность"),
    Example("ambush", given(AMBUSH_EXAMPLE, check=[3, 3, 3], opposition=[4, 4, 4])),
)
DRAW_FIRST_MODIFIERS = GURPS.house(
    "house.draw-first-modifiers",
    Text("Speed counts in Who Draws First?", "Скорость учитывается при выхватывании"),
    Example("who-draws-first", DRAW_EXAMPLE),
)

VICTIMS_MARGIN = 5
ON_THE_MOVE = -4
IN_A_RAPID_STRIKE = -6

# From each height to each: the movement points, and whether a Step will do instead.
_HIGH, _MIDDLE, _LOW = (
    UPRIGHT,
    {Posture.SITTING, Posture.KNEELING},
    {Posture.CRAWLING, Posture.LYING},
)
_PRICES = {
    (before, after): price
    for befores, afters, price in (
        (_HIGH, _HIGH, (0, True)),
        (_HIGH, _MIDDLE, (1, True)),
        (_HIGH, _LOW, (1, False)),
        (_MIDDLE, _HIGH, (2, True)),
        (_MIDDLE, _MIDDLE | _LOW, (1, True)),
        (_LOW, _HIGH, (7, False)),
        (_LOW, _MIDDLE, (5, True)),
        (_LOW, _LOW, (1, True)),
    )
    for before, after in product(befores, afters)
}

Rolls = tuple[HurriedRoll, ...]

READY_ON_THE_RUN = NamedModifier(READY_MANEUVERS)
READY_IN_A_CHARGE = NamedModifier(ATTACK_FOR_READY)
READY_IN_A_RAPID_STRIKE = NamedModifier(ATTACK_FOR_READY)


@may_move_while_waiting.amended(MOVE_AND_WAIT)
def on_the_prowl(who: Combatant, book: bool) -> bool:
    return True


@WAITING.line(MOVE_AND_WAIT)
def bulk_slows_the_shot(entrant: Entrant) -> int | None:
    weapon = entrant.weapon
    return weapon.bulk.penalty or None if weapon and weapon.bulk and not weapon.reach else None


@may_shift.amended(POSTURE_COSTS)
def any_posture_on_the_way(shift: Shift, book: bool) -> bool:
    return not shift.by_step or _PRICES[shift.before, shift.after][1]


@points_for.amended(POSTURE_COSTS)
def by_the_table(shift: Shift, book: int | None) -> int | None:
    return _PRICES[shift.before, shift.after][0]


@is_in_play.amended(READY_MANEUVERS)
def every_ready(maneuver: Maneuver, book: bool) -> bool:
    return True


@hurried_rolls.amended(READY_MANEUVERS)
def a_ready_on_the_run(commitment: Commitment, book: Rolls) -> Rolls:
    running = commitment.maneuver is Maneuver.MOVE_AND_READY
    return (
        (*book, HurriedRoll(READY_ON_THE_RUN, ON_THE_MOVE, takes_skill=True)) if running else book
    )


@fits_the_maneuver.amended(ATTACK_FOR_READY)
def one_of_several_attacks(slot: Slot, book: bool) -> bool:
    if book or slot.deed is not Deed.READY or Deed.MELEE not in TERMS[slot.maneuver].deeds:
        return book
    feints = slot.maneuver is Maneuver.ALL_OUT_ATTACK_FEINT
    several = slot.rapid_strike or attacks_in(slot.who, slot.maneuver) - feints > 1
    return several and Deed.READY not in slot.who.turn.deeds


@hurried_rolls.amended(ATTACK_FOR_READY, after=READY_MANEUVERS)
def a_ready_between_blows(commitment: Commitment, book: Rolls) -> Rolls:
    if commitment.maneuver is Maneuver.MOVE_AND_ATTACK:
        book = (*book, HurriedRoll(READY_IN_A_CHARGE, ON_THE_MOVE, takes_skill=True))
    if commitment.rapid_strike:
        book = (*book, HurriedRoll(READY_IN_A_RAPID_STRIKE, IN_A_RAPID_STRIKE, takes_skill=False))
    return book


@may_shoot_in_a_double.amended(MIXED_DOUBLE_ATTACK)
def one_of_the_two(slot: Slot, book: bool) -> bool:
    return slot.who.turn.deeds.count(Deed.RANGED) <= extra_attacks(slot.who)


@may_fast_draw.amended(FAST_DRAW_ANYTIME)
def in_any_maneuver(maneuver: Maneuver, book: bool) -> bool:
    return True


@may_act_before_waiting.amended(ACT_THEN_WAIT)
def part_now_and_part_later(who: Combatant, book: bool) -> bool:
    return True


@reaches_the_ground.amended(CROUCH_PICKUP)
def a_crouch_will_do(posture: Posture, book: bool) -> bool:
    return book or posture is Posture.CROUCHING


@wins_first_place.amended(CONTEST_SETS_ORDER)
def the_winner_goes_first(start: HeadStart, book: bool) -> bool:
    return not start.ambushed or start.margin >= VICTIMS_MARGIN


@keeps_wait_after_contest.amended(CONTEST_SETS_ORDER)
def no_extra_action(who: Combatant, book: bool) -> bool:
    return False


@a_draw_is_a_race.amended(DRAW_FIRST_MODIFIERS)
def speed_counts(entrant: Entrant, book: bool) -> bool:
    return True


def _rows(book: Rulebook) -> Iterator[Row]:
    for before, after in product(Posture, Posture):
        if before is not after:
            stepping = Shift(before, after, by_step=True)
            free = {before, after} <= UPRIGHT
            points = points_for.ruling(book, stepping)
            cells = (
                f"{before}-{after}",
                0 if free else points.value,
                free or may_shift(book, stepping),
            )
            yield Row(cells, points.rule)


GURPS.table(
    keyed_table(
        "posture-changes",
        Text("Changing posture on the move", "Смена положения в движении"),
        may_shift.rule,
        (
            Column("change", Text("From and to", "Из какого в какое"), ColumnType.ID),
            Column("points", Text("Movement points", "Очки перемещения"), ColumnType.INTEGER),
            Column("step", Text("A Step will do", "Хватает шага"), ColumnType.BOOLEAN),
        ),
        _rows,
    )
)
