"""A shield that has helped a defense is on its arm, so no two-handed weapon can be in hand."""

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.hands import HANDS
from tableref.rulesets.gurps.basics.limbs import arms
from tableref.rulesets.gurps.basics.weapons import set_readiness
from tableref.rulesets.gurps.defenses.modifiers import (
    DefenseKind,
    covering_shield,
    takes_the_shield_hand,
)
from tableref.rulesets.gurps.defenses.options import Defense
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon


def keep_the_shield_hand(play: Play, threat: Threat, defense: Defense) -> None:
    """An import has a bow and a shield in hand at once, until one of them is put to use."""
    id, used = threat.defender.id, defense.weapon
    shield = used if defense.way is DefenseKind.BLOCK else covering_shield(threat)
    if shield is None or arms(play[id]) > 2 or (used and takes_the_shield_hand(used, shield)):
        return
    while weapon := _needing_both_hands(play[id].weapons, shield):
        play.note(HANDS, _NO_HAND_LEFT, id, shield=shield.name, weapon=weapon.name)
        set_readiness(play, id, weapon, Readiness.STOWED)


def _needing_both_hands(weapons: tuple[Weapon, ...], shield: Weapon) -> Weapon | None:
    for weapon in weapons:
        if weapon.readiness is Readiness.READY and not (weapon.st and weapon.st.mounted):
            modes = (mode for mode in weapons if mode.is_part_of(weapon))
            if all(takes_the_shield_hand(mode, shield) for mode in modes):
                return weapon
    return None


_NO_HAND_LEFT = Text(
    "{name} is using {shield}, and so has no two hands for {weapon}.",
    "{name} прикрывается щитом («{shield}»), и на «{weapon}» рук не хватает.",
)
