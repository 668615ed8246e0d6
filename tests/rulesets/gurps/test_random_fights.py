"""Seeded fights of random actions. A refusal is fine; an error or a broken invariant is not."""

from collections import Counter
from random import Random

import pytest

import tableref
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Maneuver
from tests.support.fights import PISTOL, SHIELD, SWORD, skills, traits
from tests.support.properties import as_returned, assert_sound

FIGHTS = 200
STEPS = 30

ARSENAL = [
    SWORD,
    SHIELD,
    PISTOL,
    {**PISTOL, "id": "spare", "readiness": "STOWED", "loaded": 1},
    {"id": "smg", "skill": 12, "damage": "2d pi", "rof": 10, "shots": "30(1)", "rcl": 2},
    {"id": "pole", "skill": 13, "damage": "sw+3 cut", "reach": "1,2", "st": "11‡", "parry": "0U"},
    {"id": "dart", "skill": 12, "damage": "thr imp", "followUp": "1d tox", "shots": "T"},
    {"id": "grenade", "skill": 11, "damage": "2d cr ex [1d]", "shots": "T", "fuse": 2},
]
TRAITS = ["COMBAT_REFLEXES", "EXTRA_ATTACK", "WEAPON_MASTER", "LOW_PAIN_THRESHOLD"]
LOCATIONS = ["TORSO", "RANDOM", "RANDOM", "ARM", "LEG", "HAND", "SKULL", "NECK"]
SELDOM_LEGAL = [
    "takedown",
    "pin",
    "use-hold",
    "break-free",
    "let-go",
    "shoot",
    "reload",
    "suppression-attack",
]
ANSWERS = ["RETREATING_DODGE", "DODGE_AND_DROP", "ACROBATIC_DODGE", "PARRY", "BLOCK", "NONE"]


def fighter(rng, id):
    return {
        "id": id,
        "st": rng.randint(8, 16),
        "dx": rng.randint(10, 13),
        "posture": rng.choice(["STANDING"] * 6 + list(Posture)),
        "weapons": rng.sample(ARSENAL, rng.choice([0, 1, 2, 3])),
        **skills(Judo=13, Acrobatics=12, Fast_Draw=12),
        **traits(*rng.sample(TRAITS, rng.randint(0, 2))),
    }


def declarations(rng, combatants, actor):
    """One of each kind of action, by this actor."""
    foe = rng.choice([who for who in combatants if who["id"] != actor["id"]])
    me, them = actor["id"], foe["id"]
    weapon, theirs = (rng.choice(who["weapons"] or [SWORD])["id"] for who in (actor, foe))
    maneuver = {"maneuver": rng.choice(list(Maneuver))} if rng.random() < 0.3 else {}
    own = {"actor": me, **maneuver}
    on = {"actor": me, "target": them}
    blow = {**on, **maneuver, "rapidStrike": rng.random() < 0.1}
    shot = {"weapon": weapon, "distance": rng.randint(1, 6)}
    location = {"location": rng.choice(LOCATIONS)}
    near = [{"target": who["id"], "distance": rng.randint(1, 6)} for who in (actor, foe)]
    waiter = next((who["id"] for who in combatants if who["wait"]), me)
    gunner = next((who["id"] for who in combatants if who["suppression"]), them)
    return {
        "strike": {**blow, **location, **rng.choice([{}, {"unarmed": "KICK"}, {"deceptive": 1}])},
        "strike-weapon": {**blow, "toBreak": rng.random() < 0.5},
        "grapple": {**blow, "location": rng.choice(["TORSO", "NECK"])},
        "slam": {**blow, "velocity": 5},
        **dict.fromkeys(("feint", "sweep", "takedown", "pin", "use-hold", "break-free"), blow),
        **dict.fromkeys(("aim", "evaluate", "let-go"), on),
        "shoot": {**blow, **shot, **location, "shots": rng.choice([1, 1, 3])},
        "throw": {**blow, **shot},
        "attack-area": {**own, **shot},
        "quick-shot": {"actor": me, "attacks": [{"target": them, **shot}] * 2},
        "suppress": {"actor": me, "weapon": weapon, "targets": near[1:]},
        "suppression-attack": {"actor": gunner, "target": me, "distance": 5},
        "move": {**own, "forward": rng.randint(0, 2), "posture": rng.choice([None, *Posture])},
        "change-posture": {"actor": me, "posture": rng.choice(list(Posture))},
        "choose-maneuver": {"actor": me, "maneuver": rng.choice(list(Maneuver))},
        "wait": {**own, "forward": rng.randint(0, 1)},
        "trigger-wait": {"actor": waiter},
        **{kind: {**own, "weapon": weapon} for kind in ("ready", "reload", "fast-draw")},
        "cascading-waits": {"waiters": [{"who": me}, {"who": them}]},
        "who-draws-first": {
            "fighter": {"who": me, "weapon": weapon},
            "opponent": {"who": them, "weapon": theirs},
        },
        "surprise": {"side": {"members": [me]}, "opponents": {"members": [them]}},
        "ambush": {"ambushers": [me], "victims": [them], "skill": 12, "victimSkill": "Per"},
        "damage": {"target": them, "damage": "2d cut", **location},
        "explode": {"damage": "2d cr ex [1d]", "targets": near},
        "stun-grenade": {"targets": near},
        "fall": {"target": them, "height": 3},
        "collide": {"striker": me, "target": them, "velocity": 5},
        "heal": {"target": them, "hp": 3},
    }


