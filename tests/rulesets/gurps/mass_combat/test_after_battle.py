"""Retreat, pursuit and casualties."""

from fractions import Fraction

import pytest

from tests.support.referees import Library, chance

BOOK = {"preset": "BOOK"}
quick = Library("gurps")


def battle(referee, rolls=None, rules=None, speed=20, casualties=(35, 35), **action):
    victor = {"casualties": casualties[0], "speed": 20, "troopStrength": 999}
    loser = {"casualties": casualties[1], "speed": speed}
    action = {"victor": victor, "loser": loser, "leadership": 12, **action}
    return referee("after-battle", action, rolls=rolls, rules=rules)


def losses(ruling):
    fields = ("pursued", "victorCasualties", "loserCasualties", "logisticLosses")
    return tuple(ruling.outcome[field] for field in fields)


def test_a_pursuit_costs_the_loser_more_for_each_superiority(gurps):
    rolls = {"leadership": 12, "logistics": [4]}
    ruling = battle(gurps, rolls, cavalrySuperiority=True, airSuperiority=True)
    assert losses(ruling) == (True, 15, 50, 20)
    assert ruling.outcome["victorTroopStrength"] == 849


@pytest.mark.parametrize(
    ("leadership", "impulse", "after"),
    [(12, 1, (False, 15, 35, 0)), (13, 4, (False, 15, 35, 0)), (13, 3, (True, 20, 40, 5))],
)
def test_troops_hold_as_ordered_only_if_leadership_succeeds(leadership, impulse, after):
    rolls = {"leadership": leadership, "impulse": [impulse], "logistics": [1]}
    assert losses(battle(quick, rolls, casualties=(40, 35), orders="HOLD")) == after


@pytest.mark.parametrize(
    ("speed", "margin", "rules", "pursued", "lost"),
    [
        (21, 5, None, False, 15),
        (21, 4, None, False, 35),
        (20, 5, None, True, 40),
        (21, 5, BOOK, True, 40),
    ],
)
def test_a_faster_force_escapes_and_after_a_win_by_five_recovers(
    speed, margin, rules, pursued, lost
):
    outcome = battle(quick, {"leadership": 8}, rules, speed, retreatMargin=margin).outcome
    assert (outcome["pursued"], outcome["loserCasualties"]) == (pursued, lost)


@pytest.mark.parametrize(("won", "after"), [(40, (False, 20, 100, 0)), (100, (False, 50, 50, 0))])
def test_a_wiped_out_force_recovers_only_if_its_foe_is_wiped_out_too(won, after):
    assert losses(battle(quick, casualties=(won, 100))) == after


def test_the_odds_of_a_pursuit_count_a_failed_leadership_roll(gurps):
    assert chance(battle(gurps.odds)["pursued"]) == Fraction(160, 216) + Fraction(56, 216) / 2
