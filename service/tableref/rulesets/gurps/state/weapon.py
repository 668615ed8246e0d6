"""Weapons. Each way of using one is an entry of its own, as on a character sheet."""

from enum import auto
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from tableref.core.errors import Invalid, Misfit
from tableref.core.model import Choice, Flag, Id, Keyed, Model, Name, Whole, at_most
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import MinimumSt
from tableref.rulesets.gurps.notation.ranged import (
    MOST_SHOTS,
    Accuracy,
    Bulk,
    Range,
    RateOfFire,
    Recoil,
    Shots,
)
from tableref.rulesets.gurps.state.melee_stats import MeleeStats
from tableref.rulesets.gurps.state.per_use import PerUse
from tableref.rulesets.gurps.state.riders import AttackRider

MOST_SPARE = 1_000_000
MOST_FUSE = 100_000


class Readiness(Choice):
    """Where a weapon is: in hand and ready, in hand but unready, put away, on the ground, or in
    pieces."""

    READY = auto()
    """ru: Наготове"""
    UNREADY = auto()
    """ru: Не готово"""
    STOWED = auto()
    """ru: Убрано"""
    DROPPED = auto()
    """ru: На земле"""
    BROKEN = auto()
    """ru: Сломано"""


class Malfunction(Choice):
    """What goes wrong with a gun or grenade. A `DUD` is a grenade that never goes off, and an
    `EXPLOSION` destroys the weapon."""

    MISFIRE = auto()
    """ru: Осечка"""
    JAM = auto()
    """ru: Заклинивание"""
    MECHANICAL = auto()
    """ru: Поломка"""
    DUD = auto()
    """ru: Отказ запала"""
    EXPLOSION = auto()
    """ru: Разрыв оружия"""


class Stoppage(Model):
    """A malfunction that keeps a weapon from firing until it is fixed."""

    kind: Malfunction
    """What is wrong.
    ru: Вид | Что не так."""
    readies: Annotated[int, Whole(0, 10)] = 0
    """The Ready maneuvers spent on the next try at fixing it.
    ru: Подготовки | Сколько манёвров подготовки потрачено на очередную попытку починки."""


class AreaShape(Choice):
    """A cone that spreads from the attacker, or a circle round the point of aim."""

    CONE = auto()
    """ru: Конус"""
    CIRCLE = auto()
    """ru: Круг"""


class AreaOfEffect(Model):
    """The ground that an attack fills."""

    shape: AreaShape
    """A cone or a circle.
    ru: Форма | Конус или круг."""
    yards: Annotated[int, Whole(1, 100_000)] | None = None
    """A circle's radius, by default 2, or a cone's width at the weapon's maximum range. Without
    both, a cone is a yard wide for each yard of distance.
    ru: Размер, ярдов | Радиус круга (по умолчанию 2) или ширина конуса на предельной дальности
    оружия. Без них конус расширяется на ярд с каждым ярдом."""
    dissipates: Flag = False
    """Whether damage is divided by the cone's width there, or by the yards from the center.
    ru: Рассеивается | Повреждения делятся на ширину конуса в этом месте или на число ярдов от
    центра."""


def _full_load(given: dict[str, Any]) -> int | None:
    shots: Shots | None = given.get("shots")
    return shots.full if shots else None


