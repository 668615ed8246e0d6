"""Maneuvers, and what a combatant has used up since their turn began."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Id, Model, Name, Whole, at_most, real
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, MOST_SHOCK
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.watch import Watch

MOST_ATTACKS = 110
MOST_REMEMBERED = 200
MOST_ROUNDS = 1_000_000
MOST_MOVE = 100_000
SPRINT_BETWEEN_ROLLS = 15

Ids = Annotated[tuple[Id, ...], at_most(MOST_REMEMBERED)]
Count = Annotated[int, Whole(0, MOST_ATTACKS)]


class Maneuver(Choice):
    """What a combatant does with a turn. GURPS Game Aid's ids, such as `aoa_determined`, are
    understood too."""

    DO_NOTHING = auto()
    """ru: Бездействие"""
    MOVE = auto()
    """ru: Движение"""
    CHANGE_POSTURE = auto()
    """ru: Смена положения"""
    AIM = auto()
    """ru: Прицеливание"""
    EVALUATE = auto()
    """ru: Оценка"""
    ATTACK = auto()
    """ru: Атака"""
    FEINT = auto()
    """ru: Финт"""
    ALL_OUT_ATTACK_DETERMINED = auto()
    """ru: Тотальная атака (точная)"""
    ALL_OUT_ATTACK_STRONG = auto()
    """ru: Тотальная атака (сильная)"""
    ALL_OUT_ATTACK_DOUBLE = auto()
    """ru: Тотальная атака (двойная)"""
    ALL_OUT_ATTACK_FEINT = auto()
    """ru: Тотальная атака (финт)"""
    ALL_OUT_ATTACK_SUPPRESSION = auto()
    """ru: Тотальная атака (огонь на подавление)"""
    MOVE_AND_ATTACK = auto()
    """ru: Движение и атака"""
    COMMITTED_ATTACK_DETERMINED = auto()
    """ru: Самоотверженная атака (точная)"""
    COMMITTED_ATTACK_STRONG = auto()
    """ru: Самоотверженная атака (сильная)"""
    DEFENSIVE_ATTACK = auto()
    """ru: Оборонительная атака"""
    ALL_OUT_DEFENSE_DODGE = auto()
    """ru: Тотальная защита (уклонение)"""
    ALL_OUT_DEFENSE_PARRY = auto()
    """ru: Тотальная защита (парирование)"""
    ALL_OUT_DEFENSE_BLOCK = auto()
    """ru: Тотальная защита (блок)"""
    ALL_OUT_DEFENSE_DOUBLE = auto()
    """ru: Тотальная защита (двойная)"""
    CONCENTRATE = auto()
    """ru: Концентрация"""
    READY = auto()
    """ru: Подготовка"""
    ALL_OUT_READY = auto()
    """ru: Тотальная подготовка"""
    COMMITTED_READY = auto()
    """ru: Самоотверженная подготовка"""
    MOVE_AND_READY = auto()
    """ru: Движение и подготовка"""
    WAIT = auto()
    """ru: Ожидание"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return _ALIASES


_ALIASES = {
    **{f"AOA_{x}": f"ALL_OUT_ATTACK_{x}" for x in ("DETERMINED", "STRONG", "DOUBLE", "FEINT")},
    **{f"AOD_{x}": f"ALL_OUT_DEFENSE_{x}" for x in ("DODGE", "PARRY", "BLOCK", "DOUBLE")},
    **dict.fromkeys(("ALLOUT_ATTACK", "ALL_OUT_ATTACK", "AOA_RANGED"), "ALL_OUT_ATTACK_DETERMINED"),
    **dict.fromkeys(("ALLOUT_DEFENSE", "ALL_OUT_DEFENSE"), "ALL_OUT_DEFENSE_DODGE"),
    "AOA_SUPPRESS": "ALL_OUT_ATTACK_SUPPRESSION",
}


class Deed(Choice):
    """What one of a maneuver's attacks is spent on."""

    MELEE = auto()
    """ru: Ближний бой"""
    RANGED = auto()
    """ru: Дистанционная атака"""
    SUPPRESSION = auto()
    """ru: Подавление"""
    FEINT = auto()
    """ru: Финт"""
    READY = auto()
    """ru: Подготовка"""


class DefensiveBenefit(Choice):
    """What a Defensive Attack gives: +1 to Parry, +1 to Block, or a parry with the unbalanced
    weapon that attacked."""

    PARRY = auto()
    """ru: Парирование"""
    BLOCK = auto()
    """ru: Блок"""
    UNBALANCED_PARRY = auto()
    """ru: Несбалансированное парирование"""


