"""Traits that change how a body takes injury."""

from tableref.core.effects import Adds
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.death import DeathCheck, Fate, fate
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.severity import shock_multiplier
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.health import Condition

PAIN_THRESHOLD = GURPS.rule("gurps.pain-threshold", Text("Pain threshold", "Болевой порог"), "B420")

LOW_PAIN_THRESHOLD = GURPS.trait(
    "low-pain-threshold",
    Text("Low Pain Threshold", "Низкий болевой порог"),
    "B142",
    Adds(to="knockdown", value=-4, rule=PAIN_THRESHOLD),
    does=Text("Doubles shock.", "Удваивает шок."),
)


@shock_multiplier.changed_by(LOW_PAIN_THRESHOLD, priority=10)
def doubles_shock(harm: Harm, level: int, book: int) -> int:
    return 2 * book


HIGH_PAIN_THRESHOLD = GURPS.trait(
    "high-pain-threshold",
    Text("High Pain Threshold", "Высокий болевой порог"),
    "B59",
    Adds(to="knockdown", value=3, rule=PAIN_THRESHOLD),
    does=Text("Feels no shock.", "Не испытывает шока."),
)


@shock_multiplier.changed_by(HIGH_PAIN_THRESHOLD, priority=20)
def feels_no_shock(harm: Harm, level: int, book: int) -> int:
    return 0


HARD_TO_KILL = GURPS.trait(
    "hard-to-kill",
    Text("Hard to Kill", "Трудно убить"),
    "B58",
    Adds(to="death", each_level=1),
    does=Text(
        "Whoever lives only by this bonus falls unconscious, and seems dead.",
        "Кто выжил только благодаря этому бонусу, теряет сознание и кажется мёртвым.",
    ),
)
SEEMS_DEAD = Fate(
    Fact(
        "seems-dead",
        Text("{name} collapses and seems dead.", "{name} падает и не подаёт признаков жизни."),
    ),
    Condition.UNCONSCIOUS,
)


@fate.changed_by(HARD_TO_KILL, priority=10)
def seems_dead(check: DeathCheck, level: int, book: Fate | None) -> Fate | None:
    return SEEMS_DEAD if check.saved_by(level) else book
