"""Starting a fight, passing the turn, and ending the fight."""

from itertools import groupby

from tableref.core.action import Action, Timing
from tableref.core.dice import Dice
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag
from tableref.core.record import Outcome, Public, record
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import pass_time
from tableref.rulesets.gurps.basics.holds import release_slack_holds
from tableref.rulesets.gurps.basics.media import motion_with
from tableref.rulesets.gurps.basics.weapons import drop_from_crippled_hands
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.fall import FALL_ROLLS
from tableref.rulesets.gurps.harm.losing_flight import hit_the_ground
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver, Place
from tableref.rulesets.gurps.turns.battle_cost import BattleCost, charge_for_battle
from tableref.rulesets.gurps.turns.choosing import choose
from tableref.rulesets.gurps.turns.consciousness import CONSCIOUSNESS
from tableref.rulesets.gurps.turns.examples import pair
from tableref.rulesets.gurps.turns.maneuvers import attacks_left, maneuver_in_hand
from tableref.rulesets.gurps.turns.order import (
    TURN_ORDER,
    acting,
    in_order,
    interrupting,
    placed,
    up_next,
    whose_turn,
)
from tableref.rulesets.gurps.turns.recovery import RECOVERY, WHETHER_TO_ACT, begin_turn, recover
from tableref.rulesets.gurps.turns.upkeep import FRESH_GUARD, FRESH_TURN, close_turn, end_wait

TIE_BREAK = RollKind("tie-break", Text("Tie for order", "Жребий за очерёдность"), TURN_ORDER)

PLACED = Fact(
    "placed",
    Text("{name} has a place in the turn order.", "{name} занимает место в очерёдности ходов."),
)
STOOD_DOWN = Fact("combat-ended", Text("{name} leaves combat.", "{name} выходит из боя."))


@named(TURN_ORDER)
def keeps_wait_after_contest(who: Combatant) -> bool:
    """Whether someone in a contest before the fight can still act outside the turn order."""
    return True


@record
class TurnOutcome(Outcome):
    """Whose turn it is now."""

    turn: str | None
    """The id of the combatant who acts now, if anyone can.
    ru: Ход | Id того, кто действует сейчас, если кто-то может."""
    round: Public[int]
    """The round, counted from 1. With no turn order, 0."""
    order: list[str]
    """The ids in turn order."""
    recovered: bool
    """Whether the one whose turn ended shook off a stun.
    ru: Приходит в себя | Вышел ли из оглушения тот, чей ход кончился."""

    odds_over = ("turn", "recovered")


