"""No Legs with its forms, and the bodies that have no limbs at all."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import can_kick, missing_limbs
from tableref.rulesets.gurps.basics.media import usual_medium
from tableref.rulesets.gurps.basics.mobility import Barred, bar_to_moving
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import HUMANOID, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.sheet import Sheet, missing_parts
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.traits.arms import NO_FINE_MANIPULATORS
from tableref.rulesets.gurps.traits.flight import FLIGHT
from tableref.rulesets.gurps.traits.wrestling import DOUBLE_JOINTED
from tableref.rulesets.gurps.turns.move_allowance import (
    a_fifth_of,
    bar_without_move,
    ground_move,
    water_move,
)

_ARMS = frozenset({PartKind.ARM, PartKind.HAND})

NO_LEGS = GURPS.trait(
    "no-legs",
    Text("No Legs", "Нет ног"),
    "B145",
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "Cannot kick or be swept, and has no leg or foot to hit.",
        "Не бьёт ногой, не боится подсечек; в ногу или ступню не попасть.",
    ),
    also_called=tuple(
        name
        for form in ("Slithers", "Bounces", "Rolls", "Tracked", "Wheeled")
        for name in (f"No Legs ({form})", form)
    ),
)


@missing_parts.changed_by(NO_LEGS, priority=14)
def no_leg_to_hit(who: Sheet, level: int, book: frozenset[PartKind]) -> frozenset[PartKind]:
    return book | {PartKind.LEG, PartKind.FOOT}


@can_kick.changed_by(NO_LEGS, priority=14)
def never_kicks(who: Combatant, level: int, book: bool) -> bool:
    return False


@bar_to_moving.changed_by(NO_LEGS, priority=14)
def may_be_stranded(who: Combatant, level: int, book: Barred | None) -> Barred | None:
    return book or bar_without_move(who, NO_LEGS.rule)


def _form(form: Text, does: Text, *includes: EffectKind) -> EffectKind:
    return GURPS.trait(
        f"no-legs-{form.en.lower()}",
        Text(f"No Legs ({form.en})", f"Нет ног ({form.ru})"),
        "B145",
        verified=False,
        levels=NO_LEVELS,
        includes=(NO_LEGS, *includes),
        does=does,
        also_called=(form.en,),
    )


AERIAL = _form(
    Text("Aerial", "воздушное"),
    Text(
        "Is in the air unless said otherwise, and has ground Move 0.",
        "Находится в воздухе, если не сказано иное. Движение по земле 0.",
    ),
    FLIGHT,
)
AQUATIC = _form(
    Text("Aquatic", "водное"),
    Text(
        "Is in water unless said otherwise, swims at Basic Move, and has ground Move 0.",
        "Находится в воде, если не сказано иное, и плавает с Базовым движением. Движение по земле"
        " 0.",
    ),
)
SEMI_AQUATIC = _form(
    Text("Semi-Aquatic", "полуводное"),
    Text(
        "Swims at Basic Move, and has a fifth of it on the ground.",
        "Плавает с Базовым движением, а по земле движется впятеро медленнее.",
    ),
)
SESSILE = _form(Text("Sessile", "неподвижное"), Text("Cannot move.", "Не может перемещаться."))


@usual_medium.changed_by(AERIAL, priority=24)
def lives_in_the_air(who: Combatant, level: int, book: MoveMedium) -> MoveMedium:
    return MoveMedium.AIR


@usual_medium.changed_by(AQUATIC, priority=14)
def lives_in_water(who: Combatant, level: int, book: MoveMedium) -> MoveMedium:
    return MoveMedium.WATER


@water_move.changed_by(AQUATIC, priority=24)
@water_move.changed_by(SEMI_AQUATIC, priority=34)
def swims(who: Combatant, level: int, book: int) -> int:
    return who.basic_move


@ground_move.changed_by(SEMI_AQUATIC, priority=54)
def slow_on_land(who: Combatant, level: int, book: int) -> int:
    return a_fifth_of(book)


@ground_move.changed_by(AERIAL, priority=74)
@ground_move.changed_by(AQUATIC, priority=84)
@ground_move.changed_by(SESSILE, priority=94)
@water_move.changed_by(SESSILE, priority=44)
def goes_nowhere(who: Combatant, level: int, book: int) -> int:
    return 0


NO_MANIPULATORS = GURPS.trait(
    "no-manipulators",
    Text("No Manipulators", "Нет манипуляторов"),
    "B145",
    verified=False,
    levels=NO_LEVELS,
    includes=(NO_FINE_MANIPULATORS, NO_LEGS),
    does=Text(
        "Has no limbs to punch, kick or parry with, and none to hit.",
        "Нет конечностей: нечем бить и парировать, и в них не попасть.",
    ),
)


@missing_parts.changed_by(NO_MANIPULATORS, priority=24)
def no_arm_to_hit(who: Sheet, level: int, book: frozenset[PartKind]) -> frozenset[PartKind]:
    return book | _ARMS


@missing_limbs.changed_by(NO_MANIPULATORS, priority=34)
def no_arm_to_use(who: Combatant, level: int, book: frozenset[str]) -> frozenset[str]:
    return book | {part.id for part in HUMANOID if part.kind in _ARMS}


_LIMBLESS = (NO_MANIPULATORS, *NO_MANIPULATORS.includes)

VERMIFORM = GURPS.trait(
    "vermiform",
    Text("Vermiform", "Червеобразное"),
    "B263",
    verified=False,
    levels=NO_LEVELS,
    includes=(*_LIMBLESS, DOUBLE_JOINTED),
    does=Text("The body of a snake or a worm.", "Тело змеи или червя."),
    also_called=("Meta-Trait: Vermiform",),
)
ICHTHYOID = GURPS.trait(
    "ichthyoid",
    Text("Ichthyoid", "Рыбообразное"),
    "B263",
    verified=False,
    levels=NO_LEVELS,
    includes=(*_LIMBLESS, AQUATIC),
    does=Text("The body of a fish.", "Тело рыбы."),
    also_called=("Meta-Trait: Ichthyoid",),
)
