"""Traits that change when a body passes out, dies or comes apart."""

import pytest

from tests.support.bodies import bob, borne, hit, rolls_after, trait

DURABLE = trait("SUPERNATURAL_DURABILITY", 1, "SILVER")


def state(ruling):
    return ruling.who("bob")["conditions"]


def move(gurps, who):
    return gurps("choose-maneuver", {"actor": "bob", "maneuver": "MOVE"}, [who]).outcome["move"]


@pytest.mark.parametrize(("level", "score"), [(2, 8), (9, 3)])
def test_easy_to_kill_goes_no_lower_than_3(gurps, level, score):
    ruling = hit(gurps, bob(trait("EASY_TO_KILL", level), currentHp=-9), "1 cr")
    assert ruling.roll("death.bob")["score"] == score


class TestHardToSubdue:
    TOUGH = bob(trait("HARD_TO_SUBDUE", 2))

    def test_adds_to_staying_conscious(self, gurps):
        ruling = gurps(
            "end-turn", {"next": "bob"}, [self.TOUGH | {"currentHp": 0}], answers={"effort": "ACT"}
        )
        assert ruling.lines("consciousness.bob") == {"gurps.hard-to-subdue": 2}

    @pytest.mark.parametrize(
        ("rolled", "left"), [(11, "STUNNED"), (16, "STUNNED"), (17, "UNCONSCIOUS")]
    )
    def test_counts_against_a_knockout_alone(self, gurps, rolled, left):
        assert state(hit(gurps, self.TOUGH, "6 cr", rolls={"knockdown": rolled})) == [left]

    def test_a_setting_takes_that_away(self, gurps):
        rules = {"settings": {"knockoutIgnoresBonuses": True}}
        action = {"target": "bob", "damage": "6 cr"}
        ruling = gurps("damage", action, [self.TOUGH], {"knockdown": 16}, rules=rules)
        assert state(ruling) == ["UNCONSCIOUS"]


class TestSupernaturalDurability:
    def test_no_shock_stun_or_knockout_but_knockback(self, gurps):
        ruling = hit(gurps, bob(DURABLE), "9 cr", "FACE", {"knockback": 8})
        assert (ruling.outcome["shock"], ruling.outcome["knockback"]) == (0, 1)
        assert (rolls_after(ruling), state(ruling)) == (["knockback.bob"], [])

    def test_needs_no_roll_to_stay_conscious(self, gurps):
        assert gurps("end-turn", {"next": "bob"}, [bob(DURABLE, currentHp=-70)]).roll_keys == []

    @pytest.mark.parametrize(("hp", "yards", "crippled"), [(0, 5, False), (-1, 3, True)])
    def test_is_slowed_and_crippled_only_below_zero(self, gurps, hp, yards, crippled):
        who = bob(DURABLE, currentHp=hp)
        wound = hit(gurps, who, "7 cr", "LEFT_ARM").outcome
        assert (move(gurps, who), wound["crippled"], wound["injury"]) == (yards, crippled, 6)

    @pytest.mark.parametrize(
        ("hp", "damage", "left"),
        [
            (10, "99 imp", ["DEAD", "DESTROYED"]),
            (10, "49 imp", []),
            (-200, "1 cut", []),
            (-60, "1 cut silver", ["DEAD"]),
            (-60, "1 burn", ["DEAD"]),
            (-9, "1 cut silver", ["MORTALLY_WOUNDED"]),
        ],
    )
    def test_dies_only_of_a_bane_a_vulnerability_or_one_great_wound(self, gurps, hp, damage, left):
        who = bob(DURABLE, trait("VULNERABILITY", 2, "FIRE"), currentHp=hp)
        assert state(hit(gurps, who, damage, rolls={"death": 11})) == left


