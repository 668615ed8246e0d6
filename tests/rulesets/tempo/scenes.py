"""A scene that chains calls as a client would: it sends back what it got, and nothing else."""

from fractions import Fraction

KNIFE = {"id": "knife", "damage": 3}
PISTOL = {"id": "pistol", "damage": 5, "effectiveRange": 16, "dispersion": 2, "capacity": 8}
SMG = {
    "id": "smg",
    "damage": 5,
    "effectiveRange": 50,
    "dispersion": 6,
    "rateOfFire": 12,
    "capacity": 30,
}

_ENVELOPE = ("rolls", "answers", "prompts", "rules", "seed", "modifiers", "lang")


class Scene:
    """Fighters by id, as keywords. A call takes the action's fields and the envelope's alike."""

    def __init__(self, referee, **fighters):
        self.referee = referee
        self.combatants = [{"id": id, **fighter} for id, fighter in fighters.items()]

    def __call__(self, kind, actor=None, **fields):
        ruling = self.referee(kind, **self._request(actor, fields))
        self.combatants = ruling.combatants
        return ruling

    def __getitem__(self, id):
        return next(fighter for fighter in self.combatants if fighter["id"] == id)

    def lines(self, kind, actor, key="attack", **fields):
        """A roll's modifiers, by their rules' ids without the ruleset's."""
        lines = self(kind, actor, **fields).lines(key)
        return {rule.removeprefix("tempo."): value for rule, value in lines.items()}

    def odds(self, kind, actor=None, **fields):
        return self.referee.odds(kind, **self._request(actor, fields))

    def forbids(self, kind, actor=None, **fields):
        return self.referee.forbidding_rule(kind, **self._request(actor, fields))

    def refusal(self, kind, actor=None, **fields):
        return self.referee.refusal(kind, **self._request(actor, fields))

    def _request(self, actor, fields):
        envelope = {key: fields.pop(key) for key in _ENVELOPE if key in fields}
        action = {"actor": actor, **fields} if actor else fields
        return {"action": action, "combatants": self.combatants, **envelope}


def exactly(die):
    """An icepool die as fractions."""
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}
