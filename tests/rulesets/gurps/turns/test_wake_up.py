"""Waking up."""

from tests.rulesets.gurps.scenes.hands import fumble
from tests.support.fights import Fight


def test_the_knocked_out_roll_ht_to_wake():
    fight = Fight({"ht": 11}, {"conditions": ["UNCONSCIOUS"]})
    fight("strike", fumble(3))
    assert fight.forbids("wake-up", target="bob") == "gurps.critical-miss"
    assert not fight("wake-up", {"waking": 12}, target="ann").outcome["awake"]
    fight("wake-up", {"waking": 11}, target="ann")
    assert (fight["ann"]["conditions"], fight["ann"]["posture"]) == ([], "LYING")
