"""Finding the level to roll against, and what modifies every use of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tableref.core.errors import Code, Illegal, Invalid, Refusal, Unknown, nearest, titles_of
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.notation import folded
from tableref.core.occasions import Occasion
from tableref.core.skill import SkillOrLevel
from tableref.core.tags import skill_tags
from tableref.core.tally import Line, Score, Tally, total
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.borne import ATTEMPT_TRAITS
from tableref.rulesets.gurps.basics.penalties import USING, USING_OTHER_SKILL
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import (
    covers,
    english_name,
    read_skill_name,
    skill_title,
)
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Weapon

SHOCK = GURPS.rule("gurps.shock", Text("Shock", "Шок"), "B419")
GRAPPLED = GURPS.rule("gurps.grappled", Text("Grappled", "В захвате"), "B370")
WEAKENED = GURPS.rule(
    "gurps.tired-st", Text("ST halved by fatigue", "ST вдвое ниже от усталости"), "B426"
)
ENCUMBERED_SKILL = GURPS.rule("gurps.encumbered-skill", Text("Encumbrance", "Нагрузка"), "B17")
RULE_OF_14 = GURPS.rule(
    "gurps.rule-of-14", Text("A Fright Check fails on 14", "Проверка страха: 14 — провал"), "B360"
)

VISION, HEARING_SENSE, FRIGHT_CHECK = "Vision", "Hearing", "Fright Check"
SENSES = (VISION, HEARING_SENSE, "Taste and Smell", "Touch")
GURPS.effects.skills += [name for sense in SENSES for name in read_skill_name(sense).spellings]

SKILLS_UNDER_LOAD = {"Climbing": -1, "Judo": -1, "Karate": -1, "Stealth": -1, "Swimming": -2}
"""The penalty for each level of encumbrance."""

ATTRIBUTE_WORDS = {
    Attribute.ST: Text("ST", "ST"),
    Attribute.DX: Text("DX", "DX"),
    Attribute.IQ: Text("IQ", "IQ"),
    Attribute.HT: Text("HT", "HT"),
    Attribute.WILL: Text("Will", "Воля"),
    Attribute.PER: Text("Per", "Восприятие"),
}
_ATTRIBUTE_NAMES = {
    name: attribute
    for attribute, names in {
        Attribute.ST: "st strength сила сл",
        Attribute.DX: "dx dexterity ловкость лв",
        Attribute.IQ: "iq intelligence интеллект ин",
        Attribute.HT: "ht health здоровье зд",
        Attribute.WILL: "will воля",
        Attribute.PER: "per perception восприятие",
    }.items()
    for name in names.split()
}
_SKILL = Text("Skill", "Навык")

_OF_ATTRIBUTE = Text("{name} rolls, but not skills", "{name}: броски атрибута, кроме навыков")
_BASED = Text(
    "{name} rolls and the skills based on it", "{name}: броски атрибута и навыков от него"
)
_ATTRIBUTE_TAGS = {
    name: (
        GURPS.tag(f"{name.lower()}-based", _BASED(name=words)),
        GURPS.tag(name.lower(), _OF_ATTRIBUTE(name=words)),
    )
    for name, words in ATTRIBUTE_WORDS.items()
}


@dataclass(frozen=True, slots=True)
class Ability:
    """A skill or attribute at its level. A bare number has no name and no known attribute.

    A skill that the rules know has its English `name`, whichever was typed.
    """

    level: int
    label: Words = _SKILL
    name: str | None = None
    attribute: Attribute | None = None

    def __post_init__(self) -> None:
        if self.name and not isinstance(self.name, Attribute):
            object.__setattr__(self, "name", english_name(self.name))

    @property
    def tags(self) -> tuple[str, ...]:
        tags = _ATTRIBUTE_TAGS[self.attribute] if self.attribute else ()
        if self.name is None or self.name is self.attribute:
            return tags
        is_an_attribute_roll = self.name in SENSES or self.name == FRIGHT_CHECK
        return (tags if is_an_attribute_roll else tags[:1]) + _name_tags(self.name)

    @property
    def tags_in_use(self) -> tuple[str, ...]:
        """What a deliberate use answers to as well, and so where attribute penalties reach."""
        if self.name == FRIGHT_CHECK:
            return ()
        if self.attribute is None:
            return (USING_OTHER_SKILL,)
        bodily = self.attribute in (Attribute.ST, Attribute.HT) and self.name is not self.attribute
        return (USING[self.attribute], USING_OTHER_SKILL) if bodily else (USING[self.attribute],)


@lru_cache(maxsize=4096)
def _name_tags(skill: str) -> tuple[str, ...]:
    spellings = read_skill_name(skill).spellings
    return tuple({tag for spelling in spellings for tag in skill_tags(spelling)})


@dataclass(frozen=True, slots=True)
class Attempt:
    """A use of an ability. A reaction, such as keeping one's feet or resisting, is not
    `deliberate`."""

    who: Combatant
    ability: Ability
    deliberate: bool
    kind: RollKind | None = None


ANY_ATTEMPT = Tally[Attempt]()
HINDRANCES = Tally[Attempt]()
"""Lines of effects on a deliberate attempt. Whoever bears nothing is spared them."""
ABOUT_TO_TRY = Occasion[Combatant]("a deliberate attempt is scored")
GURPS.effects.rolls.append(ABOUT_TO_TRY.rolls)
_SHAKEN_BY_SHOCK = (Attribute.DX, Attribute.IQ, Attribute.WILL, Attribute.PER)


@ANY_ATTEMPT.line(SHOCK)
def shock(attempt: Attempt) -> int | None:
    hindered = attempt.deliberate and attempt.ability.attribute in _SHAKEN_BY_SHOCK
    return -attempt.who.shock or None if hindered and attempt.ability.name != FRIGHT_CHECK else None


@ANY_ATTEMPT.line(GRAPPLED)
def grappled(attempt: Attempt) -> int | None:
    hindered = attempt.deliberate and attempt.ability.attribute is Attribute.DX
    return -4 if hindered and is_held_by(attempt.who) else None


@ANY_ATTEMPT.line(WEAKENED)
def weakened(attempt: Attempt) -> int | None:
    """What is left is rounded up."""
    halved = attempt.ability.attribute is Attribute.ST and attempt.who.tired
    return -(attempt.who.st // 2) or None if halved else None


@ANY_ATTEMPT.line(ENCUMBERED_SKILL)
def under_load(attempt: Attempt) -> int | None:
    """An attack counts the load for itself, as it does for a fencing weapon."""
    name, load = attempt.ability.name, attempt.who.encumbrance.level
    if not load or not name or (attempt.kind and attempt.kind.name == "attack"):
        return None
    return load_penalty(name, load) or None


@ANY_ATTEMPT.cap(RULE_OF_14)
def fright_cap(attempt: Attempt) -> int | None:
    return 13 if attempt.ability.name == FRIGHT_CHECK else None


def load_penalty(skill: str, encumbrance: int) -> int:
    return SKILLS_UNDER_LOAD.get(read_skill_name(skill).base, 0) * encumbrance


def is_held_by(who: Combatant, limb: str | None = None) -> bool:
    """Whether a foe holds the torso, which hinders the whole body, or this arm or leg."""
    if not who.held_by:
        return False
    end = limb and limb.replace("_ARM", "_HAND").replace("_LEG", "_FOOT")
    hindering = {limb, end, *(part.id for part in who.parts if part.kind is PartKind.TORSO)}
    return any(hold.location in hindering for hold in who.held_by)


class Wielding(NamedTuple):
    who: Combatant
    weapon: Weapon


@quality
def is_a_master(wielding: Wielding) -> bool:
    """Whether the penalties for Rapid Strike and for further parries are halved."""
    return False


@quality
def bar_to_skill(attempt: Attempt) -> Illegal | None:
    """The refusal of a skill that was asked for by name."""
    return None


def attribute(who: Combatant, name: Attribute) -> Ability:
    return Ability(getattr(who, name.lower()), ATTRIBUTE_WORDS[name], name, name)


def skill_at(name: str, level: int, based_on: Attribute | None = None) -> Ability:
    """The skill of that name, in either language, at a level."""
    read = read_skill_name(name)
    return Ability(level, read.title, name, based_on or Attribute(read.attribute or "DX"))


def specialties(who: Combatant, name: str) -> list[Ability]:
    """Every entry of the sheet for a skill, such as each kind of `Fast-Draw`."""
    return [skill_at(s.name, s.level, s.attribute) for s in who.skills if covers(name, s.name)]


def known_skills(who: Combatant, *names: str) -> list[Ability]:
    """Those of the named skills that the combatant has."""
    return [
        skill_at(skill.name, skill.level, skill.attribute)
        for name in names
        if (skill := who.skill(name))
    ]


def techniques(who: Combatant, name: str, parents: Iterable[Ability]) -> list[Ability]:
    """The technique, if it is known, at no more than the best of the skills that it rests on."""
    most = max((parent.level for parent in parents), default=None)
    known = known_skills(who, name)
    return known if most is None else [replace(t, level=min(t.level, most)) for t in known]


def dx_or(who: Combatant, *names: str) -> list[Ability]:
    """DX, after those of the named skills that the combatant has."""
    return [*known_skills(who, *names), attribute(who, Attribute.DX)]


def sense(who: Combatant, name: str) -> Ability:
    """One of `SENSES`: as the sheet's `attributes` have it, or else at Perception."""
    return _own_attribute(who, name) or skill_at(name, who.per)


