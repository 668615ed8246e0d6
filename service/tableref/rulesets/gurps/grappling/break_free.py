"""Breaking free of a hold or a Binding."""

from collections.abc import Iterator
from typing import Annotated

from tableref.core.action import Timing
from tableref.core.errors import Illegal, one_of
from tableref.core.events import Fact
from tableref.core.model import Id
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.core.timers import Moment, Timer
from tableref.rulesets.gurps.basics.able_to_act import STUN, require_alert
from tableref.rulesets.gurps.basics.clock import AS_TURN_BEGINS
from tableref.rulesets.gurps.basics.contests import (
    OPPOSITION,
    Winner,
    quick_contest,
)
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.basics.holds import (
    ARM_LOCK,
    BREAK_FREE,
    GRAPPLE,
    hold_on,
    is_slack,
    release,
    set_hold,
)
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.grappling.bindings import BINDING_ROLLS, escape
from tableref.rulesets.gurps.grappling.wrestling import (
    NO_CHANGE,
    Wrestle,
    WrestlingOutcome,
    free_arms,
    strength_score,
)
from tableref.rulesets.gurps.harm.binding import state_of_binding
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Hold, HoldTechnique
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import (
    require_room_to_attack,
)
from tableref.rulesets.gurps.turns.examples import duel

BREAKING_FREE = GURPS.rule("gurps.break-free", Text("Break free", "Освобождение"), "B371")
LOCK_AND_GRIP = GURPS.assumed(
    "gurps.arm-lock-grip",
    Text("An Arm Lock adds to the grip of two hands", "Залом руки складывается с хваткой двух рук"),
    setting="arm_lock_adds_to_grip",
)
STRUGGLED = Fact("struggled", Text("{name} struggles in vain.", "{name} тщетно вырывается."))

BETWEEN_TRIES = 10
GRIP_TWO_HANDS, GRIP_PER_EXTRA_HAND, GRIP_PIN, GRIP_STUNNED = 5, 2, 5, -4
GRIP_ARM_LOCK = 4
GRIP = NamedModifier(BREAKING_FREE, Text("Grip", "Хватка"))
STUNNED_GRIP = NamedModifier(STUN)
LOCKED = NamedModifier(ARM_LOCK)
WORN_OUT = NamedModifier(ARM_LOCK, Text("Earlier tries", "Прошлые попытки"))

GURPS.timer(Timer("held_by", "next_try_in", AS_TURN_BEGINS, Moment.TURN_BEGINS))


@GURPS.action(
    "break-free",
    BREAKING_FREE.title,
    timing=Timing.OWN_TURN,
    rolls=[BINDING_ROLLS],
    example=duel({"st": 14, "heldBy": [{"by": "bob", "hands": 1}]}),
)
class BreakFree(Wrestle):
    """Break a foe's hold, in a Quick Contest of ST. From a pin, there is one try in 10 turns.
    Against a Binding, the target is whoever is bound: the actor, or someone whom they cut free.
    ru: Быстрое состязание ST, чтобы вырваться из захвата. Из удержания — одна попытка за 10
    ходов. Против пут целью указывают того, кто в них: себя или того, кого освобождают."""

    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of a weapon that attacks the target's Binding, in place of a contest.
    ru: Оружие | Id оружия, которым бьют по путам цели вместо состязания."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_alert(actor)
        require_room_to_attack(play, actor, Deed.MELEE)
        anyone_bound = any(who.ailments_of(AilmentKind.BINDING) for who in play.everyone)
        if not actor.held_by and not anyone_bound:
            raise Illegal(BREAKING_FREE, _NOT_HELD(name=actor.name), "action.actor")

    def resolve(self, play: Play) -> WrestlingOutcome:
        if self._at_a_binding(play):
            return WrestlingOutcome(winner=escape(play, self, self.actor, self.target, self.weapon))
        before = hold_on(play[self.actor], self.target)
        if before is None:
            holders = one_of([hold.by for hold in play[self.actor].held_by])
            raise Illegal(GRAPPLE, _OTHER_HOLDER, "action.target", holders)
        who, holder = self._spend(play), play[self.target]
        hold = hold_on(who, holder.id) or before
        if is_slack(play, hold):
            winner = Winner.ACTOR
        elif hold.next_try_in:
            raise Illegal(BREAKING_FREE, _TOO_SOON(seconds=hold.next_try_in), "action.actor")
        else:
            theirs = strength_score(play, OPPOSITION, holder, *_grip(play.book, holder, hold))
            tired = WORN_OUT.lines(play.book, who, -hold.failed_escapes)
            lines = (*tired, *free_arms(play.book, who))
            ours = strength_score(play, CHECK, who, *lines, tags=(BREAK_FREE,))
            winner = quick_contest(play, ours, theirs).winner
        if winner is Winner.ACTOR:
            release(play, holder.id, who.id)
        elif hold.pinned or hold.technique is HoldTechnique.ARM_LOCK:
            locked = hold.technique is HoldTechnique.ARM_LOCK
            failures = min(1000, hold.failed_escapes + locked)
            hold = hold.but(next_try_in=BETWEEN_TRIES * hold.pinned, failed_escapes=failures)
            set_hold(play, who.id, hold, STRUGGLED)
        return WrestlingOutcome(winner=winner)

    def summary(self, play: Play, outcome: WrestlingOutcome) -> Words:
        if self.weapon or self.target == self.actor:
            return state_of_binding(play[self.target])
        return self._said(play, _BREAKS_FREE if outcome.winner is Winner.ACTOR else NO_CHANGE)

    def _at_a_binding(self, play: Play) -> bool:
        return bool(self.weapon) or self.target == self.actor or not play[self.actor].held_by


def _grip(book: Rulebook, holder: Combatant, hold: Hold) -> Iterator[Line]:
    """The +5 of a Choke Hold is that of its two hands."""
    locked = hold.technique is HoldTechnique.ARM_LOCK
    two = hold.hands > 1 and (not locked or book.settings.arm_lock_adds_to_grip)
    hands = GRIP_TWO_HANDS * two + GRIP_PER_EXTRA_HAND * max(0, hold.hands - 2)
    yield from LOCKED.lines(book, holder, GRIP_ARM_LOCK * locked)
    yield from GRIP.lines(book, holder, hands + GRIP_PIN * hold.pinned)
    yield from STUNNED_GRIP.lines(book, holder, GRIP_STUNNED * holder.stunned)


_NOT_HELD = Text("Nobody holds {name}.", "{name} не в захвате.")
_OTHER_HOLDER = Text(
    "That foe has no hold to break. Name one who has.",
    "Этот противник не держит действующего. Укажите того, кто держит.",
)
_TOO_SOON = Text(
    "The next try is in {seconds:turn|turns}.", "Следующая попытка через {seconds:ход|хода|ходов}."
)
_BREAKS_FREE = Text(
    "{name} breaks free of {target}.", "{name} вырывается, и {target} теряет захват."
)
