"""The hard sell: Merchant as an Influence skill."""

from dataclasses import replace

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmDice, GmLevel, GmOnly, OwnCombatant
from tableref.core.model import Bonus, CombatantId
from tableref.core.record import Outcome, Public, record
from tableref.core.rules import Example
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.contests import Winner
from tableref.rulesets.gurps.basics.named_skills import MERCHANT, ways_to_use
from tableref.rulesets.gurps.basics.voice import require_speech
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.social.influence import INFLUENCE, RESISTANCE, sway
from tableref.rulesets.gurps.social.reactions import (
    MERCHANT_BONUS,
    merchant_lines,
    personal_lines,
    price_lines,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import FairPrice, Reaction, TradeSide
from tableref.rulesets.gurps.trade.prices import offers
from tableref.rulesets.gurps.trade.trade import DEALS, market, require_a_partner

_PITCH = market({"fairPrice": 1000, "askingPrice": 1200, "reaction": "VERY_GOOD", "fit": 1})

HARD_SELL = GURPS.house(
    "house.hard-sell", Text("Hard sell", "Навязывание товара"), Example("hard-sell", _PITCH)
)

FIT = NamedModifier(HARD_SELL, shows_zero=True)


@record
class HardSellOutcome(Outcome):
    """Whether a buyer was talked into it."""

    winner: Winner
    """Who won the contest. A tie makes no sale."""
    margin: int
    """The margin of victory."""
    deal: bool
    """Whether the buyer buys.
    ru: Сделка | Покупает ли покупатель."""
    price: Public[Money | None]
    """What the buyer pays.
    ru: Цена | Сколько он платит."""

    odds_over = ("deal", "price")


@GURPS.action(
    "hard-sell",
    HARD_SELL.title,
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, INFLUENCE, RESISTANCE],
    example=_PITCH,
)
class HardSell(Action):
    """Talk an undecided buyer into a purchase, with Merchant as an Influence skill.
    ru: Уговорить колеблющегося покупателя, применив Торговое дело как навык влияния."""

    actor: OwnCombatant[CombatantId]
    """Who sells.
    ru: Кто действует | Кто продаёт."""
    target: Anyone[CombatantId]
    """The buyer.
    ru: Цель | Покупатель."""
    fair_price: Anyone[FairPrice]
    """The fair price.
    ru: Средняя цена | Обычная цена товара."""
    asking_price: Anyone[Money | None] = None
    """The price asked. It modifies the roll, and the buyer pays no more. Without it, the buyer
    pays the most that their reaction allows.
    ru: Запрошенная цена | Даёт модификатор к броску; больше покупатель не заплатит. Если её нет, он
    платит наибольшую цену, которую допускает его реакция."""
    reaction: GmDice[Reaction] = Reaction.GOOD
    """The buyer's reaction. A buyer who is won over pays its best offer.
    ru: Реакция | Реакция покупателя. Убеждённый покупатель платит по своему лучшему предложению."""
    fit: GmOnly[Bonus] = 0
    """The GM's modifier for how well the goods suit this buyer.
    ru: Уместность предложения | Модификатор ведущего за то, насколько товар подходит покупателю."""
    reaction_modifier: GmOnly[Bonus] = 0
    """Any other modifier to the buyer's reaction, which counts on the seller's roll.
    ru: Модификатор реакции | Любой другой модификатор к реакции покупателя. Он учитывается в броске
    продавца."""
    skill: GmLevel[SkillOrLevel | None] = None
    """The seller's Merchant: a level, or its name on the sheet. Without it, the skill named
    Merchant or its default of IQ-5.
    ru: Навык | Торговое дело продавца: уровень или название на листе. По умолчанию Торговое дело
    или IQ−5."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the seller's roll.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор к броску
    продавца."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if not play.book.has(HARD_SELL):
            raise Illegal(HARD_SELL, _NO_INFLUENCE_SKILL, "action", _TRADE_INSTEAD)
        require_able(actor)
        require_speech(actor, _TO_SELL)

    def resolve(self, play: Play) -> HardSellOutcome:
        require_a_partner(play, self.actor, self.target)
        seller, asked = play[self.actor], self.asking_price or self.fair_price
        prices = offers(play, self.target, self.reaction, TradeSide.SELL, self.fair_price)
        if prices is None:
            raise Illegal(HARD_SELL, _WILL_NOT_DEAL, "action.reaction", _A_BETTER_ONE)
        ways = ways_to_use(play.book, seller, MERCHANT, self.skill, "action.skill")
        lines = [
            *personal_lines(play.book, seller, self.reaction_modifier),
            *map(_unless_automatic, merchant_lines(play.book, seller, self.skill)),
            *price_lines(play.book, seller, TradeSide.SELL, self.fair_price, asked),
            *FIT.lines(play.book, seller, self.fit, _FIT),
            *roll_complements(play, self.actor, self.complementary).lines,
        ]
        winner, margin = sway(play, seller, play[self.target], MERCHANT, ways, lines)
        deal = winner is Winner.ACTOR
        price = min(prices.best, self.asking_price or prices.best) if deal else None
        return HardSellOutcome(winner=winner, margin=margin, deal=deal, price=price)

    def summary(self, play: Play, outcome: HardSellOutcome) -> Words:
        names = {"name": play[self.actor].name, "npc": play[self.target].name}
        if outcome.deal:
            return DEALS[TradeSide.SELL](price=outcome.price, **names)
        return _NO_SALE(**names)


def _unless_automatic(line: Line) -> Line:
    """The bonus that any level of Merchant brings is lost; that of a master is not."""
    return replace(line, overridden_by=HARD_SELL) if line.value == MERCHANT_BONUS else line


_TO_SELL = Text("talk anyone into buying", "уговаривать покупателя")
_FIT = Text("How fitting the offer is", "Уместность предложения")
_NO_INFLUENCE_SKILL = Text(
    "Merchant is no Influence skill under these rules.",
    "По этим правилам Торговое дело не относится к навыкам влияния.",
)
_WILL_NOT_DEAL = Text(
    "A buyer with this reaction will not deal.", "С такой реакцией покупатель не идёт на сделку."
)
_A_BETTER_ONE = Text("a reaction that has prices", "реакция, для которой есть цены")
_NO_SALE = Text("No sale: {npc} refuses.", "Сделка не состоялась: {npc} отказывается покупать.")
_TRADE_INSTEAD = Text(
    "`trade`, or this with the switch `house.hard-sell` on",
    "действие `trade` либо это же при включённом `house.hard-sell`",
)
