"""The reaction roll and its modifiers, for any rule that calls for one."""

from collections.abc import Iterable
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.dice import THREE_DICE
from tableref.core.keys import RollKind
from tableref.core.model import Bonus, Choice, Flag, Model, Whole
from tableref.core.skill import SkillOrLevel
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import MERCHANT, trained_in
from tableref.rulesets.gurps.basics.skills import find_ability
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.social.reaction_table import (
    BANDS,
    REACTION_ROLL,
    Conduct,
    reaction_at,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import Reaction, TradeSide
from tableref.rulesets.gurps.state.traits import TraitName

CHARISMA = GURPS.rule("gurps.charisma", Text("Charisma", "Харизма"), "B41")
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

PER_CHARISMA = 1
MOST_APPARENT_STRENGTH = 5
NO_SHARED_LANGUAGE = -2
INTRUDING = -2
MERCHANT_BONUS = 1
MASTER_MERCHANT, MASTER_MERCHANT_BONUS = 20, 2
PRICE_STEP = Fraction(1, 10)
# Far past where any roll is decided, and it keeps scores within what an answer can hold.
_MOST_PRICE_STEPS = 1000


class Situation(Choice):
    """What a reaction is about: anything else, a fight that may start, one that is under way, or
    a purchase or sale."""

    GENERAL = auto()
    POTENTIAL_COMBAT = auto()
    COMBAT = auto()
    TRADE = auto()


class Impression(Model):
    """What the caller knows of how the PC comes across."""

    reaction_modifier: Bonus = 0
    """Any other modifier to this NPC's reaction. It counts on each reaction and Influence roll of
    the action."""
    apparent_strength: Annotated[int, Whole(-MOST_APPARENT_STRENGTH, MOST_APPARENT_STRENGTH)] = 0
    """Where there may be a fight, how much stronger (above 0) or weaker the PCs look."""
    no_shared_language: Flag = False
    """Where there may be a fight, whether the two sides have no language in common."""
    intruding: Flag = False
    """Where there may be a fight, whether the PCs are on the NPC's ground."""

    def lines(self, pc: Combatant | None, situation: Situation) -> list[Line]:
        lines = personal_lines(pc, self.reaction_modifier)
        if situation in (Situation.POTENTIAL_COMBAT, Situation.COMBAT):
            lines += _nonzero(
                Line(COMBAT_REACTION, self.apparent_strength, _STRENGTH),
                Line(COMBAT_REACTION, NO_SHARED_LANGUAGE * self.no_shared_language, _NO_LANGUAGE),
                Line(COMBAT_REACTION, INTRUDING * self.intruding, _INTRUDING),
            )
        return lines


def personal_lines(pc: Combatant | None, modifier: int) -> list[Line]:
    """What counts on every reaction to a PC, and on the PC's Influence rolls."""
    return _nonzero(
        Line(CHARISMA, PER_CHARISMA * pc.trait(TraitName.CHARISMA) if pc else 0),
        Line(REACTION_MODIFIERS, pc.reaction_bonus if pc else 0, _STANDING),
        Line(REACTION_MODIFIERS, modifier, _CIRCUMSTANCES),
    )


def merchant_lines(pc: Combatant, given: SkillOrLevel | None = None) -> list[Line]:
    """A level that the caller gave counts as the skill, unless it is an attribute."""
    if given:
        ability = find_ability(pc, given, "action.skill")
        levels = [] if ability.name and ability.name == ability.attribute else [ability.level]
    else:
        levels = [way.ability.level for way in trained_in(pc, MERCHANT)]
    return [
        Line(KNOWS_MERCHANT, MASTER_MERCHANT_BONUS if level >= MASTER_MERCHANT else MERCHANT_BONUS)
        for level in levels
    ]


def price_steps(fair: Money, difference: Fraction) -> int:
    """How many full tenths of the fair price a difference is, with its sign."""
    steps = int(difference / (fair.amount * PRICE_STEP))
    return max(-_MOST_PRICE_STEPS, min(_MOST_PRICE_STEPS, steps))


def price_lines(side: TradeSide, fair: Money, proposed: Money) -> list[Line]:
    steps = price_steps(fair, side.sign * (proposed.amount - fair.amount))
    return _nonzero(Line(PROPOSED_PRICE, steps))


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
    Players see the result of any roll, so a `secret` one is given none."""
    total = play.roll(play.tally(kind, npc or pc, lines=lines), THREE_DICE, reaction_at)
    if not secret:
        play.judge(reaction_at(total))
    return total


def conduct(reaction: Reaction, situation: Situation) -> Conduct | None:
    if situation is Situation.POTENTIAL_COMBAT:
        return BANDS[reaction].before_a_fight
    return BANDS[reaction].in_a_fight if situation is Situation.COMBAT else None


def _nonzero(*lines: Line) -> list[Line]:
    return [line for line in lines if line.value]


_STANDING = Text("Looks, Status and reputation", "Внешность, статус и репутация")
_CIRCUMSTANCES = Text("Circumstances", "Обстоятельства")
_STRENGTH = Text("Apparent strength", "Видимое соотношение сил")
_NO_LANGUAGE = Text("No shared language", "Нет общего языка")
_INTRUDING = Text("Intruding", "Вторжение на чужую территорию")

_MODIFIERS = (
    ("CHARISMA", Text("Charisma, a level", "Харизма, за уровень"), PER_CHARISMA, CHARISMA),
    (
        "STRONGER",
        Text("The PCs look stronger, up to", "Персонажи выглядят сильнее, до"),
        MOST_APPARENT_STRENGTH,
        COMBAT_REACTION,
    ),
    (
        "WEAKER",
        Text("The PCs look weaker, down to", "Персонажи выглядят слабее, до"),
        -MOST_APPARENT_STRENGTH,
        COMBAT_REACTION,
    ),
    ("NO_SHARED_LANGUAGE", _NO_LANGUAGE, NO_SHARED_LANGUAGE, COMBAT_REACTION),
    ("INTRUDING", _INTRUDING, INTRUDING, COMBAT_REACTION),
    ("MERCHANT", KNOWS_MERCHANT.title, MERCHANT_BONUS, KNOWS_MERCHANT),
    (
        "MASTER_MERCHANT",
        Text("Merchant at 20 or more, instead", "Торговое дело от 20, взамен"),
        MASTER_MERCHANT_BONUS,
        KNOWS_MERCHANT,
    ),
    (
        "PRICE_FAVORS_NPC",
        Text("Each full 10% of price in the NPC's favor", "Каждые полные 10% цены в пользу НИП"),
        1,
        PROPOSED_PRICE,
    ),
    (
        "PRICE_FAVORS_PC",
        Text("Each full 10% of price in the PC's favor", "Каждые полные 10% цены в пользу игрока"),
        -1,
        PROPOSED_PRICE,
    ),
)
MODIFIER_COLUMNS = (
    Column("circumstance", Text("Circumstance", "Обстоятельство"), ColumnType.ID),
    Column("name", Text("Name", "Название"), ColumnType.TEXT),
    Column("modifier", Text("Modifier", "Модификатор"), ColumnType.INTEGER),
)

GURPS.table(
    keyed_table(
        "reaction-modifiers",
        REACTION_MODIFIERS.title,
        REACTION_MODIFIERS,
        MODIFIER_COLUMNS,
        lambda book: (Row((id, label, value), rule) for id, label, value, rule in _MODIFIERS),
    )
)
