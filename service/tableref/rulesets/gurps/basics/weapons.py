"""Choosing a weapon, and what happens to it in use."""

from collections.abc import Callable

from tableref.core.errors import Code, Illegal, Refusal, Unknown, one_of
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.held_spell import as_a_spell, at_its_energy
from tableref.rulesets.gurps.basics.limbs import (
    CRIPPLED_LIMB,
    arm_of,
    can_hold,
    is_strapped,
    is_used_with,
)
from tableref.rulesets.gurps.basics.skills import Ability, find_ability
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

READY_WEAPON = GURPS.rule("gurps.ready-weapon", Text("A ready weapon", "Готовое оружие"), "B382")
MINIMUM_ST = GURPS.rule("gurps.minimum-st", Text("Too little ST", "Недостаток ST"), "B270")
MALEDICTION = GURPS.rule("gurps.malediction", Text("Malediction", "Проклятие"), "B106")

BOW_RELOAD = 2
WEAPON_SKILLS = (
    *("Axe/Mace", "Broadsword", "Cloak", "Flail", "Force Sword", "Jitte/Sai", "Knife", "Kusari"),
    *("Lance", "Main-Gauche", "Polearm", "Rapier", "Saber", "Shield", "Shortsword", "Smallsword"),
    *("Spear", "Staff", "Tonfa", "Two-Handed Axe/Mace", "Two-Handed Flail", "Two-Handed Sword"),
    "Whip",
)
"""The skills of melee weapons."""

DROPPED = Fact("weapon-dropped", Text("{name} drops {weapons}.", "{name} роняет: {weapons}."))


def find_weapon(who: Combatant, id: str, field: str = "action.weapon") -> Weapon:
    for weapon in who.weapons:
        if weapon.id == id:
            return weapon
    raise Unknown(_WEAPON, id, [weapon.id for weapon in who.weapons], field)


def choose_weapon(who: Combatant, id: str | None, fits: Callable[[Weapon], bool]) -> Weapon:
    """The ready weapon of that id or, with no id, the only one that fits the attack. A Missile
    spell in hand comes before any."""
    if who.spells:
        if (spell := as_a_spell(who, id)) and fits(spell.weapon):
            return spell.weapon
        _require_cast(who, id, spell.weapon if spell else None)
    fitting = [w for w in who.weapons if fits(w) and not w.spell and not is_a_malediction(w)]
    ready = [weapon for weapon in fitting if is_usable(who, weapon)]
    usable = one_of([weapon.id for weapon in ready], _A_READY_ONE)
    if id is None and len(ready) > 1:
        raise Refusal(
            Code.MISSING_FIELD, _WHICH(name=who.name), field="action.weapon", accepted=usable
        )
    if id is None and not ready:
        for weapon in fitting:
            if weapon.readiness is Readiness.READY:
                require_a_hand(who, weapon)
        if not fitting:
            for weapon in filter(fits, who.weapons):
                _require_no_malediction(weapon)
        whole = [weapon.id for weapon in fitting if weapon.readiness is not Readiness.BROKEN]
        remedy = _READY_ONE(weapons=whole) if whole else _ADD_ONE
        raise Illegal(READY_WEAPON, _NONE_READY(name=who.name), "action.weapon", remedy)
    weapon = ready[0] if id is None else find_weapon(who, id)
    if weapon.riders:
        _require_no_malediction(weapon)
    if not fits(weapon):
        raise Illegal(READY_WEAPON, _UNFIT(weapon=weapon.name), "action.weapon", usable)
    if weapon.readiness is not Readiness.READY:
        why = _BROKEN if weapon.readiness is Readiness.BROKEN else _UNREADY
        others = usable if ready else None
        raise Illegal(READY_WEAPON, why(weapon=weapon.name), "action.weapon", others)
    require_a_hand(who, weapon)
    return at_its_energy(who, weapon) if weapon.spell else weapon


