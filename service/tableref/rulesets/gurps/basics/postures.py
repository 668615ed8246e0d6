"""What each posture does to attacks and defenses."""

from typing import NamedTuple

from tableref.core.custom.tables import ReplaceableRows
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.media import is_aloft
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.stance import Posture

POSTURE = GURPS.rule("gurps.posture", Text("Posture", "Положение тела"), "B551")

TARGET_POSTURE = GURPS.rule(
    "gurps.target-posture", Text("Target's posture", "Положение цели"), "B551"
)
FELL = Fact("fell", Text("{name} falls down.", "{name} падает."))


class PostureModifiers(NamedTuple):
    melee: int
    defense: int
    target: int
    extra_cost: float | None
    """Movement points added to each yard. With None, a yard takes them all."""


POSTURES = {
    Posture.STANDING: PostureModifiers(0, 0, 0, 0),
    Posture.CROUCHING: PostureModifiers(-2, 0, -2, 0.5),
    Posture.KNEELING: PostureModifiers(-2, -2, -2, 2),
    Posture.SITTING: PostureModifiers(-2, -2, -2, None),
    Posture.CRAWLING: PostureModifiers(-4, -3, -2, 2),
    Posture.LYING: PostureModifiers(-4, -3, -2, None),
}
CUSTOM_POSTURES = ReplaceableRows[Posture, PostureModifiers]("postures")
UPRIGHT = frozenset({Posture.STANDING, Posture.CROUCHING})
POSTURE_WORDS = {
    Posture.STANDING: Text("standing", "стоит"),
    Posture.CROUCHING: Text("crouching", "пригибается"),
    Posture.KNEELING: Text("kneeling", "стоит на коленях"),
    Posture.SITTING: Text("sitting", "сидит"),
    Posture.CRAWLING: Text("crawling", "ползёт"),
    Posture.LYING: Text("lying down", "лежит"),
}
TAKING_POSTURE = {
    Posture.STANDING: Text("stands up", "встаёт"),
    Posture.CROUCHING: Text("crouches", "пригибается"),
    Posture.KNEELING: Text("kneels", "встаёт на колени"),
    Posture.SITTING: Text("sits", "садится"),
    Posture.CRAWLING: Text("gets on all fours", "встаёт на четвереньки"),
    Posture.LYING: Text("lies down", "ложится"),
}


def posture_row(posture: Posture, book: Rulebook | None) -> PostureModifiers:
    return CUSTOM_POSTURES.row(book, posture, POSTURES[posture]) if book else POSTURES[posture]


def fall_down(play: Play, who: str) -> None:
    """A flier who can stay in the air has no footing to lose."""
    if not is_aloft(play[who]):
        play.emit(FELL, who, posture=Posture.LYING)
