"""The Fright Check."""

from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.dice import THREE_DICE
from tableref.core.errors import Invalid, refuse_repeats
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.model import MOST_COMBATANTS, CombatantId, Flag, at_most
from tableref.core.play import Series
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.tally import NamedModifier, Score, total
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.borne import ATTEMPT_TRAITS
from tableref.rulesets.gurps.basics.resistance import WITHSTAND
from tableref.rulesets.gurps.basics.skills import (
    FRIGHT_CHECK,
    RULE_OF_14,
    Ability,
    Attempt,
    attribute,
    score_for,
    sense,
)
from tableref.rulesets.gurps.basics.success import Verdict, success_alone, success_roll
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.fright.modifiers import Circumstances, Scare, fright_lines
from tableref.rulesets.gurps.fright.recovering import FRIGHT_DICE
from tableref.rulesets.gurps.fright.results import take_fright
from tableref.rulesets.gurps.fright.table import FRIGHT_TABLE, ROWS, row_at
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.fright import (
    MOST_MODIFIER,
    MOST_REMEMBERED,
    FrightExposure,
    FrightRecovery,
)
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.skill_names import english_name
from tableref.rulesets.gurps.state.traits import Attribute

FRIGHT = GURPS.rule("gurps.fright-check", Text("Fright Check", "Проверка страха"), "B360")
UNAWARE = GURPS.assumed(
    "gurps.fright-needs-a-mind",
    Text(
        "The senseless, vehicles and things with no IQ make no Fright Check",
        "Лишённые чувств, транспорт и всё, что не имеет IQ, не делают проверок страха",
    ),
)

GURPS.tag(FRIGHT_CHECK.lower(), Text("Fright Checks", "Проверки страха"))

FRIGHT_ROLL = RollKind("fright", FRIGHT.title, FRIGHT, under=True, shared=True)
TABLE_ROLL = RollKind("fright-table", FRIGHT_TABLE.title, FRIGHT_TABLE, shared=True)

FAILED_BY = NamedModifier(FRIGHT_TABLE, Text("Margin of failure", "Степень провала"))

EXPOSED = Fact(
    "fright-faced", Text("{name} has now faced {source}.", "{name}: встреча с ужасом ({source}).")
)

_MOST_IN_A_SUMMARY = 6


@named(FRIGHT)
def can_be_frightened(scare: Scare) -> bool:
    return True


@named(FRIGHT)
def is_still_immune(scare: Scare) -> bool:
    """Whether an earlier success against this source spares them a check."""
    return False


@record
class FrightResult(Outcome):
    """One combatant's Fright Check."""

    who: str
    """Their id.
    ru: Кто | Id участника."""
    rolled: bool
    """Whether they had to roll.
    ru: Был бросок | Пришлось ли делать проверку."""
    passed: bool
    """Whether they kept their nerve, with a roll or without.
    ru: Успех | Сохранено ли самообладание, с броском или без."""
    row: int
    """The row of the table, by its lowest total. 0 if they passed.
    ru: Строка | Строка таблицы, по её наименьшему числу. При успехе 0."""
    gm_chooses: bool
    """Whether the row gives a lasting trait, which the GM must choose and add.
    ru: Выбор ведущего | Строка даёт постоянную черту, которую выбирает и вносит ведущий."""


@record
class FrightCheckOutcome(Outcome):
    """How some Fright Checks came out."""

    passed: bool
    """Whether the first target kept their nerve.
    ru: Успех | Сохранила ли самообладание первая цель."""
    row: int
    """The first target's row of the table, by its lowest total. 0 if they passed.
    ru: Строка | Строка таблицы у первой цели, по её наименьшему числу. При успехе 0."""
    failures: int
    """How many of all the targets failed.
    ru: Провалы | Сколько всего целей провалили проверку."""
    results: list[FrightResult]
    """Each target's, in order.
    ru: Результаты | По каждой цели, по порядку."""

    odds_over = ("passed", "row", "failures")


class _Checked(NamedTuple):
    scare: Scare
    score: Score | None = None
    verdict: Verdict | None = None

    @property
    def failed_by(self) -> int:
        return 0 if not self.verdict or self.verdict.succeeded else max(1, -self.verdict.margin)


@GURPS.action(
    "fright-check",
    FRIGHT.title,
    timing=Timing.GM_ONLY,
    rolls=[FRIGHT_ROLL, TABLE_ROLL, FRIGHT_DICE, WITHSTAND, AFTERMATH_ROLLS],
    example={
        "combatants": [{"id": "ann", "will": 12}],
        "action": {"targets": ["ann"], "monster": -3, "dark": True},
    },
)
class FrightCheck(Action, Circumstances):
    """Each target rolls Will, or their sheet's Fright Check, at 13 at most. A failure is rolled on
    the table, and its result is applied.
    ru: Каждая цель бросает Волю или проверку страха с листа, не выше 13. При провале делается
    бросок по таблице, и его результат применяется."""

    targets: Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS, at_least=1)]
    """Who must check. The odds of each row are those of the first.
    ru: Цели | Кто делает проверку. Шансы строк таблицы считаются для первой цели."""
    heard: Flag = False
    """Whether the `source` frightens by sound, and so spares the deaf in place of the blind.
    ru: На слух | Источник пугает звуком, так что не действует на глухих, а не на слепых."""

    def resolve(self, play: Play) -> FrightCheckOutcome:
        refuse_repeats(self.targets, "action.targets[{}]")
        if self.source in self.targets:
            raise Invalid(_ITS_OWN_TARGET, "action.source")
        first = _check(play, (self, self.targets[0]))
        others = Series[_Checked]()
        for id in self.targets[1:]:
            others += play.each(1, _check, (self, id), _failures)
        results = [_result(play, one) for one in (first, *others.items)]
        return FrightCheckOutcome(
            passed=results[0].passed,
            row=results[0].row,
            failures=others.total + _failures(first),
            results=results,
        )

    def summary(self, play: Play, outcome: FrightCheckOutcome) -> Words:
        failed = [one for one in outcome.results if not one.passed]
        if not failed:
            return _UNSHAKEN(names=[play[one.who].name for one in outcome.results])
        if len(failed) > _MOST_IN_A_SUMMARY:
            return _MANY_FAIL(names=[play[one.who].name for one in failed])
        words, *more = (_FAILS(name=play[one.who].name, says=ROWS[one.row].says) for one in failed)
        for another in more:
            words = _AND(first=words, then=another)
        return words


