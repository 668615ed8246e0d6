"""What time gives back to a caster: the Energy Reserve, FP in very high mana, and memory."""

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import (
    DAY,
    MINUTE,
    STEP_BEGINS,
    TIME_PASSED,
    Step,
    comes_due,
    left_of,
)
from tableref.rulesets.gurps.basics.reserve import reserve_size
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.magic.casters import title_by_id
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK, spoil
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

SECONDS_A_POINT = 10 * MINUTE
WEEK = 7 * DAY

RECALL = RollKind(
    "recall-spell",
    Text("Remembering a spell", "Попытка вспомнить заклинание"),
    CASTING_SPELLS,
    under=True,
    shared=True,
)

REFILLED = Fact(
    "reserve-refilled",
    Text("{name}'s Energy Reserve regains {points}.", "{name}: Резерв энергии растёт на {points}."),
)
RETURNED = Fact(
    "fp-regained",
    Text("The mana gives {name} back {points} FP.", "{name} получает от маны обратно {points} FP."),
)
REMEMBERED = Fact(
    "spell-remembered", Text("{name} remembers {spell}.", "{name} вспоминает заклинание «{spell}».")
)


@MAGIC_AT_WORK.at(Moment.TIME_PASSES, priority=171)
def the_reserve_refills(play: Play, id: str, level: int, seconds: int) -> None:
    """It needs no rest."""
    who = play[id]
    if not who.magic_now.reserve_spent:
        return
    missing = min(who.magic_now.reserve_spent, reserve_size(who))
    points, toward = divmod(who.magic_now.refilling + seconds, SECONDS_A_POINT)
    points = min(points, missing)
    magic = who.magic_with(reserve_spent=missing - points, refilling=toward * (missing > points))
    play.emit(REFILLED(points=points) if points else TIME_PASSED, id, magic=magic)


@MAGIC_AT_WORK.at(Moment.TURN_BEGINS, priority=171)
def mana_returns_fp(play: Play, id: str, level: int, amount: int) -> None:
    who = play[id]
    if owed := who.magic_now.returning:
        points = min(owed, who.fp - who.current_fp)
        play.emit(
            RETURNED(points=points),
            id,
            current_fp=who.current_fp + points,
            recuperation=who.counting(spent_fp=max(0, who.counted.spent_fp - points)),
            magic=who.magic_with(returning=0),
        )


@STEP_BEGINS.then_for(MAGIC_AT_WORK, priority=8)
def out_of_a_fight(play: Play, step: Step, level: int) -> None:
    """No turn will begin there."""
    if step.spent.at_leisure:
        spoil(play, step.who.id)
        mana_returns_fp(play, step.who.id, level, 1)


@comes_due
def a_roll_to_remember(who: Combatant) -> int | None:
    return left_of(WEEK, who.magic.recalling) if who.magic and who.magic.forgotten else None


@MAGIC_AT_WORK.at(Moment.TIME_PASSES, priority=172, rolls=[RECALL])
def memory_returns(play: Play, id: str, level: int, seconds: int) -> None:
    magic = play[id].magic_now
    if not magic.forgotten or play[id].dead:
        return
    waited = magic.recalling + seconds
    play.emit(TIME_PASSED, id, magic=play[id].magic_with(recalling=waited * (waited < WEEK)))
    for spell in magic.forgotten if waited >= WEEK else ():
        who = play[id]
        score = score_for(play, RECALL, who, attribute(who, Attribute.IQ), deliberate=False)
        if success_roll(play, score, success_alone).succeeded:
            left = tuple(other for other in who.magic_now.forgotten if other != spell)
            fact = REMEMBERED(spell=title_by_id(who, spell))
            play.emit(fact, id, magic=who.magic_with(forgotten=left))
