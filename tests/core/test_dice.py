"""Seeded dice, given dice and their keys."""

from collections import Counter
from hashlib import blake2b

import icepool
import pytest

from tableref.core.dice import Dice

BURST = {"actor": "ann", "target": "Scene.a.Token.b", "distance": 2, "shots": 3, "unaware": True}
RIFLE = {"id": "rifle", "skill": 14, "damage": "1d pi", "rof": 3}
PAIR = [{"id": "ann", "weapons": [RIFLE]}, {"id": "Scene.a.Token.b", "hp": 2, "ht": 30}]


def test_a_seed_gives_the_bytes_of_its_hash_as_faces():
    digest = blake2b(b"any text\0attack.1\0" + b"0").digest()
    assert Dice(3).fall("any text", "attack.1") == tuple(b % 6 + 1 for b in digest if b < 252)[:3]


def test_seeded_faces_are_even():
    counts = Counter(face for seed in range(600) for face in Dice(100).fall(str(seed), "key"))
    chi_squared = sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # Five degrees of freedom, p = 0.001.


@pytest.mark.parametrize(
    ("text", "die"), [("4d-2x3", (4 @ icepool.d6 - 2) * 3), ("2d10", 2 @ icepool.d10)]
)
def test_the_ways_to_roll_each_total_match_icepool(text, die):
    assert Dice.parse(text).ways() == list(die.items())


def test_a_missing_seed_is_drawn_and_returned(gurps):
    first, second = (gurps("shoot", BURST, PAIR, seed=None) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert gurps("shoot", BURST, PAIR, seed=first["seed"]) == first


def test_one_roll_more_shifts_no_other(gurps):
    rolls = {"attack": 10, "defense": 16}
    plain = gurps("shoot", BURST, PAIR, rolls)
    dodged_at = gurps("shoot", BURST | {"unaware": False}, PAIR, rolls)
    assert plain.roll("damage.2") == dodged_at.roll("damage.2")


def test_a_bare_name_gives_the_first_such_roll_but_modifies_them_all(gurps):
    modifiers = [
        {"roll": "damage", "value": 1, "label": "Драка"},
        {"roll": "damage.2", "value": 10},
    ]
    ruling = gurps("shoot", BURST, PAIR, {"attack": 10, "damage": [6]}, modifiers=modifiers)
    rolls = [ruling.roll(f"damage.{n}") for n in (1, 2, 3)]
    assert [(roll["given"], roll["score"]) for roll in rolls] == [
        (True, 1),
        (False, 11),
        (False, 1),
    ]
    assert {(m["origin"], m["label"]) for m in rolls[0]["modifiers"]} == {("GM", "Драка")}


def test_a_key_may_hold_an_id_with_dots_and_a_count(gurps):
    rolls = {"attack": 10, **{f"damage.{n}": [2] for n in (1, 2, 3)}}
    rolls |= {"knockdown": 9, "knockdown.Scene.a.Token.b.2": 8}
    ruling = gurps("shoot", BURST, PAIR, rolls)
    assert ruling.roll("knockdown.Scene.a.Token.b.1")["total"] == 9
    assert ruling.roll("knockdown.Scene.a.Token.b.2")["total"] == 8


def test_a_valid_key_that_is_never_reached_is_no_error(gurps):
    assert gurps("shoot", BURST, PAIR, {"attack": 16, "damage.3": [1]}).outcome["hits"] == 0
