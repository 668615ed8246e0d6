"""Hiding and searching."""

from fractions import Fraction

import pytest

from tests.rulesets.tempo.scenes import PISTOL, SMG, Scene
from tests.support.referees import chance

BUSHES = {"concealment": "PARTIAL", "distinctness": "BLENDS_IN", "rolls": {"hide": 10}}


def woods(tempo, **bob):
    return Scene(tempo, ann={"stealth": 6, "weapons": [PISTOL]}, bob={"attention": 6, **bob})


@pytest.mark.parametrize(
    ("fields", "modifier"),
    [
        ({"lighting": "ALMOST_NONE", "transparency": "IMPAIRED"}, -12),
        ({"concealment": "HEAVY"}, -6),
        ({"distinctness": "GLARING"}, 6),
        ({"apparentScale": 2}, 6),
        ({"periphery": True}, -3),
        ({"concentrate": True}, 3),
        ({"concentrate": True, "periphery": True}, -6),
        ({"space": 4}, -6),
        ({"space": 0.5}, 3),
        ({"space": 1000}, -9),
        ({"space": 1000, "unhurried": True, "apparentScale": -1}, -3),
        ({"sense": "HEARING", "lighting": "DIM", "distinctness": "BLENDS_IN"}, -3),
        ({"sense": "HEARING", "distinctPitch": True}, 3),
    ],
)
def test_what_each_factor_gives_a_search(tempo, fields, modifier):
    assert sum(woods(tempo).lines("search", "bob", "search", **fields).values()) == modifier


def test_a_search_takes_six_ip_and_a_round_leaves_no_time_for_a_long_one(tempo):
    scene = woods(tempo, ip=10)
    assert scene("search", "bob").who("bob")["ip"] == 4
    assert scene.forbids("search", "bob", unhurried=True) == "tempo.unhurried-search"


@pytest.mark.parametrize(("invert", "threshold", "score"), [(True, 22, 6), (False, 16, 0)])
def test_the_surroundings_count_once_on_either_side(tempo, invert, threshold, score):
    scene = woods(tempo)
    assert scene("hide", "ann", invert=invert, **BUSHES).outcome["threshold"] == threshold
    assert scene("search", "bob", target="ann").roll("search")["score"] == score
    assert chance(scene.odds("search", "bob", target="ann")["found"]) == Fraction(4, 216)


def test_bad_hiding_is_no_worse_than_none(tempo):
    scene = woods(tempo)
    assert scene("hide", "ann", rolls={"hide": 3}).outcome["needed"] == 15
    assert not scene("search", "bob", target="ann", rolls={"search": 8}).outcome["found"]


@pytest.mark.parametrize(
    ("kind", "actor", "fields", "lasts"),
    [
        ("move", "ann", {"distance": 1, "pace": "CREEP"}, True),
        ("aim", "ann", {"target": "bob"}, True),
        ("start-round", None, {}, True),
        ("search", "bob", {"target": "ann", "rolls": {"search": 18}}, True),
        ("move", "ann", {"distance": 1}, False),
        ("shoot", "ann", {"target": "bob", "distance": 9}, False),
        ("strike", "bob", {"target": "ann", "answers": {"response": "STEP_BACK"}}, False),
        ("reset-hiding", None, {}, False),
    ],
)
def test_a_threshold_lasts_until_something_resets_it(tempo, kind, actor, fields, lasts):
    scene = woods(tempo)
    scene("hide", "ann", **BUSHES)
    hiding = scene(kind, actor, **fields).who("ann")["hiding"]
    assert (hiding and hiding["threshold"]) == (22 if lasts else None)


def test_a_threshold_cannot_be_rolled_again_while_it_stands(tempo):
    scene = woods(tempo)
    scene("hide", "ann", target="bob")
    assert scene.forbids("hide", "bob") == "tempo.threshold"


def test_a_hider_keeps_their_concealment_against_a_shot(tempo):
    scene = woods(tempo)
    scene("hide", "bob", concealment="ALMOST_TOTAL")
    lines = scene.lines("shoot", "ann", target="bob", distance=16)
    assert lines["concealment"] + lines["concealed-target"] == -6


