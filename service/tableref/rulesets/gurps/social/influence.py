"""Influence rolls: a skill in place of a reaction roll."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import auto
from typing import Any, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, Invalid
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Flag
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier, cited
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics import named_skills
from tableref.rulesets.gurps.basics.able_to_act import HELPLESS, IS_HELPLESS, require_able
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.contests import Victory, Winner, quick_contest
from tableref.rulesets.gurps.basics.named_skills import (
    NamedSkill,
    SkillUse,
    best_use,
    require_two_sides,
    trained_in,
    ways_to_use,
)
from tableref.rulesets.gurps.basics.skills import ATTRIBUTE_WORDS, attribute
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.basics.voice import lacks_the_voice, require_speech
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.social.lies import READING_SKILLS, by_iq, with_insight
from tableref.rulesets.gurps.social.react import reaction_words
from tableref.rulesets.gurps.social.reaction_table import Conduct, reaction_to
from tableref.rulesets.gurps.social.reactions import (
    REACTION,
    Impression,
    Situation,
    conduct,
    merchant_lines,
    roll_reaction,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import Reaction
from tableref.rulesets.gurps.state.skill_names import skill_aliases
from tableref.rulesets.gurps.state.traits import Attribute

INFLUENCE_ROLL = GURPS.rule("gurps.influence", Text("Influence roll", "Бросок влияния"), "B359")
RESISTING = GURPS.rule(
    "gurps.resist-influence", Text("Resisting influence", "Сопротивление влиянию"), "B359"
)
FAILING = GURPS.rule(
    "gurps.failed-influence", Text("Failed Influence roll", "Неудачный бросок влияния"), "B359"
)

INFLUENCE = RollKind("influence", Text("Influence", "Влияние"), INFLUENCE_ROLL, under=True)
RESISTANCE = RollKind("resistance", Text("Resistance", "Сопротивление"), RESISTING, under=True)

AGAINST_THREATS = GURPS.tag(
    "against-intimidation",
    Text("Resisting Intimidation", "Сопротивление Запугиванию"),
    asked_for=True,
)

LOST_BY = NamedModifier(INFLUENCE_ROLL, shows_zero=True)


class InfluenceSkill(Choice):
    """A skill that can take the place of a reaction roll."""

    DIPLOMACY = auto()
    """ru: Дипломатия"""
    FAST_TALK = auto()
    """ru: Заговаривание зубов"""
    INTIMIDATION = auto()
    """ru: Запугивание"""
    SAVOIR_FAIRE = auto()
    """ru: Хорошие манеры"""
    SEX_APPEAL = auto()
    """ru: Сексапильность"""
    STREETWISE = auto()
    """ru: Знание улиц"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return skill_aliases(cls.__members__)


class InfluenceMethod(NamedTuple):
    skill: NamedSkill
    wins: Reaction = Reaction.GOOD
    spoken: bool = True


APPROACHES = {
    InfluenceSkill.DIPLOMACY: InfluenceMethod(named_skills.DIPLOMACY),
    InfluenceSkill.FAST_TALK: InfluenceMethod(named_skills.FAST_TALK),
    InfluenceSkill.INTIMIDATION: InfluenceMethod(named_skills.INTIMIDATION, spoken=False),
    InfluenceSkill.SAVOIR_FAIRE: InfluenceMethod(named_skills.SAVOIR_FAIRE),
    InfluenceSkill.SEX_APPEAL: InfluenceMethod(
        named_skills.SEX_APPEAL, Reaction.VERY_GOOD, spoken=False
    ),
    InfluenceSkill.STREETWISE: InfluenceMethod(named_skills.STREETWISE),
}


@dataclass(frozen=True, slots=True)
class Failure:
    skill: InfluenceSkill
    bluff: bool = False


@named(RESISTING)
def resisting_skills(skill: NamedSkill) -> tuple[NamedSkill, ...]:
    """The skills that may resist this one in place of Will."""
    return ()


@named(FAILING)
def reaction_to_failure(failure: Failure) -> Reaction | None:
    """None calls for a reaction roll for potential combat, less the margin of the loss."""
    return Reaction.VERY_BAD if failure.bluff else Reaction.BAD


class Swaying(NamedTuple):
    who: Combatant
    by: Combatant
    skill: NamedSkill


@named(INFLUENCE_ROLL)
def can_be_swayed(swaying: Swaying) -> bool:
    return True


def _ways_to_resist(book: Rulebook, who: Combatant, skill: NamedSkill) -> list[SkillUse]:
    ruling = resisting_skills.ruling(book, skill)
    ways: list[SkillUse] = []
    for other in ruling.value:
        unseeing = other is named_skills.BODY_LANGUAGE and not can_see(who)
        if unseeing or lacks_the_voice(who, other.title.en):
            continue
        known = trained_in(who, other)
        reads = other in READING_SKILLS.values()
        ways += [*with_insight(book, who, known), *by_iq(book, who)] if reads else known
    allowed = (SkillUse(way.ability, (cited(ruling.rule), *way.lines)) for way in ways)
    return [SkillUse(attribute(who, Attribute.WILL)), *allowed]


