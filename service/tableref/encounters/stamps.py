"""The answers that carry a version's stamp, by which a follower learns of a lost history."""

from dataclasses import replace
from functools import cache
from typing import Any

from tableref.core.events import Json
from tableref.core.record import derived
from tableref.core.ruleset import Ruleset
from tableref.encounters.answers import Answers, answers_of
from tableref.encounters.stores.base import Mark

_OF_AN_ENCOUNTER = (
    "Tells this version from another of the same number, should the store lose changes. Give it"
    " with `after` to follow the encounter."
)
_OF_AN_ENTRY = "In a stream, what to give with `after` to resume from here. Null in a page."


def stamped(answer: Json, mark: Mark | None) -> Json:
    return answer | {"stamp": (mark and mark.stamp) or None}


@cache
def stamped_answers_of(ruleset: Ruleset[Any, Any]) -> Answers:
    plain = answers_of(ruleset)
    entry = _with_stamp(plain.entry, _OF_AN_ENTRY)
    return replace(
        plain,
        encounter=_with_stamp(plain.encounter, _OF_AN_ENCOUNTER),
        new=_with_stamp(plain.new, _OF_AN_ENCOUNTER),
        entry=entry,
        page=derived(plain.page.__name__, plain.page, {"entries": list[entry]}),  # type: ignore[valid-type]
    )


def _with_stamp(kind: Any, doc: str) -> Any:
    return derived(kind.__name__, kind, {"stamp": str | None}, {"stamp": doc})
