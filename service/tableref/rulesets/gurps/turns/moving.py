"""Moving and changing posture. The caller has the map, and says what the path is like."""

from dataclasses import dataclass
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Model, Whole
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import PINNED, require_able
from tableref.rulesets.gurps.basics.hexes import NO_YARDS, hexes
from tableref.rulesets.gurps.basics.limbs import CRIPPLED_LIMB, lame
from tableref.rulesets.gurps.basics.postures import POSTURE_WORDS, POSTURES, UPRIGHT
from tableref.rulesets.gurps.basics.skills import GRAPPLED
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import MOST_MOVE, Maneuver
from tableref.rulesets.gurps.turns.choosing import choose, require_a_choice, require_the_turn, take
from tableref.rulesets.gurps.turns.examples import alone
from tableref.rulesets.gurps.turns.maneuvers import TERMS, WAIT, Movement
from tableref.rulesets.gurps.turns.move_allowance import MOVEMENT, allowance, step_of
from tableref.rulesets.gurps.turns.order import TURN_ORDER, whose_turn

CHANGING_POSTURE = GURPS.rule(
    "gurps.change-posture", Text("Change of posture", "Смена положения"), "B364", verified=False
)

MOVED = Fact("moved", Text("{name} moves.", "{name} перемещается."))
SHIFTED = Fact("posture-changed", Text("{name} is now {posture}.", "{name} теперь {posture}."))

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
    who, terms = play[id], TERMS[maneuver]
    if path.yards:
        _require_free(play, who)
    if hexes(path.sideways) and terms.movement is Movement.HALF and terms.attacks:
        raise Illegal(terms.rule, _FORWARD_ONLY, "action.sideways", "0")
    cost = _cost(who, maneuver, path)
    # However hard the going, a turn's whole movement is good for one yard.
    if path.yards == 1 and not path.turns and not who.turn.moved:
        cost = min(cost, max(1, allowance(who, maneuver)))
    _pay(play, id, maneuver, cost, path.yards)
    if path.yards:
        _after_going(play, id, maneuver, path.yards)


def _after_going(play: Play, id: str, maneuver: Maneuver, yards: int) -> None:
    who = play[id]
    if flung := who.flung:
        play.emit(
            MOVED, id, flung=flung.but(yards=flung.yards - yards) if flung.yards > yards else None
        )
    if who.wait and who.wait.triggered:
        play.emit(MOVED, id, maneuver=maneuver)
    if maneuver is Maneuver.MOVE_AND_ATTACK:
        play.emit(AIM_LOST, id, aim=None)


def _by_step(maneuver: Maneuver) -> bool:
    return TERMS[maneuver].movement in (Movement.STEP, Movement.TWO_STEPS)


def _cost(who: Combatant, maneuver: Maneuver, path: Path) -> float:
    if _by_step(maneuver):
        return path.yards
    extra = POSTURES[who.posture].extra_cost
    turning = path.turns * TURN_COST
    if extra is None:
        return path.yards * max(1, allowance(who, maneuver)) or turning
    going = hexes(path.forward) * FORWARD_COST + hexes(path.sideways) * SIDEWAYS_COST
    obstructed = min(hexes(path.obstructed), path.yards) * OBSTRUCTION_COST
    return going + path.yards * extra + turning + obstructed


def _require_free(play: Play, who: Combatant) -> None:
    if who.posture is Posture.SITTING:
        raise Illegal(MOVEMENT, _SEATED(name=who.name), "action")
    if any(hold.pinned and hold.by == who.id for foe in play.everyone for hold in foe.held_by):
        raise Illegal(PINNED, _PINNING(name=who.name), "action", "let-go")
    for hold in who.held_by:
        if hold.by in play and not play[hold.by].helpless and who.st < 2 * play[hold.by].st:
            raise Illegal(GRAPPLED, _HELD(name=who.name), "action")


