"""Traits that change a wound: Vulnerability, Injury Tolerance, Immunity, build."""

import pytest

from tests.support.bodies import bob, hit, rolls_after, trait
from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import request

UNLIVING = {"injuryTolerance": "UNLIVING"}
DIFFUSE = {"injuryTolerance": "DIFFUSE"}
REDUCED = trait("DAMAGE_REDUCTION", 2)
GUN = {"id": "gun", "damage": "1d+1 pi", "skill": 18, "range": "100/1000"}


def weak(level, *sources):
    return trait("VULNERABILITY", level, *sources)


def immune(*sources):
    return trait("IMMUNITY", 1, *sources)


def dr(points, **more):
    return {"armor": [{"dr": points, **more}]}


@pytest.mark.parametrize(
    ("who", "damage", "location", "injury"),
    [
        (bob(weak(2, "CUTTING"), **dr(2)), "7 cut", "TORSO", 15),
        (bob(weak(2, "CRUSHING"), **dr(2)), "7 cut", "TORSO", 7),
        (bob(weak(2, "CUTTING"), weak(4, "SILVER")), "2 cut silver", "TORSO", 12),
        (bob(weak(4, "SILVER")), "2 cut silver-coated", "TORSO", 9),
        (bob(weak(2, "SILVER")), "4 cr silver-coated", "TORSO", 6),
        (bob(weak(2, "CRUSHING"), **dr(10, flexible=True)), "10 cr", "TORSO", 2),
        (bob(weak(2, "COLD")), "3 fat cold", "TORSO", 6),
        (bob(trait("VULNERABILITY_FATIGUE_ONLY", 2, "COLD")), "3 fat cold", "TORSO", 6),
        (bob(trait("VULNERABILITY_FATIGUE_ONLY", 2, "COLD")), "3 burn cold", "TORSO", 3),
        (bob(weak(2, "FIRE")), "4 pi inc", "TORSO", 6),
        (bob(weak(3, "WIND"), **DIFFUSE), "5 cr wind", "TORSO", 2),
        (bob(REDUCED, **dr(3)), "14 cr", "TORSO", 6),
        (bob(REDUCED, **dr(20, flexible=True)), "15 cr", "TORSO", 2),
        (bob(REDUCED, **DIFFUSE), "13 cr", "TORSO", 1),
        (bob(REDUCED), "20 cr", "LEFT_ARM", 6),
        (bob(trait("DAMAGE_REDUCTION", 4, "FIRE")), "8 cr", "TORSO", 8),
        (bob(trait("DAMAGE_REDUCTION", 4, "FIRE")), "9 burn", "TORSO", 3),
        (bob(effects=[{"id": "damage-reduction", "level": 3}]), "7 cr", "TORSO", 3),
        (bob(**UNLIVING), "9 pi", "VITALS", 27),
        (bob("NO_VITALS", **UNLIVING), "9 pi", "VITALS", 3),
        (bob("NO_BRAIN"), "6 cr", "SKULL", 4),
        (bob("NO_BRAIN"), "4 cor", "EYE", 6),
        (bob("NO_BRAIN", **UNLIVING), "11 pi", "SKULL", 3),
        (bob("NO_HEAD"), "3 pi", "EYE", 3),
        (bob(**DIFFUSE), "13 burn", "TORSO", 2),
        (bob(immune("POISON")), "5 tox", "TORSO", 0),
        (bob(immune("POISON")), "5 tox disease", "TORSO", 5),
        (bob(immune("POISON")), "4 cut poison", "TORSO", 6),
        (bob(immune("POISON")), "5 cor", "TORSO", 5),
        (bob(immune("METABOLIC_HAZARDS")), "5 tox disease", "TORSO", 0),
        (bob(immune("METABOLIC_HAZARDS")), "5 tox radiation", "TORSO", 5),
        (bob("MACHINE"), "5 fat", "TORSO", 0),
        (bob(trait("NICTITATING_MEMBRANE", 3)), "4 pi", "EYE", 4),
        (
            bob(trait("NICTITATING_MEMBRANE", 3), **dr(3, natural=True, locations=["EYE"])),
            "4 pi",
            "EYE",
            4,
        ),
    ],
)
def test_injury(gurps, who, damage, location, injury):
    assert hit(gurps, who, damage, location).outcome["injury"] == injury


def test_a_cone_harms_the_diffuse_in_full(gurps):
    assert hit(gurps, bob(**DIFFUSE), "13 burn", largeArea=True).outcome["injury"] == 13


def test_no_brain_rolls_for_knockdown_only_at_a_major_wound_and_no_penalty(gurps):
    assert rolls_after(hit(gurps, bob("NO_BRAIN"), "3 cr", "FACE")) == []
    assert hit(gurps, bob("NO_BRAIN"), "8 cr", "SKULL").lines("knockdown.bob") == {}
    assert hit(gurps, bob("NO_BRAIN"), "2 pi", "EYE").who("bob")["crippled"] == ["EYE"]


def test_no_vitals_takes_a_blow_to_the_groin_as_any_other(gurps):
    assert hit(gurps, bob("NO_VITALS"), "2 cr", "GROIN").outcome["shock"] == 2
    assert hit(gurps, bob("NO_VITALS"), "6 cr", "GROIN").lines("knockdown.bob") == {}


