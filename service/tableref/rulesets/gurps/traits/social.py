"""Traits that sway people, read them, or resist being swayed."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import INTIMIDATION
from tableref.rulesets.gurps.fright.fright_check import can_be_frightened
from tableref.rulesets.gurps.fright.modifiers import Scare
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.social.influence import Swaying, can_be_swayed
from tableref.rulesets.gurps.social.lies import READING_BY_IQ, READING_BY_SKILL

CHARISMA = GURPS.trait(
    "charisma",
    Text("Charisma", "Харизма"),
    "B41",
    *(Adds(to=roll, each_level=1) for roll in ("reaction", "combat-reaction", "influence")),
)

EMPATHY = GURPS.trait(
    "empathy", READING_BY_IQ.title, "B51", Adds(to=READING_BY_SKILL, value=3), rule=READING_BY_IQ
)

INDOMITABLE = GURPS.trait(
    "indomitable",
    Text("Indomitable", "Непреклонность"),
    "B60",
    does=Text(
        "Only someone with Empathy can sway them.",
        "Поддаётся влиянию только тех, у кого есть Эмпатия.",
    ),
)


@can_be_swayed.changed_by(INDOMITABLE, priority=10)
def only_by_an_empath(swaying: Swaying, level: int, book: bool) -> bool:
    return book and bool(EMPATHY.level(swaying.by))


UNFAZEABLE = GURPS.trait(
    "unfazeable",
    Text("Unfazeable", "Невозмутимость"),
    "B95",
    does=Text(
        "Makes no Fright Checks, and cannot be intimidated.",
        "Не делает проверок страха и не поддаётся запугиванию.",
    ),
)


@can_be_swayed.changed_by(UNFAZEABLE, priority=20)
def not_by_threats(swaying: Swaying, level: int, book: bool) -> bool:
    return book and swaying.skill is not INTIMIDATION


@can_be_frightened.changed_by(UNFAZEABLE, priority=18)
def never_frightened(scare: Scare, level: int, book: bool) -> bool:
    return False
