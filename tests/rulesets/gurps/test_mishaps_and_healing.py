"""Follow-up damage, falls, collisions, healing and the GM's edits."""

import pytest

from tests.support.referees import Library

gurps = Library("gurps")


def on_bob(kind, bob=None, rolls=None, off=(), **action):
    combatants = [{"id": "bob", **(bob or {})}]
    return gurps(kind, {"target": "bob", **action}, combatants, rolls, rules={"off": off})


@pytest.mark.parametrize(
    ("follow_up", "rolled", "hp", "fp"),
    [
        ("2 burn", 3, 10, 10),
        ("2 burn", 5, 5, 10),
        ("5 burn", 3, 8, 10),
        ("5 tox", 3, 10, 10),
        ("4 fat", 5, 7, 6),
    ],
)
def test_follow_up_damage_ignores_dr_only_behind_a_carrier_that_penetrates(
    follow_up, rolled, hp, fp
):
    armor, rolls = {"armor": [{"dr": 3}]}, {"damage": [rolled]}
    ruling = on_bob("damage", armor, rolls, damage="1d cut", followUp=follow_up)
    bob = ruling.who("bob")
    assert (bob["currentHp"], bob["currentFp"], ruling.outcome["injury"]) == (hp, fp, 10 - hp)


@pytest.mark.parametrize(
    ("action", "velocity", "dice"),
    [
        ({"height": 17}, 19, "4d"),
        ({"height": 17, "surface": "SOFT"}, 19, "2d"),
        ({"height": 1, "surface": "SOFT"}, 5, "1d-2"),
        ({"height": 4, "surface": "SOFT"}, 9, "1d-1"),
        ({"height": 10_000}, 100, "20d"),
    ],
)
def test_falling_damage(action, velocity, dice):
    ruling = on_bob("fall", **action)
    assert (ruling.outcome["velocity"], ruling.roll("damage")["dice"]) == (velocity, dice)
    assert ruling.who("bob")["posture"] == "LYING"


def test_acrobatics_takes_five_yards_off():
    acrobat = {"skills": [{"name": "Acrobatics", "level": 12}]}
    assert on_bob("fall", acrobat, {"acrobatics": 12}, height=17).outcome["velocity"] == 16
    assert on_bob("fall", acrobat, {"acrobatics": 12}, height=5).outcome["wound"] is None


def test_rigid_armor_is_flexible_in_a_fall():
    ruling = on_bob("fall", {"armor": [{"dr": 10}]}, {"damage": [2, 2, 3, 3]}, height=17)
    assert (ruling.outcome["injury"], ruling.outcome["wound"]["bluntTrauma"]) == (2, True)


@pytest.mark.parametrize(("off", "dr"), [([], 10), (["house.collision-dr-cap"], 18)])
def test_armor_and_a_net_give_at_most_dr_ten(off, dr):
    ruling = on_bob("fall", {"armor": [{"dr": 8}]}, off=off, height=17, elasticDr=10)
    assert ruling.outcome["wound"]["effectiveDr"] == dr


def damage_dice(ruling):
    return [roll["dice"] for roll in ruling["rolls"] if roll["key"].startswith("damage")]


@pytest.mark.parametrize(
    ("angle", "dice"),
    [("HEAD_ON", ["6d", "6d"]), ("REAR_END", ["2d", "2d"]), ("SIDE_ON", ["4d", "4d"])],
)
def test_the_slower_body_deals_no_more_dice_than_the_faster(angle, dice):
    action = {"striker": "a", "target": "b", "velocity": 20, "targetVelocity": 10, "angle": angle}
    assert (
        damage_dice(gurps("collide", action, [{"id": "a", "hp": 20}, {"id": "b", "hp": 50}]))
        == dice
    )


def test_a_much_larger_striker_overruns_for_the_thrust_of_half_its_hp():
    car = {"id": "car", "st": 60, "sm": 2, "vehicle": {}}
    ruling = gurps(
        "collide", {"striker": "car", "target": "bob", "velocity": 10}, [car, {"id": "bob"}]
    )
    assert damage_dice(ruling) == ["6d", "3d", "1d"]


def test_a_breakable_obstacle_limits_the_damage_and_a_belt_protects():
    action = {"striker": "car", "velocity": 20, "obstacle": {"hp": 10, "dr": 2}}
    action["occupants"] = [{"target": "bob", "restraint": "SEAT_BELT"}]
    ruling = gurps("collide", action, [{"id": "car", "st": 50, "vehicle": {}}, {"id": "bob"}])
    car, bob = (victim["wounds"][0] for victim in ruling.outcome["victims"])
    assert (damage_dice(ruling), car["basicDamage"], bob["effectiveDr"]) == (["20d", "4d"], 12, 5)


