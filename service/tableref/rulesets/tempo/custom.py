"""What the conditions of a table's own modifiers mean, which rolls know what, and which cells of
the tables show a line's value."""

from collections.abc import Collection
from typing import ClassVar

from tableref.core.custom.cells import ShowsLine
from tableref.core.custom.conditions import ANY_SKILL, Conditions
from tableref.core.custom.situation import Situation, reads
from tableref.core.notation import folded
from tableref.rulesets.tempo.ambush import VANTAGE
from tableref.rulesets.tempo.blows import Duel
from tableref.rulesets.tempo.fire.modifiers import MOVING_SHOOTER, Shot
from tableref.rulesets.tempo.ruleset import TEMPO
from tableref.rulesets.tempo.settings import Zone
from tableref.rulesets.tempo.trials import FIELD_SKILLS
from tableref.rulesets.tempo.zones import CALLED_ATTACK

_ATTACKS = ("attack", "melee", "ranged")
_SKILLS = {
    folded(name): skill for skill, title in FIELD_SKILLS.items() for name in (skill, title.ru)
}


class TempoConditions(Conditions):
    location_field = "zone"
    known_to: ClassVar = {
        "skill": (*_ATTACKS, "check", "opposition", "hide", "search"),
        "zone": (*_ATTACKS, "damage", ANY_SKILL),
        "beyond": (*_ATTACKS, ANY_SKILL),
    }
    with_no_roller = ("damage",)
    meant: ClassVar = {"parry": "defense, dodge, защита, уклонение"}

    def known_skill(self, name: str) -> str | None:
        return _SKILLS.get(folded(name))

    def skills(self) -> Collection[str]:
        return _SKILLS

    def locations(self) -> Collection[str]:
        zones = self.book.settings.zones
        return [*dict.fromkeys((*(zone.id for zone in zones), *(str(z.kind) for z in zones)))]


TEMPO.conditions = TempoConditions
TEMPO.shown_lines |= {
    "ambush": [ShowsLine("ipLost", negated=True), ShowsLine("vantage", VANTAGE)],
    "moving-shooter": [ShowsLine("modifier", MOVING_SHOOTER)],
    "search-modifiers": [
        ShowsLine("modifier", computed=True),
        ShowsLine("modifier", rows=("PITCH",)),
    ],
    "zones": [ShowsLine("modifier", CALLED_ATTACK)],
}


@reads(Zone)
def _of_a_zone(zone: Zone) -> Situation:
    return Situation(locations=(zone.id, zone.kind))


@reads(Duel, Shot)
def _of_an_attack(attack: Duel | Shot) -> Situation:
    return Situation(attack.held.ability.name, (attack.zone.id, attack.zone.kind), attack.meters)
