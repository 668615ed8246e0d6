"""What a hold keeps its holder from doing."""

import pytest

import tableref
from tests.support.fights import MISS, SHIELD, SWORD, Fight


def test_whoever_pins_must_let_go_to_move_off():
    fight = Fight({}, {"posture": "LYING", "heldBy": [{"by": "ann", "pinned": True}]})
    assert fight.forbids("move", forward=3) == "gurps.pinned"
    fight("let-go", target="bob")
    assert fight("move", forward=3).outcome["movementLeft"] == 2


def test_with_no_turn_order_the_unconscious_lose_their_hold():
    fight = Fight({"heldBy": [{"by": "bob"}]})
    fight("strike", {"attack": 12})
    fight["bob"]["conditions"] = ["UNCONSCIOUS"]
    assert fight("strike", MISS).roll("attack")["score"] == 10


@pytest.mark.parametrize("hands", [1, 2])
def test_hands_that_hold_a_foe_cannot_parry(hands):
    fight = Fight({"heldBy": [{"by": "bob", "hands": hands}]})
    assert ("PARRY" in fight.defenses(telegraphic=True)) == (hands == 1)


def test_with_both_hands_in_a_hold_one_can_kick_but_not_punch():
    fight = Fight({}, {"heldBy": [{"by": "ann"}]})
    assert fight.forbids("strike") == "gurps.grapple"
    assert fight("strike", MISS, unarmed="KICK").roll("attack")["score"] == 8


def test_a_grapple_with_full_hands_is_told_what_to_drop():
    armed = {"id": "ann", "weapons": [SWORD, SHIELD]}
    request = {"action": {"actor": "ann", "target": "bob"}, "combatants": [armed, {"id": "bob"}]}
    with pytest.raises(tableref.Refusal, match=r"`let-go`.*in hand: sword\.$"):
        tableref.resolve("gurps", "grapple", request)


def test_breaking_free_of_the_wrong_foe_is_told_who_holds():
    three = [{"id": "ann", "heldBy": [{"by": "cat"}]}, {"id": "bob"}, {"id": "cat"}]
    request = {"action": {"actor": "ann", "target": "bob"}, "combatants": three}
    with pytest.raises(tableref.Refusal, match=r"Accepted: cat\.$"):
        tableref.resolve("gurps", "break-free", request)
