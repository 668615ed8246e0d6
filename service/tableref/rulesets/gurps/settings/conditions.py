"""Defaults of ours for afflictions and poisons."""

from tableref.core.model import Model


class ConditionSettings(Model):
    pass
