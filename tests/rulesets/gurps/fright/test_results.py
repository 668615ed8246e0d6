"""What the rows of the Fright Check table do, at once and as time passes."""

import pytest

from tests.support.fights import Fight, skills, traits

MINUTE, HOUR, DAY = 60, 3600, 86400
FAILS, RECOVERS = {"fright-recovery": 17}, {"fright-recovery": 4}


def frighten(fight, total, rolls=None, **action):
    """Ann fails, and the GM's modifier brings the table to this total."""
    failed = {"fright": 17, "fright-table": 3}
    request = ("fright-check", {"targets": ["ann"], **action}, fight.combatants)
    plain = fight.referee(*request, failed).roll("fright-table.ann")["total"]
    modifiers = [{"roll": "fright-table", "value": total - plain}]
    ruling = fight.referee(*request, failed | (rolls or {}), modifiers=modifiers)
    fight.combatants = ruling.combatants
    return ruling


def frightened(total, rolls=None, ann=None, **action):
    fight = Fight(ann)
    frighten(fight, total, rolls, **action)
    return fight


def borne(fight):
    return {effect["id"]: effect["seconds"] for effect in fight["ann"]["effects"]}


def dice(*throws):
    return {f"fright-dice.ann.{n}": faces for n, faces in enumerate(throws, 1)}


@pytest.mark.parametrize(
    ("totals", "throws", "effects", "hp", "fp"),
    [
        (range(4, 10), [], {"fright-stun": 1}, 10, 10),
        ([10, 16], [[4]], {"fright-stun": 4}, 10, 10),
        ([11], [[4, 5]], {"fright-stun": 9}, 10, 10),
        ([12], [], {"retching": 15}, 10, 10),
        ([13, 22, 23, 24, 25, 34, 35, 36, 37], [], {}, 10, 10),
        ([14, 15], [[4], [3]], {"fright-stun": 4}, 10, 7),
        ([17], [[2]], {"unconsciousness": 2 * MINUTE}, 10, 10),
        ([18, 26, 27], [[2]], {"unconsciousness": 2 * MINUTE}, 9, 10),
        ([19], [[2, 3]], {"unconsciousness": 5 * MINUTE}, 9, 10),
        ([20], [[1, 2, 3, 4], [6]], {"unconsciousness": 10 * MINUTE}, 10, 4),
        ([21], [[3]], {"panic": 3 * MINUTE}, 10, 10),
        ([28], [], {"unconsciousness": 30 * MINUTE}, 10, 10),
        ([29, 38, 39, 40, 55], [[3]], {"coma": 3 * HOUR}, 10, 10),
        ([30], [[3]], {"catatonia": 3 * DAY}, 10, 10),
        ([31], [[3], [2]], {"seizure": 3 * MINUTE}, 8, 10),
        ([32], [[1, 3]], {}, 6, 10),
        ([33], [], {"wild-panic": 1}, 10, 10),
    ],
)
def test_each_row(totals, throws, effects, hp, fp):
    for total in totals:
        fight = Fight()
        ruling = frighten(fight, total, {"withstand": 12, **dice(*throws)})
        assert (borne(fight), fight["ann"]["currentHp"], fight["ann"]["currentFp"]) == (
            effects,
            hp,
            fp,
        )
        chosen = total in (13, 16, *range(22, 28)) or total >= 34
        assert ruling.outcome["results"][0]["gmChooses"] == chosen
        assert ("The GM chooses" in ruling["summary"]) == chosen


def test_a_stun_costs_turns_and_ends_on_modified_will():
    fight = Fight().start()
    frighten(fight, 10, dice([2]), monster=-7)
    assert fight.forbids("strike") == "gurps.condition-fright-stun"
    assert not fight("end-turn")["rolls"]
    assert fight.defenses(actor="bob")["DODGE"] == 4
    fight("end-turn")
    assert fight("end-turn", FAILS).roll("fright-recovery.ann")["score"] == 8
    fight("end-turn")
    assert borne(fight) == {"fright-stun": 1}
    fight("end-turn", RECOVERS)
    assert (borne(fight), fight["ann"]["fright"]) == ({}, None)


def test_a_turn_that_is_used_is_no_second_of_the_stun():
    fight = Fight().start()
    fight("strike", {"attack": 16})
    frighten(fight, 4)
    fight.next_round()
    assert fight.forbids("strike") == "gurps.condition-fright-stun"
    fight.next_round()
    assert borne(fight) == {}


@pytest.mark.parametrize(
    ("total", "settings", "score"),
    [
        (6, {}, 16),
        (8, {}, 15),
        (8, {"frightStunIsMental": False}, 9),
        (8, {"frightRecoveryCapped": True}, 13),
    ],
)
def test_combat_reflexes_help_to_recover(total, settings, score):
    fight = frightened(total, ann=traits("COMBAT_REFLEXES"), monster=-3)
    fight.rules["settings"] = settings
    assert fight("pass-time", seconds=1)["rolls"][0]["score"] == score


def test_an_effect_on_will_is_counted_once_in_recovery():
    blessed = {"effects": [{"id": "calm", "modifiers": [{"roll": "will", "value": 2}]}]}
    fight = frightened(8, ann=blessed, dark=True)
    assert fight("pass-time", seconds=1)["rolls"][0]["score"] == 11


