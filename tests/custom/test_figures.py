"""Another figure for a book or house line."""

import json
from fractions import Fraction

import pytest

import tableref
from tableref.rulesets import RULESETS
from tests.support.custom import ANN, BOB, HITS, KNIGHT, SHOT, STRIKE, figure, own
from tests.support.referees import chance

LASER = SHOT | {"laserSight": True}


@pytest.mark.parametrize("value", [2, 0])
def test_the_old_line_stays_as_overridden(gurps, value):
    ruling = gurps("shoot", LASER, [ANN, BOB], HITS, rules=own(figure("gurps.laser-sight", value)))
    old, new = ruling.roll("attack")["modifiers"][-2:]
    assert (old["rule"], old["value"], old["overriddenValue"]) == ("gurps.laser-sight", 0, 1)
    assert (old["overriddenBy"], new["rule"], new["origin"]) == ("my.figure", "my.figure", "GM")
    assert ruling.roll("attack")["score"] == 14 + value


def test_no_line_gets_no_figure(rule):
    ruling = rule("shoot", SHOT, [ANN, BOB], HITS, rules=own(figure("gurps.laser-sight", 2)))
    assert ruling.roll("attack")["score"] == 14


def test_odds_follow_it(rule):
    odds = rule.odds("shoot", LASER, [ANN, BOB], rules=own(figure("gurps.laser-sight", -4)))
    assert chance(odds["hit"]) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("given", "score"),
    [
        ([], 9),
        ([(-8, None)], 6),
        ([(-1, None)], 9),
        ([(0, None)], 14),
        ([(0, 9)], 10),
        ([(12, 9), (-1, -4)], 12),
    ],
)
def test_a_rule_with_a_modifier_and_a_cap(rule, given, score):
    rules = own(
        *(figure("gurps.move-and-attack", v, f"my.{v}".replace("-", "m"), was=w) for v, w in given)
    )
    ruling = rule("strike", STRIKE | {"maneuver": "MOVE_AND_ATTACK"}, [KNIGHT, BOB], rules=rules)
    assert ruling.roll("attack")["score"] == score


def test_for_a_cap_alone_it_is_the_limit(rule):
    ann = {"id": "ann", "attributes": [{"name": "Fright Check", "level": 18}]}
    rules = own(figure("gurps.rule-of-14", 15))
    ruling = rule("check", {"actor": "ann", "skill": "Fright Check"}, [ann], rules=rules)
    assert ruling.roll("check")["score"] == 15


def test_was_picks_one_of_a_rules_lines_and_criticals_still_go_without_it(rule):
    rules = own(figure("gurps.telegraphic-attack", 3, was=4))
    rolls = {"attack": 6, "defense": 16}
    ruling = rule("strike", STRIKE | {"telegraphic": True}, [KNIGHT, BOB], rolls, rules=rules)
    assert (ruling.roll("attack")["score"], ruling.outcome["attack"]) == (17, "SUCCESS")
    assert ruling.lines("defense.bob") == {"gurps.telegraphic-attack": 2}


@pytest.mark.parametrize(
    ("traits", "more", "score"),
    [([], {}, 10), (["TRAINED_BY_A_MASTER"], {}, 12), ([], {"flurryOfBlows": True}, 12)],
)
def test_a_figure_for_each_size_of_a_line_and_what_halves_it(rule, traits, more, score):
    ann = KNIGHT | {"traits": [{"name": name} for name in traits]}
    rules = own(
        figure("gurps.rapid-strike", -4, was=-6), figure("gurps.rapid-strike", -2, "my.b", was=-3)
    )
    ruling = rule("strike", STRIKE | {"rapidStrike": True} | more, [ann, BOB], rules=rules)
    assert ruling.roll("attack")["score"] == score


@pytest.mark.parametrize(("level", "score"), [(None, 12), ("AMBIDEXTERITY", 14)])
def test_a_trait_that_removes_a_line_still_does(rule, level, score):
    ann = ANN | {"traits": [{"name": level}] if level else []}
    rules = own(figure("gurps.off-hand", -2))
    ruling = rule("shoot", SHOT | {"offHand": True}, [ann, BOB], rules=rules)
    assert ruling.roll("attack")["score"] == score


@pytest.mark.parametrize(
    ("value", "was", "score"), [(0, None, 14), (-2, None, 12), (-4, -6, 11), (-1, -3, 13)]
)
def test_it_is_also_for_a_line_that_a_trait_makes_smaller(rule, value, was, score):
    """A Heroic Archer draws at -3, where others do at -6."""
    bow = {"id": "bow", "skill": 14, "skillName": "Bow", "damage": "1d imp"}
    ann = {"id": "ann", "weapons": [bow], "traits": [{"name": "HEROIC_ARCHER"}]}
    rules = own(figure("gurps.quick-shooting", value, was=was))
    ruling = rule("shoot", SHOT | {"quickShooting": True}, [ann, BOB], rules=rules)
    assert ruling.roll("draw-bow")["score"] == score


