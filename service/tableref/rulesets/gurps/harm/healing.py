"""The healing that the GM gives, and how long crippling lasts."""

from collections.abc import Mapping
from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.dice import ONE_DIE, Dice
from tableref.core.errors import Illegal, one_of
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Location, Whole, at_most
from tableref.core.record import OfTarget, Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.body_tags import EYE_DAMAGE_TAG
from tableref.rulesets.gurps.basics.clock import MONTH, TIME_PASSED, pass_time
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.harm.crippling import MAIMED
from tableref.rulesets.gurps.harm.locations import crippled_name, parts_named
from tableref.rulesets.gurps.harm.regaining import (
    HEALING,
    REGAINED,
    conditions_ended_by_mending,
    mend,
    regrow_dr,
    regrowth_months,
    with_hp_back,
)
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition, Recovery
from tableref.rulesets.gurps.state.traits import Attribute

DURATION = GURPS.rule(
    "gurps.crippling-duration",
    Text("Duration of a crippling injury", "Длительность увечья"),
    "B422",
    verified=False,
)

RECOVERY = RollKind("recovery", Text("Recovery", "Восстановление"), DURATION, under=True)
MONTHS = RollKind("months", Text("Months", "Месяцы"), DURATION)

HEALS = GURPS.tag(
    "healing",
    Text("HT rolls to regain HP or get over crippling", "Броски HT на заживление ран и увечий"),
)

HEALED = Fact("healed", Text("{name} is healed.", "{name} получает лечение."))
ASSESSED = Fact(
    "crippling-assessed", Text("{name}'s {part} will mend.", "{name}: увечье ({part}) заживёт.")
)

Points = Annotated[int, Whole(0, 1_000_000_000)]


@record
class HealOutcome(Outcome):
    """What healing did."""

    hp: OfTarget[int]
    """HP regained.
    ru: HP | Восстановленные HP."""
    fp: OfTarget[int]
    """FP regained.
    ru: FP | Восстановленные FP."""
    ended: list[Condition]
    """The conditions that ended."""
    mended: list[str]
    """The ids of the parts that work again."""

    odds_over = ("hp", "fp")


@GURPS.action(
    "heal",
    Text("Heal", "Лечение"),
    timing=Timing.GM_ONLY,
    rolls=[MONTHS],
    example={
        "combatants": [{"id": "bob", "currentHp": 2, "conditions": ["STUNNED"]}],
        "action": {"target": "bob", "hp": 5, "ends": ["STUNNED"]},
    },
)
class Heal(Action):
    """Restore HP and FP up to the maximum, end conditions and mend crippled parts. A part that is
    only temporarily crippled mends by itself at full HP, and a lasting injury as `months` pass.
    The dead need `edit`.
    ru: Восстанавливает HP и FP до максимума, снимает состояния и лечит увечья. Мёртвым поможет
    только `edit`."""

    target: CombatantId
    """Who is healed.
    ru: Цель | Кого лечат."""
    hp: Points = 0
    """HP to restore.
    ru: HP | Сколько HP восстановить."""
    fp: Points = 0
    """FP to restore.
    ru: FP | Сколько FP восстановить."""
    ends: Annotated[tuple[Condition, ...], at_most(50)] = ()
    """Conditions that end.
    ru: Снимает | Состояния, которые проходят."""
    mends: Annotated[tuple[Location, ...], at_most(100)] = ()
    """Crippled or numb parts that work again, by id or kind. A destroyed one cannot.
    ru: Лечит | Покалеченные или онемевшие части тела, которые снова работают, по id или виду.
    Потерянные не вернуть."""
    months: Annotated[int, Whole(0, 1000)] = 0
    """Months that have passed. A lasting injury mends when its own have run out.
    ru: Месяцы | Сколько месяцев прошло. Длительное увечье заживает, когда выходит его срок."""

    def resolve(self, play: Play) -> HealOutcome:
        who = play[self.target]
        if who.dead:
            raise Illegal(HEALING, _TOO_LATE(name=who.name), "action.target")
        hp, fp = min(self.hp, who.hp - who.current_hp), min(self.fp, who.fp - who.current_fp)
        mended = self._mended(who, whole=who.current_hp + hp == who.hp)
        ids = [part.id for part in mended]
        ending = {*self.ends}.union(*(conditions_ended_by_mending(play.book, p) for p in mended))
        if who.current_fp <= 0 < fp and min(who.current_fp + fp, who.current_hp + hp) > 0:
            ending.add(Condition.UNCONSCIOUS)
        states = who.and_also(Condition.UNCONSCIOUS) if who.exhausted else who.conditions
        changes = with_hp_back(who, hp)
        if Condition.UNCONSCIOUS in ending:
            changes |= {"failed_to_wake": False, "knocked_out": False}
        play.emit(
            HEALED,
            who.id,
            current_fp=who.current_fp + fp,
            conditions=tuple(state for state in states if state not in ending),
            crippled=tuple(id for id in who.crippled if id not in ids),
            numb=tuple(numb for numb in who.numb if numb.location not in ids),
            recoveries=tuple(entry for entry in who.recoveries if entry.location not in ids),
            stun_penalty=0 if Condition.STUNNED in ending else who.stun_penalty,
            **changes,
        )
        regrow_dr(play, who.id, self.hp)
        if hp:
            REGAINED(play, play[who.id])
        if self.months:
            play.afterwards(start_regrowing, play, who.id)
            ids += count_off_months(play, who.id, dict.fromkeys(who.locations, self.months))
            pass_time(play, who.id, self.months * MONTH)
        ended = [state for state in states if state in ending]
        return HealOutcome(hp=hp, fp=fp, ended=ended, mended=ids)

    def summary(self, play: Play, outcome: HealOutcome) -> Words:
        who = play[self.target]
        gains: list[Words] = [unit(n=n) for unit, n in ((_HP, outcome.hp), (_FP, outcome.fp)) if n]
        if Condition.MUTE in outcome.ended:
            gains.append(_VOICE)
        return (_REGAINS if gains else _TREATED)(
            name=who.name, gains=gains, worst_condition=worst_condition(who)
        )

    def _mended(self, who: Combatant, *, whole: bool) -> list[BodyPart]:
        wanted = {
            entry.location
            for entry in who.recoveries
            if (entry.months <= self.months if entry.months else whole)
        }
        wanted.difference_update(who.destroyed)
        for place, location in enumerate(self.mends):
            field = f"action.mends[{place}]"
            parts = {part.id for part in parts_named(who, location, field)}
            if parts.issubset(who.destroyed):
                raise Illegal(HEALING, _GONE, field)
            wanted |= parts.difference(who.destroyed)
        hurt = {*who.crippled, *(numb.location for numb in who.numb)}
        return [part for part in who.parts if part.id in wanted & hurt]


