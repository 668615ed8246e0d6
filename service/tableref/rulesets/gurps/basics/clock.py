"""Turns and seconds. Time goes from one thing that is due to the next, so quiet days cost
nothing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from tableref.core.effects import EffectKind
from tableref.core.errors import Code, Refusal
from tableref.core.events import Fact
from tableref.core.moments import happen
from tableref.core.occasions import Occasion
from tableref.core.text import Text, Words
from tableref.core.timers import Moment
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.recuperation import MOST_COUNTED

TURN_BEGAN = Fact("turn-began", Text("{name}'s turn begins.", "Ходит {name}."))
AS_TURN_BEGINS = replace(TURN_BEGAN, part_of=TURN_BEGAN)
"""For a timer that runs down with no event of its own."""
_TIME_PASSED = Fact("time-passed", Text("Time passes for {name}.", "{name}: идёт время."))
TIME_PASSED = replace(_TIME_PASSED, part_of=_TIME_PASSED)

MINUTE = 60
HALF_AN_HOUR = 30 * MINUTE
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY

MOST_STEPS = 1000
WORK_PER_STEP = 8


class Pace(Enum):
    FIGHTING = auto()
    WAITING = auto()
    """In an action that keeps the time of one thing, such as a mortal wound. Only effects run."""
    ACTIVE = auto()
    RESTING = auto()


@dataclass(frozen=True, slots=True)
class Spent:
    """How a combatant spends some time."""

    pace: Pace
    brief: bool = False
    """It is under a minute in all."""
    running: int = 0
    """For a runner, the seconds between rolls against fatigue."""
    fed: bool = True
    physician: str | None = None
    tl: int | None = None
    exposed_to: frozenset[HarmSource] = frozenset()

    @property
    def at_leisure(self) -> bool:
        return self.pace in (Pace.ACTIVE, Pace.RESTING)


IN_A_FIGHT, WAITING = Spent(Pace.FIGHTING), Spent(Pace.WAITING)


class Step(NamedTuple):
    """Some seconds in which nothing is due but at their end."""

    who: Combatant
    """As they were when it began."""
    spent: Spent
    seconds: int
    slow_seconds: int
    """What it adds to rest, waking, mending and a mortal wound."""


STEP_BEGINS = Occasion[Step]("a step of time begins")
"""For what is gained little by little, and so comes before whatever is due at the step's end."""
STEP_ENDS = Occasion[Step]("a step of time ends")
# A turn's second is a step too, and any action may end a turn.
GURPS.effects.rolls.append(STEP_ENDS.rolls)

Due = Callable[[Combatant], int | None]
DueAsSpent = Callable[[Play, Combatant, Spent], int | None]
_DUE: list[Due] = []
_DUE_AS_SPENT: list[DueAsSpent] = []
_ACTING_IN_STEPS: set[EffectKind] = set()


def acts_in_steps(*kinds: EffectKind) -> None:
    """Declare that a turn's second is a step for their bearers. Otherwise it is one only for those
    with `conditions`, `effects` or `recuperation`."""
    _ACTING_IN_STEPS.update(kinds)


def comes_due(seconds_left: Due) -> Due:
    """Declare how long it is until something next befalls a combatant, if anything will."""
    _DUE.append(seconds_left)
    return seconds_left


def comes_due_as_spent(seconds_left: DueAsSpent) -> DueAsSpent:
    """The same, for what depends on how the time is spent."""
    _DUE_AS_SPENT.append(seconds_left)
    return seconds_left


@comes_due
def an_effect_ends(who: Combatant) -> int | None:
    return min((effect.seconds for effect in who.effects if effect.seconds), default=None)


class Clock:
    """The passing of time in one action, which may take only so many steps."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._steps = 0

    def until_due(self, id: str, spent: Spent, most: int) -> int:
        play, who = self._play, self._play[id]
        due = [seconds_left(who) for seconds_left in _DUE]
        due += [seconds_left(play, who, spent) for seconds_left in _DUE_AS_SPENT]
        seconds = min([most, *filter(None, due)])
        if seconds < most:
            self._steps += 1
            if self._steps > MOST_STEPS:
                words = _NO_END(name=who.name, most=MOST_STEPS)
                raise Refusal(Code.LIMIT_REACHED, words, field="action", accepted=_LESS_TIME)
        play.spend(WORK_PER_STEP)
        return seconds

    def advance(self, id: str, spent: Spent, most: int) -> int:
        """Take one step, and say how long it was."""
        seconds = self.until_due(id, spent, most)
        take_step(self._play, id, spent, seconds)
        return seconds


def pass_time(play: Play, id: str, seconds: int) -> None:
    """A turn's one second, or a longer wait in which only effects run."""
    if seconds == 1:
        who = play[id]
        ticking = who.borne and not _ACTING_IN_STEPS.isdisjoint(who.borne.levels)
        if ticking or who.conditions or who.recuperation or who.effects:
            take_step(play, id, IN_A_FIGHT, 1)
        else:
            happen(play, id, Moment.TIME_PASSES)
        return
    clock = Clock(play)
    while seconds:
        seconds -= clock.advance(id, WAITING, seconds)


def take_step(play: Play, id: str, spent: Spent, seconds: int) -> None:
    who = play[id]
    slow = _minute_out_of_the_fight(play, who) if spent is IN_A_FIGHT else 0
    step = Step(who, spent, seconds, seconds if spent.at_leisure else slow)
    STEP_BEGINS(play, step)
    happen(play, id, Moment.TIME_PASSES, seconds)
    STEP_ENDS(play, step)


def _minute_out_of_the_fight(play: Play, who: Combatant) -> int:
    """Whoever lies helpless has their time counted by whole minutes, which spares every round an
    event."""
    if not who.place or not who.conditions or not who.helpless:
        return 0
    rounds = max(one.place.round for one in play.everyone if one.place) - who.place.round
    return MINUTE if rounds and rounds % MINUTE == 0 else 0


def count(play: Play, id: str, **counts: int) -> None:
    """Set some numbers of a combatant's `recuperation`."""
    who = play[id]
    if who.recuperation or any(counts.values()):
        bounded = {name: min(value, MOST_COUNTED) for name, value in counts.items()}
        play.emit(TIME_PASSED, id, recuperation=who.counting(**bounded))


def left_of(period: int, counted: int) -> int:
    """The period may have shrunk below what was counted."""
    return max(1, period - counted)


def in_words(seconds: int) -> Words:
    """Such as `1 hour 30 minutes`. The Russian is in the accusative."""
    words: Words | None = None
    for size, unit in _UNITS.items():
        n, seconds = divmod(seconds, size)
        if n:
            words = _AND(first=words, then=unit(n=n)) if words else unit(n=n)
    return words or _UNITS[1](n=0)


_UNITS = {
    DAY: Text("{n:day|days}", "{n:день|дня|дней}"),
    HOUR: Text("{n:hour|hours}", "{n:час|часа|часов}"),
    MINUTE: Text("{n:minute|minutes}", "{n:минуту|минуты|минут}"),
    1: Text("{n:second|seconds}", "{n:секунду|секунды|секунд}"),
}
_AND = Text("{first} {then}", "{first} {then}")
_NO_END = Text(
    "Over {most} things would come due in this time, the last of them for {name}.",
    "За это время пришлось бы разыграть больше {most} событий; на очереди — {name}.",
)
_LESS_TIME = Text(
    "a shorter time or fewer combatants, or first an end to what keeps rolling, such as a fire",
    "меньше времени или участников; либо сначала убрать причину бросков, например огонь",
)
