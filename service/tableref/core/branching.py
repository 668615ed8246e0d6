"""Exact odds: run the rule code once for every way that the dice can matter."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, cast

from tableref.core.budget import Budget
from tableref.core.dice import Dice
from tableref.core.errors import Invalid
from tableref.core.events import Fact
from tableref.core.keys import Key, RollKind
from tableref.core.live import UNDECIDED
from tableref.core.luck import LuckyRoll
from tableref.core.play import C, H, Matters, P, Play, S, Series, T
from tableref.core.rules import Rule, Rulebook
from tableref.core.scattered import scattered
from tableref.core.script import Script
from tableref.core.spread import Convolver, Spread, Totals, Weights
from tableref.core.tally import Score
from tableref.core.text import Text

StandIn = Literal["lowest", "highest", "every"]
Counts = tuple[tuple[str, str | None, int], ...]


@dataclass(slots=True)
class Survey:
    """What all the branches of one question share.

    `stand_in` says which total is followed for those that mean the same. The odds must not
    depend on it, and tests vary it to catch a rule that says too little about what matters.
    """

    budget: Budget
    stand_in: StandIn = "lowest"
    series: dict[Hashable, tuple[Weights[int], Counts]] = field(default_factory=dict)
    steps: dict[Hashable, tuple[Weights[Any], Counts]] = field(default_factory=dict)
    chains: dict[Hashable, tuple[Totals[Any], Counts]] = field(default_factory=dict)
    scatters: dict[Hashable, Callable[[int], Weights[int]]] = field(default_factory=dict)


@dataclass(slots=True)
class _Fork:
    branches: list[tuple[Any, int]]
    total: int
    taken: int = 0


class BranchingPlay(Play[C, S]):
    """Follows one path through the forks, and adds those that it is first to meet."""

    def __init__(
        self, combatants: Mapping[str, C], book: Rulebook[S], script: Script, survey: Survey
    ) -> None:
        super().__init__(combatants, book, script)
        self._survey = survey
        self._path: list[_Fork] = []
        self._depth = 0

    def explore(self, run: Callable[[Self], H]) -> Weights[H]:
        """The chance of each result of `run`, from where play stands now."""
        ways: dict[tuple[H, int], int] = defaultdict(int)
        path: list[_Fork] = []
        while True:
            branch = self._branch()
            branch._path = path
            result = run(branch)
            self._survey.budget.spend(1 + len(path) + len(self._combatants) // 20)
            weight = total = 1
            for fork in path:
                weight *= fork.branches[fork.taken][1]
                total *= fork.total
            ways[result, total] += weight
            while path and path[-1].taken + 1 == len(path[-1].branches):
                path.pop()
            if not path:
                break
            path[-1].taken += 1
        return Weights.of(ways)

    def each(
        self, count: int, once: Callable[[Self, H], T], subject: H, amount: Callable[[T], int]
    ) -> Series[T]:
        terms: list[Weights[int]] = []
        while len(terms) < count:
            before = self._pinned_counts()
            key = (once, subject, before, self._borne())
            if (known := self._survey.series.get(key)) is None:
                ways, after = self._survey_once(lambda play: amount(once(play, subject)))
                known = self._survey.series[key] = self._settled(ways), after
            weights, after = known
            terms += [weights] * (count - len(terms) if after == before else 1)
            self._advance(after)
        return Series((), cast("int", Spread(tuple(terms))))

    def flagged(
        self, once: Callable[[Self, H], tuple[bool, int]], subject: H
    ) -> tuple[bool, Series[Any]]:
        """One step that gives a flag and an amount. Only the flag forks."""
        key = (once, subject, self._pinned_counts(), self._borne())
        if key not in self._survey.steps:
            ways, after = self._survey_once(lambda play: once(play, subject))
            self._survey.steps[key] = Weights(ways, sum(ways.values())), after
        both, after = self._survey.steps[key]
        if self._depth == len(self._path):
            amounts: dict[bool, dict[int, int]] = defaultdict(dict)
            for (flag, amount), count in both.ways.items():
                amounts[flag][amount] = count
            self._add_fork(
                [((flag, self._settled(of)), sum(of.values())) for flag, of in amounts.items()]
            )
        flag, weights = self._follow()
        self._advance(after)
        return flag, Series((), cast("int", Spread((weights,))))

    def chain(
        self,
        count: int,
        once: Callable[[Self, H], T],
        subject: H,
        amount: Callable[[T], int],
        following: Callable[[T], H],
    ) -> Series[T]:
        total = self._chained(count, once, subject, amount, following)
        return Series((), cast("int", Spread((total,))))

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
        # A roll that the request singles out belongs to one of them, wherever that lands.
        if not count or any(kind.counter in self._script.pinned for kind in rolls):
            return self.chain(count, once, subject, amount, following)

        survey, key = self._survey, (once, subject, self._pinned_counts(), self._borne())
        if key not in survey.scatters:
            now = self._branch()  # Other branches will ask, after this one has moved on.

            def total_at(there: tuple[H, H], first: bool, n: int) -> Weights[int]:
                return now._chained(n, once, there[0 if first else 1], amount, following)

            places = self.explore(lambda play: place(play, subject)).ways
            survey.scatters[key] = scattered(places, total_at, survey.budget)
        return Series((), cast("int", Spread((survey.scatters[key](count),))))

    def _chained(
        self,
        count: int,
        once: Callable[[Self, H], T],
        subject: H,
        amount: Callable[[T], int],
        following: Callable[[T], H],
    ) -> Weights[int]:
        survey, borne = self._survey, self._borne()

        def step(subject: H) -> tuple[Weights[tuple[H, int]], Counts]:
            def run(play: Self) -> tuple[H, int]:
                result = once(play, subject)
                return following(result), amount(result)

            key = (once, subject, self._pinned_counts(), borne)
            if key not in survey.steps:
                ways, after = self._survey_once(run)
                survey.steps[key] = Weights(ways, sum(ways.values())), after
            return survey.steps[key]

        start, totals = (once, subject, self._pinned_counts(), borne), Totals.starting(subject)
        for done in range(count):
            # Kept for each length, as branches differ in how many hits land.
            if (start, done) not in survey.chains:
                steps = {state: step(state) for state in totals.by_state}
                after = _the_one({counts for _, counts in steps.values()})
                nexts = {state: weights for state, (weights, _) in steps.items()}
                survey.chains[start, done] = totals.then(nexts, survey.budget), after
            totals, after = survey.chains[start, done]
            self._advance(after)
        return totals.overall

    def until(self, attempt: Callable[[Self], H | None]) -> H:
        while True:
            before = self._pinned_counts()
            if self._depth == len(self._path):
                ways, after = self._survey_once(attempt)
                if after == before:  # From here on every round is alike.
                    ways.pop(None, None)
                if not ways:
                    raise Invalid(UNDECIDED, "action")
                self._add_fork([((decision, after), n) for decision, n in ways.items()])
            decision, after = self._follow()
            self._advance(after)
            if decision is not None:
                return cast("H", decision)

    def spend(self, work: int) -> None:
        self._survey.budget.spend(work)

    def afterwards(self, rule: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> None:
        return None

    def judge(self, result: str, margin: int | None = None) -> None:
        """Odds keep no transcript."""

    def note(self, rule: Rule, text: Text, who: str | None = None, /, **blanks: object) -> None:
        """Odds keep no transcript."""

    def _record(self, fact: Fact, old: C, new: C, fields: list[str]) -> None:
        """Odds keep no transcript."""

    def _roll(
        self,
        key: Key,
        score: Score,
        dice: Dice,
        faces: tuple[int, ...] | None,
        matters: Matters | None,
    ) -> int:
        added = 0 if score.kind.under else score.total
        if faces is not None:
            return dice.total(faces) + added
        if self._depth == len(self._path):
            self._survey.budget.spend(dice.count**2 * dice.sides // 200)
            totals = [(total + added, ways) for total, ways in dice.ways()]
            self._add_fork(_grouped(totals, matters, self._survey.stand_in))
        return cast("int", self._follow())

    def _roll_with_luck(
        self, key: Key, score: Score, dice: Dice, lucky: LuckyRoll, matters: Matters | None
    ) -> int:
        if self._depth == len(self._path):
            self._survey.budget.spend((dice.count * dice.sides) ** 2 // 50)
            added = 0 if score.kind.under else score.total
            totals = [(total + added, ways) for total, ways in lucky.ways(dice)]
            self._add_fork(_grouped(totals, matters, self._survey.stand_in))
        return cast("int", self._follow())

    def _settled(self, ways: dict[int, int]) -> Weights[int]:
        """One step's amounts, any of which may be the total of a series within it."""
        if any(isinstance(amount, Spread) for amount in cast("dict[object, int]", ways)):
            parts = [(Spread() + amount, count) for amount, count in ways.items()]
            ways, _ = Convolver(self._survey.budget).mix(parts)
        return Weights(ways, sum(ways.values()))

    def _branch(self) -> Self:
        branch = type(self)(self._combatants, self.book, self._script, self._survey)
        branch._counts = {name: dict(counts) for name, counts in self._counts.items()}
        return branch

    def _add_fork(self, branches: list[tuple[Any, int]]) -> None:
        self._path.append(_Fork(branches, sum(ways for _, ways in branches)))

    def _follow(self) -> Any:
        fork = self._path[self._depth]
        self._depth += 1
        return fork.branches[fork.taken][0]

    def _survey_once(self, run: Callable[[Self], H]) -> tuple[dict[H, int], Counts]:
        """Weights for the results of a repeatable step, and the counts that it leaves behind."""
        chances = self.explore(lambda play: (run(play), play._pinned_counts())).ways
        after = _the_one({counts for _, counts in chances})
        return {result: ways for (result, _), ways in chances.items()}, after

    def _borne(self) -> Hashable:
        """Rolls read effects whatever their subject, and branches may differ in them."""
        if (custom := self.book.custom) and (asked := custom.effects.about_rollers):
            everyone = self._combatants.values()
            return tuple((who.effects, *(holds(who) for holds in asked)) for who in everyone)
        return tuple((id, who.effects) for id, who in self._combatants.items() if who.effects)

    def _pinned_counts(self) -> Counts:
        """How far play has come through the rolls that the request singles out."""
        if not self._script.pinned:
            return ()
        return tuple(
            (name, who, min(count, last))
            for name, last in self._script.pinned.items()
            for who, count in self._counts.get(name, {}).items()
        )

    def _advance(self, counts: Counts) -> None:
        for name, who, count in counts:
            self._counts.setdefault(name, {})[who] = count


def _the_one(endings: set[Counts]) -> Counts:
    if len(endings) > 1:
        unsteady = set.union(*map(set, endings)) - set.intersection(*map(set, endings))
        raise Invalid(_UNSTEADY(name=min(name for name, _, _ in unsteady)), "dice.rolls")
    return endings.pop()


def _grouped(
    totals: list[tuple[int, int]], matters: Matters | None, stand_in: StandIn
) -> list[tuple[int, int]]:
    if matters is None or stand_in == "every":
        return totals
    groups: dict[Hashable, tuple[int, int]] = {}
    for total, ways in totals if stand_in == "lowest" else reversed(totals):
        meaning = matters(total)
        first, so_far = groups.get(meaning, (total, 0))
        groups[meaning] = first, so_far + ways
    return list(groups.values())


_UNSTEADY = Text(
    'Odds cannot single out one "{name}" roll here, because only some hits make it. Leave it'
    " out, or give the rolls that lead to it as well.",
    "Расчёт не может выделить один бросок «{name}»: он бывает не при каждом попадании. Уберите"
    " его или задайте и те броски, что к нему ведут.",
)
