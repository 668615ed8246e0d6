"""The part of a weapon that melee and defenses read."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Flag, Model, Name, Whole, real
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.handling import BlockModifier, ParryModifier, Reach


class Hand(Choice):
    """What holds a weapon. `RIGHT` stands for the master hand, and `LEFT` for the off hand."""

    RIGHT = auto()
    """ru: Правая"""
    LEFT = auto()
    """ru: Левая"""
    BOTH = auto()
    """ru: Обе"""


class Unarmed(Choice):
    """An attack with the body."""

    PUNCH = auto()
    """ru: Удар рукой"""
    KICK = auto()
    """ru: Удар ногой"""
    BITE = auto()
    """ru: Укус"""


class Build(Choice):
    """How a weapon stands up to a critical miss and to parrying a heavy blow. Fine, magic and
    solid crushing weapons and firearms are `STURDY`. `VERY_FINE` is that, and parries more."""

    CHEAP = auto()
    """ru: Дешёвое"""
    ORDINARY = auto()
    """ru: Обычное"""
    STURDY = auto()
    """ru: Прочное"""
    VERY_FINE = auto()
    """ru: Превосходное"""


class StrikerArc(Choice):
    """The one side that a Striker with Limited Arc reaches."""

    FRONT = auto()
    """ru: Вперёд"""
    REAR = auto()
    """ru: Назад"""


class Striker(Model):
    """A Striker's modifiers. For Cannot Parry give the weapon the `parry` "No", and for Long its
    `reach`."""

    weak: Flag = False
    """Whether it lacks the +1 a die. That is added only to damage given as a plain `thr`.
    ru: Слабое | Нет прибавки +1 за кубик. Она даётся, только если повреждения указаны как `thr`
    без слагаемых."""
    clumsy: Annotated[int, Whole(0, 10)] = 0
    """The penalty to hit with it, as a positive number, if its `skill` does not hold that.
    ru: Неуклюжее | Штраф к попаданию, положительным числом, если он не учтён в `skill`."""
    limited_arc: StrikerArc | None = None
    """The one side on which it attacks and parries.
    ru: Ограниченный сектор | Единственная сторона, в которую им атакуют и парируют."""


class MeleeStats(Model):
    reach: Reach | None = None
    """Its reach in melee.
    ru: Досягаемость | Досягаемость в ближнем бою."""
    parry: ParryModifier | None = None
    """What it adds to Parry. Without one, 0.
    ru: Парирование | Прибавка к Парированию. По умолчанию 0."""
    block: BlockModifier | None = None
    """What it adds to Block. It can block if it has this or a Defense Bonus.
    ru: Блок | Прибавка к Блоку. Блокировать можно, если есть она или бонус защиты."""
    db: Annotated[int, Whole(0, 20)] = 0
    """Its Defense Bonus, if it is a shield.
    ru: Бонус защиты | Бонус защиты, если это щит."""
    hand: Hand | None = None
    """What holds it. Without one: both hands if its ST says so, the left for a shield, and
    otherwise the right.
    ru: Рука | Чем его держат. По умолчанию двумя руками, если так сказано в ST; щит — левой; прочее
    — правой."""
    build: Build | None = None
    """How easily it breaks. Without one, a weapon with a rate of fire and recoil is `STURDY`.
    ru: Качество | Насколько легко оно ломается. По умолчанию оружие со скорострельностью и отдачей
    — `STURDY`."""
    weight: Annotated[float, real(0, 1_000_000)] | None = None
    """In pounds. With it, its blow may be too heavy to parry, and it may break in parrying.
    ru: Вес | В фунтах. От него зависит, можно ли парировать его удар и не сломается ли оно само при
    парировании."""
    skill_name: Name | None = None
    """The name of the skill that it is used with, where `skill` gives only a level.
    ru: Название навыка | Каким навыком пользуются, если в `skill` указан только уровень."""
    buckler: Flag = False
    """Whether a shield is only held, and not strapped on.
    ru: Баклер | Щит только держат в руке, он не пристёгнут."""
    flail: Flag = False
    """Whether it is a flail, which is hard to parry and block.
    ru: Цеп | Это цеп: его трудно парировать и блокировать."""
    swung: Flag | None = None
    """Whether it is swung rather than thrust. Without it, `sw` and cutting damage are swung.
    ru: Амплитудное | Удар амплитудный, а не прямой. По умолчанию таковы `sw` и режущие
    повреждения."""
    unarmed: Unarmed | None = None
    """What a `natural` weapon is, if it is a punch, a kick or a bite.
    ru: Без оружия | Чем является оружие с `natural`, если это удар рукой, ногой или укус."""
    striker: Striker | None = None
    """Makes a `natural` weapon, such as horns or a tail, a Striker, which parries as a weapon.
    With no `skill` it is used at the better of DX and Brawling.
    ru: Естественное оружие | Оружие с `natural`, например рога или хвост, парирует как обычное
    оружие. Без `skill` берётся лучшее из DX и Драки."""

    @model_validator(mode="after")
    def _a_striker_is_natural(self) -> Self:
        if self.striker and not (self.__dict__.get("natural") and self.reach):
            raise Misfit(Invalid(_NO_STRIKER, "striker", _NATURAL_WITH_REACH))
        return self


_NO_STRIKER = Text(
    "A Striker is a part of the body that strikes in melee.",
    "Естественное оружие — это часть тела, которой бьют в ближнем бою.",
)
_NATURAL_WITH_REACH = Text(
    "`striker` together with `natural` and `reach`", "`striker` вместе с `natural` и `reach`"
)
