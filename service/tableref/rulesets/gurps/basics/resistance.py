"""Rolls to resist poisons, afflictions and supernatural attacks."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.occasions import Occasion
from tableref.core.tally import Line, Score, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Victory, Winner, standing, victory
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_roll
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import Delivery
from tableref.rulesets.gurps.state.traits import Attribute

RESISTANCE_ROLL = GURPS.rule(
    "gurps.resistance-roll", Text("Resistance roll", "Бросок сопротивления"), "B348"
)
RESISTED_ABILITY = GURPS.rule(
    "gurps.resisted-ability",
    Text(
        "The attacker must both succeed and win", "Атакующему нужны и успех, и победа в состязании"
    ),
    "B348",
    verified=False,
)
RULE_OF_16 = GURPS.rule("gurps.rule-of-16", Text("Rule of 16", "Правило 16"), "B349")

WITHSTAND = RollKind("withstand", RESISTANCE_ROLL.title, RESISTANCE_ROLL, under=True, shared=True)

SICKENED = Occasion[Combatant]("a HT roll against a meal or a stench fails")

LEAST_SAPIENT_IQ = 6


class Resisting(NamedTuple):
    who: Combatant
    sources: Set[HarmSource]
    """With their classes."""
    delivery: Delivery | None = None


RESISTING = Tally[Resisting]()
"""What traits add to any roll to resist."""


class Overpowering(NamedTuple):
    who: Combatant
    """The target."""
    resistance: int


SUPERNATURAL_ATTACK = Tally[Overpowering]()


@quality
def is_living_or_sapient(who: Combatant) -> bool:
    alive = who.tolerance is InjuryTolerance.LIVING
    return alive or (who.iq >= LEAST_SAPIENT_IQ and not who.vehicle)


@SUPERNATURAL_ATTACK.cap(RULE_OF_16)
def rule_of_16(attack: Overpowering) -> int | None:
    return max(16, attack.resistance) if is_living_or_sapient(attack.who) else None


def resistance_score(
    play: Play,
    resisting: Resisting,
    by: Attribute,
    lines: Iterable[Line] = (),
    *,
    kind: RollKind = WITHSTAND,
    tags: tuple[str, ...] = (),
) -> Score:
    who = resisting.who
    lines = [*lines, *RESISTING.lines(play.book, resisting)]
    return score_for(play, kind, who, attribute(who, by), lines, deliberate=False, tags=tags)


def under_the_rule_of_16(play: Play, attack: Score, resistance: Score) -> Score:
    """The score of a supernatural attack. A target that is only a number counts as living."""
    target = play[resistance.who] if resistance.who else Combatant(id="target")
    return attack.plus(
        *SUPERNATURAL_ATTACK.lines(play.book, Overpowering(target, resistance.total))
    )


def resisted_contest(play: Play, attack: Score, resistance: Score) -> Victory:
    """A failed attack needs no resisting, and a tie resists."""
    ours = success_roll(play, attack, lambda verdict: verdict.succeeded and standing(verdict))
    if not ours.succeeded:
        play.note(RESISTED_ABILITY, _FAILS)
        return Victory(Winner.OPPONENT, 0)
    found = victory(ours, success_roll(play, resistance, lambda verdict: victory(ours, verdict)))
    if found.winner is Winner.TIE:
        play.note(RESISTED_ABILITY, _TIE_RESISTS)
        return Victory(Winner.OPPONENT, 0)
    return found


_FAILS = Text(
    "The attempt fails, so there is nothing to resist.",
    "Попытка не удалась, сопротивляться нечему.",
).in_plain_sight()
_TIE_RESISTS = Text(
    "On a tie, the target resists.", "При ничьей сопротивление удаётся."
).in_plain_sight()
