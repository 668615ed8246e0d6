"""Paralysis, sleep and unconsciousness that lasts a set time."""

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.basics.limbs import legs
from tableref.rulesets.gurps.basics.postures import UPRIGHT, fall_down
from tableref.rulesets.gurps.basics.voice import can_speak
from tableref.rulesets.gurps.basics.weapons import drop
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.conditions.incapacitating import incapacitating
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.courses import Course
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.inflicting import lift
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Health, is_helpless, is_senseless

BALANCED = GURPS.assumed(
    "gurps.paralyzed-balance",
    Text(
        "Paralysis topples whoever stands or crouches on two legs",
        "Паралич валит того, кто стоит или пригнулся на двух ногах",
    ),
)
WOKEN = GURPS.assumed(
    "gurps.sleeper-woken",
    Text("A blow or an injury wakes a sleeper", "Удар или ранение будит спящего"),
    setting="a_blow_ends_sleep",
)


def _topples(play: Play, id: str) -> None:
    if play[id].posture in UPRIGHT and legs(play[id]) in (1, 2):
        play.note(BALANCED, BALANCED.title)
        fall_down(play, id)


PARALYSIS = incapacitating(
    "paralysis",
    Text("Paralysis", "Паралич"),
    "B429",
    course=Course(begins=_topples),
    verified=False,
    does=Text(
        "Is conscious, but cannot move, speak or defend, and falls unless balanced.",
        "Остаётся в сознании, но не может двигаться, говорить и защищаться. Падает, если стоит"
        " неустойчиво.",
    ),
    also_called=("Paralyzed", "Paralysed"),
)
SENSELESS = condition(
    "senseless",
    Text("Senseless", "Без чувств"),
    "B429",
    on_sheets=False,
    verified=False,
    does=Text(
        "Comes with sleep, unconsciousness, a coma or a heart attack. Cannot act, speak or defend,"
        " and notices nothing.",
        "Сопутствует сну, обмороку, коме и сердечному приступу. Не может действовать, говорить и"
        " защищаться и ничего не замечает.",
    ),
)


@is_helpless.changed_by(PARALYSIS, priority=85)
@is_helpless.changed_by(SENSELESS, priority=95)
@is_senseless.changed_by(SENSELESS, priority=95)
def wholly(who: Health, level: int, book: bool) -> bool:
    return True


@can_speak.changed_by(PARALYSIS, priority=35)
@can_speak.changed_by(SENSELESS, priority=45)
def silent(who: Combatant, level: int, book: bool) -> bool:
    return False


_GOES_LIMP = Course(begins=drop, resist_tags=(UNCONSCIOUSNESS_TAG,))

SLEEP = incapacitating(
    "sleep",
    Text("Sleep", "Сон"),
    "B429",
    course=_GOES_LIMP,
    falls=True,
    includes=(SENSELESS,),
    on_sheets=False,
    verified=False,
    does=Text(
        "Falls, and sleeps until the time is up or a blow lands.",
        "Падает и спит, пока не выйдет время или не разбудит удар.",
    ),
)
UNCONSCIOUSNESS = incapacitating(
    "unconsciousness",
    Text("Unconsciousness", "Обморок"),
    "B429",
    course=_GOES_LIMP,
    falls=True,
    includes=(SENSELESS,),
    on_sheets=False,
    does=Text(
        "Falls, and cannot be woken before the time is up.",
        "Падает и не приходит в себя, пока не выйдет время.",
    ),
)


@WOUNDED.then_for(SLEEP, priority=25)
def woken(play: Play, suffered: Suffered, level: int) -> None:
    id, a_blow = suffered.who.id, not suffered.harm.blow.hit.damage.affliction
    if a_blow and play.settings.a_blow_ends_sleep and not play[id].dead:
        play.note(WOKEN, WOKEN.title)
        lift(play, id, SLEEP)
