"""Sprinting."""

import pytest

from tests.support.fights import Fight


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(("move", "sprint"), [(5, 6), (12, 14), (2, 3)])
def test_from_the_second_turn_a_run_is_a_fifth_faster(move, sprint, ordered):
    fight = Fight({"basicMove": move})
    if ordered:
        fight.start()
    assert fight.forbids("move", forward=sprint) == "gurps.movement"
    for yards in (move, sprint, sprint):
        assert fight("move", forward=yards).outcome["movementLeft"] == 0
        if ordered:
            fight.next_round()
    assert fight.forbids("move", forward=sprint + 1) == "gurps.movement"


def test_a_move_that_the_caller_states_counts_as_the_first_turn():
    assert "gurps.sprint" in Fight({"maneuver": "MOVE"})("move", forward=6).step_rules


def test_a_turn_costs_the_sprint_now_and_in_the_next_second():
    fight = Fight()
    fight("move", forward=5)
    assert fight.forbids("move", forward=5, turns=1) == "gurps.movement"
    assert fight("move", forward=4, turns=1).outcome["movementLeft"] == 0
    assert fight.forbids("move", forward=6) == "gurps.movement"


def test_a_step_or_a_pause_is_no_running_start():
    fight = Fight()
    fight("move", forward=1)
    assert fight.forbids("move", forward=6) == "gurps.movement"
    fight("move", forward=5)
    fight("evaluate")
    assert fight.forbids("move", forward=6) == "gurps.movement"
