"""Seeing through someone, by their words or by their bearing."""

from collections.abc import Iterable
from enum import auto
from typing import Any

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Flag
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import cited
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import HELPLESS, IS_HELPLESS, require_able
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest
from tableref.rulesets.gurps.basics.named_skills import (
    ACTING,
    BODY_LANGUAGE,
    DETECT_LIES,
    FAST_TALK,
    UNTRAINED,
    SkillUse,
    best_use,
    require_two_sides,
    trained_in,
    ways_to_use,
)
from tableref.rulesets.gurps.basics.skills import attribute
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.basics.voice import lacks_the_voice
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import skill_aliases
from tableref.rulesets.gurps.state.traits import Attribute

DETECTING = GURPS.rule(
    "gurps.detect-lies",
    Text("Detect Lies and Body Language", "Определение лжи и Язык тела"),
    "B187",
    verified=False,
)
READING_BY_IQ = GURPS.rule("gurps.empathy", Text("Empathy", "Эмпатия"), "B51", verified=False)

DETECTION = RollKind("detection", Text("Detection", "Распознавание"), DETECTING, under=True)
DECEPTION = RollKind("deception", Text("Deception", "Притворство"), DETECTING, under=True)

READING_BY_SKILL = GURPS.tag(
    "reading-people",
    Text("Seeing through someone by skill, not by IQ", "Распознавание лжи навыком, а не по IQ"),
    asked_for=True,
)


class ReadingSkill(Choice):
    """A skill that sees through people."""

    DETECT_LIES = auto()
    """ru: Определение лжи"""
    BODY_LANGUAGE = auto()
    """ru: Язык тела"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return skill_aliases(cls.__members__)


READING_SKILLS = {ReadingSkill.DETECT_LIES: DETECT_LIES, ReadingSkill.BODY_LANGUAGE: BODY_LANGUAGE}


@named(READING_BY_IQ)
def may_use_iq(reader: Combatant) -> bool:
    return False


def with_insight(book: Rulebook, reader: Combatant, ways: Iterable[SkillUse]) -> list[SkillUse]:
    """The ways, with what the reader's traits add to seeing through someone by skill."""
    bonus = tuple(book.effects.lines(reader, [READING_BY_SKILL]))
    return [SkillUse(way.ability, way.lines + bonus) for way in ways]


def by_iq(book: Rulebook, reader: Combatant) -> list[SkillUse]:
    """IQ in place of either skill, if the reader may use it."""
    ruling = may_use_iq.ruling(book, reader)
    if not ruling.value:
        return []
    return [SkillUse(attribute(reader, Attribute.IQ), (cited(ruling.rule),))]


@record
class DetectLiesOutcome(Outcome):
    """Whether someone was seen through."""

    winner: Winner
    """Who won the contest. A tie reveals nothing."""
    margin: int
    """The margin of victory."""
    seen_through: bool
    """Whether the actor learns if the target is lying, or what the target feels.
    ru: Ложь раскрыта | Узнаёт ли действующий, лжёт ли цель или что она чувствует."""

    odds_over = ("seen_through",)


def lie_example(reader: dict[str, Any]) -> dict[str, Any]:
    """A request in which Ann listens to a practiced liar."""
    return {
        "combatants": [
            {"id": "ann", "name": "Ann", **reader},
            {"id": "bob", "name": "Bob", "skills": [{"name": "Acting", "level": 12}]},
        ],
        "action": {"actor": "ann", "target": "bob"},
    }


