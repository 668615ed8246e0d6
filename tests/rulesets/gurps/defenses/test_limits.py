"""What the side, the range and the kind of an attack leave to defend with."""

import pytest

from tests.rulesets.gurps.scenes.defenders import ARMED, KNIGHT
from tests.support.fights import PISTOL, SHIELD, SWORD, Fight, skills, traits

KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "reach": "C", "parry": "-1"}
STAFF = {"id": "staff", "skill": 14, "damage": "sw+2 cr", "reach": "1,2", "hand": "BOTH"}
BOW = {"id": "bow", "skill": 14, "damage": "thr+1 imp", "st": "10†"}
HELD = {"heldBy": [{"by": "ann", "hands": 1}]}
HIT = {"attack": 10}


def standing(options):
    return {
        id: score
        for id, score in options.items()
        if id.startswith(("DODGE", "PARRY", "BLOCK")) and "DROP" not in id
    }


def test_a_stun_hampers_defenses_until_the_turn_after_it_ends(gurps):
    fight = Fight(ARMED, {"conditions": ["STUNNED"]}, referee=gurps).start()
    fight("end-turn")
    fight("end-turn", {"recovery": 9})
    assert fight["bob"]["conditions"] == []
    options = fight.defenses()
    assert (options["DODGE"], "RETREATING_DODGE" in options) == (4, False)
    fight.next_round()
    options = fight.defenses()
    assert (options["DODGE"], options["RETREATING_DODGE"]) == (8, 11)


def test_a_fresh_stun_does_not_add_to_the_end_of_the_last():
    bob = {"conditions": ["STUNNED"], "guard": {"recovering": True}}
    assert Fight(ARMED, bob).defenses()["DODGE"] == 4


def test_a_driver_just_out_of_a_stun_still_swerves_badly():
    car = {"id": "car", "hp": 50, "vehicle": {"operator": "bob", "skill": 18}}
    fight = Fight({"weapons": [PISTOL]}, {"guard": {"recovering": True}}, car)
    assert fight.defenses("shoot", target="car") == {"DODGE": 5}


def test_nobody_retreats_after_a_sprint():
    assert "RETREATING_DODGE" in Fight(ARMED, {"maneuver": "MOVE", "turn": {"yards": 5}}).defenses()
    fight = Fight(ARMED, {"maneuver": "MOVE", "turn": {"yards": 6}})
    assert fight.forbids("strike", HIT, {"defense": "RETREATING_DODGE"}) == "gurps.retreat"


@pytest.mark.parametrize("distance", [{"distance": 0}, {}])
def test_held_in_close_combat_a_sword_and_shield_leave_only_a_dodge(gurps, distance):
    fight = Fight({"weapons": [KNIFE]}, {**KNIGHT, **HELD}, referee=gurps)
    assert fight.defenses(**distance) == {"DODGE": 8 + 2 - 1}
    for way in ("PARRY", "BLOCK"):
        rule = fight.forbids("strike", HIT, {"defense": way}, **distance)
        assert rule == "gurps.close-combat-defense"


def test_a_knife_parries_in_close_combat():
    assert Fight({"weapons": [KNIFE]}, {"weapons": [KNIFE], **HELD}).defenses()["PARRY"] == 9 - 2


def test_whoever_can_step_out_of_close_combat_parries_and_blocks_in_retreat():
    fight = Fight({"weapons": [{**PISTOL, "id": "gun"}, KNIFE]}, KNIGHT)
    assert fight.defenses(distance=0) == {
        "DODGE": 10,
        "RETREATING_DODGE": 13,
        "RETREATING_PARRY": 13,
        "RETREATING_BLOCK": 12,
    }


@pytest.mark.parametrize(("kind", "more"), [("slam", {"velocity": 3}), ("grapple", {})])
def test_all_defenses_meet_a_foe_who_is_only_coming_in(kind, more):
    options = Fight({}, KNIGHT).defenses(kind, **more)
    assert standing(options) == {"DODGE": 10, "PARRY": 12, "BLOCK": 11}


def test_a_hold_by_someone_else_hampers_each_defense():
    fight = Fight(ARMED, {**KNIGHT, "heldBy": [{"by": "cid"}]}, {"id": "cid"})
    assert fight.defenses() == {"DODGE": 10 - 1, "PARRY": 12 - 2, "BLOCK": 11 - 2}


@pytest.mark.parametrize(
    ("weapons", "facing", "scores"),
    [
        ([SWORD, {**SHIELD, "skill": 14}], "LEFT", {"DODGE": 9, "BLOCK": 10}),
        ([SWORD, SHIELD], "RIGHT", {"DODGE": 7, "PARRY": 8}),
        ([STAFF], "LEFT", {"DODGE": 7, "PARRY": 8}),
        ([STAFF], "RIGHT", {"DODGE": 7, "PARRY": 8}),
        (
            [{**SWORD, "hand": "LEFT"}, {**SHIELD, "hand": "RIGHT"}],
            "RIGHT",
            {"DODGE": 9, "BLOCK": 9},
        ),
        ([SWORD], "LEFT", {"DODGE": 7, "PARRY": 8 - 3 - 2}),
    ],
)
def test_a_blow_from_the_side_meets_only_the_hand_on_that_side(weapons, facing, scores):
    fight = Fight(ARMED, {"basicSpeed": 6, "weapons": weapons})
    assert standing(fight.defenses(facing=facing)) == scores


@pytest.mark.parametrize(("weapon", "dodge"), [(PISTOL, 8), (BOW, 10)])
def test_a_shield_helps_against_an_arrow_but_not_a_bullet(gurps, weapon, dodge):
    fight = Fight({"weapons": [weapon]}, {"weapons": [SHIELD]}, referee=gurps)
    assert fight.defenses("shoot")["DODGE"] == dodge


