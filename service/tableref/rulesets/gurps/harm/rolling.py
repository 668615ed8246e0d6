"""The rolls of one hit, from its location to its follow-up. Nothing here changes the target."""

from tableref.core.keys import Rolls
from tableref.rulesets.gurps.harm.cover import COVER, EDGE_OF_COVER, strikes_cover
from tableref.rulesets.gurps.harm.critical_hits import (
    CRITICAL,
    roll_critical,
)
from tableref.rulesets.gurps.harm.follow_up import FOLLOW_UP_DAMAGE, followed_up
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit
from tableref.rulesets.gurps.harm.locations import (
    LOCATION,
    SIDE,
    part_struck,
    trunk,
)
from tableref.rulesets.gurps.harm.wound import COVER_HOLDS, DAMAGE, roll_basic_damage, wound_from
from tableref.rulesets.gurps.notation.damage import (
    DamageType,
)
from tableref.rulesets.gurps.ruleset import Play

WOUND_ROLLS: list[Rolls] = [LOCATION, SIDE, EDGE_OF_COVER, CRITICAL, DAMAGE, FOLLOW_UP_DAMAGE]


def roll_harm(play: Play, hit: Hit) -> Harm:
    """Roll the location, any critical effect and the damage, and work out the wound."""
    tiring = hit.damage.type is DamageType.FATIGUE
    part = trunk(hit.target) if tiring else part_struck(play, hit)
    covered = strikes_cover(play, hit, part)
    if covered and hit.cover and hit.cover.dr is None:
        play.note(COVER, COVER_HOLDS)
        blow = Blow(hit, part, None, 0, covered=True)
        return Harm(blow, wound_from(play, blow))
    critical = None
    if hit.critical:
        critical, part = roll_critical(play, hit, part)
    blow = Blow(hit, part, critical, roll_basic_damage(play, hit, critical), covered)
    harm = Harm(blow, wound_from(play, blow))
    return followed_up(play, harm, hit.follow_up) if hit.follow_up else harm
