"""Treatment by a skill roll: bandaging, First Aid, and the choice among the others."""

from collections.abc import Callable
from enum import auto
from functools import partial
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmOnly, OwnCombatant
from tableref.core.model import Choice, CombatantId, Flag, Whole
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.clock import MINUTE, in_words
from tableref.rulesets.gurps.basics.success import (
    RESULT_WORDS,
    Verdict,
    require_a_chance,
    success_roll,
)
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.regaining import can_heal, heals_naturally, most_hp
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.recovery.dressing import (
    FIRST_AID,
    HP_RESTORED,
    ONE_TREATMENT,
    bandage,
    medicine_at,
    treat_shock,
    unbandaged,
    untreated,
)
from tableref.rulesets.gurps.recovery.lifesaving import operate, resuscitate
from tableref.rulesets.gurps.recovery.pass_time import require_no_fight
from tableref.rulesets.gurps.recovery.remedies import give_antidote, give_care, induce_vomiting
from tableref.rulesets.gurps.recovery.rest import LEISURE_ROLLS
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.recovery.visit import TREATMENT, FirstAidOutcome, Visit
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.settings.recovery import TechLevel
from tableref.rulesets.gurps.state.combatant import Combatant


class Treatment(Choice):
    """What a medic does. `FIRST_AID` includes `BANDAGE`, and either stops bleeding. `SURGERY` is
    for a mortal wound, and `RESUSCITATION` for drowning or a heart attack. The last three help
    against poison, and `MEDICAL_CARE` also whoever will not wake without treatment."""

    FIRST_AID = auto()
    """ru: Первая помощь"""
    BANDAGE = auto()
    """ru: Перевязка"""
    RESUSCITATION = auto()
    """ru: Реанимация"""
    SURGERY = auto()
    """ru: Операция"""
    VOMITING = auto()
    """ru: Вызвать рвоту"""
    MEDICAL_CARE = auto()
    """ru: Врачебная помощь"""
    ANTIDOTE = auto()
    """ru: Противоядие"""


