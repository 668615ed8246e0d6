"""What a crippled throat rules out in talk, trade and command."""

import pytest

from tests.rulesets.gurps.scenes.people import BOOK, person, quick
from tests.rulesets.gurps.scenes.traders import PAIR, opened

MUTE = {"conditions": ["MUTE"]}
ANN = person("ann", contacts=[{"name": "banker", "skill": "Finance"}], **MUTE)
BOB = person("bob")
PRICED = {**PAIR, "fairPrice": 100}
BATTLE = {"actor": "ann", "victor": {"casualties": 10}, "loser": {"casualties": 40}}


def test_a_shot_through_the_throat_ends_fast_talk(gurps):
    cast = [person("ann", skills={"Fast-Talk": 14}, hp=14), BOB]
    wound = {"target": "ann", "damage": "8 pi", "location": "NECK"}
    shot = gurps("damage", wound, cast, {"knockdown": 6})
    problem = gurps.refusal("influence", {**PAIR, "skill": "FAST_TALK"}, shot.combatants)
    assert (problem["code"], problem["field"]) == ("ILLEGAL_ACTION", "action.skill")
    assert "Intimidation" in problem["accepted"]


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        *(
            ("influence", {**PAIR, "skill": skill})
            for skill in ("DIPLOMACY", "FAST_TALK", "SAVOIR_FAIRE", "STREETWISE")
        ),
        ("influence", {**PAIR, "skill": "FAST_TALK", "level": 15}),
        ("trade", {**PRICED, "mode": "FLOATING"}),
        ("trade", {**PRICED, "mode": "HAGGLING"}),
        ("hard-sell", PRICED),
        ("consult-contact", {"actor": "ann"}),
        ("after-battle", BATTLE),
    ],
)
def test_what_is_done_aloud_is_refused(gurps, kind, action):
    problem = gurps.refusal(kind, action, [ANN, BOB])
    assert (problem["rule"], bool(problem["accepted"])) == ("gurps.no-voice", True)


@pytest.mark.parametrize(("place", "field"), [(0, "action.actor"), (1, "action.target")])
def test_a_haggle_stops_when_either_side_loses_the_voice(place, field):
    cast = opened().combatants
    cast[place] |= MUTE
    problem = quick.refusal("haggle", {"actor": "ann", "offer": 5000}, cast)
    assert (problem["rule"], problem["field"]) == ("gurps.no-voice", field)


@pytest.mark.parametrize("skill", ["INTIMIDATION", "SEX_APPEAL"])
def test_threats_and_allure_need_no_words(skill):
    rolls = {"influence": 4, "resistance": 15}
    assert quick("influence", {**PAIR, "skill": skill}, [ANN, BOB], rolls).outcome["influenced"]


@pytest.mark.parametrize("rules", [None, BOOK])
def test_a_fixed_price_is_paid_without_a_word(rules):
    action = {**PRICED, "mode": "FIXED", "reactionTotal": 10}
    ruling = quick("trade", action, [ANN, BOB], rules=rules)
    assert (ruling.outcome["price"], ruling.roll_keys) == ("100", [])


def test_spoken_skills_do_not_defend_the_mute():
    cast = [person("ann"), person("bob", skills={"Diplomacy": 15, "Fast-Talk": 15}, **MUTE)]
    swayed = quick("influence", {**PAIR, "skill": "DIPLOMACY"}, cast)
    read = quick("detect-lies", PAIR, cast)
    assert (swayed.roll("resistance")["score"], read.roll("deception")["score"]) == (10, 10)
