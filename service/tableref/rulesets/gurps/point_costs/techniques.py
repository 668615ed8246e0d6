"""A technique's default, level, cap and cost."""

from collections.abc import Iterator
from enum import auto
from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, Invalid
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.model import Choice, CombatantId, Flag, Whole
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import Ruling
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skills import find_ability
from tableref.rulesets.gurps.melee.sweep import SWEEP, SWEEP_DEFAULT, teaches_sweep
from tableref.rulesets.gurps.melee.weapon_choice import KICKING_DEFAULT
from tableref.rulesets.gurps.ranged.declaring import HASTE, QUICK_SHOT, Haste, quick_shot
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.skill_names import read_skill_name, skill_aliases, skill_title
from tableref.rulesets.gurps.state.traits import Level

TECHNIQUES = GURPS.rule(
    "gurps.technique", Text("Technique level", "Уровень техники"), "B230", verified=False
)

# A Hard technique's first level costs this much more. Every level costs 1.
HARD_SURCHARGE = 1


class Technique(Choice):
    """A technique whose default and cap the rules know."""

    KICKING = auto()
    """ru: Удар ногой"""
    SWEEP = auto()
    """ru: Подсечка"""
    QUICK_SHOT = auto()
    """ru: Быстрый выстрел"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return skill_aliases(cls.__members__)


class Learning(NamedTuple):
    title: Text
    default: int
    hard: bool


_LEARNING = {
    Technique.KICKING: Learning(Text("Kicking", "Удар ногой"), KICKING_DEFAULT, hard=True),
    Technique.SWEEP: Learning(SWEEP.title, SWEEP_DEFAULT, hard=True),
    Technique.QUICK_SHOT: Learning(QUICK_SHOT.title, HASTE, hard=False),
}


_UNARMED = ("Boxing", "Brawling", "Judo", "Karate", "Sumo Wrestling", "Wrestling")
_KICKING_SKILLS = ("Brawling", "Karate")
_THROWING = ("Thrown Weapon", "Throwing", "Throwing Art")


def _require_a_default(book: Rulebook, technique: Technique, skill: str) -> None:
    """For a skill that is not one of unarmed combat, the caller vouches."""
    if skill not in _UNARMED:
        return
    why = _NO_DEFAULT(technique=_LEARNING[technique].title, skill=skill_title(skill))
    if technique is Technique.SWEEP:
        require_allowed(teaches_sweep, book, skill, why, "action.skill")
    elif technique is not Technique.KICKING or skill not in _KICKING_SKILLS:
        raise Illegal(TECHNIQUES, why, "action.skill", _BASED_ON[technique])


def most_levels(book: Rulebook, technique: Technique, thrown: bool) -> Ruling[int]:
    """How far above its default a technique can be raised."""
    if technique is not Technique.QUICK_SHOT:
        return Ruling(TECHNIQUES, -_LEARNING[technique].default)
    ruling = quick_shot.ruling(book, Haste(-HASTE, thrown))
    return Ruling(ruling.rule, ruling.value or 0)


@record
class TechniqueLevelOutcome(Outcome):
    """Where a technique stands."""

    default: int
    """Its level with no points in it."""
    level: int
    """Its level, within the cap.
    ru: Уровень | Уровень техники, не выше предела."""
    cap: int
    """The highest level that it can have."""
    capped: bool
    """Whether more was asked for than the cap allows.
    ru: Достигнут предел | Запрошено ли больше, чем позволяет предел."""
    points: int
    """What that level costs."""

    odds_over = ("level", "capped")


@GURPS.action(
    "technique-level",
    TECHNIQUES.title,
    timing=Timing.ANY_TIME,
    example={"action": {"technique": "QUICK_SHOT", "skill": 14, "points": 5}},
)
class TechniqueLevel(Action):
    """Work out a technique's default, its cap, and the level that some points buy or the points
    that a level costs.
    ru: Уровень техники по умолчанию, её предел, а также уровень за данные очки или цена уровня."""

    any_own_level = True

    technique: Anyone[Technique]
    """The technique.
    ru: Техника | Какая техника."""
    skill: GmLevel[SkillOrLevel]
    """The skill that it is based on: a level, or the name of the actor's skill.
    ru: Навык | Навык, на котором она основана: уровень или название навыка действующего."""
    actor: OwnCombatant[CombatantId | None] = None
    """Whose technique it is. Needed only for a named skill.
    ru: Кто действует | Чья это техника. Нужен только для названного навыка."""
    points: Anyone[Annotated[int, Whole(0, 1000)] | None] = None
    """The points spent on it. Give this, `level`, or neither for the default.
    ru: Очки | Вложенные очки. Укажите их или `level`; без того и другого берётся уровень по
    умолчанию."""
    level: GmLevel[Level | None] = None
    """The level wanted.
    ru: Уровень | Желаемый уровень."""
    thrown: Anyone[Flag] = False
    """For Quick-Shot, whether the skill is for thrown weapons. A skill named Thrown Weapon,
    Throwing or Throwing Art always is.
    ru: Метательное оружие | Для Быстрого выстрела: навык относится к метательному оружию. Для
    навыков «Метательное оружие», «Метание» и «Искусство метания» это всегда так."""

    def resolve(self, play: Play) -> TechniqueLevelOutcome:
        if self.points is not None and self.level is not None:
            raise Invalid(_BOTH, "action.level", _EITHER)
        learning = _LEARNING[self.technique]
        skill = find_ability(play[self.actor] if self.actor else None, self.skill, "action.skill")
        name = read_skill_name(skill.name or "").base
        _require_a_default(play.book, self.technique, name)

        default, surcharge = skill.level + learning.default, HARD_SURCHARGE * learning.hard
        wanted = (self.points or 0) - surcharge if self.level is None else self.level - default
        most = most_levels(play.book, self.technique, self.thrown or name in _THROWING)
        play.note(most.rule, _AT_MOST, technique=learning.title, levels=most.value)
        bought = max(0, min(wanted, most.value))
        return TechniqueLevelOutcome(
            default=default,
            level=default + bought,
            cap=default + most.value,
            capped=wanted > most.value,
            points=bought and bought + surcharge,
        )

    def summary(self, play: Play, outcome: TechniqueLevelOutcome) -> Words:
        title = _LEARNING[self.technique].title
        return _STANDS(technique=title, level=outcome.level, points=outcome.points, cap=outcome.cap)


def _rows(book: Rulebook) -> Iterator[Row]:
    for id, (title, default, hard) in _LEARNING.items():
        most = most_levels(book, id, thrown=False)
        yield Row((id, title, hard, default, most.value), most.rule)
    most = most_levels(book, Technique.QUICK_SHOT, thrown=True)
    yield Row(("QUICK_SHOT_THROWN", _THROWN, False, HASTE, most.value), most.rule)


_THROWN = Text("Quick-Shot with a thrown weapon", "Быстрый выстрел метательным оружием")
_BASED_ON = {
    Technique.KICKING: Text("Brawling or Karate", "Драка или Карате"),
    Technique.QUICK_SHOT: Text("a skill with a ranged weapon", "навык дистанционного оружия"),
}
_BOTH = Text("Both points and a level are given.", "Указаны и очки, и уровень.")
_EITHER = Text("either points or level", "либо points, либо level")
_NO_DEFAULT = Text(
    "{technique} has no default from {skill}.",
    "Техника «{technique}» не основывается на навыке «{skill}».",
)
_AT_MOST = Text(
    "{technique} can rise to its default {levels:+}.",
    "Технику «{technique}» можно поднять не выше уровня по умолчанию + {levels}.",
)
_STANDS = Text(
    "{technique} is at {level} for {points:point|points}, and can reach {cap}.",
    "{technique}: уровень {level} за {points:очко|очка|очков}, предел {cap}.",
)

GURPS.table(
    keyed_table(
        "techniques",
        Text("Techniques: defaults and caps", "Техники: уровни по умолчанию и пределы"),
        TECHNIQUES,
        (
            Column("technique", Text("Technique", "Техника"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("hard", Text("Hard", "Трудная"), ColumnType.BOOLEAN),
            Column(
                "default",
                Text("Default, from the skill", "По умолчанию, относительно навыка"),
                ColumnType.INTEGER,
            ),
            Column(
                "mostLevels", Text("Most levels above it", "Наибольший прирост"), ColumnType.INTEGER
            ),
        ),
        _rows,
    )
)
