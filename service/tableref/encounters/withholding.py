"""What a player is not shown. All of it goes by lists of what may be shown, so a field that a
ruleset adds is withheld until someone decides otherwise."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.combatant import Combatant
from tableref.core.errors import Refusal
from tableref.core.events import Json
from tableref.core.model import Schema, camel
from tableref.core.schemas import Schemas, is_nullable, name_in, nodes, output_schemas
from tableref.core.text import Text
from tableref.encounters.rulings import prose_slots

_OF_A_COMBATANT = ("id", "name")
_OF_A_ROLL = ("key", "label", "who", "rule", "origin", "page", "given", "under", "result")
_OF_AN_EVENT = ("kind", "who", "text", "fields")
_OF_A_PROMPT = ("key", "who", "question")
_NUMBER = r"((?<!\w)[-+−]?\d+(?:[-+−.,/dx\d]*\d|d\b)?)"
"""With its sign, its decimals, or the rest of its dice."""

Mask = Callable[[str], str]


class _Unshowable(Exception):
    """A number that its schema gives no way to null, so that whatever holds it must go."""


def only(json: Json, shown: Collection[str]) -> Json:
    return {name: value if name in shown else None for name, value in json.items()}


def withheld_combatant(combatant: Json) -> Json:
    return only(combatant, _OF_A_COMBATANT)


def withheld_prompt(prompt: Json | None, hidden: Collection[str]) -> Json | None:
    return only(prompt, _OF_A_PROMPT) if prompt and prompt["who"] in hidden else prompt


def withheld_odds(odds: Json, kind: ActionKind) -> Json:
    return only(odds, ["rules", *map(camel, kind.outcome.public_odds)])


def withheld_ruling(
    ruling: Json,
    kind: ActionKind | None,
    hidden: Collection[str],
    veiled: list[str],
    names: Iterable[str],
) -> Json:
    """A ruling that involves hidden combatants. Any sentence of it may tell of them."""
    mask = _masking(names)
    for (holder, name), text in zip(prose_slots(ruling), veiled, strict=True):
        holder[name] = mask(text)
    return {
        "status": ruling["status"],
        "summary": ruling["summary"],
        "outcome": kind and ruling["outcome"] and _outcome(ruling["outcome"], kind),
        "rolls": [_roll(roll, hidden, mask) for roll in ruling["rolls"]],
        # Even with no numbers, a step about a combatant names their traits and armor.
        "steps": [step for step in ruling["steps"] if step["who"] not in hidden],
        "events": [
            only(event, _OF_AN_EVENT) if event["who"] in hidden else event
            for event in ruling["events"]
            # Its text would name the effect, and its coming each turn would time it.
            if event["who"] not in hidden or event["fields"] != ["effects"]
        ],
        "prompt": withheld_prompt(ruling["prompt"], hidden),
        "seed": None,
        "rules": ruling["rules"],
    }


def withheld_refusal(refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, _WITHHELD, field=refusal.field, rule=refusal.rule)


def stand_in(combatant: Combatant) -> Combatant:
    """An ordinary person of the same name. What comes out the same with them gives no statistic."""
    return type(combatant)(id=combatant.id, name=combatant.name)


def without_traces(model: type[Combatant], combatant: Json, hidden: Collection[str]) -> Json:
    """One combatant may keep state that holds the statistics of another, its `Owner`."""
    known, fields = _fields_with_owners(model)
    return combatant | {
        name: _without_traces(combatant[name], field, known, hidden)
        for name, field in fields.items()
        if combatant.get(name)
    }


@cache
def _fields_with_owners(model: Any) -> tuple[Schemas, dict[str, Schema]]:
    known = output_schemas(model)

    def has_owner(schema: Schema) -> bool:
        return any(
            node.get("x-owner") or ("$ref" in node and has_owner(known.definitions[name_in(node)]))
            for node in nodes(schema)
        )

    return known, {name: f for name, f in known.of(model)["properties"].items() if has_owner(f)}


def _without_traces(value: Any, field: Schema, known: Schemas, hidden: Collection[str]) -> Any:
    schema = known.bare(field)
    if isinstance(value, list):
        return [_without_traces(item, schema["items"], known, hidden) for item in value]
    if not isinstance(value, dict):
        return value
    fields = schema["properties"]
    owners = [name for name in fields if fields[name].get("x-owner") and value.get(name) in hidden]
    if owners:
        value = only(value, [*owners, *(n for n in fields if fields[n].get("x-withheld") is False)])
    return {
        name: _without_traces(item, fields[name], known, hidden) if name in fields else None
        for name, item in value.items()
    }


def _roll(roll: Json, hidden: Collection[str], mask: Mask) -> Json:
    if roll["who"] is not None and roll["who"] not in hidden:
        return roll
    return only(roll, _OF_A_ROLL) | {"result": roll["result"] and mask(roll["result"])}


def _masking(names: Iterable[str]) -> Mask:
    """Catches a number that reached a text already written out. Names keep their digits."""
    kept = sorted((name for name in names if re.search(r"\d", name)), key=len, reverse=True)
    pattern = re.compile("|".join([*(rf"{re.escape(n)}(?!\d)" for n in kept), _NUMBER]))
    return lambda text: pattern.sub(lambda found: "?" if found[1] else found[0], text)


def _outcome(outcome: Json, kind: ActionKind) -> Any:
    shape: type = kind.outcome
    known = output_schemas(shape)
    try:
        return _value(outcome, known.of(shape), known)
    except _Unshowable:
        return None


def _value(value: Any, field: Schema, known: Schemas) -> Any:
    if field.get("x-withheld") is False or value is None or isinstance(value, bool):
        return value
    if field.get("x-withheld"):
        return None
    schema = known.bare(field)
    try:
        if "enum" in schema:
            return value
        if schema.get("x-scalar"):
            return value if schema.get("x-withheld") is False else "?"
        if isinstance(value, str):  # An id or a distance, unless it is written as dice.
            return "?" if re.match(r"\d+d(?![a-z])", value) else value
        if isinstance(value, list) and "items" in schema:
            return [_value(item, schema["items"], known) for item in value]
        if isinstance(value, dict) and (fields := schema.get("properties")):
            return {name: _value(item, fields[name], known) for name, item in value.items()}
        raise _Unshowable
    except _Unshowable:
        if is_nullable(field):
            return None
        if isinstance(value, list):
            return []
        raise


_WITHHELD = Text(
    "This cannot be done, for a reason that has to do with a hidden combatant.",
    "Это невозможно по причине, связанной со скрытым участником.",
)
