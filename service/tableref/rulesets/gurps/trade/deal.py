"""The terms of a trade, and the steps that every way of trading shares."""

from collections.abc import Iterable
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.claims import Claim, Limit
from tableref.core.given_by import Anyone, GmDice, GmLevel, GmOnly, OwnCombatant, SkillOf
from tableref.core.keys import RollKind
from tableref.core.model import Bonus, Choice, CombatantId, Model
from tableref.core.record import Outcome, Public, Secret, record
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest
from tableref.rulesets.gurps.basics.named_skills import MERCHANT, best_use, ways_to_use
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.social.reaction_table import BANDS, REACTION_ROLL, Conduct, reaction_to
from tableref.rulesets.gurps.social.reactions import (
    REACTION,
    merchant_lines,
    personal_lines,
    roll_reaction,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import (
    BEST_REACTION,
    WORST_REACTION,
    FairPrice,
    HaggleEnding,
    HaggleState,
    Reaction,
    ReactionTotal,
    TradeSide,
)

COMMERCE = GURPS.rule("gurps.trade", Text("Buying and selling", "Купля и продажа"), "B562")
MERCHANT_CONTEST = GURPS.rule(
    "gurps.merchant-contest", Text("Contest of Merchant", "Состязание в Торговом деле"), "B209"
)

PC_MERCHANT = RollKind("merchant", MERCHANT.title, MERCHANT_CONTEST, under=True)
NPC_MERCHANT = RollKind(
    "npc-merchant", Text("The NPC's Merchant", "Торговое дело NPC"), MERCHANT_CONTEST, under=True
)
COMBAT_REACTION = RollKind(
    "combat-reaction", Text("Reaction for potential combat", "Реакция перед боем"), REACTION_ROLL
)
TRADE_ROLLS = [REACTION, COMBAT_REACTION, COMPLEMENTARY, PC_MERCHANT, NPC_MERCHANT]

CONTEST_SHARE = Fraction(1, 10)
AFTER_A_DISASTER = -2

DISASTER = NamedModifier(COMMERCE)


class TradeMode(Choice):
    """The kind of market. `FIXED`: the price is set, as in a supermarket. `FLOATING`: both know
    the fair price, it varies, and trade is one side's business. `HAGGLING`: the fair price is hard
    to judge or swings widely, or haggling is the custom."""

    FIXED = auto()
    """ru: Твёрдая цена"""
    FLOATING = auto()
    """ru: Плавающая цена"""
    HAGGLING = auto()
    """ru: Торг"""


def _is_no_second_try(claim: Claim[Combatant]) -> Words | None:
    """A new haggle would roll the reaction again, and give back the patience that was lost."""
    npc, unsettled = claim[claim.part.target], (None, *_CUT_OFF)
    if any(held.pc == claim.actor.id and held.ending in unsettled for held in npc.haggles):
        return _NO_SECOND_TRY(name=npc.name) if claim.value is TradeMode.HAGGLING else None
    return None


_CUT_OFF = (HaggleEnding.NPC_INSISTED, HaggleEnding.NPC_LOST_PATIENCE)
_NO_SECOND_TRY = Text(
    "A player cannot begin again a haggle that is open, or that {name} has cut off. Go on with"
    " `haggle`, or take the price.",
    "Игрок не может начать заново торг, который ещё идёт или прерван другой стороной ({name})."
    " Продолжайте торг или соглашайтесь с ценой.",
)


class Terms(Model):
    """Who trades, and in what market."""

    actor: OwnCombatant[CombatantId]
    """The PC.
    ru: Кто действует | Персонаж игрока."""
    target: Anyone[CombatantId]
    """The NPC.
    ru: Цель | NPC, с которым торгуют."""
    mode: Annotated[TradeMode, Limit(_is_no_second_try)]
    """The kind of market.
    ru: Режим | Вид рынка."""
    side: Anyone[TradeSide] = TradeSide.BUY
    """Whether the PC buys or sells.
    ru: Покупка или продажа | Покупает персонаж или продаёт."""
    fair_price: Anyone[FairPrice]
    """The fair price.
    ru: Средняя цена | Обычная цена товара."""
    skill: GmLevel[SkillOrLevel | None] = None
    """The PC's Merchant: a level, or its name on the sheet. Without it, the skill named Merchant
    or its default of IQ-5.
    ru: Навык | Торговое дело персонажа: уровень или название на листе. По умолчанию Торговое дело
    или IQ−5."""
    npc_skill: GmOnly[Annotated[SkillOrLevel | None, SkillOf("target")]] = None
    """The same for the NPC.
    ru: Навык NPC | То же для NPC."""
    reaction_total: GmDice[ReactionTotal | None] = None
    """The total of a reaction roll that was made earlier, in place of a new one.
    ru: Итог реакции | Сумма прежнего броска реакции вместо нового."""
    reaction_modifier: GmOnly[Bonus] = 0
    """Any other modifier to the NPC's reaction roll.
    ru: Модификатор реакции | Любой другой модификатор к броску реакции NPC."""
    offer: Anyone[Money | None] = None
    """In `HAGGLING`, the PC's price, if the PC names one first.
    ru: Предложение | При `HAGGLING` — цена персонажа, если он называет её первым."""
    smallest_step: Anyone[Money | None] = None
    """In `HAGGLING`, the least that the PC may move the offer by in a round.
    ru: Наименьший шаг | При `HAGGLING` — наименьший шаг, на который персонаж может изменить цену за
    раунд."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the PC's Merchant where one contest settles the
    price. In `HAGGLING`, give them with a round instead.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор к Торговому
    делу, когда цену решает одно состязание. При `HAGGLING` их указывают в раунде."""


@record
class TradeOutcome(Outcome):
    """A price, or the start of a haggle."""

    deal: bool
    """Whether a price is settled.
    ru: Сделка | Согласована ли цена."""
    price: Public[Money | None] = None
    """That price.
    ru: Цена | Согласованная цена."""
    npc_price: Public[Money | None] = None
    """The NPC's opening offer, if a reaction set one.
    ru: Цена NPC | Начальное предложение NPC, если его задала реакция."""
    reaction: Secret[Reaction | None] = None
    """The NPC's reaction, where it plays a part."""
    conduct: Conduct | None = None
    """What an NPC who refuses to deal does next."""
    winner: Winner | None = None
    """Who won the contest of Merchant, if there was one."""
    ending: HaggleEnding | None = None
    """How a haggle ended, if it was over at once."""
    haggle: Secret[HaggleState | None] = None
    """The haggle that was opened, as it stands in the NPC's `haggles`."""

    odds_over = ("deal", "price", "npc_price")


def trade_reaction(play: Play, terms: Terms) -> int:
    if terms.reaction_total is not None:
        return terms.reaction_total
    pc = play[terms.actor]
    lines = [
        *personal_lines(play.book, pc, terms.reaction_modifier),
        *merchant_lines(play.book, pc, terms.skill),
    ]
    total = roll_reaction(play, pc.id, lines, npc=terms.target, secret=True)
    return max(WORST_REACTION, min(BEST_REACTION, total))


def refused(play: Play, terms: Terms, reaction: Reaction) -> TradeOutcome:
    """An NPC who will not deal may turn violent."""
    lines = personal_lines(play.book, play[terms.actor], terms.reaction_modifier)
    lines += DISASTER.lines(play.book, play[terms.actor], AFTER_A_DISASTER, _DISASTER)
    total = roll_reaction(play, terms.actor, lines, kind=COMBAT_REACTION, npc=terms.target)
    does = BANDS[reaction_to(play, total)].before_a_fight
    return TradeOutcome(deal=False, reaction=reaction, conduct=does)


def merchant_scores(
    play: Play, pc: str, npc: str, terms: Terms | HaggleState, lines: Iterable[Line] = ()
) -> tuple[Score, Score]:
    """It is no Influence roll, so reaction modifiers do not count."""
    ours = ways_to_use(play.book, play[pc], MERCHANT, terms.skill, "action.skill")
    theirs = ways_to_use(play.book, play[npc], MERCHANT, terms.npc_skill, "action.npcSkill")
    return (
        best_use(play, PC_MERCHANT, play[pc], ours, lines),
        best_use(play, NPC_MERCHANT, play[npc], theirs),
    )


def contest_over(play: Play, terms: Terms, price: Money) -> tuple[Money, Winner]:
    """The winner of one Quick Contest moves a price by a tenth of the fair one."""
    helped = roll_complements(play, terms.actor, terms.complementary)
    scores = merchant_scores(play, terms.actor, terms.target, terms, helped.lines)
    winner = play.until(lambda play: quick_contest(play, *scores).winner)
    if winner is Winner.TIE:
        return price, winner
    step = terms.fair_price.amount * CONTEST_SHARE
    way = terms.side.sign if winner is Winner.OPPONENT else -terms.side.sign
    play.note(MERCHANT_CONTEST, _MOVED, step=Money.of(step))
    return Money.of(max(Fraction(), price.amount + way * step)), winner


_DISASTER = Text("Refused to deal", "Отказ иметь дело")
_MOVED = Text(
    "The winner moves the price by {step}.", "Победитель сдвигает цену на {step}."
).in_plain_sight("step")
