"""The conditions that count as stun, and run their time with no roll to end them."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tableref.core.dice import ONE_DIE
from tableref.core.effects import Adds, EffectKind
from tableref.core.hooks import quality
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.able_to_act import acts_though_stunned, overcome_by
from tableref.rulesets.gurps.basics.breathing import Airless, Lack, suffers_from
from tableref.rulesets.gurps.basics.clock import MINUTE
from tableref.rulesets.gurps.basics.concentration import DISTRACTED
from tableref.rulesets.gurps.basics.mobility import Barred, Intent, bar_to_maneuver, bar_to_moving
from tableref.rulesets.gurps.basics.penalties import lowers
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.conditions.declaring import condition, is_on_sheet
from tableref.rulesets.gurps.conditions.suffocation import SUFFOCATING
from tableref.rulesets.gurps.defenses.modifiers import stunned
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST, WOUNDED, lose_fp
from tableref.rulesets.gurps.harm.courses import NO_COURSE, Course
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.inflicting import begin, due_in, lift
from tableref.rulesets.gurps.harm.regaining import seconds_per_fp
from tableref.rulesets.gurps.harm.riders import RIDER_DICE
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Health, is_stunned
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver

INCAPACITATED = condition(
    "incapacitated",
    Text("Incapacitated", "Недееспособность"),
    "B428",
    on_sheets=False,
    does=Text(
        "Comes with each incapacitating condition. Defends at −4, cannot retreat, and must Do"
        " Nothing unless the condition allows more.",
        "Сопутствует каждому выводящему из строя состоянию. Защита на −4, отступать нельзя, и"
        " остаётся только бездействовать, если само состояние не позволяет большего.",
    ),
)
_MAY_ACT: dict[EffectKind, Callable[[Combatant], bool]] = {}


def incapacitating(
    id: str,
    title: Text,
    page: str,
    *adds: Adds,
    course: Course = NO_COURSE,
    falls: bool = False,
    may_act: Callable[[Combatant], bool] = lambda who: False,
    includes: tuple[EffectKind, ...] = (),
    **details: Any,
) -> EffectKind:
    def begins(play: Play, id: str) -> int | None:
        if not may_act(play[id]):
            play.emit(AIM_LOST, id, aim=None)
            play.emit(DISTRACTED, id, concentration=0)
            if falls:
                fall_down(play, id)
        return course.begins(play, id) if course.begins else None

    whole = replace(course, begins=begins, incapacitates=True)
    includes = (INCAPACITATED, *includes)
    kind = condition(id, title, page, *adds, course=whole, includes=includes, **details)
    _MAY_ACT[kind] = may_act
    return kind


@is_stunned.changed_by(INCAPACITATED, priority=95)
def counts_as_stun(who: Health, level: int, book: bool) -> bool:
    return True


@overcome_by.changed_by(INCAPACITATED, priority=15)
def the_gravest(who: Combatant, level: int, book: Rule | None) -> Rule | None:
    """They are declared from the mildest up."""
    borne = [kind for kind in _MAY_ACT if kind.level(who)]
    binding = [kind.rule for kind in borne if not _MAY_ACT[kind](who)]
    return binding[-1] if binding else None if borne else INCAPACITATED.rule


@acts_though_stunned.changed_by(INCAPACITATED, priority=15)
def if_each_allows_it(who: Combatant, level: int, book: bool) -> bool:
    return not is_stunned.by_the_book(who) and overcome_by(who) is None


@stunned.changed_by(INCAPACITATED, priority=15, of=lambda threat: threat.defender)
def in_the_sheets_defenses(threat: Threat, level: int, book: int | None) -> int | None:
    return None if is_on_sheet(threat.defender, INCAPACITATED) else book


@quality
def feels_pain(who: Combatant) -> Fraction:
    """What the penalties for pain are multiplied by."""
    return Fraction(1)


def _drains(points: Callable[[Combatant], int]) -> Course:
    def each_minute(play: Play, id: str) -> int:
        lose_fp(play, id, points(play[id]))
        return MINUTE

    return Course(begins=each_minute, comes_round=each_minute)


AGONY = incapacitating(
    "agony",
    Text("Agony", "Агония"),
    "B428",
    course=_drains(lambda who: max(1, int(feels_pain(who)))),
    falls=True,
    may_act=lambda who: feels_pain(who) < 1,
    does=Text(
        "Falls, and loses 1 FP for each minute or part of one; 2 with Low Pain Threshold. With High"
        " Pain Threshold, may act at −3.",
        "Падает и теряет 1 FP за каждую начатую минуту, а с низким болевым порогом — 2. С высоким"
        " болевым порогом может действовать с −3.",
    ),
    also_called=("Мучительная боль",),
)
ECSTASY = incapacitating(
    "ecstasy",
    Text("Ecstasy", "Экстаз"),
    "B428",
    course=_drains(lambda who: 1),
    falls=True,
    does=Text(
        "Falls, and loses 1 FP for each minute or part of one.",
        "Падает и теряет 1 FP за каждую начатую минуту.",
    ),
)


@seconds_per_fp.changed_by(INCAPACITATED, priority=95)
def no_rest(who: Combatant, level: int, book: int) -> int:
    return 0 if AGONY.level(who) or ECSTASY.level(who) else book


CHOKING = incapacitating(
    "choking",
    Text("Choking", "Приступ удушья"),
    "B428",
    course=Course(spares=lambda who: not suffers_from(Lack(who, Airless.NO_OXYGEN))),
    may_act=lambda who: who.posture in UPRIGHT,
    includes=(SUFFOCATING,),
    does=Text(
        "Cannot speak, suffocates, and can do nothing but drop.",
        "Не может говорить, задыхается и способен только упасть.",
    ),
)


@bar_to_moving.changed_by(CHOKING, priority=15)
def can_only_drop(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return Barred(CHOKING.rule, _ONLY_DROP(name=who.name))


@bar_to_maneuver.changed_by(CHOKING, priority=15)
def no_other_maneuver(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    drops = intent.maneuver is Maneuver.CHANGE_POSTURE
    return book if drops else can_only_drop(intent.who, level, book)


DAZE: EffectKind = incapacitating(
    "daze",
    Text("Daze", "Ступор"),
    "B428",
    course=Course(comes_round=lambda play, id: lift(play, id, DAZE)),
    does=Text(
        "Stays upright. Recovers on the next turn after being struck or shaken.",
        "Остаётся на ногах. После удара или встряски приходит в себя в свой следующий ход.",
    ),
    also_called=("Оцепенение",),
)


@WOUNDED.then_for(DAZE, priority=15)
def struck(play: Play, suffered: Suffered, level: int) -> None:
    if not suffered.harm.blow.hit.damage.affliction and not play[suffered.who.id].dead:
        begin(play, suffered.who.id, DAZE.id)
        due_in(play, suffered.who.id, DAZE.id, 1)


@DAZE.at(Moment.TURN_BEGINS, priority=15)
def comes_to(play: Play, id: str, level: int, amount: int) -> None:
    if (daze := play[id].ailment(DAZE.id)) and daze.seconds:
        lift(play, id, DAZE)


RETCHING = incapacitating(
    "retching",
    Text("Retching", "Рвота"),
    "B429",
    *lowers(Attribute.DX, Attribute.IQ, by=5, on_sheet=True),
    course=Course(ends=lambda play, id: lose_fp(play, id, 1)),
    may_act=lambda who: True,
    does=Text(
        "May act, but cannot Concentrate. Loses 1 FP at the end.",
        "Может действовать, но не может концентрироваться. В конце теряет 1 FP.",
    ),
)


@bar_to_maneuver.changed_by(RETCHING, priority=25)
def cannot_concentrate(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    if intent.maneuver is not Maneuver.CONCENTRATE:
        return book
    return Barred(RETCHING.rule, _NO_CONCENTRATION(name=intent.who.name))


def _spent(play: Play, id: str) -> None:
    lose_fp(play, id, max(0, play.roll(play.tally(RIDER_DICE, id), ONE_DIE)))


SEIZURE = incapacitating(
    "seizure",
    Text("Seizure", "Припадок"),
    "B429",
    course=Course(ends=_spent),
    falls=True,
    does=Text(
        "Falls and cannot speak. Loses 1d FP at the end.",
        "Падает и не может говорить. В конце теряет 1к FP.",
    ),
    also_called=("Судороги",),
)


@can_speak.changed_by(CHOKING, priority=15)
@can_speak.changed_by(SEIZURE, priority=25)
def speechless(who: Combatant, level: int, book: bool) -> bool:
    return False


_ONLY_DROP = Text(
    "{name} is choking, and can do nothing but drop.", "{name} задыхается и может только упасть."
)
_NO_CONCENTRATION = Text(
    "{name} cannot concentrate while retching.", "{name} не может сосредоточиться из-за рвоты."
)
