"""The part of a combatant that makes it a vehicle."""

from enum import auto
from functools import cache
from typing import Annotated

from tableref.core.model import Bonus, Choice, Id, Model, Whole, at_most
from tableref.core.skill import SkillOrLevel
from tableref.rulesets.gurps.state.armor import Dr
from tableref.rulesets.gurps.state.body import BodyPart, PartKind


class Engine(Choice):
    """What drives a vehicle. With `NONE` it is Homogenous and has no vitals; otherwise it is
    Unliving."""

    COMBUSTION = auto()
    """ru: Внутреннего сгорания"""
    ELECTRIC = auto()
    """ru: Электрический"""
    OTHER = auto()
    """ru: Другой"""
    NONE = auto()
    """ru: Нет"""


class Vehicle(Model):
    """A vehicle's own statistics. Its HP, HT, SM and armor are the combatant's."""

    engine: Engine = Engine.COMBUSTION
    """What drives it.
    ru: Двигатель | Что приводит его в движение."""
    tl: Annotated[int, Whole(0, 12)] = 8
    """Its tech level.
    ru: TL | Технологический уровень."""
    handling: Bonus = 0
    """Handling.
    ru: Управляемость | Модификатор к управлению."""
    stability_rating: Annotated[int, Whole(0, 100)] | None = None
    """The most that aiming can add aboard it while it moves. Without one, there is no limit.
    ru: Стабильность | Наибольшая прибавка от прицеливания на ходу. Без неё предела нет."""
    vitals_dr: Dr | None = None
    """The whole DR of its vital area, if that differs from the body's.
    ru: DR машинного отсека | Полное DR машинного отсека, если оно не такое, как у корпуса."""
    wheels: Annotated[int, Whole(0, 50)] = 4
    """How many wheels can be hit. Give 0 for a boat, an aircraft or a tracked vehicle.
    ru: Колёса | Сколько колёс открыто для попаданий. У лодки, самолёта или гусеничной машины 0."""
    operator: Id | None = None
    """The id of the combatant at the controls.
    ru: Водитель | Id участника за рулём."""
    skill: SkillOrLevel | None = None
    """The operator's control skill, by level or name. Without one, the vehicle cannot dodge.
    ru: Навык | Навык управления, уровнем или названием. Без него транспорт не уклоняется."""
    occupants: Annotated[tuple[Id, ...], at_most(200)] = ()
    """The ids of the combatants aboard. The operator counts whether listed or not.
    ru: Пассажиры | Id участников внутри. Водитель учитывается, даже если не указан."""
    other_occupants: Annotated[int, Whole(0, 300)] = 0
    """How many more are aboard who are not combatants.
    ru: Прочие пассажиры | Сколько ещё внутри тех, кто не участники."""

    @property
    def aboard(self) -> tuple[str, ...]:
        driver = (self.operator,) if self.operator else ()
        return tuple(dict.fromkeys((*driver, *self.occupants)))

    @property
    def parts(self) -> tuple[BodyPart, ...]:
        return _parts(self.engine is not Engine.NONE, self.wheels)


WINDOWS = (
    BodyPart(id="LARGE_WINDOW", kind=PartKind.WINDOW, to_hit=-3),
    BodyPart(id="SMALL_WINDOW", kind=PartKind.WINDOW, to_hit=-7),
)


@cache
def _parts(powered: bool, wheels: int) -> tuple[BodyPart, ...]:
    vitals = BodyPart(id="VITALS", kind=PartKind.VITALS, to_hit=-3, rolls=(17, 18))
    others = [vitals] if powered else []
    others += WINDOWS
    others += (
        BodyPart(id=f"WHEEL_{number}", kind=PartKind.WHEEL, to_hit=-4, rolls=(15, 16))
        for number in range(1, wheels + 1)
    )
    taken = {total for part in others for total in part.rolls}
    rolls = tuple(total for total in range(3, 19) if total not in taken)
    return (BodyPart(id="BODY", kind=PartKind.TORSO, rolls=rolls), *others)


class Vehicular(Model):
    vehicle: Vehicle | None = None
    """Makes the combatant a vehicle, which feels no shock and is never knocked down. Unless it
    has a `body`, its locations are `BODY`, `VITALS`, `LARGE_WINDOW`, `SMALL_WINDOW`, and
    `WHEEL_1` and up.
    ru: Транспорт | Делает участника транспортом: у него нет шока и нокдауна. Без `body` его зоны —
    `BODY`, `VITALS`, `LARGE_WINDOW`, `SMALL_WINDOW` и колёса, начиная с `WHEEL_1`."""
