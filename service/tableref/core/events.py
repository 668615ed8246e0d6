"""Events: facts with values before and after. They can be applied or reverted with no rule run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from itertools import compress, pairwise
from operator import is_not
from typing import Any

from pydantic_core import to_jsonable_python

from tableref.core.model import Keyed, Model, camel
from tableref.core.notation import Notation
from tableref.core.text import Text

Json = dict[str, Any]

_PLAIN = frozenset({type(None), int, bool, str})


@dataclass(slots=True, eq=False)
class Fact:
    """A kind of event, such as `injured`. Its text may use `{name}`, the combatant's name."""

    kind: str
    text: Text
    blanks: Mapping[str, object] = field(default_factory=dict)
    part_of: "Fact | None" = None
    """Straight after that kind of event to the same combatant, this adds to it."""

    def __call__(self, **blanks: object) -> "Fact":
        return Fact(self.kind, self.text, blanks, self.part_of)


def changed_fields(old: Model, values: Mapping[str, object]) -> list[str]:
    was, changed = old.__dict__, []
    for name, now in values.items():
        if was[name] is not now and was[name] != now:
            changed.append(name)
    return changed


def difference(old: Model, new: Model, fields: Iterable[str]) -> tuple[Json, Json]:
    """The JSON of changed fields before and after. `Keyed` things show only what differs."""
    before: Json = {}
    after: Json = {}
    for name in fields:
        was, now, alias = old.__dict__[name], new.__dict__[name], camel(name)
        if type(was) in _PLAIN and type(now) in _PLAIN:
            before[alias], after[alias] = was, now
        elif type(was) is tuple and type(now) is tuple and isinstance((was or now)[0], Keyed):
            before[alias], after[alias] = _keyed_difference(was, now)
        else:
            before[alias], after[alias] = _json(was), _json(now)
    return before, after


def patched(combatant: Json, before: Json, after: Json) -> Json:
    """A combatant's JSON after an event. Swap `before` and `after` to revert it."""
    result = dict(combatant)
    for name, now in after.items():
        was = before[name]
        if isinstance(now, list) and isinstance(was, list) and have_ids(was or now):
            result[name] = _patched_list(combatant[name], was, now)
        else:
            result[name] = now
    return result


def _keyed_difference(
    was: tuple[Keyed, ...], now: tuple[Keyed, ...]
) -> tuple[list[Json], list[Json]]:
    remaining = {item.id: item for item in now}
    # A thing that is put back goes last, unless the event lists all, and so gives their order.
    list_all = any(old.id not in remaining and new.id in remaining for old, new in pairwise(was))
    before, after = [], []
    for old in was:
        new = remaining.pop(old.id, None)
        if new is None:
            before.append(_json(old))
            continue
        fields = [] if new is old else _differing(old, new)
        if fields or list_all:
            old_values, new_values = difference(old, new, fields)
            # With its required fields, a part of a thing still fits the thing's schema.
            required = {camel(name): _json(getattr(old, name)) for name in _required(type(old))}
            before.append(required | old_values)
            after.append(required | new_values)
    return before, after + [_json(added) for added in remaining.values()]


def _differing(old: Model, new: Model) -> list[str]:
    was, now = old.__dict__, new.__dict__
    # Both are in their class's order, and nearly all their values are the very same objects.
    replaced = compress(now, map(is_not, was.values(), now.values()))
    return [name for name in replaced if was[name] != now[name]]


@cache
def _required(model: type[Keyed]) -> list[str]:
    return [name for name, info in model.model_fields.items() if info.is_required()]


def _patched_list(items: list[Json], before: list[Json], after: list[Json]) -> list[Json]:
    was = {item["id"]: item for item in before}
    now = {item["id"]: item for item in after}
    kept = [
        patched(item, was[id], now[id]) if id in was else item
        for item in items
        if (id := item["id"]) in now or id not in was
    ]
    result = kept + [item for id, item in now.items() if id not in was]
    if len(result) == len(now):  # All are listed, so the event gives their order too.
        places = {id: place for place, id in enumerate(now)}
        result.sort(key=lambda item: places[item["id"]])
    return result


def have_ids(items: object) -> bool:
    """Whether some JSON is a list of things with ids."""
    first = items[0] if isinstance(items, list) and items else None
    return isinstance(first, dict) and "id" in first


def _json(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if type(value) is tuple:
        return [_json(item) for item in value]
    if isinstance(value, Enum):
        return value._value_
    if isinstance(value, Notation):
        return value.echo
    if isinstance(value, Model):
        return value.__pydantic_serializer__.to_python(value, mode="json")
    return to_jsonable_python(value)