class TestUnkillable:
    def test_makes_no_death_checks_and_acts_past_five_times_hp(self, gurps):
        ruling = hit(gurps, bob("UNKILLABLE"), "40 imp", rolls={"knockdown": 8})
        assert (rolls_after(ruling), state(ruling)) == (["knockdown.bob"], [])
        assert move(gurps, ruling.who("bob")) == 3

    def test_level_1_dies_at_ten_times_hp(self, gurps):
        assert state(hit(gurps, bob("UNKILLABLE", currentHp=-99), "1 cr")) == ["DEAD", "DESTROYED"]

    def test_an_achilles_heel_kills_as_usual(self, gurps):
        who = bob(trait("UNKILLABLE", 2, "WOOD"), currentHp=-9)
        assert state(hit(gurps, who, "1 imp wood", rolls={"death": 14})) == ["DEAD"]

    @pytest.mark.parametrize(("level", "needed"), [(2, 101), (3, 110)])
    def test_higher_levels_come_back(self, gurps, level, needed):
        down = hit(gurps, bob(trait("UNKILLABLE", level), currentHp=-99), "4 cr").who("bob")
        assert (down["currentHp"], down["conditions"]) == (-100, ["UNCONSCIOUS"])
        nearly = gurps("heal", {"target": "bob", "hp": needed - 1}, [down]).who("bob")
        assert (nearly["conditions"], borne(nearly)) == (["UNCONSCIOUS"], {"dormant": 1})
        back = gurps("heal", {"target": "bob", "hp": 1}, [nearly]).who("bob")
        assert (back["conditions"], borne(back)) == ([], {})


class TestFragile:
    @pytest.mark.parametrize(
        ("names", "hp", "left"),
        [((), -12, ["DEAD"]), (("FRAGILE_BRITTLE",), -120, ["DEAD", "DESTROYED"])],
    )
    def test_unnatural_dies_with_no_roll(self, gurps, names, hp, left):
        ruling = hit(gurps, bob("FRAGILE_UNNATURAL", *names, hp=12, currentHp=-11), "1 cr")
        assert (rolls_after(ruling), ruling.who("bob")["currentHp"], state(ruling)) == (
            [],
            hp,
            left,
        )

    def test_a_brittle_limb_breaks_off(self, gurps):
        ruling = hit(gurps, bob("FRAGILE_BRITTLE"), "6 cr", "LEFT_ARM", {"fragile": 10})
        assert ruling.who("bob")["destroyed"] == ["LEFT_ARM"]
        assert "in one piece" in ruling["steps"][-1]["text"]

    @pytest.mark.parametrize(
        ("name", "effects", "rolled", "left"),
        [
            ("BRITTLE", [], 10, []),
            ("BRITTLE", [], 11, ["DEAD", "DESTROYED"]),
            ("EXPLOSIVE", [], 12, ["MORTALLY_WOUNDED"]),
            ("EXPLOSIVE", [], 13, ["DEAD", "DESTROYED"]),
            ("FLAMMABLE", [], 18, ["DEAD"]),
            ("FLAMMABLE", [{"id": "body-on-fire"}], 16, ["DEAD"]),
            ("FLAMMABLE", [{"id": "body-on-fire"}], 18, ["DEAD", "DESTROYED"]),
        ],
    )
    def test_a_failed_death_check(self, gurps, name, effects, rolled, left):
        who = bob(f"FRAGILE_{name}", currentHp=-9, effects=effects)
        assert state(hit(gurps, who, "1 cr", rolls={"death": rolled})) == left

    @pytest.mark.parametrize(("hp", "blast"), [(20, "6dx2 cr ex"), (15, "9d cr ex")])
    def test_explosive_blows_up_on_a_botched_major_wound(self, gurps, hp, blast):
        ruling = hit(gurps, bob("FRAGILE_EXPLOSIVE", hp=hp), "11 pi", rolls={"knockdown": 18})
        assert ruling.who("bob")["currentHp"] == -10 * hp
        assert any(blast in step["text"] for step in ruling["steps"])

    @pytest.mark.parametrize(
        ("names", "damage", "location", "rolled", "alight"),
        [
            (["COMBUSTIBLE"], "10 burn", "TORSO", None, True),
            (["COMBUSTIBLE"], "10 burn cold", "TORSO", None, False),
            (["COMBUSTIBLE"], "6 cr ex", "TORSO", 10, False),
            (["COMBUSTIBLE"], "6 cr ex", "TORSO", 11, True),
            (["COMBUSTIBLE"], "5 burn", "TORSO", None, False),
            (["FLAMMABLE"], "6 pi", "TORSO", 10, False),
            (["FLAMMABLE"], "6 pi", "TORSO", 11, True),
            (["FLAMMABLE"], "3 burn tbb", "VITALS", 5, True),
            (["FLAMMABLE", "COMBUSTIBLE"], "6 burn", "TORSO", None, True),
        ],
    )
    def test_catching_fire(self, gurps, names, damage, location, rolled, alight):
        who = bob(*(f"FRAGILE_{name}" for name in names))
        ruling = hit(gurps, who, damage, location, {"fragile": rolled} if rolled else {})
        assert ("fragile.bob" in ruling.roll_keys) == bool(rolled)
        assert ("body-on-fire" in borne(ruling.who("bob"))) == alight
