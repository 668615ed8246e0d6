"""Checks a table's own rules against a ruleset, and compiles them into a rulebook."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from tableref.core.custom_rules import CustomRules
from tableref.core.errors import Invalid
from tableref.core.own_tables import own_table
from tableref.core.rules import Origin, Rule, Rulebook, S
from tableref.core.text import Text

if TYPE_CHECKING:
    from tableref.core.ruleset import Ruleset


class Title(Text):
    """What a GM typed. It is the same in every language, and its braces are no blanks."""

    __slots__ = ()

    def filled(self, blanks: object, voice: object) -> str:
        return self.en


@dataclass(slots=True)
class CustomBook:
    """The compiled rules of one rulebook."""

    rules: dict[str, Rule] = field(default_factory=dict)


def with_custom_rules(
    ruleset: "Ruleset[Any, S]", book: Rulebook[S], given: CustomRules, prefix: str
) -> Rulebook[S]:
    custom, own_tables = CustomBook(), {}
    taken: dict[tuple[str, str], str] = {}
    for place, one in enumerate(given):
        path = f"{prefix}custom[{place}]"
        for name, (words, accepted) in _ONLY_ONCE.items():
            if (id := getattr(one, name)) and (other := taken.setdefault((name, id), path)) != path:
                raise Invalid(words(id=id, other=other), f"{path}.{name}", accepted)
        rule = custom.rules[one.id] = Rule(one.id, Title(one.title, one.title), Origin.GM)
        if one.table:
            own_tables[one.table] = own_table(one.table, rule, one.rows, path, ruleset.tables, book)
    fingerprint = blake2b(book.fingerprint.encode() + given.digest, digest_size=8).hexdigest()
    return replace(book, fingerprint=fingerprint, own_tables=own_tables, custom=custom)


_ONLY_ONCE = {
    "id": (
        Text('{other} has the id "{id}" too.', "Id «{id}» уже занят в {other}."),
        Text("an id unlike the others", "id, не похожий на остальные"),
    ),
    "rule": (
        Text("{other} gives {id} a figure too.", "Значение для {id} уже задано в {other}."),
        Text("one figure for each rule", "одно значение для каждого правила"),
    ),
    "table": (
        Text('{other} has rows for "{id}" too.', "Строки таблицы «{id}» уже заданы в {other}."),
        Text("one rule for each table", "одно правило для каждой таблицы"),
    ),
}
