"""A subject's roll against a Resisted spell."""

from dataclasses import replace

from tableref.core.keys import Rolls
from tableref.core.tally import Line, NamedModifier, Score, Tally
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Winner, victory
from tableref.rulesets.gurps.basics.resistance import (
    RESISTING,
    RULE_OF_16,
    WITHSTAND,
    Resisting,
    under_the_rule_of_16,
)
from tableref.rulesets.gurps.basics.skills import ATTRIBUTE_WORDS, Ability, attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_roll
from tableref.rulesets.gurps.harm.immunity import Exposure, is_immune
from tableref.rulesets.gurps.magic.casters import filled, magery, title_by_id
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import listed
from tableref.rulesets.gurps.magic.modifiers import Subject, from_the_subject, sole_subject
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.notation.spell_words import in_both_languages
from tableref.rulesets.gurps.notation.spells import SpellResistance
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellOn
from tableref.rulesets.gurps.state.traits import Attribute

RESISTED_SPELLS = GURPS.rule(
    "gurps.resisted-spell", Text("Resisted spells", "Сопротивление заклинаниям"), "B241"
)
RESIST_ROLLS: list[Rolls] = [WITHSTAND]

AGAINST_A_SPELL = Tally[Subject]()
"""What traits add to the subject's roll, besides what they add against any magic."""
AS_THE_SPELL_SAYS = NamedModifier(RESISTED_SPELLS)

_MAGIC = with_classes(HarmSource.MAGIC)


def is_resisted(casting: Casting) -> bool:
    return casting.resistance is not None or casting.spell.resistance is not None


def resistance_of(play: Play, casting: Casting, id: str | None) -> Score | None:
    """None if the spell's text does not say. With no subject, it is a thing that resists."""
    how = casting.spell.resistance
    if casting.against and casting.resistance is None:
        return _of_a_spell(play, *casting.against)
    if id is None or (how and how.by_spell):
        level = casting.resistance
        return None if level is None else play.tally(WITHSTAND, None, level, _RESISTANCE)
    who = play[id]
    if casting.resistance is not None:
        abilities, lines = [Ability(casting.resistance, _RESISTANCE)], []
    elif how and how.attributes:
        bonus = how.modifier + ((magery(who) or 0) if how.plus_magery else 0)
        abilities, lines = _abilities(who, how), AS_THE_SPELL_SAYS.lines(play.book, who, bonus)
    else:
        return None
    lines += RESISTING.lines(play.book, Resisting(who, _MAGIC))
    lines += AGAINST_A_SPELL.lines(play.book, Subject(who, casting))
    scores = (score_for(play, WITHSTAND, who, one, lines, deliberate=False) for one in abilities)
    return max(scores, key=lambda score: score.total)


def _of_a_spell(play: Play, caster: str, on: SpellOn) -> Score:
    """The skill that it was cast with."""
    who = play[caster]
    spell = listed(who, on.spell)
    lines = from_the_subject(play, Casting(who, filled(spell), on.subjects)) if spell else []
    score = play.tally(WITHSTAND, caster, on.skill, title_by_id(who, on.spell), lines, bearer="")
    return score_telling_of(score, *on.subjects)


def _abilities(who: Combatant, how: SpellResistance) -> list[Ability]:
    named = [attribute(who, Attribute(name)) for name in how.attributes]
    if not how.averaged:
        return named
    label = _AVERAGE(of=[ATTRIBUTE_WORDS[Attribute(name)] for name in how.attributes])
    return [Ability(sum(one.level for one in named) // len(named), label)]


def _cap(play: Play, casting: Casting, score: Score, resistance: Score) -> list[Line]:
    """The Rule of 16, if it takes anything off. A spell or a thing gains nothing by it."""
    if casting.against or resistance.who is None:
        return []
    capped = under_the_rule_of_16(play, score, resistance)
    return capped.lines[len(score.lines) :] if capped.total < score.total else []


def as_capped(play: Play, casting: Casting, score: Score) -> Score:
    """The score to roll against one subject, so that its breakdown shows the Rule of 16."""
    id = sole_subject(casting)
    resistance = resistance_of(play, casting, id) if id and is_resisted(casting) else None
    if not resistance or not (cap := _cap(play, casting, score, resistance)):
        return score
    total = score.total + sum(line.counted for line in cap)
    capped = replace(score, lines=[*score.lines, *lines_telling_of(cap, id)], total=total)
    return score_telling_of(capped, id)


def resists(play: Play, casting: Casting, id: str | None, score: Score, verdict: Verdict) -> bool:
    """After a successful roll against `score`, whose `matters` holds its result and margin."""
    if not is_resisted(casting):
        return False
    if id and not casting.against and is_immune(Exposure(play[id], _MAGIC)):
        play.note(RESISTED_SPELLS, _IMMUNE, id)
        return True
    if verdict.result is Result.CRITICAL_SUCCESS:
        play.note(RESISTED_SPELLS, _IRRESISTIBLE)
        return False
    if (resistance := resistance_of(play, casting, id)) is None:
        how = casting.spell.resistance
        words = _NO_SUBJECT if how and how.attributes else _LEFT_TO_THE_GM
        by = in_both_languages(how)
        play.note(RESISTED_SPELLS, words, casting.caster, by=by, margin=verdict.margin)
        return False
    if lost := sum(line.counted for line in _cap(play, casting, score, resistance)):
        play.note(RULE_OF_16, _CAPPED, id, level=score.total + lost)
        verdict = verdict._replace(margin=verdict.margin + lost)

    def holds_out(theirs: Verdict) -> bool:
        return victory(verdict, theirs).winner is not Winner.ACTOR

    return holds_out(success_roll(play, resistance, holds_out))


_RESISTANCE = Text("Resistance", "Сопротивление")
_AVERAGE = Text("Average of {of}", "Среднее из {of}")
_IMMUNE = Text("{name} is immune to magic.", "{name} не поддаётся магии.")
_IRRESISTIBLE = Text(
    "A critical success cannot be resisted.", "Критическому успеху сопротивляться нельзя."
).in_plain_sight()
_LEFT_TO_THE_GM = Text(
    'No roll is made to resist by "{by}": the GM makes it, and a success by {margin} or more'
    " resists. Give `resistance` to have it rolled.",
    "Бросок сопротивления («{by}») остаётся ведущему: нужен успех с запасом от {margin}. Чтобы"
    " он делался сам, укажите `resistance`.",
)
_NO_SUBJECT = Text(
    "No `target` is named, so nobody rolls to resist. Anyone else whom it falls on rolls {by}, and"
    " resists with a success by {margin} or more.",
    "Цель (`target`) не указана, поэтому никто не сопротивляется. Если заклинание кого-то задело,"
    " ему нужен бросок ({by}) с запасом от {margin}.",
)
_CAPPED = Text(
    "Against {name}, the caster's skill counts as {level}.",
    "{name} сопротивляется: навык заклинателя считается равным {level}.",
).about("anyone")
