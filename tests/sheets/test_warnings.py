"""Warnings are few, and the gravest comes first."""

from tests.support.sheets import gcs, imported, item, melee, ranged


def test_what_changes_a_ruling_comes_first():
    gear = [item("Gun", ranged(usage_notes="Malf. 16")), item("Wand", melee({"damage": "odd"}))]
    warnings = imported(gcs(equipment=gear, calc={}))["warnings"]
    assert [(one["severity"], one["field"]) for one in warnings] == [
        ("HIGH", "weapons[1].damage"),
        ("MEDIUM", "weapons[0].malf"),
        ("LOW", "dodgeBonus"),
    ]


def test_a_mode_that_cannot_be_used_gives_one_warning():
    gulp = melee({"damage": "", "level": 0}, reach="")
    (warning,) = imported(gcs(traits=[{"name": "Gulp", "weapons": [gulp]}]))["warnings"]
    assert (warning["field"], warning["severity"]) == ("weapons[0].damage", "HIGH")
