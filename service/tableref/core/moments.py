"""Bringing a moment about, the one countdown, and putting an effect on someone."""

from typing import Any

from tableref.core.combatant import MOST_EFFECTS, Combatant, Effect
from tableref.core.effects import EffectKind
from tableref.core.errors import Code, Refusal
from tableref.core.events import Fact
from tableref.core.play import Play
from tableref.core.text import Text
from tableref.core.timers import Moment, Timer

AFFECTED = Fact("effect-began", Text("{name} gains {effect}.", "{name} получает эффект: {effect}."))
RAN_DOWN = Fact(
    "effects-ran-down", Text("{name}'s effects run down.", "{name}: время эффектов идёт.")
)
RAN_OUT = Fact("effect-ended", Text("{name} loses {effects}.", "{name} теряет эффект: {effects}."))
WORN = Fact("worn-down", Text("The hit wears {name} down.", "{name}: попадание оставляет износ."))

EFFECTS_TIMER = Timer("effects", "seconds", RAN_DOWN, removes=True)


def happen(play: Play[Any, Any], id: str, moment: Moment, amount: int = 1) -> None:
    """Effects act before the countdown, so that each has its last second. One that they bring on
    begins now, and loses none of the time that has just passed."""
    known, was = play.book.effects, play[id]
    for hook in known.hooks[moment] if was.borne else ():
        if level := hook.kind.level(play[id]):
            hook.run(play, id, level, amount)
    for timer in known.timers:
        if timer.at is moment and (value := vars(play[id])[timer.field]):
            _count_down(play, was, timer, value, amount)


def _count_down(play: Play[Any, Any], was: Any, timer: Timer, value: Any, amount: int) -> None:
    id = was.id
    if not timer.runs_while(play[id]):
        return
    left, fact = timer.run_down(value, amount), timer.fact
    if timer is EFFECTS_TIMER and value is not was.effects:
        old = {effect.id for effect in was.effects}
        left = tuple(
            after
            for one in value
            for after in (timer.run_down((one,), amount) if one.id in old else (one,))
        )
    if timer is EFFECTS_TIMER and len(left) < len(value):
        kept = {effect.id for effect in left}
        fact = RAN_OUT(effects=[play.book.effects.title_of(e) for e in value if e.id not in kept])
    play.emit(fact, id, **{timer.field: left})


def afflict(
    play: Play[Any, Any],
    id: str,
    kind: EffectKind,
    *,
    seconds: int | None = None,
    level: int = 1,
    fact: Fact = AFFECTED,
) -> None:
    """Put an effect on someone, in place of any of its kind."""
    who, fact = play[id], fact(effect=kind.title, **fact.blanks)
    if kind.kept_in:
        play.emit(fact, id, **{kind.kept_in: seconds})
        return
    others = effects_beside(who, kind.id)
    play.emit(fact, id, effects=(*others, Effect(id=kind.id, level=level, seconds=seconds)))


def effects_beside(who: Combatant, id: str) -> list[Effect]:
    """Those that stay when this one is put on. It refuses if they leave it no room."""
    others = [effect for effect in who.effects if effect.id != id]
    if len(others) >= MOST_EFFECTS:
        raise Refusal(Code.LIMIT_REACHED, _TOO_MANY(name=who.name, most=MOST_EFFECTS))
    return others


_TOO_MANY = Text(
    "{name} cannot bear more than {most} effects.", "{name}: эффектов не может быть больше {most}."
)
