"""Contests."""

from fractions import Fraction

import pytest

from tests.support.referees import chance


@pytest.mark.parametrize(
    ("skills", "rolled", "winner", "margin"),
    [
        ((14, 12), (10, 10), "ACTOR", 2),
        ((14, 12), (12, 10), "TIE", 0),
        ((10, 12), (13, 9), "OPPONENT", 6),
        ((10, 10), (12, 15), "ACTOR", 3),
        ((20, 10), (17, 10), "OPPONENT", 1),
    ],
)
def test_quick_contest(gurps, skills, rolled, winner, margin):
    action = {"skill": skills[0], "opponentSkill": skills[1]}
    ruling = gurps("contest", action, rolls={"check": rolled[0], "opposition": rolled[1]})
    assert ruling.outcome == {"winner": winner, "margin": margin}


def regular(ours, theirs):
    return {"skill": ours, "opponentSkill": theirs, "type": "REGULAR"}


def test_a_regular_contest_goes_on_until_exactly_one_succeeds(gurps):
    rolls = {"check.1": 9, "opposition.1": 9, "check.2": 15, "opposition.2": 15}
    ruling = gurps("contest", regular(12, 10), rolls=rolls | {"check.3": 13, "opposition.3": 10})
    assert (ruling.outcome["winner"], len(ruling["rolls"])) == ("OPPONENT", 6)


@pytest.mark.parametrize(
    ("skills", "scores"),
    [
        ((5, 3), (12, 10)),
        ((16, 14), (12, 10)),
        ((36, 24), (15, 10)),
        ((30, 20), (20, 10)),
        ((15, 6), (15, 6)),
    ],
)
def test_extreme_scores_are_brought_to_ten(gurps, skills, scores):
    rolls = gurps("contest", regular(*skills))["rolls"]
    assert (rolls[0]["score"], rolls[1]["score"]) == scores


def actors_chance(odds):
    return sum(chance(row) for row in odds["outcomes"] if row["winner"] == "ACTOR")


def test_the_odds_of_a_regular_contest_are_those_of_its_deciding_round(gurps):
    # Skill 12 succeeds 160 times in 216 and skill 10 half the time, so it is 160 to 56.
    assert actors_chance(gurps.odds("contest", regular(12, 10))) == Fraction(160, 216)


def test_given_dice_fix_only_their_own_round_of_a_regular_contest(gurps):
    odds = gurps.odds("contest", regular(12, 10), rolls={"check": 9})
    assert actors_chance(odds) == Fraction(1, 2) + Fraction(1, 2) * Fraction(160, 216)


def test_nobody_starts_a_contest_below_3_but_anyone_resists_one(gurps):
    assert gurps.forbidding_rule("contest", {"skill": 2, "opponentSkill": 10}) == (
        "gurps.minimum-skill"
    )
    resisted = gurps(
        "contest", {"skill": 10, "opponentSkill": 2}, rolls={"check": 11, "opposition": 4}
    )
    assert resisted.outcome["winner"] == "OPPONENT"
    both_low = gurps("contest", {"skill": 2, "opponentSkill": 4, "type": "REGULAR"})
    assert both_low["rolls"][0]["score"] == 10


def test_a_contest_takes_two(gurps):
    action = {"skill": 10, "opponentSkill": 10, "actor": "ann", "opponent": "ann"}
    assert gurps.forbidding_rule("contest", action, [{"id": "ann"}]) == "gurps.needs-a-foe"
