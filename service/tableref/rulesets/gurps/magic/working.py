"""What follows once a spell has reached its subjects: its result, and its time as a spell on."""

from dataclasses import replace

from tableref.core.combatant import MOST_SECONDS
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import in_words
from tableref.rulesets.gurps.magic.casters import title_of
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.critical_failure import SPELL_DICE
from tableref.rulesets.gurps.magic.energy import full_cost, maintenance_cost
from tableref.rulesets.gurps.magic.known import known_as
from tableref.rulesets.gurps.magic.modifiers import SPELLS_ON
from tableref.rulesets.gurps.magic.running import time_its_effects
from tableref.rulesets.gurps.magic.taking_effect import take_effect
from tableref.rulesets.gurps.notation.spell_times import Lasting
from tableref.rulesets.gurps.notation.spell_words import in_both_languages
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.held_spell import MOST_ENERGY
from tableref.rulesets.gurps.state.magic import MOST_SPELLS_ON, SpellChoices, SpellOn

NOW_ON = Fact(
    "spell-on", Text("{name}'s {spell} is on.", "{name}: заклинание «{spell}» действует.")
)


def let_work(play: Play, casting: Casting, given: SpellChoices | None = None) -> Worked:
    """Call it once resistance is over."""
    if casting.duration is None:
        casting = replace(casting, duration=play.afterwards(_roll_duration, play, casting))
    worked = take_effect(play, casting)
    on = play.afterwards(_keep_on, play, casting, worked, given or SpellChoices())
    return replace(worked, duration=casting.duration, maintenance=on.maintenance if on else None)


def _roll_duration(play: Play, casting: Casting) -> int | None:
    lasts = casting.spell.duration
    if lasts and lasts.fixed:
        return lasts.fixed
    if lasts and lasts.dice:
        rolled = play.roll(play.tally(SPELL_DICE, casting.caster), lasts.dice)
        return min(MOST_SECONDS, max(1, rolled) * lasts.seconds)
    is_unread = lasts and lasts.lasting is Lasting.UNKNOWN and str(lasts).strip("-_ ")
    if is_unread and not casting.informs:
        play.note(SPELLS_ON, _UNKNOWN_TIME, casting.caster, duration=in_both_languages(lasts))
    return None


def is_kept(casting: Casting) -> bool:
    """Whether it will be a spell "on"."""
    spell, known = casting.spell, known_as(casting.spell)
    if casting.informs or casting.only_blocks or (known and not known.counts_as_on):
        return False
    if casting.duration or (spell.duration is None and spell.upkeep):
        return True
    return bool(spell.duration and spell.duration.lasting in (Lasting.TIMED, Lasting.OPEN_ENDED))


def _keep_on(play: Play, casting: Casting, worked: Worked, given: SpellChoices) -> SpellOn | None:
    who = play[casting.caster]
    if not is_kept(casting) or len(who.magic_now.on) >= MOST_SPELLS_ON:
        if given.maintain:
            play.note(SPELLS_ON, _NOT_ON, who.id)
        return None
    cost = maintenance_cost(play, casting, given.maintenance) if casting.duration else None
    on = SpellOn(
        spell=casting.spell.id,
        subjects=tuple(map(str, casting.subjects)),
        effects=worked.effects,
        seconds=casting.duration,
        duration=casting.duration,
        maintenance=cost,
        maintain=given.maintain and cost is not None,
        energy=min(MOST_ENERGY, full_cost(play, casting)),
        levels=min(100, max(1, worked.levels)),
        skill=max(-1000, min(1000, int(casting.skill))),
    )
    fact = NOW_ON(spell=title_of(casting.spell))
    play.emit(fact, who.id, magic=who.magic_with(on=(*who.magic_now.on, on)))
    if on.seconds:
        text = _LASTS if cost is None else _KEPT_UP if on.maintain else _CAN_BE_KEPT_UP
        play.note(SPELLS_ON, text, who.id, time=in_words(on.seconds), cost=cost)
    else:
        play.note(SPELLS_ON, _UNTIL_ENDED, who.id)
    if on.maintain:
        time_its_effects(play, on)
    return on


_UNKNOWN_TIME = Text(
    'The duration "{duration}" is left to the GM. Give `duration` to have it kept as a spell on.',
    "Длительность «{duration}» отслеживает ведущий. Чтобы заклинание считалось действующим, укажите"
    " `duration`.",
)
_NOT_ON = Text(
    "This is not kept as a spell on, so maintaining it is left to the GM.",
    "Это заклинание не считается действующим, поэтому его поддержание ведёт ведущий.",
)
_LASTS = Text("It lasts {time}.", "Оно действует {time}.").about("actor", "time")
_KEPT_UP = Text(
    "It lasts {time}, and will then be maintained for {cost} energy each time.",
    "Оно действует {time}, а затем поддерживается: {cost} ед. энергии за каждый срок.",
).about("actor", "time", "cost")
_CAN_BE_KEPT_UP = Text(
    "It lasts {time}, and could be maintained for {cost} energy.",
    "Оно действует {time}; его можно поддержать за {cost} ед. энергии.",
).about("actor", "time", "cost")
_UNTIL_ENDED = Text("It is on until it is ended.", "Оно действует, пока его не прекратят.")
