"""What each posture does to attacks and defenses."""

from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.stance import Posture

POSTURE = GURPS.rule("gurps.posture", Text("Posture", "Положение тела"), "B551")

FELL = Fact("fell", Text("{name} falls down.", "{name} падает."))


class PostureModifiers(NamedTuple):
    melee: int
    defense: int
    target: int


POSTURES = {
    Posture.STANDING: PostureModifiers(0, 0, 0),
    Posture.CROUCHING: PostureModifiers(-2, 0, -2),
    Posture.KNEELING: PostureModifiers(-2, -2, -2),
    Posture.SITTING: PostureModifiers(-2, -2, -2),
    Posture.CRAWLING: PostureModifiers(-4, -3, -2),
    Posture.LYING: PostureModifiers(-4, -3, -2),
}


def fall_down(play: Play, who: str) -> None:
    play.emit(FELL, who, posture=Posture.LYING)
