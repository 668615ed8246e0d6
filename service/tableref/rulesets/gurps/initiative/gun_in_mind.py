"""Which weapon a waiter means to fire, where the contest does not name one."""

from tableref.core.errors import Refusal
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.weapons import is_usable, weapon_skill
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import covers
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.maneuvers import TERMS

UNNAMED_WEAPON = GURPS.assumed(
    "gurps.waiters-weapon",
    Text("The weapon of a waiter who names none", "Оружие ожидающего, если оно не названо"),
)


def gun_in_mind(play: Play, who: Combatant, skill: Ability | None) -> Weapon | None:
    """None if nothing shows that the waiter means to shoot."""
    if who.wait and Deed.RANGED not in TERMS[who.wait.maneuver].deeds:
        return None
    ready = [weapon for weapon in who.weapons if is_usable(who, weapon)]
    guns = [weapon for weapon in ready if not weapon.reach and not weapon.db and weapon.skill]
    guns = [gun for gun in guns if skill or _has_a_level(play, who, gun)]
    aimed = [gun for gun in guns if who.aim and gun.id == who.aim.weapon]
    if skill and skill.name:
        guns = [gun for gun in guns if _is_fired_with(gun, skill.name)]
    elif not aimed and not (who.wait and who.wait.zone):
        # A knife in hand may be for stabbing, but a rifle's butt does not make it a club.
        guns = [gun for gun in guns if not gun.thrown and not gun.natural]
        blades = [weapon for weapon in ready if weapon.reach and weapon.in_hand]
        if any(not any(map(blade.is_part_of, guns)) for blade in blades):
            if guns:
                play.note(UNNAMED_WEAPON, _NO_GUN, who.id)
            return None
    guns = [gun for gun in guns if gun in aimed] or [gun for gun in guns if not gun.thrown] or guns
    if not guns:
        return None
    play.note(UNNAMED_WEAPON, _FIRST if len(guns) > 1 else _ONLY, who.id, weapon=guns[0].name)
    return guns[0]


def _has_a_level(play: Play, who: Combatant, gun: Weapon) -> bool:
    try:
        weapon_skill(play, who, gun)
    except Refusal:
        return False
    return True


def _is_fired_with(gun: Weapon, skill: str) -> bool:
    own = (gun.skill and gun.skill.name) or gun.skill_name
    if own is None:
        return any(covers(name, skill) for name in _SHOOTING)
    return covers(own, skill) or covers(skill, own)


_SHOOTING = ("Guns", "Beam Weapons", "Gunner", "Liquid Projector", "Bow", "Crossbow")
_ONLY = Text('{name} is taken to use "{weapon}".', "Считается, что {name} применяет «{weapon}».")
_FIRST = Text(
    '{name} is taken to use "{weapon}", the first that is ready. For another, give `weapon`.',
    "Считается, что {name} применяет первое из готового оружия: «{weapon}». Другое укажите в "
    "`weapon`.",
)
_NO_GUN = Text(
    "{name} also holds a melee weapon, and is not taken to shoot. For a shot, give `weapon`.",
    "{name} держит и оружие ближнего боя, поэтому выстрел не предполагается. Для выстрела укажите "
    "`weapon`.",
)
