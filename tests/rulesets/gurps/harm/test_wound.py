"""From damage to injury. The first two tables are what public GURPS tools give."""

import pytest

FIGURES = ("effectiveDr", "penetrating", "woundingModifier", "injury", "shock", "knockback")


def hit(referee, damage, location="TORSO", bob=None, rolls=None, rules=None, **action):
    action = {"target": "bob", "damage": damage, "location": location, **action}
    return referee("damage", action, [{"id": "bob", **(bob or {})}], rolls, rules=rules)


@pytest.mark.parametrize(
    ("damage", "location", "dr", "flexible", "hp", "figures", "marks"),
    [
        ("7 cr", "TORSO", 2, False, 10, (2, 5, 1, 5, 4, 0), ""),
        ("7 cut", "TORSO", 2, False, 10, (2, 5, 1.5, 7, 4, 0), "major"),
        ("7 pi-", "TORSO", 2, False, 10, (2, 5, 0.5, 2, 2, 0), ""),
        ("7 pi", "TORSO", 2, False, 10, (2, 5, 1, 5, 4, 0), ""),
        ("7 pi++", "TORSO", 2, False, 10, (2, 5, 2, 10, 4, 0), "major"),
        ("7 burn", "TORSO", 2, False, 10, (2, 5, 1, 5, 4, 0), ""),
        ("2 cr", "SKULL", 0, False, 10, (2, 0, 4, 0, 0, 0), ""),
        ("8(2) pi", "SKULL", 4, False, 10, (3, 5, 4, 20, 4, 0), "major"),
        ("4 cor", "FACE", 0, False, 10, (0, 4, 1.5, 6, 4, 0), "major"),
        ("6 cr", "FACE", 0, False, 10, (0, 6, 1, 6, 4, 0), "major"),
        ("5 cut", "NECK", 1, False, 10, (1, 4, 2, 8, 4, 0), "major"),
        ("3 imp", "NECK", 0, False, 10, (0, 3, 2, 6, 4, 0), "major"),
        ("3 pi-", "VITALS", 0, False, 10, (0, 3, 3, 9, 4, 0), "major"),
        ("4 imp", "VITALS", 0, False, 10, (0, 4, 3, 12, 4, 0), "major"),
        ("4 imp", "GROIN", 1, False, 10, (1, 3, 2, 6, 4, 0), "major"),
        ("5 imp", "ARM", 0, False, 10, (0, 5, 1, 5, 4, 0), ""),
        ("4 cut", "LEG", 0, False, 10, (0, 4, 1.5, 6, 4, 0), "crippled major"),
        ("20 pi", "LEG", 0, False, 11, (0, 20, 1, 6, 4, 0), "crippled major"),
        ("8 pi", "HAND", 0, False, 10, (0, 8, 1, 4, 4, 0), "crippled major"),
        ("4 cr", "FOOT", 0, False, 12, (0, 4, 1, 4, 4, 0), ""),
        ("15(2) pi", "TORSO", 12, False, 10, (6, 9, 1, 9, 4, 0), "major"),
        ("15(4) pi", "TORSO", 12, False, 10, (3, 12, 1, 12, 4, 0), "major"),
        ("10(0.5) pi+", "TORSO", 3, False, 10, (6, 4, 1.5, 6, 4, 0), "major"),
        ("5(0.5) pi+", "TORSO", 0, False, 10, (1, 4, 1.5, 6, 4, 0), "major"),
        ("12 pi", "TORSO", 12, True, 10, (12, 0, 1, 1, 1, 0), ""),
        ("10 cr", "TORSO", 12, True, 10, (12, 0, 1, 2, 2, 1), ""),
        ("17 cr", "TORSO", 20, False, 10, (20, 0, 1, 0, 0, 2), ""),
        ("8 cut", "TORSO", 8, False, 10, (8, 0, 1.5, 0, 0, 1), ""),
        ("7 pi", "TORSO", 0, False, 20, (0, 7, 1, 7, 3, 0), ""),
        ("10(2) pi", "TORSO", 5, False, 10, (2, 8, 1, 8, 4, 0), "major"),
        ("3 pi-", "TORSO", 2, False, 10, (2, 1, 0.5, 1, 1, 0), ""),
        ("5(0.2) pi", "TORSO", 0, False, 10, (1, 4, 1, 4, 4, 0), ""),
    ],
)
def test_injury_by_the_book(gurps, damage, location, dr, flexible, hp, figures, marks):
    bob = {"st": hp, "armor": [{"dr": dr, "flexible": flexible}]}
    wound = hit(gurps, damage, location, bob, rules={"preset": "BOOK"}).outcome
    assert tuple(wound[name] for name in FIGURES) == figures
    assert (wound["crippled"], wound["majorWound"]) == ("crippled" in marks, "major" in marks)


