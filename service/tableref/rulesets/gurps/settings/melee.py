"""Defaults of ours for turns and melee."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Model, Whole


class UnlistedSt(Choice):
    """How to find thrust and swing for an ST from 41 to 99 that has no row."""

    ROW_BELOW = auto()
    """ru: Строка ниже"""
    INTERPOLATE = auto()
    """ru: Интерполяция"""


class MeleeSettings(Model):
    unlisted_st: UnlistedSt = UnlistedSt.ROW_BELOW
    """How to find thrust and swing for an ST from 41 to 99 that has no row.
    ru: ST вне таблицы | Как найти прямые и амплитудные повреждения для ST от 41 до 99, которой нет
    в таблице."""
    fitness_changes_extra_effort: Flag = False
    """Whether extra effort counts as exertion, and so costs the Unfit 2 FP.
    ru: Форма влияет на сверхусилие | Сверхусилие считается нагрузкой и стоит неспортивным 2 FP."""
    unarmed_st_per_pound: Annotated[int, Whole(1, 100)] = 10
    """To a parry, a punch, kick, bite or grab weighs a pound for this much of the attacker's ST.
    ru: ST на фунт безоружной атаки | При парировании удар рукой, ногой, укус или захват весит фунт
    за столько единиц ST атакующего."""
