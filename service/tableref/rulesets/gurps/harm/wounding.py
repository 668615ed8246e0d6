"""Wounding modifiers: what a damage type does to each kind of part and body."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tableref.core.custom.tables import Replaceable
from tableref.core.rules import Rule, named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, Damage
from tableref.rulesets.gurps.notation.damage import DamageType as Type
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.body import (
    EXTREMITIES,
    LIMBS,
    BodyPart,
    InjuryTolerance,
    PartKind,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import WITHOUT_ORGANS, has_brain, has_vitals

WOUNDING = GURPS.rule("gurps.wounding", Text("Wounding modifier", "Модификатор ранения"), "B379")
NO_ORGANS = GURPS.rule(
    "gurps.no-brain-or-vitals",
    Text("A body with no brain or no vitals", "Тело без мозга или жизненно важных органов"),
    "B60",
)
EMPTY_SKULL = GURPS.assumed(
    "gurps.skull-dr-without-brain",
    Text("A skull with no brain in it keeps its DR", "Череп без мозга сохраняет своё DR"),
)
INTERNAL_BLAST = GURPS.rule(
    "gurps.internal-explosion", Text("An explosion inside", "Взрыв внутри цели"), "B415"
)
BLAST_WITHOUT_VITALS = GURPS.assumed(
    "gurps.internal-explosion-no-vitals",
    Text("An explosion inside a body with no vitals", "Взрыв внутри тела без органов"),
    setting="internal_blast_needs_vitals",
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
ORGANS = frozenset({PartKind.SKULL, PartKind.EYE, PartKind.VITALS})
_WEAK_SPOTS = ORGANS | {PartKind.FACE, PartKind.NECK, PartKind.GROIN}


class CustomWounding(NamedTuple):
    """The ids of a custom rule's rows, and each modifier that they change: by body, part, type of
    damage and whether that is a tight beam."""

    given: frozenset[str]
    changed: Mapping[tuple[InjuryTolerance, PartKind, Type, bool], Fraction]


CUSTOM_WOUNDING = Replaceable[CustomWounding]("wounding")


def wounded_as(target: Combatant, part: BodyPart, damage: Damage) -> PartKind:
    """The kind of part whose special effects apply: a torso or face, where its own do not."""
    kind = part.kind
    if kind not in _WEAK_SPOTS:
        return kind
    return (
        PartKind.TORSO if kind in ORGANS and damage.type is Type.TOXIC else _built_as(target, kind)
    )


def _built_as(target: Combatant, kind: PartKind) -> PartKind:
    if target.tolerance in WITHOUT_ORGANS:
        return PartKind.TORSO
    if kind in (PartKind.SKULL, PartKind.EYE) and not has_brain(target):
        return PartKind.FACE
    if kind in (PartKind.VITALS, PartKind.GROIN) and not has_vitals(target):
        return PartKind.TORSO
    return kind


@named(WOUNDING)
def vulnerability(blow: Blow) -> Fraction | int:
    """What multiplies the damage that penetrates, besides the wounding modifier."""
    return 1


def wounding_modifier(tolerance: InjuryTolerance, kind: PartKind, damage: Damage) -> Fraction:
    """By the printed table. A rule takes `wounding_under`, which knows of own rows."""
    if kind is PartKind.VITALS and damage.tight_beam:
        return Fraction(2)
    by_body = {} if kind in ORGANS else _BY_BODY.get(tolerance, {})
    for modifiers in (by_body, _BY_PART.get(kind, {}), _FLESH):
        if damage.type in modifiers:
            return modifiers[damage.type]
    return _ONE


def wounding_under(
    book: Rulebook, tolerance: InjuryTolerance, kind: PartKind, damage: Damage
) -> tuple[Fraction, Rule]:
    own = CUSTOM_WOUNDING.of(book)
    if own and (
        modifier := own.rows.changed.get((tolerance, kind, damage.type, damage.tight_beam))
    ):
        return modifier, own.rule
    return wounding_modifier(tolerance, kind, damage), WOUNDING


def wounding(play: Play, blow: Blow, dr: int) -> tuple[Fraction, int]:
    """The wounding modifier, and the injury that it makes of what gets through this DR."""
    target, damage, penetrating = blow.hit.target, blow.hit.damage, max(0, blow.basic - dr)
    kind, part = wounded_as(target, blow.part, damage), part_name(blow.part.id, target)
    if kind is not blow.part.kind and damage.type is Type.TOXIC:
        kind = _built_as(target, blow.part.kind)  # The table has a figure for toxins there.
    elif kind is not blow.part.kind:
        play.note(NO_ORGANS, _AS_FACE if kind is PartKind.FACE else _AS_TORSO, target.id, part=part)
        if blow.part.dr and blow.part.kind is PartKind.SKULL:
            play.note(EMPTY_SKULL, EMPTY_SKULL.title)
    modifier, rule = wounding_under(play.book, target.tolerance, kind, damage)
    if blow.inside and EXPLOSIVE in damage.modifiers:
        modifier = max(modifier, _internal_blast(play, target))
    if penetrating and target.traits and (weak := vulnerability.ruling(play.book, blow)).borne:
        play.note(weak.rule, _VULNERABLE, target.id, times=Fraction(weak.value))
        modifier *= weak.value
    times, per = modifier.as_integer_ratio()
    injury = max(1, penetrating * times // per) if penetrating else 0
    play.note(
        rule if penetrating else WOUNDING,
        _PENETRATES if penetrating else _STOPPED,
        target.id,
        part=part,
        basic=blow.basic,
        dr=dr,
        penetrating=penetrating,
        modifier=times if per == 1 else _OneIn(per) if times == 1 else modifier,
        injury=injury,
    )
    return modifier, injury


@dataclass(slots=True)
class _OneIn:
    """Shown as 1/3. Unlike a string, it is still withheld from a player."""

    per: int

    def __str__(self) -> str:
        return f"1/{self.per}"


def _internal_blast(play: Play, target: Combatant) -> Fraction:
    if target.tolerance not in WITHOUT_ORGANS and has_vitals(target):
        play.note(INTERNAL_BLAST, _TRIPLED)
    elif play.settings.internal_blast_needs_vitals:
        play.note(BLAST_WITHOUT_VITALS, _NOT_TRIPLED, target.id)
        return _ONE
    else:
        play.note(BLAST_WITHOUT_VITALS, _TRIPLED, target.id)
    return Fraction(3)


_PENETRATES = Text(
    "{name}, {part}: {basic} damage − DR {dr} = {penetrating}, × {modifier} = {injury} injury.",
    "{name}, {part}: повреждения {basic} − DR {dr} = {penetrating},"
    " × {modifier} = ранение {injury}.",
).about("name", "injury")
_STOPPED = Text(
    "{name}, {part}: {basic} damage does not get through DR {dr}.",
    "{name}, {part}: повреждения {basic} не пробивают DR {dr}.",
)
_AS_TORSO = Text(
    "{name} is wounded in the {part} as in the torso.",
    "{name}: попадание ({part}) считается попаданием в торс.",
)
_AS_FACE = Text(
    "{name} is wounded in the {part} as in the face.",
    "{name}: попадание ({part}) считается попаданием в лицо.",
)
_VULNERABLE = Text(
    "{name} is vulnerable to this: the wounding modifier is multiplied by {times}.",
    "{name}: уязвимость к этой атаке, модификатор ранения умножается на {times}.",
).about("anyone")
_TRIPLED = Text(
    "It explodes inside, for triple injury.", "Взрыв происходит внутри цели: ранение утраивается."
).in_plain_sight()
_NOT_TRIPLED = Text(
    "With no vitals, the explosion inside is not tripled.",
    "Жизненно важных органов нет, и ранение от взрыва внутри не утраивается.",
)
