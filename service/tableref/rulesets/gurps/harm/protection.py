"""How much DR stands in a blow's way."""

from dataclasses import dataclass
from fractions import Fraction

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.critical_hits import dr_left
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.locations import CHINKS
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant

ARMOR_DIVISOR = GURPS.rule("gurps.armor-divisor", Text("Armor divisor", "Делитель брони"), "B378")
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


@dataclass(frozen=True, slots=True)
class Protection:
    """DR, the part of it that is rigid and worn, and whether any of it is flexible."""

    dr: int
    rigid: int
    flexible: bool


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


def effective_protection(play: Play, blow: Blow) -> Protection:
    hit = blow.hit
    worn = protection_at(hit.target, blow.part, hit.damage.type)
    divisor = hit.damage.divisor * 2 if hit.chink else hit.damage.divisor
    if hit.chink and hit.damage.divisor != 1:
        play.note(DIVISORS_MULTIPLY, _MULTIPLIED, first=hit.damage.divisor, divisor=divisor)
    dr = _divided(worn.dr * hit.dr_multiplier, divisor) if worn.dr or divisor >= 1 else 1
    if divisor != 1:
        rule = CHINKS if hit.chink else ARMOR_DIVISOR
        play.note(
            rule,
            _DIVIDED,
            hit.target.id,
            dr=worn.dr * hit.dr_multiplier,
            divisor=divisor,
            effective=dr,
        )
    rigid = _divided(worn.rigid * hit.dr_multiplier, divisor)
    return Protection(dr_left(blow.critical, dr), dr_left(blow.critical, rigid), worn.flexible)


def _divided(dr: int, divisor: Fraction) -> int:
    return dr * divisor.denominator // divisor.numerator


_MULTIPLIED = Text(
    "Divisor ({first}) into a chink makes ({divisor}).",
    "Делитель ({first}) при попадании в щель даёт ({divisor}).",
)
_DIVIDED = Text(
    "DR {dr} with divisor ({divisor}) counts as {effective}.",
    "СП {dr} с делителем ({divisor}) считается как {effective}.",
)
