"""Layers of DR."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated, Self

from tableref.core.model import Choice, Flag, Location, Model, Name, Whole, at_most
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.body import BodyPart, PartKind

Dr = Annotated[int, Whole(0, 100_000)]
MOST_LAYERS = 200


class SplitDr(Model):
    """A different DR against some damage types."""

    types: Annotated[tuple[DamageType, ...], at_most(11, at_least=1)]
    """The types. `PIERCING` stands for all four sizes.
    ru: Типы | Типы повреждений. `PIERCING` означает все четыре размера."""
    dr: Dr
    """The whole DR against them.
    ru: DR | Полное DR против них."""


class ArmorSide(Choice):
    """The side of a body that an attack strikes."""

    FRONT = auto()
    """ru: Спереди"""
    LEFT = auto()
    """ru: Слева"""
    RIGHT = auto()
    """ru: Справа"""
    REAR = auto()
    """ru: Сзади"""
    TOP = auto()
    """ru: Сверху"""
    UNDERSIDE = auto()
    """ru: Снизу"""


class Ablation(Choice):
    """How DR wears away. `ABLATIVE` loses a point for each that it stops, and `SEMI_ABLATIVE` one
    for each full 10 of damage that reaches it."""

    ABLATIVE = auto()
    """ru: Разрушаемое"""
    SEMI_ABLATIVE = auto()
    """ru: Полуразрушаемое"""


class DrOptions(Model):
    """What sets a layer apart from plain DR."""

    only_against: Annotated[tuple[HarmSource, ...], at_most(40)] = ()
    """Limited DR: the sources or damage types that it counts against. With none, all.
    ru: Только против | Ограниченное DR: источники или типы повреждений, от которых оно защищает.
    Без списка — от всех."""
    hardened: Annotated[int, Whole(0, 6)] = 0
    """Each level lowers an armor divisor by a step: ∞, 100, 10, 5, 3, 2, 1.
    ru: Укреплённое | Каждый уровень снижает делитель брони на ступень: ∞, 100, 10, 5, 3, 2, 1."""
    wears: Ablation | None = None
    """How hits wear it away. The whole layer wears, wherever it is struck.
    ru: Износ | Как его разрушают попадания. Изнашивается весь слой, куда бы ни пришёлся удар."""
    tough_skin: Flag = False
    """Whether it is Tough Skin: natural, flexible, and no bar to a touch or a scratch.
    ru: Толстая кожа | Природное гибкое DR, которое не защищает от касания или царапины."""
    force_field: Flag = False
    """Whether it is a force field, which lies over all armor and covers the eyes.
    ru: Силовое поле | Поле лежит поверх любой брони и закрывает глаза."""
    metal: Flag | None = None
    """Whether it is metal, which Lightning all but ignores. Without it, the layer's name decides.
    ru: Металл | Металлическая ли броня: против Молнии она почти бесполезна. По умолчанию это
    определяется по названию слоя."""
    sides: Annotated[tuple[ArmorSide, ...], at_most(6)] = ()
    """Directional DR: the sides that it covers. With none, all.
    ru: Стороны | Направленное DR: с каких сторон оно защищает. Без списка — со всех."""


class Armor(Model):
    """One layer of DR. Layers add up."""

    dr: Dr
    """Its DR against any damage type that `against` does not list.
    ru: DR | DR против любого типа повреждений, которого нет в `against`."""
    name: Name | None = None
    """What it is called.
    ru: Название | Как это называется."""
    locations: Annotated[tuple[Location, ...], at_most(100)] = ()
    """The locations it covers, by id (`LEFT_ARM`) or kind (`ARM`). The torso includes the
    vitals. With none, it covers the whole body, but natural DR leaves the eyes bare.
    ru: Зоны | Закрытые зоны, по id (`LEFT_ARM`) или виду (`ARM`). Торс включает жизненно важные
    органы. Без списка закрыто всё тело, но природное DR не закрывает глаза."""
    flexible: Flag = False
    """Whether a blow that it stops can still cause blunt trauma.
    ru: Гибкая | Остановленный удар всё же может нанести тупую травму."""
    natural: Flag = False
    """Whether it is part of the body, and so lies under any that is worn.
    ru: Природное | Слой — часть тела и лежит под надетой бронёй."""
    against: Annotated[tuple[SplitDr, ...], at_most(11)] = ()
    """Split DR. A vest of DR 12/4 has `dr` 4, and 12 against `PIERCING` and `CUTTING`.
    ru: Против | Раздельное DR. У жилета 12/4 `dr` равно 4, а против `PIERCING` и `CUTTING` — 12."""
    uncorroded: Annotated[tuple[Dr, ...], at_most(12)] = ()
    """What natural DR heals back to after corrosion or wear: its `dr`, then each of `against`.
    ru: До разъедания | До каких значений заживёт природное DR: `dr`, затем каждое из `against`."""
    options: DrOptions | None = None
    """Whether it is limited, hardened, ablative, directional, Tough Skin or a force field.
    ru: Свойства | Ограниченное, укреплённое, разрушаемое или направленное DR, толстая кожа либо
    силовое поле."""

    @property
    def tough_skin(self) -> bool:
        return self.options is not None and self.options.tough_skin

    @property
    def force_field(self) -> bool:
        return self.options is not None and self.options.force_field

    @property
    def wears(self) -> Ablation | None:
        return self.options.wears if self.options else None

    @property
    def bends(self) -> bool:
        return self.flexible or self.tough_skin

    @property
    def of_the_body(self) -> bool:
        return self.natural or self.tough_skin

    @property
    def depth(self) -> tuple[bool, ...]:
        """Sorts layers from the outermost in."""
        return not self.force_field, self.of_the_body, self.bends, self.tough_skin

    @property
    def figures(self) -> tuple[int, ...]:
        return (self.dr, *(split.dr for split in self.against))

    def with_figures(self, figures: Sequence[int]) -> Self:
        splits = zip(self.against, figures[1:], strict=True)
        return self.but(dr=figures[0], against=tuple(split.but(dr=dr) for split, dr in splits))

    def less(self, points: int, *, heals: bool) -> Self:
        """With every figure lowered. One that `heals` keeps what they were."""
        whole = self.but(uncorroded=self.uncorroded or self.figures) if heals else self
        return whole.with_figures([max(0, dr - points) for dr in self.figures])

    def covers(self, part: BodyPart) -> bool:
        if self.locations:
            return part.among(self.locations)
        return part.kind is not PartKind.EYE or self.force_field or not self.of_the_body

    def meets(self, damage: Damage, side: ArmorSide) -> bool:
        """Whether it counts against such damage from that side."""
        if self.options is None:
            return True
        only, sides = self.options.only_against, self.options.sides
        return (not sides or side in sides) and not (only and damage.answers_to.isdisjoint(only))

    def dr_against(self, kind: DamageType) -> int:
        if not self.against:
            return self.dr
        for wanted in (kind, DamageType.PIERCING) if kind.piercing else (kind,):
            for split in self.against:
                if wanted in split.types:
                    return split.dr
        return self.dr