class Crippling(Choice):
    """How long a part stays crippled: until HP are full, for some months, or for good."""

    TEMPORARY = auto()
    """ru: Временное"""
    LASTING = auto()
    """ru: Длительное"""
    PERMANENT = auto()
    """ru: Постоянное"""


DURATIONS = {
    Result.CRITICAL_SUCCESS: Crippling.TEMPORARY,
    Result.SUCCESS: Crippling.TEMPORARY,
    Result.FAILURE: Crippling.LASTING,
    Result.CRITICAL_FAILURE: Crippling.PERMANENT,
}


@record
class CripplingDurationOutcome(Outcome):
    """How long a part stays crippled."""

    duration: Crippling
    """Which kind of injury it is.
    ru: Длительность | Какого рода увечье."""
    months: int
    """How long a lasting one takes to mend; otherwise 0.
    ru: Месяцы | Сколько заживает длительное увечье; иначе 0."""

    odds_over = ("duration", "months")


@GURPS.action(
    "crippling-duration",
    DURATION.title,
    timing=Timing.GM_ONLY,
    rolls=[RECOVERY, MONTHS],
    example={
        "combatants": [{"id": "bob", "currentHp": 4, "crippled": ["LEFT_ARM"]}],
        "action": {"target": "bob", "location": "LEFT_ARM"},
    },
)
class CripplingDuration(Action):
    """After the fight, roll HT once for a crippled part to learn when it will mend.
    ru: Бросок HT после боя: когда заживёт покалеченная часть тела."""

    target: CombatantId
    """Who is crippled.
    ru: Цель | У кого увечье."""
    location: Location
    """The id of the part.
    ru: Зона | Id части тела."""

    def resolve(self, play: Play) -> CripplingDurationOutcome:
        who = play[self.target]
        waiting = unassessed(who)
        if self.location not in waiting:
            accepted = one_of(waiting, if_none=_NONE_WAITING)
            raise Illegal(DURATION, _NOTHING_TO_ROLL, "action.location", accepted)
        return assess(play, who.id, self.location, RECOVERY)

    def summary(self, play: Play, outcome: CripplingDurationOutcome) -> Words:
        return _PROSPECTS[outcome.duration](
            name=play[self.target].name, part=crippled_name(self.location), months=outcome.months
        )


