"""Afflictions, side effects, Resistible and Cyclic attacks, and Malediction."""

from fractions import Fraction

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import Fight, traits
from tests.support.properties import odds_table
from tests.support.referees import Library, chance, request

gurps = Library("gurps")
PARALYSIS = {"conditions": [{"id": "paralysis"}]}
SIDE_EFFECT = {"delivery": "SIDE_EFFECT"}
GAZE = {"id": "gaze", "natural": True, "riders": [{"malediction": 1, **PARALYSIS}]}


def armored(dr, **bob):
    return {"armor": [{"dr": dr}], **bob}


def borne(who):
    return {effect["id"]: effect["seconds"] for effect in who["effects"]}


def fates(ruling):
    return [rider["fate"] for rider in ruling.outcome["riders"]]


def test_dr_helps_against_an_affliction_but_not_against_its_stun():
    fight = Fight({}, armored(4, ht=12))
    assert (
        fight("damage", {"withstand": 13}, damage="HT-2(2) aff").roll("withstand.bob")["score"]
        == 12
    )
    assert (fight["bob"]["conditions"], fight["bob"]["posture"]) == (["STUNNED"], "STANDING")
    assert fight("end-turn", {"recovery": 10}, actor="bob").roll("recovery.bob")["score"] == 10
    assert (fight["bob"]["conditions"], fight["bob"]["ailments"]) == ([], [])


@pytest.mark.parametrize(
    ("action", "score"),
    [
        ({"halfDamage": True}, 16),
        ({"riders": [{"delivery": "DIRECT"}]}, 9),
        ({"riders": [{"delivery": "VISION"}]}, 9),
        ({"damage": "Will+1 aff"}, 17),
        ({"damage": "4 cr", "followUp": "HT-3(0.5) aff"}, 15),
        ({"damage": "5 cr", "followUp": "HT-3(0.5) aff"}, 7),
    ],
)
def test_the_roll_against_an_affliction(action, score):
    ruling = Fight({}, armored(4, will=12))("damage", **{"damage": "HT-1 aff", **action})
    assert ruling.roll("withstand.bob")["score"] == score


def test_an_effect_lasts_a_minute_a_point_and_a_repeat_keeps_the_worst():
    fight = Fight()
    for rolled in (13, 11):
        fight("damage", {"withstand": rolled}, damage="HT-1 aff", riders=[PARALYSIS])
        assert borne(fight["bob"]) == {"paralysis": 240}


@pytest.mark.parametrize(
    ("ht", "rolled", "blind"), [(10, 14, False), (10, 15, True), (15, 17, True)]
)
def test_a_secondary_effect_needs_a_failure_by_five_or_a_critical_one(ht, rolled, blind):
    flash = [{"id": "stun"}, {"id": "blinded", "when": "BAD_FAILURE", "secondsPerPoint": 2}]
    fight = Fight({}, {"ht": ht})
    fight("damage", {"withstand": rolled}, damage="HT aff", riders=[{"conditions": flash}])
    assert fight["bob"]["conditions"] == ["STUNNED"]
    assert borne(fight["bob"]) == ({"blinded": 2 * (rolled - ht)} if blind else {})


def test_a_side_effect_goes_by_the_damage_that_penetrated():
    fight, frost = Fight({}, armored(2, ht=12, hp=20)), [SIDE_EFFECT | PARALYSIS]
    assert fates(fight("damage", damage="2 cr", riders=frost)) == ["STOPPED"]
    ruling = fight("damage", {"withstand": 11}, damage="7 cr", riders=frost)
    assert (ruling.roll("withstand.bob")["score"], borne(fight["bob"])) == (10, {"paralysis": 480})


def test_a_side_effects_stun_wears_off_as_any_does():
    fight = Fight({}, {"hp": 20})
    fight("damage", {"withstand": 9}, damage="4 burn electricity", riders=[SIDE_EFFECT])
    assert fight("end-turn", actor="bob").roll("recovery.bob")["score"] == 10


def test_a_resistible_gas_gets_under_armor_and_its_symptom_lasts_until_healed():
    nausea = {"id": "nauseated", "when": "TWO_THIRDS_LOST"}
    gas = {"attackDamage": True, "delivery": "CONTACT", "resist": -4, "conditions": [nausea]}
    cloud = {"damage": "1d tox", "riders": [gas], "largeArea": True, "attacker": "ann"}
    fight = Fight({}, armored(6, hp=12))
    assert fight("damage", {"withstand": 6}, **cloud).outcome["injury"] == 0
    for expected in ({}, {"nauseated": None}):
        assert fight("damage", {"withstand": 7, "damage": [4]}, **cloud).outcome["injury"] == 4
        assert borne(fight["bob"]) == expected
    fight("heal", hp=1)
    assert borne(fight["bob"]) == {}


