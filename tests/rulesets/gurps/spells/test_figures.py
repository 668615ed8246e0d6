"""Known spells with other figures than the known ones, and how rulings quote figures."""

import pytest

from tableref.rulesets.gurps.notation.spell_words import in_both_languages
from tests.rulesets.gurps.scenes.known_spells import BOB, borne, gurps, mage, on_bob, said

HURT = {"currentHp": 1}


@pytest.mark.parametrize(
    ("cost", "energy", "paid", "healed"), [(4, None, 4, 8), (1, 3, 3, 6), (4, 2, 2, 4)]
)
def test_major_healing_restores_two_for_each_point_whatever_number_the_sheet_has(
    cost, energy, paid, healed
):
    outcome = on_bob({"id": "major-healing", "cost": cost}, HURT, energy=energy).outcome
    assert (outcome["paid"], outcome["healed"]) == (paid, healed)


def test_one_number_for_the_cost_does_not_lift_the_known_limit():
    action = {"actor": "ann", "spell": "major-healing", "target": "bob", "energy": 5}
    refusal = gurps.refusal("cast", action, [mage({"id": "major-healing", "cost": 1}), BOB])
    assert refusal["field"] == "action.energy"


def test_clumsiness_of_cost_three_is_minus_three():
    ruling = on_bob({"id": "clumsiness", "cost": 3}, rolls={"withstand": 16})
    assert borne(ruling) == {"clumsiness": (3, 60)}


def test_too_little_for_one_level_is_said():
    ruling = on_bob({"id": "armor", "cost": 1})
    assert (borne(ruling), "too little energy" in said(ruling)) == ({}, True)


def test_healing_the_unhurt_says_so():
    assert "nothing to restore" in said(on_bob("minor-healing", energy=1))


def test_energy_is_not_lent_to_oneself():
    action = {"actor": "ann", "spell": "lend-energy", "target": "ann", "energy": 2}
    assert gurps.refusal("cast", action, [mage("lend-energy")])["field"] == "action.target"


def test_a_jet_costs_no_more_for_a_large_target():
    jet = {"id": "jet", "skill": 12, "damage": "1d burn", "reach": 1, "spell": "jet"}
    ann = mage({"id": "jet", "cost": "1-3", "duration": "1 sec"}, weapons=[jet])
    action = {"actor": "ann", "spell": "jet", "target": "bob", "energy": 3}
    assert gurps("cast", action, [ann, BOB | {"sm": 2}], {"cast": 9}).outcome["paid"] == 3


def test_a_resisted_spell_with_no_target_says_why_nobody_rolls():
    assert "No `target` is named" in said(on_bob("stun", target=None))


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        ("1-5 sec", "1-5 сек"),
        ("1 to 3 Sec.", "1-3 сек."),
        ("1 sec/HP", "1 сек/HP"),
        ("2 per DR", "2 за DR"),
        ("Varies", "Разная"),
        ("1 per bushel", "1 per bushel"),
    ],
)
def test_figures_in_russian(english, russian):
    words = in_both_languages(english)
    assert (words.en, words.ru) == (english, russian)


def test_a_russian_ruling_quotes_them_so():
    ann = mage({"id": "zap", "cost": 1, "time": "1-5 sec", "duration": "Varies"})
    text = said(gurps("cast", {"actor": "ann", "spell": "zap"}, [ann], {"cast": 9}, lang="ru"))
    assert "«1-5 сек»" in text
    assert "«Разная»" in text


def test_an_edit_of_the_reserve_is_told_by_its_points():
    ann = mage(traits=[{"name": "ENERGY_RESERVE", "level": 5}])
    ruling = gurps("edit", {"target": "ann", "reserve": 2}, [ann])
    assert "Energy Reserve 5 → 2" in ruling["summary"]


def test_a_counterspell_at_nothing_says_what_to_give():
    action = {"actor": "ann", "spell": "counterspell", "target": "bob"}
    assert (
        "half of its cost" in gurps.refusal("cast", action, [mage("counterspell"), BOB])["detail"]
    )


def test_skill_does_not_shorten_a_missiles_time():
    bolt = {"id": "bolt", "class": "Missile", "cost": 3, "time": 2, "result": {"damage": "1d cr"}}
    assert on_bob(bolt, skill=20, target=None).outcome["seconds"] == 2