def unassessed(who: Combatant) -> list[str]:
    """The crippled parts that have not been rolled for."""
    settled = {*who.destroyed, *(entry.location for entry in who.recoveries)}
    return [id for id in who.crippled if id not in settled]


def assess(play: Play, id: str, location: str, kind: RollKind) -> CripplingDurationOutcome:
    who = play[id]
    ht = attribute(who, Attribute.HT)
    an_eye = any(part.id == location and part.kind is PartKind.EYE for part in who.parts)
    tags = (HEALS, EYE_DAMAGE_TAG) if an_eye else (HEALS,)
    verdict = success_roll(play, score_for(play, kind, who, ht, deliberate=False, tags=tags))
    duration = DURATIONS[verdict.result]
    if duration is Crippling.PERMANENT:
        destroyed = tuple(dict.fromkeys((*who.destroyed, location)))
        play.emit(MAIMED(part=crippled_name(location)), id, destroyed=destroyed)
        return CripplingDurationOutcome(duration=duration, months=0)
    months = _set_months(play, id, location, ONE_DIE if duration is Crippling.LASTING else None)
    return CripplingDurationOutcome(duration=duration, months=months)


def start_regrowing(play: Play, id: str) -> None:
    who = play[id]
    times, known = regrowth_months(who), {entry.location for entry in who.recoveries}
    for part in who.parts:
        if part.kind in times and part.id in who.destroyed and part.id not in known:
            _set_months(play, id, part.id, times[part.kind])


def _set_months(play: Play, id: str, location: str, dice: Dice | None) -> int:
    months = min(max(1, play.roll(play.tally(MONTHS, id), dice)), 1000) if dice else 0
    hurt = {*play[id].crippled, *play[id].destroyed}
    known = tuple(entry for entry in play[id].recoveries if entry.location in hurt)
    recoveries = (*known, Recovery(location=location, months=months))[-100:]
    play.emit(ASSESSED(part=crippled_name(location)), id, recoveries=recoveries)
    return months


def lasting_injuries(who: Combatant) -> list[Recovery]:
    """Those that months will mend."""
    regrowing = regrowth_months(who)
    gone = {p.id for p in who.parts if p.id in who.destroyed and p.kind not in regrowing}
    return [entry for entry in who.recoveries if entry.months and entry.location not in gone]


def count_off_months(play: Play, id: str, passed: Mapping[str, int]) -> list[str]:
    """Take months off each part's time, and give the parts that have mended."""
    left = {e.location: e.months - passed.get(e.location, 0) for e in lasting_injuries(play[id])}
    mended = [location for location, months in left.items() if months <= 0]
    mend(play, id, mended)
    recoveries = tuple(e.but(months=left.get(e.location, e.months)) for e in play[id].recoveries)
    play.emit(TIME_PASSED, id, recoveries=recoveries)
    return mended


_TOO_LATE = Text(
    "{name} is dead. Only edit can undo that.", "{name}: мёртвых не лечат. Поможет только правка."
)
_GONE = Text("That part is lost for good.", "Эта часть тела потеряна навсегда.")
_REGAINS = Text(
    "Healing restores {gains}; {worst_condition}.",
    "Лечение возвращает {gains}; {worst_condition}.",
)
_TREATED = Text("After healing, {worst_condition}.", "После лечения {worst_condition}.")
_HP = Text("{n} HP", "{n} HP").about("target", "n")
_FP = Text("{n} FP", "{n} FP").about("target", "n")
_VOICE = Text("the voice", "голос")
_NOTHING_TO_ROLL = Text(
    "That part is not crippled, or its fate is already known.",
    "Эта часть тела не покалечена, либо исход уже известен.",
)
_NONE_WAITING = Text(
    "a target with a crippled part that has not been rolled for",
    "цель с увечьем, за которое ещё не было броска",
)
_PROSPECTS = {
    Crippling.TEMPORARY: Text(
        "{name}'s {part} will mend at full HP.", "{name}: увечье ({part}) заживёт при полных HP."
    ),
    Crippling.LASTING: Text(
        "{name}'s {part} will mend in {months:month|months}.",
        "{name}: увечье ({part}) заживёт через {months:месяц|месяца|месяцев}.",
    ).about("name", "months"),
    Crippling.PERMANENT: Text(
        "{name}'s {part} will never mend.", "{name}: увечье ({part}) не заживёт."
    ),
}
