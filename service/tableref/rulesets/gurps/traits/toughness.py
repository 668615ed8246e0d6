"""Traits that change how a body takes injury."""

from tableref.core.effects import Adds
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import EYE_DAMAGE_TAG, UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.harm.death import DEATH_MODIFIERS, DeathCheck, Fate, fate
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.locations import PartOf, own_dr
from tableref.rulesets.gurps.harm.severity import shock_multiplier
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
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


EASY_TO_KILL = GURPS.trait(
    "easy-to-kill",
    Text("Easy to Kill", "Легко убить"),
    "B134",
    Adds(to="death", each_level=-1),
    does=Text("It takes HT no lower than 3.", "Не опускает HT ниже 3."),
)


@DEATH_MODIFIERS.line(
    GURPS.rule("gurps.least-death-check", Text("No lower than 3", "Не ниже 3"), "B134")
)
def no_lower_than_three(who: Combatant) -> int | None:
    return max(0, EASY_TO_KILL.level(who) - max(0, who.ht - 3)) or None


HARD_TO_SUBDUE = GURPS.trait(
    "hard-to-subdue",
    Text("Hard to Subdue", "Трудно вырубить"),
    "B59",
    Adds(to=UNCONSCIOUSNESS_TAG, each_level=1),
    does=Text(
        "On a knockdown roll, it counts only against being knocked out.",
        "В броске на нокдаун защищает только от нокаута.",
    ),
    also_called=("Трудно оглушить", "Трудно подавить", "Трудно одолеть"),
)

NICTITATING_MEMBRANE = GURPS.trait(
    "nictitating-membrane",
    Text("Nictitating Membrane", "Мигательная перепонка"),
    "B71",
    Adds(to=EYE_DAMAGE_TAG, each_level=1),
    does=Text(
        "Gives the eyes DR equal to its level, unless `armor` has natural DR for the eyes alone.",
        "Даёт глазам DR, равное уровню, если в `armor` ещё нет природного DR только для глаз.",
    ),
    also_called=("Мигательная мембрана", "Третье веко"),
)


@own_dr.changed_by(NICTITATING_MEMBRANE, priority=12)
def guards_the_eyes(of: PartOf, level: int, book: int) -> int:
    if of.part.kind is not PartKind.EYE:
        return book
    others = [part for part in of.who.parts if part.kind is not PartKind.EYE]
    on_sheet = any(
        layer.natural and layer.covers(of.part) and not any(map(layer.covers, others))
        for layer in of.who.armor
    )
    return book if on_sheet else book + level
