"""What only Game Aid actors have: statuses, defenses with no weapon, and lists of actors."""

import json

import pytest

from tableref import Refusal
from tests.support.sheets import actor, defenses, imported, keyed, resolved, warned

AXE = {"name": "Axe", "import": 12, "damage": "1d cut", "reach": "1", "parry": "", "block": ""}
TWO = [actor(), actor() | {"name": "Ёж", "_id": "x7"}]


def marked(*statuses, **effect):
    return imported(actor() | {"effects": [{"statuses": [one], **effect} for one in statuses]})


def test_statuses_give_posture_shock_and_conditions():
    answer = marked("kneel", "shock2", "stun", "reeling", "num3")
    who = answer["combatant"]
    assert (who["posture"], who["shock"], who["conditions"]) == ("KNEELING", 2, ["STUNNED"])
    assert answer["warnings"] == []


@pytest.mark.parametrize("effect", [{"disabled": True}, {"duration": {"expired": True}}])
def test_a_status_that_is_over_is_left_out(effect):
    assert marked("dead", **effect)["combatant"]["conditions"] == []


def test_a_status_that_cannot_be_applied_is_named():
    assert warned(marked("grapple")) == {("NOT_APPLIED", "effects", "grapple")}


def test_pain_and_nausea_lower_rolls_beyond_the_sheets_scores():
    who = marked("severe_pain", "nauseated")["combatant"]
    check = resolved("check", {"actor": "bo", "skill": "Guns (Rifle)"}, who)
    assert (check["rolls"][0]["score"], defenses(who)["DODGE"]) == (14 - 4 - 2, 9 - 1)


def test_every_status_that_is_a_condition_becomes_an_effect():
    statuses = [
        "agony",
        "retching",
        "coughing",
        "drowsy",
        "tipsy",
        "drunk",
        "euphoria",
        "mild_pain",
        "moderate_pain",
        "severe_pain2",
        "terrible_pain",
        "sleeping",
        "blind",
        "bleed",
        "burn",
        "suffocate",
    ]
    answer = marked(*statuses)
    assert len(answer["combatant"]["effects"]) == len(statuses)
    assert warned(answer) == {("ASSUMED", "effects", one) for one in ("burn", "severe_pain2")}


def test_a_maneuver_is_taken_from_its_effect():
    who = marked("maneuver", flags={"gurps": {"name": "aoa_strong"}})["combatant"]
    assert who["maneuver"] == "ALL_OUT_ATTACK_STRONG"


@pytest.mark.parametrize("weapons", [[AXE], []])
def test_parry_and_block_of_the_whole_actor_are_kept(weapons):
    offered = defenses(
        imported(actor(melee=keyed(*weapons), parry=11, equippedblock=10))["combatant"],
        armed=bool(weapons),
    )
    assert (offered["PARRY"], offered["BLOCK"], offered["DODGE"]) == (11, 10, 9)


def test_a_weapons_own_parry_comes_before_the_actors():
    who = imported(actor(melee=keyed(AXE | {"parry": "9"}), parry=11))["combatant"]
    assert defenses(who)["PARRY"] == 9


def test_the_st_of_a_live_exhausted_actor_is_whole():
    tired = actor(conditions={"exhausted": True}, FP={"max": 11, "value": 2})
    tired["system"]["attributes"]["ST"] = {"import": 6.5, "value": 6}
    assert imported(tired)["combatant"]["st"] == 13


def test_a_live_actor_keeps_flexible_and_split_dr():
    live = actor()
    for place in ("00005", "00012"):
        live["system"]["hitlocations"][place] |= {"import": 12, "dr": "12/5*"}
    (vest,) = imported(live)["combatant"]["armor"]
    assert (vest["flexible"], vest["dr"], vest["against"][0]["dr"]) == (True, 5, 12)


def test_game_aids_own_damage_types_are_read():
    modes = keyed(AXE | {"damage": "3 injury"}, AXE | {"damage": "9 kb"})
    answer = imported(actor(melee=modes))
    target = {"id": "foe", "armor": [{"dr": 5}]}
    hits = [{"target": "foe", "damage": one["damage"]} for one in answer["combatant"]["weapons"]]
    assert [resolved("damage", hit, target)["outcome"]["injury"] for hit in hits] == [3, 0]
    assert answer["warnings"] == []


@pytest.mark.parametrize("wanted", ["ёж", "2", "x7"])
def test_one_actor_of_a_list_is_chosen(client, wanted):
    answer = client.post("/v1/gurps/characters/import", params={"actor": wanted}, json=TWO)
    assert answer.json()["combatant"]["name"] == "Ёж"


@pytest.mark.parametrize(
    ("actors", "wanted", "said"),
    [(TWO, None, "`actor`: 1 Bo, 2 Ёж"), (TWO, "Al", "no actor"), (TWO * 2, "Bo", "1 Bo, 3 Bo")],
)
def test_a_list_with_no_one_actor_chosen_names_them(actors, wanted, said):
    with pytest.raises(Refusal, match=said):
        imported(json.dumps(actors), actor=wanted)
