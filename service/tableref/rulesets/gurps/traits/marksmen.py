"""Traits of those who shoot well without aiming."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.tally import Figure, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import grip, is_used_with
from tableref.rulesets.gurps.basics.weapons import is_a_bow
from tableref.rulesets.gurps.ranged import modifiers as ranged
from tableref.rulesets.gurps.ranged.modifiers import RANGED_TRAITS
from tableref.rulesets.gurps.ranged.quick_shooting import IN_HASTE
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.traits.fighting import WEAPON_MASTER
from tableref.rulesets.gurps.turns.maneuvers import MOVE_AND_ATTACK

GUNSLINGER = GURPS.trait(
    "gunslinger",
    Text("Gunslinger", "Стрелок"),
    "B58",
    levels=NO_LEVELS,
    does=Text(
        "With a gun and no Aim, adds Acc for up to three shots one-handed, and otherwise half. If"
        " that is better, it ignores Move and Attack and close combat instead.",
        "Стреляя без прицеливания, прибавляет Точность (до трёх выстрелов с одной руки) либо её"
        " половину. Если выгоднее, взамен снимает штрафы за движение и за бой вплотную.",
    ),
    also_called=("Ганфайтер", "Меткий стрелок"),
)


@RANGED_TRAITS.line(GUNSLINGER)
def from_the_hip(shot: Shot, level: int) -> int:
    if shot.aim_seconds or shot.incidental or not _is_a_gun(shot):
        return 0
    acc = _acc(shot)
    if len(grip(shot.weapon)) > 1 or shot.rounds > 3 or shot.mounted:
        acc = -(-acc // 2)
    cramped = ranged.close_combat(shot.book, shot) or 0
    return max(_steadied(shot, acc), -_on_the_move(shot) - cramped)


HEROIC_ARCHER = GURPS.trait(
    "heroic-archer",
    Text("Heroic Archer", "Героический лучник"),
    "MA45",
    levels=NO_LEVELS,
    does=Text(
        "With a bow, adds Acc with no Aim, and +1 for each of two seconds of Aim. On Move and"
        " Attack it ignores the penalty instead. Quick-shooting is at −3, or −1 with Weapon"
        " Master.",
        "С луком прибавляет Точность без прицеливания и по +1 за две секунды прицеливания. В"
        " манёвре «Движение и атака» взамен снимает штраф. Скоростная стрельба с −3, а у Мастера"
        " оружия с −1.",
    ),
    also_called=("Лучник-герой",),
)


@RANGED_TRAITS.line(HEROIC_ARCHER)
def without_aiming(shot: Shot, level: int) -> int:
    if shot.aim_seconds or not is_a_bow(shot.weapon):
        return 0
    return -_on_the_move(shot) or _steadied(shot, _acc(shot))


@ranged.longer_aim.changed_by(HEROIC_ARCHER, priority=13)
def from_the_first_second(shot: Shot, level: int, book: int | None) -> int | None:
    return min(2, shot.aim_seconds) or None if is_a_bow(shot.weapon) else book


@IN_HASTE.changed_by(HEROIC_ARCHER, priority=13)
def quick_on_the_draw(figure: Figure, level: int, book: int | None) -> int | None:
    return -1 if WEAPON_MASTER.level(figure.who) else -3


def _is_a_gun(shot: Shot) -> bool:
    weapon = shot.weapon
    if shot.thrown or weapon.natural:
        return False
    if is_used_with(weapon, "Guns", "Gunner", "Beam Weapons", "Liquid Projector"):
        return True
    other = is_used_with(weapon, "Bow", "Crossbow", "Sling", "Blowpipe", "Innate Attack")
    return not other and not weapon.shoots_slowly


def _acc(shot: Shot) -> int:
    return 0 if shot.hidden else shot.acc


def _steadied(shot: Shot, acc: int) -> int:
    """A moving vehicle limits this as it does Aim."""
    ride, most = shot.given.riding, shot.stability_rating
    return acc if most is None or (ride and ride.stabilized) else min(acc, most)


def _on_the_move(shot: Shot) -> int:
    return total(line for line in shot.lines if line.is_of(MOVE_AND_ATTACK))
