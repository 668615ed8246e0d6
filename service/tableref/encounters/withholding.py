"""What a player is not shown. All of it goes by lists of what may be shown, so a field that a
ruleset adds is withheld until someone decides otherwise."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.combatant import CUSTOM_PREFIX, Combatant
from tableref.core.errors import Refusal
from tableref.core.events import Json
from tableref.core.model import Schema, camel
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import Schemas, is_nullable, name_in, nodes, output_schemas
from tableref.core.telling import OUT_OF_SIGHT
from tableref.core.text import LANGS, Lang, Text
from tableref.encounters.marks import Marks
from tableref.encounters.rulings import prose_slots, veiled_prose
from tableref.encounters.veiled import Mask, masking

_OF_A_COMBATANT = ("id", "name")
_OF_A_ROLL = ("key", "label", "who", "rule", "origin", "page", "given", "under", "result")
_OF_AN_EVENT = ("kind", "who", "text", "fields")
_OF_A_PROMPT = ("key", "who", "question")


class _Unshowable(Exception):
    """A number that its schema gives no way to null, so that whatever holds it must go."""


def only(json: Json, shown: Collection[str]) -> Json:
    return {name: value if name in shown else None for name, value in json.items()}


def withheld_combatant(combatant: Json) -> Json:
    return only(combatant, _OF_A_COMBATANT)


def withheld_prompt(prompt: Json | None, marks: Marks) -> Json | None:
    if prompt is None:
        return None
    if prompt["who"] in marks.hidden:
        return only(prompt, _OF_A_PROMPT)
    options = [dict(option) for option in prompt["options"]]
    for place, option in enumerate(options):
        if marks.tells(f"option {place}"):
            option["score"] = None
        if marks.tells(f"option label {place}"):
            option["label"] = masking(())(option["label"])
    return prompt | {"options": options}


def withheld_odds(odds: Json, kind: ActionKind) -> Json:
    return only(odds, ["rules", *map(camel, kind.outcome.public_odds)])


def withheld_ruling(
    ruling: Json, entry: Json, ruleset: Ruleset[Any, Any], hidden: Collection[str], lang: Lang
) -> Json:
    """An entry's ruling, which involves hidden combatants. Any sentence of it may tell of them."""
    kind, marks = ruleset.actions.get(entry["kind"]), Marks(entry, hidden)
    mask = masking([*entry["names"], *entry["names"].values()])
    prose = zip(prose_slots(ruling), veiled_prose(entry, lang), strict=True)
    for place, ((holder, name), text) in enumerate(prose):
        if "fields" in holder and holder["who"] not in hidden:
            continue  # An event says no more than its `before` and `after` do.
        if str(place) not in marks.prose:
            holder[name] = mask(text)
        else:
            reworded = marks.prose[str(place)]
            holder[name] = reworded[LANGS.index(lang)] if reworded else ""
    rolls: list[Json] = []
    shown_by_then: dict[str, str | None] = {}
    for place, roll in enumerate(ruling["rolls"]):
        if roll["who"] is not None and roll["who"] not in hidden:
            rolls.append(_open_roll(roll, place, marks))
        elif roll["rule"] not in _rules_of_traits(ruleset):  # Its label would name the trait.
            rolls.append(_closed_roll(roll, mask))
        shown_by_then[roll["key"]] = rolls[-1]["key"] if rolls else None
    return {
        "status": ruling["status"],
        "summary": ruling["summary"],
        "outcome": kind and ruling["outcome"] and _outcome(ruling["outcome"], kind, marks),
        "rolls": rolls,
        "steps": [
            step | {"afterRoll": shown_by_then.get(step["afterRoll"])}
            for step in ruling["steps"]
            # Even with no numbers, a step about a combatant names their traits and armor.
            if step["who"] not in hidden and step["text"]
        ],
        "events": list(_events(ruling["events"], hidden, _out_of_sight(ruleset))),
        "prompt": withheld_prompt(ruling["prompt"], marks),
        "seed": None,
        "rules": ruling["rules"],
    }


def _events(events: list[Json], hidden: Collection[str], unseen: set[str]) -> Iterator[Json]:
    """One that changes nothing in sight goes: its text would name an effect or a spell, and its
    coming each turn would time it."""
    for event in events:
        if event["who"] not in hidden:
            yield event
        elif seen := [name for name in event["fields"] if name not in unseen]:
            yield only(event, _OF_AN_EVENT) | {"fields": seen}


