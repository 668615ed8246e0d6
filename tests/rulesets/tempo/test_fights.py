"""Seeded fights of random actions, held to what must always be true."""

import random
from collections import Counter

import pytest

import tableref
from tableref.rulesets import RULESETS
from tests.rulesets.tempo.scenes import KNIFE, PISTOL, SMG
from tests.support.properties import (
    as_returned,
    assert_odds_sound,
    assert_sound,
    resolved,
)

BATCHES, FIGHTS, LONGEST = 2, 100, 30
ZONES = ["TORSO", "TORSO", "HEAD", "EYE", "RIGHT_ARM", "LEFT_LEG"]
PACES = ["CREEP", "WALK", "RUN", "SPRINT", "JUMP", "ROLL"]
CONCEALMENTS = ["NONE", "NONE", "SLIGHT", "PARTIAL", "HEAVY"]
AWARENESS = [None, "DETECTED", "UNDETECTED", "EXPECTED", "RIGHT_SECTOR", "WRONG_SECTOR"]
CONDITIONS = ["FIGHTING", "LOST_HEART", "COLLAPSED", "DEAD"]
DEEDS = ["MOVE", "STRIKE", "SHOOT", "SUPPRESS", "RELOAD", "SEARCH", "ACT"]


def fighter(rng, id):
    guns = [PISTOL | {"spare": 10, "optics": 1}, SMG | {"spare": 40, "limbs": ["LEFT_ARM"]}]
    return {
        "id": id,
        "melee": rng.choice([None, 6, 9]),
        "shooting": rng.choice([None, 6, 9]),
        "training": rng.choice([None, 5]),
        "personality": rng.choice([None, 6]),
        "scale": rng.choice([0, 0, 0, 1, -1]),
        "weapons": rng.sample([KNIFE, *guns], rng.randint(0, 3)),
        "armor": rng.choice([[], [{"sample": "LIGHT", "zones": ["TORSO"]}]]),
    }


def choose(rng, me, foes):
    """An action for a fighter. It may well be illegal."""
    foe, pick = rng.choice(foes), rng.choice
    meters, light = pick([1, 3, 8, 30, 120]), pick(["NORMAL", "NORMAL", "DIM"])
    sector = [{"id": id} for id in rng.sample(foes, rng.randint(1, len(foes)))]
    steps = [{"action": pick(["STRIKE", "SHOOT", "MOVE", "ACT"])} for _ in range(pick([2, 3]))]
    options = {
        "strike": {"target": foe, "zone": pick(ZONES), "lighting": light},
        "shoot": {
            "target": foe,
            "distance": meters,
            "bullets": pick([1, 1, 9]),
            "zone": pick(ZONES),
        },
        "suppress": {"targets": sector, "distance": meters, "sector": pick([1, 3, 7])},
        "move": {"distance": pick([0, 3, 9]), "pace": pick(PACES), "passing": [foe]},
        "combo": {"target": foe, "steps": steps},
        "simultaneous": {"actions": [pick(DEEDS), pick(DEEDS)]},
        "set-tactic": {"against": foe, "approach": pick(["CAUTIOUS", "AGGRESSIVE"])},
        "compensate": {"target": pick([None, foe])},
        "aim": {"target": foe, "steps": pick([1, 2])},
        "lead": {"target": foe},
        "reload": {"steps": pick([None, 1])},
        "hide": {"concealment": pick(CONCEALMENTS), "invert": pick([True, False])},
        "search": {"target": foe, "lighting": light, "space": pick([0.5, 1, 3])},
        "concentrate": {"stop": pick([True, False])},
        "act": {"cost": 4, "skill": pick([None, 5]), "leavesStance": pick([True, False])},
        "pass": {"ip": pick([None, 2])},
    }
    kind = pick([*options, "strike", "strike", "shoot", "shoot", "suppress"])
    if me["combo"] and rng.random() < 0.9:
        step = me["combo"][0]
        kind = step["action"].lower()
        if step["target"]:
            options[kind] |= {"target": step["target"], "zone": step["zone"]}
    elif me["simultaneous"]:
        kind = pick([*me["simultaneous"]["left"] * 3, "pass"]).lower()
    return kind, {"actor": me["id"], **options[kind]}


