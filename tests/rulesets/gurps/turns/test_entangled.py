"""What neither side of a grapple can do."""

import pytest

from tests.support.fights import PISTOL, SWORD, Fight

KNIFE = {"id": "knife", "skill": 12, "damage": "thr imp", "shots": "T(1)"}
SMG = {**PISTOL, "id": "smg", "rof": 10, "shots": 30}
BARRED = [
    ("shoot", PISTOL, {}),
    ("throw", KNIFE, {}),
    ("attack-area", KNIFE, {}),
    ("quick-shot", SMG, {"attacks": [{"target": "bob", "distance": 1}] * 2}),
    ("suppress", SMG, {}),
    ("aim", PISTOL, {}),
    ("feint", SWORD, {}),
    ("feint", SWORD, {"maneuver": "ATTACK"}),
    ("wait", SWORD, {}),
    ("choose-maneuver", SWORD, {"maneuver": "CONCENTRATE"}),
    ("choose-maneuver", SWORD, {"maneuver": "ALL_OUT_ATTACK_FEINT"}),
]


def hold(by, **more):
    return {"heldBy": [{"by": by, "hands": 1, **more}]}


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(("kind", "weapon", "action"), BARRED)
def test_neither_the_held_nor_the_holder_may(kind, weapon, action, ordered):
    armed = {"weapons": [weapon]}
    for fight in Fight(armed | hold("bob")), Fight(armed, hold("ann")):
        if ordered:
            fight.start()
        assert fight.forbids(kind, **action) == "gurps.grapple-maneuvers"


def test_whoever_pins_a_foe_may_aim():
    fight = Fight({"weapons": [PISTOL]}, hold("ann", pinned=True))
    assert fight("aim").outcome["seconds"] == 1


def test_an_unconscious_holder_hinders_nothing():
    fight = Fight({"weapons": [PISTOL]} | hold("bob"), {"conditions": ["UNCONSCIOUS"]})
    assert fight("aim").outcome["seconds"] == 1


def test_a_waiter_who_is_grabbed_loses_the_shot_but_may_punch():
    fight = Fight({"weapons": [PISTOL]})
    fight("wait")
    fight("grapple", {"attack": 7}, {"defense": "NONE"}, actor="bob")
    assert fight.forbids("shoot") == "gurps.grapple-maneuvers"
    assert fight("strike", {"attack": 12}, unarmed="PUNCH").roll("attack")["score"] == 6