@GURPS.action(
    "start-combat",
    Text("Start combat", "Начало боя"),
    timing=Timing.GM_ONLY,
    rolls=[TIE_BREAK, CONSCIOUSNESS],
    questions=[WHETHER_TO_ACT],
    example=pair({"basicSpeed": 5.5}, {"basicSpeed": 6}),
)
class StartCombat(Action):
    """Set the turn order by Basic Speed, then DX, then chance, and begin the first turn. Vehicles
    and things with no DX get no turn.
    ru: Задаёт очерёдность по базовой скорости, затем по DX, затем по жребию и начинает первый
    ход."""

    first: CombatantId | None = None
    """Someone whom the GM puts first, whatever their speed.
    ru: Первый | Тот, кого ведущий ставит первым независимо от скорости."""

    def resolve(self, play: Play) -> TurnOutcome:
        def standing(who: Combatant) -> tuple[bool, bool, float, int]:
            return who.id != self.first, not who.acts_first, -who.basic_speed, -who.dx

        fighters = sorted(filter(_takes_turns, play.everyone), key=standing)
        if not fighters:
            raise Illegal(TURN_ORDER, _NOBODY, "combatants")
        order: list[str] = []
        for _, equals in groupby(fighters, standing):
            ids = [who.id for who in equals]
            # Only the head of the order can change who acts first.
            decisive = not any(_sure_to_act(play[id]) for id in order)
            order += _by_lot(play, ids) if decisive else play.afterwards(_by_lot, play, ids) or ids
        _take_places(play, order)
        _pass_on(play)
        return _now(play, whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return _ORDER(names=[play[id].name for id in outcome.order])


@GURPS.action(
    "end-turn",
    Text("End turn", "Конец хода"),
    timing=Timing.OWN_TURN,
    rolls=[FALL_ROLLS, RECOVERY, CONSCIOUSNESS],
    questions=[WHETHER_TO_ACT],
    example=pair(
        {"place": {"rank": 1, "round": 1, "acting": True}, "conditions": ["STUNNED"], "shock": 4},
        {"place": {"rank": 2}, "currentHp": 0},
        actor="ann",
    ),
)
class EndTurn(Action):
    """End a turn and begin the next: shock, Evaluate and feints expire, the stunned roll to
    recover, newcomers join the order, and the next in line regains defenses and, at 0 HP or less,
    rolls to stay conscious. A turn with no maneuver was Do Nothing. While a Wait interrupts, it
    ends only the interruption.
    ru: Завершает ход и начинает следующий: истекают шок, Оценка и финты, делаются броски против
    оглушения и потери сознания."""

    actor: OwnCombatant[CombatantId | None] = None
    """Whose turn ends. With a turn order, it may be left out.
    ru: Кто действует | Чей ход кончается. При очерёдности ходов можно опустить."""
    next: OwnCombatant[CombatantId | None] = None
    """Whose turn begins, for a caller who keeps the order itself and has set none here.
    ru: Следующий | Чей ход начинается, если очерёдность ведёт сам вызывающий и здесь она не
    задана."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if whose_turn(play.everyone) not in (None, actor.id) and not _interrupts(play, actor):
            raise Illegal(TURN_ORDER, _NOT_THEIRS(name=actor.name), "action.actor")

    def resolve(self, play: Play) -> TurnOutcome:
        if not in_order(play):
            return self._unordered(play)
        if self.next:
            raise Illegal(TURN_ORDER, _ORDER_DECIDES, "action.next")
        if waiter := interrupting(play.everyone):
            end_wait(play, self.actor or waiter.id)
            return _now(play, whose_turn(play.everyone))
        current = acting(play.everyone)
        recovered = _finish(play, current.id) if current else False
        _tidy(play)
        _admit_newcomers(play)
        _pass_on(play)
        return _now(play, whose_turn(play.everyone), recovered=recovered)

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return _TURN_OF(name=play[outcome.turn].name) if outcome.turn else _OVER

    def _unordered(self, play: Play) -> TurnOutcome:
        if not self.actor and not self.next:
            raise Refusal(Code.MISSING_FIELD, _NO_ORDER, field="action.actor")
        recovered = _finish(play, self.actor) if self.actor else False
        _tidy(play, self.actor)
        if self.next and play[self.next].maneuver:
            close_turn(play, self.next)
        begun = self.next and not play[self.next].helpless and begin_turn(play, self.next)
        return _now(play, self.next if begun else None, recovered=recovered)


@record
class EndCombatOutcome(Outcome):
    """How long a fight took."""

    rounds: Public[int]
    """The rounds that were begun.
    ru: Раунды | Сколько раундов было начато."""

    odds_over = ("rounds",)


@GURPS.action(
    "end-combat",
    Text("End combat", "Конец боя"),
    timing=Timing.GM_ONLY,
    rolls=[AFTERMATH_ROLLS],
    example=pair({"place": {"rank": 1, "round": 4, "acting": True}}, {"place": {"rank": 2}}),
)
class EndCombat(Action, BattleCost):
    """Clear the turn order, with maneuvers, Waits, Evaluate, feints and shock. Wounds, conditions
    and holds stay. A fight of over 10 seconds costs those who fought 1 FP, and 1 more for each
    level of encumbrance.
    ru: Сбрасывает очерёдность, манёвры, Ожидания, Оценку, финты и шок. Раны, состояния и захваты
    остаются. Бой дольше 10 секунд отнимает у сражавшихся 1 FP и ещё по 1 за уровень нагрузки."""

    keep_shock: Flag = False
    """Whether shock stays, as when another fight follows at once.
    ru: Оставить шок | Шок остаётся, например когда сразу начинается новый бой."""

    def resolve(self, play: Play) -> EndCombatOutcome:
        rounds = _round(play)
        charge_for_battle(play, self)
        for who in play.everyone:
            cleared = dict.fromkeys(
                ("place", "maneuver", "wait", "aim", "evaluation", "feint", "flung")
            )
            zeroed = {"shock": who.shock * self.keep_shock, "wincing": 0, "concentration": 0}
            fresh = {"turn": FRESH_TURN, "guard": FRESH_GUARD, "acts_first": False, "fired": ()}
            motion = who.motion and motion_with(who, speed=0)
            play.emit(
                STOOD_DOWN, who.id, **cleared, **zeroed, **fresh, suppression=None, motion=motion
            )
        return EndCombatOutcome(rounds=rounds)

    def summary(self, play: Play, outcome: EndCombatOutcome) -> Words:
        return _ENDED(rounds=outcome.rounds) if outcome.rounds else _PEACE


def _take_places(play: Play, order: list[str]) -> None:
    """Where a contest only sets the order, an attack or Ready that was made since it was the turn
    of round 1, and a maneuver that is still held is lost."""
    begun, leading = in_order(play), True
    won = any(who.acts_first for who in play.everyone)
    for rank, id in enumerate(order, 1):
        who = play[id]
        only_order = not keeps_wait_after_contest(play.book, who)
        raced = bool(who.wait and who.wait.interrupts and not begun)
        lapses = only_order and (who.acts_first or raced)
        used = not attacks_left(who) if who.wait else bool(who.turn.deeds)
        acted = only_order and (won or raced) and used
        leading = leading and acted
        if acted and not who.wait:
            close_turn(play, id)
            who = play[id]
        wait = who.wait and who.wait.but(interrupts=0 if begun else who.wait.interrupts, after=None)
        fought = who.place.fought if who.place else acted and Deed.READY not in who.turn.deeds
        place = Place(
            rank=rank, round=int(leading), acted_early=acted and not leading, fought=fought
        )
        turn = who.turn.but(ended=True)
        play.emit(PLACED, id, place=place, acts_first=False, turn=turn, wait=wait)
        if wait and (lapses or acted or (wait.interrupts and not attacks_left(who))):
            end_wait(play, id)


def _takes_turns(who: Combatant) -> bool:
    return who.dx > 0 and not who.vehicle and not who.dead


def _sure_to_act(who: Combatant) -> bool:
    return not who.fading and not who.helpless


def _by_lot(play: Play, ids: list[str]) -> list[str]:
    """Draw for each place in turn, with a die of as many sides as there are left."""
    left = list(ids)
    order: list[str] = []
    while len(left) > 1:
        if any(_sure_to_act(play[id]) for id in order):
            return order + (play.afterwards(_draw_all, play, left) or left)
        order.append(left.pop(_draw(play, left)))
    return order + left


def _draw_all(play: Play, left: list[str]) -> list[str]:
    return [left.pop(_draw(play, left)) for _ in range(len(left) - 1)] + left


def _draw(play: Play, ids: list[str]) -> int:
    total = play.roll(play.tally(TIE_BREAK), Dice(1, sides=len(ids)))
    return min(len(ids), max(1, total)) - 1


def _finish(play: Play, id: str) -> bool:
    if not play[id].helpless and maneuver_in_hand(play[id]) is None:
        choose(play, id, None, Maneuver.DO_NOTHING, lambda who, current: False)
    recovered = recover(play, id)
    close_turn(play, id)
    return recovered


def _interrupts(play: Play, who: Combatant) -> bool:
    """Whether they act now, which after a tie in Cascading Waits several do."""
    first = interrupting(play.everyone)
    return bool(first and first.wait and who.wait and who.wait.interrupts == first.wait.interrupts)


def _tidy(play: Play, ending: str | None = None) -> None:
    for who in play.everyone:
        if who.motion or who.borne:
            hit_the_ground(play, who.id)
    for who in play.everyone:
        to_come = who.wait and who.wait.interrupts and attacks_left(who) and who.id != ending
        if who.wait and ((who.wait.triggered and not to_come) or who.helpless or who.stunned):
            end_wait(play, who.id)
        if who.crippled or who.numb:
            drop_from_crippled_hands(play, who.id)
    release_slack_holds(play)


def _admit_newcomers(play: Play) -> None:
    """Each goes before the first who is slower. If that place has passed, they wait a round."""
    newcomers = [who for who in play.everyone if not who.place and _takes_turns(who)]
    order = [who for who, _ in placed(play.everyone)]
    if not newcomers and len({who.place.rank for who in order if who.place}) == len(order):
        return
    for new in newcomers:
        slower = (
            place
            for place, who in enumerate(order)
            if (who.basic_speed, who.dx) < (new.basic_speed, new.dx)
        )
        order.insert(next(slower, len(order)), new)
    for rank, who in enumerate(order, 1):
        play.emit(PLACED, who.id, place=(who.place or Place(rank=rank)).but(rank=rank))


def _pass_on(play: Play) -> None:
    while following := up_next(play.everyone):
        who, round = following
        if round > max(1, _round(play)):
            _pass_a_second_for_the_idle(play, round - 1)
        if begin_turn(play, who.id, round):
            return
        close_turn(play, who.id)


def _pass_a_second_for_the_idle(play: Play, round: int) -> None:
    """Time passes as a turn ends, and the unconscious and vehicles have had none."""
    for who in play.everyone:
        if who.place is None or (who.helpless and who.place.round < round):
            pass_time(play, who.id, 1)


def _round(play: Play) -> int:
    return max((place.round for _, place in placed(play.everyone)), default=0)


def _now(play: Play, turn: str | None, *, recovered: bool = False) -> TurnOutcome:
    order = [who.id for who, _ in placed(play.everyone)]
    return TurnOutcome(turn=turn, round=_round(play), order=order, recovered=recovered)


_NOBODY = Text("There is nobody who could take a turn.", "Ходить некому.")
_ORDER = Text("Combat begins. Order: {names}.", "Бой начинается. Очерёдность ходов: {names}.")
_NOT_THEIRS = Text(
    "It is not {name}'s turn to end. Leave `actor` out to end the one under way.",
    "{name} сейчас не ходит. Чтобы завершить текущий ход, не указывайте `actor`.",
)
_ORDER_DECIDES = Text(
    "The turn order says who is next, so leave `next` out.",
    "Кто следующий, решает очерёдность ходов, поэтому уберите `next`.",
)
_NO_ORDER = Text(
    "There is no turn order: say whose turn ends, or call `start-combat`.",
    "Очерёдности ходов нет: укажите, чей ход окончен, или начните бой (`start-combat`).",
)
_TURN_OF = Text("It is {name}'s turn.", "Ходит {name}.")
_OVER = Text("The turn is over.", "Ход окончен.")
_PEACE = Text("Combat ends.", "Бой окончен.")
_ENDED = Text(
    "Combat ends after {rounds:round|rounds}.", "Бой окончен за {rounds:раунд|раунда|раундов}."
).in_plain_sight("rounds")
