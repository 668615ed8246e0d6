"""A spell's costs and damage, where a sheet's spelling is not that of requests."""

import re
from dataclasses import dataclass

from tableref.core.dice import Dice
from tableref.core.notation import LONGEST, tidied
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.spell_costs import SpellCost
from tableref.rulesets.gurps.notation.spells import SpellClass, SpellClasses
from tableref.sheets.damage_text import leading_damage, respelled, with_its_type
from tableref.sheets.stats import parsed, split_rate

# A blow of the hand, and after a plus what the spell adds to it.
_BLOW = re.compile(r"((?:[0-9]{1,3}[dк]6?|thr|sw)(?:[+-][0-9]{1,3})? (?:cr|дроб)) ?\+ ?(.+)", re.I)
_SPELLINGS = {
    r"\((pi) ?([-+]*)\)": r"\1\2",
    r"\b(?:freezing|frost)\b": "burn cold",
}


def gca_costs(written: str, classes: str) -> dict[str, str]:
    """GCA has both costs in one text. `1/2` is a fraction only as the base cost of an area."""
    cost, kinds = parsed(SpellCost, written), parsed(SpellClasses, classes)
    is_area = kinds is not None and SpellClass.AREA in kinds
    is_pair = re.fullmatch(r"1/[0-9]#?", written) and not is_area
    if not (is_pair or (cost and cost.maintenance)):
        return {"cost": written, "maintenance": ""}
    cast, _, upkeep = written.rpartition("/")
    return {"cost": cast.strip(), "maintenance": upkeep.strip()}


@dataclass(frozen=True, slots=True)
class SpellDamage:
    """What the damage of a spell's weapon mode says."""

    blow: str = ""
    """The punch that carries it."""
    dice: Dice | None = None
    damage: Damage | None = None
    """None if there are no dice, or they have no type."""
    energy: int | None = None
    """The energy that buys that much, if the sheet says."""
    scales: bool = False
    """Whether it grows with energy at a rate that the sheet does not give."""
    remark: str = ""
    """The words that were not understood."""

    @classmethod
    def read(cls, written: str, name: str) -> "SpellDamage":
        written, blow = tidied(written[:LONGEST]).strip("- "), ""
        if found := _BLOW.fullmatch(written):
            blow, written = found.groups()
        own, energy = split_rate(written.lstrip("~ "))
        for spelling, meant in _SPELLINGS.items():
            own = re.sub(spelling, meant, own, flags=re.IGNORECASE)
        own, scales = own if parsed(Damage, own) else respelled(own), written.startswith("~")
        damage, remark = leading_damage(with_its_type(own, name) or own)
        if damage and damage.muscle:
            return cls(blow or str(damage), remark=remark)
        # `1d burn/second` is not `1d burn`.
        if damage is None or re.match(r"/|per\b", remark):
            dice = None if damage else parsed(Dice, own)
            return cls(blow, dice, energy=energy, scales=scales, remark=written)
        return cls(blow, damage.dice, damage, energy, scales, remark)
