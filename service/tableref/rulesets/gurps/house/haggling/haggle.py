"""One round of a haggle."""

from fractions import Fraction

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Illegal, Refusal, one_of
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId
from tableref.core.notation import folded
from tableref.core.record import Outcome, Public, Secret, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
    skill_name,
)
from tableref.rulesets.gurps.basics.contests import Victory, Winner, quick_contest
from tableref.rulesets.gurps.house.haggling.bargain import (
    HAGGLING,
    after_contest,
    closed,
    gap,
    greed,
    keep,
)
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import (
    MOST_HELPING_SKILLS,
    MOST_ROUNDS,
    HaggleEnding,
    HaggleState,
    TradeSide,
)
from tableref.rulesets.gurps.state.skill_names import covers, english_name, skill_title
from tableref.rulesets.gurps.trade.deal import NPC_MERCHANT, PC_MERCHANT, merchant_scores
from tableref.rulesets.gurps.trade.trade import (
    DEALS,
    NO_HAGGLING,
    market,
    require_a_partner,
    require_voices,
)

_UNDER_WAY = {
    "pc": "ann",
    "side": "BUY",
    "fairPrice": 10_000,
    "reactionTotal": 10,
    "bestOffer": 10_000,
    "npcPrice": 10_000,
    "offer": 4500,
}


@record
class HaggleOutcome(Outcome):
    """Where a haggle stands after a round."""

    round: Public[int]
    """How many rounds have been played."""
    winner: Winner | None
    """Who won the contest of Merchant, if there was one. The actor is the PC."""
    margin: int | None
    """The margin of victory."""
    offer: Public[Money]
    """The PC's price."""
    npc_price: Public[Money]
    """The NPC's price.
    ru: Цена NPC | Цена, которую называет NPC."""
    ending: HaggleEnding | None
    """How the haggle ended, if it has.
    ru: Исход | Чем кончился торг, если он кончился."""
    deal: bool
    """Whether both sides have agreed.
    ru: Сделка | Договорились ли стороны."""
    price: Public[Money | None]
    """Once it has ended, the price of the deal or the NPC's final price."""
    haggle: Secret[HaggleState]
    """The whole haggle, as it stands in the NPC's `haggles`."""

    odds_over = ("deal", "ending", "npc_price")


@GURPS.action(
    "haggle",
    Text("Haggle for a round", "Раунд торга"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, PC_MERCHANT, NPC_MERCHANT],
    example=market({"offer": 5500}, haggles=[_UNDER_WAY]),
)
class HaggleRound(Action):
    """Play one round of a haggle that `trade` opened: the PC moves the offer, and a Quick Contest
    of Merchant says how the NPC answers. If the PC has named no price yet, this names the first,
    and nothing is rolled.
    ru: Раунд торга, начатого в `trade`: персонаж меняет предложение, а ответ NPC решает быстрое
    состязание."""

    actor: OwnCombatant[CombatantId]
    """The PC.
    ru: Кто действует | Персонаж игрока."""
    target: Anyone[CombatantId | None] = None
    """The NPC. It may be left out if the PC has only one haggle open.
    ru: Цель | NPC. Можно опустить, если персонаж ведёт только один торг."""
    offer: Anyone[Money]
    """The PC's new price: higher than the last when buying, lower when selling.
    ru: Предложение | Новая цена персонажа: выше прежней при покупке, ниже при продаже."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to this round. Each gives its bonus once in a haggle.
    ru: Комплементарный навык | Навыки, которые бросаются сначала и дают модификатор в этом раунде.
    Каждый даёт бонус раз за торг."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if not play.book.has(HAGGLING):
            raise Illegal(HAGGLING, NO_HAGGLING, "action", _TRADE_INSTEAD)
        require_able(actor)
        held = _haggles_of(play, actor.id)
        if all(haggle.ending for haggle in held.values()):
            raise Illegal(HAGGLING, _OVER if held else _NOT_OPENED, "action", _A_NEW_ONE)

    def resolve(self, play: Play) -> HaggleOutcome:
        npc, before = self._haggle(play)
        require_a_partner(play, self.actor, npc)
        require_voices(play, self.actor, npc)
        step = self._step(before)
        haggle, won = before.but(offer=self.offer), None
        if gap(before, self.offer) <= 0:
            haggle = closed(haggle, self.offer, HaggleEnding.OFFERS_MET)
        elif before.offer:
            haggle, won = self._contest(play, npc, haggle, before.offer)
            haggle = after_contest(play, npc, haggle, self.offer, step, won)
        elif self.complementary:
            raise Illegal(HAGGLING, _NO_ROLL_YET, "action.complementary", "[]")
        if before.offer:
            haggle = haggle.but(round=min(MOST_ROUNDS, haggle.round + 1))
        keep(play, npc, haggle)
        return HaggleOutcome(
            round=haggle.round,
            winner=won.winner if won else None,
            margin=won.margin if won else None,
            offer=self.offer,
            npc_price=haggle.npc_price,
            ending=haggle.ending,
            deal=bool(haggle.ending and haggle.ending.is_a_deal),
            price=haggle.price,
            haggle=haggle,
        )

    def summary(self, play: Play, outcome: HaggleOutcome) -> Words:
        held = _haggles_of(play, self.actor)
        npc = self.target or next(id for id, haggle in held.items() if haggle is outcome.haggle)
        names = {"name": play[self.actor].name, "npc": play[npc].name}
        if outcome.deal:
            return DEALS[outcome.haggle.side](price=outcome.price, **names)
        lost = outcome.winner is Winner.OPPONENT
        text = _FINAL if outcome.ending else _HOLDS_OUT if lost else _STANDS
        return text(offer=self.offer, price=outcome.npc_price, **names)

    def _haggle(self, play: Play) -> tuple[str, HaggleState]:
        held = _haggles_of(play, self.actor)
        open_with = [npc for npc, haggle in held.items() if not haggle.ending]
        if self.target is None and len(open_with) > 1:
            npcs = one_of(open_with)
            raise Refusal(Code.MISSING_FIELD, _WITH_WHOM, field="action.target", accepted=npcs)
        npc = self.target or open_with[0]
        if npc not in open_with:
            why = _OVER if npc in held else _NOT_OPENED
            raise Illegal(HAGGLING, why, "action.target", one_of(open_with, _A_NEW_ONE))
        return npc, held[npc]

    def _step(self, haggle: HaggleState) -> Fraction:
        """How far the offer moves. Meeting the NPC's price is a move, however small."""
        if haggle.offer is None:
            return Fraction()
        step = haggle.side.sign * (self.offer.amount - haggle.offer.amount)
        if step <= 0:
            wrong, right = _WRONG_WAY[haggle.side]
            raise Illegal(HAGGLING, wrong, "action.offer", right(offer=haggle.offer))
        least = haggle.smallest_step
        if least and step < least.amount and gap(haggle, self.offer) > 0:
            raise Illegal(HAGGLING, _TOO_SMALL, "action.offer", _A_STEP(step=least))
        return step

    def _contest(
        self, play: Play, npc: str, haggle: HaggleState, last: Money
    ) -> tuple[HaggleState, Victory]:
        main = ["Merchant", *([haggle.skill.name] if haggle.skill and haggle.skill.name else [])]
        spent = {folded(english_name(name)) for name in haggle.spent_skills}
        for place, complement in enumerate(self.complementary):
            name = skill_name(play[complement.helper or self.actor], complement)
            field = f"action.complementary[{place}].skill"
            if folded(name) in spent or len(spent) + place >= MOST_HELPING_SKILLS:
                raise Illegal(HAGGLING, _SPENT(skill=skill_title(name)), field, _ANOTHER_SKILL)
            if any(covers(one, name) for one in main):
                raise Illegal(HAGGLING, _ITSELF, field, _ANOTHER_SKILL)
        helped = roll_complements(play, self.actor, self.complementary)
        lines = [*greed(play.book, play[self.actor], haggle, last), *helped.lines]
        scores = merchant_scores(play, self.actor, npc, haggle, lines)
        won = play.until(lambda play: quick_contest(play, *scores))
        return haggle.but(spent_skills=haggle.spent_skills + helped.helpful_skills), won


