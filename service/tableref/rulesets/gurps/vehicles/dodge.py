"""A vehicle's Dodge."""

from tableref.core.play import Bar
from tableref.core.tally import NamedModifier, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.able_to_act import STUN
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.blasts.evading import Peril, bar_to_dodging
from tableref.rulesets.gurps.defenses.arcs import is_out_of_view
from tableref.rulesets.gurps.defenses.limits import UNAWARE
from tableref.rulesets.gurps.defenses.modifiers import ANY_DEFENSE, JUST_RECOVERED
from tableref.rulesets.gurps.defenses.threat import EVASIONS, Danger, Evasion, Threat
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

VEHICLE_DODGE = GURPS.rule(
    "gurps.vehicle-dodge", Text("Vehicular Dodge", "Уклонение транспорта"), "B470"
)
HANDLING = GURPS.rule("gurps.handling", Text("Handling", "Управляемость"), "B470")

VEHICLE_HANDLING = NamedModifier(HANDLING)
STUNNED_OPERATOR = NamedModifier(STUN)
RECOVERING_OPERATOR = NamedModifier(JUST_RECOVERED)


def vehicle_dodge(play: Play, threat: Threat) -> Evasion | None:
    """Half the operator's skill, plus Handling. There is no +3."""
    hull, vehicle = threat.defender, threat.defender.vehicle
    if vehicle is None:
        return None
    operator = play[vehicle.operator] if vehicle.operator and vehicle.operator in play else None
    if vehicle.skill is None or hull.helpless or (operator and operator.helpless):
        return Evasion(0, VEHICLE_DODGE.title, barred=Bar(VEHICLE_DODGE, _ADRIFT(name=hull.name)))
    place = [other.id for other in play.everyone].index(hull.id)
    field = f"combatants[{place}].vehicle.skill"
    ways = ways_to_roll(play, operator, vehicle.skill, field, deliberate=False)
    level = max(way.ability.level + total(way.lines) for way in ways)
    shaken = operator and operator.guard.recovering and not operator.stunned
    lines = (
        *VEHICLE_HANDLING.lines(play.book, operator, vehicle.handling),
        *STUNNED_OPERATOR.lines(play.book, operator, -4 if operator and operator.stunned else 0),
        *RECOVERING_OPERATOR.lines(play.book, operator, -4 if shaken else 0),
        *ANY_DEFENSE.lines(play.book, threat),
    )
    return Evasion(level // 2, VEHICLE_DODGE.title, lines, _bar(play, threat, hull))


def _bar(play: Play, threat: Threat, hull: Combatant) -> Bar | None:
    if threat.unaware or is_out_of_view(threat):
        return Bar(UNAWARE, _UNSEEN(name=hull.name))
    return bar_to_dodging(play, Peril(hull)) if threat.danger is Danger.AREA else None


EVASIONS.append(vehicle_dodge)

_ADRIFT = Text("Nobody is steering {name}.", "Транспортом «{name}» некому управлять.")
_UNSEEN = Text(
    "The operator of {name} does not see it coming.", "Водитель транспорта «{name}» не видит атаки."
)
