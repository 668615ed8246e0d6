"""One casting, from the first second of concentration to resistance."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tableref.core.cut_short import CutShort
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import pass_time
from tableref.rulesets.gurps.basics.success import (
    LEAST_SCORE,
    Adjusted,
    Judge,
    Result,
    Verdict,
    require_a_chance,
    success_roll,
)
from tableref.rulesets.gurps.magic.casters import note_a_lack_of_magery, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.critical_failure import critical_failure
from tableref.rulesets.gurps.magic.energy import (
    BURNING_HP,
    HIGH_SKILL,
    bar_to_paying,
    full_cost,
    pay_for,
    reduction,
)
from tableref.rulesets.gurps.magic.known import result_of
from tableref.rulesets.gurps.magic.modifiers import judge_in, own_skill, spell_score
from tableref.rulesets.gurps.magic.outcome import CastOutcome
from tableref.rulesets.gurps.magic.resisting import as_capped, is_resisted, resists
from tableref.rulesets.gurps.magic.running import SPOILED
from tableref.rulesets.gurps.magic.taking_effect import never_backfires, tried
from tableref.rulesets.gurps.magic.working import is_kept, let_work
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.magic import MOST_SPELLS_ON, SpellBegun, SpellChoices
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

UNKNOWN_ODDS = GURPS.assumed(
    "gurps.hopeless-spell",
    Text(
        "A spell is cast, and fails, if only its subject's traits take skill below 3",
        "Если навык ниже 3 лишь из-за черт цели, заклинание творится и проваливается",
    ),
)

CASTS = Fact(
    "spell-begun",
    Text(
        "{name} concentrates on {spell}.", "{name} сосредоточивается на заклинании «{spell}»."
    ).about("name", "spell"),
)
FINISHED = Fact(
    "spell-finished", Text("{name} ends the casting.", "{name} заканчивает сотворение.")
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


def concentrate(
    play: Play, casting: Casting, given: SpellChoices, seconds: int, *, willing: bool
) -> int:
    """Spend this call's time, after its first Concentrate. Gives the seconds that are left."""
    id, spell = casting.caster, casting.spell
    who = play[id]
    begun = who.magic_now.begun if who.concentration else None
    spent = 1 + (begun.spent if begun and begun.spell == spell.id else 0)
    if spent < seconds and in_order(play):
        choices = {name: vars(given)[name] for name in SpellChoices.model_fields}
        begun = SpellBegun.model_construct(**choices, spell=spell.id, willing=willing, spent=spent)
        fact, magic = CASTS(spell=title_of(spell)), who.magic_with(begun=begun)
        play.emit(fact, id, magic=magic, concentration=min(spent, MOST_AIM))
        return seconds - spent
    if spent < seconds:
        go_on_for(play, casting, seconds - spent)
    _finish(play, id)
    return 0


def _finish(play: Play, id: str) -> None:
    who = play[id]
    steering = any(on.steered for on in who.magic_now.on)
    play.emit(FINISHED, id, magic=who.magic_with(begun=None), concentration=int(steering))


def go_on_for(play: Play, casting: Casting, seconds: int) -> None:
    """With no turn order. The last second is a turn of its own, so that shock wears off."""
    id = casting.caster
    play.emit(CASTS(spell=title_of(casting.spell)), id, concentration=1)
    if seconds > 1:
        pass_time(play, id, seconds - 1)
    if play[id].concentration and not play[id].helpless:
        take(play, id, Maneuver.CONCENTRATE)
    if not play[id].concentration or play[id].helpless:
        raise CutShort(SPOILED.text(name=play[id].name, spell=title_of(casting.spell)), {})
    _finish(play, id)


def require_a_chance_at(play: Play, casting: Casting) -> None:
    """Before time is spent on a roll that could never be made. Shock will have passed by then."""
    rested = replace(casting, who=casting.who.but(shock=0))
    _require_a_seeming_chance(play, rested, spell_score(play, rested))


def _require_a_seeming_chance(play: Play, casting: Casting, score: Score) -> None:
    """A refusal costs nothing, so it would measure a subject's Magic Resistance for free."""
    require_a_chance(replace(score, total=max(score.total, own_skill(play, casting, score))))


def roll_to_cast(play: Play, casting: Casting, at_stake: int, *, willing: bool) -> Rolled:
    """Roll, pay, and suffer any critical failure. `at_stake` is the energy that is in it so far."""
    casting = replace(casting, who=play[casting.caster])
    cost = cost_of(play, casting)
    _explain(play, casting, cost)
    score = spell_score(play, casting)
    _require_a_seeming_chance(play, casting, score)
    casting = replace(casting, skill=own_skill(play, casting, score))
    contested = is_resisted(casting) and not casting.is_held and not willing
    if contested and casting.subjects != (casting.caster,):
        score = as_capped(play, casting, score)
    adjusted = _failing_safely if never_backfires(play, casting) else judge_in(casting.mana)
    if score.total < LEAST_SCORE:
        play.note(UNKNOWN_ODDS, _HOPELESS, casting.subjects[0])
        adjusted = partial(_failing, adjusted)

    def matters(verdict: Verdict) -> Hashable:
        return verdict.result, contested and verdict.result is Result.SUCCESS and verdict.margin

    verdict = success_roll(play, score, matters, adjusted=adjusted)
    casting = replace(casting, margin=verdict.margin_of_success)
    if not verdict.succeeded and at_stake < casting.energy:
        cost = max(min(cost, 1), at_stake - reduction(casting))
    paid = pay_for(play, casting, cost, verdict.result)
    play.afterwards(tried, play, casting)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.afterwards(critical_failure, play, casting)
    elif verdict.result is Result.CRITICAL_SUCCESS:
        play.note(CASTING_SPELLS, _CRITICAL)
    return Rolled(casting, score, verdict, paid)


def _failing(adjusted: Adjusted | None, judge: Judge, skill: int, rolled: int) -> Verdict:
    def never_succeeds(skill: int, rolled: int) -> Verdict:
        verdict = judge(skill, rolled)
        return verdict._replace(result=Result.FAILURE) if verdict.succeeded else verdict

    return adjusted(never_succeeds, skill, rolled) if adjusted else never_succeeds(skill, rolled)


def _failing_safely(judge: Judge, skill: int, rolled: int) -> Verdict:
    verdict = judge(skill, rolled)
    return verdict if verdict.succeeded else verdict._replace(result=Result.FAILURE)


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
    worked = let_work(play, replace(casting, subjects=affected), given)
    return CastOutcome(
        works=True,
        resisted=resisted,
        subjects=list(affected),
        duration=worked.duration,
        maintenance=worked.maintenance,
        wounds=worked.wounds,
        injury=worked.injury,
        healed=worked.healed,
    )


def _resistance(
    play: Play, rolled: Rolled, *, willing: bool
) -> tuple[tuple[str, ...] | None, bool]:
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


_HOPELESS = Text(
    "Against {name} the effective skill is below 3, so the spell fails on any roll.",
    "{name}: против этой цели эффективный навык ниже 3, и заклинание не удаётся при любом броске.",
)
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
).about("name", "full", "cost")
_CRITICAL = Text(
    "A critical success costs no energy. Any further benefit is the GM's to give.",
    "Критический успех не стоит энергии. Прочие выгоды — на усмотрение ведущего.",
).in_plain_sight()
_IN_SECRET = Text(
    "The GM gives the answer, and allows one try a day. Each known source that is ignored is −1.",
    "Ответ даёт ведущий; попытка одна в день. Каждый исключённый известный источник даёт −1.",
).about("actor")
