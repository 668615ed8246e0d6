"""Defenders, for several test modules."""

from tests.support.fights import SHIELD, SWORD

ARMED = {"weapons": [SWORD]}
KNIGHT = {"weapons": [SWORD, SHIELD]}


def state_of(who):
    weapon = who["weapons"][0]["readiness"] if who["weapons"] else "READY"
    states = {
        weapon: weapon != "READY",
        "LYING": who["posture"] == "LYING",
        "OFF_BALANCE": who["guard"]["offBalance"],
        "GUARD_DOWN": who["guard"]["down"],
        "NUMB": who["numb"],
        "TORN": who["tornMuscles"],
        "OUT": "UNCONSCIOUS" in who["conditions"],
    }
    return {name for name, holds in states.items() if holds}, who["hp"] - who["currentHp"]
