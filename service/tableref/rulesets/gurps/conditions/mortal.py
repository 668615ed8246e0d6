"""Coma and heart attack."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.basics.clock import HOUR, MINUTE, in_words
from tableref.rulesets.gurps.basics.resistance import WITHSTAND
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import drop
from tableref.rulesets.gurps.conditions.helpless import SENSELESS
from tableref.rulesets.gurps.conditions.incapacitating import incapacitating
from tableref.rulesets.gurps.harm.aftermath import FATIGUED, INJURED
from tableref.rulesets.gurps.harm.courses import Course, keep
from tableref.rulesets.gurps.harm.death import DEATH, DIED, collapse
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.harm.inflicting import begin, lift
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import has_vitals, tires
from tableref.rulesets.gurps.state.traits import Attribute

COMA_TREATED = Fact(
    "coma-treated",
    Text(
        "{name} is treated, and may wake at the next roll.",
        "{name} получает лечение и может очнуться при следующем броске.",
    ),
)

BETWEEN_ROLLS = 12 * HOUR


def _sinks(play: Play, id: str) -> int:
    drop(play, id)
    return BETWEEN_ROLLS


def _wakes_or_worsens(play: Play, id: str) -> int:
    who = play[id]
    coma = who.ailment(COMA.id)
    may_wake = coma is None or coma.cycles_done <= 1
    if not may_wake and not _can_die(who):
        return BETWEEN_ROLLS
    ht = attribute(who, Attribute.HT)
    score = score_for(play, WITHSTAND if may_wake else DEATH, who, ht, deliberate=False)
    made = success_roll(play, score, success_alone).succeeded
    if may_wake and made:
        lift(play, id, COMA)
    elif may_wake:
        play.note(COMA.rule, _NEEDS_TREATMENT, id)
    elif not made:
        collapse(play, id, DIED, Condition.DEAD)
    return BETWEEN_ROLLS


COMA = incapacitating(
    "coma",
    Text("Coma", "Кома"),
    "B429",
    course=Course(
        begins=_sinks,
        comes_round=_wakes_or_worsens,
        mortal=True,
        resist_tags=(UNCONSCIOUSNESS_TAG,),
    ),
    falls=True,
    includes=(SENSELESS,),
    on_sheets=False,
    verified=False,
    does=Text(
        "Gets one HT roll to wake, after 12 hours. After a failure, rolls HT every 12 hours or"
        " dies, until treatment gives another roll to wake.",
        "Через 12 часов один бросок HT, чтобы очнуться. После провала каждые 12 часов бросает HT,"
        " чтобы выжить, пока лечение не даст новую попытку очнуться.",
    ),
)


def treat_coma(play: Play, id: str) -> None:
    if coma := play[id].ailment(COMA.id):
        keep(play, id, coma.but(cycles_done=0), COMA_TREATED)


def _heart_stops(play: Play, id: str) -> int:
    who = play[id]
    drop(play, id)
    if tires(who) and who.current_fp > -who.fp:
        play.emit(FATIGUED(points=who.current_fp + who.fp), id, current_fp=-who.fp)
    seconds = max(1, who.ht * MINUTE // 3)
    play.note(HEART_ATTACK.rule, _WILL_DIE, id, time=in_words(seconds))
    return seconds


def _time_is_up(play: Play, id: str) -> None:
    if _can_die(play[id]):
        collapse(play, id, DIED, Condition.DEAD)
    else:
        resuscitate(play, id)


def _has_no_heart(who: Combatant) -> bool:
    one_stuff = who.tolerance in (InjuryTolerance.DIFFUSE, InjuryTolerance.HOMOGENOUS)
    return one_stuff or not has_vitals(who)


HEART_ATTACK = incapacitating(
    "heart-attack",
    Text("Heart Attack", "Сердечный приступ"),
    "B429",
    course=Course(begins=_heart_stops, comes_round=_time_is_up, mortal=True, spares=_has_no_heart),
    falls=True,
    includes=(SENSELESS,),
    on_sheets=False,
    does=Text(
        "Drops to −1 × FP, and dies in HT/3 minutes unless resuscitated. A survivor has 0 HP at"
        " most. It spares the Diffuse, the Homogenous and those with No Vitals.",
        "FP падают до −1 × FP, и без реанимации через HT/3 минут наступает смерть. У выжившего не"
        " больше 0 HP. Не грозит рассеянным, однородным и тем, у кого нет жизненно важных органов.",
    ),
)


def resuscitate(play: Play, id: str) -> None:
    """End a heart attack."""
    begin(play, id, HEART_ATTACK.id)
    lift(play, id, HEART_ATTACK)
    if (hp := play[id].current_hp) > 0:
        play.emit(INJURED(points=hp), id, current_hp=0)


def _can_die(who: Combatant) -> bool:
    return can_die_of(Exposure(who, frozenset()))


_NEEDS_TREATMENT = Text(
    "{name} will not wake without treatment, and rolls HT every 12 hours to survive.",
    "{name} не очнётся без лечения и каждые 12 часов бросает HT, чтобы выжить.",
)
_WILL_DIE = Text(
    "Unless resuscitated, {name} dies in {time}.", "Без реанимации {name} умрёт через {time}."
).about("name", "time")
