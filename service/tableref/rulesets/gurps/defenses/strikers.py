"""Horns, tails and other parts of the body that strike and parry as weapons do."""

from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability, Wielding, dx_or
from tableref.rulesets.gurps.defenses.threat import Facing
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Striker
from tableref.rulesets.gurps.state.weapon import Weapon

STRIKERS = GURPS.rule("gurps.striker", Text("Striker", "Естественное оружие"), "B88")


@quality
def striker_of(wielding: Wielding) -> Striker | None:
    return wielding.weapon.striker


def striker_skill(who: Combatant) -> Ability:
    return max(dx_or(who, "Brawling"), key=lambda skill: skill.level)


def is_out_of_arc(weapon: Weapon, side: Facing) -> bool:
    arc = weapon.striker.limited_arc if weapon.striker else None
    return arc is not None and arc.name != side.name


OUT_OF_ARC = Text(
    '"{weapon}" does not reach that side.', "Оружием «{weapon}» в ту сторону не достать."
)
