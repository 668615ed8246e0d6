"""Contacts."""

from fractions import Fraction

import pytest

from tests.rulesets.gurps.scenes.people import BOOK, quick
from tests.support.referees import chance

BANKER = {"name": "banker", "skill": "Finance", "level": 15, "frequency": 9, "field": "Business"}
CONNECTED = [{"id": "ann", "contacts": [BANKER]}]


def test_a_contact_must_be_reached_and_then_know_the_answer(gurps):
    missed = gurps("consult-contact", {"actor": "ann"}, CONNECTED, {"appearance": 10})
    assert (missed.outcome["reached"], missed.roll_keys) == (False, ["appearance"])
    odds = gurps.odds("consult-contact", {"actor": "ann"}, CONNECTED)
    assert chance(odds["answered"]) == Fraction(81, 216) * Fraction(206, 216)


@pytest.mark.parametrize("skill", ["Current Affairs", "current affairs/TL8 (business)"])
def test_a_contact_knows_the_current_affairs_of_their_field_by_the_house_rule(gurps, skill):
    action = {"actor": "ann", "skill": skill}
    ruling = gurps("consult-contact", action, CONNECTED, {"appearance": 9})
    assert ruling.roll("knowledge")["score"] == 15
    refused = gurps.forbidding_rule("consult-contact", action, CONNECTED, rules=BOOK)
    assert refused == "house.contact-current-affairs"


@pytest.mark.parametrize("skill", ["Current Affairs (Sports)", "Surgery"])
def test_a_contact_knows_nothing_outside_their_field(skill):
    action = {"actor": "ann", "skill": skill}
    assert quick.forbidding_rule("consult-contact", action, CONNECTED) == "gurps.contact"
