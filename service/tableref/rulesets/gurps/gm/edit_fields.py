"""The fields of `edit` that set the combatant's field of the same name."""

from typing import Annotated, Any

from pydantic import Field, create_model
from pydantic.fields import FieldInfo

from tableref.core.combatant import Effects
from tableref.core.docstrings import field_docs
from tableref.core.model import (
    Bonus,
    Location,
    Model,
    Whole,
    at_most,
    real,
)
from tableref.rulesets.gurps.state.armor import MOST_LAYERS, Armor
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, MOST_SHOCK, Condition, NumbPart
from tableref.rulesets.gurps.state.sheet import Encumbrance, Score
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.suppression import MOST_FUSES, Fuse
from tableref.rulesets.gurps.state.traits import OwnAttribute, Skill, Trait
from tableref.rulesets.gurps.state.vehicle import Vehicle


class _Described(Model):
    """Those whose description differs from the combatant's own."""

    st: Annotated[int, Whole(0, 100_000)] | None = None
    """Strength.
    ru: ST | Сила."""
    dx: Score | None = None
    """Dexterity.
    ru: DX | Ловкость."""
    iq: Score | None = None
    """Intelligence.
    ru: IQ | Интеллект."""
    ht: Score | None = None
    """Health.
    ru: HT | Здоровье."""
    hp: Annotated[int, Whole(1, 1_000_000)] | None = None
    """Hit Points when unhurt.
    ru: HP | Единицы жизни без ранений."""
    fp: Score | None = None
    """Fatigue Points when rested.
    ru: FP | Единицы усталости после отдыха."""
    will: Score | None = None
    """Will.
    ru: Воля | Сила воли."""
    per: Score | None = None
    """Perception.
    ru: Восприятие | Способность замечать."""
    basic_speed: Annotated[float, real(0, 999)] | None = None
    """Basic Speed.
    ru: Базовая скорость | Определяет очерёдность ходов и Уклонение."""
    basic_move: Annotated[int, Whole(0, 100_000)] | None = None
    """Basic Move, before encumbrance.
    ru: Базовое движение | Базовое движение без учёта нагрузки."""
    sm: Bonus | None = None
    """Size Modifier.
    ru: SM | Модификатор размера."""
    dodge_bonus: Bonus | None = None
    """Any bonus to Dodge other than from Combat Reflexes or a shield.
    ru: Бонус к уклонению | Любой бонус к Уклонению, кроме Боевых рефлексов и щита."""
    parry_bonus: Bonus | None = None
    """The same for every Parry.
    ru: Бонус к парированию | То же для каждого Парирования."""
    block_bonus: Bonus | None = None
    """The same for every Block.
    ru: Бонус к блоку | То же для каждого Блока."""
    traits: Annotated[tuple[Trait, ...], at_most(100)] | None = None
    """All advantages and disadvantages.
    ru: Черты | Все преимущества и недостатки."""
    skills: Annotated[tuple[Skill, ...], at_most(1000)] | None = None
    """All skills and techniques.
    ru: Навыки | Все навыки и техники."""
    attributes: Annotated[tuple[OwnAttribute, ...], at_most(100)] | None = None
    """All further scores, such as senses.
    ru: Другие атрибуты | Все прочие значения, например чувства."""
    effects: Effects | None = None
    """Blessings, curses and anything else that modifies rolls.
    ru: Эффекты | Благословения, проклятия и всё прочее, что влияет на броски."""
    current_hp: Annotated[int, Whole(LOWEST_POINTS, 1_000_000)] | None = None
    """Hit Points left.
    ru: Текущие HP | Оставшиеся единицы жизни."""
    current_fp: Annotated[int, Whole(LOWEST_POINTS, 999)] | None = None
    """Fatigue Points left.
    ru: Текущие FP | Оставшиеся единицы усталости."""
    shock: Annotated[int, Whole(0, MOST_SHOCK)] | None = None
    """Shock, as a positive number.
    ru: Шок | Штраф за шок, положительным числом."""
    posture: Posture | None = None
    """How they stand or lie.
    ru: Положение тела | Стоит участник, сидит или лежит."""
    encumbrance: Encumbrance | None = None
    """The load carried.
    ru: Нагрузка | Тяжесть ноши."""
    conditions: Annotated[tuple[Condition, ...], at_most(50)] | None = None
    """All the states that they are in.
    ru: Состояния | Все состояния участника."""
    crippled: Annotated[tuple[Location, ...], at_most(100)] | None = None
    """The ids of all crippled parts.
    ru: Покалечено | Id всех покалеченных частей тела."""
    destroyed: Annotated[tuple[Location, ...], at_most(100)] | None = None
    """The ids of all parts that are lost for good.
    ru: Уничтожено | Id всех частей тела, потерянных навсегда."""
    numb: Annotated[tuple[NumbPart, ...], at_most(100)] | None = None
    """All parts that are crippled only for a while.
    ru: Онемело | Все части тела, отказавшие на время."""
    armor: Annotated[tuple[Armor, ...], at_most(MOST_LAYERS)] | None = None
    """All layers of DR.
    ru: Броня | Все слои DR."""
    vehicle: Vehicle | None = None
    """A vehicle's statistics, and who is aboard.
    ru: Транспорт | Характеристики транспорта и те, кто в нём."""
    fuses: Annotated[tuple[Fuse, ...], at_most(MOST_FUSES)] | None = None
    """All their grenades whose fuses are burning.
    ru: Горящие запалы | Все гранаты участника с горящим запалом."""


def _optional(field: FieldInfo) -> Any:
    """Its type and bounds, without its default. A union needs the bounds in one hashable object."""
    bounds: Any = Field()
    bounds.metadata = list(field.metadata)
    return Annotated[field.annotation, bounds] | None


def _as_the_combatant_has_them() -> Any:
    """All the others, so that a field is editable from the day that a combatant gains it."""
    skipped = {"id", "weapons", *_Described.model_fields}
    fields: dict[str, Any] = {
        name: (_optional(field), None)
        for name, field in Combatant.model_fields.items()
        if name not in skipped
    }
    model = create_model("WholeFields", __base__=_Described, __module__=__name__, **fields)
    docs = field_docs(Combatant)
    model.__field_docs__ = {name: docs[name] for name in fields}  # type: ignore[attr-defined]
    return model


WholeFields = _as_the_combatant_has_them()
