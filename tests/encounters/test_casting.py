"""A player casts and pays for their own spells."""

import pytest

from tests.rulesets.gurps.magic.casting import HEX, MAGE, trait
from tests.support.encounters import refused
from tests.support.referees import chance, faces

ZAP = HEX | {"id": "zap", "skill": 14, "time": 2, "resist": "Will"}
ANN = {"id": "ann", "traits": [MAGE], "spells": [ZAP]}
AT_BOB = {"actor": "ann", "spell": "zap", "target": "bob", "distance": 1}


def test_over_two_turns_with_odds_and_an_undo(start):
    gm = start("gurps", [ANN, {"id": "bob"}])
    ann = gm.seat("ann", mayGiveDice=True)
    gm.act("start-combat", action={"first": "ann"})
    assert ann.act("cast", action=AT_BOB).outcome["turnsLeft"] == 1
    with refused("ILLEGAL_ACTION"):
        ann.act("cast", action=AT_BOB)
    for _ in range(2):
        gm.act("end-turn", action={})
    assert chance(ann.odds("cast", action=AT_BOB)["works"]) > 0.5
    rolls = [{"key": "cast", "faces": [3, 3, 3]}, {"key": "withstand", "faces": [5, 5, 5]}]
    done = ann.act("cast", action=AT_BOB, dice={"rolls": rolls})
    assert (done.who("ann")["currentFp"], len(done.who("bob")["effects"])) == (8, 1)
    before = gm.undo()
    assert (before.who("ann")["currentFp"], before.who("bob")["effects"]) == (10, [])
    assert before.who("ann")["magic"]["begun"]["spent"] == 1


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("mana", "VERY_HIGH", "FORBIDDEN"),
        ("duration", 1000, "FORBIDDEN"),
        ("resistance", 3, "FORBIDDEN"),
        ("willing", True, "FORBIDDEN"),
        ("energy", 1, "ILLEGAL_ACTION"),
        ("seconds", 1, "ILLEGAL_ACTION"),
    ],
)
def test_a_player_cannot_better_the_terms(rest, field, value, code):
    ann = rest("gurps", [ANN, {"id": "bob"}]).seat("ann")
    with refused(code, field=f"action.{field}"):
        ann.act("cast", action=AT_BOB | {field: value})


def test_a_hidden_subjects_magic_resistance_stays_hidden(rest):
    def told(*traits):
        gm = rest("gurps", [ANN, {"id": "bob", "traits": traits}], hidden=["bob"])
        rolls = [{"key": "cast", "faces": [3, 3, 3]}, {"key": "withstand", "faces": [5, 5, 6]}]
        seen = gm.seat("ann", mayGiveDice=True).act("cast", action=AT_BOB, dice={"rolls": rolls})
        return [seen[part] for part in ("summary", "outcome", "rolls", "steps", "combatants")]

    plain = told()
    assert plain == told(trait("MAGIC_RESISTANCE", 3))
    assert plain[1]["paid"] == 2


def dice(**rolls):
    return {"rolls": [{"key": key, "faces": faces(total)} for key, total in rolls.items()]}


def next_round(gm):
    for _ in gm.show()["combatants"]:
        gm.act("end-turn", action={})


def knowing(*spells, **more):
    known = [{"id": one, "skill": 14} if isinstance(one, str) else one for one in spells]
    return ANN | {"spells": known} | more


OPEN = {"id": "zap", "skill": 14, "cost": "Varies", "maintenance": "Varies", "duration": 60}


@pytest.mark.parametrize("field", ["energy", "maintenance"])
def test_a_player_cannot_make_an_open_cost_nothing(rest, field):
    gm = rest("gurps", [knowing(OPEN), {"id": "bob"}])
    ann, cheapest = gm.seat("ann"), AT_BOB | {"energy": 1, "maintenance": 1}
    with refused("FORBIDDEN", field=f"action.{field}"):
        ann.act("cast", action=cheapest | {field: 0})
    assert ann.act("cast", action=cheapest).outcome["result"]
    assert gm.odds("cast", action=cheapest | {field: 0})["works"]


def test_a_player_cannot_shorten_the_time_that_the_gm_set(rest):
    gm = rest("gurps", [knowing(OPEN | {"time": "Varies"}), {"id": "bob"}])
    gm.act("start-combat", action={"first": "ann"})
    gm.act("cast", action=AT_BOB | {"energy": 1, "seconds": 5})
    next_round(gm)
    with refused("FORBIDDEN", field="action.seconds"):
        gm.seat("ann").act("cast", action=AT_BOB | {"spell": "ZAP", "seconds": 2})


