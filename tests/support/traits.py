"""Combatants with traits, and the scores that they come to."""

from tests.support.fights import MISS, SWORD, Fight


def having(*traits, **fields):
    """A swordsman at 14. A trait is a name, or a name and a level."""
    pairs = [(trait, 1) if isinstance(trait, str) else trait for trait in traits]
    listed = [{"name": name, "level": level} for name, level in pairs]
    return {"weapons": [SWORD], "traits": listed, **fields}


def to_hit(ann, bob=None, kind="strike", **action):
    return Fight(ann, bob)(kind, MISS, **action).roll("attack")["score"]


def in_place(options):
    """The plain defenses, with the best parry."""
    return {id: score for id, score in options.items() if id in ("DODGE", "PARRY", "BLOCK")}
