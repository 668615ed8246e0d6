"""Missile and Melee spells, and the Blocking spells that turn attacks aside."""

from typing import Any

from tableref.core.text import Text
from tableref.rulesets.gurps.magic.known import KnownSpell, declare


def _missile(id: str, title: Text, page: str, cost: str = "1-Magery", **rest: Any) -> KnownSpell:
    return declare(id, title, page, kind="Missile", cost=cost, time="1-3 sec", **rest)


FIREBALL = _missile(
    "fireball",
    Text("Fireball", "Огненный шар"),
    "M74",
    result={"damage": "1d burn", "acc": 1, "range": "25/50"},
    does=Text(
        "1d burning for each point of energy. It can set things alight.",
        "1к обжигающих повреждений за единицу энергии. Может поджечь.",
    ),
)
EXPLOSIVE_FIREBALL = _missile(
    "explosive-fireball",
    Text("Explosive Fireball", "Взрывной огненный шар"),
    "M75",
    cost="2-2xMagery",
    result={"energyPerLevel": 2, "damage": "1d burn ex", "acc": 1, "range": "25/50"},
    does=Text(
        "An explosion of 1d burning for each full 2 energy.",
        "Взрыв: 1к обжигающих повреждений за каждые полные 2 единицы энергии.",
    ),
    also_called=("Взрывающийся огненный шар", "Разрывной огненный шар"),
)
LIGHTNING = _missile(
    "lightning",
    Text("Lightning", "Молния"),
    "M196",
    result={
        "damage": "1d-1 burn electricity",
        "acc": 3,
        "range": "50/100",
        "metalDr": 1,
        "riders": [{"delivery": "SIDE_EFFECT", "conditions": [{"id": "stun"}]}],
    },
    does=Text(
        "1d−1 burning for each point of energy. Metal armor has DR 1. Whoever is wounded rolls HT,"
        " at −1 for each 2 HP, or is stunned.",
        "1к−1 обжигающих повреждений за единицу энергии. У металлической брони DR 1. Раненый"
        " бросает HT с −1 за каждые 2 HP, иначе оглушён.",
    ),
)
ICE_DAGGER = _missile(
    "ice-dagger",
    Text("Ice Dagger", "Ледяной кинжал"),
    "M188",
    result={"damage": "1d-1 imp", "acc": 3, "range": "30/60"},
    does=Text(
        "1d−1 impaling for each point of energy.",
        "1к−1 проникающих повреждений за единицу энергии.",
    ),
)
ICE_SPHERE = _missile(
    "ice-sphere",
    Text("Ice Sphere", "Ледяной шар"),
    "M186",
    result={"damage": "1d cr", "acc": 2, "range": "40/80"},
    does=Text(
        "1d crushing for each point of energy.", "1к дробящих повреждений за единицу энергии."
    ),
    also_called=("Ледяная сфера",),
)
STONE_MISSILE = _missile(
    "stone-missile",
    Text("Stone Missile", "Каменный снаряд"),
    "M52",
    result={"damage": "1d+1 cr", "acc": 2, "range": "40/80"},
    does=Text(
        "1d+1 crushing for each point of energy.", "1к+1 дробящих повреждений за единицу энергии."
    ),
)

DEATHTOUCH = declare(
    "deathtouch",
    Text("Deathtouch", "Смертельное касание"),
    "M41",
    kind="Melee",
    cost="1-3",
    result={"damage": "1d injury", "ignoresArmor": True},
    does=Text(
        "1d of injury for each point of energy, whatever the armor or hit location. It harms the"
        " undead too.",
        "1к ранения за единицу энергии, независимо от брони и зоны попадания. Действует и на"
        " нежить.",
    ),
    also_called=("Death Touch", "Касание смерти", "Прикосновение смерти"),
)

DEFLECT_ENERGY = declare(
    "deflect-energy",
    Text("Deflect Energy", "Отклонение энергии"),
    "M73",
    kind="Blocking",
    cost="1",
    result={"deflects": ["ENERGY"]},
    does=Text(
        "Turns aside one energy attack, which flies on.",
        "Отводит одну энергетическую атаку, и та летит дальше.",
    ),
    also_called=("Отражение энергии",),
)
DEFLECT_MISSILE = declare(
    "deflect-missile",
    Text("Deflect Missile", "Отклонение снаряда"),
    "M143",
    kind="Blocking",
    cost="1",
    result={"deflects": ["MISSILES"]},
    does=Text(
        "Turns aside one missile or Missile spell, which flies on.",
        "Отводит один снаряд или заклинание-снаряд, и тот летит дальше.",
    ),
    also_called=("Отражение снаряда",),
)
