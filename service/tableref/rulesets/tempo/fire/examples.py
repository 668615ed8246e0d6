"""The fighters of the text's corridor. The range, damage and skills are ours."""

from typing import Any

SUBMACHINE_GUN = {
    "id": "smg",
    "name": "SMG",
    "sample": "SUBMACHINE_GUN",
    "effectiveRange": "50 m",
    "dispersion": 6,
    "rateOfFire": 12,
    "capacity": 30,
}


def corridor(gun: dict[str, Any] | None = None, **gunner: Any) -> list[dict[str, Any]]:
    weapons = [SUBMACHINE_GUN | (gun or {})]
    return [
        {"id": "gunner", "name": "Gunner", "shooting": 4, "weapons": weapons, **gunner},
        {
            "id": "chris",
            "name": "Chris",
            "training": 4,
            "personality": 4,
            "pace": "RUN",
            "toward": "gunner",
        },
    ]
