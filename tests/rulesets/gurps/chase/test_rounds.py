"""Chases, round by round."""

import icepool
import pytest

from tests.support.properties import assert_sound
from tests.support.referees import Library, chance, distribution, request

BOOK = {"preset": "BOOK"}
quick = Library("gurps")

PISTOL = {
    "id": "pistol",
    "skill": 15,
    "damage": "2d pi",
    "acc": 2,
    "rof": 3,
    "shots": "15(3)",
    "bulk": -3,
    "rcl": 2,
}
CAST = [
    {"id": "cop", "weapons": [PISTOL]},
    {"id": "thief", "weapons": [PISTOL], "skills": [{"name": "Stealth", "level": 14}]},
    {"id": "partner", "weapons": [PISTOL]},
    {"id": "passerby"},
    {
        "id": "car",
        "hp": 50,
        "sm": 3,
        "vehicle": {"operator": "cop", "occupants": ["partner"], "skill": 10},
    },
    {"id": "van", "hp": 60, "sm": 4, "vehicle": {"operator": "thief", "skill": 11, "handling": -1}},
]
STUNT = {"maneuver": "STUNT", "stunt": {"penalty": 5, "wipeout": "CLOSE_CALL", "skill": 15}}
SHOOTING = {"maneuver": "MOVE_AND_ATTACK"}


def start(referee=quick, band="MEDIUM", quarry=None, pursuer=None, cast=CAST):
    sides = {
        "quarry": {"runner": "thief", **(quarry or {})},
        "pursuer": {"runner": "cop", **(pursuer or {})},
    }
    return referee("start-chase", {**sides, "band": band}, cast)


