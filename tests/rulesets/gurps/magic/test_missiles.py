"""Missile spells: built up, held, and thrown by the ordinary ranged rules."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import Library, chance, distribution, request

INNATE = {"name": "Innate Attack (Projectile)", "level": 14}
BOB = {"id": "bob", "hp": 100}
HIT = {"cast": 10, "attack": 10, "defense": 16}


@pytest.fixture
def rule():
    return Library("gurps")


def mage(spell="fireball", skill=15, magery=3, holding=None, **more):
    return {
        "id": "ann",
        "fp": 20,
        "traits": [{"name": "MAGERY", "level": magery}],
        "skills": [INNATE],
        "spells": [{"id": spell, "skill": skill}],
        "magic": holding and {"held": {"spell": spell, "energy": holding}},
        **more,
    }


def casting(spell="fireball", **more):
    return {"actor": "ann", "spell": spell, **more}


def at_bob(spell="fireball", **more):
    return casting(spell, **{"target": "bob", "distance": 2, **more})


def shot(**more):
    return {"actor": "ann", "target": "bob", "distance": 2, **more}


def held(ruling):
    magic = ruling.who("ann")["magic"]
    return magic and magic["held"]


def test_eight_energy_of_fireball_is_8d_in_three_seconds_for_7(gurps):
    ruling = gurps("cast", at_bob(energy=8), [mage(), BOB], HIT | {"damage": [2] * 8})
    assert (ruling.outcome["paid"], ruling.outcome["seconds"]) == (7, 3)
    assert (ruling.outcome["injury"], ruling.who("ann")["currentFp"]) == (16, 13)
    assert ruling.roll("cast")["score"] == 15
    assert held(ruling) is None


@pytest.mark.parametrize(
    "written", [{}, {"cost": 1, "time": 1}, {"cost": "1-3"}, {"cost": 3}, {"cost": "Varies"}]
)
@pytest.mark.parametrize("traits", [[], [{"name": "MAGERY", "level": 3}]])
def test_it_is_the_same_however_the_sheet_writes_it(rule, written, traits):
    ann = mage(spells=[{"id": "fireball", "skill": 15, **written}], traits=traits)
    ruling = rule("cast", casting(energy=8, target="bob"), [ann, BOB], HIT | {"damage": [2] * 8})
    assert [ruling.outcome[name] for name in ("paid", "seconds", "injury")] == [7, 3, 16]
    assert "gurps.missile-without-distance" in ruling.step_rules
    assert ("gurps.missile-without-magery" in ruling.step_rules) == (not traits)


@pytest.mark.parametrize(
    ("spell", "energy"),
    [
        ({"id": "fireball", "cost": 3, "time": 1}, None),
        ({"id": "dart", "class": "Missile", "cost": 1, "result": {"damage": "1d burn"}}, 3),
    ],
)
def test_a_cost_that_is_a_number_still_buys_a_die_a_point(rule, spell, energy):
    ann, action = mage(spells=[spell | {"skill": 12}]), at_bob(spell["id"], energy=energy)
    ruling = rule("cast", action, [ann, BOB], HIT | {"damage": [1] * 3})
    assert [ruling.outcome[name] for name in ("paid", "seconds", "injury")] == [3, 1, 3]


def test_in_a_turn_order_the_same_call_builds_it_up_and_throws_it_on_turn_4(rule):
    everyone, paid = rule("start-combat", {}, [mage(basicSpeed=7), BOB]).combatants, []
    for rolls in ({"cast": 10}, {}, {}, {"attack": 10, "defense": 16, "damage": [1] * 8}):
        ruling = rule("cast", at_bob(energy=8), everyone, rolls)
        everyone, paid = ruling.combatants, [*paid, ruling.outcome["paid"]]
        for id in ("ann", "bob"):
            everyone = rule("end-turn", {"actor": id}, everyone).combatants
    assert (paid, ruling.outcome["injury"]) == ([2, 3, 2, 0], 8)


def test_an_explosive_fireball_that_is_blocked_goes_off_a_yard_away(rule):
    bob = BOB | {"weapons": [{"id": "shield", "db": 2, "skill": 12}]}
    everyone = [mage("explosive-fireball", holding=6), bob, {"id": "cid"}]
    action = shot(nearTarget=[{"target": "cid", "distance": 2}])
    rolls = {"attack": 10, "defense": 8, "blast": [6] * 3}
    ruling = rule("shoot", action, everyone, rolls, {"defense.bob": "BLOCK", "defense.cid": "NONE"})
    assert (ruling.who("bob")["currentHp"], ruling.who("cid")["currentHp"]) == (100 - 6, 10 - 3)


RESISTIBLE = [{"id": "fireball", "skill": 15, "resist": "HT"}]


@pytest.mark.parametrize(("withstand", "injury"), [(5, 0), (6, 2)])
def test_a_missile_that_is_resisted_does_no_damage(rule, withstand, injury):
    rolls = HIT | {"withstand": withstand, "damage": [2]}
    ruling = rule("cast", at_bob(), [mage(holding=1, spells=RESISTIBLE), BOB], rolls)
    assert (ruling.outcome["injury"], ruling.outcome["resisted"]) == (injury, not injury)
    assert (ruling.outcome["works"], held(ruling)) == (bool(injury), None)


def test_the_odds_of_a_resisted_missile_agree_with_ruling_on_every_throw():
    action, everyone = at_bob(), [mage(holding=1, spells=RESISTIBLE), BOB]
    expected = by_brute_force("gurps", "cast", action, everyone, HIT, {"withstand": 3, "damage": 1})
    assert odds_table("gurps", "cast", request(action, everyone, HIT)) == expected


def test_a_large_lightning_at_a_random_location_has_odds(rule):
    odds = rule.odds(
        "cast", at_bob("lightning", energy=6, location="RANDOM"), [mage("lightning"), BOB]
    )
    assert 0 < chance(odds["afflicted"]) < chance(odds["landed"])


def test_a_dropped_missile_puts_its_effect_on_its_holder(rule):
    result = {"modifiers": [{"roll": "attack", "value": -1}]}
    curse = {"id": "curse", "skill": 12, "class": "Missile", "duration": "1d min", "result": result}
    ann = mage("curse", holding=2, spells=[curse])
    ruling = rule("damage", {"target": "ann", "damage": "1 cr"}, [ann], {"keep-missile": 16})
    assert ruling.who("ann")["effects"][0]["modifiers"][0]["value"] == -2


def test_an_explosive_fireball_is_1d_for_each_2_energy_and_reaches_those_nearby(rule):
    near = [{"target": "cid", "distance": 2}]
    action = at_bob("explosive-fireball", energy=8, nearTarget=near)
    rolls = HIT | {"damage": [3] * 4, "blast": [6] * 4}
    everyone = [mage("explosive-fireball", 14, 2), BOB, {"id": "cid"}]
    ruling = rule("cast", action, everyone, rolls, {"defense.cid": "NONE"})
    assert (ruling.outcome["paid"], ruling.outcome["seconds"]) == (8, 2)
    assert (ruling.outcome["injury"], ruling.who("cid")["currentHp"]) == (12, 10 - 24 // 6)


def test_an_explosive_fireball_that_misses_goes_off_where_it_comes_down(rule):
    ann = mage("explosive-fireball", holding=6)
    rolls = {"attack": 12, "scatter": [1], "blast": [6] * 3}
    ruling = rule("shoot", shot(distance=10), [ann, BOB], rolls, {"defense.bob": "NONE"})
    assert (ruling.outcome["hit"], ruling.outcome["scatter"]["yards"]) == (False, 2)
    assert ruling.who("bob")["currentHp"] == 100 - 18 // 6


def test_an_explosive_fireball_can_be_thrown_at_the_ground(rule):
    action = {"actor": "ann", "distance": 10, "targets": [{"target": "bob", "distance": 1}]}
    ann, rolls = mage("explosive-fireball", holding=4), {"attack": 14, "blast": [6, 6]}
    ruling = rule("attack-area", action, [ann, BOB], rolls, {"defense.bob": "NONE"})
    assert (ruling.roll("attack")["score"], ruling.who("bob")["currentHp"]) == (14, 96)
    assert held(ruling) is None


def test_lightning_multiplies_its_adds_and_7_injury_leaves_ht_11_at_8(rule):
    rolls = HIT | {"damage": [3, 3, 4], "withstand": 9}
    ruling = rule(
        "cast", at_bob("lightning", energy=3), [mage("lightning"), BOB | {"ht": 11}], rolls
    )
    assert (ruling.outcome["injury"], ruling.roll("withstand.bob")["score"]) == (7, 8)
    assert "STUNNED" in ruling.who("bob")["conditions"]


@pytest.mark.parametrize(
    ("spell", "energy", "accepted"),
    [("fireball", 10, "1 to 9"), ("explosive-fireball", 19, "2 to 18")],
)
def test_magery_limits_the_energy(rule, spell, energy, accepted):
    found = rule.refusal("cast", casting(spell, energy=energy), [mage(spell)])
    assert (found["rule"], found["accepted"]) == ("gurps.missile-spell", accepted)


def test_lightning_meets_metal_armor_as_dr_1(rule):
    bob = BOB | {"armor": [{"dr": 6, "name": "Steel corselet"}]}
    rolls = {"attack": 10, "defense": 16, "damage": [4, 4]}
    ruling = rule("shoot", shot(), [mage("lightning", holding=2), bob], rolls)
    assert (ruling.outcome["injury"], ruling.who("bob")["armor"][0]["dr"]) == (6 - 1, 6)


def test_a_missile_with_a_cost_of_its_own_keeps_to_it(rule):
    dart = {
        "id": "dart",
        "skill": 12,
        "class": "Missile",
        "cost": "1-4",
        "result": {"damage": "1d pi"},
    }
    ann = mage(spells=[dart])
    assert rule.refusal("cast", casting("dart", energy=5), [ann])["field"] == "action.energy"
    cast = rule("cast", casting("dart", energy=4), [ann], {"cast": 10})
    assert (cast.outcome["paid"], cast.outcome["seconds"]) == (4, 1)
    more = rule.forbidding_rule("cast", casting("dart", energy=1), cast.combatants)
    assert more == "gurps.missile-spell"


def test_the_reduction_comes_off_the_total_once_and_there_is_no_fourth_second(rule):
    everyone, paid = [mage(skill=20)], []
    for _ in range(3):
        rolls = {} if paid else {"cast": 10}
        ruling = rule("cast", casting(energy=1), everyone, rolls)
        assert ruling.roll_keys == list(rolls)
        everyone, paid = ruling.combatants, [*paid, ruling.outcome["paid"]]
    assert (paid, held(ruling)["energy"]) == ([0, 0, 1], 3)
    assert rule.forbidding_rule("cast", casting(energy=1), everyone) == "gurps.missile-spell"


def test_after_a_critical_success_enlarging_is_free_too(rule):
    cast = rule("cast", casting(energy=3), [mage()], {"cast": 4})
    grown = rule("cast", casting(energy=6), cast.combatants)
    assert (grown.who("ann")["currentFp"], held(grown)["energy"]) == (20, 9)


def test_a_failure_pays_1_and_nothing_flies(rule):
    ruling = rule("cast", at_bob(energy=6), [mage(), BOB], {"cast": 16})
    assert (ruling.roll_keys, ruling.outcome["paid"], held(ruling)) == (["cast"], 1, None)


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"distance": 51}, "distance"),
        ({"distance": 50, "location": "SKULL"}, ""),
        ({"location": "EYE"}, "location"),
        ({"staff": "oak"}, "staff"),
        ({"nearTarget": [{"target": "ann", "distance": 2}]}, "nearTarget"),
    ],
)
def test_a_throw_that_cannot_be_made_is_refused_whatever_the_casting_roll(rule, given, field):
    found = rule.refusal("cast", at_bob(energy=1, **given), [mage(), BOB], {"cast": 16})
    assert found["field"] == f"action.{field}".rstrip(".")


@pytest.mark.parametrize("kind", ["shoot", "throw"])
def test_it_is_thrown_with_innate_attack_by_range_and_location_and_is_then_gone(rule, kind):
    action = shot(weapon="fireball", distance=30, location="LEG")
    bob, rolls = BOB | {"armor": [{"dr": 2}]}, {"attack": 5, "defense": 16, "damage": [6, 6]}
    ruling = rule(kind, action, [mage(holding=2), bob], rolls)
    assert ruling.roll("attack")["score"] == 14 - 7 - 2
    assert ruling.outcome["injury"] == 12 // 2 - 2
    assert "throws the spell" in ruling["summary"]
    assert rule.forbidding_rule(kind, action, ruling.combatants) == "gurps.ready-weapon"


def test_without_the_skill_it_is_thrown_at_dx_minus_4(rule):
    ruling = rule("shoot", shot(), [mage(holding=1, skills=[], dx=13), BOB])
    assert (ruling.roll("attack")["base"], ruling.roll("attack")["score"]) == (13, 9)


def test_a_sheets_line_gives_the_skill_and_stands_for_the_held_spell(rule):
    line = {"id": "bolt", "spell": "fireball", "skill": 17, "damage": "1d burn", "natural": True}
    rolls = {"attack": 10, "defense": 16, "damage": [1, 1, 1]}
    ruling = rule("shoot", shot(weapon="bolt"), [mage(holding=3, weapons=[line]), BOB], rolls)
    assert (ruling.roll("attack")["score"], ruling.outcome["injury"]) == (17, 3)
    assert rule.forbidding_rule("shoot", shot(), ruling.combatants) == "gurps.ready-weapon"
    uncast = rule("shoot", shot(weapon="bolt"), ruling.combatants, rolls | {"damage": [2]})
    assert "gurps.spell-as-a-weapon" in uncast.step_rules


def test_aim_adds_the_spells_acc(rule):
    aim = {"actor": "ann", "target": "bob", "weapon": "ice-dagger"}
    aimed = rule("aim", aim, [mage("ice-dagger", holding=1), BOB])
    assert rule("cast", at_bob("ice-dagger"), aimed.combatants).roll("attack")["score"] == 17


def test_it_can_be_dodged_or_blocked_but_not_parried(rule):
    arms = [{"id": "shield", "db": 2, "skill": 12}, {"id": "sword", "reach": "1,2", "skill": 18}]
    everyone = [mage(holding=1), BOB | {"weapons": arms}]
    prompt = rule("shoot", shot(), everyone, {"attack": 10}, prompts="ASK")["prompt"]
    scores = {option["id"]: option["score"] for option in prompt["options"]}
    assert (scores["DODGE"], scores["BLOCK"], "PARRY" in scores) == (10, 11, False)


def test_an_18_is_a_critical_miss_and_no_malfunction(rule):
    ruling = rule("shoot", shot(), [mage(holding=1), BOB], {"attack": 18, "critical-miss": 10})
    assert (ruling.outcome["attack"], ruling.outcome["malfunction"]) == ("CRITICAL_FAILURE", None)
    assert held(ruling) is None


def test_a_fireball_sets_its_target_alight(rule):
    ruling = rule("cast", at_bob(energy=3), [mage(), BOB], HIT | {"damage": [4, 4, 4]})
    assert any("fire" in effect["id"] for effect in ruling.who("bob")["effects"])


def test_no_other_spell_is_cast_while_it_is_held(rule):
    ann = mage(holding=1, spells=[{"id": "fireball", "skill": 15}, {"id": "light", "skill": 15}])
    assert rule.refusal("cast", casting("light"), [ann])["code"] == "ILLEGAL_ACTION"


@pytest.mark.parametrize(("will", "hp", "energy"), [(12, 29, 2), (13, 27, None)])
def test_an_injured_holder_rolls_will_or_is_hit_by_it(rule, will, hp, energy):
    blow = {"target": "ann", "damage": "1 cr"}
    rolls = {"keep-missile": will} | ({} if energy else {"damage.2": [1, 1]})
    ruling = rule("damage", blow, [mage(holding=2, hp=30, will=12)], rolls)
    assert ruling.who("ann")["currentHp"] == hp
    assert (held(ruling) or {}).get("energy") == energy


def test_a_burning_caster_may_lose_it_between_the_casting_and_the_throw(rule):
    lit = rule("damage", {"target": "ann", "damage": "10 burn"}, [mage(hp=100), BOB]).combatants
    rolls = {"cast": 6, "keep-missile": 18}
    ruling = rule("cast", at_bob(energy=3), lit, rolls)
    assert ("attack" in ruling.roll_keys, ruling.outcome["paid"], held(ruling)) == (False, 2, None)
    assert ruling["summary"].endswith("ann loses Fireball before it can be used.")
    lit[0]["magic"], lit[0]["maneuver"] = {"held": {"spell": "fireball"}}, "CONCENTRATE"
    ruling = rule("shoot", shot(), lit, {"keep-missile": 18})
    assert (ruling.outcome["hit"], "loses the spell" in ruling["summary"]) == (False, True)


def test_a_blow_that_does_no_injury_calls_for_no_roll(rule):
    ann = mage(holding=2, armor=[{"dr": 5}])
    ruling = rule("damage", {"target": "ann", "damage": "1 cr"}, [ann])
    assert "keep-missile.ann" not in ruling.roll_keys


def test_it_fades_when_its_holder_is_knocked_out(rule):
    rolls = {"knockdown": 17, "keep-missile": 5}
    ruling = rule("damage", {"target": "ann", "damage": "6 imp"}, [mage(holding=2)], rolls)
    assert (held(ruling), ruling.who("ann")["currentHp"]) == (None, -2)


def test_it_fades_while_its_holder_lies_unconscious(rule):
    ann = mage(holding=2, conditions=["UNCONSCIOUS"])
    assert held(rule("pass-time", {"seconds": 1}, [ann])) is None


def test_a_missile_with_no_known_result_is_thrown_and_left_to_the_gm(rule):
    spell = {"id": "hex", "skill": 12, "class": "Missile", "cost": "1-Magery"}
    ruling = rule("cast", at_bob("hex", energy=2), [mage(spells=[spell]), BOB], HIT)
    assert (ruling.outcome["landed"], ruling.outcome["injury"]) == (True, 0)
    assert sum("left to the GM" in step["text"] for step in ruling["steps"]) == 1
    assert not ruling.who("bob")["conditions"]


def test_the_odds_are_those_of_casting_hitting_and_not_being_dodged(gurps):
    odds = gurps.odds("cast", at_bob(energy=1), [mage(), BOB])
    cast, critical, ordinary = Fraction(206, 216), Fraction(4, 216), Fraction(192, 216)
    assert chance(odds["landed"]) == cast * (critical + ordinary * Fraction(160, 216))
    assert max(distribution(odds["injury"])) == 18


@pytest.mark.parametrize(
    ("given", "thrown"),
    [
        ({"attack": 10, "defense": 16}, {"cast": 3, "damage": 2}),
        ({"cast": 10, "attack": 10, "defense": 16}, {"damage": 2, "withstand": 3}),
        (
            {"cast": 10, "critical": 10, "damage": [3, 3], "withstand": 9},
            {"attack": 3, "defense": 3},
        ),
    ],
)
def test_the_odds_agree_with_ruling_on_every_throw(given, thrown):
    action, everyone = at_bob("lightning", energy=2), [mage("lightning"), BOB]
    given = {"withstand": 9} | given if "withstand" not in thrown else given
    expected = by_brute_force("gurps", "cast", action, everyone, given, thrown)
    assert odds_table("gurps", "cast", request(action, everyone, given)) == expected


def test_the_example_in_the_docs_prints_what_its_comment_says(capsys):
    page = (Path(__file__).parents[4] / "docs/gurps-attack-spells.md").read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", source, re.MULTILINE)
