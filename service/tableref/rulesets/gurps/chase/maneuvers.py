"""Chase maneuvers: who may take each, and what it does to the Chase Roll."""

from collections.abc import Iterator
from typing import NamedTuple

from tableref.core.rules import named
from tableref.core.script import GM_MODIFIER
from tableref.core.tables import Column, ColumnType, Row, keyed_table
from tableref.core.tally import Line, NamedModifier, amended_lines
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.complementary import COMPLEMENTARY_SKILL
from tableref.rulesets.gurps.chase.bands import BANDS
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.chase import ChaseManeuver, ChasePlan, ChaseRole, RangeBand
from tableref.rulesets.gurps.state.combatant import Combatant

CHASE_MANEUVERS = GURPS.rule(
    "gurps.chase-maneuver", Text("Chase maneuver", "Манёвр погони"), "ACT2:31-35", verified=False
)
STUNTS = GURPS.rule("gurps.chase-stunt", Text("Stunt", "Трюк"), "ACT2:31-35", verified=False)

PLAIN_RUNNING = GURPS.assumed(
    "gurps.chase-baseline",
    Text("Move and Stop have no modifier", "Движение и Остановка без модификатора"),
)

PENALTY_PER_STUNT_BONUS = 2
_PLAIN = (ChaseManeuver.MOVE, ChaseManeuver.STOP)

STATED_MODIFIER = NamedModifier(GM_MODIFIER, shows_zero=True)
HIDING = NamedModifier(CHASE_MANEUVERS, shows_zero=True)
RUNNING_ON = NamedModifier(PLAIN_RUNNING, shows_zero=True)
STUNT_BONUS = NamedModifier(STUNTS)
HELP_EARNED = NamedModifier(COMPLEMENTARY_SKILL)


class Tactic(NamedTuple):
    title: Text
    modifier: int | None
    """None where the caller must give it."""
    only_for: ChaseRole | None = None
    close_only: bool = False
    static: bool = False
    stunt: bool = False


_QUARRY, _PURSUER = ChaseRole.QUARRY, ChaseRole.PURSUER
TACTICS = {
    ChaseManeuver.ATTACK: Tactic(Text("Attack", "Атака"), None, static=True),
    ChaseManeuver.EMBARK: Tactic(
        Text("Embark or disembark", "Посадка или высадка"), None, static=True
    ),
    ChaseManeuver.EMERGENCY_ACTION: Tactic(Text("Emergency Action", "Экстренное действие"), -5),
    ChaseManeuver.FORCE: Tactic(Text("Force", "Оттеснение"), -2, close_only=True),
    ChaseManeuver.HIDE: Tactic(Text("Hide", "Укрытие"), 0, _QUARRY),
    ChaseManeuver.MOBILITY_ESCAPE: Tactic(
        Text("Mobility Escape", "Уход по бездорожью"), None, _QUARRY
    ),
    ChaseManeuver.MOBILITY_PURSUIT: Tactic(
        Text("Mobility Pursuit", "Погоня напрямик"), None, _PURSUER
    ),
    ChaseManeuver.MOVE: Tactic(Text("Move", "Движение"), 0),
    ChaseManeuver.MOVE_AND_ATTACK: Tactic(Text("Move and Attack", "Движение и атака"), -2),
    ChaseManeuver.RAM: Tactic(Text("Ram", "Таран"), -2, close_only=True),
    ChaseManeuver.REVERSE: Tactic(Text("Reverse", "Разворот"), -10, _QUARRY),
    ChaseManeuver.STOP: Tactic(Text("Stop", "Остановка"), 0, static=True),
    ChaseManeuver.STUNT: Tactic(STUNTS.title, 0, stunt=True),
    ChaseManeuver.STUNT_ESCAPE: Tactic(Text("Stunt Escape", "Уход трюком"), 0, _QUARRY, stunt=True),
}


@named(CHASE_MANEUVERS)
def maneuver_modifier(maneuver: ChaseManeuver) -> int | None:
    return TACTICS[maneuver].modifier


def maneuver_lines(
    book: Rulebook, who: Combatant | None, plan: ChasePlan, band: RangeBand
) -> list[Line]:
    title = TACTICS[plan.maneuver].title
    if plan.modifier is not None:
        lines = STATED_MODIFIER.lines(book, who, plan.modifier, title)
    elif plan.maneuver is ChaseManeuver.HIDE:
        lines = HIDING.lines(book, who, BANDS[band].hiding, title)
    elif plan.maneuver in _PLAIN:
        lines = RUNNING_ON.lines(book, who, 0, title)
    else:
        lines = amended_lines(maneuver_modifier, book, plan.maneuver)
        lines[0].label = title
    lines += STUNT_BONUS.lines(book, who, plan.stunt_bonus)
    return lines + HELP_EARNED.lines(book, who, plan.complementary_bonus)


def _rows(book: Rulebook) -> Iterator[Row]:
    for id, tactic in TACTICS.items():
        ruling = maneuver_modifier.ruling(book, id)
        flags = (tactic.close_only, tactic.static, tactic.stunt)
        rule = PLAIN_RUNNING if id in _PLAIN and not ruling.rule.replaces else ruling.rule
        yield Row((id, tactic.title, ruling.value, tactic.only_for, *flags), rule)


GURPS.table(
    keyed_table(
        "chase-maneuvers",
        Text("Chases: maneuvers", "Погоня: манёвры"),
        CHASE_MANEUVERS,
        (
            Column("maneuver", Text("Maneuver", "Манёвр"), ColumnType.ID),
            Column("name", Text("Name", "Название"), ColumnType.TEXT),
            Column(
                "modifier",
                Text("Chase Roll modifier, if known", "Модификатор броска погони, если известен"),
                ColumnType.INTEGER,
            ),
            Column("onlyFor", Text("Only for", "Только для"), ColumnType.ID),
            Column("closeOnly", Text("Only at Close range", "Только вплотную"), ColumnType.BOOLEAN),
            Column("static", Text("Static", "На месте"), ColumnType.BOOLEAN),
            Column(
                "stunt", Text("+1 for each -2 risked", "+1 за каждые −2 риска"), ColumnType.BOOLEAN
            ),
        ),
        _rows,
    )
)