@pytest.mark.parametrize(
    ("total", "location"),
    [
        (4, "SKULL"),
        (5, "FACE"),
        (7, "RIGHT_LEG"),
        (8, "RIGHT_ARM"),
        (10, "TORSO"),
        (11, "GROIN"),
        (13, "LEFT_LEG"),
        (14, "LEFT_LEG"),
        (16, "RIGHT_FOOT"),
        (17, "NECK"),
        (12, "LEFT_ARM"),
        (15, "RIGHT_HAND"),
    ],
)
def test_random_location(gurps, total, location):
    ruling = hit(gurps, "1 cr", "RANDOM", rolls={"location": total, "side": [3]})
    assert ruling.outcome["location"] == location


def test_four_to_six_is_the_left_side(gurps):
    ruling = hit(gurps, "1 cr", "RANDOM", rolls={"location": 15, "side": [4]})
    assert ruling.outcome["location"] == "LEFT_HAND"


def test_a_random_hit_on_the_face_from_behind_strikes_the_skull(gurps):
    ruling = hit(gurps, "1 cr", "RANDOM", rolls={"location": 5}, fromBehind=True)
    assert ruling.outcome["location"] == "SKULL"


def test_a_divisor_survives_parsing(gurps):
    wound = hit(gurps, "2d-1(2) cut", bob={"armor": [{"dr": 5}]}, rolls={"damage": [3, 4]}).outcome
    assert (wound["basicDamage"], wound["effectiveDr"], wound["injury"]) == (6, 2, 6)


@pytest.mark.parametrize(("kind", "basic"), [("cr", 0), ("cut", 1), ("pi", 1)])
def test_only_crushing_damage_can_be_nothing(gurps, kind, basic):
    assert hit(gurps, f"1d-3 {kind}", rolls={"damage": [1]}).outcome["basicDamage"] == basic


@pytest.mark.parametrize(
    ("damage", "injury", "crippled", "destroyed"),
    [(5, 5, False, False), (6, 6, True, False), (11, 6, True, False), (12, 6, True, True)],
)
def test_an_arm_takes_no_more_than_cripples_it(gurps, damage, injury, crippled, destroyed):
    ruling = hit(gurps, f"{damage} pi", "LEFT_ARM")
    wound, bob = ruling.outcome, ruling.who("bob")
    assert (wound["injury"], wound["crippled"], wound["destroyed"]) == (injury, crippled, destroyed)
    assert (bob["crippled"], bob["destroyed"]) == (
        ["LEFT_ARM"] * crippled,
        ["LEFT_ARM"] * destroyed,
    )


def test_the_answer_says_why_an_injury_was_capped(gurps):
    ruling = hit(gurps, "9 pi", "LEFT_LEG", {"hp": 12})
    assert ruling.who("bob")["currentHp"] == 12 - 7
    assert any("9 is capped at 7" in step["text"] for step in ruling["steps"])


def test_an_eye_is_crippled_but_its_injury_is_not_capped(gurps):
    wound = hit(gurps, "3 imp", "EYE").outcome
    assert (wound["effectiveDr"], wound["injury"], wound["crippled"]) == (0, 12, True)


@pytest.mark.parametrize(
    ("body", "damage", "location", "injury"),
    [
        ("UNLIVING", "6 pi", "VITALS", 18),
        ("UNLIVING", "8 pi", "SKULL", 24),
        ("UNLIVING", "6 pi", "TORSO", 2),
        ("UNLIVING", "6 pi+", "LEFT_ARM", 3),
        ("HOMOGENOUS", "10 pi", "TORSO", 2),
        ("HOMOGENOUS", "10 imp", "VITALS", 5),
        ("DIFFUSE", "10 imp", "TORSO", 1),
        ("DIFFUSE", "10 cut", "TORSO", 2),
        ("LIVING", "4 burn tbb", "VITALS", 8),
        ("LIVING", "4 tox", "SKULL", 4),
        ("LIVING", "4 cr", "NECK", 6),
    ],
)
def test_wounding_depends_on_the_body(gurps, body, damage, location, injury):
    assert hit(gurps, damage, location, {"injuryTolerance": body}).outcome["injury"] == injury


@pytest.mark.parametrize(("damage", "penetrating"), [("10 pi", 0), ("10 pi+", 0), ("10 cr", 6)])
def test_split_dr(gurps, damage, penetrating):
    vest = {"dr": 4, "against": [{"types": ["PIERCING", "CUTTING"], "dr": 12}]}
    assert hit(gurps, damage, bob={"armor": [vest]}).outcome["penetrating"] == penetrating


