"""Coughing, drowsiness, drink and euphoria."""

from tableref.core.effects import Adds, EffectKind
from tableref.core.errors import Illegal
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HOUR
from tableref.rulesets.gurps.basics.penalties import (
    NOT_COWARDICE,
    SELF_CONTROL,
    USING_OTHER_SKILL,
    lowers,
)
from tableref.rulesets.gurps.basics.resistance import Resisting, resistance_score
from tableref.rulesets.gurps.basics.skills import Attempt, bar_to_skill
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.conditions.helpless import SLEEP
from tableref.rulesets.gurps.harm.courses import Course
from tableref.rulesets.gurps.harm.inflicting import inflict, lift
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.traits import Attribute

A_NIGHTS_SLEEP = GURPS.assumed(
    "gurps.dozing-off",
    Text(
        "Whoever dozes off sleeps 8 hours unless woken, and is then no longer drowsy",
        "Задремавший спит 8 часов, если его не разбудят, и сонливость проходит",
    ),
)

IDLE_SECONDS, SLEEP_SECONDS = 2 * HOUR, 8 * HOUR


def _dx_and_iq(dx: int, iq: int) -> list[Adds]:
    return lowers(Attribute.DX, by=dx, on_sheet=True) + lowers(Attribute.IQ, by=iq, on_sheet=True)


def _noisy(id: str, title: Text, priority: int) -> EffectKind:
    does = Text("Cannot use Stealth.", "Не может пользоваться Скрытностью.")
    kind = condition(id, title, "B428", *_dx_and_iq(3, 1), does=does)

    @bar_to_skill.changed_by(kind, priority=priority)
    def no_stealth(attempt: Attempt, level: int, book: Illegal | None) -> Illegal | None:
        if attempt.ability.name != "Stealth":
            return book
        why = _TOO_LOUD(name=attempt.who.name, condition=title)
        return Illegal(kind.rule, why, "action.skill", _ANOTHER_SKILL)

    return kind


COUGHING = _noisy("coughing", Text("Coughing", "Кашель"), 15)
SNEEZING = _noisy("sneezing", Text("Sneezing", "Чихание"), 25)


def _may_doze_off(play: Play, id: str) -> int | None:
    who = play[id]
    if not who.senseless:
        score = resistance_score(play, Resisting(who, frozenset()), Attribute.WILL)
        if not success_roll(play, score, success_alone).succeeded:
            play.note(A_NIGHTS_SLEEP, A_NIGHTS_SLEEP.title)
            lift(play, id, DROWSY)
            inflict(play, id, SLEEP, seconds=SLEEP_SECONDS)
    return IDLE_SECONDS


DROWSY = condition(
    "drowsy",
    Text("Drowsy", "Сонливость"),
    "B428",
    *_dx_and_iq(2, 2),
    Adds(to=SELF_CONTROL, value=-2),
    course=Course(begins=lambda play, id: IDLE_SECONDS, comes_round=_may_doze_off),
    does=Text(
        "Rolls Will every 2 hours, or falls asleep.", "Каждые 2 часа бросает Волю или засыпает."
    ),
)
TIPSY = condition(
    "tipsy",
    Text("Tipsy", "Лёгкое опьянение"),
    "B428",
    *_dx_and_iq(1, 1),
    Adds(to=NOT_COWARDICE, value=-2),
    does=Text("Is no worse against Cowardice.", "На броски против Трусости не влияет."),
    also_called=("Навеселе", "Подвыпивший"),
)
DRUNK = condition(
    "drunk",
    Text("Drunk", "Опьянение"),
    "B428",
    *_dx_and_iq(2, 2),
    Adds(to=NOT_COWARDICE, value=-4),
    does=TIPSY.does,
    also_called=("Пьян", "Пьяный"),
)
EUPHORIA = condition(
    "euphoria",
    Text("Euphoria", "Эйфория"),
    "B428",
    *_dx_and_iq(3, 3),
    Adds(to=USING_OTHER_SKILL, value=-3, on_sheet=True),
    Adds(to=SELF_CONTROL, value=-3),
    does=Text(
        "Is at −3 with every skill, counted once.", "Все навыки на −3; штраф берётся один раз."
    ),
)

_TOO_LOUD = Text(
    "{name} cannot be stealthy: {condition}.", "{name} не может действовать скрытно: «{condition}»."
)
_ANOTHER_SKILL = Text(
    "another skill, or this one once that has passed",
    "другой навык либо этот же, когда состояние пройдёт",
)