def _haggles_of(play: Play, pc: str) -> dict[str, HaggleState]:
    """By the id of the NPC."""
    return {npc.id: haggle for npc in play.everyone for haggle in npc.haggles if haggle.pc == pc}


_OVER = Text("The haggle is over.", "Торг окончен.")
_NOT_OPENED = Text("No haggle has been opened.", "Торг не начат.")
_A_NEW_ONE = Text(
    "a round of a haggle that `trade` has opened", "раунд торга, начатого действием `trade`"
)
_WITH_WHOM = Text("Several haggles are open; say with whom.", "Торгов несколько, укажите, с кем.")
_NO_ROLL_YET = Text("Naming the first price takes no roll.", "Первую цену называют без бросков.")
_WRONG_WAY = {
    TradeSide.BUY: (
        Text("A buyer must raise the offer.", "Покупатель должен поднять цену."),
        Text("more than {offer}", "больше {offer}"),
    ),
    TradeSide.SELL: (
        Text("A seller must lower the offer.", "Продавец должен снизить цену."),
        Text("less than {offer}", "меньше {offer}"),
    ),
}
_TOO_SMALL = Text("The NPC will not haggle over so little.", "NPC не торгуется из-за такой мелочи.")
_A_STEP = Text("a move of {step} or more", "шаг не меньше {step}")
_SPENT = Text(
    '"{skill}" can give no more help in this haggle.',
    "Навык «{skill}» в этом торге уже не поможет.",
)
_ITSELF = Text("A skill cannot complement itself.", "Навык не может быть комплементарным сам себе.")
_ANOTHER_SKILL = Text("another skill", "другой навык")
_STANDS = Text(
    "{name} offers {offer}, and {npc} names {price}.",
    "{name} предлагает {offer}, {npc} называет {price}.",
).in_plain_sight("offer", "price")
_HOLDS_OUT = Text(
    "{name} offers {offer}, but {npc} stays at {price} and has less patience.",
    "{name} предлагает {offer}, но {npc} по-прежнему называет {price} и начинает терять терпение.",
).in_plain_sight("offer", "price")
_FINAL = Text(
    "{name} offers {offer}, but {npc} will haggle no more: {price} is final.",
    "{name} предлагает {offer}, но {npc} прекращает торг: последняя цена — {price}.",
).in_plain_sight("offer", "price")
_TRADE_INSTEAD = Text(
    "`trade`, or this with the switch `house.haggling` on",
    "действие `trade` либо это же при включённом `house.haggling`",
)
