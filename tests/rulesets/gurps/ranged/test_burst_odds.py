"""Odds of a burst, against icepool and against throwing every die."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6

from tests.support.icepool_burst import THREE_D, as_fractions, critical_on_the_body, injury_of_burst
from tests.support.properties import odds_table
from tests.support.referees import Library, chance, distribution, request

gurps = Library("gurps")


def burst(shots, damage="5d pi", dr=12, skill=14, **action):
    rifle = {"id": "rifle", "skill": skill, "damage": damage, "rof": 100, "rcl": 1}
    combatants = [{"id": "ann", "weapons": [rifle]}, {"id": "bob", "armor": [{"dr": dr}]}]
    return {"actor": "ann", "target": "bob", "distance": 2, "shots": shots, **action}, combatants


def test_ten_rounds_at_the_torso_match_icepool():
    def wound(basic, dr):
        return max(0, basic - dr)

    one_hit = (5 @ d6).map(lambda basic: wound(basic, 12))
    expected = injury_of_burst(16, 10, one_hit, critical_on_the_body(wound, 12, 5 @ d6))
    odds = gurps.odds("shoot", *burst(10))
    assert distribution(odds["injury"]) == as_fractions(expected)
    assert Fraction(odds["injury"]["meanFraction"]) == expected.mean()
    assert chance(odds["hit"]) == Fraction(212, 216)


def test_three_rounds_at_random_locations_match_icepool():
    dice, armor = 5 @ d6, 12
    # By the total of 3d: natural DR, wounding modifier, and the most that the part can lose.
    skull, limb, extremity, flesh = (2, 4, 999), (0, 1, 6), (0, 1, 4), (0, 1, 999)
    parts = {3: skull, 4: skull, 15: extremity, 16: extremity} | dict.fromkeys(
        (6, 7, 8, 12, 13, 14), limb
    )

    def wounder(part):
        return lambda basic, dr: min(part[2], max(0, basic - dr) * part[1])

    def ordinary(total):
        part = parts.get(total, flesh)
        return dice.map(lambda basic: wounder(part)(basic, armor + part[0]))

    def critical(total):
        part = parts.get(total, flesh)
        wound, dr = wounder(part), armor + part[0]
        if total > 5:
            return critical_on_the_body(wound, dr, dice)
        halved = dice.map(lambda basic: wound(basic, (dr + 1) // 2))
        eye = dice.map(lambda basic: wounder((0, 4, 999))(basic, armor))
        head = {
            3: wound(30, 0),
            4: halved,
            5: halved,
            6: eye,
            7: eye,
            15: wound(30, dr),
            17: halved,
        }
        times = {16: 2, 18: 3}
        return THREE_D.map(
            lambda row: (
                head[row] if row in head else dice.map(lambda b: wound(b * times.get(row, 1), dr))
            )
        )

    expected = injury_of_burst(14, 3, THREE_D.map(ordinary), THREE_D.map(critical))
    odds = gurps.odds("shoot", *burst(3, location="RANDOM"))
    assert distribution(odds["injury"]) == as_fractions(expected)


def test_two_rounds_match_ruling_on_every_throw_of_the_dice():
    """Real rulings, with no grouping and no convolution. The critical row is held at double."""
    action, combatants = burst(2, "1d pi", dr=2, skill=9)
    ways = Counter(map(sum, product(range(1, 7), repeat=3)))
    counted = Counter()
    for attack, dodge, first, second in product(ways, ways, range(1, 7), range(1, 7)):
        if attack > 9 and (dodge, first, second) != (3, 1, 1):
            continue
        rolls = {"attack": attack, "defense": dodge, "critical": 5}
        outcome = gurps(
            "shoot", action, combatants, rolls | {"damage.1": [first], "damage.2": [second]}
        ).outcome
        weight = ways[attack] * (216 * 36 if attack > 9 else ways[dodge])
        counted[outcome["hit"], outcome["landed"], outcome["injury"], False] += weight
    expected = {row: Fraction(weight, 216 * 216 * 36) for row, weight in counted.items()}
    assert odds_table("gurps", "shoot", request(action, combatants, {"critical": 5})) == expected


def test_grouping_totals_by_meaning_changes_nothing():
    body = request(*burst(3, "1d pi", dr=2, location="FACE"))
    assert odds_table("gurps", "shoot", body) == odds_table("gurps", "shoot", body, "every")


def test_given_dice_and_modifiers_single_out_one_hit_of_a_burst():
    action, combatants = burst(3, "1d pi", dr=0, unaware=True)
    modifiers = [{"roll": "damage.3", "value": 10}]
    odds = gurps.odds(
        "shoot", action, combatants, {"attack": 10, "damage.2": [6]}, modifiers=modifiers
    )
    assert distribution(odds["injury"]) == as_fractions(icepool.Die([16]) + 2 @ d6)


@pytest.mark.parametrize("damage", ["100d pi", "20d pi"])
def test_too_much_work_is_refused_and_never_sampled(damage):
    refusal = gurps.refusal("shoot", *burst(100, damage, skill=99, location="RANDOM"), odds=True)
    assert (refusal["status"], refusal["code"]) == (422, "ODDS_OVER_BUDGET")
