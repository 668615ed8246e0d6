"""Using a Malediction: a turn of concentration and a contest of Will, with no defense or DR."""

from fractions import Fraction
from math import ceil

from tableref.core.errors import Illegal, one_of
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import require_alert
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Victory, Winner
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.speed_range import RANGES, range_penalty
from tableref.rulesets.gurps.basics.success import CHECK, require_a_chance
from tableref.rulesets.gurps.basics.weapons import MALEDICTION, find_weapon, is_a_malediction
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.carried import riders_of
from tableref.rulesets.gurps.harm.delivery import NO_DAMAGE, Arrival
from tableref.rulesets.gurps.harm.follow_up import together
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rider_result import RiderResult
from tableref.rulesets.gurps.harm.riders import (
    arrive,
    curse,
    driven,
    left_behind,
    no_harm,
    resistance_to,
    stopped_short,
)
from tableref.rulesets.gurps.harm.rolling import with_its_damage
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import AttackRider, Delivery
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import take
from tableref.rulesets.gurps.turns.per_use import pay_per_use

AT_A_DISTANCE = NamedModifier(MALEDICTION, Text("Distance", "Расстояние"))

MILE = 1760


def long_distance_penalty(yards: Fraction) -> int:
    """None to 200 yards, then −1 each to half a mile, 1, 3, 10, 30 miles and so on (B241)."""
    penalty = -sum(yards > row for row in (200, MILE // 2))
    miles = MILE
    while yards > miles:
        penalty -= 1 + (yards > 3 * miles)
        miles *= 10
    return penalty


def _at_a_distance(play: Play, who: Combatant, level: int, yards: Fraction) -> list[Line]:
    book = play.book
    if level == 2:
        return AT_A_DISTANCE.lines(book, who, range_penalty(yards, book), rule=RANGES.rule_in(book))
    penalty = -ceil(yards) if level == 1 else long_distance_penalty(yards)
    return AT_A_DISTANCE.lines(book, who, penalty)


def lay_a_curse(play: Play, actor: str, victim: str, weapon_id: str, yards: Fraction) -> Victory:
    require_alert(play[actor])
    weapon = find_weapon(play[actor], weapon_id)
    if not is_a_malediction(weapon):
        curses = [w.id for w in play[actor].weapons if is_a_malediction(w)]
        why = _NO_MALEDICTION(weapon=weapon.name)
        raise Illegal(MALEDICTION, why, "action.weapon", one_of(curses, _A_RIDER))
    take(play, actor, Maneuver.CONCENTRATE)
    pay_per_use(play, actor, weapon)
    who, target, damage = play[actor], play[victim], weapon.damage or NO_DAMAGE
    given = [
        rider
        if rider.damage or damage.affliction
        else rider.but(attack_damage=bool(rider.malediction))
        for rider in weapon.riders
    ]
    hit = Hit(target, damage, trunk(target).id, actor, riders=tuple(given))
    riders = [driven(play, rider, actor) for rider in riders_of(hit)]
    first = next(rider for rider in riders if rider.malediction)
    lines = _at_a_distance(play, who, first.malediction or 1, yards)
    will = score_for(play, CHECK, who, attribute(who, Attribute.WILL), lines)
    require_a_chance(will)
    arrival = Arrival(first, no_harm(play, hit, trunk(target)))
    result = stopped_short(play, arrival) or curse(
        play, will, resistance_to(play, target, first, kind=OPPOSITION), first
    )
    others = [rider for rider in riders if rider is not first] if result.took_hold else []
    play.afterwards(_befall, play, arrival, result, others)
    return Victory(Winner.ACTOR if result.took_hold else Winner.OPPONENT, result.failed_by)


def _befall(play: Play, first: Arrival, result: RiderResult, others: list[AttackRider]) -> None:
    """The weapon's other riders follow it in."""
    blow = first.carrier.blow
    harm = with_its_damage(play, left_behind(play, blow, (), ()), first, result)
    riders, results = [first.rider], [result]
    for rider in others:
        arrival = first._replace(rider=rider.but(delivery=Delivery.DIRECT, malediction=None))
        riders.append(arrival.rider)
        results.append(arrive(play, arrival))
        harm = with_its_damage(play, harm, arrival, results[-1])
    suffer(play, together(harm, left_behind(play, blow, riders, results)))


_NO_MALEDICTION = Text('"{weapon}" is no Malediction.', "«{weapon}» — не проклятие.")
_A_RIDER = Text(
    "a weapon with `malediction` in one of its `riders`",
    "оружие, у которого в `riders` указано `malediction`",
)
