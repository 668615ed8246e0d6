"""Treatment by a skill roll: bandaging, First Aid, resuscitation and surgery."""

from collections.abc import Iterable
from enum import auto

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmOnly, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Flag
from tableref.core.record import Outcome, Public, record
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.clock import HOUR, MINUTE, Pace, Spent, in_words
from tableref.rulesets.gurps.basics.named_skills import SkillUse, best_use, default_uses
from tableref.rulesets.gurps.basics.skills import known_skills
from tableref.rulesets.gurps.basics.success import (
    RESULT_WORDS,
    Result,
    Verdict,
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.death import DIED, collapse
from tableref.rulesets.gurps.harm.regaining import can_heal, heals_naturally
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
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying, stabilize
from tableref.rulesets.gurps.recovery.pass_time import pass_together, require_no_fight
from tableref.rulesets.gurps.recovery.physician import physician_skills, tech_level
from tableref.rulesets.gurps.recovery.rest import LEISURE_ROLLS
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.settings.recovery import TechLevel
from tableref.rulesets.gurps.state.combatant import Combatant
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

TREATMENT = RollKind("treatment", Text("Treatment", "Лечение"), FIRST_AID, under=True)

OPERATED_ON = Fact(
    "surgery-failed", Text("The operation on {name} fails.", "{name}: операция не удалась.")
)

NO_PHYSICIAN = NamedModifier(RESUSCITATION, Text("With First Aid", "Навыком Первой помощи"))
GRAVE_WOUND = NamedModifier(SURGERY, Text("Grave injury", "Тяжесть ранения"))
EARLIER_TRIES = NamedModifier(SURGERY, Text("Earlier operations", "Прежние операции"))

RESUSCITATION_TL = 7


class Treatment(Choice):
    """What a medic does. `FIRST_AID` includes `BANDAGE`, and either stops bleeding. `SURGERY` is
    for a mortal wound, and `RESUSCITATION` for drowning or a heart attack."""

    FIRST_AID = auto()
    """ru: Первая помощь"""
    BANDAGE = auto()
    """ru: Перевязка"""
    RESUSCITATION = auto()
    """ru: Реанимация"""
    SURGERY = auto()
    """ru: Операция"""


@record
class FirstAidOutcome(Outcome):
    """What a treatment did."""

    succeeded: bool
    """Whether it worked. A bandage with no bleeding to stop always does.
    ru: Успех | Лечение удалось. Перевязка без кровотечения удаётся всегда."""
    result: Result | None
    """How the medic's roll came out, if there was one.
    ru: Результат | Исход броска лекаря, если он был."""
    hp: int = 0
    """The HP that it restored or, below 0, cost.
    ru: HP | Сколько HP оно вернуло; отрицательное число — отняло."""
    seconds: Public[int]
    """How long it took.
    ru: Секунды | Сколько времени оно заняло."""

    odds_over = ("succeeded", "hp")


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
        return {
            Treatment.FIRST_AID: self._first_aid,
            Treatment.BANDAGE: self._bandage,
            Treatment.RESUSCITATION: self._resuscitate,
            Treatment.SURGERY: self._operate,
        }[self.treatment](play, patient)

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

    def _bandage(self, play: Play, patient: Combatant) -> FirstAidOutcome:
        bleeding = Emergency.BLEEDING in emergencies(patient)
        if not bleeding and not unbandaged(patient):
            raise _nothing_to_dress(patient)
        verdict = self._stanch(play, patient) if bleeding else None
        hp = bandage(play, patient.id) if self._work_for(play, MINUTE) else 0
        return FirstAidOutcome(
            succeeded=verdict is None or verdict.succeeded,
            result=verdict.result if verdict else None,
            hp=hp,
            seconds=MINUTE,
        )

    def _first_aid(self, play: Play, patient: Combatant) -> FirstAidOutcome:
        if not untreated(patient):
            return self._bandage(play, patient)
        medicine = medicine_at(tech_level(play, play[self.actor], self.tl))
        verdict, seconds = self._stanch(play, patient), medicine.minutes * MINUTE
        finished = self._work_for(play, seconds)
        hp = treat_shock(play, patient.id, verdict.result, medicine.hp) if finished else 0
        succeeded = finished and verdict.succeeded
        return FirstAidOutcome(succeeded=succeeded, result=verdict.result, hp=hp, seconds=seconds)

    def _stanch(self, play: Play, patient: Combatant) -> Verdict:
        """Bleeding is seen to first, so the roll comes before the time passes."""
        score = self._score(play, self._ways(play, "First Aid"))
        require_a_chance(score)
        verdict = success_roll(play, score)
        if verdict.succeeded:
            SAVED(play, Saved(patient, Emergency.BLEEDING))
        return verdict

    def _resuscitate(self, play: Play, patient: Combatant) -> FirstAidOutcome:
        needs = emergencies(patient)
        if needs.isdisjoint((Emergency.NO_BREATH, Emergency.NO_PULSE)):
            raise Illegal(RESUSCITATION, _BREATHES(name=patient.name), "action.treatment")
        medic, no_pulse = play[self.actor], Emergency.NO_PULSE in needs
        if no_pulse and tech_level(play, medic, self.tl) < RESUSCITATION_TL:
            raise Illegal(RESUSCITATION, _TOO_PRIMITIVE(tl=RESUSCITATION_TL), "action.tl")
        lines = NO_PHYSICIAN.lines(play.book, medic, -2 if self.knows_cpr and not no_pulse else -4)
        ways = [SkillUse(skill) for skill in physician_skills(medic)]
        ways += [
            SkillUse(way.ability, (*way.lines, *lines)) for way in self._ways(play, "First Aid")
        ]
        verdict = self._roll_after(play, MINUTE, ways)
        if verdict and verdict.succeeded:
            for emergency in (Emergency.NO_BREATH, Emergency.NO_PULSE):
                SAVED(play, Saved(play[patient.id], emergency))
        return _outcome(verdict, MINUTE)

    def _operate(self, play: Play, patient: Combatant) -> FirstAidOutcome:
        if not is_dying(patient):
            raise Illegal(SURGERY, _NOT_DYING(name=patient.name), "action.treatment")
        medic, ways = play[self.actor], self._ways(play, "Surgery")
        if not ways:
            raise Illegal(SURGERY, _NO_SURGEON(name=medic.name), "action.actor")
        multiples, failures = -patient.current_hp // patient.hp, patient.counted.failed_surgeries
        lines = [
            *GRAVE_WOUND.lines(play.book, medic, -4 if multiples >= 4 else -2 * (multiples == 3)),
            *EARLIER_TRIES.lines(play.book, medic, -2 * failures),
        ]
        require_a_chance(self._score(play, ways, lines))
        if not self._work_for(play, HOUR):
            return _outcome(None, HOUR)
        if not is_dying(play[patient.id]):
            return FirstAidOutcome(succeeded=True, result=None, seconds=HOUR)
        verdict = success_roll(play, self._score(play, ways, lines), success_alone)
        if verdict.succeeded:
            stabilize(play, patient.id)
        elif play.settings.failed_surgery_kills:
            play.note(FAILED_SURGERY, DIED.text, patient.id)
            collapse(play, patient.id, DIED, Condition.DEAD)
        else:
            play.note(FAILED_SURGERY, _ANOTHER_TRY)
            counted = play[patient.id].counting(failed_surgeries=failures + 1)
            play.emit(OPERATED_ON, patient.id, recuperation=counted)
        return _outcome(verdict, HOUR)

    def _roll_after(self, play: Play, seconds: int, ways: list[SkillUse]) -> Verdict | None:
        require_a_chance(self._score(play, ways))
        if not self._work_for(play, seconds):
            return None
        return success_roll(play, self._score(play, ways), success_alone)

    def _ways(self, play: Play, skill: str) -> list[SkillUse]:
        medic = play[self.actor]
        return [*map(SkillUse, known_skills(medic, skill)), *default_uses(play.book, medic, skill)]

    def _score(self, play: Play, ways: list[SkillUse], lines: Iterable[Line] = ()) -> Score:
        return best_use(play, TREATMENT, play[self.actor], ways, lines)

    def _work_for(self, play: Play, seconds: int) -> bool:
        """Says whether both lasted until the end."""
        if self.takes_time:
            brief = seconds < MINUTE
            paces = {self.target: Pace.RESTING, self.actor: Pace.ACTIVE}
            pass_together(play, {id: Spent(pace, brief) for id, pace in paces.items()}, seconds)
        lasted = not play[self.actor].helpless and not play[self.target].dead
        if not lasted:
            play.note(FIRST_AID, _UNFINISHED)
        return lasted


def _outcome(verdict: Verdict | None, seconds: int) -> FirstAidOutcome:
    if verdict is None:
        return FirstAidOutcome(succeeded=False, result=None, seconds=seconds)
    return FirstAidOutcome(succeeded=verdict.succeeded, result=verdict.result, seconds=seconds)


def _nothing_to_dress(patient: Combatant) -> Illegal:
    if patient.current_hp == patient.hp:
        return Illegal(FIRST_AID, _UNHURT(name=patient.name), "action.target")
    if not heals_naturally(patient):
        return Illegal(FIRST_AID, _DOES_NOT_HEAL(name=patient.name), "action.target")
    words = _BANDAGED if untreated(patient) else _TREATED
    return Illegal(ONE_TREATMENT, words(name=patient.name), "action.target")


_DOES = {
    Treatment.FIRST_AID: Text("gives First Aid", "оказывает первую помощь"),
    Treatment.BANDAGE: Text("bandages", "делает перевязку"),
    Treatment.RESUSCITATION: Text("tries resuscitation", "проводит реанимацию"),
    Treatment.SURGERY: Text("operates", "оперирует"),
}
_TREATS = Text("{medic} {does} for {time}: {how}.", "{medic} {does} {time}: {how}.")
_HP = Text("{hp:+} HP", "{hp:+} HP")
_BEYOND_HELP = Text(
    "{name} is dead, or no living thing. Only heal or edit can help.",
    "{name}: мёртвых и технику так не лечат. Помогут только действия «Лечение» и «Правка».",
)
_UNHURT = Text("{name} has lost no HP.", "{name}: потерянных HP нет.")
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
_ANOTHER_TRY = Text("Another operation can be tried, at −2.", "Операцию можно повторить с −2.")
_UNFINISHED = Text("The treatment is never finished.", "Лечение остаётся незаконченным.")