def test_an_area_holds_one_foe_for_each_hex(rest):
    orcs = ["a", "b", "c"]
    slow = ZAP | {"class": "Area", "cost": 1}
    gm = rest("gurps", [knowing(slow, "create-fire"), *({"id": id} for id in orcs)])
    ann, at_all = gm.seat("ann"), {"actor": "ann", "spell": "zap", "targets": orcs}
    gm.act("start-combat", action={"first": "ann"})
    with refused("FORBIDDEN", field="action.targets"):
        ann.act("cast", action=at_all)
    ann.act("cast", action=at_all | {"radius": 2})
    next_round(gm)
    with refused("FORBIDDEN", field="action.radius"):
        ann.act("cast", action={"actor": "ann", "spell": "zap", "radius": 1})
    with refused("FORBIDDEN", field="action.targets"):
        ann.act("cast", action=at_all | {"spell": "create-fire"})
    assert ann.act("cast", action=at_all).outcome["result"]


def test_a_willing_subject_does_not_waive_the_roll_of_a_spell_on_them(rest):
    bob = {"id": "bob", "spells": [ZAP]}
    gm = rest("gurps", [knowing(ZAP, "counterspell"), bob])
    at_ann = {"spell": "zap", "target": "ann"}
    gm.act("cast", action=at_ann | {"actor": "bob"}, dice=dice(cast=8, withstand=15))
    counter = at_ann | {"actor": "ann", "spell": "counterspell", "willing": True}
    with refused("INVALID_VALUE", field="action.willing"):
        gm.seat("ann").act("cast", action=counter)


@pytest.mark.parametrize(("target", "rolls"), [("bob", ["cast"]), ("orc", ["cast", "withstand"])])
def test_willing_lasts_through_a_casting_but_only_for_its_subject(rest, target, rolls):
    gm = rest("gurps", [ANN, {"id": "bob"}, {"id": "orc"}])
    gm.act("start-combat", action={"first": "ann"})
    gm.act("cast", action=AT_BOB | {"willing": True})
    next_round(gm)
    ann = gm.seat("ann", mayGiveDice=True)
    done = ann.act("cast", action=AT_BOB | {"target": target}, dice=dice(cast=8))
    assert [key.partition(".")[0] for key in done.roll_keys] == rolls


@pytest.mark.parametrize("kind", ["strike", "sweep"])
def test_an_area_that_is_on_gives_no_attack_with_its_line(rest, kind):
    line = {"id": "flames", "spell": "create-fire", "skill": 14, "damage": "1d-1 burn", "reach": 1}
    fire = {"id": "create-fire", "skill": 14, "class": "Area"}
    ann = rest("gurps", [knowing(fire, weapons=[line]), {"id": "bob"}]).seat(
        "ann", mayGiveDice=True
    )
    ann.act("cast", action={"actor": "ann", "spell": "create-fire"}, dice=dice(cast=8))
    with refused("FORBIDDEN", field="action.weapon"):
        ann.act(kind, action={"actor": "ann", "target": "bob", "weapon": "flames"})


def test_a_resent_call_an_undo_and_a_file_keep_spells_begun_held_and_on(start):
    gm = start("gurps", [knowing(ZAP, "armor", "fireball"), {"id": "bob"}], hidden=["bob"])
    ann, own = gm.seat("ann", mayGiveDice=True), {"actor": "ann"}
    gm.act("start-combat", action={"first": "ann"})
    for turn, (action, rolls, fp) in enumerate(
        [
            (own | {"spell": "armor", "energy": 2, "maintain": True}, {"cast": 8}, 8),
            (AT_BOB, {}, 8),
            (AT_BOB, {"cast": 8, "withstand": 15}, 6),
            (own | {"spell": "fireball", "energy": 2}, {"cast": 8}, 4),
        ]
    ):
        before, request = gm.show()["combatants"], {"action": action, "dice": dice(**rolls)}
        first = ann.act("cast", key=f"turn-{turn}", **request)
        assert ann.act("cast", key=f"turn-{turn}", **request) == first
        assert first.who("ann")["currentFp"] == fp
        after = gm.show()["combatants"]
        assert gm.undo()["combatants"] == before
        assert gm.undo(toVersion=first["version"])["combatants"] == after
        gm = gm.imported(gm.export())
        assert gm.show()["combatants"] == after
        ann = gm.seat("ann", mayGiveDice=True)
        next_round(gm)
    thrown = ann.act("cast", action=AT_BOB | {"spell": "fireball"}, dice=dice(attack=16))
    magic = thrown.who("ann")["magic"]
    assert (magic["held"], [on["spell"] for on in magic["on"]]) == (None, ["armor", "zap"])