@pytest.mark.parametrize(
    ("location", "dr"), [("TORSO", 6), ("VITALS", 6), ("LEFT_ARM", 3), ("FACE", 1)]
)
def test_layers_add_up_where_they_cover(gurps, location, dr):
    armor = [{"dr": 1}, {"dr": 5, "locations": ["TORSO"]}, {"dr": 2, "locations": ["ARM"]}]
    assert hit(gurps, "1 pi", location, {"armor": armor}).outcome["effectiveDr"] == dr


def test_only_what_passes_rigid_armor_causes_blunt_trauma(gurps):
    armor = [{"dr": 10}, {"dr": 10, "flexible": True}]
    assert hit(gurps, "19 cr", bob={"armor": armor}).outcome["injury"] == 1


def test_a_divisor_and_a_chink_multiply(gurps):
    ruling = hit(gurps, "8(2) pi", bob={"armor": [{"dr": 12}]}, chinks=True)
    assert ruling.outcome["effectiveDr"] == 3
    assert "house.divisors-multiply" in ruling.step_rules


def test_fatigue_costs_fp_wherever_it_lands(gurps):
    bob = hit(gurps, "4 fat", "SKULL").who("bob")
    assert (bob["currentHp"], bob["currentFp"], bob["shock"]) == (10, 6, 0)


def test_crushing_damage_cannot_reach_the_vitals(gurps):
    action = {"target": "bob", "damage": "4 cr", "location": "VITALS"}
    assert gurps.forbidding_rule("damage", action, [{"id": "bob"}]) == "gurps.hit-location"


def test_swing_damage_comes_from_the_attackers_st(gurps):
    action = {"target": "bob", "attacker": "orc", "damage": "sw+2 cut"}
    ruling = gurps("damage", action, [{"id": "bob"}, {"id": "orc", "st": 13}])
    assert ruling.roll("damage")["dice"] == "2d+1"


@pytest.mark.parametrize(
    ("location", "row", "basic", "dr"),
    [
        ("TORSO", 3, 21, 5),
        ("TORSO", 4, 7, 2),
        ("TORSO", 5, 14, 5),
        ("TORSO", 6, 12, 5),
        ("TORSO", 10, 7, 5),
        ("FACE", 3, 12, 0),
        ("FACE", 17, 7, 3),
    ],
)
def test_critical_tables(gurps, location, row, basic, dr):
    rolls = {"critical": row, "damage": [3, 4]}
    wound = hit(gurps, "2d cr", location, {"armor": [{"dr": 5}]}, rolls, critical=True).outcome
    assert (wound["basicDamage"], wound["effectiveDr"]) == (basic, dr)


def test_a_throat_wound_takes_the_voice_and_is_not_capped(gurps):
    ruling = hit(gurps, "3 cut", "NECK", rolls={"knockdown": 10})
    assert (ruling.outcome["injury"], ruling.outcome["crippled"]) == (6, True)
    assert ruling.who("bob")["conditions"] == ["MUTE"]
    assert hit(gurps, "9 cut", "NECK").outcome["injury"] == 18


@pytest.mark.parametrize(
    ("damage", "off"), [("3 cut", ["house.throat-wound"]), ("2 cut", []), ("6 cr", [])]
)
def test_other_neck_wounds_leave_the_voice(gurps, damage, off):
    ruling = hit(gurps, damage, "NECK", rules={"off": off})
    assert not ruling.outcome["crippled"]
    assert "MUTE" not in ruling.who("bob")["conditions"]


def test_the_answer_echoes_the_damage_that_it_understood(gurps):
    assert hit(gurps, "2к6−1 (2) реж").outcome["damage"] == "2d-1(2) cut"


@pytest.mark.parametrize(
    ("damage", "more", "dr", "injury"),
    [
        ("12 pi", {"chinks": True}, 12, 0),
        ("12(2) pi", {}, 7, 5),
        ("12(2) pi", {"chinks": True}, 6, 6),
    ],
)
def test_a_divisor_counts_against_cover_and_a_chink_does_not(gurps, damage, more, dr, injury):
    outcome = hit(gurps, damage, bob={"armor": [{"dr": 4}]}, cover={"dr": 10}, **more).outcome
    assert (outcome["effectiveDr"], outcome["injury"]) == (dr, injury)


@pytest.mark.parametrize(("dr", "yards"), [(100, 0), (8, 1)])
def test_only_what_passes_cover_knocks_back(gurps, dr, yards):
    assert hit(gurps, "16 cr", cover={"dr": dr}).outcome["knockback"] == yards


@pytest.mark.parametrize("row", [3, 8])
def test_a_critical_hit_that_cover_stops_does_nothing(gurps, row):
    ruling = hit(gurps, "2 pi", "SKULL", rolls={"critical": row}, critical=True, cover={"dr": 100})
    assert (ruling.outcome["injury"], ruling["events"]) == (0, [])
