"""What an unarmed attacker risks: a parrying weapon, and armor that is too hard."""

import re

from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import arm_of
from tableref.rulesets.gurps.basics.skills import Ability, Wielding, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.unarmed import BODY, is_unarmed
from tableref.rulesets.gurps.defenses.defend import Defended
from tableref.rulesets.gurps.defenses.strikers import striker_of
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.harm.mishaps import knock
from tableref.rulesets.gurps.harm.protection import protection_at
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.melee.fighting_skills import is_judo_or_karate, load_lines
from tableref.rulesets.gurps.melee.natural_weapons import natural_damage_lines
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.melee.weapon_choice import damage_with
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.extra_effort import part_like

PARRIED_LIMB = GURPS.rule(
    "gurps.parry-strikes-limb",
    Text("A weapon parries an unarmed attack", "Парирование безоружной атаки оружием"),
    "B376",
    verified=False,
)
HURTING_YOURSELF = GURPS.rule(
    "gurps.hurting-yourself", Text("Hurting Yourself", "Травма от собственного удара"), "B379"
)

PARRY_STRIKE = RollKind(
    "parry-strike", Text("Striking the limb", "Удар по конечности"), PARRIED_LIMB, under=True
)

HARD_DR = 3
DAMAGE_PER_POINT = 5
AGAINST_MARTIAL_ARTS = NamedModifier(PARRIED_LIMB, Text("Judo or Karate", "Дзюдо или карате"))

_BITE = re.compile(r"\b(bite|fangs?|teeth|укус|клыки|зубы)\b", re.IGNORECASE)


def strike_the_limb(play: Play, swing: Swing, skill: Ability, defended: Defended) -> None:
    """After a successful parry. Call it through `play.afterwards`."""
    blade, who, attacker = defended.weapon, play[swing.target.id], play[swing.attacker.id]
    if not is_unarmed(swing.weapon) or swing.shield or defended.broke:
        return
    if blade is None or blade.damage is None or defended.skill is None:
        return
    if is_unarmed(blade) and not striker_of(Wielding(who, blade)):
        return
    lines = [
        *load_lines(play.book, who, defended.skill, blade, attack_roll=False),
        *AGAINST_MARTIAL_ARTS.lines(play.book, who, -4 * is_judo_or_karate(skill)),
    ]
    score = score_for(play, PARRY_STRIKE, who, defended.skill, lines)
    if score.total < 3 or not success_roll(play, score, success_alone).succeeded:
        return
    part = part_like(attacker, limb_of(attacker, swing.weapon))
    play.note(PARRIED_LIMB, _CUTS, who.id, weapon=blade.name, part=part_name(part.id))
    damage, follow_up = damage_with(play, who, blade)
    bonuses = tuple(natural_damage_lines(play.book, who, blade, damage.dice.count))
    hit = Hit(attacker, damage, part.id, who.id, bonuses, follow_up=follow_up, riders=blade.riders)
    suffer(play, roll_harm(play, hit))


def hurt_yourself(play: Play, weapon: Weapon, harm: Harm) -> None:
    """A fist, a foot or a jaw that has hit hard armor. Claws, horns and the like are spared."""
    blow = harm.blow
    if not weapon.natural or not (weapon.unarmed or _bites(weapon)) or not blow.hit.attacker:
        return
    dr = protection_at(blow.hit.target, blow.part, blow.hit.damage, blow.hit.struck_side).dr
    points = min(dr, blow.basic // DAMAGE_PER_POINT)
    if dr < HARD_DR or not points:
        return
    who = play[blow.hit.attacker]
    part = part_like(who, limb_of(who, weapon).replace("_ARM", "_HAND").replace("_LEG", "_FOOT"))
    play.note(HURTING_YOURSELF, _TOO_HARD, who.id, points=points, part=part_name(part.id))
    knock(play, who.id, Damage(Dice(0, points), DamageType.CRUSHING), part, points)


def _bites(weapon: Weapon) -> bool:
    return weapon.unarmed is Unarmed.BITE if weapon.unarmed else bool(_BITE.search(weapon.name))


def limb_of(who: Combatant, weapon: Weapon) -> str:
    if weapon is BODY:
        return "TORSO"
    if _bites(weapon):
        return "FACE"
    return "RIGHT_LEG" if weapon.unarmed is Unarmed.KICK else arm_of(weapon, who)


_CUTS = Text(
    "{name}'s {weapon} strikes the attacker's {part}.",
    "{name}, парируя, задевает атакующего оружием «{weapon}» ({part}).",
)
_TOO_HARD = Text(
    "{name} hits something hard, and takes {points} crushing damage to the {part}.",
    "{name} бьёт по твёрдому и получает дробящие повреждения: {points} ({part}).",
).about("name", "points")
