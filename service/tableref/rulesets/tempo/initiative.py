"""Initiative points: who may act or respond, and what it costs them."""

from collections.abc import Sequence
from typing import ClassVar

from tableref.core.action import Action
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import OwnCombatant
from tableref.core.model import CombatantId
from tableref.core.moments import happen
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.core.timers import Moment
from tableref.core.turn_order import TurnOrder
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.state import (
    MOST_IP,
    Combatant,
    Condition,
    Deed,
    Pace,
    SimultaneousActions,
    Stance,
)
from tableref.rulesets.tempo.trials import SIMULTANEOUS
from tableref.rulesets.tempo.weapons import busy_limbs
from tableref.rulesets.tempo.wounds import out_of_the_fight
from tableref.rulesets.tempo.zones import zone_name

HAVING_IP = TEMPO.assumed(
    "tempo.initiative",
    Text("Anyone above 0 IP may begin", "Начать действие можно, пока ИН больше 0"),
)
DEBT = TEMPO.assumed("tempo.debt", Text("IP owed from last round", "Долг ИН с прошлого раунда"))
TURN_ORDER = TEMPO.assumed(
    "tempo.turn-order",
    Text("Whoever has the most IP acts next", "Следующим действует тот, у кого больше ИН"),
    setting="strict_turns",
)
COMBO = TEMPO.rule("tempo.combo", Text("Combo", "Связка"))
SHORT_STEPS = TEMPO.assumed(
    "tempo.combo-steps",
    Text(
        "In a combo, a move or a burst is 3 IP's worth, and no action is longer than an attack",
        "В связке перемещение и очередь — не больше чем на 3 ИН, а действие — не дольше атаки",
    ),
)
LONGEST_COUNTS = TEMPO.assumed(
    "tempo.simultaneous-cost",
    Text(
        "Simultaneous actions cost as much as the longest",
        "Совмещённые действия стоят столько же, сколько самое долгое",
    ),
)
MOVEMENT_LASTS = TEMPO.assumed(
    "tempo.movement-lasts",
    Text(
        "Movement ends with taking cover, or with another action of 3 IP or more",
        "Движение заканчивается, когда боец укрывается или тратит от 3 ИН на другое действие",
    ),
)

SPENT = Fact(
    "ip-spent", Text("{name} spends {cost} IP.", "{name} тратит {cost} ИН.").in_plain_sight("cost")
)
STOPPED = Fact("stopped", Text("{name} stops moving.", "{name} останавливается."))
COMBO_WENT_ON = Fact(
    "combo-continued", Text("{name} goes on with the combo.", "{name} продолжает связку.")
)
COMBO_ENDED = Fact(
    "combo-finished",
    Text("{name} ends the combo out of stance.", "{name} завершает связку вне положения атаки."),
)
PART_DONE = Fact(
    "simultaneous-action-taken",
    Text(
        "{name} takes one of the simultaneous actions.",
        "{name} выполняет одно из совмещённых действий.",
    ),
)

STRIKE_COST = 6
COMBO_COST = 3
COMPENSATION_COST = 3


def whose_turn(fighters: Sequence[Combatant]) -> str | None:
    """None with no round in progress, and once it is played out."""
    ready = [
        fighter
        for fighter in fighters
        if fighter.ip is not None
        and (fighter.ip > 0 or fighter.simultaneous)
        and fighter.condition is Condition.FIGHTING
    ]
    first = max(ready, key=lambda f: (bool(f.simultaneous), f.ip, f.tiebreak), default=None)
    return first.id if first else None


TEMPO.turn_order = TurnOrder(whose_turn, without_order=lambda given: given.but(strict_turns=False))


@record
class TurnOutcome(Outcome):
    """What an action cost, and who is next."""

    cost: Public[int]
    """The IP that it took. With no round in progress, they are not paid.
    ru: Стоимость | Сколько ИН это заняло. Вне раунда они не тратятся."""
    next: str | None
    """The id of whoever acts next. Null with no round in progress, or when it is played out."""

    odds_over: ClassVar[tuple[str, ...]] = ("cost",)


