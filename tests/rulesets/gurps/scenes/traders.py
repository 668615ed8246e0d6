"""A PC and a merchant, for several test modules."""

from tests.support.referees import Library

quick = Library("gurps")
SKILLS = [{"name": "Merchant", "level": 15}, {"name": "Carousing", "level": 12}]
CAST = [
    {"id": "ann", "skills": SKILLS},
    {"id": "bob", "skills": [{"name": "Merchant", "level": 10}]},
]
PAIR = {"actor": "ann", "target": "bob"}


def trade(referee, mode, fair=1000, rolls=None, rules=None, cast=CAST, **action):
    action = {**PAIR, "mode": mode, "fairPrice": fair, **action}
    return referee("trade", action, cast, rolls, rules=rules)


def opened(referee=quick, fair=10_000, offer=4500, reaction=10, **action):
    return trade(referee, "HAGGLING", fair, offer=offer, reactionTotal=reaction, **action)


def haggle(referee, before, offer, ours=10, theirs=10, rolls=None, rules=None, **action):
    rolls = {"merchant": ours, "npc-merchant": theirs, **(rolls or {})}
    action = {"actor": "ann", "offer": offer, **action}
    return referee("haggle", action, before.combatants, rolls, rules=rules)


def standing(ruling):
    return tuple(ruling.outcome[field] for field in ("npcPrice", "ending", "price"))
