"""Defaults of ours for turns and melee."""

from enum import auto

from tableref.core.model import Choice, Model


class UnlistedSt(Choice):
    """How to find thrust and swing for an ST from 41 to 99 that has no row."""

    ROW_BELOW = auto()
    INTERPOLATE = auto()


class MeleeSettings(Model):
    unlisted_st: UnlistedSt = UnlistedSt.ROW_BELOW
    """How to find thrust and swing for an ST from 41 to 99 that has no row."""
