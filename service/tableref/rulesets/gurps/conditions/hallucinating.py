"""Hallucinating, and the spells of it that a Will roll decides."""

from tableref.core.dice import Dice
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE, in_words
from tableref.rulesets.gurps.basics.penalties import lowers
from tableref.rulesets.gurps.basics.resistance import WITHSTAND, Resisting, resistance_score
from tableref.rulesets.gurps.basics.skills import ABOUT_TO_TRY
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.conditions.incapacitating import incapacitating
from tableref.rulesets.gurps.harm.courses import Course
from tableref.rulesets.gurps.harm.inflicting import inflict, lift
from tableref.rulesets.gurps.harm.riders import RIDER_DICE
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

DISORIENTED = condition(
    "disoriented",
    Text("Disoriented by hallucinations", "Дезориентация от галлюцинаций"),
    "B429",
    *lowers(Attribute.ST, Attribute.DX, Attribute.IQ, Attribute.HT, each_level=1),
    on_sheets=False,
    levels=range(1, 6),
    does=Text(
        "One spell of Hallucinating. Its level is the penalty.",
        "Один приступ галлюцинаций. Уровень равен штрафу.",
    ),
)
HALLUCINATING = incapacitating(
    "hallucinating",
    Text("Hallucinating", "Галлюцинации"),
    "B429",
    course=Course(ends=lambda play, id: lift(play, id, DISORIENTED)),
    may_act=lambda who: True,
    does=Text(
        "May act, but first rolls Will: a success is −2 for 2d seconds, and a failure −5 for 1d"
        " minutes. On a critical failure the GM decides what they do for 3d minutes.",
        "Может действовать, но сначала бросает Волю: при успехе −2 на 2к секунд, при провале −5 на"
        " 1к минут. При критическом провале 3к минут за персонажа решает ведущий.",
    ),
)

_MILD = (2, Dice(2), 1)
_SPELLS = {Result.FAILURE: (5, Dice(1), MINUTE), Result.CRITICAL_FAILURE: (5, Dice(3), MINUTE)}


@ABOUT_TO_TRY.then_for(HALLUCINATING, priority=15, rolls=[WITHSTAND, RIDER_DICE])
def another_spell(play: Play, who: Combatant, level: int) -> None:
    if DISORIENTED.level(who) or who.senseless:
        return
    score = resistance_score(play, Resisting(who, frozenset()), Attribute.WILL)
    result = success_roll(play, score, lambda verdict: verdict.succeeded or verdict.result).result
    penalty, dice, unit = _SPELLS.get(result, _MILD)
    seconds = unit * max(1, play.roll(play.tally(RIDER_DICE, who.id), dice))
    inflict(play, who.id, DISORIENTED, seconds=seconds, level=penalty)
    if result is Result.CRITICAL_FAILURE:
        play.note(HALLUCINATING.rule, _OUT_OF_CONTROL, who.id, time=in_words(seconds))


_OUT_OF_CONTROL = Text(
    "{name} loses all sense of what is real. The GM decides what they do for {time}.",
    "{name} теряет связь с реальностью. На {time} управление переходит к ведущему.",
).about("name", "time")
