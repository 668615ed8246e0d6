"""The defense that is taken when nobody is asked."""

from tests.support.fights import SWORD, Fight, skills


def test_the_automatic_defense_keeps_the_turns_acrobatic_dodge():
    fight = Fight({"weapons": [SWORD]}, {**skills(Acrobatics=18), "maneuver": "MOVE"})
    assert fight("strike", {"attack": 10}).outcome["defense"] == "DODGE"
