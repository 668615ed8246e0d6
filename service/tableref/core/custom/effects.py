"""Combatants, riders and spells are read before their rules are known. So the `my.` effects that
they name are checked here, against the rulebook."""

from collections.abc import Iterable
from functools import cache
from typing import Any, get_args

from tableref.core.combatant import CUSTOM_PREFIX, Combatant, Effect, NamesEffect
from tableref.core.errors import Code, Refusal, Unknown, one_of
from tableref.core.model import Model, camel
from tableref.core.rules import Rulebook
from tableref.core.text import Text

Named = tuple[str, str]
"""An effect's id, and the path of its field."""


def named_in(model: Model) -> list[Named]:
    """Every custom effect that a combatant or an action bears or could give."""
    found: list[Named] = []
    values = model.__dict__
    for name in _holding(type(model)):
        if value := values[name]:
            if isinstance(value, tuple):
                for place, item in enumerate(value):
                    if inner := named_in(item):
                        found += _under(f"{camel(name)}[{place}]", inner)
            elif not isinstance(value, str):
                found += _under(camel(name), named_in(value))
            elif value.startswith(CUSTOM_PREFIX) and not (
                type(model) is Effect and model.modifiers
            ):
                found.append((value, camel(name)))
    return found


def require_custom_effects(book: Rulebook[Any], named: Iterable[Named], path: str) -> None:
    for id, field in named:
        if id not in book.effects.kinds:
            custom = [known for known in book.effects.kinds if known.startswith(CUSTOM_PREFIX)]
            refusal = Unknown(_CUSTOM_EFFECT, id, custom, f"{path}.{field}", if_none=_DECLARE_IT)
            if custom:
                refusal.accepted = _OR(ids=one_of(custom), other=_DECLARE_IT)
            raise refusal


def require_none_orphaned(book: Rulebook[Any], combatants: Iterable[Combatant]) -> None:
    """For a change of the rules under combatants who stay."""
    for who in combatants:
        for id, field in named_in(who):
            if id not in book.effects.kinds:
                words = _STILL_USED(name=who.name, id=id, field=field)
                raise Refusal(Code.CONFLICT, words, field="rules.custom", accepted=_KEEP(id=id))


def titled(book: Rulebook[Any], who: Combatant) -> Combatant:
    """For putting into words: with each custom effect called by its rule's title."""
    if not (book.custom and who.effects):
        return who
    rules = book.custom.rules
    effects = (
        one.but(name=rules[one.id].title.en) if one.id in rules and not one.name else one
        for one in who.effects
    )
    return who.but(effects=tuple(effects))


def _under(path: str, named: list[Named]) -> list[Named]:
    return [(id, f"{path}.{field}") for id, field in named]


@cache
def _holding(model: Any) -> tuple[str, ...]:
    """The fields that can lead to an effect's id."""
    fields = model.model_fields.items()
    return tuple(name for name, field in fields if _holds(field.annotation, *field.metadata))


def _holds(*kinds: object) -> bool:
    return any(
        kind is NamesEffect
        or (isinstance(kind, type(Model)) and bool(_holding(kind)))
        or _holds(*get_args(kind))
        for kind in kinds
    )


_CUSTOM_EFFECT = Text("custom effect", "собственный эффект")
_DECLARE_IT = Text(
    'the id of a rule in `rules.custom` that has `"effect": true`',
    'id правила из `rules.custom`, у которого указано `"effect": true`',
)
_OR = Text("{ids}, or {other}", "{ids} либо {other}")
_STILL_USED = Text(
    'These rules lack the effect "{id}", which {name} has in `{field}`.',
    "В этих правилах нет эффекта «{id}», а у участника {name} он указан в `{field}`.",
)
_KEEP = Text(
    'rules that keep "{id}" as an effect, or these rules once nobody has it',
    "правила, где «{id}» остаётся эффектом, либо эти же, когда он ни у кого не будет указан",
)