def test_concentration_helps_a_search_and_is_one_more_action_for_anything_else(tempo):
    scene = woods(tempo)
    scene("concentrate", "bob")
    assert scene.lines("search", "bob", "search") == {"concentration": 3}
    assert scene.lines("check", "bob", "check", skill=4) == {"concentrating": -3}
    scene("concentrate", "bob", stop=True)
    assert scene.lines("check", "bob", "check", skill=4) == {}


def test_a_searcher_is_charged_only_what_is_not_in_the_threshold(tempo):
    scene = woods(tempo)
    scene("hide", "ann", concealment="PARTIAL")
    both = {"target": "ann", "concealment": "PARTIAL", "distinctness": "BLENDS_IN"}
    assert scene.lines("search", "bob", "search", **both) == {"distinctness": -3}


def test_concentrating_is_another_action_and_takes_its_own_ip(tempo):
    assert woods(tempo, ip=15)("search", "bob", concentrate=True).who("bob")["ip"] == 15 - 6 - 6
    scene = woods(tempo, ip=20)
    assert scene("concentrate", "bob").outcome["cost"] == 6
    assert scene("search", "bob", concentrate=True).outcome["cost"] == 6
    assert scene("concentrate", "bob", stop=True).who("bob")["ip"] == 20 - 6 - 6


def stalked(tempo, **ann):
    """Bob is hidden, and only Cy has found him."""
    hiding = {"threshold": 16, "foundBy": ["cy"]}
    return Scene(tempo, ann={"shooting": 6, "weapons": [SMG], **ann}, bob={"hiding": hiding}, cy={})


def test_a_hider_is_shot_at_blindly_until_the_shooter_finds_them(tempo):
    shot = {"target": "bob", "distance": 50, "rolls": {"attack": 3}}
    scene = stalked(tempo, lastTarget="bob", aim=3)
    assert chance(scene.odds("shoot", "ann", target="bob", distance=50)["hit"]) == Fraction(1, 216)
    assert scene.lines("shoot", "ann", **shot) == {"snap-shot": -3, "blind-attack": -6}
    assert scene["ann"]["lastTarget"] is None
    scene("search", "ann", target="bob", rolls={"search": 18})
    scene("compensate", "ann", target="bob")
    assert scene.lines("shoot", "ann", **shot) == {}


@pytest.mark.parametrize(("actor", "lines"), [("ann", {"blind-attack": -6}), ("cy", {})])
def test_a_blow_at_a_hider_is_blind_too(tempo, actor, lines):
    blow = {"target": "bob", "answers": {"response": "NONE"}}
    found = stalked(tempo).lines("strike", actor, **blow)
    assert {rule: value for rule, value in found.items() if rule != "ordinary-skill"} == lines


def test_suppression_needs_no_sight_of_its_targets(tempo):
    spray = {"targets": [{"id": "bob"}], "distance": 50, "sector": 4}
    assert stalked(tempo).lines("suppress", "ann", **spray) == {"snap-shot": -3, "unaimed": -3}


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("aim", {}),
        ("lead", {}),
        ("compensate", {}),
        ("shoot", {"distance": 9, "zone": "HEAD"}),
        ("strike", {"zone": "HEAD"}),
        ("combo", {"steps": [{}, {"zone": "EYE"}]}),
    ],
)
def test_nobody_aims_or_calls_a_zone_at_a_hider_they_have_not_found(tempo, kind, fields):
    assert stalked(tempo).forbids(kind, "ann", target="bob", **fields) == "tempo.find-first"


def test_a_combo_can_be_finished_after_its_target_hides(tempo):
    scene = stalked(tempo, combo=[{"target": "bob", "zone": "HEAD"}])
    lines = scene.lines("strike", "ann", target="bob", zone="HEAD", answers={"response": "NONE"})
    assert (lines["called-attack"], lines["blind-attack"]) == (-3, -6)
