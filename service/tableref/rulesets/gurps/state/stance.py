"""The part of a combatant that changes from turn to turn."""

from enum import auto
from typing import Annotated

from tableref.core.hooks import quality
from tableref.core.model import Choice, Flag, Id, Location, Model, Whole, at_most
from tableref.rulesets.gurps.state.turn import MOST_MOVE, Guard, Maneuver, Place, Turn, Wait

MOST_AIM = 1000
MOST_GRAPPLES = 20
MOST_DAMAGED = 200


class Posture(Choice):
    """How a combatant stands or lies."""

    STANDING = auto()
    """ru: Стоя"""
    CROUCHING = auto()
    """ru: Пригнувшись"""
    KNEELING = auto()
    """ru: На коленях"""
    SITTING = auto()
    """ru: Сидя"""
    CRAWLING = auto()
    """ru: Ползком"""
    LYING = auto()
    """ru: Лёжа"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return {
            "CROUCH": "CROUCHING",
            "KNEEL": "KNEELING",
            "SIT": "SITTING",
            "CRAWL": "CRAWLING",
            "PRONE": "LYING",
            "LYING_DOWN": "LYING",
        }


class MoveMedium(Choice):
    """What one moves on or through."""

    GROUND = auto()
    """ru: По земле"""
    AIR = auto()
    """ru: По воздуху"""
    WATER = auto()
    """ru: По воде"""


class Motion(Model):
    """Where a combatant flies or swims, and the speed that they have built up."""

    medium: MoveMedium | None = None
    """What they are in. Without it the ground, unless a trait makes another their usual one.
    ru: Среда | Где находится участник. По умолчанию на земле, если черты не говорят иного."""
    height: Annotated[int, Whole(0, MOST_MOVE)] = 0
    """The yards that they would fall. Whoever is not flying falls them as a turn ends.
    ru: Высота | Сколько ярдов до земли. Тот, кто не летит, падает в конце хода."""
    speed: Annotated[int, Whole(0, MOST_MOVE)] = 0
    """The yards of the straight run that led into this turn, for one who can accelerate.
    ru: Скорость | Сколько ярдов пройдено по прямой перед этим ходом, если участник умеет
    разгоняться."""


class Aim(Model):
    """Aim that has been taken."""

    __public_name__ = "GurpsAimTaken"

    target: Id | None = None
    """The id of the combatant aimed at. Without one, it is the zone that a Wait watches.
    ru: Цель | Id того, в кого целятся. Без него целятся в зону ожидания."""
    seconds: Annotated[int, Whole(1, MOST_AIM)]
    """For how many turns in a row.
    ru: Секунды | Сколько ходов подряд."""
    weapon: Id | None = None
    """The id of the weapon aimed. Without one, whichever is fired.
    ru: Оружие | Id оружия, из которого целятся. Без него — любое, из которого выстрелят."""
    braced: Flag = False
    """Whether the weapon is braced.
    ru: С упора | Оружие на упоре."""


class Evaluation(Model):
    """Turns spent sizing up a foe."""

    target: Id
    """The id of the foe.
    ru: Цель | Id противника."""
    bonus: Annotated[int, Whole(1, 3)] = 1
    """The bonus to the next turn's melee attacks and feints.
    ru: Бонус | Бонус к рукопашным атакам и финтам в следующий ход."""


class Opening(Model):
    """What a successful feint has won."""

    target: Id
    """The id of the foe.
    ru: Цель | Id противника."""
    penalty: Annotated[int, Whole(1, 10_000)]
    """What the foe's defenses lose against the feinter, as a positive number.
    ru: Штраф | Сколько теряют защиты противника против финтящего, положительным числом."""
    fresh: Flag = True
    """Whether it outlasts the current turn: it was won in this one, and has not been used.
    ru: Свежий | Финт переживёт текущий ход: он удался в этом ходу и ещё не использован."""


class HoldTechnique(Choice):
    """A hold that takes Judo or Wrestling, and is harder to break."""

    CHOKE_HOLD = auto()
    """ru: Удушающий захват"""
    ARM_LOCK = auto()
    """ru: Залом руки"""


class Hold(Model):
    """A foe's grip on a combatant."""

    by: Id
    """The id of the foe.
    ru: Кем | Id противника."""
    location: Location = "TORSO"
    """The id of the part that is held.
    ru: Зона | Id захваченной части тела."""
    hands: Annotated[int, Whole(1, 100)] = 2
    """How many hands hold it.
    ru: Руки | Сколько рук её держат."""
    pinned: Flag = False
    """Whether it is a pin.
    ru: Удержание | Это удержание."""
    next_try_in: Annotated[int, Whole(0, 10)] = 0
    """The turns until the next try at breaking out of a pin.
    ru: До следующей попытки | Ходов до следующей попытки вырваться из удержания."""
    technique: HoldTechnique | None = None
    """What kind of hold it is, if no plain one.
    ru: Приём | Что это за захват, если он не простой."""
    failed_escapes: Annotated[int, Whole(0, 1000)] = 0
    """The failed tries at breaking out of an Arm Lock. Each is -1 to the next.
    ru: Неудачные попытки | Проваленные попытки вырваться из залома руки. Каждая даёт −1 к
    следующей."""
    strangling: Flag = False
    """Whether a choke has done damage, so that it costs 1 FP a turn, as a Choke Hold does.
    ru: Удушение | Удушение нанесло повреждения и отнимает 1 FP за ход, как удушающий захват."""
    weapon: Id | None = None
    """The weapon that is held, by item or id. `location` is then the hand that has it.
    ru: Оружие | Схваченное оружие (предмет или id). В `location` тогда держащая его кисть."""
    fresh: Flag = False
    """Whether that weapon was grabbed in the foe's latest turn of melee. Wresting takes another.
    ru: Только что схвачено | Оружие схвачено в последний ход противника с рукопашной атакой. Отнять
    его можно лишь в другой ход."""


