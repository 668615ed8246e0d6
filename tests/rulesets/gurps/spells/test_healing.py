"""Healing spells, lent strength, Recover Energy and Awaken."""

import pytest

from tests.rulesets.gurps.scenes.known_spells import BOB, borne, cast, gurps, later, mage, on_bob

HURT = {"hp": 19, "currentHp": 1}
PHYSICIAN = {"skills": [{"name": "Physician/TL3", "level": 15}]}


def test_the_third_major_healing_of_the_day(gurps):
    action = {"actor": "ann", "spell": "major-healing", "target": "bob"}
    everyone = [mage("major-healing", skill=15), BOB | HURT]
    for rolled in (10, 16):
        everyone = gurps("cast", action | {"energy": 1}, everyone, {"cast": rolled}).combatants
    third = gurps("cast", action | {"energy": 4}, everyone, {"cast": 9})
    assert (third.roll("cast")["score"], third.outcome["paid"]) == (9, 3)
    assert (third.outcome["healed"], third.who("bob")["currentHp"]) == (8, 1 + 2 + 8)


@pytest.mark.parametrize(
    ("spell", "energy", "bob", "hp"),
    [
        ("minor-healing", 3, HURT, 4),
        ("minor-healing", 3, {"currentHp": 9}, 10),
        ("major-healing", 2, {"hp": 20, "currentHp": 1}, 9),
        ("major-healing", 2, {"hp": 39, "currentHp": 1}, 13),
        ("great-healing", None, {"hp": 15, "currentHp": -14}, 15),
        ("major-healing", 2, {"currentHp": -50, "conditions": ["DEAD"]}, -50),
    ],
)
def test_how_much_is_healed(spell, energy, bob, hp):
    assert on_bob(spell, bob, energy=energy).who("bob")["currentHp"] == hp


def test_magery_allows_more_levels():
    ann = mage("major-healing", traits=[{"name": "MAGERY", "level": 5}])
    assert cast("major-healing", [ann, BOB | HURT], energy=5).outcome["healed"] == 10
    action = {"actor": "ann", "spell": "major-healing", "target": "bob", "energy": 6}
    assert gurps.refusal("cast", action, [ann, BOB])["field"] == "action.energy"


def test_repeats_count_apart_by_spell_subject_and_caster_and_for_a_day():
    spells = ("minor-healing", "major-healing")
    everyone = [mage(*spells), mage(*spells, id="cid"), BOB | HURT, {"id": "dan"} | HURT]
    first = cast("minor-healing", everyone, energy=1)

    def score(before, spell="minor-healing", **action):
        return cast(spell, before.combatants, energy=1, **action).roll("cast")["score"]

    assert score(first) == score(later(first, hours=23)) == 11
    assert score(first, "major-healing") == score(first, target="dan") == 14
    assert score(first, actor="cid") == score(later(first, hours=24)) == 14
    assert later(first, hours=24).who("ann")["magic"] is None


def test_healing_oneself_is_at_minus_one_for_each_missing_hp():
    ruling = cast("minor-healing", [mage("minor-healing", currentHp=6)], energy=2, target=None)
    assert ruling.lines("cast") == {"gurps.healing-oneself": -4}
    assert ruling.who("ann")["currentHp"] == 8


def test_great_healing_is_tried_once_a_day_by_anyone():
    everyone = [mage("great-healing"), mage("great-healing", id="cid"), BOB | HURT]
    failed = cast("great-healing", everyone, {"cast": 15})
    again = {"actor": "cid", "spell": "great-healing", "target": "bob"}
    assert gurps.forbidding_rule("cast", again, failed.combatants) == "gurps.spell.great-healing"
    next_day = gurps("cast", again, later(failed, days=1).combatants, {"cast": 9})
    assert (next_day.outcome["paid"], next_day.who("bob")["currentHp"]) == (20, 19)


