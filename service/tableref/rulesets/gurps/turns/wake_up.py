"""Coming round from unconsciousness."""

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId
from tableref.core.record import Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import pass_time
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import LOW_FP
from tableref.rulesets.gurps.harm.critical_misses import CRITICAL_MISS
from tableref.rulesets.gurps.harm.death import DEATH, DIED, collapse
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute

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

WOKE = Fact("woke", Text("{name} wakes up.", "{name} приходит в сознание."))
SLEPT_OFF_FATIGUE = Fact(
    "fp-regained", Text("{name} rests back to 1 FP.", "{name} восстанавливается до 1 FP.")
)
FAILED_TO_WAKE = Fact(
    "failed-to-wake",
    Text("{name} will not wake without treatment.", "{name} не очнётся без лечения."),
)

MINUTES_PER_FP = 10
_OVER_ON_WAKING = frozenset(
    {Condition.UNCONSCIOUS, Condition.STUNNED, Condition.MENTALLY_STUNNED, Condition.DAZED}
)


@record
class WakeUpOutcome(Outcome):
    """How a stretch of unconsciousness ended."""

    awake: bool
    """Whether they are conscious again.
    ru: В сознании | Пришёл ли он в сознание."""
    minutes: int = 0
    """How long it took.
    ru: Минуты | Сколько прошло времени."""
    survived: bool = True
    """Whether they are still alive.
    ru: Жизнь сохранена | Жив ли он ещё."""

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
        minutes = _rest(play, who, _minutes_to_wait(play, who))
        pass_time(play, who.id, 60 * minutes)
        if _needs_treatment(who):
            survived = _rolls_ht(play, DEATH, who.id)
            if not survived:
                collapse(play, who.id, DIED, Condition.DEAD)
            return WakeUpOutcome(awake=False, minutes=minutes, survived=survived)
        awake = (who.current_hp > 0 and not who.knocked_out) or _rolls_ht(play, WAKING, who.id)
        if awake:
            _wake(play, play[who.id])
        elif who.current_hp <= -who.hp and not who.knocked_out:
            play.emit(FAILED_TO_WAKE, who.id, failed_to_wake=True)
        return WakeUpOutcome(awake=awake, minutes=minutes)

    def summary(self, play: Play, outcome: WakeUpOutcome) -> Words:
        who = play[self.target]
        if not outcome.survived:
            return DIED.text(name=who.name)
        if _needs_treatment(who):
            return _IN_DANGER(name=who.name)
        hours, minutes = divmod(outcome.minutes, 60)
        time = _MINUTES(n=outcome.minutes) if minutes else _HOURS(n=hours)
        return (_WAKES if outcome.awake else _STILL_OUT)(name=who.name, time=time)


def _require_unconscious(who: Combatant) -> None:
    if who.dead:
        raise Illegal(WAKING_UP, _DEAD(name=who.name), "action.target")
    if Condition.MORTALLY_WOUNDED in who.conditions:
        raise Illegal(WAKING_UP, _DYING(name=who.name), "action.target")
    if not who.helpless:
        raise Illegal(WAKING_UP, _NOT_OUT(name=who.name), "action.target")


def _needs_treatment(who: Combatant) -> bool:
    return who.failed_to_wake and who.current_hp <= -who.hp


def _minutes_to_wait(play: Play, who: Combatant) -> int:
    if who.knocked_out:
        play.note(CRITICAL_MISS, _HALF_HOURLY)
        return 30
    if who.current_hp <= -who.hp:
        play.note(WAKING_UP, _NO_MORE_CHANCES if who.failed_to_wake else _ONE_CHANCE, who.id)
        return 12 * 60
    play.note(WAKING_UP, _NO_ROLL if who.current_hp > 0 else _HOURLY, who.id)
    return 15 if who.current_hp > 0 else 60


def _rest(play: Play, who: Combatant, minutes: int) -> int:
    """Nobody wakes without FP, so the wait may be longer."""
    if who.current_fp > 0 or not who.fp:
        return minutes
    needed = MINUTES_PER_FP * (1 - max(who.current_fp, -who.fp))
    play.note(LOW_FP, _RESTS, who.id, minutes=needed)
    conditions = who.and_also(Condition.UNCONSCIOUS)
    play.emit(SLEPT_OFF_FATIGUE, who.id, current_fp=1, conditions=conditions)
    return max(minutes, needed)


def _rolls_ht(play: Play, kind: RollKind, id: str) -> bool:
    score = score_for(play, kind, play[id], attribute(play[id], Attribute.HT))
    return success_roll(play, score, success_alone).succeeded


def _wake(play: Play, who: Combatant) -> None:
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
    "{name} is mortally wounded. Roll mortal-wound each half hour, until heal ends the condition.",
    "{name} при смерти. Каждые полчаса нужно действие «Смертельная рана», пока её не снимет"
    " лечение.",
)
_NOT_OUT = Text(
    "{name} is conscious. Choose someone who is not.",
    "{name} в сознании. Выберите того, кто без сознания.",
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
    "FP must first rise above 0, which takes {minutes:minute|minutes}.",
    "Сначала FP должны стать выше нуля: на это нужно {minutes:минута|минуты|минут}.",
)
_STAYS_AWAKE = Text(
    "{name} need not roll to stay conscious until hurt again.",
    "До нового ранения {name} остаётся в сознании без бросков.",
)
_MINUTES = Text("{n:minute|minutes}", "{n:минуту|минуты|минут}")
_HOURS = Text("{n:hour|hours}", "{n:час|часа|часов}")
_WAKES = Text("{name} wakes up after {time}.", "{name} приходит в сознание через {time}.")
_STILL_OUT = Text("{name} is still out after {time}.", "Через {time} {name} всё ещё без сознания.")
_IN_DANGER = Text(
    "{name} is still out, and will not wake without treatment.",
    "{name} всё ещё без сознания и не очнётся без лечения.",
)
