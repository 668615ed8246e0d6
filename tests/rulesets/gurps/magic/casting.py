"""Ann as a caster of one made-up spell, `zap`."""

from tests.support.fights import Fight

MAGE = {"name": "MAGERY", "level": 2}
HEX = {
    "cost": 2,
    "maintenance": 2,
    "duration": "1 min",
    "result": {"modifiers": [{"roll": "attack", "value": -1}]},
}


def trait(name, level=1):
    return {"name": name, "level": level}


class Caster(Fight):
    def __init__(self, spell=None, ann=None, bob=None, *others, traits=(MAGE,), **options):
        zap = {"id": "zap", "skill": 14, "cost": 2, **(spell or {})}
        spells = [zap, {"id": "other", "skill": 14, "cost": 0}]
        mage = {"traits": list(traits), "spells": spells, **(ann or {})}
        super().__init__(mage, bob, *others, **options)

    def cast(self, rolled=9, rolls=None, **action):
        return self("cast", {"cast": rolled, **(rolls or {})}, **{"spell": "zap", **action})

    def order(self, order, **action):
        return self("cast", spell="zap", order=order, **action)

    def refusal(self, **action):
        request = self._request("cast", {"spell": "zap", **action}, None, None)
        return self.referee.refusal("cast", **request)

    @property
    def magic(self):
        return self["ann"]["magic"] or {"on": [], "begun": None, "reserveSpent": 0}
