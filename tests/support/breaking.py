"""Changes to an OpenAPI file that would break a caller who was written against the old one.

A request may only come to accept more, and an answer only to promise more. Enum values may be
added on either side, as in GraphQL, and never removed. A new action adds its outcome to those that
a log can hold, just as it adds its kind.
"""

import math
from collections import Counter

_UPPER = ("maximum", "maxLength", "maxItems")
_LOWER = ("minimum", "minLength", "minItems")


def breaking_changes(old, new):
    return list(_Comparison(old, new).changes())


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._compared = set()

    def changes(self):
        for path, methods in self._old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if new := self._new["paths"].get(path, {}).get(method):
                    yield from self._operation(where, old, new)
                else:
                    yield f"{where} is gone"

    def _operation(self, where, old, new):
        if old.get("operationId") != new.get("operationId"):
            yield f"{where} has another operationId"
        if new.get("security") and not old.get("security") and {} not in new["security"]:
            yield f"{where} now needs credentials"
        before, after = (
            self._inputs(side, op) for side, op in ((self._old, old), (self._new, new))
        )
        yield from self._fields(where, before, after, is_input=True)
        for status, response in old["responses"].items():
            if status not in new["responses"]:
                yield f"{where} no longer answers {status}"
                continue
            before = _as_object(_followed(self._old, response))
            after = _as_object(_followed(self._new, new["responses"][status]))
            yield from self._fields(f"{where} {status}", before, after, is_input=False)

    def _inputs(self, document, operation):
        """The parameters and the body, as if they were the fields of one object."""
        fields = _as_object(operation.get("requestBody", {}))
        if operation.get("requestBody", {}).get("required"):
            fields["required"].append("a body")
        for parameter in (_followed(document, p) for p in operation.get("parameters", ())):
            name = f"{parameter['in']} {parameter['name']}"
            (holder,) = parameter.get("content", {"": parameter}).values()
            fields["properties"][name] = holder["schema"]
            fields["required"] += [name] * parameter.get("required", False)
        return fields

    def _fields(self, where, old, new, is_input):
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(now - was if is_input else was - now):
            yield f"{where}: {name} is {'now' if is_input else 'no longer'} required"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._value(f"{where}.{name}", field, new["properties"][name], is_input)
            else:
                yield f"{where}.{name} is gone"

    def _value(self, where, old, new, is_input):
        default = old.get("default")
        if is_input and default is not None and not _still_holds(default, new.get("default")):
            yield f"{where} has another default"
        before, after = _by_type(self._old, old), _by_type(self._new, new)
        narrow, wide = (before, after) if is_input else (after, before)
        for kind in narrow:
            if not is_input and where.endswith(".outcome") and kind.endswith("Outcome"):
                continue
            if kind not in wide and not (kind == "integer" and "number" in wide):
                yield f"{where} {'no longer takes' if is_input else 'may now be'} {kind}"
        for kind in before.keys() & after.keys():
            pair = (id(before[kind]), id(after[kind]), is_input)
            if pair not in self._compared:
                self._compared.add(pair)
                name = before[kind].get("title", where)
                yield from self._typed(name, before[kind], after[kind], is_input)

    def _typed(self, where, old, new, is_input):
        if "enum" in new:
            if is_input and "enum" not in old:
                yield f"{where} now takes only listed values"
            yield from (f"{where} lost {v}" for v in old.get("enum", ()) if v not in new["enum"])
        if is_input:
            tighter = [k for k in _UPPER if new.get(k, math.inf) < old.get(k, math.inf)]
            tighter += [k for k in _LOWER if new.get(k, -math.inf) > old.get(k, -math.inf)]
            tighter += [k for k in ("pattern", "const") if k in new and new[k] != old.get(k)]
            yield from (f"{where} has a tighter {bound}" for bound in tighter)
        if "items" in old:
            yield from self._value(f"{where}[]", old["items"], new.get("items", {}), is_input)
        yield from self._fields(where, old, new, is_input)


def _still_holds(old, new):
    """An object's default gains a field whenever the object does."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and _still_holds(value, new[name]) for name, value in old.items())
    return old == new


def _as_object(holder):
    """A body, with a field for each of its media types."""
    content = holder.get("content", {})
    return {"properties": {k: v.get("schema", {}) for k, v in content.items()}, "required": []}


def _followed(document, node):
    if "$ref" not in node:
        return node
    for step in node["$ref"].split("/")[1:]:
        document = document[step]
    return document


def _by_type(document, schema):
    schema = _followed(document, schema)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        found = [pair for option in options for pair in _by_type(document, option).items()]
        # A route that rulesets share has an object for each.
        several = Counter(kind for kind, _ in found)
        return {one.get("title", kind) if several[kind] > 1 else kind: one for kind, one in found}
    return {schema.get("type", "anything"): schema}
