"""What must hold for every action, whatever its request."""

from fractions import Fraction

import tableref
from tableref.core.budget import Budget
from tableref.core.dice import Dice
from tableref.core.events import patched
from tableref.core.model import camel
from tableref.core.reading import read
from tableref.core.referee import Case
from tableref.rulesets import RULESETS


def resolved(ruleset, kind, request):
    return tableref.to_json(tableref.resolve(ruleset, kind, request))


def seeded(request, seed):
    return {**request, "dice": {**request.get("dice", {}), "seed": str(seed)}}


def as_returned(ruleset, combatants):
    """Combatants with their defaults filled in."""
    model = RULESETS[ruleset].combatant
    return [read(model, combatant).model_dump(mode="json") for combatant in combatants]


def assert_sound(ruleset, request, ruling):
    """Totals equal their lines, events lead from the old state to the new and back, the new state
    is valid input, and every rule named is in the catalogue."""
    keys = [roll["key"] for roll in ruling["rolls"]]
    assert len(keys) == len(set(keys))
    for roll in ruling["rolls"]:
        assert roll["score"] == roll["base"] + sum(line["value"] for line in roll["modifiers"])
        dice = Dice.read(roll["dice"])
        if dice:  # Rules can multiply dice past what a request may write.
            added = 0 if roll["under"] else roll["score"]
            assert roll["total"] == dice.total(roll["faces"]) + added
    named = [
        *ruling["rolls"],
        *ruling["steps"],
        *(m for r in ruling["rolls"] for m in r["modifiers"]),
    ]
    assert {entry["rule"] for entry in named} <= set(RULESETS[ruleset].rules)

    before = as_returned(ruleset, request.get("combatants", []))
    state = {combatant["id"]: combatant for combatant in before}
    for event in ruling["events"]:
        state[event["who"]] = patched(state[event["who"]], event["before"], event["after"])
    assert list(state.values()) == ruling["combatants"]
    for event in reversed(ruling["events"]):
        state[event["who"]] = patched(state[event["who"]], event["after"], event["before"])
    assert list(state.values()) == before

    assert as_returned(ruleset, ruling["combatants"]) == ruling["combatants"]
    assert ruling["summary"].strip()


def odds_table(ruleset, kind, request, stand_in="lowest", work=None):
    """The chance of each row of an action's odds."""
    action = RULESETS[ruleset].actions[kind]
    case = Case.from_request(action, read(action.request, request))
    odds = tableref.to_json(case.odds(Budget(work) if work else Budget(), stand_in))
    return {odds_row(ruleset, kind, row): Fraction(row["fraction"]) for row in odds["outcomes"]}


def odds_row(ruleset, kind, outcome):
    return tuple(outcome[camel(field)] for field in RULESETS[ruleset].actions[kind].odds.fields)


def assert_odds_sound(ruleset, kind, request, seeds=10):
    """Odds sum to 1, don't depend on which totals stand in for the rest, and allow each ruling."""
    table = odds_table(ruleset, kind, request)
    assert sum(table.values()) == 1
    assert all(chance > 0 for chance in table.values())
    assert odds_table(ruleset, kind, request, "highest") == table
    for seed in range(seeds):
        ruling = resolved(ruleset, kind, {**seeded(request, seed), "prompts": "AUTO"})
        assert odds_row(ruleset, kind, ruling["outcome"]) in table


def assert_resumes(ruleset, kind, request):
    """Pausing changes nothing, and resuming keeps the dice and equals answering up front."""
    asking = {**request, "prompts": "ASK", "answers": list(request.get("answers", []))}
    ruling = resolved(ruleset, kind, asking)
    while ruling["status"] == "AWAITING":
        assert (ruling["outcome"], ruling["events"]) == (None, [])
        assert ruling["combatants"] == as_returned(ruleset, request.get("combatants", []))
        prompt, so_far = ruling["prompt"], [roll["faces"] for roll in ruling["rolls"]]
        asking["answers"].append({"key": prompt["key"], "option": prompt["options"][0]["id"]})
        asking = seeded(asking, ruling["seed"])
        ruling = resolved(ruleset, kind, asking)
        assert [roll["faces"] for roll in ruling["rolls"]][: len(so_far)] == so_far
    assert ruling == resolved(ruleset, kind, {**seeded(asking, ruling["seed"]), "prompts": "AUTO"})
