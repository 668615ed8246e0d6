"""Whether a rider reaches its victim, and how much their armor helps them resist it."""

from dataclasses import replace
from typing import NamedTuple

from tableref.core.rules import Ruling, named
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.breathing import inhales
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.harm.carried import affliction_of, is_an_affliction
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.protection import dr_against_rider, force_field_dr
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import has_blood
from tableref.rulesets.gurps.state.riders import AttackRider, Delivery

DELIVERY = GURPS.rule(
    "gurps.delivery", Text("How a poison gets in", "Как яд проникает в тело"), "B437"
)
AFFLICTION = GURPS.rule("gurps.affliction", Text("Affliction", "Воздействие"), "B35")
SIDE_EFFECT = GURPS.rule(
    "gurps.side-effect", Text("Side effect", "Побочный эффект"), "B109", verified=False
)

NO_DAMAGE = Damage.parse("aff")
BEYOND_HALF_RANGE = 3

ARMORED = NamedModifier(AFFLICTION, Text("DR", "DR"))
FAR_OFF = NamedModifier(AFFLICTION, Text("Beyond half-damage range", "Дальше дистанции ½П"))
DEEP_WOUND = NamedModifier(SIDE_EFFECT, Text("Penetrating damage", "Повреждения сквозь DR"))


class Arrival(NamedTuple):
    """A rider, and the harm of the attack that carries it."""

    rider: AttackRider
    carrier: Harm

    @property
    def who(self) -> Combatant:
        return self.carrier.who

    @property
    def given(self) -> bool:
        """It comes with no attack, so that whatever it is put in is taken in."""
        hit = self.carrier.blow.hit
        return bool(hit.damage.affliction) and hit.attacker is None

    @property
    def draws_blood(self) -> bool:
        kind = self.carrier.blow.hit.damage.type
        return self.carrier.blow.scratches and (kind.pointed or kind is DamageType.CUTTING)

    @property
    def inside(self) -> bool:
        """Whether DR has no part in it, once it has got in."""
        if self.rider.delivery is Delivery.FOLLOW_UP and not _needs_a_wound(self.rider):
            return self.given or self.carrier.wound.penetrating > 0
        if self.rider.delivery is Delivery.HIT:
            hit, damage = self.carrier.blow.hit, self.rider.damage
            follows = hit.follow_up and hit.follow_up.affliction and is_an_affliction(self.rider)
            systemic = damage is not None and damage.type in SYSTEMIC
            return bool(follows and self.carrier.wound.penetrating) or (self.given and systemic)
        return True


@named(DELIVERY)
def kept_out(arrival: Arrival) -> Text | None:
    """Why it does not get in, if it does not."""
    who = arrival.who
    match arrival.rider.delivery:
        case Delivery.FOLLOW_UP if not arrival.given and _needs_a_wound(arrival.rider):
            return None if _is_carried_in(arrival) else _NO_WOUND
        case Delivery.SIDE_EFFECT if not arrival.given:
            return None if arrival.carrier.wound.penetrating else _NO_WOUND
        case Delivery.BLOOD:
            return _NO_BLOOD if not has_blood(who) else None if _meets_blood(arrival) else _NO_WOUND
        case Delivery.CONTACT:
            return None if _touches(arrival) else _ARMOR
        case Delivery.RESPIRATORY:
            return None if inhales(who) else _NOT_INHALED
        case Delivery.DIGESTIVE:
            return None if arrival.given else _NOT_SWALLOWED
        case Delivery.VISION:
            sees = can_see(who) and not who.lacks(PartKind.EYE) and not who.senseless
            return None if sees else _NOT_SENSED
        case Delivery.HEARING:
            return _NOT_SENSED if Condition.DEAFENED in who.conditions else None
    return None


def barrier(play: Play, arrival: Arrival) -> Ruling[Text | None]:
    blow = arrival.carrier.blow
    solid = arrival.rider.delivery is Delivery.HIT and blow.covered and not arrival.rider.binding
    if solid and blow.hit.cover and blow.hit.cover.dr is None:
        return Ruling(DELIVERY, _ARMOR)
    return kept_out.ruling(play.book, arrival)


def help_to_resist(play: Play, arrival: Arrival) -> list[Line]:
    rider, blow, who = arrival.rider, arrival.carrier.blow, arrival.who
    if rider.delivery is Delivery.SIDE_EFFECT:
        return DEEP_WOUND.lines(play.book, who, -(arrival.carrier.wound.penetrating // 2))
    if rider.damage or rider.poison:
        return []
    hit = blow.hit
    lines = FAR_OFF.lines(play.book, who, BEYOND_HALF_RANGE * hit.halved)
    if arrival.inside:
        return lines
    against = affliction_of(hit) or replace(NO_DAMAGE, divisor=hit.damage.divisor)
    against = replace(against, sources=against.sources.union(rider.sources))
    dr = dr_against_rider(hit, blow.part, against)
    if blow.covered and hit.cover and hit.cover.dr and not against.ignores_dr:
        dr += hit.cover.dr // against.divisor
    return [*ARMORED.lines(play.book, who, dr), *lines]


def _needs_a_wound(rider: AttackRider) -> bool:
    """Other follow-up damage, such as a flame, acts on the armor that stops its carrier."""
    return rider.damage is None or rider.damage.type in SYSTEMIC


def _is_carried_in(arrival: Arrival) -> bool:
    if arrival.carrier.blow.hit.damage.affliction:
        return _touches(arrival)
    return arrival.draws_blood if arrival.rider.poison else arrival.carrier.blow.scratches


def _meets_blood(arrival: Arrival) -> bool:
    """A cloud reaches the eyes and mouth, and so does a splash in a bare face."""
    blow = arrival.carrier.blow
    if arrival.given or arrival.draws_blood or blow.hit.engulfs:
        return True
    return blow.part.kind in (PartKind.FACE, PartKind.EYE) and _touches(arrival)


def _touches(arrival: Arrival) -> bool:
    """A gas gets under any armor but a force field."""
    blow = arrival.carrier.blow
    if arrival.given or blow.scratches:
        return True
    if blow.hit.engulfs:
        return not force_field_dr(blow.hit, blow.part)
    return not blow.covered and not dr_against_rider(blow.hit, blow.part, NO_DAMAGE, touch=True)


_NO_WOUND = Text("the attack made no wound to carry it in", "атака не оставила подходящей раны")
_NO_BLOOD = Text("there is no blood to carry it", "нет крови, которая бы его разнесла")
_ARMOR = Text("it does not reach the skin", "оно не достигает кожи")
_NOT_INHALED = Text("it is not breathed in", "оно не попадает в лёгкие")
_NOT_SWALLOWED = Text("it must be swallowed", "его нужно проглотить")
_NOT_SENSED = Text("it is not perceived", "нужное чувство не действует")
