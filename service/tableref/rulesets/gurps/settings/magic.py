"""How much magic there is in the world."""

from enum import auto

from tableref.core.model import Choice, Model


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


class MagicSettings(Model):
    mana: Mana = Mana.NORMAL
    """The mana level, where a casting names no other.
    ru: Мана | Уровень маны, если при сотворении не указан другой."""
