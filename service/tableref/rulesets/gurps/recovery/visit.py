"""A medic at work on a patient: the skill roll, the time that it takes, and the outcome."""

from collections.abc import Iterable
from dataclasses import dataclass

from tableref.core.keys import RollKind
from tableref.core.record import OfTarget, Outcome, Public, record
from tableref.core.tally import Line, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE, Pace, Spent
from tableref.rulesets.gurps.basics.named_skills import SkillUse, best_use, default_uses
from tableref.rulesets.gurps.basics.skills import known_skills
from tableref.rulesets.gurps.basics.success import (
    Result,
    Verdict,
    require_a_chance,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.recovery.dressing import (
    FIRST_AID,
)
from tableref.rulesets.gurps.recovery.pass_time import pass_together
from tableref.rulesets.gurps.recovery.physician import tech_level
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant

TREATMENT = RollKind("treatment", Text("Treatment", "Лечение"), FIRST_AID, under=True)


@record
class FirstAidOutcome(Outcome):
    """What a treatment did."""

    succeeded: bool
    """Whether it worked. A bandage with no bleeding to stop always does.
    ru: Успех | Лечение удалось. Перевязка без кровотечения удаётся всегда."""
    result: Result | None
    """How the medic's roll came out, if there was one.
    ru: Результат | Исход броска лекаря, если он был."""
    hp: OfTarget[int] = 0
    """The HP that it restored or, below 0, cost.
    ru: HP | Сколько HP оно вернуло; отрицательное число — отняло."""
    seconds: Public[int]
    """How long it took.
    ru: Секунды | Сколько времени оно заняло."""

    odds_over = ("succeeded", "hp")


def outcome_of(verdict: Verdict | None, seconds: int) -> FirstAidOutcome:
    if verdict is None:
        return FirstAidOutcome(succeeded=False, result=None, seconds=seconds)
    return FirstAidOutcome(succeeded=verdict.succeeded, result=verdict.result, seconds=seconds)


@dataclass(frozen=True, slots=True)
class Visit:
    play: Play
    actor: str
    target: str
    tl: int | None
    takes_time: bool

    @property
    def medic(self) -> Combatant:
        return self.play[self.actor]

    @property
    def patient(self) -> Combatant:
        return self.play[self.target]

    def tech_level(self) -> int:
        return tech_level(self.play, self.medic, self.tl)

    def ways(self, skill: str) -> list[SkillUse]:
        known = map(SkillUse, known_skills(self.medic, skill))
        return [*known, *default_uses(self.play.book, self.medic, skill)]

    def score(self, ways: list[SkillUse], lines: Iterable[Line] = ()) -> Score:
        return best_use(self.play, TREATMENT, self.medic, ways, lines)

    def roll_after(self, seconds: int, ways: list[SkillUse]) -> Verdict | None:
        require_a_chance(self.score(ways))
        if not self.work_for(seconds):
            return None
        return success_roll(self.play, self.score(ways), success_alone)

    def work_for(self, seconds: int) -> bool:
        """Says whether both lasted until the end."""
        if self.takes_time:
            paces = {self.target: Pace.RESTING, self.actor: Pace.ACTIVE}
            spending = {id: Spent(pace, brief=seconds < MINUTE) for id, pace in paces.items()}
            pass_together(self.play, spending, seconds)
        lasted = not self.medic.helpless and not self.patient.dead
        if not lasted:
            self.play.note(FIRST_AID, _UNFINISHED)
        return lasted


_UNFINISHED = Text("The treatment is never finished.", "Лечение остаётся незаконченным.")
