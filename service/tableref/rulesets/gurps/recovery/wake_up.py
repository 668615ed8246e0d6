"""Coming round from unconsciousness."""

from typing import NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import (
    HALF_AN_HOUR,
    HOUR,
    IN_A_FIGHT,
    MINUTE,
    STEP_ENDS,
    WAITING,
    Clock,
    Spent,
    Step,
    comes_due_as_spent,
    count,
    in_words,
    left_of,
)
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import LOW_FP
from tableref.rulesets.gurps.harm.critical_misses import CRITICAL_MISS
from tableref.rulesets.gurps.harm.death import DEATH, DIED, collapse
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.harm.regaining import kept_unconscious, seconds_per_fp
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying, score_to_live
from tableref.rulesets.gurps.recovery.rest import rest_for
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.exertion import USUAL_FAINT

WAKING_UP = GURPS.rule("gurps.waking", Text("Waking up", "Пробуждение"), "B423")
STAYING_AWAKE = GURPS.rule(
    "gurps.staying-awake",
    Text(
        "Whoever wakes with no HP left stays awake until hurt again",
        "Очнувшийся без HP остаётся в сознании до нового ранения",
    ),
    "B423",
    verified=False,
)

WAKING = RollKind("waking", WAKING_UP.title, WAKING_UP, under=True)
COMING_ROUND = RollKind(
    "coming-round", WAKING_UP.title, WAKING_UP, under=True, shared=True, tags=(WAKING.name,)
)
"""The same roll, where several could make it."""

WOKE = Fact("woke", Text("{name} wakes up.", "{name} приходит в сознание."))
SLEPT_OFF_FATIGUE = Fact(
    "fp-regained", Text("{name} rests back to 1 FP.", "{name} восстанавливается до 1 FP.")
)
FAILED_TO_WAKE = Fact(
    "failed-to-wake",
    Text("{name} will not wake without treatment.", "{name} не очнётся без лечения."),
)

_OVER_ON_WAKING = frozenset(
    {Condition.UNCONSCIOUS, Condition.STUNNED, Condition.MENTALLY_STUNNED, Condition.DAZED}
)


class Unconscious(NamedTuple):
    who: Combatant
    seconds: int
    """The usual wait for a chance to wake."""


@record
class WakeUpOutcome(Outcome):
    """How a stretch of unconsciousness ended."""

    awake: bool
    """Whether they are conscious again.
    ru: В сознании | Пришёл ли он в сознание."""
    minutes: Public[int] = 0
    """How long it took.
    ru: Минуты | Сколько прошло времени."""
    survived: bool = True
    """Whether they are still alive.
    ru: Жизнь сохранена | Жив ли он ещё."""
    seconds: Public[int] = 0
    """What it took beyond whole minutes.
    ru: Секунды | Сколько прошло сверх целых минут."""

    odds_over = ("awake", "survived")


@GURPS.action(
    "wake-up",
    WAKING.label,
    timing=Timing.GM_ONLY,
    rolls=[WAKING, DEATH],
    example={
        "combatants": [{"id": "bob", "conditions": ["UNCONSCIOUS"], "knockedOut": True}],
        "action": {"target": "bob"},
    },
)
class WakeUp(Action):
    """Pass the time until someone unconscious can next wake. With HP left that is 15 minutes and
    no roll; with none, an hour and a HT roll; at -1 × HP, 12 hours and one HT roll, and from then
    on a roll to survive. After a critical miss it is half an hour and a HT roll.
    ru: Проходит время до следующей возможности очнуться: 15 минут без броска, если HP остались; час
    и бросок HT, если нет; при −1 × HP — 12 часов и один бросок HT, а дальше броски на смерть.
    После критического промаха — полчаса и бросок HT."""

    target: CombatantId
    """Who is unconscious.
    ru: Цель | Кто без сознания."""

    def resolve(self, play: Play) -> WakeUpOutcome:
        who = play[self.target]
        _require_unconscious(who)
        _explain_the_wait(play, who)
        least, clock, passed = _rest(play, who), Clock(play), 0
        while _may_wake(now := play[who.id]):
            left = max(least, seconds_to_wake(now) - who.counted.unconscious) - passed
            if left <= 0:
                _try_to_wake(play, now, WAKING)
                break
            passed += clock.advance(who.id, WAITING, left)
        who, (minutes, seconds) = play[who.id], divmod(passed, MINUTE)
        return WakeUpOutcome(
            awake=not who.helpless, minutes=minutes, seconds=seconds, survived=not who.dead
        )

    def summary(self, play: Play, outcome: WakeUpOutcome) -> Words:
        who = play[self.target]
        if not outcome.survived:
            return DIED.text(name=who.name)
        if _needs_treatment(who):
            return _IN_DANGER(name=who.name)
        time = in_words(MINUTE * outcome.minutes + outcome.seconds)
        return (_WAKES if outcome.awake else _STILL_OUT)(name=who.name, time=time)


