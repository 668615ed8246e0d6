"""A small fight that many of these tests share."""

from tests.support.referees import faces

PATIENT = 120
"""Seconds for what must not run out on a busy machine."""

RIFLE = {
    "id": "rifle",
    "damage": "5d pi",
    "skill": 14,
    "range": "500/3000",
    "rof": 10,
    "shots": "30(3)",
    "rcl": 2,
}
ANN = {"id": "ann", "name": "Ann", "weapons": [RIFLE]}
BOB = {"id": "bob", "name": "Bob", "hp": 30, "weapons": [RIFLE]}
WALL = {"id": "wall", "hp": 100_000}

# No rule gives any of these numbers, so wherever one shows, it has leaked.
ORC = {
    "id": "orc",
    "name": "Orc",
    "hp": 7351,
    "armor": [{"dr": 4273}],
    "skills": [{"name": "Secret Lore", "level": 16}],
    "weapons": [RIFLE | {"damage": "1d+6113 pi"}],
}
SECRETS = ("7351", "4273", "6113", "Secret Lore")


def shot(actor="ann", target="bob", **rolls):
    """A request. Its keywords give rolls, each as a total of 3d or as faces."""
    action = {"action": {"actor": actor, "target": target, "distance": 2}}
    given = [
        {"key": key, "faces": faces(dice) if isinstance(dice, int) else dice}
        for key, dice in rolls.items()
    ]
    return action | ({"dice": {"rolls": given}} if given else {})


def blow(amount, target="bob"):
    return {"action": {"target": target, "damage": f"{amount} cr"}}


def chip():
    """Takes exactly 1 HP off the wall."""
    return blow(1, "wall")
