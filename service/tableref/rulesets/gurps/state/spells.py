"""A spell as a character sheet gives it."""

from tableref.core.model import Keyed, Name
from tableref.rulesets.gurps.notation.spell_costs import SpellCost, SpellMaintenance
from tableref.rulesets.gurps.notation.spell_times import CastingTime, SpellDuration
from tableref.rulesets.gurps.notation.spells import SpellClass, SpellClasses, SpellResistance
from tableref.rulesets.gurps.state.spell_result import SpellResult
from tableref.rulesets.gurps.state.traits import Level

_REGULAR = frozenset({SpellClass.REGULAR})


class Spell(Keyed):
    """A spell that a combatant knows, in a sheet's own words. If its id or name is that of a known
    spell, such as `fireball`, the fields left out are that spell's."""

    name: Name | None = None
    """What rulings call it.
    ru: Название | Как заклинание называется в решениях."""
    skill: Level
    """The level, with Magery and the sheet's other permanent bonuses.
    ru: Уровень | Уровень с учётом Магичности и других постоянных бонусов листа."""
    class_: SpellClasses | None = None
    """Such as `Regular`, `Area`, `Missile`, `Melee`, `Blocking` or `Info/Area`.
    ru: Класс | Например «Обычное», «Областное», «Метательное», «Касательное», «Блокирующее» или
    «Информационное»."""
    cost: SpellCost | None = None
    """The energy to cast it, before the reduction for skill: `2`, `1-3`, `2 per DR`, `Varies`.
    ru: Стоимость | Энергия на сотворение без скидки за уровень: «2», «1-3», «2 за DR»."""
    maintenance: SpellMaintenance | None = None
    """The energy to keep it on, before the reduction for skill: `1`, `Half`, `Same`, or `-` if it
    cannot be maintained.
    ru: Поддержание | Энергия на поддержание без скидки за уровень: «1», «Половина», «Столько же»
    или «-», если поддерживать нельзя."""
    time: CastingTime | None = None
    """The time to cast it, before the reduction for skill: seconds, or as in `10 sec` or `1 min`.
    ru: Время сотворения | Без скидки за уровень: число секунд или, например, «10 сек», «1 мин»."""
    duration: SpellDuration | None = None
    """How long it lasts: seconds, or as in `1 min`, `2d days`, `Instant` or `Permanent`.
    ru: Длительность | Число секунд или, например, «1 мин», «2к дней», «Мгновенно», «Постоянно»."""
    resist: SpellResistance | None = None
    """What resists it: `HT`, `Will-1`, `ST or Will`, `Subject spell`, or `-` for nothing.
    ru: Сопротивление | Чем ему сопротивляются: «HT», «Воля-1», «ST или Воля», «Заклинание» или
    «-», если ничем."""
    result: SpellResult | None = None
    """What it does. It takes the place of a known spell's result. With neither, the GM decides.
    ru: Результат | Что оно делает. Заменяет результат известного заклинания. Если нет ни того,
    ни другого, решает ведущий."""

    @property
    def classes(self) -> frozenset[SpellClass]:
        """Regular, if it names no class."""
        return self.class_.kinds if self.class_ and self.class_.kinds else _REGULAR

    @property
    def resistance(self) -> SpellResistance | None:
        """What resists it, by `resist` or by a class such as `Regular/R-HT`. None if nothing."""
        given = (self.resist, self.class_ and self.class_.resistance)
        return next((one for one in given if one and one.resisted), None)

    @property
    def upkeep(self) -> SpellMaintenance | None:
        """By `maintenance` or by a cost such as `4/2`. None if it cannot be maintained."""
        given = (self.maintenance, self.cost and self.cost.maintenance)
        return next((one for one in given if one and one.possible), None)

    def filled_from(self, known: "Spell") -> "Spell":
        """With the figures that it leaves out taken from `known`."""
        left_out = {name for name, value in self if value is None} - {"result"}
        if self.class_ and self.class_.resistance:
            left_out.discard("resist")
        if self.cost and self.cost.maintenance:
            left_out.discard("maintenance")
        return self.but(**{name: getattr(known, name) for name in left_out})
