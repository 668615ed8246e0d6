"""What an encounter tracks, a player cannot overrule; what their combatant needs, they can do."""

from contextlib import contextmanager
from copy import deepcopy
from functools import partial

import pytest
from httpx2 import Client

from tableref.rulesets import RULESETS
from tests.encounters.table import ANN, BOB, PATIENT, RIFLE, WALL
from tests.support.encounters import RestSeat, refused
from tests.support.server import forked

PAIR = {"actor": "ann", "target": "bob"}
SHOT = PAIR | {"distance": 2}
QUICK = ANN | {"basicSpeed": 7, "basicMove": 5, "weapons": [RIFLE | {"acc": 4, "damage": "1 pi"}]}


@pytest.fixture(scope="module")
def hosted():
    with forked() as server, Client(base_url=server.url, timeout=PATIENT) as client:
        yield partial(RestSeat.create, client)


def fight(create, *combatants):
    gm = create("gurps", combatants, seed="fair")
    gm.act("start-combat", action={})
    return gm, gm.seat("ann")


@contextmanager
def barred(field, saying=""):
    with refused("FORBIDDEN", status=403, field=f"action.{field}") as problem:
        yield
    assert saying in problem["detail"]
    assert "ask the GM" in problem["detail"]


def next_round(gm):
    gm.act("end-turn", action={})
    while gm.show()["turn"] != "ann":
        gm.act("end-turn", action={})


def tempo_pair(**bob):
    from_the_example = deepcopy(RULESETS["tempo"].actions["shoot"].example["combatants"][0])
    gunner = {name: from_the_example[name] for name in ("weapons", "shooting")}
    return [gunner | {"id": "ann"}, {"id": "bob", "training": 500, "personality": 500, **bob}]


def test_a_target_looks_no_larger_than_it_is(hosted):
    gm = hosted("tempo", tempo_pair(scale=1))
    ann, shot = gm.seat("ann"), PAIR | {"distance": 20}
    with barred("apparentScale", "real scale"):
        ann.act("shoot", action=shot | {"apparentScale": 100})
    for seat, scale in ((ann, 1), (ann, -1), (gm, 100)):
        lines = seat.act("shoot", action=shot | {"apparentScale": scale}).roll("attack")[
            "modifiers"
        ]
        assert [one["value"] for one in lines if one["rule"] == "tempo.apparent-size"] == [
            3 * scale
        ]


def test_a_slam_is_as_fast_as_the_run(hosted):
    _, ann = fight(hosted, QUICK, BOB)
    slam = PAIR | {"maneuver": "MOVE_AND_ATTACK"}
    with barred("velocity", "at most 1. Cover the yards first"):
        ann.act("slam", action=slam | {"velocity": 1000})
    ann.act("move", action={"actor": "ann", "maneuver": "MOVE_AND_ATTACK", "forward": 4})
    with barred("velocity", "at most 4"):
        ann.act("slam", action=slam | {"velocity": 5})
    assert ann.act("slam", action=slam | {"velocity": 4})["outcome"]


def test_a_reload_takes_its_seconds(hosted):
    musket = RIFLE | {"shots": "1(60)", "rof": 1, "loaded": 0}
    gm, ann = fight(hosted, QUICK | {"weapons": [musket]}, BOB)
    reload = {"actor": "ann", "weapon": "rifle"}
    with barred("seconds", "at least 60 seconds"):
        ann.act("reload", action=reload | {"seconds": 1})
    assert ann.act("reload", action=reload | {"seconds": 60})["outcome"]["secondsLeft"] == 59
    next_round(gm)
    assert gm.act("reload", action=reload | {"seconds": 1})["outcome"]["done"]


def test_aim_has_to_be_taken(hosted):
    gm, ann = fight(hosted, QUICK, BOB, WALL)
    with barred("aimSeconds", "Take the Aim maneuver first"):
        ann.act("shoot", action=SHOT | {"aimSeconds": 3})
    ann.act("aim", action=PAIR)
    next_round(gm)
    for field, more in [
        ("aimSeconds", {"aimSeconds": 2}),
        ("aimSeconds", {"aimSeconds": 1, "target": "wall"}),
        ("braced", {"braced": True}),
    ]:
        with barred(field):
            ann.act("shoot", action=SHOT | more)
    twice = [{"target": "bob", "distance": 2, "aimSeconds": 1}] * 2
    with barred("attacks[1].aimSeconds"):
        ann.act("quick-shot", action={"actor": "ann", "attacks": twice})
    assert ann.act("shoot", action=SHOT | {"aimSeconds": 1}).roll("attack")["score"] == 14 + 4


