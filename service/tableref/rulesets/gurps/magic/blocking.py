"""Blocking spells, which are options of the defense prompt."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from math import ceil

from tableref.core.distance import Yards
from tableref.core.play import Bar, Option
from tableref.core.tally import Score
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.concentration import DISTRACTED
from tableref.rulesets.gurps.basics.success import LEAST_SCORE, Result, Verdict, success_roll
from tableref.rulesets.gurps.defenses.limits import bar_to_all
from tableref.rulesets.gurps.defenses.options import (
    BLOCKING_SPELLS,
    BY_A_SPELL,
    DEFENSE,
    Choices,
    Defense,
)
from tableref.rulesets.gurps.defenses.threat import Danger, Threat
from tableref.rulesets.gurps.magic.casters import bar_to_casting, filled, title_of
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.critical_failure import critical_failure
from tableref.rulesets.gurps.magic.energy import bar_to_paying, owed, pay
from tableref.rulesets.gurps.magic.holding import in_hand, is_a_missile
from tableref.rulesets.gurps.magic.known import listed, result_of
from tableref.rulesets.gurps.magic.modifiers import judge_in, spell_score
from tableref.rulesets.gurps.magic.running import spoil
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spell_result import Deflected
from tableref.rulesets.gurps.state.spells import Spell

BLOCKING_SPELL = GURPS.rule(
    "gurps.blocking-spell", Text("Blocking spell", "Блокирующее заклинание"), "B241"
)
UNKNOWN_BLOCK = GURPS.assumed(
    "gurps.unknown-blocking-spell",
    Text(
        "An unknown Blocking spell holds the attack off until the GM rules",
        "Неизвестное блокирующее заклинание отводит атаку до решения ведущего",
    ),
)
UNKNOWN_COST = GURPS.assumed(
    "gurps.blocking-spell-cost",
    Text(
        "A Blocking spell with no figure for its cost costs 1",
        "Блокирующее заклинание без указанной стоимости стоит 1",
    ),
)


@BLOCKING_SPELLS.append
def blocking_spells(play: Play, threat: Threat, barred: Bar | None) -> Choices:
    """Each is `lasting`, so that nobody's energy is spent unasked."""
    who = threat.defender
    for spell in map(filled, who.spells):
        if SpellClass.BLOCKING in spell.classes:
            yield _option(play, threat, _casting(play, who, spell), barred)
    for other in play.everyone:
        for one in other.magic.protecting if other.magic and other.id != threat.attacker else ():
            if one.target == who.id != other.id and (theirs := listed(other, one.spell)):
                casting = _casting(play, other, filled(theirs), one.distance)
                yield _option(play, threat, casting, bar_to_all(Threat(other)))


def _casting(play: Play, who: Combatant, spell: Spell, distance: Yards | None = None) -> Casting:
    yards = distance.yards if distance else Fraction(0)
    return Casting(who, spell, energy=_cost_of(spell), yards=yards, mana=play.settings.mana)


def _option(
    play: Play, threat: Threat, casting: Casting, barred: Bar | None
) -> Option[Defense | None]:
    who, own = casting.who, casting.caster == threat.defender.id
    id, title = f"{BY_A_SPELL}:{casting.spell.id}", title_of(casting.spell)
    id = id if own else f"{id}:{who.id}"
    if bar := barred or _bar_to(play, threat, casting):
        return Option(id, title, None, barred=bar)
    score = _score(play, casting)
    if score.total < LEAST_SCORE:
        return Option(id, title, None, barred=Bar(BLOCKING_SPELL, _NO_CHANCE(name=who.name)))
    label = (_FOR_ENERGY if own else _BY_ANOTHER)(name=who.name, spell=title, cost=casting.energy)
    defense = Defense(id, score, cast=partial(_cast, casting, score))
    return Option(id, label, defense, score.total, lasting=True)


def _cost_of(spell: Spell) -> int:
    """The least that will do, as a defense cannot ask for more."""
    cost = spell.cost
    return 1 if cost is None or cost.least is None else max(ceil(cost.least), cost.minimum)


def _bar_to(play: Play, threat: Threat, casting: Casting) -> Bar | None:
    who, spell, held = casting.who, casting.spell, in_hand(casting.who)
    turns = _turns_aside(spell)
    for barred, why in (
        (turns and _kinds_of(threat).isdisjoint(turns), _NOT_THIS),
        (BY_A_SPELL in who.guard.parries, _ONE_A_TURN),
        (who.stunned, _STUNNED),
        (held and is_a_missile(held[0]), _HOLDING),
    ):
        if barred:
            return Bar(BLOCKING_SPELL, why(name=who.name, spell=title_of(spell)))
    return bar_to_casting(play, who, spell, casting.mana) or bar_to_paying(who, casting.energy)


