"""A casting that takes several turns."""

import pytest

from tests.rulesets.gurps.magic.casting import Caster
from tests.support.fights import skills


def begun(ann=None, bob=None):
    """It is Bob's turn, and Ann has one second to go."""
    caster = Caster({"time": 2}, ann, bob).start()
    assert caster.cast(target="bob", distance=3).outcome["turnsLeft"] == 1
    caster("end-turn")
    return caster


def goes_on(ann):
    ann("end-turn")
    return ann.cast().outcome["turnsLeft"] == 0


def test_the_roll_comes_in_the_last_second_as_first_declared():
    ann = begun()
    assert ann["ann"]["currentFp"] == 10
    ann("end-turn")
    ruling = ann.cast()
    assert (ruling.roll("cast")["score"], ruling.outcome["subjects"]) == (11, ["bob"])
    assert (ruling.outcome["seconds"], ruling.outcome["paid"], ann["ann"]["magic"]) == (2, 2, None)


def test_each_second_takes_a_turn():
    ann = Caster({"time": 2}).start()
    ann.cast()
    assert ann.forbids("cast", spell="zap") == "gurps.one-maneuver"


HIT_AND_DODGED = ("strike", {"attack": 9, "defense": 5}, {"actor": "bob"}, None)
HURT = ("damage", {}, {"target": "ann", "damage": "1 cr"}, None)
KNOCKED_BACK = ("damage", {"knockback": 5}, {"target": "ann", "damage": "8 cr"}, None)
UNDEFENDED = {"defense": "NONE"}
GRAPPLED = ("grapple", {"attack": 9}, {"actor": "bob"}, UNDEFENDED)


@pytest.mark.parametrize("will", [7, 8])
@pytest.mark.parametrize("trigger", [HIT_AND_DODGED, HURT, KNOCKED_BACK, GRAPPLED])
def test_a_distraction_calls_for_will_at_minus_three(trigger, will):
    kind, rolls, action, answers = trigger
    ann = begun({"armor": [{"dr": 8}]} if trigger is KNOCKED_BACK else None)
    ruling = ann(kind, rolls | {"concentration": will}, answers, **action)
    assert ruling.roll("concentration.ann")["score"] == 7
    assert (ann.magic["begun"] is not None, ann["ann"]["currentFp"]) == (will == 7, 10)
    if trigger is GRAPPLED:  # Nobody can Concentrate while they are held.
        ann("edit", target="ann", heldBy=[])
    assert goes_on(ann) == (will == 7)


def test_being_swept_off_ones_feet_distracts():
    ann = begun(None, skills(Judo=14))
    rolls = {"attack": 7, "check": 5, "opposition": 16, "concentration": 12}
    ann("sweep", rolls, UNDEFENDED, actor="bob")
    assert (ann["ann"]["posture"], ann.magic["begun"]) == ("LYING", None)


def test_a_stun_spoils_it_with_no_roll():
    ann = begun()
    ruling = ann("damage", {"knockdown": 12}, target="ann", damage="6 cr")
    assert ("concentration.ann" in ruling.roll_keys, ann.magic["begun"]) == (False, None)


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("choose-maneuver", {"maneuver": "DO_NOTHING"}),
        ("cast", {"spell": "other"}),
        ("cast", {"spell": "zap", "order": "CANCEL"}),
        (None, {}),
    ],
)
def test_anything_else_gives_it_up_for_nothing(kind, action):
    ann = begun()
    ann("end-turn")
    if kind:
        ann(kind, {"cast": 9} if kind == "cast" else None, **action)
    ann("end-turn")
    assert (ann.magic["begun"], ann["ann"]["currentFp"]) == (None, 10)
    assert not goes_on(ann)


def test_with_no_turn_order_the_time_passes_for_the_caster():
    blessed = {"id": "blessed", "seconds": 60, "modifiers": [{"roll": "spell", "value": 1}]}
    ann = Caster({"time": 10}, {"shock": 4, "effects": [blessed]})
    assert ann.cast().roll("cast")["score"] == 15
    assert ann["ann"]["effects"][0]["seconds"] == 51


def test_a_concentrate_that_was_chosen_first_is_the_second_of_casting():
    ann = Caster({"time": 2}).start()
    for left in (1, 0):
        ann("choose-maneuver", maneuver="CONCENTRATE")
        assert ann.cast(target="bob").outcome["turnsLeft"] == left
        assert ann.forbids("cast", spell="zap") == "gurps.one-maneuver"
        assert ann.forbids("choose-maneuver", maneuver="CONCENTRATE") == "gurps.one-maneuver"
        ann.next_round()


def test_a_concentrate_that_paid_for_a_power_is_spent():
    ann = Caster().start()
    ann("choose-maneuver", maneuver="CONCENTRATE", spendFp=1)
    assert ann.forbids("cast", spell="zap") == "gurps.one-maneuver"
