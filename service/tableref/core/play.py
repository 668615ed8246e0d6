"""The one door through which rules meet chance, choice and state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, Self, TypeVar

from tableref.core.combatant import Combatant
from tableref.core.dice import MOST_THROWN, TOO_BIG, Dice
from tableref.core.errors import Illegal, Invalid, Unknown, one_of
from tableref.core.events import Fact, changed_fields
from tableref.core.keys import Key, Question, RollKind
from tableref.core.luck import LuckyRoll
from tableref.core.model import Model, upper_snake
from tableref.core.rules import Rule, Rulebook
from tableref.core.script import Script
from tableref.core.tags import skill_tags
from tableref.core.tally import Line, Score
from tableref.core.text import Text, Words

C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Model)
T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

Matters = Callable[[int], Hashable]


@dataclass(slots=True)
class Bar:
    """Why an option is not open."""

    rule: Rule
    why: Words


@dataclass(slots=True)
class Option(Generic[T]):
    """One answer to a question. `AUTO` takes the first of the best that are not `lasting`."""

    id: str
    label: Words
    value: T
    score: int | None = None
    lasting: bool = False
    barred: Bar | None = None


@dataclass(slots=True)
class Pause(Exception):
    """Unwinds an action that needs an answer. Running it again with the same seed resumes it."""

    key: Key
    question: Question
    options: Sequence[Option[Any]]


@dataclass(slots=True)
class Series(Generic[T]):
    """The results of `Play.each`.

    While odds are worked out there are no items, and the total stands for all its values at
    once: add it to others and put it in the outcome, but never test it.
    """

    items: tuple[T, ...] = ()
    total: int = 0

    def __add__(self, other: "Series[T]") -> "Series[T]":
        return Series(self.items + other.items, self.total + other.total)


class Play(ABC, Generic[C, S]):
    """One run of one action. The same rule code runs for a ruling and for each branch of odds."""

    def __init__(self, combatants: Mapping[str, C], book: Rulebook[S], script: Script) -> None:
        self.book = book
        self.settings = book.settings
        self._at_first = combatants
        self._combatants = dict(combatants)
        self._script = script
        self._counts: dict[str, dict[str | None, int]] = {}

    def __getitem__(self, who: str) -> C:
        """A combatant as they are now. Look again after an event: combatants are immutable."""
        return self._combatants[who]

    def as_it_began(self, who: str) -> C:
        """A combatant as they were before the action."""
        return self._at_first[who]

    def __contains__(self, who: object) -> bool:
        return who in self._combatants

    @property
    def everyone(self) -> list[C]:
        return list(self._combatants.values())

    def tally(
        self,
        kind: RollKind,
        who: str | None = None,
        base: int = 0,
        label: Words | None = None,
        lines: Iterable[Line] = (),
        *,
        tags: tuple[str, ...] = (),
        skill: str | None = None,
        bearer: str | None = None,
        about: object = None,
    ) -> Score:
        """The score for the next roll of this kind, with effects and the GM's modifiers on it.

        It answers to its kind's name and tags, and to these `tags` and this `skill`. The effects
        are the roller's, unless the roll is about another `bearer`. `about` is the attack or
        the hit, which a table's own conditions read through `situation_of`.
        """
        script, known = self._script, self.book.effects
        one = self._combatants.get((who or "") if bearer is None else bearer)
        if script.tagged or (one and one.borne) or self.book.custom:
            names = {kind.name, *kind.tags, *tags, *(skill_tags(skill) if skill else ())}
            lines = known.on_a_roll(lines, one, names, about)
            if script.tagged:
                lines += script.by_tag(who, names)
        if script.modifies(kind):
            lines = [*lines, *script.modifiers(self._next_key(kind, who))]
        return Score.of(kind, who, base, label, lines)

    def roll(
        self, score: Score, dice: Dice, matters: Matters | None = None, *, fixed: bool = False
    ) -> int:
        """Roll, and give the total: the dice alone for a roll under the score, else their sum.

        `matters` maps a total to all that the rest of the action makes of it. Odds then follow
        one total for each meaning, not every total. A roll is `fixed` when a rule has put a
        plain number in place of its dice, so that any given for it are passed over.
        """
        if score.kind.name not in self._script.rolls:
            raise TypeError(f'The action does not list the roll "{score.kind.name}"')
        if dice.count > MOST_THROWN:
            raise Invalid(TOO_BIG, "action")
        key = self._take_key(score.kind, score.who)
        if self._script.lucky and not fixed and (lucky := self._script.luck(key, score, dice)):
            return self._roll_with_luck(key, score, dice, lucky, matters)
        faces = self._script.faces(key, dice) if self._script.pinned and not fixed else None
        return self._roll(key, score, dice, faces, matters)

    def ask(self, question: Question, who: str, options: Sequence[Option[T]]) -> T:
        """The value of the option that was given, that is best, or that a pause will bring."""
        if question.name not in self._script.questions:
            raise TypeError(f'The action does not list the question "{question.name}"')
        key = self._take_key(question, who)
        open_options = [option for option in options if not option.barred]
        if given := self._script.answer(key):
            chosen = _find(given.value, options, open_options, f"{given.field}.option")
        else:
            if len(open_options) > 1 and self._is_asked(who):
                raise Pause(key, question, open_options)
            chosen = max(open_options, key=_merit)
        return chosen.value

    def is_automatic(self, question: Question, who: str) -> bool:
        """Whether nobody will see or pick the next such question's options, so that those which
        are lasting or barred need not be worked out."""
        answered = self._script.pinned and self._script.answer(self._next_key(question, who))
        return not (answered or self._is_asked(who))

    def emit(self, fact: Fact, who: str, **changes: object) -> None:
        """Change a combatant. Nothing else may. Changes that change nothing are no event."""
        old = self._combatants[who]
        if fields := changed_fields(old, changes):
            self._combatants[who] = new = old.but(**changes)
            self._record(fact, old, new, fields)

    def spend(self, work: int) -> None:
        """Charge the odds for work that rolls nothing. A ruling has no budget."""

    @abstractmethod
    def judge(self, result: str, margin: int | None = None) -> None:
        """Say what the last roll meant."""

    @abstractmethod
    def note(self, rule: Rule, text: Text, who: str | None = None, /, **blanks: object) -> None:
        """Explain a step that is no roll. `who` is whose statistics it shows, and `{name}`."""

    @abstractmethod
    def each(
        self, count: int, once: Callable[[Self, H], T], subject: H, amount: Callable[[T], int]
    ) -> Series[T]:
        """Do the same thing `count` times, such as one hit of a burst, and add up the amounts.

        Odds follow it once and convolve, so `once` must be a module's function that reads only
        its subject and emits nothing.
        """

    @abstractmethod
    def chain(
        self,
        count: int,
        once: Callable[[Self, H], T],
        subject: H,
        amount: Callable[[T], int],
        following: Callable[[T], H],
    ) -> Series[T]:
        """As `each`, where every result changes the next: `following` gives the next subject.

        Odds follow each different subject once, so keep what changes small.
        """

    def scatter(
        self,
        count: int,
        once: Callable[[Self, H], T],
        subject: H,
        amount: Callable[[T], int],
        following: Callable[[T], H],
        place: Callable[[Self, H], tuple[H, H]],
        rolls: Iterable[RollKind],
    ) -> Series[T]:
        """As `chain`, where each lands somewhere at random and changes only those that land there.

        Odds follow each place by itself. For them, `place` rolls where one lands, and gives the
        subject held to that place: for the first of all, and for any other. `rolls` are the kinds
        that `once` may roll.
        """
        return self.chain(count, once, subject, amount, following)

    def quietly(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a rule that has been explained already, and keep none of its steps."""
        return rule(*args, **kwargs)

    @abstractmethod
    def until(self, attempt: Callable[[Self], H | None]) -> H:
        """Repeat an attempt that emits nothing until it decides. Odds are those of that round."""

    @abstractmethod
    def afterwards(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Run a rule that cannot change what the odds are over. Odds skip it and give None."""

    @abstractmethod
    def _roll(
        self,
        key: Key,
        score: Score,
        dice: Dice,
        faces: tuple[int, ...] | None,
        matters: Matters | None,
    ) -> int: ...

    @abstractmethod
    def _roll_with_luck(
        self, key: Key, score: Score, dice: Dice, lucky: LuckyRoll, matters: Matters | None
    ) -> int: ...

    @abstractmethod
    def _record(self, fact: Fact, old: C, new: C, fields: list[str]) -> None: ...

    def _is_asked(self, who: str | None) -> bool:
        """Odds cannot wait, so for them a question with no answer takes the automatic one."""
        return False

    def _next_key(self, kind: RollKind | Question, who: str | None) -> Key:
        counts = self._counts.get(kind.counter)
        made = counts.get(who if kind.shared else None, 0) if counts else 0
        return Key(kind.name, who, made + 1, kind.shared, not counts)

    def _take_key(self, kind: RollKind | Question, who: str | None) -> Key:
        counts, roller = self._counts.setdefault(kind.counter, {}), who if kind.shared else None
        key = Key(kind.name, who, counts.get(roller, 0) + 1, kind.shared, not counts)
        counts[roller] = key.count
        return key


def _merit(option: Option[T]) -> tuple[bool, bool, int]:
    return not option.lasting, option.score is not None, option.score or 0


def _find(
    answer: str, options: Sequence[Option[T]], open_options: Sequence[Option[T]], field: str
) -> Option[T]:
    ids = [option.id for option in open_options]
    exact = [option for option in options if option.id == answer]
    alike = [option for option in options if upper_snake(option.id) == upper_snake(answer)]
    if not alike:
        raise Unknown(_OPTION, answer, ids, field)
    option = (exact or alike)[0]
    if option.barred:
        raise Illegal(option.barred.rule, option.barred.why, field, one_of(ids))
    return option


_OPTION = Text("option", "вариант")
