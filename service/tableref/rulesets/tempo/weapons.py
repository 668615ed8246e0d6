"""What a fighter strikes or parries with."""

from typing import NamedTuple

from tableref.core.errors import Unknown
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.state import Combatant, Weapon
from tableref.rulesets.tempo.trials import Ability, find_ability, own_skill

FIST = TEMPO.assumed(
    "tempo.fist", Text("An unarmed blow", "Удар без оружия"), setting="fist_damage"
)


class Wielded(NamedTuple):
    ability: Ability
    damage: int
    limbs: tuple[str, ...]


def find_weapon(fighter: Combatant, id: str, field: str = "action.weapon") -> Weapon:
    for weapon in fighter.weapons:
        if weapon.id == id:
            return weapon
    raise Unknown(_WEAPON, id, [weapon.id for weapon in fighter.weapons], field)


def wielding(play: Play, fighter: Combatant, weapon: Weapon | None) -> Wielded:
    """With no weapon, the fist of the less wounded arm."""
    if weapon is None:
        arm = min("RIGHT_ARM", "LEFT_ARM", key=fighter.wounds_in)
        return Wielded(own_skill(fighter, "melee"), play.settings.fist_damage, (arm,))
    if weapon.skill is None:
        return Wielded(own_skill(fighter, "melee"), weapon.damage, weapon.limbs)
    place = [other.id for other in play.everyone].index(fighter.id)
    field = f"combatants[{place}].weapons[{fighter.weapons.index(weapon)}].skill"
    return Wielded(find_ability(fighter, weapon.skill, field), weapon.damage, weapon.limbs)


_WEAPON = Text("weapon", "оружие")
