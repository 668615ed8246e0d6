"""Running an encounter as its GM, in REST and in GraphQL."""

from datetime import UTC, datetime, timedelta

import pytest

import tableref
from tests.encounters.table import ANN, BOB, blow, shot
from tests.support.encounters import refused


def test_an_action_changes_the_stored_combatants_and_raises_the_version(start):
    gm = start("gurps", [ANN, BOB], name="The bridge")
    ruling = gm.act("damage", **blow(4))
    assert (gm.created["version"], ruling["version"]) == (1, 2)
    assert ruling.outcome["injury"] == 4
    now = gm.show()
    assert (now["version"], now["name"], now.who("bob")["currentHp"]) == (2, "The bridge", 26)
    assert now.combatants == ruling.combatants


def test_every_answer_says_that_it_expires_in_a_week_at_first_and_then_in_thirty_days(start):
    gm = start("gurps", [ANN, BOB])
    answers = [gm.created, gm.act("damage", **blow(1)), gm.show(), gm.log(), gm.legal("ann")]
    answers += [gm.odds("shoot", **shot()), gm.add_player(), gm.undo(), gm.export()]
    for answer in answers:
        days = 7 if answer is gm.created else 30
        left = datetime.fromisoformat(answer["expiresAt"]) - datetime.now(UTC)
        assert timedelta(days=days - 1) < left <= timedelta(days=days)


def test_undo_after_50_damage_to_30_hp_gives_30_hp_and_no_side_effect(start):
    gm = start("gurps", [BOB])
    failed = [{"key": "knockdown", "faces": [6, 6, 5]}]
    hurt = gm.act("damage", **blow(50), dice={"rolls": failed}).who("bob")
    assert (hurt["currentHp"], hurt["posture"]) == (-20, "LYING")
    assert hurt["shock"]
    assert hurt["conditions"]
    undone = gm.undo()
    assert (undone["version"], undone.who("bob")["currentHp"]) == (3, 30)
    assert undone.combatants == gm.created.combatants == gm.show().combatants


def test_undo_goes_back_through_actions_edits_and_rules_but_not_tokens(start):
    gm = start("gurps", [ANN, BOB], hidden=["ann"])
    steps = [
        lambda: gm.act("damage", **blow(3)),
        lambda: gm.add(combatant={"id": "cat"}, hidden=True),
        lambda: gm.configure(rules={"preset": "BOOK"}, name="Later"),
        lambda: gm.edit("bob", combatant={"st": 15}, hidden=True),
        lambda: gm.remove("ann"),
    ]
    history = []
    for step in steps:
        history.append(gm.show())
        step()
    player = gm.seat("bob")
    for earlier in reversed(history):
        undone = gm.undo()
        for field in ("combatants", "hidden", "rules", "name", "canUndo"):
            assert undone[field] == earlier[field]
    assert player.show()["version"] == 12
    with refused("CONFLICT", status=409):
        gm.undo()


def test_undo_to_a_version_can_also_redo(start):
    gm = start("gurps", [BOB])
    for amount in (1, 2, 4):
        gm.act("damage", **blow(amount))
    hp = [gm.undo(toVersion=version).who("bob")["currentHp"] for version in (2, 4)]
    assert [*hp, gm.undo().who("bob")["currentHp"]] == [29, 23, 27]
    with refused("INVALID_VALUE", field="toVersion"):
        gm.undo(toVersion=99)


def test_a_stale_version_is_refused_and_changes_nothing(start):
    gm = start("gurps", [BOB])
    gm.act("damage", **blow(1), expectedVersion=1)
    for stale in (
        lambda: gm.act("damage", **blow(1), expectedVersion=1),
        lambda: gm.undo(expectedVersion=1),
        lambda: gm.remove("bob", expectedVersion=3),
    ):
        with refused("STALE_VERSION", status=409, field="expectedVersion", accepted="2"):
            stale()
    assert gm.show().who("bob")["currentHp"] == 29


