"""Mistakes and conflicts, the check with no action, the catalogue, and the caches."""

import gc
import json
import weakref

import pytest

from tableref import Refusal, check_rules, resolve, to_json
from tableref.core.custom.cache import MOST_MEMORY
from tableref.core.reading import read
from tableref.rulesets import GURPS
from tests.support.custom import ANN, BLESSED, BOB, SHOT, adding, figure, own

LASER = figure("gurps.laser-sight", 2)
ROWS = {"id": "my.rows", "title": "Rows", "table": "speed-range", "rows": [[10, 0], [20, -1]]}
BARE = {"id": "my.a", "title": "A"}


@pytest.mark.parametrize(
    ("ruleset", "rules", "path", "hint"),
    [
        ("gurps", own(LASER | {"id": "laser"}), "[0].id", "my.laser"),
        ("gurps", own(BARE), "[0]", "`modifiers`"),
        ("gurps", own(BARE | {"rule": "gurps.shock"}), "[0].value", "`value`"),
        ("gurps", own(LASER | ROWS), "[0].table", "two rules"),
        ("gurps", own(LASER | {"effect": True}), "[0].effect", "`modifiers`"),
        ("gurps", own(ROWS | {"was": 1}), "[0].was", "`rule`"),
        ("gurps", own(LASER | {"value": 101}), "[0].value", "-100 to 100"),
        ("gurps", own(ROWS | {"rows": [[10, {}]]}), "[0].rows[0][1]", "a number"),
        ("gurps", own(LASER, ROWS | {"id": "my.figure"}), "[1].id", "rules.custom[0]"),
        ("gurps", own(LASER, LASER | {"id": "my.b", "was": 1}), "[1].rule", "different `was`"),
        ("gurps", own(ROWS, ROWS | {"id": "my.b"}), "[1].table", "rules.custom[0]"),
        ("gurps", own(ROWS, figure("gurps.speed-range", 0)), "[1].rule", "rows alone"),
        ("gurps", own(figure("gurps.lazer-sight", 2)), "[0].rule", "gurps.laser-sight"),
        ("gurps", own(figure("gurps.maneuver", 2)), "[0].rule", "gives no line"),
        ("gurps", own(figure("gm.modifier", 2)), "[0].rule", "gives no line"),
        ("gurps", own(figure("house.blind-cap", 8), preset="BOOK"), "[0].rule", "switched on"),
        ("gurps", own(adding("atack")), "[0].modifiers[0].roll", '"attack"'),
        ("gurps", own(adding("Stelth")), "[0].modifiers[0].roll", "skill:Stelth"),
        ("gurps", own(adding("no-such-roll")), "[0].modifiers[0].roll", "dodge"),
        ("gurps", own(adding("perception")), "[0].modifiers[0].roll", 'mean "per"'),
        ("gurps", own(adding("Уклонение")), "[0].modifiers[0].roll", 'mean "dodge"'),
        ("gurps", own(adding("Бросок на смерть")), "[0].modifiers[0].roll", 'mean "death"'),
        ("gurps", own(adding("DR")), "[0].modifiers[0].roll", "skill:DR"),
        ("tempo", own(adding("To Hit")), "[0].modifiers[0].roll", 'mean "attack"'),
        ("gurps", own(adding("attack", skill="Gunz")), "[0].modifiers[0].when.skill", '"Guns"'),
        ("gurps", own(figure("Laser Sight", 2)), "[0].rule", "gurps.laser-sight"),
        ("gurps", own(LASER | {"title": "\x1b[2JLaser"}), "[0].title", "one line"),
        ("gurps", own(LASER | {"title": " "}), "[0].title", "one line"),
        (
            "gurps",
            own(adding("melee", maneuver="all-out attack")),
            "[0].modifiers[0].when.maneuver",
            "ALL_OUT_ATTACK_STRONG",
        ),
        ("gurps", own(adding("death", within=5)), "[0].modifiers[0].when.within", "damage"),
        ("gurps", own(adding("dodge", skill="Judo")), "[0].modifiers[0].when.skill", "parry"),
        (
            "gurps",
            own(adding("attack", location="SKUL")),
            "[0].modifiers[0].when.location",
            "SKULL",
        ),
        (
            "gurps",
            own(adding("attack", beyond=5, within=5)),
            "[0].modifiers[0].when.within",
            "5 yd",
        ),
        ("gurps", own(adding("attack", maneuver="AIM")), "[0].modifiers[0].when.maneuver", "Aim"),
        (
            "gurps",
            own(adding("freeze", trait="FIT")),
            "[0].modifiers[0].when.trait",
            "No combatant",
        ),
        ("gurps", own(*(adding("check", id=f"my.{n}") for n in range(101))), "", "0 to 100"),
        ("tempo", own(LASER), "[0].rule", "takesFigure"),
        ("tempo", own(adding("attack", posture="LYING")), "[0].modifiers[0].when.posture", "pace"),
        ("tempo", own(adding("parry", zone="HEAD")), "[0].modifiers[0].when.zone", "attack"),
        ("tempo", own(adding("damage", effect=True)), "[0].modifiers[0].roll", "No combatant"),
    ],
)
def test_a_mistake_is_refused_with_its_path_and_what_would_do(ruleset, rules, path, hint):
    with pytest.raises(Refusal) as raised:
        check_rules(ruleset, {"rules": rules})
    assert raised.value.field == f"rules.custom{path}"
    assert raised.value.accepted
    assert hint in str(raised.value)


