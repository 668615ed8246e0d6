"""Resuscitation, and surgery on a mortal wound."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.tally import NamedModifier
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HOUR, MINUTE
from tableref.rulesets.gurps.basics.named_skills import SkillUse
from tableref.rulesets.gurps.basics.success import (
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.harm.death import DIED, collapse
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying, stabilize
from tableref.rulesets.gurps.recovery.physician import physician_skills
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.recovery.visit import FirstAidOutcome, Visit, outcome_of
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.health import Condition

RESUSCITATION = GURPS.rule("gurps.resuscitation", Text("Resuscitation", "Реанимация"), "B425")
SURGERY = GURPS.rule(
    "gurps.surgery",
    Text("Surgery on a mortal wound", "Операция при смертельной ране"),
    "B424",
    verified=False,
)
FAILED_SURGERY = GURPS.assumed(
    "gurps.failed-surgery",
    Text("What a failed operation does", "Последствия неудачной операции"),
    setting="failed_surgery_kills",
)

OPERATED_ON = Fact(
    "surgery-failed", Text("The operation on {name} fails.", "{name}: операция не удалась.")
)

NO_PHYSICIAN = NamedModifier(RESUSCITATION, Text("With First Aid", "Навыком Первой помощи"))
GRAVE_WOUND = NamedModifier(SURGERY, Text("Grave injury", "Тяжесть ранения"))
EARLIER_TRIES = NamedModifier(SURGERY, Text("Earlier operations", "Прежние операции"))

RESUSCITATION_TL = 7


def resuscitate(visit: Visit, *, knows_cpr: bool) -> FirstAidOutcome:
    play, patient = visit.play, visit.patient
    needs = emergencies(patient)
    if needs.isdisjoint((Emergency.NO_BREATH, Emergency.NO_PULSE)):
        raise Illegal(RESUSCITATION, _BREATHES(name=patient.name), "action.treatment")
    medic, no_pulse = visit.medic, Emergency.NO_PULSE in needs
    if no_pulse and visit.tech_level() < RESUSCITATION_TL:
        raise Illegal(RESUSCITATION, _TOO_PRIMITIVE(tl=RESUSCITATION_TL), "action.tl")
    lines = NO_PHYSICIAN.lines(play.book, medic, -2 if knows_cpr and not no_pulse else -4)
    ways = [SkillUse(skill) for skill in physician_skills(medic)]
    ways += [SkillUse(way.ability, (*way.lines, *lines)) for way in visit.ways("First Aid")]
    verdict = visit.roll_after(MINUTE, ways)
    if verdict and verdict.succeeded:
        for emergency in (Emergency.NO_BREATH, Emergency.NO_PULSE):
            SAVED(play, Saved(play[patient.id], emergency))
    return outcome_of(verdict, MINUTE)


def operate(visit: Visit) -> FirstAidOutcome:
    play, patient = visit.play, visit.patient
    if not is_dying(patient):
        raise Illegal(SURGERY, _NOT_DYING(name=patient.name), "action.treatment")
    medic, ways = visit.medic, visit.ways("Surgery")
    if not ways:
        raise Illegal(SURGERY, _NO_SURGEON(name=medic.name), "action.actor")
    multiples, failures = -patient.current_hp // patient.hp, patient.counted.failed_surgeries
    grave = GRAVE_WOUND.lines(play.book, medic, -4 if multiples >= 4 else -2 * (multiples == 3))
    lines = [
        *lines_telling_of(grave, patient.id),
        *EARLIER_TRIES.lines(play.book, medic, -2 * failures),
    ]
    require_a_chance(visit.score(ways, lines))
    if not visit.work_for(HOUR):
        return outcome_of(None, HOUR)
    if not is_dying(play[patient.id]):
        return FirstAidOutcome(succeeded=True, result=None, seconds=HOUR)
    verdict = success_roll(
        play, score_telling_of(visit.score(ways, lines), patient.id), success_alone
    )
    if verdict.succeeded:
        stabilize(play, patient.id)
    elif play.settings.failed_surgery_kills:
        play.note(FAILED_SURGERY, DIED.text, patient.id)
        collapse(play, patient.id, DIED, Condition.DEAD)
    else:
        play.note(FAILED_SURGERY, _ANOTHER_TRY)
        counted = play[patient.id].counting(failed_surgeries=failures + 1)
        play.emit(OPERATED_ON, patient.id, recuperation=counted)
    return outcome_of(verdict, HOUR)


_BREATHES = Text(
    "{name} has neither drowned nor had a heart attack. Choose another treatment.",
    "{name}: нет ни остановки дыхания, ни сердечного приступа. Выберите другое лечение.",
)
_TOO_PRIMITIVE = Text(
    "Restarting a heart takes medicine of TL {tl} or more.",
    "Чтобы запустить сердце, нужна медицина TL {tl} или выше.",
)
_NOT_DYING = Text(
    "{name} has no mortal wound. Choose another treatment.",
    "{name}: смертельной раны нет. Выберите другое лечение.",
)
_NO_SURGEON = Text(
    "{name} knows none of Surgery, Physician, Veterinary and First Aid.",
    "{name} не владеет ни Хирургией, ни Врачебным делом, ни Ветеринарией, ни Первой помощью.",
)
_ANOTHER_TRY = Text(
    "Another operation can be tried, at −2.", "Операцию можно повторить с −2."
).in_plain_sight()
