"""Harm to Bob, for several test modules."""

from tests.support.referees import Library

gurps = Library("gurps")


def on_bob(kind, bob=None, rolls=None, off=(), **action):
    combatants = [{"id": "bob", **(bob or {})}]
    return gurps(kind, {"target": "bob", **action}, combatants, rolls, rules={"off": off})
