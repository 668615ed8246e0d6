"""What low HP does: reeling, death checks and death."""

from collections.abc import Callable
from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.rules import Ruling, named
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Judge, Verdict, judge_under, success_roll
from tableref.rulesets.gurps.basics.weapons import drop
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import can_be_knocked_out, wounds_slow
from tableref.rulesets.gurps.state.thresholds import dead_at, destroyed_at, halved_at
from tableref.rulesets.gurps.state.traits import Attribute

LOW_HP = GURPS.rule("gurps.low-hp", Text("Low HP", "Мало HP"), "B419")
DEATH_CHECK = GURPS.rule("gurps.death", Text("Death check", "Бросок на смерть"), "B423")

DEATH = RollKind(
    "death", Text("Death check", "Бросок на смерть"), DEATH_CHECK, under=True, shared=True
)
DEATH_MODIFIERS = Tally[Combatant]()

DYING = Fact("mortally-wounded", Text("{name} is mortally wounded.", "{name}: смертельная рана."))
DIED = Fact("died", Text("{name} dies.", "{name} погибает."))
WRECKED = Fact("wrecked", Text("{name} is wrecked.", "{name} выходит из строя."))
DESTROYED = Fact("destroyed", Text("{name}'s body is destroyed.", "{name}: тело уничтожено."))


class Fate(NamedTuple):
    """What a death check or a knockdown roll leaves someone in, if it fells them."""

    fact: Fact
    condition: Condition
    then: Callable[[Play, str], None] | None = None


MORTAL_WOUND_TAKEN = Fate(DYING, Condition.MORTALLY_WOUNDED)
DEATH_COMES = Fate(DIED, Condition.DEAD)


class DeathCheck(NamedTuple):
    who: Combatant
    score: int
    verdict: Verdict
    judge: Judge

    def saved_by(self, bonus: int) -> bool:
        """Whether it would have failed without so much of its score."""
        without = self.judge(self.score - bonus, self.verdict.rolled)
        return self.verdict.succeeded and not without.succeeded


@named(DEATH_CHECK)
def fate(check: DeathCheck) -> Fate | None:
    if check.verdict.succeeded:
        return None
    return MORTAL_WOUND_TAKEN if check.verdict.margin >= -2 else DEATH_COMES


@named(DEATH_CHECK)
def fate_without_a_roll(who: Combatant) -> Fate | None:
    """What takes the place of a death check."""
    return None


def face_death(play: Play, harm: Harm, before: Combatant) -> None:
    """Meet each threshold that a loss of HP has crossed."""
    id = before.id
    who = play[id]
    if who.current_hp > halved_at(who.hp):
        return
    if who.current_hp <= -who.hp and _is_deadly(play, harm, before):
        _risk_death(play, who, before)
    if play[id].helpless or who.vehicle:
        return
    if who.reeling and not before.reeling:
        play.note(LOW_HP, _REELING if wounds_slow(who) else _DODGE_HALVED, id)
    if who.current_hp <= 0 < before.current_hp and can_be_knocked_out(who):
        play.note(LOW_HP, _FADING, id)


def _is_deadly(play: Play, harm: Harm, before: Combatant) -> bool:
    who = play[before.id]
    if can_die_of(Exposure(who, harm.blow.hit.damage.answers_to)):
        return who.dead or who.current_hp < before.current_hp
    if who.current_hp // -who.hp > max(0, before.current_hp // -who.hp) and not who.dead:
        play.note(DEATH_CHECK, _CANNOT_DIE, who.id)
    return False


def _risk_death(play: Play, who: Combatant, before: Combatant) -> None:
    id, past_hope = who.id, who.current_hp <= dead_at(who.hp)
    sure = fate_without_a_roll.ruling(play.book, who)
    if sure.value and Condition.DEAD not in who.conditions:
        play.note(sure.rule, _FAILS_UNROLLED, id)
        meet(play, id, sure.value)
    elif past_hope and Condition.DEAD not in who.conditions:
        play.note(DEATH_CHECK, _NO_ROLL, id)
        meet(play, id, DEATH_COMES)
    if who.current_hp <= destroyed_at(who.hp):
        destroy(play, id)
    for multiple in range(1, 1 if past_hope else 1 + -who.current_hp // who.hp):
        if -multiple * who.hp < before.current_hp and not play[id].dead:
            death_check(play, id)


def destroy(play: Play, id: str) -> None:
    """Leave no body, at −10 × HP or less."""
    if Condition.DEAD not in play[id].conditions:
        meet(play, id, DEATH_COMES)
    who = play[id]
    left = min(who.current_hp, destroyed_at(who.hp))
    play.emit(DESTROYED, id, conditions=who.and_also(Condition.DESTROYED), current_hp=left)


def meet(play: Play, id: str, found: Fate) -> None:
    collapse(play, id, found.fact, found.condition)
    if found.then:
        found.then(play, id)


def collapse(play: Play, id: str, fact: Fact, condition: Condition) -> None:
    """Take on a condition that leaves one prone and empty-handed. A vehicle is simply wrecked."""
    if play[id].vehicle:
        play.emit(WRECKED, id, conditions=play[id].and_also(Condition.DEAD))
        return
    play.emit(fact, id, conditions=play[id].and_also(condition), aim=None, stays_awake=False)
    fall_down(play, id)
    drop(play, id)


def death_check(play: Play, id: str) -> None:
    who = play[id]
    lines = DEATH_MODIFIERS.lines(play.book, who)
    score = score_for(play, DEATH, who, attribute(who, Attribute.HT), lines)

    def fate_at(verdict: Verdict) -> Ruling[Fate | None]:
        return fate.ruling(play.book, DeathCheck(who, score.total, verdict, judge_under(play.book)))

    ruling = fate_at(success_roll(play, score, lambda verdict: fate_at(verdict).value))
    found = ruling.value
    if found and ruling.rule is not DEATH_CHECK:
        play.note(ruling.rule, found.fact.text, id)
    if found is MORTAL_WOUND_TAKEN and found.condition in who.conditions:
        found = DEATH_COMES
    if found:
        meet(play, id, found)


_NO_ROLL = Text("At −5 × HP, {name} gets no roll.", "{name}: при −5 × HP броска нет.")
_FAILS_UNROLLED = Text(
    "At −1 × HP, {name} fails the death check with no roll.",
    "{name}: при −1 × HP бросок на смерть провален автоматически.",
)
_CANNOT_DIE = Text(
    "A wound like this cannot kill {name}, so there is no death check.",
    "{name} не может погибнуть от такой раны, броска на смерть нет.",
)
_DODGE_HALVED = Text(
    "{name} is under a third of HP: Dodge is halved.",
    "{name}: осталось меньше трети HP, Уклонение уменьшено вдвое.",
)
_REELING = Text(
    "{name} is under a third of HP: Move and Dodge are halved.",
    "{name}: осталось меньше трети HP, Движение и Уклонение уменьшены вдвое.",
)
_FADING = Text(
    "{name} has no HP left, and rolls HT each turn to stay conscious.",
    "{name}: HP не осталось, каждый ход нужен бросок HT, чтобы не потерять сознание.",
)
