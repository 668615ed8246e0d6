"""With no turn order, each turn begins exactly once, and an effect may bar what is done in it."""

import pytest

from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics import mobility
from tableref.rulesets.gurps.ruleset import GURPS
from tests.support.effects import declared
from tests.support.fights import Fight

BEARER = {"effects": [{"id": "test"}]}


@pytest.mark.parametrize("announced", [False, True])
def test_the_first_turn_begins_once(announced):
    begun = []
    with declared(GURPS, "test") as effect:
        effect.at(Moment.TURN_BEGINS, priority=999)(lambda play, id, *_: begun.append(id))
        fight = Fight(BEARER)
        if announced:
            fight("end-turn", next="ann")
        fight("evaluate")
        assert begun == ["ann"]
        fight("evaluate")
        assert begun == ["ann", "ann"]


@pytest.mark.parametrize(
    ("bar", "kind", "action"),
    [
        (mobility.bar_to_maneuver, "evaluate", {}),
        (mobility.bar_to_maneuver, "wait", {}),
        (mobility.bar_to_moving, "move", {"forward": 1}),
        (mobility.bar_to_moving, "slam", {}),
        (mobility.bar_to_turning, "move", {"turns": 1}),
        (mobility.bar_to_changing_posture, "change-posture", {"posture": "LYING"}),
    ],
)
def test_an_effect_bars_an_action_but_never_the_end_of_a_turn(bar, kind, action):
    with declared(GURPS, "test", hooking=[bar]) as effect:
        barred = mobility.Barred(effect.rule, Text("No.", "Нет."))
        bar.changed_by(effect, priority=999)(lambda *_: barred)
        fight = Fight(BEARER).start()
        assert fight.forbids(kind, **action) == "test"
        assert fight("end-turn").outcome["turn"] == "bob"
