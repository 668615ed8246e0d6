"""The Will roll before each maneuver, from 0 FP down."""

import pytest

from tableref.core.action import Timing
from tableref.rulesets import RULESETS
from tests.support.fights import DOUBLE, MISS, SWORD, Fight
from tests.support.referees import chance

SPENT = {"currentFp": 0, "will": 12, "weapons": [SWORD]}
MANEUVERS = [
    kind
    for kind in RULESETS["gurps"].actions.values()
    if kind.timing is Timing.OWN_TURN and kind.id != "end-turn"
]


@pytest.mark.parametrize("kind", MANEUVERS, ids=lambda kind: kind.id)
def test_a_failure_ends_any_action_in_a_collapse(gurps, kind):
    action = kind.example["action"]
    combatants = [
        who | {"currentFp": 0} if who["id"] == action["actor"] else who
        for who in kind.example["combatants"]
    ]
    ruling = gurps(kind.id, action, combatants, {"exertion": 16})
    assert ruling.roll_keys == [f"exertion.{action['actor']}"]
    assert ruling.who(action["actor"])["conditions"] == ["UNCONSCIOUS"]
    assert "collapses from exhaustion" in ruling["summary"]


@pytest.mark.parametrize("ordered", [False, True])
def test_one_roll_serves_a_whole_maneuver_and_shock_spares_it(ordered):
    fight = Fight(SPENT | {"shock": 2})
    if ordered:
        fight.start()
    first = fight("strike", {"exertion": 12, "attack": 15}, maneuver=DOUBLE)
    assert first.roll("exertion.ann")["score"] == 12
    assert fight("strike", {"attack": 15}).roll_keys == ["attack"]
    if ordered:
        fight.next_round()
    assert not fight("strike", {"exertion": 13}).outcome["hit"]
    if ordered:
        assert fight("end-turn").outcome["turn"] == "bob"


def test_a_held_maneuver_is_rolled_for_once():
    fight = Fight(SPENT)
    fight("wait", {"exertion": 10})
    assert fight("strike", MISS).roll_keys == ["attack"]


def test_no_roll_to_do_nothing_or_with_fp_left_or_for_what_has_none():
    assert Fight(SPENT)("choose-maneuver", maneuver="DO_NOTHING").roll_keys == []
    assert Fight(SPENT).start()("end-turn").roll_keys == []
    assert Fight({"currentFp": 1})("move", forward=1).roll_keys == []
    assert Fight({"fp": 0})("move", forward=1).roll_keys == []


def test_at_minus_fp_nothing_can_be_tried():
    assert Fight(SPENT | {"currentFp": -10}).forbids("strike") == "gurps.helpless"


def test_the_odds_of_a_hit_count_the_roll(gurps):
    """Will 10 and DX 10 each succeed half the time."""
    fighters = [{"id": "ann", "currentFp": 0}, {"id": "bob"}]
    odds = gurps.odds("strike", {"actor": "ann", "target": "bob"}, fighters)
    assert chance(odds["hit"]) == 0.25


def test_whoever_a_choke_drains_as_their_last_turn_closes_does_not_act(gurps):
    choked = {
        "id": "ann",
        "currentFp": -9,
        "maneuver": "ATTACK",
        "turn": {"attacksLeft": 0},
        "heldBy": [{"by": "bob", "location": "NECK", "strangling": True}],
    }
    ruling = gurps("break-free", {"actor": "ann", "target": "bob"}, [choked, {"id": "bob"}])
    assert not {"check", "exertion.ann"} & {roll["key"] for roll in ruling["rolls"]}
    assert ruling.who("ann")["currentFp"] == -10
    assert "UNCONSCIOUS" in ruling.who("ann")["conditions"]
