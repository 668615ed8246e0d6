"""What a combatant's rest, bleeding and treatment have come to so far."""

from tableref.core.model import Model


class Recuperating(Model):
    pass