def test_suppression_attacks_each_foe_once_and_only_when_they_can_have_come(hosted):
    gm, ann = fight(hosted, QUICK, BOB)
    ann.act("suppress", action={"actor": "ann", "zones": [{"shots": 6}]})
    with barred("target", "no turn since"):
        ann.act("suppression-attack", action=SHOT)
    ann.act("end-turn", action={})
    hits = ann.act("suppression-attack", action=SHOT)["outcome"]["hits"]
    with barred("target", "has had its attack"):
        ann.act("suppression-attack", action=SHOT)
    sure = {"modifiers": [{"roll": "defense", "value": -9}], "action": SHOT | {"unaware": True}}
    sure["dice"] = {"rolls": [{"key": "attack", "faces": [1, 2, 2]}]}
    hits += sum(gm.act("suppression-attack", **sure)["outcome"]["hits"] for _ in range(14))
    assert hits == 6


def test_with_no_turn_order_the_sheet_is_the_limit(rest):
    ann = rest("gurps", [QUICK, BOB]).seat("ann")
    with barred("velocity", "at most 6"):  # Move 5, and a fifth more for a sprint.
        ann.act("slam", action=PAIR | {"velocity": 7})
    assert ann.act("slam", action=PAIR | {"velocity": 6})["outcome"]


def test_leave_lifts_the_limits_and_odds_may_suppose_anything(rest):
    gm = rest("gurps", [QUICK, BOB])
    ann, aimed = gm.seat("ann"), SHOT | {"aimSeconds": 3}
    with refused("FORBIDDEN") as problem:
        ann.act("shoot", action=aimed, lang="ru")
    assert "Сначала выполните манёвр" in problem["detail"]
    with refused("UNKNOWN_NAME", field="action.target"):
        ann.act("shoot", action=aimed | {"target": "bobb"})
    assert ann.odds("shoot", action=aimed) == gm.odds("shoot", action=aimed)
    gm.edit_player(ann.player, mayGiveModifiers=True)
    assert ann.act("shoot", action=aimed).roll("attack")["score"] == 14 + 4 + 2


HELD = {"heldBy": [{"by": "ann"}]}
DROPPED = {"weapons": [RIFLE | {"id": "gun", "skill": "Guns", "readiness": "DROPPED"}]}
DROPPED["skills"] = [{"name": "Guns", "level": 12}]
COOK = {"skills": [{"name": "Cooking", "level": 20}, {"name": "Judo", "level": 12}]}
KICK, ALONE = PAIR | {"unarmed": "KICK"}, {"actor": "ann"}
STRAY = {"bystanders": [{"target": "wall", "distance": 1, "unaware": True}]}


@pytest.mark.parametrize(
    ("kind", "action", "field", "ann", "bob"),
    [
        ("shoot", SHOT | {"unaware": True}, "unaware", {}, {}),
        ("shoot", SHOT | STRAY, "bystanders[0].unaware", {}, {}),
        ("shoot", SHOT | {"attackerUnseen": True}, "attackerUnseen", {}, {}),
        ("shoot", SHOT | {"mounted": True}, "mounted", {}, {}),
        ("shoot", SHOT | {"warm": True}, "warm", {}, {"injuryTolerance": "UNLIVING"}),
        ("shoot", SHOT | {"found": True}, "found", {"traits": [{"name": "BLINDNESS"}]}, {}),
        (
            "shoot",
            SHOT | {"facing": "REAR"},
            "facing",
            {},
            {"aim": {"target": "ann", "seconds": 1}},
        ),
        ("shoot", SHOT | {"quickShot": "Cooking"}, "quickShot", COOK, {}),
        ("suppress", ALONE | {"aimSeconds": 3}, "aimSeconds", {}, {}),
        ("attack-area", ALONE | {"distance": 9, "aimSeconds": 3}, "aimSeconds", {}, {}),
        ("strike", KICK | {"unaware": True}, "unaware", {}, {}),
        ("strike", KICK | {"distance": 1}, "distance", {}, HELD),
        ("strike", KICK | {"entering": False}, "entering", {"turn": {"moved": 1}}, {}),
        ("grapple", PAIR | {"afterParry": True}, "afterParry", COOK, {}),
        (
            "ready",
            ALONE | {"weapon": "gun", "owner": "bob", "skill": "Cooking"},
            "skill",
            COOK,
            DROPPED,
        ),
        ("fast-draw", ALONE | {"weapon": "rifle", "skill": "HT"}, "skill", {}, {}),
        ("kick-grenade", ALONE | {"sm": 0}, "sm", {}, {}),
        (
            "check",
            ALONE | {"skill": "Vision", "sight": {"target": "bob", "sm": -1}},
            "sight.sm",
            {},
            {"sm": -4},
        ),
    ],
)
def test_gurps_refuses_what_gains_on_what_is_tracked(rest, kind, action, field, ann, bob):
    with barred(field):
        rest("gurps", [QUICK | ann, BOB | bob, WALL]).seat("ann").act(kind, action=action)


