"""Choosing what to strike with, and the skill that goes with it."""

from dataclasses import replace
from typing import Annotated

from tableref.core.errors import Code, Illegal, Invalid, Refusal, one_of
from tableref.core.given_by import Anyone
from tableref.core.model import Flag, Id, Model
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL, means_the_held_spell
from tableref.rulesets.gurps.basics.holds import GRAPPLE
from tableref.rulesets.gurps.basics.limbs import (
    CRIPPLED_LIMB,
    can_kick,
    free_hands,
    grip,
    hands_in_holds,
    is_worn,
    sound_hands,
)
from tableref.rulesets.gurps.basics.skills import Ability, Wielding, dx_or, known_skills
from tableref.rulesets.gurps.basics.special_st import st_behind
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.basics.unarmed import KICK, PUNCHES
from tableref.rulesets.gurps.basics.weapons import (
    MINIMUM_ST,
    READY_WEAPON,
    choose_weapon,
    find_weapon,
    is_usable,
    item_of,
    weapon_damage,
    weapon_skill,
)
from tableref.rulesets.gurps.defenses.strikers import striker_of, striker_skill
from tableref.rulesets.gurps.melee.charges import charge_of
from tableref.rulesets.gurps.melee.fighting_skills import technique_or_default, under_load
from tableref.rulesets.gurps.melee.natural_weapons import BITE, OwnBlow, damage_type, is_built_in
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import Reach
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.dual_weapon import half_made

UNARMED_COMBAT = GURPS.rule("gurps.unarmed", Text("Unarmed combat", "Бой без оружия"), "B370")
SHIELD_BASH = GURPS.rule(
    "gurps.shield-bash", Text("Shield bash", "Удар щитом"), "B406", verified=False
)

KICKING_DEFAULT = -2
BASH_DAMAGE, BASH_REACH = Damage.parse("thr cr"), Reach(1, 1)
# The lead over DX at which each skill adds 1, and 2, to each die of damage.
TRAINING = {"Karate": (0, 1), "Boxing": (1, 2), "Brawling": (2,)}
_NO_HELP: dict[Unarmed | None, tuple[str, ...]] = {
    Unarmed.KICK: ("Boxing",),
    Unarmed.BITE: ("Boxing", "Karate"),
}


class Arms(Model):
    """The fields that say what strikes."""

    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon, or of a shield to bash with. Without it or `unarmed`: the only ready
    melee weapon or, with none in hand, a punch. A Melee spell that is held comes first, and can be
    named by its id.
    ru: Оружие | Id оружия или щита, которым бьют. Без него и без `unarmed` — единственное готовое
    оружие ближнего боя, а если руки пусты, кулак. Удерживаемое контактное заклинание идёт
    первым, и его можно указать по id."""
    unarmed: Anyone[Unarmed | None] = None
    """A punch, a kick or a bite, at the best of DX and the actor's unarmed skills.
    ru: Без оружия | Удар рукой, ногой или укус, по лучшему из DX и навыков безоружного боя."""
    stab: Anyone[Flag] = False
    """Whether a punch or a kick with Talons impales, and does not cut.
    ru: Колоть | Удар рукой или ногой с большими когтями колет, а не режет."""


def means_of(who: Combatant, given: Arms) -> Weapon:
    if given.weapon and given.unarmed:
        raise Invalid(_ONE_OR_OTHER, "action.unarmed")
    charge = charge_of(who) if who.magic else None
    if charge and not given.unarmed and means_the_held_spell(who, given.weapon):
        weapon = charge.means()
    elif given.weapon or (not given.unarmed and _is_armed(who)):
        weapon = choose_weapon(
            who, given.weapon, lambda w: bool(w.reach or w.db) if given.weapon else _strikes(w)
        )
    else:
        weapon = own_blow(who, given.unarmed, stab=given.stab)
    if given.stab and not (weapon.damage and weapon.damage.type is DamageType.IMPALING):
        raise Illegal(UNARMED_COMBAT, _CANNOT_STAB, "action.stab", "false")
    if weapon.unarmed is Unarmed.KICK:
        require_legs(who)
    if weapon.db and not (weapon.damage and weapon.reach):
        return weapon.but(damage=weapon.damage or BASH_DAMAGE, reach=weapon.reach or BASH_REACH)
    return weapon


def _is_armed(who: Combatant) -> bool:
    return any(
        _strikes(w) and not w.spell and (w.in_hand or is_usable(who, w)) for w in who.weapons
    )


def own_blow(who: Combatant, kind: Unarmed | None = None, *, stab: bool = False) -> Weapon:
    weapon = {Unarmed.KICK: KICK, Unarmed.BITE: BITE}.get(kind or Unarmed.PUNCH)
    weapon = weapon or fist_of(who)
    type = damage_type(OwnBlow(who, weapon.unarmed, stab))
    if weapon.damage is None or type is weapon.damage.type:
        return weapon
    return weapon.but(damage=replace(weapon.damage, type=type))


def damage_with(play: Play, who: Combatant, weapon: Weapon) -> tuple[Damage, Damage | None]:
    """Its damage and its follow-up, at the ST that it can use."""
    listed, st = weapon_damage(play, who, weapon), st_behind(who, weapon)
    if listed.muscle and weapon.st and 0 < 3 * weapon.st.st < st:
        st = 3 * weapon.st.st
        play.note(MINIMUM_ST, _ST_CAP, who.id, st=st)
    follow_up = weapon.follow_up and with_muscle(play, weapon.follow_up, st)
    return with_muscle(play, listed, st), follow_up


def foes_weapon(foe: Combatant, id: str | None) -> Weapon:
    """What is in a foe's hands: the one named or, with no id, their only weapon."""
    field = "action.atWeapon"
    held = [weapon for weapon in foe.weapons if weapon.in_hand and not is_worn(weapon)]
    if not held:
        raise Illegal(READY_WEAPON, _EMPTY_HANDS(name=foe.name), field)
    ids = one_of([weapon.id for weapon in held])
    if id is None:
        shields = {item_of(weapon) for weapon in held if weapon.db}
        arms = [weapon for weapon in held if item_of(weapon) not in shields] or held
        if len(set(map(item_of, arms))) > 1:
            raise Refusal(Code.MISSING_FIELD, _WHICH(name=foe.name), field=field, accepted=ids)
        id = arms[0].id
    weapon = find_weapon(foe, id, field)
    if weapon not in held:
        raise Illegal(READY_WEAPON, _NOT_HELD(weapon=weapon.name), field, ids)
    # What can be thrown is held with its melee skill.
    wielded_as = (mode for mode in held if mode.reach and mode.is_part_of(weapon))
    return next(wielded_as, weapon) if weapon.thrown else weapon


