"""Weapons and armor, as a fighter carries them."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from tableref.core.distance import Meters
from tableref.core.errors import Code, Invalid, Misfit, Refusal
from tableref.core.model import Choice, Keyed, Location, Model, Name, Whole, at_most, real
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.settings import Positive, Rating

ARMS = ("RIGHT_ARM", "LEFT_ARM")
SHOT_COST = 3
RELOAD_STEP_COST = 3
FIGHTING_DISTANCE = Meters.parse(2)

Zones = Annotated[tuple[Location, ...], at_most(50)]
Rounds = Annotated[int, Whole(0, 1_000_000)]
StepCost = Annotated[int, Whole(RELOAD_STEP_COST, 1000)]


class WeaponSample(Choice):
    """A weapon whose damage the setting `sampleDamage` gives."""

    KNIFE = auto()
    """ru: Нож"""
    SWORD = auto()
    """ru: Меч"""
    PISTOL = auto()
    """ru: Пистолет"""
    SUBMACHINE_GUN = auto()
    """ru: Пистолет-пулемёт"""
    RIFLE = auto()
    """ru: Винтовка"""


_SAMPLE_GUNS = (WeaponSample.PISTOL, WeaponSample.SUBMACHINE_GUN, WeaponSample.RIFLE)


SAMPLE_WORDS = {
    WeaponSample.KNIFE: Text("knife", "нож"),
    WeaponSample.SWORD: Text("sword", "меч"),
    WeaponSample.PISTOL: Text("pistol", "пистолет"),
    WeaponSample.SUBMACHINE_GUN: Text("submachine gun", "пистолет-пулемёт"),
    WeaponSample.RIFLE: Text("rifle", "винтовка"),
}


class ArmorSample(Choice):
    """Armor whose rating the setting `sampleArmor` gives."""

    LIGHT = auto()
    """ru: Лёгкая"""
    MEDIUM = auto()
    """ru: Средняя"""
    HEAVY = auto()
    """ru: Тяжёлая"""


class ReloadStep(Choice):
    """A step of reloading: eject the old load, put in a new one, make the gun ready."""

    EJECT = auto()
    """ru: Выброс старого заряда"""
    LOAD = auto()
    """ru: Установка нового заряда"""
    MAKE_READY = auto()
    """ru: Приведение в готовность"""


class Weapon(Keyed):
    """Something to attack with. One that has an `effectiveRange` is a gun."""

    name: Name = Field(default_factory=lambda given: given.get("id"))
    """What summaries call it. Defaults to the id.
    ru: Название | Как его называют в итогах. По умолчанию id."""
    damage: Rating | None = None
    """Its damage at success level 1. Give this or `sample`.
    ru: Повреждения | Повреждения при успешности 1. Укажите их или `sample`."""
    sample: WeaponSample | None = None
    """The sample weapon whose assumed damage it does, if it gives no `damage`. A sample gun still
    needs `effectiveRange` and `dispersion`.
    ru: Образец | Типовое оружие, чьи повреждения берутся, если нет `damage`. Огнестрельному всё
    равно нужны `effectiveRange` и `dispersion`."""
    skill: SkillOrLevel | None = None
    """The level it is used at, or the name of the fighter's skill. Without it, `melee`, or
    `shooting` for a gun.
    ru: Навык | Уровень владения или название навыка бойца. По умолчанию `melee`, а для
    огнестрельного `shooting`."""
    limbs: Zones = ARMS[:1]
    """The limbs that wield it. Their wounds count three times.
    ru: Конечности | Конечности, которые его держат. Их раны считаются трижды."""
    reach: Meters = FIGHTING_DISTANCE
    """Its fighting distance in melee.
    ru: Боевая дистанция | Боевая дистанция с этим оружием."""

    effective_range: Meters | None = None
    """The distance at which a shot has no modifier for range.
    ru: Дистанция эффективного огня | Расстояние, на котором у выстрела нет модификатора за
    дистанцию."""
    dispersion: Annotated[int, Whole(0, 100)] | None = None
    """What a shot takes from the next, and the step between the hits of a burst. A gun needs it.
    ru: Рассеяние | Сколько выстрел отнимает у следующего, и шаг между попаданиями очереди.
    Огнестрельному оружию оно обязательно."""
    rate_of_fire: Annotated[float, real(0, 1000)] | None = None
    """Bullets a second in automatic fire. Without it, the gun fires single shots.
    ru: Скорострельность | Пуль в секунду при автоматическом огне. Без значения огонь одиночный."""
    shot_cost: Positive = SHOT_COST
    """The IP that a shot or a burst takes.
    ru: Стоимость выстрела | Сколько ИН занимает выстрел или очередь."""
    optics: Annotated[int, Whole(0, 100)] = 0
    """The rating of its sight, which worsens the penalty for a fast target.
    ru: Оптика | Рейтинг прицела. Он усиливает штраф за быструю цель."""
    capacity: Annotated[int, Whole(1, 1_000_000)] | None = None
    """The rounds in a full load. Without this or `loaded`, rounds are not counted.
    ru: Ёмкость | Патронов в полном заряде. Без него и `loaded` патроны не считаются."""
    loaded: Rounds | None = None
    """The rounds in it now. Without it, a full load.
    ru: Заряжено | Сколько в нём сейчас патронов. По умолчанию полный заряд."""
    spare: Rounds | None = None
    """The rounds carried for reloading. Without it, they never run out.
    ru: Запас | Патроны для перезарядки. Без значения они не кончаются."""
    eject_cost: StepCost = RELOAD_STEP_COST
    """The IP to eject the old load.
    ru: Выброс заряда | Сколько ИН нужно, чтобы выбросить старый заряд."""
    load_cost: StepCost = RELOAD_STEP_COST
    """The IP to put in a new load, from where the fighter keeps it.
    ru: Установка заряда | Сколько ИН нужно, чтобы достать и установить новый заряд."""
    make_ready_cost: StepCost = RELOAD_STEP_COST
    """The IP to make it ready to fire.
    ru: Приведение в готовность | Сколько ИН нужно, чтобы подготовить оружие к стрельбе."""
    next_reload_step: ReloadStep | None = None
    """The step that an unfinished reload has come to. It cannot fire until that is done.
    ru: Следующий шаг перезарядки | Шаг, на котором остановилась перезарядка. До её конца стрелять
    нельзя."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.damage is None and self.sample is None:
            raise _missing(_NO_DAMAGE, "damage", _OR_SAMPLE)
        if self.effective_range is not None:
            if not self.effective_range.amount:
                raise Misfit(Invalid(_NO_RANGE, "effectiveRange", _ABOVE_0))
            if self.dispersion is None:
                raise _missing(_NO_DISPERSION, "dispersion", _UP_TO(most=100))
        elif self._is_meant_to_fire:
            raise _missing(_NO_RANGE, "effectiveRange", _ABOVE_0)
        if self.capacity and self.loaded and self.loaded > self.capacity:
            raise Misfit(Invalid(_OVERFULL, "loaded", _UP_TO(most=self.capacity)))
        return self

    @property
    def _is_meant_to_fire(self) -> bool:
        counted = self.dispersion is not None or self.rounds is not None
        return counted or bool(self.rate_of_fire) or self.sample in _SAMPLE_GUNS

    @property
    def title(self) -> Words:
        """What a ruling calls it. A sample with no name of its own is not called by its id."""
        return SAMPLE_WORDS[self.sample] if self.sample and self.name == self.id else self.name

    @property
    def is_gun(self) -> bool:
        return self.effective_range is not None

    @property
    def rounds(self) -> int | None:
        """The rounds in it, or None if they are not counted."""
        return self.capacity if self.loaded is None else self.loaded


