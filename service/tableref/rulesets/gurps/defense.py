"""Active defenses: which are open, their scores, and what comes of rolling one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import auto

from tableref.core.events import Fact
from tableref.core.keys import Question, RollKind
from tableref.core.model import Choice
from tableref.core.play import Bar, Option
from tableref.core.tally import Line, Score, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.fitness import HELPLESS, IS_HELPLESS, STUN
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.harm.death import LOW_HP
from tableref.rulesets.gurps.postures import POSTURE, POSTURES, fall_down
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import TraitName
from tableref.rulesets.gurps.success import Result, Verdict, success_roll

ACTIVE_DEFENSE = GURPS.rule(
    "gurps.active-defense", Text("Active defense", "Активная защита"), "B374"
)
DODGE = GURPS.rule("gurps.dodge", Text("Dodge", "Уклонение"), "B374")
DODGE_BONUS = GURPS.rule("gurps.dodge-bonus", Text("Dodge bonus", "Бонус к Уклонению"), "B51")
LOW_FP = GURPS.rule("gurps.low-fp", Text("Low FP", "Мало ЕУ"), "B426")
ENCUMBRANCE = GURPS.rule("gurps.encumbrance", Text("Encumbrance", "Нагрузка"), "B17")
COMBAT_REFLEXES = GURPS.rule(
    "gurps.combat-reflexes", Text("Combat Reflexes", "Боевые рефлексы"), "B43"
)
SHIELD = GURPS.rule("gurps.shield-db", Text("Shield", "Щит"), "B374")
FACING = GURPS.rule("gurps.facing", Text("Attacked from the side", "Атака сбоку"), "B390")
UNAWARE = GURPS.rule("gurps.unaware", Text("Attacked unawares", "Неожиданная атака"), "B391")
UNSEEN_ATTACKER = GURPS.rule(
    "gurps.unseen-attacker", Text("Attacker unseen", "Атакующий не виден"), "B394"
)
LASER_DOT = GURPS.rule("gurps.laser-dot", Text("Sees the laser dot", "Видна точка лазера"), "B412")
DODGE_AND_DROP = GURPS.rule(
    "gurps.dodge-and-drop", Text("Dodge and Drop", "Уклонение с падением"), "B377"
)
FUMBLED_DEFENSE = GURPS.rule(
    "gurps.critical-defense",
    Text("Critical defense roll", "Критический бросок защиты"),
    "B382",
    verified=False,
)

DEFENSE = RollKind("defense", Text("Defense", "Защита"), ACTIVE_DEFENSE, under=True, shared=True)
WHICH_DEFENSE = Question("defense", Text("which defense?", "какая защита?"))

DROPPED_PRONE = Fact("dropped-prone", Text("{name} drops prone.", "{name} бросается на землю."))


class Facing(Choice):
    """The side of the target that an attack comes from. A shield covers the front and left."""

    FRONT = auto()
    LEFT = auto()
    RIGHT = auto()
    REAR = auto()


@dataclass(frozen=True, slots=True)
class Threat:
    """An attack as its target meets it."""

    defender: Combatant
    facing: Facing = Facing.FRONT
    unaware: bool = False
    attacker_unseen: bool = False
    sees_laser: bool = False


@dataclass(frozen=True, slots=True)
class Defense:
    id: str
    score: Score
    drops: bool = False


ANY_DEFENSE = Tally[Threat]()


@ANY_DEFENSE.line(SHIELD)
def shield(threat: Threat) -> int | None:
    held = threat.defender.shield
    return held.db if held and threat.facing in (Facing.FRONT, Facing.LEFT) else None


@ANY_DEFENSE.line(STUN)
def stunned(threat: Threat) -> int | None:
    return -4 if threat.defender.stunned else None


@ANY_DEFENSE.line(POSTURE)
def posture(threat: Threat) -> int | None:
    return POSTURES[threat.defender.posture].defense or None


@ANY_DEFENSE.line(FACING)
def from_the_side(threat: Threat) -> int | None:
    return -2 if threat.facing in (Facing.LEFT, Facing.RIGHT) else None


@ANY_DEFENSE.line(UNSEEN_ATTACKER)
def unseen_attacker(threat: Threat) -> int | None:
    return -4 if threat.attacker_unseen else None


def own_dodge(who: Combatant) -> tuple[int, list[Line]]:
    """Dodge as a sheet gives it: the base, and the lines that do not depend on the attack."""
    base = dodge = int(who.basic_speed) + 3
    lines = []
    for rule, bonus in (
        (COMBAT_REFLEXES, min(1, who.trait(TraitName.COMBAT_REFLEXES))),
        (DODGE_BONUS, who.dodge_bonus),
    ):
        if bonus:
            lines.append(Line(rule, bonus))
            dodge += bonus
    for rule, halved in ((LOW_HP, who.reeling), (LOW_FP, who.tired)):
        if halved and dodge > 0:
            lines.append(Line(rule, -(dodge // 2)))
            dodge -= dodge // 2
    if level := who.encumbrance.level:
        lines.append(Line(ENCUMBRANCE, -level))
        dodge -= level
    if dodge < 1:
        lines.append(Line(DODGE, 1 - dodge, _AT_LEAST_ONE))
    return base, lines


def defend(
    play: Play, threat: Threat, matters: Callable[[Verdict], Hashable]
) -> tuple[str, Verdict] | None:
    """Let the target choose a defense and roll it. Gives its id and verdict, if one is made."""
    who = threat.defender.id
    barred = _no_defense(threat)
    defense = play.ask(WHICH_DEFENSE, who, _options(play, threat, barred))
    if barred:
        play.note(barred.rule, _NO_DEFENSE, who, why=barred.why)
    if defense is None:
        return None
    play.emit(AIM_LOST, who, aim=None)
    verdict = success_roll(play, defense.score, matters)
    if defense.drops:
        play.emit(DROPPED_PRONE, who, posture=Posture.LYING)
    elif verdict.result is Result.CRITICAL_FAILURE:
        play.note(FUMBLED_DEFENSE, _FUMBLED_DODGE, who)
        fall_down(play, who)
    return defense.id, verdict


def _no_defense(threat: Threat) -> Bar | None:
    name = threat.defender.name
    if threat.defender.helpless:
        return Bar(HELPLESS, IS_HELPLESS(name=name))
    if threat.unaware or threat.facing is Facing.REAR:
        return Bar(UNAWARE, _DOES_NOT_SEE(name=name))
    return None


def _options(play: Play, threat: Threat, barred: Bar | None) -> list[Option[Defense | None]]:
    who = threat.defender
    base, lines = own_dodge(who)
    lines += ANY_DEFENSE.lines(play.book, threat)
    if threat.sees_laser:
        lines.append(Line(LASER_DOT, 1))
    dodge = Defense("DODGE", play.tally(DEFENSE, who.id, base, DODGE.title, lines))
    dive = Defense("DODGE_AND_DROP", dodge.score.plus(Line(DODGE_AND_DROP, 3)), drops=True)
    prone = (
        Bar(DODGE_AND_DROP, _ALREADY_DOWN(name=who.name)) if who.posture is Posture.LYING else None
    )
    only_dodged = barred or Bar(ACTIVE_DEFENSE, _ONLY_DODGED)
    return [
        Option(dodge.id, DODGE.title, dodge, dodge.score.total, barred=barred),
        Option(
            dive.id,
            DODGE_AND_DROP.title,
            dive,
            dive.score.total,
            lasting=True,
            barred=barred or prone,
        ),
        Option("PARRY", _PARRY, None, barred=only_dodged),
        Option("BLOCK", _BLOCK, None, barred=only_dodged),
        Option("NONE", _NONE, None),
    ]


_PARRY = Text("Parry", "Парирование")
_BLOCK = Text("Block", "Блок")
_NONE = Text("No defense", "Без защиты")
_AT_LEAST_ONE = Text("Dodge is at least 1", "Уклонение не меньше 1")
_NO_DEFENSE = Text("No defense: {why}", "Защиты нет: {why}")
_DOES_NOT_SEE = Text("{name} does not see it coming.", "{name} не замечает атаки.")
_ALREADY_DOWN = Text("{name} is already lying down.", "{name} уже лежит.")
_ONLY_DODGED = Text("A shot can only be dodged.", "От выстрела можно только уклониться.")
_FUMBLED_DODGE = Text("{name} fumbles the dodge.", "{name} критически проваливает уклонение.")
