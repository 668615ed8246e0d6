"""Traits of those with more arms or hands than two, or fewer."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import (
    SIDES,
    arms,
    grip_without_hands,
    has_fingers,
    missing_limbs,
)
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

EXTRA_ARM = GURPS.trait(
    "extra-arm",
    Text("Extra Arm", "Дополнительная рука"),
    "B53",
    verified=False,
    levels=range(1, 99),
    does=Text(
        "The level is the number of arms past two. Each holds a thing, or gives +2 to grapple, pin"
        " and break free. Less injury cripples one. It gives no extra attack.",
        "Уровень — число рук сверх двух. Каждая держит предмет либо даёт +2 к захвату, удержанию и"
        " освобождению. Руку легче покалечить. Дополнительных атак нет.",
    ),
    also_called=("Extra Arms", "Дополнительные руки"),
)


@arms.changed_by(EXTRA_ARM, priority=14)
def more_arms(who: Combatant, level: int, book: int) -> int:
    return max(book, len(SIDES) + level)


NO_FINE_MANIPULATORS = GURPS.trait(
    "no-fine-manipulators",
    Text("No Fine Manipulators", "Нет точных манипуляторов"),
    "B145",
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "Uses only natural weapons, and parries only with one that has a Parry. Its grapple is that"
        " of one hand.",
        "Пользуется только природным оружием и парирует лишь тем, у которого есть Парирование."
        " Захват считается захватом одной рукой.",
    ),
    also_called=("Нет хороших манипуляторов", "Нет тонких манипуляторов"),
)


@has_fingers.changed_by(NO_FINE_MANIPULATORS, priority=14)
def only_paws(who: Combatant, level: int, book: bool) -> bool:
    return False


@grip_without_hands.changed_by(NO_FINE_MANIPULATORS, priority=14)
def holds_with_jaws(who: Combatant, level: int, book: int) -> int:
    return 1


ONE_HAND = GURPS.trait(
    "one-hand",
    Text("One Hand", "Одна кисть"),
    "B147",
    levels=NO_LEVELS,
    does=Text(
        "Has no off hand, and so uses nothing two-handed. A shield can be strapped to that arm.",
        "Нет кисти на неведущей руке, поэтому двуручное недоступно. Щит на ремнях носить можно.",
    ),
    also_called=("Нет кисти",),
)


@missing_limbs.changed_by(ONE_HAND, priority=14)
def no_off_hand(who: Combatant, level: int, book: frozenset[str]) -> frozenset[str]:
    return book | {f"{who.off_side}_HAND"}


ONE_ARM = GURPS.trait(
    "one-arm",
    Text("One Arm", "Одна рука"),
    "B147",
    levels=NO_LEVELS,
    includes=(ONE_HAND,),
    does=Text(
        "Has no off arm, and so uses nothing two-handed, nor a shield.",
        "Нет неведущей руки, поэтому недоступны двуручное оружие и щит.",
    ),
    also_called=("Однорукий", "Однорукость"),
)


@missing_limbs.changed_by(ONE_ARM, priority=24)
def no_off_arm(who: Combatant, level: int, book: frozenset[str]) -> frozenset[str]:
    return book | {f"{who.off_side}_ARM"}
