"""Parsing a query within limits. They are checked before validation, which is the costly part."""

from collections import Counter, defaultdict

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    Location,
    OperationDefinitionNode,
    SelectionSetNode,
    Token,
    TokenKind,
)
from graphql.language.parser import Parser

from tableref.core.errors import Code, Refusal
from tableref.core.reading import MOST_NESTING
from tableref.core.text import Text

MOST_TOKENS = 20_000
MOST_DEPTH = 20
MOST_FIELDS = 10_000
MOST_SPREADS = 500
MOST_ROOT_FIELDS = 100
MOST_ALIASES = 200
MOST_NAMES = 4
"""For one field below the root. Those take no arguments, so more would only copy the answer."""
MOST_REPEATS = 20
"""Of one field in one place. Validation compares every pair of them."""
MOST_REPEATS_IN_ALL = 1_000

_OPENING = (TokenKind.BRACE_L, TokenKind.BRACKET_L)
_CLOSING = (TokenKind.BRACE_R, TokenKind.BRACKET_R)

Path = tuple[str, ...]


def at_most(most: int, count: int, what: Text) -> None:
    if count > most:
        raise too_many(most, what)


def too_many(most: int, what: Text) -> Refusal:
    return Refusal(Code.TOO_COMPLEX, _TOO_MANY(what=what), accepted=_AT_MOST(most=most))


def check_nesting(variables: object) -> None:
    """A custom scalar takes any JSON, so GraphQL's types do not bound the depth of variables."""
    level = [variables]
    for _ in range(MOST_NESTING):
        level = [
            item
            for value in level
            for item in (value.values() if isinstance(value, dict) else value)  # type: ignore[attr-defined]
            if isinstance(item, dict | list)
        ]
        if not level:
            return
    raise too_many(MOST_NESTING, _NESTING)


def parse_within_limits(query: str) -> DocumentNode:
    """Only the outer nodes have locations: once a query is valid, errors arise nowhere else."""
    # Comments are tokens too, but the lexer runs through them all before the parser sees one.
    at_most(MOST_TOKENS, query.count("#"), _TOKENS)
    return _Parser(query).parse_document()


class _Parser(Parser):
    _open = 0

    def loc(self, start_token: Token) -> Location | None:
        """A usual location keeps the whole chain of tokens alive, which outweighs the tree."""
        if self._open > 1:
            return None
        at = start_token
        alone = Token(at.kind, at.start, at.end, at.line, at.column)
        return Location(alone, alone, self._lexer.source)

    def advance_lexer(self) -> None:
        super().advance_lexer()
        kind = self._lexer.token.kind
        self._open += (kind in _OPENING) - (kind in _CLOSING)
        at_most(MOST_NESTING, self._open, _NESTING)
        at_most(MOST_TOKENS, self.token_count, _TOKENS)


def root_fields(document: DocumentNode) -> dict[str | None, list[str]]:
    """The root fields of each operation, by its name. Refuses a query that is past a limit."""
    census = _Census(document)
    roots = {
        definition.name.value if definition.name else None: census.take(definition.selection_set)
        for definition in document.definitions
        if isinstance(definition, OperationDefinitionNode)
    }
    for definition in document.definitions:  # Unused fragments are validated as well.
        if isinstance(definition, FragmentDefinitionNode) and id(definition) not in census.reached:
            census.take(definition.selection_set)
    return roots


class _Census:
    """Counts selections with their fragments written out, and stops at the first limit."""

    def __init__(self, document: DocumentNode) -> None:
        self._fragments = {
            definition.name.value: definition
            for definition in document.definitions
            if isinstance(definition, FragmentDefinitionNode)
        }
        self.reached: set[int] = set()
        self._fields = self._spreads = self._repeats = 0

    def take(self, selections: SelectionSetNode) -> list[str]:
        self._aliases = 0
        self._roots: dict[str, str] = {}
        self._seen: Counter[Path] = Counter()
        self._names: defaultdict[Path, set[str]] = defaultdict(set)
        self._walk(selections, (), ())
        return list(self._roots.values())

    def _walk(self, selections: SelectionSetNode, path: Path, within: Path) -> None:
        at_most(MOST_NESTING, len(within), _NESTING)
        for node in selections.selections:
            if isinstance(node, FieldNode):
                self._field(node, path, within)
                continue
            self._spreads += 1
            at_most(MOST_SPREADS, self._spreads, _SPREADS)
            if isinstance(node, InlineFragmentNode):
                self._walk(node.selection_set, path, (*within, ""))
            elif isinstance(node, FragmentSpreadNode) and node.name.value not in within:
                name = node.name.value
                if fragment := self._fragments.get(name):
                    self.reached.add(id(fragment))
                    self._walk(fragment.selection_set, path, (*within, name))

    def _field(self, node: FieldNode, parent: Path, within: Path) -> None:
        name, key = node.name.value, (node.alias or node.name).value
        path = (*parent, key)
        self._fields += 1
        self._aliases += node.alias is not None
        self._repeats += path in self._seen
        self._seen[path] += 1
        if parent:
            self._names[*parent, name].add(key)
            at_most(MOST_NAMES, len(self._names[*parent, name]), _NAMES)
        else:
            self._roots[key] = name
        at_most(MOST_DEPTH, len(path), _DEPTH)
        at_most(MOST_FIELDS, self._fields, _FIELDS)
        at_most(MOST_ALIASES, self._aliases, _ALIASES)
        at_most(MOST_REPEATS, self._seen[path], _REPEATS)
        at_most(MOST_REPEATS_IN_ALL, self._repeats, _ALL_REPEATS)
        at_most(MOST_ROOT_FIELDS, len(self._roots), _ROOTS)
        if node.selection_set:
            self._walk(node.selection_set, path, within)


_TOO_MANY = Text("The query has too many {what}.", "В запросе слишком много {what}.")
_AT_MOST = Text("at most {most}", "не более {most}")
_TOKENS = Text("tokens", "лексем")
_NESTING = Text("levels of nesting", "уровней вложенности")
_DEPTH = Text("levels of fields", "уровней полей")
_FIELDS = Text("fields", "полей")
_SPREADS = Text("uses of fragments", "подстановок фрагментов")
_ROOTS = Text("root fields", "корневых полей")
_ALIASES = Text("aliases", "псевдонимов")
_NAMES = Text("aliases of one field", "псевдонимов одного поля")
_REPEATS = Text("repeats of one field", "повторов одного поля")
_ALL_REPEATS = Text("repeated fields", "повторяющихся полей")
