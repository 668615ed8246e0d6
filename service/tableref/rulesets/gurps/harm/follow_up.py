"""What follows a hit into its target."""

from dataclasses import replace

from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.harm.hit import Blow, FollowUp, Harm
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.severity import most_shock
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.harm.wound import least_damage, wound_from
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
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
    first, toxic = carrier.blow, damage.type is DamageType.TOXIC
    inside = first.scratches if toxic else carrier.wound.penetrating > 0
    if toxic and not inside:
        play.note(FOLLOW_UP, _NO_WAY_IN)
        return carrier
    play.note(FOLLOW_UP, _CARRIED_IN if inside else _LEFT_OUTSIDE)
    target, attacker = first.hit.target, first.hit.attacker
    if damage.muscle:
        damage = with_muscle(play, damage, striking_st(play[attacker]) if attacker else 0)
    part = trunk(target) if damage.type in SYSTEMIC else first.part
    rolled = play.roll(play.tally(FOLLOW_UP_DAMAGE, attacker), damage.dice)
    hit = first.hit.carrying(damage, part)
    blow = Blow(hit, part, None, max(least_damage(damage), rolled), first.covered, inside)
    two = wound_from(play, blow)
    both = together(carrier, Harm(blow, two))
    both.wound.follow_up = FollowUp(
        basic_damage=two.basic_damage, effective_dr=two.effective_dr, injury=two.injury
    )
    return both


def together(so_far: Harm, more: Harm) -> Harm:
    """One harm of several pieces. Its injury is in the points that the first piece takes."""
    one, two = so_far.wound, more.wound
    first, second = so_far.blow.hit.damage, more.blow.hit.damage
    alike = (first.type is DamageType.FATIGUE) == (second.type is DamageType.FATIGUE)
    both = replace(
        one,
        injury=one.injury + two.injury if alike else one.injury,
        crippled=one.crippled or two.crippled,
        destroyed=one.destroyed or two.destroyed,
        major_wound=one.major_wound or two.major_wound,
        shock=max(one.shock, min(most_shock(more), one.shock + two.shock)),
        knockback=one.knockback + two.knockback,
        dr_lost=one.dr_lost + two.dr_lost,
        riders=one.riders + two.riders,
    )
    return Harm(so_far.blow, both, (*(so_far.pieces or (so_far,)), more))


_NO_WAY_IN = Text(
    "The carrier did not penetrate, so the poison does nothing.",
    "Основная атака не пробила DR, и яд не действует.",
).about("anyone")
_CARRIED_IN = Text(
    "The carrier penetrated, so DR does not stop the follow-up.",
    "Основная атака пробила DR, и от сопутствующих повреждений оно не защищает.",
)
_LEFT_OUTSIDE = Text(
    "The carrier did not penetrate, so DR protects against the follow-up.",
    "Основная атака не пробила DR, и оно защищает от сопутствующих повреждений.",
)
