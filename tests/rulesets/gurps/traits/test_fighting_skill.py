"""Traits that raise or lower attacks and defenses."""

import pytest

from tests.support.fights import MISS, SHIELD, SWORD, Fight, skills
from tests.support.traits import having, in_place, to_hit

BOW = {"id": "bow", "skill": 14, "damage": "1d imp", "skillName": "Bow"}


@pytest.mark.parametrize(
    ("trait", "scores"),
    [
        (("ENHANCED_DODGE", 2), (12, 12, 11)),
        ("ENHANCED_PARRY", (10, 13, 11)),
        ("ENHANCED_BLOCK", (10, 12, 12)),
        ("ENHANCED_PARRY_BARE_HANDS", (10, 12, 11)),
        ("ENHANCED_TIME_SENSE", (11, 13, 12)),
        (("BAD_GRIP", 2), (10, 10, 11)),
        ("LAME_CRIPPLED_LEGS", (10, 10, 9)),
        ("LAME_MISSING_LEGS", (10, 9, 8)),
    ],
)
def test_defenses(trait, scores):
    open = Fight(having(), having(trait, weapons=[SWORD, SHIELD])).defenses()
    assert (open["DODGE"], open["PARRY"], open["BLOCK"]) == scores


def test_enhanced_dodge_is_halved_with_the_rest_and_reflexes_count_once():
    bob = having(("ENHANCED_DODGE", 3), "COMBAT_REFLEXES", "ENHANCED_TIME_SENSE", currentHp=1)
    assert Fight(having(), bob).defenses()["DODGE"] == 6


def test_enhanced_parry_with_bare_hands():
    bob = having("ENHANCED_PARRY_BARE_HANDS", weapons=[])
    assert Fight(None, bob).defenses()["PARRY"] == 9


def test_a_bad_grip_spares_a_punch():
    ann = having(("BAD_GRIP", 2), dx=14, **skills(Climbing=12))
    assert (to_hit(ann), to_hit(ann, unarmed="PUNCH")) == (10, 14)
    assert to_hit(ann | {"weapons": []}, kind="grapple") == 10
    assert Fight(ann)("check", actor="ann", skill="Climbing").roll("check")["score"] == 8


def test_lameness_counts_once_on_each_use_of_a_melee_skill():
    sword = SWORD | {"skill": "Broadsword"}
    lame = having("LAME_CRIPPLED_LEGS", weapons=[sword], **skills(Broadsword=16))
    assert to_hit(lame) == 13
    ruling = Fight(lame, lame)("feint", {"feint": 8})
    assert [ruling.roll(key)["score"] for key in ("feint", "opposition")] == [13, 13]


@pytest.mark.parametrize(("trait", "level"), [("higher-purpose", 2), ("daredevil", 1)])
def test_some_bonuses_count_only_when_the_gm_says(trait, level):
    idle = having((trait.upper().replace("-", "_"), level))
    roused = idle | {"effects": [{"id": f"{trait}-applies"}]}
    assert (to_hit(idle), to_hit(roused)) == (14, 14 + level)
    assert Fight(having(), roused).defenses()["DODGE"] == 8 + level
    assert to_hit(roused | {"traits": []}) == 14


@pytest.mark.parametrize("way", ["BLOCK", "DODGE"])
def test_whoever_has_used_a_shield_must_shed_it_to_shoot_a_bow(way):
    fight = Fight({"weapons": [SHIELD, BOW]}, having())
    fight("strike", {"attack": 10, "defense": 7}, {"defense": way}, actor="bob")
    assert fight.forbids("shoot") == "gurps.ready-weapon"
    assert fight.forbids("ready", weapon="bow") == "gurps.free-hand"
    fight("ready", weapon="shield", drop=True)
    fight("ready", weapon="bow")
    fight("shoot", MISS)
    assert in_place(fight.defenses(actor="bob")) == {"DODGE": 8}


def test_combat_reflexes_is_in_a_sheets_fright_check_and_adds_2_when_lent():
    nerves = {"attributes": [{"name": "Fright Check", "level": 10}]}
    lent = nerves | {"effects": [{"id": "combat-reflexes"}]}
    for ann, score in ((having("COMBAT_REFLEXES", **nerves), 10), (lent, 12)):
        ruling = Fight(ann)("check", actor="ann", skill="Fright Check")
        assert ruling.roll("check")["score"] == score
