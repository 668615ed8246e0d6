"""Actions that pause for a choice."""

import pytest

from tests.encounters.table import ANN, BOB, blow, shot
from tests.support.encounters import refused


def test_the_defender_answers_from_another_device_and_the_dice_stay(start):
    gm = start("gurps", [ANN, BOB])
    bob = gm.seat("bob")
    paused = gm.act("shoot", **shot(attack=10), prompts="AUTO")
    assert (paused["status"], paused.combatants) == ("AWAITING", gm.created.combatants)
    waiting = bob.show()
    assert (waiting["prompt"], waiting["pausedAction"]) == (paused["prompt"], "shoot")
    assert bob.show(lang="ru")["prompt"]["question"] == "какая защита?"
    gm.add_player()  # The version moves, and the dice must not.
    done = bob.answer("defense.bob", option="NONE")
    assert (done["status"], done["kind"], done.outcome["hits"]) == ("RESOLVED", "shoot", 1)
    assert done.who("bob")["currentHp"] == 30 - done.outcome["injury"] < 30
    assert gm.show()["prompt"] is None
    assert gm.log(after=4)["entries"][0]["seed"] == paused["seed"]


def test_pausing_and_answering_is_the_same_as_answering_up_front(rest):
    asked, told = (rest("gurps", [ANN, BOB], seed="s") for _ in range(2))
    asked.act("shoot", **shot(attack=10), prompts="ASK")
    resumed = asked.answer("defense", option="dodge and drop")
    direct = told.act(
        "shoot", **shot(attack=10), answers=[{"key": "defense", "option": "DODGE_AND_DROP"}]
    )
    for field in ("rolls", "outcome", "events", "combatants"):
        assert resumed[field] == direct[field]


def test_a_player_who_chose_auto_is_not_asked(start):
    gm = start("gurps", [ANN, BOB])
    bob = gm.seat("bob")
    assert bob.edit_player(bob.player, prompts="AUTO")["prompts"] == "AUTO"
    assert gm.act("shoot", **shot(attack=10), prompts="ASK").outcome["defense"] == "DODGE"


def test_the_gm_may_answer_or_cancel_and_nothing_else_moves_meanwhile(start):
    gm = start("gurps", [ANN, BOB])
    gm.seat("bob")
    gm.act("shoot", **shot(attack=10))
    for call in (
        lambda: gm.act("damage", **blow(1)),
        lambda: gm.edit("bob", combatant={"dx": 18}),
        lambda: gm.remove("ann"),
        lambda: gm.configure(rules={"preset": "BOOK"}),
        lambda: gm.answer("defense.ann", option="NONE"),
    ):
        with refused("CONFLICT", status=409):
            call()
    assert gm.legal("ann")["actions"] == []
    canceled = gm.cancel()
    assert (canceled["prompt"], canceled.combatants) == (None, gm.created.combatants)
    gm.act("shoot", **shot(attack=10))
    assert gm.answer("defense.bob", option="DODGE")["status"] == "RESOLVED"


def test_undo_takes_back_a_whole_action_or_drops_a_pause(rest):
    gm = rest("gurps", [ANN, BOB], prompts="ASK")
    gm.act("damage", **blow(1))
    hurt = gm.show().combatants
    gm.act("shoot", **shot(attack=10))
    gm.answer("defense", option="NONE")
    assert (gm.undo().combatants, gm.show()["prompt"]) == (hurt, None)
    gm.act("shoot", **shot(attack=10))
    assert (gm.undo().combatants, gm.show()["prompt"]) == (hurt, None)
    assert gm.undo().combatants == gm.created.combatants


@pytest.mark.parametrize(
    ("given", "code", "field"),
    [
        ({"option": "DUCK"}, "UNKNOWN_NAME", "option"),
        ({"option": "PARRY"}, "ILLEGAL_ACTION", "option"),
        (
            {"option": "DODGE", "rolls": [{"key": "defense", "faces": [1]}]},
            "INVALID_VALUE",
            "rolls[0].faces",
        ),
        (
            {"option": "DODGE", "modifiers": [{"roll": "attack", "value": -9}]},
            "CONFLICT",
            "modifiers",
        ),
    ],
)
def test_a_bad_answer_leaves_the_prompt_standing(rest, given, code, field):
    gm = rest("gurps", [ANN, BOB], prompts="ASK")
    prompt = gm.act("shoot", **shot(attack=10))["prompt"]
    with refused(code, field=field):
        gm.answer("defense", **given)
    assert gm.show()["prompt"] == prompt


def test_a_defender_may_roll_their_own_dice_but_not_change_the_attack(rest):
    gm = rest("gurps", [ANN, BOB], seed="s")
    bob = gm.seat("bob", mayGiveDice=True)
    assert gm.act("shoot", **shot())["status"] == "AWAITING"
    with refused("CONFLICT", field="rolls"):
        bob.answer("defense", option="DODGE", rolls=[{"key": "attack", "faces": [6, 6, 6]}])
    dodged = bob.answer("defense", option="DODGE", rolls=[{"key": "defense", "faces": [1, 2, 2]}])
    assert (dodged.roll("defense.bob")["given"], dodged.outcome["landed"]) == (True, False)


def test_a_player_cannot_throw_a_roll_away_with_an_answer_that_is_not_open(rest):
    gm = rest("gurps", [ANN, BOB])
    both = gm.seat("ann", "bob", mayGiveDice=True, prompts="AUTO")
    ruling = both.act("shoot", **shot(attack=10), answers=[{"key": "defense.bob", "option": "X"}])
    assert (ruling["status"], ruling.roll_keys) == ("AWAITING", ["attack"])
    assert both.answer("defense.bob", option="NONE")["status"] == "RESOLVED"


def test_a_player_cannot_make_the_gms_choice_automatic(rest):
    gm = rest("gurps", [ANN, BOB], prompts="ASK")
    ann = gm.seat("ann", mayGiveDice=True)
    assert ann.act("shoot", **shot(attack=10), prompts="AUTO")["status"] == "AWAITING"
