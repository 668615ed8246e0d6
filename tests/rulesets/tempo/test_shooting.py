"""Shots, bursts, aiming and reloading."""

import icepool
import pytest

from tests.rulesets.tempo.scenes import PISTOL, SMG, Scene, exactly
from tests.support.referees import distribution

MISS = {"attack": 3}


def range_day(tempo, gun=PISTOL, bob=None, **ann):
    shooter = {"shooting": 6, "weapons": [gun], "lastTarget": "bob", **ann}
    return Scene(tempo, ann=shooter, bob={"training": 99, "personality": 99, **(bob or {})}, cy={})


def shot(scene, **fields):
    return scene.lines("shoot", "ann", **{"target": "bob", "distance": 16, "rolls": MISS} | fields)


@pytest.mark.parametrize(
    ("distance", "modifier", "dispersion"),
    [(0, 9, 2), (2, 9, 2), (4, 6, 2), (8, 3, 2), (9, 0, 2), (17, -3, 3), (64, -6, 4), (128, -9, 5)],
)
def test_each_doubling_of_range_gives_three_and_adds_dispersion(
    tempo, distance, modifier, dispersion
):
    scene = range_day(tempo)
    assert shot(scene, distance=distance).get("range", 0) == modifier
    assert scene["ann"]["recoil"] == dispersion


def test_dispersion_builds_up_until_it_is_compensated(tempo):
    scene = range_day(tempo)
    assert [shot(scene) for _ in range(3)] == [{}, {"dispersion": -2}, {"dispersion": -4}]
    scene("compensate", "ann")
    assert (shot(scene), scene["ann"]["weapons"][0]["loaded"]) == ({}, 4)


def test_a_new_target_is_a_snap_shot_once_and_the_aim_does_not_carry_over(tempo):
    scene = range_day(tempo, aim=3)
    assert shot(scene, target="cy") == {"snap-shot": -3}
    assert shot(scene, target="cy") == {"dispersion": -2}
    scene("compensate", "ann", target="bob")
    assert shot(scene) == {}


def test_a_snap_shot_out_of_stance_takes_one_penalty(tempo):
    assert shot(range_day(tempo, stance="AFTER_COMBO"), target="cy") == {"snap-shot": -3}
    assert shot(range_day(tempo, stance="AFTER_COMBO")) == {"after-combo": -3}


def test_aim_starts_after_the_target_is_acquired_stops_at_three_and_is_spent(tempo):
    scene = range_day(tempo, lastTarget=None, ip=30)
    assert scene("aim", "ann", target="bob").outcome["bonus"] == 0
    assert scene("aim", "ann", target="bob", steps=3).outcome["bonus"] == 3
    assert (scene["ann"]["ip"], scene.forbids("aim", "ann", target="bob")) == (18, "tempo.aim")
    assert [shot(scene), shot(scene)] == [{"aim": 3}, {"dispersion": -2}]


@pytest.mark.parametrize("kind", ["aim", "lead"])
@pytest.mark.parametrize("pace", ["RUN", "JUMP"])
def test_there_is_no_aiming_at_a_run_or_in_a_jump(tempo, kind, pace):
    scene = range_day(tempo, aim=2)
    scene("move", "ann", distance=2, pace=pace)
    assert (scene.forbids(kind, "ann", target="bob"), scene["ann"]["aim"]) == (f"tempo.{kind}", 0)


@pytest.mark.parametrize(
    ("pace", "lines"),
    [
        ("WALK", {"moving-shooter": -3}),
        ("RUN", {"moving-shooter": -6, "snap-shot": -3}),
        ("JUMP", {"moving-shooter": -6, "snap-shot": -3}),
        ("ROLL", {"moving-shooter": -9, "snap-shot": -3}),
    ],
)
def test_a_move_hinders_the_next_shot_whatever_that_says(tempo, pace, lines):
    scene = range_day(tempo)
    scene("move", "ann", distance=2, pace=pace)
    assert [shot(scene, pace="STILL"), shot(scene)] == [lines, {"dispersion": -2}]


