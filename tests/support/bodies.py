"""Short ways to write a creature and to wound it."""


def trait(name, level=1, *sources):
    return {"name": name, "level": level, "sources": list(sources)}


def bob(*traits, **fields):
    listed = [trait(one) if isinstance(one, str) else one for one in traits]
    return {"id": "bob", "traits": listed, **fields}


def hit(gurps, who, damage, location="TORSO", rolls=None, **more):
    action = {"target": who["id"], "damage": damage, "location": location, **more}
    return gurps("damage", action, [who], rolls)


def borne(who):
    return {effect["id"]: effect["level"] for effect in who["effects"]}


def rolls_after(ruling):
    """The keys of the rolls that followed the damage."""
    return [key for key in ruling.roll_keys if key != "damage"]
