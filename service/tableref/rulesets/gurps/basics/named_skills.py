"""The skills that rules outside a fight call for by name, and the use of any skill's default."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tableref.core.errors import Illegal, Unknown
from tableref.core.keys import RollKind
from tableref.core.model import upper_snake
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.skill_defaults import (
    DEFAULTING_SKILLS,
    HIGHEST_DEFAULTING_ATTRIBUTE,
    Default,
    defaults_of,
)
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
from tableref.rulesets.gurps.state.skill_names import english_name, read_skill_name, skill_title
from tableref.rulesets.gurps.state.traits import Attribute

UNTRAINED = GURPS.rule(
    "gurps.untrained-skill", Text("Skill by default", "Навык по умолчанию"), "B173", verified=False
)
TWO_SIDES = GURPS.rule("gurps.two-sides", Text("It takes two sides", "Нужны две стороны"))

SKILL_DEFAULT = NamedModifier(UNTRAINED, shows_zero=True)

GURPS.effects.skills += [
    spelling for name in DEFAULTING_SKILLS for spelling in read_skill_name(name).spellings
]


class NamedSkill(NamedTuple):
    """A skill, and its default from the attribute that it is based on, if it has one."""

    title: Text
    attribute: Attribute | None = None
    penalty: int = 0


def _named(name: str) -> NamedSkill:
    skill = read_skill_name(name)
    assert isinstance(skill.title, Text)
    for source, penalty in defaults_of(name):
        if isinstance(source, Attribute) and source == skill.attribute:
            return NamedSkill(skill.title, source, penalty)
    return NamedSkill(skill.title)


ACTING = _named("Acting")
BODY_LANGUAGE = _named("Body Language")
DETECT_LIES = _named("Detect Lies")
DIPLOMACY = _named("Diplomacy")
FAST_TALK = _named("Fast-Talk")
INTIMIDATION = _named("Intimidation")
LEADERSHIP = _named("Leadership")
MERCHANT = _named("Merchant")
SAVOIR_FAIRE = _named("Savoir-Faire")
SEX_APPEAL = _named("Sex Appeal")
STEALTH = _named("Stealth")
STREETWISE = _named("Streetwise")

_WITH_DEFAULTS = (
    *(ACTING, DETECT_LIES, DIPLOMACY, FAST_TALK, INTIMIDATION, LEADERSHIP),
    *(MERCHANT, SAVOIR_FAIRE, SEX_APPEAL, STEALTH, STREETWISE),
)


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
        try:
            return [SkillUse(find_ability(who, given, field))]
        except Unknown:
            if ways := default_uses(book, who, given.name or ""):
                return ways
            raise
    return trained_in(who, skill) or default_uses(book, who, skill.title.en)


def default_uses(book: Rulebook, who: Combatant, skill: str) -> list[SkillUse]:
    """Every default that is open. A skill that is itself known only by default gives none."""
    label = _BY_DEFAULT(skill=skill_title(skill))
    ways = []
    for source, penalty in defaults_of(skill):
        if isinstance(source, Attribute):
            bases = [attribute(who, source)]
            too_high = max(0, bases[0].level - HIGHEST_DEFAULTING_ATTRIBUTE)
        else:
            bases, too_high = known_skills(who, source), 0
        lines = [
            *SKILL_DEFAULT.lines(book, who, -too_high or None, _RULE_OF_20),
            *SKILL_DEFAULT.lines(book, who, penalty, label),
        ]
        ways += [SkillUse(replace(base, name=skill), tuple(lines)) for base in bases]
    return ways


def best_use(
    play: Play,
    kind: RollKind,
    who: Combatant | None,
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
        others = [_default_words(one) for one in defaults_of(title.en) if one.source != base]
        also = _LIST(items=others) if others else None
        label = base and ATTRIBUTE_WORDS[base]
        yield Row((upper_snake(title.en), title, label, base, penalty, also))


def _default_words(default: Default) -> Words:
    source = default.source
    name = ATTRIBUTE_WORDS[source] if isinstance(source, Attribute) else skill_title(source)
    return _LESS(source=name, by=-default.penalty)


_LIST = Text("{items}", "{items}")
_LESS = Text("{source} − {by}", "{source} − {by}")
_BY_DEFAULT = Text("{skill} by default", "{skill} по умолчанию")
_RULE_OF_20 = Text("An attribute counts as 20 at most", "Атрибут учитывается не выше 20")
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
            Column("otherDefaults", Text("Or, if better", "Либо, если выше"), ColumnType.TEXT),
        ),
        _rows,
    )
)
