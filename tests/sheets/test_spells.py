"""Spells, and the traits of those who cast them, in every format."""

import pytest

from tableref import Refusal
from tests.support.sheets import actor, gca, gcs, imported, keyed, resolved, warned

FIGURES = ("skill", "class", "cost", "maintenance", "time", "duration", "resist")


def spell(name, kind="Regular", cost="2", level=14, **more):
    row = {"name": name, "spell_class": kind, "casting_cost": cost, "casting_time": "1 sec"}
    return row | {"duration": "Instant", "calc": {"level": level}, **more}


def missile(name, damage, cost="1-Magery", accuracy="1", range="25/50", level=13):
    calc = {"damage": damage} | ({"level": level} if level else {})
    mode = {"id": "W1", "accuracy": accuracy, "range": range, "calc": calc}
    return spell(name, "Missile", cost, casting_time="1-3 sec", weapons=[mode])


def with_mode(name, kind, cost, usage, **calc):
    return spell(name, kind, cost, weapons=[{"id": "w1", "usage": usage, "calc": calc}])


def mage(*spells, **changes):
    traits = [{"name": "Magery", "levels": 3}]
    return imported(gcs(**{"spells": list(spells), "traits": traits} | changes))


def figures(answer):
    return {one["id"]: [one[name] for name in FIGURES] for one in answer["combatant"]["spells"]}


def result(answer):
    given = answer["combatant"]["spells"][0]["result"]
    return given and {name: value for name, value in given.items() if value}


def in_gca(group, rows):
    return gca().replace("</traits>", f"<{group}>{rows}</{group}></traits>")


def test_gcs_spells_are_read_through_groups_in_every_version():
    ward = spell("Moth Ward", "Area", "1/2 (min 1)", maintenance_cost="Half", resist="Will-1")
    ritual = spell("Moth Ward", level=-2, type="ritual_magic_spell")
    groups = [
        {"id": "P1", "name": "Outer", "children": [{"name": "Inner", "children": [ward]}]},
        {"type": "spell_container", "name": "Old", "children": [ritual]},
        {"id": "P2", "name": "Empty"},
    ]
    answer = mage(*groups, spell("Unlearned", calc={}))
    assert figures(answer) == {
        "moth-ward": [14, "Area", "1/2 (min 1)", "Half", "1 sec", "Instant", "Will-1"],
        "moth-ward-2": [-2, "Regular", 2, None, "1 sec", "Instant", None],
    }
    assert warned(answer) == {("MISSING", "spells", "Unlearned")}


@pytest.mark.parametrize(
    ("kind", "written", "cost", "maintenance"),
    [
        ("Regular/R-HT", "4/2", 4, 2),
        ("Regular", "2/pt./H", "2/pt.", "H"),
        ("Regular", "1 to 4/S", "1 to 4", "S"),
        ("Regular", "1/pt.", "1/pt.", None),
        ("Regular", "2/4/6", "2/4/6", None),
        ("Regular", "1/2", 1, 2),
        ("Area", "1/2", "1/2", None),
        ("Area", "1/10/S", "1/10", "S"),
    ],
)
def test_gcas_two_costs_are_parted_also_after_game_aid(kind, written, cost, maintenance):
    tags = f"<class>{kind}</class><castingcost>{written}</castingcost><time>2 sec.</time>"
    saved = f"<trait><name>Hush</name><level>12</level><ref>{tags}</ref></trait>"
    first, _, rest = written.partition("/")
    row = {"name": "Hush", "import": "12", "class": kind, "cost": first, "maintain": rest}
    exported = actor(
        spells=keyed(row | {"casttime": "2 sec."}), additionalresources={"importversion": "GCA5-14"}
    )
    for file in (in_gca("spells", saved), exported):
        expected = [12, kind, cost, maintenance, "2 sec.", None, None]
        assert figures(imported(file)) == {"hush": expected}


def test_game_aid_has_spells_in_its_list_or_in_items_and_loses_their_resistance():
    row = {"class": "Regular", "cost": "2", "maintain": "-", "casttime": "1 sec", "resist": ""}
    names = ("Itch", "Hush")
    inside = keyed(*(row | {"name": name, "import": 15} for name in names))
    listed = actor(spells=keyed({"name": "Tricks", "import": "", "contains": inside}))
    items = [{"name": n, "type": "spell", "system": row | {"importedLevel": 15}} for n in names]
    early = [{"name": n, "type": "spellV2", "system": {"spl": row | {"import": 15}}} for n in names]
    for file in (listed, actor() | {"items": items}, actor() | {"items": early}):
        answer = imported(file)
        assert figures(answer) == {
            "itch": [15, "Regular", 2, "-", "1 sec", None, "HT"],
            "hush": [15, "Regular", 2, "-", "1 sec", None, None],
        }
        assert warned(answer) == {("MISSING", "spells", "Hush")}