@GURPS.action(
    "detect-lies",
    Text("Detect lies or read body language", "Распознать ложь или язык тела"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, DETECTION, DECEPTION],
    example=lie_example({"skills": [{"name": "Detect Lies", "level": 13, "attribute": "PER"}]}),
)
class DetectLies(Action):
    """Pit Detect Lies or Body Language against the best of someone's IQ, Acting and Fast-Talk.
    ru: Определение лжи или Язык тела против лучшего из IQ, Артистизма и Заговаривания зубов
    собеседника."""

    actor: OwnCombatant[CombatantId]
    """Who listens or watches.
    ru: Кто действует | Кто слушает или наблюдает."""
    target: Anyone[CombatantId]
    """Who may be hiding something.
    ru: Цель | Кто, возможно, что-то скрывает."""
    skill: Anyone[ReadingSkill] = ReadingSkill.DETECT_LIES
    """The skill. An actor who lacks it uses its best default.
    ru: Навык | Без этого навыка берётся лучший уровень по умолчанию."""
    level: GmLevel[SkillOrLevel | None] = None
    """The level, or the skill's name on the sheet if the rules do not know it by that name.
    ru: Уровень | Уровень или название навыка на листе, если оно необычное."""
    use_iq: Anyone[Flag | None] = None
    """Whether an actor with Empathy rolls IQ in place of the skill and its bonus, where the rules
    allow that. Without it, the higher score is rolled.
    ru: Бросать IQ | Обладатель Эмпатии бросает IQ вместо навыка с бонусом, если правила это
    позволяют. По умолчанию бросается большее значение."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the actor's roll.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор к броску
    действующего."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)

    def resolve(self, play: Play) -> DetectLiesOutcome:
        require_two_sides(self.actor, self.target)
        reader, target = play[self.actor], play[self.target]
        if target.helpless:
            raise Illegal(HELPLESS, IS_HELPLESS(name=target.name), "action.target")
        if self.skill is ReadingSkill.BODY_LANGUAGE and not can_see(reader):
            raise Illegal(DETECTING, _CANNOT_SEE(name=reader.name), "action.skill", "DETECT_LIES")
        usable = (s for s in (ACTING, FAST_TALK) if not lacks_the_voice(target, s.title.en))
        covers = [SkillUse(attribute(target, Attribute.IQ)), *trained_in(target, *usable)]
        ways = self._ways(play, reader)
        helped = roll_complements(play, self.actor, self.complementary)
        ours = best_use(play, DETECTION, reader, ways, helped.lines)
        theirs = best_use(play, DECEPTION, target, covers, deliberate=False)
        winner, margin = play.until(lambda play: quick_contest(play, ours, theirs))
        return DetectLiesOutcome(winner=winner, margin=margin, seen_through=winner is Winner.ACTOR)

    def summary(self, play: Play, outcome: DetectLiesOutcome) -> Words:
        text = _SEES_THROUGH if outcome.seen_through else _LEARNS_NOTHING
        return text(name=play[self.actor].name, target=play[self.target].name)

    def _ways(self, play: Play, reader: Combatant) -> list[SkillUse]:
        ways = []
        if self.use_iq:
            require_allowed(may_use_iq, play.book, reader, _NOT_BY_IQ, "action.useIq", "false")
        else:
            skill = READING_SKILLS[self.skill]
            by_skill = ways_to_use(play.book, reader, skill, self.level, "action.level")
            ways = with_insight(play.book, reader, by_skill)
        if self.use_iq is not False:
            ways += by_iq(play.book, reader)
        if not ways:
            raise Illegal(UNTRAINED, _NO_DEFAULT(name=reader.name), "action.skill", "DETECT_LIES")
        return ways


_CANNOT_SEE = Text("{name} cannot see anyone's bearing.", "{name} не видит собеседника.")
_NOT_BY_IQ = Text("IQ cannot stand in for this skill.", "IQ не может заменить этот навык.")
_NO_DEFAULT = Text(
    "{name} has neither Body Language nor a skill that it defaults from.",
    "{name} не владеет ни Языком тела, ни навыком, дающим его по умолчанию.",
)
_SEES_THROUGH = Text(
    "{name} sees through {target}.", "{name} видит собеседника насквозь ({target})."
)
_LEARNS_NOTHING = Text(
    "{name} learns nothing from {target}.", "{name} ничего не замечает (собеседник: {target})."
)