def test_healing_stops_at_the_maximum_and_ends_only_what_it_is_told():
    hurt = {"currentHp": 4, "conditions": ["STUNNED", "DEAFENED"], "crippled": ["LEFT_ARM"]}
    ruling = on_bob("heal", hurt, hp=20, ends=["STUNNED"])
    bob = ruling.who("bob")
    assert (ruling.outcome["hp"], bob["conditions"], bob["crippled"]) == (
        6,
        ["DEAFENED"],
        ["LEFT_ARM"],
    )


def test_a_mended_throat_gives_the_voice_back():
    bob = on_bob("heal", {"conditions": ["MUTE"], "crippled": ["NECK"]}, mends=["NECK"]).who("bob")
    assert (bob["conditions"], bob["crippled"]) == ([], [])


def test_the_dead_are_not_healed():
    dead = [{"id": "bob", "conditions": ["DEAD"]}]
    assert gurps.forbidding_rule("heal", {"target": "bob", "hp": 1}, dead) == "gurps.healing"


@pytest.mark.parametrize(
    ("rolled", "duration", "months", "mends"),
    [(10, "TEMPORARY", 0, True), (11, "LASTING", 4, False), (18, "PERMANENT", 0, False)],
)
def test_only_temporary_crippling_ends_at_full_hp(rolled, duration, months, mends):
    hurt, rolls = {"currentHp": 4, "crippled": ["LEFT_ARM"]}, {"recovery": rolled, "months": [4]}
    ruling = on_bob("crippling-duration", hurt, rolls, location="LEFT_ARM")
    assert ruling.outcome == {"duration": duration, "months": months}
    assert on_bob("heal", ruling.who("bob"), hp=6).outcome["mended"] == ["LEFT_ARM"] * mends


@pytest.mark.parametrize(("rolled", "dead"), [(10, False), (11, True)])
def test_a_mortal_wound_kills_on_a_failed_roll(rolled, dead):
    ruling = on_bob("mortal-wound", {"conditions": ["MORTALLY_WOUNDED"]}, {"death": rolled})
    assert ("DEAD" in ruling.who("bob")["conditions"]) == dead


def test_an_edit_changes_only_what_it_names_and_runs_no_rule():
    gun = {"weapons": [{"id": "gun", "shots": 8}], "shock": 2}
    ruling = on_bob("edit", gun, currentHp=-15, weapons=[{"id": "gun", "loaded": 3}])
    bob = ruling.who("bob")
    assert (bob["currentHp"], bob["weapons"][0]["loaded"], bob["shock"]) == (-15, 3, 2)
    assert (ruling["rolls"], ruling.outcome["changed"]) == ([], ["currentHp", "weapons"])


@pytest.mark.parametrize(
    ("change", "field"),
    [({"currentHp": 11}, "action.currentHp"), ({"crippled": ["WING"]}, "action.crippled[0]")],
)
def test_an_edit_cannot_make_an_invalid_combatant(change, field):
    refusal = gurps.refusal("edit", {"target": "bob", **change}, [{"id": "bob"}])
    assert (refusal["status"], refusal["field"]) == (400, field)


def test_an_edit_sets_attributes_and_skills_that_later_rolls_use():
    ruling = on_bob("edit", st=14, ht=12, hp=8, skills=[{"name": "Stealth", "level": 13}])
    bob = ruling.who("bob")
    assert (bob["st"], bob["ht"], bob["hp"], bob["currentHp"], bob["fp"]) == (14, 12, 8, 8, 10)
    check = gurps("check", {"actor": "bob", "skill": "Stealth"}, ruling.combatants)
    assert check.roll("check")["score"] == 13


@pytest.mark.parametrize(("given", "hurt"), [({}, ["car", "bob"]), ({"occupants": []}, ["car"])])
def test_those_aboard_share_a_crash_into_a_wall(given, hurt):
    car = {"id": "car", "st": 50, "vehicle": {"operator": "bob", "occupants": ["absent"]}}
    ruling = gurps("collide", {"striker": "car", "velocity": 10, **given}, [car, {"id": "bob"}])
    assert [one["target"] for one in ruling.outcome["victims"] if one["injury"]] == hurt


def test_a_lasting_injury_mends_when_its_months_have_passed():
    lasting = {"crippled": ["LEFT_ARM"], "recoveries": [{"location": "LEFT_ARM", "months": 4}]}
    waiting = on_bob("heal", {"currentHp": 4, **lasting}, months=3).who("bob")
    assert (waiting["crippled"], waiting["recoveries"][0]["months"]) == (["LEFT_ARM"], 1)
    mended = on_bob("heal", waiting, months=1).who("bob")
    assert (mended["crippled"], mended["recoveries"]) == ([], [])