def fist_of(who: Combatant) -> Weapon:
    if who.turn.dual and half_made(who):
        return PUNCHES[who.turn.dual.hand]
    for hand in (*free_hands(who), *sound_hands(who)):
        return PUNCHES[hand]
    raise Illegal(CRIPPLED_LIMB, _NO_LIMB(name=who.name), "action.actor")


def require_an_arm(play: Play, who: Combatant, weapon: Weapon) -> None:
    """Hands that hold a foe cannot strike."""
    busy = hands_in_holds(who, play.everyone)
    if busy and not who.body and len(grip(weapon)) > max(0, len(sound_hands(who)) - busy):
        raise Illegal(GRAPPLE, _HOLDING(name=who.name), "action.actor")


def require_legs(who: Combatant) -> None:
    if not can_kick(who):
        raise Illegal(CRIPPLED_LIMB, _NO_LIMB(name=who.name), "action.actor")


def skill_with(play: Play, who: Combatant, weapon: Weapon) -> tuple[Ability, int]:
    """The skill, and what training adds to each die. A sheet's own weapon has that in already."""
    if not is_built_in(weapon):
        if weapon.skill is None and striker_of(Wielding(who, weapon)):
            return striker_skill(who), 0
        return weapon_skill(play, who, weapon), 0
    kicking = weapon.unarmed is Unarmed.KICK
    options = [(dx_or(who)[0], 0)] + [
        (skill, sum(skill.level - who.dx >= lead for lead in leads))
        for name, leads in TRAINING.items()
        if name not in _NO_HELP.get(weapon.unarmed, ())
        for skill in known_skills(who, name)
    ]
    skill, bonus = max(options, key=lambda option: (under_load(who, option[0]), option[1]))
    if not kicking:
        return skill, bonus
    # With no skill on the sheet to hold it to, the technique is taken as it is written.
    kicks = [] if len(options) > 1 else known_skills(who, "Kicking")
    kicks += technique_or_default(who, "Kicking", _KICK, [(skill, KICKING_DEFAULT)])
    return max(kicks, key=lambda ability: ability.level), bonus


def _strikes(weapon: Weapon) -> bool:
    return bool(weapon.reach and weapon.damage and not weapon.db and not weapon.unarmed)


_ONE_OR_OTHER = Text("Give a weapon or this, not both.", "Укажите либо оружие, либо это поле.")
_CANNOT_STAB = Text(
    "This attack cannot impale. That takes Talons.",
    "Такой атакой нельзя уколоть: для этого нужны большие когти.",
)
_NO_LIMB = Text(
    "{name} has no sound limb for it. Attack with something else.",
    "{name} не может так атаковать: нет здоровой конечности. Выберите другую атаку.",
)
_HOLDING = Text(
    "{name}'s hands are holding a foe. Kick, or let go first.",
    "{name} держит противника, и руки заняты. Бейте ногой или сначала отпустите его.",
)
_EMPTY_HANDS = Text(
    "{name} has no weapon in hand. Attack the foe instead.",
    "{name} не держит оружия. Атакуйте самого противника.",
)
_WHICH = Text(
    "{name} holds several weapons; say which.", "{name} держит не одно оружие, укажите нужное."
)
_NOT_HELD = Text('"{weapon}" is not in the foe\'s hands.', "«{weapon}» не в руках у противника.")
_KICK = Text("Kick", "Удар ногой")
_ST_CAP = Text(
    "This weapon uses at most ST {st}.", "Для этого оружия учитывается ST не выше {st}."
).about("name", "st")
