"""How an NPC feels, and a haggle that one is in."""

from enum import auto
from typing import Annotated

from pydantic import AfterValidator

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Id, Model, Name, Whole, at_most
from tableref.core.record import Owner, Public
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
    """ru: Катастрофическая"""
    VERY_BAD = auto()
    """ru: Очень плохая"""
    BAD = auto()
    """ru: Плохая"""
    POOR = auto()
    """ru: Слабая"""
    NEUTRAL = auto()
    """ru: Нейтральная"""
    GOOD = auto()
    """ru: Хорошая"""
    VERY_GOOD = auto()
    """ru: Очень хорошая"""
    EXCELLENT = auto()
    """ru: Отличная"""

    @property
    def rank(self) -> int:
        return list(Reaction).index(self)


class TradeSide(Choice):
    """What the PC does in a trade."""

    BUY = auto()
    """ru: Покупка"""
    SELL = auto()
    """ru: Продажа"""

    @property
    def sign(self) -> int:
        """The way that a price moves to favor the NPC."""
        return 1 if self is TradeSide.BUY else -1


class HaggleEnding(Choice):
    """How a haggle ended. There is a deal if the PC's first price was taken at once, if the offers
    met, or if the PC won by 10. The NPC's last price is final if the NPC won by 10 or lost
    patience."""

    TAKEN_AT_ONCE = auto()
    """ru: NPC сразу соглашается"""
    OFFERS_MET = auto()
    """ru: Цены сходятся"""
    NPC_GAVE_IN = auto()
    """ru: NPC уступает"""
    NPC_INSISTED = auto()
    """ru: NPC настаивает на своей цене"""
    NPC_LOST_PATIENCE = auto()
    """ru: NPC теряет терпение"""

    @property
    def is_a_deal(self) -> bool:
        return self not in (HaggleEnding.NPC_INSISTED, HaggleEnding.NPC_LOST_PATIENCE)


class HaggleState(Model):
    """A haggle with one PC. The NPC holds it, because its reaction and best offer are secrets."""

    pc: Owner[Id]
    """The id of the PC.
    ru: Персонаж игрока | Id персонажа."""
    side: Public[TradeSide]
    """Whether the PC buys or sells.
    ru: Покупка или продажа | Покупает персонаж или продаёт."""
    fair_price: Public[FairPrice]
    """The fair price.
    ru: Средняя цена | Обычная цена товара."""
    reaction_total: Public[ReactionTotal]
    """The total of the reaction roll, less the margin of each round that the NPC has won.
    ru: Итог реакции | Сумма броска реакции за вычетом степени победы в каждом раунде, выигранном
    NPC."""
    best_offer: Public[Money]
    """The best offer of the NPC's first reaction.
    ru: Лучшее предложение | Лучшее предложение при первой реакции NPC."""
    npc_price: Public[Money]
    """The price that the NPC names now.
    ru: Цена NPC | Цена, которую NPC называет сейчас."""
    offer: Public[Money | None] = None
    """The price that the PC names now, once there is one.
    ru: Предложение | Цена, которую сейчас называет персонаж, если она есть."""
    smallest_step: Public[Money | None] = None
    """The least that the PC may move the offer by.
    ru: Наименьший шаг | Наименьший шаг, на который персонаж может изменить цену."""
    skill: SkillOrLevel | None = None
    """What the PC rolls in place of the skill named Merchant.
    ru: Навык | Что персонаж бросает вместо Торгового дела."""
    npc_skill: Public[SkillOrLevel | None] = None
    """The same for the NPC.
    ru: Навык NPC | То же для NPC."""
    spent_skills: Public[Annotated[tuple[Name, ...], at_most(MOST_HELPING_SKILLS)]] = ()
    """The complementary skills that have given their bonus.
    ru: Использованные навыки | Комплементарные навыки, которые уже дали бонус."""
    round: Public[Annotated[int, Whole(0, MOST_ROUNDS)]] = 0
    """How many rounds have been played.
    ru: Раунд | Сколько раундов сыграно."""
    ending: Public[HaggleEnding | None] = None
    """How it ended, if it has.
    ru: Исход | Чем всё кончилось, если кончилось."""
    price: Public[Money | None] = None
    """Once it has ended, the price of the deal or the NPC's final price.
    ru: Цена | По окончании торга — цена сделки или окончательная цена NPC."""


_NO_FAIR_PRICE = Text("This cannot be a fair price.", "Такой средней цены быть не может.")
_A_FAIR_PRICE = Text("an amount above 0, up to {most}", "сумма больше 0 и не более {most}")
