"""Several hits on one target, where one may change the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.core.moments import WORN
from tableref.core.play import Series
from tableref.rulesets.gurps.harm.corrosion import armor_after, wear_armor
from tableref.rulesets.gurps.harm.critical_hits import CRITICAL
from tableref.rulesets.gurps.harm.hit import Harm, Hit, injury_of
from tableref.rulesets.gurps.harm.locations import LOCATION, SIDE, part_struck
from tableref.rulesets.gurps.harm.rolling import has_riders, roll_harm
from tableref.rulesets.gurps.harm.wound import DAMAGE
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.armor import MOST_LAYERS
from tableref.rulesets.gurps.state.body import RANDOM, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

_PLAIN = (LOCATION, SIDE, CRITICAL, DAMAGE)
"""The rolls of a hit that carries nothing else."""


class Struck(NamedTuple):
    who: Combatant
    harm: Harm


@quality
def after_a_hit(struck: Struck) -> Combatant:
    """The target as the next hit finds them. Injury is no part of it: rounds strike together."""
    return struck.who


def roll_hits(play: Play, count: int, hit: Hit, *, critical: bool = False) -> Series[Harm]:
    """Only the first of them is `critical`."""
    first = replace(hit, critical=True) if critical else hit
    if count > 1 and wears(hit.target, hit.damage, hit.follow_up):
        if _wear_parts_apart(count, hit):
            return play.scatter(count, roll_harm, first, injury_of, _next_hit, _located, _PLAIN)
        return play.chain(count, roll_harm, first, injury_of, _next_hit)
    if not critical:
        return play.each(count, roll_harm, hit, injury_of)
    return play.each(1, roll_harm, first, injury_of) + play.each(
        count - 1, roll_harm, hit, injury_of
    )


def roll_in_turn(play: Play, hits: Sequence[Hit]) -> Series[Harm]:
    """Different hits on one target, each meeting what those before it left."""
    if not hits:
        return Series()
    start = _Queue(hits[0].target, tuple(hits))
    steps = play.chain(len(hits), _roll_the_first, start, _injury, _the_rest)
    return Series(tuple(harm for harm, _ in steps.items), steps.total)


def wear_down(play: Play, harm: Harm) -> None:
    wear_armor(play, harm)
    who = play[harm.who.id]
    if who.borne and (worn := after_a_hit(Struck(who, harm))) is not who:
        play.emit(WORN, who.id, **vars(worn))


def wears(who: Combatant, *damages: Damage | None) -> bool:
    """Whether one hit of such damage may change what the next does."""
    if after_a_hit.is_hooked_for(who):
        return True
    return bool(who.armor) and (
        _corrosive(*damages) or any(layer.options and layer.wears for layer in who.armor)
    )


def worn_by(who: Combatant, *harms: Harm) -> Combatant:
    """The target as later hits of the same moment find them."""
    for harm in harms:
        who = who.but(armor=armor_after(who, harm)) if harm.wound.dr_lost else who
        who = after_a_hit(Struck(who, harm))
    return who


def _corrosive(*damages: Damage | None) -> bool:
    return any(damage and damage.type is DamageType.CORROSION for damage in damages)


def _wear_parts_apart(count: int, hit: Hit) -> bool:
    """Whether each hit changes nothing but the armor of the random part that it strikes."""
    who = hit.target
    if hit.location != RANDOM or hit.engulfs or hit.follow_up or has_riders(hit) or who.vehicle:
        return False
    if after_a_hit.is_hooked_for(who) or (hit.cover and hit.cover.half_exposed):
        return False
    if any(layer.wears for layer in who.armor) or len(who.armor) * (1 + count) > MOST_LAYERS:
        return False
    # A critical hit can move to the eye, and some parts share their armor with another.
    return not any(
        part.kind is PartKind.EYE
        or any(part.among((other.id,)) for other in who.parts if other is not part)
        for part in who.parts
        if part.rolls
    )


def _located(play: Play, hit: Hit) -> tuple[Hit, Hit]:
    there = replace(hit, location=part_struck(play, hit).id)
    return there, replace(there, critical=False)


class _Queue(NamedTuple):
    target: Combatant
    hits: tuple[Hit, ...]


def _roll_the_first(play: Play, queue: _Queue) -> tuple[Harm, _Queue]:
    return roll_harm(play, replace(queue.hits[0], target=queue.target)), queue


def _injury(step: tuple[Harm, _Queue]) -> int:
    return injury_of(step[0])


def _the_rest(step: tuple[Harm, _Queue]) -> _Queue:
    harm, queue = step
    return _Queue(worn_by(queue.target, harm), queue.hits[1:])


def _next_hit(harm: Harm) -> Hit:
    return replace(harm.blow.hit, target=worn_by(harm.who, harm), critical=False)
