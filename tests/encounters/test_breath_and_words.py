"""A breath in an encounter, and damage text that format 1 cannot hold."""

import pytest


def armed(damage, **more):
    weapon = {"id": "breath", "skill": 18, "natural": True, "damage": damage, **more}
    return {"id": "ann", "weapons": [weapon]}


@pytest.mark.parametrize(
    ("damage", "format"),
    [("3d(2) burn sur", 1), ("3d burn cold", 2), ("1d cr dbt", 2), ("1d(∞) cr", 2), ("HT aff", 2)],
)
def test_a_new_word_in_damage_text_needs_format_2(start, damage, format):
    gm = start("gurps", [armed(damage)])
    assert gm.export()["format"] == format
    assert gm.imported(gm.export()).show().who("ann")["weapons"][0]["damage"] == damage


def test_a_player_breathes_on_two_foes_in_one_call(start):
    ann = armed("4 burn", range="20", area={"shape": "CONE", "yards": 5})
    gm = start("gurps", [ann, {"id": "bob"}, {"id": "cid"}], seed="breath")
    player = gm.seat("ann", mayGiveModifiers=True)
    gm.act("start-combat", action={"first": "ann"})
    near = [{"target": "cid", "distance": 6, "unaware": True}]
    action = {"actor": "ann", "target": "bob", "distance": 2, "unaware": True, "nearTarget": near}
    ruling = player.act("shoot", action=action)
    assert [victim["target"] for victim in ruling["outcome"]["blast"]] == ["cid"]
    for id in ("bob", "cid"):
        who = gm.show().who(id)
        assert (who["currentHp"], who["effects"][0]["id"]) == (6, "partly-on-fire")
