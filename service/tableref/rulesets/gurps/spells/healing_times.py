"""Keeping the time of healing spells: the day of repeats, and the hour of lent HP."""

from tableref.core.errors import Code, Refusal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import STEP_ENDS, TIME_PASSED, Step, comes_due
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.wound import direct_harm
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spell_healings import MOST_HEALINGS, SpellHealing

LENT_HP = GURPS.assumed(
    "gurps.lent-hp",
    Text(
        "Lent HP vanish with no shock and no major wound",
        "Одолженные HP исчезают без шока и серьёзной раны",
    ),
)

COUNTED = Fact(
    "healing-counted",
    Text("The healing is noted for {name}.", "{name}: это лечение учтено."),
)


def keep_healing(play: Play, id: str, new: SpellHealing, old: SpellHealing | None = None) -> None:
    who = play[id]
    kept = (*(one for one in who.magic_now.healings if one is not old), new)
    if len(kept) > MOST_HEALINGS:
        raise Refusal(Code.LIMIT_REACHED, _TOO_MANY(name=who.name, most=MOST_HEALINGS))
    play.emit(COUNTED, id, magic=who.magic_with(healings=kept))


def take_back(play: Play, id: str, loan: SpellHealing) -> None:
    who = play[id]
    others = tuple(one for one in who.magic_now.healings if one is not loan)
    play.emit(TIME_PASSED, id, magic=who.magic_with(healings=others))
    if not who.dead:
        play.note(LENT_HP, _VANISH, id, points=loan.lent)
        harm = direct_harm(play, play[id], loan.lent)
        harm.wound.shock, harm.wound.major_wound = 0, False
        suffer(play, harm)


@comes_due
def lent_hp_run_out(who: Combatant) -> int | None:
    return min((one.seconds for one in who.magic_now.healings if one.lent), default=None)


@STEP_ENDS.then_for(MAGIC_AT_WORK, priority=82)
def healings_run_down(play: Play, step: Step, level: int) -> None:
    id = step.who.id
    for one in play[id].magic_now.healings:
        if one.lent and one.seconds <= step.seconds:
            take_back(play, id, one)
    who = play[id]
    left = [one for one in who.magic_now.healings if one.seconds > step.seconds]
    healings = tuple(one.but(seconds=one.seconds - step.seconds) for one in left)
    play.emit(TIME_PASSED, id, magic=who.magic_with(healings=healings))


_VANISH = Text(
    "The {points} HP that were lent to {name} vanish.", "{name}: одолженные {points} HP исчезают."
)
_TOO_MANY = Text(
    "{name} cannot keep count of more than {most} healings. Pass some time first.",
    "{name}: больше {most} исцелений учесть нельзя. Сначала пропустите время.",
)
