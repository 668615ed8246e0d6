"""What an attack carries besides its damage."""

from tableref.core.model import Model, Name


class AttackRider(Model):
    """An affliction, poison or binding that comes with a hit."""

    name: Name | None = None
    """What it is called.
    ru: Название | Как это называется."""
