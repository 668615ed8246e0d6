"""A flier who can no longer stay in the air."""

from tableref.rulesets.gurps.basics.limbs import lame
from tableref.rulesets.gurps.basics.media import bring_down, height_of, is_aloft, medium_of
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.harm.aftermath import WOUNDED, suffer
from tableref.rulesets.gurps.harm.fall import Fall
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.stance import MoveMedium


def check_flight(play: Play, id: str) -> None:
    who = play[id]
    if medium_of(who) is MoveMedium.AIR and not who.vehicle and not is_aloft(who):
        bring_down(play, id)
        if not height_of(who) and lame(who):
            fall_down(play, id)


@WOUNDED.then(priority=94)
def may_lose_flight(play: Play, suffered: Suffered) -> None:
    who = suffered.who
    if who.motion or who.borne:
        check_flight(play, who.id)


def hit_the_ground(play: Play, id: str) -> None:
    """As any turn ends. Its wound may change who acts next, so the odds follow it."""
    check_flight(play, id)
    who = play[id]
    if height_of(who) and not who.vehicle and not is_aloft(who):
        _, harm = Fall.model_validate({"target": id, "height": height_of(who)}).land(play)
        if harm:
            suffer(play, harm)