def test_a_milder_symptom_remains_as_the_worse_one_heals():
    weakness = [
        {"id": "st-penalty", "level": 3, "when": "THIRD_LOST"},
        {"id": "st-penalty", "level": 4, "when": "TWO_THIRDS_LOST"},
    ]
    fight = Fight({}, {"hp": 30})
    for _ in range(2):
        fight("damage", damage="aff", riders=[{"damage": "10 tox", "conditions": weakness}])
    assert fight["bob"]["effects"][0]["level"] == 4
    fight("heal", hp=5)
    assert fight["bob"]["effects"][0]["level"] == 3


def test_a_cyclic_attack_counts_the_first_hit_and_meets_dr_each_time():
    fight, acid = Fight({}, armored(2, hp=40)), {"attackDamage": True, "cycles": 3, "interval": 1}
    fight("damage", {"damage": [6]}, damage="1d cut", riders=[acid])
    for dice in ([4], [2]):
        fight("end-turn", {"ailment": dice}, actor="bob", next="bob")
    assert (fight["bob"]["currentHp"], fight["bob"]["ailments"]) == (40 - 6 - 3 - 0, [])


def test_text_is_left_to_the_gm_in_so_many_words():
    leech = {"name": "Leech", "notes": "Drains 3 HP a second."}
    ruling = Fight()("damage", damage="1 cut", riders=[leech])
    assert (fates(ruling), ruling.outcome["afflicted"]) == (["LEFT_TO_GM"], False)
    said = "Not applied, and left to the GM: Leech: Drains 3 HP a second."
    assert said in [step["text"] for step in ruling["steps"]]


@pytest.mark.parametrize(
    ("rider", "field"),
    [
        ({"conditions": [{"id": "paralisys"}]}, "conditions[0].id"),
        ({"conditions": [{"id": "drunk", "level": 2}]}, "conditions[0].level"),
        ({"damage": "1d tox", "cycles": 3}, "cycles"),
        ({"damageIfResisted": "1d tox"}, "damageIfResisted"),
        ({"attackDamage": True, "delivery": "FOLLOW_UP"}, "attackDamage"),
    ],
)
def test_a_rider_that_makes_no_sense_is_refused(rider, field):
    action = {"target": "bob", "damage": "1 cr", "riders": [rider]}
    assert gurps.refusal("damage", action, [{"id": "bob"}])["field"] == f"action.riders[0].{field}"


@pytest.mark.parametrize(
    ("bob", "skill"),
    [({"will": 12}, 16), ({"will": 18}, 18), ({"injuryTolerance": "UNLIVING", "iq": 0}, 19)],
)
def test_the_rule_of_16(bob, skill):
    spell = {"actor": "ann", "opponent": "bob", "skill": 19, "opponentSkill": "Will"}
    assert Fight({}, bob)("contest", **spell, type="SUPERNATURAL").roll("check")["score"] == skill


@pytest.mark.parametrize(
    ("ours", "theirs", "winner"), [(9, 10, "ACTOR"), (10, 10, "OPPONENT"), (11, 16, "OPPONENT")]
)
def test_a_resisted_ability_must_succeed_and_win(ours, theirs, winner):
    action = {"skill": 10, "opponentSkill": 10, "type": "RESISTED"}
    assert (
        gurps("contest", action, None, {"check": ours, "opposition": theirs}).outcome["winner"]
        == winner
    )


def test_a_malediction_takes_a_turn_and_ignores_defense_and_dr():
    fight = Fight({"will": 15, "weapons": [GAZE]}, armored(20))
    gaze = {"actor": "ann", "opponent": "bob", "weapon": "gaze", "distance": 3}
    ruling = fight("contest", {"check": 10, "opposition": 11}, **gaze)
    assert [ruling.roll(key)["score"] for key in ruling.roll_keys] == [12, 10]
    assert (fight["ann"]["maneuver"], borne(fight["bob"])) == ("CONCENTRATE", {"paralysis": 180})


@pytest.mark.parametrize(
    ("level", "yards", "will"), [(2, 10, 11), (3, 200, 15), (3, 1760, 13), (3, 17600, 11)]
)
def test_a_maledictions_range_penalty_goes_by_its_level(level, yards, will):
    curse = {"id": "curse", "damage": "1d cr", "riders": [{"malediction": level}]}
    fight = Fight({"will": 15, "weapons": [curse]}, armored(20))
    action = {"actor": "ann", "opponent": "bob", "weapon": "curse", "distance": yards}
    ruling = fight("contest", {"check": 5, "opposition": 11, "ailment": [3]}, **action)
    assert (ruling.roll("check")["score"], fight["bob"]["currentHp"]) == (will, 7)


def test_magic_resistance_counts_only_against_magic():
    fight = Fight({}, {"traits": [{"name": "MAGIC_RESISTANCE", "level": 3}]})
    for damage, score in (("HT aff magic", 13), ("HT aff", 10)):
        assert (
            fight("damage", {"withstand": 8}, damage=damage).roll("withstand.bob")["score"] == score
        )
    ruling = fight("check", actor="bob", skill="Will", resists=["MAGIC"])
    assert ruling.roll("check")["score"] == 13


