"""What a medic can do for a heart attack or a coma."""

from tableref.rulesets.gurps.conditions.mortal import COMA, HEART_ATTACK, resuscitate, treat_coma
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant


@emergencies.changed_by(HEART_ATTACK, priority=36)
def has_no_pulse(who: Combatant, level: int, book: frozenset[Emergency]) -> frozenset[Emergency]:
    return book | {Emergency.NO_PULSE}


@SAVED.then_for(HEART_ATTACK, priority=36)
def the_heart_beats_again(play: Play, saved: Saved, level: int) -> None:
    if saved.emergency is Emergency.NO_PULSE:
        resuscitate(play, saved.who.id)


@emergencies.changed_by(COMA, priority=46)
def needs_a_physician(
    who: Combatant, level: int, book: frozenset[Emergency]
) -> frozenset[Emergency]:
    coma = who.ailment(COMA.id)
    return book | {Emergency.WILL_NOT_WAKE} if coma and coma.cycles_done else book


@SAVED.then_for(COMA, priority=46)
def may_wake_again(play: Play, saved: Saved, level: int) -> None:
    if saved.emergency is Emergency.WILL_NOT_WAKE:
        treat_coma(play, saved.who.id)
