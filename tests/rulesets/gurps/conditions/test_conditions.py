"""The conditions of B428-429, borne as effects or given by an affliction."""

import pytest

from tests.support.fights import SWORD, Fight, skills, traits
from tests.support.properties import assert_odds_sound
from tests.support.referees import Library, request

gurps = Library("gurps")
HIGH, LOW = traits("HIGH_PAIN_THRESHOLD"), traits("LOW_PAIN_THRESHOLD")
ARMED = {"weapons": [SWORD]}
SKILLED = skills(Stealth=12, Diplomacy=12, Running=12, Observation=12)


def bearing(*ids, **effect):
    return {"effects": [{"id": id, **effect} for id in ids]}


def borne(who):
    return {effect["id"]: effect["seconds"] for effect in who["effects"]}


def score(who, skill, **action):
    ruling = gurps("check", {"actor": "ann", "skill": skill, **action}, [{"id": "ann", **who}])
    return ruling.roll("check")["score"]


def given(id, bob=None, **condition):
    fight = Fight({"weapons": [SWORD]}, bob)
    fight("damage", damage="aff", riders=[{"conditions": [{"id": id, **condition}]}])
    return fight


def wait(fight, rolls=None, **time):
    return fight("pass-time", rolls, targets=["bob"], resting=False, **time)


@pytest.mark.parametrize(
    ("id", "dx", "iq", "ht_skill", "control", "cowardice"),
    [
        ("coughing", -3, -1, 0, 0, 0),
        ("sneezing", -3, -1, 0, 0, 0),
        ("drowsy", -2, -2, 0, -2, -2),
        ("tipsy", -1, -1, 0, -2, 0),
        ("drunk", -2, -2, 0, -4, 0),
        ("euphoria", -3, -3, -3, -3, -3),
        ("mild-pain", -1, -1, -1, -1, -1),
        ("moderate-pain", -2, -2, -2, -2, -2),
        ("severe-pain", -4, -4, -4, -4, -4),
        ("terrible-pain", -6, -6, -6, -6, -6),
        ("nauseated", -2, -2, -2, 0, 0),
        ("retching", -5, -5, 0, 0, 0),
    ],
)
def test_the_penalties_of_each_row_count_once(id, dx, iq, ht_skill, control, cowardice):
    ann = SKILLED | bearing(id)
    assert score(ann, "DX") == 10 + dx
    assert [score(ann, name) for name in ("IQ", "Will", "Vision")] == [10 + iq] * 3
    assert [score(ann, name) for name in ("Diplomacy", "Observation")] == [12 + iq] * 2
    assert score(ann, "Running") == 12 + ht_skill
    assert score(ann, 12, purpose="SELF_CONTROL") == 12 + control
    assert score(ann, 12, purpose="COWARDICE") == 12 + cowardice
    assert score(ann, "Will", forced=True) == 10


@pytest.mark.parametrize(("threshold", "skill"), [({}, 10), (HIGH, 12), (LOW, 6)])
def test_pain_lowers_a_sword_and_never_its_parry(threshold, skill):
    fight = Fight(ARMED | threshold | bearing("severe-pain", "mild-pain"), ARMED)
    assert fight.defenses(actor="bob")["PARRY"] == 10
    assert fight("strike", {"attack": 16}).roll("attack")["score"] == skill


def test_a_sheet_has_its_penalties_counted_except_pain():
    assert score(traits("DRUNK"), "DX") == 10
    assert score(traits("DRUNK"), 12, purpose="SELF_CONTROL") == 8
    assert score(traits("SEVERE_PAIN"), "DX") == 6
    sick = SKILLED | traits("NAUSEATED")
    assert (score(sick, "Stealth"), score(sick, "DX")) == (12, 8)
    assert Fight(ARMED, traits("DAZE") | {"dodgeBonus": -4}).defenses()["DODGE"] == 4


def test_a_cough_rules_out_stealth():
    fight = Fight(SKILLED | bearing("coughing"))
    assert fight.forbids("check", actor="ann", skill="Stealth") == "gurps.condition-coughing"