@pytest.mark.parametrize(
    ("more", "bob"),
    [
        ({"unaware": True}, {"conditions": ["UNCONSCIOUS"]}),
        ({"attackerUnseen": True}, {"traits": [{"name": "BLINDNESS"}]}),
        ({"facing": "REAR", "darkness": 3, "cover": {"halfExposed": ["TORSO"]}}, {}),
        ({"visibility": "UNSEEN", "found": True}, {}),
        ({"aimSeconds": 0, "braced": True, "warm": True}, {}),
    ],
)
def test_what_agrees_or_only_the_table_knows_is_accepted(rest, more, bob):
    assert rest("gurps", [QUICK, BOB | bob]).seat("ann").act("shoot", action=SHOT | more)["outcome"]


def test_a_refusal_tells_nothing_of_a_hidden_sheet(rest):
    for bob in (BOB, BOB | {"injuryTolerance": "UNLIVING", "traits": [{"name": "BLINDNESS"}]}):
        ann = rest("gurps", [QUICK, bob], hidden=["bob"]).seat("ann")
        for field in ("warm", "attackerUnseen"):
            with barred(field):
                ann.act("shoot", action=SHOT | {field: True})


def test_a_haggle_is_not_begun_again_for_a_better_reaction(rest):
    gm = rest("gurps", [ANN, BOB])
    haggle = PAIR | {"mode": "HAGGLING", "fairPrice": 1000}
    gm.act("trade", action=haggle | {"reactionTotal": 10})
    with barred("mode"):
        gm.seat("ann").act("trade", action=haggle)


HIDING = {"hiding": {"threshold": 20, "concealment": "HEAVY", "inverted": False}}
SECTOR = ALONE | {"distance": 6, "sector": 1}


@pytest.mark.parametrize(
    ("kind", "action", "field", "bob"),
    [
        ("shoot", SHOT | {"targetSpeed": "SLOW"}, "targetSpeed", {"pace": "RUN"}),
        ("shoot", SHOT | {"concealment": "NONE"}, "concealment", HIDING),
        ("strike", PAIR | {"roomToStepBack": False}, "roomToStepBack", {}),
        ("search", PAIR | {"distinctness": "GLARING"}, "distinctness", HIDING),
        ("search", ALONE | {"apparentScale": 1}, "apparentScale", {}),
        ("hide", PAIR, "target", {"ip": 5, "round": 1}),
        (
            "suppress",
            SECTOR | {"targets": [{"id": "bob", "coverAvailable": False}]},
            "targets[0].coverAvailable",
            {},
        ),
    ],
)
def test_tempo_refuses_what_gains_on_what_is_tracked(rest, kind, action, field, bob):
    with barred(field):
        rest("tempo", tempo_pair(**bob)).seat("ann").act(kind, action=action)


def play(seats, who, kind, action):
    """Each player answers their own prompts, with the first option."""
    ruling = seats[who].act(kind, action={"actor": who, **action})
    while prompt := ruling["prompt"]:
        seat = seats[prompt["who"]]
        ruling = seat.answer(prompt["key"], option=prompt["options"][0]["id"])


