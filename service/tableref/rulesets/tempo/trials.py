"""Tests: dice, skill and modifiers against 15, or against another's result."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tableref.core.errors import Code, Refusal, Unknown
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.notation import folded
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, Score, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.state import Combatant
from tableref.rulesets.tempo.zones import require_known_zones

BASIC_TEST = TEMPO.rule(
    "tempo.basic-test", Text("A test succeeds at 15", "Тест успешен при РТ от 15")
)
OPPOSED_TEST = TEMPO.rule(
    "tempo.opposed-test", Text("A tie goes to the defender", "При равенстве побеждает защита")
)
TEST_DICE = TEMPO.assumed(
    "tempo.test-dice", Text("The dice of a test", "Кубики теста"), setting="test_dice"
)
SUCCESS_LEVEL = TEMPO.assumed(
    "tempo.success-level", Text("Success level", "Успешность"), setting="success_level_step"
)
ORDINARY_SKILL = TEMPO.assumed(
    "tempo.ordinary-skill",
    Text("Ordinary skill", "Навык обычного человека"),
    setting="ordinary_skill",
)
WOUND_PENALTY = TEMPO.assumed(
    "tempo.wound-penalty", Text("Wounds", "Раны"), setting="wound_penalty"
)
WOUNDED_LIMB = TEMPO.rule(
    "tempo.wounded-limb",
    Text("A wounded limb's wounds count thrice", "Раны конечности считаются втрое"),
)
OUT_OF_STANCE = TEMPO.assumed(
    "tempo.out-of-stance",
    Text("No compensation", "Без компенсации"),
    setting="out_of_stance_penalty",
)

STANCE_REGAINED = Fact(
    "stance-regained", Text("{name} is back in stance.", "{name} снова в стойке.")
)

SUCCESS = 15

# Skills that a fighter has a field for, by the names that a test may call them.
_FIELD_SKILLS = {"melee": Text("Melee", "Ближний бой")}
_SKILL = Text("Skill", "Навык")


class Ability(NamedTuple):
    """A skill. Its level is None where the fighter does not give it."""

    level: int | None
    label: Words = _SKILL


@dataclass(frozen=True, slots=True)
class Trial:
    """A fighter about to make a test, and the limbs that it takes."""

    settings: Settings
    fighter: Combatant
    limbs: tuple[str, ...]


ANY_TEST = Tally[Trial]()


@ANY_TEST.line(WOUND_PENALTY)
def wounds(trial: Trial) -> int | None:
    return trial.settings.wound_penalty * trial.fighter.wound_count or None


@ANY_TEST.line(WOUNDED_LIMB)
def wounded_limb(trial: Trial) -> int | None:
    """These wounds are counted once already."""
    in_limbs = sum(trial.fighter.wounds_in(limb) for limb in set(trial.limbs))
    return 2 * trial.settings.wound_penalty * in_limbs or None


@ANY_TEST.line(OUT_OF_STANCE)
def out_of_stance(trial: Trial) -> int | None:
    return trial.settings.out_of_stance_penalty if trial.fighter.out_of_stance else None


def own_skill(fighter: Combatant, field: str) -> Ability:
    return Ability(getattr(fighter, field), _FIELD_SKILLS[field])


def find_ability(fighter: Combatant | None, wanted: SkillOrLevel, field: str) -> Ability:
    if wanted.name is None:
        return Ability(wanted.level)
    if fighter is None:
        raise Refusal(Code.MISSING_FIELD, _WHOSE(skill=wanted.name), field=field, accepted=_A_LEVEL)
    name = folded(wanted.name)
    for skill in fighter.skills:
        if folded(skill.name) == name:
            return Ability(skill.level, skill.name)
    for own, label in _FIELD_SKILLS.items():
        if name in (own, folded(label.ru)):
            return own_skill(fighter, own)
    raise Unknown(
        _SKILL_WORD, wanted.name, [*_FIELD_SKILLS, *(s.name for s in fighter.skills)], field
    )


def rating(
    play: Play,
    kind: RollKind,
    fighter: Combatant | None,
    ability: Ability,
    lines: Iterable[Line] = (),
    limbs: tuple[str, ...] = (),
) -> Score:
    """What is added to the dice: the skill, what hinders any test, and then these lines."""
    # A level of ours is a line, not the base, so that it shows as assumed.
    own = [Line(ORDINARY_SKILL, play.settings.ordinary_skill)] if ability.level is None else []
    if fighter:
        require_known_zones(play, fighter)
        own += ANY_TEST.lines(play.book, Trial(play.settings, fighter, limbs))
    who = fighter.id if fighter else None
    return play.tally(kind, who, ability.level or 0, ability.label, [*own, *lines])


def roll_test(
    play: Play,
    score: Score,
    matters: Callable[[int], Hashable] | None = None,
    needed: int | None = SUCCESS,
) -> int:
    """The test result. It is judged against `needed`, if anything is."""
    result = play.roll(score, play.settings.test_dice, matters)
    if needed is not None:
        play.judge("SUCCESS" if result >= needed else "FAILURE", result - needed)
    if score.who:
        play.emit(STANCE_REGAINED, score.who, out_of_stance=False)
    return result


def success_level(settings: Settings, result: int) -> int:
    """0 for a failure."""
    return max(0, 1 + (result - SUCCESS) // settings.success_level_step)


_SKILL_WORD = Text("skill", "навык")
_WHOSE = Text(
    'Nobody is named whose "{skill}" this could be.', "Не указано, чей это навык «{skill}»."
)
_A_LEVEL = Text(
    "a level, or a name together with a fighter's id", "уровень либо название и id бойца"
)
