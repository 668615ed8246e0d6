"""Berserk and Insubstantiality, which a player turns on and off."""

import pytest

from tests.support.bodies import bob, borne, hit, rolls_after, trait
from tests.support.effects import by_brute_force
from tests.support.properties import odds_table
from tests.support.referees import request

BERSERK = trait("BERSERK", 12)
RAGING = bob(BERSERK, effects=[{"id": "rage"}])
GHOST = bob("INSUBSTANTIALITY", effects=[{"id": "insubstantial"}])
ANN = {"id": "ann"}
AT_ANN = {"actor": "bob", "target": "ann"}


def switch(name, maneuver):
    return {"actor": "bob", "maneuver": maneuver, "switch": name}


class TestGoingBerserk:
    @pytest.mark.parametrize(("rolled", "shock", "rages"), [(12, 3, False), (13, 0, True)])
    def test_after_injury_over_a_quarter_of_hp(self, gurps, rolled, shock, rages):
        who = hit(gurps, bob(BERSERK), "3 cr", rolls={"self-control": rolled}).who("bob")
        assert (who["shock"], "rage" in borne(who)) == (shock, rages)

    def test_wounds_of_one_second_add_up_and_call_for_one_roll(self, gurps):
        first = hit(gurps, bob(BERSERK), "2 cr")
        second = hit(gurps, first.who("bob"), "1 cr", rolls={"self-control": 5})
        third = hit(gurps, second.who("bob"), "1 cr")
        assert [rolls_after(one) for one in (first, second, third)] == [
            [],
            ["self-control.bob"],
            [],
        ]
        later = gurps("end-turn", {"actor": "bob"}, first.combatants).who("bob")
        assert rolls_after(hit(gurps, later, "1 cr")) == []

    @pytest.mark.parametrize(("rolled", "effects"), [(10, {"rage": 1}), (11, {})])
    def test_at_will(self, gurps, rolled, effects):
        action = switch("berserk", "CONCENTRATE")
        ruling = gurps("choose-maneuver", action, [bob(BERSERK)], {"berserk": rolled})
        assert borne(ruling.who("bob")) == effects

    def test_battle_rage_rolls_as_a_fight_begins(self, gurps):
        both = [bob(trait("BATTLE_RAGE", 9), dx=14), ANN]
        assert "rage" in borne(gurps("start-combat", {}, both, {"self-control": 10}).who("bob"))


class TestARage:
    def test_feels_no_stun_shock_or_loss_of_move(self, gurps):
        who = hit(gurps, RAGING, "7 cr", rolls={"knockdown": 16}).who("bob")
        assert (who["shock"], who["conditions"], who["posture"]) == (0, [], "STANDING")
        assert gurps("choose-maneuver", switch(None, "MOVE"), [who]).outcome["move"] == 5

    def test_has_4_to_stay_alive(self, gurps):
        ruling = hit(gurps, RAGING | {"currentHp": -9}, "1 cr", rolls={"death": 14})
        assert (ruling.lines("death.bob"), ruling.who("bob")["conditions"]) == (
            {"gurps.rage": 4},
            [],
        )

    @pytest.mark.parametrize("maneuver", ["AIM", "ALL_OUT_DEFENSE_DODGE", "EVALUATE"])
    def test_bars_careful_maneuvers(self, gurps, maneuver):
        action = switch(None, maneuver)
        assert gurps.forbidding_rule("choose-maneuver", action, [RAGING]) == "gurps.rage"

    def test_strikes_all_out(self, gurps):
        careful = AT_ANN | {"maneuver": "ATTACK"}
        assert gurps.forbidding_rule("strike", careful, [RAGING, ANN]) == "gurps.rage"
        who = gurps("strike", AT_ANN, [RAGING, ANN]).who("bob")
        assert who["maneuver"] == "ALL_OUT_ATTACK_DETERMINED"

    def test_shoots_only_past_20_yards(self, gurps):
        gun = {"id": "gun", "damage": "1d pi", "skill": 15, "range": "100/1000"}
        both = [RAGING | {"weapons": [gun]}, ANN]
        assert gurps.forbidding_rule("shoot", AT_ANN | {"distance": 20}, both) == "gurps.rage"
        assert gurps("shoot", AT_ANN | {"distance": 21}, both).who("bob")["maneuver"] == "ATTACK"

    def test_gets_one_try_to_calm_down_for_each_foe_downed(self, gurps):
        calm = switch("berserk", "DO_NOTHING")
        both = gurps("start-combat", {}, [RAGING | {"dx": 14}, ANN]).combatants
        assert gurps.forbidding_rule("choose-maneuver", calm, both) == "gurps.rage"
        blow = {"target": "ann", "attacker": "bob", "damage": "60 cr"}
        both = gurps("damage", blow, both).combatants
        failed = gurps("choose-maneuver", calm, both, {"self-control": 13}).who("bob")
        assert (borne(failed), failed["maneuver"]) == ({"rage": 1}, None)
        assert borne(gurps("choose-maneuver", calm, both, {"self-control": 12}).who("bob")) == {}

    def test_ends_with_rolls_that_have_no_bonus(self, gurps):
        rolls = {"self-control": 8, "death": 10, "consciousness": 10}
        who = RAGING | {"currentHp": -10}
        ruling = gurps("choose-maneuver", switch("berserk", "MOVE"), [who], rolls)
        assert [ruling.roll(key)["score"] for key in ("death.bob", "consciousness.bob")] == [10, 9]
        assert ruling.who("bob")["conditions"] == ["UNCONSCIOUS"]

    def test_odds_of_calming_down_agree_with_every_throw(self):
        scene = (switch("berserk", "MOVE"), [RAGING | {"currentHp": 0}])
        found = odds_table("gurps", "choose-maneuver", request(*scene))
        thrown = {"self-control": 3, "consciousness": 3}
        assert found == by_brute_force("gurps", "choose-maneuver", *scene, {}, thrown)


