"""Defaults of ours for bleeding and recovery."""

from tableref.core.model import Model


class RecoverySettings(Model):
    pass
