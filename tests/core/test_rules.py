"""Switches, presets, amendments and the catalogue of rules."""

import pytest

from tableref.core.rules import NamedRule, Origin, Rule
from tableref.core.text import Text
from tableref.rulesets import RULESETS

NECK = {"target": "bob", "damage": "3 cut", "location": "NECK"}


@pytest.mark.parametrize(
    ("rules", "on"),
    [
        ({}, True),
        ({"preset": "BOOK"}, False),
        ({"preset": "BOOK", "on": ["house.throat-wound"]}, True),
        ({"off": ["house.throat-wound"]}, False),
    ],
)
def test_switches_change_a_preset(gurps, rules, on):
    assert gurps("damage", NECK, [{"id": "bob"}], rules=rules).outcome["crippled"] == on


def test_the_fingerprint_follows_what_is_in_force_not_how_it_was_asked_for(gurps):
    def fingerprint(**rules):
        return gurps("check", {"skill": 9}, rules=rules)["rules"]["fingerprint"]

    assert fingerprint() == fingerprint(on=["house.blind-cap"], settings={"blindDirections": 6})
    assert fingerprint() != fingerprint(off=["house.blind-cap"])
    assert fingerprint() != fingerprint(settings={"blindDirections": 8})


def test_two_amendments_of_one_rule_must_say_their_order():
    book, first, second = (Rule(id, Text(id, id), Origin.HOUSE) for id in "abc")
    rule = NamedRule(book, lambda subject: 1)
    rule.amended(first)(lambda subject, value: value + 1)
    with pytest.raises(TypeError, match="must come after b"):
        rule.amended(second)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_setting_is_listed_as_assumed_with_the_rule_that_reads_it(client, ruleset):
    catalogue = client.get(f"/v1/{ruleset}/rules").json()
    rules = {rule["id"]: rule for rule in catalogue["rules"]}
    assert len(catalogue["settings"]) == len(RULESETS[ruleset].settings.model_fields)
    for setting in catalogue["settings"]:
        assert (setting["origin"], rules[setting["rule"]]["setting"]) == ("ASSUMED", setting["id"])


def test_the_catalogue_shows_what_a_query_switches_off(client):
    rules = client.get("/v1/gurps/rules?off=house.blind-aim,house.blind-cap").json()["rules"]
    assert [rule["id"] for rule in rules if not rule["on"]] == [
        "house.blind-aim",
        "house.blind-cap",
    ]
