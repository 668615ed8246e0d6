"""What each token may do."""

import re

import pytest

from tests.encounters.table import ANN, BOB, blow, shot
from tests.support.encounters import refused


def test_a_call_needs_one_of_the_encounters_own_tokens(start):
    gm, other = start("gurps", [BOB]), start("gurps", [BOB])
    for token in (other.token, "guess"):
        for call in (gm.but(token=token).show, gm.but(token=token).undo):
            with refused("UNAUTHORIZED", status=401):
                call()


def test_nothing_lists_encounters_and_a_missing_token_is_a_401(rest, client):
    gm = rest("gurps")
    assert re.fullmatch("gurps-[0-9a-f]{32}", gm.id)
    assert client.get("/v1/encounters").status_code == 405
    for path in ("", "/log", "/events", "/export"):
        assert client.get(f"/v1/encounters/{gm.id}{path}").status_code == 401
    for id in ("1", "gurps-" + "0" * 32, "{x}"):
        assert (
            client.get(f"/v1/encounters/{id}", headers={"Authorization": "Bearer x"}).status_code
            == 404
        )


def test_a_revoked_token_stays_revoked_through_undo(start):
    gm = start("gurps", [ANN, BOB])
    gm.act("damage", **blow(1))
    ann = gm.seat("ann", name="Alice")
    ann.act("check", key="k", action={"actor": "ann", "skill": "DX"})
    assert (ann.show()["you"], gm.log(after=3)["entries"][0]["by"]) == (ann.player, ann.player)
    gm.remove_player(ann.player)
    gm.undo(toVersion=4)
    for call in (
        ann.show,
        lambda: ann.act("check", key="k", action={"actor": "ann", "skill": "DX"}),
    ):
        with refused("UNAUTHORIZED"):
            call()


NONE_FOR = [{"key": key, "option": "NONE"} for key in ("defense", "defense.bob")]


@pytest.mark.parametrize(
    ("call", "subject", "given", "field"),
    [
        ("act", "shoot", shot("bob", "ann"), "action.actor"),
        ("odds", "shoot", shot("bob", "ann"), "action.actor"),
        ("act", "damage", blow(1), "kind"),
        ("act", "shoot", shot(attack=3), "dice.rolls"),
        ("act", "shoot", shot() | {"dice": {"seed": "lucky"}}, "dice.seed"),
        ("act", "shoot", shot() | {"modifiers": [{"roll": "attack", "value": 9}]}, "modifiers"),
        ("act", "shoot", shot() | {"override": True}, "override"),
        ("act", "shoot", shot() | {"answers": NONE_FOR[:1]}, "answers[0].key"),
        ("act", "shoot", shot() | {"answers": NONE_FOR[1:]}, "answers[0].key"),
        (
            "act",
            "contest",
            {"action": {"skill": 9, "opponent": "bob", "opponentSkill": "ST"}},
            "action.opponent",
        ),
        ("legal", "bob", {}, "combatantId"),
        ("configure", None, {"rules": {"preset": "BOOK"}}, None),
        ("add", None, {"combatant": {"id": "twin"}}, None),
        ("edit", "ann", {"combatant": {"st": 20}}, None),
        ("remove", "bob", {}, None),
        ("add_player", None, {"combatants": ["bob"]}, None),
        ("edit_player", "self", {"mayGiveDice": True}, "mayGiveDice"),
        ("edit_player", "self", {"combatants": ["bob"]}, "combatants"),
        ("edit_player", "other", {"prompts": "AUTO"}, "playerId"),
        ("remove_player", "other", {}, None),
        *((call, None, {}, None) for call in ("undo", "cancel", "export", "delete")),
    ],
)
def test_a_player_may_not(start, call, subject, given, field):
    gm = start("gurps", [ANN, BOB])
    ann, bob = gm.seat("ann"), gm.seat("bob")
    subject = {"self": ann.player, "other": bob.player}.get(subject, subject)
    with refused("FORBIDDEN", status=403, field=field):
        getattr(ann, call)(subject, **given)
    assert gm.show()["version"] == 3


def test_a_player_answers_only_their_own_prompt_and_with_no_dice(start):
    gm = start("gurps", [ANN, BOB])
    ann, bob = gm.seat("ann"), gm.seat("bob")
    gm.act("shoot", **shot(attack=10))
    with refused("FORBIDDEN"):
        ann.answer("defense.bob", option="NONE")
    with refused("FORBIDDEN", field="rolls"):
        bob.answer("defense.bob", option="DODGE", rolls=[{"key": "defense", "faces": [1, 1, 1]}])


def test_the_gm_can_allow_dice_and_modifiers(start):
    gm = start("gurps", [ANN, BOB])
    ann = gm.seat("ann")
    gm.edit_player(ann.player, mayGiveDice=True, mayGiveModifiers=True)
    ruling = ann.act("shoot", **shot(attack=15), modifiers=[{"roll": "attack", "value": 1}])
    assert (ruling.roll("attack")["score"], ruling.outcome["hit"]) == (15, True)


def test_a_watcher_only_watches(rest):
    watcher = rest("gurps", [ANN]).seat()
    assert watcher.show().who("ann")["hp"] == 10
    with refused("FORBIDDEN"):
        watcher.act("check", action={"skill": 10})


def test_a_newcomer_with_a_departed_combatants_id_is_not_that_players(rest):
    gm = rest("gurps", [ANN])
    ann = gm.seat("ann")
    gm.remove("ann")
    gm.add(combatant={"id": "ann", "st": 19}, hidden=True)
    assert ann.show().who("ann")["st"] is None


def test_one_tokens_key_does_not_replay_anothers_answer(rest):
    gm = rest("gurps", [ANN])
    ann = gm.seat("ann")
    request = {"action": {"actor": "ann", "skill": "DX"}}
    gm.act("check", key="1", **request)
    own = ann.act("check", key="1", **request)
    assert (own["version"], own["seed"]) == (4, None)
