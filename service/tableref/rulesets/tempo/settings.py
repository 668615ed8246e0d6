"""Defaults of ours for all that the text leaves out. None of them is the author's."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.dice import ONE_DIE, THREE_DICE, Dice
from tableref.core.distance import Meters
from tableref.core.errors import Invalid, Misfit, require_unique
from tableref.core.model import Bonus, Choice, Flag, Location, Model, Whole, at_most, camel
from tableref.core.text import Text

TORSO = "TORSO"
# Exact odds go through every total of a roll, once for each fighter.
MOST_PIPS = 200

Penalty = Annotated[int, Whole(-100, 0)]
Rating = Annotated[int, Whole(0, 1000)]
Positive = Annotated[int, Whole(1, 1000)]


class ZoneKind(Choice):
    """What a zone is to a called attack: the body, a limb, a vulnerable spot, or a tiny one."""

    BODY = auto()
    """ru: Основная зона"""
    LIMB = auto()
    """ru: Конечность"""
    VULNERABLE = auto()
    """ru: Уязвимая зона"""
    TINY = auto()
    """ru: Крайне малая зона"""


class Zone(Model):
    """A part of the body that can be aimed at."""

    id: Location
    """What actions, wounds and armor call it.
    ru: ID | Как зону называют действия, раны и броня."""
    kind: ZoneKind
    """How hard it is to hit, and what a hit there does.
    ru: Вид | Насколько трудно в неё попасть и что даёт попадание."""


_HUMAN_ZONES = (
    Zone(id=TORSO, kind=ZoneKind.BODY),
    Zone(id="HEAD", kind=ZoneKind.VULNERABLE),
    Zone(id="EYE", kind=ZoneKind.TINY),
    *(Zone(id=id, kind=ZoneKind.LIMB) for id in ("RIGHT_ARM", "LEFT_ARM", "RIGHT_LEG", "LEFT_LEG")),
)


class LightingModifiers(Model):
    """What each grade of lighting gives to a search or an attack."""

    reduced: Penalty = -1
    """Early dusk, or dappled shade.
    ru: Ухудшенное | Ранние сумерки или пятнистая тень."""
    partial: Penalty = -3
    """A bright moon, or a lit street.
    ru: Частичное | Яркая луна или освещённая улица."""
    dim: Penalty = -6
    """Ordinary moonlight, or a far lamp.
    ru: Слабое | Обычная луна или далёкий фонарь."""
    almost_none: Penalty = -9
    """Starlight, or a shuttered room.
    ru: Почти отсутствует | Свет звёзд или комната с закрытыми ставнями."""


class TransparencyModifiers(Model):
    """What each grade of transparency gives to a search or an attack."""

    reduced: Penalty = -1
    """Haze, dust or drizzle.
    ru: Ухудшенная | Дымка, пыль или морось."""
    impaired: Penalty = -3
    """Rain, snow, smoke or thin fog.
    ru: Заметно нарушенная | Дождь, снег, дым или лёгкий туман."""
    low: Penalty = -6
    """A downpour, a smoke screen, or a target under water.
    ru: Низкая | Ливень, дымовая завеса или цель под водой."""
    very_low: Penalty = -9
    """A blizzard, the thickest fog or smoke, or glare on water.
    ru: Крайне низкая | Метель, самый густой туман или дым, блики на воде."""


class ConcealmentModifiers(Model):
    """What each grade of concealment gives to a search or a called shot."""

    slight: Penalty = -1
    """In grass or snow, or behind a net.
    ru: Незначительная | В траве, в снегу или за сеткой."""
    partial: Penalty = -3
    """A limb shows.
    ru: Частичная | Видна конечность."""
    heavy: Penalty = -6
    """A head's worth shows.
    ru: Сильная | Видна часть размером с голову."""
    almost_total: Penalty = -9
    """The eyes show.
    ru: Почти полная | Видны глаза."""


class DistinctnessModifiers(Model):
    """What each grade of difference from the background gives to a search."""

    glaring: Bonus = 6
    """Hard to overlook.
    ru: Бросается в глаза | Трудно не заметить."""
    stands_out: Bonus = 3
    """Plainly unlike the background.
    ru: Выделяется | Явно отличается от фона."""
    blends_in: Bonus = -3
    """Like the background.
    ru: Не выделяется | Похоже на фон."""
    near_identical: Bonus = -6
    """All but the same as the background.
    ru: Почти сливается с фоном | Почти не отличается от фона."""
    drowned_out: Bonus = -9
    """Lost in the background.
    ru: Теряется на фоне | Неотличимо от фона."""


class SampleDamage(Model):
    """The damage of a weapon that names a `sample` and gives none of its own."""

    knife: Rating = 3
    """A knife.
    ru: Нож | Повреждения ножа."""
    sword: Rating = 5
    """A sword.
    ru: Меч | Повреждения меча."""
    pistol: Rating = 5
    """A pistol.
    ru: Пистолет | Повреждения пистолета."""
    submachine_gun: Rating = 5
    """A submachine gun.
    ru: Пистолет-пулемёт | Повреждения пистолета-пулемёта."""
    rifle: Rating = 8
    """A rifle.
    ru: Винтовка | Повреждения винтовки."""


class SampleArmor(Model):
    """The rating of armor that names a `sample` and gives none of its own."""

    light: Rating = 2
    """Light armor.
    ru: Лёгкая | Рейтинг лёгкой брони."""
    medium: Rating = 4
    """Medium armor.
    ru: Средняя | Рейтинг средней брони."""
    heavy: Rating = 6
    """Heavy armor.
    ru: Тяжёлая | Рейтинг тяжёлой брони."""


def graded(values: Model, grade: Choice) -> int:
    """The value that a setting has for a grade. The normal grade has none, and gives 0."""
    return int(getattr(values, grade.lower(), 0))


class Settings(Model):
    """Values to use in place of the assumed defaults."""

    test_dice: Dice = THREE_DICE
    """The dice that are added to skill and modifiers to make a test result.
    ru: Кубики теста | Кубики, которые в сумме с навыком и модификаторами дают РТ."""
    success_level_step: Positive = 3
    """How many points of test result above 15 make each further success level.
    ru: Шаг успешности | Сколько единиц РТ сверх 15 дают каждую следующую ступень успешности."""
    ordinary_skill: Rating = 4
    """The level of a skill that a fighter does not give.
    ru: Обычный навык | Уровень навыка, который у бойца не указан."""
    ordinary_training: Rating = 3
    """The training of a fighter who does not give it.
    ru: Обычная Тренировка | Тренировка бойца, у которого она не указана."""
    ordinary_personality: Rating = 3
    """The personality of a fighter who does not give it.
    ru: Обычная Личность | Личность бойца, у которого она не указана."""
    ordinary_toughness: Positive = 3
    """The toughness of a fighter who does not give it.
    ru: Обычная стойкость | Стойкость бойца, у которого она не указана."""
    fist_damage: Rating = 1
    """The damage of an unarmed blow.
    ru: Повреждения кулака | Повреждения удара без оружия."""
    damage_per_success_level: Rating = 1
    """What each success level after the first adds to damage.
    ru: Повреждения за успешность | Что каждая ступень успешности после первой добавляет к
    повреждениям."""
    wound_penalty: Penalty = -1
    """What each wound gives to every test.
    ru: Штраф за рану | Что каждая рана даёт ко всем тестам."""
    death_multiple: Positive = 2
    """A fighter dies when wounds exceed this many times their training.
    ru: Множитель смерти | Боец погибает, когда ран больше его Тренировки, умноженной на это
    число."""
    out_of_stance_penalty: Penalty = -3
    """The modifier on the next test of a fighter who is out of stance and does not compensate.
    After a combo the text's own −3 holds.
    ru: Штраф вне положения атаки | Модификатор следующего теста бойца вне положения атаки, без
    компенсации. После связки действует −3 из правил."""
    zones: Annotated[tuple[Zone, ...], at_most(50, at_least=1)] = _HUMAN_ZONES
    """The zones of a body. One must be `TORSO`.
    ru: Зоны | Зоны тела. Одна из них должна быть `TORSO`."""
    sample_damage: SampleDamage = SampleDamage()
    """The damage of the sample weapons.
    ru: Повреждения типового оружия | Повреждения типового оружия."""
    sample_armor: SampleArmor = SampleArmor()
    """The ratings of the sample armor.
    ru: Рейтинги типовой брони | Рейтинги типовой брони."""

    initiative_base: Rating = 9
    """The IP that everyone gets each round, before the dice and their own bonus.
    ru: Основа инициативы | ИН, которые каждый получает на раунд, без кубиков и своего бонуса."""
    initiative_dice: Dice = ONE_DIE
    """The dice that are added to each round's IP.
    ru: Кубики инициативы | Кубики, которые прибавляются к ИН каждого раунда."""
    tiebreak_dice: Dice = THREE_DICE
    """The dice, rolled as a round starts, that decide who goes first of those with equal IP.
    ru: Кубики при равенстве | Кубики, которые в начале раунда решают, кто первый при равной ИН."""
    strict_turns: Flag = False
    """Whether to refuse an action by anyone but the fighter with the most IP.
    ru: Строгая очерёдность | Отклонять действия всех, кроме бойца с наибольшей ИН."""
    sprint_distance: Meters = Meters.parse(36)
    """How far a whole round of sprinting goes.
    ru: Дистанция быстрого бега | Сколько можно пробежать за целый раунд быстрого бега."""
    creep_cost: Positive = 6
    """The IP for each meter of movement so slow that it keeps a fighter hidden.
    ru: Очень медленное перемещение | ИН за каждый метр перемещения, при котором боец остаётся
    скрытым."""
    jump_cost: Positive = 3
    """The least IP for a jump or a roll. A long one costs as much as running.
    ru: Стоимость прыжка | Наименьшая цена прыжка или переката в ИН. Длинный стоит как бег."""

    cautious_distance: Meters = Meters.parse(1)
    """What each cautious tactic of a pair adds to their fighting distance.
    ru: Осторожная дистанция | Что каждая осторожная тактика в паре добавляет к боевой дистанции."""
    gun_melee_range: Meters = Meters.parse(3)
    """The distance up to which tactics and responses apply to shooting.
    ru: Стрельба в ближнем бою | Расстояние, до которого к стрельбе применяются тактики и
    ответы."""
    parry_ignores_range_bonus: Flag = False
    """Whether a parry of a gun is compared with the shot's result less its bonus for range.
    ru: Парирование без бонуса за дистанцию | Парирование огнестрельного оружия сравнивается с РТ
    выстрела без бонуса за дистанцию."""

    lighting: LightingModifiers = LightingModifiers()
    """The modifiers for poor light.
    ru: Освещение | Модификаторы за плохое освещение."""
    transparency: TransparencyModifiers = TransparencyModifiers()
    """The modifiers for fog, rain, smoke and water.
    ru: Прозрачность | Модификаторы за туман, дождь, дым и воду."""
    concealment: ConcealmentModifiers = ConcealmentModifiers()
    """The modifiers for a target that is partly out of sight.
    ru: Скрытость | Модификаторы за частично скрытую цель."""
    distinctness: DistinctnessModifiers = DistinctnessModifiers()
    """The modifiers for how far a thing differs from its background.
    ru: Различимость | Модификаторы за отличие от фона."""
    pitch_bonus: Annotated[int, Whole(0, 100)] = 3
    """What a sound's difference in pitch from the background gives to hearing it.
    ru: Отличие по частотам | Что даёт слуху отличие звука от фона по частотам."""
    search_space_step: Penalty = -3
    """What each doubling of the space gives to a search. Each halving gives the opposite.
    ru: Шаг пространства поиска | Что даёт поиску каждое удвоение пространства. Уменьшение вдвое
    даёт обратное."""
    search_space_limit: Annotated[int, Whole(0, 100)] = 9
    """The most that the size of the space can give to a search, or take from it.
    ru: Предел пространства поиска | Наибольший бонус или штраф к поиску за размер пространства."""
    hide_cost: Rating = 6
    """The IP that hiding takes.
    ru: Время маскировки | Сколько ИН нужно, чтобы спрятаться."""
    concentration_cost: Rating = 6
    """The IP that concentrating takes, as one more action besides the search.
    ru: Время на концентрацию | Сколько ИН занимает концентрация: это ещё одно действие помимо
    поиска."""
    blind_attack_penalty: Penalty = -6
    """The modifier of a shot or a blow at a hidden target whom the attacker has not found.
    ru: Атака вслепую | Модификатор выстрела или удара по замаскированной цели, которую атакующий не
    обнаружил."""
    attack_reveals: Flag = True
    """Whether an attack ends the attacker's hiding.
    ru: Атака сбрасывает маскировку | Теряет ли атакующий маскировку."""

    @model_validator(mode="after")
    def _has_a_torso(self) -> Self:
        require_unique((zone.id for zone in self.zones), "zones[{}].id")
        if all(zone.id != TORSO for zone in self.zones):
            raise Misfit(Invalid(_NO_TORSO, "zones", _WITH_TORSO))
        return self

    @model_validator(mode="after")
    def _has_modest_dice(self) -> Self:
        for name, value in self:
            if isinstance(value, Dice) and value.count * value.sides > MOST_PIPS:
                raise Misfit(Invalid(_MANY_DICE, camel(name), _FEWER_DICE(most=MOST_PIPS)))
        return self


_NO_TORSO = Text("A plain attack needs a torso to hit.", "Обычной атаке нужен корпус как цель.")
_WITH_TORSO = Text("zones that include TORSO", "список зон, в котором есть TORSO")
_MANY_DICE = Text("These are too many dice.", "Слишком много кубиков.")
_FEWER_DICE = Text(
    "dice with at most {most} sides in all", "кубики, у которых в сумме не больше {most} граней"
)
