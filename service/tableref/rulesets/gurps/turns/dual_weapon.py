"""Dual-Weapon Attack: one attack with each hand, in the place of one."""

from typing import NamedTuple

from tableref.core.errors import Code, Illegal, Refusal, one_of
from tableref.core.events import Fact
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.limbs import (
    free_hands,
    grip,
    hands_in_holds,
    is_worn,
    sound_hands,
)
from tableref.rulesets.gurps.basics.skills import dx_or, specialties
from tableref.rulesets.gurps.basics.weapons import (
    find_weapon,
    is_usable,
    item_of,
    weapon_skill,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.turn import DualAttack
from tableref.rulesets.gurps.state.weapon import Weapon

DUAL_WEAPON = GURPS.rule(
    "gurps.dual-weapon-attack", Text("Dual-Weapon Attack", "Атака двумя оружиями"), "B417"
)
DUAL_LIMITS = GURPS.rule(
    "gurps.dual-weapon-limits",
    Text("What a Dual-Weapon Attack needs", "Условия атаки двумя оружиями"),
    "B417",
    verified=False,
)
DUAL_TECHNIQUE = GURPS.rule(
    "gurps.dual-weapon-technique",
    Text("Dual-Weapon Attack technique", "Техника атаки двумя оружиями"),
    "B230",
)

PAIRED = Fact(
    "grip-changed", Text("{name} has a weapon in each hand.", "{name} вооружает обе руки.")
)

BOTH_HANDS = -4
TWO_AT_ONCE = NamedModifier(DUAL_WEAPON)
PRACTICED = NamedModifier(DUAL_TECHNIQUE)
DIVIDED_ATTENTION = NamedModifier(DUAL_WEAPON)

_OTHER = {Hand.RIGHT: Hand.LEFT, Hand.LEFT: Hand.RIGHT}


class Half(NamedTuple):
    """One of the two attacks."""

    weapon: Weapon
    target: str


def half_made(who: Combatant) -> bool:
    return who.turn.dual is not None and not who.turn.dual.done


def as_a_half(using: Weapon | str | None, target: str | None) -> Half:
    if not isinstance(using, Weapon) or target is None or len(grip(using)) != 1:
        raise Illegal(DUAL_LIMITS, _ONE_HANDED, "action.dualWeapon")
    return Half(using, target)


def begin_dual(
    play: Play, id: str, first: Half, second_weapon: str | None, second_target: str | None
) -> DualAttack:
    """Settle what the other hand will attack with, and whom."""
    who = play[id]
    if who.turn.dual or who.turn.rapid_strikes:
        raise Illegal(DUAL_LIMITS, ONCE_A_TURN, "action.dualWeapon")
    hand = _OTHER[grip(first.weapon)[0]]
    if hand not in sound_hands(who) or hands_in_holds(who, play.everyone):
        raise Illegal(DUAL_LIMITS, _NO_HAND(name=who.name), "action.dualWeapon")
    if second := _partner(who, first.weapon, hand, second_weapon):
        _fill_hands(play, id, {_OTHER[hand]: first.weapon, hand: second})
        occupy_hands(play, id, find_weapon(play[id], second.id))
    target = str(second_target or first.target)
    return DualAttack(hand=hand, target=target, one_foe=target == first.target)


def finish_dual(who: Combatant, dual: DualAttack, second: Half) -> DualAttack:
    bare = _is_a_fist(second.weapon)
    if not (dual.hand in free_hands(who) if bare else grip(second.weapon) == (dual.hand,)):
        raise Illegal(DUAL_LIMITS, _OTHER_HAND, "action.weapon", _OR_GIVE_UP)
    if second.target != dual.target:
        raise Illegal(DUAL_LIMITS, _AS_DECLARED, "action.target", dual.target)
    return dual.but(done=True)


def attack_lines(play: Play, who: Combatant, weapon: Weapon) -> tuple[Line, ...]:
    """The off hand's own penalty is among the modifiers of any attack."""
    return (
        *TWO_AT_ONCE.lines(play.book, who, BOTH_HANDS),
        *PRACTICED.lines(play.book, who, _bought_off(play, who, weapon)),
    )


def defense_lines(play: Play, who: Combatant, dual: DualAttack) -> tuple[Line, ...]:
    return tuple(DIVIDED_ATTENTION.lines(play.book, who, -1 if dual.one_foe else None))


def _is_a_fist(weapon: Weapon) -> bool:
    return weapon.natural or is_worn(weapon)


def _partner(who: Combatant, first: Weapon, hand: Hand, named: str | None) -> Weapon | None:
    """The weapon for the other hand, or None if that hand is bare."""
    fitting = [
        weapon
        for weapon in who.weapons
        if is_usable(who, weapon)
        and weapon.damage
        and not _is_a_fist(weapon)
        and not weapon.is_part_of(first)
        and len(grip(weapon)) == 1
        and (grip(weapon) == (hand,) or (weapon.hand is None and not weapon.db))
    ]
    ids = one_of([weapon.id for weapon in fitting]) if fitting else _DRAW_ONE
    if named:
        wanted = find_weapon(who, named, "action.secondWeapon")
        if wanted in fitting:
            return wanted
        if not _is_a_fist(wanted):
            raise Illegal(DUAL_LIMITS, _ONE_HANDED, "action.secondWeapon", ids)
    elif len(set(map(item_of, fitting))) > 1:
        raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.secondWeapon", accepted=ids)
    elif fitting:
        return fitting[0]
    if hand not in free_hands(who):
        raise Illegal(DUAL_LIMITS, _NO_HAND(name=who.name), "action.dualWeapon")
    return None


def _fill_hands(play: Play, id: str, held: dict[Hand, Weapon]) -> None:
    """Say which hand has which weapon, in all its one-handed modes."""
    hands = {item_of(weapon): hand for hand, weapon in held.items() if not _is_a_fist(weapon)}
    weapons = tuple(
        mode.but(hand=hands[item_of(mode)])
        if item_of(mode) in hands and len(grip(mode)) == 1
        else mode
        for mode in play[id].weapons
    )
    play.emit(PAIRED, id, weapons=weapons)


def _bought_off(play: Play, who: Combatant, weapon: Weapon) -> int:
    """A specialty serves the skill that it names, and any weapon whose skill has no name."""
    known = specialties(who, "Dual-Weapon Attack")
    if not known:
        return 0
    if weapon.skill is None and weapon.natural:
        skill = max(dx_or(who, "Karate", "Boxing", "Brawling"), key=lambda one: one.level)
    else:
        skill = weapon_skill(play, who, weapon)
    # A sheet's level for a weapon may hold modifiers that the technique's level does not.
    parent = who.skill(skill.name) if skill.name else None
    default = (parent.level if parent else skill.level) + BOTH_HANDS
    levels = [one.level for one in known if _serves(one.name or "", skill.name)]
    return min(-BOTH_HANDS, max([default, *levels]) - default)


def _serves(technique: str, skill: str | None) -> bool:
    specialty = read_skill_name(technique).specialty
    if specialty is None or skill is None:
        return True
    wanted, given = read_skill_name(specialty), read_skill_name(skill)
    base, within = given.base.casefold(), (given.specialty or "").casefold()
    if wanted.base.casefold() == base:
        return wanted.specialty is None or wanted.specialty.casefold() == within
    return specialty.casefold() == within


ONCE_A_TURN = Text(
    "A turn allows one Dual-Weapon Attack, and then no Rapid Strike.",
    "За ход возможна одна атака двумя оружиями, и с быстрым ударом она не сочетается.",
)
_ONE_HANDED = Text(
    "Each half of a Dual-Weapon Attack is an attack on a foe with a fist or a ready one-handed "
    "weapon of its own.",
    "Каждая половина атаки двумя оружиями — это атака по противнику кулаком или отдельным готовым "
    "одноручным оружием.",
)
_NO_HAND = Text(
    "{name} has no second hand to attack with. Free it, or attack with one.",
    "{name} не может атаковать второй рукой. Освободите её или атакуйте одной.",
)
_DRAW_ONE = Text("a weapon made ready first", "оружие, заранее взятое наготове")
_WHICH = Text(
    "Several weapons could be in the other hand; say which.",
    "Во второй руке может быть разное оружие, укажите нужное.",
)
_OTHER_HAND = Text(
    "The second half of a Dual-Weapon Attack is made with the other hand.",
    "Вторая половина атаки двумя оружиями делается другой рукой.",
)
_OR_GIVE_UP = Text(
    "what is in that hand, or the action `end-turn`",
    "то, что в этой руке, либо конец хода (`end-turn`)",
)
_AS_DECLARED = Text(
    "The second half of a Dual-Weapon Attack goes at the foe declared with the first.",
    "Цель второй половины атаки двумя оружиями объявлена вместе с первой.",
)
