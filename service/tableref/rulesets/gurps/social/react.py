"""A reaction roll on its own."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Invalid
from tableref.core.model import CombatantId, Model
from tableref.core.record import Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.named_skills import require_two_sides
from tableref.rulesets.gurps.notation.money import Money
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.social.reaction_table import (
    BANDS,
    CONDUCT_WORDS,
    REACTION_ROLL,
    Conduct,
    bands_under,
    reaction_to,
)
from tableref.rulesets.gurps.social.reactions import (
    REACTION,
    Impression,
    Situation,
    conduct,
    merchant_lines,
    price_lines,
    roll_reaction,
)
from tableref.rulesets.gurps.state.haggle import FairPrice, Reaction, TradeSide


class Proposal(Model):
    """A price that the PC proposes."""

    side: TradeSide
    """Whether the PC buys or sells.
    ru: Покупка или продажа | Покупает персонаж или продаёт."""
    fair_price: FairPrice
    """The fair price.
    ru: Средняя цена | Обычная цена товара."""
    price: Money
    """The price proposed.
    ru: Цена | Предложенная цена."""


@record
class ReactionOutcome(Outcome):
    """How an NPC reacts."""

    total: int
    """The dice and their modifiers."""
    reaction: Reaction
    """The band of the table.
    ru: Реакция | Строка таблицы реакций."""
    conduct: Conduct | None
    """What the NPC does, where a fight may start or is under way."""
    request_bonus: int
    """Where a fight is averted, the bonus to the PCs' requests for aid or information."""

    odds_over = ("reaction",)


@GURPS.action(
    "reaction",
    REACTION_ROLL.title,
    timing=Timing.GM_ONLY,
    rolls=[REACTION],
    example={
        "combatants": [{"id": "ann", "name": "Ann", "traits": [{"name": "CHARISMA", "level": 2}]}],
        "action": {"actor": "ann", "situation": "POTENTIAL_COMBAT", "intruding": True},
    },
)
class React(Action, Impression):
    """Roll to see how an NPC takes to a PC: in general, before or during a fight, or in trade.
    ru: Как NPC отнесётся к персонажу: вообще, перед боем, в бою или при сделке."""

    actor: CombatantId | None = None
    """The PC who is reacted to. Their Charisma and `reactionBonus` count.
    ru: Кто действует | Персонаж, на которого реагируют. Учитываются его Харизма и
    `reactionBonus`."""
    target: CombatantId | None = None
    """The NPC who reacts.
    ru: Цель | NPC, который реагирует."""
    situation: Situation = Situation.GENERAL
    """What the reaction is about.
    ru: Ситуация | К чему относится реакция."""
    proposal: Proposal | None = None
    """In `TRADE`, the price that the PC proposes.
    ru: Предложение | При `TRADE` — цена, которую предлагает персонаж."""

    def resolve(self, play: Play) -> ReactionOutcome:
        if self.actor and self.target:
            require_two_sides(self.actor, self.target)
        pc = play[self.actor] if self.actor else None
        lines = self.lines(play.book, pc, self.situation)
        if pc and self.situation is Situation.TRADE:
            lines += merchant_lines(play.book, pc)
        if proposal := self.proposal:
            if self.situation is not Situation.TRADE:
                raise Invalid(_ONLY_IN_TRADE, "action.situation", Situation.TRADE)
            lines += price_lines(play.book, pc, proposal.side, proposal.fair_price, proposal.price)
        total = roll_reaction(play, self.actor, lines, npc=self.target)
        reaction = reaction_to(play, total)
        averted = self.situation is Situation.POTENTIAL_COMBAT
        return ReactionOutcome(
            total=total,
            reaction=reaction,
            conduct=conduct(reaction, self.situation),
            request_bonus=bands_under(play.book)[reaction].request_bonus if averted else 0,
        )

    def summary(self, play: Play, outcome: ReactionOutcome) -> Words:
        name = play[self.target].name if self.target else _THE_NPC
        return reaction_words(name, outcome.reaction, outcome.conduct)


def reaction_words(name: Words, reaction: Reaction, does: Conduct | None) -> Words:
    title = BANDS[reaction].title
    if does is None:
        return _REACTS(name=name, reaction=title)
    return _REACTS_AND(name=name, reaction=title, conduct=CONDUCT_WORDS[does])


_THE_NPC = Text("The NPC", "NPC")
_REACTS = Text("{name}'s reaction is {reaction}.", "{name}: реакция {reaction}.")
_REACTS_AND = Text(
    "{name}'s reaction is {reaction}: {conduct}.", "{name}: реакция {reaction}, {conduct}."
)
_ONLY_IN_TRADE = Text("A price is proposed only in trade.", "Цену предлагают только в торговле.")
