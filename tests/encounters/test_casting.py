"""A player casts and pays for their own spells."""

import pytest

from tests.rulesets.gurps.magic.casting import HEX, MAGE, trait
from tests.support.encounters import refused
from tests.support.referees import chance

ZAP = HEX | {"id": "zap", "skill": 14, "time": 2, "resist": "Will"}
ANN = {"id": "ann", "traits": [MAGE], "spells": [ZAP]}
AT_BOB = {"actor": "ann", "spell": "zap", "target": "bob", "distance": 1}


def test_over_two_turns_with_odds_and_an_undo(start):
    gm = start("gurps", [ANN, {"id": "bob"}])
    ann = gm.seat("ann", mayGiveDice=True)
    gm.act("start-combat", action={"first": "ann"})
    assert ann.act("cast", action=AT_BOB).outcome["turnsLeft"] == 1
    with refused("ILLEGAL_ACTION"):
        ann.act("cast", action=AT_BOB)
    for _ in range(2):
        gm.act("end-turn", action={})
    assert chance(ann.odds("cast", action=AT_BOB)["works"]) > 0.5
    rolls = [{"key": "cast", "faces": [3, 3, 3]}, {"key": "withstand", "faces": [5, 5, 5]}]
    done = ann.act("cast", action=AT_BOB, dice={"rolls": rolls})
    assert (done.who("ann")["currentFp"], len(done.who("bob")["effects"])) == (8, 1)
    before = gm.undo()
    assert (before.who("ann")["currentFp"], before.who("bob")["effects"]) == (10, [])
    assert before.who("ann")["magic"]["begun"]["spent"] == 1


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("mana", "VERY_HIGH", "FORBIDDEN"),
        ("duration", 1000, "FORBIDDEN"),
        ("resistance", 3, "FORBIDDEN"),
        ("willing", True, "FORBIDDEN"),
        ("energy", 1, "ILLEGAL_ACTION"),
        ("seconds", 1, "ILLEGAL_ACTION"),
    ],
)
def test_a_player_cannot_better_the_terms(rest, field, value, code):
    ann = rest("gurps", [ANN, {"id": "bob"}]).seat("ann")
    with refused(code, field=f"action.{field}"):
        ann.act("cast", action=AT_BOB | {field: value})


def test_a_hidden_subjects_magic_resistance_stays_hidden(rest):
    def told(*traits):
        gm = rest("gurps", [ANN, {"id": "bob", "traits": traits}], hidden=["bob"])
        rolls = [{"key": "cast", "faces": [3, 3, 3]}, {"key": "withstand", "faces": [5, 5, 6]}]
        seen = gm.seat("ann", mayGiveDice=True).act("cast", action=AT_BOB, dice={"rolls": rolls})
        return [seen[part] for part in ("summary", "outcome", "rolls", "steps", "combatants")]

    plain = told()
    assert plain == told(trait("MAGIC_RESISTANCE", 3))
    assert plain[1]["paid"] == 2
