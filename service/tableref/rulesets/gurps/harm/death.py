"""What low HP does: reeling, death checks and death."""

from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.rules import Ruling, named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Verdict, judge, success_roll
from tableref.rulesets.gurps.basics.weapons import drop
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.thresholds import dead_at, destroyed_at, halved_at
from tableref.rulesets.gurps.state.traits import Attribute

LOW_HP = GURPS.rule("gurps.low-hp", Text("Low HP", "Мало HP"), "B419")
DEATH_CHECK = GURPS.rule("gurps.death", Text("Death check", "Бросок на смерть"), "B423")

DEATH = RollKind(
    "death", Text("Death check", "Бросок на смерть"), DEATH_CHECK, under=True, shared=True
)

DYING = Fact("mortally-wounded", Text("{name} is mortally wounded.", "{name}: смертельная рана."))
DIED = Fact("died", Text("{name} dies.", "{name} погибает."))
WRECKED = Fact("wrecked", Text("{name} is wrecked.", "{name} выходит из строя."))
DESTROYED = Fact("destroyed", Text("{name}'s body is destroyed.", "{name}: тело уничтожено."))


class Fate(NamedTuple):
    """What a death check leaves someone in, if it fells them."""

    fact: Fact
    condition: Condition


MORTAL_WOUND_TAKEN = Fate(DYING, Condition.MORTALLY_WOUNDED)
DEATH_COMES = Fate(DIED, Condition.DEAD)


class DeathCheck(NamedTuple):
    who: Combatant
    score: int
    verdict: Verdict

    def saved_by(self, bonus: int) -> bool:
        """Whether it would have failed without so much of its score."""
        return (
            self.verdict.succeeded and not judge(self.score - bonus, self.verdict.rolled).succeeded
        )


@named(DEATH_CHECK)
def fate(check: DeathCheck) -> Fate | None:
    if check.verdict.succeeded:
        return None
    return MORTAL_WOUND_TAKEN if check.verdict.margin >= -2 else DEATH_COMES


def face_death(play: Play, id: str, hp_before: int) -> None:
    """Meet each threshold that a loss of HP has crossed."""
    who = play[id]
    if not who.reeling:
        return
    if who.current_hp <= dead_at(who.hp):
        if Condition.DEAD not in who.conditions:
            play.note(DEATH_CHECK, _NO_ROLL, id)
            collapse(play, id, DIED, Condition.DEAD)
        if who.current_hp <= destroyed_at(who.hp):
            play.emit(DESTROYED, id, conditions=play[id].and_also(Condition.DESTROYED))
        return
    for multiple in range(1, 1 + -who.current_hp // who.hp):
        if -multiple * who.hp < hp_before and not play[id].dead:
            _death_check(play, id)
    if play[id].helpless or who.vehicle:
        return
    if hp_before > halved_at(who.hp):
        play.note(LOW_HP, _REELING, id)
    if who.current_hp <= 0 < hp_before:
        play.note(LOW_HP, _FADING, id)


def collapse(play: Play, id: str, fact: Fact, condition: Condition) -> None:
    """Take on a condition that leaves one prone and empty-handed. A vehicle is simply wrecked."""
    if play[id].vehicle:
        play.emit(WRECKED, id, conditions=play[id].and_also(Condition.DEAD))
        return
    play.emit(fact, id, conditions=play[id].and_also(condition), aim=None, stays_awake=False)
    fall_down(play, id)
    drop(play, id)


def _death_check(play: Play, id: str) -> None:
    who = play[id]
    score = score_for(play, DEATH, who, attribute(who, Attribute.HT))

    def fate_at(verdict: Verdict) -> Ruling[Fate | None]:
        return fate.ruling(play.book, DeathCheck(who, score.total, verdict))

    ruling = fate_at(success_roll(play, score, lambda verdict: fate_at(verdict).value))
    found = ruling.value
    if found and ruling.rule is not DEATH_CHECK:
        play.note(ruling.rule, found.fact.text, id)
    if found is MORTAL_WOUND_TAKEN and found.condition in who.conditions:
        found = DEATH_COMES
    if found:
        collapse(play, id, *found)


_NO_ROLL = Text("At −5 × HP, {name} gets no roll.", "{name}: при −5 × HP броска нет.")
_REELING = Text(
    "{name} is under a third of HP: Move and Dodge are halved.",
    "{name}: осталось меньше трети HP, Движение и Уклонение уменьшены вдвое.",
)
_FADING = Text(
    "{name} has no HP left, and rolls HT each turn to stay conscious.",
    "{name}: HP не осталось, каждый ход нужен бросок HT, чтобы не потерять сознание.",
)
