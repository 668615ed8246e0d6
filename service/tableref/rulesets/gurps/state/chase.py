"""A chase between rounds, and within one."""

from enum import auto
from typing import Annotated

from tableref.core.given_by import Anyone, GmLevel, GmOnly
from tableref.core.model import Bonus, Choice, Flag, Id, Model, Whole, at_most
from tableref.core.record import Owner, Public
from tableref.core.skill import SkillOrLevel

MOST_CHASE_ROUNDS = 1_000_000
MOST_COMPANIONS = 20
MOST_ATTACKERS = 200
MOST_STUNT_PENALTY = 40
MOST_COVER_PENALTY = 4


class RangeBand(Choice):
    """How far apart the two sides are: up to 5, 20, 100 or 500 yards, or more."""

    CLOSE = auto()
    """ru: Вплотную"""
    SHORT = auto()
    """ru: Малая"""
    MEDIUM = auto()
    """ru: Средняя"""
    LONG = auto()
    """ru: Большая"""
    EXTREME = auto()
    """ru: Предельная"""


class ChaseRole(Choice):
    """A side of a chase."""

    QUARRY = auto()
    PURSUER = auto()

    @property
    def other(self) -> "ChaseRole":
        return ChaseRole.PURSUER if self is ChaseRole.QUARRY else ChaseRole.QUARRY


class ChaseManeuver(Choice):
    """What a side does for a round. `EMBARK` also stands for disembarking."""

    ATTACK = auto()
    """ru: Атака"""
    EMBARK = auto()
    """ru: Посадка или высадка"""
    EMERGENCY_ACTION = auto()
    """ru: Экстренное действие"""
    FORCE = auto()
    """ru: Оттеснение"""
    HIDE = auto()
    """ru: Укрытие"""
    MOBILITY_ESCAPE = auto()
    """ru: Уход по бездорожью"""
    MOBILITY_PURSUIT = auto()
    """ru: Погоня напрямик"""
    MOVE = auto()
    """ru: Движение"""
    MOVE_AND_ATTACK = auto()
    """ru: Движение и атака"""
    RAM = auto()
    """ru: Таран"""
    REVERSE = auto()
    """ru: Разворот"""
    STOP = auto()
    """ru: Остановка"""
    STUNT = auto()
    """ru: Трюк"""
    STUNT_ESCAPE = auto()
    """ru: Уход трюком"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return {"DISEMBARK": "EMBARK"}


class ChaseEnding(Choice):
    """How a chase ended. A side is down when it is wrecked, helpless, held or unable to run."""

    ESCAPED = auto()
    """ru: Побег удался"""
    QUARRY_STOPPED = auto()
    """ru: Преследуемый остановился"""
    PURSUER_STOPPED = auto()
    """ru: Преследующий остановился"""
    QUARRY_DOWN = auto()
    """ru: Преследуемый выбыл"""
    PURSUER_DOWN = auto()
    """ru: Преследующий выбыл"""


class Transport(Model):
    """How a side travels."""

    vehicle: Public[Anyone[Id | None]] = None
    """The id of the combatant that is its vehicle. Without one, it is on foot.
    ru: Транспорт | Id участника, который служит транспортом. Без него сторона пешая."""
    skill: GmLevel[SkillOrLevel | None] = None
    """What its Chase Roll is made against. Without it, the vehicle's `skill`, or on foot the
    better of DX and Running.
    ru: Навык | Против чего делается бросок погони. По умолчанию `skill` транспорта, а пешком —
    лучшее из DX и Бега."""
    speed_bonus: GmOnly[Bonus] = 0
    """The bonus to its Chase Roll for speed.
    ru: Бонус за скорость | Бонус к броску погони за скорость."""


class ChasePlan(Model):
    """What a side has declared for this round."""

    maneuver: ChaseManeuver
    """Its maneuver.
    ru: Манёвр | Манёвр стороны."""
    modifier: Bonus | None = None
    """The maneuver's modifier to the Chase Roll, if the caller gave one.
    ru: Модификатор | Модификатор манёвра к броску погони, если он указан."""
    stunt_bonus: Annotated[int, Whole(0, MOST_STUNT_PENALTY)] = 0
    """What a stunt has earned.
    ru: Бонус за трюк | Что заработано трюком."""
    complementary_bonus: Bonus = 0
    """What complementary skills add to the Chase Roll.
    ru: Бонус от комплементарных навыков | Что комплементарные навыки дают к броску погони."""
    close_call: Flag = False
    """Whether it has had a close call this round.
    ru: На волосок | В этом раунде был опасный момент."""
    transport: Transport | None = None
    """How it will travel from the next round on, if that changes.
    ru: Транспорт | На чём сторона движется со следующего раунда, если это меняется."""
    cover_penalty: Annotated[int, Whole(0, MOST_COVER_PENALTY)] = 0
    """The penalty to the pursuer's shots for weaving among cover, as a positive number.
    ru: Штраф за укрытие | Штраф к выстрелам преследующего за петляние среди укрытий, положительным
    числом."""
    bystanders: Annotated[tuple[Id, ...], at_most(MOST_COMPANIONS)] = ()
    """The ids of those whom it weaves among.
    ru: Посторонние | Id тех, среди кого она петляет."""


class ChaseSide(Transport):
    """One side of a chase."""

    runner: Owner[Id]
    """The id of the combatant who runs or drives, and makes the Chase Rolls.
    ru: Бегун | Id участника, который бежит или ведёт транспорт и делает броски погони."""
    companions: Public[Annotated[tuple[Id, ...], at_most(MOST_COMPANIONS)]] = ()
    """The ids of others on this side, besides those aboard its vehicle.
    ru: Спутники | Id других на этой стороне, кроме тех, кто в транспорте."""
    close_call: Public[Flag] = False
    """Whether it had a close call last round, and so must take Emergency Action or Stop.
    ru: На волосок | В прошлом раунде был опасный момент, и теперь нужно Экстренное действие или
    Остановка."""
    plan: ChasePlan | None = None
    """What it has declared for this round.
    ru: План | Что объявлено на этот раунд."""


class ChaseState(Model):
    """A chase. The pursuer's runner holds it."""

    quarry: ChaseSide
    """The side that flees.
    ru: Преследуемый | Сторона, которая убегает."""
    pursuer: ChaseSide
    """The side that follows.
    ru: Преследующий | Сторона, которая преследует."""
    band: RangeBand
    """How far apart they are.
    ru: Дистанция | Расстояние между сторонами."""
    round: Annotated[int, Whole(0, MOST_CHASE_ROUNDS)] = 0
    """How many rounds have been played.
    ru: Раунд | Сколько раундов сыграно."""
    attackers: Annotated[tuple[Id, ...], at_most(MOST_ATTACKERS)] = ()
    """The ids of those who have attacked this round.
    ru: Атакующие | Id тех, кто уже атаковал в этом раунде."""
    ending: ChaseEnding | None = None
    """How it ended, if it has.
    ru: Исход | Чем всё кончилось, если кончилось."""

    def side(self, role: ChaseRole) -> ChaseSide:
        return self.quarry if role is ChaseRole.QUARRY else self.pursuer

    def with_side(self, role: ChaseRole, **changes: object) -> "ChaseState":
        return self.but(**{role.lower(): self.side(role).but(**changes)})
