"""Spells as the rules for weapons see them: a missile in hand, which `magic` supplies, and a
sheet's line for a spell's attack."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tableref.core.claims import Claim, Limit
from tableref.core.given_by import GivenBy
from tableref.core.hooks import quality
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

SPELL_AS_A_WEAPON = GURPS.assumed(
    "gurps.spell-as-a-weapon",
    Text("A spell's attack with no casting", "Атака заклинанием без сотворения"),
)


class Missile(Protocol):
    @property
    def weapon(self) -> Weapon:
        """It has the spell's id, and the damage of all its energy."""

    @property
    def damage(self) -> Damage | None: ...

    @property
    def afflicts(self) -> bool:
        """Whether it counts as taking hold of a target that does not resist."""

    def leave(self, play: Play) -> None:
        """It is thrown, and so no longer held."""

    def meets(self, play: Play, target: Combatant) -> Combatant:
        """The target, with their armor as it counts against this spell."""

    def reach(self, play: Play, target: str) -> Callable[[], object] | None:
        """None if the target resists. Otherwise all that it does besides damage and riders, to be
        called through `play.afterwards`."""


@quality
def missile_of(who: Combatant) -> Missile | None:
    return None


def means_the_held_spell(who: Combatant, weapon_id: str | None) -> bool:
    """Whether an action's `weapon` is left out, or is the spell's id or one of its lines."""
    held = who.magic_now.held
    if held is None or weapon_id in (None, held.spell):
        return held is not None
    return any(mode.id == weapon_id and mode.spell == held.spell for mode in who.weapons)


def as_a_spell(who: Combatant, weapon_id: str | None) -> Missile | None:
    """The missile that they hold, if that is the weapon meant."""
    return missile_of(who) if who.magic and means_the_held_spell(who, weapon_id) else None


def at_its_energy(who: Combatant, mode: Weapon) -> Weapon:
    """The line of a spell that is on, such as a jet, has the damage of the energy in it."""
    areas = [spell.id for spell in who.spells if SpellClass.AREA in spell.classes]
    energy = max((on.energy for on in who.magic_now.on if on.spell == mode.spell), default=0)
    if not (energy and mode.damage and mode.damage_per_energy) or mode.spell in areas:
        return mode
    dice = mode.damage.dice
    dice = replace(dice, count=dice.count * energy, adds=dice.adds * energy)
    return mode.but(damage=replace(mode.damage, dice=dice))


def note_if_not_cast(play: Play, who: Combatant, mode: Weapon) -> None:
    if not _is_cast(who, mode):
        play.note(SPELL_AS_A_WEAPON, _UNPAID, who.id, spell=mode.name)


def _is_cast(who: Combatant, mode: Weapon) -> bool:
    magic = who.magic_now
    return any(one and one.spell == mode.spell for one in (magic.held, *magic.on))


def _has_been_cast(claim: Claim[Combatant]) -> Words | None:
    who = claim.actor
    modes = (mode for mode in who.weapons if mode.id == claim.value and mode.spell)
    for mode in modes:
        if not _is_cast(who, mode):
            return _NOT_CAST
        if not means_the_held_spell(who, mode.id) and not _attacks_while_on(who, mode):
            return _HAS_STRUCK
    return None


def _attacks_while_on(who: Combatant, mode: Weapon) -> bool:
    """As a jet does. An area does its own damage, and a spell from the hand strikes once."""
    classes = {one for spell in who.spells if spell.id == mode.spell for one in spell.classes}
    return classes.isdisjoint((SpellClass.AREA, SpellClass.MISSILE, SpellClass.MELEE))


NO_UNCAST_SPELL = Limit(_has_been_cast, given_by=GivenBy.ANYONE)
"""The mark of a field that names the weapon of an attack."""

_UNPAID = Text(
    '"{spell}" was not cast, so it is used as a plain weapon and no energy is paid. Use `cast`.',
    "«{spell}» не сотворено: оно применяется как простое оружие, энергия не тратится. Для"
    " заклинаний есть действие `cast`.",
)
_HAS_STRUCK = Text(
    "While it is on, this spell works by itself and gives no attack. Cast it again, with `cast`.",
    "Пока это заклинание действует, оно работает само и атак не даёт. Сотворите его снова"
    " действием `cast`.",
)
_NOT_CAST = Text(
    "This is the attack of a spell that has not been cast. Cast it first, with `cast`.",
    "Это атака заклинания, которое не сотворено. Сначала сотворите его действием `cast`.",
)
