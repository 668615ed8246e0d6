"""What the conditions of B428-429 have in common."""

from typing import Any

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds, EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.courses import AILING, COURSES, NO_COURSE, Course
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant


def condition(
    id: str,
    title: Text,
    page: str,
    *adds: Adds,
    course: Course = NO_COURSE,
    includes: tuple[EffectKind, ...] = (),
    on_sheets: bool = True,
    verified: bool = True,
    **details: Any,
) -> EffectKind:
    """One that is found `on_sheets` is a trait as well, since GCS lets a sheet carry it as one."""
    COURSES[id] = course
    details = {"levels": NO_LEVELS, "includes": includes + (AILING,) * course.runs, **details}
    rule = GURPS.rule(f"gurps.condition-{id}", title, page, verified=verified)
    if on_sheets:
        return GURPS.trait(id, title, page, *adds, rule=rule, **details)
    return GURPS.effect(id, rule, *adds, **details)


def is_on_sheet(who: Combatant, kind: EffectKind) -> bool:
    """The sheet's numbers then hold its penalties."""
    listed = (GURPS.traits[trait.name] for trait in who.traits)
    return any(kind is one or kind in one.includes for one in listed)
