"""Four adventurers meet a troll, a skeleton, a viper and a dragon, and live until morning.

The GM gives no modifier and edits nothing. Every die is given, and every figure is worked out from
the rules.
"""

from tests.rulesets.gurps.scenes.lair import ADVENTURERS, MONSTERS
from tests.support.encounters import RestSeat
from tests.support.properties import as_returned, assert_sound
from tests.support.referees import Library, Ruling, request

PARTY = [who["id"] for who in ADVENTURERS]
LAIR = [who["id"] for who in MONSTERS]
GLOOM = {"darkness": 4}


class Table:
    """Calls with the combatants passed on from each to the next."""

    def __init__(self):
        self.combatants = as_returned("gurps", ADVENTURERS + MONSTERS)

    def __call__(self, kind, rolls=None, answers=None, **action):
        ruling = self.rule(kind, request(action, self.combatants, rolls, answers))
        assert [roll["key"] for roll in ruling["rolls"] if not roll["given"]] == []
        assert len(ruling["rolls"]) == len(rolls or {}), "every die that was given is used"
        return ruling

    def rule(self, kind, body):
        ruling = Ruling(Library("gurps").send(kind, body))
        assert_sound("gurps", body, ruling)
        self.combatants = ruling.combatants
        return ruling

    def __getitem__(self, id):
        return next(who for who in self.combatants if who["id"] == id)

    def hp(self, id):
        return self[id]["currentHp"]

    def fp(self):
        return [self[id]["currentFp"] for id in PARTY]

    def effects(self, id):
        return [effect["id"] for effect in self[id]["effects"]]

    def turn_of(self, id, rolls=None):
        """End turns until it is theirs. The dice are for the first to end."""
        self("end-turn", rolls)
        while not self[id]["place"]["acting"]:
            self("end-turn")


class StoredTable(Table):
    def __init__(self, gm):
        self.gm, self.combatants = gm, gm.show().combatants

    def rule(self, kind, body):
        del body["combatants"], body["dice"]["seed"]
        answer = self.gm.act(kind, **body, prompts="AUTO")
        self.combatants = answer.combatants
        return answer


def score(ruling, key):
    return ruling.roll(key)["score"]


def the_party_is_surprised(table):
    # The knight leads, so his Combat Reflexes give the party +2. It is not enough.
    sides = {"side": {"members": LAIR}, "opponents": {"members": PARTY}}
    ruling = table("surprise", {"initiative.troll": [6], "initiative.knight": [1]}, **sides)
    assert ruling.outcome["surprised"] == PARTY

    # Terror 3 is -2, and the dark -1. The cleric has Fearlessness 2, the knight Combat Reflexes.
    dice = {"fright.knight": 9, "fright.cleric": 10, "fright.scout": 8, "fright.wizard": 10}
    dice["fright-table.wizard"] = 4
    ruling = table("fright-check", dice, targets=PARTY, source="dragon", dark=True)
    assert [score(ruling, f"fright.{id}") for id in PARTY] == [9, 12, 8, 9]
    # The wizard fails by 1, and 4 + 1 is a second of stun.
    assert [result["row"] for result in ruling.outcome["results"]] == [0, 0, 0, 4]
    table("start-combat")


