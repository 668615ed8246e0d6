"""What a path or a change of posture costs, and paying for it."""

from dataclasses import dataclass
from typing import Annotated

from tableref.core.distance import Yards
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import Model, Whole
from tableref.core.permission import require_allowed
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import PINNED
from tableref.rulesets.gurps.basics.hexes import NO_YARDS, hexes
from tableref.rulesets.gurps.basics.holds import hold_on, holds_back, is_slack
from tableref.rulesets.gurps.basics.limbs import CRIPPLED_LIMB, lame
from tableref.rulesets.gurps.basics.media import bar_to_flying, is_aloft, medium_of
from tableref.rulesets.gurps.basics.mobility import (
    bar_to_changing_posture,
    bar_to_moving,
    bar_to_turning,
    require_unbarred,
)
from tableref.rulesets.gurps.basics.postures import (
    CUSTOM_POSTURES,
    TAKING_POSTURE,
    UPRIGHT,
    posture_row,
)
from tableref.rulesets.gurps.basics.skills import GRAPPLED
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MoveMedium, Posture
from tableref.rulesets.gurps.state.turn import MOST_MOVE, Maneuver
from tableref.rulesets.gurps.turns.maneuvers import TERMS, WAIT, Movement
from tableref.rulesets.gurps.turns.move_allowance import (
    ACCELERATION,
    MOVEMENT,
    SPRINT,
    STEP,
    accelerates,
    allowance,
    has_outrun_aim,
    move_of,
    sprint_of,
    step_of,
)

CHANGING_POSTURE = GURPS.rule(
    "gurps.change-posture", Text("Change of posture", "Смена положения"), "B364", verified=False
)

MOVED = Fact("moved", Text("{name} moves.", "{name} перемещается."))
SHIFTED = Fact("posture-changed", Text("{name} {takes}.", "{name} {takes}."))
HALTED = Fact("halted", Text("{name} can go no farther.", "{name} не может идти дальше."))

# Movement points.
FORWARD_COST = 1
SIDEWAYS_COST = 2
TURN_COST = 1
OBSTRUCTION_COST = 1


class Path(Model):
    """A stretch of movement."""

    forward: Anyone[Yards] = NO_YARDS
    """The distance moved forward, which counts to the nearest yard.
    ru: Вперёд | Расстояние вперёд, с округлением до ярда."""
    sideways: Anyone[Yards] = NO_YARDS
    """The distance moved sideways or back. Each yard costs 2 movement points.
    ru: Вбок | Расстояние вбок или назад. Каждый ярд стоит 2 очка перемещения."""
    turns: Anyone[Annotated[int, Whole(0, MOST_MOVE)]] = 0
    """Hex-sides turned. Each costs 1, except in a step.
    ru: Повороты | Повороты на грань гекса. Каждый стоит 1 очко, кроме поворотов при шаге."""
    obstructed: Anyone[Yards] = NO_YARDS
    """How much of the way has bad footing or an obstruction. Each yard costs 1 more.
    ru: С препятствиями | Какая часть пути с плохой опорой или помехами. Каждый ярд стоит на 1 очко
    больше."""

    @property
    def yards(self) -> int:
        return hexes(self.forward) + hexes(self.sideways)


@dataclass(frozen=True, slots=True)
class Shift:
    """A change of posture within another maneuver, paid for with a step or with points."""

    before: Posture
    after: Posture
    by_step: bool


@named(CHANGING_POSTURE)
def may_shift(shift: Shift) -> bool:
    postures = {shift.before, shift.after}
    return Posture.KNEELING in postures and bool(postures & UPRIGHT)


@named(CHANGING_POSTURE)
def points_for(shift: Shift) -> int | None:
    """With no price in points, it takes as many as a step."""
    return None


@named(WAIT)
def may_move_while_waiting(who: Combatant) -> bool:
    return False


def require_may_move_first(play: Play, who: Combatant) -> None:
    require_allowed(may_move_while_waiting, play.book, who, _STAND_STILL, "action")


def movement_left(who: Combatant, maneuver: Maneuver) -> float:
    return max(0.0, allowance(who, maneuver) - who.turn.moved)


def travel(play: Play, id: str, maneuver: Maneuver, path: Path) -> None:
    go(play, id, maneuver, price_of(play, id, maneuver, path), path.yards)


def lose_aim_on_the_run(play: Play, id: str) -> None:
    who = play[id]
    if who.aim and has_outrun_aim(who):
        play.note(STEP, _ONLY_A_STEP)
        play.emit(AIM_LOST, id, aim=None)


