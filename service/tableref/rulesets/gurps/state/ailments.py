"""The poisons, afflictions and bindings that are at work on a combatant."""

from tableref.core.model import Model


class Ailing(Model):
    pass
