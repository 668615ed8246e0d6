"""Movement and posture."""

import pytest

from tests.support.fights import Fight


@pytest.mark.parametrize(
    ("maneuver", "yards"),
    [
        ("do_nothing", 0),
        ("attack", 1),
        ("aod_parry", 1),
        ("COMMITTED_ATTACK_STRONG", 2),
        ("aoa_strong", 3),
        ("aod_dodge", 3),
        ("move_and_attack", 6),
    ],
)
def test_each_maneuver_has_its_allowance(maneuver, yards):
    fight = Fight({"basicMove": 6}).start()
    assert fight("move", maneuver=maneuver, forward=yards).outcome["movementLeft"] == 0
    assert fight.forbids("move", forward=1) == "gurps.movement"


@pytest.mark.parametrize(
    ("ann", "path", "left"),
    [
        ({}, {"forward": 1, "sideways": 1, "turns": 1, "obstructed": 1}, 5),
        ({"posture": "CROUCHING"}, {"forward": 3}, 5.5),
        ({"posture": "CRAWLING"}, {"forward": 3}, 1),
        ({"posture": "LYING"}, {"forward": 1}, 0),
        ({"encumbrance": "MEDIUM"}, {"forward": 1}, 5),
    ],
)
def test_movement_points(ann, path, left):
    assert Fight({"basicMove": 10, **ann})("move", **path).outcome["movementLeft"] == left


@pytest.mark.parametrize(
    ("before", "after", "points", "step"),
    [
        ("STANDING", "KNEELING", 1, True),
        ("CROUCHING", "LYING", 1, False),
        ("SITTING", "STANDING", 2, True),
        ("SITTING", "KNEELING", 1, True),
        ("KNEELING", "CRAWLING", 1, True),
        ("LYING", "STANDING", 7, False),
        ("CRAWLING", "SITTING", 5, True),
        ("LYING", "CRAWLING", 1, True),
    ],
)
def test_posture_costs_points_or_a_step(before, after, points, step):
    ann = {"basicMove": 7, "posture": before}
    assert Fight(ann)("move", posture=after).outcome["movementLeft"] == 7 - points
    if step:
        assert Fight(ann)("move", posture=after, maneuver="attack").outcome["posture"] == after
    else:
        assert (
            Fight(ann).forbids("move", posture=after, maneuver="attack") == "gurps.change-posture"
        )


def test_move_five_cannot_stand_up_from_lying_and_the_book_takes_two_turns():
    assert Fight({"posture": "LYING"}).forbids("move", posture="STANDING") == "gurps.movement"
    fight = Fight({"posture": "LYING"}, off="house.posture-costs")
    assert fight.forbids("move", posture="KNEELING") == "house.posture-costs"
    assert fight.forbids("change-posture", posture="STANDING") == "gurps.change-posture"
    fight("change-posture", posture="KNEELING")
    assert fight("move", posture="STANDING", maneuver="attack").outcome["posture"] == "STANDING"


def test_with_no_order_a_move_joins_the_maneuver_that_it_fits_in():
    fight = Fight()
    fight("choose-maneuver", maneuver="aod_dodge")
    assert fight("move", forward=2).outcome["maneuver"] == "ALL_OUT_DEFENSE_DODGE"
    assert fight("move", forward=2).outcome["maneuver"] == "MOVE"


def test_a_move_takes_a_unit_and_counts_to_the_nearest_yard():
    ruling = Fight({"basicMove": 8})("move", forward="9 ft", sideways="1 м", obstructed="1 m")
    assert ruling.outcome["movementLeft"] == 8 - 3 - 2 - 1
