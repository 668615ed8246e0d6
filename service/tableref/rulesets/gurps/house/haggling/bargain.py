"""How a haggle opens, and what a round's contest does to it."""

from fractions import Fraction

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.rules import Example
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Victory, Winner
from tableref.rulesets.gurps.house.trade import TRADE
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.social.reaction_table import reaction_to
from tableref.rulesets.gurps.social.reactions import PRICE_STEP, price_steps
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.dealings import MOST_HAGGLES
from tableref.rulesets.gurps.state.haggle import (
    WORST_REACTION,
    HaggleEnding,
    HaggleState,
    TradeSide,
)
from tableref.rulesets.gurps.trade.deal import (
    Terms,
    TradeMode,
    TradeOutcome,
    merchant_scores,
    refused,
    trade_reaction,
)
from tableref.rulesets.gurps.trade.prices import offers, percent
from tableref.rulesets.gurps.trade.trade import Procedure, market, mode_allowed, procedure

HAGGLING = GURPS.house(
    "house.haggling",
    Text("Haggling", "Торг"),
    Example("trade", market({"mode": "HAGGLING", "fairPrice": 10_000, "offer": 4500})),
)

HAGGLE_OPENED = Fact("haggle-opened", Text("{name} starts to haggle.", "{name} начинает торг."))
HAGGLED = Fact("haggled", Text("{name} haggles on.", "{name} продолжает торг."))
HAGGLE_ENDED = Fact("haggle-ended", Text("{name} ends the haggle.", "{name} заканчивает торг."))

LIMITS = {TradeSide.BUY: Fraction(1, 2), TradeSide.SELL: Fraction(3, 2)}
PER_POINT_OF_VICTORY = Fraction(1, 5)
DECISIVE_MARGIN = 10
OUT_OF_PATIENCE = 6

GREED = NamedModifier(HAGGLING)


def open_haggle(play: Play, terms: Terms) -> TradeOutcome:
    merchant_scores(play, terms.actor, terms.target, terms)  # A wrong name is refused now.
    total = trade_reaction(play, terms)
    reaction = reaction_to(play, total)
    prices = offers(play, terms.target, reaction, terms.side, terms.fair_price)
    if prices is None:
        return refused(play, terms, reaction)
    haggle = HaggleState(
        pc=terms.actor,
        side=terms.side,
        fair_price=terms.fair_price,
        reaction_total=total,
        best_offer=prices.best,
        npc_price=prices.opening,
        offer=terms.offer,
        smallest_step=terms.smallest_step,
        skill=terms.skill,
        npc_skill=terms.npc_skill,
    )
    if terms.offer and gap(haggle, terms.offer) <= 0:
        play.note(HAGGLING, _AT_ONCE)
        haggle = haggle.but(ending=HaggleEnding.TAKEN_AT_ONCE, price=terms.offer)
    keep(play, terms.target, haggle, HAGGLE_OPENED)
    return TradeOutcome(
        deal=haggle.ending is not None,
        price=haggle.price,
        npc_price=prices.opening,
        reaction=reaction,
        ending=haggle.ending,
        haggle=haggle,
    )


@mode_allowed.amended(HAGGLING)
def haggling_is_a_mode(mode: TradeMode, book: bool) -> bool:
    return True


@procedure.amended(HAGGLING, after=TRADE)
def haggle_by_rounds(mode: TradeMode, book: Procedure) -> Procedure:
    return open_haggle if mode is TradeMode.HAGGLING else book


def keep(play: Play, npc: str, haggle: HaggleState, fact: Fact = HAGGLED) -> None:
    by_pc = {held.pc: held for held in play[npc].haggles} | {haggle.pc: haggle}
    if len(by_pc) > MOST_HAGGLES:
        raise Illegal(HAGGLING, _TOO_MANY(most=MOST_HAGGLES), "action.target")
    play.emit(HAGGLE_ENDED if haggle.ending else fact, npc, haggles=tuple(by_pc.values()))


def gap(haggle: HaggleState, offer: Money) -> Fraction:
    """How far an offer falls short of the NPC's price."""
    return haggle.side.sign * (haggle.npc_price.amount - offer.amount)


def greed(book: Rulebook, pc: Combatant, haggle: HaggleState, offer: Money) -> list[Line]:
    """The penalty for an offer that favors the PC more than the NPC's best one does."""
    short = haggle.side.sign * (haggle.best_offer.amount - offer.amount)
    steps = price_steps(haggle.fair_price, short)
    return GREED.lines(book, pc, min(0, -steps), _GREED)