def _require_cast(who: Combatant, id: str | None, held: Weapon | None) -> None:
    named = next((spell for spell in who.spells if spell.id == id), None)
    if named and held:
        raise Illegal(READY_WEAPON, _UNFIT(weapon=held.name), "action.weapon", _THROW_IT)
    if named and all(weapon.id != id for weapon in who.weapons):
        why = _NOT_IN_HAND(name=who.name, spell=named.name or id)
        raise Illegal(READY_WEAPON, why, "action.weapon", _CAST_IT)


def is_a_malediction(weapon: Weapon) -> bool:
    return bool(weapon.riders) and any(rider.malediction for rider in weapon.riders)


def _require_no_malediction(weapon: Weapon) -> None:
    if is_a_malediction(weapon):
        raise Illegal(MALEDICTION, _NO_ATTACK(weapon=weapon.name), "action.weapon", _A_CONTEST)


def is_usable(who: Combatant, weapon: Weapon) -> bool:
    return weapon.readiness is Readiness.READY and can_hold(who, weapon)


def require_a_hand(who: Combatant, weapon: Weapon) -> None:
    if not can_hold(who, weapon):
        raise Illegal(CRIPPLED_LIMB, _NO_HAND(name=who.name, weapon=weapon.name), "action.weapon")


def item_of(weapon: Weapon) -> str:
    return weapon.item or weapon.id


def is_a_bow(weapon: Weapon) -> bool:
    """By its skill or, if that is only a number, by its arrows and its reload time."""
    if (weapon.skill and weapon.skill.name) or weapon.skill_name:
        return is_used_with(weapon, "Bow")
    arrows = weapon.damage is not None and weapon.damage.type is DamageType.IMPALING
    shots = weapon.shots
    quick = shots is None or (shots.full == 1 and shots.reload in (None, BOW_RELOAD))
    return arrows and quick and weapon.shoots_slowly and not weapon.thrown


def weapon_skill(play: Play, who: Combatant, weapon: Weapon) -> Ability:
    if weapon.skill is None:
        raise _lacking(play, who, weapon, "skill")
    try:
        ability = find_ability(who, weapon.skill, "")
    except Refusal as refusal:
        refusal.field = _path(play, who, weapon, "skill")
        raise
    if ability.name is None:
        return Ability(ability.level, weapon.name, weapon.skill_name, Attribute.DX)
    return ability


def weapon_damage(play: Play, who: Combatant, weapon: Weapon) -> Damage:
    if weapon.damage is None:
        raise _lacking(play, who, weapon, "damage")
    return weapon.damage


def changed(
    who: Combatant, affected: Callable[[Weapon], bool], **changes: object
) -> tuple[Weapon, ...]:
    """A combatant's weapons, with some of them changed."""
    return tuple(weapon.but(**changes) if affected(weapon) else weapon for weapon in who.weapons)


def drop(play: Play, id: str, which: Callable[[Weapon], bool] | None = None) -> None:
    """Let go of these weapons, or of all in hand but a strapped shield. Any aim goes too."""
    who = play[id]
    falls = which or (lambda weapon: not is_strapped_on(who, weapon))
    held = [weapon for weapon in who.weapons if weapon.in_hand and falls(weapon)]
    if held:
        weapons = changed(
            who, lambda weapon: any(map(weapon.is_part_of, held)), readiness=Readiness.DROPPED
        )
        names = list(dict.fromkeys(weapon.name for weapon in held))
        play.emit(DROPPED(weapons=names), id, weapons=weapons, aim=None)


def drop_from_crippled_hands(play: Play, id: str) -> None:
    """Call it when a limb has been crippled or numbed. A two-handed weapon stays in the other."""
    who = play[id]
    drop(play, id, lambda w: not can_hold(who, w, at_all=True) and not is_strapped_on(who, w))


def is_strapped_on(who: Combatant, weapon: Weapon) -> bool:
    """Whether it is any mode of a shield that is strapped to an arm, and the arm is not lost."""
    return any(
        is_strapped(mode) and mode.is_part_of(weapon) and arm_of(mode, who) not in who.destroyed
        for mode in who.weapons
    )


