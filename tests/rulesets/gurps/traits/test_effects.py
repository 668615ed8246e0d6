"""Effects that callers give: what they modify, how long they last, and what is refused."""

from fractions import Fraction

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight, skills, traits
from tests.support.referees import chance


def effect(roll, value=1, **more):
    return {"id": "blessed", "modifiers": [{"roll": roll, "value": value}], **more}


def bearing(roll, value=1, **more):
    return {"effects": [effect(roll, value, **more)]}


def test_plus_one_for_three_seconds_is_three_of_the_bearers_turns(gurps):
    fight = Fight({"weapons": [SWORD], **bearing("attack", seconds=3)}, referee=gurps).start()
    scores, left = [], []
    for _ in range(4):
        scores.append(fight("strike", MISS).roll("attack")["score"])
        fight.next_round()
        left += [one["seconds"] for one in fight["ann"]["effects"]]
    assert (scores, left) == ([15, 15, 15, 14], [2, 1])


def test_with_no_turn_order_each_new_maneuver_is_a_second():
    fight = Fight({"weapons": [SWORD], **bearing("attack", seconds=2, name="Blessing")})
    rulings = [fight("strike", MISS) for _ in range(3)]
    assert [ruling.roll("attack")["score"] for ruling in rulings] == [15, 15, 14]
    assert rulings[0].roll("attack")["modifiers"][0]["label"] == "Blessing"
    assert "ann loses Blessing." in [event["text"] for event in rulings[2]["events"]]


def test_one_with_no_time_lasts_through_a_fight_and_months():
    fight = Fight({"effects": [effect("ht"), effect("dx", id="hasted", seconds=86_400)]}).start()
    fight.next_round()
    fight("end-combat")
    fight("heal", target="ann", months=1)
    assert [one["id"] for one in fight["ann"]["effects"]] == ["blessed"]


def test_time_passes_once_a_round_for_whoever_gets_no_turn():
    out = {"conditions": ["UNCONSCIOUS"], **bearing("ht", seconds=5)}
    fight = Fight(None, out, {"id": "cid"}).start()
    for _ in range(4):  # Two rounds of Ann and Cid.
        fight("end-turn")
    assert fight["bob"]["effects"][0]["seconds"] == 3


@pytest.mark.parametrize(
    ("roll", "raised"),
    [
        ("dodge", {"DODGE"}),
        ("Parry", {"PARRY"}),
        ("block", {"BLOCK"}),
        ("defense", {"DODGE", "PARRY", "BLOCK"}),
        ("melee", set()),
    ],
)
def test_a_tag_tells_the_three_defenses_apart(roll, raised):
    knight = {"weapons": [SWORD, SHIELD]}
    plain, blessed = (Fight(None, knight | more).defenses() for more in ({}, bearing(roll, 2)))
    gains = {way: blessed[way] - plain[way] for way in ("DODGE", "PARRY", "BLOCK")}
    assert gains == {way: 2 * (way in raised) for way in gains}


@pytest.mark.parametrize(
    ("roll", "blow", "shot"), [("melee", 1, 0), ("ranged", 0, 1), ("attack", 1, 1), ("guns", 0, 1)]
)
def test_a_tag_tells_kinds_of_attack_apart(roll, blow, shot):
    gun = PISTOL | {"skill": "Guns/TL8 (Pistol)"}
    ann = {"skills": [{"name": gun["skill"], "level": 13}], **bearing(roll)}
    for kind, weapon, gain in (("strike", SWORD, blow), ("shoot", gun, shot)):
        ruling = Fight(ann | {"weapons": [weapon]})(kind, MISS)
        assert ruling.lines("attack").get("gm.effect", 0) == gain


@pytest.mark.parametrize(
    ("roll", "on_ht", "on_hiking"),
    [("ht", 2, 0), ("ht-based", 2, 2), ("hiking", 0, 2), ("dx", 0, 0)],
)
def test_an_attribute_is_not_the_skills_that_are_based_on_it(gurps, roll, on_ht, on_hiking):
    ann = {"id": "ann", "skills": [{"name": "Hiking", "level": 10, "attribute": "HT"}]}
    for skill, gain in (("HT", on_ht), ("Hiking", on_hiking)):
        action = {"actor": "ann", "skill": skill}
        borne = gurps("check", action, [ann | bearing(roll, 2)])
        given = gurps("check", action, [ann], modifiers=[{"roll": roll, "value": 2}])
        assert borne.roll("check")["score"] == given.roll("check")["score"] == 10 + gain


