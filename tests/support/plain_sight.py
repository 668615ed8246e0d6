"""What anyone at the table sees of an action. It is read from the GM's answer, by lists of its
own, so that it owes nothing to the code that withholds."""

import re
from functools import cache

import orjson

# How a hidden combatant looks, and what they are seen to do.
OUTWARD = {
    "gurps": "posture conditions crippled destroyed maneuver",
    "tempo": "condition stance pace inCover tactic",
}
# What an action was seen to come to: counts of things that fly, move or pass, and prices named.
SEEN = {
    *("shots", "bullets", "density", "onTarget", "dodged", "hits", "hitCount", "velocity"),
    *("seconds", "secondsLeft", "round", "rounds", "shift", "fuse", "direction", "cost"),
    *("price", "npcPrice", "attacksLeft", "bonus", "stuntBonus", "yards", "yardsOff"),
    *("fragments", "minutes"),
}
# Traits that anyone can see someone to have.
SEEN_TRAITS = re.compile(
    "invisibility|vermiform|ichthyoid|winged|horizontal|semi-upright|.*-(legs|arms?|manipulators|head)"
)
# A side of a chase or a haggle is kept on one combatant, and holds the other's sheet.
OF_THE_OTHER = {"skill", "speedBonus", "plan"}


def plain_sight(ruleset, ruling, hidden):
    traits = _rules_of_traits(ruleset)
    return orjson.dumps(
        {
            "rolls": [
                (roll["key"], roll["result"])
                for roll in ruling["rolls"]
                if roll["who"] not in hidden or roll["rule"] not in traits
            ],
            "outcome": _what_came_of_it(ruling["outcome"]),
            "prompt": ruling["prompt"] and ruling["prompt"]["key"],
            "turn": ruling["turn"],
            "combatants": [
                _looks(ruleset, one) if one["id"] in hidden else _own(one, hidden)
                for one in ruling["combatants"]
            ],
            "events": [
                event["kind"] if event["who"] in hidden else _own(event["after"], hidden)
                for event in ruling["events"]
                if event["who"] not in hidden or event["fields"] != ["effects"]
            ],
        },
        option=orjson.OPT_SORT_KEYS,
    )


@cache
def _rules_of_traits(ruleset):
    return {kind.rule.id for kind in ruleset.effects.kinds.values() if kind.trait}


def _looks(ruleset, one):
    return {name: one[name] for name in OUTWARD[ruleset.id].split()}


def _own(value, hidden):
    if isinstance(value, list):
        return [_own(item, hidden) for item in value]
    if not isinstance(value, dict):
        return value
    theirs = OF_THE_OTHER if (value.get("runner") or value.get("pc")) in hidden else ()
    return {name: _own(item, hidden) for name, item in value.items() if name not in theirs}


def _what_came_of_it(value, name=None):
    """Who won, where a blow fell and the like, with no number but those in `SEEN`."""
    if isinstance(value, list):
        return [_what_came_of_it(item) for item in value]
    if isinstance(value, dict):
        return {
            name: _what_came_of_it(item, name)
            for name, item in value.items()
            if name not in OF_THE_OTHER
        }
    return None if type(value) in (int, float) and name not in SEEN else value
