"""Traits of those who see badly."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.speed_range import range_penalty
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.melee import modifiers as melee
from tableref.rulesets.gurps.melee.modifiers import MELEE_TRAITS
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ranged import modifiers as ranged
from tableref.rulesets.gurps.ranged.modifiers import RANGED_TRAITS
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.senses.vision import SIGHT_TRAITS, Spotting

_NO_DEPTH = Text(
    "−1 to melee attacks and feints, and −3 to ranged attacks that are not aimed.",
    "−1 к рукопашным атакам и финтам, −3 к дистанционным атакам без прицеливания.",
)
ONE_EYE = GURPS.trait(
    "one-eye",
    Text("One Eye", "Один глаз"),
    "B147",
    verified=False,
    levels=NO_LEVELS,
    does=_NO_DEPTH,
    also_called=("Одноглазый", "Одноглазость"),
)
NO_DEPTH_PERCEPTION = GURPS.trait(
    "no-depth-perception",
    Text("No Depth Perception", "Нет объёмного зрения"),
    "B145",
    verified=False,
    levels=NO_LEVELS,
    does=_NO_DEPTH,
    also_called=("Нет восприятия глубины", "Нет бинокулярного зрения"),
)


@MELEE_TRAITS.line(ONE_EYE)
def flat_blow(swing: Swing, level: int) -> int:
    counted = not swing.feinting and melee.one_eye.by_the_book(swing)
    return -1 if can_see(swing.who) and not counted else 0


@RANGED_TRAITS.line(ONE_EYE)
def flat_shot(shot: Shot, level: int) -> int:
    counted = ranged.one_eye.by_the_book(shot)
    return -3 if can_see(shot.who) and not shot.aim_seconds and not counted else 0


@MELEE_TRAITS.line(NO_DEPTH_PERCEPTION)
def flat_blow_with_two_eyes(swing: Swing, level: int) -> int | None:
    return None if ONE_EYE.level(swing.who) else flat_blow(swing, level)


@RANGED_TRAITS.line(NO_DEPTH_PERCEPTION)
def flat_shot_with_two_eyes(shot: Shot, level: int) -> int | None:
    return None if ONE_EYE.level(shot.who) else flat_shot(shot, level)


NEARSIGHTED = GURPS.trait(
    "bad-sight-nearsighted",
    Text("Bad Sight (Nearsighted)", "Плохое зрение (близорукость)"),
    "B123",
    levels=NO_LEVELS,
    does=Text(
        "−2 to melee attacks, and distance counts double for ranged ones. Vision is at −6 past a"
        " yard. Leave it out while glasses are worn.",
        "−2 к рукопашным атакам, а для дистанционных расстояние удваивается. Зрение с −6 дальше"
        " ярда. Пока надеты очки, черту не указывают.",
    ),
    also_called=("Nearsighted", "Bad Sight, Nearsighted", "Близорукость"),
)


@MELEE_TRAITS.line(NEARSIGHTED)
def blurred_blow(swing: Swing, level: int) -> int:
    return -2 * swing.view.seen


@RANGED_TRAITS.line(NEARSIGHTED)
def twice_as_far(shot: Shot, level: int) -> int:
    if shot.close_combat or not shot.view.seen:
        return 0
    far, book = shot.speed_and_range, shot.book
    return min(0, range_penalty(far + shot.yards, book) - range_penalty(far, book))


@SIGHT_TRAITS.line(NEARSIGHTED)
def blurred_afar(spotting: Spotting, level: int) -> int:
    return 0 if spotting.within_a_yard else -6


FARSIGHTED = GURPS.trait(
    "bad-sight-farsighted",
    Text("Bad Sight (Farsighted)", "Плохое зрение (дальнозоркость)"),
    "B123",
    levels=NO_LEVELS,
    does=Text(
        "−3 to attacks in close combat. Vision is at −6 within a yard. Leave it out while glasses"
        " are worn.",
        "−3 к атакам в бою вплотную. Зрение с −6 в пределах ярда. Пока надеты очки, черту не"
        " указывают.",
    ),
    also_called=("Farsighted", "Bad Sight, Farsighted", "Дальнозоркость"),
)


@MELEE_TRAITS.line(FARSIGHTED)
def blurred_close_blow(swing: Swing, level: int) -> int:
    yards, reach = swing.spacing.yards, swing.weapon.reach
    close = bool(reach and not reach.farthest) if yards is None else yards == 0
    return -3 * (close and swing.view.seen)


@RANGED_TRAITS.line(FARSIGHTED)
def blurred_close_shot(shot: Shot, level: int) -> int:
    return -3 * (shot.close_combat and shot.view.seen)


@SIGHT_TRAITS.line(FARSIGHTED)
def blurred_nearby(spotting: Spotting, level: int) -> int:
    return -6 * spotting.within_a_yard