@pytest.mark.parametrize(
    "row",
    [
        missile("Fireball", "1d burn/point"),
        missile("Огненный шар", "1к обж за единицу"),
        missile("Ледянои\u0306 кинжал", "1d-1 imp/point", accuracy="3", range="30/60"),
        missile("Stone Missile", "3d+3 cr", accuracy="2", range="40/80"),
        missile("Explosive Fireball", "1d burn ex/2 points"),
        missile("Lightning", "~1d-1 burn", accuracy="3", range="50/100"),
        with_mode("Deathtouch", "Melee", "1-3", "Punch", level=12, damage="1d-3 cr +1d/point"),
        with_mode("Total Paralysis", "Melee", "5", "Punch", level=12, damage="1d-3 cr + Paralysis"),
    ],
    ids=lambda row: row["name"],
)
def test_a_known_spell_with_the_usual_figures_keeps_its_result(row):
    answer = mage(row)
    assert (result(answer), answer["warnings"]) == (None, [])


def test_a_known_spell_with_other_figures_has_them_and_keeps_its_riders():
    answer = mage(missile("Lightning", "1d+1 burn/point", accuracy="3", range="60/120"))
    own = result(answer)
    assert (own["damage"], own["range"], own["metalDr"]) == ("1d+1 burn electricity", "60/120", 1)
    assert len(own["riders"]) == 1
    assert warned(answer) == {("DERIVED", "spells", "Lightning")}


@pytest.mark.parametrize("row", [spell("Resist Fire", cost="1 per DR"), spell("Itch", "Area")])
def test_a_spell_that_only_shares_a_known_name_is_left_to_the_gm(row):
    answer = mage(row)
    assert result(answer).keys() == {"notes"}
    assert warned(answer) == {("ASSUMED", "spells", row["name"])}


@pytest.mark.parametrize(
    ("written", "cost", "damage", "energy", "assumed"),
    [
        ("1d+1 cor/point", "1-Magery", "1d+1 cor", 1, False),
        ("1d (pi ++)/point", "1-Magery", "1d pi++", 1, False),
        ("1d freezing/point", "1-Magery", "1d burn cold", 1, False),
        ("1d kb/point", "1-Magery", "1d cr nw", 1, False),
        ("1d cr ex/3 energy", "3-3xMagery", "1d cr ex", 3, False),
        ("~1d cr ex", "2 to 2xMagery", "1d cr ex", 2, True),
    ],
)
def test_another_missile_has_its_sheets_damage(written, cost, damage, energy, assumed):
    answer = mage(missile("Gob", written, cost))
    expected = {"damage": damage, "energyPerLevel": energy, "acc": "1", "range": "25/50"}
    assert result(answer) == expected
    assert warned(answer) == ({("ASSUMED", "spells", "Gob")} if assumed else set())


@pytest.mark.parametrize(
    ("kind", "cost", "level", "written", "expected", "weapon"),
    [
        ("Melee", "1-3", 12, "1d-3 cr +1d+1 burn/point", ("1d+1 burn", 1, None), (12, "1d-3 cr")),
        ("Melee", "3", 12, "1d-3 cr + Sneezing", (None, None, "Use: Sneezing"), (12, "1d-3 cr")),
        ("Area", "2", None, "1d-1 burn", ("1d-1 burn", None, None), (14, "1d-1 burn")),
        ("Area", "1-5", None, "1 point burn/point", ("1 burn", 1, None), (14, "1 burn")),
        ("Area", "2", None, "1 burn/second", (None, None, "Use: 1 burn/second"), (14, "aff")),
        ("Regular", "1-3", 9, "1d burn/point", (None, None, "Use: 1d burn/point"), (9, "1d burn")),
        ("Regular", "1-3", 9, "Blinds", (None, None, "Use: Blinds"), (9, "aff")),
    ],
)
def test_a_touch_an_area_and_a_jet(kind, cost, level, written, expected, weapon):
    answer = mage(with_mode("Gob", kind, cost, "Use", level=level, damage=written))
    assert tuple(map(result(answer).get, ("damage", "energyPerLevel", "notes"))) == expected
    (mode,) = answer["combatant"]["weapons"]
    assert (mode["id"], mode["spell"], mode["skill"], mode["damage"]) == ("gob-use", "gob", *weapon)
    assert "HIGH" not in {one["severity"] for one in answer["warnings"]}


def test_a_missile_with_no_attack_level_is_thrown_at_dx_less_4():
    (mode,) = mage(missile("Fireball", "1d burn/point", level=None))["combatant"]["weapons"]
    assert mode["skill"] == 6


def test_a_gca_missile_is_read_from_its_mode():
    mode = (
        "<chardamage>~1d+1</chardamage><chardamtype>cor</chardamtype><characc>2</characc>"
        "<charrangehalfdam>20</charrangehalfdam><charrangemax>40</charrangemax>"
        "<charskillscore>12</charskillscore>"
    )
    row = (
        "<trait><name>Gob</name><level>14</level><class>Missile</class><castingcost>1 to Magery#"
        f"</castingcost><attackmodes><attackmode>{mode}</attackmode></attackmodes></trait>"
    )
    expected = {"damage": "1d+1 cor", "energyPerLevel": 1, "acc": "2", "range": "20/40"}
    assert result(imported(in_gca("spells", row))) == expected


