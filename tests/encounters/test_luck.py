"""A player spends their own Luck, and nobody else's."""

import pytest

from tests.encounters.table import ANN, BOB, shot
from tests.support.encounters import refused

LUCKY = {"traits": [{"name": "LUCK"}]}


def spent(ruling):
    return [who["id"] for who in ruling.combatants if who["effects"]]


def test_a_player_spends_only_their_own(rest):
    ann = rest("gurps", [ANN | LUCKY, BOB | LUCKY]).seat("ann")
    action = {"actor": "ann", "skill": "DX"}
    with refused("FORBIDDEN", field="dice.luck[0].who"):
        ann.act("check", action=action, dice={"luck": [{"who": "bob", "key": "check"}]})
    ruling = ann.act("check", action=action, dice={"luck": [{"who": "ann", "key": "check"}]})
    assert spent(ruling) == ["ann"]


def test_a_defender_spends_it_in_the_answer_to_a_prompt(start):
    gm = start("gurps", [ANN | LUCKY, BOB | LUCKY])
    bob = gm.seat("bob")
    gm.act("shoot", **shot(attack=10))
    with refused("FORBIDDEN", field="luck[0].who"):
        bob.answer("defense.bob", option="DODGE", luck=[{"who": "ann", "key": "damage"}])
    done = bob.answer("defense.bob", option="DODGE", luck=[{"who": "bob", "key": "defense"}])
    assert spent(done) == ["bob"]
    assert spent(gm.undo()) == []


def test_a_defender_spends_it_on_the_attack_that_has_just_hit(rest):
    gm = rest("gurps", [ANN, BOB | LUCKY], seed="luck")
    bob = gm.seat("bob")
    gm.act("shoot", **shot(attack=5))
    done = bob.answer("defense.bob", option="NONE", luck=[{"who": "bob", "key": "attack"}])
    assert "throws are 5 (" in next(s["text"] for s in done["steps"] if s["rule"] == "gurps.luck")
    assert (done.roll("attack")["total"] > 5, spent(done)) == (True, ["bob"])


@pytest.mark.parametrize(
    "given",
    [
        {"rolls": [{"key": "attack", "faces": [6, 6, 5]}]},
        {"modifiers": [{"roll": "attack", "value": -9}]},
    ],
    ids=["another first throw", "a modifier"],
)
def test_it_lets_nothing_else_change_what_was_rolled(rest, given):
    gm = rest("gurps", [ANN, BOB | LUCKY], seed="luck")
    gm.seat("bob")
    request = shot() | {"modifiers": [{"roll": "ranged", "value": 9}]}
    seen = gm.act("shoot", **request).roll("attack")["faces"]
    answer = {"option": "NONE", "luck": [{"who": "bob", "key": "attack"}]}
    with refused("CONFLICT", field=next(iter(given))):
        gm.answer("defense.bob", **answer, **given)
    throws = [{"key": "attack", "faces": [*seen, 6, 6, 6, 1, 1, 1]}]
    assert gm.answer("defense.bob", **answer, rolls=throws).roll("attack")["total"] == 18
