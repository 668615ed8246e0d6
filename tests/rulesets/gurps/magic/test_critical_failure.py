"""The Critical Spell Failure Table."""

import pytest

from tests.rulesets.gurps.magic.casting import HEX, Caster


def fumbled(row, spell=None, **rolls):
    ann = Caster(spell)
    return ann, ann.cast(18, {"spell-failure": row, **rolls}, target="bob")


@pytest.mark.parametrize(("row", "hp"), [(3, 6), (8, 9), (10, 10)])
def test_injury(row, hp):
    ann, ruling = fumbled(row, **{"spell-dice": [4]})
    assert (ann["ann"]["currentHp"], ruling.outcome["works"]) == (hp, False)


def test_a_harmful_spell_lands_on_its_caster():
    ann, _ = fumbled(4, HEX | {"resist": "Will"})
    assert (len(ann["ann"]["effects"]), ann["bob"]["effects"]) == (1, [])


@pytest.mark.parametrize("row", [4, 5, 6, 7, 13, 14, 15, 16, 18])
def test_what_needs_a_choice_is_said_to_the_gm(row):
    _, ruling = fumbled(row)
    assert "left to the GM" in ruling["steps"][-1]["text"]


def test_the_stun_is_shaken_off_with_iq():
    ann, _ = fumbled(9)
    assert ann["ann"]["conditions"] == ["MENTALLY_STUNNED"]
    assert ann.refusal()["rule"] == "gurps.stun"


def test_a_forgotten_spell_has_a_roll_each_week():
    ann, _ = fumbled(17)
    ann("pass-time", {"recall-spell": 11}, days=13)
    assert "forgotten" in ann.refusal()["detail"]
    ann("pass-time", {"recall-spell": 10}, days=1)
    assert ann.cast().outcome["works"]


@pytest.mark.parametrize(("spell", "mana"), [({}, "LOW"), ({"class": "Info"}, None)])
def test_what_rolls_on_no_table(spell, mana):
    assert Caster(spell).cast(18, mana=mana).roll_keys == ["cast"]


def test_in_very_high_mana_every_failure_is_critical():
    ruling = Caster().cast(15, {"spell-failure": 10}, mana="VERY_HIGH")
    assert (ruling.outcome["result"], ruling.outcome["paid"]) == ("CRITICAL_FAILURE", 2)


@pytest.mark.parametrize(("drawn", "victim"), [(1, "cy"), (2, "di")])
def test_in_a_turn_order_another_target_is_drawn_from_the_rest(drawn, victim):
    ann = Caster(HEX, {"basicSpeed": 9}, None, {"id": "cy"}, {"id": "di"})
    ann.start()
    ann.cast(18, {"spell-failure": 7, "spell-dice": [drawn]}, target="bob")
    assert [id for id in ("ann", "bob", "cy", "di") if ann[id]["effects"]] == [victim]
