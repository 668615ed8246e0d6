"""Passing seconds, minutes, hours or days out of a fight."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.model import MOST_COMBATANTS, CombatantId, Flag, Whole, at_most
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import (
    DAY,
    HOUR,
    MINUTE,
    Clock,
    Pace,
    Spent,
    in_words,
    take_step,
)
from tableref.rulesets.gurps.basics.holds import release_slack_holds
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.recovery.long_run import BETWEEN_ROLLS, RunningPace
from tableref.rulesets.gurps.recovery.physician import require_a_physician, tech_level
from tableref.rulesets.gurps.recovery.rest import LEISURE_ROLLS
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.settings.recovery import TechLevel
from tableref.rulesets.gurps.state.combatant import Combatant

PASSING_TIME = GURPS.rule("gurps.passing-time", Text("Passing time", "Течение времени"))

_MOST_IN_A_SUMMARY = 6


@record
class PassTimeOutcome(Outcome):
    """What some time did to those for whom it passed."""

    seconds: Public[int]
    """How long it was.
    ru: Секунды | Сколько прошло времени."""
    hp: int
    """The HP that they regained in all, less any that they lost.
    ru: HP | Сколько HP восстановлено в сумме, за вычетом потерянных."""
    fp: int
    """The same for FP.
    ru: FP | То же для FP."""
    survived: bool
    """Whether none of them died in it.
    ru: Все выжили | Никто за это время не умер."""
    awake: bool
    """Whether all of them who are alive are conscious.
    ru: Все в сознании | Все живые в сознании."""
    changed: list[str]
    """The ids of those whose HP, FP or conditions changed.
    ru: Изменились | Id тех, у кого изменились HP, FP или состояния."""

    odds_over = ("survived", "awake", "hp")


@GURPS.action(
    "pass-time",
    Text("Pass time", "Пропуск времени"),
    timing=Timing.GM_ONLY,
    rolls=[LEISURE_ROLLS, AFTERMATH_ROLLS],
    example={
        "combatants": [{"id": "bob", "currentHp": 4, "currentFp": 3}],
        "action": {"days": 2},
    },
)
class PassTime(Action):
    """Pass time out of a fight, with every roll that it brings: effects run out, poison and
    bleeding go on, the unconscious wake, the dying hold on or die, and rest restores FP and HP.
    The four amounts add up.
    ru: Пропускает время вне боя со всеми бросками: истекают эффекты, действуют яд и кровотечение,
    раненые приходят в себя или умирают, отдых возвращает FP и HP. Четыре срока складываются."""

    seconds: Annotated[int, Whole(0, 100_000_000)] = 0
    """Seconds to pass.
    ru: Секунды | Сколько секунд проходит."""
    minutes: Annotated[int, Whole(0, 1_000_000)] = 0
    """Minutes to pass.
    ru: Минуты | Сколько минут проходит."""
    hours: Annotated[int, Whole(0, 100_000)] = 0
    """Hours to pass.
    ru: Часы | Сколько часов проходит."""
    days: Annotated[int, Whole(0, 10_000)] = 0
    """Days to pass. A month is 30.
    ru: Дни | Сколько дней проходит. В месяце их 30."""
    targets: Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS)] = ()
    """For whom it passes. Without any, for everyone.
    ru: Для кого | Для кого идёт время. Если никто не указан — для всех."""
    resting: Flag = True
    """Whether they rest. Otherwise they walk or work, and only the helpless regain FP and HP.
    ru: Отдых | Участники отдыхают. Иначе они идут или работают, и FP и HP восстанавливают только
    беспомощные."""
    running: RunningPace | None = None
    """Whether they run, and so do not rest. Each minute, or 15 seconds of a sprint, costs 1 FP
    unless a roll of HT or Running succeeds.
    ru: Бег | Участники бегут, а не отдыхают. Каждая минута бега или 15 секунд спринта отнимает
    1 FP, если провален бросок HT или Бега."""
    fed: Flag = True
    """Whether they have enough to eat, as natural recovery needs.
    ru: Есть пища | Еды хватает; без неё нет естественного выздоровления."""
    physician: CombatantId | None = None
    """Who tends the wounded, with Physician or Esoteric Medicine.
    ru: Врач | Кто ухаживает за ранеными, владея Врачебным делом или Эзотерической медициной."""
    tl: TechLevel | None = None
    """The tech level of that care. Without it, the one in the skill's name, or else the setting.
    ru: TL | Технологический уровень лечения. По умолчанию из названия навыка или из настроек."""
    exposed_to: Annotated[tuple[HarmSource, ...], at_most(20)] = ()
    """What they are exposed to all the while, for those with a Weakness to it.
    ru: Воздействия | Чему они всё это время подвергаются: важно для тех, у кого есть Слабость."""

    def resolve(self, play: Play) -> PassTimeOutcome:
        seconds = self.seconds + MINUTE * self.minutes + HOUR * self.hours + DAY * self.days
        if not seconds:
            raise Refusal(Code.MISSING_FIELD, _HOW_LONG, field="action.seconds")
        before = [play[id] for id in dict.fromkeys(self.targets)] or play.everyone
        require_no_fight(*before)
        if self.physician:
            require_a_physician(play[self.physician], "action.physician")
        spent = Spent(
            Pace.RESTING if self.resting and not self.running else Pace.ACTIVE,
            running=BETWEEN_ROLLS[self.running] if self.running else 0,
            brief=seconds < MINUTE,
            fed=self.fed,
            physician=self.physician,
            tl=tech_level(play, play[self.physician], self.tl) if self.physician else None,
            exposed_to=with_classes(*self.exposed_to),
        )
        pass_together(play, {who.id: spent for who in before}, seconds)
        pairs = [(was, play[was.id]) for was in before]
        return PassTimeOutcome(
            seconds=seconds,
            hp=sum(now.current_hp - was.current_hp for was, now in pairs),
            fp=sum(now.current_fp - was.current_fp for was, now in pairs),
            survived=all(was.dead or not now.dead for was, now in pairs),
            awake=all(now.dead or not now.helpless for _, now in pairs),
            changed=[now.id for was, now in pairs if _health(was) != _health(now)],
        )

    def summary(self, play: Play, outcome: PassTimeOutcome) -> Words:
        time = in_words(outcome.seconds)
        if not 0 < len(outcome.changed) <= _MOST_IN_A_SUMMARY:
            return _PASSED(time=time)
        return _PASSED_AND(time=time, states=[_state(play[id]) for id in outcome.changed])


def require_no_fight(*combatants: Combatant) -> None:
    for who in combatants:
        if who.place:
            raise Illegal(PASSING_TIME, _FIGHTING(name=who.name), "action", _END_IT)


def pass_together(play: Play, spending: Mapping[str, Spent], seconds: int) -> None:
    """Each keeps their own time, and whoever has the earliest thing due goes next."""
    clock = Clock(play)
    queue: list[tuple[int, int, int, str]] = []

    def plan(id: str, place: int, now: int) -> None:
        step = clock.until_due(id, spending[id], seconds - now)
        heappush(queue, (now + step, place, step, id))

    release_slack_holds(play)
    for place, id in enumerate(spending):
        plan(id, place, 0)
    while queue:
        now, place, step, id = heappop(queue)
        was = play[id]
        take_step(play, id, spending[id], step)
        if turn := _turn_taken(was, play[id]):
            play.note(PASSING_TIME, turn, id, time=in_words(now))
        if now < seconds:
            plan(id, place, now)
    release_slack_holds(play)


def _turn_taken(was: Combatant, now: Combatant) -> Text | None:
    """Events have no times, so those that the GM needs are noted."""
    if now.dead and not was.dead:
        return _DIES
    if now.helpless == was.helpless:
        return None
    return _PASSES_OUT if now.helpless else _WAKES


def _health(who: Combatant) -> tuple[object, ...]:
    return who.current_hp, who.current_fp, who.conditions


def _state(who: Combatant) -> Words:
    state = worst_condition(who)
    return (
        _WITH_FP(name=who.name, state=state, fp=who.current_fp)
        if who.fp and not who.helpless
        else state
    )


_HOW_LONG = Text(
    "Say how long: give `seconds`, `minutes`, `hours` or `days`.",
    "Укажите срок: `seconds`, `minutes`, `hours` или `days`.",
)
_FIGHTING = Text(
    "{name} is in a fight, where time passes turn by turn.",
    "{name} в бою, а там время идёт по ходам.",
)
_END_IT = Text("the same request after end-combat", "тот же запрос после end-combat")
_PASSED = Text("Time moves on by {time}.", "Время идёт вперёд на {time}.").in_plain_sight("time")
_PASSED_AND = Text("After {time}: {states}.", "Спустя {time}: {states}.").in_plain_sight("time")
_WITH_FP = Text("{state} and {fp} FP", "{state} и {fp} FP").about("name", "fp")
_DIES = Text("{name} dies after {time}.", "{name} умирает через {time}.").in_plain_sight("time")
_PASSES_OUT = Text(
    "{name} collapses after {time}.", "{name} падает без сил через {time}."
).in_plain_sight("time")
_WAKES = Text(
    "{name} comes round after {time}.", "{name} приходит в себя через {time}."
).in_plain_sight("time")
