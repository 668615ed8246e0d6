"""Choosing what to strike with, and the skill that goes with it."""

from dataclasses import replace

from tableref.core.errors import Illegal, Invalid
from tableref.core.given_by import Anyone
from tableref.core.model import Id, Model
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import GRAPPLE
from tableref.rulesets.gurps.basics.limbs import (
    CRIPPLED_LIMB,
    free_hands,
    grip,
    hands_in_holds,
    lame,
    sound_hands,
)
from tableref.rulesets.gurps.basics.skills import Ability, dx_or, known_skills, techniques
from tableref.rulesets.gurps.basics.unarmed import KICK, PUNCHES
from tableref.rulesets.gurps.basics.weapons import choose_weapon, is_usable, weapon_skill
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon

UNARMED_COMBAT = GURPS.rule("gurps.unarmed", Text("Unarmed combat", "Бой без оружия"), "B370")

KICKING_DEFAULT = -2
# The lead over DX at which each skill adds 1, and 2, to each die of damage.
TRAINING = {"Karate": (0, 1), "Boxing": (1, 2), "Brawling": (2,)}


class Arms(Model):
    """The fields that say what strikes."""

    weapon: Anyone[Id | None] = None
    """The id of the weapon. Without it or `unarmed`: the only ready melee weapon or, with
    none in hand, a punch.
    ru: Оружие | Id оружия. Без него и без `unarmed` — единственное готовое оружие ближнего боя, а
    если руки пусты, кулак."""
    unarmed: Anyone[Unarmed | None] = None
    """A punch or a kick, at the best of DX and the actor's unarmed skills.
    ru: Без оружия | Удар рукой или ногой, по лучшему из DX и навыков безоружного боя."""


def means_of(who: Combatant, given: Arms) -> Weapon:
    if given.weapon and given.unarmed:
        raise Invalid(_ONE_OR_OTHER, "action.unarmed")
    armed = any(_strikes(w) and (w.in_hand or is_usable(who, w)) for w in who.weapons)
    if given.weapon or (armed and not given.unarmed):
        weapon = choose_weapon(
            who, given.weapon, lambda w: bool(w.reach) if given.weapon else _strikes(w)
        )
    else:
        weapon = KICK if given.unarmed is Unarmed.KICK else fist_of(who)
    if weapon.unarmed is Unarmed.KICK:
        require_legs(who)
    return weapon


def fist_of(who: Combatant) -> Weapon:
    for hand in (*free_hands(who), *sound_hands(who)):
        return PUNCHES[hand]
    raise Illegal(CRIPPLED_LIMB, _NO_LIMB(name=who.name), "action.actor")


def require_an_arm(play: Play, who: Combatant, weapon: Weapon) -> None:
    """Hands that hold a foe cannot strike."""
    busy = hands_in_holds(who, play.everyone)
    if busy and not who.body and len(grip(weapon)) > max(0, len(sound_hands(who)) - busy):
        raise Illegal(GRAPPLE, _HOLDING(name=who.name), "action.actor", "KICK, let-go")


def require_legs(who: Combatant) -> None:
    if lame(who):
        raise Illegal(CRIPPLED_LIMB, _NO_LIMB(name=who.name), "action.actor")


def skill_with(play: Play, who: Combatant, weapon: Weapon) -> tuple[Ability, int]:
    """The skill, and what training adds to each die. A sheet's own weapon has that in already."""
    if weapon is not KICK and not any(weapon is fist for fist in PUNCHES.values()):
        return weapon_skill(play, who, weapon), 0
    kicking = weapon is KICK
    options = [(dx_or(who)[0], 0)] + [
        (skill, sum(skill.level - who.dx >= lead for lead in leads))
        for name, leads in TRAINING.items()
        if not (kicking and name == "Boxing")
        for skill in known_skills(who, name)
    ]
    skill, bonus = max(options, key=lambda option: (option[0].level, option[1]))
    if not kicking:
        return skill, bonus
    default = replace(skill, level=skill.level + KICKING_DEFAULT, label=_KICK(skill=skill.label))
    learned = techniques(who, "Kicking", [skill] if len(options) > 1 else [])
    best = max([default, *learned], key=lambda ability: ability.level)
    return best, bonus


def _strikes(weapon: Weapon) -> bool:
    return bool(weapon.reach and weapon.damage and not weapon.db and not weapon.unarmed)


_ONE_OR_OTHER = Text("Give a weapon or this, not both.", "Укажите либо оружие, либо это поле.")
_NO_LIMB = Text("{name} has no sound limb for it.", "{name}: для этого нет здоровой конечности.")
_HOLDING = Text("{name}'s hands are holding a foe.", "{name}: руки заняты захватом.")
_KICK = Text("Kick ({skill} − 2)", "Удар ногой ({skill} − 2)")
