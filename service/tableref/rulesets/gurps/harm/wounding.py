"""Wounding modifiers: what a damage type does to each kind of part and body."""

from fractions import Fraction

from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.damage import DamageType as Type
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import (
    EXTREMITIES,
    LIMBS,
    BodyPart,
    InjuryTolerance,
    PartKind,
)
from tableref.rulesets.gurps.state.combatant import Combatant

WOUNDING = GURPS.rule("gurps.wounding", Text("Wounding modifier", "Модификатор ранения"), "B379")
NO_ORGANS = GURPS.rule(
    "gurps.no-brain-or-vitals",
    Text(
        "Homogenous and Diffuse bodies have no brain or vitals",
        "У однородных и рассеянных тел нет мозга и жизненно важных органов",
    ),
    "B60",
    verified=False,
)

_ONE, _HALF, _ONE_AND_A_HALF = Fraction(1), Fraction(1, 2), Fraction(3, 2)
_POINTED = (
    Type.IMPALING,
    Type.SMALL_PIERCING,
    Type.PIERCING,
    Type.LARGE_PIERCING,
    Type.HUGE_PIERCING,
)

_FLESH = {
    Type.CUTTING: _ONE_AND_A_HALF,
    Type.IMPALING: Fraction(2),
    Type.SMALL_PIERCING: _HALF,
    Type.LARGE_PIERCING: _ONE_AND_A_HALF,
    Type.HUGE_PIERCING: Fraction(2),
}
_BRAIN: dict[Type, Fraction] = {
    kind: Fraction(4) for kind in Type if kind not in (Type.TOXIC, Type.FATIGUE)
}
_LIMB = dict.fromkeys((Type.IMPALING, Type.LARGE_PIERCING, Type.HUGE_PIERCING), _ONE)
_BY_PART: dict[PartKind, dict[Type, Fraction]] = {
    PartKind.SKULL: _BRAIN,
    PartKind.EYE: _BRAIN,
    PartKind.VITALS: dict.fromkeys(_POINTED, Fraction(3)),
    PartKind.FACE: {Type.CORROSION: _ONE_AND_A_HALF},
    PartKind.NECK: {
        Type.CRUSHING: _ONE_AND_A_HALF,
        Type.CUTTING: Fraction(2),
        Type.CORROSION: _ONE_AND_A_HALF,
    },
    **dict.fromkeys(LIMBS | EXTREMITIES, _LIMB),
}
_BY_BODY = {
    tolerance: {kind: Fraction(1, share) for kind, share in zip(_POINTED, shares, strict=True)}
    for tolerance, shares in (
        (InjuryTolerance.UNLIVING, (1, 5, 3, 2, 1)),
        (InjuryTolerance.HOMOGENOUS, (2, 10, 5, 3, 2)),
    )
}
_ORGANS = frozenset({PartKind.SKULL, PartKind.EYE, PartKind.VITALS})
_WITHOUT_ORGANS = (InjuryTolerance.HOMOGENOUS, InjuryTolerance.DIFFUSE)


def wounded_as(target: Combatant, part: BodyPart, damage: Damage) -> PartKind:
    """The kind of part whose special effects apply: a torso, where its own do not."""
    if part.kind in _ORGANS and (damage.type is Type.TOXIC or target.tolerance in _WITHOUT_ORGANS):
        return PartKind.TORSO
    return part.kind


def wounding_modifier(tolerance: InjuryTolerance, kind: PartKind, damage: Damage) -> Fraction:
    if kind is PartKind.VITALS and damage.tight_beam:
        return Fraction(2)
    by_body = {} if kind in _ORGANS else _BY_BODY.get(tolerance, {})
    for modifiers in (by_body, _BY_PART.get(kind, {}), _FLESH):
        if damage.type in modifiers:
            return modifiers[damage.type]
    return _ONE
