"""Harm that comes from no ordinary hit: a mishap, or the two sides of a slam."""

from dataclasses import replace

from tableref.core.keys import RollKind
from tableref.rulesets.gurps.basics.weapons import drop_from_crippled_hands
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.wound import direct_harm, least_damage, wound_from
from tableref.rulesets.gurps.notation.damage import NO_KNOCKBACK, Damage
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.body import BodyPart


def roll_basic(play: Play, kind: RollKind, id: str, damage: Damage) -> int:
    return max(least_damage(damage), play.roll(play.tally(kind, id), damage.dice))


def knock(
    play: Play,
    id: str,
    damage: Damage,
    part: BodyPart,
    basic: int,
    critical: CriticalEffect | None = None,
) -> Wound:
    """Apply damage that is already rolled. It knocks nobody back."""
    damage = replace(damage, modifiers=damage.modifiers | {NO_KNOCKBACK})
    blow = Blow(Hit(play[id], damage, part.id), part, critical, basic)
    harm = Harm(blow, wound_from(play, blow))
    play.afterwards(suffer, play, harm)
    drop_from_crippled_hands(play, id)
    return harm.wound


def injure(play: Play, id: str, points: int) -> None:
    """Take off a few HP that no DR protects, with all that follows from any other wound."""
    if points:
        suffer(play, direct_harm(play, play[id], points))
