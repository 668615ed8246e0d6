"""What is shot or thrown is a projectile, to DR and traits that are about those."""

from dataclasses import replace

from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon


def as_it_flies(damage: Damage, weapon: Weapon, target: Combatant) -> Damage:
    """The source is added only where it matters, so that other rulings show the weapon's text."""
    if not _minds_projectiles(target) or weapon.area or weapon.needs_no_roll:
        return damage
    if HarmSource.PHYSICAL not in damage.answers_to:
        return damage
    return replace(damage, sources=damage.sources | {HarmSource.PROJECTILES})


def _minds_projectiles(who: Combatant) -> bool:
    for layer in who.armor:
        if layer.options and HarmSource.PROJECTILES in layer.options.only_against:
            return True
    return bool(who.traits) and any(HarmSource.PROJECTILES in one.sources for one in who.traits)
