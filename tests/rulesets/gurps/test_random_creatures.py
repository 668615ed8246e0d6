"""Seeded fights between random creatures, and the nights after them."""

from collections import Counter
from random import Random

import tableref
from tableref.rulesets.gurps.ruleset import GURPS
from tests.rulesets.gurps.scenes.creatures import DAMAGES, creature, rider
from tests.rulesets.gurps.test_random_fights import candidates
from tests.support.properties import as_returned, assert_sound, resolved

EVENINGS = 15
STEPS = 25
TREATMENTS = ["BANDAGE", "FIRST_AID", "RESUSCITATION", "SURGERY", "MEDICAL_CARE", "ANTIDOTE"]


def unusual(rng, combatants):
    """What only such creatures do, or have done to them."""
    me, them = rng.sample([who["id"] for who in combatants], 2)
    me = next((who["id"] for who in combatants if who["place"] and who["place"]["acting"]), me)
    on = {"actor": me, "target": them}
    dark = {"darkness": rng.choice([0, 0, 5, 10])}
    switch = rng.choice(["berserk", "invisibility", "insubstantiality"])
    return rng.sample(
        [
            ("strike", {**on, **dark, "weapon": "claw", "location": "RANDOM"}),
            ("strike", {**on, "weapon": "claw", "mightyBlows": rng.random() < 0.2}),
            ("shoot", {**on, **dark, "weapon": "breath", "distance": 3}),
            ("damage", {"target": them, "damage": rng.choice(DAMAGES), "riders": [rider(rng)]}),
            ("fright-check", {"targets": [them], "monster": rng.choice([0, -10]), "alone": True}),
            ("move", {"actor": me, "medium": "AIR", "forward": 4, "height": 3}),
            ("ready", {"actor": me, "putOut": rng.choice([me, them])}),
            ("break-free", {"actor": me, "target": me}),
            ("choose-maneuver", {"actor": me, "maneuver": "READY", "switch": switch}),
            ("choose-maneuver", {"actor": me, "maneuver": "CONCENTRATE", "switch": switch}),
        ],
        rng.choice([0, 1, 3]),
    )


def assert_invariants(before, ruling):
    assert sum(bool(who["place"] and who["place"]["acting"]) for who in ruling["combatants"]) <= 1
    for old, who in zip(before, ruling["combatants"], strict=True):
        assert who["currentHp"] <= who["hp"]
        assert -who["fp"] <= who["currentFp"] <= who["fp"]
        if "DEAD" in old["conditions"]:
            assert "DEAD" in who["conditions"]
            assert who["currentHp"] <= old["currentHp"]
            assert who["currentFp"] == old["currentFp"], "the dead neither tire nor rest"
            rolled = {r["key"] for r in ruling["rolls"] if r["who"] == who["id"] and r["under"]}
            assert rolled <= {"check", "opposition"}, "the dead roll only what the GM asks for"
    for roll in ruling["rolls"]:
        lines = [(line["rule"], line["label"]) for line in roll["modifiers"] if line["value"]]
        assert len(lines) == len(set(lines)), ("nothing counts twice", roll["key"], lines)


class Evening:
    def __init__(self, seed):
        self.seed, self.rng, self.taken = seed, Random(seed), []
        self.combatants = as_returned("gurps", [creature(self.rng, id) for id in "abc"])
        self.rules = {
            "preset": "HOUSE" if seed % 3 else "BOOK",
            "settings": {"bleeding": seed % 2 > 0},
        }

    def must(self, kind, action):
        self.request = {
            "action": action,
            "combatants": self.combatants,
            "dice": {"seed": f"{self.seed}.{len(self.taken)}"},
            "rules": self.rules,
            "lang": self.rng.choice(["en", "ru"]),
        }
        self.kind = kind
        ruling = resolved("gurps", kind, self.request)
        assert_sound("gurps", self.request, ruling)
        assert_invariants(self.combatants, ruling)
        self.combatants = ruling["combatants"]
        self.taken.append(kind)

    def may(self, kind, action):
        try:
            self.must(kind, action)
        except tableref.Refusal as refusal:
            if kind == "end-turn" or (
                refusal.code.status == 422 and refusal.rule not in GURPS.rules
            ):
                raise
            return False
        return True

    def fight(self):
        self.must("start-combat", {})
        for _ in range(STEPS):
            usual = candidates(self.rng, self.combatants, ordered=True)
            any(self.may(*one) for one in (*unusual(self.rng, self.combatants), *usual))
        self.must("end-combat", {"seconds": 12})

    def night(self):
        for span in ({"seconds": 20}, {"minutes": 10}, {"hours": 8}, {"days": 2}):
            try:
                self.must("pass-time", span)
            except tableref.Refusal as refusal:
                # Agony that never ends, in a body that regenerates, comes due every minute.
                if refusal.code is not tableref.Code.LIMIT_REACHED or "days" not in span:
                    raise
            healer, patient = self.rng.sample("abc", 2)
            treatment = self.rng.choice(TREATMENTS)
            self.may("first-aid", {"actor": healer, "target": patient, "treatment": treatment})
            self.may(self.rng.choice(["wake-up", "mortal-wound"]), {"target": patient})


def test_random_creatures_fight_and_recover_with_every_invariant_kept():
    taken = Counter()
    for seed in range(EVENINGS):
        evening = Evening(seed)
        evening.fight()
        evening.night()
        taken.update(evening.taken)
    assert {"strike", "shoot", "fright-check", "first-aid", "wake-up"} <= set(taken)