@quality
def seconds_unconscious(out: Unconscious) -> int:
    return out.seconds


def seconds_to_wake(who: Combatant) -> int:
    """From one chance to wake, or roll to survive, to the next."""
    if _needs_treatment(who):
        return 12 * HOUR
    if who.knocked_out:
        usual = HALF_AN_HOUR
    elif who.current_hp <= -who.hp:
        usual = 12 * HOUR
    else:
        usual = USUAL_FAINT if who.current_hp > 0 else HOUR
    return seconds_unconscious(Unconscious(who, usual))


@comes_due_as_spent
def the_next_chance(play: Play, who: Combatant, spent: Spent) -> int | None:
    if not spent.at_leisure or not _may_wake(who):
        return None
    if _too_tired(who):
        return _rest_needed(play, who)
    return left_of(seconds_to_wake(who), who.counted.unconscious)


@STEP_ENDS.then(priority=66, rolls=[COMING_ROUND, DEATH])
def comes_round(play: Play, step: Step) -> None:
    who = play[step.who.id]
    if not (_may_wake(step.who) and _may_wake(who)):
        count(play, who.id, unconscious=0)
        return
    # A wait that an effect has shortened may be over within a minute of combat.
    exact = step.spent is IN_A_FIGHT and seconds_unconscious.is_hooked_for(who)
    if passed := step.seconds if exact else step.slow_seconds:
        seconds = who.counted.unconscious + passed
        if seconds < seconds_to_wake(who) or _too_tired(who):
            count(play, who.id, unconscious=seconds)
        else:
            _try_to_wake(play, who, COMING_ROUND)


def _may_wake(who: Combatant) -> bool:
    out = Condition.UNCONSCIOUS in who.conditions or who.exhausted
    return out and not (who.dead or is_dying(who) or kept_unconscious(who))


def _too_tired(who: Combatant) -> bool:
    return who.current_fp <= 0 and tires(who)


def _try_to_wake(play: Play, who: Combatant, kind: RollKind) -> None:
    count(play, who.id, unconscious=0)
    if _needs_treatment(who):
        mortal = can_die_of(Exposure(who, frozenset()))
        if mortal and not success_roll(play, score_to_live(play, who), success_alone).succeeded:
            collapse(play, who.id, DIED, Condition.DEAD)
    elif (who.current_hp > 0 and not who.knocked_out) or _rolls_ht(play, kind, who.id):
        wake(play, play[who.id])
    elif who.current_hp <= -who.hp and not who.knocked_out:
        play.emit(FAILED_TO_WAKE, who.id, failed_to_wake=True)


def _require_unconscious(who: Combatant) -> None:
    if who.dead:
        raise Illegal(WAKING_UP, _DEAD(name=who.name), "action.target")
    if Condition.MORTALLY_WOUNDED in who.conditions:
        raise Illegal(WAKING_UP, _DYING(name=who.name), "action.target")
    if not who.helpless:
        raise Illegal(WAKING_UP, _NOT_OUT(name=who.name), "action.target")
    if not _may_wake(who) or (_too_tired(who) and not seconds_per_fp(who)):
        raise Illegal(WAKING_UP, _KEPT_OUT(name=who.name), "action.target")


def _needs_treatment(who: Combatant) -> bool:
    return who.failed_to_wake and who.current_hp <= -who.hp


