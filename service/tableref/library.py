"""Rulings and odds as Python calls. The API makes the same ones."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tableref.core.action import ActionKind
from tableref.core.budget import DEFAULT_WORK, Budget
from tableref.core.custom.check import RulesCheck, RulesCheckRequest, check_request, checked
from tableref.core.errors import Refusal
from tableref.core.odds import Odds
from tableref.core.reading import read
from tableref.core.record import Record
from tableref.core.referee import Case
from tableref.core.request import Request
from tableref.core.resolution import Resolution
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import adapter
from tableref.core.text import Lang, Voice
from tableref.core.transcript import Transcript
from tableref.rulesets import find_ruleset


def resolve(ruleset: str, kind: str, request: Mapping[str, Any]) -> Resolution:
    """Rule on an action. The request is that of the REST route; a bad one raises `Refusal`.

    The `combatants` of one resolution can go into the next request as they are.
    """
    action = find_ruleset(ruleset).find_action(kind)
    return resolve_request(action, read(action.request, request))


def odds(ruleset: str, kind: str, request: Mapping[str, Any], *, work: int = DEFAULT_WORK) -> Odds:
    """The exact odds of an action, or a `Refusal` if they would take more than `work`."""
    action = find_ruleset(ruleset).find_action(kind)
    return odds_of_request(action, read(action.request, request), Budget(work))


def check_rules(ruleset: str, request: Mapping[str, Any]) -> RulesCheck:
    """Check the `rules` of a request that has no action. A mistake raises `Refusal`."""
    found = find_ruleset(ruleset)
    return check_of_request(found, read(check_request(found), request))


def to_json(answer: Record) -> dict[str, Any]:
    """A resolution or odds as the REST route gives them: plain values with camelCase names."""
    plain: dict[str, Any] = adapter(type(answer)).dump_python(answer, mode="json")
    return plain


def resolve_request(kind: ActionKind, request: Request) -> Resolution:
    return play_request(kind, request).resolution(Voice(request.lang))


def play_request(kind: ActionKind, request: Request) -> Transcript:
    seed = secrets.token_hex(8) if request.dice.seed is None else request.dice.seed
    with refusals_in(request.lang):
        return Case.from_request(kind, request).play(seed)


def odds_of_request(kind: ActionKind, request: Request, budget: Budget) -> Odds:
    with refusals_in(request.lang):
        return Case.from_request(kind, request).odds(budget)


def check_of_request(ruleset: Ruleset[Any, Any], request: RulesCheckRequest) -> RulesCheck:
    with refusals_in(request.lang):
        return checked(ruleset, request)


@contextmanager
def refusals_in(lang: Lang) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.lang = lang
        raise
