"""A stateless caller sends the same `rules.custom` with every query, and GraphQL would check its
types each time, which costs more than the ruling. A list that has passed once goes round that."""

from dataclasses import dataclass, field
from typing import Any

from graphql import DocumentNode, NonNullTypeNode, VariableNode

from tableref.api.graphql.inputs import as_json
from tableref.core.custom.cache import BoundedCache, key_of

_MEMORY_PER_BYTE = 20
_COERCED = BoundedCache[tuple[str, bytes], list[Any]]()


@dataclass(slots=True)
class CustomRulesAside:
    """The custom rules in the variables of one query, by the variable's name."""

    known: dict[str, list[Any]] = field(default_factory=dict)
    _new: dict[str, tuple[str, bytes]] = field(default_factory=dict)

    def taken_from(self, variables: dict[str, Any], tree: DocumentNode) -> dict[str, Any]:
        """The variables, without the lists that are known."""
        for name, value in variables.items():
            rules = value.get("rules") if isinstance(value, dict) else None
            custom = rules.get("custom") if isinstance(rules, dict) else None
            if rules and custom and (kind := _request(tree, name)) and (text := key_of(custom)):
                key = kind, text
                if found := _COERCED.get(key):
                    self.known[name] = found
                    variables = variables | {name: value | {"rules": rules | {"custom": None}}}
                else:
                    self._new[name] = key
        return variables

    def remember(self, coerced: dict[str, Any]) -> None:
        for name, key in self._new.items():
            custom = as_json(coerced[name]["rules"]["custom"])
            _COERCED.put(key, custom, _MEMORY_PER_BYTE * len(key[1]))

    def put_back(self, request: dict[str, Any], arguments: Any) -> None:
        """`arguments` are those of the field, as the query has them."""
        for argument in arguments if self.known else ():
            given = argument.value
            if isinstance(given, VariableNode) and given.name.value in self.known:
                request["rules"]["custom"] = self.known[given.name.value]


def _request(tree: DocumentNode, variable: str) -> str | None:
    """The variable's type, if it is a whole request in a query that has one operation."""
    defined = [one for one in tree.definitions if hasattr(one, "operation")]
    for one in defined[0].variable_definitions or () if len(defined) == 1 else ():  # type: ignore[attr-defined]
        kind = one.type.type if isinstance(one.type, NonNullTypeNode) else one.type
        if one.variable.name.value == variable and hasattr(kind, "name"):
            return kind.name.value if kind.name.value.endswith("Request") else None
    return None