def the_monsters_strike_first(table):
    # The skeleton has no help against the dark: 14 - 4.
    ruling = table("strike", {"attack": 11}, actor="skeleton", target="cleric", **GLOOM)
    assert (score(ruling, "attack"), table.hp("cleric")) == (10, 12)

    # Infravision finds the warm scout, whose Dodge of 9 is at -4 for surprise. The fangs do
    # (3 - DR 1) x 2. The venom is resisted at HT 11 - 2, + 1 for Fit, and does 1 more.
    table.turn_of("viper")
    dice = {"attack": 12, "defense.scout": 8, "damage": [3], "withstand.scout": 11}
    dice["ailment.scout"] = [1]
    ruling = table("strike", dice, {"defense": "DODGE"}, actor="viper", target="scout", **GLOOM)
    assert [score(ruling, key) for key in ("attack", "defense.scout")] == [14, 5]
    assert (score(ruling, "withstand.scout"), table.hp("scout")) == (10, 6)

    # Surprise ends on IQ, at +6 for Combat Reflexes.
    table.turn_of("knight")
    assert score(table("end-turn", {"recovery.knight": 12}), "recovery.knight") == 16
    table.turn_of("troll", {"recovery.scout": 7})

    # The troll sees in the dark, and has two attacks at -1 for a smaller foe. The knight's Parry
    # is 3 + 8 + 1, and still at -4 until his next turn.
    claws = {"actor": "troll", "target": "knight", **GLOOM}
    dice = {"attack": 13, "defense.knight": 9, "damage": [5, 5]}
    ruling = table("strike", dice, {"defense": "PARRY"}, **claws)
    assert [score(ruling, key) for key in ("attack", "defense.knight")] == [13, 8]
    assert table.hp("knight") == 10  # (10 - DR 6) x 1.5
    table("strike", {"attack": 15}, **claws)

    table.turn_of("cleric")
    table.turn_of("wizard", {"recovery.cleric": 9})
    table.turn_of("dragon", {"recovery.wizard": 9})

    # One roll for the cone: 15, -2 for 5 yards, and Night Vision 9 sees. The cleric's DR 4 stops
    # her 2. The wizard takes 4, which is enough to set part of his robe alight.
    cone = {"actor": "dragon", "target": "wizard", "distance": 5, **GLOOM}
    dice = {"attack": 10, "damage.1": [2, 2], "damage.2": [1, 1]}
    ruling = table("shoot", dice, nearTarget=[{"target": "cleric", "distance": 7}], **cone)
    assert score(ruling, "attack") == 13
    assert (table.hp("wizard"), table.hp("cleric")) == (8, 12)
    assert (table.effects("wizard"), table.effects("cleric")) == (["partly-on-fire"], [])


def the_party_hits_back(table):
    # Mighty Blows adds 2 for 1 FP: (9 + 1 + 2 - DR 3) x 1.5. That is a major wound, and High Pain
    # Threshold gives +3 against knockdown.
    table.turn_of("knight")
    dice = {"attack": 10, "defense.troll": 14, "damage": [4, 5], "knockdown.troll": 12}
    ruling = table("strike", dice, actor="knight", target="troll", mightyBlows=True, **GLOOM)
    assert score(ruling, "knockdown.troll") == 15
    assert (table.hp("troll"), table["knight"]["currentFp"]) == (7, 12)

    # Bow 17, -3 for the vitals, and -1 of the dark that Night Vision 3 leaves. A skeleton has no
    # vitals, so 6 - DR 2 is not tripled, nor doubled as it would be in flesh.
    table.turn_of("scout")
    arrow = {"actor": "scout", "target": "skeleton", "distance": 2, "location": "VITALS"}
    dice = {"attack": 8, "defense.skeleton": 14, "damage": [3]}
    assert score(table("shoot", dice, **arrow, **GLOOM), "attack") == 13
    assert table.hp("skeleton") == 7

    # The troll's wound begins to close as its turn ends.
    table.turn_of("cleric")
    assert table.hp("troll") == 8

    # With Mighty Blows the mace does (10 + 2 - DR 2) x 2 for Vulnerability. At -1 x HP
    # the Unnatural get no roll to live.
    dice = {"attack": 9, "defense.skeleton": 14, "damage": [6], "knockback.skeleton": 9}
    dice["knockdown.skeleton"] = 9
    mace = {"actor": "cleric", "target": "skeleton", "mightyBlows": True}
    assert table("strike", dice, **mace, **GLOOM).outcome["injury"] == 20
    assert "DEAD" in table["skeleton"]["conditions"]

    # Skill 17, -4 for the dark, -4 for shock, -2 for the burning robe, +1 for size. The fire
    # does 9 - DR 3 to the troll, and then 5 - 4 to the wizard.
    table.turn_of("wizard")
    dice = {"attack": 7, "defense.troll": 14, "damage": [3, 3, 3]}
    ruling = table("shoot", dice, actor="wizard", target="troll", distance=2, **GLOOM)
    assert (score(ruling, "attack"), table.hp("troll")) == (8, 2)
    table.turn_of("viper", {"burning.wizard": [5]})
    assert table.hp("wizard") == 7


