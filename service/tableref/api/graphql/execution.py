"""Running a query, over HTTP or a WebSocket: paid for first, and never for long on the loop."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from types import CoroutineType
from typing import Any

from graphql import ExecutionResult, Executor, OperationType
from graphql.pyutils import Path

from tableref.api.caller import Caller
from tableref.api.graphql.custom_rules import CustomRulesAside
from tableref.api.graphql.documents import document_for
from tableref.api.graphql.errors import Rejected, explained, failure
from tableref.api.graphql.limits import check_nesting, too_many
from tableref.api.graphql.schema import build_schema
from tableref.api.hosting.visit import Visit
from tableref.api.operations import OPERATIONS
from tableref.core.errors import Code, Refusal
from tableref.core.text import Text

MOST_ANSWERED_FIELDS = 500_000
_FIELDS_ON_THE_LOOP = 2_000
_INTROSPECTION_COST = 5
_LARGE_TREE = 1024 * 1024

_COSTS = {operation.name: operation.cost for operation in OPERATIONS}
_COSTS |= {"__schema": _INTROSPECTION_COST, "__type": 1}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    variables: dict[str, Any]
    operation_name: str | None

    @classmethod
    def of(cls, given: object) -> "Query":
        if not isinstance(given, dict):
            raise Refusal(Code.MALFORMED_REQUEST, _NOT_AN_OBJECT)
        if given.get("query") is None:
            raise Refusal(Code.MISSING_FIELD, _NO_QUERY, field="query", accepted=_TEXT)
        for field, kind, accepted in _PARAMETERS:
            if not isinstance(given.get(field), kind | None):
                raise Refusal(Code.MALFORMED_REQUEST, _WRONG_TYPE, field=field, accepted=accepted)
        return cls(given["query"], given.get("variables") or {}, given.get("operationName") or None)


class _Overflow(BaseException):
    """Not an `Exception`, which the executor would take for the failure of one field."""


class Run(Executor[Any]):
    """An executor that counts the fields of its answer, and writes a large one in a thread."""

    roots: list[str]
    size: int
    """The memory that its query takes."""
    _watched: Visit | None = None
    _fields = 0
    _stop_at = MOST_ANSWERED_FIELDS

    @property
    def kind(self) -> OperationType:
        return self.operation.operation

    async def answer(self) -> ExecutionResult:
        # One root field at a time, so that a request takes one thread and others run in between.
        result: Any = self.execute_operation(serially=True)
        return await result if self.is_awaitable(result) else result  # type: ignore[no-any-return]

    def execute_fields(self, kind: Any, source: Any, path: Any, fields: Any, context: Any) -> Any:
        self._fields += len(fields)
        if self._fields > self._stop_at and path:
            raise _Overflow
        if self._watched and self._watched.abandoned:
            raise _Overflow
        return super().execute_fields(kind, source, path, fields, context)

    def complete_object_value(
        self, kind: Any, details: Any, info: Any, path: Path, result: Any, context: Any
    ) -> Any:
        if path.prev:
            return super().complete_object_value(kind, details, info, path, result, context)
        complete = partial(
            super().complete_object_value, kind, details, info, path, result, context
        )
        return self._complete_root(complete)

    async def _complete_root(self, complete: partial[Any]) -> Any:
        """Writing an answer changes nothing, so one that proves large can be begun again."""
        before = self._fields
        self._stop_at = min(before + _FIELDS_ON_THE_LOOP, MOST_ANSWERED_FIELDS)
        try:
            value = complete()
        except _Overflow:
            self._fields, self._stop_at = before, MOST_ANSWERED_FIELDS
            visit = self._watched = self.context_value["caller"].visit
            try:
                value = await visit.shares.queries.run(visit, _or_refuse, complete, refusable=False)
            finally:
                self._watched = None
        if len(self.roots) > 1:
            await asyncio.sleep(0)
        return value


def _or_refuse(complete: partial[Any]) -> Any:
    try:
        return complete()
    except _Overflow:
        raise too_many(MOST_ANSWERED_FIELDS, _ANSWERED) from None


async def prepare(query: Query, context: dict[str, Any]) -> Run:
    """Raises `Rejected` if GraphQL will not run the query, and `Refusal` if the service won't."""
    caller: Caller = context["caller"]
    visit = caller.visit
    try:
        document = await document_for(query.text, visit)
        build = partial(_build, query, document.tree, context)
        run = await visit.shares.queries.run(visit, build) if visit.is_large else build()
    except Refusal as refusal:
        if refusal.code is Code.TOO_COMPLEX:
            raise Rejected([failure(refusal)]) from None
        raise
    run.roots = document.roots[run.operation.name.value if run.operation.name else None]
    run.size = document.size
    visit.operation = run.roots[0] if run.roots else None
    # All at once, so that a query past the rate limit runs none of its fields.
    await visit.prepay(sum(visit.price(_COSTS.get(name, 0)) for name in run.roots))
    if run.size > _LARGE_TREE or "__schema" in run.roots:
        await visit.take_turn(visit.shares.large_requests)
    return run


def _build(query: Query, tree: Any, context: dict[str, Any]) -> Run:
    aside = context["custom_rules"] = CustomRulesAside()
    variables = aside.taken_from(query.variables, tree)
    check_nesting(variables)
    run = Run.build(
        build_schema()._schema,
        tree,
        context_value=context,
        raw_variable_values=variables,
        operation_name=query.operation_name,
        max_coercion_errors=5,
        is_awaitable=_is_awaitable,  # type: ignore[arg-type]
    )
    if isinstance(run, list):
        raise Rejected(explained(run, query.variables))
    assert isinstance(run, Run)
    aside.remember(run.variable_values.coerced)
    return run


_PLAIN = frozenset({dict, list, str, int, float, bool, type(None)})


def _is_awaitable(value: object) -> bool:
    kind = type(value)
    return kind not in _PLAIN and (kind is CoroutineType or isinstance(value, Awaitable))


_TEXT = Text("text", "текст")
_OBJECT = Text("a JSON object", "объект JSON")
_PARAMETERS: tuple[tuple[str, type, Text], ...] = (
    ("query", str, _TEXT),
    ("operationName", str, _TEXT),
    ("variables", dict, _OBJECT),
    ("extensions", dict, _OBJECT),
)
_NOT_AN_OBJECT = Text(
    "A GraphQL request is one JSON object; there are no batches.",
    "Запрос GraphQL должен быть одним объектом JSON; пакеты не принимаются.",
)
_NO_QUERY = Text("There is no GraphQL query.", "Нет запроса GraphQL.")
_WRONG_TYPE = Text("This is of the wrong type.", "Значение не того типа.")
_ANSWERED = Text("fields in its answer", "полей для одного ответа")
