"""The rolls of one hit, from its location to its riders. Nothing here changes the target."""

from tableref.core.keys import Rolls
from tableref.rulesets.gurps.harm.carried import riders_of
from tableref.rulesets.gurps.harm.cover import COVER, EDGE_OF_COVER, strikes_cover
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL, roll_critical
from tableref.rulesets.gurps.harm.delivery import Arrival
from tableref.rulesets.gurps.harm.follow_up import FOLLOW_UP_DAMAGE, followed_up, together
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit
from tableref.rulesets.gurps.harm.locations import LOCATION, SIDE, part_struck, trunk
from tableref.rulesets.gurps.harm.rider_result import RiderFate, RiderResult
from tableref.rulesets.gurps.harm.riders import (
    RIDER_ROLLS,
    arrive,
    damage_due,
    driven,
    left_behind,
    no_harm,
    rider_harm,
)
from tableref.rulesets.gurps.harm.wound import COVER_HOLDS, DAMAGE, roll_basic_damage, wound_from
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.riders import AttackRider

WOUND_ROLLS: list[Rolls] = [
    LOCATION,
    SIDE,
    EDGE_OF_COVER,
    CRITICAL,
    DAMAGE,
    FOLLOW_UP_DAMAGE,
    RIDER_ROLLS,
]


def roll_harm(play: Play, hit: Hit) -> Harm:
    """Roll the location, any critical effect and the damage, and work out the wound."""
    tiring = hit.damage.type is DamageType.FATIGUE
    part = trunk(hit.target) if tiring else part_struck(play, hit)
    covered = strikes_cover(play, hit, part)
    if covered and hit.cover and hit.cover.dr is None:
        play.note(COVER, COVER_HOLDS)
        blow = Blow(hit, part, None, 0, covered=True)
        return Harm(blow, wound_from(play, blow))
    if hit.follow_up or hit.riders or hit.damage.affliction:
        return _with_what_it_carries(play, hit, part, covered=covered)
    return _wounding(play, hit, part, covered=covered)


def has_riders(hit: Hit) -> bool:
    return bool(hit.riders or hit.damage.affliction or (hit.follow_up and hit.follow_up.affliction))


def _wounding(play: Play, hit: Hit, part: BodyPart, *, covered: bool, inside: bool = False) -> Harm:
    critical = None
    if hit.critical and not hit.damage.affliction:
        critical, part = roll_critical(play, hit, part)
    blow = Blow(hit, part, critical, roll_basic_damage(play, hit, critical, part), covered, inside)
    return Harm(blow, wound_from(play, blow))


def _with_what_it_carries(play: Play, hit: Hit, part: BodyPart, *, covered: bool) -> Harm:
    riders = [driven(play, rider, hit.attacker) for rider in riders_of(hit)]
    riders.sort(key=lambda rider: not rider.attack_damage)
    results: list[RiderResult] = []
    if riders and riders[0].attack_damage:
        carrier, result = _governed(play, riders[0], no_harm(play, hit, part, covered=covered))
        results.append(result)
    else:
        carrier = _wounding(play, hit, part, covered=covered)
    harm = carrier
    if hit.follow_up and not hit.follow_up.affliction:
        harm = followed_up(play, carrier, hit.follow_up)
    for rider in riders[len(results) :]:
        arrival = Arrival(rider, carrier)
        results.append(arrive(play, arrival))
        harm = with_its_damage(play, harm, arrival, results[-1])
    return together(harm, left_behind(play, carrier.blow, riders, results)) if riders else harm


def _governed(play: Play, rider: AttackRider, nothing: Harm) -> tuple[Harm, RiderResult]:
    """The attack's own damage, once its rider has said whether there is any."""
    arrival, blow = Arrival(rider, nothing), nothing.blow
    result = arrive(play, arrival)
    if result.fate is not RiderFate.TOOK_HOLD or rider.doublings:
        empty = Harm(blow, nothing.wound, (left_behind(play, blow, (), ()),))
        return with_its_damage(play, empty, arrival, result), result
    harm = _wounding(play, blow.hit, blow.part, covered=blow.covered, inside=arrival.inside)
    result.injury = harm.wound.injury
    return harm, result


def with_its_damage(play: Play, harm: Harm, arrival: Arrival, result: RiderResult) -> Harm:
    if damage := damage_due(arrival.rider, result):
        more = rider_harm(play, arrival.rider, damage, arrival.carrier.blow, inside=arrival.inside)
        result.injury = more.wound.injury
        return together(harm, more)
    return harm
