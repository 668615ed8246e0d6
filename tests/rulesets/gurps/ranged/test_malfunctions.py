"""Malfunctions, and fixing them."""

import pytest

from tests.support.fights import PISTOL, Fight
from tests.support.referees import chance

GUN = {**PISTOL, "rof": 3, "rcl": 1, "malf": 17}
GRENADE = {"id": "grenade", "damage": "4d cr ex", "shots": "T", "fuse": 4, "malf": 17}
DEFENSELESS = {"unaware": True}


def gun(fight):
    return fight["ann"]["weapons"][0]


def trouble(fight):
    return gun(fight)["stoppage"] and gun(fight)["stoppage"]["kind"]


@pytest.mark.parametrize(
    ("rolled", "kind", "shots", "loaded"),
    [
        *((total, "MECHANICAL", 0, 9) for total in (3, 4, 15, 18)),
        *((total, "MISFIRE", 0, 8) for total in (5, 8, 12, 14)),
        *((total, "JAM", 1, 8) for total in (9, 11)),
    ],
)
def test_the_table_takes_the_place_of_a_critical_miss(rolled, kind, shots, loaded):
    fight = Fight({"weapons": [GUN]})
    ruling = fight("shoot", {"attack": 18, "malfunction": rolled}, shots=3)
    assert len(ruling["rolls"]) == 2
    assert (ruling.outcome["malfunction"], ruling.outcome["shots"]) == (kind, shots)
    assert (trouble(fight), gun(fight)["loaded"]) == (kind, loaded)
    assert fight.forbids("shoot") == "gurps.malfunction"


@pytest.mark.parametrize(
    ("weapon", "usual", "rolled", "fails"),
    [
        (PISTOL, None, 17, False),
        (PISTOL, 17, 17, True),
        (PISTOL, 17, 16, False),
        ({**PISTOL, "malf": 19}, 17, 17, False),
        ({**PISTOL, "damage": "thr imp"}, 17, 17, False),
    ],
)
def test_it_is_an_option_for_a_weapon_or_for_all_guns(weapon, usual, rolled, fails):
    fight = Fight({"weapons": [weapon]})
    fight.rules["settings"] = {"defaultMalf": usual}
    assert bool(fight("shoot", {"attack": rolled}).outcome["malfunction"]) is fails


@pytest.mark.parametrize(("rolled", "hits"), [(10, 1), (7, 0)])
def test_only_the_one_shot_before_a_jam_can_hit(rolled, hits):
    fight = Fight({"weapons": [{**GUN, "skill": 16, "malf": 12}]})
    ruling = fight("shoot", {"attack": 12, "malfunction": rolled}, shots=3, **DEFENSELESS)
    assert ruling.outcome["hits"] == hits


def test_the_odds_count_malfunctions(gurps):
    # Skill 16 hits on 3 to 11 (135 of 216), and on 12 to 16 (77) only before a jam (79 of 216).
    combatants = [{"id": "ann", "weapons": [{**GUN, "skill": 16, "malf": 12}]}, {"id": "bob"}]
    odds = gurps.odds("shoot", {"actor": "ann", "target": "bob", "distance": 2}, combatants)
    assert float(chance(odds["hit"])) == pytest.approx(135 / 216 + 77 / 216 * 79 / 216)


def test_a_revolver_fires_again_after_a_misfire():
    fight = Fight({"weapons": [{**GUN, "revolver": True}]})
    fight("shoot", {"attack": 17, "malfunction": 6})
    assert fight("shoot", {"attack": 16}).outcome["shots"] == 1


def test_a_beam_has_a_fault_in_place_of_a_jam():
    fight = Fight({"weapons": [{**GUN, "damage": "3d burn"}]})
    assert fight("shoot", {"attack": 17, "malfunction": 10}).outcome["malfunction"] == "MECHANICAL"


def test_an_early_gun_blows_up():
    fight = Fight({"hp": 30, "weapons": [{**GUN, "mayExplode": True}]})
    ruling = fight("shoot", {"attack": 17, "malfunction": 15, "blast": [3]})
    assert gun(fight)["readiness"] == "BROKEN"
    assert ruling.roll("fragments.ann")["score"] == 15
    assert fight["ann"]["currentHp"] < 30 - 5


@pytest.mark.parametrize("kind", ["throw", "attack-area"])
def test_a_grenade_is_a_dud(kind):
    fight = Fight({"weapons": [GRENADE]})
    assert fight(kind, {"attack": 17, "malfunction": 6}).outcome["malfunction"] == "DUD"
    assert (gun(fight)["readiness"], fight["ann"]["fuses"]) == ("DROPPED", [])


def test_a_stoppage_ends_a_quick_shot_and_suppression_fire():
    rifle = {**GUN, "skill": 18, "rof": 8}
    rolls = {"attack": 17, "malfunction": 6}
    pair = [{"target": who, "distance": 2} for who in ("bob", "cid")]
    for kind, action in (("quick-shot", {"attacks": pair}), ("suppress", {"targets": pair})):
        fight = Fight({"weapons": [rifle]}, None, {"id": "cid"})
        assert len(fight(kind, rolls, **action)["rolls"]) == 2
        assert trouble(fight) == "MISFIRE"


def stopped(kind, armoury=None):
    known = [{"name": "Armoury (Small Arms)", "level": armoury}] if armoury else []
    weapons = [{**GUN, "skill": 15, "stoppage": {"kind": kind}}]
    return Fight({"dx": 12, "iq": 11, "skills": known, "weapons": weapons})


def fix(fight, rolled=None):
    return fight("ready", rolled and {"fix": rolled}, weapon="pistol", fix=True)


@pytest.mark.parametrize(
    ("kind", "armoury", "readies", "score"),
    [
        ("MISFIRE", None, 4, 14),
        ("MISFIRE", 13, 4, 15),
        ("JAM", None, 3, 10),
        ("JAM", 13, 3, 13),
        ("MECHANICAL", 13, 1, 13),
        ("MECHANICAL", None, 1, 6),
    ],
)
def test_a_fix_takes_its_time_and_the_better_skill(kind, armoury, readies, score):
    fight = stopped(kind, armoury)
    assert not any(fix(fight)["rolls"] for _ in range(readies - 1))
    ruling = fix(fight, score)
    assert (ruling.roll("fix")["score"], ruling.outcome["done"]) == (score, True)
    assert trouble(fight) is None


def test_a_misfire_is_diagnosed_only_once_and_a_botched_fix_makes_it_worse():
    fight = stopped("MISFIRE")
    for rolled in (None, None, None, 15, None, None, 18):
        assert len(fix(fight, rolled)["rolls"]) == bool(rolled)
    assert trouble(fight) == "MECHANICAL"
    fix(fight, 18)
    assert gun(fight)["readiness"] == "BROKEN"


def test_there_is_no_hour_for_repairs_in_a_fight():
    fight = stopped("MECHANICAL").start()
    assert fight.forbids("ready", weapon="pistol", fix=True) == "gurps.malfunction"
