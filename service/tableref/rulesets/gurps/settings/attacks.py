"""Defaults of ours for melee attacks and holds."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Model, Whole


class MeleeSize(Choice):
    """Which Size Modifier counts in melee: the target's less the attacker's, to at most +4, or
    the target's own."""

    RELATIVE = auto()
    """ru: Разница SM"""
    TARGET = auto()
    """ru: SM цели"""


class MeleeAttackSettings(Model):
    melee_size: MeleeSize = MeleeSize.RELATIVE
    """Which Size Modifier counts in a melee attack.
    ru: Размер в ближнем бою | Какой SM учитывается в рукопашной атаке."""
    weapon_hp: Annotated[int, Whole(1, 10_000)] = 10
    """The HP of a weapon that is struck at, if it has no `weight`.
    ru: HP оружия | HP оружия, по которому бьют, если у него не указан `weight`."""
    arm_lock_adds_to_grip: Flag = True
    """Whether an Arm Lock's +4 against breaking free comes on top of the +5 for two hands.
    ru: Залом усиливает хватку | +4 залома руки против освобождения складываются с +5 за две
    руки."""
