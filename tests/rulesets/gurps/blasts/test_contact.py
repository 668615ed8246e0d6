"""Lying on an explosive, and having one inside."""

import pytest

from tests.rulesets.gurps.scenes.victims import gurps

PEOPLE = [{"id": "bob", "hp": 12, "armor": [{"dr": 4}]}, {"id": "cid"}]


def blast(damage, contact, distance=0):
    bob = {"target": "bob", "distance": distance, "contact": contact}
    return {"damage": damage, "targets": [bob, {"target": "cid", "distance": 1, "unaware": True}]}


@pytest.mark.parametrize(
    ("contact", "injuries"), [("LYING_ON_IT", [72 - 4, 60 // 3 - 16]), ("INSIDE", [60 * 3, 20])]
)
def test_contact(contact, injuries):
    ruling = gurps("explode", blast("6dx2 cr ex", contact), PEOPLE, {"blast": [5] * 6})
    assert [victim["injury"] for victim in ruling.outcome["victims"]] == injuries


def test_contact_needs_a_distance_of_0():
    refusal = gurps.refusal("explode", blast("6d cr ex", "INSIDE", 2), PEOPLE)
    assert refusal["field"] == "action.targets[0].contact"
