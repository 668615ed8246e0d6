"""Bob as time passes, and Ann as his medic."""

from tests.support.referees import Library

gurps = Library("gurps")

OUT = {"conditions": ["UNCONSCIOUS"], "posture": "LYING"}
DYING = {"conditions": ["MORTALLY_WOUNDED"], "currentHp": -10, "posture": "LYING"}


def bearing(*ids):
    return {"effects": [{"id": id} for id in ids]}


def trait(name, **more):
    return {"traits": [{"name": name, **more}]}


def effect_ids(who):
    return [effect["id"] for effect in who["effects"]]


def each(key, *totals):
    """Dice for a run of rolls under one key."""
    return {f"{key}.{n}": total for n, total in enumerate(totals, 1)}


def after(bob, rolls=None, ann=None, settings=None, **action):
    combatants = [{"id": "ann", **(ann or {})}, {"id": "bob", **bob}]
    return gurps("pass-time", action, combatants, rolls, rules={"settings": settings or {}})
