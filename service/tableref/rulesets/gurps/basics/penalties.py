"""Temporary attribute penalties (B421). Each reaches a skill once, and never reaches a defense,
a resistance roll or a Fright Check."""

from tableref.core.effects import Adds
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

_USE = Text(
    "{name} and the skills based on it, except as a defense, resistance or Fright Check",
    "{name} и зависящие навыки, кроме защиты, сопротивления и проверок страха",
)
_MIND = GURPS.tag("using-iq", _USE(name=Text("IQ, Will or Per", "IQ, Воля, Восприятие")))
USING = {
    Attribute.ST: GURPS.tag("using-st", _USE(name="ST")),
    Attribute.DX: GURPS.tag("using-dx", _USE(name="DX")),
    Attribute.HT: GURPS.tag("using-ht", _USE(name="HT")),
    Attribute.IQ: _MIND,
    Attribute.WILL: _MIND,
    Attribute.PER: _MIND,
}
USING_OTHER_SKILL = GURPS.tag(
    "using-other-skill",
    Text(
        "Skills based on ST or HT, or given only as a level, except as a defense or resistance",
        "Навыки от ST или HT и заданные одним числом, кроме защиты и сопротивления",
    ),
)
SELF_CONTROL = GURPS.tag("self-control", Text("Self-control rolls", "Броски самоконтроля"))
NOT_COWARDICE = GURPS.tag(
    "self-control-but-cowardice",
    Text("Self-control rolls, except against Cowardice", "Броски самоконтроля, кроме Трусости"),
)
CONTROLLING_ONESELF = Tally[Combatant]()
"""The lines of a self-control roll, besides what those two tags bring."""


def lowers(
    *attributes: Attribute, by: int = 0, each_level: int = 0, on_sheet: bool = False
) -> list[Adds]:
    """An effect's penalty, as a positive number: `*lowers(Attribute.DX, by=2)`. IQ takes Will and
    Per with it."""
    return [
        Adds(to=USING[attribute], value=-by, each_level=-each_level, on_sheet=on_sheet)
        for attribute in attributes
    ]
