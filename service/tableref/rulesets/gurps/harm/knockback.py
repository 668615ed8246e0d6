"""How far a blow shoves its target."""

from tableref.core.hooks import quality
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.notation.damage import (
    DOUBLE_KNOCKBACK,
    NO_KNOCKBACK,
    DamageType,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

KNOCKBACK = GURPS.rule("gurps.knockback", Text("Knockback", "Отбрасывание"), "B378")
DOUBLED_KNOCKBACK = GURPS.assumed(
    "gurps.double-knockback",
    Text("Double knockback", "Двойное отбрасывание"),
    setting="dkb_doubles_damage",
)


@quality
def st_against_knockback(who: Combatant) -> int:
    """Something with no ST resists with its HP."""
    return who.st or who.hp


def knockback_yards(damage: int, target: Combatant) -> int:
    return damage // max(1, st_against_knockback(target) - 2)


def knockback_of(play: Play, blow: Blow, reaching: int, penetrating: int) -> int:
    damage = blow.hit.damage
    shoves = damage.type is DamageType.CRUSHING or (
        damage.type is DamageType.CUTTING and not penetrating
    )
    if not shoves or NO_KNOCKBACK in damage.modifiers:
        return 0
    yards = knockback_yards(reaching, blow.hit.target)
    if DOUBLE_KNOCKBACK not in damage.modifiers:
        return yards
    if not play.settings.dkb_doubles_damage:
        play.note(DOUBLED_KNOCKBACK, _TWICE_THE_YARDS)
        return 2 * yards
    play.note(DOUBLED_KNOCKBACK, _TWICE_THE_DAMAGE)
    return knockback_yards(2 * reaching, blow.hit.target)


_TWICE_THE_YARDS = Text(
    "The yards of knockback are doubled.", "Дальность отбрасывания удваивается."
)
_TWICE_THE_DAMAGE = Text(
    "The damage counts double for knockback.", "Для отбрасывания повреждения считаются вдвойне."
)
