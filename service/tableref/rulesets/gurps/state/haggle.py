"""How an NPC feels, and a haggle that one is in."""

from enum import auto
from typing import Annotated

from pydantic import AfterValidator

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Id, Model, Name, Whole, at_most
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.money import Money

MOST_ROUNDS = 1_000_000
MOST_HELPING_SKILLS = 100
WORST_REACTION, BEST_REACTION = -1_000_000, 1_000_000
# Low enough that any share of it is still an amount of money.
MOST_FAIR_PRICE = 10**12


def _is_a_fair_price(price: Money) -> Money:
    if not 0 < price.amount <= MOST_FAIR_PRICE:
        raise Misfit(Invalid(_NO_FAIR_PRICE, accepted=_A_FAIR_PRICE(most=MOST_FAIR_PRICE)))
    return price


FairPrice = Annotated[Money, AfterValidator(_is_a_fair_price)]
ReactionTotal = Annotated[int, Whole(WORST_REACTION, BEST_REACTION)]


class Reaction(Choice):
    """How an NPC takes to someone, from worst to best."""

    DISASTROUS = auto()
    VERY_BAD = auto()
    BAD = auto()
    POOR = auto()
    NEUTRAL = auto()
    GOOD = auto()
    VERY_GOOD = auto()
    EXCELLENT = auto()

    @property
    def rank(self) -> int:
        return list(Reaction).index(self)


class TradeSide(Choice):
    """What the PC does in a trade."""

    BUY = auto()
    SELL = auto()

    @property
    def sign(self) -> int:
        """The way that a price moves to favor the NPC."""
        return 1 if self is TradeSide.BUY else -1


class HaggleEnding(Choice):
    """How a haggle ended. There is a deal if the PC's first price was taken at once, if the offers
    met, or if the PC won by 10. The NPC's last price is final if the NPC won by 10 or lost
    patience."""

    TAKEN_AT_ONCE = auto()
    OFFERS_MET = auto()
    NPC_GAVE_IN = auto()
    NPC_INSISTED = auto()
    NPC_LOST_PATIENCE = auto()

    @property
    def is_a_deal(self) -> bool:
        return self not in (HaggleEnding.NPC_INSISTED, HaggleEnding.NPC_LOST_PATIENCE)


class HaggleState(Model):
    """A haggle with one PC. The NPC holds it, because its reaction and best offer are secrets."""

    pc: Id
    """The id of the PC."""
    side: TradeSide
    """Whether the PC buys or sells."""
    fair_price: FairPrice
    """The fair price."""
    reaction_total: ReactionTotal
    """The total of the reaction roll, less the margin of each round that the NPC has won."""
    best_offer: Money
    """The best offer of the NPC's first reaction."""
    npc_price: Money
    """The price that the NPC names now."""
    offer: Money | None = None
    """The price that the PC names now, once there is one."""
    smallest_step: Money | None = None
    """The least that the PC may move the offer by."""
    skill: SkillOrLevel | None = None
    """What the PC rolls in place of the skill named Merchant."""
    npc_skill: SkillOrLevel | None = None
    """The same for the NPC."""
    spent_skills: Annotated[tuple[Name, ...], at_most(MOST_HELPING_SKILLS)] = ()
    """The complementary skills that have given their bonus."""
    round: Annotated[int, Whole(0, MOST_ROUNDS)] = 0
    """How many rounds have been played."""
    ending: HaggleEnding | None = None
    """How it ended, if it has."""
    price: Money | None = None
    """Once it has ended, the price of the deal or the NPC's final price."""


_NO_FAIR_PRICE = Text("This cannot be a fair price.", "Такой средней цены быть не может.")
_A_FAIR_PRICE = Text("an amount above 0, up to {most}", "сумма больше 0 и не более {most}")