def set_readiness(play: Play, id: str, weapon: Weapon, readiness: Readiness) -> None:
    """Change where a weapon is, with all its modes."""
    weapons = changed(play[id], weapon.is_part_of, readiness=readiness)
    play.emit(_NOW[readiness](weapon=weapon.name, weapons=[weapon.name]), id, weapons=weapons)


def _lacking(play: Play, who: Combatant, weapon: Weapon, field: str) -> Refusal:
    path = _path(play, who, weapon, field)
    return Refusal(Code.MISSING_FIELD, _NEEDED(weapon=weapon.name), field=path, accepted=_FILL_IN)


def _path(play: Play, who: Combatant, weapon: Weapon, field: str) -> str:
    place = [other.id for other in play.everyone].index(who.id)
    return f"combatants[{place}].weapons[{[w.id for w in who.weapons].index(weapon.id)}].{field}"


_NOT_IN_HAND = Text(
    '{name} is not holding "{spell}" for such an attack.',
    "{name} не держит заклинания «{spell}» для такой атаки.",
)
_CAST_IT = Text(
    "a Missile spell for `shoot` or a Melee spell for `strike`, once it is cast with `cast`",
    "метательное заклинание для `shoot` или контактное для `strike`, уже сотворённое через `cast`",
)
_THROW_IT = Text("this spell in `shoot` or `cast`", "это заклинание в `shoot` или `cast`")
_WEAPON = Text("weapon", "оружие")
_WHICH = Text(
    "{name} has several weapons for this; say which.",
    "{name} может атаковать так разным оружием. Укажите нужное.",
)
_NONE_READY = Text(
    "{name} has no ready weapon for this attack.",
    "{name} не держит наготове оружия для такой атаки.",
)
_READY_ONE = Text(
    "first take one in hand with `ready` or `fast-draw`: {weapons}",
    "сначала возьмите оружие действием `ready` или `fast-draw`: {weapons}",
)
_A_READY_ONE = Text(
    "a weapon that is ready; use `ready` first, or add one to `weapons`",
    "оружие наготове; сначала примените `ready` или добавьте его в `weapons`",
)
_ADD_ONE = Text(
    "a combatant with such a weapon in `weapons`", "участник с таким оружием в `weapons`"
)
_UNFIT = Text('"{weapon}" cannot make this attack.', "«{weapon}» не годится для такой атаки.")
_UNREADY = Text(
    '"{weapon}" is not ready. Take it in hand with `ready` first.',
    "«{weapon}» не наготове. Сначала возьмите оружие действием `ready`.",
)
_BROKEN = Text('"{weapon}" is broken.', "Оружие «{weapon}» сломано.")
_NEEDED = Text(
    '"{weapon}" needs this field to be used.', "Без этого поля «{weapon}» нельзя применить."
)
_FILL_IN = Text(
    "a value for it in the combatant's `weapons`, or another weapon",
    "его значение в `weapons` участника либо другое оружие",
)
_NO_HAND = Text(
    '{name} has no sound limb for "{weapon}".',
    "{name} не может применить «{weapon}»: нет подходящей здоровой конечности.",
)
_NOW = {
    Readiness.READY: Fact(
        "weapon-readied", Text("{name} readies {weapon}.", "{name} готовит к бою: {weapon}.")
    ),
    Readiness.UNREADY: Fact(
        "weapon-unready",
        Text("{name}'s {weapon} is unready.", "{name} больше не держит «{weapon}» наготове."),
    ),
    Readiness.STOWED: Fact(
        "weapon-stowed", Text("{name} puts {weapon} away.", "{name} убирает: {weapon}.")
    ),
    Readiness.DROPPED: DROPPED,
    Readiness.BROKEN: Fact(
        "weapon-broken",
        Text("{name}'s {weapon} breaks.", "{name} лишается оружия: «{weapon}» ломается."),
    ),
}
_NO_ATTACK = Text(
    '"{weapon}" is a Malediction, which has no attack roll and allows no defense.',
    "«{weapon}» — проклятие: для него нет ни броска атаки, ни защиты.",
)
_A_CONTEST = Text(
    "the action `contest` with this `weapon`", "действие `contest` с этим оружием в `weapon`"
)