@pytest.mark.parametrize(
    ("cited", "was", "doubted"),
    [
        ("gurps.laser-sight", 1, False),
        ("gurps.laser-sight", 3, True),
        ("gurps.off-hand", 4, True),
        ("gurps.hard-to-kill", 1, False),
    ],
)
def test_the_check_doubts_a_was_that_no_line_is_known_to_have(cited, was, doubted):
    notes = check_rules("gurps", {"rules": own(figure(cited, 2, was=was))}).notes
    assert [note.partition(":")[0] for note in notes] == ["rules.custom[0].was"] * doubted


def test_one_that_was_read_does_not_vouch_for_its_like():
    check_rules("gurps", {"rules": own(figure("gurps.shock", 1))})
    with pytest.raises(Refusal):
        check_rules("gurps", {"rules": own(figure("gurps.shock", True))})


def test_rules_that_are_sent_again_count_again(gurps):
    for value in (2, 2, 3, 2):
        ruling = gurps("check", {"skill": 10}, rules=own(adding("check", value)))
        assert ruling.roll("check")["score"] == 10 + value


def test_the_check_is_the_same_everywhere(client):
    request = {"rules": own(LASER, BLESSED, adding("skill:Stelth")), "lang": "ru"}
    found = to_json(check_rules("gurps", request))
    assert found["custom"][0]["does"] == "Ставит 2 в строку «Лазерный прицел»."
    assert found["notes"][0].startswith("rules.custom[2].modifiers[0].roll: ")
    assert client.post("/v1/gurps/rules/check", json=request).json() == found
    query = """query($r: GurpsRulesCheckRequest!) { gurpsRulesCheck(request: $r) {
        rules { preset fingerprint custom } custom { id title does } notes } }"""
    answer = client.post("/graphql", json={"query": query, "variables": {"r": request}}).json()
    assert answer["data"]["gurpsRulesCheck"] == found


def test_the_fingerprint_follows_the_rules():
    def fingerprint(rules):
        return check_rules("gurps", {"rules": rules}).rules.fingerprint

    assert fingerprint(own()) == fingerprint({}) != fingerprint(own(LASER))
    assert fingerprint(own(LASER)) == fingerprint(own(LASER | {"value": 2.0, "effect": None}))
    assert fingerprint(own(LASER)) != fingerprint(own(LASER | {"value": 3}))


def test_the_catalogue(client):
    plain = client.get("/v1/gurps/rules")
    custom = [LASER, BLESSED | {"title": "Blessed,, twice"}]
    answer = client.get("/v1/gurps/rules", params={"custom": json.dumps(custom)})
    assert answer.headers["ETag"] != plain.headers["ETag"]
    rules = {rule["id"]: rule for rule in answer.json()["rules"]}
    assert (rules["my.figure"]["origin"], rules["my.figure"]["takesFigure"]) == ("GM", False)
    assert rules["gurps.laser-sight"]["takesFigure"]
    assert rules["gurps.laser-sight"]["overriddenBy"] == ["my.figure"]
    (effect,) = (one for one in answer.json()["effects"] if one["id"].startswith("my."))
    assert (effect["title"], effect["modifiers"][0]["eachLevel"]) == ("Blessed,, twice", 1)
    assert "my." not in json.dumps([one["id"] for one in plain.json()["effects"]])

    query = (
        """query($c: [GurpsCustomRuleInput!]) { gurpsRules(custom: $c) { inForce { custom } } }"""
    )
    answer = client.post("/graphql", json={"query": query, "variables": {"c": custom}}).json()
    assert answer["data"]["gurpsRules"]["inForce"]["custom"] == ["my.figure", "my.blessed"]
    twice = client.get("/v1/gurps/rules", params={"custom": json.dumps([LASER, LASER])})
    assert twice.json()["field"] == "custom[1].id"


def _large(n, rules=100):
    many = {"modifiers": [{"roll": "dodge", "value": 1}] * 9, "title": f"{n:0200}"}
    return own(*(adding("dodge", id=f"my.{place}") | many for place in range(rules)))


def test_too_many_bytes_are_refused():
    with pytest.raises(Refusal, match="at most 48000 bytes"):
        check_rules("gurps", {"rules": _large(0)})


def test_large_rulebooks_are_let_go():
    kept = []
    for n in range(16):
        rules = _large(n, 90)
        resolve("gurps", "shoot", {"action": SHOT, "combatants": [ANN, BOB], "rules": rules})
        kept.append(weakref.ref(GURPS.rulebook(read(GURPS.rules_model, rules)).effects))
    gc.collect()
    alive = [book for book in kept if book()]
    assert kept[-1] in alive
    assert len(alive) * read(GURPS.rules_model, rules).custom.memory <= MOST_MEMORY
