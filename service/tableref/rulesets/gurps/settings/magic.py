"""How much magic there is in the world."""

from tableref.core.model import Model
from tableref.rulesets.gurps.state.magic import Mana


class MagicSettings(Model):
    mana: Mana = Mana.NORMAL
    """The mana level, where a casting names no other.
    ru: Мана | Уровень маны, если при сотворении не указан другой."""
