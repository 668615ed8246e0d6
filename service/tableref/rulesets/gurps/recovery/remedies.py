"""Treating poison, and those who will not wake by themselves."""

from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE
from tableref.rulesets.gurps.basics.named_skills import SkillUse
from tableref.rulesets.gurps.harm.treatment import (
    TREATING_POISON,
    cyclic_attacks,
    end_cycles,
    poisons_helped,
    treat_poisons,
)
from tableref.rulesets.gurps.recovery.dressing import medicine_at
from tableref.rulesets.gurps.recovery.physician import (
    MEDICAL_CARE,
    physician_skills,
    require_a_physician,
)
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.recovery.visit import FirstAidOutcome, Visit, outcome_of
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.ailments import Remedy

TIME_TAKEN = GURPS.assumed(
    "gurps.treatment-time",
    Text(
        "Medical care takes as long as First Aid, and an antidote 10 seconds",
        "Врачебная помощь длится столько же, сколько первая, а противоядие дают за 10 секунд",
    ),
)

MAY_WAKE = Fact(
    "may-wake",
    Text("{name} will have another chance to wake.", "{name} получает новую возможность очнуться."),
)

A_MOMENT = 10


def induce_vomiting(visit: Visit) -> FirstAidOutcome:
    if not poisons_helped(visit.patient, Remedy.VOMITING):
        raise _no_use(visit)
    verdict = visit.roll_after(A_MOMENT, visit.ways("First Aid"))
    if verdict and verdict.succeeded:
        treat_poisons(visit.play, visit.target, Remedy.VOMITING)
    return outcome_of(verdict, A_MOMENT)


def give_care(visit: Visit) -> FirstAidOutcome:
    play, patient = visit.play, visit.patient
    will_not_wake = patient.failed_to_wake or Emergency.WILL_NOT_WAKE in emergencies(patient)
    if not will_not_wake and not poisons_helped(patient, Remedy.MEDICAL_CARE):
        raise Illegal(MEDICAL_CARE, _NO_NEED(name=patient.name), "action.treatment")
    require_a_physician(visit.medic, "action.actor")
    tl = visit.tech_level()
    seconds = MINUTE * medicine_at(tl).minutes
    play.note(TIME_TAKEN, TIME_TAKEN.title)
    verdict = visit.roll_after(seconds, [*map(SkillUse, physician_skills(visit.medic))])
    if verdict and verdict.succeeded:
        treat_poisons(play, patient.id, Remedy.MEDICAL_CARE, tech_level=tl)
        play.emit(MAY_WAKE, patient.id, failed_to_wake=False)
        SAVED(play, Saved(visit.patient, Emergency.WILL_NOT_WAKE))
    return outcome_of(verdict, seconds)


def give_antidote(visit: Visit, *, bonus: int, cures: bool) -> FirstAidOutcome:
    if not bonus and not cures:
        raise Refusal(Code.MISSING_FIELD, _WHAT_DOES_IT_DO, field="action.bonus")
    helps = bonus and poisons_helped(visit.patient, Remedy.ANTIDOTE)
    if not helps and not (cures and cyclic_attacks(visit.patient)):
        raise _no_use(visit)
    visit.play.note(TIME_TAKEN, TIME_TAKEN.title)
    given = visit.work_for(A_MOMENT)
    if given and bonus:
        treat_poisons(visit.play, visit.target, Remedy.ANTIDOTE, bonus)
    if given and cures:
        end_cycles(visit.play, visit.target)
    return FirstAidOutcome(succeeded=given, result=None, seconds=A_MOMENT)


def _no_use(visit: Visit) -> Illegal:
    return Illegal(TREATING_POISON, _NO_USE(name=visit.patient.name), "action.treatment")


_NO_USE = Text(
    "{name} has no poison that this could still help with. Choose another treatment.",
    "{name}: нет яда, от которого это ещё могло бы помочь. Выберите другое лечение.",
)
_NO_NEED = Text(
    "{name} has no untreated poison, and needs no help to wake. A physician's care of wounds goes"
    " in pass-time.",
    "{name}: нет ни яда без лечения, ни комы. Уход врача за ранами указывают при пропуске времени.",
)
_WHAT_DOES_IT_DO = Text(
    "Say what the antidote does: give its `bonus`, or `endsCycles`.",
    "Укажите действие противоядия: `bonus` или `endsCycles`.",
)
