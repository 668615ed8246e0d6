"""The text's own story of Chris, from the corridor to the bushes."""

import pytest

from tableref.rulesets import RULESETS
from tests.rulesets.tempo.scenes import SMG, Scene
from tests.support.referees import Ruling

CORRIDOR = {
    "tempo.burst": 1,
    "tempo.range": 9,
    "tempo.snap-shot": -3,
    "tempo.moving-shooter": -3,
    "tempo.unaimed": -3,
}


@pytest.mark.parametrize("strict", [False, True], ids=["any order", "strict turns"])
def test_the_story_of_chris_plays_with_no_bookkeeping(tempo, strict):
    scene = Scene(
        tempo,
        gunner={"shooting": 4, "attention": 6, "weapons": [SMG | {"loaded": 0, "spare": 30}]},
        chris={"melee": 9, "stealth": 9, "training": 4, "personality": 4},
    )

    def play(kind, actor=None, **fields):
        return scene(kind, actor, rules={"settings": {"strictTurns": strict}}, **fields)

    started = play("start-round", rolls={"initiative.gunner": [4], "initiative.chris": [3]})
    assert started.outcome["order"] == [{"id": "gunner", "ip": 13}, {"id": "chris", "ip": 12}]
    reload = play("reload", "gunner").outcome
    assert (reload["cost"], reload["loaded"], reload["next"]) == (9, 30, "chris")
    run = play("move", "chris", distance=24, pace="RUN", toward="gunner").outcome
    assert (run["cost"], run["next"]) == (12, "gunner")

    targets = [{"id": "chris"}]
    burst = play(
        "suppress",
        "gunner",
        targets=targets,
        distance=6,
        sector=2,
        pace="WALK",
        rolls={"attack": 13},
    )
    assert (burst.outcome["bullets"], burst.outcome["density"], burst.outcome["cost"]) == (18, 9, 3)
    assert burst.lines("attack") == CORRIDOR
    assert (burst.outcome["wounds"], scene["chris"]["condition"]) == (3, "FIGHTING")
    assert play("pass", "gunner").outcome["next"] is None

    play("start-round", rolls={"initiative.gunner": [5], "initiative.chris": [4]})
    shot = play(
        "shoot", "gunner", target="chris", distance=1.5, bullets=6, rolls={"attack": 9, "parry": 11}
    )
    assert (shot.outcome["response"], shot.outcome["hit"]) == ("PARRY", True)
    assert (shot.outcome["landed"], scene["gunner"]["weapons"][0]["loaded"]) == (False, 6)
    play("pass", "gunner", ip=3)
    play("move", "chris", distance=2, pace="JUMP")

    fall = play("damage", target="chris", damage=2).outcome
    assert (fall["wounds"], fall["condition"]) == (1, "FIGHTING")
    play("end-combat")

    hid = play("hide", "chris", concealment="PARTIAL", distinctness="BLENDS_IN", rolls={"hide": 11})
    assert hid.lines("hide") == {"tempo.wound-penalty": -4}
    assert [hid.outcome[key] for key in ("testResult", "threshold", "needed")] == [16, 22, 23]
    for dice, result, found in ((16, 22, False), (17, 23, True)):
        search = play("search", "gunner", target="chris", rolls={"search": dice}).outcome
        assert (search["testResult"], search["found"]) == (result, found)


def example(referee, kind):
    return Ruling(referee.send(kind, RULESETS["tempo"].actions[kind].example))


def test_the_example_of_suppress_is_the_corridor(tempo):
    ruling = example(tempo, "suppress")
    assert (ruling.roll_keys, ruling.lines("attack")) == (["attack"], CORRIDOR)
    assert {line["origin"] for line in ruling.roll("attack")["modifiers"]} == {"BOOK"}
    assert (ruling.outcome["wounds"], ruling.who("chris")["condition"]) == (3, "FIGHTING")


def test_the_example_of_hide_is_chris_in_the_bushes(tempo):
    assert example(tempo, "hide").outcome["threshold"] == 22