def after_contest(
    play: Play, npc: str, haggle: HaggleState, offer: Money, step: Fraction, won: Victory
) -> HaggleState:
    """A deal is only ever at the PC's price. If that is past the limit, the NPC stops at the limit
    and the PC may still take it."""
    if won.winner is Winner.OPPONENT:
        return _after_a_loss(play, npc, haggle, won.margin)
    decisive, apart = won.margin >= DECISIVE_MARGIN, gap(haggle, offer)
    concession = apart if decisive else min(apart, step * (1 + PER_POINT_OF_VICTORY * won.margin))
    wanted = Money.of(haggle.npc_price.amount - haggle.side.sign * concession)
    price = _within_limit(haggle, wanted)
    if moved := gap(haggle, price):
        play.note(HAGGLING, _CONCEDES, step=Money.of(moved))
    if price != wanted:
        play.note(HAGGLING, _LIMITED, limit=price)
    haggle = haggle.but(npc_price=price)
    if gap(haggle, offer) > 0:
        return haggle
    return closed(haggle, offer, HaggleEnding.NPC_GAVE_IN if decisive else HaggleEnding.OFFERS_MET)


def closed(haggle: HaggleState, offer: Money, ending: HaggleEnding) -> HaggleState:
    return haggle.but(ending=ending, price=offer, npc_price=offer)


def _after_a_loss(play: Play, npc: str, haggle: HaggleState, margin: int) -> HaggleState:
    before = haggle.reaction_total
    haggle = haggle.but(reaction_total=max(WORST_REACTION, before - margin))
    play.note(HAGGLING, _LESS_PATIENT, npc, before=before, after=haggle.reaction_total)
    if margin >= DECISIVE_MARGIN:
        return haggle.but(ending=HaggleEnding.NPC_INSISTED, price=haggle.npc_price)
    if haggle.reaction_total <= OUT_OF_PATIENCE:
        return haggle.but(ending=HaggleEnding.NPC_LOST_PATIENCE, price=haggle.npc_price)
    return haggle


def _within_limit(haggle: HaggleState, price: Money) -> Money:
    """The limit binds what haggling can win, and takes back nothing that the NPC opened with."""
    better_for_npc, better_for_pc = (max, min) if haggle.side is TradeSide.BUY else (min, max)
    limit = better_for_pc(haggle.fair_price.times(LIMITS[haggle.side]), haggle.npc_price)
    return better_for_npc(price, limit)


_AT_ONCE = Text(
    "The price named suits the NPC, so the deal is made at once.",
    "Названная цена устраивает NPC, и сделка заключается сразу.",
).in_plain_sight()
_GREED = Text("Offer short of the NPC's best", "Цена хуже лучшего предложения NPC")
_CONCEDES = Text("The NPC gives way by {step}.", "NPC уступает {step}.").in_plain_sight("step")
_LESS_PATIENT = Text(
    "{name} keeps the price, and has less patience: the reaction falls from {before} to {after}.",
    "{name} не меняет цену и начинает терять терпение: реакция падает с {before} до {after}.",
).about("name", "before", "after")
_LIMITED = Text(
    "Haggling cannot take the price past {limit}. Offer that much to close the deal.",
    "Торгом не сдвинуть цену дальше {limit}. Чтобы заключить сделку, предложите эту цену.",
)
_TOO_MANY = Text(
    "An NPC holds at most {most} haggles.", "Число торгов у одного NPC — не более {most}."
)
_FIGURES = (
    (
        "PENALTY_STEP",
        Text(
            "Percent of fair short of the best offer, for each -1",
            "На сколько процентов средней цены отстать от лучшего предложения, чтобы получить −1",
        ),
        percent(PRICE_STEP),
    ),
    (
        "CONCESSION",
        Text(
            "Percent of the PC's move that the NPC adds for each point of victory",
            "Процент шага персонажа, который NPC добавляет за единицу степени победы",
        ),
        percent(PER_POINT_OF_VICTORY),
    ),
    (
        "DECISIVE_MARGIN",
        Text("Margin of victory that ends it", "Степень победы, завершающая торг"),
        DECISIVE_MARGIN,
    ),
    (
        "OUT_OF_PATIENCE",
        Text(
            "Reaction at which the NPC loses patience", "Реакция, при которой NPC теряет терпение"
        ),
        OUT_OF_PATIENCE,
    ),
    (
        "LOWEST_PRICE",
        Text("Lowest price, in percent of fair", "Наименьшая цена в процентах от средней"),
        percent(LIMITS[TradeSide.BUY]),
    ),
    (
        "HIGHEST_PRICE",
        Text("Highest price, in percent of fair", "Наибольшая цена в процентах от средней"),
        percent(LIMITS[TradeSide.SELL]),
    ),
)

GURPS.table(
    keyed_table(
        "haggling",
        HAGGLING.title,
        HAGGLING,
        (
            Column("figure", Text("Figure", "Величина"), ColumnType.ID),
            Column("name", Text("Meaning", "Смысл"), ColumnType.TEXT),
            Column("value", Text("Value", "Значение"), ColumnType.NUMBER),
        ),
        lambda book: map(Row, _FIGURES if book.has(HAGGLING) else ()),
    )
)