def _pay(play: Play, id: str, maneuver: Maneuver, cost: float, yards: int = 0) -> None:
    who = play[id]
    if cost > (left := movement_left(who, maneuver)):
        why = _TOO_FAR(cost=cost, maneuver=TERMS[maneuver].label, left=left)
        raise Illegal(MOVEMENT, why, "action")
    moved = float(who.turn.moved + cost)
    two_steps = TERMS[maneuver].movement is Movement.TWO_STEPS and moved > step_of(who)
    covered = min(MOST_MOVE, who.turn.yards + yards)
    turn = who.turn.but(moved=moved, yards=covered, two_steps=who.turn.two_steps or two_steps)
    play.emit(MOVED, id, turn=turn)


def _shift(play: Play, id: str, maneuver: Maneuver, posture: Posture) -> None:
    who = play[id]
    if {who.posture, posture} <= UPRIGHT:
        if posture is Posture.CROUCHING and who.turn.moved > step_of(who):
            raise Illegal(CHANGING_POSTURE, _CROUCH_FIRST, "action.posture")
    elif posture is not who.posture:
        shift = Shift(who.posture, posture, _by_step(maneuver))
        why = _NOT_SO(maneuver=TERMS[maneuver].label)
        require_allowed(may_shift, play.book, shift, why, "action.posture", "change-posture")
        price = points_for.ruling(play.book, shift)
        cost = step_of(who) if shift.by_step or price.value is None else price.value
        play.note(price.rule, _COSTS, cost=cost)
        _pay(play, id, maneuver, cost)
    _assume(play, id, posture)


def _assume(play: Play, id: str, posture: Posture) -> None:
    if posture in UPRIGHT and lame(play[id]):
        raise Illegal(CRIPPLED_LIMB, _LAME(name=play[id].name), "action.posture")
    play.emit(SHIFTED(posture=POSTURE_WORDS[posture]), id, posture=posture)


@record
class MoveOutcome(Outcome):
    """Where a move leaves the actor."""

    maneuver: Maneuver
    """The maneuver that it was part of."""
    posture: Posture
    """The actor's posture now.
    ru: Положение тела | Нынешнее положение действующего."""
    movement_left: float
    """The movement points left or, where the maneuver allows only steps, the yards."""

    odds_over = ("posture",)