def sway(
    play: Play,
    actor: Combatant,
    target: Combatant,
    skill: NamedSkill,
    ways: Iterable[SkillUse],
    lines: Iterable[Line],
) -> Victory:
    """The Quick Contest of an Influence roll. Someone who cannot be swayed wins it by 0."""
    if target.helpless:
        raise Illegal(HELPLESS, IS_HELPLESS(name=target.name), "action.target")
    open_to_it = can_be_swayed.ruling(play.book, Swaying(target, actor, skill))
    if not open_to_it.value:
        play.note(open_to_it.rule, _UNMOVED, target.id)
        return Victory(Winner.OPPONENT, 0)
    defenses = _ways_to_resist(play.book, target, skill)
    ours = best_use(play, INFLUENCE, actor, ways, lines)
    nerve = play.book.effects.lines(
        target, [AGAINST_THREATS] * (skill is named_skills.INTIMIDATION)
    )
    theirs = best_use(play, RESISTANCE, target, defenses, nerve, deliberate=False)
    return play.until(lambda play: quick_contest(play, ours, theirs))


@record
class InfluenceOutcome(Outcome):
    """What came of an Influence roll."""

    winner: Winner
    """Who won the contest. A tie is a failure."""
    margin: int
    """The margin of victory."""
    influenced: bool
    """Whether the actor won.
    ru: Влияние удалось | Победил ли действующий."""
    reaction: Reaction
    """The target's reaction.
    ru: Реакция | Реакция цели."""
    reaction_total: int | None
    """The total of the reaction roll, if one was made."""
    conduct: Conduct | None
    """What the table has the target do, where a fight may start or is under way. Null where a
    failed threat is followed by a reaction roll that comes out Bad or worse: the GM then chooses
    among a fight, flight, the police, sanctions and the like."""

    odds_over = ("influenced", "reaction")


def influence_example(target: dict[str, Any], skill: str, **envelope: object) -> dict[str, Any]:
    """A request in which Ann works on a guard."""
    skills = [{"name": "Diplomacy", "level": 13}, {"name": "Intimidation", "level": 12}]
    return {
        "combatants": [
            {"id": "ann", "name": "Ann", "skills": skills},
            {"id": "guard", "name": "Guard", **target},
        ],
        "action": {"actor": "ann", "target": "guard", "skill": skill},
        **envelope,
    }


