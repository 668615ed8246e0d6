"""How a combatant differs from what they were, in words."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import count
from typing import Any, TypeVar

from tableref.core.combatant import Combatant, Effect
from tableref.core.docstrings import field_docs, russian, russian_of_field
from tableref.core.model import Model
from tableref.core.notation import Notation
from tableref.core.text import Phrase, Text, Voice, Words, say

_MOST_LISTED = 12
_ABBREVIATIONS = re.compile(r"\b(st|dx|iq|ht|hp|fp|sm|dr|ip)\b")

Naming = Callable[[Any, Any], Words | None]
N = TypeVar("N", bound=Naming)
_NAMING: dict[tuple[type, str], Naming] = {}


@dataclass(slots=True)
class Confidential(Phrase):
    """Words that name what is on a sheet, so that hiding their numbers would not be enough."""

    otherwise: Words = ""

    def say(self, voice: Voice) -> str:
        return say(self.otherwise, voice) if voice.veiled else self.text.filled(self.blanks, voice)


def names_items(model: type[Combatant], *fields: str) -> Callable[[N], N]:
    """Declare what the items of some lists are called: a function of one, and of its owner.
    For a field that holds one object, it words the change, given the owner after it and before."""

    def declare(naming: N) -> N:
        _NAMING.update({(model, field): naming for field in fields})
        return naming

    return declare


def changes_in_words(old: Combatant, new: Combatant) -> Words:
    """To end a sentence with, before its full stop. It is empty if nothing differs."""
    changes = list(_differences(old, new, old))
    if len(changes) > _MOST_LISTED:
        changes[_MOST_LISTED:] = [_MORE(count=len(changes) - _MOST_LISTED)]
    return Confidential(_THESE, {"changes": _joined(changes)}) if changes else ""


def _joined(changes: list[Words]) -> Words:
    first, *rest = changes
    return _NEXT(first=first, then=_joined(rest)) if rest else first


def _differences(old: Model, new: Model, who: Combatant) -> Iterator[Words]:
    for name, was in vars(old).items():
        if was == (now := vars(new)[name]):
            continue
        field = _label(type(old), name)
        if isinstance(was, tuple) and isinstance(now, tuple):
            naming = _NAMING.get((type(old), name), _usual_name)
            yield from _list_differences(field, was, now, naming, who)
        elif isinstance(was, Model) or isinstance(now, Model):
            # Its values may be the statistics of another combatant, who may be hidden.
            wording = _NAMING.get((type(old), name))
            words = wording(new, old) if wording else None
            yield words or (_CLEARED if now is None else _CHANGED)(field=field)
        else:
            yield _BECOMES(field=field, was=value_in_words(was), now=value_in_words(now))


def _list_differences(
    field: Text, was: tuple[Any, ...], now: tuple[Any, ...], name: Naming, who: Combatant
) -> Iterator[Words]:
    before, after = _by_identity(was), _by_identity(now)
    lost = [item for key, item in before.items() if key not in after]
    gained = [item for key, item in after.items() if key not in before]
    altered = [(before[k], item) for k, item in after.items() if before.get(k, item) != item]
    if not (lost or gained or altered) or not all(name(item, who) for item in (*was, *now)):
        yield (_CHANGED if now else _CLEARED)(field=field)
        return
    if gained:
        yield _ADDED(
            field=field, items=[_in_full(item, name(item, who)) for item in gained[:_MOST_LISTED]]
        )
    if lost:
        yield _REMOVED(field=field, items=[name(item, who) for item in lost[:_MOST_LISTED]])
    if (unlisted := max(0, len(gained) - _MOST_LISTED) + max(0, len(lost) - _MOST_LISTED)) > 0:
        yield _MORE(count=unlisted)
    for old, new in altered:
        yield _WITHIN(item=name(new, who), changes=list(_differences(old, new, who)))


def _by_identity(items: tuple[Any, ...]) -> dict[Hashable, Any]:
    found: dict[Hashable, Any] = {}
    for item in items:
        key = item
        if isinstance(item, Model):
            values = vars(item)
            key = (
                values.get("id")
                or values.get("location")
                or (values.get("name"), values.get("sources"))
            )
        found[next((key, n) for n in count() if (key, n) not in found)] = item
    return found


def _usual_name(item: object, who: Combatant) -> Words | None:
    if isinstance(item, Effect):
        return who.known_effects.title_of(item)
    named = vars(item).get("name") if isinstance(item, Model) else item
    return None if named is None else value_in_words(named)


def _in_full(item: object, words: Words | None) -> Words | None:
    level = vars(item).get("level") if isinstance(item, Model) else None
    if level not in (None, 1):
        words = _AT_LEVEL(item=words, level=level)
    if isinstance(item, Effect) and item.seconds:
        words = _FOR(item=words, seconds=item.seconds)
    return words


def _label(model: type, name: str) -> Text:
    english = _ABBREVIATIONS.sub(lambda found: found[0].upper(), name.replace("_", " "))
    label = russian_of_field(field_docs(model).get(name, ""))[0] or english
    return Text(english, label if label[:2].isupper() else label[0].lower() + label[1:])


def value_in_words(value: object) -> Any:
    if value is None or isinstance(value, bool):
        return {None: _NOTHING, True: _YES, False: _NO}[value]
    if isinstance(value, Enum):
        english = value.name.replace("_", " ").lower()
        return Text(english, russian(field_docs(type(value)).get(value.name)) or english)
    return value.echo if isinstance(value, Notation) else value


_THESE = Text(": {changes}", " — {changes}")
_NEXT = Text("{first}; {then}", "{first}; {then}")
_MORE = Text("and {count} more", "и ещё {count}")
_BECOMES = Text("{field} {was} → {now}", "{field}: {was} → {now}")
_CHANGED = Text("{field} changed", "{field}: изменено")
_CLEARED = Text("{field} cleared", "{field}: сброшено")
_ADDED = Text("{items} added to {field}", "{field}: добавлено «{items}»")
_REMOVED = Text("{items} removed from {field}", "{field}: убрано «{items}»")
_WITHIN = Text("{item} ({changes})", "{item} ({changes})")
_AT_LEVEL = Text("{item} {level}", "{item} {level}")
_FOR = Text("{item} for {seconds:second|seconds}", "{item} на {seconds:секунду|секунды|секунд}")
_NOTHING = Text("none", "нет")
_YES = Text("yes", "да")
_NO = Text("no", "нет")
