"""The chase of the catalogue's examples."""

from typing import Any

PISTOL = {
    "id": "pistol",
    "skill": 15,
    "damage": "2d+2 pi",
    "acc": 2,
    "range": "150/1,850",
    "rof": 3,
    "shots": "15+1(3)",
    "bulk": -2,
    "rcl": 2,
}
RUNNERS = (
    {"id": "cop", "name": "Cop", "dx": 12, "weapons": [PISTOL]},
    {
        "id": "thief",
        "name": "Thief",
        "skills": [{"name": "Running", "level": 13, "attribute": "HT"}],
    },
)


def foot_chase(
    action: dict[str, Any],
    quarry_plan: dict[str, Any] | None = None,
    band: str = "SHORT",
    **rolls: list[int],
) -> dict[str, Any]:
    """A request in which a cop runs after a thief. Given the thief's plan, the cop has declared
    Move and Attack."""
    shooting = {"maneuver": "MOVE_AND_ATTACK"} if quarry_plan else None
    chase = {
        "quarry": {"runner": "thief", "plan": quarry_plan},
        "pursuer": {"runner": "cop", "plan": shooting},
        "band": band,
    }
    given = [{"key": key, "faces": faces} for key, faces in rolls.items()]
    return {
        "combatants": [{**RUNNERS[0], "chase": chase}, RUNNERS[1]],
        "action": action,
        **({"dice": {"rolls": given}} if given else {}),
    }
