"""Holding a maneuver, and setting it off."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, one_of
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Name
from tableref.core.permission import require_allowed
from tableref.core.record import OfActor, Outcome, Public, record
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.mobility import require_open
from tableref.rulesets.gurps.basics.weapons import is_usable
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MOST_AIM, Aim
from tableref.rulesets.gurps.state.turn import Deed, Maneuver, Wait
from tableref.rulesets.gurps.state.watch import Watch
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.choosing import already_chosen, choose, require_the_turn
from tableref.rulesets.gurps.turns.entangled import require_unentangled
from tableref.rulesets.gurps.turns.examples import PISTOL, alone
from tableref.rulesets.gurps.turns.maneuvers import TERMS, WAIT, Movement, attacks_left
from tableref.rulesets.gurps.turns.moving import (
    Path,
    lose_aim_on_the_run,
    movement_left,
    require_may_move_first,
    travel,
)
from tableref.rulesets.gurps.turns.opportunity_fire import OPPORTUNITY_FIRE, allows_aim
from tableref.rulesets.gurps.turns.order import acting, in_order, whose_turn

WAITING = Fact("waiting", Text("{name} waits.", "{name} ждёт."))
TRIGGERED = Fact("wait-triggered", Text("{name} stops waiting.", "{name}: ожидание срабатывает."))
BEATEN = Fact("wait-beaten", Text("{name} is too slow.", "{name} не успевает опередить."))

HOLDABLE = [
    m for m, terms in TERMS.items() if terms.attacks and terms.movement is not Movement.FULL
]


@named(WAIT)
def may_act_before_waiting(who: Combatant) -> bool:
    return False


def set_off(play: Play, *ids: str, contested: bool = False) -> None:
    """Trigger Waits that act at once, before all that are triggered already."""
    depth = 1 + max((who.wait.interrupts for who in play.everyone if who.wait), default=0)
    for id in ids:
        if wait := play[id].wait:
            cuts_in = contested or whose_turn(play.everyone) not in (None, id)
            interrupts = min(1000, depth) if cuts_in else wait.interrupts
            play.emit(
                TRIGGERED, id, wait=wait.but(triggered=True, interrupts=interrupts, after=None)
            )


def set_off_in_order(play: Play, sequence: list[list[str]]) -> None:
    """Trigger Waits from first to last. Those beaten by the one whose turn it is, if that one
    holds no Wait, must let them act first."""
    current = acting(play.everyone)
    mover = current.id if current and not current.wait else None
    place = next((n for n, group in enumerate(sequence) if mover in group), len(sequence))
    for group in reversed(sequence[: place + 1]):
        set_off(play, *group, contested=True)
    for id in (id for group in sequence[place + 1 :] for id in group):
        if wait := play[id].wait:
            play.emit(BEATEN, id, wait=wait.but(after=mover))


@record
class WaitOutcome(Outcome):
    """What a waiter holds."""

    maneuver: Maneuver
    """The maneuver that is held.
    ru: Манёвр | Какой манёвр отложен."""
    attacks_left: Public[int]
    """The attacks left in it."""
    movement_left: OfActor[float]
    """The movement left in it."""

    odds_over = ("maneuver",)


@GURPS.action(
    "wait",
    WAIT.title,
    timing=Timing.OWN_TURN,
    example=alone({"weapons": [PISTOL]}, trigger="anyone opens the door", zone={"hexes": 1}),
)
class HoldManeuver(Action, Path):
    """Hold an attack, a feint or a Ready until something happens, at latest until one's next turn.
    The waiter's next attack, or `trigger-wait`, sets it off.
    ru: Отложить атаку, финт или Подготовку до какого-то события, но не дольше чем до своего
    следующего хода."""

    actor: OwnCombatant[CombatantId]
    """Who waits.
    ru: Кто действует | Кто ждёт."""
    maneuver: Anyone[Maneuver | None] = None
    """The maneuver to hold. Without it, the one under way, or else Attack.
    ru: Манёвр | Какой манёвр отложить. По умолчанию уже начатый, иначе атаку."""
    trigger: Anyone[Name | None] = None
    """What is waited for.
    ru: Условие | Чего ждут."""
    zone: Anyone[Watch | None] = None
    """The ground to watch for opportunity fire.
    ru: Зона | Участок, за которым следить для стрельбы по возможности."""
    aim: Anyone[Flag] = False
    """Whether to Aim at that ground meanwhile. Waits in a row add up.
    ru: Прицеливание | Пока что целиться в этот участок. Ожидания подряд складываются."""
    identify: Anyone[Flag] = False
    """Whether to identify the target before attacking, at -2.
    ru: Опознать | Опознать цель перед атакой, с −2."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if actor.wait and in_order(play):
            raise already_chosen(actor, Maneuver.WAIT, "action.actor")
        require_an_attack(play, actor)
        require_open(actor, Maneuver.WAIT)
        require_unentangled(play, actor, Maneuver.WAIT)

    def resolve(self, play: Play) -> WaitOutcome:
        held = choose(play, self.actor, self.maneuver, Maneuver.ATTACK, _has_room)
        if held not in HOLDABLE:
            why = _NOT_HOLDABLE(maneuver=TERMS[held].label)
            raise Illegal(WAIT, why, "action.maneuver", one_of(HOLDABLE))
        who = play[self.actor]
        if who.turn.deeds:
            require_allowed(may_act_before_waiting, play.book, who, _ACTED, "action")
        if who.turn.moved or self.yards or self.turns:
            require_may_move_first(play, who)
            travel(play, who.id, held, self)
        wait = Wait(maneuver=held, trigger=self.trigger, zone=self.zone, identify=self.identify)
        # Whoever has begun the maneuver has taken on its limits on defense.
        maneuver = held if who.turn.deeds else Maneuver.WAIT
        play.emit(WAITING, who.id, maneuver=maneuver, wait=wait, aim=self._aim(play, who, held))
        lose_aim_on_the_run(play, who.id)
        return _outcome(play[self.actor], held)

    def summary(self, play: Play, outcome: WaitOutcome) -> Words:
        return _HOLDS(name=play[self.actor].name, maneuver=TERMS[outcome.maneuver].label)

    def _aim(self, play: Play, who: Combatant, held: Maneuver) -> Aim | None:
        if not self.aim and self.zone is None:
            return who.aim
        armed = any(is_usable(who, w) and not w.reach and not w.db for w in who.weapons)
        if self.zone is None or not armed or Deed.RANGED not in TERMS[held].deeds:
            raise Illegal(OPPORTUNITY_FIRE, _NO_FIRE, "action.zone")
        if not self.aim:
            return who.aim if who.aim and who.aim.target else None
        require_allowed(allows_aim, play.book, self.zone, _TOO_WIDE, "action.aim")
        so_far = who.aim.seconds if who.aim and who.aim.target is None else 0
        return Aim(seconds=min(MOST_AIM, so_far + 1))


