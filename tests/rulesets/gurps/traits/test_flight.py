"""Flight, its forms, and what brings a flier down."""

from fractions import Fraction

import pytest

from tests.support.encounters import RestSeat
from tests.support.fights import MISS, SWORD, Fight, skills, traits
from tests.support.properties import odds_table
from tests.support.referees import request

UP = {"motion": {"medium": "AIR", "height": 5}}
BIRD = {
    **traits("FLIGHT_WINGED"),
    **UP,
    "body": [
        {"id": "TORSO", "kind": "TORSO"},
        {"id": "LEFT_WING", "kind": "LIMB"},
        {"id": "LEFT_LEG", "kind": "LEG"},
    ],
}
LIGHT_FALL = {"damage": [1, 1]}


@pytest.mark.parametrize(
    ("trait", "more", "move"),
    [
        ("FLIGHT", {}, 12),
        ("FLIGHT", {"basicMove": 2}, 12),
        ("FLIGHT", {"basicSpeed": 6.5}, 13),
        ("FLIGHT", {"encumbrance": "MEDIUM"}, 7),
        ("FLIGHT", {"currentHp": 3}, 6),
        ("FLIGHT_SLOW", {}, 6),
        ("FLIGHT_MOVE_1", {}, 1),
        ("FLIGHT_WINGED", {}, 12),
    ],
)
def test_air_move_comes_from_basic_speed(trait, more, move):
    fight = Fight({"basicSpeed": 6.25, **traits(trait), **more})
    assert fight("move", medium="AIR", forward=1).outcome["movementLeft"] == move - 1


def test_a_flier_takes_off_climbs_and_lands(gurps):
    fight = Fight(traits("FLIGHT"), referee=gurps)
    assert "flies 10 yards" in fight("move", medium="AIR", forward=10, height=4)["summary"]
    assert fight.forbids("move", medium="GROUND", forward=1) == "gurps.flying"
    assert fight.forbids("move", forward=3, height=0) == "gurps.flying"
    assert fight.forbids("change-posture", posture="LYING") == "gurps.change-posture"
    assert fight("move", forward=4, height=0).outcome["movementLeft"] == 8  # A sprint.
    assert fight("move", medium="GROUND", forward=1).outcome["movementLeft"] == 4
    assert fight["ann"]["motion"] is None


def test_a_human_cannot_fly_and_a_flier_must_stand_first():
    assert Fight().forbids("move", medium="AIR", forward=1) == "gurps.flying"
    fight = Fight({**traits("FLIGHT"), "posture": "LYING"})
    assert fight.forbids("move", medium="AIR", forward=1) == "gurps.flying"


def test_a_crippled_wing_ends_the_flight_and_the_turn_ends_with_the_fall():
    fight = Fight(BIRD)
    fight("damage", {"knockdown": 5}, target="ann", damage="6 cr", location="LEFT_WING")
    assert fight.forbids("strike") == "gurps.flying"
    # 5 yards give velocity 10, and HP 10 on hard ground 2d.
    fight("end-turn", {"damage": [1, 2]}, actor="bob")
    ann = fight["ann"]
    assert (ann["currentHp"], ann["posture"], ann["motion"]) == (1, "LYING", None)
    fight.combatants[0]["posture"] = "STANDING"
    assert fight.forbids("move", medium="AIR", forward=1) == "gurps.flight-winged"


def test_a_crippled_leg_tells_only_on_landing():
    fight = Fight({**BIRD, "motion": {"medium": "AIR"}})
    fight("damage", {"knockdown": 5}, target="ann", damage="6 cr", location="LEFT_LEG")
    assert fight["ann"]["posture"] == "STANDING"
    assert fight("move", medium="GROUND").outcome["posture"] == "LYING"


@pytest.mark.parametrize(
    ("trait", "condition", "falls"),
    [
        ("FLIGHT", "STUNNED", False),
        ("FLIGHT", "UNCONSCIOUS", True),
        ("FLIGHT_WINGED", "STUNNED", True),
        ("FLIGHT_CANNOT_HOVER", "MENTALLY_STUNNED", True),
    ],
)
def test_who_falls(trait, condition, falls):
    fight = Fight({**traits(trait), **UP, "conditions": [condition]})
    fight("end-turn", LIGHT_FALL if falls else None, actor="bob")
    assert fight["ann"]["currentHp"] == (8 if falls else 10)


def test_one_who_cannot_hover_must_keep_moving():
    ann = {**traits("FLIGHT_CANNOT_HOVER"), **UP}
    fight = Fight(ann).start()
    assert fight.forbids("strike", MISS) == "gurps.flight-cannot-hover"
    fight("strike", {"attack": 10}, maneuver="MOVE_AND_ATTACK")
    assert "flies on for 3 yards" in str(fight("end-turn")["steps"])
    fight("end-turn")
    fight("end-turn", LIGHT_FALL)
    assert (fight["ann"]["currentHp"], fight["ann"]["motion"]) == (8, None)


def test_the_odds_of_who_acts_next_count_the_fall():
    """A fall of 2 yards does 1d. A 6 is a major wound, and then 15 or more on 3d knocks out."""
    ann = {"id": "ann", "place": {"rank": 1, "round": 1, "acting": True}}
    bob = {"id": "bob", "place": {"rank": 2}, "motion": {"height": 2}}
    found = odds_table("gurps", "end-turn", request({}, [ann, bob]))
    assert found[("ann", False)] == Fraction(1, 6) * Fraction(20, 216)


def test_a_flier_has_no_footing_to_lose():
    fight = Fight({"weapons": [SWORD], **skills(Judo=15)}, {**traits("NO_LEGS_AERIAL"), "hp": 30})
    assert fight.forbids("sweep") == "gurps.sweep"
    rolls = {"attack": 7, "damage": [6], "counter-damage": [1]}
    assert not fight("slam", rolls, {"defense": "NONE"}).outcome["targetFalls"]


def test_a_takedown_grounds_a_flier():
    fight = Fight({}, {**traits("NO_LEGS_AERIAL"), "heldBy": [{"by": "ann"}]})
    fight("takedown", {"check": 6, "opposition": 14})
    assert (fight["bob"]["posture"], fight["bob"]["motion"]["medium"]) == ("LYING", "GROUND")
    fight("let-go", target="bob")
    assert fight.forbids("move", actor="bob", forward=1) == "gurps.no-legs"


def test_a_player_flies_in_an_encounter_and_an_undo_takes_back_the_fall(client):
    gm = RestSeat.create(client, "gurps", [{"id": "ann", **traits("FLIGHT_CANNOT_HOVER")}])
    player = gm.seat("ann")
    player.act("move", action={"actor": "ann", "medium": "AIR", "forward": 5, "height": 2})
    player.act("end-turn", action={"actor": "ann"})
    assert gm.show().who("ann")["motion"]["height"] == 2
    player.act("end-turn", action={"actor": "ann"})
    assert gm.show().who("ann")["posture"] == "LYING"
    gm.undo()
    assert gm.show().who("ann")["motion"]["height"] == 2
