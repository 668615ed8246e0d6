"""Suppression over a sector."""

import icepool
import pytest

from tests.rulesets.tempo.scenes import PISTOL, SMG, Scene, exactly
from tests.support.referees import distribution

MISS = {"attack": 3}


def sector(tempo, gun=SMG, skill=9):
    others = {id: {"shooting": 4, "weapons": [PISTOL]} for id in "abcdefgh"}
    return Scene(tempo, gunner={"shooting": skill, "weapons": [gun], "lastTarget": "a"}, **others)


def spray(ids="a", **fields):
    return {"targets": [{"id": id} for id in ids], "distance": 50, "sector": 2} | fields


def test_each_target_has_a_roll_and_the_bare_key_is_the_first(tempo):
    scene = sector(tempo)
    modifiers = [{"roll": "attack", "value": 1}]
    rolls = {"attack": 3, "attack.2": 13}
    ruling = scene("suppress", "gunner", **spray("ab", rolls=rolls, modifiers=modifiers))
    assert ruling.roll_keys == ["attack.1", "attack.2"]
    fates = [(t["id"], t["testResult"], len(t["hits"])) for t in ruling.outcome["targets"]]
    assert fates == [("a", 11, 0), ("b", 21, 2)]
    assert (scene["gunner"]["recoil"], scene["gunner"]["weapons"][0]["loaded"]) == (6, 12)


def test_a_sector_of_one_meter_is_still_unaimed_and_takes_no_aim(tempo):
    scene = sector(tempo)
    scene("aim", "gunner", target="a", steps=3)
    assert scene.lines("suppress", "gunner", **spray(sector=1)) == {"burst": 3, "unaimed": -3}


def test_taking_cover_hinders_both_sides_until_the_target_moves(tempo):
    scene = sector(tempo)
    paused = scene("suppress", "gunner", **spray(prompts="ASK"))
    assert (paused["prompt"]["key"], paused["rolls"]) == ("cover.a", [])
    covered = spray(answers={"cover.a": "TAKE_COVER"}, rolls=MISS, bullets=4)
    assert scene.lines("suppress", "gunner", **covered)["cover"] == -3
    assert scene.lines("suppress", "gunner", **spray(rolls=MISS))["cover"] == -3
    back = {"target": "gunner", "distance": 16, "rolls": MISS}
    assert scene.lines("shoot", "a", **back)["from-cover"] == -3
    scene("move", "a", distance=0)
    assert "from-cover" not in scene.lines("shoot", "a", **back)


def test_auto_never_takes_cover(tempo):
    assert not sector(tempo)("suppress", "gunner", **spray()).outcome["targets"][0]["inCover"]


def test_a_wide_sector_is_allowed_only_past_short_range(tempo):
    scene = sector(tempo)
    assert scene.forbids("suppress", "gunner", **spray(sector=6.5)) == "tempo.sector"
    assert scene("suppress", "gunner", **spray(sector=8, distance=51)).outcome["density"] == 2


@pytest.mark.parametrize(
    ("gun", "fields", "rule"),
    [
        (PISTOL, {}, "suppression"),
        (SMG, {"bullets": 3, "sector": 4}, "density"),
        (SMG, {"bullets": 19}, "rate-of-fire"),
        (SMG, {"distance": 401}, "range"),
        (
            SMG,
            {"targets": [{"id": "a", "coverAvailable": False}], "answers": {"cover": "TAKE_COVER"}},
            "cover",
        ),
    ],
)
def test_illegal_suppression_names_its_rule(tempo, gun, fields, rule):
    assert sector(tempo, gun).forbids("suppress", "gunner", **spray(**fields)) == f"tempo.{rule}"


def test_no_more_bullets_strike_than_were_fired(tempo):
    ruling = sector(tempo, skill=40)("suppress", "gunner", **spray("abc", bullets=4))
    assert [len(target["hits"]) for target in ruling.outcome["targets"]] == [2, 2, 0]


