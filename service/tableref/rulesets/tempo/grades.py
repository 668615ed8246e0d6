"""The grades of the factors that hinder the senses. The settings give their numbers."""

from enum import auto

from tableref.core.model import Choice


class Lighting(Choice):
    """The light on a target: normal, reduced (early dusk), partial (a bright moon), dim (ordinary
    moonlight) or almost none (starlight)."""

    NORMAL = auto()
    """ru: Нормальное"""
    REDUCED = auto()
    """ru: Ухудшенное"""
    PARTIAL = auto()
    """ru: Частичное"""
    DIM = auto()
    """ru: Слабое"""
    ALMOST_NONE = auto()
    """ru: Почти отсутствует"""


class Transparency(Choice):
    """How clear the air or water is: normal, reduced (haze), impaired (rain), low (a smoke
    screen) or very low (a blizzard)."""

    NORMAL = auto()
    """ru: Нормальная"""
    REDUCED = auto()
    """ru: Ухудшенная"""
    IMPAIRED = auto()
    """ru: Заметно нарушенная"""
    LOW = auto()
    """ru: Низкая"""
    VERY_LOW = auto()
    """ru: Крайне низкая"""


class Concealment(Choice):
    """How much of a target is out of sight: none, slight (in grass), partial (a limb shows),
    heavy (a head's worth shows) or almost total (the eyes show)."""

    NONE = auto()
    """ru: Отсутствует"""
    SLIGHT = auto()
    """ru: Незначительная"""
    PARTIAL = auto()
    """ru: Частичная"""
    HEAVY = auto()
    """ru: Сильная"""
    ALMOST_TOTAL = auto()
    """ru: Почти полная"""


class Distinctness(Choice):
    """How far a thing differs from its background, for any sense. Speech in a quiet place is
    normal."""

    GLARING = auto()
    """ru: Бросается в глаза"""
    STANDS_OUT = auto()
    """ru: Выделяется"""
    NORMAL = auto()
    """ru: Нормальная"""
    BLENDS_IN = auto()
    """ru: Не выделяется"""
    NEAR_IDENTICAL = auto()
    """ru: Почти сливается с фоном"""
    DROWNED_OUT = auto()
    """ru: Теряется на фоне"""
