"""The rifleman of the catalogue's examples."""

from typing import Any

RIFLE = {
    "id": "rifle",
    "skill": 14,
    "damage": "5d pi",
    "acc": 4,
    "range": "500/3,000",
    "rof": 12,
    "shots": "30+1(3)",
    "bulk": -4,
    "rcl": 2,
}


def rifle_shot(target: dict[str, Any] | None = None, **action: object) -> dict[str, Any]:
    """A request in which Ann shoots at Bob from 20 yards."""
    return {
        "combatants": [
            {"id": "ann", "name": "Ann", "weapons": [RIFLE]},
            {"id": "bob", "name": "Bob", **(target or {})},
        ],
        "action": {"actor": "ann", "target": "bob", "distance": 20, **action},
    }
