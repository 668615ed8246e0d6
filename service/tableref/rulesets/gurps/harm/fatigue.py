"""The ways to use up FP: exertion, which depends on fitness, extra effort, and powers."""

from typing import Annotated, NamedTuple

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.hooks import quality
from tableref.core.model import Model, Whole
from tableref.core.play import Bar
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.aftermath import lose_fp
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires

EXTRA_EFFORT = GURPS.rule("gurps.extra-effort", Text("Extra effort", "Сверхусилие"), "B356")
SPENDING_FP = GURPS.rule("gurps.spending-fp", Text("Spending FP", "Трата FP"), "B426")
FITNESS_AND_EFFORT = GURPS.assumed(
    "gurps.fitness-and-effort",
    Text("Fitness and the cost of extra effort", "Физическая форма и цена сверхусилия"),
    setting="fitness_changes_extra_effort",
)

SPENT = Fact(
    "fp-spent",
    Text("{name} has spent those FP on a power.", "{name} тратит эти FP на способность."),
)


class Exertion(NamedTuple):
    who: Combatant
    points: int


class SpendingFp(Model):
    spend_fp: Anyone[Annotated[int, Whole(0, 999)]] = 0
    """FP that the actor spends, as on a spell or a power. Below 0 they cost HP too.
    ru: Потратить FP | Сколько FP действующий тратит, например на заклинание или
    способность. Ниже нуля они отнимают и HP."""


@quality
def fp_for(exertion: Exertion) -> int:
    return exertion.points


def tire(play: Play, id: str, points: int) -> None:
    """Lose FP to exertion. Like all here that cost FP, it needs `AFTERMATH_ROLLS`."""
    lose_fp(play, id, fp_for(Exertion(play[id], points)))


def pay_for_effort(play: Play, id: str) -> None:
    as_exertion = fp_for(Exertion(play[id], 1))
    points = as_exertion if play.settings.fitness_changes_extra_effort else 1
    if as_exertion != 1:
        play.note(FITNESS_AND_EFFORT, _EFFORT_COSTS, id, points=points)
    lose_fp(play, id, points)


def spend_on_a_power(play: Play, id: str, points: int) -> None:
    """Fitness changes neither this cost nor the rest that restores it."""
    before = play[id]
    lose_fp(play, id, points)
    earlier = min(before.counted.spent_fp, before.fp - before.current_fp)
    now = play[id]
    spent = earlier + before.current_fp - now.current_fp
    play.emit(SPENT, id, recuperation=now.counting(spent_fp=spent))


def bar_to_spending(who: Combatant, rule: Rule) -> Bar | None:
    if who.vehicle or not tires(who) or who.exhausted:
        return Bar(rule, _NO_FP(name=who.name))
    return None


def require_fp(who: Combatant, rule: Rule, field: str) -> None:
    if bar := bar_to_spending(who, rule):
        raise Illegal(rule, bar.why, field)


_NO_FP = Text(
    "{name} has no FP to spend, and must do without this.",
    "{name} не может тратить FP, поэтому придётся обойтись без этого.",
)
_EFFORT_COSTS = Text(
    "Extra effort costs {name} {points} FP.", "{name} платит за сверхусилие {points} FP."
).about("name", "points")
