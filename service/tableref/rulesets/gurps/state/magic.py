"""A combatant's spells, and what they have cast or are casting."""

from enum import auto
from typing import Annotated

from tableref.core.combatant import MOST_SECONDS
from tableref.core.distance import Yards
from tableref.core.given_by import Anyone, GmOnly
from tableref.core.model import (
    MOST_COMBATANTS,
    Choice,
    CombatantId,
    Flag,
    Id,
    Model,
    Whole,
    at_most,
)
from tableref.core.telling import OUT_OF_SIGHT
from tableref.rulesets.gurps.state.held_spell import Energy, HeldSpell
from tableref.rulesets.gurps.state.spell_claims import FITS_THE_AREA, NO_QUICKER, NOT_FOR_FREE
from tableref.rulesets.gurps.state.spell_healings import SpellHealing
from tableref.rulesets.gurps.state.spells import Spell
from tableref.rulesets.gurps.state.traits import Level

MOST_SPELLS = 1000
MOST_SPELLS_ON = 50
MOST_RADIUS = 1000

Seconds = Annotated[int, Whole(1, MOST_SECONDS)]
Radius = Annotated[int, Whole(1, MOST_RADIUS)]
Subjects = Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)]


class Mana(Choice):
    """How much magical energy a place has. For a cleric, read it as sanctity."""

    NONE = auto()
    """ru: Нет маны"""
    LOW = auto()
    """ru: Низкая"""
    NORMAL = auto()
    """ru: Обычная"""
    HIGH = auto()
    """ru: Высокая"""
    VERY_HIGH = auto()
    """ru: Очень высокая"""


class SpellChoices(Model):
    """What is declared with a casting."""

    target: Annotated[CombatantId | None, FITS_THE_AREA] = None
    """The subject. Without one, a helpful spell is on the caster, and any other on a thing or a
    place.
    ru: Цель | На кого накладывают. Без цели полезное заклинание действует на самого заклинателя, а
    прочие — на предмет или место."""
    targets: Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS), FITS_THE_AREA] = ()
    """For an Area spell, the others who are in the area.
    ru: Кто в области | Для областного заклинания: кто ещё находится в области."""
    distance: Anyone[Yards | None] = None
    """The distance to the subject, or to the nearest edge of the area. Without it, the caster is
    touching.
    ru: Расстояние | До цели или до ближнего края области. Если не указано, заклинатель касается
    цели."""
    energy: Annotated[Energy | None, NOT_FOR_FREE] = None
    """The energy to put in, where the spell's cost leaves a choice. It is the figure before any
    multiplier for size or area, and before the reduction for skill.
    ru: Энергия | Сколько энергии вложить, если стоимость допускает выбор: без множителя за размер
    или область и без скидки за навык."""
    radius: Annotated[Radius | None, FITS_THE_AREA] = None
    """The radius of an Area spell, in yards. Without it, 1.
    ru: Радиус | Радиус областного заклинания в ярдах. По умолчанию 1."""
    unseen: Anyone[Flag] = False
    """Whether the caster neither sees nor touches the subject. Blindness and invisibility count by
    themselves.
    ru: Цели не видно | Заклинатель не видит цель и не касается её. Слепота и невидимость
    учитываются сами."""
    hp: Anyone[Energy] = 0
    """How much of the cost to pay in HP, at -1 to the roll for each.
    ru: Оплатить HP | Какую часть стоимости оплатить своими HP; каждая единица даёт −1 к броску."""
    fp: Anyone[Energy] = 0
    """How much of it to pay in FP before the Energy Reserve is used.
    ru: Оплатить FP | Сколько оплатить из FP, прежде чем тратить Резерв энергии."""
    maintain: Anyone[Flag] = False
    """Whether to pay for the spell again each time that its duration ends.
    ru: Поддерживать | Платить за заклинание снова всякий раз, когда истекает его срок."""
    against: Anyone[Id | None] = None
    """For a spell that is cast at another, the id of that other, if the target has several.
    ru: Против заклинания | Id заклинания, против которого направлено это, если у цели их
    несколько."""
    seconds: Annotated[Seconds | None, NO_QUICKER] = None
    """The casting time before skill changes it, where the spell's `time` gives no single figure.
    ru: Время сотворения | В секундах, без учёта навыка, если в `time` нет точного числа."""
    maintenance: Annotated[Energy | None, NOT_FOR_FREE] = None
    """The cost to maintain, where the spell's `maintenance` gives no figure.
    ru: Цена поддержания | Если в `maintenance` заклинания нет числа."""
    duration: GmOnly[Seconds | None] = None
    """The seconds that the spell lasts, in place of its own `duration`.
    ru: Длительность | Сколько секунд действует заклинание, вместо его `duration`."""
    resistance: GmOnly[Level | None] = None
    """The level at which each subject resists, in place of what the spell's `resist` names.
    ru: Сопротивление | С каким уровнем сопротивляется каждая цель, вместо указанного в `resist`."""
    mana: GmOnly[Mana | None] = None
    """The mana of this spot. Without it, the setting.
    ru: Мана | Уровень маны в этом месте. По умолчанию из настроек."""


class SpellBegun(SpellChoices):
    """A casting that takes more turns than it has had, as it was declared."""

    spell: Id
    """Its id in the caster's `spells`.
    ru: Заклинание | Его id в `spells` заклинателя."""
    willing: Flag = False
    """Whether these subjects have waived their rolls to resist.
    ru: Без сопротивления | Эти цели отказались от броска сопротивления."""
    spent: Seconds = 1
    """The seconds of concentration so far.
    ru: Прошло секунд | Сколько секунд концентрации уже прошло."""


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
    levels: Annotated[int, Whole(1, 100)] = 1
    """The levels of effect that this bought.
    ru: Уровни | Сколько уровней эффекта это дало."""
    skill: Annotated[int, Whole(-1000, 1000)] = 10
    """The effective skill that it was cast with, apart from the subject's own traits. It resists
    other spells at that.
    ru: Навык | Эффективный навык при сотворении, без учёта черт цели. С ним оно сопротивляется
    другим заклинаниям."""


class Protected(Model):
    """Someone for whom the caster will cast a Blocking spell."""

    spell: Id
    """Its id in the caster's `spells`.
    ru: Заклинание | Его id в `spells` заклинателя."""
    target: Id
    """Who may choose it as a defense.
    ru: Цель | Кто может выбрать его как защиту."""
    distance: Yards | None = None
    """How far off they are. Without it, touching.
    ru: Расстояние | До цели. Если не указано, заклинатель касается её."""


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
    protecting: Annotated[tuple[Protected, ...], at_most(MOST_COMBATANTS)] = ()
    """The others for whom the caster will cast a Blocking spell.
    ru: Под защитой | Ради кого ещё заклинатель готов сотворить блокирующее заклинание."""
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
    magic: Annotated[Magic | None, OUT_OF_SIGHT] = None
    """The spells that are being cast, held or kept up, and the energy that is spent.
    ru: Магия | Творимые, удерживаемые и действующие заклинания, а также потраченная энергия."""

    @property
    def magic_now(self) -> Magic:
        return self.magic or NO_MAGIC

    def magic_with(self, **changes: object) -> Magic | None:
        """`magic` with these changes. It is None again once it holds nothing."""
        changed = self.magic_now.but(**changes)
        return None if changed == NO_MAGIC else changed
