"""Finding tables by word, in English or Russian."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tableref.core.rules import Rulebook
from tableref.core.tables import Table
from tableref.core.text import LANGS, Phrase, Text, Voice, Words, say
from tableref.tables.caching import kept_by_rules

# Enough of a stem that "penalties" finds "penalty", and "дистанция" finds "дистанции".
_ENDING = re.compile(
    r"(?<=\w{3})(ies|es|s|y|ами|ями|ого|его|ому|ему|[аеиоуыя][вмхй]|[аеиоуыьюя]{1,2})$"
)


def search(tables: Iterable[Table], words: str, book: Rulebook[Any]) -> list[Table]:
    """The tables that have every word, first those that have them all in their title."""
    stems = [_ENDING.sub("", word) for word in _words(words)]

    def has_all(known: frozenset[str]) -> bool:
        return all(any(word.startswith(stem) for word in known) for stem in stems)

    found = [table for table in tables if has_all(_title_words(table) | _body_words(table, book))]
    return sorted(found, key=lambda table: not has_all(_title_words(table)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("ё", "е"))


def _in_both_languages(texts: Iterable[Words]) -> frozenset[str]:
    return frozenset(w for text in texts for lang in LANGS for w in _words(say(text, Voice(lang))))


@lru_cache(maxsize=512)
def _title_words(table: Table) -> frozenset[str]:
    return _in_both_languages([table.id, table.title, table.rule.title, table.rule.page or ""])


@kept_by_rules
def _body_words(table: Table, book: Rulebook[Any]) -> frozenset[str]:
    texts: list[Words] = [text for column in table.columns for text in (column.id, column.label)]
    for row in table.rows(book):
        texts += [cell for cell in row.cells if isinstance(cell, str | Text | Phrase)]
        texts += [row.rule.id, row.rule.title] if row.rule else []
    return _in_both_languages(texts)
