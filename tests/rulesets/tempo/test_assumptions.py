"""Every default of ours shows as ours where it acts, can be replaced, and is in the docs."""

from pathlib import Path

import pytest

from tableref.core.model import camel
from tableref.rulesets import RULESETS
from tests.rulesets.tempo.scenes import PISTOL, Scene
from tests.support.referees import Library

TEMPO = RULESETS["tempo"]
DOCS = (Path(__file__).parents[3] / "docs" / "tempo.md").read_text(encoding="utf-8")

STRIKE = {"target": "bob", "rolls": {"attack": 18}, "answers": {"response": "NONE"}}
SHOT = {"target": "bob", "distance": 2, "rolls": {"attack": 5, "parry": 9}}
SWORD = {"weapons": [{"id": "sword", "sample": "SWORD"}]}
WARY = {"approach": "CAUTIOUS", "against": "ann"}
ZONES = [{"id": "TORSO", "kind": "BODY"}, {"id": "HEAD", "kind": "TINY"}]

# For each setting: another value, an action of Ann's that it changes, and her and Bob's fields.
CASES = {
    "testDice": ("2d10", "check", {"skill": 4}, {}, {}),
    "successLevelStep": (1, "strike", STRIKE, {}, {}),
    "ordinarySkill": (9, "search", {}, {}, {}),
    "ordinaryTraining": (1, "strike", STRIKE, SWORD, {}),
    "ordinaryPersonality": (1, "strike", STRIKE, SWORD, {}),
    "ordinaryToughness": (1, "strike", STRIKE, {}, {}),
    "fistDamage": (4, "strike", STRIKE, {}, {}),
    "damagePerSuccessLevel": (0, "strike", STRIKE, {}, {}),
    "woundPenalty": (-2, "search", {}, {"wounds": [{"count": 1}]}, {}),
    "deathMultiple": (5, "strike", STRIKE, SWORD, {"training": 1}),
    "outOfStancePenalty": (-1, "search", {}, {"stance": "OUT_OF_STANCE"}, {}),
    "zones": (ZONES, "strike", STRIKE | {"zone": "HEAD"}, {}, {}),
    "sampleDamage": ({"sword": 9}, "strike", STRIKE, SWORD, {}),
    "sampleArmor": ({"light": 1}, "strike", STRIKE, {}, {"armor": [{"sample": "LIGHT"}]}),
    "initiativeBase": (5, "start-round", {}, {}, {}),
    "initiativeDice": ("2d6+6", "start-round", {}, {}, {}),
    "tiebreakDice": ("1d6+20", "start-round", {}, {}, {}),
    "sprintDistance": (50, "move", {"pace": "SPRINT", "distance": 9}, {}, {}),
    "creepCost": (2, "move", {"pace": "CREEP", "distance": 1}, {}, {}),
    "jumpCost": (5, "move", {"pace": "JUMP", "distance": 1}, {}, {}),
    "cautiousDistance": (2, "strike", STRIKE | {"distance": 3}, {}, {"tactic": WARY}),
    "gunMeleeRange": (2.5, "shoot", SHOT, {"weapons": [PISTOL]}, {}),
    "parryIgnoresRangeBonus": (True, "shoot", SHOT, {"weapons": [PISTOL]}, {}),
    "lighting": ({"dim": -4}, "search", {"lighting": "DIM"}, {}, {}),
    "transparency": ({"veryLow": -4}, "search", {"transparency": "VERY_LOW"}, {}, {}),
    "concealment": ({"heavy": -4}, "hide", {"concealment": "HEAVY"}, {}, {}),
    "distinctness": ({"blendsIn": -1}, "hide", {"distinctness": "BLENDS_IN"}, {}, {}),
    "pitchBonus": (1, "search", {"sense": "HEARING", "distinctPitch": True}, {}, {}),
    "searchSpaceStep": (-1, "search", {"space": 4}, {}, {}),
    "searchSpaceLimit": (6, "search", {"space": 100}, {}, {}),
    "hideCost": (9, "hide", {}, {}, {}),
    "concentrationCost": (3, "search", {"concentrate": True}, {}, {}),
    "blindAttackPenalty": (-9, "strike", STRIKE, {}, {"hiding": {"threshold": 20}}),
    "attackReveals": (False, "strike", STRIKE, {"hiding": {"threshold": 20}}, {}),
    "strictTurns": (True, "start-round", {}, {}, {}),
}
# These decide only what is refused, which other tests cover.
LIMITS = ("sprintDistance", "cautiousDistance", "gunMeleeRange", "strictTurns")


@pytest.mark.parametrize("name", TEMPO.settings.model_fields)
def test_a_setting_shows_as_ours_until_a_request_replaces_it(name):
    value, kind, fields, ann, bob = CASES[camel(name)]
    rules = {rule.id for rule in TEMPO.rules.values() if rule.setting == name}
    results = []
    for settings, origin in (({}, "ASSUMED"), ({camel(name): value}, "GM")):
        scene = Scene(Library("tempo"), ann=ann, bob=bob)
        actor = None if kind == "start-round" else "ann"
        ruling = scene(kind, actor, rules={"settings": settings}, **fields)
        lines = [line for roll in ruling["rolls"] for line in roll["modifiers"]]
        shown = [*ruling["rolls"], *ruling["steps"], *lines]
        origins = {entry["origin"] for entry in shown if entry["rule"] in rules}
        assert origins == {origin}
        results.append((ruling.outcome, ruling.combatants))
    assert results[0] != results[1] or camel(name) in LIMITS


def test_the_docs_list_every_action_setting_and_table():
    names = [*TEMPO.actions, *map(camel, TEMPO.settings.model_fields), *TEMPO.tables]
    assert [name for name in names if f"`{name}`" not in DOCS] == []
