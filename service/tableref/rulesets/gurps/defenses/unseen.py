"""Defending against an attacker who is not seen."""

from dataclasses import replace

from tableref.rulesets.gurps.basics.sensing import senses_the_foe
from tableref.rulesets.gurps.basics.view import Look, Surroundings, other_sense
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.defenses.limits import bar_to_all
from tableref.rulesets.gurps.defenses.threat import Threat
from tableref.rulesets.gurps.ruleset import Play


def try_to_sense(play: Play, threat: Threat) -> Threat:
    """The threat as it stands once the defender has tried any sense that replaces sight."""
    who, id = threat.defender, threat.attacker
    if (can_see(who) and not threat.attacker_unseen) or id is None or id not in play:
        return threat
    sense = other_sense(Look(who, play[id], Surroundings()))
    if sense is None or bar_to_all(threat):
        return threat
    found = senses_the_foe(play, who, play[id], sense, threat.yards or 0, deliberate=False)
    return replace(threat, sensed=found)
