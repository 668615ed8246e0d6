"""The roll, the cost and the time of a spell."""

import pytest

import tableref
from tests.rulesets.gurps.magic.casting import MAGE, Caster, trait
from tests.support.referees import chance, distribution

RESERVE = (MAGE, trait("ENERGY_RESERVE", 4))


@pytest.mark.parametrize(
    ("skill", "cost", "time", "mana", "score", "paid", "seconds"),
    [
        (16, 3, 2, None, 16, 2, 2),
        (21, 4, "3 sec", None, 21, 2, 2),
        (21, 4, "3 sec", "LOW", 16, 3, 3),
        (9, 2, 2, None, 9, 2, 4),
        (30, 10, "10 sec", None, 30, 6, 2),
        (25, 2, 1, None, 25, 0, 1),
        (12, 3, "sec=cost", None, 12, 3, 3),
    ],
)
def test_skill_changes_cost_and_time(skill, cost, time, mana, score, paid, seconds):
    ann = Caster({"skill": skill, "cost": cost, "time": time})
    ruling = ann.cast(8, mana=mana)
    assert ruling.roll("cast")["score"] == score
    assert (ruling.outcome["paid"], ruling.outcome["seconds"]) == (paid, seconds)
    assert ann["ann"]["currentFp"] == 10 - paid


def test_a_range_of_time_that_matches_the_cost_goes_by_the_energy():
    assert Caster({"cost": "1-5", "time": "1-5 sec"}).cast(energy=3).outcome["seconds"] == 3


def test_distance_and_other_spells_leave_the_reduction_alone(gurps):
    on = [{"spell": "a", "steered": True}, {"spell": "b"}, {"spell": "c"}]
    ann = Caster({"skill": 15}, {"magic": {"on": on}}, referee=gurps)
    ruling = ann.cast(6, target="bob", distance=4)
    assert (ruling.roll("cast")["score"], ruling.outcome["paid"]) == (6, 1)
    assert ruling.outcome["subjects"] == ["bob"]
    assert "left to the GM" in ruling["summary"]


@pytest.mark.parametrize(("sm", "paid"), [(2, 8), (-3, 2)])
def test_only_a_large_subject_changes_the_cost(sm, paid):
    ann = Caster({"skill": 15, "cost": 3}, None, {"sm": sm})
    assert ann.cast(target="bob").outcome["paid"] == paid


def test_an_area_multiplies_the_cost_before_skill_lowers_it():
    spell = {"skill": 15, "class": "Area", "maintenance": "Half", "duration": "1 min"}
    ruling = Caster(spell, None, {"sm": 3}).cast(radius=3, target="bob")
    assert (ruling.outcome["paid"], ruling.outcome["maintenance"]) == (5, 2)
    assert any("19 hexes" in step["text"] for step in ruling["steps"])


@pytest.mark.parametrize(
    ("cost", "radius", "paid"), [("1/2", 5, 3), ("1/50", 2, 1), ("1/area, min 2", 1, 2)]
)
def test_an_areas_cost_rounds_up_and_has_a_minimum(cost, radius, paid):
    ann = Caster({"class": "Area", "cost": cost, "duration": 5})
    assert ann.cast(radius=radius).outcome["paid"] == paid == ann.magic["on"][0]["energy"]


@pytest.mark.parametrize(
    ("kind", "cost", "rolled", "paid"),
    [
        ("Regular", 4, 3, 0),
        ("Regular", 4, 15, 1),
        ("Regular", 4, 18, 4),
        ("Info", 4, 15, 4),
        ("Regular", 0, 15, 0),
    ],
)
def test_the_outcome_sets_what_is_paid(kind, cost, rolled, paid):
    ann = Caster({"class": kind, "cost": cost})
    assert ann.cast(rolled, {"spell-failure": 10}).outcome["paid"] == paid
    assert ann["ann"]["currentFp"] == 10 - paid


def test_energy_comes_from_hp_the_reserve_and_fp():
    ann = Caster({"skill": 13, "cost": 6}, traits=RESERVE)
    assert ann.cast(hp=1).roll("cast")["score"] == 12
    now = ann["ann"]
    assert (now["currentFp"], now["currentHp"], now["shock"]) == (9, 9, 0)
    assert ann.magic["reserveSpent"] == 4


