"""Darkness, fog and invisibility, and the senses that get past them."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.encounters import RestSeat
from tests.support.fights import MISS, PISTOL, SWORD, Fight, skills
from tests.support.properties import odds_table
from tests.support.referees import Library, request
from tests.support.traits import having, to_hit

KNIFE = {"id": "knife", "skill": 14, "damage": "1d imp", "shots": "T(1)"}
SKILLED = {"dx": 14, "weapons": []}
ATTACKS = {
    "strike": {},
    "grapple": SKILLED,
    "slam": SKILLED,
    "shoot": {"weapons": [PISTOL | {"skill": 14}]},
    "throw": {"weapons": [KNIFE]},
}
ZOMBIE = {"injuryTolerance": "UNLIVING"}
SWIMMING = {"motion": {"medium": "WATER"}}
BAT = having("BLINDNESS", "SONAR")
GHOST = having("INVISIBILITY", weapons=[])


@pytest.mark.parametrize(("darkness", "penalty"), [(3, 0), (8, -3), (10, -10)])
def test_night_vision_5(darkness, penalty):
    assert to_hit(having(("NIGHT_VISION", 5)), darkness=darkness, found=True) == 14 + penalty


@pytest.mark.parametrize("kind", ATTACKS)
def test_seeing_in_the_dark_helps_every_attack_but_not_in_fog(kind):
    ann = having("DARK_VISION", **ATTACKS[kind])
    assert to_hit(ann, kind=kind, darkness=10) == 14
    assert to_hit(ann, kind=kind, darkness=7, fog=3) == 11
    assert to_hit(ann, GHOST, kind, darkness=7, found=True) == 8


@pytest.mark.parametrize(
    ("bob", "warm", "score"),
    [({}, None, 14), (ZOMBIE, None, 7), (ZOMBIE, True, 14), ({}, False, 7)],
)
def test_infravision_needs_a_warm_target(bob, warm, score):
    assert to_hit(having("INFRAVISION"), bob, darkness=7, warm=warm) == score


def test_the_breakdown_names_the_trait(gurps):
    ruling = Fight(having(("NIGHT_VISION", 5)), referee=gurps)("strike", MISS, darkness=8)
    assert ruling.lines("attack") == {"gurps.visibility": -8, "gurps.night-vision": 5}


@pytest.mark.parametrize("kind", ["strike", "shoot"])
def test_total_darkness_hides_the_attacker_from_all_who_cannot_see_in_it(kind):
    ann = having("DARK_VISION", **ATTACKS[kind])
    assert Fight(ann).defenses(kind, darkness=9)["DODGE"] == 8
    assert Fight(ann).defenses(kind, darkness=10)["DODGE"] == 4
    assert Fight(ann, having("INFRAVISION")).defenses(kind, darkness=10)["DODGE"] == 8
    assert Fight(ann | ZOMBIE, having("INFRAVISION")).defenses(kind, darkness=10)["DODGE"] == 4


def test_a_hidden_target_is_behind_cover_and_the_ruling_says_so():
    ruling = Fight(having("DARK_VISION"))("strike", MISS, visibility="HIDDEN", found=True)
    assert ruling.roll("attack")["score"] == 4
    assert any("`darkness` 10" in step["text"] for step in ruling["steps"])


def test_blindness_costs_6_in_any_light_and_allows_no_location():
    assert [to_hit(having("BLINDNESS"), darkness=d, found=True) for d in (0, 5, 10)] == [8, 8, 8]
    assert Fight(having("BLINDNESS")).forbids("strike", location="NECK") == "gurps.visibility"


@pytest.mark.parametrize("kind", ATTACKS)
def test_a_blind_creature_fights_by_sonar(kind):
    bat = BAT | ATTACKS[kind]
    found = Fight(bat)(kind, {"sense": 10, **MISS})
    assert (found.roll_keys[0], found.roll("attack")["score"]) == ("sense.ann", 14)
    lost = Fight(bat)(kind, {"sense": 11, "hearing": 8, **MISS})
    assert lost.roll("attack")["score"] == 8


@pytest.mark.parametrize(("rolled", "dodge"), [(10, 8), (11, 4)])
def test_it_defends_by_sonar_too(rolled, dodge):
    fight = Fight(having(), BAT)
    ruling = fight("strike", {"attack": 10, "sense": rolled}, {"defense": "DODGE"})
    assert ruling.roll("defense.bob")["score"] == dodge


def test_sonar_needs_ears_and_ignores_fog_with_no_roll():
    assert to_hit(BAT | {"conditions": ["DEAFENED"]}, found=True) == 8
    ruling = Fight(having("SCANNING_SENSE"))("strike", MISS, darkness=3, fog=4)
    assert (ruling.roll_keys, ruling.roll("attack")["score"]) == (["attack"], 14)


@pytest.mark.parametrize(("sm", "sense", "attack"), [(-2, 8, 12), (3, 13, 14)])
def test_vibration_sense_gives_the_attack_its_modifiers_but_no_bonus(sm, sense, attack):
    ruling = Fight(having("VIBRATION_SENSE"), GHOST | {"sm": sm})("strike", {"sense": 6, **MISS})
    assert [ruling.roll(key)["score"] for key in ("sense.ann", "attack")] == [sense, attack]


def test_vibration_sense_at_range_and_in_its_own_medium():
    ann = having("VIBRATION_SENSE_WATER", **ATTACKS["shoot"])
    action = {"distance": 5, "darkness": 10}
    ruling = Fight(ann | SWIMMING, SWIMMING)("shoot", {"sense": 6, **MISS}, **action)
    assert [ruling.roll(key)["score"] for key in ("sense.ann", "attack")] == [8, 12]
    assert to_hit(ann, kind="shoot", darkness=10, found=True) == 4


@pytest.mark.parametrize("kind", ["strike", "shoot"])
def test_the_odds_of_fighting_by_sonar_are_those_of_ruling_on_every_throw(kind):
    pair = [{"id": "ann", **BAT, **ATTACKS[kind]}, {"id": "bob", "conditions": ["UNCONSCIOUS"]}]
    pair[0]["weapons"] = [weapon | {"damage": "2 cr"} for weapon in pair[0]["weapons"]]
    action = {"actor": "ann", "target": "bob", "distance": 1}
    given = {"hearing": 6, "attack": 10, "location": 10}
    brute = by_brute_force("gurps", kind, action, pair, given, {"sense": 3})
    assert odds_table("gurps", kind, request(action, pair, given)) == brute
    assert sorted(brute.values()) == [0.5, 0.5]


def test_an_invisible_foe_must_be_found_unless_gear_or_a_hold_gives_them_away():
    ruling = Fight(having(), GHOST)("strike", {"hearing": 8, **MISS})
    assert (ruling.roll_keys, ruling.roll("attack")["score"]) == (["hearing", "attack"], 8)
    assert to_hit(having(), having("INVISIBILITY")) == 10
    assert to_hit(having(), having("INVISIBILITY_WITH_GEAR"), found=True) == 8
    held = GHOST | {"heldBy": [{"by": "ann", "hands": 1}]}
    assert to_hit(SKILLED, held, unarmed="KICK") == 14 - 2 - 4
    assert to_hit(having("SEE_INVISIBLE"), GHOST) == 14


def test_invisibility_is_switched_off_and_on(gurps):
    fight = Fight(GHOST, referee=gurps)
    dodges = []
    for _ in range(3):
        dodges.append(fight.defenses(maneuver="ATTACK")["DODGE"])
        fight("choose-maneuver", maneuver="READY", switch="invisibility")
    assert dodges == [4, 8, 4]


def test_a_feint_must_be_seen_and_takes_the_darkness():
    assert Fight(GHOST).forbids("feint") == "gurps.feint"
    assert Fight(having()).forbids("feint", darkness=10) == "gurps.feint"
    ruling = Fight(having(("NIGHT_VISION", 2)), BAT)("feint", darkness=5)
    assert ruling.roll("feint")["score"] == 11


def vision(ann, bob=None, **sight):
    ruling = Fight(ann, bob)("check", actor="ann", skill="Vision", sight=sight)
    return ruling.roll("check")["score"]


def test_vision_rolls():
    assert vision(having(("NIGHT_VISION", 5), ("ACUTE_VISION", 2)), darkness=8, fog=1) == 8
    assert vision(having("DARK_VISION"), darkness=10) == 10
    assert vision(having("INFRAVISION"), {"sm": 1}, darkness=10, target="bob") == 13
    assert vision(having("INFRAVISION"), darkness=4) == 6
    assert [vision(having("BAD_SIGHT_NEARSIGHTED"), distance=d) for d in (1, 2)] == [10, 4]
    assert [vision(having("BAD_SIGHT_FARSIGHTED"), distance=d) for d in (1, 2)] == [4, 10]


@pytest.mark.parametrize(
    ("sight", "rule"),
    [
        ({"darkness": 10}, "gurps.vision-darkness"),
        ({"fog": 10}, "gurps.vision-fog"),
        ({"target": "bob"}, "gurps.invisibility"),
    ],
)
def test_what_cannot_be_seen_allows_no_roll(sight, rule):
    fight = Fight(having(("NIGHT_VISION", 9)), GHOST)
    assert fight.forbids("check", actor="ann", skill="Vision", sight=sight) == rule


@pytest.mark.parametrize(
    ("against", "still", "score"),
    [("Hearing", False, 12), ("Hearing", True, 14), ("Vision", True, 19), ("Touch", False, 10)],
)
def test_silence_counts_against_ears_and_invisibility_against_eyes(against, still, score):
    ann = having("INVISIBILITY", ("SILENCE", 2), weapons=[], **skills(Stealth=10))
    action = {"skill": "Stealth", "opponentSkill": against, "still": still}
    ruling = Fight(ann)("contest", actor="ann", opponent="bob", **action)
    assert ruling.roll("check")["score"] == score


@pytest.mark.parametrize(
    ("trait", "sense", "score"),
    [
        (("ACUTE_TASTE_AND_SMELL", 3), "Taste and Smell", 13),
        (("ACUTE_TOUCH", 1), "Touch", 11),
        ("HARD_OF_HEARING", "Hearing", 6),
    ],
)
def test_a_sense_is_counted_once(trait, sense, score):
    for own in ([], [{"name": sense, "level": score}]):
        ruling = Fight(having(trait, attributes=own))("check", actor="ann", skill=sense)
        assert ruling.roll("check")["score"] == score


def test_night_vision_has_nine_levels():
    combatants = [{"id": "ann", **having(("NIGHT_VISION", 10), weapons=[SWORD])}]
    refusal = Library("gurps").refusal("check", {"skill": 10}, combatants)
    assert "Night Vision has no level 10" in str(refusal)


def test_a_player_vanishes_and_fights_a_bat_in_an_encounter(client):
    ann = {"id": "ann", **GHOST, "effects": [{"id": "visible"}], "dx": 14}
    gm = RestSeat.create(client, "gurps", [ann, {"id": "bob", **BAT}])
    player = gm.seat("ann")
    gm.act("start-combat", action={"first": "ann"})
    vanish = {"actor": "ann", "maneuver": "READY", "switch": "invisibility"}
    assert "vanished" in str(player.act("choose-maneuver", action=vanish))
    player.act("end-turn", action={"actor": "ann"})
    blow = request({"actor": "bob", "target": "ann"}, rolls={"sense": 10, **MISS})
    ruling = gm.act("strike", action=blow["action"], dice=blow["dice"])
    assert ruling.lines("attack") == {"gurps.visibility": -6, "gurps.sonar": 6}