def candidates(rng, combatants, ordered):
    models = [GURPS.combatant.model_validate(who) for who in combatants] if ordered else []
    turn = GURPS.whose_turn(models)
    actor = next((who for who in combatants if who["id"] == turn), None) or rng.choice(combatants)
    declared = declarations(rng, combatants, actor)
    kinds = rng.sample(list(declared), len(declared))
    own = [k for k in kinds if GURPS.actions[k].timing != "GM_ONLY" or rng.random() < 0.2]
    if rng.random() < 0.4:  # These are seldom legal, so they get more tries.
        own = [*rng.sample(SELDOM_LEGAL, 4), *own]
    spent = actor["maneuver"] and not actor["turn"]["attacksLeft"] and not actor["wait"]
    if not (ordered and spent and rng.random() < 0.7):
        yield from ((kind, declared[kind]) for kind in own[:8])
    yield "end-turn", {} if ordered else {"actor": actor["id"]}


def assert_invariants(before, after, ordered):
    assert sum(bool(who["place"] and who["place"]["acting"]) for who in after) <= ordered
    for old, who in zip(before, after, strict=True):
        assert who["currentHp"] <= who["hp"]
        assert all(hold["by"] != who["id"] for hold in who["heldBy"])
        if "DEAD" in old["conditions"]:
            assert "DEAD" in who["conditions"]
        if {"DEAD", "UNCONSCIOUS"} & set(who["conditions"]):
            assert who["posture"] == "LYING"
            held = [weapon for weapon in who["weapons"] if weapon["readiness"] == "READY"]
            assert all(weapon["db"] for weapon in held), "only a strapped shield stays on"
        if old["place"]:
            assert who["place"]["round"] >= old["place"]["round"]


def fight(seed):
    rng = Random(seed)
    ordered = seed % 4 > 0
    rules = {"preset": "BOOK" if seed % 5 == 0 else "HOUSE"}
    combatants = as_returned("gurps", [fighter(rng, id) for id in "abc"[: 2 + seed % 3 // 2]])
    for step in range(STEPS):
        starting = ordered and not step
        for kind, action in (
            [("start-combat", {})] if starting else candidates(rng, combatants, ordered)
        ):
            request = {
                "action": action,
                "combatants": combatants,
                "dice": {"seed": f"{seed}.{step}"},
                "rules": rules,
                "lang": rng.choice(["en", "ru"]),
            }
            if "defense" in GURPS.actions[kind].questions and rng.random() < 0.2:
                request["answers"] = [{"key": "defense", "option": rng.choice(ANSWERS)}]
            if "attack" in GURPS.actions[kind].rolls and rng.random() < 0.15:
                request["dice"]["rolls"] = [{"key": "attack", "faces": [rng.choice([1, 6])] * 3}]
            try:
                ruling = tableref.to_json(tableref.resolve("gurps", kind, request))
            except tableref.Refusal as refusal:
                if kind == "end-turn" or (
                    refusal.code.status == 422 and refusal.rule not in GURPS.rules
                ):
                    raise
                continue
            assert_sound("gurps", request, ruling)
            assert_invariants(combatants, ruling["combatants"], ordered)
            combatants = ruling["combatants"]
            yield kind
            break


@pytest.fixture(scope="module")
def taken():
    return Counter(kind for seed in range(FIGHTS) for kind in fight(seed))


def test_random_fights_keep_every_invariant_and_use_every_action(taken):
    assert taken.total() == FIGHTS * STEPS
    anyone = as_returned("gurps", [{"id": "a"}, {"id": "b"}])
    assert set(declarations(Random(0), anyone, anyone[0])) <= set(taken)
