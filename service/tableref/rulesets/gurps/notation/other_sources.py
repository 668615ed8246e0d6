"""Sources of harm that only one setting has, such as jade. They go by their names."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import at_most
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.sources import SOURCE_WORDS, HarmSource

LONGEST_NAME = 60
MOST_NAMES = 10
_KNOWN = {
    **{source.lower().replace("_", " "): source for source in HarmSource},
    **{word.replace("-", " "): source for word, source in SOURCE_WORDS.items()},
}


def plain_name(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower().replace("ё", "е")))


@lru_cache(maxsize=1024)
def known_like(name: str) -> HarmSource | None:
    """The known source that this is, or is a misspelling of."""
    name = plain_name(name)
    alike = [word for word in _KNOWN if abs(len(word) - len(name)) < 2]
    return next((_KNOWN[word] for word in get_close_matches(name, alike, 1, 0.82)), None)


def is_other_source(name: str) -> bool:
    return bool(plain_name(name)) and len(name) <= LONGEST_NAME and not known_like(name)


@lru_cache(maxsize=1024)
def source_named(name: str) -> HarmSource:
    """For matching beside the known sources. It is no member of the enum, so never store it.
    Letter case, punctuation and an English plural make no difference."""
    words = " ".join(word.removesuffix("s") for word in plain_name(name).split())
    source = str.__new__(HarmSource, words)
    source._name_ = source._value_ = words
    return source


def _checked(name: str) -> str:
    if known := known_like(name):
        raise Misfit(Invalid(_IS_KNOWN(name=name, source=str(known)), None))
    if not plain_name(name):
        raise Misfit(Invalid(_NO_WORD(name=name), None))
    return name


OtherSources = Annotated[
    tuple[
        Annotated[
            str, StringConstraints(min_length=1, max_length=LONGEST_NAME), AfterValidator(_checked)
        ],
        ...,
    ],
    at_most(MOST_NAMES),
]

_IS_KNOWN = Text(
    '"{name}" looks like the known source {source}. Give that one instead.',
    "«{name}» похоже на известный источник {source}. Укажите его.",
)
_NO_WORD = Text('"{name}" names no source.', "«{name}» не называет источник.")
