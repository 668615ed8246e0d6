"""The skills that rules outside a fight call for by name, with their defaults."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import upper_snake
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import (
    ATTRIBUTE_WORDS,
    Ability,
    attribute,
    find_ability,
    known_skills,
    score_for,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import english_name, read_skill_name
from tableref.rulesets.gurps.state.traits import Attribute

UNTRAINED = GURPS.rule(
    "gurps.untrained-skill", Text("Skill by default", "Навык по умолчанию"), "B173", verified=False
)
TWO_SIDES = GURPS.rule("gurps.two-sides", Text("It takes two sides", "Нужны две стороны"))

HIGHEST_DEFAULTING_ATTRIBUTE = 20

SKILL_DEFAULT = NamedModifier(UNTRAINED)


class NamedSkill(NamedTuple):
    """Sheets are searched for the English title. Some skills default from no attribute."""

    title: Text
    attribute: Attribute | None = None
    penalty: int = 0


ACTING = NamedSkill(Text("Acting", "Артистизм"), Attribute.IQ, -5)
BODY_LANGUAGE = NamedSkill(Text("Body Language", "Язык тела"))
DETECT_LIES = NamedSkill(Text("Detect Lies", "Определение лжи"), Attribute.PER, -6)
DIPLOMACY = NamedSkill(Text("Diplomacy", "Дипломатия"), Attribute.IQ, -6)
FAST_TALK = NamedSkill(Text("Fast-Talk", "Заговаривание зубов"), Attribute.IQ, -5)
INTIMIDATION = NamedSkill(Text("Intimidation", "Запугивание"), Attribute.WILL, -5)
LEADERSHIP = NamedSkill(Text("Leadership", "Лидерство"), Attribute.IQ, -5)
MERCHANT = NamedSkill(Text("Merchant", "Торговое дело"), Attribute.IQ, -5)
SAVOIR_FAIRE = NamedSkill(Text("Savoir-Faire", "Хорошие манеры"), Attribute.IQ, -4)
SEX_APPEAL = NamedSkill(Text("Sex Appeal", "Сексапильность"), Attribute.HT, -3)
STEALTH = NamedSkill(Text("Stealth", "Скрытность"), Attribute.DX, -5)
STREETWISE = NamedSkill(Text("Streetwise", "Знание улиц"), Attribute.IQ, -5)

_WITH_DEFAULTS = (
    *(ACTING, DETECT_LIES, DIPLOMACY, FAST_TALK, INTIMIDATION, LEADERSHIP),
    *(MERCHANT, SAVOIR_FAIRE, SEX_APPEAL, STEALTH, STREETWISE),
)
GURPS.effects.skills += [
    name for skill in _WITH_DEFAULTS for name in read_skill_name(skill.title.en).spellings
]


class SkillUse(NamedTuple):
    """An ability that a roll could be made with, and the lines that go with that choice."""

    ability: Ability
    lines: tuple[Line, ...] = ()


def trained_in(who: Combatant, *skills: NamedSkill) -> list[SkillUse]:
    return [
        SkillUse(ability) for ability in known_skills(who, *(skill.title.en for skill in skills))
    ]


def ways_to_use(
    book: Rulebook,
    who: Combatant,
    skill: NamedSkill,
    given: SkillOrLevel | None = None,
    field: str = "action",
) -> list[SkillUse]:
    """What the caller gave in place of the skill, or else the skill, or else its default."""
    if given and given.level is not None:
        return [SkillUse(Ability(given.level, skill.title, skill.title.en, skill.attribute))]
    if given:
        return [SkillUse(find_ability(who, given, field))]
    if (known := trained_in(who, skill)) or skill.attribute is None:
        return known
    base = attribute(who, skill.attribute)
    penalty = skill.penalty + min(0, HIGHEST_DEFAULTING_ATTRIBUTE - base.level)
    lines = SKILL_DEFAULT.lines(book, who, penalty, _BY_DEFAULT(skill=skill.title))
    return [SkillUse(replace(base, name=skill.title.en), tuple(lines))]


def best_use(
    play: Play,
    kind: RollKind,
    who: Combatant,
    ways: Iterable[SkillUse],
    lines: Iterable[Line] = (),
    *,
    deliberate: bool = True,
) -> Score:
    """The score of the first way that comes out highest."""
    shared = list(lines)
    scores = (
        score_for(play, kind, who, way.ability, [*way.lines, *shared], deliberate=deliberate)
        for way in ways
    )
    return max(scores, key=lambda score: score.total)


def named_skill(name: str | None) -> NamedSkill | None:
    """The skill of that name, if its default is known."""
    wanted = upper_snake(english_name(name or ""))
    return next((s for s in _WITH_DEFAULTS if upper_snake(s.title.en) == wanted), None)


def require_two_sides(one: str, other: str, field: str = "action.target") -> None:
    if one == other:
        raise Illegal(TWO_SIDES, _ONESELF, field, _SOMEONE_ELSE)


def _rows(book: Rulebook) -> Iterator[Row]:
    for title, base, penalty in _WITH_DEFAULTS:
        yield Row((upper_snake(title.en), title, base and ATTRIBUTE_WORDS[base], base, penalty))


_BY_DEFAULT = Text("{skill} by default", "{skill} по умолчанию")
_ONESELF = Text("The same combatant is on both sides.", "С обеих сторон один и тот же участник.")
_SOMEONE_ELSE = Text("another combatant", "другой участник")

GURPS.table(
    keyed_table(
        "social-skill-defaults",
        Text("Defaults of skills outside a fight", "Небоевые навыки по умолчанию"),
        UNTRAINED,
        (
            Column("skill", Text("Skill", "Навык"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("attributeLabel", Text("Defaults from", "По умолчанию от"), ColumnType.TEXT),
            Column("attribute", Text("Attribute", "Атрибут"), ColumnType.ID),
            Column("penalty", Text("Penalty", "Штраф"), ColumnType.INTEGER),
        ),
        _rows,
    )
)