def test_a_critical_failure_harms_the_patient_unless_a_physician_tries_once():
    botch = {"cast": 18, "healing-harm": [4]}
    patient = BOB | {"hp": 19, "currentHp": 12}
    plain = cast("major-healing", [mage("major-healing"), patient], botch, energy=4)
    assert (plain.outcome["paid"], plain.who("bob")["currentHp"]) == (4, 8)
    doctor = mage("major-healing", **PHYSICIAN)
    safe = cast("major-healing", [doctor, patient], {"cast": 18}, energy=4)
    assert (safe.outcome["result"], safe.outcome["paid"]) == ("FAILURE", 1)
    assert safe.who("bob")["currentHp"] == 12
    assert cast("major-healing", safe.combatants, botch, energy=4).who("bob")["currentHp"] == 8


def test_lend_energy_is_not_reduced_and_stops_at_the_maximum():
    ruling = on_bob("lend-energy", {"currentFp": 7}, skill=20, energy=5)
    assert (ruling.outcome["paid"], ruling.outcome["healed"]) == (5, 3)
    assert ruling.who("bob")["currentFp"] == 10


def test_lent_hp_are_lost_again_each_after_its_own_hour():
    first = on_bob("lend-vitality", {"currentHp": 1}, skill=20, energy=6)
    assert (first.outcome["paid"], first.who("bob")["currentHp"]) == (6, 7)
    second = cast("lend-vitality", later(first, minutes=20).combatants, energy=5)
    hp = [later(second, minutes=n).who("bob")["currentHp"] for n in (39, 40, 59, 60)]
    assert hp == [10, 4, 4, 1]
    assert later(second, hours=1).who("bob")["conditions"] == []


def test_lent_hp_go_when_the_spell_is_cancelled_and_only_once():
    lent = on_bob("lend-vitality", {"currentHp": 2}, energy=5)
    order = {"actor": "ann", "spell": "lend-vitality", "order": "CANCEL"}
    cancelled = gurps("cast", order, lent.combatants)
    assert [one.who("bob")["currentHp"] for one in (cancelled, later(cancelled, hours=2))] == [2, 2]


def test_lent_hp_go_with_the_caster_out_of_sight():
    bob = on_bob("lend-vitality", {"currentHp": 2}, energy=5).who("bob")
    assert gurps("pass-time", {"hours": 1}, [bob]).who("bob")["currentHp"] == 2


@pytest.mark.parametrize(
    ("skill", "mana", "fp"),
    [(14, "NORMAL", 2), (15, "NORMAL", 4), (20, "HIGH", 10), (25, "NORMAL", 10), (20, "LOW", 2)],
)
def test_recover_energy_in_twenty_minutes_of_rest(skill, mana, fp):
    ann = mage("Recover Energy", skill=skill, currentFp=10)
    rested = gurps("pass-time", {"minutes": 20}, [ann], rules={"settings": {"mana": mana}})
    assert rested.outcome["fp"] == fp


def test_awaken_ends_a_stun_but_does_nothing_without_fp():
    stunned = {"conditions": ["STUNNED", "MENTALLY_STUNNED"]}
    everyone = [mage("awaken"), BOB | stunned, {"id": "cid", "currentFp": 0} | stunned]
    ruling = cast("awaken", everyone, targets=["cid"], radius=2)
    assert [len(ruling.who(id)["conditions"]) for id in ("bob", "cid")] == [0, 2]


@pytest.mark.parametrize(
    ("bob", "score"),
    [
        ({"effects": [{"id": "sleep", "seconds": 600}]}, 15),
        ({"currentHp": -2, "conditions": ["UNCONSCIOUS"]}, 12),
        ({"effects": [{"id": "unconsciousness", "seconds": 600}]}, 9),
    ],
)
def test_awaken_gives_a_roll_of_ht_plus_the_margin(bob, score):
    woken = on_bob("awaken", bob, {"awaken": score})
    assert woken.roll("awaken.bob")["score"] == score
    assert (woken.who("bob")["conditions"], borne(woken)) == ([], {})
    still = on_bob("awaken", bob, {"awaken": score + 1})
    assert still.who("bob")["conditions"] or borne(still)
