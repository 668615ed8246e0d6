"""How much DR stands in a blow's way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from operator import attrgetter

from tableref.core.dice import Dice
from tableref.core.rules import Example, NamedRule, named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.cover import COVER
from tableref.rulesets.gurps.harm.critical_hits import dr_left
from tableref.rulesets.gurps.harm.hit import Blow, Hit
from tableref.rulesets.gurps.harm.layers import (
    Met,
    after_divisor,
    averaged,
    bone_dr,
    hardening,
    layers_met,
    share_left,
)
from tableref.rulesets.gurps.harm.locations import CHINKS, trunk
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import ArmorSide
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

ARMOR_DIVISOR = GURPS.rule("gurps.armor-divisor", Text("Armor divisor", "Делитель брони"), "B378")
BARE_SKIN = GURPS.rule(
    "gurps.fractional-divisor",
    Text("DR 0 counts as 1 against a divisor below 1", "Против делителя меньше 1 DR 0 равно 1"),
    "B379",
    verified=False,
)
HARDENED = GURPS.rule("gurps.hardened-dr", Text("Hardened DR", "Укреплённое DR"), "B47")
LIMITED = GURPS.rule(
    "gurps.limited-dr", Text("Limited or directional DR", "Ограниченное или направленное DR"), "B46"
)
BARE_EYES = GURPS.rule(
    "gurps.natural-dr",
    Text("Natural DR leaves the eyes bare", "Природное DR не закрывает глаза"),
    "B46",
)
LARGE_AREA = GURPS.rule(
    "gurps.large-area-injury", Text("Large-area injury", "Ранение по большой площади"), "B400"
)
BLAST_DR = GURPS.rule("gurps.blast-dr", Text("DR against a blast", "DR против взрыва"), "B414")
IMPACT_DR = GURPS.rule(
    "gurps.collision-dr", Text("DR in a fall or collision", "DR при падении и столкновении"), "B431"
)
VITAL_AREA = GURPS.rule(
    "gurps.vehicle-vitals", Text("A vehicle's vital area", "Машинный отсек"), "B554"
)
WINDOW = GURPS.rule("gurps.vehicle-window", Text("A closed window", "Закрытое окно"), "B554")
# A clarification of the book, and so the one house rule that book code applies.
DIVISORS_MULTIPLY = GURPS.house(
    "house.divisors-multiply",
    Text("Armor divisors multiply", "Делители брони перемножаются"),
    Example(
        "damage",
        {
            "combatants": [{"id": "bob", "armor": [{"dr": 12}]}],
            "action": {"target": "bob", "damage": "8(2) pi", "chinks": True},
        },
    ),
    switch=False,
)

_SHELTERED = (PartKind.EYE, PartKind.VITALS)


@dataclass(slots=True)
class Protection:
    """DR, the rigid part of it that lies over any flexible, and whether any of it is flexible."""

    dr: int
    rigid: int
    flexible: bool
    cover: int = 0
    """The part of it that is cover, which takes its share before the blow reaches the target."""
    layers: Sequence[Met] = ()
    """Outermost first. Once a divisor is applied they are kept only if one has options."""
    bone: int | Fraction = 0


def protection_at(
    target: Combatant,
    part: BodyPart,
    damage: Damage | DamageType,
    side: ArmorSide = ArmorSide.FRONT,
) -> Protection:
    """Before any divisor."""
    if isinstance(damage, DamageType):
        damage = Damage(Dice(0), damage)
    return _stacked(layers_met(target, part, damage, side), bone_dr(target, part, damage))


def _stacked(layers: Sequence[Met], bone: int | Fraction) -> Protection:
    dr, rigid, flexible = bone, 0, False
    for _, layer, points in layers:
        if not flexible and layer.bends:
            flexible, rigid = True, int(dr - bone)
        elif not flexible and not layer.natural:
            rigid += int(points)
        dr += points
    return Protection(-(-dr // 1), rigid, flexible, 0, layers, bone)


def over_a_large_area(hit: Hit) -> Protection:
    """The mean of the torso and the weakest part that is exposed, rounded up."""
    who, side = hit.target, hit.struck_side
    torso = protection_at(who, trunk(who), hit.damage, side)
    parts = [part for part in who.parts if part.kind not in _SHELTERED and not who.lacks(part.kind)]
    exposed = [part for part in parts if not (hit.cover and hit.cover.hides(part))] or parts
    each = (protection_at(who, part, hit.damage, side) for part in exposed)
    weakest = min(each, key=lambda one: one.dr, default=torso)
    return _stacked(averaged(torso.layers, weakest.layers), Fraction(torso.bone + weakest.bone, 2))


def dr_against_rider(
    hit: Hit, part: BodyPart, damage: Damage | None = None, *, touch: bool = False
) -> int:
    """The DR against an affliction, after the divisor and sources of `damage`, or else the hit's.

    Tough Skin and bone are no bar to what needs only a `touch`.
    """
    hit = hit.carrying(damage or hit.damage, part)
    worn = _on_the_target(hit, part)
    if touch:
        return int(after_divisor((m for m in worn.layers if not m.layer.tough_skin), hit.damage))
    return int(worn.dr * _share_left(worn, hit.damage))


def force_field_dr(hit: Hit, part: BodyPart) -> int:
    """What a touch must pass even where no armor would stop it."""
    layers = layers_met(hit.target, part, hit.damage, hit.struck_side)
    return int(after_divisor((met for met in layers if met.layer.force_field), hit.damage))


@dataclass(slots=True)
class StruckArmor:
    """A blow, and the DR of the place that it strikes."""

    blow: Blow
    dr: int


@named(BLAST_DR)
def blast_dr(guard: StruckArmor) -> int:
    return guard.dr


@named(IMPACT_DR)
def impact_dr(guard: StruckArmor) -> int:
    impact = guard.blow.hit.impact
    return guard.dr + (impact.cushion if impact else 0)


@named(VITAL_AREA)
def vital_area_dr(guard: StruckArmor) -> int:
    vehicle = guard.blow.hit.target.vehicle
    return guard.dr if vehicle is None or vehicle.vitals_dr is None else vehicle.vitals_dr


@named(WINDOW)
def window_dr(guard: StruckArmor) -> int:
    return (guard.dr + 1) // 2


_OPTIONS = attrgetter("layer.options")


def effective_protection(play: Play, blow: Blow) -> Protection:
    if blow.inside:
        return Protection(0, 0, flexible=False)
    hit, critical = blow.hit, blow.critical
    worn = _in_the_way(play, blow)
    special = any(map(_OPTIONS, worn.layers))
    dr, rigid = worn.dr * hit.dr_multiplier, worn.rigid * hit.dr_multiplier
    if special and any(hardening(met.layer) for met in worn.layers):
        dr, rigid = _hardened(play, hit, worn, dr)
    elif hit.damage.ignores_dr:
        play.note(ARMOR_DIVISOR, _IGNORED)
        dr = rigid = 0
    elif hit.chink or hit.damage.divisor != 1:
        dr, rigid = _pierced(play, hit, dr, rigid)
    if critical:
        dr, rigid = dr_left(critical, dr), dr_left(critical, rigid)
    cover = _cover_dr(play, hit) if blow.covered else 0
    layers = _shared_out(worn, hit.damage, dr) if special else ()
    return Protection(dr + cover, rigid + cover, worn.flexible, cover, layers)


def _share_left(worn: Protection, damage: Damage) -> Fraction:
    """What the divisor leaves of all the layers together."""
    whole = worn.bone + sum(met.dr for met in worn.layers)
    left = worn.bone * share_left(damage) + after_divisor(worn.layers, damage)
    return left / whole if whole else share_left(damage)


def _hardened(play: Play, hit: Hit, worn: Protection, dr: int) -> tuple[int, int]:
    """As `_pierced`, where each layer has a divisor of its own."""
    chink = 2 if hit.chink else 1
    left = dr * _share_left(worn, hit.damage) // chink
    outer = takewhile(lambda met: not met.layer.bends, worn.layers)
    rigid = after_divisor(outer, hit.damage) * hit.dr_multiplier // chink
    if hit.chink or hit.damage.ignores_dr or hit.damage.divisor != 1:
        play.note(HARDENED, _HARDENED, hit.target.id, dr=dr, effective=left)
    return left, min(left, worn.rigid * hit.dr_multiplier if hit.impact else rigid)


def _shared_out(worn: Protection, damage: Damage, dr: int) -> list[Met]:
    """Each layer's whole points of the effective DR. What rounding leaves goes to the inner."""
    whole = worn.bone * share_left(damage) + after_divisor(worn.layers, damage)
    layers, so_far, given = [], Fraction(0), 0
    for met in worn.layers if whole else ():
        if share := after_divisor([met], damage):
            so_far += share
            layers.append(met._replace(dr=dr * so_far // whole - given))
            given += int(layers[-1].dr)
    return layers


def _cover_dr(play: Play, hit: Hit) -> int:
    """An armor divisor counts against cover. A chink or a critical hit is the target's own."""
    if hit.cover is None or not hit.cover.dr or hit.damage.ignores_dr:
        return 0
    dr = _divided(hit.cover.dr * hit.dr_multiplier, hit.damage.divisor)
    play.note(COVER, _THROUGH_COVER, dr=dr)
    return dr


def _pierced(play: Play, hit: Hit, dr: int, rigid: int) -> tuple[int, int]:
    """DR and its rigid part, after the armor divisor and any chink."""
    divisor = hit.damage.divisor * 2 if hit.chink else hit.damage.divisor
    if hit.chink and hit.damage.divisor != 1:
        play.note(DIVISORS_MULTIPLY, _MULTIPLIED, first=hit.damage.divisor, divisor=divisor)
    if not dr and divisor < 1:
        play.note(BARE_SKIN, _DIVIDED, hit.target.id, dr=dr, divisor=divisor, effective=1)
        return 1, 0
    left = _divided(dr, divisor)
    if divisor != 1:
        rule = CHINKS if hit.chink else ARMOR_DIVISOR
        play.note(rule, _DIVIDED, hit.target.id, dr=dr, divisor=divisor, effective=left)
    return left, _divided(rigid, divisor)


def _in_the_way(play: Play, blow: Blow) -> Protection:
    """Armor and all else on the target that protects, before any divisor."""
    hit, part = blow.hit, blow.part
    worn = _on_the_target(hit, part)
    if len(worn.layers) < len(hit.target.armor) or hit.target.effects:
        _say_what_does_not_count(play, hit, part)
    if hit.large_area:
        play.note(LARGE_AREA, _AVERAGED, hit.target.id, dr=worn.dr)
    elif part.kind is PartKind.WINDOW:
        worn = _ruled(play, window_dr, blow, worn)
    elif part.kind is PartKind.VITALS and hit.target.vehicle:
        worn = _ruled(play, vital_area_dr, blow, worn)
    elif EXPLOSIVE in hit.damage.modifiers and part is trunk(hit.target):
        worn = _ruled(play, blast_dr, blow, worn)
    if hit.impact:
        # A cushion takes its share first. In a fall, all the armor behind it is flexible.
        armored = worn.flexible or (hit.impact.falling and worn.rigid > 0)
        rigid = hit.impact.cushion + (0 if hit.impact.falling else worn.rigid)
        worn = _ruled(play, impact_dr, blow, replace(worn, rigid=rigid, flexible=armored))
    return worn


def _on_the_target(hit: Hit, part: BodyPart) -> Protection:
    if hit.large_area:
        return over_a_large_area(hit)
    return protection_at(hit.target, part, hit.damage, hit.struck_side)


def _say_what_does_not_count(play: Play, hit: Hit, part: BodyPart) -> None:
    for layer in hit.target.armor:
        if layer.options and layer.covers(part) and not layer.meets(hit.damage, hit.struck_side):
            play.note(LIMITED, _NO_HELP, hit.target.id, dr=layer.dr)
        elif part.kind is PartKind.EYE and not layer.locations and not layer.covers(part):
            play.note(BARE_EYES, _NO_HELP, hit.target.id, dr=layer.dr)


def _ruled(
    play: Play, rule: NamedRule[StruckArmor, int], blow: Blow, worn: Protection
) -> Protection:
    dr = worn.dr
    for ruling in rule.rulings(play.book, StruckArmor(blow, dr)):
        if ruling.value != dr:
            words = {"rule": ruling.rule.title, "was": dr, "dr": ruling.value}
            play.note(ruling.rule, _CHANGED, blow.hit.target.id, **words)
        dr = ruling.value
    return replace(worn, dr=dr, rigid=min(dr, worn.rigid))


def _divided(dr: int, divisor: Fraction) -> int:
    return dr * divisor.denominator // divisor.numerator


_MULTIPLIED = (
    Text(
        "Divisor ({first}) into a chink makes ({divisor}).",
        "Делитель ({first}) при попадании в щель даёт ({divisor}).",
    )
    .about("actor")
    .about("actor", "first", "divisor")
)
_DIVIDED = Text(
    "DR {dr} with divisor ({divisor}) counts as {effective}.",
    "DR {dr} с делителем ({divisor}) считается как {effective}.",
).about("anyone")
_IGNORED = Text("This attack ignores DR.", "Эта атака игнорирует DR.")
_HARDENED = Text(
    "Hardened layers lower the divisor: DR {dr} counts as {effective}.",
    "Укреплённые слои снижают делитель: DR {dr} считается как {effective}.",
).about("anyone")
_NO_HELP = Text(
    "A layer of DR {dr} is no help against this hit.",
    "Слой с DR {dr} от этого попадания не защищает.",
).about("anyone")
_AVERAGED = Text(
    "{name} is struck all over: the torso and the weakest exposed part average DR {dr}.",
    "{name}: задето всё тело, среднее DR торса и самой слабой открытой зоны равно {dr}.",
)
_CHANGED = Text(
    "{rule}: DR {dr} in place of {was}.", "{rule}: действует DR {dr} вместо {was}."
).about("anyone")
_THROUGH_COVER = Text("Cover adds DR {dr}.", "Укрытие добавляет DR {dr}.")