class TestInsubstantiality:
    def test_a_ready_turns_it_on_and_off(self, gurps):
        action = switch("insubstantiality", "READY")
        on = gurps("choose-maneuver", action, [bob("INSUBSTANTIALITY")])
        assert (borne(on.who("bob")), on.outcome["attacksLeft"]) == ({"insubstantial": 1}, 0)
        assert borne(gurps("choose-maneuver", action, on.combatants).who("bob")) == {}

    @pytest.mark.parametrize(("who", "maneuver"), [(bob(), "READY"), (GHOST, "MOVE")])
    def test_needs_the_trait_and_the_maneuver(self, gurps, who, maneuver):
        action = switch("insubstantiality", maneuver)
        assert gurps.forbidding_rule("choose-maneuver", action, [who]) == "gurps.insubstantiality"

    @pytest.mark.parametrize(
        ("who", "damage", "injury"),
        [
            (GHOST, "30 cr inc", 0),
            (GHOST, "4 burn magic", 0),
            (GHOST, "4 tox magic", 4),
            (bob("INSUBSTANTIALITY"), "4 cr", 4),
            (bob("INSUBSTANTIALITY_ALWAYS_ON"), "4 cr silver", 0),
            (bob(trait("INSUBSTANTIALITY_ALWAYS_ON", 1, "SILVER")), "4 cr silver", 4),
        ],
    )
    def test_what_harms_it(self, gurps, who, damage, injury):
        wound = hit(gurps, who, damage).outcome
        assert (wound["injury"], wound["knockback"]) == (injury, 0)

    def test_venom_has_no_way_in(self, gurps):
        assert hit(gurps, GHOST, "4 imp", followUp="3 tox").who("bob")["currentHp"] == 10

    @pytest.mark.parametrize(
        ("more", "foe", "hurts"),
        [([], ANN, False), ([trait("AFFECT_SUBSTANTIAL")], ANN, True), ([], GHOST | ANN, True)],
    )
    def test_whom_it_harms(self, gurps, more, foe, hurts):
        both = [GHOST | {"traits": more}, foe]
        rolls = {"attack": 9, "defense": 16, "damage": [6]}
        assert (gurps("strike", AT_ANN, both, rolls).who("ann")["currentHp"] < 10) == hurts

    def test_cannot_be_grappled(self, gurps):
        action = {"actor": "ann", "target": "bob"}
        assert gurps.forbidding_rule("grapple", action, [ANN, GHOST]) == "gurps.insubstantial"
