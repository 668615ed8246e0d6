"""Melee spells: a charge that an ordinary blow delivers."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import Library, request

STAFF = {"id": "staff", "skill": 13, "damage": "1d+2 cr", "reach": "1,2"}
SHIELD = {"id": "shield", "db": 1, "skill": 12}
SWORD = {"id": "sword", "skill": 12, "reach": "C,1"}
BURN = {"id": "burn", "skill": 14, "class": "Melee", "cost": "1-3", "result": {"damage": "1d burn"}}
SPELLS = [{"id": "deathtouch", "skill": 14}, {"id": "total-paralysis", "skill": 14}, BURN]
BOB = {"id": "bob", "hp": 40}
HIT = {"attack": 7, "defense": 16, "damage": [5]}


@pytest.fixture
def rule():
    return Library("gurps")


def mage(spell=None, energy=2, staff=None, **more):
    magic = spell and {"held": {"spell": spell, "energy": energy, "staff": staff}}
    return {"id": "ann", "dx": 14, "spells": SPELLS, "magic": magic, **more}


def blow(**more):
    return {"actor": "ann", "target": "bob", **more}


def holds(ruling):
    return bool((ruling.who("ann")["magic"] or {}).get("held"))


def test_a_touch_does_the_punch_and_then_the_spell_whatever_the_armor(gurps):
    bob, rolls = BOB | {"armor": [{"dr": 2}]}, HIT | {"cast": 10, "damage.2": [4, 4, 4]}
    ruling = gurps("cast", blow(spell="deathtouch", energy=3), [mage(), bob], rolls)
    assert ruling.roll("attack")["score"] == 14
    assert (ruling.outcome["paid"], ruling.outcome["injury"]) == (3, 0 + 12)
    assert (ruling.who("bob")["currentHp"], holds(ruling)) == (28, False)


def test_a_hand_steps_in_from_a_yard_and_from_farther_is_refused_before_the_roll(rule):
    action, rolls = blow(spell="deathtouch", energy=1), HIT | {"cast": 10, "damage.2": [4]}
    touched = rule("cast", action | {"distance": 1}, [mage(), BOB], rolls)
    assert touched.outcome["injury"] == 2 + 4
    found = rule.refusal("cast", action | {"distance": 2}, [mage(), BOB], {"cast": 16})
    assert found["field"] == "action.distance"


def test_a_touch_that_is_resisted_says_so(rule):
    rolls = HIT | {"cast": 10, "withstand": 5}
    ruling = rule("cast", blow(spell="total-paralysis"), [mage("total-paralysis", 5), BOB], rolls)
    assert (ruling.outcome["resisted"], ruling.outcome["works"]) == (True, False)
    assert "It is resisted." in ruling["summary"]


def test_the_easiest_place_goes_by_the_tables_own_penalties(rule):
    easy = {
        "id": "my.skull",
        "title": "Skull",
        "table": "hit-locations",
        "rows": [["SKULL", 3, 4, -1, -10, 2]],
    }
    ann = mage("total-paralysis", 5)
    ruling = rule("cast", blow(spell="total-paralysis"), [ann, BOB], HIT, rules={"custom": [easy]})
    assert (ruling.roll("attack")["score"], ruling.outcome["wounds"][0]["location"]) == (
        13,
        "SKULL",
    )


def test_damage_reduction_divides_a_deathtouch(rule):
    bob = BOB | {"armor": [{"dr": 5}], "traits": [{"name": "DAMAGE_REDUCTION", "level": 2}]}
    ruling = rule("strike", blow(), [mage("deathtouch"), bob], HIT | {"damage.2": [4, 5]})
    assert ruling.outcome["injury"] == 5


def test_a_staff_is_charged_and_strikes_at_its_own_skill_and_reach(rule):
    action = {"actor": "ann", "spell": "deathtouch", "energy": 1, "staff": "staff"}
    cast = rule("cast", action, [mage(weapons=[STAFF]), BOB], {"cast": 10})
    punch = rule("strike", blow(unarmed="PUNCH"), cast.combatants, HIT)
    assert (punch.outcome["injury"], holds(punch)) == (2, True)
    struck = rule("strike", blow(distance=2), cast.combatants, HIT | {"damage.2": [3]})
    assert (struck.roll("attack")["score"], struck.outcome["injury"]) == (13, 7 + 3)
    assert struck.outcome["wound"]["followUp"]["injury"] == 3


def test_a_sword_holds_no_charge(rule):
    action = {"actor": "ann", "spell": "deathtouch", "energy": 1, "staff": "sword"}
    assert rule.forbidding_rule("cast", action, [mage(weapons=[SWORD])]) == "gurps.melee-spell"


def test_a_fist_that_is_blocked_is_not_hurt_by_the_armor_behind_the_shield(rule):
    bob = BOB | {"weapons": [SHIELD], "armor": [{"dr": 6}]}
    rolls = {"attack": 10, "defense": 7, "damage": [6, 6]}
    ruling = rule("strike", blow(), [mage("deathtouch"), bob], rolls, {"defense": "BLOCK"})
    assert (ruling.outcome["injury"], ruling.who("ann")["currentHp"]) == (12, 10)


def test_a_kick_does_not_carry_what_is_in_the_hand(rule):
    ruling = rule("strike", blow(unarmed="KICK"), [mage("deathtouch"), BOB], HIT)
    assert (ruling.outcome["injury"], holds(ruling)) == (3, True)


def test_dr_protects_against_a_spell_at_the_place_that_is_struck(rule):
    bob = BOB | {"armor": [{"dr": 4, "locations": ["LEG"]}]}
    rolls = HIT | {"location": 6, "damage": [1], "damage.2": [3, 3]}
    ruling = rule("strike", blow(location="RANDOM"), [mage("burn"), bob], rolls)
    assert (ruling.outcome["wound"]["location"], ruling.outcome["injury"]) == ("RIGHT_LEG", 2)


def test_deathtouch_is_not_capped_by_the_limb(rule):
    rolls = HIT | {"damage": [1], "damage.2": [6, 6]}
    ruling = rule("strike", blow(location="ARM"), [mage("deathtouch"), {"id": "bob"}], rolls)
    assert (ruling.outcome["injury"], ruling.who("bob")["crippled"]) == (12, [])


@pytest.mark.parametrize(
    ("spell", "weapons", "defense", "injury"),
    [
        ("deathtouch", [], "DODGE", 0),
        ("deathtouch", [SWORD], "PARRY", 0),
        ("deathtouch", [], "PARRY", 6),
        ("deathtouch", [SHIELD], "BLOCK", 6),
        ("burn", [], "PARRY", 0),
        ("burn", [SHIELD], "BLOCK", 0),
    ],
)
def test_a_defense_leaves_the_charge_unless_it_touches_a_spell_that_ignores_armor(
    rule, spell, weapons, defense, injury
):
    rolls = {"attack": 10, "defense": 7, "damage": [3, 3]}
    everyone = [mage(spell), BOB | {"weapons": weapons}]
    ruling = rule("strike", blow(weapon=spell), everyone, rolls, {"defense": defense})
    assert (ruling.outcome["injury"], holds(ruling)) == (injury, not injury)
    assert ruling.outcome["landed"] == bool(injury)


def test_a_miss_leaves_the_charge(rule):
    assert holds(rule("strike", blow(), [mage("deathtouch"), BOB], {"attack": 15}))


@pytest.mark.parametrize(
    ("again", "resistance", "paralyzed"), [(10, 10, True), (10, 6, False), (15, 18, False)]
)
def test_a_resisted_spell_is_rolled_again_on_contact(rule, again, resistance, paralyzed):
    rolls = HIT | {"cast": 10, "damage": [1], "cast.2": again, "withstand": resistance}
    ruling = rule("cast", blow(spell="total-paralysis"), [mage(), BOB], rolls)
    assert ruling.roll("attack")["score"] == 14 - 5
    assert (ruling.outcome["paid"], holds(ruling)) == (5, False)
    assert [e["seconds"] for e in ruling.who("bob")["effects"]] == [60] * paralyzed
    assert len((ruling.who("ann")["magic"] or {"on": []})["on"]) == paralyzed


def test_a_spell_that_must_touch_the_head_does_nothing_elsewhere(rule):
    everyone = [mage("total-paralysis", 5), BOB]
    aimed_low = blow(weapon="total-paralysis", location="LEG")
    assert rule.forbidding_rule("strike", aimed_low, everyone) == "gurps.melee-spell"
    near_miss = rule("strike", blow(location="FACE"), everyone, HIT | {"attack": 10})
    assert (near_miss.outcome["wound"]["location"], holds(near_miss)) == ("TORSO", True)
    assert near_miss.who("bob")["effects"] == []


def test_a_melee_spell_is_neither_enlarged_nor_thrown(rule):
    everyone = [mage("deathtouch"), BOB]
    more = {"actor": "ann", "spell": "deathtouch", "energy": 3}
    assert rule.forbidding_rule("cast", more, everyone) == "gurps.melee-spell"
    assert rule.refusal("cast", more | {"energy": 2}, everyone)["field"] == "action.target"
    thrown = blow(weapon="deathtouch", distance=3)
    assert rule.forbidding_rule("shoot", thrown, everyone) == "gurps.ready-weapon"


def test_a_sheets_line_gives_the_skill_and_the_punch(rule):
    line = {"id": "touch", "spell": "deathtouch", "skill": 16, "damage": "1d cr", "reach": "C"}
    ann = mage("deathtouch", 1, weapons=[line | {"natural": True}])
    ruling = rule("cast", blow(spell="deathtouch"), [ann, BOB], HIT | {"damage.2": [2]})
    assert (ruling.roll("attack")["score"], ruling.outcome["injury"]) == (16, 5 + 2)


@pytest.mark.parametrize("in_order", [False, True])
def test_a_jet_attacks_as_it_is_cast_with_the_damage_of_its_energy(rule, in_order):
    jet = {"id": "jet", "spell": "jet", "skill": 12, "reach": 1, "damage": "1d-1 burn"}
    ann = mage(
        spells=[{"id": "jet", "skill": 12, "cost": "1-3", "duration": 1}],
        weapons=[jet | {"natural": True, "damagePerEnergy": True}],
    )
    everyone = rule("start-combat", {}, [ann, BOB]).combatants if in_order else [ann, BOB]
    cast = rule("cast", {"actor": "ann", "spell": "jet", "energy": 2}, everyone, {"cast": 10})
    ruling = rule("strike", blow(weapon="jet"), cast.combatants, HIT | {"damage": [2, 2]})
    assert ruling.outcome["injury"] == 2
    assert "gurps.spell-as-a-weapon" not in ruling.step_rules
    if in_order:
        assert rule.refusal("strike", blow(weapon="jet"), ruling.combatants)["status"] == 422
        assert rule.refusal("strike", blow(unarmed="KICK"), cast.combatants)["status"] == 422


@pytest.mark.parametrize(
    ("spell", "location", "given", "thrown"),
    [
        ("deathtouch", "TORSO", {"attack": 10, "damage": [4], "damage.2": [2]}, {"defense": 3}),
        ("deathtouch", "TORSO", {"attack": 10, "defense": 16}, {"damage": 1, "damage.2": 1}),
        ("burn", "RANDOM", HIT | {"side": [1]}, {"location": 3, "damage.2": 1}),
        ("total-paralysis", "FACE", HIT, {"cast": 3, "withstand": 3}),
    ],
)
def test_the_odds_agree_with_ruling_on_every_throw(spell, location, given, thrown):
    bob = BOB | {"weapons": [SHIELD], "armor": [{"dr": 2, "locations": ["TORSO"]}]}
    action, everyone = blow(location=location), [mage(spell, 1), bob]
    expected = by_brute_force("gurps", "strike", action, everyone, given, thrown)
    assert odds_table("gurps", "strike", request(action, everyone, given)) == expected
