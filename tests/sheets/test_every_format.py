"""The same oddity in a file of each format gives the same combatant."""

import json

import pytest

from tableref.sheets.formats import read_sheet
from tableref.sheets.report import Report
from tests.support.sheets import (
    actor,
    body,
    defenses,
    gca,
    gcs,
    imported,
    item,
    keyed,
    melee,
    resolved,
    warned,
)

FORMATS = pytest.mark.parametrize("format", ["GCS", "FOUNDRY", "GCA5"])


def in_gca(group, trait):
    return gca().replace("<skills>", f"<{group}><trait>{trait}</trait></{group}><skills>")


def with_trait(format, name):
    if format == "GCA5":
        return in_gca("advantages", f"<name>{name}</name>")
    return gcs(traits=[{"name": name}]) if format == "GCS" else actor(ads=keyed({"name": name}))


def armed(format, damage="1d cr", st="", parry="0", level=12):
    """The last weapon of a sheet that has a staff, and the sheet's warnings."""
    if format == "GCS":
        staff = melee({"damage": damage, "level": level}, strength=st, parry=parry)
        file = gcs(equipment=[item("Staff", staff)])
    elif format == "FOUNDRY":
        stats = {"damage": damage, "st": st, "parry": parry, "import": level}
        file = actor(melee=keyed({"name": "Staff", "reach": "1", **stats}))
    else:
        stats = {"damage": damage, "minst": st, "parry": parry, "skillscore": level, "reach": 1}
        mode = "".join(f"<char{stat}>{value}</char{stat}>" for stat, value in stats.items())
        staff = f"<name>Staff</name><attackmodes><attackmode>{mode}</attackmode></attackmodes>"
        file = gca().replace("</equipment>", f"<trait>{staff}</trait></equipment>")
    answer = imported(file)
    return answer["combatant"]["weapons"][-1], {(code, text) for code, _, text in warned(answer)}


def drafted(file):
    return read_sheet(file if isinstance(file, str) else json.dumps(file), None, Report())[1]


@pytest.mark.parametrize("format", ["GCS", "FOUNDRY"])
def test_a_value_of_another_shape_is_read_or_warned_of(format):
    weapon, warnings = armed(format, ["1d+1 cut"], st={"value": 9}, level=[12])
    assert (weapon["damage"], weapon["st"], weapon["skill"]) == ("1d+1 cut", "9", 12)
    assert not warnings
    assert armed(format, ["1d cut", "2 burn"])[0]["followUp"] == "2 burn"
    assert armed(format, st={"least": 9})[1] == {("UNREADABLE", '{"least":9}')}


@FORMATS
@pytest.mark.parametrize("minus", "–−")
def test_a_typographic_minus_is_a_minus(format, minus):
    weapon, warnings = armed(format, f"1d{minus}1 cr", parry=f"{minus}1")
    assert (weapon["damage"], weapon["parry"], warnings) == ("1d-1 cr", "-1", set())


@FORMATS
def test_a_lost_character_costs_only_itself(format):
    weapon, warnings = armed(format, "1d\ufffd1 cr", st="7\ufffd", level="12\ufffd")
    assert (weapon["damage"], weapon["st"], weapon["skill"]) == ("1d-1 cr", "7", 12)
    assert warnings == {("UNREADABLE", text) for text in ("1d\ufffd1 cr", "7\ufffd", "12\ufffd")}


@FORMATS
@pytest.mark.parametrize(
    ("written", "damage"),
    [
        ("1d burn/point", "1d burn"),
        ("1d+1 cr per point", "1d+1 cr"),
        ("1 point burn/point", "1 burn"),
    ],
)
def test_damage_for_each_point_of_energy_is_kept(format, written, damage):
    weapon, warnings = armed(format, written)
    assert (weapon["damage"], weapon["damagePerEnergy"], warnings) == (damage, True, set())


@FORMATS
@pytest.mark.parametrize("name", ["Diffuse*", "Diffuse†", "Diffuse [2]", "Diffuse¹"])
def test_a_footnote_mark_hides_no_trait(format, name):
    assert imported(with_trait(format, name))["combatant"]["injuryTolerance"] == "DIFFUSE"


@FORMATS
def test_injury_reduction_halves_injury(format):
    who = imported(with_trait(format, "Injury Reduction 2*"))["combatant"]
    hit = {"target": who["id"], "damage": "6 cr", "location": "FACE"}
    assert resolved("damage", hit, who)["outcome"]["injury"] == 3


@FORMATS
def test_a_creature_with_no_manipulators_cannot_parry(format):
    who = imported(with_trait(format, "No Manipulators"))["combatant"]
    assert "PARRY" not in defenses(who, armed=False)


@FORMATS
def test_a_dodge_that_blindness_lowers_is_warned_of(format):
    warnings = warned(imported(with_trait(format, "Blindness")))
    assert [warning[:2] for warning in warnings] == [("DIFFERS", "dodgeBonus")]


