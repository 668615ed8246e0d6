"""Events lead from the old state to the new, and back."""

import pytest

import tableref
from tests.support.properties import assert_sound

BLADES = ["knife", "sword", "axe"]


@pytest.mark.parametrize("taken", BLADES)
def test_a_thing_taken_from_a_list_goes_back_to_its_place(taken):
    dropped = [{"id": id, "skill": 12, "damage": "1d cut", "readiness": "DROPPED"} for id in BLADES]
    request = {
        "combatants": [{"id": "ann", "posture": "KNEELING"}, {"id": "bob", "weapons": dropped}],
        "action": {"actor": "ann", "owner": "bob", "weapon": taken, "skill": 12},
    }
    ruling = tableref.to_json(tableref.resolve("gurps", "ready", request))
    left = [weapon["id"] for weapon in ruling["combatants"][1]["weapons"]]
    assert left == [id for id in BLADES if id != taken]
    assert_sound("gurps", request, ruling)