def test_fp_can_be_spent_before_the_reserve():
    ann = Caster({"cost": 3}, traits=RESERVE)
    ann.cast(fp=2)
    assert (ann["ann"]["currentFp"], ann.magic["reserveSpent"]) == (8, 1)


def test_a_failure_spares_hp():
    ann = Caster()
    ann.cast(15, hp=2)
    assert (ann["ann"]["currentFp"], ann["ann"]["currentHp"]) == (9, 10)


def test_fp_below_zero_cost_hp():
    ann = Caster({"cost": 4}, {"currentFp": 1})
    assert ann.cast().outcome["works"]
    assert (ann["ann"]["currentFp"], ann["ann"]["currentHp"]) == (-3, 7)


def test_the_reserve_refills_without_rest():
    ann = Caster({"cost": 4}, traits=RESERVE)
    ann.cast()
    ann("pass-time", minutes=25, resting=False)
    assert ann.magic["reserveSpent"] == 2
    ann("pass-time", minutes=5, resting=False)
    assert ann.magic["reserveSpent"] == 1
    ann("pass-time", days=100)
    assert ann["ann"]["magic"] is None


def test_very_high_mana_gives_a_mages_fp_back_next_turn():
    ann = Caster({"cost": 4}).start()
    ann.cast(mana="VERY_HIGH")
    assert ann["ann"]["currentFp"] == 6
    ann.next_round()
    assert (ann["ann"]["currentFp"], ann["ann"]["magic"]) == (10, None)


def test_mana_is_a_setting():
    ann = Caster()
    ann.rules = {"settings": {"mana": "NONE"}}
    assert ann.refusal()["rule"] == "gurps.mana"
    assert ann.cast(mana="NORMAL").outcome["works"]


def test_a_spell_on_the_sheet_needs_no_magery():
    assert "gurps.spells-without-magery" in Caster(traits=()).cast().step_rules
    assert "gurps.spells-without-magery" not in Caster(traits=[trait("MAGERY_0")]).cast().step_rules


BLIND = {"traits": [{"name": "BLINDNESS"}]}


@pytest.mark.parametrize(
    ("kind", "ann", "action", "score"),
    [
        ("Regular", {}, {"distance": 2, "unseen": True}, 7),
        ("Regular", BLIND, {"distance": 2}, 7),
        ("Regular", BLIND, {}, 14),
        ("Regular", {"shock": 3}, {}, 11),
        ("Regular", {"effects": [{"id": "insubstantial"}]}, {}, 11),
        ("Info", {}, {"distance": 200}, 14),
        ("Info", {}, {"distance": "2 mi"}, 11),
        ("Info", {}, {"distance": "10000 mi"}, 4),
        ("Special", {}, {"distance": 5}, 14),
    ],
)
def test_modifiers_to_the_roll(kind, ann, action, score):
    ruling = Caster({"class": kind}, ann).cast(4, target="bob", **action)
    assert ruling.roll("cast")["score"] == score


MUTE = {"conditions": ["MUTE"]}
NO_HANDS = {"crippled": ["LEFT_HAND", "RIGHT_HAND"]}


@pytest.mark.parametrize(
    ("state", "least"),
    [({"crippled": ["LEFT_HAND"]}, 10), (MUTE, 15), (NO_HANDS, 15), (MUTE | NO_HANDS, 20)],
)
def test_skill_does_away_with_the_ritual(state, least):
    assert Caster({"skill": least - 1}, state).refusal()["rule"] == "gurps.spell-ritual"
    assert Caster({"skill": least}, state).cast().outcome["works"]


@pytest.mark.parametrize(
    ("cost", "magery", "wrong", "accepted", "right"),
    [
        ("1-3", 2, 4, "from 1 to 3", 3),
        ("1-3", 5, 6, "from 1 to 5", 5),
        ("2 per DR", 2, 3, "a multiple of 2", 4),
        ("1 or 3", 2, 2, "1, 3", 3),
    ],
)
def test_a_choice_of_cost_asks_for_energy(cost, magery, wrong, accepted, right):
    ann = Caster({"cost": cost}, traits=[trait("MAGERY", magery)])
    for energy, code in ((None, "MISSING_FIELD"), (wrong, "ILLEGAL_ACTION")):
        problem = ann.refusal(energy=energy)
        assert (problem["code"], problem["field"]) == (code, "action.energy")
        assert accepted in problem["accepted"]
    assert ann.cast(energy=right).outcome["paid"] == right