def from_traits(who: Combatant, name: str) -> int:
    """What a roll by this name gets for the sheet's traits, and so a finished score holds."""
    return total(GURPS.effects.lines(who.but(effects=()), _name_tags(name)))


def _own_attribute(who: Combatant, name: str) -> Ability | None:
    wanted = folded(english_name(name))
    for own in who.attributes:
        read = read_skill_name(own.name)
        if folded(read.english) == wanted:
            based_on = Attribute(read.attribute) if read.attribute else None
            return Ability(own.level - from_traits(who, own.name), read.title, own.name, based_on)
    return None


def find_ability(who: Combatant | None, wanted: SkillOrLevel, field: str) -> Ability:
    if wanted.name is None:
        return Ability(wanted.level or 0)
    if who is None:
        raise Refusal(Code.MISSING_FIELD, _WHOSE(skill=wanted.name), field=field, accepted=_A_LEVEL)
    levels = {skill.name: skill.level for skill in who.skills_named(wanted.name)}
    if len(set(levels.values())) > 1:
        choices = titles_of([skill_title(name) for name in levels])
        raise Invalid(_WHICH_SPECIALTY(skill=skill_title(wanted.name)), field, choices)
    for ability in known_skills(who, wanted.name):
        return ability
    if named := _ATTRIBUTE_NAMES.get(folded(wanted.name)):
        return attribute(who, named)
    if english_name(wanted.name) in SENSES:
        return sense(who, wanted.name)
    if own := _own_attribute(who, wanted.name):
        return own
    theirs = [*SENSES, *(one.name for one in who.attributes), *(one.name for one in who.skills)]
    names = [*Attribute, *theirs]
    refusal = Unknown(_SKILL_WORD, wanted.name, names, field)
    listed = [*ATTRIBUTE_WORDS.values(), *dict.fromkeys(map(skill_title, theirs))]
    refusal.accepted = titles_of(listed)
    # A skill that is spelled right is no misspelling of another.
    is_known = read_skill_name(wanted.name).attribute
    refusal.suggestion = None if is_known else nearest(wanted.name, [*names, *who.skill_names])
    raise refusal