class Surprise(Model):
    """Why a combatant is mentally stunned, if it is from surprise."""

    __public_name__ = "GurpsSurprised"

    frozen: Annotated[int, Whole(0, 1000)] = 0
    """The turns left before the first roll to recover.
    ru: Оцепенение | Ходов до первого броска на выход из замешательства."""
    partial: Flag = True
    """Whether each failed roll makes the next easier.
    ru: Частичная | Каждый провал облегчает следующий бросок."""
    failures: Annotated[int, Whole(0, 1000)] = 0
    """How many rolls have failed.
    ru: Провалы | Сколько бросков провалено."""


class Reloading(Model):
    """A reload that is under way."""

    weapon: Id
    """The id of the weapon.
    ru: Оружие | Id оружия."""
    seconds: Annotated[int, Whole(1, 10_000)]
    """The Ready maneuvers spent on it so far.
    ru: Секунды | Сколько манёвров подготовки уже потрачено."""


class Flung(Model):
    """A weapon that a critical miss sent flying out of reach."""

    weapon: Id
    """Its item, or else its id.
    ru: Оружие | Предмет или id оружия."""
    yards: Annotated[int, Whole(1, 1000)]
    """How far its owner must still move to pick it up. Any move counts as one toward it.
    ru: Ярды | Сколько владельцу ещё идти до него. Любое перемещение считается приближением."""


class WeaponDamage(Model):
    """What blows at a weapon have done to it."""

    weapon: Id
    """Its item, or else its id.
    ru: Оружие | Предмет или id оружия."""
    lost_hp: Annotated[int, Whole(1, 1_000_000)]
    """The HP that it has lost.
    ru: Потеряно HP | Сколько HP оно потеряло."""


class Stance(Model):
    posture: Posture = Posture.STANDING
    """How the combatant stands or lies.
    ru: Положение тела | Как участник стоит или лежит."""
    motion: Motion | None = None
    """Flight, swimming or speed that has been built up.
    ru: Полёт и разгон | Полёт, плавание или набранная скорость."""
    aim: Aim | None = None
    """Aim that has been taken. Firing or defending ends it, and injury may.
    ru: Прицеливание | Взятый прицел. Выстрел и защита его сбивают, ранение — может."""
    maneuver: Maneuver | None = None
    """The maneuver of the current or last turn. It limits defenses until the next.
    ru: Манёвр | Манёвр текущего или прошлого хода. Он ограничивает защиты до следующего."""
    turn: Turn = Turn()
    """What has been done with that turn.
    ru: Ход | Что сделано за этот ход."""
    guard: Guard = Guard()
    """The defenses used since it began.
    ru: Защиты за ход | Защиты, использованные с его начала."""
    wait: Wait | None = None
    """The maneuver that is being held.
    ru: Ожидание | Отложенный манёвр."""
    place: Place | None = None
    """The place in the turn order, once `start-combat` has set one.
    ru: Место в очерёдности | Место в очерёдности ходов, заданное `start-combat`."""
    acts_first: Flag = False
    """Whether a contest before the fight has won first place in the turn order to come.
    ru: Ходит первым | Состязание перед боем принесло первое место в будущей очерёдности ходов."""
    reloading: Reloading | None = None
    """A reload that is under way.
    ru: Перезарядка | Начатая перезарядка."""
    concentration: Annotated[int, Whole(0, MOST_AIM)] = 0
    """The turns of unbroken concentration.
    ru: Концентрация | Ходы непрерывной концентрации."""
    evaluation: Evaluation | None = None
    """The foe who has been evaluated.
    ru: Оценка | Противник, которого оценили."""
    feint: Opening | None = None
    """The foe who has been fooled by a feint.
    ru: Финт | Противник, обманутый финтом."""
    held_by: Annotated[tuple[Hold, ...], at_most(MOST_GRAPPLES)] = ()
    """The grapples that the combatant is in.
    ru: В захвате | Захваты, в которых находится участник."""
    surprise: Surprise | None = None
    """Surprise that has not worn off.
    ru: Внезапность | Замешательство, которое ещё не прошло."""
    flung: Flung | None = None
    """A weapon that lies out of reach.
    ru: Отлетевшее оружие | Оружие, до которого не дотянуться."""
    damaged_weapons: Annotated[tuple[WeaponDamage, ...], at_most(MOST_DAMAGED)] = ()
    """The weapons that have been damaged, and have not yet broken.
    ru: Повреждённое оружие | Оружие, которое повреждено, но ещё не сломано."""
    knocked_out: Flag = False
    """Whether unconsciousness came of a critical miss, so that `wake-up` can end it.
    ru: Нокаут | Сознание потеряно из-за критического промаха, и поможет `wake-up`."""
    torn_muscles: Annotated[tuple[Location, ...], at_most(100)] = ()
    """The limbs that are at -3 after a critical miss, until HP are full again.
    ru: Порванные мышцы | Конечности с −3 после критического промаха, пока HP не станут полными."""
    wincing: Annotated[int, Whole(0, 2)] = 0
    """Above 0, a freshly torn muscle gives -1 to attack and defend. Each turn takes 1 off.
    ru: Острая боль | Выше 0 свежий разрыв мышцы даёт −1 к атаке и защите. Каждый ход снимает 1."""

    @property
    def pinned(self) -> bool:
        return is_pinned(self)


@quality
def is_pinned(who: Stance) -> bool:
    return bool(who.held_by) and any(hold.pinned for hold in who.held_by)
