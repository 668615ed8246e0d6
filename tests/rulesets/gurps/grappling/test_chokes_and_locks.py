"""Choking, Choke Hold, Arm Lock and wresting a weapon away."""

import pytest

from tests.support.fights import DOUBLE, SWORD, Fight, skills

LANDS = {"attack": 8, "defense": 15}
BY_FOUR = {"check": 9, "opposition": 11}
A_KICK_OF_TWO = {"unarmed": "KICK", "maneuver": DOUBLE}


def held(location="NECK", **hold):
    return {"ht": 12, "heldBy": [{"by": "ann", "location": location, **hold}]}


def locked(**hold):
    return held("RIGHT_ARM", technique="ARM_LOCK", **hold)


def test_a_strangle_does_its_margin_to_the_neck(gurps):
    ruling = Fight({"st": 14}, held(), referee=gurps)("use-hold", {**BY_FOUR, "knockdown": 9})
    assert (ruling.outcome["wound"]["basicDamage"], ruling.outcome["injury"]) == (4, 6)


@pytest.mark.parametrize(
    ("ann", "bob", "score"),
    [
        ({}, held(hands=1), 9),
        ({}, held(hands=4), 18),
        ({"sm": 1}, held("TORSO"), 9),
        ({}, held(technique="CHOKE_HOLD"), 17),
    ],
)
def test_the_stranglers_score(ann, bob, score):
    assert Fight({"st": 14, **ann}, bob)("use-hold").roll("check")["score"] == score


@pytest.mark.parametrize("location", ["TORSO", "LEFT_ARM"])
def test_a_choke_needs_the_neck_or_a_smaller_foe(location):
    assert Fight({}, held(location)).forbids("use-hold") == "gurps.choke"


@pytest.mark.parametrize(("dr", "fp"), [(3, 10), (4, 12)])
def test_once_damage_gets_through_the_victim_loses_fp_each_turn_until_free(dr, fp):
    fight = Fight({"st": 14}, {**held(), "armor": [{"dr": dr}]}).start()
    fight("use-hold", BY_FOUR)
    fight.next_round()
    fight.next_round()
    assert fight["bob"]["currentFp"] == fp
    fight("let-go", target="bob")
    fight.next_round()
    assert fight["bob"]["currentFp"] == fp


@pytest.mark.parametrize(
    ("known", "score"),
    [
        (skills(Judo=14), 12),
        (skills(Wrestling=14), 11),
        ({"skills": [{"name": "Judo", "level": 14}, {"name": "Choke Hold", "level": 16}]}, 14),
    ],
)
def test_a_choke_hold_takes_the_neck_and_costs_fp_at_once(known, score):
    fight = Fight(known).start()
    assert fight("grapple", LANDS, technique="CHOKE_HOLD").roll("attack")["score"] == score
    fight.next_round()
    assert (fight["bob"]["heldBy"][0]["location"], fight["bob"]["currentFp"]) == ("NECK", 9)


def test_a_choke_hold_is_kept_at_five_more():
    ruling = Fight({}, held(technique="CHOKE_HOLD"))("break-free", actor="bob")
    assert ruling.roll("opposition")["score"] == 15


@pytest.mark.parametrize(
    ("ann", "action", "rule"),
    [
        ({}, {"technique": "CHOKE_HOLD"}, "gurps.choke-hold"),
        (skills(Judo=14), {"technique": "CHOKE_HOLD", "hands": 1}, "gurps.choke-hold"),
        (skills(Judo=14), {"technique": "CHOKE_HOLD", "location": "LEG"}, "gurps.choke-hold"),
        (skills(Judo=14), {"technique": "ARM_LOCK"}, "gurps.arm-lock"),
    ],
)
def test_illegal_techniques(ann, action, rule):
    assert Fight(ann).forbids("grapple", **action) == rule


@pytest.mark.parametrize(("bob", "action"), [(held("TORSO"), {}), ({}, {"afterParry": True})])
def test_an_arm_lock_follows_a_hold_or_a_parry(bob, action):
    fight = Fight(skills(Wrestling=14), bob)
    ruling = fight("grapple", LANDS, technique="ARM_LOCK", location="LEFT_ARM", **action)
    (hold,) = fight["bob"]["heldBy"]
    assert (ruling.roll("attack")["score"], hold["location"]) == (14, "LEFT_ARM")


