"""Traits of those who react quickly."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.scores import BASIC_DEFENSE
from tableref.rulesets.gurps.initiative.surprise import (
    LEADERS_INITIATIVE,
    SIDES_INITIATIVE,
    can_freeze,
)
from tableref.rulesets.gurps.initiative.who_acts_first import QUICKNESS, always_first
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.turns.recovery import MENTAL_STUN

COMBAT_REFLEXES = GURPS.trait(
    "combat-reflexes",
    Text("Combat Reflexes", "Боевые рефлексы"),
    "B43",
    Adds(to=BASIC_DEFENSE, value=1),
    Adds(to="fast-draw", value=1, on_sheet=True),
    Adds(to="fright check", value=2),
    Adds(to=MENTAL_STUN, value=6),
    Adds(to=QUICKNESS, value=1),
    Adds(to=SIDES_INITIATIVE, value=1),
    Adds(to=LEADERS_INITIATIVE, value=2),
    does=Text("Never freezes in surprise.", "Не цепенеет от внезапности."),
)


@can_freeze.changed_by(COMBAT_REFLEXES, priority=10)
def never_freezes(who: Combatant, level: int, book: bool) -> bool:
    return False


ENHANCED_TIME_SENSE = GURPS.trait(
    "enhanced-time-sense",
    Text("Enhanced Time Sense", "Ускоренное восприятие"),
    "B52",
    includes=(COMBAT_REFLEXES,),
    does=Text(
        "In Cascading Waits, acts before all who lack it.",
        "При встречных ожиданиях опережает всех, у кого его нет.",
    ),
)


@always_first.changed_by(ENHANCED_TIME_SENSE, priority=10)
def acts_first(who: Combatant, level: int, book: bool) -> bool:
    return True
