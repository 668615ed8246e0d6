"""Adding or removing one spell, and setting the Energy Reserve."""

from typing import Annotated

from tableref.core.changes import names_items
from tableref.core.editing import not_there, there_already
from tableref.core.errors import Invalid
from tableref.core.model import Id, Model, at_most
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.reserve import reserve_left, reserve_size
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import Energy
from tableref.rulesets.gurps.state.magic import MOST_SPELLS
from tableref.rulesets.gurps.state.spells import Spell


class SpellEdits(Model):
    add_spells: Annotated[tuple[Spell, ...], at_most(MOST_SPELLS)] = ()
    """Spells to add. Each replaces any with its id, and is remembered if it was forgotten.
    ru: Добавить заклинания | Каждое заменяет заклинание с тем же id; забытое вспоминается."""
    remove_spells: Annotated[tuple[Id, ...], at_most(MOST_SPELLS)] = ()
    """The ids of spells to remove. One that is on runs its time.
    ru: Убрать заклинания | Id заклинаний, которые нужно убрать. Уже действующее доживает свой
    срок."""
    reserve: Energy | None = None
    """The points left in the Energy Reserve.
    ru: Резерв энергии | Сколько единиц осталось в Резерве энергии."""

    def edited_spells(self, who: Combatant) -> Combatant:
        spells, magic = {spell.id: spell for spell in who.spells}, who.magic_now
        for place, id in enumerate(self.remove_spells):
            if spells.pop(id, None) is None:
                raise not_there(who, id, f"action.removeSpells[{place}]", list(spells), id)
        for place, new in enumerate(self.add_spells):
            if spells.get(new.id) == new and new.id not in magic.forgotten:
                raise there_already(who, new.name or new.id, f"action.addSpells[{place}]")
            spells[new.id] = new
        if named := {*self.remove_spells, *(new.id for new in self.add_spells)}:
            forgotten = tuple(id for id in magic.forgotten if id not in named)
            left = who.magic_with(
                forgotten=forgotten,
                recalling=magic.recalling if forgotten else 0,
                begun=magic.begun if magic.begun and magic.begun.spell in spells else None,
                held=magic.held if magic.held and magic.held.spell in spells else None,
            )
            who = who.but(spells=tuple(spells.values()), magic=left)
        return who if self.reserve is None else _with_reserve(who, self.reserve)


def _with_reserve(who: Combatant, points: int) -> Combatant:
    size = reserve_size(who)
    if points > size:
        raise Invalid(_TOO_MUCH(name=who.name, size=size), "action.reserve", _A_LARGER_ONE)
    refilling = who.magic_now.refilling if points < size else 0
    return who.but(magic=who.magic_with(reserve_spent=size - points, refilling=refilling))


@names_items(Combatant, "magic")
def _reserve_in_words(now: Combatant, was: Combatant) -> Words | None:
    """If nothing else in `magic` differs."""
    before, after = (who.magic_with(reserve_spent=0, refilling=0) for who in (was, now))
    return _RESERVE(was=reserve_left(was), now=reserve_left(now)) if before == after else None


_RESERVE = Text("Energy Reserve {was} → {now}", "Резерв энергии: {was} → {now}")
_TOO_MUCH = Text("{name}'s Energy Reserve holds {size}.", "{name}: Резерв энергии вмещает {size}.")
_A_LARGER_ONE = Text(
    "no more than that, or also a higher level of `ENERGY_RESERVE` in `addTraits`",
    "не больше этого, либо вместе с более высоким уровнем `ENERGY_RESERVE` в `addTraits`",
)
