"""Defaults of ours for wounds and knockback."""

from tableref.core.model import Model


class InjurySettings(Model):
    pass
