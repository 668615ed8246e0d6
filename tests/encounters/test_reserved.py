"""Fields of actions that amount to dice or GM modifiers."""

from typing import get_args

import pytest

from tableref.core.action import Timing
from tableref.core.model import Model
from tableref.core.skill import SkillOrLevel
from tableref.encounters import reserved
from tableref.rulesets import RULESETS
from tests.encounters.table import ANN, BOB
from tests.support.encounters import refused

PAIR = {"actor": "ann", "target": "bob"}
TRADE = PAIR | {"mode": "FLOATING", "fairPrice": 100}
SWAY = PAIR | {"skill": "DIPLOMACY"}
CONTEST = {"actor": "ann", "skill": 12, "opponent": "bob"}
DICE, MODIFIERS = "mayGiveDice", "mayGiveModifiers"


@pytest.mark.parametrize(
    ("kind", "action", "field", "leave"),
    [
        ("trade", TRADE | {"reactionTotal": 19}, "reactionTotal", DICE),
        ("trade", TRADE | {"npcSkill": 3}, "npcSkill", MODIFIERS),
        ("trade", TRADE | {"npcSkill": "ST"}, "npcSkill", MODIFIERS),
        ("trade", TRADE | {"skill": 30}, "skill", MODIFIERS),
        ("influence", SWAY | {"reactionModifier": 9}, "reactionModifier", MODIFIERS),
        ("influence", SWAY | {"level": 30}, "level", MODIFIERS),
        (
            "influence",
            SWAY | {"complementary": [{"skill": "Acting", "level": 30}]},
            "complementary[0].level",
            MODIFIERS,
        ),
        ("contest", CONTEST | {"opponentSkill": 3}, "opponentSkill", MODIFIERS),
    ],
)
def test_a_number_that_is_the_gms_needs_their_leave(rest, kind, action, field, leave):
    gm = rest("gurps", [ANN, BOB])
    ann = gm.seat("ann", **{DICE: leave != DICE, MODIFIERS: leave != MODIFIERS})
    for call in (ann.act, ann.odds):
        with refused("FORBIDDEN", status=403, field=f"action.{field}"):
            call(kind, action=action)
    gm.edit_player(ann.player, **{leave: True})
    assert ann.act(kind, action=action)["version"] == 4


def test_a_default_spelled_out_and_a_level_in_a_bare_test_need_no_leave(rest):
    ann = rest("gurps", [ANN, BOB]).seat("ann")
    assert ann.act("trade", action=TRADE | {"reactionModifier": 0, "npcSkill": None})["version"]
    assert ann.act("contest", action=CONTEST | {"opponentSkill": "DX"}).roll("check")["score"] == 12


def test_a_player_makes_nobody_else_help_or_begin_a_turn(rest):
    ann = rest("gurps", [ANN, BOB]).seat("ann", mayGiveModifiers=True)
    with refused("FORBIDDEN", field="action.complementary[0].helper"):
        ann.act("influence", action=SWAY | {"complementary": [{"skill": "IQ", "helper": "bob"}]})
    with refused("FORBIDDEN", field="action.next"):
        ann.act("end-turn", action={"actor": "ann", "next": "bob"})


def within(annotation):
    yield annotation
    for argument in get_args(annotation):
        yield from within(argument)


def fields_of(model):
    for name, field in model.model_fields.items():
        types = [kind for kind in within(field.annotation) if isinstance(kind, type)]
        yield name, types
        for kind in types:
            if issubclass(kind, Model):
                yield from fields_of(kind)


def test_the_reserved_names_keep_up_with_the_rulesets():
    kinds = [kind for ruleset in RULESETS.values() for kind in ruleset.actions.values()]
    open_to_players = [kind for kind in kinds if kind.timing is not Timing.GM_ONLY]
    fields = [field for kind in open_to_players for field in fields_of(kind.action)]
    names = {name for name, _ in fields}
    numbers = reserved.DICE | reserved.MODIFIERS | reserved.BONUSES | reserved.LEVELS
    whose = {*reserved.OTHERS_SKILLS, *reserved.OTHERS_SKILLS.values()}
    assert names >= numbers | reserved.ALSO_ACTING | whose
    assert {kind.id for kind in kinds} >= reserved.BARE_TESTS
    assert {name for name in names if "modifier" in name or "reaction" in name} <= numbers
    skills = {name for name, types in fields if SkillOrLevel in types}
    assert skills == {"skill", "level", "leadership", "quick_shot", *reserved.OTHERS_SKILLS}
