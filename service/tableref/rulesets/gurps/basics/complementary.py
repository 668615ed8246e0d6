"""Complementary skills: a roll against one skill that helps or hinders another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Model, Name, at_most
from tableref.core.notation import folded
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.basics.named_skills import SkillUse, best_use
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.success import (
    RESULT_WORDS,
    Result,
    require_a_chance,
    success_roll,
)
from tableref.rulesets.gurps.basics.voice import require_a_voice
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import english_name, skill_title
from tableref.rulesets.gurps.state.traits import Level

COMPLEMENTARY_SKILL = GURPS.rule(
    "gurps.complementary-skill",
    Text("Complementary skill", "Комплементарный навык"),
    verified=False,
)
COMPLEMENTARY = RollKind(
    "complementary", COMPLEMENTARY_SKILL.title, COMPLEMENTARY_SKILL, under=True
)

BONUSES = {
    Result.CRITICAL_SUCCESS: 2,
    Result.SUCCESS: 1,
    Result.FAILURE: -1,
    Result.CRITICAL_FAILURE: -2,
}

HELP = NamedModifier(COMPLEMENTARY_SKILL)


class Complement(Model):
    """A complementary skill to roll first."""

    skill: Anyone[Name]
    """Its name.
    ru: Навык | Название навыка."""
    level: GmLevel[Level | None] = None
    """Its level, if that is not to be read from the sheet.
    ru: Уровень | Его уровень, если он берётся не с листа."""
    helper: OwnCombatant[CombatantId | None] = None
    """Who rolls it, if not the actor.
    ru: Помощник | Кто бросает, если не сам действующий."""


Complements = Annotated[tuple[Complement, ...], at_most(4)]


@dataclass(frozen=True, slots=True)
class Help:
    """Only the sum tells two apart, so odds follow one branch for each sum."""

    bonus: int = 0
    lines: tuple[Line, ...] = field(default=(), compare=False)
    helpful_skills: tuple[str, ...] = field(default=(), compare=False)


def skill_name(who: Combatant, complement: Complement) -> str:
    """In English and in full, so that a skill and its specialty are not taken for two skills."""
    skill = who.skill(complement.skill)
    return skill.english if skill else english_name(complement.skill)


def roll_complements(
    play: Play, actor: str | None, complements: Sequence[Complement], within: str = "action"
) -> Help:
    tries: list[tuple[Combatant, str, list[SkillUse]]] = []
    for place, complement in enumerate(complements):
        entry = f"{within}.complementary[{place}]"
        if (roller := complement.helper or actor) is None:
            raise Refusal(
                Code.MISSING_FIELD, _WHO_HELPS, field=f"{entry}.helper", accepted=_SOMEONE
            )
        who, path = play[roller], f"{entry}.skill"
        name = skill_name(who, complement)
        if any(folded(name) == folded(earlier) for _, earlier, _ in tries):
            raise Invalid(_TWICE(skill=skill_title(name)), path, _EACH_ONCE)
        require_able(who)
        require_a_voice(who, name, path)
        tries.append((who, name, _ways(play, who, complement, path)))

    def roll_all(play: Play) -> Help:
        lines: list[Line] = []
        helpful = []
        for who, name, ways in tries:
            score = best_use(play, COMPLEMENTARY, who, ways)
            require_a_chance(score)
            verdict = success_roll(play, score)
            label = _HELPS(skill=skill_title(name))
            lines += HELP.lines(play.book, who, BONUSES[verdict.result], label)
            if verdict.succeeded:
                helpful.append(name)
        return Help(total(lines), tuple(lines), tuple(helpful))

    return play.until(roll_all) if tries else Help()


def _ways(play: Play, who: Combatant, complement: Complement, path: str) -> list[SkillUse]:
    if complement.level is not None:
        title = skill_title(complement.skill)
        return [SkillUse(Ability(complement.level, title, complement.skill))]
    return ways_to_roll(play, who, SkillOrLevel(name=complement.skill), path)


_HELPS = Text("Complementary: {skill}", "Комплементарный навык: {skill}")
_WHO_HELPS = Text("Nobody is named to roll this skill.", "Не указано, кто бросает этот навык.")
_SOMEONE = Text("a combatant's id, here or as the actor", "id участника, здесь или в поле actor")
_TWICE = Text('"{skill}" is given twice.', "Навык «{skill}» указан дважды.")
_EACH_ONCE = Text("each skill once", "каждый навык по одному разу")

GURPS.table(
    keyed_table(
        "complementary-skill",
        Text("Complementary skill bonus", "Бонус комплементарного навыка"),
        COMPLEMENTARY_SKILL,
        (
            Column("result", Text("Result", "Результат"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER),
        ),
        lambda book: (Row((r, RESULT_WORDS[r], bonus)) for r, bonus in BONUSES.items()),
    )
)
