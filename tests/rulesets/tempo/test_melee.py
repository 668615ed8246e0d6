"""Movement, tactics, free attacks, combos and simultaneous actions."""

import pytest

from tests.rulesets.tempo.scenes import KNIFE, PISTOL, Scene

MISS = {"attack": 3}


def pair(tempo, ann=None, bob=None):
    return Scene(
        tempo,
        ann={"melee": 6, "shooting": 6, "ip": 12, **(ann or {})},
        bob={"melee": 6, "ip": 12, "weapons": [KNIFE], **(bob or {})},
    )


@pytest.mark.parametrize(
    ("pace", "distance", "cost"),
    [
        ("WALK", 5, 5),
        ("WALK", 0, 1),
        ("WALK", "10 ft", 4),
        ("RUN", 5, 3),
        ("CREEP", 1, 6),
        ("ROLL", 2, 3),
        ("SPRINT", 36, 12),
    ],
)
def test_what_a_move_costs(tempo, pace, distance, cost):
    ruling = pair(tempo)("move", "ann", pace=pace, distance=distance)
    assert (ruling.outcome["cost"], ruling.who("ann")["ip"]) == (cost, 12 - cost)


def test_a_sprint_is_the_whole_round_and_leaves_no_response(tempo):
    scene = pair(tempo, bob={"ip": 2})
    assert scene.forbids("move", "ann", pace="SPRINT", distance=37) == "tempo.sprint"
    scene("move", "ann", pace="SPRINT", distance=30)
    refused = scene.forbids("strike", "bob", target="ann", answers={"response": "LEAN"})
    assert refused == "tempo.sprint-no-response"
    scene("start-round")
    scene("act", "ann", cost=1)
    assert scene.forbids("move", "ann", pace="SPRINT", distance=30) == "tempo.sprint"


def test_a_free_attack_costs_three_and_never_passes_success_level_one(tempo):
    scene = pair(tempo)
    answers, rolls = {"response.bob": "FREE_ATTACK"}, {"attack.bob": 18}
    moved = scene("move", "ann", distance=2, passing=["bob"], answers=answers, rolls=rolls).outcome
    [hit] = moved["freeAttacks"][0]["hits"]
    assert (hit["successLevel"], hit["damage"], moved["wounds"]) == (1, 3, 1)
    assert (scene["ann"]["ip"], scene["bob"]["ip"]) == (10, 9)
    alone = scene("free-attack", "bob", target="ann", rolls={"attack": 18}).outcome
    assert (alone["cost"], alone["hits"][0]["successLevel"]) == (3, 1)


def test_a_free_attack_needs_the_gap_of_any_response(tempo):
    scene = pair(tempo, bob={"ip": 8})
    move = {"distance": 2, "passing": ["bob"], "answers": {"response": "FREE_ATTACK"}}
    assert scene.forbids("move", "ann", **move) == "tempo.response"
    assert scene.forbids("free-attack", "bob", target="ann") == "tempo.response"


def test_a_strike_reaches_two_meters_unless_the_weapon_says_otherwise(tempo):
    scene = pair(tempo, {"weapons": [{"id": "pike", "damage": 4, "reach": 4}]})
    assert scene.forbids("strike", "bob", target="ann", distance=2.5) == "tempo.fighting-distance"
    assert scene("strike", "ann", target="bob", distance="12 ft").outcome["distance"] == "12 ft"


def test_caution_widens_the_fighting_distance(tempo):
    scene = pair(tempo)
    scene("set-tactic", "bob", against="ann", approach="CAUTIOUS")
    assert scene.forbids("strike", "ann", target="bob", distance=3.5) == "tempo.fighting-distance"
    assert scene.lines("strike", "ann", target="bob", distance=3) == {"enemy-tactic": -3}


def test_a_blow_with_a_gun_does_not_do_its_bullets_damage(tempo):
    scene = pair(tempo, {"weapons": [PISTOL]}, {"ip": 1})
    blow = scene("strike", "ann", target="bob", weapon="pistol", rolls={"attack": 9}).outcome
    assert blow["hits"][0]["damage"] == 1


