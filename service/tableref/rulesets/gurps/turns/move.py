"""Moving and changing posture. The caller has the map, and says what the path is like."""

from functools import partial

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag
from tableref.core.record import OfActor, Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able, require_another
from tableref.rulesets.gurps.basics.contests import OPPOSITION
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.media import medium_of, motion_with
from tableref.rulesets.gurps.basics.postures import TAKING_POSTURE, UPRIGHT
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MoveMedium, Posture
from tableref.rulesets.gurps.state.turn import ExtraEffort, Maneuver
from tableref.rulesets.gurps.turns.areas import CrossingAreas
from tableref.rulesets.gurps.turns.changing_medium import ENTERS, climb, enter
from tableref.rulesets.gurps.turns.choosing import choose, require_a_choice, require_the_turn, take
from tableref.rulesets.gurps.turns.evading import Approach, gets_past
from tableref.rulesets.gurps.turns.examples import alone
from tableref.rulesets.gurps.turns.extra_effort import push_on, require_effort
from tableref.rulesets.gurps.turns.maneuvers import TERMS
from tableref.rulesets.gurps.turns.move_allowance import (
    MOVEMENT,
    move_of,
    step_of,
)
from tableref.rulesets.gurps.turns.moving import (
    CHANGING_POSTURE,
    SHIFTED,
    Path,
    assume,
    cost_of,
    go,
    goes_by_steps,
    left_for,
    movement_left,
    price_of,
    require_may_move_first,
    shift_posture,
    stop_after,
)
from tableref.rulesets.gurps.turns.order import TURN_ORDER, in_order, whose_turn


@record
class MoveOutcome(Outcome):
    """Where a move leaves the actor."""

    maneuver: Maneuver
    """The maneuver that it was part of."""
    posture: Posture
    """The actor's posture now.
    ru: Положение тела | Нынешнее положение действующего."""
    movement_left: OfActor[float]
    """The movement points left or, where the maneuver allows only steps, the yards."""
    stopped: bool = False
    """Whether a foe who was to be evaded barred the way, which leaves the two in close combat.
    ru: Остановлен | Противник не дал пройти мимо, и теперь оба в одном гексе."""

    odds_over = ("posture", "stopped")


