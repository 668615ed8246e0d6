"""A table's own modifiers, and their conditions."""

from fractions import Fraction

import pytest

from tests.support.custom import ANN, BOB, HITS, KNIGHT, SHOT, STRIKE, SWORD, adding, own
from tests.support.referees import chance, distribution


def test_a_modifier_is_a_line_of_the_gms(gurps):
    ruling = gurps("check", {"skill": 10}, rules=own(adding("check", 2)))
    (line,) = ruling.roll("check")["modifiers"]
    told = {name: line[name] for name in ("rule", "value", "label", "origin")}
    assert told == {"rule": "my.rule", "value": 2, "label": "Our rule", "origin": "GM"}
    assert ruling["rules"]["custom"] == ["my.rule"]
    odds = gurps.odds("check", {"skill": 10}, rules=own(adding("check", 2)))
    passes = (chance(row) for row in odds["outcomes"] if row["result"].endswith("SUCCESS"))
    assert sum(passes) == Fraction(160, 216)


@pytest.mark.parametrize(
    ("roll", "when", "ann", "action", "on"),
    [
        ("ranged", {}, {}, {}, "attack"),
        ("melee", {}, {}, {}, None),
        ("Guns", {}, {}, {}, "attack"),
        ("Огнестрел", {}, {}, {}, "attack"),
        ("Guns (Pistol)", {}, {}, {}, None),
        ("dodge", {}, {}, {}, "defense"),
        ("basic-dodge", {}, {}, {}, "defense"),
        ("attack", {"posture": "KNEELING"}, {"posture": "KNEELING"}, {}, "attack"),
        ("damage", {"posture": "KNEELING"}, {"posture": "KNEELING"}, {}, "damage"),
        ("defense", {"posture": "KNEELING"}, {"posture": "KNEELING"}, {}, None),
        ("attack", {"maneuver": "ATTACK"}, {}, {}, "attack"),
        ("attack", {"maneuver": "ATTACK"}, {}, {"maneuver": "MOVE_AND_ATTACK"}, None),
        ("attack", {"trait": "FIT"}, {"traits": [{"name": "FIT"}]}, {}, "attack"),
        ("attack", {"trait": "FIT"}, {"effects": [{"id": "fit"}]}, {}, "attack"),
        ("attack", {"trait": "FIT"}, {}, {}, None),
        ("attack", {"skill": "guns"}, {}, {}, "attack"),
        ("damage", {"skill": "Guns (Rifle)"}, {}, {}, "damage"),
        ("damage", {"skill": "Bow"}, {}, {}, None),
        ("defense", {"skill": "Guns"}, {}, {}, None),
        ("attack", {"location": "ARM"}, {}, {"location": "LEFT_ARM"}, "attack"),
        ("defense", {"location": "left arm"}, {}, {"location": "LEFT_ARM"}, "defense"),
        ("damage", {"location": "RIGHT_ARM"}, {}, {"location": "LEFT_ARM"}, None),
        ("attack", {"within": "3 m"}, {}, {"distance": "3 m"}, "attack"),
        ("dodge", {"within": "3 m"}, {}, {"distance": "3 m"}, "defense"),
        ("damage", {"beyond": "3 m"}, {}, {"distance": "3 m"}, None),
        ("damage", {"beyond": "3 m", "within": 4}, {}, {"distance": "12 ft"}, "damage"),
        ("attack", {"beyond": 1, "posture": "LYING"}, {}, {}, None),
    ],
)
def test_which_rolls_of_a_shot_get_it(rule, roll, when, ann, action, on):
    rules = own(adding(roll, **when))
    ruling = rule("shoot", SHOT | action, [ANN | ann, BOB], HITS, rules=rules)
    modified = [key.partition(".")[0] for key in ruling.roll_keys if "my.rule" in ruling.lines(key)]
    assert modified == ([on] if on else [])


