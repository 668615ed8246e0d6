"""How far a player may state the terms of a casting that the spell's entry leaves open."""

from typing import Any

from tableref.core.claims import Claim, Limit
from tableref.core.given_by import GivenBy
from tableref.core.text import Text, Words


def as_declared(claim: Claim[Any], name: str) -> Any:
    """A field of the action or, if it is left out, of the casting that it goes on with."""
    begun = claim.action.goes_on_with(claim.actor)
    return vars(claim.action)[name] or (vars(begun)[name] if begun else None)


def is_as_begun(claim: Claim[Any], *fields: str) -> bool:
    """Then they were allowed before, or the GM declared them."""
    begun = claim.action.goes_on_with(claim.actor)
    return bool(begun) and all(as_declared(claim, name) == vars(begun)[name] for name in fields)


def subjects_declared(claim: Claim[Any]) -> set[str]:
    named = {as_declared(claim, "target"), *(as_declared(claim, "targets") or ())}
    return {id for id in named if id in claim.combatants}


def _fit_in_the_area(claim: Claim[Any]) -> Words | None:
    """The small, the held and the player's own may share a hex."""
    if is_as_begun(claim, "target", "targets", "radius"):
        return None
    radius = as_declared(claim, "radius") or 1
    hexes = 3 * radius * (radius - 1) + 1
    others = (claim[id] for id in subjects_declared(claim) if id not in claim.own)
    crowd = sum(who.sm >= 0 and not who.held_by for who in others)
    return _CROWDED(radius=radius, hexes=hexes) if crowd > hexes else None


def _costs_something(claim: Claim[Any]) -> Words | None:
    return None if claim.value else _FREE


def _takes_as_long(claim: Claim[Any]) -> Words | None:
    begun = claim.action.goes_on_with(claim.actor)
    quicker = begun and claim.value < (begun.seconds or 0)
    return _BEGUN_AS(seconds=begun.seconds) if quicker else None


FITS_THE_AREA = Limit(_fit_in_the_area, given_by=GivenBy.ANYONE)
NOT_FOR_FREE = Limit(_costs_something)
NO_QUICKER = Limit(_takes_as_long)

_CROWDED = Text(
    "A radius of {radius:yard|yards} covers {hexes:hex|hexes}, too few for so many. Name fewer, or"
    " give an Area spell a larger `radius`.",
    "Радиус {radius:ярд|ярда|ярдов} накрывает {hexes:гекс|гекса|гексов}: столько целей там не"
    " поместится. Укажите меньше целей или увеличьте `radius` областного заклинания.",
)
_FREE = Text(
    "A player cannot set a spell's cost at 0. Give 1 or more, or leave this out if the spell's"
    " entry has the figure.",
    "Игрок не может назначить заклинанию нулевую цену. Укажите не меньше 1 либо уберите это поле,"
    " если число есть в описании заклинания.",
)
_BEGUN_AS = Text(
    "This casting was begun as one of {seconds:second|seconds}. Leave this out.",
    "Это сотворение начато с расчётом на {seconds:секунду|секунды|секунд}. Уберите это поле.",
)
