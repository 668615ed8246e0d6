"""Turning a trait on or off as part of a maneuver."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tableref.core.effects import EffectKind
from tableref.core.errors import Illegal, Unknown
from tableref.core.events import Fact
from tableref.core.keys import Rolls
from tableref.core.notation import folded
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import CARRIED_OUT
from tableref.rulesets.gurps.turns.maneuvers import TERMS


class Switch(NamedTuple):
    trait: EffectKind
    takes: Callable[[Combatant], Maneuver | None]
    """The maneuver that it uses up just now. With none, it comes before the maneuver."""
    work: Callable[[Play, str], None]


SWITCH_ROLLS: list[Rolls] = []
_SWITCHES: dict[str, Switch] = {}


def declare_switch(switch: Switch, *rolls: Rolls) -> None:
    _SWITCHES[switch.trait.id] = switch
    SWITCH_ROLLS.extend(rolls)


@contextmanager
def switching(play: Play, id: str, trait: str | None, maneuver: Maneuver) -> Iterator[None]:
    """Goes around the taking of the maneuver."""
    if trait is None:
        yield
        return
    switch = _switch_of(play[id], trait)
    needed = switch.takes(play[id])
    if needed is None:
        switch.work(play, id)
        yield
        return
    if needed is not maneuver:
        why = _TAKES(trait=switch.trait.title, maneuver=TERMS[needed].label)
        raise Illegal(switch.trait.rule, why, "action.maneuver", needed)
    yield
    done = play[id].turn.but(attacks_left=0, done=True)
    play.emit(CARRIED_OUT(maneuver=TERMS[maneuver].label), id, turn=done)
    switch.work(play, id)


def switch_off(play: Play, id: str, fact: Fact, *kinds: EffectKind) -> None:
    ids = [kind.id for kind in kinds]
    play.emit(fact, id, effects=tuple(one for one in play[id].effects if one.id not in ids))


def _switch_of(who: Combatant, trait: str) -> Switch:
    switch = _SWITCHES.get(folded(trait).replace("_", "-"))
    if switch is None:
        raise Unknown(_A_SWITCH, trait, sorted(_SWITCHES), "action.switch")
    if not switch.trait.level(who):
        why = _HAS_NOT(name=who.name, trait=switch.trait.title)
        raise Illegal(switch.trait.rule, why, "action.switch")
    return switch


_A_SWITCH = Text("trait that can be switched", "включаемая черта")
_HAS_NOT = Text("{name} does not have {trait}.", "{name}: нет черты «{trait}».")
_TAKES = Text(
    "Switching {trait} takes the maneuver {maneuver}.",
    "Для переключения черты «{trait}» нужен манёвр «{maneuver}».",
)
