"""How much DR stands in a blow's way."""

from dataclasses import dataclass
from fractions import Fraction

from tableref.core.rules import Example, NamedRule, named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.cover import COVER
from tableref.rulesets.gurps.harm.critical_hits import dr_left
from tableref.rulesets.gurps.harm.hit import Blow, Hit
from tableref.rulesets.gurps.harm.locations import CHINKS, trunk
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

ARMOR_DIVISOR = GURPS.rule("gurps.armor-divisor", Text("Armor divisor", "Делитель брони"), "B378")
BARE_SKIN = GURPS.rule(
    "gurps.fractional-divisor",
    Text("DR 0 counts as 1 against a divisor below 1", "Против делителя меньше 1 DR 0 равно 1"),
    "B379",
    verified=False,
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


@dataclass(slots=True)
class Protection:
    """DR, the part of it that is rigid and worn, and whether any of it is flexible."""

    dr: int
    rigid: int
    flexible: bool
    cover: int = 0
    """The part of it that is cover, which takes its share before the blow reaches the target."""


def protection_at(target: Combatant, part: BodyPart, kind: DamageType) -> Protection:
    # Poison is no more stopped by the skull than by any other bone.
    dr = 0 if kind is DamageType.TOXIC and part.kind is PartKind.SKULL else part.dr
    rigid, flexible = 0, False
    for layer in target.armor:
        if layer.covers(part) and (points := layer.dr_against(kind)):
            dr += points
            flexible |= layer.flexible
            rigid += 0 if layer.flexible or layer.natural else points
    return Protection(dr, rigid, flexible)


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


def effective_protection(play: Play, blow: Blow) -> Protection:
    if blow.inside:
        return Protection(0, 0, flexible=False)
    hit, critical = blow.hit, blow.critical
    worn = _in_the_way(play, blow)
    dr, rigid = worn.dr * hit.dr_multiplier, worn.rigid * hit.dr_multiplier
    if hit.chink or hit.damage.divisor != 1:
        dr, rigid = _pierced(play, hit, dr, rigid)
    if critical:
        dr, rigid = dr_left(critical, dr), dr_left(critical, rigid)
    cover = _cover_dr(play, hit) if blow.covered else 0
    return Protection(dr + cover, rigid + cover, worn.flexible, cover)


def _cover_dr(play: Play, hit: Hit) -> int:
    """An armor divisor counts against cover. A chink or a critical hit is the target's own."""
    if hit.cover is None or not hit.cover.dr:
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
    worn = protection_at(hit.target, part, hit.damage.type)
    if part.kind is PartKind.WINDOW:
        worn = _ruled(play, window_dr, blow, worn)
    elif part.kind is PartKind.VITALS and hit.target.vehicle:
        worn = _ruled(play, vital_area_dr, blow, worn)
    elif EXPLOSIVE in hit.damage.modifiers and part is trunk(hit.target):
        worn = _ruled(play, blast_dr, blow, worn)
    if hit.impact:
        # A cushion takes its share first. In a fall, all the armor behind it is flexible.
        armored = worn.flexible or (hit.impact.falling and worn.rigid > 0)
        rigid = hit.impact.cushion + (0 if hit.impact.falling else worn.rigid)
        worn = _ruled(play, impact_dr, blow, Protection(worn.dr, rigid, armored))
    return worn


def _ruled(
    play: Play, rule: NamedRule[StruckArmor, int], blow: Blow, worn: Protection
) -> Protection:
    dr = worn.dr
    for ruling in rule.rulings(play.book, StruckArmor(blow, dr)):
        if ruling.value != dr:
            words = {"rule": ruling.rule.title, "was": dr, "dr": ruling.value}
            play.note(ruling.rule, _CHANGED, blow.hit.target.id, **words)
        dr = ruling.value
    return Protection(dr, min(dr, worn.rigid), worn.flexible)


def _divided(dr: int, divisor: Fraction) -> int:
    return dr * divisor.denominator // divisor.numerator


_MULTIPLIED = Text(
    "Divisor ({first}) into a chink makes ({divisor}).",
    "Делитель ({first}) при попадании в щель даёт ({divisor}).",
)
_DIVIDED = Text(
    "DR {dr} with divisor ({divisor}) counts as {effective}.",
    "DR {dr} с делителем ({divisor}) считается как {effective}.",
)
_CHANGED = Text("{rule}: DR {dr} in place of {was}.", "{rule}: действует DR {dr} вместо {was}.")
_THROUGH_COVER = Text("Cover adds DR {dr}.", "Укрытие добавляет DR {dr}.")
