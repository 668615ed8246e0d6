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
KNIFE = {"id": "knife", "skill": 14, "damage": "thr imp", "range": "x0.8/x1.5", "shots": "T"}
GRENADE = {"id": "grenade", "damage": "4d cr ex [2d]", "range": 35, "shots": "T", "fuse": 4}


def knife_throw() -> dict[str, Any]:
    """A request in which Ann throws a knife at Bob from 5 yards."""
    return armed_with([KNIFE], target="bob", distance=5)


def armed_with(weapons: list[dict[str, Any]], **action: object) -> dict[str, Any]:
    """A request in which Ann acts, with Bob and Cid about."""
    others = [{"id": "bob", "name": "Bob"}, {"id": "cid", "name": "Cid"}]
    return {
        "combatants": [{"id": "ann", "name": "Ann", "weapons": weapons}, *others],
        "action": {"actor": "ann", **action},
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


def two_attacks(weapons: list[dict[str, Any]], **action: object) -> dict[str, Any]:
    """A request in which Ann attacks Bob and Cid at 2 yards, with her first and last weapons."""
    pairs = (("bob", weapons[0]), ("cid", weapons[-1]))
    attacks = [{"target": who, "weapon": weapon["id"], "distance": 2} for who, weapon in pairs]
    return armed_with(weapons, attacks=attacks, **action)


def under_fire() -> dict[str, Any]:
    """A request in which Bob walks into a zone that Ann is suppressing."""
    request = armed_with([RIFLE | {"damage": "2d pi"}], target="bob", distance=20)
    zone = {"width": 2, "shots": 10, "hitsLeft": 10}
    request["combatants"][0] |= {
        "maneuver": "ALL_OUT_ATTACK_SUPPRESSION",
        "suppression": {"weapon": "rifle", "zones": [zone]},
    }
    return request
