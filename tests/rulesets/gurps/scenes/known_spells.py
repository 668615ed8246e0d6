"""Ann casts one spell, usually on Bob."""

from tests.support.referees import Library

gurps = Library("gurps")

BOB = {"id": "bob"}
FAILS_TO_RESIST = {"withstand": 16}


def mage(*spells, skill=14, id="ann", **sheet):
    """A spell is its id, or its whole entry."""
    entries = [{"skill": skill} | ({"id": one} if isinstance(one, str) else one) for one in spells]
    return {"id": id, "fp": 30, "spells": entries, **sheet}


def cast(spell, combatants, rolls=None, rules=None, **action):
    action = {"actor": "ann", "spell": spell, "target": "bob", **action}
    envelope = {"rules": rules} if rules else {}
    return gurps("cast", action, combatants, {"cast": 9, **(rolls or {})}, **envelope)


def on_bob(spell, bob=None, rolls=None, skill=14, **action):
    id = spell if isinstance(spell, str) else spell["id"]
    return cast(id, [mage(spell, skill=skill), BOB | (bob or {})], rolls, **action)


def later(ruling, **time):
    return gurps("pass-time", time, ruling.combatants)


def borne(ruling, id="bob"):
    """Each effect's level and seconds."""
    return {one["id"]: (one["level"], one["seconds"]) for one in ruling.who(id)["effects"]}


def spells_on(ruling, id="ann"):
    return [on["spell"] for on in (ruling.who(id)["magic"] or {"on": []})["on"]]


def said(ruling):
    return " ".join(step["text"] for step in ruling["steps"])
