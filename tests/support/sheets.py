"""Small character files of each format, and ways to put an imported combatant to use."""

import json

import tableref
from tableref.sheets import import_character

HUMANOID = [
    ("eye", "Eyes", -9, "-"),
    ("skull", "Skull", -7, "3-4"),
    ("face", "Face", -5, "5"),
    ("leg", "Right Leg", -2, "6-7"),
    ("arm", "Right Arm", -2, "8"),
    ("torso", "Torso", 0, "9-10"),
    ("groin", "Groin", -3, "11"),
    ("arm", "Left Arm", -2, "12"),
    ("leg", "Left Leg", -2, "13-14"),
    ("hand", "Hand", -4, "15"),
    ("foot", "Foot", -4, "16"),
    ("neck", "Neck", -5, "17-18"),
    ("vitals", "Vitals", -3, "-"),
]


def body(places=HUMANOID, **dr):
    """GCS settings. `dr` is by a location's id."""
    dr = {"skull": {"all": 2}} | dr
    locations = [
        {
            "id": id,
            "table_name": name,
            "hit_penalty": penalty,
            "dr_bonus": 2 * (id == "skull"),
            "calc": {"roll_range": rolls, "dr": dr.get(id, {"all": 0})},
        }
        for id, name, penalty, rolls in places
    ]
    return {"body_type": {"roll": "3d", "locations": locations}}


def gcs(scores=None, **changes):
    """A GCS 5 sheet of an ordinary human, with some parts replaced."""
    usual = dict.fromkeys(["st", "dx", "iq", "ht", "will", "per", "hp", "fp"], 10)
    scores = usual | {"basic_speed": 5, "basic_move": 5} | (scores or {})
    return {
        "version": 5,
        "profile": {"name": "Ada Marsh"},
        "settings": body(),
        "attributes": [
            {"attr_id": id, "calc": score if isinstance(score, dict) else {"value": score}}
            for id, score in scores.items()
        ],
        "calc": {"basic_lift": "20 lb", "dodge": [8, 7, 6, 5, 4]},
        **changes,
    }


def item(name, *weapons, **more):
    return {"description": name, "equipped": True, "quantity": 1, "weapons": list(weapons), **more}


def melee(calc=None, **raw):
    return {
        "id": "w1",
        "reach": "1",
        **raw,
        "calc": {"level": 10, "damage": "1d cut", **(calc or {})},
    }


def ranged(calc=None, **raw):
    usual = {"id": "W1", "range": "40/800", "rate_of_fire": "1"}
    return usual | raw | {"calc": {"level": 12, "damage": "2d pi", **(calc or {})}}


def defense_bonus(amount):
    kinds = ("dodge", "parry", "block")
    return [{"type": "attribute_bonus", "attribute": kind, "amount": amount} for kind in kinds]


def knight():
    """ST 10 with a sword that needs 12, Combat Reflexes, a DB 2 shield, mail and a light load."""
    mail = [
        {"type": "dr_bonus", "locations": ["torso", "vitals"], "amount": 4},
        {
            "type": "dr_bonus",
            "locations": ["torso", "vitals"],
            "amount": -2,
            "specialization": "crushing",
        },
    ]
    split = {"all": 4, "crushing": -2}
    return gcs(
        {"hp": {"value": 12, "current": 9}},
        profile={"name": "Рыцарь Português", "gender": "Female", "SM": 1},
        settings=body(torso=split, vitals=split),
        traits=[{"name": "Combat Reflexes", "features": defense_bonus(1)}],
        skills=[{"name": "Драка", "difficulty": "dx/e", "calc": {"level": 12}}],
        equipment=[
            item("Sword", melee({"level": 12, "parry": "12U"}, parry="0U", strength="12")),
            item(
                "Shield", melee({"level": 13, "block": "12"}, block="0"), features=defense_bonus(2)
            ),
            item("Pistol", ranged({"level": 11}, strength="11†", shots="8+1(3)")),
            item("Mail", features=mail, local_notes="Flexible", calc={"extended_weight": "25 lb"}),
        ],
        calc={"basic_lift": "20 lb", "dodge": [11, 10, 9, 8, 7]}
        | dict.fromkeys(["dodge_bonus", "parry_bonus", "block_bonus"], 3),
    )


def keyed(*rows):
    return {f"{place:05}": row for place, row in enumerate(rows)}