@pytest.mark.parametrize(
    ("bob", "distance", "scores"),
    [
        (KNIGHT, 1, {"DODGE": 8, "PARRY": 10}),
        (KNIGHT, 2, {"DODGE": 8}),
        ({"weapons": [STAFF]}, 2, {"DODGE": 8, "PARRY": 10}),
        ({}, 1, {"DODGE": 8}),
        ({}, 0, {"DODGE": 8, "PARRY": 8, "PARRY:LEFT_ARM": 8}),
    ],
)
def test_a_gun_within_reach_can_be_parried_with_no_block_or_retreat(bob, distance, scores):
    options = Fight({"weapons": [PISTOL]}, bob).defenses("shoot", distance=distance)
    assert options == {**scores, "DODGE_AND_DROP": 11}


def test_a_parried_gun_does_no_harm():
    fight = Fight({"weapons": [{**PISTOL, "rof": 3, "rcl": 1}]}, ARMED)
    outcome = fight("shoot", {"attack": 9, "defense": 10}, distance=1, shots=3).outcome
    assert (outcome["defense"], outcome["injury"]) == ("PARRY", 0)


@pytest.mark.parametrize(
    "weapon",
    [
        {**SWORD, "parry": "0F"},
        {**SWORD, "skillName": "Rapier"},
        {**SWORD, "skillName": "Нож"},
        {**KNIFE, "reach": "C,1"},
    ],
)
def test_fencing_weapons_and_knives_cannot_parry_a_flail(weapon):
    fight = Fight({"weapons": [{**SWORD, "flail": True}]}, {"weapons": [weapon, SHIELD]})
    assert fight.forbids("strike", HIT, {"defense": "PARRY"}) == "gurps.flail"


@pytest.mark.parametrize(
    ("bob", "parry"),
    [
        ({"weapons": [{**SWORD, "skill": 16, "parry": "0F"}]}, 9),
        ({"weapons": [{**SWORD, "skill": 16}]}, 11),
        (skills(Karate=16), 9),
        (skills(Judo=16), 9),
        (skills(Карате=16), 9),
        (skills(Karate=16, Boxing=14), 10),
    ],
)
def test_a_medium_load_takes_two_off_a_fencing_judo_or_karate_parry(bob, parry):
    thrusting = {"weapons": [{**SWORD, "damage": "thr imp"}]}
    assert Fight(thrusting, {**bob, "encumbrance": "MEDIUM"}).defenses()["PARRY"] == parry


@pytest.mark.parametrize(("way", "mode"), [("PARRY", SWORD), ("BLOCK", SHIELD)])
def test_an_objects_best_mode_is_chosen_with_its_modifier(way, mode):
    modes = [
        {**mode, "id": id, "item": "thing", "skill": skill, way.lower(): modifier}
        for id, skill, modifier in (("plain", 16, 0), ("handy", 14, 2))
    ]
    assert Fight(ARMED, {"weapons": modes}).defenses()[way] == 12 + mode.get("db", 0)


def test_a_mode_that_may_parry_is_chosen_over_a_better_one_that_may_not():
    modes = [
        {**SWORD, "id": "swing", "item": "blade", "skill": 18},
        {**KNIFE, "item": "blade", "parry": 0},
    ]
    assert Fight({"weapons": [KNIFE]}, {"weapons": modes, **HELD}).defenses()["PARRY"] == 10 - 2


def test_a_sheets_punch_counts_as_a_parry_with_that_hand():
    punch = {"id": "punch", "skill": 14, "reach": "C", "parry": 0, "natural": True}
    bob = {"weapons": [{**punch, "unarmed": "PUNCH"}, SHIELD], **skills(Brawling=14)}
    fight = Fight(traits("EXTRA_ATTACK"), bob).start()
    fight("strike", {"attack": 9, "defense": 9}, {"defense": "PARRY"})
    assert max(score for id, score in fight.defenses().items() if id.startswith("PARRY")) == 12 - 4


def test_an_untrained_driver_swerves_at_half_the_default():
    car = {"id": "car", "hp": 50, "vehicle": {"operator": "bob", "skill": "Driving"}}
    fight = Fight({"weapons": [PISTOL]}, {"dx": 13}, car)
    assert fight.defenses("shoot", target="car") == {"DODGE": (13 - 5) // 2}


def test_a_knife_that_steps_in_meets_every_defense():
    options = Fight({"weapons": [KNIFE]}, KNIGHT).defenses(distance=0, entering=True)
    assert standing(options) == {"DODGE": 10, "PARRY": 12, "BLOCK": 11}


@pytest.mark.parametrize(
    ("others", "kind"),
    [([SHIELD], "strike-weapon"), ([{**KNIFE, "skill": 20}], "strike-weapon"), ([], "grapple")],
)
def test_a_blow_at_a_weapon_is_dodged_or_parried_with_it_and_no_shield_helps(others, kind):
    ann = {"dx": 14, "weapons": [SWORD] if kind == "strike-weapon" else []}
    options = Fight(ann, {"weapons": [SWORD, *others]}).defenses(kind, atWeapon="sword")
    assert standing(options) == {"DODGE": 8, "PARRY": 10}


def test_a_weapon_that_a_foe_has_grabbed_cannot_parry():
    seized = {"by": "cid", "location": "RIGHT_HAND", "weapon": "sword"}
    fight = Fight(ARMED, {**KNIGHT, "heldBy": [seized]}, {"id": "cid"})
    assert fight.forbids("strike", HIT, {"defense": "PARRY"}) == "gurps.wrest-weapon"
