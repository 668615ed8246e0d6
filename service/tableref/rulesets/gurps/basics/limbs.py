"""Which limbs work, and what they hold."""

from collections.abc import Iterable

from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.melee_stats import Hand, Unarmed
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.weapon import Weapon

CRIPPLED_LIMB = GURPS.rule(
    "gurps.crippled-limb", Text("Crippled limb", "Покалеченная конечность"), "B421", verified=False
)

SIDES = (Hand.RIGHT, Hand.LEFT)


@quality
def missing_limbs(who: Combatant) -> frozenset[str]:
    """The ids of the arms and hands that the body has not got."""
    return frozenset()


def useless(who: Combatant) -> set[str]:
    missing = missing_limbs(who) if who.borne else ()
    return {*who.crippled, *(part.location for part in who.numb), *missing}


def sound_hands(who: Combatant) -> list[Hand]:
    lost = useless(who)
    return [hand for hand in SIDES if not lost or not lost & parts_of(who, hand)]


def side_of(who: Combatant, hand: Hand) -> str:
    """How the ids of its parts begin. `Hand.RIGHT` is the master hand, on whichever side."""
    return "RIGHT" if (hand is Hand.LEFT) == who.left_handed else "LEFT"


def parts_of(who: Combatant, hand: Hand) -> set[str]:
    side = side_of(who, hand)
    return {f"{side}_ARM", f"{side}_HAND"}


@quality
def legs(who: Combatant) -> int:
    """A table of hit locations often shows fewer than a creature has."""
    return sum(part.kind is PartKind.LEG for part in who.parts)


def legs_lost(who: Combatant) -> int:
    """How many are out of use. `LEFT_FOOT` is on `LEFT_LEG`, so the two are one loss."""
    lost = useless(who)
    hurt = (p.id for p in who.parts if p.id in lost and p.kind in (PartKind.LEG, PartKind.FOOT))
    return len({id.replace(PartKind.FOOT, PartKind.LEG) for id in hurt}) if lost else 0


def percent_of_move(who: Combatant) -> int:
    """What the legs that are left keep of ground Move. With none, they cannot bear the body."""
    lost = legs_lost(who)
    if not lost:
        return 100
    had = legs(who)
    if had <= 4:
        return 50 if had > 2 and lost == 1 else 0
    if had - lost <= 3:
        return 40 if had - lost == 3 else 0
    return max(40, 100 - lost * (20 if had <= 6 else 10))


@quality
def lame(who: Combatant) -> bool:
    """Whether too many legs or feet are out of use to stay up, which in the air takes none."""
    return not percent_of_move(who) and not is_aloft(who)


@quality
def can_kick(who: Combatant) -> bool:
    return percent_of_move(who) > 0


@quality
def has_fingers(who: Combatant) -> bool:
    """Whether their hands can wield a weapon, or parry when bare."""
    return True


def grip(weapon: Weapon) -> tuple[Hand, ...]:
    """The hands that a weapon is used with. A bite or a kick takes none."""
    if weapon.natural and weapon.hand is None and weapon.unarmed is not Unarmed.PUNCH:
        return ()
    if weapon.hand is Hand.BOTH or (weapon.hand is None and _needs_both(weapon)):
        return SIDES
    return (weapon.hand or (Hand.LEFT if weapon.db else Hand.RIGHT),)


def _needs_both(weapon: Weapon) -> bool:
    return bool(weapon.st and weapon.st.hands) or is_used_with(weapon, "Bow")


def is_used_with(weapon: Weapon, *skills: str) -> bool:
    """Whether its skill is known to be one of these."""
    return is_one_of((weapon.skill and weapon.skill.name) or weapon.skill_name, *skills)


def is_one_of(name: str | None, *skills: str) -> bool:
    return name is not None and read_skill_name(name).base in skills


def is_worn(weapon: Weapon) -> bool:
    """Whether it only adds to a punch or a kick, as boots and brass knuckles do."""
    unarmed = weapon.unarmed or is_used_with(weapon, "Boxing", "Brawling", "Karate")
    return bool(unarmed and weapon.reach) and not weapon.natural


def is_strapped(weapon: Weapon) -> bool:
    return bool(weapon.db) and not weapon.buckler and not weapon.natural


def can_hold(who: Combatant, weapon: Weapon, *, at_all: bool = False) -> bool:
    """Whether all the hands that it needs are sound or, `at_all`, any of them."""
    if who.borne:
        if not weapon.natural and not has_fingers(who) and not is_worn(weapon):
            return False
    elif not who.crippled and not who.numb:
        return True
    sound = [hand in sound_hands(who) for hand in grip(weapon)]
    return any(sound) if at_all and sound else all(sound)


def can_wear(who: Combatant, shield: Weapon) -> bool:
    """Whether a shield can block. One that is strapped on needs the arm, but not the hand."""
    return arm_of(shield, who) not in useless(who) if is_strapped(shield) else can_hold(who, shield)


def free_hands(who: Combatant) -> list[Hand]:
    """The sound hands with no weapon or shield in them."""
    busy = {hand for w in who.weapons if w.in_hand and not is_worn(w) for hand in grip(w)}
    return [hand for hand in sound_hands(who) if hand not in busy]


def spare_hands(who: Combatant, others: Iterable[Combatant]) -> int:
    """How many hands hold neither a thing nor one of these others, arms past two included."""
    return len(free_hands(who)) + max(0, arms(who) - 2) - hands_in_holds(who, others)


@quality
def grip_without_hands(who: Combatant) -> int:
    """How many hands their jaws, paws or coils count as in a grapple, in place of any others."""
    return 0


def can_grip(who: Combatant) -> bool:
    return bool(sound_hands(who) or grip_without_hands(who))


def grappling_hands(who: Combatant, others: Iterable[Combatant]) -> int:
    """How many are left to take hold with."""
    instead = grip_without_hands(who)
    return instead - hands_in_holds(who, others) if instead else spare_hands(who, others)


@quality
def arms(who: Combatant) -> int:
    return sum(part.kind is PartKind.ARM for part in who.parts)


def hands_in_holds(who: Combatant, others: Iterable[Combatant]) -> int:
    return sum(hold.hands for other in others for hold in other.held_by if hold.by == who.id)


def arm_of(weapon: Weapon, who: Combatant) -> str:
    return f"{side_of(who, (grip(weapon) or SIDES)[0])}_ARM"
