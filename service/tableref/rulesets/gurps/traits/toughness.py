"""Traits that change how a body takes injury."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.wound import shock_multiplier
from tableref.rulesets.gurps.ruleset import GURPS

PAIN_THRESHOLD = GURPS.rule("gurps.pain-threshold", Text("Pain threshold", "Болевой порог"), "B420")

LOW_PAIN_THRESHOLD = GURPS.trait(
    "low-pain-threshold",
    Text("Low Pain Threshold", "Низкий болевой порог"),
    "B142",
    Adds(to="knockdown", value=-4, rule=PAIN_THRESHOLD),
    does=Text("Doubles shock.", "Удваивает шок."),
)


@shock_multiplier.changed_by(LOW_PAIN_THRESHOLD, priority=1)
def doubles_shock(harm: Harm, level: int, book: int) -> int:
    return 2 * book


HIGH_PAIN_THRESHOLD = GURPS.trait(
    "high-pain-threshold",
    Text("High Pain Threshold", "Высокий болевой порог"),
    "B59",
    Adds(to="knockdown", value=3, rule=PAIN_THRESHOLD),
    does=Text("Feels no shock.", "Не испытывает шока."),
)


@shock_multiplier.changed_by(HIGH_PAIN_THRESHOLD, priority=2)
def feels_no_shock(harm: Harm, level: int, book: int) -> int:
    return 0
