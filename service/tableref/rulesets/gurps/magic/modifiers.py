"""The roll to cast a spell."""

from collections.abc import Iterable
from typing import NamedTuple

from tableref.core.distance import Yards
from tableref.core.keys import RollKind
from tableref.core.tally import Line, NamedModifier, Score, Tally, total
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.skills import Ability, score_for
from tableref.rulesets.gurps.basics.success import Adjusted, Judge, Result, Verdict
from tableref.rulesets.gurps.gm.malediction import long_distance_penalty
from tableref.rulesets.gurps.magic.casters import MANA, MANA_LEVELS, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.energy import BURNING_HP
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import Mana
from tableref.rulesets.gurps.state.traits import Attribute

DISTANCE = GURPS.rule(
    "gurps.spell-distance", Text("Distance to the subject", "Расстояние до цели"), "B239"
)
LONG_DISTANCE = GURPS.rule(
    "gurps.long-distance",
    Text("Long-distance modifiers", "Модификаторы дальних расстояний"),
    "B241",
    verified=False,
)
UNSEEN = GURPS.rule(
    "gurps.spell-unseen",
    Text("Subject neither seen nor touched", "Цель не видна и не в касании"),
    "B239",
)
SPELLS_ON = GURPS.rule("gurps.spells-on", Text("Spells on", "Действующие заклинания"), "B238")
STEERING = GURPS.rule(
    "gurps.spells-steered", Text("Concentrating on a spell", "Управление заклинанием"), "B238"
)
GURPS.assumed(
    "gurps.information-area",
    Text(
        "An Information spell on an area takes −1 a yard",
        "Информационное заклинание на область получает −1 за ярд",
    ),
)

CAST = RollKind("cast", CASTING_SPELLS.title, CASTING_SPELLS, under=True)
SPELL_TAG = GURPS.tag("spell", Text("Every roll to cast a spell", "Любой бросок заклинания"))

_BY_THE_YARD = frozenset({SpellClass.REGULAR, SpellClass.AREA, SpellClass.BLOCKING})


class Subject(NamedTuple):
    who: Combatant
    """Whom the spell is cast on."""
    casting: Casting


SPELL_ROLL = Tally[Casting]()
ON_A_SUBJECT = Tally[Subject]()
"""What the traits of a spell's one subject do to the caster's roll."""
LOW_MANA = NamedModifier(MANA)


def goes_by_the_yard(casting: Casting) -> bool:
    if casting.informs:
        return casting.on_an_area
    return not casting.is_held and not _BY_THE_YARD.isdisjoint(casting.spell.classes)


@SPELL_ROLL.line(DISTANCE)
def distance(casting: Casting) -> int | None:
    return -hexes(Yards(casting.yards, "yd")) or None if goes_by_the_yard(casting) else None


@SPELL_ROLL.line(LONG_DISTANCE)
def long_distance(casting: Casting) -> int | None:
    far = casting.informs and not casting.on_an_area
    return long_distance_penalty(casting.yards) or None if far else None


@SPELL_ROLL.line(UNSEEN)
def unseen(casting: Casting) -> int | None:
    return -5 if casting.unseen and goes_by_the_yard(casting) else None


@SPELL_ROLL.line(STEERING)
def concentrating_on_others(casting: Casting) -> int | None:
    return -3 * sum(on.steered for on in casting.who.magic_now.on) or None


@SPELL_ROLL.line(SPELLS_ON)
def others_on(casting: Casting) -> int | None:
    return -sum(not on.steered for on in casting.who.magic_now.on) or None


@SPELL_ROLL.line(BURNING_HP)
def burning_hp(casting: Casting) -> int | None:
    return -casting.hp or None


def spell_score(
    play: Play, casting: Casting, kind: RollKind = CAST, lines: Iterable[Line] = ()
) -> Score:
    who, spell, mana = casting.who, casting.spell, MANA_LEVELS[casting.mana]
    level = spell.skill if casting.base is None else casting.base
    lines = [
        *LOW_MANA.lines(play.book, who, mana.modifier, mana.title),
        *SPELL_ROLL.lines(play.book, casting),
        *lines,
    ]
    lines += from_the_subject(play, casting)
    subject = sole_subject(casting)
    skill = Ability(level, title_of(spell), spell.name or spell.id, Attribute.IQ)
    score = score_for(play, kind, who, skill, lines, tags=(SPELL_TAG,))
    return score_telling_of(score, subject) if subject else score


def from_the_subject(play: Play, casting: Casting) -> list[Line]:
    subject = sole_subject(casting)
    if subject is None or subject not in play:
        return []
    return lines_telling_of(ON_A_SUBJECT.lines(play.book, Subject(play[subject], casting)), subject)


def own_skill(play: Play, casting: Casting, score: Score) -> int:
    """What the caster's state may keep of the score, as it tells nothing of the subject."""
    return int(score.total) - int(total(from_the_subject(play, casting)))


def sole_subject(casting: Casting) -> str | None:
    """Whom it is cast right on, as neither an area nor a missile is."""
    direct = not casting.on_an_area and SpellClass.MISSILE not in casting.spell.classes
    return casting.subjects[0] if direct and casting.subjects else None


def judge_in(mana: Mana) -> Adjusted | None:
    return _failing_critically if mana is Mana.VERY_HIGH else None


def _failing_critically(judge: Judge, skill: int, rolled: int) -> Verdict:
    verdict = judge(skill, rolled)
    return verdict if verdict.succeeded else verdict._replace(result=Result.CRITICAL_FAILURE)
