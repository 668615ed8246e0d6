"""What lasts after a critical miss."""

import pytest

from tests.rulesets.gurps.scenes.hands import fumble
from tests.support.fights import SWORD, Fight


@pytest.mark.parametrize("row", [7, 14])
def test_whoever_stumbles_has_their_back_to_the_foe_until_their_next_turn(row):
    fight = Fight({"hp": 99, "traits": [{"name": "EXTRA_ATTACK"}]}, {"weapons": [SWORD]}).start()
    fight("strike", fumble(row))
    assert fight.forbids("strike") == "gurps.attacks-per-turn"
    fight("end-turn")
    assert fight.defenses(actor="bob", facing="LEFT")["DODGE"] == 6
    assert fight("strike", {"attack": 10}, actor="bob").outcome["defense"] is None
    fight.next_round()
    assert fight.defenses(actor="bob")["DODGE"] == 8


def test_a_weapon_that_flies_off_must_be_fetched():
    fight = Fight({"weapons": [SWORD]})
    fight("strike", fumble(14, **{"mishap-yards": [4]}))
    fight("move", forward=2, posture="CROUCHING")
    assert fight.forbids("ready", weapon="sword") == "gurps.pick-up"
    fight("move", forward=1)
    assert fight("ready", weapon="sword").outcome["done"]