def test_nausea_lowers_defenses_and_may_end_in_retching():
    fight = Fight(ARMED, {"ht": 11, "basicSpeed": 6, **skills(Stealth=13), **bearing("nauseated")})
    assert fight.defenses()["DODGE"] == 8
    assert fight("check", actor="bob", skill="Stealth").roll("check")["score"] == 11
    fight("check", {"check": 12}, actor="bob", skill="HT", purpose="NAUSEA")
    assert borne(fight["bob"])["retching"] == 14
    wait(fight, seconds=14)
    assert (borne(fight["bob"]), fight["bob"]["currentFp"]) == ({"nauseated": None}, 10)


def test_the_nauseated_roll_once_for_a_stun():
    fight = Fight({}, {"conditions": ["STUNNED"], **bearing("nauseated")}).start()
    assert "withstand.bob" in fight("end-turn", {"withstand": 10}).roll_keys
    fight("end-turn", {"recovery": 16})
    assert fight("end-turn").roll_keys == []


@pytest.mark.parametrize(
    ("id", "falls", "defends"),
    [
        ("agony", True, True),
        ("ecstasy", True, True),
        ("daze", False, True),
        ("seizure", True, True),
        ("paralysis", True, False),
        ("sleep", True, False),
        ("unconsciousness", True, False),
        ("coma", True, False),
        ("heart-attack", True, False),
    ],
)
def test_the_incapacitated_do_nothing_and_defend_as_if_stunned(id, falls, defends):
    fight = given(id)
    assert (fight["bob"]["posture"] == "LYING") is falls
    if id != "heart-attack":  # That takes all FP, which is unconsciousness in itself.
        assert fight.forbids("strike", actor="bob") == f"gurps.condition-{id}"
    if defends:
        options = fight.defenses()
        assert options["DODGE"] == 8 - 4 - 3 * falls
        assert not any("RETREAT" in option for option in options)
    else:
        assert "defense.bob" not in fight("strike", {"attack": 9}).roll_keys


def test_an_affliction_runs_its_time_with_no_roll_and_leaves_a_stun():
    fight = given("daze", seconds=2).start()
    fight("end-turn")
    assert fight("end-turn").roll_keys == []
    fight.next_round()
    assert (borne(fight["bob"]), fight["bob"]["conditions"]) == ({}, ["STUNNED"])
    fight("end-turn")
    assert fight("end-turn", {"recovery": 10}).outcome["recovered"]
    assert fight["bob"]["ailments"] == []


@pytest.mark.parametrize(
    ("id", "bob", "seconds", "lost"),
    [("agony", {}, 120, 2), ("agony", {}, 121, 3), ("agony", LOW, 120, 4), ("ecstasy", LOW, 61, 2)],
)
def test_agony_and_ecstasy_cost_fp_for_each_minute_begun(id, bob, seconds, lost):
    fight = given(id, bob, seconds=seconds)
    wait(fight, minutes=5)
    assert (fight["bob"]["currentFp"], fight["bob"]["conditions"]) == (10 - lost, [])


def test_high_pain_threshold_acts_through_agony():
    fight = given("agony", HIGH | ARMED)
    assert fight["bob"]["posture"] == "STANDING"
    assert fight("strike", {"attack": 16}, actor="bob").roll("attack")["score"] == 11


def test_a_condition_from_an_edit_runs_its_course_too():
    fight = Fight({}, bearing("seizure", seconds=30))
    wait(fight, {"ailment": [4]}, seconds=30)
    bob = fight["bob"]
    assert (bob["posture"], bob["currentFp"], bob["conditions"]) == ("LYING", 6, [])


def test_a_blow_ends_a_daze_as_the_next_turn_begins():
    fight = given("daze").start()
    fight("damage", damage="0 cr")
    assert "daze" in borne(fight["bob"])
    fight("end-turn")
    assert (borne(fight["bob"]), fight["bob"]["conditions"]) == ({}, [])


@pytest.mark.parametrize("wakes", [True, False])
def test_whether_a_blow_ends_sleep_is_a_setting(wakes):
    fight = given("sleep")
    fight.rules = {"settings": {"aBlowEndsSleep": wakes}}
    fight("damage", damage="1 cr")
    assert ("sleep" not in borne(fight["bob"])) is wakes