class Weapon(MeleeStats, Keyed):
    """One mode of a weapon. It is a melee weapon if it has a reach, and otherwise a ranged one."""

    name: Name = Field(default_factory=lambda given: given.get("id"))
    """What summaries call it. Defaults to the id.
    ru: Название | Как его называют в итогах. По умолчанию id."""
    item: Id | None = None
    """Modes with the same item are one object: they are drawn and dropped together, and those
    that hold ammunition share it.
    ru: Предмет | Режимы с общим предметом — одна вещь: их достают и роняют вместе, и боезапас у них
    общий."""
    skill: SkillOrLevel | None = None
    """The level it is used at, or the name of the combatant's skill.
    ru: Навык | Уровень владения или название навыка участника."""
    damage: Damage | None = None
    """Its damage. Without any it cannot attack.
    ru: Повреждения | Без повреждений оружие не может атаковать."""
    follow_up: Damage | None = None
    """Damage that follows a hit, such as a poison or a flame.
    ru: Сопутствующие | Повреждения, следующие за попаданием, например яд или пламя."""
    damage_per_energy: Flag = False
    """Whether `damage` is for each point of energy, as a missile spell's is. With no casting, an
    attack deals that of one point.
    ru: За единицу энергии | Повреждения указаны за каждую единицу энергии, как у
    заклинаний-снарядов. Без сотворения атака наносит повреждения одной единицы."""
    spell: Id | None = None
    """The spell that it is the attack of. It is used only when named, and `cast` pays for it.
    ru: Заклинание | Заклинание, атакой которого оно служит. Применяется, только если его назвать,
    а энергию тратит действие `cast`."""
    riders: Annotated[tuple[AttackRider, ...], at_most(10)] = ()
    """Afflictions, poisons and bindings that come with a hit.
    ru: Воздействия | Воздействия, яды и путы, которые несёт попадание."""
    per_use: PerUse | None = None
    """The FP and the time that each attack with it costs.
    ru: Цена атаки | Сколько FP и времени стоит каждая атака этим оружием."""
    st: MinimumSt | None = None
    """The ST that it needs. Each point short is -1 to hit.
    ru: Необходимая ST | Необходимая ST. Каждая недостающая единица даёт −1 к попаданию."""
    readiness: Readiness = Readiness.READY
    """Whether it can be used now.
    ru: Готовность | Можно ли им сейчас воспользоваться."""
    natural: Flag = False
    """Whether it is part of the body, and so cannot be dropped.
    ru: Природное | Это часть тела, и уронить его нельзя."""

    acc: Accuracy | None = None
    """Its Acc. Without one, 0.
    ru: Точность | Точность оружия. По умолчанию 0."""
    range: Range | None = None
    """Its range. Without one, it has no limit.
    ru: Дальность | Без значения дальность не ограничена."""
    rof: RateOfFire | None = None
    """Its rate of fire. Without one, 1.
    ru: Скорострельность | Выстрелов за ход. По умолчанию 1."""
    shots: Shots | None = None
    """How many rounds it holds.
    ru: Боезапас | Сколько зарядов оно вмещает."""
    loaded: Annotated[int, Whole(0, MOST_SHOTS)] | None = Field(default_factory=_full_load)
    """The rounds in it now. Defaults to a full load; with no `shots`, none are counted.
    ru: Заряжено | Сколько в нём сейчас зарядов. По умолчанию полный боезапас; без `shots` они не
    считаются."""
    spare: Annotated[int, Whole(0, MOST_SPARE)] | None = None
    """The rounds carried for reloading it or, if it is thrown, how many more like it are carried.
    Without a number, they are not counted.
    ru: Запас | Сколько зарядов есть для перезарядки, а для метательного оружия — сколько ещё таких
    же при себе. Без числа запас не считается."""
    rated_st: Annotated[int, Whole(1, 100_000)] | None = None
    """The ST of a bow or crossbow itself. Damage and range that go by ST use it, not the user's.
    ru: Собственная ST | ST самого лука или арбалета. Повреждения и дальность считаются по ней, а не
    по ST стрелка."""
    malf: Annotated[int, Whole(3, 19)] | None = None
    """An attack roll of this or more is a malfunction, so 19 is never. Without it, the setting
    `defaultMalf` counts for a gun or grenade.
    ru: Порог отказа | Malf.: при таком или большем броске атаки оружие отказывает, 19 — никогда. По
    умолчанию для огнестрельного оружия и гранат действует настройка `defaultMalf`."""
    revolver: Flag = False
    """Whether it is a revolver, which fires again after a misfire.
    ru: Револьвер | Это револьвер: после осечки он стреляет дальше."""
    may_explode: Flag = False
    """Whether the worst malfunction blows it up, as it may a weapon of TL3 or TL4.
    ru: Может разорваться | При худшем отказе оружие разрывается, как бывает на TL3 и TL4."""
    stoppage: Stoppage | None = None
    """A malfunction that has not been fixed.
    ru: Отказ | Неустранённый отказ оружия."""
    bulk: Bulk | None = None
    """Its Bulk. Without one, 0.
    ru: Габарит | Штраф за громоздкость. По умолчанию 0."""
    rcl: Recoil | None = None
    """Its recoil. Without one, 1.
    ru: Отдача | Отдача оружия. По умолчанию 1."""
    variable_scope: Flag = False
    """Whether its scope gives +1 a second. A fixed one gives nothing until aimed in full.
    ru: Переменный прицел | Прицел даёт +1 за секунду. Постоянный ничего не даёт до полного
    прицеливания."""
    fuse: Annotated[int, Whole(0, MOST_FUSE)] | None = None
    """Seconds until it goes off, which makes it a grenade: it does no harm by hitting. A thrown
    weapon with explosive damage is one too.
    ru: Запал | Секунд до взрыва. Это делает оружие гранатой, которая не ранит самим попаданием.
    Метательное оружие со взрывными повреждениями — тоже граната."""
    blockable: Flag | None = None
    """Whether what it shoots can be blocked. Without it, that is so if its damage or range goes
    by ST, or it is impaling and has no recoil.
    ru: Можно блокировать | Его снаряды можно блокировать. По умолчанию так, если повреждения или
    дальность зависят от ST либо оно проникающее и без отдачи."""
    small: Flag = False
    """Whether it is as small as a knife, and so harder to parry when thrown.
    ru: Малое | Оружие размером с нож: в полёте его труднее парировать."""
    area: AreaOfEffect | None = None
    """The cone or circle that it fills, if it is a ranged weapon that strikes all who are there.
    ru: Область | Конус или круг, в котором дистанционное оружие поражает всех."""
    needs_no_roll: Flag = False
    """Whether a ranged attack is on target with no roll, as an aura or an emanation is. The target
    may still defend.
    ru: Без броска | Дистанционная атака идёт в цель без броска, как аура или эманация. Цель всё же
    может защищаться."""

    @field_validator("loaded")
    @classmethod
    def _null_is_a_full_load(cls, loaded: int | None, info: ValidationInfo) -> int | None:
        return _full_load(info.data) if loaded is None else loaded

    @field_validator("area")
    @classmethod
    def _is_fired(cls, area: AreaOfEffect | None, info: ValidationInfo) -> AreaOfEffect | None:
        if area and info.data.get("reach"):
            raise Misfit(Invalid(_NOT_IN_MELEE, accepted=_A_RANGE))
        damages = (info.data.get("damage"), info.data.get("follow_up"))
        if area and (info.data.get("fuse") is not None or any(d and d.explodes for d in damages)):
            raise Misfit(Invalid(_NO_EXPLOSIVE, accepted=_ONE_OR_THE_OTHER))
        return area

    @field_validator("needs_no_roll")
    @classmethod
    def _is_ranged(cls, needs_no_roll: bool, info: ValidationInfo) -> bool:
        if needs_no_roll and info.data.get("reach"):
            raise Misfit(Invalid(_ROLLED_IN_MELEE, accepted=_A_RANGE))
        return needs_no_roll

    @property
    def in_hand(self) -> bool:
        return not self.natural and self.readiness in (Readiness.READY, Readiness.UNREADY)

    @property
    def thrown(self) -> bool:
        return self.shots is not None and self.shots.thrown

    @property
    def shoots_slowly(self) -> bool:
        """Whether its missiles can be blocked."""
        if self.blockable is not None or self.damage is None:
            return bool(self.blockable)
        by_st = self.damage.muscle or (self.range and self.range.times_st)
        return bool(by_st) or (self.damage.type is DamageType.IMPALING and self.rcl is None)

    @property
    def explosive(self) -> Damage | None:
        """Its damage or follow-up, whichever explodes."""
        for damage in (self.damage, self.follow_up):
            if damage and damage.explodes:
                return damage
        return None

    def driving_st(self, users: int) -> int:
        """The ST that its damage and range go by."""
        return self.rated_st or users

    def is_part_of(self, other: "Weapon") -> bool:
        """Whether the two modes are of one object."""
        return (self.item or self.id) == (other.item or other.id)


_NOT_IN_MELEE = Text("A cone or area is a ranged attack.", "Конус и область — дистанционные атаки.")
_ROLLED_IN_MELEE = Text(
    "Only a ranged attack can do without a roll.", "Без броска бывает только дистанционная атака."
)
_A_RANGE = Text("a weapon with `range` in place of `reach`", "оружие с `range` вместо `reach`")
_NO_EXPLOSIVE = Text(
    "An explosion has its own reach, and takes no `area`.",
    "У взрыва свой радиус, и `area` ему не задают.",
)
_ONE_OR_THE_OTHER = Text(
    "either `area`, or a fuse or explosive damage", "либо `area`, либо запал или повреждения взрыва"
)
