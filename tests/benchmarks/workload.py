"""What is measured: the README's rifle burst, with fresh dice each time."""

from tableref import resolve, to_json

RIFLE = {"id": "rifle", "skill": 14, "damage": "5d pi", "acc": 4, "rof": 12, "rcl": 2, "shots": 30}
BURST = {
    "combatants": [
        {"id": "Ann", "weapons": [RIFLE]},
        {"id": "Bob", "hp": 12, "armor": [{"dr": 12}]},
    ],
    "action": {"actor": "Ann", "target": "Bob", "distance": 20, "shots": 10, "aimSeconds": 1},
}
SHOOT = "/v1/gurps/actions/shoot"
TABLE = "/v1/gurps/tables/speed-range"

CHAT_CARD = """query($r: GurpsShootRequest!) { gurpsShoot(request: $r) {
  summary seed
  outcome { hits injury wounds { location injury } }
  rolls { key label faces total score result modifiers { label value origin } }
  steps { text }
  combatants { id currentHp }
} }"""
CHAT_CARD_REQUEST = {"query": CHAT_CARD, "variables": {"r": BURST}}


def fifty_rules():
    """Of every kind. Those that count for the burst cancel out, so that as many rounds hit."""
    modifiers = [
        {"roll": "attack", "value": 1, "when": {"posture": "STANDING"}},
        {"roll": "ranged", "value": -2, "when": {"beyond": 10, "within": "100 m"}},
        {"roll": "attack", "value": 1, "when": {"trait": "FIT"}},
        {"roll": "dodge", "value": 1, "when": {"location": "SKULL"}},
        {"roll": "damage", "value": 1, "when": {"skill": "Bow"}},
        *(
            {"roll": roll, "value": 1, "when": {"posture": posture}}
            for roll in ("death", "parry", "block", "melee", "fright", "Stealth", "will")
            for posture in ("KNEELING", "LYING", "SITTING", "CRAWLING")
        ),
    ]
    lines = [
        "laser-sight",
        "pop-up",
        "off-hand",
        "braced",
        "cover",
        "retreat",
        "stun",
        "wild-swing",
        "shock",
    ]
    rules = [
        *({"modifiers": [modifier]} for modifier in modifiers),
        *({"rule": f"gurps.{line}", "value": -1} for line in lines),
        {"rule": "gurps.accuracy", "value": 5},
        *(
            {"effect": True, "modifiers": [{"roll": roll, "value": 1}]}
            for roll in ("attack", "defense", "damage", "ht", "iq-based")
        ),
        {"table": "speed-range", "rows": [[5, -2], [10, -4], [20, -6], [50, -8]]},
        {"table": "success-roll", "rows": [[18, 7, 16, 18]]},
    ]
    custom = [
        {"id": f"my.rule-{n}", "title": f"House rule {n}", **rule} for n, rule in enumerate(rules)
    ]
    assert len(custom) == 50
    return {"custom": custom}


def typical_reply():
    """Of 101 real replies, the one of median size."""
    replies = [
        to_json(resolve("gurps", "shoot", BURST | {"dice": {"seed": str(n)}})) for n in range(101)
    ]
    return sorted(replies, key=lambda reply: len(str(reply)))[50]


def fighters(count):
    """Ann never runs dry and Bob never drops, so the same burst can be fired for ever."""
    rifle = {name: value for name, value in RIFLE.items() if name != "shots"}
    others = [
        {"id": f"extra-{n}", "weapons": [RIFLE], "armor": [{"dr": 4}]} for n in range(count - 2)
    ]
    return [
        {"id": "Ann", "weapons": [rifle]},
        {"id": "Bob", "hp": 1_000_000, "armor": [{"dr": 12}]},
        *others,
    ]