class ExtraEffort(Choice):
    """A way to spend FP in combat. The first two are defensive, and the rest offensive."""

    FEVERISH_DEFENSE = auto()
    """ru: Лихорадочная защита"""
    RAPID_RECOVERY = auto()
    """ru: Быстрый возврат оружия"""
    FLURRY_OF_BLOWS = auto()
    """ru: Шквал ударов"""
    MIGHTY_BLOWS = auto()
    """ru: Могучие удары"""
    HEROIC_CHARGE = auto()
    """ru: Героический рывок"""
    GIANT_STEP = auto()
    """ru: Гигантский шаг"""


class DualAttack(Model):
    """A Dual-Weapon Attack whose first half has been made."""

    hand: Hand
    """The hand of the second half.
    ru: Рука | Рука, которой делается вторая атака."""
    target: Id
    """The id of the foe whom it goes at.
    ru: Цель | Id цели второй атаки."""
    one_foe: Flag = True
    """Whether the first half went at that foe too, who then defends at -1.
    ru: Одна цель | Первая атака шла в ту же цель, и та защищается с −1."""
    done: Flag = False
    """Whether the second half has been made.
    ru: Выполнено | Вторая атака сделана."""


class Turn(Model):
    """What a combatant has done with their current or last turn."""

    attacks_left: Count | None = None
    """The attacks left in the maneuver. Without it, none has been used.
    ru: Осталось атак | Сколько атак осталось в манёвре. Без значения ни одна не потрачена."""
    deeds: Annotated[tuple[Deed, ...], at_most(MOST_ATTACKS)] = ()
    """What the attacks so far were spent on.
    ru: Сделано | На что потрачены атаки."""
    melee_targets: Ids = ()
    """The ids of those attacked in melee.
    ru: Цели в ближнем бою | Id атакованных в ближнем бою."""
    attacked_with: Ids = ()
    """The weapons that attacked, by item or id, and the limbs, by location.
    ru: Чем атаковано | Атаковавшее оружие (предмет или id) и конечности."""
    rapid_strikes: Annotated[int, Whole(0, 2)] = 0
    """How many of the two halves of a Rapid Strike have been made.
    ru: Быстрые удары | Сколько из двух половин быстрого удара сделано."""
    dual: DualAttack | None = None
    """The turn's Dual-Weapon Attack.
    ru: Атака двумя оружиями | Атака двумя оружиями в этот ход."""
    running_start: Flag = False
    """Whether the turn before was a straight run, so that this one can be a sprint.
    ru: С разбега | Прошлый ход был бегом по прямой, поэтому в этот возможен спринт."""
    sprinted: Annotated[int, Whole(0, SPRINT_BETWEEN_ROLLS - 1)] = 0
    """The seconds of unbroken sprint before this turn, since the last roll against fatigue.
    ru: Секунды спринта | Секунды непрерывного спринта до этого хода, с прошлого броска на
    усталость."""
    effort: ExtraEffort | None = None
    """The offensive extra effort that has been used.
    ru: Сверхусилие | Применённое атакующее сверхусилие."""
    moved: Annotated[float, real(0, MOST_MOVE)] = 0
    """The movement points spent or, where the maneuver allows only steps, the yards.
    ru: Пройдено | Потраченные очки перемещения, а если манёвр даёт только шаги — ярды."""
    yards: Annotated[int, Whole(0, MOST_MOVE)] = 0
    """The yards covered, which give a slam its speed.
    ru: Ярды | Пройденные ярды: они задают скорость натиска."""
    two_steps: Flag = False
    """Whether a committed maneuver takes two steps.
    ru: Два шага | Самоотверженный манёвр делается с двумя шагами."""
    benefit: DefensiveBenefit | None = None
    """What a Defensive Attack gives.
    ru: Выгода | Что даёт оборонительная атака."""
    draws: Annotated[tuple[Hand, ...], at_most(MOST_ATTACKS)] = ()
    """The hand of each Fast-Draw.
    ru: Выхвачено | Рука каждого быстрого выхватывания."""
    resting: Flag = False
    """Whether the roll to stay conscious was put off by Doing Nothing. A defense calls for it.
    ru: Отдых | Бросок на сознание отложен бездействием. Защита его потребует."""
    shock: Annotated[int, Whole(0, MOST_SHOCK)] = 0
    """The shock that the maneuver began with, which expires with the turn.
    ru: Шок | Шок, с которым начался манёвр. Он проходит вместе с ходом."""
    shock_hp: Annotated[int, Whole(LOWEST_POINTS, 1_000_000)] | None = None
    """HP at that moment, if there was shock. Any lost since then shock the next turn too.
    ru: HP при шоке | HP в тот момент, если был шок. Потерянные позже дают шок и на следующий
    ход."""
    done: Flag = False
    """Whether a maneuver that has no attacks, such as Aim, has been carried out.
    ru: Выполнено | Манёвр без атак, например прицеливание, выполнен."""
    maneuver_number: Count = 0
    """Which of the turn's maneuvers this is, from 1. It is 0 unless a rule needs the count, or
    needs to know that the turn has begun.
    ru: Номер манёвра | Который это манёвр за ход, начиная с 1. Равен 0, если правилам не нужно их
    считать или знать, что ход начался."""
    ended: Flag = False
    """Whether the turn is over.
    ru: Окончен | Ход закончен."""


