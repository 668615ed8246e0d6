"""Whether a combatant is on the ground, in the air or in water."""

from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.mobility import Barred
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Motion, MoveMedium

FLYING = GURPS.rule("gurps.flying", Text("Flying", "Движение по воздуху"), "B398", verified=False)

BEGAN_TO_FALL = Fact("began-to-fall", Text("{name} begins to fall.", "{name} начинает падать."))
CAME_DOWN = Fact("came-down", Text("{name} is on the ground.", "{name} оказывается на земле."))

_AT_REST = Motion()


@quality
def usual_medium(who: Combatant) -> MoveMedium:
    return MoveMedium.GROUND


@quality
def bar_to_flying(who: Combatant) -> Barred | None:
    return Barred(FLYING, _CANNOT_FLY(name=who.name))


def medium_of(who: Combatant) -> MoveMedium:
    return (who.motion and who.motion.medium) or usual_medium(who)


def height_of(who: Combatant) -> int:
    return who.motion.height if who.motion else 0


def is_aloft(who: Combatant) -> bool:
    """In the air, and able to stay there."""
    return medium_of(who) is MoveMedium.AIR and not who.helpless and not bar_to_flying(who)


def is_falling(who: Combatant) -> bool:
    return height_of(who) > 0 and not is_aloft(who)


def motion_with(who: Combatant, **changes: object) -> Motion | None:
    """Nothing is kept for someone at rest in their usual medium."""
    motion = (who.motion or _AT_REST).but(**changes)
    if motion.medium is usual_medium(who):
        motion = motion.but(medium=None)
    return None if motion == _AT_REST else motion


def bring_down(play: Play, id: str) -> None:
    """End a flight. Any height is kept until the fall is ruled on."""
    who = play[id]
    if medium_of(who) is MoveMedium.AIR:
        if height_of(who):
            play.note(FLYING, _DROPS, id, yards=height_of(who))
        motion = motion_with(who, medium=MoveMedium.GROUND, speed=0)
        play.emit(BEGAN_TO_FALL if height_of(who) else CAME_DOWN, id, motion=motion)


_CANNOT_FLY = Text("{name} cannot fly.", "{name} не умеет летать.")
_DROPS = Text(
    "{name} cannot stay in the air, and falls {yards:yard|yards} as this turn ends.",
    "{name} не держится в воздухе и в конце этого хода падает с высоты {yards:ярд|ярда|ярдов}.",
).in_plain_sight("yards")
