"""How long aim lasts."""

from tests.support.fights import PISTOL, Fight


def test_aim_does_not_outlast_a_run():
    fight = Fight({"weapons": [PISTOL]})
    fight("aim")
    fight("move", maneuver="MOVE_AND_ATTACK", forward=4)
    assert fight["ann"]["aim"] is None
