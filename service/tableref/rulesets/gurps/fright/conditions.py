"""The conditions that only fright brings."""

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.mobility import Barred, Intent, bar_to_maneuver
from tableref.rulesets.gurps.basics.skills import HINDRANCES, Attempt
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.conditions.incapacitating import incapacitating
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.harm.courses import Course
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.health import Health, is_helpless
from tableref.rulesets.gurps.state.turn import Maneuver

_PANICKED_MANEUVERS = (Maneuver.MOVE, Maneuver.CHANGE_POSTURE)


def _loses_focus(play: Play, id: str) -> None:
    play.emit(AIM_LOST, id, aim=None, concentration=0, wait=None)


FRIGHT_STUN = incapacitating(
    "fright-stun",
    Text("Stunned by fright", "Оглушение от страха"),
    "B360",
    on_sheets=False,
    does=Text(
        "Must Do Nothing, and defends at −4.", "Может только бездействовать и защищается с −4."
    ),
)
PANIC = condition(
    "panic",
    Text("Panic", "Паника"),
    "B361",
    course=Course(begins=_loses_focus),
    on_sheets=False,
    verified=False,
    does=Text(
        "Does nothing useful: may only Move, Change Posture or Do Nothing. Defends as usual.",
        "Не делает ничего полезного: может только двигаться, менять положение или бездействовать."
        " Защищается как обычно.",
    ),
)
WILD_PANIC = condition(
    "wild-panic",
    Text("Wild panic", "Безудержная паника"),
    "B361",
    course=Course(begins=_loses_focus),
    on_sheets=False,
    does=Text(
        "The GM chooses what they do on each turn.", "Каждый ход их поступки выбирает ведущий."
    ),
)
CATATONIA = incapacitating(
    "catatonia",
    Text("Catatonia", "Кататония"),
    "B361",
    on_sheets=False,
    verified=False,
    does=Text(
        "Cannot act, speak or defend. After a fright, with no physician, loses 1 HP on the first"
        " day, 2 on the second, and so on.",
        "Не может действовать, говорить и защищаться. После испуга без врача теряет 1 HP в первые"
        " сутки, 2 во вторые и так далее.",
    ),
)
SHAKEN = condition(
    "shaken",
    Text("Shaken", "Потрясение"),
    "B361",
    on_sheets=False,
    does=Text("Is at −2 on attribute and skill rolls.", "−2 к броскам атрибутов и навыков."),
)


@bar_to_maneuver.changed_by(PANIC, priority=18)
def nothing_useful(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    if book or intent.maneuver in _PANICKED_MANEUVERS:
        return book
    return Barred(PANIC.rule, _IN_A_PANIC(name=intent.who.name))


@is_helpless.changed_by(CATATONIA, priority=88)
def unresponsive(who: Health, level: int, book: bool) -> bool:
    return True


@can_speak.changed_by(CATATONIA, priority=38)
def silent(who: Health, level: int, book: bool) -> bool:
    return False


@HINDRANCES.line(SHAKEN.rule)
def shaken(attempt: Attempt) -> int | None:
    return -2 if SHAKEN.level(attempt.who) else None


_IN_A_PANIC = Text(
    "{name} is in a panic, and can only Move, Change Posture or Do Nothing.",
    "{name} в панике и может только двигаться, менять положение или бездействовать.",
)
