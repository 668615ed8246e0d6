"""What a spell gives back: HP, FP and a clear head."""

from tableref.core.text import Text
from tableref.rulesets.gurps.harm.regaining import (
    HEALING,
    can_heal,
    healing_multiple,
    regain_hp,
)
from tableref.rulesets.gurps.recovery.rest import STUN_PASSED, regain_fp
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.turns.upkeep import without


def restore(play: Play, id: str, hp: int, fp: int) -> int:
    """Say how many points came back, of both kinds together."""
    who = play[id]
    if not (hp or fp):
        return 0
    # A trait that stops rest and treatment from healing does not stop magic.
    if not can_heal.by_the_book(who):
        play.note(HEALING, _PAST_HEALING, id)
        return 0
    if not (hp and who.current_hp < who.hp) and not (fp and who.current_fp < who.fp):
        play.note(HEALING, _NOTHING_LOST, id, points="HP" if hp else "FP")
    times = healing_multiple(who)
    if hp and times > 1 and hp < who.hp - who.current_hp:
        play.note(HEALING, _LARGE, id, hp=who.hp, times=times)
    return (hp and regain_hp(play, id, hp * times)) + regain_fp(play, id, fp)


def end_stun(play: Play, id: str) -> None:
    who = play[id]
    clear = without(who, Condition.STUNNED, Condition.MENTALLY_STUNNED)
    if clear != who.conditions:
        others = tuple(one for one in who.ailments if one.kind is not AilmentKind.STUN)
        play.emit(STUN_PASSED, id, conditions=clear, stun_penalty=0, surprise=None, ailments=others)


_PAST_HEALING = Text(
    "{name} is not alive, and no spell of healing helps.",
    "{name}: заклинания лечения действуют только на живых.",
)
_LARGE = Text(
    "With {hp} HP, {name} heals {times} times as much.",
    "{name}: при {hp} HP всё лечение умножается на {times}.",
).about("name", "hp", "times")
_NOTHING_LOST = Text(
    "{name} has all their {points}, so there is nothing to restore.",
    "{name}: все {points} на месте, восстанавливать нечего.",
).about("name")