@pytest.mark.parametrize(
    ("move", "lines"),
    [
        ({"pace": "RUN"}, {"fast-target": -3, "optics": -2, "lead": 2}),
        ({"pace": "RUN", "toward": "cy"}, {"fast-target": -3, "optics": -2, "lead": 2}),
        ({"pace": "RUN", "toward": "ann"}, {}),
        ({"pace": "WALK"}, {}),
    ],
)
def test_optics_and_lead_count_only_against_a_fast_target(tempo, move, lines):
    scene = range_day(tempo, PISTOL | {"optics": 2})
    scene("move", "bob", distance=4, **move)
    scene("lead", "ann", target="bob", steps=2)
    assert shot(scene) == lines


@pytest.mark.parametrize(
    ("fields", "modifier"),
    [
        ({"concealment": "SLIGHT"}, 0),
        ({"concealment": "PARTIAL"}, 0),
        ({"concealment": "HEAVY"}, -3),
        ({"concealment": "ALMOST_TOTAL"}, -6),
        ({"concealment": "SLIGHT", "zone": "HEAD"}, -3),
        ({"concealment": "PARTIAL", "zone": "LEFT_ARM"}, -3),
        ({"concealment": "PARTIAL", "zone": "EYE"}, -6),
        ({"concealment": "HEAVY", "zone": "HEAD"}, -6),
        ({"concealment": "ALMOST_TOTAL", "zone": "EYE"}, -9),
        ({"zone": "EYE"}, -6),
        ({"lighting": "DIM", "transparency": "REDUCED"}, -7),
        ({"apparentScale": -2}, -6),
    ],
)
def test_what_the_surroundings_and_the_zone_give_a_shot(tempo, fields, modifier):
    assert sum(shot(range_day(tempo), **fields).values()) == modifier