@GURPS.action(
    "influence",
    INFLUENCE_ROLL.title,
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, INFLUENCE, RESISTANCE, REACTION],
    example=influence_example({"will": 11}, "DIPLOMACY"),
)
class Influence(Action, Impression):
    """Win an NPC over with a Quick Contest of an Influence skill, in place of a reaction roll.
    ru: Быстрое состязание навыка влияния вместо броска реакции NPC."""

    actor: OwnCombatant[CombatantId]
    """Who speaks.
    ru: Кто действует | Кто говорит."""
    target: Anyone[CombatantId]
    """Who is to be influenced.
    ru: Цель | На кого влияют."""
    skill: Anyone[InfluenceSkill]
    """The approach. An actor who lacks the skill uses its default. Only Intimidation and Sex Appeal
    work with no voice.
    ru: Навык | Способ влияния. Без навыка берётся уровень по умолчанию. Без голоса возможны только
    Запугивание и Сексапильность."""
    level: GmLevel[SkillOrLevel | None] = None
    """The level, or the skill's name on the sheet if the rules do not know it by that name.
    ru: Уровень | Уровень или название навыка на листе, если оно необычное."""
    situation: Anyone[Situation] = Situation.GENERAL
    """What the reaction is about.
    ru: Ситуация | К чему относится реакция."""
    bluff: Anyone[Flag] = False
    """For Intimidation, whether the threat is empty.
    ru: Блеф | Для Запугивания: угроза пустая."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the actor's roll.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор к броску
    действующего."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)

    def resolve(self, play: Play) -> InfluenceOutcome:
        require_two_sides(self.actor, self.target)
        if self.bluff and self.skill is not InfluenceSkill.INTIMIDATION:
            raise Invalid(_ONLY_THREATS, "action.skill", InfluenceSkill.INTIMIDATION)
        actor, (skill, wins, spoken) = play[self.actor], APPROACHES[self.skill]
        if spoken:
            require_speech(actor, _TO_PERSUADE(skill=skill.title), "action.skill", _WORDLESS)
        ways = ways_to_use(play.book, actor, skill, self.level, "action.level")
        lines = self._lines(play, actor, self.situation)
        helped = roll_complements(play, self.actor, self.complementary)
        winner, margin = sway(play, actor, play[self.target], skill, ways, [*lines, *helped.lines])

        situation, total, gm_chooses = self.situation, None, False
        failed = reaction_to_failure.ruling(play.book, Failure(self.skill, self.bluff))
        reaction = wins if winner is Winner.ACTOR else failed.value
        if reaction is None:
            if situation is not Situation.COMBAT:
                situation = Situation.POTENTIAL_COMBAT
            lost_by = LOST_BY.lines(play.book, actor, -margin, rule=failed.rule)
            lines = [*self._lines(play, actor, situation), *lost_by]
            total = roll_reaction(play, self.actor, lines, npc=self.target)
            reaction = reaction_to(play, total)
            if situation is Situation.POTENTIAL_COMBAT and reaction.rank < Reaction.NEUTRAL.rank:
                play.note(failed.rule, _NOT_ONLY_A_FIGHT)
                gm_chooses = reaction is not Reaction.POOR
        elif self.skill is InfluenceSkill.DIPLOMACY:
            total = roll_reaction(play, self.actor, lines, npc=self.target)
            reaction = max(reaction, reaction_to(play, total), key=lambda reaction: reaction.rank)
            play.note(INFLUENCE_ROLL, _THE_BETTER)
        return InfluenceOutcome(
            winner=winner,
            margin=margin,
            influenced=winner is Winner.ACTOR,
            reaction=reaction,
            reaction_total=total,
            conduct=None if gm_chooses else conduct(reaction, situation),
        )

    def summary(self, play: Play, outcome: InfluenceOutcome) -> Words:
        threatened = (
            self.skill is InfluenceSkill.INTIMIDATION and outcome.reaction_total is not None
        )
        failure = _GM_CHOOSES if threatened and not outcome.conduct else _FAILS
        return (_SUCCEEDS if outcome.influenced else failure)(
            name=play[self.actor].name,
            skill=APPROACHES[self.skill].skill.title,
            reaction=reaction_words(play[self.target].name, outcome.reaction, outcome.conduct),
        )

    def _lines(self, play: Play, actor: Combatant, situation: Situation) -> list[Line]:
        trading = merchant_lines(play.book, actor) if situation is Situation.TRADE else []
        return [*self.lines(play.book, actor, situation), *trading]


def _rows(book: Rulebook) -> Iterator[Row]:
    for id, (skill, wins, _) in APPROACHES.items():
        resisted = resisting_skills.ruling(book, skill)
        failed = reaction_to_failure.ruling(book, Failure(id))
        resisters = [ATTRIBUTE_WORDS[Attribute.WILL], *(other.title for other in resisted.value)]
        house = [ruling.rule for ruling in (failed, resisted) if ruling.rule.switch]
        yield Row(
            (id, skill.title, _LIST(items=resisters), wins, failed.value or "REACTION_ROLL"),
            next(iter(house), None),
        )


_LIST = Text("{items}", "{items}")
_UNMOVED = Text("{name} cannot be swayed this way.", "{name} не поддаётся такому влиянию.")
_THE_BETTER = Text(
    "Diplomacy keeps the better of its own result and a reaction roll.",
    "При Дипломатии действует лучший из двух результатов: броска влияния или броска реакции.",
)
_NOT_ONLY_A_FIGHT = Text(
    "A negative reaction to a threat need not mean a fight: the NPC may flee to settle it later,"
    " call the police or bring sanctions.",
    "Негативная реакция на угрозу — не обязательно бой: NPC может сбежать, чтобы разобраться позже,"
    " вызвать полицию или прибегнуть к санкциям.",
)
_GM_CHOOSES = Text(
    "{name} fails with {skill}. {reaction} The GM chooses: a fight, flight, police or sanctions.",
    "{name} безуспешно применяет навык «{skill}». {reaction} Бой, бегство, полицию или санкции"
    " выбирает ведущий.",
)
_TO_PERSUADE = Text("sway anyone with {skill}", "влиять на других навыком «{skill}»")
_WORDLESS = Text(
    "Intimidation or Sex Appeal, which need no words, or another speaker",
    "Запугивание или Сексапильность, которым слова не нужны, либо другой говорящий",
)
_ONLY_THREATS = Text("Only Intimidation can be a bluff.", "Блефом бывает только Запугивание.")
_SUCCEEDS = Text(
    "{name} succeeds with {skill}. {reaction}",
    "{name} успешно применяет навык «{skill}». {reaction}",
)
_FAILS = Text(
    "{name} fails with {skill}. {reaction}",
    "{name} безуспешно применяет навык «{skill}». {reaction}",
)

GURPS.table(
    keyed_table(
        "influence",
        Text("Influence skills", "Навыки влияния"),
        INFLUENCE_ROLL,
        (
            Column("skill", Text("Skill", "Навык"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("resistedBy", Text("Resisted by", "Сопротивление"), ColumnType.TEXT),
            Column("win", Text("Reaction on a win", "Реакция при победе"), ColumnType.ID),
            Column("loss", Text("On a tie or loss", "При ничьей или поражении"), ColumnType.ID),
        ),
        _rows,
    )
)
