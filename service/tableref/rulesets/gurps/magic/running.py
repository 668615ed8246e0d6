"""Spells that are on: beginning, steering, maintaining and ending them."""

from typing import NamedTuple

from tableref.core.combatant import Effect
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Source
from tableref.core.events import Fact
from tableref.core.moments import RAN_DOWN, RAN_OUT
from tableref.core.occasions import Occasion
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import TIME_PASSED, comes_due
from tableref.rulesets.gurps.basics.concentration import (
    CONCENTRATION_LOST,
    Distracted,
    keep_concentration,
)
from tableref.rulesets.gurps.basics.reserve import reserve_left
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, WOUNDED
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.inflicting import lift
from tableref.rulesets.gurps.magic.casters import title_by_id
from tableref.rulesets.gurps.magic.energy import pay
from tableref.rulesets.gurps.magic.known import fills_its_area, listed
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellOn
from tableref.rulesets.gurps.state.turn import Maneuver

MAINTAINING = GURPS.rule(
    "gurps.maintaining", Text("Maintaining a spell", "Поддержание заклинания"), "B238"
)
NOT_BELOW_ZERO_FP = GURPS.assumed(
    "gurps.maintaining-above-zero",
    Text(
        "Maintaining a spell never takes FP below 0",
        "Поддержание заклинания не опускает FP ниже нуля",
    ),
)
MAGIC_AT_WORK = GURPS.effect(
    "magic-at-work",
    GURPS.rule("gurps.magic-at-work", Text("Magic at work", "Действующая магия"), "B237"),
    does=Text(
        "Comes with anything in `magic`, and runs it on as time passes.",
        "Есть у каждого, у кого что-то записано в `magic`, и ведёт этому счёт времени.",
    ),
    levels=NO_LEVELS,
)
GURPS.effects.add_source(Source("magic", lambda magic: [(MAGIC_AT_WORK, 1)]))

SPOILED = Fact(
    "spell-spoiled",
    Text("{name} must start {spell} over.", "{name}: заклинание «{spell}» сорвано.").about(
        "name", "spell"
    ),
)
IDLED = Fact(
    "spell-idle",
    Text("{name} is no longer steering a spell.", "{name} больше не управляет заклинанием."),
)
ENDED = Fact(
    "spell-ended", Text("{name}'s {spell} ends.", "{name}: заклинание «{spell}» кончается.")
)
MAINTAINED = Fact(
    "spell-maintained",
    Text("{name} maintains {spell}.", "{name} поддерживает заклинание «{spell}»."),
)


class Running(NamedTuple):
    who: Combatant
    """The caster."""
    on: SpellOn


SPELL_ENDED = Occasion[Running]("a running spell ends")
"""Its effects are gone by then. `on.effects` is empty if they were gone before."""
GURPS.effects.rolls.append(SPELL_ENDED.rolls)


def spoil(play: Play, id: str) -> None:
    """End their concentration, with the casting under way and the steering of any spell."""
    who = play[id]
    if begun := who.magic_now.begun:
        fact = SPOILED(spell=title_by_id(who, begun.spell))
        play.emit(fact, id, magic=who.magic_with(begun=None), concentration=0)
    if any(on.steered for on in who.magic_now.on):
        idle = tuple(on.but(steered=False) for on in who.magic_now.on)
        play.emit(IDLED, id, magic=play[id].magic_with(on=idle), concentration=0)


@CONCENTRATION_LOST.then_for(MAGIC_AT_WORK, priority=70)
def a_distraction_spoils(play: Play, distracted: Distracted, level: int) -> None:
    for on in distracted.who.magic_now.on:
        if on.steered and distracted.critically:
            end_spell(play, distracted.who.id, on)
    spoil(play, distracted.who.id)


@WOUNDED.then_for(MAGIC_AT_WORK, priority=177)
def knockback_distracts(play: Play, suffered: Suffered, level: int) -> None:
    """An injury has called for the roll already."""
    wound = suffered.harm.wound
    if wound.knockback and not wound.injury:
        keep_concentration(play, suffered.who.id)


@MAGIC_AT_WORK.at(Moment.TURN_BEGINS, priority=170)
@MAGIC_AT_WORK.at(Moment.TURN_ENDS, priority=170)
def anything_else_spoils(play: Play, id: str, level: int, amount: int) -> None:
    """A stun and any other maneuver end concentration without a word about spells."""
    who = play[id]
    broken = who.magic_now.begun and not who.concentration
    if broken or who.maneuver not in (None, Maneuver.CONCENTRATE) or who.stunned or who.helpless:
        spoil(play, id)


def change_spell(play: Play, id: str, on: SpellOn, now: SpellOn | None, fact: Fact) -> None:
    who = play[id]
    spells = list(who.magic_now.on)
    place = spells.index(on)
    spells[place : place + 1] = [now] if now else []
    fact = fact(spell=title_by_id(who, on.spell))
    play.emit(fact, id, magic=who.magic_with(on=tuple(spells)))


