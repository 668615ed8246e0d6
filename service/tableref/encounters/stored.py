"""Parts and log entries as a store or a file holds them: without what `additions` leaves out."""

from dataclasses import replace
from functools import cache
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.events import Json, have_ids
from tableref.core.resolution import Prompt, Resolution
from tableref.core.ruleset import Ruleset
from tableref.core.text import LANGS
from tableref.encounters.additions import NO_ADDITIONS, Additions, Convert, additions_to, holding
from tableref.encounters.player_record import Player

FORMAT = 2
"""Format 1 with additions. Only data that uses one is marked so, for format 1's sake: its release
refuses a higher number, but fails on a field that it does not know."""
COMBATANT = "combatant:"


def part_additions(ruleset: Ruleset[Any, Any], name: str) -> Additions:
    if name.startswith(COMBATANT):
        return additions_to(ruleset.combatant)
    return _other_parts(ruleset).get(name, NO_ADDITIONS)


@cache
def _other_parts(ruleset: Ruleset[Any, Any]) -> dict[str, Additions]:
    return {
        "table": holding(rules=additions_to(ruleset.rules_model)),
        "players": holding(all=additions_to(Player)),
        "pending": holding(prompt=holding(**dict.fromkeys(LANGS, additions_to(Prompt)))),
    }


def converted_entry(convert: Convert, ruleset: Ruleset[Any, Any], entry: Json) -> Json:
    """A log entry after `Additions.compact` or `Additions.complete`."""
    changes = {
        name: _change(convert, part_additions(ruleset, name), change)
        for name, change in entry["changes"].items()
    }
    converted = entry | {"changes": changes}
    if "player" in entry:
        converted["player"] = convert(additions_to(Player), entry["player"])
    if "ruling" in entry:
        ruling = convert(_ruling(ruleset.actions.get(entry["kind"])), entry["ruling"])
        events = [_event(convert, ruleset, event) for event in ruling["events"]]
        converted["ruling"] = ruling | {"events": events}
    return converted


def _change(convert: Convert, added: Additions, change: Json) -> Json:
    before, after = change["before"], convert(added, change["after"])
    # Beside an `after`, it holds only the fields that differed, which may be none.
    is_partial = before is not None and after
    before = added.in_fields(convert, before) if is_partial else convert(added, before)
    return {"before": before, "after": after}


@cache
def _ruling(kind: ActionKind | None) -> Additions:
    """A log may hold an action of a later release."""
    added = additions_to(Resolution)
    outcome = holding(outcome=additions_to(kind.outcome)) if kind else NO_ADDITIONS
    return replace(added, within={**added.within, **outcome.within})


def _event(convert: Convert, ruleset: Ruleset[Any, Any], event: Json) -> Json:
    added, before, after = additions_to(ruleset.combatant), event["before"], event["after"]
    sides = {
        "before": _side(convert, added, before, after),
        "after": _side(convert, added, after, before),
    }
    own: Json = convert(_event_itself(ruleset), event)
    return own | sides


@cache
def _event_itself(ruleset: Ruleset[Any, Any]) -> Additions:
    added = additions_to(ruleset.event)
    within = {n: inner for n, inner in added.within.items() if n not in ("before", "after")}
    return replace(added, within=within)


def _side(convert: Convert, added: Additions, side: Json, other: Json) -> Json:
    """It holds only changed fields, and so does a thing with an id that is on both sides."""
    converted = added.in_fields(convert, side)
    for name, inner in added.within.items():
        if have_ids(side.get(name)):
            others = {item["id"]: item for item in other[name]}
            converted[name] = [
                _side(convert, inner, item, others[item["id"]]) if item["id"] in others else whole
                for item, whole in zip(side[name], converted[name], strict=True)
            ]
    return converted
