"""The modifiers of a ranged attack, in the order that a breakdown shows them."""

from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.holds import CRAMPED_SHIELD
from tableref.rulesets.gurps.basics.limbs import grip, useless
from tableref.rulesets.gurps.basics.postures import POSTURES, TARGET_POSTURE
from tableref.rulesets.gurps.basics.speed_range import RANGES, SIZE, SPEED_RANGE, range_penalty
from tableref.rulesets.gurps.basics.visibility import VISIBILITY, can_see
from tableref.rulesets.gurps.basics.weapons import MINIMUM_ST
from tableref.rulesets.gurps.harm.cover import COVER
from tableref.rulesets.gurps.harm.locations import (
    CHINKS,
    CUSTOM_LOCATIONS,
    LOCATIONS,
    chink_penalty,
    to_hit,
)
from tableref.rulesets.gurps.ranged.rapid_fire import BURSTS, RAPID_FIRE, rapid_fire_bonus
from tableref.rulesets.gurps.ranged.shot import Road, Shot
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.turns.opportunity_fire import OPPORTUNITY_FIRE, watch_penalty

ACCURACY = GURPS.rule("gurps.accuracy", Text("Aim: Acc", "Прицеливание: Точность"), "B364")
LONGER_AIM = GURPS.rule(
    "gurps.longer-aim", Text("Aim: more seconds", "Прицеливание: время"), "B364"
)
BRACED = GURPS.rule("gurps.braced", Text("Braced", "Упор"), "B364")
SCOPE = GURPS.rule("gurps.scope", Text("Scope", "Оптический прицел"), "B412")
AIM_CAP = GURPS.assumed(
    "gurps.total-aim-cap",
    Text("Aim limited to twice Acc", "Прицеливание не больше двойной Точности"),
    setting="cap_aim_at_twice_acc",
)
BLIND_AIM = GURPS.rule(
    "gurps.unseen-no-aim",
    Text("No Aim at an unseen target", "По невидимой цели не прицелиться"),
    "B394",
    verified=False,
)
HALF_EXPOSED = GURPS.assumed(
    "gurps.prone-half-exposed",
    Text("Lying target's torso half exposed", "Торс лежащей цели открыт наполовину"),
    setting="prone_penalties_stack",
)
LASER_SIGHT = GURPS.rule("gurps.laser-sight", Text("Laser sight", "Лазерный прицел"), "B412")
CLOSE_COMBAT = GURPS.rule(
    "gurps.close-combat-bulk", Text("Bulk in close combat", "Габарит вплотную"), "B391"
)
ONE_EYE = GURPS.rule(
    "gurps.one-eye-ranged",
    Text("Crippled eye, with no Aim", "Покалеченный глаз, без прицеливания"),
    "B147",
    verified=False,
)
IN_THE_WAY = GURPS.rule(
    "gurps.figure-in-the-way", Text("Figures in the way", "Фигуры на линии огня"), "B389"
)
POP_UP = GURPS.rule("gurps.pop-up", Text("Pop-up attack", "Выстрел из-за укрытия"), "B390")
OFF_HAND = GURPS.rule("gurps.off-hand", Text("Off hand", "Неосновная рука"), "B14")
UNSEEN_CAP = GURPS.rule(
    "gurps.unseen-cap", Text("Limit against an unseen target", "Предел по невидимой цели"), "B548"
)
STABILITY = GURPS.rule(
    "gurps.stability-rating",
    Text("Aim limited by Stability Rating", "Прицеливание ограничено устойчивостью"),
    "B469",
)
ROUGH_RIDE = GURPS.rule(
    "gurps.moving-vehicle", Text("From a moving vehicle", "С движущегося транспорта"), "B548"
)
AT_A_SPOT = GURPS.rule("gurps.attack-area", Text("Attacking an area", "Атака по площади"), "B414")

RANGED_ATTACK = Tally[Shot]()
RANGED_TRAITS = BorneTally[Shot]()

ROAD_PENALTIES = {Road.GOOD: -1, Road.BAD: -3, Road.OFF_ROAD: -4}
BEHIND_COVER = -2
SPOT_BONUS = 4

_SHELTERED_BY_POSTURE = (PartKind.TORSO, PartKind.GROIN, PartKind.LEG)


@RANGED_ATTACK.line(ACCURACY)
def accuracy(shot: Shot) -> int | None:
    return shot.acc if shot.aim_seconds else None


@RANGED_ATTACK.line(LONGER_AIM)
def longer_aim(shot: Shot) -> int | None:
    return min(2, shot.aim_seconds - 1) if shot.aim_seconds > 1 else None


@RANGED_ATTACK.line(BRACED)
def braced(shot: Shot) -> int | None:
    if not shot.aim_seconds:
        return None
    aim = shot.shooter.aim if shot.given.aim_seconds is None else None
    return 1 if shot.given.braced or shot.on_bipod or (aim and aim.braced) else None


@RANGED_ATTACK.line(SCOPE)
def scope(shot: Shot) -> int | None:
    power = shot.weapon.acc.scope if shot.weapon.acc else 0
    if shot.aim_seconds < power and not shot.weapon.variable_scope:
        return None
    return min(power, shot.aim_seconds, shot.acc) or None


@RANGED_ATTACK.line(AIM_CAP)
def aim_cap(shot: Shot) -> int | None:
    if not shot.book.settings.cap_aim_at_twice_acc:
        return None
    bonus = sum(line(shot.book, shot) or 0 for line in (accuracy, longer_aim, braced, scope))
    return min(0, 2 * shot.acc - bonus) or None


@RANGED_ATTACK.line(STABILITY)
def stability(shot: Shot) -> int | None:
    if shot.stability_rating is None or (shot.given.riding and shot.given.riding.stabilized):
        return None
    return min(0, shot.stability_rating - _steady_aim(shot)) or None


