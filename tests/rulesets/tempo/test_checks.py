"""Plain and opposed tests."""

from fractions import Fraction

import pytest

from tests.support.referees import chance


@pytest.mark.parametrize(("dice", "level"), [(10, 0), (11, 1), (13, 1), (14, 2), (17, 3)])
def test_a_test_succeeds_at_fifteen_and_gains_a_level_every_three(tempo, dice, level):
    outcome = tempo("check", {"skill": 4}, rolls={"check": dice}).outcome
    assert outcome == {"succeeded": level > 0, "testResult": dice + 4, "successLevel": level}


def test_an_average_skill_succeeds_half_the_time(tempo):
    assert chance(tempo.odds("check", {"skill": 4})["succeeded"]) == Fraction(1, 2)


def test_the_dice_are_ours_until_a_request_replaces_them(tempo):
    assert tempo("check", {"skill": 4}).roll("check")["origin"] == "ASSUMED"
    rules = {"settings": {"testDice": "1d20"}}
    roll = tempo("check", {"skill": 4}, rolls={"check": [20]}, rules=rules).roll("check")
    assert (roll["origin"], roll["total"]) == ("GM", 24)


def test_only_the_wounds_of_the_limb_in_use_count_three_times(tempo):
    wounds = [{"count": 1}, {"count": 2, "zone": "LEFT_ARM"}]
    chris = [{"id": "chris", "wounds": wounds}]
    action = {"actor": "chris", "skill": 9}
    assert tempo("check", action, chris).roll("check")["score"] == 9 - 3
    assert tempo("check", action | {"limbs": ["LEFT_ARM"]}, chris).roll("check")["score"] == 9 - 7


@pytest.mark.parametrize(
    ("ours", "theirs", "winner"), [(12, 11, "ACTOR"), (12, 12, "OPPONENT"), (10, 3, "OPPONENT")]
)
def test_the_actor_must_reach_fifteen_and_beat_the_opponent(tempo, ours, theirs, winner):
    ruling = tempo(
        "contest", {"skill": 4, "opponentSkill": 4}, rolls={"check": ours, "opposition": theirs}
    )
    assert ruling.outcome["winner"] == winner


def test_the_dead_make_no_test(tempo):
    dead = [{"id": "ann", "condition": "DEAD"}]
    assert tempo.forbidding_rule("check", {"actor": "ann", "skill": 5}, dead) == "tempo.death"