@GURPS.action(
    "move",
    MOVEMENT.title,
    timing=Timing.OWN_TURN,
    example=alone({"basicMove": 6}, forward=3, turns=1),
)
class Move(Action, Path):
    """Move, or change posture on the way, within what the turn's maneuver allows. It can come
    before, between or after the maneuver's attacks.
    ru: Движение и смена позы на ходу, насколько позволяет манёвр: до атак, между ними или после."""

    actor: OwnCombatant[CombatantId]
    """Who moves.
    ru: Кто действует | Кто перемещается."""
    maneuver: Anyone[Maneuver | None] = None
    """The turn's maneuver. Without it, the one that is held or under way, or else Move.
    ru: Манёвр | Манёвр хода. По умолчанию отложенный или уже начатый, иначе движение."""
    posture: Anyone[Posture | None] = None
    """A posture to take. Crouching at the start of a move, and rising from a crouch, are free.
    ru: Положение тела | Какое положение принять. Пригнуться в начале перемещения и выпрямиться
    ничего не стоит."""
    posture_last: Anyone[Flag] = False
    """Whether it is taken after the yards are covered, rather than before.
    ru: Положение в конце | Положение меняется после перемещения, а не до него."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_the_turn(play, actor)

    def resolve(self, play: Play) -> MoveOutcome:
        maneuver = choose(play, self.actor, self.maneuver, Maneuver.MOVE, self._has_room)
        who = play[self.actor]
        if who.wait and not who.wait.triggered:
            require_may_move_first(play, who)
            if whose_turn(play.everyone) not in (None, who.id):
                raise Illegal(TURN_ORDER, _NOT_YET, "action.actor", "trigger-wait")
        if self.posture and not self.posture_last:
            _shift(play, self.actor, maneuver, self.posture)
        travel(play, self.actor, maneuver, self)
        if self.posture and self.posture_last:
            _shift(play, self.actor, maneuver, self.posture)
        return _outcome(play[self.actor], maneuver)

    def summary(self, play: Play, outcome: MoveOutcome) -> Words:
        posture = POSTURE_WORDS[outcome.posture]
        return _MOVES(name=play[self.actor].name, yards=self.yards, posture=posture)

    def _has_room(self, who: Combatant, current: Maneuver) -> bool:
        """With no turn order, a move joins a maneuver that it fits in, but not an earlier Move."""
        if current is Maneuver.MOVE and who.turn.moved > 0:
            return False
        return bool(who.wait) or max(1, _cost(who, current, self)) <= movement_left(who, current)


@GURPS.action(
    "change-posture",
    TERMS[Maneuver.CHANGE_POSTURE].label,
    timing=Timing.OWN_TURN,
    example=alone({"posture": "LYING"}, posture="KNEELING"),
)
class ChangePosture(Action):
    """Spend the turn taking another posture. From lying down, standing up takes two.
    ru: Ход на смену позы. Чтобы встать из положения лёжа, нужно два."""

    actor: OwnCombatant[CombatantId]
    """Who does it.
    ru: Кто действует | Кто это делает."""
    posture: Anyone[Posture]
    """The posture to take.
    ru: Положение тела | Какое положение принять."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_a_choice(play, actor, Maneuver.CHANGE_POSTURE)

    def resolve(self, play: Play) -> MoveOutcome:
        if play[self.actor].posture is Posture.LYING and self.posture in UPRIGHT:
            raise Illegal(CHANGING_POSTURE, _BY_STAGES, "action.posture", _HALFWAY)
        take(play, self.actor, Maneuver.CHANGE_POSTURE)
        _assume(play, self.actor, self.posture)
        return _outcome(play[self.actor], Maneuver.CHANGE_POSTURE)

    def summary(self, play: Play, outcome: MoveOutcome) -> Words:
        return SHIFTED.text(name=play[self.actor].name, posture=POSTURE_WORDS[outcome.posture])


def _outcome(who: Combatant, maneuver: Maneuver) -> MoveOutcome:
    left = movement_left(who, maneuver)
    return MoveOutcome(maneuver=maneuver, posture=who.posture, movement_left=left)


_HALFWAY = "CRAWLING, KNEELING, SITTING"
_STAND_STILL = Text(
    "A Wait allows no movement until it is triggered.", "До срабатывания ожидания двигаться нельзя."
)
_NOT_YET = Text("The Wait has not been triggered.", "Ожидание ещё не сработало.")
_FORWARD_ONLY = Text("This maneuver moves only forward.", "В этом манёвре идут только вперёд.")
_SEATED = Text("{name} cannot move while sitting.", "{name} сидит и не может перемещаться.")
_HELD = Text("{name} is held, and cannot move off.", "{name} в захвате и не может отойти.")
_PINNING = Text(
    "{name} cannot move off while pinning a foe.", "{name} удерживает противника и не может отойти."
)
_TOO_FAR = Text(
    "This costs {cost}, and {maneuver} has {left} left.",
    "На это нужно {cost}, а в манёвре «{maneuver}» осталось {left}.",
)
_CROUCH_FIRST = Text(
    "One can crouch before moving, or after a step.", "Пригнуться можно до движения или после шага."
)
_NOT_SO = Text(
    "This change of posture cannot be part of {maneuver}.",
    "В манёвре «{maneuver}» так сменить положение нельзя.",
)
_COSTS = Text("The change of posture costs {cost}.", "Смена положения стоит {cost}.")
_LAME = Text("{name} cannot stand on a crippled leg.", "{name}: на покалеченную ногу не встать.")
_BY_STAGES = Text("Standing up from lying takes two turns.", "Из положения лёжа встают в два хода.")
_MOVES = Text(
    "{name} moves {yards:yard|yards} and is {posture}.",
    "{name} проходит {yards:ярд|ярда|ярдов} и {posture}.",
)
