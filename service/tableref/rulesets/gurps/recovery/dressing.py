"""The HP that bandaging and First Aid restore, once for each set of wounds."""

from typing import NamedTuple

from tableref.core.dice import Dice
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.harm.regaining import (
    healing_multiple,
    heals_naturally,
    most_hp,
    regain_hp,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

FIRST_AID = GURPS.rule("gurps.first-aid", Text("First Aid", "Первая помощь"), "B424")
ONE_TREATMENT = GURPS.rule(
    "gurps.one-treatment",
    Text("One treatment for each set of wounds", "Одни и те же раны обрабатывают один раз"),
    "B424",
    verified=False,
)

HP_RESTORED = RollKind("hp-restored", Text("HP restored", "Восстановленные HP"), FIRST_AID)

DRESSED = Fact("treated", Text("{name}'s wounds are dressed.", "{name}: раны обработаны."))

BOTCHED_HP = 2


class Medicine(NamedTuple):
    """First Aid from this tech level up."""

    tl: int
    minutes: int
    hp: Dice


MEDICINE = (
    Medicine(0, 30, Dice(1, -4)),
    Medicine(2, 30, Dice(1, -3)),
    Medicine(4, 30, Dice(1, -2)),
    Medicine(5, 20, Dice(1, -2)),
    Medicine(6, 20, Dice(1, -1)),
    Medicine(8, 10, Dice(1)),
    Medicine(9, 10, Dice(1, 1)),
)


def medicine_at(tl: int) -> Medicine:
    return next(row for row in reversed(MEDICINE) if row.tl <= tl)


def untreated(who: Combatant) -> int:
    """The lost HP that First Aid could still restore."""
    return max(0, most_hp(who) - who.current_hp - who.counted.treated_hp) * heals_naturally(who)


def unbandaged(who: Combatant) -> int:
    return min(untreated(who), max(0, who.hp - who.current_hp - who.counted.bandaged_hp))


def bandage(play: Play, id: str) -> int:
    was = play[id]
    if not unbandaged(was):
        return 0
    gain = _restore(play, was, min(unbandaged(was), healing_multiple(was)))
    _record(play, id, bandage_gain=gain, treated_hp=was.counted.treated_hp)
    return gain


def treat_shock(play: Play, id: str, result: Result, dice: Dice) -> int:
    """The table's HP include the bandage's. Gives what the patient gained, or lost."""
    was = play[id]
    if result is Result.CRITICAL_FAILURE:
        injure(play, id, BOTCHED_HP)
    elif result is Result.FAILURE:
        bandage(play, id)
    elif untreated(was):
        best = result is Result.CRITICAL_SUCCESS
        rolled = dice.total([6]) if best else play.roll(play.tally(HP_RESTORED, id), dice)
        due = max(1, rolled) * healing_multiple(was) - was.counted.bandage_gain
        least = min(unbandaged(was), healing_multiple(was))
        _restore(play, was, min(untreated(was), max(least, due)))
    _record(play, id, bandage_gain=0, treated_hp=was.hp - play[id].current_hp)
    return play[id].current_hp - was.current_hp


def _restore(play: Play, who: Combatant, points: int) -> int:
    return regain_hp(play, who.id, points) if points > 0 else 0


def _record(play: Play, id: str, *, bandage_gain: int, treated_hp: int) -> None:
    who = play[id]
    lost = who.hp - who.current_hp
    counted = who.counting(
        bandaged_hp=lost, bandage_gain=bandage_gain if lost else 0, treated_hp=min(lost, treated_hp)
    )
    play.emit(DRESSED, id, recuperation=counted)
