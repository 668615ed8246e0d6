"""Several hits on one target, where one may change the next."""

from dataclasses import replace
from typing import NamedTuple

from tableref.core.hooks import quality
from tableref.core.moments import WORN
from tableref.core.play import Series
from tableref.rulesets.gurps.harm.corrosion import armor_after, wear_armor
from tableref.rulesets.gurps.harm.hit import Harm, Hit, injury_of
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant


class Struck(NamedTuple):
    who: Combatant
    harm: Harm


@quality
def after_a_hit(struck: Struck) -> Combatant:
    """The target as the next hit finds them. Injury is no part of it: rounds strike together."""
    return struck.who


def roll_hits(play: Play, count: int, hit: Hit, *, critical: bool = False) -> Series[Harm]:
    """Only the first of them is `critical`."""
    first = replace(hit, critical=True) if critical else hit
    if wears(hit.target, hit.damage, hit.follow_up):
        return play.chain(count, roll_harm, first, injury_of, _next_hit)
    if not critical:
        return play.each(count, roll_harm, hit, injury_of)
    return play.each(1, roll_harm, first, injury_of) + play.each(
        count - 1, roll_harm, hit, injury_of
    )


def wear_down(play: Play, harm: Harm) -> None:
    wear_armor(play, harm)
    who = play[harm.who.id]
    if (worn := after_a_hit(Struck(who, harm))) is not who:
        play.emit(WORN, who.id, **vars(worn))


def wears(who: Combatant, *damages: Damage | None) -> bool:
    """Whether one hit of such damage may change what the next does."""
    if after_a_hit.is_hooked_for(who):
        return True
    corrosive = any(damage and damage.type is DamageType.CORROSION for damage in damages)
    return any(corrosive or (layer.options and layer.wears) for layer in who.armor)


def worn_by(who: Combatant, *harms: Harm) -> Combatant:
    """The target as later hits of the same moment find them."""
    for harm in harms:
        who = who.but(armor=armor_after(who, harm)) if harm.wound.dr_lost else who
        who = after_a_hit(Struck(who, harm))
    return who


def _next_hit(harm: Harm) -> Hit:
    return replace(harm.blow.hit, target=worn_by(harm.who, harm), critical=False)