def test_two_players_fight_a_gurps_fight_with_no_leave(rest):
    knife = {"id": "knife", "damage": "1 cut", "skill": 12, "reach": "C,1", "readiness": "STOWED"}
    pistol = RIFLE | {"damage": "1 pi", "shots": "2(2)", "rof": 3, "acc": 2, "skill": 10}
    medic = {"skills": [{"name": "First Aid", "level": 12}], "hp": 40, "currentHp": 35}
    cast = [QUICK | medic | {"weapons": [pistol]}, {"id": "bob", "hp": 40, "weapons": [knife]}]
    cast[1]["traits"] = [{"name": "BERSERK", "level": 12}]
    gm, ann = fight(rest, *cast)
    seats, foes = {"ann": ann, "bob": gm.seat("bob")}, {"ann": "bob", "bob": "ann"}
    rifle, charge = {"weapon": "rifle"}, {"maneuver": "MOVE_AND_ATTACK"}
    turns = [
        [("move", {"maneuver": "AIM", "posture": "KNEELING"}), ("aim", {"braced": True})],
        [("ready", {"weapon": "knife"})],
        [("shoot", {"distance": 9, "shots": 2, "aimSeconds": 1, "braced": True, "darkness": 1})],
        [("move", {"forward": 4})],
        [("reload", rifle), ("check", {"skill": "Per"})],
        [("evaluate", {})],
        [("reload", rifle | {"seconds": 2})],
        [("move", charge | {"forward": 4}), ("strike", {"heroicCharge": True, "facing": "LEFT"})],
        [("let-go", rifle), ("change-posture", {"posture": "LYING"})],
        [("choose-maneuver", {"maneuver": "CONCENTRATE", "spendFp": 2})],
        [("choose-maneuver", {"maneuver": "ALL_OUT_DEFENSE_DODGE"})],
        [("choose-maneuver", {"maneuver": "CONCENTRATE", "switch": "berserk"})],
    ]
    for count, steps in enumerate(turns):
        who = ("ann", "bob")[count % 2]
        for kind, action in steps:
            aimed = {"target": foes[who]} if kind in ("aim", "shoot", "strike", "evaluate") else {}
            play(seats, who, kind, aimed | action)
        play(seats, who, "end-turn", {})
    assert gm.act("end-combat", action={})["outcome"]["rounds"] == 7
    one, other = gm.show().combatants
    assert (one["posture"], one["weapons"][0]["readiness"]) == ("LYING", "DROPPED")
    assert (one["weapons"][0]["loaded"], other["currentFp"] <= 7) == (2, True)
    assert ann.act("first-aid", action={"actor": "ann", "target": "ann"})["outcome"]["hp"] > 0


def test_two_players_fight_a_tempo_fight_with_no_leave(rest):
    cast = tempo_pair()
    cast[0] |= {"training": 500, "personality": 500}
    gm = rest("tempo", cast, seed="fair")
    seats = {id: gm.seat(id) for id in ("ann", "bob")}
    far, at_ann = {"target": "bob", "distance": 12}, {"target": "ann"}
    plans = {
        "ann": [
            ("compensate", {"target": "bob"}),
            ("aim", {"target": "bob"}),
            ("shoot", far | {"bullets": 3, "lighting": "DIM", "concealment": "PARTIAL"}),
            ("suppress", {"targets": [{"id": "bob"}], "distance": 6, "sector": 1, "bullets": 6}),
            ("reload", {}),
            ("hide", {"concealment": "PARTIAL"}),
            ("act", {"cost": 3, "skill": 5}),
        ],
        "bob": [
            ("set-tactic", {"against": "ann", "approach": "AGGRESSIVE"}),
            ("move", {"distance": 10, "pace": "RUN", "toward": "ann"}),
            ("strike", at_ann),
            ("combo", at_ann | {"steps": [{}, {}]}),
            ("strike", at_ann),
            ("strike", at_ann),
            ("search", at_ann),
        ],
    }
    for _ in range(60):
        if who := gm.show()["turn"]:
            kind, action = plans[who].pop(0) if plans[who] else ("pass", {})
            play(seats, who, kind, action)
        elif any(plans.values()):
            gm.act("start-round", action={})
        else:
            break
    assert plans == {"ann": [], "bob": []}
