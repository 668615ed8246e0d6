"""Taking off, climbing, landing and entering water."""

from tableref.core.errors import Illegal, Invalid
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import lame
from tableref.rulesets.gurps.basics.media import (
    FLYING,
    bar_to_flying,
    height_of,
    medium_of,
    motion_with,
)
from tableref.rulesets.gurps.basics.mobility import require_unbarred
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.stance import MoveMedium, Posture
from tableref.rulesets.gurps.state.turn import MOST_MOVE
from tableref.rulesets.gurps.turns.moving import require_free

ENTERS = {
    MoveMedium.GROUND: Text("is now on the ground", "теперь на земле"),
    MoveMedium.AIR: Text("takes to the air", "поднимается в воздух"),
    MoveMedium.WATER: Text("is now in the water", "теперь в воде"),
}
ENTERED = Fact("medium-changed", Text("{name} {enters}.", "{name} {enters}."))
CLIMBED = Fact(
    "height-changed",
    Text(
        "{name} is {yards:yard|yards} up.", "{name} на высоте {yards:ярд|ярда|ярдов}."
    ).in_plain_sight("yards"),
)


def enter(play: Play, id: str, medium: MoveMedium) -> None:
    """It costs nothing, but ends any run."""
    who = play[id]
    if medium is MoveMedium.AIR:
        require_unbarred(bar_to_flying, who, "action.medium")
    if medium is medium_of(who):
        return
    if height_of(who):
        raise Illegal(FLYING, _STILL_UP(name=who.name), "action.medium", _FLY_DOWN)
    posture = Posture.STANDING if medium is MoveMedium.AIR else who.posture
    # Whoever has no legs to stand on takes off as they lie.
    if posture is not who.posture and who.posture not in UPRIGHT and not lame(who):
        raise Illegal(FLYING, _GET_UP(name=who.name), "action.medium")
    moved = who.but(posture=posture, motion=motion_with(who, medium=medium, speed=0))
    require_free(play, moved)
    turn = who.turn.but(running_start=False)
    play.emit(ENTERED(enters=ENTERS[medium]), id, posture=posture, motion=moved.motion, turn=turn)
    if medium is MoveMedium.GROUND and posture in UPRIGHT and lame(moved):
        fall_down(play, id)


def climb(play: Play, id: str, height: int, yards: int) -> None:
    """Reach a height by a path of so many yards."""
    who = play[id]
    if height == height_of(who):
        return
    if medium_of(who) is not MoveMedium.AIR:
        raise Invalid(_ONLY_IN_THE_AIR, "action.height")
    if (change := abs(height - height_of(who))) > yards or height > MOST_MOVE:
        raise Illegal(FLYING, _TOO_STEEP(change=change, yards=yards), "action.height")
    play.emit(CLIMBED(yards=height), id, motion=motion_with(who, height=height))


_STILL_UP = Text("{name} is still high in the air.", "{name} ещё высоко в воздухе.")
_FLY_DOWN = Text("first a move down to `height` 0", "сначала спуститесь до `height` 0")
_GET_UP = Text("{name} must stand up to take off.", "{name}: чтобы взлететь, нужно встать.")
_ONLY_IN_THE_AIR = Text(
    "A height is for a move in the air. Give `medium` AIR too.",
    "Высота бывает только в полёте. Укажите также `medium` AIR.",
)
_TOO_STEEP = Text(
    "The height changes by {change:yard|yards}, but the path is {yards:yard|yards} long. Count the"
    " climb or dive in `forward`.",
    "Высота меняется на {change:ярд|ярда|ярдов}, а длина пути — {yards:ярд|ярда|ярдов}. Включите"
    " подъём или спуск в `forward`.",
)
