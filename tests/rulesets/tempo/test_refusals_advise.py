"""A refusal says what would do."""

import pytest

from tableref import Refusal, resolve

GUN = {"id": "smg", "damage": 5, "effectiveRange": 20, "dispersion": 3, "capacity": 30}
AT_BOB = {"target": "bob", "distance": 10}


def refusal(kind, action, ann, lang="en"):
    cast = [{"id": "ann", **ann}, {"id": "bob"}]
    with pytest.raises(Refusal) as caught:
        resolve(
            "tempo", kind, {"combatants": cast, "action": {"actor": "ann", **action}, "lang": lang}
        )
    return str(caught.value)


@pytest.mark.parametrize(
    ("kind", "action", "ann", "advice"),
    [
        ("strike", {"target": "bob"}, {"ip": 0}, "`start-round`"),
        ("strike", {"target": "ann"}, {}, "another fighter"),
        ("shoot", AT_BOB, {"weapons": [{**GUN, "loaded": 0}]}, "`reload`"),
        ("reload", {}, {"weapons": [GUN]}, "short of rounds"),
        ("hide", {}, {"hiding": {"threshold": 20}}, "`reset-hiding`"),
        ("search", {"unhurried": True}, {"ip": 10}, "`end-combat`"),
        ("simultaneous", {"actions": ["MOVE", "MOVE"]}, {"ip": 10}, "one move"),
    ],
)
def test_a_forbidden_action_says_what_to_do(kind, action, ann, advice):
    assert advice in refusal(kind, action, ann).partition("Accepted:")[2]


def test_a_misspelled_russian_skill_is_answered_in_russian():
    words = refusal("check", {"skill": "Внимательнось"}, {}, "ru")
    assert "Возможно, нужно «Внимательность»?" in words
    assert "attention" not in words