@cache
def _out_of_sight(ruleset: Ruleset[Any, Any]) -> set[str]:
    fields = ruleset.combatant.model_fields.items()
    return {"effects", *(camel(name) for name, one in fields if OUT_OF_SIGHT in one.metadata)}


def withheld_refusal(refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, _WITHHELD, field=refusal.field, rule=refusal.rule)


def is_withheld(refusal: Refusal) -> bool:
    return refusal.words is _WITHHELD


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


@cache
def _rules_of_traits(ruleset: Ruleset[Any, Any]) -> set[str]:
    return {kind.rule.id for kind in ruleset.effects.kinds.values() if kind.trait}


def _closed_roll(roll: Json, mask: Mask) -> Json:
    return only(roll, _OF_A_ROLL) | {"result": roll["result"] and mask(roll["result"])}


def _open_roll(roll: Json, place: int, marks: Marks) -> Json:
    """A roll by someone in view, less what was worked out from a hidden combatant."""
    margin = f"margin {place}"
    # Dice that are added to a score are compared with something else, perhaps a foe's total.
    if marks.tells(margin) or not (roll["under"] or marks.is_plain(margin)):
        roll = roll | {"margin": None}
    if not marks.tells(f"score {place}"):
        return roll
    lines = [
        line | {"value": None, "overriddenValue": None}
        if line["cap"] is not None or marks.tells(f"value {place} {row}")
        else line
        for row, line in enumerate(roll["modifiers"])
        if not marks.tells(f"line {place} {row}")
    ]
    if marks.tells(f"base {place}"):
        roll = roll | {"base": None}
    total = roll["total"] if roll["under"] else None
    return roll | {
        "modifiers": _without_figures(lines),
        "score": None,
        "total": total,
        "margin": None,
    }


def _without_figures(lines: list[Json]) -> list[Json]:
    """A custom figure may be only for lines of one value, and so would tell a withheld one."""
    shown, figure = [], None
    for line in lines:
        if line["rule"] != figure:
            by = line["overriddenBy"] or ""
            is_withheld = line["value"] is None and line["cap"] is None
            figure = by if is_withheld and by.startswith(CUSTOM_PREFIX) else None
            shown.append(line | {"overriddenBy": None} if figure else line)
    return shown


def _outcome(outcome: Json, kind: ActionKind, marks: Marks) -> Any:
    shape: type = kind.outcome
    known = output_schemas(shape)
    target = marks.roles.get("target")  # An outcome as a whole is about them.
    try:
        return _Outcome(known, marks.hidden, marks.roles).shown(
            outcome, known.of(shape), in_view=target is not None and target not in marks.hidden
        )
    except _Unshowable:
        return None


@dataclass(frozen=True, slots=True)
class _Outcome:
    known: Schemas
    hidden: frozenset[str]
    roles: Mapping[str, str]

    def shown(self, value: Any, field: Schema, *, in_view: bool = False) -> Any:
        """`in_view` says that the field is about combatants who are not hidden."""
        if field.get("x-withheld") is False or value is None or isinstance(value, bool):
            return value
        if in_view and isinstance(value, int | float):
            return value
        if field.get("x-withheld"):
            return None
        schema = self.known.bare(field)
        try:
            if "enum" in schema:
                return value
            if schema.get("x-scalar"):
                return value if schema.get("x-withheld") is False else "?"
            if isinstance(value, str):  # An id or a distance, unless it is written as dice.
                return "?" if re.match(r"\d+d(?![a-z])", value) else value
            if isinstance(value, list) and "items" in schema:
                return [self.shown(item, schema["items"], in_view=in_view) for item in value]
            if isinstance(value, dict) and (fields := schema.get("properties")):
                return {
                    name: self.shown(
                        item, fields[name], in_view=self._in_view(value, fields[name], in_view)
                    )
                    for name, item in value.items()
                }
            raise _Unshowable
        except _Unshowable:
            if is_nullable(field):
                return None
            if isinstance(value, list):
                return []
            raise

    def _in_view(self, record: Json, field: Schema, its_record_is: bool) -> bool:
        if not (roles := field.get("x-about")):
            return roles is not None and its_record_is
        who = []
        for role in roles:
            named = record[role] if role in record else self.roles.get(role, "")
            for one in named if isinstance(named, list) else [named]:
                who.append(one.get("target") or one["id"] if isinstance(one, dict) else one)
        return any(who) and "" not in who and self.hidden.isdisjoint(who)


_WITHHELD = Text(
    "This cannot be done, for a reason that has to do with a hidden combatant.",
    "Это невозможно по причине, связанной со скрытым участником.",
)
