"""A physician's care, and the tech level of any medicine."""

import re

from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import (
    DAY,
    STEP_ENDS,
    Spent,
    Step,
    comes_due_as_spent,
    count,
    left_of,
)
from tableref.rulesets.gurps.basics.skills import Ability, best_score, known_skills
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.harm.regaining import (
    healing_multiple,
    heals_naturally,
    needs_healing,
    regain_hp,
)
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

MEDICAL_CARE = GURPS.rule(
    "gurps.medical-care", Text("A physician's care", "Уход врача"), "B424", verified=False
)
USUAL_TL = GURPS.assumed(
    "gurps.medical-tl", Text("The tech level of medicine", "TL медицины"), setting="medical_tl"
)

CARE = RollKind("medical-care", MEDICAL_CARE.title, MEDICAL_CARE, under=True, shared=True)

COMPETENT = 12
DAYS_BETWEEN_ROLLS = (7, 7, 7, 7, 3, 2, 1)
"""By tech level. The last holds for any higher."""
HP_FROM_CARE = {Result.CRITICAL_SUCCESS: 2, Result.SUCCESS: 1}

_MEDICAL_SKILLS = ("First Aid", "Physician", "Surgery")
_TL_IN_A_NAME = re.compile(r"/ ?(?:TL|ТУ) ?(\d{1,2})", re.IGNORECASE)


def physician_skills(who: Combatant) -> list[Ability]:
    return known_skills(who, "Physician", "Esoteric Medicine")


def require_a_physician(who: Combatant, field: str) -> None:
    if not physician_skills(who):
        raise Illegal(MEDICAL_CARE, _NO_PHYSICIAN(name=who.name), field)


def tech_level(play: Play, medic: Combatant, given: int | None) -> int:
    """The action's, or else that in the name of a skill such as `First Aid/TL3`, or the usual."""
    if given is not None:
        return given
    for name in _MEDICAL_SKILLS:
        if (skill := medic.skill(name)) and (found := _TL_IN_A_NAME.search(skill.name)):
            return int(found[1])
    play.note(USUAL_TL, _TAKEN_AS, tl=play.settings.medical_tl)
    return play.settings.medical_tl


def care_bonus(play: Play, spent: Spent) -> int:
    """To the patient's own daily roll."""
    physician = _on_duty(play, spent)
    return int(any(s.level >= COMPETENT for s in physician_skills(physician))) if physician else 0


def _on_duty(play: Play, spent: Spent) -> Combatant | None:
    return play[spent.physician] if spent.physician and not play[spent.physician].helpless else None


def _is_a_patient(who: Combatant, spent: Spent) -> bool:
    tended = bool(spent.physician) and heals_naturally(who)
    return tended and needs_healing(who) and not is_dying(who)


def _interval(spent: Spent) -> int:
    return DAY * DAYS_BETWEEN_ROLLS[min(spent.tl or 0, len(DAYS_BETWEEN_ROLLS) - 1)]


@comes_due_as_spent
def the_next_visit(play: Play, who: Combatant, spent: Spent) -> int | None:
    return left_of(_interval(spent), who.counted.care) if _is_a_patient(who, spent) else None


@STEP_ENDS.then(priority=46)
def tends_the_patient(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if not (_is_a_patient(step.who, step.spent) and _is_a_patient(who, step.spent)):
        return
    seconds = who.counted.care + step.seconds
    due = seconds >= _interval(step.spent)
    count(play, who.id, care=0 if due else seconds)
    if due and (physician := _on_duty(play, step.spent)):
        result = success_roll(
            play, best_score(play, CARE, physician, physician_skills(physician))
        ).result
        if result in HP_FROM_CARE:
            regain_hp(play, who.id, HP_FROM_CARE[result] * healing_multiple(who))
        elif result is Result.CRITICAL_FAILURE:
            injure(play, who.id, 1)


_NO_PHYSICIAN = Text(
    "{name} knows neither Physician nor Esoteric Medicine. Name someone who does.",
    "{name} не владеет ни Врачебным делом, ни Эзотерической медициной. Укажите врача.",
)
_TAKEN_AS = Text(
    "Medicine is taken to be of TL {tl}.", "TL медицины принят равным {tl}."
).in_plain_sight("tl")
