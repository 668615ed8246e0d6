"""Effects in tempo, where 2 IP are a second."""

from fractions import Fraction

import pytest

from tests.support.referees import chance

STRIKE = {"actor": "ann", "target": "bob"}


def fighters(roll, **more):
    effect = {"id": "inspired", "modifiers": [{"roll": roll, "value": 2}], **more}
    return [{"id": "ann", "melee": 5, "effects": [effect]}, {"id": "bob"}]


def test_three_seconds_last_for_six_ip(tempo):
    cast = tempo(
        "start-round", {}, fighters("attack", seconds=3), {"initiative.ann": [6]}
    ).combatants
    gains = []
    for _ in range(2):
        ruling = tempo("strike", STRIKE, cast, {"attack": 3})
        cast = ruling.combatants
        gains.append(ruling.lines("attack").get("gm.effect"))
    assert gains == [2, None]


def test_ip_that_are_left_over_pass_when_the_next_round_starts(tempo):
    cast = tempo(
        "start-round", {}, fighters("attack", seconds=10), {"initiative.ann": [3]}
    ).combatants
    for _ in range(3):  # Half a second each, which must add up.
        cast = tempo("pass", {"actor": "ann", "ip": 1}, cast).combatants
    assert cast[0]["effects"][0]["seconds"] == 9
    assert tempo("start-round", {}, cast).who("ann")["effects"][0]["seconds"] == 4


@pytest.mark.parametrize(("roll", "gain"), [("melee", 2), ("ranged", None), ("shooting", None)])
def test_a_tag_picks_the_kind_of_attack(tempo, roll, gain):
    assert tempo("strike", STRIKE, fighters(roll)).lines("attack").get("gm.effect") == gain


def test_a_skill_is_a_tag_and_counts_in_the_odds(tempo):
    cast = fighters("Climbing")
    cast[0]["skills"] = [{"name": "Climbing", "level": 3}]
    odds = tempo.odds("check", {"actor": "ann", "skill": "Climbing"}, cast)
    # 3 + 2 reaches 15 on 10 or more.
    assert sum(chance(row) for row in odds["outcomes"] if row["successLevel"]) == Fraction(135, 216)
