"""Tests: dice, skill and modifiers against 15, or against another's result."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tableref.core.errors import Code, Refusal, Unknown, titles_of
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.notation import folded
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier, Score, Tally
from tableref.core.telling import in_plain_sight
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.settings import Settings
from tableref.rulesets.tempo.state import FIRING, Combatant, Deed, Stance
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
    Text(
        "Wound modifiers are tripled for actions with a wounded limb",
        "Модификаторы за раны утраиваются для действий раненой конечностью",
    ),
)
# The text triples the penalty, but the size of it and the choice of wounds are ours.
LIMB_WOUNDS = TEMPO.assumed(
    "tempo.limb-wounds",
    Text(
        "Wounds of the limb in use count triple", "Раны задействованной конечности считаются втрое"
    ),
    setting="wound_penalty",
)
OUT_OF_STANCE = TEMPO.assumed(
    "tempo.out-of-stance",
    Text("Out of stance, with no compensation", "Вне положения атаки, без компенсации"),
    setting="out_of_stance_penalty",
)
AFTER_COMBO = TEMPO.rule(
    "tempo.after-combo", Text("No compensation after a combo", "Без компенсации после связки")
)
STANCE_ONCE = TEMPO.assumed(
    "tempo.stance-once",
    Text(
        "Being out of stance lasts for the test of one action or parry",
        "Штраф за выход из положения атаки действует на одно действие или парирование",
    ),
)
SIMULTANEOUS = TEMPO.rule(
    "tempo.simultaneous", Text("Simultaneous actions", "Совмещённые действия")
)
CONCENTRATING = TEMPO.assumed(
    "tempo.concentrating",
    Text("Concentrating on something else", "Концентрация на чём-то другом"),
)

STANCE_REGAINED = Fact(
    "stance-regained", Text("{name} is back in stance.", "{name} снова в положении атаки.")
)

SUCCESS = 15
EXTRA_ACTION = -3
COMBO_PENALTY = -3
LIMB_MULTIPLE = 3

# Skills that a fighter has a field for, by the names that a test may call them.
FIELD_SKILLS = {
    "melee": Text("Melee", "Ближний бой"),
    "shooting": Text("Shooting", "Стрельба"),
    "stealth": Text("Stealth", "Маскировка"),
    "attention": Text("Attention", "Внимательность"),
}
_SKILL = Text("Skill", "Навык")
TEMPO.effects.skills += FIELD_SKILLS

MELEE_TAG = TEMPO.tag("melee", Text("Melee attacks", "Атаки в ближнем бою"))
RANGED_TAG = TEMPO.tag("ranged", Text("Shots", "Выстрелы"))

UNSTATED_SKILL = NamedModifier(ORDINARY_SKILL, shows_zero=True)


class Ability(NamedTuple):
    """A skill. Its level is None where the fighter does not give it."""

    level: int | None
    label: Words = _SKILL
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Trial:
    """A fighter about to make a test, and the limbs that it takes."""

    settings: Settings
    fighter: Combatant
    limbs: tuple[str, ...]
    deed: Deed | None

    @property
    def who(self) -> Combatant:
        return self.fighter


ANY_TEST = Tally[Trial]()


@ANY_TEST.line(WOUND_PENALTY)
def wounds(trial: Trial) -> int | None:
    return trial.settings.wound_penalty * trial.fighter.wound_count or None


@ANY_TEST.line(LIMB_WOUNDS)
def wounded_limb(trial: Trial) -> int | None:
    """These wounds are counted once already."""
    in_limbs = sum(trial.fighter.wounds_in(limb) for limb in set(trial.limbs))
    return (LIMB_MULTIPLE - 1) * trial.settings.wound_penalty * in_limbs or None


@ANY_TEST.line(OUT_OF_STANCE)
def out_of_stance(trial: Trial) -> int | None:
    is_out = trial.fighter.stance is Stance.OUT_OF_STANCE
    return trial.settings.out_of_stance_penalty if is_out else None


@ANY_TEST.line(AFTER_COMBO)
def after_combo(trial: Trial) -> int | None:
    return COMBO_PENALTY if trial.fighter.stance is Stance.AFTER_COMBO else None


@ANY_TEST.line(SIMULTANEOUS)
def simultaneous(trial: Trial) -> int | None:
    """A shot on the move has a modifier of its own in place of this one."""
    if not (trial.deed and (together := trial.fighter.simultaneous)):
        return None
    counted = [d for d in together.actions if not (d is Deed.MOVE and trial.deed in FIRING)]
    return EXTRA_ACTION * max(0, len(counted) - 1) or None


@ANY_TEST.line(CONCENTRATING)
def concentrating(trial: Trial) -> int | None:
    return EXTRA_ACTION if trial.fighter.concentrating and trial.deed is not Deed.SEARCH else None


def own_skill(fighter: Combatant, field: str) -> Ability:
    return Ability(getattr(fighter, field), FIELD_SKILLS[field], field)


def chosen_skill(fighter: Combatant, wanted: SkillOrLevel | None, usual: str) -> Ability:
    """The skill that an action's field `skill` asks for, or else the usual one."""
    return find_ability(fighter, wanted, "action.skill") if wanted else own_skill(fighter, usual)