def interlude(rng, ids):
    """Something that the GM does out of turn."""
    one, other = rng.sample(ids, 2)
    return rng.choice(
        [
            ("damage", {"target": one, "damage": "1d", "zone": rng.choice(ZONES)}),
            ("free-attack", {"actor": one, "target": other}),
            ("reset-hiding", {}),
            ("check", {"actor": one, "skill": "attention"}),
            ("contest", {"actor": one, "opponent": other, "skill": 5, "opponentSkill": "melee"}),
        ]
    )


def answered(rng, kind, request):
    """The ruling, after a random answer to each prompt."""
    while (ruling := resolved("tempo", kind, request))["status"] == "AWAITING":
        prompt = ruling["prompt"]
        request["answers"].append(
            {"key": prompt["key"], "option": rng.choice(prompt["options"])["id"]}
        )
    return ruling


def rounds_held(who):
    return sum(
        (w["spare"] or 0) + (w["capacity"] or 0 if w["loaded"] is None else w["loaded"])
        for w in who["weapons"]
    )


def assert_invariants(kind, action, before, ruling):
    outcome, after = ruling["outcome"], ruling["combatants"]
    new_wounds = 0
    for old, new in zip(before, after, strict=True):
        was, now = (sum(each["count"] for each in who["wounds"]) for who in (old, new))
        new_wounds += now - was
        assert now >= was
        assert CONDITIONS.index(new["condition"]) >= CONDITIONS.index(old["condition"])
        within = now <= min(new["training"] or 3, new["personality"] or 3)
        assert (new["condition"] == "FIGHTING") == within
        assert rounds_held(new) <= rounds_held(old)
        assert not (new["combo"] and new["simultaneous"])
        assert new["lastTarget"] or not (new["aim"] or new["lead"])
        if kind in ("start-round", "end-combat"):
            continue
        paid = old["ip"] - new["ip"]
        if old["id"] == action.get("actor"):
            assert paid == outcome.get("cost", 0)
            assert old["ip"] > 0 or old["simultaneous"] or not paid
            if kind != "reload":
                assert rounds_held(old) - rounds_held(new) == outcome.get("bullets", 0)
        elif paid:
            [actor] = [who for who in before if who["id"] == action["actor"]]
            assert paid in (1, 3)
            begun_with = actor["ip"] + (actor["simultaneous"] or {}).get("paid", 0)
            assert abs(old["ip"] - begun_with) <= 3
    assert new_wounds == outcome.get("wounds", 0)
    assert outcome.get("hitCount", 0) <= outcome.get("bullets", 0)


def fight(seed, played):
    rng = random.Random(seed)
    ids = list("abc"[: rng.randint(2, 3)])
    combatants = as_returned("tempo", [fighter(rng, id) for id in ids])
    ambush = {"attackers": ["a"], "awareness": rng.choice(AWARENESS), "vantage": True}
    due, refusals, turn = None, 0, 0
    while True:
        over = turn >= LONGEST or sum(who["condition"] == "FIGHTING" for who in combatants) < 2
        if over:
            kind, action = "end-combat", {}
        elif due is None:
            kind, action = "start-round", {} if turn or seed % 2 else {"ambush": ambush}
        elif rng.random() < 0.05:
            kind, action = interlude(rng, ids)
        else:
            kind, action = choose(rng, combatants[ids.index(due)], [id for id in ids if id != due])
        request = {
            "combatants": combatants,
            "action": action,
            "dice": {"seed": f"{seed}.{turn}"},
            "rules": {"settings": {"strictTurns": True}},
            "prompts": "ASK",
            "answers": [],
            "lang": rng.choice(["en", "ru"]),
        }
        try:
            ruling = answered(rng, kind, request)
        except tableref.Refusal as refusal:
            code, rule = refusal.code, refusal.rule
            ruling = None
        if ruling is None:
            refusals += 1
            assert (code, rule in RULESETS["tempo"].rules) == (tableref.Code.ILLEGAL_ACTION, True)
            assert refusals < 100, "The fighter who is due has no legal action"
            continue
        assert_sound("tempo", request, ruling)
        assert_invariants(kind, action, combatants, ruling)
        if rng.random() < 0.03:
            assert_odds_sound("tempo", kind, request, seeds=1)
        played[kind] += 1
        if over:
            return
        combatants, due = ruling["combatants"], ruling["outcome"].get("next", due)
        refusals, turn = 0, turn + 1


@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_fights_end_with_no_error_and_no_broken_invariant(batch):
    played = Counter()
    for seed in range(batch * FIGHTS, (batch + 1) * FIGHTS):
        fight(seed, played)
    assert set(played) == set(RULESETS["tempo"].actions) - {"edit-effects"}