def test_a_tactic_is_free_at_the_start_and_costs_three_to_change(tempo):
    scene = pair(tempo)
    costs = [
        scene("set-tactic", "ann", against="bob", approach=approach).outcome["cost"]
        for approach in ("AGGRESSIVE", "CAUTIOUS")
    ]
    assert (costs, scene["ann"]["ip"]) == ([0, 3], 9)
    struck = scene("strike", "bob", target="ann", rolls={"attack": 12})
    assert (struck.lines("attack"), struck.lines("parry")) == ({"tempo.enemy-tactic": -3}, {})
    assert scene("set-tactic", "bob", against="ann", approach="CAUTIOUS").outcome["cost"] == 3


def test_a_tactic_needs_ground_that_allows_it(tempo):
    cornered = {"against": "bob", "approach": "CAUTIOUS", "groundAllows": False}
    assert pair(tempo).forbids("set-tactic", "ann", **cornered) == "tempo.tactic"


def in_a_combo(tempo, ann=None):
    scene = pair(tempo, ann)
    scene("combo", "ann", target="bob", steps=[{}, {"zone": "HEAD"}])
    scene("strike", "ann", target="bob", rolls=MISS, answers={"response": "NONE"})
    return scene


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("pass", {}),
        ("compensate", {}),
        ("move", {"distance": 1}),
        ("strike", {"target": "bob"}),
        ("combo", {"target": "bob", "steps": [{}, {}]}),
    ],
)
def test_a_combo_cannot_be_left_or_changed(tempo, kind, fields):
    assert in_a_combo(tempo).forbids(kind, "ann", **fields) == "tempo.combo"


def test_the_maker_of_a_combo_makes_no_response(tempo):
    refused = in_a_combo(tempo).forbids(
        "strike", "bob", target="ann", answers={"response": "PARRY"}
    )
    assert refused == "tempo.combo-no-response"


@pytest.mark.parametrize(("compensates", "lines"), [(False, {"after-combo": -3}), (True, {})])
def test_a_combo_costs_three_an_action_and_ends_out_of_stance(tempo, compensates, lines):
    scene = in_a_combo(tempo, {"ip": 30})
    assert scene.lines("strike", "ann", target="bob", zone="HEAD", rolls=MISS) == {
        "called-attack": -3
    }
    assert scene["ann"]["ip"] == 24
    if compensates:
        assert scene("compensate", "ann").outcome["cost"] == 3
    assert scene.lines("strike", "ann", target="bob", rolls=MISS) == lines
    assert scene.lines("strike", "ann", target="bob", rolls=MISS) == {}


def test_a_combo_that_outlasts_the_round_goes_on_in_the_next(tempo):
    scene = in_a_combo(tempo, {"ip": 2})
    assert scene.forbids("strike", "ann", target="bob", zone="HEAD") == "tempo.initiative"
    scene("start-round")
    assert scene.forbids("pass", "ann") == "tempo.combo"
    assert scene("strike", "ann", target="bob", zone="HEAD").outcome["cost"] == 3


def test_simultaneous_actions_each_take_three_for_every_other_and_cost_the_longest(tempo):
    scene = pair(tempo, {"ip": 2, "attention": 4})
    scene("simultaneous", "ann", actions=["STRIKE", "MOVE", "SEARCH"])
    assert scene.forbids("search", "ann") == "tempo.simultaneous"
    assert scene("move", "ann", distance=4).outcome["next"] == "ann"
    assert scene.lines("search", "ann", "search") == {"simultaneous": -6}
    assert scene.lines("strike", "ann", target="bob", rolls=MISS) == {"simultaneous": -6}
    assert (scene["ann"]["ip"], scene["ann"]["simultaneous"]) == (2 - 6, None)


def test_shooting_on_the_move_takes_only_the_modifier_for_moving(tempo):
    scene = pair(tempo, {"weapons": [PISTOL], "lastTarget": "bob"})
    scene("simultaneous", "ann", actions=["MOVE", "SHOOT"])
    scene("move", "ann", distance=3)
    assert scene.lines("shoot", "ann", target="bob", distance=16) == {"moving-shooter": -3}
    assert scene["ann"]["ip"] == 9


