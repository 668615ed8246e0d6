"""Counting hands. An import has all that is equipped in hand, until one weapon is put to use."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import SIDES, arms, grip, is_worn, sound_hands
from tableref.rulesets.gurps.basics.weapons import changed, item_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

HANDS = GURPS.assumed(
    "gurps.hands",
    Text("Using a weapon frees the hands for it", "Руки освобождаются для применяемого оружия"),
)

PUT_ASIDE = {
    Readiness.STOWED: Fact(
        "weapon-stowed",
        Text(
            "{name} has no hand left for {weapons}: put away.",
            "{name} убирает то, на что не хватает рук: {weapons}.",
        ),
    ),
    Readiness.UNREADY: Fact(
        "weapon-unready",
        Text(
            "{name} has only one hand left for {weapons}: no longer ready.",
            "{name} держит одной рукой, не наготове: {weapons}.",
        ),
    ),
}


def occupy_hands(play: Play, id: str, weapon: Weapon) -> None:
    """Put away what cannot be held beside a weapon that attacks, is aimed or is made ready."""
    losing = _crowded_out(play[id], weapon)
    if not losing:
        return
    play.note(HANDS, _IN_USE, id, weapon=weapon.name)
    for readiness, fact in PUT_ASIDE.items():
        if lost := [other for other, now in losing if now is readiness]:
            _set_aside(play, id, fact, lost, readiness)


def holds_too_much(who: Combatant) -> bool:
    """Whether it is still open what is really in hand, as it is after an import."""
    held = _held(who)
    return bool(held and _crowded_out(who, held[0]))


def hands_on(who: Combatant, weapon: Weapon) -> tuple[Hand, ...]:
    """Its `grip`, but the off hand if another weapon has just attacked from the master hand."""
    hands, used = grip(weapon), who.turn.attacked_with
    if not used or weapon.hand or hands != (Hand.RIGHT,) or not _takes_a_hand(weapon):
        return hands
    rivals = [item_of(other) for other in _held(who) if grip(other) == hands]
    displaced = item_of(weapon) not in used and any(rival in used for rival in rivals)
    return (Hand.LEFT,) if displaced and arms(who) <= len(SIDES) else hands


def _set_aside(play: Play, id: str, fact: Fact, lost: list[Weapon], now: Readiness) -> None:
    def affected(mode: Weapon) -> bool:
        return mode.in_hand and any(_is_one_object(mode, other) for other in lost)

    weapons = changed(play[id], affected, readiness=now)
    play.emit(fact(weapons=[_object_name(other) for other in lost]), id, weapons=weapons)


def _crowded_out(who: Combatant, weapon: Weapon) -> list[tuple[Weapon, Readiness]]:
    alone = len(who.weapons) == 1 and who.weapons[0].id == weapon.id
    if alone or not _takes_a_hand(weapon) or who.vehicle or not arms(who):
        return []
    sound = sound_hands(who)
    left = [hand for hand in sound if hand not in grip(weapon)]
    extra = max(0, arms(who) - len(SIDES))
    losing = []
    for other in sorted(_held(who), key=_claim):
        needs = [hand for hand in grip(other) if hand in sound]
        # A shield on a crippled arm, or a gun on its mount, stays where it is.
        if _is_one_object(other, weapon) or not needs or (other.st and other.st.mounted):
            continue
        if len(needs) <= extra:
            extra -= len(needs)
        elif left and (not _has_a_side(other) or needs == left[:1]):
            left.pop(0)
            if len(needs) > 1 and extra:
                extra -= 1
            elif len(needs) > 1 and other.readiness is Readiness.READY:
                losing.append((other, Readiness.UNREADY))
        else:
            losing.append((other, Readiness.STOWED))
    return losing


def _held(who: Combatant) -> list[Weapon]:
    """Each object in hand, by the mode that takes the fewest hands."""
    modes: dict[str, Weapon] = {}
    for mode in who.weapons:
        if mode.in_hand and _takes_a_hand(mode):
            known = modes.setdefault(item_of(mode), mode)
            if (len(grip(mode)), not mode.db) < (len(grip(known)), not known.db):
                modes[item_of(mode)] = mode
    held = list(modes.values())
    return [
        one
        for place, one in enumerate(held)
        if not any(_is_one_object(one, earlier) for earlier in held[:place])
    ]


def _is_one_object(one: Weapon, other: Weapon) -> bool:
    """A second barrel is an item of its own, as it has its own load, but it is the same gun."""
    if one.is_part_of(other):
        return True
    barrels = one.shots and other.shots and one.shots.full != other.shots.full
    return bool(barrels) and _object_name(one) == _object_name(other)


def _object_name(mode: Weapon) -> str:
    """An import names a mode `Shortsword (Thrust)`."""
    return (mode.item and mode.name.rpartition(" (")[0]) or mode.name


def _takes_a_hand(weapon: Weapon) -> bool:
    return not weapon.natural and not is_worn(weapon)


def _has_a_side(weapon: Weapon) -> bool:
    return bool(weapon.db) or weapon.hand in SIDES


def _claim(weapon: Weapon) -> tuple[bool, bool, int, int]:
    """What keeps a hand first: a thing with a side of its own, then one lowered on purpose."""
    ready = weapon.readiness is Readiness.READY
    return not _has_a_side(weapon), ready, len(grip(weapon)), -weapon.db


_IN_USE = Text(
    "{name} cannot hold everything and use {weapon}. A Ready brings back what is set aside.",
    "{name} не может держать всё сразу и применять «{weapon}». Отложенное вернёт Подготовка.",
)
