"""What the shooter's own state and nearness do to a shot."""

import pytest

from tests.support.fights import MISS, PISTOL, SHIELD, SWORD, Fight
from tests.support.referees import chance

SMG = {**PISTOL, "rof": 10, "rcl": 1, "shots": 30}
BOW = {"id": "bow", "skill": 16, "damage": "thr+1 imp", "range": "x15/x20"}


def score(ann, **action):
    return Fight({"weapons": [PISTOL], **ann})("shoot", MISS, **action).roll("attack")["score"]


@pytest.mark.parametrize(
    ("action", "expected"),
    [({"distance": 0}, 11), ({"distance": 1}, 13), ({"distance": 1, "closeCombat": True}, 11)],
)
def test_bulk_counts_only_in_the_same_hex(action, expected):
    assert score({}, **action) == expected


def test_a_shield_hinders_a_shot_in_close_combat():
    assert score({"weapons": [PISTOL, SHIELD]}, distance=0) == 13 - 2 - 2
    assert score({"weapons": [PISTOL, SHIELD]}, distance=1) == 13


@pytest.mark.parametrize(("aim", "expected"), [(0, 10), (1, 15)])
def test_a_crippled_eye_spoils_only_an_unaimed_shot(aim, expected):
    assert score({"crippled": ["EYE"]}, aimSeconds=aim) == expected


def test_a_bow_shoots_by_its_own_st():
    # ST 11 thrusts for 1d-1 and carries 220 yards; ST 16 for 1d+1 and 320.
    for rated, injury, too_far in ((11, 6, 221), (None, 10, 321)):
        fight = Fight({"st": 16, "weapons": [{**BOW, "ratedSt": rated}]}, {"hp": 40})
        assert fight.forbids("shoot", distance=too_far) == "gurps.weapon-range"
        ruling = fight("shoot", {"attack": 10, "damage": [3]}, unaware=True)
        assert ruling.outcome["injury"] == injury


def hearing(fight, **action):
    return fight("shoot", visibility="UNSEEN", **action).roll("hearing")["score"]


@pytest.mark.parametrize(
    ("shots", "off", "expected"), [(10, None, 10), (4, None, 8), (10, "house.hear-gunfire", 8)]
)
def test_a_foe_who_has_fired_a_burst_is_easier_to_find(shots, off, expected):
    fight = Fight({"weapons": [PISTOL]}, {"weapons": [SMG]}, off=off)
    fight("shoot", MISS, actor="bob", shots=shots)
    assert hearing(fight) == expected
    assert hearing(Fight({"weapons": [PISTOL]}, off=off), shotsHeard=shots) == expected


def test_the_burst_is_forgotten_when_the_foe_acts_again():
    fight = Fight({"weapons": [PISTOL]}, {"weapons": [SMG]})
    fight("suppress", actor="bob")
    assert hearing(fight) == 10
    fight("ready", actor="bob", task="open the door")
    assert hearing(fight) == 8


def fencer():
    return Fight({"weapons": [SMG]}, {"weapons": [SWORD]})


def test_a_parried_gun_misses_with_the_whole_burst():
    ruling = fencer()(
        "shoot", {"attack": 9, "defense": 10}, {"defense": "PARRY"}, shots=5, distance=1
    )
    assert [ruling.outcome[key] for key in ("onTarget", "dodged", "hits")] == [5, 5, 0]
    assert "knocks the weapon aside" in ruling["summary"]


def test_the_odds_of_a_parried_burst(gurps):
    # Skill 13 hits on 181 of 216, 4 of them critically; Parry 10 then fails half the time.
    action = {"actor": "ann", "target": "bob", "distance": 1, "shots": 3}
    odds = gurps.odds("shoot", action, fencer().combatants)
    assert float(chance(odds["landed"])) == pytest.approx((4 + 177 / 2) / 216)


def test_close_combat_reaches_the_defense_as_no_distance_at_all():
    stated = fencer().defenses("shoot", distance=1, closeCombat=True)
    assert (
        stated == fencer().defenses("shoot", distance=0) != fencer().defenses("shoot", distance=1)
    )


def test_suppression_fire_and_stray_rounds_are_not_parried():
    near = [{"target": "bob", "distance": 1}]
    assert "PARRY" not in fencer().defenses("suppress", targets=near)
    fight = Fight({"weapons": [SMG]}, {"weapons": [SWORD]}, {"id": "cid"})
    rolls = {"attack": 16, "stray": 8, "defense": 10}
    assert fight("shoot", rolls, target="cid", bystanders=near).outcome["strays"]
