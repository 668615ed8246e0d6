"""Harm that cannot touch someone at all, or cannot kill them."""

from collections.abc import Set
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.hooks import quality
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant

NO_BODY = GURPS.rule(
    "gurps.no-solid-body",
    Text("No solid body to seize or slam", "Нет плотного тела, чтобы схватить или сбить"),
    "B60",
)

_A_TOUCH = with_classes(HarmSource.CRUSHING)


class Exposure(NamedTuple):
    who: Combatant
    sources: Set[HarmSource]
    """With their classes, as `Damage.answers_to` and `with_classes` give them."""


@quality
def is_immune(exposure: Exposure) -> bool:
    """Whoever is makes no roll to resist it, and is unharmed."""
    return False


@quality
def can_die_of(exposure: Exposure) -> bool:
    """Whoever cannot makes no roll against death from it, and outlasts −5 × HP."""
    return True


class Touch(NamedTuple):
    who: Combatant
    attacker: Combatant | None
    sources: Set[HarmSource]


@named(NO_BODY)
def passes_through(touch: Touch) -> bool:
    return False


def pass_through(play: Play, blow: Blow) -> bool:
    """Take all the force out of a blow that meets no body, and say whether it was one."""
    hit = blow.hit
    attacker = play[hit.attacker] if hit.attacker and hit.attacker in play else None
    if not hit.target.borne and not (attacker and attacker.borne):
        return False
    ruling = passes_through.ruling(play.book, Touch(hit.target, attacker, hit.damage.answers_to))
    if ruling.value:
        play.note(ruling.rule, _PASSES, hit.target.id)
        blow.basic, blow.critical = 0, None
    return ruling.value


def require_a_solid_body(play: Play, who: Combatant, foe: Combatant) -> None:
    """For a grapple, a slam or a sweep."""
    ruling = passes_through.ruling(play.book, Touch(foe, who, _A_TOUCH))
    if ruling.value or foe.tolerance is InjuryTolerance.DIFFUSE:
        raise Illegal(ruling.rule, _NO_PURCHASE(name=who.name, foe=foe.name), "action.target")


_PASSES = Text(
    "The attack passes through {name} and does nothing.",
    "Атака проходит насквозь: {name} не получает вреда.",
)
_NO_PURCHASE = Text(
    "{name} would pass right through {foe}.",
    "{name} и {foe} прошли бы друг сквозь друга.",
)
