"""The poisons that a rider can name (B439)."""

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import HOUR, MINUTE
from tableref.rulesets.gurps.conditions.irritating import COUGHING
from tableref.rulesets.gurps.conditions.weakened import BLINDED
from tableref.rulesets.gurps.harm.carried import POISONS
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.state.riders import AttackRider, Delivery, KnownPoison, RiderCondition


def _toxin(delivery: Delivery, dice: str, **figures: int) -> list[AttackRider]:
    return [AttackRider(delivery=delivery, damage=Damage.parse(f"{dice} tox")).but(**figures)]


def _cyanide(given: Delivery | None) -> list[AttackRider]:
    slow = given in (Delivery.CONTACT, Delivery.DIGESTIVE)
    return _toxin(Delivery.FOLLOW_UP, "4d", delay=15 * MINUTE * slow)


def _tear_gas(given: Delivery | None) -> list[AttackRider]:
    """The lungs and the eyes are rolled for apart."""
    ways = {Delivery.RESPIRATORY: COUGHING, Delivery.VISION: BLINDED}
    return [
        AttackRider(delivery=way, resist=-2, conditions=(RiderCondition(id=kind.id),))
        for way, kind in ways.items()
        if given is way or given not in ways
    ]


POISONS |= {
    KnownPoison.ARSENIC: (
        Text("Arsenic", "Мышьяк"),
        lambda _: _toxin(Delivery.DIGESTIVE, "1d", delay=HOUR, resist=-2, interval=HOUR, cycles=8),
    ),
    KnownPoison.COBRA_VENOM: (
        Text("Cobra venom", "Яд кобры"),
        lambda _: _toxin(
            Delivery.FOLLOW_UP, "2d", delay=MINUTE, resist=-3, interval=HOUR, cycles=6
        ),
    ),
    KnownPoison.CYANIDE: (Text("Cyanide", "Цианид"), _cyanide),
    KnownPoison.MUSTARD_GAS: (
        Text("Mustard gas", "Иприт"),
        lambda _: _toxin(
            Delivery.RESPIRATORY, "1d", delay=2 * HOUR, resist=-1, interval=HOUR, cycles=6
        ),
    ),
    KnownPoison.NERVE_GAS: (
        Text("Nerve gas", "Нервно-паралитический газ"),
        lambda _: _toxin(Delivery.CONTACT, "2d", resist=-6, interval=MINUTE, cycles=6),
    ),
    KnownPoison.TEAR_GAS: (Text("Tear gas", "Слезоточивый газ"), _tear_gas),
}
