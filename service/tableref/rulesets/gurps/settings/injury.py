"""Defaults of ours for wounds and knockback."""

from enum import auto

from tableref.core.model import Choice, Flag, Model


class Doubled(Choice):
    """What double knockback doubles: the `YARDS` (B104), or the `DAMAGE` before it is turned into
    yards (Powers, p. 101)."""

    YARDS = auto()
    """ru: Ярды"""
    DAMAGE = auto()
    """ru: Повреждения"""


class InjurySettings(Model):
    double_knockback: Doubled = Doubled.YARDS
    """What `dkb` doubles.
    ru: Двойное отбрасывание | Что удваивает `dkb`: ярды или повреждения."""
    internal_blast_needs_vitals: Flag = False
    """Whether a Homogenous or Diffuse body is spared the ×3 of an explosion inside it.
    ru: Взрыв внутри только по органам | Взрыв внутри однородного или рассеянного тела не получает
    множителя ×3."""
