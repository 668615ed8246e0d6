"""A combatant's spells, and what they have cast or are casting."""

from typing import Annotated

from tableref.core.combatant import MOST_SECONDS
from tableref.core.model import MOST_COMBATANTS, Flag, Id, Model, Whole, at_most
from tableref.rulesets.gurps.state.held_spell import Energy, HeldSpell
from tableref.rulesets.gurps.state.spell_healings import SpellHealing
from tableref.rulesets.gurps.state.spells import Spell

MOST_SPELLS = 1000
MOST_SPELLS_ON = 50
MOST_RADIUS = 1000

Seconds = Annotated[int, Whole(1, MOST_SECONDS)]
Radius = Annotated[int, Whole(1, MOST_RADIUS)]
Subjects = Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)]


class SpellBegun(Model):
    """A casting that takes more turns than it has had."""

    spell: Id
    """Its id in the caster's `spells`.
    ru: Заклинание | Его id в `spells` заклинателя."""
    seconds: Seconds = 1
    """The seconds of concentration so far.
    ru: Секунды | Сколько секунд концентрации уже прошло."""


class SpellOn(Model):
    """A spell that is still running."""

    spell: Id
    """Its id in the caster's `spells`.
    ru: Заклинание | Его id в `spells` заклинателя."""
    subjects: Subjects = ()
    """Whom it works on.
    ru: Объекты | На кого оно действует."""
    effects: Annotated[tuple[Id, ...], at_most(20)] = ()
    """The ids of the effects that they lose when it ends.
    ru: Эффекты | Id эффектов, которые они теряют, когда оно кончается."""
    seconds: Seconds | None = None
    """The time left. Without it, the spell lasts until it is cancelled.
    ru: Секунды | Оставшееся время. Без него заклинание действует до отмены."""
    duration: Seconds | None = None
    """The seconds that maintaining it adds.
    ru: Длительность | На сколько секунд его продлевает поддержание."""
    maintenance: Energy | None = None
    """What maintaining it costs, after the reduction for skill. Without it, it cannot be.
    ru: Цена поддержания | Со скидкой за навык. Если не указана, поддерживать его нельзя."""
    maintain: Flag = False
    """Whether the caster means to maintain it.
    ru: Поддерживать | Заклинатель намерен его поддерживать."""
    steered: Flag = False
    """Whether the caster is concentrating on it.
    ru: Под управлением | Заклинатель сосредоточен на нём."""
    energy: Energy = 0
    """What it cost to cast, before the reduction for skill.
    ru: Энергия | Цена сотворения без скидки за навык."""
    skill: Annotated[int, Whole(-1000, 1000)] = 10
    """The effective skill that it was cast with, at which it resists other spells.
    ru: Навык | Эффективный навык при сотворении: с ним оно сопротивляется другим заклинаниям."""


class Magic(Model):
    """What a caster has cast, is casting, and has spent."""

    begun: SpellBegun | None = None
    """The casting that is under way.
    ru: Начатое заклинание | Сотворение, которое ещё идёт."""
    held: HeldSpell | None = None
    """The Missile or Melee spell in hand.
    ru: Заклинание в руке | Удерживаемое метательное или контактное заклинание."""
    on: Annotated[tuple[SpellOn, ...], at_most(MOST_SPELLS_ON)] = ()
    """The spells that are running. Each is -1 to cast another.
    ru: Действующие заклинания | Каждое даёт −1 к сотворению других."""
    reserve_spent: Energy = 0
    """The points that the Energy Reserve lacks. Its size is the level of that trait.
    ru: Потрачено из резерва | Сколько не хватает в Резерве энергии. Его размер — уровень этой
    черты."""
    refilling: Annotated[int, Whole(0, MOST_SECONDS)] = 0
    """Seconds toward the reserve's next point.
    ru: Восполнение | Секунды в счёт следующей единицы резерва."""
    returning: Energy = 0
    """FP that very high mana gives back as the caster's next turn begins.
    ru: Вернётся FP | FP, которые очень высокая мана вернёт в начале следующего хода."""
    healings: Annotated[tuple[SpellHealing, ...], at_most(MOST_COMBATANTS)] = ()
    """The healing spells of the last day.
    ru: Исцеления | Заклинания лечения за последние сутки."""
    forgotten: Annotated[tuple[Id, ...], at_most(MOST_SPELLS)] = ()
    """The ids of the spells that a critical failure made the caster forget.
    ru: Забытые заклинания | Id заклинаний, забытых из-за критического провала."""
    recalling: Annotated[int, Whole(0, MOST_SECONDS)] = 0
    """Seconds toward the weekly roll to remember them.
    ru: Припоминание | Секунды в счёт еженедельного броска, чтобы их вспомнить."""


NO_MAGIC = Magic()


class Spellcasting(Model):
    spells: Annotated[tuple[Spell, ...], at_most(MOST_SPELLS)] = ()
    """The spells that the combatant can cast.
    ru: Заклинания | Заклинания, которые участник умеет творить."""
    magic: Magic | None = None
    """The spells that are being cast, held or kept up, and the energy that is spent.
    ru: Магия | Творимые, удерживаемые и действующие заклинания, а также потраченная энергия."""

    @property
    def magic_now(self) -> Magic:
        return self.magic or NO_MAGIC

    def magic_with(self, **changes: object) -> Magic | None:
        """`magic` with these changes. It is None again once it holds nothing."""
        changed = self.magic_now.but(**changes)
        return None if changed == NO_MAGIC else changed
