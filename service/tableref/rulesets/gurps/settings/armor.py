"""Defaults of ours for armor, fire and area attacks."""

from tableref.core.model import Model


class ArmorSettings(Model):
    pass
