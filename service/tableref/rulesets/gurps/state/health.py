"""The part of a combatant that injury changes."""

from enum import auto
from typing import Annotated

from pydantic import Field

from tableref.core.hooks import quality
from tableref.core.model import Choice, Flag, Location, Model, Whole, at_most
from tableref.core.telling import OUT_OF_SIGHT
from tableref.rulesets.gurps.state.resilience import can_be_knocked_out, tires
from tableref.rulesets.gurps.state.sheet import Sheet
from tableref.rulesets.gurps.state.thresholds import dead_at, halved_at

LOWEST_POINTS = -1_000_000_000
MOST_SHOCK = 8


class Condition(Choice):
    """A state that lasts until a rule or the GM ends it. `DAZED` must Do Nothing next turn but
    defends as usual; `DESTROYED` leaves no body."""

    STUNNED = auto()
    """ru: Оглушение"""
    MENTALLY_STUNNED = auto()
    """ru: Ментальное оглушение"""
    DAZED = auto()
    """ru: Ошеломление"""
    UNCONSCIOUS = auto()
    """ru: Без сознания"""
    MORTALLY_WOUNDED = auto()
    """ru: Смертельная рана"""
    DEAD = auto()
    """ru: Смерть"""
    DESTROYED = auto()
    """ru: Уничтожено"""
    MUTE = auto()
    """ru: Немота"""
    DEAFENED = auto()
    """ru: Глухота"""
    SCARRED = auto()
    """ru: Шрам"""


_HELPLESS = frozenset({Condition.UNCONSCIOUS, Condition.MORTALLY_WOUNDED})
_STUNNED = frozenset({Condition.STUNNED, Condition.MENTALLY_STUNNED})


class NumbPart(Model):
    """A part that is crippled only for a while."""

    location: Location
    """Which part.
    ru: Зона | Какая часть тела."""
    seconds: Annotated[int, Whole(1, 100_000)]
    """For how many more of the combatant's turns.
    ru: Секунды | Сколько ещё ходов участника это продлится."""


class Recovery(Model):
    """When a crippled part will mend."""

    location: Location
    """Which part.
    ru: Зона | Какая часть тела."""
    months: Annotated[int, Whole(0, 1000)] = 0
    """How long it takes. With 0, it mends as soon as HP are full.
    ru: Месяцы | Срок заживления. При 0 часть заживёт, как только HP станут полными."""


class Health(Sheet):
    current_hp: Annotated[int, Whole(LOWEST_POINTS, 1_000_000)] = Field(
        default_factory=lambda s: s["hp"]
    )
    """Hit Points left. Defaults to `hp`.
    ru: Текущие HP | Оставшиеся единицы жизни. По умолчанию `hp`."""
    current_fp: Annotated[int, Whole(LOWEST_POINTS, 999), OUT_OF_SIGHT] = Field(
        default_factory=lambda s: s["fp"]
    )
    """Fatigue Points left. Defaults to `fp`.
    ru: Текущие FP | Оставшиеся единицы усталости. По умолчанию `fp`."""
    shock: Annotated[int, Whole(0, MOST_SHOCK)] = 0
    """The penalty to DX, IQ and their skills on the combatant's next turn, as a positive number.
    ru: Шок | Штраф к DX, IQ и их навыкам на следующий ход, положительным числом."""
    conditions: Annotated[tuple[Condition, ...], at_most(50)] = ()
    """The states that the combatant is in.
    ru: Состояния | Состояния участника."""
    crippled: Annotated[tuple[Location, ...], at_most(100)] = ()
    """The ids of crippled parts.
    ru: Покалечено | Id покалеченных частей тела."""
    destroyed: Annotated[tuple[Location, ...], at_most(100)] = ()
    """The ids of those crippled parts that are lost for good.
    ru: Уничтожено | Id тех из них, что потеряны навсегда."""
    numb: Annotated[tuple[NumbPart, ...], at_most(100)] = ()
    """Parts that are crippled only for a while.
    ru: Онемело | Части тела, отказавшие на время."""
    recoveries: Annotated[tuple[Recovery, ...], at_most(100)] = ()
    """When crippled parts will mend, once that has been rolled.
    ru: Восстановление | Когда заживут покалеченные части, если это уже определено броском."""
    stun_penalty: Annotated[int, Whole(0, 100)] = 0
    """The penalty to recover from the present stun, as a positive number.
    ru: Штраф оглушения | Штраф к выходу из нынешнего оглушения, положительным числом."""
    failed_to_wake: Flag = False
    """Whether the one roll to wake at -1 × HP or less has failed.
    ru: Не очнётся без лечения | Единственный бросок на пробуждение при −1 × HP и ниже провален."""
    stays_awake: Flag = False
    """Whether they woke with no HP left, and need no roll to stay conscious until hurt again.
    ru: Держится в сознании | После пробуждения без HP броски на сохранение сознания не нужны до
    нового ранения."""

    @property
    def fading(self) -> bool:
        """Must roll HT to act and stay conscious."""
        return self.current_hp <= 0 and not self.stays_awake and can_be_knocked_out(self)

    @property
    def dead(self) -> bool:
        return is_dead(self) if self.borne else is_dead.by_the_book(self)

    @property
    def helpless(self) -> bool:
        """Unable to act or defend."""
        return is_helpless(self) if self.borne else is_helpless.by_the_book(self)

    @property
    def senseless(self) -> bool:
        """Helpless, and unaware too. Someone paralyzed is only helpless."""
        return is_senseless(self)

    @property
    def exhausted(self) -> bool:
        """At −1 × FP, and so unconscious even if `conditions` does not say so."""
        return self.current_fp <= -self.fp < 0 and tires(self)

    @property
    def stunned(self) -> bool:
        return is_stunned(self) if self.borne else is_stunned.by_the_book(self)

    @property
    def reeling(self) -> bool:
        return is_reeling(self) if self.borne else is_reeling.by_the_book(self)

    @property
    def tired(self) -> bool:
        return is_tired(self) if self.borne else is_tired.by_the_book(self)

    def and_also(self, *conditions: Condition) -> tuple[Condition, ...]:
        """The combatant's conditions with these added."""
        return tuple(dict.fromkeys((*self.conditions, *conditions)))


# Effects hook into these. The properties skip the hooks for anyone who bears nothing.
@quality
def is_dead(who: Health) -> bool:
    return Condition.DEAD in who.conditions or who.current_hp <= dead_at(who.hp)


@quality
def is_helpless(who: Health) -> bool:
    return who.dead or who.exhausted or not _HELPLESS.isdisjoint(who.conditions)


@quality
def is_senseless(who: Health) -> bool:
    return is_helpless.by_the_book(who)


@quality
def is_stunned(who: Health) -> bool:
    return not _STUNNED.isdisjoint(who.conditions)


@quality
def is_reeling(who: Health) -> bool:
    return who.current_hp <= halved_at(who.hp)


@quality
def is_tired(who: Health) -> bool:
    return who.current_fp <= halved_at(who.fp) and tires(who)