class Armor(Model):
    """One layer of armor. Layers add up."""

    rating: Rating | None = None
    """What it takes off damage. Give this or `sample`.
    ru: Рейтинг | Сколько она снимает с повреждений. Укажите это или `sample`."""
    sample: ArmorSample | None = None
    """The sample armor whose assumed rating it has, if it gives no `rating`.
    ru: Образец | Типовая броня, чей рейтинг берётся, если нет `rating`."""
    zones: Zones = ()
    """The zones that it covers. With none, the whole body.
    ru: Зоны | Закрытые зоны. Без списка — всё тело."""

    @model_validator(mode="after")
    def _has_a_rating(self) -> Self:
        if self.rating is None and self.sample is None:
            raise _missing(_NO_RATING, "rating", _OR_SAMPLE)
        return self


def _missing(words: Text, field: str, accepted: Words) -> Misfit:
    return Misfit(Refusal(Code.MISSING_FIELD, words, field=field, accepted=accepted))


_NO_DAMAGE = Text("A weapon needs its damage.", "Для оружия нужно указать повреждения.")
_NO_RATING = Text("Armor needs its rating.", "Для брони нужно указать рейтинг.")
_NO_DISPERSION = Text("A gun needs its dispersion.", "Для стрельбы нужно указать рассеяние.")
_NO_RANGE = Text(
    "A gun needs its effective range.", "Для стрельбы нужна дистанция эффективного огня."
)
_OVERFULL = Text("That is more than the gun holds.", "Столько патронов в оружие не помещается.")
_OR_SAMPLE = Text(
    "a whole number from 0 to 1000, or the field sample",
    "целое число от 0 до 1000 либо поле sample",
)
_ABOVE_0 = Text("a distance above 0", "расстояние больше 0")
_UP_TO = Text("a whole number from 0 to {most}", "целое число от 0 до {most}")
