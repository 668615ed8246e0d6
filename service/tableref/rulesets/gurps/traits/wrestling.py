"""Traits that tell in a grapple."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import BREAK_FREE
from tableref.rulesets.gurps.ruleset import GURPS

FLEXIBILITY = GURPS.trait(
    "flexibility",
    Text("Flexibility", "Гибкость"),
    "B56",
    Adds(to="climbing", value=3, on_sheet=True),
    Adds(to="escape", value=3, on_sheet=True),
    levels=NO_LEVELS,
    does=Text(
        "+3 to Climbing and Escape, which a sheet's skills hold already.",
        "+3 к Лазанию и Побегу; в навыках листа это уже учтено.",
    ),
)
DOUBLE_JOINTED = GURPS.trait(
    "double-jointed",
    Text("Double-Jointed", "Гуттаперчевость"),
    "B56",
    Adds(to="climbing", value=5, on_sheet=True),
    Adds(to="escape", value=5, on_sheet=True),
    Adds(to=BREAK_FREE, value=5),
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "Parries and blocks with either hand whatever attack it can see.",
        "Любой рукой парирует и блокирует всякую атаку, которую видит.",
    ),
    also_called=("Double Jointed", "Flexibility (Double-Jointed)", "Двойные суставы"),
)
