"""Turn order, the bookkeeping between turns, and who acts first."""

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight, skills, traits

ARMED = {"weapons": [SWORD]}
HOLSTERED = {"weapons": [{**PISTOL, "readiness": "STOWED"}]}
STANDOFF = {
    "fighter": {"who": "ann", "weapon": "pistol"},
    "opponent": {"who": "bob", "weapon": "pistol"},
}
SIDES = {"side": {"members": ["ann"]}, "opponents": {"members": ["bob"]}}
AMBUSH = {"ambushers": ["ann"], "victims": ["bob"], "skill": 12, "victimSkill": 12}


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


def test_total_surprise_freezes_and_then_allows_iq_rolls():
    fight = Fight()
    fight("surprise", {"freeze": [1]}, total=True, **SIDES)
    fight.start()("end-turn")
    assert fight("end-turn").roll_keys == []
    fight("end-turn")
    assert fight("end-turn", {"recovery": 10}).outcome["recovered"]


def test_partial_surprise_eases_with_each_failure():
    fight = Fight({"iq": 11, **skills(Tactics=12), **traits("COMBAT_REFLEXES")})
    ruling = fight("surprise", {"initiative.ann": [1], "initiative.bob": [4]}, **SIDES)
    assert (ruling.roll("initiative.ann")["total"], ruling.outcome["surprised"]) == (5, ["bob"])
    scores = [
        fight("end-turn", {"recovery": 16}, actor="bob").roll("recovery.bob")["score"]
        for _ in range(2)
    ]
    assert scores == [10, 11]


def test_combat_reflexes_never_freeze_and_recover_at_plus_six():
    fight = Fight({}, traits("COMBAT_REFLEXES"))
    assert fight("surprise", total=True, **SIDES).outcome["frozen"] == 0
    assert fight("end-turn", actor="bob").roll("recovery.bob")["score"] == 16


@pytest.mark.parametrize(
    ("off", "check", "opposition", "first"),
    [
        (None, 9, 10, "ann"),
        (None, 12, 8, "cid"),
        (None, 12, 7, "bob"),
        ("house.contest-sets-order", 9, 10, "cid"),
    ],
)
def test_an_ambush_sets_the_order_but_its_victim_needs_five(off, check, opposition, first):
    fight = Fight({}, {}, {"id": "cid", "basicSpeed": 9}, off=off)
    fight("ambush", {"check": check, "opposition": opposition}, **AMBUSH)
    assert fight("start-combat").outcome["turn"] == first


@pytest.mark.parametrize(("off", "score"), [(None, 21), ("house.draw-first-modifiers", 14)])
def test_who_draws_first_takes_speed_and_counts_reflexes_once(off, score):
    quick = {**HOLSTERED, **skills(Fast_Draw=13)}
    fight = Fight({**quick, **skills(Fast_Draw=14), **traits("COMBAT_REFLEXES")}, quick, off=off)
    ruling = fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF)
    assert (ruling.roll("race.ann")["score"], ruling.outcome["first"]) == (score, "ann")


def test_a_ready_weapon_beats_a_draw_at_minus_ten_and_wins_ties():
    fight = Fight({"weapons": [PISTOL]}, {**HOLSTERED, **skills(Fast_Draw=23)})
    assert (
        fight("who-draws-first", {"race.ann": 10, "race.bob": 10}, **STANDOFF).outcome["first"]
        == "ann"
    )


@pytest.mark.parametrize(("rolled", "first"), [(10, "ann"), (18, "bob")])
def test_the_only_one_with_fast_draw_rolls_it_alone(rolled, first):
    fight = Fight({**HOLSTERED, **skills(Fast_Draw=12)}, HOLSTERED)
    assert fight("who-draws-first", {"fast-draw": rolled}, **STANDOFF).outcome["first"] == first


@pytest.mark.parametrize(("off", "score"), [(None, 16), ("house.move-and-wait", 18)])
def test_cascading_waits_take_speed_ground_and_bulk(off, score):
    fight = Fight({"weapons": [PISTOL]}, traits("ENHANCED_TIME_SENSE"), off=off).start()
    fight("wait")
    fight("end-turn")
    fight("wait", actor="bob")
    waiters = [{"who": "ann", "weapon": "pistol", "yards": 1}, {"who": "bob"}]
    ruling = fight("cascading-waits", {"race.ann": 5, "race.bob": 16}, waiters=waiters)
    assert ruling.roll("race.ann")["score"] == score
    assert ruling.outcome["sequence"] == [["bob"], ["ann"]]
    assert fight("end-turn", actor="bob").outcome["turn"] == "ann"


def test_a_triggered_wait_interrupts_and_then_gives_the_turn_back():
    fight = Fight(ARMED).start()
    fight("wait", maneuver="aoa_determined", identify=True)
    fight("end-turn")
    fight("trigger-wait")
    assert fight.forbids("strike", actor="bob") == "gurps.turn-order"
    assert fight("strike", {"attack": 17}).roll("attack")["score"] == 16
    assert fight("end-turn").outcome["turn"] == "bob"
    assert fight["ann"]["wait"] is None