def find_ability(fighter: Combatant | None, wanted: SkillOrLevel, field: str) -> Ability:
    if wanted.name is None:
        return Ability(wanted.level)
    if fighter is None:
        raise Refusal(Code.MISSING_FIELD, _WHOSE(skill=wanted.name), field=field, accepted=_A_LEVEL)
    name = folded(wanted.name)
    for skill in fighter.skills:
        if folded(skill.name) == name:
            return Ability(skill.level, skill.name, skill.name)
    for own, label in FIELD_SKILLS.items():
        if name in (own, folded(label.ru)):
            return own_skill(fighter, own)
    others = [skill.name for skill in fighter.skills]
    russian = [label.ru for label in FIELD_SKILLS.values()]
    refusal = Unknown(_SKILL_WORD, wanted.name, [*FIELD_SKILLS, *russian, *others], field)
    named = [Text(own, label.ru) for own, label in FIELD_SKILLS.items()]
    refusal.accepted = _A_LEVEL_OR(names=titles_of([*named, *others]))
    raise refusal


def rating(
    play: Play,
    kind: RollKind,
    fighter: Combatant | None,
    ability: Ability,
    lines: Iterable[Line] = (),
    limbs: tuple[str, ...] = (),
    deed: Deed | None = None,
    tag: str | None = None,
    about: object = None,
) -> Score:
    """What is added to the dice: the skill, what hinders any test, and then these lines."""
    # A level of ours is a line, not the base, so that it shows as assumed.
    own = UNSTATED_SKILL.lines(
        play.book, fighter, play.settings.ordinary_skill if ability.level is None else None
    )
    if fighter:
        require_known_zones(play, fighter)
        own += ANY_TEST.lines(play.book, Trial(play.settings, fighter, limbs, deed))
    who = fighter.id if fighter else None
    tags, skill = (tag,) if tag else (), ability.name
    return play.tally(
        kind,
        who,
        ability.level or 0,
        ability.label,
        [*own, *lines],
        tags=tags,
        skill=skill,
        about=about,
    )


_KNOWN_TO_ALL = in_plain_sight(SUCCESS)


def roll_test(
    play: Play,
    score: Score,
    matters: Callable[[int], Hashable] | None = None,
    needed: int | None = _KNOWN_TO_ALL,
    *,
    free: bool = False,
) -> int:
    """The test result. It is judged against `needed`, if anything is. A `free` test costs no IP,
    so during a round it cannot stand in for compensation."""
    result = play.roll(score, play.settings.test_dice, matters)
    if needed is not None:
        play.judge("SUCCESS" if result >= needed else "FAILURE", result - needed)
    if any(line.rule is LIMB_WOUNDS for line in score.lines):
        cite(play, WOUNDED_LIMB)
    fighter = play[score.who] if score.who else None
    if fighter and fighter.stance is not Stance.NORMAL and (fighter.ip is None or not free):
        cite(play, STANCE_ONCE)
        play.emit(STANCE_REGAINED, fighter.id, stance=Stance.NORMAL)
    return result


def success_level(settings: Settings, result: int) -> int:
    """0 for a failure."""
    return max(0, 1 + (result - SUCCESS) // settings.success_level_step)


def explain_level(play: Play, who: str | None, result: int) -> None:
    if level := success_level(play.settings, result):
        play.note(SUCCESS_LEVEL, _LEVEL, who, result=result, level=level)


_LEVEL = Text(
    "A result of {result} is success level {level}.", "РТ {result} даёт успешность {level}."
).about("name", "result", "level")
_SKILL_WORD = Text("skill", "навык")
_WHOSE = Text(
    'Nobody is named whose "{skill}" this could be.', "Не указано, чей это навык «{skill}»."
)
_A_LEVEL = Text(
    "a level, or a name together with a fighter's id", "уровень либо название и id бойца"
)
_A_LEVEL_OR = Text("a level, or one of {names}", "уровень либо одно из: {names}")