def aim_bonus(shot: Shot) -> int:
    return _steady_aim(shot) + (stability(shot.book, shot) or 0)


def _steady_aim(shot: Shot) -> int:
    return sum(
        line(shot.book, shot) or 0 for line in (accuracy, longer_aim, braced, scope, aim_cap)
    )


@RANGED_ATTACK.line(BLIND_AIM)
def wasted_aim(shot: Shot) -> int | None:
    return -aim_bonus(shot) or None if shot.hidden else None


@RANGES.read_by
@RANGED_ATTACK.line(SPEED_RANGE)
def speed_and_range(shot: Shot, book: Rulebook | None = None) -> int | None:
    """A jet is swept over its target, and takes none (B106)."""
    if shot.close_combat or (shot.weapon.acc and shot.weapon.acc.jet):
        return None
    return range_penalty(shot.speed_and_range, book)


@RANGED_ATTACK.line(CLOSE_COMBAT)
def close_combat(shot: Shot) -> int | None:
    if not shot.close_combat:
        return None
    return shot.weapon.bulk.penalty if shot.weapon.bulk else 0


@RANGED_ATTACK.line(CRAMPED_SHIELD)
def shield_up_close(shot: Shot) -> int | None:
    """Not on the turn of entry, which a shooter who has moved is taken to be on."""
    if not shot.close_combat or shot.shooter.turn.moved:
        return None
    shield = shot.shooter.shield
    return -shield.db if shield else None


@RANGED_ATTACK.line(SIZE)
def size(shot: Shot) -> int | None:
    return shot.target.sm or None


@BURSTS.read_by
@RANGED_ATTACK.line(RAPID_FIRE)
def rapid_fire(shot: Shot, book: Rulebook | None = None) -> int | None:
    return rapid_fire_bonus(shot.projectiles, book) or None


@CUSTOM_LOCATIONS.read_by
@RANGED_ATTACK.line(LOCATIONS)
def location(shot: Shot, book: Rulebook | None = None) -> int | None:
    if shot.part is None or shot.given.chinks:
        return None
    return to_hit(shot.target, shot.part, book) or None


@CUSTOM_LOCATIONS.read_by
@RANGED_ATTACK.line(CHINKS)
def chinks(shot: Shot, book: Rulebook | None = None) -> int | None:
    if shot.part is None or not shot.given.chinks:
        return None
    return chink_penalty(shot.part, None if shot.target.vehicle else book)


@RANGED_ATTACK.line(TARGET_POSTURE)
def target_posture(shot: Shot) -> int | None:
    if shot.part is None or shot.part.kind not in _SHELTERED_BY_POSTURE:
        return None
    return POSTURES[shot.target.posture].target or None


@RANGED_ATTACK.line(HALF_EXPOSED)
def half_exposed(shot: Shot) -> int | None:
    if shot.part is None or shot.part.kind is not PartKind.TORSO or not shot.low_profile:
        return None
    return -2 if shot.book.settings.prone_penalties_stack else 0


@RANGED_ATTACK.line(COVER)
def cover(shot: Shot) -> int | None:
    if shot.given.cover is None:
        return None
    half_hidden = shot.part is not None and shot.part.among(shot.given.cover.half_exposed)
    return BEHIND_COVER if half_hidden or shot.through_cover else None


@RANGED_ATTACK.line(AT_A_SPOT)
def at_a_spot(shot: Shot) -> int | None:
    return SPOT_BONUS if shot.at_a_spot else None


@RANGED_ATTACK.line(OPPORTUNITY_FIRE)
def opportunity_fire(shot: Shot) -> int | None:
    return watch_penalty(shot.given.watching) if shot.given.watching else None


@RANGED_ATTACK.line(ROUGH_RIDE)
def rough_ride(shot: Shot) -> int | None:
    ride = shot.given.riding
    return ROAD_PENALTIES[ride.road] if ride and not shot.mounted else None


@RANGED_ATTACK.line(VISIBILITY)
def visibility(shot: Shot) -> int | None:
    return shot.view.penalty or None


@RANGED_ATTACK.line(ONE_EYE)
def one_eye(shot: Shot) -> int | None:
    who = shot.shooter
    if shot.aim_seconds or not (lost := useless(who)) or not can_see(who):
        return None
    return -3 if any(part.kind is PartKind.EYE and part.id in lost for part in who.parts) else None


@RANGED_ATTACK.line(LASER_SIGHT)
def laser_sight(shot: Shot) -> int | None:
    return 1 if shot.given.laser_sight and not shot.hidden else None


@RANGED_ATTACK.line(IN_THE_WAY)
def figures_in_the_way(shot: Shot) -> int | None:
    return -4 * shot.given.figures_in_the_way or None


@RANGED_ATTACK.line(POP_UP)
def pop_up(shot: Shot) -> int | None:
    return -2 if shot.given.pop_up else None


@RANGED_ATTACK.line(OFF_HAND)
def off_hand(shot: Shot) -> int | None:
    in_the_left = grip(shot.weapon) == (Hand.LEFT,) and not shot.weapon.natural
    return -4 if shot.given.off_hand or in_the_left else None


@RANGED_ATTACK.line(MINIMUM_ST)
def too_weak(shot: Shot) -> int | None:
    needed = shot.weapon.st
    if needed is None or shot.mounted:
        return None
    st = -(-2 * needed.st // 3) if shot.on_bipod else needed.st
    return min(0, shot.shooter.st - st) or None


@RANGED_ATTACK.cap(UNSEEN_CAP)
def unseen_cap(shot: Shot) -> int | None:
    return 9 if shot.hidden else None
