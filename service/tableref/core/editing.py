"""What the action `edit` has in every ruleset: single effects, and an account of the changes."""

from collections.abc import Mapping
from typing import Annotated, Any

from tableref.core.action import Action
from tableref.core.changes import changes_in_words
from tableref.core.combatant import MOST_EFFECTS, Combatant, Effect, Effects
from tableref.core.custom.effects import titled
from tableref.core.errors import Code, Invalid, Misfit, Refusal, nearest, one_of
from tableref.core.events import Fact, changed_fields
from tableref.core.model import CombatantId, Id, at_most, camel
from tableref.core.play import Play
from tableref.core.reading import read
from tableref.core.text import Text, Words

EDITED = Fact(
    "edited", Text("The GM changes {name}{changes}.", "Ведущий вносит изменения: {name}{changes}.")
)


class Editing(Action):
    target: CombatantId
    """Who is changed.
    ru: Цель | Кого изменить."""
    add_effects: Effects = ()
    """Effects to add. Each replaces any with its id.
    ru: Добавить эффекты | Каждый заменяет эффект с тем же id."""
    remove_effects: Annotated[tuple[Id, ...], at_most(MOST_EFFECTS)] = ()
    """The ids of effects to remove.
    ru: Снять эффекты | Id эффектов, которые нужно снять."""

    def edited(self, who: Any) -> Combatant:
        """The combatant as the edit would have them, not yet checked."""
        edited: Combatant = who.but(effects=self.edited_effects(who))
        return edited

    def edited_effects(self, who: Combatant) -> tuple[Effect, ...]:
        known, by_id = who.known_effects, {effect.id: effect for effect in who.effects}
        for place, id in enumerate(self.remove_effects):
            if id not in by_id:
                title = known.kinds[id].title if id in known.kinds else id
                raise not_there(who, title, f"action.removeEffects[{place}]", list(by_id), id)
            del by_id[id]
        try:
            known.require_known(who.but(effects=self.add_effects))
        except Misfit as misfit:
            refusal = misfit.refusal
            refusal.field = f"action.addEffects{(refusal.field or '').removeprefix('effects')}"
            raise refusal from None
        for place, effect in enumerate(self.add_effects):
            if by_id.get(effect.id) == effect:
                raise there_already(who, known.title_of(effect), f"action.addEffects[{place}]")
            by_id[effect.id] = effect
        return tuple(by_id.values())

    def summary(self, play: Play[Any, Any], outcome: Any) -> Words:
        was = play.as_it_began(self.target)
        changes = changes_in_words(titled(play.book, was), titled(play.book, self.edited(was)))
        return EDITED.text(name=was.name, changes=changes) if changes else _SAME(name=was.name)


def apply_edit(play: Play[Any, Any], edited: Combatant, blamed: Mapping[str, str]) -> list[str]:
    """Gives the names of the fields that changed. `blamed` has the action's field for a fault in
    one of the combatant's, where their names differ."""
    who = play[edited.id]
    try:
        read(type(who), edited.model_dump(mode="json"))
    except Refusal as refusal:
        field = refusal.field or ""
        refusal.field = f"action.{blamed.get(field.partition('[')[0], field)}"
        raise
    changes = {name: vars(edited)[name] for name in changed_fields(who, vars(edited))}
    words = changes_in_words(titled(play.book, who), titled(play.book, edited))
    play.emit(EDITED(changes=words), who.id, **changes)
    return [camel(name) for name in changes]


def not_there(who: Combatant, what: Words, field: str, there: list[str], asked: str) -> Refusal:
    return Refusal(
        Code.UNKNOWN_NAME,
        _NOT_THERE(name=who.name, what=what),
        field=field,
        accepted=one_of(there) if there else _NOTHING_TO_REMOVE,
        suggestion=nearest(asked, there),
    )


def there_already(who: Combatant, what: Words, field: str) -> Refusal:
    return Invalid(_ALREADY(name=who.name, what=what), field)


_SAME = Text("{name} is unchanged.", "{name}: без изменений.")
_NOT_THERE = Text('{name} does not have "{what}".', "{name}: «{what}» отсутствует.")
_ALREADY = Text('{name} already has "{what}".', "{name}: «{what}» уже есть.")
_NOTHING_TO_REMOVE = Text("nothing, as the list is empty", "ничего: список пуст")