def test_a_resent_key_gives_the_first_answer_even_after_later_changes(start):
    gm = start("gurps", [ANN, BOB])
    first = gm.act("shoot", key="one", **shot(), expectedVersion=1)
    issued = gm.add_player(key="two", combatants=["ann"])
    gm.edit("bob", combatant={"st": 20})
    undone = gm.undo(key="three")
    gm.remove("ann")
    assert gm.act("shoot", key="one", **shot(), expectedVersion=1) == first
    assert gm.add_player(key="two", combatants=["ann"]) == issued
    assert gm.undo(key="three") == undone
    with refused("IDEMPOTENCY_KEY_REUSED", status=422):
        gm.act("damage", key="one", **blow(1))
    assert gm.show()["version"] == 6


def test_a_refused_request_does_not_use_its_key_up(rest):
    gm = rest("gurps", [BOB])
    with refused("UNKNOWN_NAME", field="action.target", suggestion="bob"):
        gm.act("damage", key="k", **blow(1, "bobb"))
    assert gm.act("damage", key="k", **blow(1))["version"] == 2


def test_the_seed_is_mixed_with_the_version_and_replays_without_the_encounter(rest):
    request = {"action": {"target": "bob", "damage": "20d cr"}}
    gm, twin = (rest("gurps", [BOB], seed="same") for _ in range(2))
    first = gm.act("damage", **request)
    assert twin.act("damage", **request)["rolls"] == first["rolls"]
    gm.undo()
    assert gm.act("damage", **request).roll("damage") != first.roll("damage")
    alone = request | {"combatants": [BOB], "dice": {"seed": first["seed"]}}
    assert tableref.to_json(tableref.resolve("gurps", "damage", alone))["rolls"] == first["rolls"]


def test_combatants_are_added_edited_and_removed(start):
    gm = start("gurps", [BOB])
    odd = "a/b c"
    assert gm.add(combatant={"id": odd, "st": 12}).who(odd)["hp"] == 12
    assert gm.edit("bob", combatant={"currentHp": 25}).who("bob")["weapons"]
    grown = gm.edit(odd, combatant={"st": 16}, reset=["hp", "currentHp"]).who(odd)
    assert (grown["hp"], grown["currentHp"]) == (16, 16)
    assert gm.legal(odd)["combatant"] == odd
    assert gm.edit("bob", combatant={"dx": 13}, replace=True).who("bob")["weapons"] == []
    assert [who["id"] for who in gm.remove(odd).combatants] == ["bob"]


@pytest.mark.parametrize(
    ("call", "subject", "given", "code", "field"),
    [
        ("add", None, {"combatant": {"id": "bob"}}, "INVALID_VALUE", "combatant.id"),
        ("edit", "bob", {"combatant": {"currentHp": 31}}, "INVALID_VALUE", "combatant.currentHp"),
        ("edit", "bob", {"combatant": {"id": "rob"}}, "INVALID_VALUE", "combatant.id"),
        ("edit", "bob", {"combatant": {"stt": 9}}, "UNKNOWN_FIELD", "combatant.stt"),
        ("edit", "bob", {"combatant": [1]}, "INVALID_VALUE", "combatant"),
        ("edit", "bob", {"reset": ["hitPoints"]}, "UNKNOWN_FIELD", "reset[0]"),
        ("edit", "rob", {}, "NOT_FOUND", "combatantId"),
        ("remove", "rob", {}, "NOT_FOUND", "combatantId"),
        ("configure", None, {"rules": {"off": ["house.nope"]}}, "UNKNOWN_NAME", "rules.off[0]"),
        ("add_player", None, {"combatants": ["rob"]}, "UNKNOWN_NAME", "combatants[0]"),
        ("remove_player", "nobody", {}, "NOT_FOUND", "playerId"),
        ("act", "dammage", blow(1), "NOT_FOUND", "kind"),
        ("act", "damage", blow(1) | {"combatants": []}, "UNKNOWN_FIELD", "combatants"),
        ("act", "damage", blow(1) | {"rules": {}}, "UNKNOWN_FIELD", "rules"),
        ("log", None, {"limit": 0}, "INVALID_VALUE", "limit"),
        ("show", None, {"token": "in the query"}, "INVALID_VALUE", "token"),
        ("cancel", None, {}, "CONFLICT", None),
    ],
)
def test_bad_input_names_its_field_and_changes_nothing(rest, call, subject, given, code, field):
    gm = rest("gurps", [BOB])
    with refused(code, field=field):
        getattr(gm, call)(subject, **given)
    assert gm.show()["version"] == 1


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({}, "MISSING_FIELD", "ruleset"),
        ([], "INVALID_VALUE", None),
        ({"ruleset": "gurp"}, "INVALID_VALUE", "ruleset"),
        (
            {"ruleset": "tempo", "combatants": [{"id": "a", "st": 9}]},
            "UNKNOWN_FIELD",
            "combatants[0].st",
        ),
        (
            {"ruleset": "tempo", "combatants": [{"id": "a"}] * 2},
            "INVALID_VALUE",
            "combatants[1].id",
        ),
        ({"ruleset": "tempo", "hidden": ["a"]}, "UNKNOWN_NAME", "hidden[0]"),
    ],
)
def test_a_bad_new_encounter_is_refused(client, body, code, field):
    problem = client.post("/v1/encounters", json=body).json()
    assert (problem["status"], problem["code"], problem["field"]) == (400, code, field)