def test_a_spells_weapon_is_used_only_by_name_and_cast_pays_for_it():
    who = mage(missile("Fireball", "1d burn/point"))["combatant"]
    action = {"actor": who["id"], "target": "orc", "distance": 2}
    with pytest.raises(Refusal):
        resolved("shoot", action, who, {"id": "orc"})
    shot = resolved("shoot", action | {"weapon": "fireball"}, who, {"id": "orc"})
    dice = {"rolls": [{"key": "cast", "faces": [3, 3, 3]}], "seed": "a"}
    action |= {"spell": "fireball", "energy": 3}
    cast = resolved("cast", action, who, {"id": "orc"}, dice=dice)
    assert cast["outcome"]["paid"] == 3
    for ruling in (shot, cast):
        assert next(roll["score"] for roll in ruling["rolls"] if roll["key"] == "attack") == 13


def traits_of(file):
    return {one["name"]: one["level"] for one in imported(file)["combatant"]["traits"]}


@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("Magery", 3, {"MAGERY": 3}),
        ("Magery", None, {"MAGERY_0": 1}),
        ("Magery", 0, {"MAGERY_0": 1}),
        ("Magery 0", 1, {"MAGERY_0": 1}),
        ("Ritual Magery", 2, {"MAGERY": 2}),
        ("Ritual Magery 0", None, {"MAGERY_0": 1}),
        ("Power Investiture (Druidic)", 2, {"POWER_INVESTITURE": 2}),
        ("Magic Resistance", 4, {"MAGIC_RESISTANCE": 4}),
        ("Energy Reserve (Magical)", 5, {"ENERGY_RESERVE": 5}),
        ("Energy Reserve (Psi)", 5, {}),
    ],
)
def test_a_casters_traits(name, level, expected):
    shown = name if level is None or name.endswith("0") else f"{name} {level}"
    for file in (
        gcs(traits=[{"name": name, "levels": level, "can_level": True}]),
        actor(ads=keyed({"name": shown})),
        in_gca("advantages", f"<trait><name>{name}</name><level>{level or 0}</level></trait>"),
    ):
        assert traits_of(file) == expected


def test_a_limit_on_magery_is_mentioned_in_a_casting_and_not_in_a_fight():
    limited = {"name": "Magery", "levels": 2, "modifiers": [{"name": "One College"}]}
    who = mage(spell("Hush"), traits=[limited])["combatant"]
    cast = resolved("cast", {"actor": who["id"], "spell": "hush"}, who)
    hurt = resolved("damage", {"target": who["id"], "damage": "1 cr"}, who)
    assert ["One College" in str(ruling["steps"]) for ruling in (cast, hurt)] == [True, False]


def test_a_pool_gives_the_reserves_size_and_what_is_spent():
    pool, trait = {"er": {"value": 6, "current": 2}}, {"name": "Energy Reserve", "levels": 4}
    trackers = (
        {"name": "Energy Reserve", "max": 6, "value": 2},
        {"alias": "er", "initialValue": "6", "currentValue": 4, "isAccumulator": True},
    )
    actors = [actor(additionalresources={"tracker": keyed(one)}) for one in trackers]
    for file in (gcs(pool), gcs(pool, traits=[trait]), *actors):
        assert traits_of(file) == {"ENERGY_RESERVE": 6}
        assert imported(file)["combatant"]["magic"]["reserveSpent"] == 4
    assert traits_of(gcs(pool, traits=[{"name": "Energy Reserve (Chi)", "levels": 6}])) == {}


def test_a_pool_of_the_tables_own_is_warned_of():
    assert warned(mage(spell("Hush"), scores={"mp": 20})) == {("NOT_APPLIED", "spells", "mp")}


def test_odd_rows_are_read_or_warned_of():
    rows = [spell("", cost="x" * 500), spell("A", cost=["1", "3"], level=5000), spell("B", {})]
    answer = mage(*rows, spell("C", cost="1\ufffd3"))
    assert list(figures(answer)) == ["spell", "a", "b", "c"]
    assert figures(answer)["c"][2] == "1-3"
    assert ("OUT_OF_RANGE", "spells[1].skill", "5000") in warned(answer)


def test_an_imported_caster_goes_back_in_over_every_transport(gurps):
    who = mage(spell("Hush", "Area", "1/2", maintenance_cost="Half"))["combatant"]
    action = {"actor": who["id"], "spell": "hush", "radius": 6}
    assert gurps("cast", action, [who], {"cast": 9}).outcome["paid"] == 3


@pytest.mark.parametrize(
    ("name", "damage", "is_other"),
    [
        ("Create Fire", "1d-1 burn", False),
        ("Create Fire", "2d burn", True),
        ("Fire Cloud", "1 point burn/point", False),
        ("Fire Cloud", "1 burn/second", False),
        ("Fire Cloud", "1d burn/second", True),
    ],
)
def test_other_dice_for_a_known_fire_are_told_to_the_gm(name, damage, is_other):
    answer = mage(with_mode(name, "Area", "2", "Area", damage=damage))
    assert (result(answer) or {}).get("notes") == (damage if is_other else None)
    assert any(name in one["message"] for one in answer["warnings"]) == is_other