@GURPS.action(
    "move",
    MOVEMENT.title,
    timing=Timing.OWN_TURN,
    rolls=[CHECK, OPPOSITION, AFTERMATH_ROLLS],
    example=alone({"basicMove": 6}, forward=3, turns=1),
)
class Move(Action, CrossingAreas, Path):
    """Move, or change posture on the way, within what the turn's maneuver allows. It can come
    before, between or after the maneuver's attacks. A straight run is a sprint from its second
    turn.
    ru: Движение и смена положения на ходу, насколько позволяет манёвр: до атак, между ними или
    после. Бег по прямой со второго хода становится спринтом."""

    actor: OwnCombatant[CombatantId]
    """Who moves.
    ru: Кто действует | Кто перемещается."""
    maneuver: Anyone[Maneuver | None] = None
    """The turn's maneuver. Without it, the one that is held or under way, or else Move.
    ru: Манёвр | Манёвр хода. По умолчанию отложенный или уже начатый, иначе движение."""
    giant_step: Anyone[Flag] = False
    """Whether to spend 1 FP for a second step in an Attack or Defensive Attack.
    ru: Гигантский шаг | Потратить 1 FP на второй шаг в атаке или оборонительной атаке."""
    posture: Anyone[Posture | None] = None
    """A posture to take. Crouching at the start of a move, and rising from a crouch, are free.
    ru: Положение тела | Какое положение принять. Пригнуться в начале перемещения и выпрямиться
    ничего не стоит."""
    posture_last: Anyone[Flag] = False
    """Whether it is taken after the yards are covered, rather than before.
    ru: Положение в конце | Положение меняется после перемещения, а не до него."""
    medium: Anyone[MoveMedium | None] = None
    """What the move is on or through. The actor stays there. Without it, where they are now.
    ru: Среда | По земле, воздуху или воде. Участник там и остаётся. По умолчанию там, где он
    сейчас."""
    height: Anyone[Yards | None] = None
    """How far above the ground a move in the air ends. The climb or dive is part of `forward`.
    ru: Высота | На какой высоте кончается полёт. Подъём или спуск входит в `forward`."""
    evade: Anyone[CombatantId | None] = None
    """A foe who tries to bar the way through their hex, or out of close combat by its far side. It
    takes a Quick Contest of DX, with the keys `check` and `opposition`.
    ru: Пройти мимо | Противник, который не даёт пройти через свой гекс или выйти из него с дальней
    стороны. Нужно быстрое состязание DX с ключами `check` и `opposition`."""
    evade_from: Anyone[Approach] = Approach.FRONT
    """The side of that foe that the actor comes at.
    ru: С какой стороны | С какой стороны действующий подходит к этому противнику."""
    evade_at: Anyone[Yards | None] = None
    """How far along the path that foe's hex is, with 0 for leaving close combat. Without it, one
    yard before the end.
    ru: До противника | Сколько идти до гекса этого противника; 0, если оба уже в нём. По умолчанию
    на ярд меньше всего пути."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        require_the_turn(play, actor)

    def resolve(self, play: Play) -> MoveOutcome:
        self._require_a_way_past()
        usual = Maneuver.ATTACK if self.giant_step else Maneuver.MOVE
        maneuver = choose(play, self.actor, self.maneuver, usual, partial(self._has_room, play))
        who = play[self.actor]
        if who.wait and not who.wait.triggered:
            require_may_move_first(play, who)
            if whose_turn(play.everyone) not in (None, who.id):
                raise Illegal(TURN_ORDER, _NOT_YET, "action.actor")
        if self.giant_step:
            require_effort(who, maneuver, ExtraEffort.GIANT_STEP, "action.giantStep")
            push_on(play, who.id, ExtraEffort.GIANT_STEP)
        if self.posture and not self.posture_last:
            shift_posture(play, self.actor, maneuver, self.posture)
        if self.medium:
            enter(play, self.actor, self.medium)
        cost = price_of(play, self.actor, maneuver, self)
        if self.evade and not gets_past(play, self.actor, self.evade, self.evade_from):
            stop_after(play, self.actor, maneuver, self._to_the_foe)
            return _outcome(play[self.actor], maneuver, stopped=True)
        go(play, self.actor, maneuver, cost, self.yards)
        self.cross_areas(play, self.actor, self.yards)
        if self.height is not None:
            climb(play, self.actor, hexes(self.height), self.yards)
        if self.posture and self.posture_last:
            shift_posture(play, self.actor, maneuver, self.posture)
        return _outcome(play[self.actor], maneuver)

    def summary(self, play: Play, outcome: MoveOutcome) -> Words:
        who = play[self.actor]
        if outcome.stopped and self.evade:
            return _STOPPED(name=who.name, foe=play[self.evade].name)
        going = self._going(who, outcome.maneuver)
        if going and self.evade:
            going = _PAST(going=going, foe=play[self.evade].name)
        taking = TAKING_POSTURE[self.posture] if self.posture else None
        if going and taking:
            first, then = (going, taking) if self.posture_last else (taking, going)
            return _BOTH(name=who.name, first=first, then=then)
        return SHIFTED.text(name=who.name, takes=going or taking or _STAYS)

    def _going(self, who: Combatant, maneuver: Maneuver) -> Words | None:
        if not self.yards:
            return _TURNS if self.turns else ENTERS[self.medium] if self.medium else None
        if going := _OFF_THE_GROUND.get(medium_of(who)):
            return going(yards=self.yards)
        # The posture before one that is taken last is no longer known.
        posture = None if self.posture and self.posture_last else who.posture
        if posture in (Posture.CRAWLING, Posture.LYING):
            return _CRAWLS(yards=self.yards)
        fast = posture is Posture.STANDING and not goes_by_steps(maneuver)
        runs = fast and self.yards > max(step_of(who), move_of(who) // 2)
        return (_RUNS if runs else _WALKS)(yards=self.yards)

    @property
    def _to_the_foe(self) -> int:
        return self.yards - 1 if self.evade_at is None else hexes(self.evade_at)

    def _require_a_way_past(self) -> None:
        if self.evade is None:
            if self.evade_at is not None or self.evade_from is not Approach.FRONT:
                raise Refusal(Code.MISSING_FIELD, _PAST_WHOM, field="action.evade")
            return
        require_another(self.actor, self.evade, "action.evade")
        if not 0 <= self._to_the_foe < self.yards:
            raise Invalid(_GO_BEYOND, "action.forward")

    def _has_room(self, play: Play, who: Combatant, current: Maneuver) -> bool:
        """A move joins a maneuver that it fits in, but with no turn order not an earlier Move."""
        if current is Maneuver.MOVE and who.turn.moved > 0 and not in_order(play):
            return False
        if self.medium:
            who = who.but(motion=motion_with(who, medium=self.medium))
        if self.giant_step:
            who = who.but(turn=who.turn.but(effort=ExtraEffort.GIANT_STEP))
        cost = cost_of(play.book, who, current, self)
        return bool(who.wait) or max(1, cost) <= left_for(who, current, cost, self.yards)


@GURPS.action(
    "change-posture",
    TERMS[Maneuver.CHANGE_POSTURE].label,
    timing=Timing.OWN_TURN,
    example=alone({"posture": "LYING"}, posture="KNEELING"),
)
class ChangePosture(Action):
    """Spend the turn taking another posture. From lying down, standing up takes two.
    ru: Ход на смену положения. Чтобы встать из положения лёжа, нужно два."""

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
        assume(play, self.actor, self.posture)
        return _outcome(play[self.actor], Maneuver.CHANGE_POSTURE)

    def summary(self, play: Play, outcome: MoveOutcome) -> Words:
        return SHIFTED.text(name=play[self.actor].name, takes=TAKING_POSTURE[outcome.posture])


def _outcome(who: Combatant, maneuver: Maneuver, *, stopped: bool = False) -> MoveOutcome:
    left = movement_left(who, maneuver)
    return MoveOutcome(maneuver=maneuver, posture=who.posture, movement_left=left, stopped=stopped)


_HALFWAY = "CRAWLING, KNEELING, SITTING"
_NOT_YET = Text(
    "The Wait has not been triggered. Call `trigger-wait` first.",
    "Ожидание ещё не сработало. Сначала объявите его срабатывание (`trigger-wait`).",
)
_BY_STAGES = Text("Standing up from lying takes two turns.", "Из положения лёжа встают в два хода.")
_PAST_WHOM = Text("Say which foe is evaded.", "Укажите, мимо какого противника нужно пройти.")
_GO_BEYOND = Text(
    "The path must go at least a yard beyond the foe's hex.",
    "Путь должен кончаться хотя бы на ярд дальше гекса противника.",
)
_STOPPED = Text(
    "{foe} bars the way, and {name} stops in close combat.",
    "{foe} преграждает путь, и {name} останавливается вплотную.",
)
_PAST = Text("{going}, evading {foe}", "{going} мимо противника ({foe})")
_BOTH = Text("{name} {first} and {then}.", "{name} {first} и {then}.")
_STAYS = Text("stays put", "остаётся на месте")
_TURNS = Text("turns", "поворачивается")
_WALKS = Text("moves {yards:yard|yards}", "перемещается на {yards:ярд|ярда|ярдов}").in_plain_sight(
    "yards"
)
_RUNS = Text("runs {yards:yard|yards}", "пробегает {yards:ярд|ярда|ярдов}").in_plain_sight("yards")
_CRAWLS = Text("crawls {yards:yard|yards}", "проползает {yards:ярд|ярда|ярдов}").in_plain_sight(
    "yards"
)
_OFF_THE_GROUND = {
    MoveMedium.AIR: Text(
        "flies {yards:yard|yards}", "пролетает {yards:ярд|ярда|ярдов}"
    ).in_plain_sight("yards"),
    MoveMedium.WATER: Text(
        "swims {yards:yard|yards}", "проплывает {yards:ярд|ярда|ярдов}"
    ).in_plain_sight("yards"),
}
