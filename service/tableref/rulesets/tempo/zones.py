"""Zones: how hard each is to hit, and what a hit there does."""

from collections.abc import Iterable
from typing import NamedTuple

from tableref.core.errors import Unknown
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.gear import ARMS
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import TORSO, Zone, ZoneKind
from tableref.rulesets.tempo.state import Combatant

CALLED_ATTACK = TEMPO.rule("tempo.called-attack", Text("Called attack", "Объявленная атака"))
ZONES = TEMPO.assumed(
    "tempo.zones", Text("The kind of each zone", "Вид каждой зоны"), setting="zones"
)


class ZoneEffect(NamedTuple):
    to_hit: int
    multiplier: int


ZONE_EFFECTS = {
    ZoneKind.BODY: ZoneEffect(0, 1),
    ZoneKind.LIMB: ZoneEffect(-3, 1),
    ZoneKind.VULNERABLE: ZoneEffect(-3, 2),
    ZoneKind.TINY: ZoneEffect(-6, 3),
}

KIND_WORDS = {
    ZoneKind.BODY: Text("the body", "тело"),
    ZoneKind.LIMB: Text("a limb", "конечность"),
    ZoneKind.VULNERABLE: Text("a vulnerable spot", "уязвимый участок"),
    ZoneKind.TINY: Text("a tiny zone", "крайне малая зона"),
}

_ZONE_WORDS = {
    "TORSO": Text("torso", "корпус"),
    "HEAD": Text("head", "голова"),
    "EYE": Text("eye", "глаз"),
    "RIGHT_ARM": Text("right arm", "правая рука"),
    "LEFT_ARM": Text("left arm", "левая рука"),
    "RIGHT_LEG": Text("right leg", "правая нога"),
    "LEFT_LEG": Text("left leg", "левая нога"),
}
TEMPO.terms.update(_ZONE_WORDS)


def zone_name(id: str) -> Words:
    return _ZONE_WORDS.get(id) or id.replace("_", " ").lower()


def explain_zone(play: Play, zone: Zone) -> None:
    """The text names the kinds of zone, but not which part of the body is which."""
    if zone.id != TORSO or zone.kind is not ZoneKind.BODY:
        play.note(ZONES, _COUNTS_AS, zone=zone_name(zone.id), kind=KIND_WORDS[zone.kind])


def find_zone(play: Play, id: str, field: str) -> Zone:
    for zone in play.settings.zones:
        if zone.id == id:
            return zone
    raise Unknown(_ZONE, id, [zone.id for zone in play.settings.zones], field)


def require_limbs(play: Play, limbs: Iterable[str], field: str) -> None:
    for limb in limbs:
        find_zone(play, limb, field)


def path_of(play: Play, fighter: Combatant) -> str:
    return f"combatants[{[other.id for other in play.everyone].index(fighter.id)}]"


def require_known_zones(play: Play, fighter: Combatant) -> None:
    """Zones are a setting, so a fighter's own can be checked only in play."""
    path = path_of(play, fighter)
    for place, wounds in enumerate(fighter.wounds):
        find_zone(play, wounds.zone, f"{path}.wounds[{place}].zone")
    for place, layer in enumerate(fighter.armor):
        for zone in layer.zones:
            find_zone(play, zone, f"{path}.armor[{place}].zones")
    for place, weapon in enumerate(fighter.weapons):
        for limb in weapon.limbs:
            if limb not in ARMS:  # The default must do for a body that has no arms.
                find_zone(play, limb, f"{path}.weapons[{place}].limbs")


_ZONE = Text("zone", "зона")
_COUNTS_AS = Text("The {zone} counts as {kind}.", "Вид зоны «{zone}»: {kind}.").in_plain_sight()
