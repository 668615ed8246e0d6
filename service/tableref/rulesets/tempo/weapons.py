"""What a fighter strikes, parries or shoots with."""

from fractions import Fraction
from typing import NamedTuple

from tableref.core.errors import Unknown
from tableref.core.text import Text
from tableref.rulesets.tempo.gear import ARMS, FIGHTING_DISTANCE, Weapon
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import graded
from tableref.rulesets.tempo.state import Combatant
from tableref.rulesets.tempo.trials import Ability, find_ability, own_skill
from tableref.rulesets.tempo.zones import path_of

FIST = TEMPO.assumed(
    "tempo.fist", Text("An unarmed blow", "Удар без оружия"), setting="fist_damage"
)
SAMPLE_DAMAGE = TEMPO.assumed(
    "tempo.sample-damage",
    Text("The damage of a sample weapon", "Повреждения типового оружия"),
    setting="sample_damage",
)


class Wielded(NamedTuple):
    """A weapon in use. With none, the damage is a fist's."""

    weapon: Weapon | None
    ability: Ability
    damage: int
    limbs: tuple[str, ...]
    reach: Fraction


def find_weapon(fighter: Combatant, id: str, field: str = "action.weapon") -> Weapon:
    for weapon in fighter.weapons:
        if weapon.id == id:
            return weapon
    raise Unknown(_WEAPON, id, [weapon.id for weapon in fighter.weapons], field)


def busy_limbs(fighter: Combatant) -> frozenset[str]:
    return frozenset(fighter.simultaneous.busy if fighter.simultaneous else ())


def first_free(fighter: Combatant, weapons: list[Weapon]) -> Weapon | None:
    """The first of some weapons that no simultaneous action has the limbs of."""
    return next((w for w in weapons if busy_limbs(fighter).isdisjoint(w.limbs)), None)


def wielding(play: Play, fighter: Combatant, weapon: Weapon | None) -> Wielded:
    """With no weapon, the fist of the free and less wounded arm."""
    if weapon is None:
        arm = min(ARMS, key=lambda arm: (arm in busy_limbs(fighter), fighter.wounds_in(arm)))
        fist = play.settings.fist_damage
        return Wielded(None, own_skill(fighter, "melee"), fist, (arm,), FIGHTING_DISTANCE.meters)
    if weapon.skill is None:
        ability = own_skill(fighter, "shooting" if weapon.is_gun else "melee")
    else:
        field = f"{path_of(play, fighter)}.weapons[{fighter.weapons.index(weapon)}].skill"
        ability = find_ability(fighter, weapon.skill, field)
    damage = weapon.damage or 0
    if weapon.damage is None and weapon.sample:
        damage = graded(play.settings.sample_damage, weapon.sample)
    return Wielded(weapon, ability, damage, weapon.limbs, weapon.reach.meters)


def wielding_in_melee(play: Play, fighter: Combatant, id: str | None, unarmed: bool) -> Wielded:
    """A gun's damage is that of its bullets, so a blow with one counts as a fist's."""
    blades = [weapon for weapon in fighter.weapons if not weapon.is_gun]
    weapon = find_weapon(fighter, id) if id else first_free(fighter, blades)
    if weapon and weapon.is_gun and not unarmed:
        return wielding(play, fighter, None)._replace(limbs=weapon.limbs, reach=weapon.reach.meters)
    return wielding(play, fighter, None if unarmed else weapon)


def explain_damage(play: Play, id: str, held: Wielded) -> None:
    if held.weapon is None:
        play.note(FIST, _FIST, id, damage=held.damage)
    elif held.weapon.damage is None:
        play.note(SAMPLE_DAMAGE, _SAMPLE, id, weapon=held.weapon.title, damage=held.damage)


_WEAPON = Text("weapon", "оружие")
_FIST = Text("A fist does {damage} damage.", "Повреждения от кулака: {damage}.").about(
    "name", "damage"
)
_SAMPLE = Text(
    "As a sample weapon, {weapon} does {damage} damage.",
    "Повреждения типового оружия ({weapon}): {damage}.",
).about("name", "damage")
