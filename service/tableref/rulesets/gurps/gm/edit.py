"""The GM sets a combatant's state by hand."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.combatant import Effects
from tableref.core.errors import Invalid, Refusal
from tableref.core.events import Fact
from tableref.core.model import (
    Bonus,
    CombatantId,
    Flag,
    Id,
    Location,
    Model,
    Whole,
    at_most,
    camel,
    real,
)
from tableref.core.reading import read
from tableref.core.record import Outcome, record
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import MOST_LAYERS, Armor
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, MOST_SHOCK, Condition, NumbPart
from tableref.rulesets.gurps.state.sheet import Encumbrance, Score
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.suppression import MOST_FUSES, Fuse
from tableref.rulesets.gurps.state.traits import OwnAttribute, Skill, Trait
from tableref.rulesets.gurps.state.vehicle import Vehicle
from tableref.rulesets.gurps.state.weapon import MOST_FUSE, MOST_SPARE, Readiness, Weapon

EDITED = Fact("edited", Text("The GM changes {name}.", "Ведущий вносит изменения: {name}."))


class WeaponEdit(Model):
    """A change to a weapon, in all its modes. Its skill and damage change only in the one named."""

    id: Id
    """Which weapon.
    ru: ID | Какое оружие."""
    skill: SkillOrLevel | None = None
    """The level that this mode is used at, or the name of the combatant's skill.
    ru: Навык | Уровень владения этим режимом или название навыка участника."""
    damage: Damage | None = None
    """The damage of this mode, as for one whose sheet gives none that can be read.
    ru: Повреждения | Повреждения этого режима, например если на листе их не удалось прочесть."""
    readiness: Readiness | None = None
    """Where it is now.
    ru: Готовность | Где оно теперь."""
    loaded: Annotated[int, Whole(0, MOST_SHOTS)] | None = None
    """The rounds in it now.
    ru: Заряжено | Сколько в нём сейчас зарядов."""
    spare: Annotated[int, Whole(0, MOST_SPARE)] | None = None
    """The rounds carried for it now, or how many more like it if it is thrown.
    ru: Запас | Сколько теперь запасных зарядов, а для метательного оружия — таких же при себе."""
    rated_st: Annotated[int, Whole(1, 100_000)] | None = None
    """The ST of a bow or crossbow itself.
    ru: Собственная ST | ST самого лука или арбалета."""
    malf: Annotated[int, Whole(3, 19)] | None = None
    """The attack roll from which it malfunctions.
    ru: Порог отказа | При таком или большем броске атаки оружие отказывает."""
    fuse: Annotated[int, Whole(0, MOST_FUSE)] | None = None
    """The seconds that its fuse burns.
    ru: Запал | Сколько секунд горит запал."""
    fixed: Flag = False
    """Whether any malfunction is over.
    ru: Исправно | Отказ оружия устранён."""


@record
class EditOutcome(Outcome):
    """What an edit changed."""

    changed: list[str]
    """The names of the fields that are now different."""
    any_change: bool
    """Whether there are any.
    ru: Есть изменения | Изменилось ли хоть что-то."""

    odds_over = ("any_change",)


@GURPS.action(
    "edit",
    Text("Edit a combatant", "Правка участника"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": [{"id": "bob"}],
        "action": {"target": "bob", "currentHp": 4, "posture": "KNEELING"},
    },
)
class Edit(Action):
    """Set a combatant's state outright, with no rule run and no roll. What is left out stays as
    it is, and a list replaces the whole list. No statistic follows another, so a new ST leaves HP
    alone, but points left never exceed a new maximum.
    ru: Прямая правка участника, без правил и бросков. Что не указано, не меняется; список
    заменяется целиком."""

    target: CombatantId
    """Who is changed.
    ru: Цель | Кого изменить."""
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
    weapons: Annotated[tuple[WeaponEdit, ...], at_most(200)] = ()
    """Changes to some of the weapons. The others stay.
    ru: Оружие | Изменения части оружия. Остальное не меняется."""
    add_weapons: Annotated[tuple[Weapon, ...], at_most(200)] = ()
    """Weapons that they gain.
    ru: Добавить оружие | Оружие, которое участник получает."""
    fuses: Annotated[tuple[Fuse, ...], at_most(MOST_FUSES)] | None = None
    """All their grenades whose fuses are burning.
    ru: Горящие запалы | Все гранаты участника с горящим запалом."""
    ends_aim: Flag = False
    """Whether any aim is lost.
    ru: Сбивает прицел | Прицел теряется."""

    def resolve(self, play: Play) -> EditOutcome:
        who = play[self.target]
        changes = {name: value for name in _AS_GIVEN if (value := getattr(self, name)) is not None}
        changes["weapons"] = self._weapons(who)
        if self.hp is not None:
            changes.setdefault("current_hp", min(who.current_hp, self.hp))
        if self.fp is not None:
            changes.setdefault("current_fp", min(who.current_fp, self.fp))
        if self.ends_aim:
            changes["aim"] = None
        if self.conditions is not None and Condition.STUNNED not in self.conditions:
            changes["stun_penalty"] = 0
        if self.conditions is not None and Condition.UNCONSCIOUS not in self.conditions:
            changes.update(failed_to_wake=False, knocked_out=False)
        if self.current_hp is not None and not who.current_hp <= self.current_hp <= 0:
            changes["stays_awake"] = False
        if self.crippled is not None:
            changes["recoveries"] = tuple(r for r in who.recoveries if r.location in self.crippled)
        _require_valid(who.but(**changes))
        play.emit(EDITED, who.id, **changes)
        changed = [camel(name) for name, value in changes.items() if getattr(who, name) != value]
        return EditOutcome(changed=changed, any_change=bool(changed))

    def summary(self, play: Play, outcome: EditOutcome) -> Words:
        return (EDITED.text if outcome.any_change else _SAME)(name=play[self.target].name)

    def _weapons(self, who: Combatant) -> tuple[Weapon, ...]:
        weapons = who.weapons
        for place, edit in enumerate(self.weapons):
            item = find_weapon(who, edit.id, f"action.weapons[{place}].id")
            if edit.loaded is not None and item.shots and edit.loaded > item.shots.full:
                most = _UP_TO(most=item.shots.full)
                raise Invalid(_OVER_FULL, f"action.weapons[{place}].loaded", most)
            weapons = tuple(_edited(w, item, edit) if w.is_part_of(item) else w for w in weapons)
        return (*weapons, *self.add_weapons)


def _edited(mode: Weapon, item: Weapon, edit: WeaponEdit) -> Weapon:
    for name in ("spare", "rated_st", "malf", "fuse"):
        value = getattr(edit, name)
        if value is not None and (getattr(mode, name) is not None or mode.id == item.id):
            mode = mode.but(**{name: value})
    if mode.id == item.id:
        mode = mode.but(skill=edit.skill or mode.skill, damage=edit.damage or mode.damage)
    loaded = mode.loaded
    if edit.loaded is not None and (loaded is not None or mode.id == item.id):
        loaded = min(edit.loaded, mode.shots.full) if mode.shots else edit.loaded
    return mode.but(
        readiness=edit.readiness or mode.readiness,
        loaded=loaded,
        stoppage=None if edit.fixed else mode.stoppage,
    )


def _require_valid(who: Combatant) -> None:
    try:
        read(Combatant, who.model_dump(mode="json"))
    except Refusal as refusal:
        field = refusal.field or ""
        refusal.field = "action.addWeapons" if field.startswith("weapons") else f"action.{field}"
        raise


_AS_GIVEN = [name for name in Edit.model_fields if name in Combatant.model_fields]
_SAME = Text("{name} is unchanged.", "{name}: без изменений.")
_OVER_FULL = Text("The weapon does not hold so many.", "Столько в оружие не помещается.")
_UP_TO = Text("at most {most}", "не более {most}")
