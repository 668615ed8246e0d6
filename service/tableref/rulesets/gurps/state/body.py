"""Bodies are data: a list of hit locations, each of a kind that the rules know."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Keyed, Location, Whole, at_most

RANDOM = "RANDOM"


class PartKind(Choice):
    """How a hit location takes wounds. `LIMB` and `EXTREMITY` are for wings, tails and fins;
    a `WINDOW` has half of a vehicle's DR; the more there are of `WHEEL`, the less cripples one."""

    TORSO = auto()
    """ru: Торс"""
    VITALS = auto()
    """ru: Жизненно важные органы"""
    GROIN = auto()
    """ru: Пах"""
    SKULL = auto()
    """ru: Череп"""
    FACE = auto()
    """ru: Лицо"""
    EYE = auto()
    """ru: Глаз"""
    NECK = auto()
    """ru: Шея"""
    ARM = auto()
    """ru: Рука"""
    LEG = auto()
    """ru: Нога"""
    LIMB = auto()
    """ru: Конечность"""
    HAND = auto()
    """ru: Кисть"""
    FOOT = auto()
    """ru: Ступня"""
    EXTREMITY = auto()
    """ru: Оконечность"""
    WINDOW = auto()
    """ru: Окно"""
    WHEEL = auto()
    """ru: Колесо"""


HEAD = frozenset({PartKind.SKULL, PartKind.FACE, PartKind.EYE})
LIMBS = frozenset({PartKind.ARM, PartKind.LEG, PartKind.LIMB})
EXTREMITIES = frozenset({PartKind.HAND, PartKind.FOOT, PartKind.EXTREMITY})


class InjuryTolerance(Choice):
    """What a body is made of: flesh, machinery, one solid piece, or a swarm or cloud."""

    LIVING = auto()
    """ru: Живое"""
    UNLIVING = auto()
    """ru: Неживое"""
    HOMOGENOUS = auto()
    """ru: Однородное"""
    DIFFUSE = auto()
    """ru: Рассеянное"""


class BodyPart(Keyed):
    """A hit location."""

    id: Location
    """What actions and armor call it, such as `LEFT_WING`.
    ru: ID | Как часть называют действия и броня, например `LEFT_WING`."""
    kind: PartKind
    """How it takes wounds.
    ru: Вид | Как она переносит раны."""
    to_hit: Annotated[int, Whole(-100, 100)] = 0
    """The modifier to hit it on purpose.
    ru: К попаданию | Модификатор прицельного попадания."""
    rolls: Annotated[tuple[Annotated[int, Whole(3, 18)], ...], at_most(16)] = ()
    """The totals of 3d that hit it at random. A die chooses among parts that share a total.
    ru: Суммы кубиков | Суммы 3d, при которых в неё попадают случайно. Из частей с общей суммой
    выбирает кубик."""
    dr: Annotated[int, Whole(0, 100_000)] = 0
    """DR of its own, such as the skull's 2.
    ru: DR | Собственное DR, например 2 у черепа."""

    def among(self, locations: tuple[str, ...]) -> bool:
        """Whether a list names it by id or kind. The torso includes the vitals."""
        if self.id in locations or self.kind in locations:
            return True
        return self.kind is PartKind.VITALS and PartKind.TORSO in locations


def _part(id: str, to_hit: int, *rolls: int, dr: int = 0) -> BodyPart:
    kind = PartKind[id.rpartition("_")[2]]
    return BodyPart(id=id, kind=kind, to_hit=to_hit, rolls=rolls, dr=dr)


HUMANOID = (
    _part("EYE", -9),
    _part("SKULL", -7, 3, 4, dr=2),
    _part("FACE", -5, 5),
    _part("RIGHT_LEG", -2, 6, 7),
    _part("RIGHT_ARM", -2, 8),
    _part("TORSO", 0, 9, 10),
    _part("GROIN", -3, 11),
    _part("LEFT_ARM", -2, 12),
    _part("LEFT_LEG", -2, 13, 14),
    _part("RIGHT_HAND", -4, 15),
    _part("LEFT_HAND", -4, 15),
    _part("RIGHT_FOOT", -4, 16),
    _part("LEFT_FOOT", -4, 16),
    _part("NECK", -5, 17, 18),
    _part("VITALS", -3),
)