def the_tide_turns(table):
    # The knight's Dodge is 9, -1 for his load, +1 for Combat Reflexes, and +2 for 1 FP.
    bite = {"actor": "viper", "target": "knight", **GLOOM}
    dice = {"attack": 10, "defense.knight": 11}
    ruling = table("strike", dice, {"defense": "FEVERISH_DODGE"}, **bite)
    assert (score(ruling, "defense.knight"), table["knight"]["currentFp"]) == (11, 11)

    # (11 + 1 - DR 1) x 1.5 takes the viper to -8, and it fails its roll to live.
    table.turn_of("knight")
    dice = {"attack": 10, "defense.viper": 14, "damage": [5, 6], "death.viper": 15}
    dice["knockdown.viper"] = 9
    table("strike", dice, actor="knight", target="viper", **GLOOM)
    assert "DEAD" in table["viper"]["conditions"]

    # The wizard beats out the flames at DX 11, -2 for the fire and -1 for shock.
    table.turn_of("wizard")
    ruling = table("ready", {"put-out": 8}, actor="wizard", putOut="wizard")
    assert (score(ruling, "put-out"), table.effects("wizard")) == (8, [])

    # Against fire the dragon has DR 4 + 9, and against a sword only the 4. It has no clothes
    # to catch.
    table.turn_of("wizard")
    dice = {"attack": 9, "defense.dragon": 14, "damage": [5, 5, 5]}
    table("shoot", dice, actor="wizard", target="dragon", distance=5, **GLOOM)
    assert table.hp("dragon") == 28
    table.turn_of("knight")
    dice = {"attack": 10, "defense.dragon": 14, "damage": [6, 6]}
    table("strike", dice, actor="knight", target="dragon", **GLOOM)
    assert table.hp("dragon") == 15  # (13 - 4) x 1.5

    # The dragon takes wing, the troll backs off, and the party stands on guard until round 12.
    table.turn_of("dragon")
    table("move", actor="dragon", medium="AIR", forward=10, height=5)
    while table["dragon"]["place"]["round"] < 12:
        table.turn_of("dragon")

    # The troll has had 10 turns since it was at 2 HP, and regained 1 HP in each.
    assert table.hp("troll") == 12

    # Over 10 seconds: 1 FP each, and 1 more for each level of encumbrance.
    assert table.fp() == [11, 11, 11, 11]
    table("end-combat")
    assert table.fp() == [9, 8, 10, 10]


def the_night_passes(table):
    # At TL3 First Aid takes half an hour and restores 1d-3, but at least 1.
    aid = {"actor": "cleric", "treatment": "FIRST_AID"}
    table("first-aid", {"treatment": 10, "hp-restored": [6]}, target="scout", **aid)
    table("first-aid", {"treatment": 10, "hp-restored": [2]}, target="wizard", **aid)
    assert (table.hp("scout"), table.hp("wizard")) == (9, 8)

    # Ten minutes of rest give the knight 1 FP.
    table("pass-time", minutes=15, targets=["knight"])
    assert table["knight"]["currentFp"] == 10

    # The venom bites again an hour after the fangs did, and is thrown off an hour later.
    dice = {"withstand.scout": 12, "ailment.scout": [2], "withstand.scout.2": 10}
    table("pass-time", dice, hours=8)
    assert (table.hp("scout"), table["scout"]["ailments"]) == (7, [])

    # By morning all are rested, but wounds take a whole day. The troll has all but its burn back.
    assert table.fp() == [13, 12, 11, 11]
    assert [table.hp(id) for id in PARTY] == [10, 12, 7, 8]
    assert [table.hp(id) for id in ("troll", "viper", "dragon")] == [14, -8, 15]


def play_the_evening(table):
    the_party_is_surprised(table)
    the_monsters_strike_first(table)
    the_party_hits_back(table)
    the_tide_turns(table)
    the_night_passes(table)


def test_the_evening_with_no_state_kept():
    play_the_evening(Table())


def test_the_evening_in_an_encounter_and_undone_to_its_start(client):
    gm = RestSeat.create(client, "gurps", ADVENTURERS + MONSTERS)
    start = gm.show()
    play_the_evening(StoredTable(gm))
    gm.undo(toVersion=start["version"])
    assert gm.show().combatants == start.combatants