def test_one_hand_cannot_serve_two_actions_and_passing_gives_up_the_second(tempo):
    scene = pair(tempo)
    scene("simultaneous", "bob", actions=["STRIKE", "STRIKE"])
    scene("strike", "bob", target="ann", rolls=MISS)
    assert scene.forbids("strike", "bob", target="ann", weapon="knife") == "tempo.simultaneous"
    assert scene.odds("strike", "bob", target="ann")["hit"]["fraction"] == "3/8"
    assert scene("pass", "bob", ip=1).who("bob")["simultaneous"] is None


@pytest.mark.parametrize(
    ("fields", "wounds"),
    [
        ({"damage": 6}, 1),
        ({"damage": 6, "ignoresArmor": True}, 2),
        ({"damage": 6, "zone": "HEAD"}, 2),
        ({"damage": "2d", "rolls": {"damage": [1, 2]}}, 0),
        ({"wounds": 3}, 3),
    ],
)
def test_a_fall_or_a_trap_wounds_through_armor(tempo, fields, wounds):
    scene = Scene(tempo, ann={"armor": [{"sample": "MEDIUM"}]})
    assert scene("damage", target="ann", **fields).outcome["wounds"] == wounds


def test_dropping_out_ends_a_combo_and_passes_the_turn_on(tempo):
    scene = in_a_combo(tempo, {"ip": 30})
    outcome = scene("damage", target="ann", wounds=7).outcome
    assert (outcome["condition"], outcome["next"], scene["ann"]["combo"]) == ("DEAD", "bob", [])
    assert scene.forbids("move", "ann", distance=1) == "tempo.death"


def test_a_test_that_costs_no_ip_is_no_substitute_for_compensation(tempo):
    scene = pair(tempo, {"stance": "AFTER_COMBO"})
    assert scene.lines("check", "ann", "check", skill=4) == {"after-combo": -3}
    assert scene.lines("strike", "ann", target="bob") == {"after-combo": -3}


def test_a_combo_does_not_make_a_long_action_cheap(tempo):
    scene = pair(tempo)
    scene("combo", "ann", steps=[{"action": "MOVE"}, {"action": "ACT"}])
    assert scene.forbids("move", "ann", distance=7, pace="RUN") == "tempo.combo-steps"
    scene("move", "ann", distance=6, pace="RUN")
    assert scene.forbids("act", "ann", cost=7) == "tempo.combo-steps"
    assert scene("act", "ann", cost=6).who("ann")["ip"] == 6


def test_wounds_come_back_with_one_entry_for_each_zone(tempo):
    scene = Scene(tempo, ann={"wounds": [{"count": 1}] * 100})
    wounds = scene("damage", target="ann", wounds=2, zone="HEAD").who("ann")["wounds"]
    assert wounds == [{"count": 100, "zone": "TORSO"}, {"count": 2, "zone": "HEAD"}]


@pytest.mark.parametrize(("bob", "response"), [(12, "PARRY"), (6, "NONE")])
def test_a_response_to_simultaneous_actions_goes_by_the_ip_before_them_all(tempo, bob, response):
    scene = pair(tempo, bob={"ip": bob})
    scene("simultaneous", "ann", actions=["MOVE", "STRIKE"])
    scene("move", "ann", distance=6)
    assert scene("strike", "ann", target="bob").outcome["response"] == response


def test_a_wounded_limb_counts_three_times_on_either_side_of_a_contest(tempo):
    hurt = {"wounds": [{"count": 1, "zone": "LEFT_ARM"}]}
    scene = pair(tempo, hurt, hurt)
    wrestle = {"opponent": "bob", "skill": 6, "opponentSkill": 6}
    rolls = {"check": 10, "opposition": 10}
    for field, results in (("limbs", (13, 15)), ("opponentLimbs", (15, 13))):
        outcome = scene("contest", "ann", **wrestle, **{field: ["LEFT_ARM"]}, rolls=rolls).outcome
        assert (outcome["testResult"], outcome["opponentTestResult"]) == results
    assert scene.forbids("contest", "bob", **wrestle) == "tempo.opposed-test"
