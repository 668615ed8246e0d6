"""Bleeding, an optional rule."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.moments import afflict
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE, STEP_ENDS, Step, comes_due, count, left_of
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, WOUNDED
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import has_blood
from tableref.rulesets.gurps.state.traits import Attribute

BLOOD_LOSS = GURPS.rule("gurps.bleeding", Text("Bleeding", "Кровотечение"), "B420")
WHICH_WOUNDS = GURPS.assumed(
    "gurps.bleeding-wounds", Text("Which wounds bleed", "Какие раны кровоточат"), setting="bleeding"
)

BLEEDING = GURPS.effect(
    "bleeding",
    BLOOD_LOSS,
    does=Text(
        "Rolls HT each minute, at -1 per 5 HP lost, or loses 1 HP, and 3 on a critical failure."
        " A critical success, three successes in a row or First Aid ends it.",
        "Каждую минуту бросает HT с −1 за каждые потерянные 5 HP или теряет 1 HP, а при критическом"
        " провале 3. Его останавливают критический успех, три успеха подряд или первая помощь.",
    ),
    levels=NO_LEVELS,
)

BLEEDING_ROLL = RollKind("bleeding", BLOOD_LOSS.title, BLOOD_LOSS, under=True, shared=True)
HP_LOST = NamedModifier(BLOOD_LOSS, Text("HP lost", "Потерянные HP"))

BEGAN = Fact("bleeding", Text("{name} is bleeding.", "{name} истекает кровью."))
STOPPED = Fact(
    "bleeding-stopped", Text("{name} stops bleeding.", "{name}: кровотечение остановилось.")
)

SUCCESSES_TO_STOP = 3
_HP_FOR = {Result.FAILURE: 1, Result.CRITICAL_FAILURE: 3}


def _can_bleed(who: Combatant) -> bool:
    return has_blood(who) and not who.vehicle and not who.dead and who.current_hp < who.hp


@WOUNDED.then(priority=76)
def a_wound_opens(play: Play, suffered: Suffered) -> None:
    if not play.settings.bleeding:
        return
    who, wound, kind = (
        play[suffered.who.id],
        suffered.harm.wound,
        suffered.harm.blow.hit.damage.type,
    )
    seared = kind in (DamageType.BURNING, DamageType.CORROSION) and wound.major_wound
    opened = (kind.pointed or kind is DamageType.CUTTING) and not wound.blunt_trauma
    a_thing = who.dx == 0 and who.tolerance is not InjuryTolerance.LIVING
    if wound.injury and (opened or seared) and _can_bleed(who) and not a_thing:
        count(play, who.id, bleeding_successes=0)
        if not BLEEDING.level(who):
            play.note(WHICH_WOUNDS, _IT_BLEEDS, who.id)
            afflict(play, who.id, BLEEDING, fact=BEGAN)


@comes_due
def the_minute_ends(who: Combatant) -> int | None:
    return left_of(MINUTE, who.counted.bleeding) if BLEEDING.level(who) else None


@STEP_ENDS.then(priority=16, rolls=[BLEEDING_ROLL, AFTERMATH_ROLLS])
def bleeds(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if not BLEEDING.level(step.who):
        count(play, who.id, bleeding=0, bleeding_successes=0)
    elif not _can_bleed(who):
        _stop(play, who.id)
    elif (seconds := who.counted.bleeding + step.seconds) < MINUTE:
        count(play, who.id, bleeding=seconds)
    else:
        _roll(play, who)


def _roll(play: Play, who: Combatant) -> None:
    lines = HP_LOST.lines(play.book, who, -((who.hp - who.current_hp) // 5))
    score = score_for(
        play, BLEEDING_ROLL, who, attribute(who, Attribute.HT), lines, deliberate=False
    )
    verdict = success_roll(play, score)
    successes = who.counted.bleeding_successes + 1 if verdict.succeeded else 0
    if verdict.result is Result.CRITICAL_SUCCESS or successes >= SUCCESSES_TO_STOP:
        _stop(play, who.id)
    else:
        count(play, who.id, bleeding=0, bleeding_successes=successes)
        injure(play, who.id, _HP_FOR.get(verdict.result, 0))


def _stop(play: Play, id: str) -> None:
    who = play[id]
    play.emit(
        STOPPED,
        id,
        effects=tuple(effect for effect in who.effects if effect.id != BLEEDING.id),
        recuperation=who.counting(bleeding=0, bleeding_successes=0),
    )


@emergencies.changed_by(BLEEDING, priority=16)
def needs_stanching(who: Combatant, level: int, book: frozenset[Emergency]) -> frozenset[Emergency]:
    return book | {Emergency.BLEEDING}


@SAVED.then_for(BLEEDING, priority=16)
def is_stanched(play: Play, saved: Saved, level: int) -> None:
    if saved.emergency is Emergency.BLEEDING:
        _stop(play, saved.who.id)


_IT_BLEEDS = Text(
    "The wound bleeds: {name} rolls HT each minute until it stops.",
    "Рана кровоточит: {name} каждую минуту бросает HT, пока кровь не остановится.",
)
