"""What a blow is struck or parried with. Fists and feet are weapons that everyone has."""

from tableref.rulesets.gurps.basics.limbs import is_worn
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import Reach
from tableref.rulesets.gurps.state.melee_stats import Hand, Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon

PUNCHES = {
    hand: Weapon(
        id=f"{hand}_ARM",
        damage=Damage.parse("thr-1 cr"),
        reach=Reach(0, 0),
        natural=True,
        unarmed=Unarmed.PUNCH,
        hand=hand,
    )
    for hand in (Hand.RIGHT, Hand.LEFT)
}
KICK = Weapon(
    id="RIGHT_LEG",
    damage=Damage.parse("thr cr"),
    reach=Reach(0, 1),
    natural=True,
    unarmed=Unarmed.KICK,
)
BODY = Weapon(id="TORSO", reach=Reach(0, 0), natural=True)


def is_unarmed(weapon: Weapon) -> bool:
    """Boots and brass knuckles leave a blow an unarmed one."""
    return weapon.natural or is_worn(weapon)


def is_swung(weapon: Weapon) -> bool:
    if weapon.swung is not None:
        return weapon.swung
    damage = weapon.damage
    if damage is None or weapon.natural:
        return False
    return damage.muscle == "sw" or (not damage.muscle and damage.type is DamageType.CUTTING)
