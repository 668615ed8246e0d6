"""Defaults of ours for getting over a fright."""

from tableref.core.model import Flag, Model


class FrightSettings(Model):
    fright_recovery_capped: Flag = False
    """Whether the Rule of 14 also caps the Will rolls to get over a fright.
    ru: Правило 14 при выходе из страха | Броски Воли на выход из страха тоже не выше 13."""
    fright_stun_is_mental: Flag = True
    """Whether what helps against mental stun, such as the +6 of Combat Reflexes, helps against the
    stun of a fright.
    ru: Страх как ментальное оглушение | На выход из оглушения от страха действуют бонусы против
    ментального оглушения, например +6 от Боевых рефлексов."""