def test_house_rules_can_be_changed_in_mid_fight(start):
    gm = start("gurps", [BOB])
    assert gm.act("damage", **blow(1))["rules"]["preset"] == "HOUSE"
    assert gm.configure(rules={"preset": "BOOK"})["rules"]["preset"] == "BOOK"
    assert gm.configure(name="Renamed")["rules"]["preset"] == "BOOK"
    assert gm.act("damage", **blow(1))["rules"]["preset"] == "BOOK"


def test_odds_change_nothing(start):
    gm = start("gurps", [ANN, BOB])
    assert gm.odds("shoot", **shot())["hit"]["fraction"] == "49/54"  # 14 or less on 3d.
    assert gm.show()["version"] == 1


def test_the_log_is_paged_and_worded_in_the_readers_language(start):
    gm = start("gurps", [BOB])
    said = [gm.act("damage", **blow(n), lang="ru") for n in (1, 2, 3, 4)]
    first, rest = gm.log(limit=2, lang="ru"), gm.log(after=2, lang="ru")
    assert (first["next"], rest["next"], gm.log(after=9)["entries"]) == (2, None, [])
    entries = first["entries"] + rest["entries"]
    assert [entry["version"] for entry in entries] == [1, 2, 3, 4, 5]
    for entry, ruling in zip(entries[1:], said, strict=True):
        for field in ("summary", "outcome", "rolls", "steps", "events", "seed"):
            assert entry[field] == ruling[field]
    assert "injury" in gm.log(after=4)["entries"][0]["summary"]


def test_a_deleted_encounter_is_gone(start):
    gm = start("tempo")
    assert gm.delete() == {"id": gm.id}
    for call in (gm.show, gm.log, gm.undo, gm.delete):
        with refused("NOT_FOUND", status=404):
            call()


def test_graphql_takes_the_token_as_an_argument_and_tells_rulesets_apart(rest, client):
    gm = rest("tempo")
    where = f'(id: "{gm.id}", token: "{gm.token}")'
    query = f"{{ encounterInfo{where} {{ ruleset }} gurpsEncounter{where} {{ version }} }}"
    answer = client.post("/graphql", json={"query": query}).json()
    assert answer["data"] == {"encounterInfo": {"ruleset": "tempo"}, "gurpsEncounter": None}
    assert answer["errors"][0]["extensions"]["field"] == "id"


def test_one_idempotency_header_covers_each_mutation_of_a_graphql_request(rest, client):
    gm = rest("gurps", [BOB])
    request = '{action: {target: "bob", damage: "1 cr"}}'
    field = f'gurpsEncounterDamage(id: "{gm.id}", request: {request}) {{ version }}'
    headers = {"Authorization": f"Bearer {gm.token}", "Idempotency-Key": "both"}
    for _ in range(2):
        query = {"query": f"mutation {{ a: {field} b: {field} }}"}
        answer = client.post("/graphql", json=query, headers=headers).json()
        assert answer == {"data": {"a": {"version": 2}, "b": {"version": 3}}}
