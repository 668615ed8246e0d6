"""How hard a weapon is to hit, and to break."""

from dataclasses import dataclass

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import grip, is_used_with
from tableref.rulesets.gurps.basics.weapons import item_of, set_readiness
from tableref.rulesets.gurps.defenses.scores import is_fencing
from tableref.rulesets.gurps.harm.wounding import WOUNDING, wounding_under
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MOST_DAMAGED, WeaponDamage
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

AT_A_WEAPON = GURPS.rule(
    "gurps.strike-at-weapon", Text("Striking at a weapon", "Удар по оружию"), "B400", verified=False
)
WEAPON_HP = GURPS.assumed(
    "gurps.weapon-hp", Text("A weapon's DR and HP", "DR и HP оружия"), setting="weapon_hp"
)

DAMAGED = Fact(
    "weapon-damaged", Text("{name}'s {weapon} is damaged.", "{name}: повреждено «{weapon}».")
)

WOOD_DR, HAFTED_DR, METAL_DR = 2, 4, 6
LONGEST_CARBINE = -4
_BLADES = ("Broadsword", "Jitte/Sai", "Knife", "Shortsword", "Two-Handed Sword")
_HARMLESS = (DamageType.TOXIC, DamageType.FATIGUE)


def size_penalty(owner: Combatant, weapon: Weapon) -> int:
    """-5 for a knife or a pistol, -4 for a sword or a carbine, and -3 for anything longer."""
    modes = [mode for mode in owner.weapons if mode.is_part_of(weapon)]
    reaches = [mode.reach for mode in modes if mode.reach]
    if reaches and not any(map(_is_a_gun, modes)):
        if max(reach.farthest for reach in reaches) > 1:
            return -3
        return -4 if min(reach.nearest for reach in reaches) else -5
    gun = next(filter(_is_a_gun, modes), weapon)
    if len(grip(gun)) < 2:
        return -5
    return -4 if gun.bulk and gun.bulk.penalty >= LONGEST_CARBINE else -3


@dataclass(frozen=True, slots=True)
class Toughness:
    dr: int
    hp: int
    tolerance: InjuryTolerance

    def injury(self, play: Play, damage: Damage, basic: int) -> int:
        dr = self.dr * damage.divisor.denominator // damage.divisor.numerator
        if basic <= dr or damage.type in _HARMLESS:
            return 0
        modifier, rule = wounding_under(play.book, self.tolerance, PartKind.TORSO, damage)
        if rule is not WOUNDING:
            play.note(rule, _OWN_MODIFIER, modifier=modifier)
        return max(1, int((basic - dr) * modifier))


def toughness_of(play: Play, weapon: Weapon, dr: int | None, hp: int | None) -> Toughness:
    """What is not given goes by its skill and its weight. A gun is a machine, with half the HP."""
    gun = _is_a_gun(weapon)
    by_weight = weapon.weight and max(1, round((4 if gun else 8) * weapon.weight ** (1 / 3)))
    tough = Toughness(
        _usual_dr(weapon) if dr is None else dr,
        hp or int(by_weight or play.settings.weapon_hp),
        InjuryTolerance.UNLIVING if gun else InjuryTolerance.HOMOGENOUS,
    )
    if dr is None or hp is None:
        play.note(WEAPON_HP, _TAKEN_TO_HAVE, weapon=weapon.name, dr=tough.dr, hp=tough.hp)
    return tough


def lost_hp(owner: Combatant, weapon: Weapon) -> int:
    return sum(entry.lost_hp for entry in owner.damaged_weapons if entry.weapon == item_of(weapon))


def damage_weapon(play: Play, id: str, weapon: Weapon, injury: int, *, breaks: bool) -> None:
    owner = play[id]
    kept = [entry for entry in owner.damaged_weapons if entry.weapon != item_of(weapon)]
    if injury and not breaks:
        kept.append(WeaponDamage(weapon=item_of(weapon), lost_hp=lost_hp(owner, weapon) + injury))
    if injury:
        play.emit(DAMAGED(weapon=weapon.name), id, damaged_weapons=tuple(kept[-MOST_DAMAGED:]))
    if breaks:
        set_readiness(play, id, weapon, Readiness.BROKEN)


def _is_a_gun(weapon: Weapon) -> bool:
    return weapon.reach is None and (weapon.rcl is not None or is_used_with(weapon, "Guns"))


def _usual_dr(weapon: Weapon) -> int:
    if is_fencing(weapon) or is_used_with(weapon, *_BLADES):
        return METAL_DR
    return WOOD_DR if is_used_with(weapon, "Staff", "Bow") else HAFTED_DR


_TAKEN_TO_HAVE = Text(
    '"{weapon}" is taken to have DR {dr} and {hp} HP.',
    "Для «{weapon}» приняты DR {dr} и {hp} HP.",
)
_OWN_MODIFIER = Text(
    "The wounding modifier against the weapon is × {modifier}.",
    "Модификатор ранения для оружия: × {modifier}.",
)
