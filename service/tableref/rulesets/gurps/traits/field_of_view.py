"""Traits that widen or narrow what one sees, and can reach, without turning."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.arcs import FieldOfView, field_of_view, reaches_all_round
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, DefenseKind, Guarding
from tableref.rulesets.gurps.defenses.threat import Facing
from tableref.rulesets.gurps.melee.modifiers import MELEE_TRAITS
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.traits.wrestling import DOUBLE_JOINTED

NO_PERIPHERAL_VISION = GURPS.trait(
    "no-peripheral-vision",
    Text("No Peripheral Vision", "Нет периферийного зрения"),
    "B151",
    levels=NO_LEVELS,
    does=Text("Has no defense against an attack from the side.", "Не защищается от атак сбоку."),
    also_called=("Restricted Vision (No Peripheral Vision)", "Нет бокового зрения"),
)
PERIPHERAL_VISION = GURPS.trait(
    "peripheral-vision",
    Text("Peripheral Vision", "Периферийное зрение"),
    "B74",
    levels=NO_LEVELS,
    does=Text(
        "Attacks and defends to the side at no penalty. From behind, Dodge is at −2 and Parry at"
        " −4, and there is no Block.",
        "Атакует вбок и защищается сбоку без штрафа. Сзади Уклонение с −2, Парирование с −4, а"
        " Блока нет.",
    ),
    also_called=("Периферическое зрение", "Боковое зрение"),
)
ALL_ROUND_VISION = GURPS.trait(
    "all-round-vision",
    Text("360° Vision", "Круговой обзор"),
    "B34",
    levels=NO_LEVELS,
    does=Text(
        "Defends on any side, though from behind Parry is at −2 and there is no Block. Attacks to"
        " the side or rear at −2, with no Wild Swing.",
        "Защищается с любой стороны, но сзади Парирование с −2, а Блока нет. Атакует вбок и назад"
        " с −2, и это не удар наугад.",
    ),
    also_called=("360 Vision", "360-Degree Vision", "Зрение 360°", "Обзор 360°", "Круговое зрение"),
)


@field_of_view.changed_by(NO_PERIPHERAL_VISION, priority=13)
def narrow(who: Combatant, level: int, book: FieldOfView) -> FieldOfView:
    return FieldOfView.NARROW


@field_of_view.changed_by(PERIPHERAL_VISION, priority=23)
def wide(who: Combatant, level: int, book: FieldOfView) -> FieldOfView:
    return FieldOfView.WIDE


@field_of_view.changed_by(ALL_ROUND_VISION, priority=33)
def all_round(who: Combatant, level: int, book: FieldOfView) -> FieldOfView:
    return FieldOfView.ALL_ROUND


@DEFENSE_TRAITS.line(PERIPHERAL_VISION)
def glimpsed_behind(guarding: Guarding, level: int) -> int:
    if guarding.threat.side is not Facing.REAR or ALL_ROUND_VISION.level(guarding.who):
        return 0
    return -2 + (parrying_behind(guarding, level) or 0)


@DEFENSE_TRAITS.line(ALL_ROUND_VISION)
def parrying_behind(guarding: Guarding, level: int) -> int:
    behind = guarding.threat.side is Facing.REAR and guarding.way is DefenseKind.PARRY
    return -2 if behind and _is_awkward(guarding.who, guarding.weapon) else 0


@MELEE_TRAITS.line(ALL_ROUND_VISION)
def striking_aside(swing: Swing, level: int) -> int:
    in_reach = swing.toward is not Facing.REAR and PERIPHERAL_VISION.level(swing.who)
    made_for_it = swing.weapon.striker and swing.weapon.striker.limited_arc
    return 0 if swing.toward is Facing.FRONT or in_reach or made_for_it else -2


def _is_awkward(who: Combatant, weapon: Weapon | None) -> bool:
    made_for_it = weapon and weapon.striker and weapon.striker.limited_arc
    return not made_for_it and not reaches_all_round(who)


EXTRA_FLEXIBLE_ARMS = GURPS.trait(
    "extra-flexible-arms",
    Text("Extra-Flexible Arms", "Сверхгибкие руки"),
    "B53",
    levels=NO_LEVELS,
    does=Text(
        "Either hand parries and blocks on any side from which an attack is seen, at no further"
        " penalty.",
        "Любая рука без добавочного штрафа парирует и блокирует с любой стороны, откуда видна"
        " атака.",
    ),
    also_called=("Extra-Flexible", "Extra-Flexible Arm", "Гибкие руки"),
)


@reaches_all_round.changed_by(DOUBLE_JOINTED, priority=13)
@reaches_all_round.changed_by(EXTRA_FLEXIBLE_ARMS, priority=23)
def bends_any_way(who: Combatant, level: int, book: bool) -> bool:
    return True
