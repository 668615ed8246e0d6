"""Corrosion, wheels and unconsciousness are kept from one call of an encounter to the next."""

from tests.support.referees import faces

BEAST = {"id": "beast", "armor": [{"dr": 6, "natural": True}]}
CAR = {"id": "car", "st": 50, "vehicle": {"wheels": 6}}


def given(**totals):
    return {"rolls": [{"key": key, "faces": faces(total)} for key, total in totals.items()]}


def test_wounds_last_until_healed_or_undone(start):
    gm = start("gurps", [BEAST, CAR])
    acid = {"target": "beast", "damage": "16 cor"}
    gm.act("damage", action=acid, dice=given(knockdown=17))
    blow = gm.act("damage", action=acid | {"damage": "13 cr"}, dice=given(death=9))
    assert blow.outcome["effectiveDr"] == 3
    asleep = gm.act("wake-up", action={"target": "beast"}, dice=given(waking=12))
    assert (asleep.outcome["minutes"], asleep.who("beast")["failedToWake"]) == (720, True)
    healed = gm.act("heal", action={"target": "beast", "hp": 11}).who("beast")
    assert (healed["armor"][0]["dr"], healed["failedToWake"]) == (6, False)
    assert gm.act("wake-up", action={"target": "beast"}).outcome["awake"]
    flat = gm.act("damage", action={"target": "car", "damage": "5 cr", "location": "WHEEL_6"})
    assert flat.who("car")["crippled"] == ["WHEEL_6"]
    gm.undo()
    assert gm.show().who("car")["crippled"] == []
