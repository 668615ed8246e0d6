"""An attack while its modifiers and notes are being read."""

from dataclasses import dataclass, field
from typing import Any

from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.sheets.condition_words import Fields


@dataclass(slots=True)
class Attack:
    damage: Damage | None
    stats: dict[str, str]
    """As in `Mode.stats`."""
    follow_up: Damage | None = None
    own: Fields = field(default_factory=dict)
    """The rider that governs its own damage, or that is its affliction."""
    riders: list[Fields] = field(default_factory=list)
    sources: list[HarmSource] = field(default_factory=list)
    area: dict[str, Any] = field(default_factory=dict)
    striker: dict[str, Any] = field(default_factory=dict)
    per_use: dict[str, int] = field(default_factory=dict)
    needs_no_roll: bool = False
    applied: list[str] = field(default_factory=list)
    """The sheet's words that were worked in."""
    unread: list[str] = field(default_factory=list)
    """Those that are left to the GM."""

    @property
    def afflicts(self) -> bool:
        return bool(self.damage and self.damage.affliction)

    @property
    def only_text(self) -> bool:
        told = self.damage and self.damage.affliction
        return bool(told and not (told.attribute or self.own or self.riders or self.follow_up))

    def carry(self, rider: Fields) -> None:
        """Sheets often say one thing twice, in a modifier and in a note. The first stands."""
        for other in self.riders:
            if _gist(rider) & _gist(other):
                return
        self.riders.append(rider)


def _gist(rider: Fields) -> set[object]:
    given = {one["id"] for one in rider.get("conditions", ())}
    harm = {(damage.dice, damage.type)} if (damage := rider.get("damage")) else set()
    return {*harm, *({"binding"} if rider.get("binding") else ())} or {*given}
