"""The punch, kick and bite that anyone can make, and what traits do to them."""

from dataclasses import replace
from typing import NamedTuple

from tableref.core.dice import Dice
from tableref.core.hooks import quality
from tableref.core.tally import Line, NamedModifier
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.skills import Wielding
from tableref.rulesets.gurps.basics.unarmed import KICK, PUNCHES
from tableref.rulesets.gurps.defenses.strikers import STRIKERS, striker_of
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import Reach
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon

BITE = Weapon(
    id="FACE",
    damage=Damage.parse("thr-1 cr"),
    reach=Reach(0, 0),
    natural=True,
    unarmed=Unarmed.BITE,
)
_BUILT_IN = {weapon.id for weapon in (KICK, BITE, *PUNCHES.values())}


class OwnBlow(NamedTuple):
    """A punch, kick or bite that is none of the combatant's `weapons`. Those that are have all
    traits in their damage already."""

    who: Combatant
    kind: Unarmed | None
    stab: bool = False


PER_DIE = BorneTally[OwnBlow]()
STRIKERS_DAMAGE = NamedModifier(STRIKERS)


@quality
def damage_type(blow: OwnBlow) -> DamageType:
    return DamageType.CRUSHING


def is_built_in(weapon: Weapon) -> bool:
    return weapon.id in _BUILT_IN and weapon.skill is None and weapon.natural


def natural_damage_lines(book: Rulebook, who: Combatant, weapon: Weapon, dice: int) -> list[Line]:
    if is_built_in(weapon):
        lines = PER_DIE.lines(book, OwnBlow(who, weapon.unarmed))
        return [replace(line, value=line.value * dice) for line in lines]
    striker, damage = striker_of(Wielding(who, weapon)), weapon.damage
    plain = damage and damage.muscle == "thr" and damage.dice == Dice(0)
    return STRIKERS_DAMAGE.lines(book, who, dice if striker and plain and not striker.weak else 0)
