"""Defaults of ours for movement and holds."""

from tableref.core.model import Model


class MovementSettings(Model):
    pass
