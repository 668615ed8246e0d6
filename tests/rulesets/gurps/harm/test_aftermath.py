"""Shock, knockback, knockdown and death."""

import pytest

HIGH_PAIN = [{"name": "HIGH_PAIN_THRESHOLD"}]
LOW_PAIN = [{"name": "LOW_PAIN_THRESHOLD"}]


def hit(referee, damage, location="TORSO", rolls=None, critical=False, **bob):
    action = {"target": "bob", "damage": damage, "location": location, "critical": critical}
    return referee("damage", action, [{"id": "bob", **bob}], rolls)


@pytest.mark.parametrize(
    ("damage", "location", "bob", "shock"),
    [
        ("3 pi", "TORSO", {}, 3),
        ("3 pi", "TORSO", {"shock": 2}, 4),
        ("3 pi", "TORSO", {"traits": HIGH_PAIN}, 0),
        ("3 pi", "TORSO", {"traits": LOW_PAIN}, 6),
        ("5 cr", "GROIN", {}, 8),
        ("5 cr", "GROIN", {"male": False}, 4),
        ("8 pi", "TORSO", {"hp": 30}, 2),
    ],
)
def test_shock(gurps, damage, location, bob, shock):
    assert hit(gurps, damage, location, **bob).who("bob")["shock"] == shock


@pytest.mark.parametrize(
    ("damage", "location", "bob", "score"),
    [
        ("1 pi", "VITALS", {"hp": 14}, 10),
        ("3 pi", "VITALS", {"hp": 14}, 5),
        ("6 pi", "TORSO", {}, 10),
        ("4 pi", "SKULL", {}, 0),
        ("6 cr", "GROIN", {}, 5),
        ("6 cr", "GROIN", {"male": False}, 10),
        ("6 pi", "TORSO", {"traits": HIGH_PAIN}, 13),
        ("6 pi", "TORSO", {"traits": LOW_PAIN}, 6),
    ],
)
def test_only_a_major_wound_takes_the_locations_knockdown_penalty(
    gurps, damage, location, bob, score
):
    assert hit(gurps, damage, location, **bob).roll("knockdown.bob")["score"] == score


@pytest.mark.parametrize("location", ["TORSO", "GROIN"])
def test_a_minor_wound_elsewhere_needs_no_knockdown_roll(gurps, location):
    assert hit(gurps, "5 pi", location).roll_keys == ["damage"]


@pytest.mark.parametrize(
    ("rolled", "conditions", "posture", "sword"),
    [
        (10, [], "STANDING", "READY"),
        (14, ["STUNNED"], "LYING", "DROPPED"),
        (15, ["UNCONSCIOUS"], "LYING", "DROPPED"),
    ],
)
def test_knockdown(gurps, rolled, conditions, posture, sword):
    weapons = [{"id": "sword"}, {"id": "teeth", "natural": True}]
    bob = hit(gurps, "6 pi", rolls={"knockdown": rolled}, weapons=weapons).who("bob")
    assert (bob["conditions"], bob["posture"]) == (conditions, posture)
    assert [weapon["readiness"] for weapon in bob["weapons"]] == [sword, "READY"]


def test_staying_up_takes_the_best_skill_and_one_off_for_each_further_yard(gurps):
    judo = [{"name": "Judo", "level": 13}]
    ruling = hit(gurps, "24 cr", rolls={"knockback": 12}, armor=[{"dr": 30}], skills=judo)
    assert (ruling.outcome["knockback"], ruling.roll("knockback.bob")["score"]) == (3, 11)
    assert ruling.who("bob")["posture"] == "LYING"


@pytest.mark.parametrize(("bob", "yards"), [({"st": 3}, 8), ({"st": 0, "hp": 6}, 2)])
def test_knockback_of_the_weak_and_of_objects(gurps, bob, yards):
    assert hit(gurps, "8 cr", **bob).outcome["knockback"] == yards


@pytest.mark.parametrize(("damage", "checks"), [(19, 0), (20, 1), (39, 2), (59, 4), (60, 0)])
def test_one_death_check_for_each_threshold_crossed(gurps, damage, checks):
    ruling = hit(gurps, f"{damage} pi", rolls={f"death.{n}": 10 for n in range(1, 5)})
    assert sum(key.startswith("death") for key in ruling.roll_keys) == checks
    assert ("DEAD" in ruling.who("bob")["conditions"]) == (damage == 60)


@pytest.mark.parametrize(("rolled", "fate"), [(10, []), (12, ["MORTALLY_WOUNDED"]), (13, ["DEAD"])])
def test_failing_a_death_check(gurps, rolled, fate):
    ruling = hit(gurps, "1 pi", rolls={"death.bob": rolled}, currentHp=-9)
    assert ruling.who("bob")["conditions"] == fate


def test_a_threshold_that_was_crossed_before_is_not_rolled_again(gurps):
    assert hit(gurps, "1 pi", currentHp=-10).roll_keys == ["damage"]


def test_ten_times_hp_below_zero_destroys_the_body(gurps):
    assert hit(gurps, "110 pi").who("bob")["conditions"] == ["DEAD", "DESTROYED"]


@pytest.mark.parametrize(("rolled", "kept"), [(10, True), (11, False)])
def test_keeping_aim_when_injured_takes_a_will_roll(gurps, rolled, kept):
    aim = {"target": "ann", "seconds": 2}
    ruling = hit(gurps, "1 pi", rolls={"keep-aim": rolled}, aim=aim, will=10, traits=HIGH_PAIN)
    assert bool(ruling.who("bob")["aim"]) == kept


def test_a_critical_eight_doubles_shock_and_numbs_a_limb(gurps):
    bob = hit(gurps, "3 cr", "LEFT_ARM", {"critical": 8}, critical=True, ht=12).who("bob")
    assert (bob["shock"], bob["numb"]) == (6, [{"location": "LEFT_ARM", "seconds": 4}])


@pytest.mark.parametrize(("arm", "sword"), [("RIGHT_ARM", "DROPPED"), ("LEFT_ARM", "READY")])
def test_a_crippled_arm_lets_go_of_its_weapon(gurps, arm, sword):
    bob = {"id": "bob", "weapons": [{"id": "sword", "reach": 1}]}
    action = {"target": "bob", "damage": "6 pi", "location": arm}
    ruling = gurps("damage", action, [bob], {"knockdown": 8})
    assert ruling.who("bob")["weapons"][0]["readiness"] == sword


def test_a_numbed_leg_gives_way(gurps):
    action = {"target": "bob", "damage": "2 pi", "location": "LEFT_LEG", "critical": True}
    assert (
        gurps("damage", action, [{"id": "bob"}], {"critical": 8}).who("bob")["posture"] == "LYING"
    )


@pytest.mark.parametrize(("rolled", "left"), [(7, 2), (8, 0)])
def test_any_injury_may_break_concentration(gurps, rolled, left):
    bob = {"id": "bob", "maneuver": "CONCENTRATE", "concentration": 2}
    ruling = gurps("damage", {"target": "bob", "damage": "2 pi"}, [bob], {"concentration": rolled})
    assert ruling.who("bob")["concentration"] == left
