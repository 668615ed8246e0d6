"""What a spell costs, and paying for it."""

from fractions import Fraction
from math import ceil

from tableref.core.events import Fact
from tableref.core.play import Bar
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.reserve import reserve_left
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.fatigue import spend_on_a_power
from tableref.rulesets.gurps.harm.wound import direct_harm
from tableref.rulesets.gurps.magic.casters import MANA, base_skill, magery
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import known_as
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import MOST_ENERGY
from tableref.rulesets.gurps.state.magic import Mana
from tableref.rulesets.gurps.state.resilience import tires

ENERGY_COST = GURPS.rule("gurps.spell-cost", Text("Energy cost", "Затраты энергии"), "B236")
HIGH_SKILL = GURPS.rule(
    "gurps.spell-skill",
    Text("Skill, and a spell's cost and time", "Навык, стоимость и время заклинания"),
    "B237",
)
BURNING_HP = GURPS.rule("gurps.burning-hp", Text("HP spent as energy", "HP вместо энергии"), "B237")
GURPS.assumed(
    "gurps.energy-sources",
    Text(
        "A failed spell is paid from the Energy Reserve, then FP, then HP",
        "Провал оплачивается из Резерва энергии, затем FP, затем HP",
    ),
)
ENOUGH_ENERGY = GURPS.assumed(
    "gurps.enough-energy",
    Text(
        "A spell cannot take FP below −1 × FP, nor HP below −10 × HP",
        "Заклинание не может опустить FP ниже −1 × FP, а HP — ниже −10 × HP",
    ),
)

DREW = Fact(
    "reserve-spent",
    Text(
        "{name} takes {points} from the Energy Reserve.",
        "{name} тратит {points} из Резерва энергии.",
    ),
)
FP_RETURNING = Fact(
    "fp-returning",
    Text("{name} will get those FP back next turn.", "{name} вернёт эти FP в следующий ход."),
)


def reduction_at(skill: int) -> int:
    return max(0, skill // 5 - 2)


def time_multiple_at(skill: int) -> Fraction:
    return Fraction(2) if skill < 10 else Fraction(1, 2 ** max(0, skill // 5 - 3))


def reduction(casting: Casting) -> int:
    known = known_as(casting.spell)
    if casting.only_blocks or (known and not known.reduced_by_skill):
        return 0
    return reduction_at(base_skill(casting.spell, casting.mana))


def multiplier(play: Play, casting: Casting) -> int:
    """For the area, or for a large subject."""
    if casting.on_an_area:
        return casting.radius or 1
    spell, known = casting.spell, known_as(casting.spell)
    is_a_jet = any(mode.spell == spell.id for mode in casting.who.weapons)
    by_size = SpellClass.REGULAR in spell.classes and not is_a_jet and (not known or known.by_size)
    return 1 + max(0, play[casting.subjects[0]].sm) if by_size and casting.subjects else 1


def full_cost(play: Play, casting: Casting) -> int:
    """Before the reduction for skill. An area's base cost may be a fraction."""
    cost = casting.spell.cost
    fixed = cost.fixed if cost else None
    each = fixed if fixed is not None and ceil(fixed) == casting.energy else casting.energy
    least = max(cost.minimum if cost else 0, int(casting.on_an_area))
    return max(least, ceil(each * multiplier(play, casting)))


def maintenance_cost(play: Play, casting: Casting, given: int | None) -> int | None:
    """After the reduction. None if it cannot be maintained, or nobody has said for what."""
    upkeep = casting.spell.upkeep
    if upkeep and upkeep.share:
        full = upkeep.share * full_cost(play, casting)
    elif upkeep and (each := given if upkeep.amount is None else upkeep.amount) is not None:
        full = Fraction(each * multiplier(play, casting))
    else:
        return None
    return min(MOST_ENERGY, max(0, ceil(full) - reduction(casting)))


def owed(casting: Casting, cost: int, result: Result) -> int:
    if result is Result.CRITICAL_SUCCESS:
        return 0
    return min(cost, 1) if result is Result.FAILURE and not casting.informs else cost


def bar_to_paying(who: Combatant, points: int, hp: int = 0) -> Bar | None:
    fp = max(0, who.current_fp + who.fp) if tires(who) else 0
    most = reserve_left(who) + fp + min(hp, max(0, who.current_hp + 10 * who.hp))
    if points <= most:
        return None
    return Bar(ENOUGH_ENERGY, _TOO_COSTLY(name=who.name, points=points, most=most))


def pay(
    play: Play, id: str, points: int, hp: int = 0, mana: Mana = Mana.NORMAL, fp: int = 0
) -> None:
    """Pay up to `hp` in HP and `fp` in FP, then from the reserve, and the rest in FP. It needs
    `AFTERMATH_ROLLS`."""
    who = play[id]
    hp = min(hp, points)
    fp = min(fp, points - hp, max(0, who.current_fp + who.fp))
    drawn = min(reserve_left(who), points - hp - fp)
    if drawn:
        spent = who.magic_now.reserve_spent + drawn
        play.emit(DREW(points=drawn), id, magic=who.magic_with(reserve_spent=spent))
    if points > hp + drawn:
        spend_on_a_power(play, id, points - hp - drawn)
        if mana is Mana.VERY_HIGH:
            _owe_them_back(play, id, who.current_fp - play[id].current_fp)
    if hp:
        play.note(BURNING_HP, _BURNS, id, points=hp)
        harm = direct_harm(play, play[id], hp)
        harm.wound.shock = 0  # The penalty to the roll takes its place.
        suffer(play, harm)


def pay_for(play: Play, casting: Casting, cost: int, result: Result) -> int:
    """Pay what the roll calls for. The one point of a failure comes out of HP last."""
    points, who = owed(casting, cost, result), play[casting.caster]
    spares_hp = points < cost and (reserve_left(who) or who.current_fp > 0)
    pay(play, who.id, points, 0 if spares_hp else casting.hp, casting.mana, casting.fp)
    return points


def _owe_them_back(play: Play, id: str, points: int) -> None:
    who = play[id]
    if magery(who) is None:
        play.note(MANA, _NO_MAGE, id)
    else:
        returning = min(MOST_ENERGY, who.magic_now.returning + points)
        play.emit(FP_RETURNING, id, magic=who.magic_with(returning=returning))


_TOO_COSTLY = Text(
    "This takes {points} energy, and {name} can pay at most {most}.",
    "Нужно энергии: {points}, а {name} может отдать не больше {most}.",
)
_BURNS = Text(
    "{name} pays {points} of the cost in HP.", "{name} оплачивает {points} ед. энергии своими HP."
).about("name", "points")
_NO_MAGE = Text(
    "{name} has no Magery, so very high mana gives no FP back.",
    "{name} не маг, поэтому очень высокая мана не возвращает FP.",
)