def _check(play: Play, subject: tuple[FrightCheck, str]) -> _Checked:
    action, id = subject
    who = play[id]
    scare = Scare(who, play[action.source] if action.source else None, action)
    if _is_spared(play, scare, heard=action.heard):
        return _Checked(scare)
    lines = fright_lines(play.book, scare)
    score = score_for(play, FRIGHT_ROLL, who, _nerve(who), lines, deliberate=False)
    matters = _margin_of_failure if id == action.targets[0] else success_alone
    return _Checked(scare, score, success_roll(play, score, matters))


def _margin_of_failure(verdict: Verdict) -> int | None:
    return None if verdict.succeeded else verdict.margin


def _failures(checked: _Checked) -> int:
    return int(checked.failed_by > 0)


def _is_spared(play: Play, scare: Scare, *, heard: bool) -> bool:
    who = scare.who
    senses_it = Condition.DEAFENED not in who.conditions if heard else can_see(who)
    if who.senseless or who.vehicle or not who.iq:
        play.note(UNAWARE, _UNAWARE, who.id)
    elif not (open_to_it := can_be_frightened.ruling(play.book, scare)).value:
        play.note(open_to_it.rule, _NEVER_ROLLS, who.id)
    elif scare.source and not senses_it:
        play.note(FRIGHT, _DOES_NOT_HEAR if heard else _DOES_NOT_SEE, who.id)
    elif (immune := is_still_immune.ruling(play.book, scare)).value:
        play.note(immune.rule, _IMMUNE, who.id)
    else:
        return False
    return True


def _nerve(who: Combatant) -> Ability:
    """A sheet's own score comes without its traits, which the roll then adds as lines."""
    if any(english_name(own.name) == FRIGHT_CHECK for own in who.attributes):
        return sense(who, FRIGHT_CHECK)
    will = attribute(who, Attribute.WILL)
    return Ability(will.level, will.label, FRIGHT_CHECK, Attribute.WILL)


def _result(play: Play, checked: _Checked) -> FrightResult:
    scare, score, _ = checked
    who, row = scare.who, 0
    if score and scare.source:
        play.afterwards(_remember, play, who.id, scare.source, passed=not checked.failed_by)
    if score and checked.failed_by:
        lines = FAILED_BY.lines(play.book, who, checked.failed_by)
        row = row_at(play.roll(play.tally(TABLE_ROLL, who.id, lines=lines), THREE_DICE, row_at))
        recovery = FrightRecovery(row=row, modifier=_modifier_to_will(play, who, score))
        play.afterwards(take_fright, play, who.id, recovery)
    return FrightResult(
        who=who.id,
        rolled=score is not None,
        passed=not row,
        row=row,
        gm_chooses=bool(row and ROWS[row].gm_chooses),
    )


def _modifier_to_will(play: Play, who: Combatant, score: Score) -> int:
    """Less what every Will roll gets, which a later one will get for itself."""
    will = attribute(who, Attribute.WILL)
    traits = ATTEMPT_TRAITS.lines(play.book, Attempt(who, will, deliberate=False))
    plain = will.level + total([*play.book.effects.lines(who, will.tags), *traits])
    return max(-MOST_MODIFIER, min(MOST_MODIFIER, score.without(RULE_OF_14).total - plain))


def _remember(play: Play, id: str, source: Combatant, *, passed: bool) -> None:
    who = play[id]
    exposures = (*who.frights.exposures, FrightExposure(source=source.id, passed=passed))
    fright = who.fright_with(exposures=exposures[-MOST_REMEMBERED:])
    play.emit(EXPOSED(source=source.name), id, fright=fright)


_ITS_OWN_TARGET = Text("The source is among the targets.", "Источник страха указан среди целей.")
_UNAWARE = Text("{name} is past being frightened.", "{name} сейчас не может испугаться.")
_NEVER_ROLLS = Text("{name} makes no Fright Checks.", "{name} не делает проверок страха.")
_DOES_NOT_SEE = Text("{name} cannot see it.", "{name} этого не видит.")
_DOES_NOT_HEAR = Text("{name} cannot hear it.", "{name} этого не слышит.")
_IMMUNE = Text(
    "{name} has withstood this within the hour, and need not roll.",
    "{name}: проверка уже пройдена меньше часа назад, бросок не нужен.",
)
_UNSHAKEN = Text("Nerve holds for {names}.", "Страху не поддаются: {names}.")
_FAILS = Text("{name} fails the Fright Check. {says}", "{name} проваливает проверку страха. {says}")
_MANY_FAIL = Text("The Fright Check is failed by {names}.", "Проверку страха проваливают: {names}.")
_AND = Text("{first} {then}", "{first} {then}")