class Turn(Action):
    """An action that a fighter takes on their own turn."""

    deed: ClassVar[Deed | None] = None

    actor: OwnCombatant[CombatantId]
    """Who acts.
    ru: Кто действует | Кто действует."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if refusal := out_of_the_fight(play, actor):
            raise refusal
        if actor.combo and actor.combo[0].action.name != cls.deed:
            raise leaving_combo(play, actor)
        if together := actor.simultaneous:
            due = [Deed.MOVE] if Deed.MOVE in together.left else together.left
            if cls.deed not in due:
                kinds = _ANY_OF(kinds=[_kind(deed) for deed in dict.fromkeys(due)])
                raise Illegal(SIMULTANEOUS, _UNRESOLVED(name=actor.name), "action.actor", kinds)
        elif refusal := out_of_ip(actor):
            raise refusal
        require_turn(play, actor)

    def settle(self, play: Play, before: Combatant, cost: int, limbs: Sequence[str] = ()) -> int:
        """End the action: pay, and go on through any combo or simultaneous actions. `before` is
        the actor as it began. Gives what was paid."""
        if before.combo:
            cost = COMBO_COST
            play.note(COMBO, _IN_A_COMBO, cost=cost)
            _advance_combo(play, self.actor)
        owed = cost
        if before.simultaneous:
            owed = max(0, cost - before.simultaneous.paid)
            cite(play, LONGEST_COUNTS)
            _advance_simultaneous(play, before, self.deed, cost, limbs)
        pay(play, self.actor, owed)
        on_the_move = before.simultaneous and Deed.MOVE in before.simultaneous.actions
        if cost >= COMPENSATION_COST and self.deed is not Deed.MOVE and not on_the_move:
            stop_moving(play, self.actor)
        return owed


def out_of_ip(fighter: Combatant) -> Illegal | None:
    if fighter.ip is not None and fighter.ip <= 0:
        return Illegal(HAVING_IP, _NO_IP(name=fighter.name), "action.actor", _NEXT_ROUND)
    return None


def require_turn(play: Play, actor: Combatant) -> None:
    if play.settings.strict_turns and actor.ip is not None:
        due = whose_turn(play.everyone)
        if due not in (None, actor.id):
            raise Illegal(TURN_ORDER, _NOT_YET(name=play[str(due)].name), "action.actor", due)


def _kind(deed: Deed) -> Words:
    """What a deed is called, and the action that takes it."""
    return _KIND(what=_DEED_WORDS[deed], action=deed.lower())


def leaving_combo(play: Play, fighter: Combatant, field: str = "action.actor") -> Illegal:
    step = fighter.combo[0]
    due = _kind(Deed[step.action.name])
    if step.target and step.target in play:
        due = _DUE(kind=due, target=play[step.target].name, zone=zone_name(step.zone))
    return Illegal(COMBO, _UNFINISHED(name=fighter.name), field, due)


def require_declared(play: Play, attacker: Combatant, target: str, zone: str) -> None:
    """An attack in a combo goes where it was declared, unless that target has left the scene."""
    if attacker.combo and (step := attacker.combo[0]).target in play:
        if step.target != target:
            raise leaving_combo(play, attacker, "action.target")
        if step.zone != zone:
            raise leaving_combo(play, attacker, "action.zone")


def pay(play: Play, id: str, cost: int) -> None:
    """With no round in progress, nothing is counted."""
    fighter = play[id]
    if fighter.ip is None or not cost:
        return
    left, spent = max(-MOST_IP, fighter.ip - cost), min(MOST_IP, fighter.ip_spent + cost)
    play.emit(SPENT(cost=cost), id, ip=left, ip_spent=spent)
    if left < 0:
        play.note(DEBT, _OWES, id, debt=-left)
    pass_time(play, id, fighter.ip_spent, cost)


def pass_time(play: Play, id: str, spent: int, ip: int) -> None:
    """Let some IP go by, after those `spent` so far this round. Two make a second."""
    if seconds := (spent + ip) // 2 - spent // 2:
        happen(play, id, Moment.TIME_PASSES, seconds)


def stop_moving(play: Play, id: str) -> None:
    if play[id].pace is not Pace.STILL:
        cite(play, MOVEMENT_LASTS)
        play.emit(STOPPED, id, pace=Pace.STILL, toward=None)


def _advance_combo(play: Play, id: str) -> None:
    match play[id].combo:
        case [_]:
            play.emit(COMBO_ENDED, id, combo=(), stance=Stance.AFTER_COMBO)
        case [_, *rest]:
            play.emit(COMBO_WENT_ON, id, combo=tuple(rest))


def _advance_simultaneous(
    play: Play, before: Combatant, deed: Deed | None, cost: int, limbs: Sequence[str]
) -> None:
    if taken := sorted(busy_limbs(before).intersection(limbs)):
        raise Illegal(
            SIMULTANEOUS, _BUSY(limbs=[zone_name(limb) for limb in taken]), "action", _OTHER_LIMBS
        )
    together: SimultaneousActions | None = play[before.id].simultaneous
    if together and deed:
        left = list(together.left)
        left.remove(deed)
        busy = tuple(dict.fromkeys((*together.busy, *limbs)))[:50]
        rest = together.but(left=tuple(left), paid=max(together.paid, cost), busy=busy)
        play.emit(PART_DONE, before.id, simultaneous=rest if left else None)


_NO_IP = Text(
    "{name} has no initiative left this round.", "{name}: в этом раунде инициативы не осталось."
)
_OWES = Text(
    "{name} will owe {debt} IP next round.", "{name}: долг в следующем раунде — {debt} ИН."
).about("name", "debt")
_NOT_YET = Text("{name} acts next.", "Сейчас действует {name}.")
_UNFINISHED = Text(
    "{name} must finish the combo as it was declared.",
    "{name}: начатую связку нужно довести до конца, как она была объявлена.",
)
_DEED_WORDS = {
    Deed.MOVE: Text("a move", "перемещение"),
    Deed.STRIKE: Text("a strike", "удар"),
    Deed.SHOOT: Text("a shot", "выстрел"),
    Deed.SUPPRESS: Text("suppression", "стрельба на подавление"),
    Deed.RELOAD: Text("a reload", "перезарядка"),
    Deed.SEARCH: Text("a search", "поиск"),
    Deed.ACT: Text("another action", "другое действие"),
}
_KIND = Text("{what} (`{action}`)", "{what} (`{action}`)")
_ANY_OF = Text("{kinds}", "{kinds}")
_DUE = Text("{kind} at {target}, in the {zone}", "{kind}, цель — {target}, зона — {zone}")
_IN_A_COMBO = Text(
    "An action in a combo costs {cost} IP.", "Действие в связке стоит {cost} ИН."
).in_plain_sight("cost")
_UNRESOLVED = Text(
    "{name} has simultaneous actions to resolve first, or to give up by passing.",
    "{name}: сначала нужно разыграть совмещённые действия или отказаться от них, спасовав.",
)
_BUSY = Text(
    "Simultaneous actions must be independent, and another has taken the {limbs}.",
    "Совмещённые действия должны быть независимы, а другое из них уже использует: {limbs}.",
)
_NEXT_ROUND = Text(
    "a fighter with IP left, or this one after `start-round`",
    "боец, у которого остались ИН, либо этот же после `start-round`",
)
_OTHER_LIMBS = Text("an action that uses other limbs", "действие другими конечностями")
