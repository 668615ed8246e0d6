"""What spells tell a player of a hidden caster or subject."""

import json

import pytest

from tests.rulesets.gurps.magic.casting import HEX, MAGE, trait
from tests.support.encounters import refused
from tests.support.referees import faces

DOOM = HEX | {"id": "doom", "name": "Doom", "skill": 14, "time": 2, "resist": "Will"}
SPELLS = [{"id": id, "skill": 14} for id in ("armor", "counterspell", "fireball", "stun")]
ANN = {"id": "ann", "traits": [MAGE], "spells": SPELLS}
LICH = {"id": "lich", "traits": [MAGE], "spells": [*SPELLS, DOOM]}
ARMOR = {"actor": "lich", "spell": "armor", "energy": 2}
COUNTER = {"actor": "ann", "spell": "counterspell", "target": "lich"}


def dice(**rolls):
    return {"rolls": [{"key": key, "faces": faces(total)} for key, total in rolls.items()]}


def table(start, **lich):
    gm = start("gurps", [ANN, {"id": "bob"}, LICH | lich], hidden=["lich"])
    return gm, gm.seat("ann", mayGiveDice=True)


def told(player, **options):
    parts = ("summary", "outcome", "rolls", "steps", "events")
    return [[entry[part] for part in parts] for entry in player.whole_log(**options)]


def test_a_hidden_casters_spells_are_not_named(start):
    gm, ann = table(start)
    gm.act("cast", action=ARMOR | {"maintain": True}, dice=dice(cast=8))
    gm.act("pass-time", action={"seconds": 70})
    gm.act("cast", action={"actor": "lich", "spell": "armor", "order": "CANCEL"})
    doom = {"actor": "lich", "spell": "doom", "target": "bob"}
    gm.act("cast", action=doom, dice=dice(cast=12, withstand=5))
    assert ann.whole_log()[-1]["summary"].startswith("lich casts ? in 2 seconds.")
    gm.edit("bob", hidden=True)  # The entry has no wording for this pair, and falls back.
    words = json.dumps([told(ann), told(ann, lang="ru")], ensure_ascii=False)
    assert [name for name in ("Armor", "Доспех", "Броня", "Doom", "magic") if name in words] == []
    assert "Doom" in gm.whole_log()[-2]["summary"]


def test_a_missile_is_in_plain_sight(rest):
    gm, ann = table(rest)
    gm.act("cast", action={"actor": "lich", "spell": "fireball", "energy": 1}, dice=dice(cast=8))
    assert ann.whole_log()[-1]["summary"].startswith("lich casts Fireball in 1 second.")


def test_where_the_energy_comes_from_and_what_is_kept_up_are_not_told(rest):
    def seen(traits, maintain):
        gm, ann = table(rest, traits=[MAGE, *traits])
        gm.act("cast", action=ARMOR | {"maintain": maintain}, dice=dice(cast=8))
        gm.act("pass-time", action={"seconds": 130})
        cast, passed = told(ann)[2:]
        return cast, passed[2:]  # The summary of `pass-time` lists anyone whose FP changed.

    assert seen([], maintain=False) == seen([trait("ENERGY_RESERVE", 3)], maintain=True)


def test_magic_resistance_cannot_be_measured_by_refusals(rest):
    _, ann = table(rest, traits=[trait("MAGIC_RESISTANCE", 6)])
    stun = {"actor": "ann", "spell": "stun", "target": "lich", "distance": 11}
    assert ann.odds("cast", action=stun)["works"] is None
    with refused("ILLEGAL_ACTION") as problem:
        ann.act("cast", action=stun | {"distance": 12})
    assert "Effective skill is 2" in problem["detail"]
    tried = ann.act("cast", action=stun, dice=dice(cast=4))
    assert (tried.outcome["result"], tried.outcome["paid"]) == ("FAILURE", 1)
    assert "below 3" not in json.dumps(tried["steps"])


@pytest.mark.parametrize("call", ["act", "odds"])
def test_spells_on_cannot_be_found_by_trying_to_counter_them(rest, call):
    def answers(has_armor):
        gm, _ = table(rest)
        ann = gm.seat("ann", mayGiveModifiers=True)
        if has_armor:
            gm.act("cast", action=ARMOR, dice=dice(cast=8))
        for more in ({}, {"against": "armor"}, {"against": "stun"}):
            with refused("FORBIDDEN", field="action.spell") as problem:
                getattr(ann, call)("cast", action=COUNTER | more)
            yield problem

    assert list(answers(has_armor=True)) == list(answers(has_armor=False))


def test_a_player_goes_on_with_a_counterspell_that_the_gm_began(rest):
    gm, ann = table(rest)
    gm.act("cast", action=ARMOR, dice=dice(cast=8))
    gm.act("start-combat", action={"first": "ann"})
    gm.act("cast", action=COUNTER)
    for _ in range(3):
        gm.act("end-turn", action={})
    with refused("FORBIDDEN", field="action.spell"):
        ann.act("cast", action=COUNTER | {"against": "stun"})
    assert ann.act("cast", action=COUNTER).outcome["turnsLeft"] == 3


def test_a_player_counters_a_spell_in_view_on_a_hidden_subject(rest):
    _, ann = table(rest)
    ann.act("cast", action=ARMOR | {"actor": "ann", "target": "lich"}, dice=dice(cast=8))
    ended = ann.act("cast", action=COUNTER | {"against": "armor"}, dice=dice(cast=8, withstand=15))
    assert ended.who("ann")["magic"] is None


def test_players_read_what_a_hidden_casters_area_did_to_them(rest):
    blast = {"id": "hail", "skill": 14, "class": "Area", "cost": 1, "result": {"damage": "2 cr"}}
    gm, ann = table(rest, spells=[blast])
    hail = {"actor": "lich", "spell": "hail", "radius": 2, "targets": ["ann", "bob"]}
    gm.act("cast", action=hail, dice=dice(cast=8))
    assert "It does 4 injury" in ann.whole_log()[-1]["summary"]


def test_a_second_blocking_spell_against_a_hidden_foe_is_refused_with_the_options(rest):
    gun = {"id": "gun", "damage": "1d pi", "skill": 14, "range": "100/200"}
    foes = [{"id": id, "weapons": [gun]} for id in ("a", "b")]
    blocker = {"id": "ann", "spells": [{"id": "deflect-missile", "skill": 14}]}
    gm = rest("gurps", [blocker, *foes], hidden=["a", "b"])
    ann, shot = gm.seat("ann", mayGiveDice=True), {"target": "ann", "distance": 2}
    gm.act("start-combat", action={"first": "a"})
    gm.act("shoot", action=shot | {"actor": "a"}, dice=dice(attack=8))
    ann.answer("defense", option="SPELL:deflect-missile", **dice(defense=8))
    gm.act("shoot", action=shot | {"actor": "b"}, dice=dice(attack=8), override=True)
    with refused("ILLEGAL_ACTION", field="option") as problem:
        ann.answer("defense", option="SPELL:deflect-missile")
    assert "DODGE" in problem["accepted"]
    assert "SPELL" not in problem["accepted"]
