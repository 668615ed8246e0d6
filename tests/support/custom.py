"""Short ways to write a table's own rules."""


def adding(roll, value=1, id="my.rule", effect=False, **when):
    modifier = {"roll": roll, "value": value} | ({"when": when} if when else {})
    return {"id": id, "title": "Our rule", "modifiers": [modifier], "effect": effect}


def figure(rule, value, id="my.figure", **more):
    return {"id": id, "title": "Our figure", "rule": rule, "value": value, **more}


def own(*rules, **more):
    return {"custom": list(rules), **more}


BLESSED = adding("attack", id="my.blessed", effect=True) | {"title": "Blessed"}

RIFLE = {"id": "rifle", "skill": 14, "skillName": "Guns (Rifle)", "damage": "2d pi", "acc": 4}
SWORD = {
    "id": "sword",
    "skill": 14,
    "skillName": "Broadsword",
    "damage": "1d cut",
    "reach": "1",
    "parry": "0",
}
ANN, BOB = {"id": "ann", "weapons": [RIFLE]}, {"id": "bob", "hp": 100}
KNIGHT = {"id": "ann", "weapons": [SWORD]}
STRIKE = {"actor": "ann", "target": "bob"}
SHOT = STRIKE | {"distance": 2}
HITS = {"attack": 8, "defense": 16}
