"""Which limbs work, and what they hold."""

from collections.abc import Iterable

from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand, Unarmed
from tableref.rulesets.gurps.state.weapon import Weapon

CRIPPLED_LIMB = GURPS.rule(
    "gurps.crippled-limb", Text("Crippled limb", "Покалеченная конечность"), "B421", verified=False
)

SIDES = (Hand.RIGHT, Hand.LEFT)


def useless(who: Combatant) -> set[str]:
    return {*who.crippled, *(part.location for part in who.numb)}


def sound_hands(who: Combatant) -> list[Hand]:
    lost = useless(who)
    return [side for side in SIDES if not lost & {f"{side}_ARM", f"{side}_HAND"}]


def lame(who: Combatant) -> bool:
    """Whether a leg or foot is out of use."""
    lost = useless(who)
    return bool(lost) and any(
        part.id in lost and part.kind in (PartKind.LEG, PartKind.FOOT) for part in who.parts
    )


def grip(weapon: Weapon) -> tuple[Hand, ...]:
    """The hands that a weapon is used with. A bite or a kick takes none."""
    if weapon.natural and weapon.hand is None and weapon.unarmed is not Unarmed.PUNCH:
        return ()
    if weapon.hand is Hand.BOTH or (weapon.hand is None and weapon.st and weapon.st.hands):
        return SIDES
    return (weapon.hand or (Hand.LEFT if weapon.db else Hand.RIGHT),)


def can_hold(who: Combatant, weapon: Weapon, *, at_all: bool = False) -> bool:
    """Whether all the hands that it needs are sound or, `at_all`, any of them."""
    if not who.crippled and not who.numb:
        return True
    sound = [hand in sound_hands(who) for hand in grip(weapon)]
    return any(sound) if at_all and sound else all(sound)


def free_hands(who: Combatant) -> list[Hand]:
    """The sound hands with no weapon or shield in them."""
    busy = {hand for weapon in who.weapons if weapon.in_hand for hand in grip(weapon)}
    return [hand for hand in sound_hands(who) if hand not in busy]


def spare_hands(who: Combatant, others: Iterable[Combatant]) -> int:
    """How many hands hold neither a thing nor one of these others, arms past two included."""
    arms = sum(part.kind is PartKind.ARM for part in who.parts)
    return len(free_hands(who)) + max(0, arms - 2) - hands_in_holds(who, others)


def hands_in_holds(who: Combatant, others: Iterable[Combatant]) -> int:
    return sum(hold.hands for other in others for hold in other.held_by if hold.by == who.id)


def arm_of(weapon: Weapon) -> str:
    return f"{(grip(weapon) or SIDES)[0]}_ARM"