def price_of(play: Play, id: str, maneuver: Maneuver, path: Path) -> float:
    """What a path costs. One that cannot be taken is refused."""
    who, terms = play[id], TERMS[maneuver]
    if path.yards:
        require_free(play, who)
    if path.turns:
        require_unbarred(bar_to_turning, who, "action.turns")
    if hexes(path.sideways) and terms.movement is Movement.HALF and terms.attacks:
        raise Illegal(terms.rule, _FORWARD_ONLY, "action.sideways", "0")
    cost = cost_of(play.book, who, maneuver, path)
    if (own := CUSTOM_POSTURES.of(play.book)) and cost != cost_of(None, who, maneuver, path):
        play.note(own.rule, _BY_CUSTOM_ROWS, who.id, title=own.rule.title)
    # However hard the going, a turn's whole movement is good for one yard.
    if path.yards == 1 and not path.turns and not who.turn.moved:
        cost = min(cost, max(1, allowance(who, maneuver)))
    _require_enough(who, maneuver, cost, path.yards)
    return cost


def go(play: Play, id: str, maneuver: Maneuver, cost: float, yards: int) -> None:
    _pay(play, id, maneuver, cost, yards)
    if not yards:
        return
    who = play[id]
    if who.turn.yards > max(1, move_of(who)) and who.turn.running_start:
        rule, text = (ACCELERATION, _SPEEDS_UP) if accelerates(who) else (SPRINT, _SPRINTS)
        play.note(rule, text, id, move=sprint_of(who))
    lose_aim_on_the_run(play, id)
    if flung := who.flung:
        play.emit(
            MOVED, id, flung=flung.but(yards=flung.yards - yards) if flung.yards > yards else None
        )
    if who.wait and who.wait.triggered:
        play.emit(MOVED, id, maneuver=maneuver)
    if maneuver is Maneuver.MOVE_AND_ATTACK:
        play.emit(AIM_LOST, id, aim=None)


def stop_after(play: Play, id: str, maneuver: Maneuver, yards: int) -> None:
    """Go so far, and lose the rest of the turn's movement."""
    go(play, id, maneuver, yards, yards)
    who = play[id]
    play.emit(HALTED, id, turn=who.turn.but(moved=float(allowance(who, maneuver))))


def goes_by_steps(maneuver: Maneuver) -> bool:
    return TERMS[maneuver].movement in (Movement.STEP, Movement.TWO_STEPS)


def cost_of(book: Rulebook | None, who: Combatant, maneuver: Maneuver, path: Path) -> float:
    if goes_by_steps(maneuver):
        return path.yards
    extra = posture_row(who.posture, book).extra_cost
    turning = path.turns * TURN_COST
    if extra is None:
        return path.yards * max(1, allowance(who, maneuver)) or turning
    going = hexes(path.forward) * FORWARD_COST + hexes(path.sideways) * SIDEWAYS_COST
    obstructed = min(hexes(path.obstructed), path.yards) * OBSTRUCTION_COST
    return going + path.yards * extra + turning + obstructed


def require_free(play: Play, who: Combatant) -> None:
    require_unbarred(bar_to_moving, who)
    if medium_of(who) is MoveMedium.AIR:
        require_unbarred(bar_to_flying, who)
    if who.posture is Posture.SITTING:
        raise Illegal(MOVEMENT, _SEATED(name=who.name), "action")
    if any(hold.pinned and hold.by == who.id for foe in play.everyone for hold in foe.held_by):
        raise Illegal(PINNED, _PINNING(name=who.name), "action")
    for hold in who.held_by:
        if not is_slack(play, hold) and holds_back(who, play[hold.by]):
            raise Illegal(GRAPPLED, _HELD(name=who.name), "action")
    for foe in play.everyone:
        if (grip := hold_on(foe, who.id)) and not is_slack(play, grip) and holds_back(who, foe):
            raise Illegal(GRAPPLED, _HOLDING(name=who.name), "action", _LET_GO)


def left_for(who: Combatant, maneuver: Maneuver, cost: float, yards: int) -> float:
    """Anything but running straight ahead gives up a sprint."""
    if cost != yards and who.turn.running_start:
        who = who.but(turn=who.turn.but(running_start=False))
    return movement_left(who, maneuver)


def _require_enough(who: Combatant, maneuver: Maneuver, cost: float, yards: int = 0) -> None:
    if cost > (left := left_for(who, maneuver, cost, yards)):
        why = _TOO_FAR(cost=_amount(maneuver, cost), maneuver=TERMS[maneuver].label, left=left)
        raise Illegal(MOVEMENT, why, "action")


def _amount(maneuver: Maneuver, cost: float) -> Words:
    return (_YARDS if goes_by_steps(maneuver) else _POINTS)(count=cost)


def _pay(play: Play, id: str, maneuver: Maneuver, cost: float, yards: int = 0) -> None:
    who = play[id]
    moved = float(who.turn.moved + cost)
    two_steps = TERMS[maneuver].movement is Movement.TWO_STEPS and moved > step_of(who)
    covered = min(MOST_MOVE, who.turn.yards + yards)
    turn = who.turn.but(moved=moved, yards=covered, two_steps=who.turn.two_steps or two_steps)
    play.emit(MOVED, id, turn=turn)


