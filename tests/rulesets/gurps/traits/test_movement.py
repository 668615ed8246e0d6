"""Enhanced Move, swimming, Semi-Upright and Catfall."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import SWORD, Fight, skills, traits
from tests.support.properties import odds_table
from tests.support.referees import request

GROUND, HALF = "ENHANCED_MOVE_GROUND", "ENHANCED_MOVE_GROUND_HALF"


def run(fight, **how):
    """Go as far as a turn allows, and say how far that was."""
    yards = 1 + int(fight("move", forward=1, **how).outcome["movementLeft"])
    fight("move", forward=yards - 1)
    fight.next_round()
    return yards


@pytest.mark.parametrize(
    ("names", "how", "speeds"),
    [
        ((GROUND, HALF), {}, [6, 12, 18, 18]),
        ((GROUND,), {}, [6, 12, 12]),
        ((HALF,), {}, [6, 9, 9]),
        (("ENHANCED_MOVE_AIR", "FLIGHT"), {}, [6, 7]),
        (("ENHANCED_MOVE_AIR", "FLIGHT"), {"medium": "AIR"}, [10, 20, 20]),
        (("ENHANCED_MOVE_WATER", "AMPHIBIOUS"), {"medium": "WATER"}, [6, 12]),
    ],
)
def test_speed_rises_by_move_each_second_in_its_own_medium(names, how, speeds):
    fight = Fight({"basicMove": 6, **traits(*names)}).start()
    assert [run(fight, **how) for _ in speeds] == speeds


def test_speed_is_lost_with_the_run():
    fight = Fight({"basicMove": 6, "traits": [{"name": GROUND, "level": 2}]})
    for yards in (6, 12, 18):
        fight("move", forward=yards)
    assert fight.forbids("move", forward=25) == "gurps.movement"
    fight("move", forward=2, turns=1)
    assert fight.forbids("move", forward=7) == "gurps.movement"


@pytest.mark.parametrize(
    ("names", "ann", "medium", "move"),
    [
        ((), {}, "WATER", 2),
        ((), {"basicMove": 4}, "WATER", 1),
        (("AMPHIBIOUS",), {}, "WATER", 10),
        ((), {"effects": [{"id": "insubstantial"}]}, "AIR", 10),
        (("NO_LEGS_AQUATIC",), {}, None, 10),
        (("NO_LEGS_AQUATIC",), {}, "GROUND", 0),
        (("NO_LEGS_SEMI_AQUATIC",), {}, None, 2),
        (("NO_LEGS_SESSILE",), {}, None, 0),
        (("NO_LEGS",), {}, None, 10),
        (("NO_LEGS_AERIAL",), {"basicMove": 0}, None, 10),
        (("SEMI_UPRIGHT",), {}, None, 10),
        (("SEMI_UPRIGHT",), {"weapons": [SWORD]}, None, 6),
        (("LAME_CRIPPLED_LEGS",), {}, None, 2),
        (("LAME_CRIPPLED_LEGS",), {"basicMove": 2}, None, 2),
        (("LAME_MISSING_LEGS",), {}, None, 2),
        (("LAME_LEGLESS",), {}, None, 0),
        (("LAME_PARAPLEGIC",), {}, None, 0),
    ],
)
def test_move_in_each_medium(names, ann, medium, move):
    fight = Fight({"basicMove": 10, **traits(*names), "motion": {"medium": medium}, **ann})
    assert fight("choose-maneuver", maneuver="MOVE").outcome["move"] == move


@pytest.mark.parametrize(
    ("ann", "side", "score"),
    [
        ({}, {}, 10),
        (traits(GROUND), {}, 12),
        (traits(GROUND), {"speedBonus": 1}, 11),
        (traits("FLIGHT"), {}, 10),
        ({**traits("FLIGHT", "ENHANCED_MOVE_AIR"), "motion": {"medium": "AIR"}}, {}, 14),
        ({**traits("QUADRUPED"), "crippled": ["LEFT_LEG"]}, {}, 8),
    ],
)
def test_top_speed_counts_in_a_chase(ann, side, score):
    fight = Fight(ann)
    fight("start-chase", quarry={"runner": "ann", **side}, pursuer={"runner": "bob"}, distance=15)
    assert fight("chase-round").roll("chase.ann")["score"] == score


@pytest.mark.parametrize(("landing", "injury"), [(10, 2), (11, 5)])
def test_catfall_takes_five_yards_off_and_a_dx_roll_halves_the_rest(gurps, landing, injury):
    fight = Fight({}, {**traits("CATFALL"), **skills(Acrobatics=15)}, referee=gurps)
    outcome = fight("fall", {"soft-landing": landing, "damage": [2, 3]}, height=10).outcome
    assert (outcome["velocity"], outcome["injury"]) == (10, injury)


def test_the_odds_of_a_soft_landing():
    scene = ({"target": "bob", "height": 7}, [{"id": "bob", **traits("CATFALL")}])
    thrown = {"soft-landing": 3, "damage": 1}
    found = odds_table("gurps", "fall", request(*scene))
    assert found == by_brute_force("gurps", "fall", *scene, {}, thrown)


def test_catfall_is_no_help_to_the_stunned():
    fight = Fight({}, {**traits("CATFALL"), "conditions": ["STUNNED"]})
    assert fight("fall", {"damage": [2, 2]}, height=5).outcome["velocity"] == 10
