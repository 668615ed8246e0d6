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