def score_for(
    play: Play,
    kind: RollKind,
    who: Combatant | None,
    ability: Ability,
    lines: Iterable[Line] = (),
    *,
    deliberate: bool = True,
    tags: tuple[str, ...] = (),
    about: object = None,
) -> Score:
    """The score of an ability, with what modifies any use of it, and then these lines."""
    always: list[Line] = []
    if who:
        attempt = Attempt(who, ability, deliberate, kind)
        always = ANY_ATTEMPT.lines(play.book, attempt)
        if who.borne:
            always += _from_what_is_borne(play, attempt)
    if deliberate:
        tags += ability.tags_in_use
    return play.tally(
        kind,
        who.id if who else None,
        ability.level,
        ability.label,
        [*always, *lines],
        tags=tags + ability.tags,
        about=about,
    )


def _from_what_is_borne(play: Play, attempt: Attempt) -> list[Line]:
    lines, name = ATTEMPT_TRAITS.lines(play.book, attempt), attempt.ability.name
    if not attempt.deliberate or name == FRIGHT_CHECK:
        return lines
    if name is not Attribute.HT and attempt.who.id in play:
        ABOUT_TO_TRY(play, play[attempt.who.id])
    return lines + HINDRANCES.lines(play.book, attempt)


def require_usable(who: Combatant | None, ability: Ability) -> None:
    if who and who.borne and (refusal := bar_to_skill(Attempt(who, ability, deliberate=True))):
        raise refusal


def best_score(
    play: Play,
    kind: RollKind,
    who: Combatant,
    abilities: Iterable[Ability],
    lines: Iterable[Line] = (),
    *,
    deliberate: bool = True,
) -> Score:
    """The score of whichever ability comes out highest once modified."""
    shared = list(lines)
    scores = (score_for(play, kind, who, a, shared, deliberate=deliberate) for a in abilities)
    return max(scores, key=lambda score: score.total)


_SKILL_WORD = Text("skill or attribute", "навык или атрибут")
_WHICH_SPECIALTY = Text(
    '"{skill}" has several specialties here.', "У навыка «{skill}» здесь несколько специализаций."
)
_WHOSE = Text(
    'Nobody is named whose "{skill}" this could be.', "Не указано, чей это навык «{skill}»."
)
_A_LEVEL = Text(
    "a level, or a name together with a combatant's id", "уровень либо название и id участника"
)