class Guard(Model):
    """The defenses that a combatant has used since their turn began, and what hampers them."""

    parries: Ids = ()
    """The weapon, by item or id, or the hand of each parry, and `SPELL` for a Blocking spell.
    ru: Парирования | Для каждого парирования — оружие (предмет или id) или рука, а для блокирующего
    заклинания — `SPELL`."""
    blocked: Flag = False
    """Whether the turn's one block is spent.
    ru: Блок использован | Единственный за ход блок потрачен."""
    acrobatic: Flag = False
    """Whether the turn's one Acrobatic Dodge is spent.
    ru: Акробатическое | Единственное за ход акробатическое уклонение потрачено."""
    effort: ExtraEffort | None = None
    """The defensive extra effort that has been used.
    ru: Сверхусилие | Применённое защитное сверхусилие."""
    retreated_from: Id | None = None
    """The id of the foe retreated from.
    ru: Отступление от | Id противника, от которого отступили."""
    dropped_from: Id | None = None
    """The id of the foe whose fire was met with Dodge and Drop.
    ru: Падение от | Id противника, от чьего огня ушли уклонением с падением."""
    foes: Ids = ()
    """Whose attacks these met. With no turn order, all is restored when one of them acts anew.
    ru: Противники | Чьи атаки отражены. Без очерёдности ходов всё восстанавливается, когда один из
    них действует снова."""
    off_balance: Flag = False
    """Whether a critical miss has ended the turn's actions and left defenses at -2.
    ru: Равновесие потеряно | Критический промах прервал ход и дал −2 к защитам."""
    down: Flag = False
    """Whether a critical miss has left defenses at -2, and doubled Evaluate and Feint.
    ru: Защита раскрыта | Критический промах дал −2 к защитам и удвоил оценку и финт противника."""
    back_to: Id | None = None
    """The id of a foe who was stumbled past. Their attacks come from the rear, not the front.
    ru: Спиной к | Id противника, мимо которого проскочили. Его атаки приходят сзади, а не
    спереди."""
    recovering: Flag = False
    """Whether a stun has just ended. Until the next turn, defenses stay at -4, with no retreat.
    ru: После оглушения | Оглушение только что прошло. До следующего хода защиты остаются с −4, и
    отступать нельзя."""


class Wait(Model):
    """A maneuver that is held until something happens."""

    __public_name__ = "GurpsHeldManeuver"

    maneuver: Maneuver = Maneuver.ATTACK
    """The maneuver that is held.
    ru: Манёвр | Какой манёвр отложен."""
    trigger: Name | None = None
    """What is waited for, in the caller's words.
    ru: Условие | Чего ждут, своими словами."""
    zone: Watch | None = None
    """The ground watched for opportunity fire.
    ru: Зона | Участок, за которым следят для стрельбы по возможности."""
    identify: Flag = False
    """Whether the target is identified before the attack, at -2.
    ru: Опознать | Цель опознаётся перед атакой, с −2."""
    triggered: Flag = False
    """Whether what was waited for has happened.
    ru: Сработало | Ожидаемое произошло."""
    interrupts: Annotated[int, Whole(0, 1000)] = 0
    """Above 0 while the waiter interrupts a turn, or has a place from Cascading Waits. The highest
    acts first.
    ru: Прерывает | Выше 0, пока ожидающий прерывает чужой ход или занимает место во встречных
    ожиданиях. Наибольший действует первым."""
    after: Id | None = None
    """The id of the one whose turn it is, if they beat the waiter in Cascading Waits.
    ru: После | Id того, чей сейчас ход, если он опередил ожидающего во встречных ожиданиях."""


class Place(Model):
    """A place in the turn order."""

    rank: Annotated[int, Whole(1, 1000)]
    """Lower ranks act earlier in each round.
    ru: Номер в очерёдности | Чем меньше номер, тем раньше ход в каждом раунде."""
    round: Annotated[int, Whole(0, MOST_ROUNDS)] = 0
    """The round of the combatant's latest turn, or 0 before the first.
    ru: Раунд | Раунд последнего хода участника; 0 до первого."""
    acting: Flag = False
    """Whether that turn is under way.
    ru: Ходит | Этот ход идёт сейчас."""
    fought: Flag = False
    """Whether the combatant has attacked or defended, so that a long fight costs them FP.
    ru: Участие в бою | Были атаки или защиты, поэтому долгий бой отнимет FP."""
    acted_early: Flag = False
    """Whether the turn of round 1 was taken between a contest and `start-combat`, and so is passed.
    ru: Ход уже сделан | Ход первого раунда сделан между состязанием и `start-combat`, поэтому
    пропускается."""
