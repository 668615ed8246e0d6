"""The poisons, afflictions and bindings that are at work on a combatant."""

from enum import auto
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from tableref.core.errors import Invalid, Misfit, require_unique
from tableref.core.model import Choice, Flag, Keyed, Location, Model, Whole, at_most
from tableref.core.text import Text
from tableref.rulesets.gurps.state.riders import MOST_BINDING_ST, AttackRider, Seconds

MOST_AILMENTS = 100
MOST_CYCLES = 1_000_000
MOST_LOST = 1_000_000_000


class AilmentKind(Choice):
    """A rider with cycles still to come; the damage that a rider's symptoms go by; a Binding; the
    affliction behind a stun; or the course of the condition in `effects` that has the same id."""

    CYCLES = auto()
    """ru: Циклы"""
    SYMPTOMS = auto()
    """ru: Симптомы"""
    BINDING = auto()
    """ru: Путы"""
    STUN = auto()
    """ru: Оглушение"""
    CONDITION = auto()
    """ru: Состояние"""


class Remedy(Choice):
    """A treatment for poison."""

    VOMITING = auto()
    """ru: Рвота"""
    MEDICAL_CARE = auto()
    """ru: Медицинская помощь"""
    ANTIDOTE = auto()
    """ru: Противоядие"""


class RemedyGiven(Model):
    """A treatment that helps with each roll against a poison."""

    remedy: Remedy
    """Which one.
    ru: Лечение | Какое лечение."""
    bonus: Annotated[int, Whole(0, 100)]
    """What it adds.
    ru: Бонус | Сколько оно добавляет."""


class Ailment(Keyed):
    """Something that is at work on a combatant. The rules keep it up as time passes."""

    kind: AilmentKind
    """What it is.
    ru: Вид | Что это."""
    rider: AttackRider | None = None
    """What caused it. Only a `CONDITION` has none.
    ru: Причина | Чем это вызвано. Нет только у состояния."""
    seconds: Seconds | None = None
    """The time until it next acts.
    ru: Секунды | Время до следующего срабатывания."""
    cycles_done: Annotated[int, Whole(0, MOST_CYCLES)] = 0
    """How many times it has acted.
    ru: Прошло циклов | Сколько раз оно уже сработало."""
    lost: Annotated[int, Whole(0, MOST_LOST)] = 0
    """The HP or FP that it has cost and that have not come back.
    ru: Потеряно | Отнятые им и ещё не восстановленные HP или FP."""
    location: Location | None = None
    """Where later cycles strike and meet DR. Without it, they act inside the body.
    ru: Зона | Куда приходятся следующие циклы, встречая DR. Без неё они действуют изнутри."""
    modifier: Annotated[int, Whole(-MOST_LOST, MOST_LOST)] = 0
    """What DR, range or the depth of the wound adds to its first roll.
    ru: Модификатор | Что DR, дистанция или глубина раны добавляют к первому броску."""
    failed_by: Annotated[int, Whole(0, MOST_LOST)] = 0
    """By how much its victim lost the contest, for a Malediction that has a delay.
    ru: Степень провала | На сколько жертва проиграла состязание, если у проклятия есть задержка."""
    remedies: Annotated[tuple[RemedyGiven, ...], at_most(3)] = ()
    """The treatment given.
    ru: Лечение | Проведённое лечение."""
    st: Annotated[int, Whole(1, MOST_BINDING_ST)] | None = None
    """A Binding's ST, once layers or damage have changed it.
    ru: ST | ST пут после наслоения или повреждений."""
    stuns: Flag = False
    """Whether the condition leaves its victim stunned when it ends.
    ru: Оглушает | Когда состояние пройдёт, останется оглушение."""

    @property
    def cause(self) -> AttackRider:
        return self.rider or AttackRider()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        for field, lacking in (
            ("rider", self.kind is not AilmentKind.CONDITION and not self.rider),
            ("rider.binding", self.kind is AilmentKind.BINDING and not self.cause.binding),
            ("seconds", self.kind is AilmentKind.CYCLES and not self.seconds),
        ):
            if lacking:
                raise Misfit(Invalid(_NEEDED, field))
        return self


def _each_once(ailments: tuple[Ailment, ...]) -> tuple[Ailment, ...]:
    require_unique((ailment.id for ailment in ailments), "[{}].id")
    return ailments


class Ailing(Model):
    ailments: Annotated[
        tuple[Ailment, ...], at_most(MOST_AILMENTS), AfterValidator(_each_once)
    ] = ()
    """Poisons, bindings and conditions that are running their course.
    ru: Недуги | Яды, путы и состояния, которые сейчас действуют."""

    def ailment(self, id: str) -> Ailment | None:
        return next((ailment for ailment in self.ailments if ailment.id == id), None)

    def ailments_of(self, kind: AilmentKind) -> list[Ailment]:
        return [ailment for ailment in self.ailments if ailment.kind is kind]


_NEEDED = Text("An ailment of this kind needs this.", "Для недуга этого вида это поле обязательно.")
