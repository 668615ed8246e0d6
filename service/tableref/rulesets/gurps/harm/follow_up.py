"""What follows a hit into its target."""

from dataclasses import replace

from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.strength import wielded
from tableref.rulesets.gurps.harm.hit import Blow, FollowUp, Harm, Hit
from tableref.rulesets.gurps.harm.locations import (
    trunk,
)
from tableref.rulesets.gurps.harm.severity import (
    most_shock,
)
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.harm.wound import (
    least_damage,
    wound_from,
)
from tableref.rulesets.gurps.notation.damage import (
    Damage,
    DamageType,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play

FOLLOW_UP = GURPS.rule(
    "gurps.follow-up",
    Text("Follow-up damage", "Сопутствующие повреждения"),
    "B381",
    verified=False,
)
FOLLOW_UP_DAMAGE = RollKind("follow-up", FOLLOW_UP.title, FOLLOW_UP)


def followed_up(play: Play, carrier: Harm, damage: Damage) -> Harm:
    """A follow-up is a wound of its own. Poison and fatigue act on the whole body."""
    first, inside = carrier.blow, carrier.wound.penetrating > 0
    if damage.type is DamageType.TOXIC and not inside:
        play.note(FOLLOW_UP, _NO_WAY_IN)
        return carrier
    play.note(FOLLOW_UP, _CARRIED_IN if inside else _LEFT_OUTSIDE)
    target, attacker = first.hit.target, first.hit.attacker
    if damage.muscle:
        damage = wielded(play.book, damage, play[attacker].st if attacker else 0)
    part = trunk(target) if damage.type in SYSTEMIC else first.part
    rolled = play.roll(play.tally(FOLLOW_UP_DAMAGE, attacker), damage.dice)
    hit = Hit(target, damage, part.id, attacker, cover=first.hit.cover)
    blow = Blow(hit, part, None, max(least_damage(damage), rolled), first.covered, inside)
    one, two = carrier.wound, wound_from(play, blow)
    alike = (damage.type is DamageType.FATIGUE) == (first.hit.damage.type is DamageType.FATIGUE)
    both = replace(
        one,
        injury=one.injury + two.injury if alike else one.injury,
        crippled=one.crippled or two.crippled,
        destroyed=one.destroyed or two.destroyed,
        major_wound=one.major_wound or two.major_wound,
        shock=max(one.shock, min(most_shock(Harm(blow, two)), one.shock + two.shock)),
        knockback=one.knockback + two.knockback,
        dr_lost=one.dr_lost + two.dr_lost,
        follow_up=FollowUp(
            basic_damage=two.basic_damage, effective_dr=two.effective_dr, injury=two.injury
        ),
    )
    return Harm(first, both, (carrier, Harm(blow, two)))


_NO_WAY_IN = Text(
    "The carrier did not penetrate, so the poison does nothing.",
    "Основная атака не пробила DR, и яд не действует.",
)
_CARRIED_IN = Text(
    "The carrier penetrated, so DR does not stop the follow-up.",
    "Основная атака пробила DR, и от сопутствующих повреждений оно не защищает.",
)
_LEFT_OUTSIDE = Text(
    "The carrier did not penetrate, so DR protects against the follow-up.",
    "Основная атака не пробила DR, и оно защищает от сопутствующих повреждений.",
)
