"""One casting, from the first second of concentration to the spell's being on."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from tableref.core.combatant import MOST_SECONDS
from tableref.core.cut_short import CutShort
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import in_words, pass_time
from tableref.rulesets.gurps.basics.success import Result, Verdict, require_a_chance, success_roll
from tableref.rulesets.gurps.magic.casters import note_a_lack_of_magery, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting, Worked
from tableref.rulesets.gurps.magic.critical_failure import SPELL_DICE, critical_failure
from tableref.rulesets.gurps.magic.energy import (
    BURNING_HP,
    HIGH_SKILL,
    bar_to_paying,
    full_cost,
    maintenance_cost,
    pay_for,
    reduction,
)
from tableref.rulesets.gurps.magic.known import known_as, result_of
from tableref.rulesets.gurps.magic.modifiers import SPELLS_ON, judge_in, spell_score
from tableref.rulesets.gurps.magic.outcome import CastOutcome
from tableref.rulesets.gurps.magic.resisting import as_capped, is_resisted, resists
from tableref.rulesets.gurps.magic.running import SPOILED, time_its_effects
from tableref.rulesets.gurps.magic.taking_effect import never_backfires, take_effect, tried
from tableref.rulesets.gurps.notation.spell_times import Lasting
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.held_spell import MOST_ENERGY
from tableref.rulesets.gurps.state.magic import MOST_SPELLS_ON, SpellBegun, SpellChoices, SpellOn
from tableref.rulesets.gurps.state.stance import MOST_AIM
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.choosing import take
from tableref.rulesets.gurps.turns.order import in_order

INFORMATION = GURPS.rule(
    "gurps.information-spell",
    Text("Information spells", "Информационные заклинания"),
    "B241",
    verified=False,
)

CASTS = Fact(
    "spell-begun",
    Text("{name} concentrates on {spell}.", "{name} сосредоточивается на заклинании «{spell}»."),
)
FINISHED = Fact(
    "spell-finished", Text("{name} ends the casting.", "{name} заканчивает сотворение.")
)
NOW_ON = Fact(
    "spell-on", Text("{name}'s {spell} is on.", "{name}: заклинание «{spell}» действует.")
)


class Rolled(NamedTuple):
    casting: Casting
    score: Score
    verdict: Verdict
    paid: int


def cost_of(play: Play, casting: Casting) -> int:
    """After the reduction for skill. It refuses what the caster could not pay."""
    cost = max(0, full_cost(play, casting) - reduction(casting))
    if casting.hp > cost:
        raise Illegal(BURNING_HP, _OVERPAID(cost=cost), "action.hp")
    if bar := bar_to_paying(casting.who, cost, casting.hp):
        raise Illegal(bar.rule, bar.why, "action.energy", _LESS_OR_HP)
    if is_kept(casting) and len(casting.who.magic_now.on) >= MOST_SPELLS_ON:
        raise Refusal(Code.LIMIT_REACHED, _TOO_MANY(most=MOST_SPELLS_ON), field="action.spell")
    return cost


def concentrate(play: Play, casting: Casting, given: SpellChoices, seconds: int) -> int:
    """Spend this call's time, after its first Concentrate. Gives the seconds that are left."""
    id, spell = casting.caster, casting.spell
    who = play[id]
    begun = who.magic_now.begun if who.concentration else None
    spent = 1 + (begun.spent if begun and begun.spell == spell.id else 0)
    if spent < seconds and in_order(play):
        choices = {name: vars(given)[name] for name in SpellChoices.model_fields}
        begun = SpellBegun.model_construct(**choices, spell=spell.id, spent=spent)
        fact, magic = CASTS(spell=title_of(spell)), who.magic_with(begun=begun)
        play.emit(fact, id, magic=magic, concentration=min(spent, MOST_AIM))
        return seconds - spent
    if spent < seconds:
        _pass_the_time(play, casting, seconds - spent)
    who = play[id]
    steering = any(on.steered for on in who.magic_now.on)
    play.emit(FINISHED, id, magic=who.magic_with(begun=None), concentration=int(steering))
    return 0


def _pass_the_time(play: Play, casting: Casting, seconds: int) -> None:
    """The last second is a turn of its own, so that shock has worn off by then."""
    id = casting.caster
    play.emit(CASTS(spell=title_of(casting.spell)), id, concentration=1)
    if seconds > 1:
        pass_time(play, id, seconds - 1)
    if play[id].concentration and not play[id].helpless:
        take(play, id, Maneuver.CONCENTRATE)
    if not play[id].concentration or play[id].helpless:
        raise CutShort(SPOILED.text(name=play[id].name, spell=title_of(casting.spell)), {})


def require_a_chance_at(play: Play, casting: Casting) -> None:
    """Before time is spent on a roll that could never be made. Shock will have passed by then."""
    require_a_chance(spell_score(play, replace(casting, who=casting.who.but(shock=0))))


def roll_to_cast(play: Play, casting: Casting, *, willing: bool) -> Rolled:
    """Roll, pay, and suffer any critical failure."""
    casting = replace(casting, who=play[casting.caster])
    cost = cost_of(play, casting)
    _explain(play, casting, cost)
    score = spell_score(play, casting)
    require_a_chance(score)
    casting = replace(casting, skill=score.total)
    contested = is_resisted(casting) and not casting.is_held and not willing
    if contested and casting.subjects != (casting.caster,):
        score = as_capped(play, casting, score)
    judge = judge_in(casting.mana)
    is_safe = never_backfires(play, casting)

    def judged(skill: int, rolled: int) -> Verdict:
        verdict = judge(skill, rolled)
        spared = is_safe and not verdict.succeeded
        return verdict._replace(result=Result.FAILURE) if spared else verdict

    def matters(verdict: Verdict) -> Hashable:
        return verdict.result, contested and verdict.result is Result.SUCCESS and verdict.margin

    verdict = success_roll(play, score, matters, judged)
    casting = replace(casting, margin=verdict.margin_of_success)
    paid = pay_for(play, casting, cost, verdict.result)
    play.afterwards(tried, play, casting)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.afterwards(critical_failure, play, casting)
    elif verdict.result is Result.CRITICAL_SUCCESS:
        play.note(CASTING_SPELLS, _CRITICAL)
    return Rolled(casting, score, verdict, paid)


