"""The layers of DR that a hit meets, from the outermost in, and what a divisor leaves of each."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.rulesets.gurps.harm.locations import PartOf, own_dr
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.state.armor import Armor, ArmorSide
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

_DIVISOR_STEPS = (100, 10, 5, 3, 2, 1)


class Met(NamedTuple):
    """One layer in a hit's way."""

    place: int
    """Its place in the target's `armor`. A lent layer comes after the last."""
    layer: Armor
    dr: int | Fraction


@quality
def lent_armor(who: Combatant) -> tuple[Armor, ...]:
    """Layers that effects give. They never wear away."""
    return ()


def layers_met(target: Combatant, part: BodyPart, damage: Damage, side: ArmorSide) -> list[Met]:
    armor = target.armor + lent_armor(target) if target.effects else target.armor
    met = [
        Met(place, layer, dr)
        for place, layer in enumerate(armor)
        if layer.covers(part)
        and (dr := layer.dr_against(damage.type))
        and (layer.options is None or layer.meets(damage, side))
    ]
    return sorted(met, key=_depth) if len(met) > 1 else met


def bone_dr(target: Combatant, part: BodyPart, damage: Damage) -> int:
    if part.kind in (PartKind.EYE, PartKind.FOOT):
        return own_dr(PartOf(target, part))
    # Poison is no more stopped by the skull than by any other bone.
    return 0 if damage.type is DamageType.TOXIC and part.kind is PartKind.SKULL else part.dr


def averaged(one: Iterable[Met], other: Iterable[Met]) -> list[Met]:
    """The layers of two parts, each at half its DR for each part that it covers."""
    both = [*one, *other]
    sums: Counter[int] = Counter()
    for met in both:
        sums[met.place] += int(met.dr)
    layers = {met.place: met.layer for met in both}
    return sorted((Met(n, layers[n], Fraction(dr, 2)) for n, dr in sums.items()), key=_depth)


def hardening(layer: Armor) -> int:
    return layer.options.hardened if layer.options else 0


def share_left(damage: Damage, hardened: int = 0) -> Fraction:
    """What the armor divisor leaves of each point of DR. One between steps counts as the lower."""
    if not hardened or (damage.divisor <= 1 and not damage.ignores_dr):
        return Fraction(0) if damage.ignores_dr else 1 / damage.divisor
    step = -1 if damage.ignores_dr else sum(one > damage.divisor for one in _DIVISOR_STEPS)
    return Fraction(1, _DIVISOR_STEPS[min(step + hardened, len(_DIVISOR_STEPS) - 1)])


def after_divisor(met: Iterable[Met], damage: Damage) -> Fraction:
    return sum((one.dr * share_left(damage, hardening(one.layer)) for one in met), Fraction(0))


def _depth(met: Met) -> tuple[tuple[bool, ...], int]:
    return met.layer.depth, met.place
