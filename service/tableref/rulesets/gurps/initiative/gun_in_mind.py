"""Which weapon a waiter means to fire, where the contest does not name one."""

from tableref.core.errors import Code, Refusal, one_of
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.weapons import is_usable
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import covers
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.maneuvers import TERMS


def gun_in_mind(who: Combatant, skill: Ability | None, field: str) -> Weapon | None:
    """None if nothing shows that the waiter means to shoot."""
    if who.wait and Deed.RANGED not in TERMS[who.wait.maneuver].deeds:
        return None
    ready = [weapon for weapon in who.weapons if is_usable(who, weapon)]
    guns = [weapon for weapon in ready if not weapon.reach and not weapon.db and weapon.skill]
    aimed = [gun for gun in guns if who.aim and gun.id == who.aim.weapon]
    if skill and skill.name:
        guns = [gun for gun in guns if _is_fired_with(gun, skill.name)]
    elif not aimed and not (who.wait and who.wait.zone):
        # A knife in hand may be for stabbing, but a rifle's butt does not make it a club.
        guns = [gun for gun in guns if not gun.thrown and not gun.natural]
        blades = [weapon for weapon in ready if weapon.reach and weapon.in_hand]
        if any(not any(map(blade.is_part_of, guns)) for blade in blades):
            return None
    guns = [gun for gun in guns if gun in aimed] or [gun for gun in guns if not gun.thrown] or guns
    if len({(gun.bulk, None if skill else gun.skill) for gun in guns}) > 1:
        ids = one_of([gun.id for gun in guns])
        raise Refusal(Code.MISSING_FIELD, _WHICH(name=who.name), field=field, accepted=ids)
    return guns[0] if guns else None


def _is_fired_with(gun: Weapon, skill: str) -> bool:
    own = (gun.skill and gun.skill.name) or gun.skill_name
    if own is None:
        return any(covers(name, skill) for name in _SHOOTING)
    return covers(own, skill) or covers(skill, own)


_SHOOTING = ("Guns", "Beam Weapons", "Gunner", "Liquid Projector", "Bow", "Crossbow")
_WHICH = Text(
    "{name} could fire several weapons, which changes the roll; say which.",
    "{name} может стрелять из разного оружия, и от этого зависит бросок. Укажите нужное.",
)
