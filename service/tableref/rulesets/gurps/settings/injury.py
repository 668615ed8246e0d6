"""Defaults of ours for wounds and knockback."""

from tableref.core.model import Flag, Model


class InjurySettings(Model):
    dkb_doubles_damage: Flag = False
    """Whether double knockback doubles the damage before it is turned into yards (Powers, p. 101),
    in place of doubling the yards (B104).
    ru: Двойное отбрасывание по повреждениям | `dkb` удваивает не ярды, а повреждения, из которых
    они считаются."""
    internal_blast_needs_vitals: Flag = False
    """Whether a Homogenous or Diffuse body is spared the ×3 of an explosion inside it.
    ru: Взрыв внутри только по органам | Взрыв внутри однородного или рассеянного тела не получает
    множителя ×3."""
