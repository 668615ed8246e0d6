"""Putting a condition on someone, and taking it off."""

from tableref.core.combatant import MOST_SECONDS, Effect
from tableref.core.effects import EffectKind
from tableref.core.events import Fact
from tableref.core.moments import RAN_OUT, afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import in_words
from tableref.rulesets.gurps.harm.courses import COURSES, NO_COURSE, forget, keep
from tableref.rulesets.gurps.harm.knockdown import STUNNED
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import Ailment, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import can_be_stunned

AFTER_AN_AFFLICTION = GURPS.rule(
    "gurps.stun-after-affliction",
    Text(
        "An incapacitating affliction leaves its victim stunned",
        "После выводящего из строя воздействия остаётся оглушение",
    ),
    "B36",
    verified=False,
)

AFFLICTED = Fact("effect-began", Text("{name}: {effect}.", "{name}: «{effect}»."))
AFFLICTED_FOR = Fact(
    "effect-began",
    Text("{name}: {effect} for {time}.", "{name}: «{effect}» на {time}.").about("name", "time"),
)
SETS_IN = Fact(
    "condition-set-in",
    Text("{name}'s condition sets in.", "{name}: состояние даёт о себе знать."),
    part_of=AFFLICTED,
)


def effect_of(who: Combatant, id: str) -> Effect | None:
    return next((effect for effect in who.effects if effect.id == id), None)


def inflict(
    play: Play,
    id: str,
    kind: EffectKind,
    *,
    seconds: int | None = None,
    level: int = 1,
    stuns: bool = False,
) -> None:
    """The same condition does not add up: the higher level and the longer time are kept. One that
    incapacitates and `stuns` leaves a stun behind."""
    course = COURSES.get(kind.id, NO_COURSE)
    if course.spares(play[id]):
        return
    if old := effect_of(play[id], kind.id):
        level, seconds = (
            max(level, old.level),
            seconds and old.seconds and max(seconds, old.seconds),
        )
    seconds = seconds and min(seconds, MOST_SECONDS)
    fact = AFFLICTED_FOR(time=in_words(seconds)) if seconds else AFFLICTED
    afflict(play, id, kind, seconds=seconds, level=level, fact=fact)
    if course.runs:
        begin(play, id, kind.id, stuns=stuns and course.incapacitates)


def begin(play: Play, id: str, condition: str, *, stuns: bool = False) -> None:
    """Start a condition's course, unless it is running."""
    running = play[id].ailment(condition)
    entry = running or Ailment(id=condition, kind=AilmentKind.CONDITION)
    keep(play, id, entry.but(stuns=stuns or entry.stuns), SETS_IN)
    if not running and (begins := COURSES[condition].begins):
        due_in(play, id, condition, begins(play, id))


def due_in(play: Play, id: str, condition: str, seconds: int | None) -> None:
    if running := play[id].ailment(condition):
        keep(play, id, running.but(seconds=seconds))


def finish(play: Play, id: str, running: Ailment) -> None:
    """What the end of a condition brings."""
    forget(play, id, running)
    if ends := COURSES.get(running.id, NO_COURSE).ends:
        ends(play, id)
    if running.stuns and not play[id].dead and stun(play, id):
        play.note(AFTER_AN_AFFLICTION, _STILL_STUNNED, id)


def lift(play: Play, id: str, kind: EffectKind) -> None:
    """End a condition before its time, with no stun."""
    who = play[id]
    play.emit(
        RAN_OUT(effects=[kind.title]),
        id,
        effects=tuple(effect for effect in who.effects if effect.id != kind.id),
        traits=tuple(t for t in who.traits if t.name != kind.trait or kind.id not in COURSES),
    )
    if running := who.ailment(kind.id):
        finish(play, id, running.but(stuns=False))


def stun(play: Play, id: str) -> bool:
    """Unlike a knockdown, it fells nobody."""
    who = play[id]
    if not can_be_stunned(who):
        return False
    play.emit(STUNNED, id, conditions=who.and_also(Condition.STUNNED), aim=None, concentration=0)
    return True


_STILL_STUNNED = Text(
    "It passes, but {name} is stunned until a HT roll succeeds.",
    "Воздействие проходит, но {name} остаётся в оглушении до успешного броска HT.",
)
