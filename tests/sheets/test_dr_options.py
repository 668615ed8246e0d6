"""DR that is limited, hardened and so on, in each format."""

import pytest

from tests.support.sheets import (
    HUMANOID,
    actor,
    body,
    dr_at,
    gca,
    gcs,
    imported,
    item,
    keyed,
    resolved,
    warned,
)

PLACES = sorted({id for id, *_ in HUMANOID} - {"eye"})
BLOWS = ("cut", "burn", "burn cold")


def hide(*modifiers, name="Damage Resistance", adds="all", levels=6, **more):
    """A GCS sheet whose one trait `adds` its DR against everything, one thing or nothing."""
    bonus = {"type": "dr_bonus", "locations": PLACES, "amount": levels, "specialization": adds}
    listed = [dict(zip(("name", "local_notes", "levels"), one, strict=False)) for one in modifiers]
    row = {"name": name, "levels": levels, "modifiers": listed, "features": [bonus] * bool(adds)}
    totals = {id: {"all": 2 * (id == "skull")} for id in PLACES}
    for total in totals.values() if adds else ():
        total[adds] = total.get(adds, 0) + levels
    return gcs(traits=[row | more], settings=body(**totals))


def against(file, location="TORSO"):
    who = imported(file)["combatant"]
    return [dr_at(who, location, code) for code in BLOWS]


@pytest.mark.parametrize("adds", ["all", "cold", "burning", None])
def test_limited_dr_counts_only_within_its_limit_however_gcs_added_it(adds):
    sheet = hide(("Limited", "Cold/Ice"), adds=adds)
    assert against(sheet) == [0, 0, 6]
    assert against(sheet, "SKULL") == [2, 2, 8]


@pytest.mark.parametrize(
    "sheet",
    [
        hide(("Limited, Heat/Fire",)),
        hide(("Limited Defense (Fire)",)),
        hide(name="Damage Resistance (Limited, Fire)"),
        hide(name="DR (vs. fire only)"),
        hide(name="Damage Resistance (Fire)"),
        hide(local_notes="Can't wear armor -40%; Limited, Fire -40%"),
        hide(("Limited", "@Form@"), replacements={"Form": "Fire"}),
        hide(("Limited", "@Common Attack Form@"), name="Fiery Hide"),
        hide(("Ограниченное", "только от огня"), name="Сопротивление повреждениям"),
        hide(adds="fire"),
    ],
)
def test_each_spelling_of_a_limit(sheet):
    assert against(sheet) == [0, 6, 0]


def test_a_limit_that_is_no_source_stops_no_sword_and_is_warned_of():
    sheet = hide(("Limited", "Bullets"))
    assert against(sheet) == [0, 0, 0]
    assert ("NOT_APPLIED", "armor", "Bullets") in warned(imported(sheet))


@pytest.mark.parametrize(
    ("sheet", "options"),
    [
        (hide(("Hardened", "Reduces a divisor: 100, 10, 5", 2)), {"hardened": 2}),
        (hide(local_notes="Hardened 3 +60%"), {"hardened": 3}),
        (hide(("Ablative",)), {"wears": "ABLATIVE"}),
        (hide(("Semi-Ablative",), ("Magical",)), {"wears": "SEMI_ABLATIVE"}),
        (hide(name="Tough Skin"), {"toughSkin": True}),
        (hide(("Толстая кожа",)), {"toughSkin": True}),
        (hide(("Force Field",)), {"forceField": True}),
        (hide(("Directional", "Back")), {"sides": ["REAR"]}),
        (hide(("Directional, Front",)), {"sides": ["FRONT"]}),
    ],
)
def test_each_option(sheet, options):
    answer = imported(sheet)
    (layer,) = answer["combatant"]["armor"]
    assert {name: value for name, value in layer["options"].items() if value} == options
    assert ("EYE" in layer["locations"]) is ("forceField" in options)
    assert (layer["dr"], layer["natural"], answer["warnings"]) == (6, True, [])


def test_a_modifier_that_the_rules_lack_is_warned_of():
    assert ("NOT_APPLIED", "armor", "Reflection") in warned(imported(hide(("Reflection",))))


def test_an_items_notes_make_it_flexible_but_hardened_leather_is_no_hardened_dr():
    bonus = {"type": "dr_bonus", "locations": ["torso", "vitals"], "amount": 10}
    coat = item("Coat", features=[bonus], local_notes="Hardened leather; Flexible")
    sheet = gcs(equipment=[coat], settings=body(torso={"all": 10}, vitals={"all": 10}))
    who = imported(sheet)["combatant"]
    assert who["armor"][0]["options"] is None
    assert (
        resolved("damage", {"target": who["id"], "damage": "10 cr"}, who)["outcome"]["injury"] == 2
    )


def game_aid(total, *traits, **changes):
    file = actor(ads=keyed(*traits), **changes)
    for place in list(file["system"]["hitlocations"].values())[1:]:
        place["import"] += total
    return file


@pytest.mark.parametrize("total", [3, 13])
def test_game_aid_totals_with_and_without_the_limited_dr(total):
    cold = {"name": "Damage Resistance 10", "notes": "Limited (Cold)"}
    file = game_aid(total, cold, {"name": "Damage Resistance 3", "notes": "Tough Skin"})
    assert against(file) == [3, 3, 13]
    layers = imported(file)["combatant"]["armor"]
    assert [(layer["dr"], layer["options"]["toughSkin"]) for layer in layers] == [
        (3, True),
        (10, False),
    ]


def test_game_aid_that_has_a_figure_for_the_source_is_not_counted_twice():
    file = game_aid(1, {"name": "Damage Resistance 4", "notes": "Limited (Fire)"})
    for place in list(file["system"]["hitlocations"].values())[1:]:
        place["split"] = {"fire": place["import"] + 4}
    assert against(file) == [1, 5, 1]


def test_worn_armor_in_a_total_is_not_taken_for_limited_dr():
    resists = """<advantages><trait><name>Damage Resistance</name><level>4</level><modifiers>
      <modifier><name>Limited</name><nameext>Fire</nameext></modifier></modifiers></trait>
      </advantages><skills>"""
    assert against(gca("5", "").replace("<skills>", resists)) == [5, 9, 5]


def test_gca_armor_that_says_where_it_is_worn_takes_the_options_of_its_notes():
    file = gca("8", "Semi-ablative; Flexible").replace(
        "</armordata>", "<location>torso</location></armordata>"
    )
    (layer,) = imported(file)["combatant"]["armor"]
    assert (layer["name"], layer["flexible"], layer["options"]["wears"]) == (
        "Vest",
        True,
        "SEMI_ABLATIVE",
    )
