"""A refusal suggests only what is close, and says what to do when it has nothing to list."""

import pytest

from tableref.core.errors import nearest

KNOWN = ["Hiking", "Stealth", "bob", "broadsword-swung", "/v1/gurps/actions/chase", "house.sweep"]


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("stelth", "Stealth"),
        ("bbo", "bob"),
        ("broadsword", "broadsword-swung"),
        ("/v1/gurps/action/chase", "/v1/gurps/actions/chase"),
        ("Vision", None),
        ("Search", None),
        ("ann", None),
        ("/v1/gurps/actions/dance", None),
        ("house.steer", None),
    ],
)
def test_only_a_close_name_is_suggested(typed, suggested):
    assert nearest(typed, KNOWN) == suggested


@pytest.mark.parametrize(
    ("kind", "action", "more", "advice"),
    [
        ("check", {"actor": "ann", "skill": 10}, {}, '"ann", once it has been added'),
        ("check", {"skill": 10}, {"answers": {"defense": "DODGE"}}, "leaving this out"),
        (
            "strike",
            {"actor": "ann", "target": "bob", "weapon": "sword"},
            {"combatants": [{"id": "ann"}, {"id": "bob"}]},
            '"sword", once it has been added',
        ),
    ],
)
def test_an_empty_list_gives_way_to_advice(gurps, kind, action, more, advice):
    assert advice in gurps.refusal(kind, action, **more)["accepted"]
