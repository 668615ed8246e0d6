"""Hitting the Wrong Target: rounds that miss or are dodged fly on."""

from collections.abc import Sequence
from dataclasses import replace

from tableref.core.keys import RollKind
from tableref.core.record import OfTarget, Outcome, record
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.basics.tags import RANGED_TAG
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.cover import require_known_parts
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.victims import require_each_once
from tableref.rulesets.gurps.ranged.ammunition import range_of
from tableref.rulesets.gurps.ranged.legal_shot import score_of
from tableref.rulesets.gurps.ranged.shot import Figure, Shot
from tableref.rulesets.gurps.ranged.volley import Aimed, roll_dodge, roll_wounds
from tableref.rulesets.gurps.ruleset import GURPS, Play

WRONG_TARGET = GURPS.rule(
    "gurps.wrong-target", Text("Hitting the Wrong Target", "Попадание не в ту цель"), "B389"
)
STRAY_ROUNDS = GURPS.assumed(
    "gurps.stray-rounds",
    Text("How many stray rounds are checked", "Сколько шальных пуль проверяется"),
    setting="most_stray_rounds",
)

STRAY = RollKind(
    "stray", Text("Stray round", "Шальная пуля"), WRONG_TARGET, under=True, tags=(RANGED_TAG,)
)

STRAY_CAP = 9

STRAY_LIMIT = Tally[Shot]()


@record
class StrayHit(Outcome):
    """A round that hit someone it was not meant for."""

    target: str
    """The id of the combatant who was hit."""
    wound: OfTarget[Wound]
    """What it did."""


def require_bystanders(
    play: Play, shot: Shot, bystanders: Sequence[Figure], field: str = "action.bystanders"
) -> None:
    for place, figure in enumerate(bystanders):
        require_another(shot.shooter.id, figure.target, f"{field}[{place}].target")
        if figure.cover:
            require_known_parts(figure.cover, play[figure.target], f"{field}[{place}].cover")
    require_each_once([shot.target.id, *(figure.target for figure in bystanders)], field, first=-1)


def hit_wrong_targets(
    play: Play, shot: Shot, bystanders: Sequence[Figure], missed: int, dodged: int = 0
) -> list[StrayHit]:
    """Follow each stray round down the line of fire. Call it through `play.afterwards`.

    A round that was dodged has already passed all who are nearer than the target.
    """
    reach = range_of(shot.shooter, shot.weapon)
    line = sorted(
        (figure for figure in bystanders if not reach or figure.distance.yards <= reach.maximum),
        key=lambda figure: figure.distance.yards,
    )
    beyond = [figure for figure in line if figure.distance.yards >= shot.yards]
    strays = (missed if line else 0) + (dodged if beyond else 0)
    checked = min(strays, play.settings.most_stray_rounds)
    if checked < strays:
        play.note(STRAY_ROUNDS, _ONLY_SOME, checked=checked, strays=strays)
    flights = (_fly(play, shot, line if round < missed else beyond) for round in range(checked))
    return [hit for hit in flights if hit]


@STRAY_LIMIT.cap(WRONG_TARGET)
def at_most_nine(shot: Shot) -> int | None:
    return STRAY_CAP


def _fly(play: Play, shot: Shot, line: Sequence[Figure]) -> StrayHit | None:
    for figure in line:
        stray = _turned_on(play, shot, figure)
        label = _AT(name=stray.target.name)
        cap = [replace(line, label=label) for line in STRAY_LIMIT.lines(play.book, stray)]
        score = score_of(play, STRAY, stray, *cap)
        if score.total < 3 or not success_roll(play, score, success_alone).succeeded:
            continue
        aimed = Aimed(Result.SUCCESS, 1)
        defended = roll_dodge(play, stray, aimed)
        if not defended.dodged:
            stray = replace(stray, target=play[figure.target], part=None)
            (harm,) = roll_wounds(play, stray, aimed, 1).harms.items
            suffer(play, harm)
            return StrayHit(target=figure.target, wound=harm.wound)
        if defended.stopped:
            break
    return None


def _turned_on(play: Play, shot: Shot, figure: Figure) -> Shot:
    """The same shot, had it been meant for this figure."""
    target = play[figure.target]
    given = shot.given.but(
        distance=figure.distance,
        facing=figure.facing,
        unaware=figure.unaware,
        cover=figure.cover,
        **_OF_THE_TARGET_ALONE,
    )
    return replace(shot, target=target, given=given, part=trunk(target), incidental=True)


_OF_THE_TARGET_ALONE = {
    "chinks": False,
    "close_combat": False,
    "target_speed": 0,
    "figures_in_the_way": 0,
    "head_down": False,
    "laser_sight": False,
    "laser_seen": False,
}
_AT = Text("Wrong target: {name}", "Не та цель: {name}")
_ONLY_SOME = Text(
    "{checked} of {strays} stray rounds are checked.",
    "Проверяются шальные пули: {checked} из {strays}.",
).in_plain_sight("checked", "strays")
