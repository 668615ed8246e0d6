"""Luck: three throws of one roll, once in a while."""

from fractions import Fraction

import pytest

from tableref.rulesets import RULESETS
from tableref.rulesets.gurps.traits import luck
from tests.support.fights import PISTOL, SWORD, traits
from tests.support.referees import Library, Refused, Ruling, chance, distribution, faces, request

referee = Library("gurps")
ANN = {"id": "ann", "weapons": [SWORD, PISTOL | {"rof": 3}], **traits("LUCK")}
BOB = {"id": "bob", "hp": 50, **traits("LUCK")}
BLOW = {"actor": "ann", "target": "bob", "weapon": "sword"}
CHECK = {"actor": "ann", "skill": 10}


def lucky(who, key, kind, action, rolls=None, combatants=(ANN, BOB), by=referee, odds=False):
    body = request(action, list(combatants), rolls)
    body["dice"]["luck"] = [{"who": who, "key": key}]
    return Ruling(by.send(kind, body, odds=odds))


def throws(*totals):
    return [face for total in totals for face in faces(total)]


def refusal(*args, **kwargs):
    with pytest.raises(Refused) as refused:
        lucky(*args, **kwargs)
    return refused.value.problem


def test_the_best_of_three_counts_and_all_are_shown(gurps):
    ruling = lucky("ann", "check", "check", CHECK, {"check": throws(15, 9, 12)}, by=gurps)
    assert (ruling.roll("check")["total"], ruling.outcome["result"]) == (9, "SUCCESS")
    assert ruling["steps"][0]["text"] == (
        "Luck: the throws are 15 (5, 5, 5), 9 (3, 3, 3), 12 (4, 4, 4), and 9 counts."
    )


@pytest.mark.parametrize(
    ("who", "key", "given", "kept"),
    [
        ("ann", "attack", throws(9, 12, 6), 6),
        ("bob", "attack", throws(9, 12, 6), 12),
        ("bob", "defense", throws(9, 12, 15), 9),
        ("ann", "damage", [2, 6, 1], 7),
        ("bob", "damage", [2, 6, 1], 2),
    ],
)
def test_each_gets_the_throw_that_suits_them(who, key, given, kept):
    ruling = lucky(who, key, "strike", BLOW, {"attack": 10, "defense": 16, key: given})
    assert next(r["total"] for r in ruling["rolls"] if r["key"].startswith(key)) == kept


def test_the_first_throw_is_the_one_seen_without_luck():
    first = referee("check", CHECK, [ANN]).roll("check")["total"]
    assert f"throws are {first} (" in lucky("ann", "check", "check", CHECK)["steps"][0]["text"]


@pytest.mark.parametrize(
    ("trait", "minutes"), [("LUCK", 60), ("EXTRAORDINARY_LUCK", 30), ("RIDICULOUS_LUCK", 10)]
)
def test_it_is_spent_until_time_or_the_gm_restores_it(trait, minutes):
    spent = lucky("ann", "check", "check", CHECK, None, [ANN | traits(trait)]).combatants
    early = referee("pass-time", {"minutes": minutes - 1}, spent).combatants
    assert refusal("ann", "check", "check", CHECK, None, early)["rule"] == "gurps.luck-spent"
    for kind, action in (
        ("pass-time", {"minutes": 1}),
        ("edit", {"target": "ann", "removeEffects": ["luck-spent"]}),
    ):
        restored = referee(kind, action, early).combatants
        assert lucky("ann", "check", "check", CHECK, None, restored).step_rules == ["gurps.luck"]


@pytest.mark.parametrize(("key", "attack"), [("damage", 16), ("defense.bob", 10)])
def test_it_is_kept_if_the_roll_is_not_made_or_is_anothers(key, attack):
    ruling = lucky("ann", key, "strike", BLOW, {"attack": attack})
    assert (ruling.who("ann")["effects"], "gurps.luck" in ruling.step_rules) == ([], False)


@pytest.mark.parametrize(
    ("who", "key", "field"),
    [
        ("plain", "attack", "who"),
        ("bystander", "attack", "who"),
        ("nobody", "attack", "who"),
        ("ann", "location", "key"),
        ("ann", "atack", "key"),
    ],
)
def test_what_luck_cannot_do_is_refused(who, key, field):
    everyone = [ANN, BOB, {"id": "plain"}, {"id": "bystander", **traits("LUCK")}]
    assert refusal(who, key, "strike", BLOW, None, everyone)["field"] == f"dice.luck[0].{field}"


def test_tempo_has_none():
    found = refusal("a", "check", "end-combat", {}, None, [{"id": "a"}], by=Library("tempo"))
    assert found["field"] == "dice.luck"


def test_every_roll_that_luck_names_exists():
    named = luck.ATTACKS | luck.DAMAGE | luck.BEST_HIGH | luck.BEST_LOW
    assert named <= RULESETS["gurps"].roll_names


@pytest.mark.parametrize(("given", "failure"), [(None, Fraction(1, 8)), (15, Fraction(1, 4))])
def test_the_odds_of_ones_own_roll(given, failure):
    odds = lucky("ann", "check", "check", CHECK, given and {"check": given}, odds=True)
    assert sum(chance(row) for row in odds["outcomes"] if "FAIL" in row["result"]) == failure


def test_the_odds_of_one_hit_of_a_burst():
    burst = {"actor": "ann", "target": "bob", "weapon": "pistol", "distance": 2, "shots": 2}
    rolls = {"attack": 8, "defense": 16}
    odds = lucky("bob", "damage.2", "shoot", burst, rolls, odds=True)
    # One plain die, and the lowest of three.
    assert distribution(odds["injury"])[12] == Fraction(1, 6) * Fraction(1, 216)
    assert distribution(odds["injury"])[2] == Fraction(1, 6) * (1 - Fraction(5, 6) ** 3)
