"""Turn order, and the actions that are legal now."""

import pytest

from tests.encounters.table import ANN, BOB, shot
from tests.support.encounters import refused

STRIKE = {"action": {"actor": "slow", "target": "quick"}}


def kinds(listed):
    return {action["kind"]: action.get("rule") for action in listed}


@pytest.mark.parametrize("strict", [False, True])
def test_tempo_goes_by_initiative_unless_the_gm_overrides(start, strict):
    fighters = [{"id": "slow", "ip": 7}, {"id": "quick", "ip": 14}]
    gm = start("tempo", fighters, rules={"settings": {"strictTurns": strict}})
    slow = gm.seat("slow")
    assert gm.show()["turn"] == "quick"
    for seat in (gm, slow):
        with refused("ILLEGAL_ACTION", status=422, rule="tempo.turn-order", field="action.actor"):
            seat.act("strike", **STRIKE)
    assert slow.odds("strike", **STRIKE)["outcomes"]
    assert slow.act("check", action={"actor": "slow", "skill": 5})["turn"] == "quick"
    assert gm.act("strike", **STRIKE, override=True).who("slow")["ip"] == 1


def test_gurps_goes_by_basic_speed_and_an_override_leaves_the_order_alone(start):
    gm = start("gurps", [ANN, BOB | {"basicSpeed": 7}])
    ann, bob = gm.seat("ann"), gm.seat("bob")
    begun = gm.act("start-combat", action={})
    assert begun["turn"] == "bob"
    with refused("ILLEGAL_ACTION", rule="gurps.turn-order"):
        ann.act("shoot", **shot())
    assert ann.odds("shoot", **shot())["outcomes"]
    assert gm.act("shoot", **shot(attack=10), override=True)["status"] == "AWAITING"
    done = bob.answer("defense.bob", option="NONE")
    assert (done["turn"], done.who("ann")["weapons"][0]["loaded"]) == ("bob", 29)
    assert [who["place"] for who in done.combatants] == [who["place"] for who in begun.combatants]
    with refused("ILLEGAL_ACTION", rule="gurps.turn-order"):
        ann.act("end-turn", action={"actor": "ann"})
    assert bob.act("end-turn", action={"actor": "bob"})["turn"] == "ann"
    assert ann.act("shoot", **shot())["version"] == 8


def test_legal_actions_follow_the_turn_and_the_combatants_state(start):
    fighters = [{"id": "slow", "ip": 7}, {"id": "quick", "ip": 14}]
    gm = start("tempo", fighters)
    assert "strike" in kinds(gm.legal("quick")["actions"])
    waiting = gm.seat("slow").legal("slow")
    assert "check" in kinds(waiting["actions"])
    assert kinds(waiting["barred"])["strike"] == "tempo.turn-order"
    gm.edit("quick", combatant={"condition": "DEAD"})
    gm.edit("slow", reset=["ip"])
    with refused("ILLEGAL_ACTION") as problem:
        gm.act("strike", action={"actor": "quick", "target": "slow"})
    assert kinds(gm.legal("quick")["barred"])["strike"] == problem["rule"]


def test_whoever_holds_a_wait_may_attack_out_of_turn(rest):
    gm = rest("gurps", [ANN | {"basicSpeed": 7}, BOB])
    ann = gm.seat("ann")
    gm.act("start-combat", action={})
    ann.act("wait", action={"actor": "ann"})
    assert ann.act("end-turn", action={})["turn"] == "bob"
    assert ann.act("shoot", **shot()).roll("attack")["who"] == "ann"


@pytest.mark.parametrize("ordered", [False, True])
def test_the_loser_of_cascading_waits_cannot_shoot_first(rest, ordered):
    gm = rest("gurps", [ANN, BOB | {"basicSpeed": 7}])
    ann = gm.seat("ann")
    if ordered:
        gm.act("start-combat", action={})
    gm.act("wait", action={"actor": "bob"})
    if ordered:
        gm.act("end-turn", action={})
    ann.act("wait", action={"actor": "ann"})
    rolls = [{"key": "race.ann", "faces": [6, 6, 6]}, {"key": "race.bob", "faces": [1, 1, 1]}]
    waiters = [{"who": "ann"}, {"who": "bob"}]
    gm.act("cascading-waits", action={"waiters": waiters}, dice={"rolls": rolls})
    if not ordered:
        assert gm.act("start-combat", action={})["turn"] == "bob"
    with refused("ILLEGAL_ACTION", rule="gurps.turn-order"):
        ann.act("shoot", **shot())
    assert kinds(ann.legal("ann")["barred"])["shoot"] == "gurps.turn-order"
    assert gm.act("end-turn", action={})["turn"] == "ann"
    assert ann.act("shoot", **shot()).roll("attack")["who"] == "ann"


def test_a_player_with_no_fp_left_may_collapse_instead_of_shooting(start):
    gm = start("gurps", [ANN | {"currentFp": 0, "will": 10}, BOB])
    ann = gm.seat("ann")
    rolls = [{"key": "exertion", "faces": [6, 5, 4]}]
    ruling = gm.act("shoot", action=shot()["action"], dice={"rolls": rolls})
    assert (ruling.outcome["shots"], ruling.who("ann")["conditions"]) == (0, ["UNCONSCIOUS"])
    assert kinds(ann.legal("ann")["barred"])["shoot"] == "gurps.helpless"
    assert "collapses from exhaustion" in str(ann.whole_log())