def test_a_traits_line_gets_it_before_dodge_is_halved(rule):
    bob = BOB | {"currentHp": 20, "traits": [{"name": "COMBAT_REFLEXES"}]}
    rules = own(figure("gurps.combat-reflexes", 4, was=1))
    assert rule("shoot", SHOT, [ANN, bob], HITS, rules=rules).roll("defense.bob")["score"] == 6


def test_the_options_of_a_defense_have_it(rule):
    rules = own(figure("gurps.retreat", 2, was=3))
    ruling = rule("strike", STRIKE, [KNIGHT, BOB], {"attack": 8}, rules=rules, prompts="ASK")
    scores = {option["id"]: option["score"] for option in ruling["prompt"]["options"]}
    assert scores["RETREATING_DODGE"] == 10
    assert scores["RETREATING_PARRY"] == scores["PARRY"] + 1


@pytest.mark.parametrize("cited", ["house.crouch-kneel-target", "gurps.target-posture"])
def test_a_line_that_a_house_rule_changed(rule, cited):
    bob = BOB | {"posture": "KNEELING"}
    ruling = rule("shoot", SHOT, [ANN, bob], rules=own(figure(cited, -5)))
    assert ruling.roll("attack")["score"] == 9


def test_a_line_that_another_rule_makes(rule):
    ann = ANN | {"traits": [{"name": "NIGHT_VISION", "level": 2}]}
    rules = own(figure("gurps.night-vision", 1))
    ruling = rule("shoot", SHOT | {"darkness": 5}, [ann, BOB], rules=rules)
    assert ruling.roll("attack")["score"] == 10


def test_tempo(tempo):
    action = STRIKE | {"zone": "LEFT_ARM"}
    ruling = tempo(
        "strike",
        action,
        [{"id": "ann"}, {"id": "bob"}],
        rules=own(figure("tempo.called-attack", -1)),
    )
    assert ruling.lines("attack")["my.figure"] == -1


def _examples(ruleset):
    yield from ((id, kind.example) for id, kind in ruleset.actions.items())
    examples = (rule.example for rule in ruleset.rules.values() if rule.example)
    yield from ((example.kind, example.request) for example in examples)


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_line_of_every_example_can_be_given_a_figure(ruleset):
    def first_roll_with(kind, request, id):
        rolls = tableref.resolve(ruleset.id, kind, request).rolls
        return [line for roll in rolls for line in roll.modifiers if id in (None, line.rule)]

    tried = set()
    for kind, example in _examples(ruleset):
        request = {**example, "dice": {"seed": "s", **example.get("dice", {})}}
        for line in first_roll_with(kind, request, None):
            if line.origin == "GM" or line.overridden_by or line.rule in tried:
                continue
            tried.add(line.rule)
            was = line.value if line.cap is None else line.cap
            rules = {**example.get("rules", {}), **own(figure(line.rule, was + 1 or 1, was=was))}
            assert first_roll_with(kind, request | {"rules": rules}, "my.figure"), line.rule
    assert len(tried) > 8


@pytest.mark.parametrize(
    ("ruleset", "table", "cited", "was", "key", "column"),
    [
        ("gurps", "ranged-modifiers", "gurps.laser-sight", None, "LASER_SIGHT", "modifier"),
        ("gurps", "melee-modifiers", "gurps.wild-swing", None, "WILD_SWING", "modifier"),
        ("gurps", "hit-locations", "gurps.hit-location", -7, "SKULL", "toHit"),
        ("gurps", "target-posture", "gurps.target-posture", None, "KNEELING", "torso"),
        ("tempo", "lighting", "tempo.lighting", -6, "DIM", "modifier"),
    ],
)
def test_tables_show_it(client, ruleset, table, cited, was, key, column):
    custom = {"custom": json.dumps([figure(cited, -20, was=was)])}
    path = f"/v1/{ruleset}/tables/{table}"
    shown = client.get(path, params=custom).json()
    place = [one["id"] for one in shown["columns"]].index(column)
    (row,) = (row for row in shown["rows"] if row["cells"][0] == key)
    assert (row["cells"][place], row["rule"], row["origin"]) == (-20, "my.figure", "GM")
    result = client.get(f"{path}/lookup", params=custom | {"value": key}).json()["result"]
    assert (result[column] if isinstance(result, dict) else result) == -20


def test_it_goes_with_own_rows_for_the_same_table(client, rule):
    rows = [["SKULL", "Skull", 3, 4, -6, -9, 2]]
    custom = [
        {"id": "my.rows", "title": "Rows", "table": "hit-locations", "rows": rows},
        figure("gurps.chinks", -5),
    ]
    shown = client.get("/v1/gurps/tables/hit-locations", params={"custom": json.dumps(custom)})
    (skull,) = (row["cells"] for row in shown.json()["rows"] if row["cells"][0] == "SKULL")
    assert skull[4:6] == [-6, -5]
    action = SHOT | {"location": "SKULL", "chinks": True}
    assert rule("shoot", action, [ANN, BOB], rules=own(*custom)).roll("attack")["score"] == 9
