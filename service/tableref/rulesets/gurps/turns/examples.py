"""The two fighters of the catalogue's examples."""

from typing import Any

SWORD = {"id": "sword", "skill": 14, "damage": "sw+1 cut", "reach": 1, "st": 10}
PISTOL = {"id": "pistol", "skill": 13, "damage": "2d+2 pi", "acc": 2, "shots": "8(3)", "bulk": -2}
HOLSTERED = {**PISTOL, "readiness": "STOWED"}


def pair(
    ann: dict[str, Any] | None = None, bob: dict[str, Any] | None = None, /, **action: object
) -> dict[str, Any]:
    """A request with Ann and Bob in it."""
    return {
        "combatants": [
            {"id": "ann", "name": "Ann", **(ann or {})},
            {"id": "bob", "name": "Bob", **(bob or {})},
        ],
        "action": action,
    }


def duel(
    ann: dict[str, Any] | None = None, bob: dict[str, Any] | None = None, /, **action: object
) -> dict[str, Any]:
    """One in which Ann does something to Bob."""
    return pair(ann, bob, actor="ann", target="bob", **action)


def alone(ann: dict[str, Any] | None = None, /, **action: object) -> dict[str, Any]:
    return {
        "combatants": [{"id": "ann", "name": "Ann", **(ann or {})}],
        "action": {"actor": "ann", **action},
    }


def given(request: dict[str, Any], **faces: list[int]) -> dict[str, Any]:
    rolls = [{"key": key.replace("_", "-"), "faces": dice} for key, dice in faces.items()]
    return {**request, "dice": {"rolls": rolls}}
