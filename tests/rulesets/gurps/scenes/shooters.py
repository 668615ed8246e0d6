"""Shooters and their weapons, for several test modules."""

from tests.rulesets.gurps.ranged.test_shoot import RIFLE
from tests.support.referees import Library

gurps = Library("gurps")
KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "shots": "T", "small": True}
SWORD = {"id": "sword", "skill": 16, "reach": 1, "damage": "sw cut"}


def off(*switches):
    return {"off": list(switches)}


def armed(*weapons, ann=None, **bob):
    return [{"id": "ann", "weapons": weapons, **(ann or {})}, {"id": "bob", **bob}, {"id": "cid"}]


def hasty(weapons, shots=1, **action):
    pairs = (("bob", weapons[0]), ("cid", weapons[-1]))
    attacks = [{"target": t, "weapon": w["id"], "distance": 2, "shots": shots} for t, w in pairs]
    return {"actor": "ann", "attacks": attacks, **action}, armed(*weapons)


GUN, KNIVES = [RIFLE | {"skill": 14}], [KNIFE, KNIFE | {"id": "spare"}]