def test_the_drowsy_roll_will_every_two_hours():
    fight = Fight({}, bearing("drowsy"))
    ruling = wait(fight, {"withstand.1": 10, "withstand.2": 11}, hours=4)
    assert ruling.roll("withstand.bob.1")["score"] == 10
    assert list(borne(fight["bob"])) == ["sleep"]


def test_the_choking_suffocate_in_silence_and_can_only_drop():
    fight = given("choking", SKILLED)
    assert fight.forbids("strike", actor="bob") == "gurps.condition-choking"
    assert fight.forbids("check", actor="bob", skill="Diplomacy") == "gurps.no-voice"
    wait(fight, seconds=3)
    assert fight["bob"]["currentFp"] == 7
    assert fight("change-posture", actor="bob", posture="LYING").who("bob")["posture"] == "LYING"
    assert borne(given("choking", traits("DOESNT_BREATHE"))["bob"]) == {}


def test_the_retching_cannot_concentrate():
    fight = Fight(bearing("retching"))
    assert fight.forbids("choose-maneuver", maneuver="CONCENTRATE") == "gurps.condition-retching"


@pytest.mark.parametrize(
    ("will", "dice", "skill", "seconds"),
    [(10, [3, 4], 12, 7), (11, [2], 9, 120), (18, [1, 2, 3], 9, 360)],
)
def test_the_hallucinating_roll_will_before_they_try(will, dice, skill, seconds):
    fight = Fight(ARMED | bearing("hallucinating"))
    ruling = fight("strike", {"withstand": will, "ailment": dice, "attack": 16})
    assert ruling.roll("attack")["score"] == skill
    assert borne(fight["ann"])["disoriented"] == seconds
    assert fight("check", actor="ann", skill="DX").roll_keys == ["check"]


def test_odds_follow_a_hallucination():
    cast = [{"id": "ann", **bearing("hallucinating")}]
    action = {"actor": "ann", "skill": "DX"}
    rows = gurps.odds("check", action, cast)["outcomes"]
    made = sum(row["probability"] for row in rows if row["result"].endswith("SUCCESS"))
    assert made == pytest.approx((56 / 216 + 10 / 216) / 2)  # At 8 or at 5, by a roll against 10.
    assert_odds_sound("gurps", "check", request(action, cast), seeds=3)


def test_a_coma_gives_one_roll_to_wake_and_then_rolls_to_live():
    woken = given("coma")
    wait(woken, {"withstand": 10}, hours=12)
    assert borne(woken["bob"]) == {}
    fight = given("coma")
    ruling = wait(fight, {"withstand": 11, "death.1": 10, "death.2": 11}, hours=48)
    assert ruling.roll_keys == ["withstand.bob", "death.bob.1", "death.bob.2"]
    assert "DEAD" in fight["bob"]["conditions"]


def test_a_heart_attack_kills_in_a_third_of_ht_minutes():
    fight = given("heart-attack", {"ht": 12})
    assert (fight["bob"]["currentFp"], fight["bob"]["currentHp"]) == (-12, 10)
    wait(fight, seconds=239)
    assert "DEAD" not in fight["bob"]["conditions"]
    wait(fight, seconds=1)
    assert "DEAD" in fight["bob"]["conditions"]


@pytest.mark.parametrize(
    "bob", [{"injuryTolerance": "DIFFUSE"}, {"injuryTolerance": "HOMOGENOUS"}, traits("NO_VITALS")]
)
def test_some_bodies_have_no_heart_to_stop(bob):
    assert borne(given("heart-attack", bob)["bob"]) == {}


def test_an_attribute_penalty_reaches_skills_and_damage_and_nothing_else():
    weak = {
        "st": 13,
        "effects": [{"id": "st-penalty", "level": 3}, {"id": "dx-penalty", "level": 2}],
    }
    fight = Fight(ARMED | weak, ARMED)
    assert fight.defenses(actor="bob")["PARRY"] == 10
    ruling = fight("strike", {"attack": 9, "defense": 16, "damage": [3]})  # Swing at ST 10 is 1d.
    assert (ruling.roll("attack")["score"], ruling.outcome["wound"]["basicDamage"]) == (12, 4)
    assert fight["ann"]["hp"] == 13
