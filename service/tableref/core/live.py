"""Play with real dice, keeping a transcript of all that happens."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import Self

from tableref.core.combatant import Combatant
from tableref.core.dice import MOST_ROLLED, MOST_THROWN, TOO_BIG, Dice
from tableref.core.errors import Invalid
from tableref.core.events import Fact, changed_fields
from tableref.core.keys import Key
from tableref.core.luck import A_THROW, THROWN, THROWS, LuckyRoll
from tableref.core.play import C, H, Matters, P, Play, S, Series, T
from tableref.core.rules import Rule, Rulebook
from tableref.core.script import Script
from tableref.core.tally import Score
from tableref.core.text import Phrase, Text

MOST_ATTEMPTS = 1000


@dataclass(slots=True)
class Rolled:
    key: Key
    score: Score
    dice: Dice
    faces: tuple[int, ...]
    total: int
    given: bool
    result: str | None = None
    margin: int | None = None


@dataclass(slots=True)
class Noted:
    rule: Rule
    phrase: Phrase
    who: str | None
    rolls_before: int


@dataclass(slots=True)
class Changed:
    fact: Fact
    old: Combatant
    new: Combatant
    fields: list[str]


class LivePlay(Play[C, S]):
    def __init__(
        self,
        combatants: Mapping[str, C],
        book: Rulebook[S],
        script: Script,
        seed: str,
        asked: Container[str | None],
    ) -> None:
        super().__init__(combatants, book, script)
        self._seed = seed
        self._asked = asked
        self._dice_thrown = self._sum_rolled = 0
        self.rolls: list[Rolled] = []
        self.notes: list[Noted] = []
        self.changes: list[Changed] = []

    def judge(self, result: str, margin: int | None = None) -> None:
        self.rolls[-1].result = result
        self.rolls[-1].margin = margin

    def note(self, rule: Rule, text: Text, who: str | None = None, /, **blanks: object) -> None:
        if who is not None:
            blanks["name"] = self[who].name
        self.notes.append(Noted(rule, Phrase(text, blanks), who, len(self.rolls)))

    def each(
        self, count: int, once: Callable[[Self, H], T], subject: H, amount: Callable[[T], int]
    ) -> Series[T]:
        items = tuple(once(self, subject) for _ in range(count))
        return Series(items, sum(map(amount, items)))

    def chain(
        self,
        count: int,
        once: Callable[[Self, H], T],
        subject: H,
        amount: Callable[[T], int],
        following: Callable[[T], H],
    ) -> Series[T]:
        items: list[T] = []
        for _ in range(count):
            items.append(once(self, following(items[-1]) if items else subject))
        return Series(tuple(items), sum(map(amount, items)))

    def until(self, attempt: Callable[[Self], H | None]) -> H:
        for _ in range(MOST_ATTEMPTS):
            if (decision := attempt(self)) is not None:
                return decision
        raise Invalid(UNDECIDED, "action")

    def afterwards(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return rule(*args, **kwargs)

    def quietly(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        before = len(self.notes)
        result = rule(*args, **kwargs)
        del self.notes[before:]
        return result

    def _roll(
        self,
        key: Key,
        score: Score,
        dice: Dice,
        faces: tuple[int, ...] | None,
        matters: Matters | None,
    ) -> int:
        given = faces is not None
        if faces is None:
            faces = dice.fall(self._seed, f"{key.stem}.{key.count}")
        total = dice.total(faces) + (0 if score.kind.under else score.total)
        self._dice_thrown += dice.count
        self._sum_rolled += abs(total)
        if self._dice_thrown > MOST_THROWN or self._sum_rolled > MOST_ROLLED:
            raise Invalid(TOO_BIG, "action")
        self.rolls.append(Rolled(key, score, dice, faces, total, given))
        return total

    def _roll_with_luck(
        self, key: Key, score: Score, dice: Dice, lucky: LuckyRoll, matters: Matters | None
    ) -> int:
        # The first throw is the one that the seed gives with no luck, so it can be seen first.
        first = f"{key.stem}.{key.count}"
        keys = [first, *(f"{first} luck {n}" for n in range(1, THROWS))]
        throws = [*lucky.given, *(dice.fall(self._seed, k) for k in keys[len(lucky.given) :])]
        kept = lucky.kept(throws)
        total = self._roll(key, score, dice, kept, matters)
        self.rolls[-1].given = kept in lucky.given
        shown = [A_THROW(total=dice.total(faces), faces=faces) for faces in throws]
        self.note(lucky.rules.rule, THROWN, score.who, throws=shown, kept=dice.total(kept))
        lucky.rules.spend(self, lucky.who)
        return total

    def _is_asked(self, who: str | None) -> bool:
        return who in self._asked

    def _record(self, fact: Fact, old: C, new: C, fields: list[str]) -> None:
        last = self.changes[-1] if fact.part_of and self.changes else None
        if last and last.new is old and fact.part_of and last.fact.kind == fact.part_of.kind:
            touched = {name: vars(new)[name] for name in (*last.fields, *fields)}
            last.new, last.fields = new, changed_fields(last.old, touched)
        else:
            self.changes.append(Changed(fact, old, new, fields))


UNDECIDED = Text(
    "These scores and modifiers never decide the matter.",
    "С такими значениями и модификаторами исход не определяется.",
)