def test_a_parry_goes_by_the_defenders_weapon_and_changes_the_choice(gurps):
    bob = BOB | {"weapons": [SWORD | {"skillName": "Rapier", "skill": 8}]}
    rules = own(
        adding("parry", 2, skill="Rapier", within=1), adding("parry", 5, "my.b", skill="Broadsword")
    )
    ruling = gurps("strike", STRIKE, [KNIGHT, bob], {"attack": 8}, rules=rules, prompts="ASK")
    scores = {option["id"]: option["score"] for option in ruling["prompt"]["options"]}
    assert (scores["PARRY"], scores["DODGE"]) == (3 + 4 + 2, 8)


def test_odds_follow_damage_to_a_random_location(rule):
    """The skull is 4 in 216. There the point of damage becomes 6, meets DR 2, and is quadrupled."""
    ann = {"id": "ann", "weapons": [{"id": "gun", "skill": 14, "damage": "1 pi"}]}
    rules = own(adding("damage", 5, location="SKULL", beyond=1))
    odds = rule.odds("shoot", SHOT | {"location": "RANDOM"}, [ann, BOB], HITS, rules=rules)
    assert distribution(odds["injury"])[16] == Fraction(4, 216)


def test_odds_tell_left_from_right(rule):
    """A hand is 15 on 3d, and either one as likely. 3 points do not cripple it."""
    ann = {"id": "ann", "weapons": [{"id": "gun", "skill": 14, "damage": "1 pi"}]}
    rules = own(adding("damage", 2, location="LEFT_HAND"))
    odds = rule.odds("shoot", SHOT | {"location": "RANDOM"}, [ann, BOB], HITS, rules=rules)
    assert distribution(odds["injury"])[3] == Fraction(5, 216)


def test_a_skill_of_ones_own(rule):
    ann = {"id": "ann", "skills": [{"name": "Basket Weaving", "level": 11}]}
    rules = own(adding("Basket Weaving"), adding("check", 2, "my.b", skill="basket weaving"))
    ruling = rule("check", {"actor": "ann", "skill": "Basket Weaving"}, [ann], rules=rules)
    assert ruling.lines("check") == {"my.rule": 1, "my.b": 2}


def test_nothing_is_read_unless_a_rule_asks(rule, monkeypatch):
    monkeypatch.setattr("tableref.core.custom.modifiers.situation_of", None)
    monkeypatch.setattr("tableref.core.custom.situation.situation_of", None)
    ruling = rule("shoot", SHOT, [ANN, BOB], HITS, rules=own(adding("damage", posture="STANDING")))
    assert ruling.lines("damage") == {"my.rule": 1}


GUNNER = {
    "id": "ann",
    "weapons": [{"id": "gun", "damage": 4, "effectiveRange": 50, "dispersion": 3}],
}


@pytest.mark.parametrize(
    ("kind", "roll", "when", "action", "counts"),
    [
        ("shoot", "ranged", {"beyond": 10, "within": "20 m"}, {"distance": 20}, True),
        ("shoot", "ranged", {"beyond": 20}, {"distance": 20}, False),
        ("shoot", "attack", {"skill": "Стрельба", "pace": "STILL"}, {"distance": 20}, True),
        ("shoot", "shooting", {"zone": "HEAD"}, {"distance": 20, "zone": "HEAD"}, True),
        ("strike", "attack", {"within": 1, "zone": "TORSO"}, {}, True),
        ("strike", "melee", {"within": "50 cm"}, {"distance": 0.5}, True),
        ("strike", "melee", {"stance": "AFTER_COMBO"}, {}, False),
    ],
)
def test_tempo(rule_tempo, kind, roll, when, action, counts):
    rules = own(adding(roll, **when))
    ruling = rule_tempo(kind, STRIKE | action, [GUNNER, {"id": "bob"}], rules=rules)
    assert ("my.rule" in ruling.lines("attack")) is counts


def test_tempo_direct_damage_knows_its_zone(tempo):
    action = {"target": "bob", "damage": "1d6", "zone": "HEAD"}
    ruling = tempo("damage", action, [{"id": "bob"}], rules=own(adding("damage", 2, zone="HEAD")))
    assert ruling.lines("damage") == {"my.rule": 2}
