"""Zones: how hard each is to hit, and what a hit there does."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tableref.core.custom.tables import ReplaceableRows
from tableref.core.errors import Unknown
from tableref.core.rules import NamedRule, Rule, Ruling
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.gear import ARMS
from tableref.rulesets.tempo.ruleset import TEMPO, Play, Rulebook
from tableref.rulesets.tempo.settings import TORSO, Zone, ZoneKind
from tableref.rulesets.tempo.state import Combatant

CALLED_ATTACK = TEMPO.rule("tempo.called-attack", Text("Called attack", "Объявленная атака"))
ZONES = TEMPO.assumed(
    "tempo.zones", Text("The kind of each zone", "Вид каждой зоны"), setting="zones"
)


class ZoneEffect(NamedTuple):
    to_hit: int
    multiplier: int
    custom_rule: Rule | None = None
    """The custom rule that gave it."""


ZONE_EFFECTS = {
    ZoneKind.BODY: ZoneEffect(0, 1),
    ZoneKind.LIMB: ZoneEffect(-3, 1),
    ZoneKind.VULNERABLE: ZoneEffect(-3, 2),
    ZoneKind.TINY: ZoneEffect(-6, 3),
}

CUSTOM_KINDS = ReplaceableRows[ZoneKind, ZoneEffect]("called-attacks")
CUSTOM_ZONES = ReplaceableRows[str, tuple[Zone, ZoneEffect]]("zones")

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


def effect_of_kind(kind: ZoneKind, book: Rulebook | None) -> ZoneEffect:
    return CUSTOM_KINDS.row(book, kind, ZONE_EFFECTS[kind])


def effect_of(zone: Zone, book: Rulebook | None) -> ZoneEffect:
    """A custom rule's row for the zone wins over one for its kind."""
    if not (book and book.custom_tables):
        return ZONE_EFFECTS[zone.kind]
    return CUSTOM_ZONES.row(book, zone.id, (zone, effect_of_kind(zone.kind, book)))[1]


def reads_zones(entry: NamedRule[Any, int | None]) -> NamedRule[Any, int | None]:
    """As `Replaceable.read_by`, for a line that reads its subject's `zone` in either table."""
    figure: Callable[..., int | None] = entry.by_the_book

    def from_custom_rows(book: Rulebook, subject: Any) -> Ruling[int | None] | None:
        rule, value = effect_of(subject.zone, book).custom_rule, figure(subject, book)
        return Ruling(rule, value or 0) if rule and value != figure(subject) else None

    entry.custom_rows, entry.tables = from_custom_rows, (CUSTOM_KINDS.id, CUSTOM_ZONES.id)
    return entry


def explain_zone(play: Play, zone: Zone) -> None:
    """The text names the kinds of zone, but not which part of the body is which."""
    rule = CUSTOM_ZONES.rule_of(play.book, zone.id)
    own = rule if rule and zone not in play.settings.zones else None
    if own or zone.id != TORSO or zone.kind is not ZoneKind.BODY:
        play.note(own or ZONES, _COUNTS_AS, zone=zone_name(zone.id), kind=KIND_WORDS[zone.kind])


def find_zone(play: Play, id: str, field: str) -> Zone:
    for zone in play.settings.zones:
        if zone.id == id:
            own = play.book.custom_tables.get(CUSTOM_ZONES.id)
            return own.rows[id][0] if own and id in own.rows else zone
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