def play_round(referee, before, lead=0, rolls=None, answers=None, rules=None, **action):
    """With equal scores, the quarry wins by `lead`."""
    rolls = {"chase.thief": 10 - lead // 2, "chase.cop": 10 - lead // 2 + lead, **(rolls or {})}
    return referee("chase-round", action, before.combatants, rolls, answers, rules=rules)


def declare(referee, before, who, move=None, rolls=None, rules=None):
    return referee(
        "chase-maneuver", {"actor": who, **(move or {})}, before.combatants, rolls, rules=rules
    )


def ready_to_fire(quarry=None, pursuer=SHOOTING, band="SHORT", rolls=None, **sides):
    begun = start(band=band, quarry=sides.get("fleeing"), pursuer=sides.get("following"))
    return declare(quick, declare(quick, begun, "thief", quarry, rolls), "cop", pursuer)


def fire(referee, before, rolls=None, rules=None, actor="cop", **action):
    return referee(
        "chase-attack", {"actor": actor, **action}, before.combatants, rolls, rules=rules
    )


@pytest.mark.parametrize(
    ("margin", "on_foot", "otherwise"),
    [(2, 0, 0), (3, 1, 0), (4, 1, 0), (5, 1, 1), (6, 1, 1), (7, 2, 1), (9, 2, 1), (10, 2, 2)],
)
def test_a_quarry_on_foot_gains_and_loses_ground_sooner(margin, on_foot, otherwise):
    def shift(lead, rules=None, **sides):
        return play_round(quick, start(**sides), lead, rules=rules).outcome["shift"]

    assert (shift(margin), shift(-margin)) == (on_foot, -on_foot)
    assert shift(margin, pursuer={"vehicle": "car"}) == on_foot
    assert shift(margin, quarry={"vehicle": "van"}) == otherwise
    assert shift(margin, BOOK) == otherwise


def test_a_chase_runs_until_the_quarry_gets_beyond_extreme_range(gurps):
    ruling, bands = start(gurps), []
    for lead in (-4, 7, 4, 4):
        ruling = play_round(gurps, ruling, lead)
        bands.append(ruling.outcome["band"])
    assert bands == ["SHORT", "LONG", "EXTREME", "EXTREME"]
    assert (ruling.outcome["ending"], ruling.outcome["round"]) == ("ESCAPED", 4)
    assert ruling.who("cop")["chase"] == ruling.outcome["chase"]
    assert play_round(gurps.forbidding_rule, ruling) == "gurps.chase"
    assert declare(gurps.forbidding_rule, ruling, "thief") == "gurps.chase"


def test_the_winner_chooses_how_far_to_shift(gurps):
    begun, rolls = start(band="SHORT"), {"chase.thief": 14, "chase.cop": 6}
    prompt = gurps("chase-round", {}, begun.combatants, rolls, prompts="ASK")["prompt"]
    options = [option["id"] for option in prompt["options"]]
    assert (prompt["who"], options) == ("cop", ["CLOSE", "SHORT", "MEDIUM", "LONG"])
    assert play_round(gurps, begun, -8, answers={"range": "SHORT"}).outcome["shift"] == 0


def test_a_chase_roll_is_skill_handling_and_speed_or_the_better_of_dx_and_running(gurps):
    cop = {"id": "cop", "dx": 11, "skills": [{"name": "Running", "level": 13}]}
    begun = start(gurps, quarry={"vehicle": "van", "speedBonus": 6}, cast=[cop, *CAST[1:]])
    ruling = play_round(gurps, begun)
    assert [ruling.roll(f"chase.{who}")["score"] for who in ("thief", "cop")] == [11 - 1 + 6, 13]


@pytest.mark.parametrize(
    ("move", "band", "rules", "score"),
    [
        (SHOOTING, "MEDIUM", None, 10),
        (SHOOTING, "MEDIUM", BOOK, 8),
        ({"maneuver": "REVERSE"}, "MEDIUM", None, 0),
        ({"maneuver": "REVERSE", "modifier": -6}, "MEDIUM", None, 4),
        ({"maneuver": "EMERGENCY_ACTION"}, "MEDIUM", None, 5),
        ({"maneuver": "RAM"}, "CLOSE", None, 8),
        ({"maneuver": "HIDE"}, "CLOSE", None, 4),
        ({"maneuver": "HIDE"}, "LONG", None, 19),
        ({"maneuver": "MOBILITY_ESCAPE", "modifier": 3}, "LONG", None, 13),
    ],
)
def test_a_maneuver_modifies_the_chase_roll(move, band, rules, score):
    ruling = play_round(quick, start(band=band), quarryMove=move, rules=rules)
    assert ruling.roll("chase.thief")["score"] == score


@pytest.mark.parametrize("maneuver", ["HIDE", "REVERSE", "STUNT_ESCAPE", "FORCE", "RAM"])
def test_a_distant_pursuer_cannot_take_every_maneuver(maneuver):
    refused = play_round(quick.forbidding_rule, start(), pursuerMove={"maneuver": maneuver})
    assert refused == "gurps.chase-maneuver"


@pytest.mark.parametrize(("maneuver", "field"), [("ATTACK", "modifier"), ("STUNT", "stunt")])
def test_what_we_do_not_know_of_a_maneuver_must_be_given(gurps, maneuver, field):
    problem = play_round(gurps.refusal, start(), quarryMove={"maneuver": maneuver})
    assert (problem["code"], problem["field"]) == ("MISSING_FIELD", f"action.quarryMove.{field}")


def test_the_quarry_declares_first_and_each_side_once(gurps):
    begun = start()
    assert declare(gurps.forbidding_rule, begun, "cop") == "gurps.chase"
    assert declare(gurps.forbidding_rule, declare(gurps, begun, "thief"), "thief") == "gurps.chase"


def test_a_stunt_earns_one_for_each_full_two_risked_for_one_round(gurps):
    ruling = play_round(gurps, start(), rolls={"stunt": 10}, quarryMove=STUNT)
    assert (ruling.roll("stunt.thief")["score"], ruling.roll("chase.thief")["score"]) == (10, 12)
    assert play_round(gurps, ruling).roll("chase.thief")["score"] == 10


def test_a_close_call_leaves_only_emergency_action_for_the_next_round():
    shaken = play_round(quick, start(), rolls={"stunt": 11}, quarryMove=STUNT)
    assert declare(quick.forbidding_rule, shaken, "thief") == "gurps.chase-maneuver"
    steadied = play_round(quick, shaken)
    assert steadied.roll("chase.thief")["score"] == 5
    assert play_round(quick, steadied).roll("chase.thief")["score"] == 10


@pytest.mark.parametrize(
    ("action", "ending"),
    [
        ({"quarryMove": {**STUNT, "stunt": {"penalty": 2, "wipeout": "WRECK"}}}, "QUARRY_DOWN"),
        ({"pursuerWipeout": "WRECK"}, "PURSUER_DOWN"),
        ({"quarryMove": {"maneuver": "STOP"}}, "QUARRY_STOPPED"),
        ({"pursuerMove": {"maneuver": "STOP"}}, "PURSUER_STOPPED"),
    ],
)
def test_a_wreck_or_a_stop_ends_the_chase_with_no_contest(action, ending):
    ruling = play_round(quick, start(), rolls={"stunt": 12}, **action)
    assert (ruling.outcome["ending"], "chase.cop" in ruling.roll_keys) == (ending, False)


def test_embarking_changes_the_transport_from_the_next_round():
    move = {"maneuver": "EMBARK", "modifier": 0, "transport": {"vehicle": "van", "speedBonus": 2}}
    aboard = play_round(quick, start(), 4, quarryMove=move)
    assert (aboard.roll("chase.thief")["score"], aboard.outcome["shift"]) == (10, 1)
    ruling = play_round(quick, aboard, 2)
    assert (ruling.outcome["margin"], ruling.outcome["shift"]) == (4, 0)


def test_the_odds_of_a_round_agree_with_icepool(gurps):
    lead = 3 @ icepool.d6 - 3 @ icepool.d6
    shift = lead.map(lambda by: ((by > 0) - (by < 0)) * ((abs(by) >= 3) + (abs(by) >= 7)))
    odds = gurps.odds("chase-round", {}, start().combatants)
    assert distribution(odds["shift"]) == {n: shift.probability(n) for n in shift.outcomes()}
    far = gurps.odds("chase-round", {}, start(band="LONG").combatants)
    assert chance(far["escaped"]) == lead.probability(">=", 7)


def test_an_attack_spends_rounds_and_wounds_and_the_shock_slows_the_quarry(gurps):
    rolls = {"attack": 9, "defense": 12, "damage": [1, 2]}
    shot = fire(gurps, ready_to_fire(), rolls, shots=3)
    assert shot.roll("attack")["score"] == 15 - 3 - 3
    assert (shot.who("thief")["currentHp"], shot.who("cop")["weapons"][0]["loaded"]) == (7, 12)
    assert (shot.who("thief")["chase"], len(shot.who("thief")["weapons"])) == (None, 1)
    ruling = play_round(gurps, shot)
    assert (ruling.roll("chase.thief")["score"], ruling.who("thief")["shock"]) == (7, 0)


@pytest.mark.parametrize(
    ("band", "distance", "penalty"),
    [("CLOSE", 5, 0), ("MEDIUM", None, -7), ("MEDIUM", 100, -7), ("LONG", 101, -11)],
)
def test_stopping_to_attack_adds_acc_at_the_bands_penalty(band, distance, penalty):
    ready = ready_to_fire(pursuer={"maneuver": "ATTACK", "modifier": -4}, band=band)
    assert fire(quick, ready, distance=distance).roll("attack")["score"] == 15 + 2 + penalty


@pytest.mark.parametrize(
    ("off", "dodge"),
    [
        ([], 10),
        (["house.chase-rear-dodge"], 8),
        (["house.chase-stunt-dodge"], 8),
        (["house.chase-rear-dodge", "house.chase-stunt-dodge"], 6),
    ],
)
def test_the_quarry_dodges_with_the_stunts_bonus_and_no_penalty_from_behind(gurps, off, dodge):
    ready = ready_to_fire(STUNT, rolls={"stunt": 9})
    assert fire(gurps, ready, {"attack": 9}, {"off": off}).roll("defense.thief")["score"] == dodge


def test_the_pursuer_faces_the_quarrys_fire_and_its_stunt_is_no_help():
    ready = declare(
        quick, declare(quick, start(band="SHORT"), "thief", SHOOTING), "cop", STUNT, {"stunt": 9}
    )
    for rules in (None, BOOK):
        assert fire(quick, ready, {"attack": 9}, rules, "thief").roll("defense.cop")["score"] == 8


def test_a_passenger_fires_at_the_vehicle_whatever_the_driver_does(gurps):
    ready = ready_to_fire(pursuer=None, fleeing={"vehicle": "van"}, following={"vehicle": "car"})
    assert fire(gurps.forbidding_rule, ready) == "gurps.chase-maneuver"
    ruling = fire(gurps, ready, {"attack": 10, "defense": 16, "damage": [6, 6]}, actor="partner")
    assert ruling.roll("attack")["score"] == 15 - 3 + 4 - 1
    assert ruling.who("van")["currentHp"] < 60


def test_attacks_come_after_both_maneuvers_once_each_and_the_pursuers_first():
    missing = {"attack": 16}
    assert fire(quick.forbidding_rule, start()) == "gurps.chase"
    ready = ready_to_fire(SHOOTING)
    assert fire(quick.forbidding_rule, fire(quick, ready, missing)) == "gurps.chase"
    assert fire(quick.forbidding_rule, fire(quick, ready, missing, actor="thief")) == "gurps.chase"
    assert fire(quick.forbidding_rule, ready, target="passerby") == "gurps.chase"


def test_a_crippled_leg_ends_a_foot_chase():
    rolls = {"attack": 7, "defense": 12, "damage": [3, 3], "knockdown": 8}
    ruling = fire(quick, ready_to_fire(), rolls, location="LEFT_LEG")
    assert ruling.outcome["ending"] == "QUARRY_DOWN"


def test_a_runner_who_is_stunned_loses_the_maneuver():
    rolls = {"attack": 9, "defense": 12, "damage": [3, 3], "knockdown": 11}
    shot = fire(quick, ready_to_fire(STUNT, rolls={"stunt": 9}), {**rolls, "defense": 13})
    lines = play_round(quick, shot).lines("chase.thief")
    assert lines == {"gurps.shock": -4, "gurps.chase-maneuver": -5}


def test_weaving_among_cover_spoils_the_pursuers_shots_by_the_house_rule(gurps):
    weaving = {"coverPenalty": 4}
    assert fire(gurps, ready_to_fire(weaving)).lines("attack")["house.chase-weaving"] == -4
    refused = declare(gurps.forbidding_rule, start(), "thief", weaving, rules=BOOK)
    assert refused == "house.chase-weaving"
    assert (
        declare(gurps.refusal, start(), "thief", {"coverPenalty": 5})["field"]
        == "action.coverPenalty"
    )


@pytest.mark.parametrize(
    ("shots", "attack", "strays"), [(1, 12, 1), (1, 9, 0), (3, 7, 1), (3, 5, 0)]
)
def test_each_round_that_misses_may_hit_a_bystander(shots, attack, strays):
    ready = ready_to_fire({"bystanders": ["passerby"]})
    rolls = {"attack": attack, "stray": 8, "defense.thief": 14, "defense.passerby": 14}
    body = request({"actor": "cop", "shots": shots}, ready.combatants, rolls)
    ruling = quick.send("chase-attack", body)
    assert_sound("gurps", body, ruling)
    assert [hit["target"] for hit in ruling["outcome"]["shot"]["strays"]] == ["passerby"] * strays
    assert (ruling["combatants"][3]["currentHp"] < 10) == bool(strays)


def test_a_chase_needs_everyone_that_it_names(gurps):
    alone = [who for who in start().combatants if who["id"] != "thief"]
    assert gurps.refusal("chase-round", {}, alone)["field"] == "combatants[0].chase.quarry.runner"
    assert (
        start(gurps.forbidding_rule, quarry={"runner": "partner"}, pursuer={"vehicle": "car"})
        == "gurps.two-sides"
    )
    assert start(gurps.refusal, quarry={"vehicle": "passerby"})["field"] == "action.quarry.vehicle"


@pytest.mark.parametrize(("rules", "dodge"), [(None, 11 // 2 - 1 + 2), (BOOK, 11 // 2 - 1 - 2)])
def test_a_fleeing_vehicle_dodges_by_the_same_house_rules(rules, dodge):
    ready = ready_to_fire(STUNT, rolls={"stunt": 9}, fleeing={"vehicle": "van"})
    assert fire(quick, ready, {"attack": 9}, rules).roll("defense.van")["score"] == dodge