def test_the_odds_against_eight_targets_match_icepool(tempo):
    def hits(result):
        return len(range(result, 14, -6))

    def wounds(result):
        return sum(-(-(5 + hits(result) + (r - 15) // 3) // 3) for r in range(result, 14, -6))

    # Skill 9, +1 for nine bullets to a meter, -3 unaimed; the first target takes cover.
    exposed, covered = 3 @ icepool.d6 + 7, 3 @ icepool.d6 + 4
    request = spray("abcdefgh", answers={"cover.a": "TAKE_COVER"})
    odds = sector(tempo).odds("suppress", "gunner", **request)
    assert distribution(odds["hitCount"]) == exactly(7 @ exposed.map(hits) + covered.map(hits))
    assert distribution(odds["wounds"]) == exactly(7 @ exposed.map(wounds) + covered.map(wounds))


def test_odds_hold_fixed_the_one_roll_that_is_given(tempo):
    odds = sector(tempo).odds("suppress", "gunner", **spray("abc", rolls={"attack.2": 18}))
    one = (3 @ icepool.d6 + 7).map(lambda result: len(range(result, 14, -6)))
    assert distribution(odds["hitCount"]) == exactly(2 @ one + 2)


def test_rising_to_fire_is_walking_and_leaves_cover(tempo):
    scene = sector(tempo)
    scene("suppress", "gunner", **spray(answers={"cover": "TAKE_COVER"}, rolls=MISS))
    lines = scene.lines("shoot", "a", target="gunner", distance=16, pace="WALK")
    assert (lines, scene["a"]["inCover"]) == ({"snap-shot": -3, "moving-shooter": -3}, False)


def test_a_parry_at_close_quarters_saves_only_the_one_who_makes_it(tempo):
    targets = [{"id": "a", "distance": 2}, {"id": "b"}]
    rolls = {"attack.1": 3, "parry": 15, "attack.2": 10}
    ruling = sector(tempo)("suppress", "gunner", **spray(targets=targets, rolls=rolls))
    fates = [(t["response"], t["testResult"], len(t["hits"])) for t in ruling.outcome["targets"]]
    assert fates == [("PARRY", 19, 0), ("NONE", 17, 1)]


def test_a_runner_who_takes_cover_stops_running(tempo):
    runner = {"shooting": 4, "weapons": [PISTOL], "pace": "RUN"}
    scene = Scene(tempo, gunner={"shooting": 4, "weapons": [SMG], "lastTarget": "a"}, a=runner)
    fire = spray(rolls=MISS, answers={"cover": "TAKE_COVER"})
    assert scene.lines("suppress", "gunner", **fire) == {"burst": 1, "unaimed": -3, "cover": -3}
    reply = scene.lines("shoot", "a", target="gunner", distance=16, rolls=MISS)
    assert reply == {"snap-shot": -3, "from-cover": -3}


def test_spraying_an_empty_sector_still_spends_rounds_and_builds_dispersion(tempo):
    scene = sector(tempo)
    assert scene.forbids("suppress", "gunner", **spray("", sector=7)) == "tempo.sector"
    assert distribution(scene.odds("suppress", "gunner", **spray(""))["wounds"]) == {0: 1}
    assert scene("suppress", "gunner", **spray("")).outcome["cost"] == 3
    gunner = scene["gunner"]
    assert (gunner["recoil"], gunner["weapons"][0]["loaded"], gunner["lastTarget"]) == (6, 12, None)


def test_the_odds_against_several_targets_count_a_lost_stance_against_each(tempo):
    gunner = {"shooting": 9, "weapons": [SMG], "lastTarget": "a", "stance": "AFTER_COMBO"}
    odds = Scene(tempo, gunner=gunner, a={}, b={}).odds("suppress", "gunner", **spray("ab"))
    hits = (3 @ icepool.d6 + 9 + 1 - 3 - 3).map(lambda result: max(0, 1 + (result - 15) // 6))
    assert distribution(odds["hitCount"]) == exactly(2 @ hits)
