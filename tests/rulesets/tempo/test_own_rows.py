"""Rulings under a table's own ranges and zones."""

from tableref.rulesets.tempo.fire.examples import corridor
from tests.support.own_rows import own
from tests.support.referees import Library

RANGES = own("range", [["1/2", 2, 0], [1, 0, 1], [3, -5, 4]])


def shot(referee, rules, **action):
    action = {"actor": "gunner", "target": "chris", "distance": 50, **action}
    return referee("shoot", action, corridor(), rules=rules)


def lines(ruling):
    return ruling.lines(ruling.roll_keys[0])


def test_own_ranges_set_the_modifier_and_the_dispersion(tempo):
    ruling = shot(tempo, RANGES, distance=60)
    assert (lines(ruling)["my.rows"], ruling.who("gunner")["recoil"]) == (-5, 6 + 4)
    assert lines(shot(tempo, RANGES, distance=25))["my.rows"] == 2
    assert lines(shot(tempo, RANGES))["my.rows"] == 0


def test_no_shot_goes_past_the_last_row():
    problem = shot(Library("tempo").refusal, RANGES, distance=151)
    assert (problem["code"], problem["rule"]) == ("ILLEGAL_ACTION", "my.rows")
    assert "150" in problem["accepted"]


def test_a_zones_row_wins_over_its_kinds():
    kinds = {"id": "my.kinds", "title": "Kinds", "table": "called-attacks"}
    rules = own("zones", [["LEFT_LEG", "LIMB", -1, 1]])
    rules["custom"].append(kinds | {"rows": [["LIMB", -2, 1]]})
    assert lines(shot(Library("tempo"), rules, zone="LEFT_LEG"))["my.rows"] == -1
    assert lines(shot(Library("tempo"), rules, zone="LEFT_ARM"))["my.kinds"] == -2
    assert lines(shot(Library("tempo"), rules, zone="HEAD"))["tempo.called-attack"] == -3


def test_a_blow_follows():
    action = {"actor": "ann", "target": "bob", "zone": "HEAD"}
    rules = own("called-attacks", [["VULNERABLE", -1, 2]])
    ruling = Library("tempo")("strike", action, [{"id": "ann"}, {"id": "bob"}], rules=rules)
    assert lines(ruling)["my.rows"] == -1


def test_the_multiplier_of_a_zone_from_the_settings():
    zones = [{"id": "TORSO", "kind": "BODY"}, {"id": "TAIL", "kind": "LIMB"}]
    rules = own("zones", [["TAIL", "TINY", -6, 4]], settings={"zones": zones})
    action = {"target": "bob", "damage": 3, "zone": "TAIL"}
    ruling = Library("tempo")("damage", action, [{"id": "bob", "toughness": 2}], rules=rules)
    assert ruling.who("bob")["wounds"] == [{"zone": "TAIL", "count": 3 * 4 // 2}]
    assert ruling.step_rules.count("my.rows") == 2