@pytest.mark.parametrize("hand", ["Left", "левая", "Links", "Right"])
def test_handedness_is_kept(hand):
    for file in (gcs(profile={"handedness": hand}), actor(traits={"hand": hand})):
        assert imported(file)["combatant"]["leftHanded"] == (hand != "Right")


def test_armor_that_only_a_note_calls_flexible_is_warned_of():
    padded = actor(equipment={"carried": keyed({"name": "Coat", "notes": "Flexible."})})
    for place in ("00005", "00012"):
        padded["system"]["hitlocations"][place]["import"] = 3
    for file in (padded, gca("3", "Flexible.")):
        assert warned(imported(file)) == {("NOT_APPLIED", "armor", "Flexible.")}


def test_a_kick_is_known_by_its_defaults_in_any_language():
    kick = melee(
        usage="Tritt", reach="C,1", parry="Nein", defaults=[{"type": "dx", "modifier": -2}]
    )
    row = {"name": "Angriffe", "import": 8, "damage": "1d cr", "reach": "C,1", "otf": "DX-2"}
    mode = (
        "<charreach>C,1</charreach><skillused>SK:Kicking</skillused><chardamage>1d cr</chardamage>"
    )
    mode += "<charskillscore>8</charskillscore>"
    for file in (
        gcs(traits=[{"name": "Angriffe", "weapons": [kick]}]),
        actor(ads=keyed({"name": "Angriffe"}), melee=keyed(row)),
        in_gca(
            "advantages",
            f"<name>Tritt</name><attackmodes><attackmode>{mode}</attackmode></attackmodes>",
        ),
    ):
        answer = imported(file)
        assert (answer["combatant"]["weapons"][-1]["unarmed"], answer["warnings"]) == ("KICK", [])


def gcs_hide():
    bonus = {"type": "dr_bonus", "locations": ["torso", "vitals"], "amount": 1, "per_level": True}
    hide = {
        "name": "@Kind@ Hide",
        "levels": 3,
        "cr": 12,
        "replacements": {"Kind": "Thick", "Source": "Fire"},
        "features": [bonus],
        "modifiers": [
            {"name": "Hardened", "levels": 2},
            {"name": "Limited", "local_notes": "@Source@"},
            {"name": "Ablative", "disabled": True},
        ],
        "weapons": [melee(usage_notes="Burns")],
    }
    dr = {"all": 3}
    return gcs(traits=[{"name": "Troll", "children": [hide]}], settings=body(torso=dr, vitals=dr))


def game_aid_hide():
    notes = "[CR: 12 (Resist quite often)]<br>Hardened 2; Limited (Fire)"
    hide = {"name": "Thick Hide", "level": 3, "notes": notes, "bonuses": "DR+3 torso"}
    return actor(
        ads=keyed({"name": "Troll", "points": 9, "contains": keyed(hide)}),
        melee=keyed({"name": "Thick Hide", "notes": "Burns"}),
    )


def gca_hide():
    hide = """<name>Thick Hide</name><level>3</level><parentkey>k7</parentkey><modifiers>
    <modifier><name>12 or less</name><group>Self-Control</group></modifier>
    <modifier><name>Hardened</name><level>2</level></modifier>
    <modifier><name>Limited</name><nameext>Fire</nameext></modifier></modifiers>
    <bonuses><bonus><targetname>dr</targetname><value>3</value></bonus></bonuses>
    <attackmodes><attackmode><charreach>C</charreach><itemnotes>Burns</itemnotes></attackmode>
    </attackmodes>"""
    troll = '<templates><trait idkey="7"><name>Troll</name></trait></templates>'
    return in_gca("advantages", hide).replace("<skills>", f"{troll}<skills>")


@pytest.mark.parametrize("file", [gcs_hide(), game_aid_hide(), gca_hide()], ids=range(3))
def test_a_trait_is_handed_over_whole(file):
    draft = drafted(file)
    hide, mode = draft.traits[-1], draft.modes[-1]
    assert (hide.name, hide.level, hide.self_control) == ("Thick Hide", 3, 12)
    assert (hide.containers, [one.amount for one in hide.counted]) == (("Troll",), [3])
    modifiers = [(one.name, one.level, one.notes) for one in hide.modifiers[-2:]]
    assert modifiers == [("Hardened", 2, ""), ("Limited", None, "Fire")]
    assert (mode.item.trait, mode.stats["notes"]) == (hide, "Burns")


def test_dr_is_traced_to_its_trait():
    sheet, game_aid = drafted(gcs_hide()), drafted(game_aid_hide())
    assert [layer.source for layer in sheet.places[5].layers] == sheet.traits[-1:]
    assert (game_aid.places[5].sources, game_aid.places[4].sources) == ((game_aid.traits[-1],), ())
