"""A fighter: what they are, what they carry, and all that lasts from one action to the next."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core import combatant
from tableref.core.errors import require_unique
from tableref.core.given_by import Anyone
from tableref.core.model import (
    MOST_COMBATANTS,
    Bonus,
    Choice,
    CombatantId,
    Flag,
    Id,
    Location,
    Model,
    Name,
    Whole,
    at_most,
)
from tableref.rulesets.tempo.gear import Armor, Weapon, Zones
from tableref.rulesets.tempo.grades import Concealment, Distinctness
from tableref.rulesets.tempo.settings import Positive, Rating

MOST_WOUNDS = 1_000_000
MOST_IP = 100_000
MOST_RESULT = 200_000_000
MOST_STEPS = 10
MOST_AIM = 3

Level = Annotated[int, Whole(-999, 999)]
Count = Annotated[int, Whole(0, MOST_IP)]
Result = Annotated[int, Whole(-MOST_RESULT, MOST_RESULT)]


class Skill(Model):
    """A skill that tests can name."""

    name: Name
    """What it is called.
    ru: Название | Как это называется."""
    level: Level
    """What it adds to a test.
    ru: Уровень | Что навык прибавляет к тесту."""


class Wounds(Model):
    """The wounds in one zone."""

    count: Annotated[int, Whole(0, MOST_WOUNDS)]
    """How many.
    ru: Число | Сколько ран."""
    zone: Location = "TORSO"
    """Where.
    ru: Зона | В какой зоне эти раны."""


class Approach(Choice):
    """Whether a fighter keeps their distance, holds it, or closes in."""

    CAUTIOUS = auto()
    """ru: Осторожная"""
    NORMAL = auto()
    """ru: Нормальная"""
    AGGRESSIVE = auto()
    """ru: Агрессивная"""


class Tactic(Model):
    """How a fighter fights one enemy."""

    approach: Approach
    """The balance of attack and defense.
    ru: Тактика | Соотношение атаки и защиты."""
    against: Id
    """The id of that enemy.
    ru: Против | Id этого противника."""


class Condition(Choice):
    """Whether a fighter is still in the fight."""

    FIGHTING = auto()
    """ru: В бою"""
    LOST_HEART = auto()
    """ru: Без воли к бою"""
    COLLAPSED = auto()
    """ru: Без сил"""
    DEAD = auto()
    """ru: Гибель"""


class Stance(Choice):
    """Whether a fighter is placed for a normal attack, or has left that stance by a combo or in
    some other way."""

    NORMAL = auto()
    """ru: В положении атаки"""
    OUT_OF_STANCE = auto()
    """ru: Вне положения атаки"""
    AFTER_COMBO = auto()
    """ru: После связки"""


class Pace(Choice):
    """How a fighter moves. `WALK` is combat pace, `CREEP` is slow enough to stay hidden, and
    `ROLL` is a jump in which they lose their bearings."""

    STILL = auto()
    """ru: На месте"""
    CREEP = auto()
    """ru: Очень медленное перемещение"""
    WALK = auto()
    """ru: Боевое перемещение"""
    RUN = auto()
    """ru: Бег"""
    SPRINT = auto()
    """ru: Быстрый бег"""
    JUMP = auto()
    """ru: Прыжок"""
    ROLL = auto()
    """ru: Перекат"""


FAST_PACES = (Pace.RUN, Pace.SPRINT, Pace.JUMP, Pace.ROLL)


class Deed(Choice):
    """A kind of action that can be taken at the same time as another."""

    MOVE = auto()
    """ru: Перемещение"""
    STRIKE = auto()
    """ru: Удар"""
    SHOOT = auto()
    """ru: Выстрел"""
    SUPPRESS = auto()
    """ru: Стрельба на подавление"""
    RELOAD = auto()
    """ru: Перезарядка"""
    SEARCH = auto()
    """ru: Поиск"""
    ACT = auto()
    """ru: Другое действие"""


FIRING = (Deed.SHOOT, Deed.SUPPRESS)


class ComboAction(Choice):
    """A kind of action that a combo can hold."""

    STRIKE = auto()
    """ru: Удар"""
    SHOOT = auto()
    """ru: Выстрел"""
    MOVE = auto()
    """ru: Перемещение"""
    ACT = auto()
    """ru: Другое действие"""


class ComboStep(Model):
    """One action of a combo."""

    action: Anyone[ComboAction] = ComboAction.STRIKE
    """Its kind.
    ru: Действие | Вид действия."""
    target: Anyone[CombatantId | None] = None
    """Who is struck or shot at. Without it, the combo's target.
    ru: Цель | Кого бьют или в кого стреляют. По умолчанию цель связки."""
    zone: Anyone[Location] = "TORSO"
    """Where they are to be hit.
    ru: Зона | Куда нужно попасть."""


class SimultaneousActions(Model):
    """Actions that a fighter is taking at the same time."""

    actions: Annotated[tuple[Deed, ...], at_most(MOST_STEPS, at_least=2)]
    """All that were declared.
    ru: Действия | Все объявленные действия."""
    left: Annotated[tuple[Deed, ...], at_most(MOST_STEPS, at_least=1)]
    """Those that are still to be resolved.
    ru: Осталось | Те, что ещё не выполнены."""
    paid: Count = 0
    """The cost of the longest so far.
    ru: Оплачено | Цена самого долгого из выполненных."""
    busy: Zones = ()
    """The limbs that the others have taken.
    ru: Занятые конечности | Конечности, занятые другими действиями."""


class Hiding(Model):
    """How well someone is hidden."""

    threshold: Result
    """The test result that a searcher must beat.
    ru: Порог обнаружения | РТ, который ищущий должен превысить."""
    concealment: Concealment = Concealment.NONE
    """How much of them is out of sight.
    ru: Скрытость | Какая часть не видна."""
    distinctness: Distinctness = Distinctness.NORMAL
    """How far they differ from the background.
    ru: Различимость | Насколько спрятанный отличается от фона."""
    inverted: Flag = True
    """Whether those two are in the threshold already, and so are not charged to a searcher.
    ru: Инверсия | Оба фактора уже входят в порог и ищущему не начисляются."""
    found_by: Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)] = ()
    """The ids of those who have found them.
    ru: Кем найден | Id тех, кто его нашёл."""


class Combatant(combatant.Combatant):
    """A fighter. Whatever is left out is that of an ordinary person, as the settings have it."""

    melee: Level | None = None
    """Skill at striking and parrying.
    ru: Ближний бой | Навык ударов и парирования."""
    shooting: Level | None = None
    """Skill with guns.
    ru: Стрельба | Навык владения огнестрельным оружием."""
    stealth: Level | None = None
    """Skill at hiding.
    ru: Маскировка | Умение прятаться."""
    attention: Level | None = None
    """Skill at searching.
    ru: Внимательность | Умение искать."""
    skills: Annotated[tuple[Skill, ...], at_most(300)] = ()
    """Any other skills.
    ru: Навыки | Любые другие навыки."""
    initiative_bonus: Bonus = 0
    """What is added to each round's IP.
    ru: Бонус инициативы | Что прибавляется к ИН каждого раунда."""
    training: Rating | None = None
    """How many wounds the body can take.
    ru: Тренировка | Сколько ран выдерживает тело."""
    personality: Rating | None = None
    """How many wounds the will can take.
    ru: Личность | Сколько ран выдерживает воля."""
    toughness: Positive | None = None
    """How much damage makes one wound.
    ru: Стойкость | Сколько повреждений составляют одну рану."""
    scale: Bonus = 0
    """Real size. A human is 0.
    ru: Масштаб | Настоящий размер. У человека 0."""
    weapons: Annotated[tuple[Weapon, ...], at_most(50)] = ()
    """Weapons.
    ru: Оружие | Чем боец вооружён."""
    armor: Annotated[tuple[Armor, ...], at_most(50)] = ()
    """Layers of armor.
    ru: Броня | Слои брони."""

    round: Count = 0
    """The round that the fighter is in, from 1. It is 0 before the fight.
    ru: Раунд | Раунд, в котором находится боец, с 1. До боя он равен 0."""
    ip: Annotated[int, Whole(-MOST_IP, MOST_IP)] | None = None
    """Initiative points left this round; below 0 they are owed. Without any, no round is in
    progress, and none are counted.
    ru: ИН | Инициатива, оставшаяся в этом раунде; ниже 0 это долг. Без значения раунд не идёт и ИН
    не считаются."""
    ip_spent: Count = 0
    """Initiative points spent this round.
    ru: Потрачено ИН | Инициатива, потраченная в этом раунде."""
    tiebreak: Result = 0
    """Of those with equal IP, whoever has the highest acts first.
    ru: Жребий | При равной ИН первым действует тот, у кого это число больше."""
    vantage: Flag = False
    """Whether the fighter's next attack this round is an ambush from a vantage point.
    ru: Выгодная позиция | Следующая атака бойца в этом раунде — из засады с выгодной позиции."""

    stance: Stance = Stance.NORMAL
    """Whether the fighter has left the normal stance, and not compensated.
    ru: Положение атаки | Вышел ли боец из положения атаки без компенсации."""
    tactic: Tactic | None = None
    """The tactic against one enemy. Without one, normal.
    ru: Тактика | Тактика против одного противника. По умолчанию нормальная."""
    combo: Annotated[tuple[ComboStep, ...], at_most(MOST_STEPS)] = ()
    """The actions of a combo that are still to be taken, in order.
    ru: Связка | Оставшиеся действия связки по порядку."""
    simultaneous: SimultaneousActions | None = None
    """Actions that were declared together, while some are still to be resolved.
    ru: Совмещённые действия | Совмещённые действия, пока часть из них не выполнена."""
    pace: Pace = Pace.STILL
    """How the fighter last moved. It lasts until they take cover, or another action of 3 IP or
    more.
    ru: Перемещение | Как боец двигался в последний раз. Это длится, пока он не укроется или не
    потратит от 3 ИН на другое действие."""
    toward: Id | None = None
    """Whom that movement was straight at.
    ru: В сторону | На кого он при этом двигался прямо."""
    in_cover: Flag = False
    """Whether the fighter has taken cover from fire, and not moved since.
    ru: В укрытии | Боец укрылся от огня и с тех пор не двигался."""

    last_target: Id | None = None
    """Who is in the fighter's sights. A shot at anyone else is a snap shot.
    ru: Цель на прицеле | Кто у бойца на прицеле. Выстрел в другого — выстрел навскидку."""
    aim: Annotated[int, Whole(0, MOST_AIM)] = 0
    """The bonus for aiming at that target. It counts only against `lastTarget`.
    ru: Прицеливание | Бонус за прицеливание. Действует только против `lastTarget`."""
    lead: Annotated[int, Whole(0, MOST_AIM)] = 0
    """How much of the penalty for that target's speed is canceled.
    ru: Упреждение | Какая часть штрафа за скорость этой цели снята."""
    recoil: Count = 0
    """The dispersion that has built up, which is taken from the next shot.
    ru: Накопленное рассеяние | Накопленное рассеяние, которое вычитается из следующего выстрела."""

    hiding: Hiding | None = None
    """How well the fighter is hidden, if at all.
    ru: Маскировка | Насколько хорошо боец спрятан, если спрятан."""
    concentrating: Flag = False
    """Whether the fighter keeps their attention on one thing or one sense.
    ru: Концентрация | Боец удерживает внимание на одном объекте или одном чувстве."""

    wounds: Annotated[tuple[Wounds, ...], at_most(100)] = ()
    """Wounds, by zone.
    ru: Раны | Раны по зонам."""
    condition: Condition = Condition.FIGHTING
    """Whether the fighter is still in the fight. Wounds can only make it worse.
    ru: Состояние | Остаётся ли боец в бою. Раны могут это только ухудшить."""

    @model_validator(mode="after")
    def _has_distinct_weapons(self) -> Self:
        require_unique((weapon.id for weapon in self.weapons), "weapons[{}].id")
        return self

    @property
    def skill_names(self) -> list[str]:
        return [skill.name for skill in self.skills]

    @property
    def wound_count(self) -> int:
        return sum(wounds.count for wounds in self.wounds)

    def wounds_in(self, zone: str) -> int:
        return sum(wounds.count for wounds in self.wounds if wounds.zone == zone)
