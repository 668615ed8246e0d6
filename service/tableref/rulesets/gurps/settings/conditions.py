"""Defaults of ours for afflictions and poisons."""

from tableref.core.model import Flag, Model


class ConditionSettings(Model):
    a_blow_ends_sleep: Flag = True
    """Whether a blow or an injury wakes someone from the condition `sleep` before its time is up.
    ru: Удар будит | Удар или ранение прерывает состояние «Сон» раньше срока."""
