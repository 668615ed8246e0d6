"""Each kind of hook, on an effect made for the test. Odds must agree with every throw."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import tableref.rulesets
from tableref.core.dice import ONE_DIE
from tableref.core.effects import Adds
from tableref.core.keys import RollKind
from tableref.core.moments import afflict
from tableref.core.timers import Moment
from tableref.rulesets import GURPS, TEMPO
from tableref.rulesets.gurps.basics.visibility import BY_EAR
from tableref.rulesets.gurps.harm import several_hits
from tableref.rulesets.gurps.harm.severity import cripples
from tableref.rulesets.gurps.turns.maneuvers import extra_attacks
from tableref.rulesets.tempo import wounds
from tests.support.effects import by_brute_force, declared
from tests.support.fights import SWORD, Fight
from tests.support.properties import odds_table
from tests.support.referees import Library, distribution, request

gurps, tempo = Library("gurps"), Library("tempo")
BORNE = {"effects": [{"id": "test"}]}


@pytest.fixture
def ablative():
    """Armor loses 1 DR for each point that it stops."""
    with declared(GURPS, "test", hooking=[several_hits.after_a_hit]) as kind:

        @several_hits.after_a_hit.changed_by(kind)
        def wears(struck, level, who):
            [layer] = who.armor
            return who.but(armor=(layer.but(dr=max(0, layer.dr - struck.harm.wound.basic_damage)),))

        yield


def burst(damage, dr, shots=3):
    gun = {"id": "gun", "skill": 14, "damage": damage, "rof": 10, "rcl": 1}
    cast = [
        {"id": "ann", "weapons": [gun]},
        {"id": "bob", "hp": 200, "armor": [{"dr": dr}], **BORNE},
    ]
    return {"actor": "ann", "target": "bob", "distance": 2, "shots": shots}, cast


@pytest.mark.usefixtures("ablative")
class TestHitsThatChangeTheNext:
    def test_three_hits_of_8_on_ablative_dr_10_do_14(self):
        given = {"attack": 9, "defense": 16}
        ruling = gurps("shoot", *burst("8 pi", 10), given)
        assert [wound["injury"] for wound in ruling.outcome["wounds"]] == [0, 6, 8]
        assert (ruling.who("bob")["currentHp"], ruling.who("bob")["armor"][0]["dr"]) == (186, 0)
        assert distribution(gurps.odds("shoot", *burst("8 pi", 10), given)["injury"]) == {14: 1}

    @pytest.mark.parametrize(
        ("given", "thrown"),
        [
            ({"attack": 9, "defense": 16}, {"damage.1": 1, "damage.2": 1, "damage.3": 1}),
            ({"attack": 9, "damage.2": [5]}, {"defense": 3, "damage.1": 1, "damage.3": 1}),
            ({"attack": 4, "damage.3": [2]}, {"critical": 3, "damage.1": 1, "damage.2": 1}),
        ],
        ids=["plain", "dodged", "critical"],
    )
    def test_odds_agree_with_every_throw(self, given, thrown):
        scene = burst("1d+1 pi", 7)
        found = odds_table("gurps", "shoot", request(*scene, given))
        assert found == by_brute_force("gurps", "shoot", *scene, given, thrown)

    def test_a_ten_round_burst_fits_the_budget(self):
        assert sum(odds_table("gurps", "shoot", request(*burst("5d pi", 30, 10))).values()) == 1

    def test_a_single_hit_wears_the_armor_too(self):
        _, cast = burst("8 pi", 10)
        assert (
            gurps("damage", {"target": "bob", "damage": "4 cr"}, cast).who("bob")["armor"][0]["dr"]
            == 6
        )


def test_a_hit_of_a_tempo_burst_changes_the_next():
    gun = {"id": "gun", "damage": 4, "effectiveRange": 50, "dispersion": 3, "rateOfFire": 12}
    bob = {"id": "bob", "armor": [{"rating": 99}], "training": 50, "personality": 50, **BORNE}
    scene = (
        {"actor": "ann", "target": "bob", "distance": 10, "bullets": 3},
        [{"id": "ann", "shooting": 15, "weapons": [gun]}, bob],
    )
    with declared(TEMPO, "test", hooking=[wounds.after_a_hit]) as kind:
        wounds.after_a_hit.changed_by(kind)(lambda struck, level, who: who.but(armor=()))
        ruling = tempo("shoot", *scene, {"attack": 18})
        assert [hit["armor"] for hit in ruling.outcome["hits"]] == [99, 0, 0]
        assert ruling.who("bob")["armor"] == []
        found = odds_table("tempo", "shoot", request(*scene))
        assert found == by_brute_force("tempo", "shoot", *scene, {}, {"attack": 3})


def test_odds_follow_a_hook_that_changes_what_a_roll_means():
    scene = ({"target": "bob", "damage": "2d cr", "location": "LEFT_ARM"}, [{"id": "bob", **BORNE}])
    with declared(GURPS, "test", hooking=[cripples]) as kind:
        cripples.changed_by(kind)(lambda harm, level, book: harm.wound.injury > 9)
        found = odds_table("gurps", "damage", request(*scene))
        assert found == by_brute_force("gurps", "damage", *scene, {}, {"damage": 2})
    assert sum(chance for (_, crippled, *_), chance in found.items() if crippled) == Fraction(6, 36)


def test_odds_follow_a_roll_that_is_made_at_a_moment():
    ann = {"id": "ann", "weapons": [SWORD | {"damage": "2 cr"}], "turn": {"ended": True}, **BORNE}
    scene = ({"actor": "ann", "target": "bob"}, [ann, {"id": "bob"}])
    with (
        declared(GURPS, "test") as kind,
        declared(GURPS, "frenzy", Adds(to="damage", each_level=1)) as frenzy,
    ):
        mood = RollKind("mood", kind.title, kind.rule)

        @kind.at(Moment.TURN_BEGINS, priority=99, rolls=[mood])
        def may_fly_into_a_frenzy(play, id, level, amount):
            if (rolled := play.roll(play.tally(mood, id), ONE_DIE)) > 4:
                afflict(play, id, frenzy, seconds=1, level=rolled)

        given = {"attack": 9, "defense": 16}
        found = odds_table("gurps", "strike", request(*scene, given))
        assert found == by_brute_force("gurps", "strike", *scene, given, {"mood": 1})
        injury = distribution(gurps.odds("strike", *scene, given)["injury"])
    assert injury == {2: Fraction(4, 6), 7: Fraction(1, 6), 8: Fraction(1, 6)}


def watch(kind):
    seen = []
    for moment in Moment:
        kind.at(moment, priority=99)(
            lambda play, id, level, amount, m=moment: seen.append((m.name, id, amount))
        )
    return seen


def test_each_gurps_moment_comes_to_the_bearer_alone():
    with declared(GURPS, "test") as kind:
        seen = watch(kind)
        fight = Fight(BORNE).start()
        fight("damage", target="ann", damage="3 cr")
        fight("damage", target="bob", damage="3 cr")
        fight("end-turn")
    assert seen == [
        ("TURN_BEGINS", "ann", 1),
        ("INJURY", "ann", 3),
        ("TURN_ENDS", "ann", 1),
        ("TIME_PASSES", "ann", 1),
    ]


def test_each_tempo_moment_comes():
    with declared(TEMPO, "test") as kind:
        seen = watch(kind)
        cast = tempo("start-round", {}, [{"id": "ann", **BORNE}], {"initiative": [3]}).combatants
        cast = tempo("pass", {"actor": "ann", "ip": 4}, cast).combatants
        hurt = tempo("damage", {"target": "ann", "damage": 1}, cast)
        tempo("start-round", {}, hurt.combatants)
    assert [(moment, amount) for moment, _, amount in seen] == [
        ("TURN_BEGINS", 1),
        ("TIME_PASSES", 2),
        ("INJURY", 1),
        ("TURN_ENDS", 1),
        ("TIME_PASSES", 4),
        ("TURN_BEGINS", 1),
    ]


def test_hooks_run_by_priority_and_a_tie_is_refused():
    ann = {"effects": [{"id": "test"}, {"id": "other", "level": 3}]}
    with (
        declared(GURPS, "test", hooking=[extra_attacks]) as doubles,
        declared(GURPS, "other", hooking=[extra_attacks]) as adds,
    ):
        extra_attacks.changed_by(doubles, priority=200)(lambda who, level, book: 2 * book)
        with pytest.raises(TypeError, match="at priority 200"):
            extra_attacks.changed_by(adds, priority=200)(lambda who, level, book: book)
        extra_attacks.changed_by(adds, priority=100)(lambda who, level, book: book + level)
        assert Fight(ann)("choose-maneuver", maneuver="ATTACK").outcome["attacksLeft"] == 1 + 2 * 3


def test_a_named_modifier_can_be_changed_and_says_by_what():
    with declared(GURPS, "test", hooking=[BY_EAR]) as kind:
        BY_EAR.changed_by(kind)(lambda figure, level, book: book + 1)
        [line] = Fight(BORNE)("strike", visibility="UNSEEN").roll("hearing")["modifiers"]
    assert (line["rule"], line["value"]) == ("gurps.find-by-ear", -1)
    assert line["label"] == "Finding a foe by ear (test)"


def test_no_rule_builds_a_line_that_nothing_can_change():
    sources = Path(tableref.rulesets.__file__).parent.rglob("*.py")
    assert [s.name for s in sources if re.search(r"\bLine\(", s.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("ruleset", [GURPS, TEMPO], ids=lambda ruleset: ruleset.id)
def test_every_effect_modifies_rolls_that_exist(ruleset):
    names = {*ruleset.roll_names, *ruleset.effects.tags, *map(str.lower, ruleset.effects.skills)}
    assert {a.to for kind in ruleset.effects.kinds.values() for a in kind.adds} <= names
