"""Load, size, a lost eye and extra effort."""

import pytest

from tests.support.fights import SHIELD, SWORD, Fight, skills
from tests.support.referees import Library

RAPIER = {"id": "rapier", "skill": 16, "damage": "thr+1 imp", "reach": "1,2", "parry": "0F"}
MEDIUM = {"encumbrance": "MEDIUM"}
ARMED = {"weapons": [SWORD]}


@pytest.mark.parametrize(
    ("ann", "kind", "action", "score"),
    [
        ({**MEDIUM, "weapons": [RAPIER]}, "strike", {}, 14),
        ({**MEDIUM, **ARMED}, "strike", {}, 14),
        ({**MEDIUM, **skills(Karate=14)}, "strike", {}, 12),
        ({**MEDIUM, **skills(Karate=14, Brawling=13)}, "strike", {}, 13),
        ({**MEDIUM, **skills(Karate=14)}, "strike", {"unarmed": "KICK"}, 10),
        ({**MEDIUM, **skills(Karate=14, Kicking=14)}, "strike", {"unarmed": "KICK"}, 12),
        ({**MEDIUM, **skills(Judo=14)}, "grapple", {}, 12),
        ({**MEDIUM, **skills(Judo=14, Wrestling=13)}, "grapple", {}, 13),
        ({**MEDIUM, **skills(Judo=16)}, "sweep", {}, 11),
        ({**ARMED, "crippled": ["EYE"]}, "strike", {}, 13),
        ({"weapons": [SWORD, {**SHIELD, "db": 3}]}, "strike", {}, 12),
        ({"weapons": [SWORD, SHIELD]}, "strike", {}, 14),
    ],
)
def test_attack_scores(ann, kind, action, score):
    assert Fight(ann)(kind, {"attack": 15}, **action).roll("attack")["score"] == score


@pytest.mark.parametrize("known", [skills(Judo=16), skills(Judo=16, Sweep=13)])
def test_a_sweeps_contest_counts_the_load_once(known):
    ruling = Fight({**MEDIUM, **known})("sweep", {"attack": 9, "defense": 15})
    assert ruling.roll("check")["score"] == 11


@pytest.mark.parametrize(
    ("setting", "ours", "theirs", "score"),
    [("RELATIVE", -6, 0, 18), ("RELATIVE", 0, -6, 8), ("TARGET", -6, 0, 14), ("TARGET", 2, 5, 19)],
)
def test_size(setting, ours, theirs, score):
    ruling = Library("gurps")(
        "strike",
        {"actor": "ann", "target": "bob"},
        [{"id": "ann", "sm": ours, **ARMED}, {"id": "bob", "sm": theirs}],
        rules={"settings": {"meleeSize": setting}},
    )
    assert ruling.roll("attack")["score"] == score


def test_a_heroic_charge_buys_off_move_and_attack_for_a_point_of_fatigue():
    fight = Fight(ARMED)
    ruling = fight("strike", {"attack": 15}, maneuver="MOVE_AND_ATTACK", heroicCharge=True)
    assert (ruling.roll("attack")["score"], fight["ann"]["currentFp"]) == (14, 9)


@pytest.mark.parametrize(
    ("ann", "kind", "maneuver"),
    [
        ({}, "strike", "ATTACK"),
        ({"fp": 0}, "strike", "MOVE_AND_ATTACK"),
        ({}, "slam", "MOVE_AND_ATTACK"),
    ],
)
def test_a_heroic_charge_that_could_do_nothing_is_refused(ann, kind, maneuver):
    assert Fight(ann).forbids(kind, maneuver=maneuver, heroicCharge=True) == "gurps.heroic-charge"


def test_a_blow_at_a_weapon_is_not_made_by_someone_who_collapses():
    fight = Fight({**ARMED, "currentFp": 0}, ARMED)
    assert fight("strike-weapon", {"exertion": 15}).outcome["fate"] == "UNHARMED"


def test_a_load_hinders_a_fencers_feint():
    rapier = {"id": "rapier", "skill": 16, "damage": "thr+1 imp", "reach": "1,2", "parry": "0F"}
    fight = Fight({"weapons": [rapier], "encumbrance": "MEDIUM"})
    assert fight("feint").roll("feint")["score"] == 14


def test_an_unwieldy_weapon_is_unready_after_a_sweep_too():
    halberd = {"id": "halberd", "skill": 14, "damage": "sw+5 cut", "reach": "2,3", "st": "13‡"}
    fight = Fight({"st": 13, "weapons": [halberd]})
    fight("sweep", {"attack": 13}, weapon="halberd")
    assert fight["ann"]["weapons"][0]["readiness"] == "UNREADY"
