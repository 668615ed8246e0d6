"""Layers of DR."""

from collections.abc import Sequence
from typing import Annotated, Self

from tableref.core.model import Flag, Location, Model, Name, Whole, at_most
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.state.body import BodyPart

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
    vitals. With none, it covers the whole body.
    ru: Зоны | Закрытые зоны, по id (`LEFT_ARM`) или виду (`ARM`). Торс включает жизненно важные
    органы. Без списка закрыто всё тело."""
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
    """What living DR heals back to after corrosion: its `dr`, then each of `against`.
    ru: До разъедания | До каких значений заживёт природное DR: `dr`, затем каждое из `against`."""

    @property
    def figures(self) -> tuple[int, ...]:
        return (self.dr, *(split.dr for split in self.against))

    def with_figures(self, figures: Sequence[int]) -> Self:
        splits = zip(self.against, figures[1:], strict=True)
        return self.but(dr=figures[0], against=tuple(split.but(dr=dr) for split, dr in splits))

    def covers(self, part: BodyPart) -> bool:
        return not self.locations or part.among(self.locations)

    def dr_against(self, kind: DamageType) -> int:
        if not self.against:
            return self.dr
        for wanted in (kind, DamageType.PIERCING) if kind.piercing else (kind,):
            for split in self.against:
                if wanted in split.types:
                    return split.dr
        return self.dr
