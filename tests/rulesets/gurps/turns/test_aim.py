"""How long aim lasts."""

import pytest

from tests.support.fights import PISTOL, SHIELD, SWORD, Fight


def test_aim_does_not_outlast_a_run():
    fight = Fight({"weapons": [PISTOL]})
    fight("aim")
    fight("move", maneuver="MOVE_AND_ATTACK", forward=4)
    assert fight["ann"]["aim"] is None


@pytest.mark.parametrize("kind", ["aim", "shoot"])
def test_using_a_bow_puts_away_the_sword_and_shield(kind):
    bow = {"id": "bow", "skill": 12, "damage": "1d imp", "st": "10†"}
    fight = Fight({"weapons": [bow, SWORD, SHIELD]}, {"hp": 99})
    fight(kind, {"attack": 15} if kind == "shoot" else None)
    states = [weapon["readiness"] for weapon in fight["ann"]["weapons"]]
    assert states == ["READY", "STOWED", "STOWED"]