@pytest.mark.parametrize(
    ("bullets", "dice", "damage"),
    [
        (1, 18, [5 + 3]),
        (2, 17, [5 + 2 + 3, 5 + 2 + 2]),
        (7, 10, [5 + 3 + 1, 5 + 3, 5 + 3]),
        (18, 10, [10 + 3, 10 + 2, 10 + 2, 10 + 1, 10, 10]),
    ],
)
def test_a_burst_hits_once_for_each_dispersion_and_at_most_doubles(tempo, bullets, dice, damage):
    scene = range_day(tempo, SMG | {"dispersion": 2})
    fired = scene(
        "shoot", "ann", target="bob", distance=50, bullets=bullets, rolls={"attack": dice}
    )
    assert [hit["damage"] for hit in fired.outcome["hits"]] == damage
    assert fired.outcome["wounds"] == sum(-(-each // 3) for each in damage)
    assert (scene["ann"]["recoil"], scene["ann"]["weapons"][0]["loaded"]) == (2, 30 - bullets)


def test_the_odds_of_a_long_range_burst_through_armor_match_icepool(tempo):
    def toll(result):
        results = []
        while result >= 15 and len(results) < 12:
            results.append(result)
            result -= 3
        damage = [5 + min(len(results), 5) + (each - 15) // 3 - 4 for each in results]
        return len(results), sum(-(-each // 3) for each in damage)

    # Skill 9, twice the effective range, and 12 bullets at a dispersion of 2 + 1.
    result = 3 @ icepool.d6 + 9 - 3 + 4
    scene = range_day(tempo, SMG | {"dispersion": 2}, {"armor": [{"rating": 4}]}, shooting=9)
    odds = scene.odds("shoot", "ann", target="bob", distance=100, bullets=12)
    assert distribution(odds["hitCount"]) == exactly(result.map(lambda r: toll(r)[0]))
    assert distribution(odds["wounds"]) == exactly(result.map(lambda r: toll(r)[1]))


@pytest.mark.parametrize(
    ("gun", "fields", "rule"),
    [
        (PISTOL, {"distance": 129}, "range"),
        (PISTOL, {"bullets": 2}, "rate-of-fire"),
        (SMG, {"bullets": 19}, "rate-of-fire"),
        (SMG | {"loaded": 0}, {}, "ammunition"),
        (SMG | {"loaded": 5}, {"bullets": 6}, "ammunition"),
        (SMG | {"nextReloadStep": "MAKE_READY"}, {}, "reload"),
        ({"id": "club", "damage": 2}, {}, "shot"),
        (PISTOL, {"distance": 3.1, "answers": {"response": "PARRY"}}, "guns-in-melee"),
    ],
)
def test_an_illegal_shot_names_its_rule(tempo, gun, fields, rule):
    fields = {"target": "bob", "distance": 16} | fields
    assert range_day(tempo, gun).forbids("shoot", "ann", **fields) == f"tempo.{rule}"


def test_within_three_meters_tactics_and_evasion_apply_to_a_shot(tempo):
    tactic = {"approach": "AGGRESSIVE", "against": "bob"}
    scene = range_day(tempo, tactic=tactic, ip=9)
    close = shot(scene, distance=3, answers={"response": "STEP_BACK"})
    assert (close, scene["ann"]["ip"]) == ({"range": 6, "tactic": 3, "step-back": -2}, 6)
    assert shot(range_day(tempo, tactic=tactic), distance=4) == {"range": 6}


@pytest.mark.parametrize(("ignored", "landed"), [(False, True), (True, False)])
def test_a_setting_lets_a_parry_ignore_the_bonus_for_range(tempo, ignored, landed):
    rules = {"settings": {"parryIgnoresRangeBonus": ignored}}
    rolls = {"attack": 10, "parry": 12}
    fired = range_day(tempo)("shoot", "ann", target="bob", distance=1, rolls=rolls, rules=rules)
    assert (fired.outcome["testResult"], fired.outcome["landed"]) == (25, landed)


def test_a_reload_can_be_taken_step_by_step(tempo):
    scene = range_day(tempo, PISTOL | {"loaded": 2, "spare": 5, "loadCost": 4}, ip=20, recoil=4)
    first = scene("reload", "ann", steps=2, fetchCost=2).outcome
    assert (first["steps"], first["cost"], first["ready"]) == (["EJECT", "LOAD"], 9, False)
    assert scene.forbids("shoot", "ann", target="bob", distance=16) == "tempo.reload"
    last = scene("reload", "ann").outcome
    assert (last["steps"], last["cost"], last["loaded"]) == (["MAKE_READY"], 3, 5)
    assert shot(scene) == {"snap-shot": -3}
    assert scene.forbids("reload", "ann") == "tempo.ammunition"


def test_a_slow_gun_costs_what_it_says(tempo):
    scene = range_day(tempo, PISTOL | {"shotCost": 8}, ip=10)
    shot(scene)
    assert scene["ann"]["ip"] == 2


@pytest.mark.parametrize(
    ("weapon", "field"),
    [
        ({"id": "x"}, "damage"),
        (PISTOL | {"dispersion": None}, "dispersion"),
        (PISTOL | {"effectiveRange": None}, "effectiveRange"),
        (PISTOL | {"effectiveRange": 0}, "effectiveRange"),
        (PISTOL | {"loaded": 9}, "loaded"),
        (PISTOL | {"loadCost": 2}, "loadCost"),
        (PISTOL | {"limbs": ["TAIL"]}, "limbs"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused_by_its_field(tempo, weapon, field):
    problem = range_day(tempo, weapon).refusal("shoot", "ann", target="bob", distance=5)
    assert (problem["status"], problem["field"]) == (400, f"combatants[0].weapons[0].{field}")


def test_a_sample_gun_without_a_range_is_refused_and_not_taken_for_a_blade(tempo):
    scene = Scene(tempo, ann={"weapons": [{"id": "gun", "sample": "RIFLE"}]}, bob={})
    refusal = scene.refusal("strike", "ann", target="bob")
    assert refusal["field"] == "combatants[0].weapons[0].effectiveRange"


def test_a_sprint_leaves_no_time_for_a_shot(tempo):
    scene = Scene(tempo, ann={"weapons": [PISTOL]}, bob={})
    assert scene.forbids("shoot", "ann", target="bob", distance=9, pace="SPRINT") == "tempo.sprint"