@GURPS.action(
    "trigger-wait",
    Text("Trigger a Wait", "Срабатывание ожидания"),
    timing=Timing.ANY_TIME,
    example=alone({"maneuver": "WAIT", "wait": {"maneuver": "ATTACK"}}),
)
class TriggerWait(Action):
    """What was waited for has happened. Where turns are kept it is now the waiter's turn, until
    `end-turn` gives it back.
    ru: Ожидаемое случилось: ход переходит к тому, кто ждал, пока `end-turn` не вернёт его."""

    actor: OwnCombatant[CombatantId]
    """Who was waiting.
    ru: Кто действует | Кто ждал."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        if actor.wait is None or actor.wait.triggered:
            raise Illegal(WAIT, _NOT_WAITING(name=actor.name), "action.actor")
        require_the_turn(play, actor)

    def resolve(self, play: Play) -> WaitOutcome:
        set_off(play, self.actor)
        who = play[self.actor]
        return _outcome(who, who.wait.maneuver if who.wait else Maneuver.WAIT)

    def summary(self, play: Play, outcome: WaitOutcome) -> Words:
        return _INTERRUPTS(name=play[self.actor].name, maneuver=TERMS[outcome.maneuver].label)


def _has_room(who: Combatant, current: Maneuver) -> bool:
    return attacks_left(who) > 0 and not who.wait


def _outcome(who: Combatant, held: Maneuver) -> WaitOutcome:
    left = movement_left(who, held)
    return WaitOutcome(maneuver=held, attacks_left=attacks_left(who), movement_left=left)


_NOT_HOLDABLE = Text("{maneuver} cannot be held.", "Манёвр «{maneuver}» нельзя отложить.")
_ACTED = Text("A maneuver that has begun cannot be held.", "Начатый манёвр нельзя отложить.")
_NO_FIRE = Text(
    "Opportunity fire needs a zone, a ready ranged weapon and a maneuver that can fire it.",
    "Для огня по возможности нужны зона, готовое дистанционное оружие и подходящий манёвр.",
)
_TOO_WIDE = Text(
    "This zone is too large to Aim at. Watch one hex or, by house rule, a `LANE`.",
    "В такую большую зону не прицелиться. Следите за одним гексом или, по домашнему правилу, за "
    "коридором (`LANE`).",
)
_NOT_WAITING = Text(
    "{name} has no Wait to set off. Hold a maneuver with `wait` first.",
    "{name} ничего не ждёт. Сначала отложите манёвр действием `wait`.",
)
_HOLDS = Text("{name} waits, holding {maneuver}.", "{name} ждёт; отложен манёвр «{maneuver}».")
_INTERRUPTS = Text("{name} interrupts with {maneuver}.", "{name} вмешивается: «{maneuver}».")