@GURPS.action(
    "first-aid",
    FIRST_AID.title,
    timing=Timing.ANY_TIME,
    rolls=[TREATMENT, HP_RESTORED, LEISURE_ROLLS, AFTERMATH_ROLLS],
    example={
        "combatants": [
            {"id": "ann", "skills": [{"name": "First Aid", "level": 12}]},
            {"id": "bob", "currentHp": 2},
        ],
        "action": {"actor": "ann", "target": "bob"},
    },
)
class FirstAid(Action):
    """Treat someone out of a fight. The time that it takes passes for the medic and the patient.
    ru: Лечение вне боя. Время, которое оно занимает, проходит для лекаря и пациента."""

    actor: OwnCombatant[CombatantId]
    """The medic.
    ru: Кто действует | Лекарь."""
    target: Anyone[CombatantId]
    """The patient, who may be the medic.
    ru: Цель | Пациент. Им может быть и сам лекарь."""
    treatment: Anyone[Treatment] = Treatment.FIRST_AID
    """What is done.
    ru: Лечение | Что делает лекарь."""
    tl: GmOnly[TechLevel | None] = None
    """The tech level of the medicine. Without it, the one in the skill's name, or else the setting.
    ru: TL | Технологический уровень медицины. По умолчанию из названия навыка или из настроек."""
    knows_cpr: GmOnly[Flag] = False
    """Whether the medic is trained in CPR, which makes First Aid -2 and not -4 on the drowned.
    ru: Владеет СЛР | Лекарь обучен сердечно-лёгочной реанимации: Первая помощь захлебнувшемуся идёт
    с −2, а не с −4."""
    bonus: GmOnly[Annotated[int, Whole(0, 100)]] = 0
    """An antidote's bonus to resist the poison.
    ru: Бонус противоядия | Бонус противоядия к сопротивлению яду."""
    ends_cycles: GmOnly[Flag] = False
    """Whether the antidote is the remedy that stops a Cyclic attack.
    ru: Прекращает циклы | Это то самое средство, которое останавливает циклическую атаку."""
    takes_time: GmOnly[Flag] = True
    """Whether its time passes now. Turn it off to pass that for everyone with `pass-time`.
    ru: Время идёт | Время лечения проходит сразу. Отключите, чтобы пропустить его для всех через
    `pass-time`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_no_fight(actor)
        require_able(actor)

    def resolve(self, play: Play) -> FirstAidOutcome:
        patient = play[self.target]
        require_no_fight(patient)
        if not can_heal(patient):
            raise Illegal(FIRST_AID, _BEYOND_HELP(name=patient.name), "action.target")
        visit = Visit(play, self.actor, self.target, self.tl, self.takes_time)
        procedures: dict[Treatment, Callable[[Visit], FirstAidOutcome]] = {
            Treatment.FIRST_AID: _first_aid,
            Treatment.BANDAGE: _bandage,
            Treatment.RESUSCITATION: partial(resuscitate, knows_cpr=self.knows_cpr),
            Treatment.SURGERY: operate,
            Treatment.VOMITING: induce_vomiting,
            Treatment.MEDICAL_CARE: give_care,
            Treatment.ANTIDOTE: partial(give_antidote, bonus=self.bonus, cures=self.ends_cycles),
        }
        return procedures[self.treatment](visit)

    def summary(self, play: Play, outcome: FirstAidOutcome) -> Words:
        how: list[Words] = [RESULT_WORDS[outcome.result]] if outcome.result else []
        if outcome.hp:
            how.append(_HP(hp=outcome.hp))
        return _TREATS(
            medic=play[self.actor].name,
            does=_DOES[self.treatment],
            time=in_words(outcome.seconds),
            how=[*how, worst_condition(play[self.target])],
        )


def _bandage(visit: Visit) -> FirstAidOutcome:
    play, patient = visit.play, visit.patient
    bleeding = Emergency.BLEEDING in emergencies(patient)
    if not bleeding and not unbandaged(patient):
        raise _nothing_to_dress(patient)
    verdict = _stanch(visit) if bleeding else None
    hp = bandage(play, patient.id) if visit.work_for(MINUTE) else 0
    return FirstAidOutcome(
        succeeded=verdict is None or verdict.succeeded,
        result=verdict.result if verdict else None,
        hp=hp,
        seconds=MINUTE,
    )


def _first_aid(visit: Visit) -> FirstAidOutcome:
    play, patient = visit.play, visit.patient
    if not untreated(patient):
        return _bandage(visit)
    medicine = medicine_at(visit.tech_level())
    verdict, seconds = _stanch(visit), medicine.minutes * MINUTE
    finished = visit.work_for(seconds)
    hp = treat_shock(play, patient.id, verdict.result, medicine.hp) if finished else 0
    succeeded = finished and verdict.succeeded
    return FirstAidOutcome(succeeded=succeeded, result=verdict.result, hp=hp, seconds=seconds)


def _stanch(visit: Visit) -> Verdict:
    """Bleeding is seen to first, so the roll comes before the time passes."""
    play, patient = visit.play, visit.patient
    score = visit.score(visit.ways("First Aid"))
    require_a_chance(score)
    verdict = success_roll(play, score)
    if verdict.succeeded:
        SAVED(play, Saved(patient, Emergency.BLEEDING))
    return verdict


def _nothing_to_dress(patient: Combatant) -> Illegal:
    if patient.current_hp == patient.hp:
        return Illegal(FIRST_AID, _UNHURT(name=patient.name), "action.target")
    if patient.current_hp >= most_hp(patient):
        return Illegal(FIRST_AID, _STILL_AT_WORK(name=patient.name), "action.target")
    if not heals_naturally(patient):
        return Illegal(FIRST_AID, _DOES_NOT_HEAL(name=patient.name), "action.target")
    words = _BANDAGED if untreated(patient) else _TREATED
    return Illegal(ONE_TREATMENT, words(name=patient.name), "action.target")


_DOES = {
    Treatment.FIRST_AID: Text("gives First Aid", "оказывает первую помощь"),
    Treatment.BANDAGE: Text("bandages", "делает перевязку"),
    Treatment.RESUSCITATION: Text("tries resuscitation", "проводит реанимацию"),
    Treatment.SURGERY: Text("operates", "оперирует"),
    Treatment.VOMITING: Text("induces vomiting", "вызывает рвоту"),
    Treatment.MEDICAL_CARE: Text("gives medical care", "оказывает врачебную помощь"),
    Treatment.ANTIDOTE: Text("gives an antidote", "даёт противоядие"),
}
_TREATS = Text(
    "{medic} {does}, which takes {time}: {how}.", "{medic} {does}, это занимает {time}: {how}."
).in_plain_sight("time")
_HP = Text("{hp:+} HP", "{hp:+} HP").about("target", "hp")
_BEYOND_HELP = Text(
    "{name} is dead, or no living thing. Only heal or edit can help.",
    "{name}: мёртвых и технику так не лечат. Помогут только действия «Лечение» и «Правка».",
)
_UNHURT = Text("{name} has lost no HP.", "{name}: потерянных HP нет.")
_STILL_AT_WORK = Text(
    "{name} cannot heal until the Cyclic attack has run its course, or met its remedy.",
    "{name} не исцелится, пока циклическая атака не закончится или не будет остановлена.",
)
_DOES_NOT_HEAL = Text(
    "{name} regains no HP from First Aid. Magic or repair is given with heal.",
    "{name} не восстанавливает HP от первой помощи. Для магии и ремонта есть действие «Лечение».",
)
_BANDAGED = Text(
    "{name}'s wounds are bandaged already. First Aid can still be given.",
    "{name}: раны уже перевязаны. Ещё можно оказать первую помощь.",
)
_TREATED = Text(
    "{name}'s wounds have had their First Aid. The rest takes pass-time, and any physician.",
    "{name}: первая помощь по этим ранам уже оказана. Дальше нужны покой или врач (`pass-time`).",
)