def actor(**changes):
    """A Game Aid actor as exported, with stale run-time values."""
    scores = {"ST": 12, "DX": 13, "IQ": 11, "HT": 11, "WILL": 11, "PER": 12}
    places = [
        {
            "where": name,
            "penalty": str(penalty),
            "roll": rolls,
            "import": 2 * (id == "skull"),
            "dr": 0,
        }
        for id, name, penalty, rolls in HUMANOID
    ]
    system = {
        "attributes": {name: {"import": score, "value": 10} for name, score in scores.items()},
        "HP": {"max": 12, "value": "7"},
        "FP": {"max": 11, "value": 11},
        "basicspeed": {"value": "6"},
        "basicmove": {"value": "6"},
        "thrust": "1d-1",
        "swing": "1d+2",
        "encumbrance": keyed({"level": 0, "dodge": 9, "current": True}),
        "skills": keyed({"name": "Guns/TL8 (Rifle)", "import": "14", "level": ""}),
        "melee": {},
        "hitlocations": keyed(*places),
    }
    return {"name": "Bo", "type": "character", "system": system | changes}


def gca(dr="12/5*", notes="Use the higher DR against piercing and cutting.", name="Cy"):
    scores = dict.fromkeys(["ST", "DX", "IQ", "HT", "Will", "Perception", "Fatigue Points"], 11)
    scores |= {"Hit Points": 13, "Basic Speed": 5.5, "Basic Move": 5, "Size Modifier": 0}
    scores |= {"Dodge": 8, "Basic Lift": 24}
    attributes = "".join(
        f"<trait><name>{name}</name><score>{score}</score></trait>"
        for name, score in scores.items()
    )
    parts = {"Eyes": 0, "Neck": 0, "Skull": 2, "Face": 0, "Torso": dr, "Groin": 0}
    parts |= dict.fromkeys(["Arms", "Hands", "Legs", "Feet"], 0)
    places = "".join(
        f"<bodyitem><name>{part}</name><display>-1</display><dr>{dr}</dr></bodyitem>"
        for part, dr in parts.items()
    )
    return f"""<?xml version="1.0" encoding="utf-8"?>
<gca5 xmlns="gca5"><character><name>{name}</name><body>{places}</body>
<traits><attributes>{attributes}</attributes>
<skills><trait><name>Guns</name><nameext>Pistol</nameext><level>13</level></trait></skills>
<equipment>
<trait><name>Pistol</name><weight>2</weight><attackmodes><attackmode>
  <chardamage>2d</chardamage><chararmordivisor>2</chararmordivisor><chardamtype>pi</chardamtype>
  <charrangehalfdam>150</charrangehalfdam><charrangemax>1900</charrangemax><charrof>3</charrof>
  <charskillscore>13</charskillscore></attackmode></attackmodes></trait>
<trait><name>Vest</name><weight>25</weight><armordata><dr>{dr}</dr></armordata>
  <attackmodes><attackmode><itemnotes>{notes}</itemnotes></attackmode></attackmodes></trait>
</equipment></traits></character></gca5>"""


def imported(file, **options):
    """The API's answer for a file's bytes, text or JSON value."""
    file = file if isinstance(file, bytes | str) else json.dumps(file)
    return tableref.to_json(import_character(file, **options))


def warned(answer):
    return {(warning["code"], warning["field"], warning["text"]) for warning in answer["warnings"]}


def resolved(kind, action, *combatants, **envelope):
    request = {"action": action, "combatants": combatants, "dice": {"seed": "sheets"}}
    request |= {"rules": {"preset": "BOOK"}} | envelope
    return tableref.to_json(tableref.resolve("gurps", kind, request))


def dr_at(who, location, code="cr"):
    action = {"target": who["id"], "damage": f"1 {code}", "location": location}
    return resolved("damage", action, who)["outcome"]["effectiveDr"]


def attack_skill(who, weapon):
    """The score of an attack on a dummy that nothing about the situation modifies."""
    action = {"actor": who["id"], "target": "dummy", "weapon": weapon["id"]}
    if weapon["reach"]:
        ruling = resolved("strike", action, who, {"id": "dummy", "sm": who["sm"]})
    else:
        kind = "throw" if (weapon["shots"] or "").startswith("T") else "shoot"
        ruling = resolved(kind, action | {"distance": 2}, who, {"id": "dummy"})
    roll = next(roll for roll in ruling["rolls"] if roll["key"] == "attack")
    pellets = sum(m["value"] for m in roll["modifiers"] if m["rule"] == "gurps.rapid-fire")
    return roll["score"] - pellets


def defenses(who, armed=True):
    """The score of each defense that is offered against a sword, or else a claw."""
    blade = {"id": "sword", "skill": 12, "damage": "1d cut", "reach": 1, "natural": not armed}
    foe = {"id": "foe", "weapons": [blade]}
    ruling = resolved(
        "strike",
        {"actor": "foe", "target": who["id"], "weapon": "sword"},
        foe,
        who,
        prompts="ASK",
        dice={"rolls": [{"key": "attack", "faces": [3, 3, 3]}]},
    )
    return {option["id"]: option["score"] for option in ruling["prompt"]["options"]}