def _turns_aside(spell: Spell) -> tuple[Deflected, ...]:
    result = result_of(spell)
    return result.deflects if result else ()


def _kinds_of(threat: Threat) -> set[Deflected]:
    """A beam is energy and no missile, but a Fireball is both."""
    if threat.danger is Danger.AREA:
        return set()
    weapon = threat.source or threat.weapon
    energy = weapon and weapon.damage and HarmSource.ENERGY in weapon.damage.answers_to
    kinds = {Deflected.ENERGY} if energy else set()
    if threat.danger is Danger.MELEE:
        return kinds | {Deflected.MELEE}
    return kinds if energy and threat.danger is Danger.SHOT else kinds | {Deflected.MISSILES}


def _score(play: Play, casting: Casting) -> Score:
    """It is the attack's defense roll, but the caster's effects count only as for any spell."""
    score, given = spell_score(play, casting), play.tally(DEFENSE, casting.caster, bearer="")
    return Score.of(DEFENSE, score.who, score.base, score.label, [*score.lines, *given.lines])


def _cast(
    casting: Casting, score: Score, play: Play, matters: Callable[[Verdict], Hashable]
) -> Verdict:
    id, title = casting.caster, title_of(casting.spell)
    spoil(play, id)
    play.emit(DISTRACTED, id, concentration=0)
    verdict = success_roll(
        play, score, lambda v: (v.result, matters(v)), adjusted=judge_in(casting.mana)
    )
    paid = owed(casting, casting.energy, verdict.result)
    play.note(BLOCKING_SPELL, _CASTS, id, spell=title, paid=paid)
    if (cost := casting.spell.cost) is None or cost.least is None:
        play.note(UNKNOWN_COST, _NO_COST, id, spell=title)
    pay(play, id, paid, mana=casting.mana)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.afterwards(critical_failure, play, casting)
    elif verdict.succeeded and not _turns_aside(casting.spell):
        play.note(UNKNOWN_BLOCK, _LEFT_TO_THE_GM, id, spell=title)
    return verdict


_FOR_ENERGY = Text("{spell}, for {cost} energy", "{spell}, за {cost} ед. энергии")
_BY_ANOTHER = Text(
    "{spell}, cast by {name} for {cost} energy", "{spell}, творит {name} за {cost} ед. энергии"
).about("name", "spell", "cost")
_NO_CHANCE = Text(
    "{name} would cast it at an effective skill below 3.", "{name}: эффективный навык ниже 3."
)
_CASTS = Text(
    "{name} casts {spell} as a defense, and pays {paid}. Skill does not lower its cost.",
    "{name} защищается заклинанием «{spell}» и платит {paid}. Скидки за навык у него нет.",
).about("name", "paid")
_LEFT_TO_THE_GM = Text(
    "The rules do not know what {spell} turns aside, so its result is left to the GM. The attack"
    " has done {name} no harm; if it should, use `damage`.",
    "Правила не знают, от чего защищает «{spell}»: его действие определяет ведущий. {name} пока не"
    " получает повреждений; если они положены, нанесите их действием `damage`.",
)
_NOT_THIS = Text(
    "{spell} does not help {name} against such an attack.",
    "{name}: от такой атаки «{spell}» не защищает.",
)
_ONE_A_TURN = Text(
    "{name} has had this turn's one Blocking spell, and cannot cast {spell}.",
    "{name} не может сотворить «{spell}»: блокирующее заклинание возможно лишь раз за ход.",
)
_STUNNED = Text(
    "{name} is stunned, and cannot cast {spell}.",
    "{name} не может сотворить «{spell}» при оглушении.",
)
_HOLDING = Text(
    "{name} cannot cast {spell} while holding a Missile spell.",
    "{name} не может сотворить «{spell}», пока держит метательное заклинание.",
)
_NO_COST = Text(
    "{spell} has no figure for its cost, so it counts as 1. Give its `cost` in {name}'s `spells`.",
    "{name}: стоимость заклинания «{spell}» неизвестна и считается за 1. Укажите её числом в поле"
    " `cost`.",
)
