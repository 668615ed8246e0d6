"""Players throw and deflect spells with no help from the GM."""

from tests.support.encounters import refused
from tests.support.referees import faces

LINE = {"id": "fireball", "spell": "fireball", "skill": 14, "damage": "1d burn", "natural": True}
ANN = {
    "id": "ann",
    "basicSpeed": 7,
    "traits": [{"name": "MAGERY", "level": 3}],
    "spells": [{"id": "fireball", "skill": 15}],
    "weapons": [LINE | {"damagePerEnergy": True}],
}
BOB = {"id": "bob", "hp": 40, "spells": [{"id": "deflect-missile", "skill": 14}]}
FIREBALL = {"actor": "ann", "spell": "fireball"}
AT_BOB = {"target": "bob", "distance": 2}


def dice(**rolls):
    given = {key: faces(one) if isinstance(one, int) else one for key, one in rolls.items()}
    return {"rolls": [{"key": key, "faces": one} for key, one in given.items()]}


def fight(start):
    gm = start("gurps", [ANN, BOB])
    ann, bob = gm.seat("ann", mayGiveDice=True), gm.seat("bob", mayGiveDice=True)
    gm.act("start-combat", action={})

    def next_round():
        ann.act("end-turn", action={"actor": "ann"})
        bob.act("end-turn", action={"actor": "bob"})

    return ann, bob, next_round


def test_a_fireball_is_built_up_over_three_turns_and_thrown_on_the_fourth(start):
    ann, bob, next_round = fight(start)
    with refused("ILLEGAL_ACTION", field="action.energy"):
        ann.act("cast", action=FIREBALL | {"energy": 10})
    paid = []
    for energy, rolls in ((3, {"cast": 10}), (3, {}), (2, {})):
        ruling = ann.act("cast", action=FIREBALL | {"energy": energy}, dice=dice(**rolls))
        paid.append(ruling.outcome["paid"])
        for again in (AT_BOB, {"energy": 1}):
            with refused("ILLEGAL_ACTION"):
                ann.act("cast", action=FIREBALL | again)
        next_round()
    assert paid == [2, 3, 2]

    throw = ann.act("cast", action=FIREBALL | AT_BOB, dice=dice(attack=10, damage=[1] * 8))
    assert "SPELL:deflect-missile" in [option["id"] for option in throw["prompt"]["options"]]
    ruling = bob.answer("defense", option="SPELL:deflect-missile", **dice(defense=15))
    assert (ruling.outcome["injury"], ruling.who("bob")["currentFp"]) == (8, 9)
    assert (ruling.who("ann")["currentFp"], ruling.who("ann")["magic"]) == (3, None)


def test_a_player_aims_and_shoots_only_what_they_hold(rest):
    ann, _, next_round = fight(rest)
    shot = {"actor": "ann", "weapon": "fireball", **AT_BOB}
    with refused("FORBIDDEN", field="action.weapon"):
        ann.act("shoot", action=shot)
    with refused("ILLEGAL_ACTION", field="action.weapon"):
        ann.act("shoot", action=shot | {"weapon": None})
    first = ann.act("cast", action=FIREBALL | AT_BOB | {"energy": 2}, dice=dice(cast=10))
    assert (first.roll_keys, first.outcome["held"]) == (["cast"], True)
    next_round()
    ann.act("aim", action={"actor": "ann", "target": "bob"})
    next_round()
    thrown = ann.act("shoot", action=shot | {"aimSeconds": 1}, dice=dice(attack=16))
    assert thrown.roll("attack")["score"] == 15
    next_round()
    with refused("FORBIDDEN", field="action.weapon"):
        ann.act("shoot", action=shot)
