"""Turn order, and the bookkeeping between turns."""

import pytest

from tests.support.fights import MISS, SHIELD, SWORD, Fight, traits

ARMED = {"weapons": [SWORD]}


def test_order_goes_by_basic_speed_then_dx_and_wraps_into_the_next_round(gurps):
    fight = Fight(
        {"basicSpeed": 5},
        {"basicSpeed": 5, "dx": 11},
        {"id": "cid", "basicSpeed": 6},
        referee=gurps,
    )
    assert fight("start-combat").outcome["order"] == ["cid", "bob", "ann"]
    assert fight.forbids("strike") == "gurps.turn-order"
    turns = [fight("end-turn").outcome for _ in range(3)]
    assert [(t["turn"], t["round"]) for t in turns] == [("bob", 1), ("ann", 1), ("cid", 2)]
    assert fight("end-combat").outcome["rounds"] == 2
    assert fight["ann"]["place"] is None


def test_the_order_copes_with_those_who_join_leave_and_die():
    fight = Fight({"basicSpeed": 7}, {"basicSpeed": 5}).start()
    fight.combatants.append({"id": "cid", "basicSpeed": 6})
    assert fight("end-turn").outcome["order"] == ["ann", "cid", "bob"]
    fight.combatants = [who for who in fight.combatants if who["id"] != "cid"]
    assert fight("end-turn").outcome["turn"] == "bob"
    fight("damage", target="ann", damage="100 cr")
    assert fight("end-turn").outcome["turn"] == "bob"


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize(("bob", "penalty"), [({}, -3), (traits("HIGH_PAIN_THRESHOLD"), 0)])
def test_shock_lasts_for_the_next_turn_only(ordered, bob, penalty):
    fight = Fight({}, {**ARMED, **bob})
    if ordered:
        fight.start()
    fight("damage", damage="3 cr")
    shocks = []
    for _ in range(2):
        if ordered:
            fight("end-turn")
        shocks.append(fight("strike", MISS, actor="bob").lines("attack").get("gurps.shock", 0))
        if ordered:
            fight("end-turn")
    assert shocks == [penalty, 0]


def test_a_wound_taken_during_ones_own_turn_shocks_the_next():
    fight = Fight({**ARMED, "shock": 4}).start()
    fight("strike", MISS)
    fight("damage", target="ann", damage="2 cr")
    fight("end-turn")
    assert fight["ann"]["shock"] == 2


def test_reeling_halves_move_and_dodge():
    fight = Fight(ARMED, {"currentHp": 3})
    assert fight.defenses()["DODGE"] == 4
    assert fight("choose-maneuver", actor="bob", maneuver="move").outcome["move"] == 3


@pytest.mark.parametrize(("rolled", "recovered"), [(10, True), (11, False)])
def test_the_stunned_do_nothing_and_roll_ht_as_the_turn_ends(rolled, recovered):
    fight = Fight({"conditions": ["STUNNED"]}).start()
    assert fight.forbids("strike") == "gurps.stun"
    assert fight("end-turn", {"recovery": rolled}).outcome["recovered"] is recovered


def test_a_daze_costs_one_turn_and_numbness_counts_down():
    fight = Fight(
        {"conditions": ["DAZED"], "numb": [{"location": "LEFT_ARM", "seconds": 2}]}
    ).start()
    fight.next_round()
    assert (fight["ann"]["conditions"], fight["ann"]["numb"][0]["seconds"]) == ([], 1)
    fight.next_round()
    assert fight["ann"]["numb"] == []


def test_at_no_hp_a_turn_begins_with_a_roll_and_one_who_fails_is_passed():
    fight = Fight({}, {"currentHp": -10}).start()
    ruling = fight("end-turn", {"consciousness": 10})
    assert ruling.roll("consciousness.bob")["score"] == 9
    assert (ruling.outcome["turn"], fight["bob"]["conditions"]) == ("ann", ["UNCONSCIOUS"])


def test_resting_puts_the_roll_off_until_a_defense():
    fight = Fight(ARMED, {"currentHp": 0}).start()
    assert fight("end-turn", answers={"effort": "DO_NOTHING"}).roll_keys == []
    fight("end-turn")
    assert "consciousness.bob" in fight("strike", {"attack": 10}).roll_keys


def test_a_caller_with_its_own_order_names_both_turns():
    fight = Fight({"shock": 2}, {"weapons": [SHIELD], "guard": {"blocked": True}})
    assert fight("end-turn", actor="ann", next="bob").outcome["turn"] == "bob"
    assert (fight["ann"]["shock"], fight["bob"]["guard"]["blocked"]) == (0, False)


def test_the_end_of_a_stun_is_remembered_until_the_fighters_own_next_turn():
    fight = Fight({"conditions": ["STUNNED"]})
    fight("end-turn", {"recovery": 9}, actor="ann")
    for _ in range(2):
        dodge = fight(
            "strike", {"attack": 9, "defense": 10, "damage": [1]}, {"defense": "DODGE"}, actor="bob"
        )
        assert dodge.roll("defense.ann")["score"] == 4
    fight("end-turn", next="ann")
    assert not fight["ann"]["guard"]["recovering"]