def test_a_protected_sense_helps_and_a_missing_one_is_proof():
    flash = {"damage": "HT-2 aff", "riders": [{"delivery": "VISION"}]}
    assert (
        Fight({}, traits("PROTECTED_VISION"))("damage", **flash).roll("withstand.bob")["score"]
        == 13
    )
    assert fates(Fight({}, traits("BLINDNESS"))("damage", **flash)) == ["STOPPED"]


def test_the_odds_of_a_burst_give_the_chance_that_any_hit_takes_hold():
    ray = {"id": "ray", "skill": 14, "damage": "HT aff", "rof": 3, "rcl": 1}
    action = {"actor": "ann", "target": "bob", "distance": 2, "shots": 3, "unaware": True}
    cast = [{"id": "ann", "weapons": [ray]}, {"id": "bob"}]
    assert chance(gurps.odds("shoot", action, cast, {"attack": 10})["afflicted"]) == Fraction(7, 8)


def test_the_odds_of_a_burst_with_a_side_effect_are_those_of_each_hit_alone():
    gun = {"id": "gun", "skill": 14, "damage": "1d pi", "rof": 2, "rcl": 1, "riders": [SIDE_EFFECT]}
    action = {"actor": "ann", "target": "bob", "distance": 2, "shots": 2, "unaware": True}
    cast = [{"id": "ann", "weapons": [gun]}, {"id": "bob", **armored(3)}]
    unaffected = {1: Fraction(1, 2), 2: Fraction(3, 8), 3: Fraction(3, 8)}
    expected = {}
    for one in (0, 0, 0, 1, 2, 3):
        for two in (0, 0, 0, 1, 2, 3):
            safe = (unaffected[one] if one else 1) * (unaffected[two] if two else 1)
            for hit, share in ((False, safe), (True, 1 - safe)):
                row = (True, True, one + two, hit)
                expected[row] = expected.get(row, 0) + Fraction(share, 36)
    found = odds_table("gurps", "shoot", request(action, cast, {"attack": 10}))
    assert found == {row: share for row, share in expected.items() if share}


def test_the_odds_of_a_venomous_bite_agree_with_every_throw():
    venom = {"damage": "1d+3 tox", "damageIfResisted": "1d tox"}
    fangs = {"id": "fangs", "skill": 14, "damage": "1d-3 imp", "reach": 1, "riders": [venom]}
    cast = [{"id": "ann", "weapons": [fangs]}, {"id": "bob", **armored(1)}]
    scene, given = ({"actor": "ann", "target": "bob"}, cast), {"attack": 10, "defense": 16}
    thrown = {"damage": 1, "withstand": 3, "ailment": 1}
    found = odds_table("gurps", "strike", request(*scene, given))
    assert found == by_brute_force("gurps", "strike", *scene, given, thrown)


@pytest.mark.parametrize("kind", ["strike", "shoot"])
@pytest.mark.parametrize("named", [{}, {"weapon": "gaze"}])
def test_a_malediction_is_no_attack(kind, named):
    use = {"reach": 1} if kind == "strike" else {"range": "10"}
    fight = Fight({"weapons": [{**GAZE, "skill": 14, "damage": "aff", **use}]})
    assert fight.forbids(kind, **named) == "gurps.malediction"


def test_dr_helps_against_an_affliction_that_has_a_delay():
    fight = Fight({}, armored(4, ht=12))
    fight("damage", damage="HT-2(2) aff", riders=[{**PARALYSIS, "delay": 5}])
    ruling = fight("pass-time", {"withstand": 13}, seconds=5)
    assert ruling.roll("withstand.bob")["score"] == 12


def test_a_delayed_malediction_lasts_by_the_margin_of_its_contest():
    gaze = {**GAZE, "riders": [{"malediction": 1, "delay": 5, **PARALYSIS}]}
    fight = Fight({"will": 15, "weapons": [gaze]})
    action = {"actor": "ann", "opponent": "bob", "weapon": "gaze", "distance": 3}
    fight("contest", {"check": 10, "opposition": 11}, **action)
    fight("pass-time", seconds=5)
    assert borne(fight["bob"]) == {"paralysis": 180}


@pytest.mark.parametrize("spans", [[100], [90, 10], [89, 1, 10], [50, 50]])
def test_a_condition_loses_none_of_the_delay_before_it(spans):
    fight = Fight()
    fight("damage", damage="aff", riders=[{**PARALYSIS, "delay": 90}])
    for seconds in spans:
        fight("pass-time", seconds=seconds)
    assert borne(fight["bob"]) == {"paralysis": 50}


def test_a_later_cycle_renews_a_condition_in_full():
    drug = {"conditions": [{"id": "drunk", "seconds": 100}], "cycles": 2, "interval": 60}
    fight = Fight()
    fight("damage", damage="aff", riders=[drug])
    fight("pass-time", seconds=70)
    assert borne(fight["bob"]) == {"drunk": 90}