def _explain_the_wait(play: Play, who: Combatant) -> None:
    if who.knocked_out:
        play.note(CRITICAL_MISS, _HALF_HOURLY)
    elif who.current_hp <= -who.hp:
        play.note(WAKING_UP, _NO_MORE_CHANCES if who.failed_to_wake else _ONE_CHANCE, who.id)
    else:
        play.note(WAKING_UP, _NO_ROLL if who.current_hp > 0 else _HOURLY, who.id)


def _rest_needed(play: Play, who: Combatant) -> int:
    """The seconds that it takes to reach 1 FP, or 0 if rest does no good."""
    points = 1 - max(who.current_fp, -who.fp)
    return seconds_per_fp(who) and left_of(rest_for(play, who, points), who.counted.rest)


def _rest(play: Play, who: Combatant) -> int:
    """Nobody wakes without FP, so the wait is at least this long."""
    if not _too_tired(who):
        return 0
    needed = _rest_needed(play, who)
    play.note(LOW_FP, _RESTS, who.id, time=in_words(needed))
    play.emit(
        SLEPT_OFF_FATIGUE,
        who.id,
        current_fp=1,
        conditions=who.and_also(Condition.UNCONSCIOUS),
        recuperation=who.counting(rest=0),
    )
    return needed


def _rolls_ht(play: Play, kind: RollKind, id: str) -> bool:
    score = score_for(play, kind, play[id], attribute(play[id], Attribute.HT), deliberate=False)
    return success_roll(play, score, success_alone).succeeded


def wake(play: Play, who: Combatant) -> None:
    stays_awake = who.current_hp <= 0 and not who.knocked_out
    if stays_awake:
        play.note(STAYING_AWAKE, _STAYS_AWAKE, who.id)
    play.emit(
        WOKE,
        who.id,
        conditions=tuple(state for state in who.conditions if state not in _OVER_ON_WAKING),
        shock=0,
        stun_penalty=0,
        knocked_out=False,
        failed_to_wake=False,
        stays_awake=stays_awake,
    )


_DEAD = Text(
    "{name} is dead. Only edit can undo that.", "{name}: мёртвых не будят. Поможет только правка."
)
_DYING = Text(
    "{name} is mortally wounded. Use mortal-wound or pass-time, until surgery or heal ends it.",
    "{name} при смерти. Каждые полчаса нужно действие «Смертельная рана», пока не помогут"
    " операция или лечение.",
)
_NOT_OUT = Text(
    "{name} is conscious. Choose someone who is not.",
    "{name} в сознании. Выберите того, кто без сознания.",
)
_KEPT_OUT = Text(
    "{name} cannot wake while what ails them lasts. Use pass-time, or end it first.",
    "{name} не очнётся, пока действует причина. Пропустите время или сначала устраните её.",
)
_HALF_HOURLY = Text(
    "After a critical miss, HT is rolled each half hour.",
    "После критического промаха бросок HT делается раз в полчаса.",
)
_NO_ROLL = Text(
    "With HP left, waking takes 15 minutes and no roll.",
    "Если HP остались, сознание возвращается через 15 минут без броска.",
)
_HOURLY = Text(
    "With no HP left, HT is rolled each hour.", "Если HP не осталось, бросок HT делается раз в час."
)
_ONE_CHANCE = Text(
    "At −1 × HP or less there is one HT roll to wake, after 12 hours.",
    "При −1 × HP и ниже даётся один бросок HT, чтобы очнуться, через 12 часов.",
)
_NO_MORE_CHANCES = Text(
    "Until treated, {name} rolls HT every 12 hours to survive.",
    "Без лечения {name} каждые 12 часов делает бросок HT, чтобы выжить.",
)
_RESTS = Text(
    "FP must first rise above 0, which takes {time}.",
    "Сначала FP должны стать выше нуля: это занимает {time}.",
).about("name", "time")
_STAYS_AWAKE = Text(
    "{name} need not roll to stay conscious until hurt again.",
    "До нового ранения {name} остаётся в сознании без бросков.",
)
_WAKES = Text(
    "{name} wakes up after {time}.", "{name} приходит в сознание через {time}."
).in_plain_sight("time")
_STILL_OUT = Text(
    "{name} is still out after {time}.", "Через {time} {name} всё ещё без сознания."
).in_plain_sight("time")
_IN_DANGER = Text(
    "{name} is still out, and will not wake without treatment.",
    "{name} всё ещё без сознания и не очнётся без лечения.",
)
