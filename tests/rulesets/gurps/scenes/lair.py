"""Four adventurers, and the four monsters of a dark lair."""


def _traits(*names, **levelled):
    """A keyword gives a level, or a dict of the trait's fields."""
    fields = {name: {"level": v} if isinstance(v, int) else v for name, v in levelled.items()}
    return [{"name": name} for name in names] + [{"name": n, **f} for n, f in fields.items()]


def _skin(dr, **options):
    return {"dr": dr, "natural": True, **({"options": options} if options else {})}


def _own(id, skill, damage, **fields):
    return {"id": id, "natural": True, "skill": skill, "damage": damage, **fields}


KNIGHT = {
    "id": "knight",
    "st": 14,
    "dx": 13,
    "ht": 13,
    "hp": 16,
    "basicSpeed": 6.5,
    "encumbrance": "LIGHT",
    "traits": _traits("COMBAT_REFLEXES", "HIGH_PAIN_THRESHOLD"),
    "armor": [{"dr": 6}],
    "weapons": [{"id": "sword", "skill": 16, "damage": "2d+1 cut", "reach": 1}],
}
CLERIC = {
    "id": "cleric",
    "st": 12,
    "dx": 11,
    "iq": 13,
    "ht": 12,
    "basicSpeed": 5.75,
    "encumbrance": "MEDIUM",
    "traits": _traits(FEARLESSNESS=2),
    "skills": [{"name": "First Aid/TL3", "level": 14}],
    "armor": [{"dr": 4}],
    "weapons": [{"id": "mace", "skill": 14, "damage": "1d+4 cr", "reach": 1}],
}
SCOUT = {
    "id": "scout",
    "st": 11,
    "dx": 14,
    "iq": 11,
    "ht": 11,
    "basicSpeed": 6.25,
    "traits": _traits("FIT", NIGHT_VISION=3),
    "armor": [{"dr": 1}],
    "weapons": [
        {"id": "bow", "skill": 17, "damage": "1d+3 imp", "range": "200/250", "shots": "1(2)"},
        {"id": "knife", "skill": 15, "damage": "1d+1 cut", "reach": "C,1", "readiness": "STOWED"},
    ],
}
WIZARD = {
    "id": "wizard",
    "st": 10,
    "dx": 11,
    "iq": 14,
    "ht": 11,
    "hp": 12,
    "will": 12,
    "basicSpeed": 5.5,
    "weapons": [_own("firebolt", 17, "3d burn magic", range="25/50")],
}

TROLL = {
    "id": "troll",
    "st": 20,
    "dx": 12,
    "ht": 12,
    "sm": 1,
    "basicSpeed": 6,
    "traits": _traits(
        *("DARK_VISION", "HIGH_PAIN_THRESHOLD", "UNFAZEABLE", "RECOVERY", "EXTRA_ATTACK"),
        IMMUNITY={"sources": ["METABOLIC_HAZARDS"]},
        REGENERATION_PER_SECOND={"level": 1, "sources": ["FIRE", "ACID"]},
    ),
    "armor": [_skin(3, toughSkin=True)],
    "effects": [{"id": "unclothed"}],
    "weapons": [_own("claws", 14, "2d cut", reach="C,1")],
}
SKELETON = {
    "id": "skeleton",
    "st": 11,
    "dx": 12,
    "iq": 8,
    "ht": 12,
    "fp": 0,
    "basicSpeed": 7,
    "injuryTolerance": "UNLIVING",
    "traits": _traits(
        *("NO_BLOOD", "NO_BRAIN", "NO_EYES", "NO_VITALS", "DOESNT_BREATHE", "UNFAZEABLE"),
        *("FRAGILE_BRITTLE", "FRAGILE_UNNATURAL", "HIGH_PAIN_THRESHOLD", "UNHEALING_TOTAL"),
        IMMUNITY={"sources": ["POISON", "DISEASE"]},
        VULNERABILITY={"level": 2, "sources": ["CRUSHING"]},
    ),
    "armor": [_skin(2)],
    "weapons": [{"id": "spear", "skill": 14, "damage": "1d+1 imp", "reach": 1}],
}
VENOM = {"name": "Venom", "damage": "1d tox", "resist": -2, "cycles": 3, "interval": 3600}
VIPER = {
    "id": "viper",
    "st": 8,
    "dx": 13,
    "iq": 2,
    "ht": 11,
    "basicSpeed": 6.75,
    "traits": _traits("INFRAVISION", "VERMIFORM", "COMBAT_REFLEXES"),
    "armor": [_skin(1)],
    "weapons": [_own("fangs", 14, "1d imp", reach="C,1", riders=[VENOM])],
}
DRAGON = {
    "id": "dragon",
    "st": 30,
    "dx": 12,
    "ht": 13,
    "sm": 3,
    "basicSpeed": 5,
    "traits": _traits(
        *("FLIGHT", "FLIGHT_WINGED", "QUADRUPED", "HIGH_PAIN_THRESHOLD", "PERIPHERAL_VISION"),
        "UNFAZEABLE",
        NIGHT_VISION=9,
        TERROR=3,
    ),
    "armor": [_skin(4), _skin(9, onlyAgainst=["FIRE"])],
    "weapons": [_own("breath", 15, "2d burn", range="20", area={"shape": "CONE", "yards": 5})],
}

ADVENTURERS = [KNIGHT, CLERIC, SCOUT, WIZARD]
MONSTERS = [TROLL, SKELETON, VIPER, DRAGON]
