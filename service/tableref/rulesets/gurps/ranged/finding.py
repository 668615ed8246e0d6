"""Finding a target that the shooter cannot see."""

from dataclasses import replace

from tableref.core.tally import Score
from tableref.rulesets.gurps.basics.sensing import can_still_hit, senses_the_foe
from tableref.rulesets.gurps.basics.visibility import points_the_right_way
from tableref.rulesets.gurps.ranged.legal_shot import score_of
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import Play


def find_target(play: Play, shot: Shot, score: Score) -> Score | None:
    """The score to shoot at, or None if nothing flies toward the target."""
    view, who = shot.view, shot.shooter
    if view.seen or shot.given.found:
        return score
    if view.sense:
        if senses_the_foe(play, who, shot.target, view.sense, shot.speed_and_range):
            return score
        score = score_of(play, score.kind, replace(shot, view=view._replace(sense=None)))
        if not can_still_hit(play, who, score.total):
            return None
    if view.lost and not points_the_right_way(play, who, shot.target, shot.given.shots_heard):
        return None
    return score