@pytest.mark.parametrize(("adds", "grip"), [(True, 19), (False, 14)])
def test_each_failed_try_makes_an_arm_lock_harder_to_break(adds, grip):
    fight = Fight({}, locked())
    fight.rules["settings"] = {"armLockAddsToGrip": adds}
    tries = [fight("break-free", {"check": 12, "opposition": 9}, actor="bob") for _ in range(3)]
    assert [ruling.roll("check")["score"] for ruling in tries] == [10, 9, 8]
    assert tries[0].roll("opposition")["score"] == grip


@pytest.mark.parametrize(("flexible", "injury"), [(True, 4), (False, 1)])
def test_only_rigid_armor_protects_a_locked_arm(flexible, injury):
    armor = [{"dr": 3, "flexible": flexible}]
    fight = Fight(skills(Judo=14), {**locked(), "armor": armor})
    assert fight("use-hold", BY_FOUR).outcome["injury"] == injury
    assert (fight["bob"]["currentHp"], len(fight["bob"]["armor"])) == (10 - injury, 1)


@pytest.fixture
def struggle():
    sword = {**SWORD, "skillName": "Broadsword"}
    fight = Fight({"dx": 12, **skills(Broadsword=11)}, {"weapons": [sword]})
    assert fight("grapple", LANDS, atWeapon="sword").roll("attack")["score"] == 8
    return fight


def test_a_weapon_that_is_wrested_away_is_the_takers_at_their_own_skill(struggle):
    assert struggle.forbids("strike", actor="bob") == "gurps.grappled"
    assert struggle("use-hold", {"check": 9, "opposition": 12}).outcome["wrested"]
    assert (struggle["bob"]["weapons"], struggle["bob"]["heldBy"]) == ([], [])
    struggle("ready", weapon="sword")
    assert struggle("strike", {"attack": 15}).roll("attack")["score"] == 11


def test_losing_the_struggle_ends_the_grip(struggle):
    assert not struggle("use-hold", {"check": 12, "opposition": 9}).outcome["wrested"]
    assert (len(struggle["bob"]["weapons"]), struggle["bob"]["heldBy"]) == (1, [])


def test_a_weapon_that_has_been_dropped_is_not_wrested(struggle):
    struggle("let-go", actor="bob", weapon="sword")
    assert struggle.forbids("use-hold") == "gurps.wrest-weapon"


def test_whoever_is_choked_out_as_their_turn_ends_does_not_begin_another():
    fight = Fight(
        {"currentFp": -9, "heldBy": [{"by": "bob", "location": "NECK", "strangling": True}]}
    )
    fight("break-free", {"exertion": 5, "check": 15, "opposition": 9})
    assert "check" not in fight("break-free").roll_keys
    assert "UNCONSCIOUS" in fight["ann"]["conditions"]


@pytest.mark.parametrize("ordered", [False, True])
def test_a_weapon_is_wrested_only_on_a_later_turn_than_it_was_grabbed(ordered):
    fight = Fight({"dx": 14}, {"weapons": [SWORD]})
    if ordered:
        fight.start()
    fight("grapple", LANDS, atWeapon="sword", maneuver=DOUBLE)
    assert fight.forbids("use-hold") == "gurps.wrest-weapon"
    if ordered:
        fight.next_round()
    else:
        fight("end-turn", actor="ann")
    fight("strike", {"attack": 8, "defense": 7}, {"defense": "DODGE"}, **A_KICK_OF_TWO)
    assert fight("use-hold", {"check": 9, "opposition": 12}).outcome["wrested"]


@pytest.mark.parametrize(("ann", "score"), [({"dx": 13}, 8), (skills(Shortsword=14), 12)])
def test_a_wrested_weapon_is_used_at_default_by_whoever_lacks_its_skill(ann, score):
    sword = {**SWORD, "skillName": "Broadsword"}
    fight = Fight(ann, {"weapons": [sword], **held("RIGHT_HAND", weapon="sword")})
    fight("use-hold", {"check": 9, "opposition": 12})
    fight("ready", weapon="sword")
    assert fight("strike", {"attack": 13}).roll("attack")["score"] == score


def test_a_wrested_weapon_keeps_its_damage():
    dents = [{"weapon": "sword", "lostHp": 3}]
    bob = {"weapons": [SWORD], "damagedWeapons": dents, **held("RIGHT_HAND", weapon="sword")}
    fight = Fight({}, bob)
    fight("use-hold", {"check": 9, "opposition": 12})
    assert (fight["ann"]["damagedWeapons"], fight["bob"]["damagedWeapons"]) == (dents, [])