@pytest.mark.parametrize(
    ("total", "first", "again", "score"),
    [(12, 13, 1, 12), (17, 2 * MINUTE, MINUTE, 12), (21, 2 * MINUTE, MINUTE, 10)],
)
def test_it_runs_its_time_and_then_needs_a_roll(total, first, again, score):
    fight = frightened(total, dice([2]), {"ht": 12}, monster=-3)
    assert not fight("pass-time", seconds=first - 1)["rolls"]
    assert fight("pass-time", FAILS, seconds=1)["rolls"][0]["score"] == score
    assert list(borne(fight).values()) == [again]
    fight("pass-time", RECOVERS, seconds=again)
    assert (borne(fight), fight["ann"]["ailments"], fight["ann"]["fright"]) == ({}, [], None)


def test_a_faint_ends_in_a_fight_too():
    fight = Fight().start()
    fight("end-turn")
    frighten(fight, 17, dice([1]))
    for _ in range(60):
        fight("end-turn", RECOVERS)
    assert borne(fight) == {"unconsciousness": 1}
    fight("end-turn", RECOVERS)
    assert borne(fight) == {}


def test_the_panicked_only_run():
    fight = frightened(21).start()
    assert fight.forbids("strike") == "gurps.condition-panic"
    assert fight("move", forward=3)["status"] == "RESOLVED"


def test_a_light_coma_leaves_her_shaken_for_six_hours():
    fight = frightened(28)
    fight("pass-time", {"fright-recovery.ann.1": 17, "fright-recovery.ann.2": 4}, hours=2)
    assert borne(fight) == {"shaken": 5 * HOUR}
    assert fight("check", actor="ann", skill="DX").roll("check")["score"] == 8


def test_a_coma_from_fright_keeps_its_own_time_and_kills_nobody():
    fight = frightened(29, dice([6]))
    rolls = {"fright-recovery.ann.1": 17, "fright-recovery.ann.2": 17, **dice([6], [5])}
    assert len(fight("pass-time", rolls, hours=16)["rolls"]) == 4
    assert borne(fight) == {"coma": HOUR}
    fight("pass-time", RECOVERS, hours=1)
    assert (borne(fight), fight["ann"]["ailments"]) == ({}, [])


@pytest.mark.parametrize(("care", "lost"), [({}, [1, 2, 3]), ({"physician": "bob"}, [])])
def test_catatonia_wastes_the_untended(care, lost):
    fight = Fight({"hp": 19}, skills(Physician=12))
    frighten(fight, 30, dice([3]))
    events = fight("pass-time", RECOVERS, days=3, **care)["events"]
    hurt = [e for e in events if e["kind"] == "injured"]
    assert [e["before"]["currentHp"] - e["after"]["currentHp"] for e in hurt] == lost
    assert borne(fight) == {"shaken": 3 * DAY}


def test_a_seizure_costs_fp_once_and_may_cost_ht():
    fight = frightened(31, {"withstand": 18, **dice([1], [2])}, skills(Hiking=12, Stealth=12))
    ann = fight["ann"]
    assert (ann["ht"], ann["fp"], ann["basicSpeed"], ann["basicMove"]) == (9, 9, 4.75, 4)
    assert [skill["level"] for skill in ann["skills"]] == [11, 12]
    fight("pass-time", {"ailment": [4]}, minutes=1)
    assert (borne(fight), fight["ann"]["currentFp"]) == ({}, 5)


def test_the_last_row_costs_iq_and_what_rests_on_it():
    ann = frightened(40, ann=skills(Diplomacy=12, Stealth=12))["ann"]
    assert (ann["iq"], ann["will"], ann["per"]) == (9, 9, 9)
    assert [skill["level"] for skill in ann["skills"]] == [11, 12]


def test_each_failure_in_a_wild_panic_brings_another_act():
    steps = frightened(33)("pass-time", FAILS | {"fright-dice": 15}, seconds=1)["steps"]
    assert steps[0]["text"].endswith("it is 15.")


@pytest.mark.parametrize(("rolled", "effects"), [(10, {}), (11, {"retching": 15})])
def test_the_nauseated_may_vomit(rolled, effects):
    fight = frightened(13, {"withstand": rolled}, {"effects": [{"id": "nauseated"}]})
    assert borne(fight) == {"nauseated": None, **effects}


def test_a_condition_that_the_gm_removes_needs_no_roll():
    fight = frightened(17)
    fight("edit", target="ann", removeEffects=["unconsciousness"])
    assert not fight("pass-time", hours=1)["rolls"]
    assert fight["ann"]["fright"] is None


def test_a_berserker_is_not_stunned_but_suffers_the_rest():
    fight = frightened(14, dice([3]), ann={"effects": [{"id": "rage"}]})
    assert (borne(fight), fight["ann"]["currentFp"]) == ({"rage": None}, 7)


def test_going_berserk_ends_the_stun_of_a_fright():
    fight = frightened(10, dice([4]), ann={"traits": [{"name": "BERSERK", "level": 12}]})
    fight("damage", {"self-control": 13}, target="ann", damage="3 cr")
    assert borne(fight) == {"rage": None}
