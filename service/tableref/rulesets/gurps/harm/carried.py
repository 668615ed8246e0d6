"""The riders that a hit carries, with all that they leave out filled in."""

from collections.abc import Callable, Set
from dataclasses import replace

from tableref.core.combatant import MOST_SECONDS
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.courses import COURSES
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.other_sources import source_named
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import (
    STUN_ID,
    AttackRider,
    Delivery,
    KnownPoison,
    RiderCondition,
)
from tableref.rulesets.gurps.state.traits import Attribute

POISON = GURPS.rule("gurps.poison", Text("Poison", "Яд"), "B437")

POISONS: dict[KnownPoison, tuple[Text, Callable[[Delivery | None], list[AttackRider]]]] = {}
"""Each one's title, and what it does when given in some way, or else in its usual way."""

AGENTS = (Delivery.BLOOD, Delivery.CONTACT, Delivery.RESPIRATORY, Delivery.DIGESTIVE)
_UNSET = (None, ())


def riders_of(hit: Hit) -> list[AttackRider]:
    """An affliction that no rider describes is a rider too."""
    riders = [one for rider in hit.riders for one in with_its_poison(rider)]
    if affliction := affliction_of(hit):
        told = affliction.affliction
        bare = told is None or told.attribute is None
        if not any(map(is_an_affliction, riders)) and not (bare and riders):
            riders.insert(0, AttackRider(resist=told.modifier if told else 0))
        riders = [_under(affliction, rider) for rider in riders]
    return [completed(rider, hit.damage) for rider in riders]


def affliction_of(hit: Hit) -> Damage | None:
    return next((one for one in (hit.damage, hit.follow_up) if one and one.affliction), None)


def is_an_affliction(rider: AttackRider) -> bool:
    """Whether an attack's `aff` is about it."""
    harms = rider.damage or rider.attack_damage or rider.poison or rider.binding
    return not harms and rider.delivery is not Delivery.SIDE_EFFECT


def _under(affliction: Damage, rider: AttackRider) -> AttackRider:
    if not is_an_affliction(rider):
        return rider
    rider = rider.but(sources=rider.sources or tuple(sorted(affliction.sources)))
    told = affliction.affliction
    if told is None or told.attribute is None:
        return rider
    return rider.but(
        resist=told.modifier if rider.resist is None else rider.resist,
        resisted_by=rider.resisted_by or Attribute(told.attribute),
    )


def with_its_poison(rider: AttackRider) -> list[AttackRider]:
    if rider.poison is None:
        return [rider]
    given = {name: value for name, value in vars(rider).items() if value not in _UNSET}
    return [known.but(**given) for known in POISONS[rider.poison][1](rider.delivery)]


def completed(rider: AttackRider, attack: Damage) -> AttackRider:
    damage = attack if rider.attack_damage and not attack.affliction else rider.damage
    rolls = rider.malediction or rider.delivery is Delivery.SIDE_EFFECT or rider.damage_if_resisted
    resist = 0 if rider.resist is None and rolls else rider.resist
    follows = rider.damage and not attack.affliction
    usual = (
        Delivery.DIRECT if rider.malediction else Delivery.FOLLOW_UP if follows else Delivery.HIT
    )
    plain = not (damage or rider.conditions or rider.binding or rider.notes)
    agent = rider.poison or (rider.delivery in AGENTS and not damage)
    return rider.but(
        damage=damage,
        attack_damage=rider.attack_damage and damage is not None,
        resist=resist,
        resisted_by=rider.resisted_by or (Attribute.WILL if rider.malediction else Attribute.HT),
        delivery=rider.delivery or usual,
        conditions=(RiderCondition(id=STUN_ID),)
        if plain and resist is not None
        else rider.conditions,
        sources=rider.sources or ((HarmSource.POISON,) if agent else ()),
    )


def is_only_text(rider: AttackRider) -> bool:
    return rider.resist is None and not (rider.damage or rider.conditions or rider.binding)


def sourced(rider: AttackRider, damage: Damage) -> Damage:
    return replace(damage, sources=damage.sources.union(rider.sources))


def sources_of(rider: AttackRider) -> Set[HarmSource]:
    """With its own name, which a trait may have among its `other_sources`."""
    own = sourced(rider, rider.damage).answers_to if rider.damage else with_classes(*rider.sources)
    return own | {source_named(rider.name)} if rider.name else own


def delay_of(rider: AttackRider, who: Combatant) -> int:
    size = who.sm if HarmSource.POISON in sources_of(rider) else 0
    return _scaled(rider.delay, size - rider.doublings) if rider.delay else 0


def interval_of(rider: AttackRider) -> int:
    return _scaled(rider.interval or 1, -rider.doublings)


def _scaled(seconds: int, doublings: int) -> int:
    scaled = seconds << doublings if doublings > 0 else seconds >> -doublings
    return min(MOST_SECONDS, max(1, scaled))


def title_of(rider: AttackRider) -> Words:
    if rider.name:
        return rider.name
    if rider.poison:
        return POISONS[rider.poison][0]
    if rider.binding:
        return _BINDING
    if HarmSource.POISON in sources_of(rider):
        return POISON.title
    if rider.delivery is Delivery.SIDE_EFFECT:
        return _SIDE_EFFECT
    return _HARM if rider.damage else _AFFLICTION


def ailing_from(who: Combatant) -> list[Words]:
    """The conditions, poisons and bindings that a summary should name."""
    kinds = GURPS.effects.kinds
    titles: list[Words] = [kinds[effect.id].title for effect in who.effects if effect.id in COURSES]
    at_work = (AilmentKind.CYCLES, AilmentKind.BINDING)
    return [
        *dict.fromkeys((*titles, *(title_of(a.cause) for a in who.ailments if a.kind in at_work)))
    ]


_BINDING = Text("Binding", "Путы")
_SIDE_EFFECT = Text("Side effect", "Побочный эффект")
_HARM = Text("Further damage", "Дополнительные повреждения")
_AFFLICTION = Text("Affliction", "Воздействие")
