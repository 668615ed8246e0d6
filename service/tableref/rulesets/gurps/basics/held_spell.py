"""A Missile spell in hand, as the rules for weapons see it. `magic` supplies it."""

from typing import Protocol

from tableref.core.claims import Claim, Limit
from tableref.core.given_by import GivenBy
from tableref.core.hooks import quality
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon


class Missile(Protocol):
    @property
    def weapon(self) -> Weapon:
        """It has the spell's id, and the damage of all its energy."""

    def leave(self, play: Play) -> None:
        """It is thrown, and so no longer held."""

    def meets(self, play: Play, target: Combatant) -> Combatant:
        """The target, with their armor as it counts against this spell."""

    def land(self, play: Play, target: str) -> None:
        """All that it does besides damage and riders. Call it through `play.afterwards`."""


@quality
def missile_of(who: Combatant) -> Missile | None:
    return None


def as_a_spell(who: Combatant, weapon_id: str | None) -> Missile | None:
    """The missile that they hold, if that is the weapon meant."""
    missile = missile_of(who) if who.magic else None
    return missile if missile and weapon_id in (None, missile.weapon.id) else None


def stands_for_a_spell(who: Combatant, weapon: Weapon) -> bool:
    """Whether it is a sheet's line for a Missile or Melee spell, which is nothing until cast."""
    names = (weapon.name, weapon.name.rpartition(" (")[0])
    return (weapon.natural or weapon.damage_per_energy) and any(
        (spell.id == weapon.id or spell.name in names)
        and (not spell.class_ or bool(spell.classes & {SpellClass.MISSILE, SpellClass.MELEE}))
        for spell in who.spells
    )


def _is_cast(claim: Claim[Combatant]) -> Words | None:
    who = claim.actor
    if (held := who.magic_now.held) and held.spell == claim.value:
        return None
    named = (weapon for weapon in who.weapons if weapon.id == claim.value)
    return _NOT_CAST if any(stands_for_a_spell(who, weapon) for weapon in named) else None


NO_UNCAST_SPELL = Limit(_is_cast, given_by=GivenBy.ANYONE)
"""The mark of a field that names the weapon of an attack."""

_NOT_CAST = Text(
    "This is a spell, and is not in hand. Cast it first with `cast`, then name it by its id in"
    " `spells`.",
    "Это заклинание, и его нет в руке. Сначала сотворите его действием `cast`, а затем укажите его"
    " id из `spells`.",
)