def end_spell(play: Play, id: str, on: SpellOn, *, lapses: bool = False) -> None:
    """When it `lapses`, a subject whose turn comes after the caster's keeps its last second."""
    same = (one for one in play[id].magic_now.on if one.but(seconds=on.seconds) == on)
    # Time may have passed since it was picked out, as for a slow Counterspell.
    if (found := on if on in play[id].magic_now.on else next(same, None)) is None:
        return
    on = found
    change_spell(play, id, on, None, ENDED)
    left = on if _borne(play, on) else on.but(effects=())
    take_off_effects(play, on, lapses=lapses)
    SPELL_ENDED(play, Running(play[id], left))


def take_off_effects(play: Play, on: SpellOn, *, lapses: bool = False) -> None:
    for subject, effect in _borne(play, on):
        if lapses and effect.seconds == 1:
            continue
        if kind := play.book.effects.kinds.get(effect.id):
            lift(play, subject, kind)
        else:
            left = tuple(other for other in play[subject].effects if other.id != effect.id)
            play.emit(RAN_OUT(effects=[play.book.effects.title_of(effect)]), subject, effects=left)


def time_its_effects(play: Play, on: SpellOn) -> None:
    """The effects of a spell that is maintained have no time of their own, and end with it."""
    for id in dict.fromkeys(subject for subject, _ in _borne(play, on)):
        effects = tuple(
            effect.but(seconds=_longest(play, id, effect)) if effect.id in on.effects else effect
            for effect in play[id].effects
        )
        play.emit(RAN_DOWN, id, effects=effects)


def _longest(play: Play, id: str, effect: Effect) -> int | None:
    times = [
        None if on.maintain else on.seconds
        for who in play.everyone
        for on in who.magic_now.on
        if id in on.subjects and effect.id in on.effects
    ]
    return max(filter(None, times)) if times and all(times) else None


def _borne(play: Play, on: SpellOn) -> list[tuple[str, Effect]]:
    subjects = (id for id in on.subjects if id in play)
    return [
        (id, effect) for id in subjects for effect in play[id].effects if effect.id in on.effects
    ]


def drop_the_spent(play: Play, id: str) -> None:
    """A spell is no longer on once all its subjects are rid of it, as by scratching an itch."""
    for on in play[id].magic_now.on:
        is_spent = on.effects and all(one in play for one in on.subjects) and not _borne(play, on)
        if is_spent and not fills_its_area(listed(play[id], on.spell)):
            end_spell(play, id, on)


def _is_kept_for_free(who: Combatant, on: SpellOn) -> bool:
    return on.maintain and on.maintenance == 0 and bool(on.duration) and not who.helpless


@comes_due
def a_spell_ends(who: Combatant) -> int | None:
    if not who.magic:
        return None
    due = (on.seconds for on in who.magic.on if on.seconds and not _is_kept_for_free(who, on))
    return min(due, default=None)


@MAGIC_AT_WORK.at(Moment.TIME_PASSES, priority=175, rolls=[AFTERMATH_ROLLS])
def spells_run_down(play: Play, id: str, level: int, seconds: int) -> None:
    for on in play[id].magic_now.on:
        if not on.seconds or on not in play[id].magic_now.on:
            continue
        if on.seconds > seconds:
            change_spell(play, id, on, on.but(seconds=on.seconds - seconds), TIME_PASSED)
        elif on.maintain and on.duration and _pays_to_maintain(play, id, on):
            left = on.duration - (seconds - on.seconds) % on.duration
            change_spell(play, id, on, on.but(seconds=left), MAINTAINED)
        else:
            last = on.but(seconds=1)
            change_spell(play, id, on, last, TIME_PASSED)
            end_spell(play, id, last, lapses=True)
    drop_the_spent(play, id)


def _pays_to_maintain(play: Play, id: str, on: SpellOn) -> bool:
    who, cost, spell = play[id], on.maintenance, title_by_id(play[id], on.spell)
    if cost is None:
        return False
    if who.helpless:
        play.note(MAINTAINING, _NOT_AWAKE, id, spell=spell)
        return False
    if cost > reserve_left(who) + max(0, who.current_fp):
        play.note(NOT_BELOW_ZERO_FP, _CANNOT_PAY, id, spell=spell, cost=cost)
        return False
    pay(play, id, cost, mana=play.settings.mana)
    return True


_NOT_AWAKE = Text(
    "{name} is in no state to maintain {spell}.",
    "{name} не в состоянии поддерживать заклинание «{spell}».",
)
_CANNOT_PAY = Text(
    "{name} has not the {cost} energy to maintain {spell}.",
    "{name} не может поддержать заклинание «{spell}»: нужно энергии {cost}.",
).about("name", "cost")