def test_a_skill_at_its_default_answers_to_the_skill_and_not_to_the_attribute():
    for roll, gain in (("Sex Appeal", 1), ("ht", 0)):
        ruling = Fight(bearing(roll))("influence", skill="SEX_APPEAL")
        assert ruling.lines("influence").get("gm.effect", 0) == gain


def test_a_requests_tag_can_name_whose_rolls_it_means(gurps):
    contest = {"actor": "ann", "skill": "ST", "opponent": "bob", "opponentSkill": "ST"}
    pair = [{"id": "ann"}, {"id": "bob"}]
    ruling = gurps("contest", contest, pair, modifiers=[{"roll": "st.bob", "value": 3}])
    assert [roll["score"] for roll in ruling["rolls"]] == [10, 13]


def test_a_reaction_takes_the_effects_of_whoever_is_reacted_to():
    ruling = Fight(bearing("reaction", 2), bearing("reaction", 5))(
        "reaction", actor="ann", target="bob"
    )
    assert ruling.lines("reaction") == {"gm.effect": 2}


def test_odds_count_an_effect(gurps):
    odds = gurps.odds("check", {"actor": "ann", "skill": "DX"}, [{"id": "ann", **bearing("dx", 2)}])
    won = sum(chance(row) for row in odds["outcomes"] if "SUCCESS" in row["result"])
    assert won == Fraction(160, 216)


def test_a_trait_can_be_borne_for_a_time_and_is_never_counted_twice():
    spell = {"effects": [{"id": "combat-reflexes", "seconds": 10}]}
    for bob in (spell, traits("COMBAT_REFLEXES"), spell | traits("ENHANCED_TIME_SENSE")):
        assert Fight(None, bob).defenses()["DODGE"] == 9


def test_what_a_sheet_counts_already_is_added_only_for_an_effect():
    quick = {"weapons": [PISTOL | {"readiness": "STOWED"}], **skills(Fast_Draw=12)}
    scores = [
        Fight(quick | more)("fast-draw", weapon="pistol").roll("fast-draw.ann")["score"]
        for more in (traits("COMBAT_REFLEXES"), {"effects": [{"id": "combat-reflexes"}]})
    ]
    assert scores == [12, 13]


def test_combat_reflexes_are_added_before_wounds_halve_dodge():
    assert Fight(None, {"currentHp": 1, **traits("COMBAT_REFLEXES")}).defenses()["DODGE"] == 5


def test_an_edit_puts_effects_on_and_takes_them_off():
    fight = Fight()
    assert fight("edit", effects=[effect("attack", seconds=3)]).outcome["changed"] == ["effects"]
    assert fight("strike", MISS, actor="bob").lines("attack") == {"gm.effect": 1}
    assert fight("edit", effects=[]).who("bob")["effects"] == []


@pytest.mark.parametrize(
    ("effects", "field", "hint"),
    [
        ([{"id": "hard-to-kil"}], "[0].id", '"hard-to-kill"'),
        ([{"id": "blessed"}], "[0].id", "`modifiers`"),
        ([effect("atack")], "[0].modifiers[0].roll", '"attack"'),
        ([effect("Basket Weaving")], "[0].modifiers[0].roll", "a skill of the combatant"),
        ([effect("ht"), effect("dx")], "[1].id", "twice"),
        ([effect("ht", seconds=0)], "[0].seconds", "from 1"),
    ],
)
def test_an_effect_that_would_do_nothing_is_refused(gurps, effects, field, hint):
    problem = gurps.refusal("check", {"skill": 10}, [{"id": "ann", "effects": effects}])
    assert (problem["status"], problem["field"]) == (400, f"combatants[0].effects{field}")
    assert hint in problem["detail"]


def test_low_pain_threshold_doubles_the_shock_of_any_loss_of_hp():
    frail = traits("LOW_PAIN_THRESHOLD")
    wounded = Fight(None, frail)("damage", damage="3 cr").who("bob")
    mishap = {"attack": 18, "critical-miss": 15, "mishap-damage": [6]}
    torn = Fight(frail)("strike", mishap).who("ann")
    assert (wounded["currentHp"], wounded["shock"]) == (torn["currentHp"], torn["shock"]) == (7, 6)