def test_text_that_gives_no_figure():
    ann = Caster({"cost": "Varies", "time": "Varies", "duration": "Special"})
    assert '"Varies"' in ann.refusal()["detail"]
    ruling = ann.cast(energy=3)
    assert (ruling.outcome["paid"], ruling.outcome["seconds"], ann.magic["on"]) == (3, 1, [])
    assert {"gurps.unknown-casting-time", "gurps.spells-on"} <= set(ruling.step_rules)
    assert ann.cast(energy=3, seconds=4, duration=30).outcome["seconds"] == 4
    assert ann.magic["on"][0]["seconds"] == 30


@pytest.mark.parametrize(
    ("spell", "action", "field"),
    [
        ({}, {"spell": "zip"}, "spell"),
        ({}, {"energy": 1}, "energy"),
        ({"cost": 21}, {}, "energy"),
        ({}, {"hp": 3}, "hp"),
        ({}, {"radius": 2}, "radius"),
        ({}, {"targets": ["bob"]}, "targets"),
        ({"time": 5}, {"seconds": 2}, "seconds"),
        ({}, {"maintain": True}, "maintain"),
        ({"maintenance": 2}, {"maintenance": 0}, "maintenance"),
        ({"maintenance": "Varies"}, {"maintain": True}, "maintenance"),
        ({}, {"against": "light"}, "against"),
        ({"class": "Melee"}, {"duration": 5}, "duration"),
        ({}, {"order": "CANCEL"}, "spell"),
        ({}, {"order": "CANCEL", "energy": 2}, "energy"),
        ({}, {"actor": "bob"}, "actor"),
    ],
)
def test_refusals_name_the_field(spell, action, field):
    assert Caster(spell).refusal(**action)["field"] == f"action.{field}"


def test_a_known_spell_needs_only_its_skill():
    ann = Caster({"id": "itch", "cost": None})
    ruling = ann.cast(7, {"withstand": 15}, spell="Itch", target="bob")
    assert (ruling.outcome["paid"], ruling.outcome["works"]) == (2, True)


def test_the_odds_of_what_is_paid(gurps):
    odds = gurps.odds("cast", {"actor": "ann", "spell": "zap"}, Caster({"cost": 4}).combatants)
    # At 14: 3-4 is free, 15-16 pays 1, and 17-18 pays in full as 5-14 does.
    assert {paid: p * 216 for paid, p in distribution(odds["paid"]).items()} == {
        0: 4,
        1: 16,
        4: 196,
    }
    assert chance(odds["works"]) * 216 == 196


def test_the_gm_edits_spells_and_the_reserve(gurps):
    ann = Caster(traits=RESERVE, referee=gurps)
    light = {"id": "light", "skill": 12}
    ruling = ann("edit", target="ann", addSpells=[light], removeSpells=["other"], reserve=1)
    assert "Light" in ruling["summary"]
    assert [spell["id"] for spell in ann["ann"]["spells"]] == ["zap", "light"]
    assert ann.magic["reserveSpent"] == 3
    for field, value in (("reserve", 5), ("removeSpells", ["other"]), ("addSpells", [light])):
        problem = gurps.refusal("edit", {"target": "ann", field: value}, ann.combatants)
        assert problem["field"].startswith(f"action.{field}")


@pytest.mark.parametrize(
    ("table", "value", "result"),
    [
        ("mana", "LOW", -5),
        ("spell-skill", "27", (-3, 0.25)),
        ("long-distance", "201", -1),
        ("long-distance", "40 mi", -6),
    ],
)
def test_tables(table, value, result):
    ruleset = tableref.rulesets.GURPS
    found = ruleset.tables[table].look_up(ruleset.rulebook(None), value).result
    assert ((found["cost"], found["time"]) if table == "spell-skill" else found) == result