class TestAPartThatIsNotThere:
    @pytest.mark.parametrize(
        ("kind", "name", "location", "more"),
        [
            ("shoot", "NO_EYES", "EYE", {"distance": 5}),
            ("strike", "NO_HEAD", "FACE", {}),
            ("grapple", "NO_NECK", "NECK", {}),
        ],
    )
    def test_cannot_be_aimed_at(self, gurps, kind, name, location, more):
        action = {"actor": "ann", "target": "bob", "location": location, **more}
        ann = {"id": "ann", "dx": 16, "weapons": [GUN] if more else []}
        assert gurps.forbidding_rule(kind, action, [ann, bob(name)]) == "gurps.missing-part"

    @pytest.mark.parametrize(("name", "rolled"), [("NO_HEAD", 3), ("NO_HEAD", 5), ("NO_NECK", 17)])
    def test_is_the_torso_at_random(self, gurps, name, rolled):
        wound = hit(gurps, bob(name), "4 cut", "RANDOM", {"location": rolled}).outcome
        assert (wound["location"], wound["injury"]) == ("TORSO", 6)

    def test_one_arm_leaves_the_other(self, gurps):
        assert hit(gurps, bob("ONE_ARM"), "1 cr", "ARM").outcome["location"] == "RIGHT_ARM"
        at_random = hit(gurps, bob("ONE_ARM"), "1 cr", "RANDOM", {"location": 12})
        assert at_random.outcome["location"] == "TORSO"

    def test_is_not_found_by_a_critical_hit(self, gurps):
        wound = hit(gurps, bob("NO_EYES"), "2 cr", "FACE", {"critical": 6}, critical=True).outcome
        assert (wound["location"], wound["critical"]) == ("FACE", "HALF_DR_MAJOR_WOUND")


@pytest.mark.parametrize(
    ("hp", "armor", "damage", "injury", "destroyed"),
    [(20, 0, "9 cr", 6, False), (16, 2, "9 cut", 5, True)],
)
def test_one_of_four_legs_is_crippled_by_over_a_quarter_of_hp(
    gurps, hp, armor, damage, injury, destroyed
):
    beast = bob(trait("EXTRA_LEGS", 4), st=hp, **dr(armor))
    ruling = hit(gurps, beast, damage, "LEFT_LEG", {"knockdown": 8})
    wound = ruling.outcome
    assert (wound["injury"], wound["crippled"], wound["destroyed"]) == (injury, True, destroyed)
    assert ruling.who("bob")["posture"] == "STANDING"


def test_one_of_four_hands_is_crippled_by_over_a_sixth_of_hp(gurps):
    many = bob(trait("EXTRA_ARM", 2), hp=18)
    assert not hit(gurps, many, "3 cr", "LEFT_HAND").outcome["crippled"]
    assert hit(gurps, many, "7 cr", "LEFT_HAND").outcome["injury"] == 4


@pytest.mark.parametrize(
    ("name", "yards"), [("SKINNY", 16), ("OVERWEIGHT", 11), ("FAT", 9), ("VERY_FAT", 9)]
)
def test_build_changes_knockback(gurps, name, yards):
    assert hit(gurps, bob(name), "99 kb").outcome["knockback"] == yards


def test_perfect_balance_helps_after_knockback(gurps):
    ruling = hit(gurps, bob("PERFECT_BALANCE"), "8 kb", rolls={"knockback": 14})
    assert ruling.lines("knockback.bob") == {"gurps.perfect-balance": 4}
    assert ruling.who("bob")["posture"] == "STANDING"


def test_perfect_balance_helps_more_on_slick_ground(gurps):
    action = {"actor": "bob", "skill": "DX", "purpose": "SLICK_GROUND"}
    ruling = gurps("check", action, [bob("PERFECT_BALANCE")])
    assert ruling.lines("check") == {"gurps.perfect-balance": 6}


def test_a_machine_is_never_tired_whatever_its_sheet_shows(gurps):
    robot = bob("NOT_SUBJECT_TO_FATIGUE", currentFp=-10)
    ruling = gurps("choose-maneuver", {"actor": "bob", "maneuver": "MOVE"}, [robot])
    assert (ruling.outcome["move"], ruling.roll_keys) == (5, [])


def test_the_left_handed_shield_the_right_arm(gurps):
    lefty = bob(leftHanded=True, weapons=[{"id": "shield", "db": 2}])
    action = {"actor": "ann", "target": "bob", "location": "RIGHT_ARM"}
    assert gurps("strike", action, [{"id": "ann"}, lefty]).lines("attack") == {
        "gurps.hit-location": -4
    }


@pytest.mark.parametrize(
    ("wrong", "field"),
    [(weak(5, "FIRE"), "level"), (weak(2), "sources"), (trait("UNKILLABLE", 4), "level")],
)
def test_a_level_or_source_that_makes_no_sense_is_refused(gurps, wrong, field):
    problem = gurps.refusal("damage", {"target": "bob", "damage": "1 cr"}, [bob(wrong)])
    assert problem["field"] == f"combatants[0].traits[0].{field}"


def test_odds_agree_with_every_throw():
    who = bob("NO_HEAD", "NO_VITALS", "FRAGILE_BRITTLE", weak(3, "CUTTING"), REDUCED, **dr(1))
    scene = ({"target": "bob", "damage": "1d cut", "location": "RANDOM"}, [who])
    found = odds_table("gurps", "damage", request(*scene))
    assert found == by_brute_force("gurps", "damage", *scene, {}, {"location": 3, "damage": 1})
