"""The reaction roll and its modifiers, for any rule that calls for one."""

from collections.abc import Iterable
from enum import auto
from fractions import Fraction
from functools import partial
from typing import Annotated

from tableref.core.dice import THREE_DICE
from tableref.core.given_by import Anyone, GmOnly
from tableref.core.keys import RollKind
from tableref.core.model import Bonus, Choice, Flag, Model, Whole
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier
from tableref.core.telling import lines_telling_of, score_telling_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import MERCHANT, ways_to_use
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.social.reaction_table import (
    BANDS,
    REACTION_ROLL,
    Conduct,
    reaction_at,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import Reaction, TradeSide

REACTION_MODIFIERS = GURPS.rule(
    "gurps.reaction-modifiers", Text("Reaction modifiers", "Модификаторы реакции"), "B494"
)
COMBAT_REACTION = GURPS.rule(
    "gurps.combat-reaction",
    Text("Reaction modifiers for combat", "Модификаторы реакции перед боем"),
    "B561",
    verified=False,
)
KNOWS_MERCHANT = GURPS.rule(
    "gurps.merchant-reaction",
    Text("Knows Merchant", "Владеет Торговым делом"),
    "B562",
    verified=False,
)
PROPOSED_PRICE = GURPS.rule(
    "gurps.proposed-price",
    Text("Proposed price against fair", "Предложенная цена против средней"),
    "B562",
    verified=False,
)

REACTION = RollKind("reaction", Text("Reaction", "Реакция"), REACTION_ROLL)

MOST_APPARENT_STRENGTH = 5
NO_SHARED_LANGUAGE = -2
INTRUDING = -2
MERCHANT_BONUS = 1
MASTER_MERCHANT, MASTER_MERCHANT_BONUS = 20, 2
PRICE_STEP = Fraction(1, 10)
# Far past where any roll is decided, and it keeps scores within what an answer can hold.
_MOST_PRICE_STEPS = 1000

APPARENT_STRENGTH = NamedModifier(
    COMBAT_REACTION, Text("Apparent strength", "Видимое соотношение сил")
)
FOREIGN = NamedModifier(COMBAT_REACTION, Text("No shared language", "Нет общего языка"))
INTRUSION = NamedModifier(COMBAT_REACTION, Text("Intruding", "Вторжение на чужую территорию"))
STANDING = NamedModifier(
    REACTION_MODIFIERS, Text("Looks, Status and reputation", "Внешность, статус и репутация")
)
CIRCUMSTANCES = NamedModifier(REACTION_MODIFIERS, Text("Circumstances", "Обстоятельства"))
MERCHANTS_MANNER = NamedModifier(KNOWS_MERCHANT)
PRICE_STEPS = NamedModifier(PROPOSED_PRICE)


class Situation(Choice):
    """What a reaction is about: anything else, a fight that may start, one that is under way, or
    a purchase or sale."""

    GENERAL = auto()
    """ru: Общее отношение"""
    POTENTIAL_COMBAT = auto()
    """ru: Возможный бой"""
    COMBAT = auto()
    """ru: Бой"""
    TRADE = auto()
    """ru: Торговля"""


class Impression(Model):
    """What the caller knows of how the PC comes across."""

    reaction_modifier: GmOnly[Bonus] = 0
    """Any other modifier to this NPC's reaction. It counts on each reaction and Influence roll of
    the action.
    ru: Модификатор реакции | Любой другой модификатор к реакции этого NPC. Он учитывается во всех
    бросках реакции и влияния в действии."""
    apparent_strength: GmOnly[
        Annotated[int, Whole(-MOST_APPARENT_STRENGTH, MOST_APPARENT_STRENGTH)]
    ] = 0
    """Where there may be a fight, how much stronger (above 0) or weaker the PCs look.
    ru: Видимое соотношение сил | Когда возможен бой: насколько сильнее (выше 0) или слабее выглядят
    персонажи."""
    no_shared_language: Anyone[Flag] = False
    """Where there may be a fight, whether the two sides have no language in common.
    ru: Нет общего языка | Когда возможен бой: у сторон нет общего языка."""
    intruding: Anyone[Flag] = False
    """Where there may be a fight, whether the PCs are on the NPC's ground.
    ru: Вторжение | Когда возможен бой: персонажи на территории NPC."""

    def lines(self, book: Rulebook, pc: Combatant | None, situation: Situation) -> list[Line]:
        lines = personal_lines(book, pc, self.reaction_modifier)
        if situation in (Situation.POTENTIAL_COMBAT, Situation.COMBAT):
            lines += APPARENT_STRENGTH.lines(book, pc, self.apparent_strength)
            lines += FOREIGN.lines(book, pc, NO_SHARED_LANGUAGE * self.no_shared_language)
            lines += INTRUSION.lines(book, pc, INTRUDING * self.intruding)
        return lines


def personal_lines(book: Rulebook, pc: Combatant | None, modifier: int) -> list[Line]:
    """What counts on every reaction to a PC, and on the PC's Influence rolls."""
    lines = STANDING.lines(book, pc, pc.reaction_bonus if pc else 0)
    return lines + CIRCUMSTANCES.lines(book, pc, modifier)


def merchant_lines(book: Rulebook, pc: Combatant, given: SkillOrLevel | None = None) -> list[Line]:
    """A level that the caller gave counts as the skill. An attribute or a default does not."""
    ways = ways_to_use(book, pc, MERCHANT, given, "action.skill")
    learned = (way.ability for way in ways if not way.lines)
    levels = [ability.level for ability in learned if ability.name != ability.attribute]
    bonuses = [MASTER_MERCHANT_BONUS if n >= MASTER_MERCHANT else MERCHANT_BONUS for n in levels]
    return MERCHANTS_MANNER.lines(book, pc, max(bonuses, default=None))


def price_steps(fair: Money, difference: Fraction) -> int:
    """How many full tenths of the fair price a difference is, with its sign."""
    steps = int(difference / (fair.amount * PRICE_STEP))
    return max(-_MOST_PRICE_STEPS, min(_MOST_PRICE_STEPS, steps))


def price_lines(
    book: Rulebook, pc: Combatant | None, side: TradeSide, fair: Money, proposed: Money
) -> list[Line]:
    steps = price_steps(fair, side.sign * (proposed.amount - fair.amount))
    return PRICE_STEPS.lines(book, pc, steps)


def roll_reaction(
    play: Play,
    pc: str | None,
    lines: Iterable[Line],
    *,
    kind: RollKind = REACTION,
    npc: str | None = None,
    secret: bool = False,
) -> int:
    """The total. The roll is the NPC's, if there is one, because it shows what the NPC feels.
    The effects on it are the PC's.
    Players see the result of any roll, so a `secret` one is given none."""
    score = play.tally(kind, npc or pc, lines=lines, bearer=pc or "")
    score.lines = lines_telling_of(score.lines, pc)
    total = int(play.roll(score_telling_of(score, pc), THREE_DICE, partial(reaction_at, play.book)))
    if not secret:
        play.judge(reaction_at(play.book, total))
    return total


def conduct(reaction: Reaction, situation: Situation) -> Conduct | None:
    if situation is Situation.POTENTIAL_COMBAT:
        return BANDS[reaction].before_a_fight
    return BANDS[reaction].in_a_fight if situation is Situation.COMBAT else None
