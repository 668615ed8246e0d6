"""Blocking spells, as options of the defense prompt."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import Library, request

WEAPONS = [
    {"id": "bow", "skill": 14, "damage": "1d imp"},
    {"id": "rifle", "skill": 16, "damage": "1 pi", "rof": 3, "rcl": 1},
    {"id": "laser", "skill": 14, "damage": "1d tbb", "rcl": 1},
    {"id": "sword", "skill": 14, "damage": "1d cut", "reach": 1},
]
ANN = {"id": "ann", "weapons": WEAPONS}
MISSILE, ENERGY = "SPELL:deflect-missile", "SPELL:deflect-energy"
DEFLECT = {"defense": MISSILE}
BLINK = {"id": "blink", "skill": 13, "class": "Blocking", "cost": 2}
FIREBALL = {"id": "fireball", "skill": 12}


@pytest.fixture
def rule():
    return Library("gurps")


def mage(*spells, **more):
    known = [{"id": "deflect-missile", "skill": 20}, {"id": "deflect-energy", "skill": 12}]
    return {"id": "bob", "hp": 30, "spells": [*known, *spells], **more}


def shot(weapon="bow", **more):
    return {"actor": "ann", "target": "bob", "weapon": weapon, "distance": 2, **more}


def offered(rule, bob, kind="shoot", action=None, ann=ANN):
    prompt = rule(kind, action or shot(), [ann, bob], {"attack": 10}, prompts="ASK")["prompt"]
    options = prompt["options"] if prompt else []
    return {one["id"]: one["score"] for one in options if "SPELL" in one["id"]}


def test_deflect_missile_20_pays_1(gurps):
    ruling = gurps("shoot", shot(), [ANN, mage()], {"attack": 10, "defense": 15}, DEFLECT)
    assert (ruling.outcome["defense"], ruling.outcome["landed"]) == (MISSILE, False)
    assert (ruling.roll("defense.bob")["score"], ruling.who("bob")["currentFp"]) == (20, 9)


@pytest.mark.parametrize(("rolled", "fp", "landed"), [(4, 10, False), (14, 9, True), (18, 8, True)])
def test_it_is_paid_for_by_the_outcome(rule, rolled, fp, landed):
    rolls = {"attack": 10, "defense": rolled, "spell-failure": 10}
    ruling = rule("shoot", shot(), [ANN, mage(BLINK)], rolls, {"defense": "SPELL:blink"})
    assert (ruling.who("bob")["currentFp"], ruling.outcome["landed"]) == (fp, landed)
    assert ("spell-failure" in str(ruling.roll_keys)) == (rolled == 18)


def test_each_is_offered_only_against_what_it_turns_aside(rule):
    assert offered(rule, mage()) == {MISSILE: 20}
    assert offered(rule, mage(), action=shot("laser")) == {ENERGY: 12}
    assert offered(rule, mage(), "strike", shot("sword", distance=1)) == {}
    caster = {"id": "ann", "dx": 16, "spells": [FIREBALL], "magic": {"held": {"spell": "fireball"}}}
    assert offered(rule, mage(), action=shot("fireball"), ann=caster) == {MISSILE: 20, ENERGY: 12}


def test_a_requests_own_spell_can_turn_a_blow_aside(rule):
    bob = mage(BLINK | {"result": {"deflects": ["MELEE"]}})
    rolls, answer = {"attack": 10, "defense": 13}, {"defense": "SPELL:blink"}
    ruling = rule("strike", shot("sword", distance=1), [ANN, bob], rolls, answer)
    assert (ruling.outcome["landed"], ruling.who("bob")["currentFp"]) == (False, 8)


def test_one_with_no_known_result_is_rolled_paid_and_left_to_the_gm(rule):
    rolls, answer = {"attack": 10, "defense": 13}, {"defense": "SPELL:blink"}
    ruling = rule("shoot", shot(), [ANN, mage(BLINK)], rolls, answer)
    assert "gurps.unknown-blocking-spell" in ruling.step_rules
    assert (ruling.who("bob")["currentFp"], ruling.who("bob")["currentHp"]) == (8, 30)


def test_one_whose_cost_is_not_a_number_costs_1_and_says_so(rule):
    rolls, answer = {"attack": 10, "defense": 13}, {"defense": "SPELL:blink"}
    ruling = rule("shoot", shot(), [ANN, mage(BLINK | {"cost": "Varies"})], rolls, answer)
    assert ruling.who("bob")["currentFp"] == 9
    assert "gurps.blocking-spell-cost" in ruling.step_rules


def order(rule, everyone, order="PROTECT", **more):
    action = {"actor": "cid", "spell": "deflect-missile", "order": order, "target": "bob", **more}
    return rule("cast", action, everyone).combatants


def test_it_is_cast_for_another_at_the_distance_penalty_and_the_casters_cost(gurps):
    everyone = order(gurps, [ANN, {"id": "bob"}, mage(id="cid")], distance=3)
    rolls, answer = {"attack": 10, "defense": 12}, {"defense": f"{MISSILE}:cid"}
    ruling = gurps("shoot", shot(unaware=True), everyone, rolls, answer)
    assert (ruling.roll("defense.cid")["score"], ruling.outcome["landed"]) == (17, False)
    assert (ruling.who("cid")["currentFp"], ruling.who("bob")["currentFp"]) == (9, 10)
    assert (ruling.who("cid")["guard"]["parries"], ruling.who("bob")["guard"]["parries"]) == (
        ["SPELL"],
        [],
    )


def test_nobody_is_offered_anothers_spell_without_their_order(rule):
    def options(everyone):
        prompt = rule("shoot", shot(), everyone, {"attack": 10}, prompts="ASK")["prompt"]
        return [one["id"] for one in prompt["options"] if "SPELL" in one["id"]]

    everyone = [ANN, {"id": "bob"}, mage(id="cid")]
    near = order(rule, everyone, distance=17)
    assert (options(everyone), options(near)) == ([], [f"{MISSILE}:cid"])
    assert options(order(rule, near, distance=18)) == []
    assert options([*near[:2], near[2] | {"conditions": ["UNCONSCIOUS"]}]) == []
    assert order(rule, near, "CANCEL")[2]["magic"] is None


def test_a_shield_combat_reflexes_and_a_bonus_to_defenses_add_nothing(rule):
    bob = mage(
        weapons=[{"id": "shield", "db": 3, "skill": 12}],
        traits=[{"name": "COMBAT_REFLEXES"}],
        effects=[{"id": "guarded", "modifiers": [{"roll": "defense", "value": 2}]}],
    )
    assert offered(rule, bob) == {MISSILE: 20}


def test_it_is_at_the_penalties_of_any_spell(rule):
    bob = mage(
        magic={"on": [{"spell": "light"}]},
        effects=[{"id": "cursed", "modifiers": [{"roll": "cast", "value": -2}]}],
    )
    assert offered(rule, bob) == {MISSILE: 17}


def test_auto_never_spends_energy_on_it(rule):
    ruling = rule("shoot", shot(), [ANN, mage()], {"attack": 10, "defense": 10})
    assert (ruling.outcome["defense"], ruling.who("bob")["currentFp"]) == ("DODGE", 10)


def test_it_turns_aside_one_round_of_a_burst(rule):
    rolls = {"attack": 10, "defense": 7}
    ruling = rule("shoot", shot("rifle", shots=3), [ANN, mage()], rolls, DEFLECT)
    assert (ruling.outcome["onTarget"], ruling.outcome["hits"]) == (3, 2)


def test_there_is_one_a_turn(rule):
    rolls, cid = {"attack": 10, "defense": 10}, ANN | {"id": "cid"}
    after = rule("shoot", shot(), [ANN, mage(), cid], rolls, DEFLECT).combatants
    second = rule.forbidding_rule("shoot", shot(actor="cid"), after, rolls, DEFLECT)
    assert second == "gurps.blocking-spell"
    assert rule("shoot", shot(), after, rolls, DEFLECT).who("bob")["currentFp"] == 8


def test_there_is_none_against_a_critical_hit(rule):
    ruling = rule("shoot", shot(), [ANN, mage()], {"attack": 3}, DEFLECT)
    assert (ruling.outcome["defense"], ruling.who("bob")["currentFp"]) == (None, 10)


@pytest.mark.parametrize(
    "state",
    [
        {"conditions": ["STUNNED"]},
        {"maneuver": "ALL_OUT_ATTACK_DETERMINED"},
        {"magic": {"held": {"spell": "fireball"}}},
        {"magic": {"forgotten": ["deflect-missile"]}},
    ],
)
def test_some_cannot_cast_one(rule, state):
    assert offered(rule, mage(FIREBALL, **state)) == {}


def test_a_melee_spell_in_hand_is_no_bar(rule):
    bob = mage({"id": "deathtouch", "skill": 12}, magic={"held": {"spell": "deathtouch"}})
    assert offered(rule, bob) == {MISSILE: 20}


def test_it_is_the_one_defense_even_in_all_out_defense(rule):
    bob, rolls = mage(maneuver="ALL_OUT_DEFENSE_DOUBLE"), {"attack": 10, "defense": 17}
    ruling = rule("shoot", shot(), [ANN, bob], rolls, DEFLECT)
    assert (ruling.outcome["landed"], "defense.bob.2" in ruling.roll_keys) == (True, False)


def test_it_ends_concentration_with_no_roll(rule):
    begun = {"magic": {"begun": {"spell": "fireball"}}, "concentration": 1}
    bob = mage(FIREBALL, maneuver="CONCENTRATE", **begun)
    ruling = rule("shoot", shot(), [ANN, bob], {"attack": 10, "defense": 10}, DEFLECT)
    assert ruling.roll_keys == ["attack", "defense.bob"]
    assert (ruling.who("bob")["magic"], ruling.who("bob")["concentration"]) == (None, 0)


def test_the_odds_agree_with_ruling_on_every_throw():
    action, everyone = shot("rifle", shots=3), [ANN, mage(BLINK)]
    given, answers = {"critical": 10}, {"defense": "SPELL:blink"}
    thrown = {"attack": 3, "defense": 3}
    given |= {"malfunction": 6}
    expected = by_brute_force("gurps", "shoot", action, everyone, given, thrown, answers=answers)
    assert odds_table("gurps", "shoot", request(action, everyone, given, answers)) == expected
