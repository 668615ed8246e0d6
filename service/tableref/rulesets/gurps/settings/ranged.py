"""Defaults of ours for ranged attacks and harm."""

from typing import Annotated

from tableref.core.model import Flag, Model, Whole


class RangedSettings(Model):
    cap_aim_at_twice_acc: Flag = False
    """Whether all bonuses from aiming together are limited to twice the weapon's Acc.
    ru: Прицел не выше двойной Точности | Все бонусы прицеливания вместе не больше удвоенной
    Точности оружия."""
    prone_penalties_stack: Flag = False
    """Whether a lying target's -2 for a half-exposed torso adds to the -2 for its posture.
    ru: Штрафы за лежащую цель складываются | Штраф −2 за наполовину открытый торс лежащей цели
    складывается с −2 за положение тела."""
    dodge_rest_of_critical_burst: Flag = False
    """A burst's critical hit applies to its first round. Whether the others can be dodged.
    ru: Уклонение от остатка критической очереди | Критическое попадание очереди относится к первой
    пуле. Можно ли уклониться от остальных."""
    blind_directions: Annotated[int, Whole(2, 100)] = 6
    """How many directions a shooter who has not found the target picks from. One is right.
    ru: Направлений вслепую | Из скольких направлений выбирает стрелок, не нашедший цель. Верное
    одно."""
    most_stray_rounds: Annotated[int, Whole(0, 30)] = 10
    """How many stray rounds of a burst are checked for Hitting the Wrong Target.
    ru: Предел шальных пуль | Сколько шальных пуль очереди проверяется на случайное попадание."""
    default_malf: Annotated[int, Whole(3, 19)] = 19
    """The Malf. of every gun and grenade that has no `malf`, usually 17. At 19, they never
    malfunction.
    ru: Порог отказа по умолчанию | Malf. огнестрельного оружия и гранат без своего `malf`, обычно
    17. При 19 они не отказывают."""
    fast_draw_each_round: Flag = False
    """Whether Fast-Draw (Ammo) can save a second on each round that is loaded singly, and not just
    one in all.
    ru: Выхватывание каждого патрона | При заряжании по одному Быстрое выхватывание может сберечь
    секунду на каждом патроне, а не одну на всю перезарядку."""
    grenade_hp: Annotated[int, Whole(1, 1000)] = 4
    """The HP of a kicked grenade, which decide how far it flies.
    ru: HP гранаты | HP отбитой ногой гранаты: от них зависит, как далеко она отлетит."""
    terminal_velocity: Annotated[int, Whole(1, 100_000)] = 100
    """The fastest that anyone falls, in yards a second. For a human it is from 60 to 100.
    ru: Предельная скорость падения | Предельная скорость падения, в ярдах в секунду. У человека она
    от 60 до 100."""
