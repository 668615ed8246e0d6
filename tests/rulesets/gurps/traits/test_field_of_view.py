"""Attacks from, and toward, the side and the rear."""

import pytest

from tableref.rulesets.gurps.chase.examples import foot_chase
from tests.support.fights import SHIELD, SWORD, Fight
from tests.support.referees import Library
from tests.support.traits import having, in_place, to_hit

# Dodge 9, Parry 11 and Block 10.
GUARD = {
    "basicSpeed": 6,
    "weapons": [SWORD | {"skill": 16}, {"id": "cloak", "skill": 14, "block": 0, "hand": "LEFT"}],
}
WIDE, ROUND = "PERIPHERAL_VISION", "ALL_ROUND_VISION"


@pytest.mark.parametrize(
    ("traits", "facing", "scores"),
    [
        ([], "FRONT", (9, 11, 10)),
        ([WIDE], "REAR", (7, 7, None)),
        ([WIDE], "RIGHT", (9, 11, None)),
        ([ROUND], "REAR", (9, 9, None)),
        ([ROUND, WIDE], "REAR", (9, 9, None)),
        ([ROUND], "LEFT", (9, None, 10)),
        ([WIDE, "DOUBLE_JOINTED"], "REAR", (7, 9, 8)),
        ([ROUND, "EXTRA_FLEXIBLE_ARMS"], "REAR", (9, 11, 10)),
        (["DOUBLE_JOINTED"], "LEFT", (7, 9, 8)),
    ],
)
def test_defenses_by_side(traits, facing, scores):
    open = Fight(having(), having(*traits, **GUARD)).defenses(facing=facing)
    assert tuple(open.get(way) for way in ("DODGE", "PARRY", "BLOCK")) == scores


@pytest.mark.parametrize(
    ("trait", "facing"), [("NO_PERIPHERAL_VISION", "LEFT"), ("DOUBLE_JOINTED", "REAR")]
)
def test_what_is_out_of_view_allows_no_defense(trait, facing):
    ruling = Fight(having(), having(trait))("strike", {"attack": 10}, facing=facing)
    assert "gurps.unaware" in ruling.step_rules


def test_a_shield_adds_nothing_behind_even_after_a_stumble():
    bob = having(ROUND, weapons=[SHIELD], guard={"backTo": "ann"})
    assert Fight(having(), bob).defenses()["DODGE"] == 8


def test_a_left_hander_has_the_shield_on_the_right():
    fight = Fight(having(), {"leftHanded": True, "weapons": [SWORD, SHIELD]})
    assert in_place(fight.defenses(facing="RIGHT")) == {"DODGE": 8, "BLOCK": 9}
    assert in_place(fight.defenses(facing="LEFT")) == {"DODGE": 6, "PARRY": 8}


@pytest.mark.parametrize(
    ("traits", "action", "score"),
    [
        ([], {"toward": "LEFT"}, 9),
        ([WIDE], {"toward": "LEFT"}, 16),
        ([WIDE], {"toward": "REAR"}, 9),
        ([ROUND], {"toward": "RIGHT"}, 14),
        ([ROUND], {"wildSwing": True, "location": "ARM"}, 12),
    ],
)
def test_attacks_by_side(traits, action, score):
    assert to_hit(having(*traits, weapons=[SWORD | {"skill": 16}]), **action) == score


@pytest.mark.parametrize(("trait", "dodge"), [(WIDE, 6), (ROUND, 8)])
def test_only_360_vision_spares_a_quarry_the_penalty_for_attacks_from_behind(trait, dodge):
    chase = foot_chase({"actor": "cop", "darkness": 4, "fog": 1}, {"maneuver": "MOVE"}, "CLOSE")
    cop, thief = chase["combatants"]
    cop = cop | {"traits": [{"name": "DARK_VISION"}]}
    thief = {"id": thief["id"], **having(trait)}
    rules = {"off": ["house.chase-rear-dodge"]}
    ruling = Library("gurps")(
        "chase-attack", chase["action"], [cop, thief], {"attack": 7}, rules=rules
    )
    lines = ruling.lines("attack")
    assert (lines["gurps.visibility"], lines["gurps.dark-vision"]) == (-5, 4)
    assert ruling.roll("defense.thief")["score"] == dodge
