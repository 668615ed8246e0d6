"""The part of a combatant that lasts outside a fight."""

from tableref.core.model import Model


class Dealings(Model):
    pass
