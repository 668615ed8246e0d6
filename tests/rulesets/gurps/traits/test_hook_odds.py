"""Odds agree with ruling on every throw, for the hooks that traits and conditions use."""

import pytest

from tests.support.effects import by_brute_force
from tests.support.fights import skills
from tests.support.properties import odds_table
from tests.support.referees import request


def has(*ids, **stats):
    """Traits are lent as effects. `name:2` gives a level."""
    pairs = (id.partition(":") for id in ids)
    return {"effects": [{"id": id, "level": int(n or 1)} for id, _, n in pairs], **stats}


ON_BOB = {"actor": "ann", "target": "bob"}
HURT = {"knockdown": 12, "death": 11, "consciousness": 11}
BLOW = {"attack": 8, "defense": 16, "critical": 10, "damage": [5], **HURT}
BOW = {"id": "bow", "skill": "Bow", "damage": "1d imp", "acc": 2, "bulk": -6, "range": "90/150"}
ARCHER = has("heroic-archer", weapons=[BOW], **skills(Bow=14))


def strike(thrown, ann=None, bob=None, **action):
    return "strike", ON_BOB | action, ann, bob, BLOW, thrown


def shoot(thrown, ann, **action):
    return "shoot", ON_BOB | {"distance": 9} | action, ann, None, BLOW, thrown


def hurt(thrown, bob, damage, location="TORSO"):
    action = {"target": "bob", "damage": damage, "location": location}
    return "damage", action, None, bob, {"damage": [6], **HURT}, thrown


def wait(thrown, bob, given=None, **time):
    return "pass-time", time, None, bob, given or {}, thrown


def burn(thrown, *traits, hp):
    bob = has("in-flames", *traits, currentHp=hp)
    return wait(thrown, bob, {"burning": [3], **HURT}, seconds=1)


CASES = {
    "darkness": strike("attack", has("night-vision:4"), darkness=6),
    "warmth": strike(
        "attack", has("infravision"), has("machine", injuryTolerance="UNLIVING"), darkness=5
    ),
    "pain": strike("attack", has("moderate-pain", "low-pain-threshold")),
    "natural weapons": strike("damage", has("fangs", "striking-st:2"), unarmed="BITE"),
    "the cost of exertion": wait(
        "running", has("very-unfit", currentFp=1), minutes=1, running="PACED", targets=["bob"]
    ),
    "field of view": strike("defense", None, has("peripheral-vision"), facing="REAR"),
    "incapacitation": strike("defense", None, has("retching")),
    "aim": shoot("attack", ARCHER, aimSeconds=2),
    "bulk": shoot("attack", ARCHER, maneuver="MOVE_AND_ATTACK"),
    "no brain": hurt("damage", has("no-brain"), "1d cr", "SKULL"),
    "a part's own DR": hurt("damage", has("nictitating-membrane:2"), "1d pi", "EYE"),
    "no crippling": hurt("damage", has("supernatural-durability"), "1d+3 cr", "LEFT_ARM"),
    "insubstantial": hurt("damage", has("insubstantial"), "1d cr"),
    "no death": burn("burning", "unkillable:1", hp=-47),
    "death with no roll": burn("burning", "fragile-unnatural", hp=-7),
    "a death check": burn("death", "hard-to-kill:2", hp=-8),
    "natural recovery": wait("natural-recovery", has("very-rapid-healing", currentHp=4), days=1),
    "surprise": (
        "surprise",
        {"side": {"members": ["ann"]}, "opponents": {"members": ["bob"]}, "total": True},
        None,
        has("combat-reflexes"),
        {},
        "freeze",
    ),
}


@pytest.mark.parametrize(
    ("kind", "action", "ann", "bob", "given", "key"), CASES.values(), ids=CASES
)
def test_odds_agree_with_brute_force(kind, action, ann, bob, given, key):
    given = {name: dice for name, dice in given.items() if name != key}
    thrown = {key: 1 if key in ("damage", "burning", "freeze") else 3}
    scene = [{"id": "ann", **(ann or {})}, {"id": "bob", **(bob or {})}]
    expected = by_brute_force("gurps", kind, action, scene, given, thrown)
    assert odds_table("gurps", kind, request(action, scene, given)) == expected
    # A case proves nothing unless its last effect changes the odds.
    bearer = scene[1] if bob else scene[0]
    plain = [who | {"effects": who["effects"][:-1]} if who is bearer else who for who in scene]
    assert odds_table("gurps", kind, request(action, plain, given)) != expected
