"""Getting a weapon into a hand."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import free_hands, grip, spare_hands
from tableref.rulesets.gurps.basics.weapons import (
    changed,
    find_weapon,
    item_of,
    require_a_hand,
    set_readiness,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

FREE_HAND = GURPS.assumed(
    "gurps.free-hand", Text("A draw needs a free hand", "Для оружия нужна свободная рука")
)

GRIPPED = Fact("grip-changed", Text("{name} changes grip.", "{name} меняет хват."))


def require_room(
    play: Play, who: Combatant, weapon: Weapon, field: str = "action.weapon"
) -> Weapon | None:
    """Refuse a weapon that no hand can take. Gives the two-handed one that must spare a hand."""
    require_a_hand(who, weapon)
    if weapon.in_hand or weapon.natural:
        return None
    needed, free = grip(weapon), free_hands(who)
    spare = spare_hands(who, play.everyone)
    if spare >= len(needed) and (set(needed) <= set(free) or spare > len(free)):
        return None
    held = [other for other in who.weapons if other.in_hand]
    if len(needed) == 1 and len(set(map(item_of, held))) == 1 and len(grip(held[0])) > 1:
        return held[0]
    raise Illegal(FREE_HAND, _FULL(name=who.name, weapon=weapon.name), field, _MAKE_ROOM)


def take_in(play: Play, id: str, weapon: Weapon, hand: Hand | None) -> Weapon:
    """Give a weapon to a hand, which must be sound and free."""
    if hand:
        play.emit(GRIPPED, id, weapons=changed(play[id], weapon.is_part_of, hand=hand))
        weapon = find_weapon(play[id], weapon.id)
    if lowered := require_room(play, play[id], weapon):
        set_readiness(play, id, lowered, Readiness.UNREADY)
    return weapon


_FULL = Text(
    '{name} has no free hand for "{weapon}".', "{name}: для оружия «{weapon}» нет свободной руки."
)
_MAKE_ROOM = Text(
    "the other `hand`; or first `let-go`, or `ready` with `stow`, for what is held",
    "другая рука (`hand`); либо сначала отпустите (`let-go`) или уберите (`ready` со `stow`) то, "
    "что в руках",
)
