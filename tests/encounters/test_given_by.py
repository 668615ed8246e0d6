"""Who may give each field of an action."""

from typing import get_args

import pytest

from tableref.core.action import Timing
from tableref.core.given_by import GivenBy, GivenByMark, given_by
from tableref.core.model import Model
from tableref.core.schemas import input_schemas, nodes
from tableref.core.skill import SkillOrLevel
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
        yield f"{model.__name__}.{name}", field, types
        for kind in types:
            if issubclass(kind, Model):
                yield from fields_of(kind)


FIELDS = [
    field
    for ruleset in RULESETS.values()
    for kind in ruleset.actions.values()
    if kind.timing is not Timing.GM_ONLY
    for field in fields_of(kind.action)
]


def test_every_field_says_who_may_give_it():
    """Wrap its type in `Anyone`, `GmOnly` or another mark of core/given_by.py."""
    assert [
        name
        for name, field, _ in FIELDS
        if not any(isinstance(m, GivenByMark) for m in field.metadata)
    ] == []


def test_no_level_or_modifier_is_open_to_anyone():
    assert [
        name
        for name, field, types in FIELDS
        if given_by(name, field) is GivenBy.ANYONE and (SkillOrLevel in types or "modifier" in name)
    ] == []


def test_a_field_that_does_not_say_is_the_gms_alone(rest, monkeypatch):
    forced = RULESETS["gurps"].actions["check"].action.model_fields["forced"]
    gm = rest("gurps", [ANN])
    ann = gm.seat("ann", mayGiveModifiers=True, mayGiveDice=True)
    action = {"actor": "ann", "skill": "HT", "forced": True}
    assert ann.act("check", action=action)["version"] == 3
    monkeypatch.setattr(forced, "metadata", [])
    with refused("FORBIDDEN", field="action.forced"):
        ann.act("check", action=action)
    assert gm.act("check", action=action)["version"] == 4


def test_the_catalogue_tells_who_may_give_a_field(client):
    actions = {entry["kind"]: entry for entry in client.get("/v1/gurps/actions").json()["actions"]}
    trade = {field["name"]: field["givenBy"] for field in actions["trade"]["fields"]}
    assert (trade["side"], trade["reactionTotal"], trade["npcSkill"]) == (
        "ANYONE",
        "DICE",
        "MODIFIERS",
    )
    assert {field["givenBy"] for field in actions["edit"]["fields"]} == {"GM"}
    shoot = {field["name"]: field["givenBy"] for field in actions["shoot"]["fields"]}
    assert (shoot["aimSeconds"], shoot["unaware"]) == ("MODIFIERS_IF_A_GAIN", "MODIFIERS")


def test_the_schema_tells_it_too_for_the_fields_within_a_field():
    schemas = input_schemas(RULESETS["tempo"].actions["suppress"].action).definitions
    [target] = [one["properties"] for name, one in schemas.items() if "SectorTarget" in name]
    marks = {
        name: node.get("x-given-by")
        for name in target
        for node in nodes(target[name])
        if "x-given-by" in node
    }
    assert (marks["coverAvailable"], marks["apparentScale"]) == ("MODIFIERS", "MODIFIERS_IF_A_GAIN")
    assert "distance" not in marks
