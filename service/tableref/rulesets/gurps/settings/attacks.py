"""Defaults of ours for melee attacks and holds."""

from tableref.core.model import Model


class MeleeAttackSettings(Model):
    pass
