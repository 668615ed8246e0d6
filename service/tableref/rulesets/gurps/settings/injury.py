"""Defaults of ours for wounds and knockback."""

from tableref.core.model import Flag, Model


class InjurySettings(Model):
    dkb_doubles_damage: Flag = False
    """Whether double knockback doubles the damage before it is turned into yards (Powers, p. 101),
    in place of doubling the yards (B104).
    ru: Двойное отбрасывание по повреждениям | `dkb` удваивает не ярды, а повреждения, из которых
    они считаются."""
    internal_blast_needs_vitals: Flag = False
    """Whether a body with no vitals, such as a Homogenous or Diffuse one, is spared the ×3 of an
    explosion inside it.
    ru: Взрыв внутри только по органам | Взрыв внутри тела без жизненно важных органов, например
    однородного или рассеянного, не получает множителя ×3."""
    knockout_ignores_bonuses: Flag = False
    """Whether a bonus to stay conscious, such as Hard to Subdue, is no help when a knockdown roll
    fails by 5 or more.
    ru: Нокаут без бонусов | Бонус к сохранению сознания, например от черты «Трудно вырубить», не
    помогает при провале броска на нокдаун на 5 и больше."""