def shift_posture(play: Play, id: str, maneuver: Maneuver, posture: Posture) -> None:
    who = play[id]
    if {who.posture, posture} <= UPRIGHT:
        if posture is Posture.CROUCHING and who.turn.moved > step_of(who):
            raise Illegal(CHANGING_POSTURE, _CROUCH_FIRST, "action.posture")
    elif posture is not who.posture:
        shift = Shift(who.posture, posture, goes_by_steps(maneuver))
        why = _NOT_SO(maneuver=TERMS[maneuver].label)
        require_allowed(may_shift, play.book, shift, why, "action.posture", _A_WHOLE_TURN)
        price = points_for.ruling(play.book, shift)
        cost = step_of(who) if shift.by_step or price.value is None else price.value
        _require_enough(who, maneuver, cost)
        play.note(price.rule, _COSTS, cost=_A_STEP if shift.by_step else _POINTS(count=cost))
        _pay(play, id, maneuver, cost)
    assume(play, id, posture)


def assume(play: Play, id: str, posture: Posture) -> None:
    if posture is not play[id].posture:
        require_unbarred(bar_to_changing_posture, play[id], "action.posture")
    if posture is not Posture.STANDING and is_aloft(play[id]):
        raise Illegal(CHANGING_POSTURE, _IN_THE_AIR(name=play[id].name), "action.posture")
    if posture in UPRIGHT and lame(play[id]):
        raise Illegal(CRIPPLED_LIMB, _LAME(name=play[id].name), "action.posture")
    play.emit(SHIFTED(takes=TAKING_POSTURE[posture]), id, posture=posture)


_STAND_STILL = Text(
    "A Wait allows no movement until it is triggered.", "До срабатывания ожидания двигаться нельзя."
)
_FORWARD_ONLY = Text("This maneuver moves only forward.", "В этом манёвре идут только вперёд.")
_SEATED = Text(
    "{name} cannot move while sitting. Change posture first.",
    "{name} сидит и не может перемещаться. Сначала смените положение.",
)
_HELD = Text(
    "{name} is held, and must break free to move off.",
    "{name} в захвате: чтобы отойти, сначала нужно вырваться.",
)
_PINNING = Text(
    "{name} is pinning a foe, and must let go to move off.",
    "{name} удерживает противника: чтобы отойти, его нужно отпустить.",
)
_HOLDING = Text(
    "{name} is holding a foe, and needs twice their ST to drag them along.",
    "{name} держит противника: чтобы тащить его, нужна вдвое большая ST.",
)
_LET_GO = Text("first the action `let-go`", "сначала отпустить противника (`let-go`)")
_IN_THE_AIR = Text(
    "{name} is in the air, and must land to take that posture.",
    "{name} в воздухе: чтобы принять такое положение, нужно приземлиться.",
)
_TOO_FAR = Text(
    "This costs {cost}, and {maneuver} has {left} left.",
    "Это стоит {cost}, а в манёвре «{maneuver}» осталось {left}.",
)
_CROUCH_FIRST = Text(
    "One can crouch before moving, or after a step.", "Пригнуться можно до движения или после шага."
)
_NOT_SO = Text(
    "This change of posture cannot be part of {maneuver}.",
    "В манёвре «{maneuver}» так сменить положение нельзя.",
)
_COSTS = Text("The change of posture costs {cost}.", "Смена положения стоит {cost}.").about(
    "actor", "cost"
)
_LAME = Text("{name} has too few sound legs to stand.", "{name} не может встать: ноги не держат.")
_A_WHOLE_TURN = Text(
    "a whole turn, with the action `change-posture`",
    "отдельный ход на смену положения (`change-posture`)",
)
_POINTS = Text("{count:movement point|movement points}", "{count:очко|очка|очков} перемещения")
_YARDS = Text("{count:yard|yards}", "{count:ярд|ярда|ярдов}").in_plain_sight("count")
_A_STEP = Text("the step", "шага")
_ONLY_A_STEP = Text(
    "Aim while waiting allows only a step, so it is lost.",
    "Целясь в ожидании, можно сделать только шаг, поэтому прицел сбит.",
)
_SPRINTS = Text("{name} sprints, at Move {move}.", "{name} бежит спринтом: Движение {move}.").about(
    "name", "move"
)
_SPEEDS_UP = Text(
    "{name} has sped up to Move {move}.", "{name} разгоняется до Движения {move}."
).about("name", "move")
_BY_CUSTOM_ROWS = Text(
    'The cost of moving in this posture is read from "{title}".',
    "Стоимость движения в этом положении взята из правила «{title}».",
)
