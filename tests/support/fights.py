"""A GURPS fight whose combatants are chained from one call to the next."""

from tableref.rulesets import RULESETS
from tests.support.referees import Library

SWORD = {"id": "sword", "skill": 14, "damage": "sw+1 cut", "reach": 1}
SHIELD = {"id": "shield", "skill": 12, "db": 2}
PISTOL = {"id": "pistol", "skill": 13, "damage": "1d pi", "acc": 2, "shots": "8+1(3)", "bulk": -2}
MISS = {"attack": 16}
DOUBLE = "ALL_OUT_ATTACK_DOUBLE"


def skills(**levels):
    return {"skills": [{"name": n.replace("_", "-"), "level": v} for n, v in levels.items()]}


def traits(*names):
    return {"traits": [{"name": name} for name in names]}


class Fight:
    """Ann, Bob and any others. Unless told otherwise, Ann acts, and on Bob."""

    def __init__(self, ann=None, bob=None, *others, off=None, referee=None):
        self.combatants = [{"id": "ann", **(ann or {})}, {"id": "bob", **(bob or {})}, *others]
        self.rules = {"off": [off] if off else []}
        self.referee = referee or Library("gurps")

    def __getitem__(self, id):
        return next(who for who in self.combatants if who["id"] == id)

    def __call__(self, kind, rolls=None, answers=None, **action):
        ruling = self.referee(kind, **self._request(kind, action, rolls, answers))
        self.combatants = ruling.combatants
        return ruling

    def forbids(self, kind, rolls=None, answers=None, **action):
        return self.referee.forbidding_rule(kind, **self._request(kind, action, rolls, answers))

    def defenses(self, kind="strike", **action):
        """The options that a hit would put to its target, with their scores, less those for FP."""
        request = self._request(kind, action, {"attack": 7}, None)
        options = self.referee(kind, **request, prompts="ASK")["prompt"]["options"]
        skipped = ("NONE", "FEVERISH", "RAPID_RECOVERY")
        return {one["id"]: one["score"] for one in options if not one["id"].startswith(skipped)}

    def start(self):
        self("start-combat", first="ann")
        return self

    def next_round(self):
        for _ in self.combatants:
            self("end-turn")

    def _request(self, kind, action, rolls, answers):
        fields = RULESETS["gurps"].actions[kind].action.model_fields
        actor = action.get("actor", "ann")
        usual = {"actor": actor, "target": "ann" if actor == "bob" else "bob", "distance": 2}
        needed = {k: v for k, v in usual.items() if k in fields and fields[k].is_required()}
        return {
            "action": {**needed, **action},
            "combatants": self.combatants,
            "rolls": rolls,
            "answers": answers,
            "rules": self.rules,
        }