def _explain(play: Play, casting: Casting, cost: int) -> None:
    note_a_lack_of_magery(play, casting.who, casting.mana)
    if (full := full_cost(play, casting)) != cost:
        play.note(HIGH_SKILL, _REDUCED, casting.caster, full=full, cost=cost)
    if casting.informs:
        play.note(INFORMATION, _IN_SECRET)


def work(play: Play, rolled: Rolled, given: SpellChoices, *, willing: bool) -> CastOutcome:
    """Resistance and the result, for a spell that is not held."""
    casting = rolled.casting
    affected, resisted = _resistance(play, rolled, willing=willing)
    if affected is None:
        return CastOutcome(resisted=True)
    casting = replace(casting, subjects=affected)
    if casting.duration is None:
        casting = replace(casting, duration=play.afterwards(_roll_duration, play, casting))
    worked = take_effect(play, casting)
    on = play.afterwards(keep_on, play, casting, worked, given)
    return CastOutcome(
        works=True,
        resisted=resisted,
        subjects=list(affected),
        duration=casting.duration,
        maintenance=on.maintenance if on else None,
        wounds=worked.wounds,
        injury=worked.injury,
        healed=worked.healed,
    )


def _resistance(play: Play, rolled: Rolled, *, willing: bool) -> tuple[tuple[str, ...] | None, bool]:
    """Who is affected, or None if all resisted, and whether anyone did."""
    casting, score, verdict, _ = rolled
    if willing:
        return casting.subjects, False
    if casting.against or not casting.subjects:
        held_out = resists(play, casting, None, score, verdict)
        return None if held_out else casting.subjects, held_out
    result = result_of(casting.spell)
    has_amounts = bool(result and (result.damage or result.hp or result.fp))
    affected: list[str] = []
    resisted = False
    for id in casting.subjects:
        if casting.subjects == (casting.caster,):
            holds_out: bool | None = False
        elif affected and resisted and not has_amounts:  # The odds are settled.
            holds_out = play.afterwards(resists, play, casting, id, score, verdict)
        else:
            holds_out = resists(play, casting, id, score, verdict)
        resisted |= bool(holds_out)
        affected += [] if holds_out else [id]
    return tuple(affected) or None, resisted


def _roll_duration(play: Play, casting: Casting) -> int | None:
    lasts = casting.spell.duration
    if lasts and lasts.dice:
        rolled = play.roll(play.tally(SPELL_DICE, casting.caster), lasts.dice)
        return min(MOST_SECONDS, max(1, rolled) * lasts.seconds)
    if lasts and lasts.lasting is Lasting.UNKNOWN and str(lasts).strip("-_ ") and not casting.informs:
        play.note(SPELLS_ON, _UNKNOWN_TIME, casting.caster, duration=str(lasts))
    return None


def is_kept(casting: Casting) -> bool:
    """Whether it will be a spell "on"."""
    spell, known = casting.spell, known_as(casting.spell)
    if casting.informs or casting.only_blocks or (known and not known.counts_as_on):
        return False
    if casting.duration or (spell.duration is None and spell.upkeep):
        return True
    return bool(spell.duration and spell.duration.lasting in (Lasting.TIMED, Lasting.OPEN_ENDED))


def keep_on(play: Play, casting: Casting, worked: Worked, given: SpellChoices) -> SpellOn | None:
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


_OVERPAID = Text(
    "The spell costs {cost}, so no more HP than that can be spent on it.",
    "Заклинание стоит {cost}, и потратить на него больше HP нельзя.",
)
_LESS_OR_HP = Text(
    "less energy or a smaller radius, some of the cost in `hp`, or rest first",
    "меньше энергии или радиус, часть стоимости в `hp`, либо сначала отдых",
)
_TOO_MANY = Text(
    "No more than {most} spells can be on. Cancel one first.",
    "Действующих заклинаний не может быть больше {most}. Сначала отмените одно.",
)
_REDUCED = Text(
    "{name}'s skill lowers the cost from {full} to {cost}.",
    "{name}: навык снижает стоимость с {full} до {cost}.",
).about("anyone", "full", "cost")
_CRITICAL = Text(
    "A critical success costs no energy. Any further benefit is the GM's to give.",
    "Критический успех не стоит энергии. Прочие выгоды — на усмотрение мастера.",
).in_plain_sight()
_IN_SECRET = Text(
    "The GM gives the answer, and allows one try a day. Each known source that is ignored is −1.",
    "Ответ даёт мастер; попытка одна в день. Каждый исключённый известный источник даёт −1.",
).in_plain_sight()
_UNKNOWN_TIME = Text(
    'The duration "{duration}" is left to the GM. Give `duration` to have it kept as a spell on.',
    "Длительность «{duration}» отслеживает мастер. Чтобы заклинание считалось действующим, укажите"
    " `duration`.",
)
_NOT_ON = Text(
    "This is not kept as a spell on, so maintaining it is left to the GM.",
    "Это заклинание не считается действующим, поэтому его поддержание ведёт мастер.",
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
