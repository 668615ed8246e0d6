"""Random creatures, with any mix of traits, conditions, riders and DR options."""

from tableref.rulesets.gurps.ruleset import GURPS
from tests.support.fights import PISTOL, SHIELD, SWORD, skills

SOURCES = ["FIRE", "ACID", "POISON", "CRUSHING", "SILVER", "MAGIC", "METABOLIC_HAZARDS"]
CONDITIONS = [
    *("bleeding", "partly-on-fire", "on-fire", "in-flames", "suffocating", "holding-breath"),
    *("underwater", "drowning", "agony", "ecstasy", "choking", "daze", "retching", "seizure"),
    *("hallucinating", "paralysis", "sleep", "unconsciousness", "coughing", "drowsy", "drunk"),
    *("coma", "heart-attack", "nauseated", "severe-pain", "st-penalty", "ht-penalty", "blinded"),
    "exposed",
]
DAMAGES = [
    *("2d cut silver", "2d imp", "3d cr dkb", "3d burn", "2d cor", "1d tox", "2d fat"),
    *("2d(2) pi inc", "2d burn sur", "1d(∞) burn cold", "HT-2 aff", "4 injury", "3d cr dbt"),
]
DR_OPTIONS = [
    {},
    {"onlyAgainst": ["FIRE", "ACID"]},
    {"hardened": 1},
    {"wears": "ABLATIVE"},
    {"wears": "SEMI_ABLATIVE"},
    {"toughSkin": True},
    {"forceField": True},
    {"sides": ["FRONT"]},
]


def rider(rng):
    condition = {"id": rng.choice(CONDITIONS)}
    return rng.choice(
        [
            {"poison": rng.choice(["COBRA_VENOM", "NERVE_GAS", "TEAR_GAS", "CYANIDE"])},
            {"damage": "1d tox", "resist": -3, "cycles": 4, "interval": rng.choice([1, 10, 60])},
            {"damage": "1d fat", "conditions": [{**condition, "when": "THIRD_LOST"}]},
            {"attackDamage": True, "cycles": 3, "interval": 1},
            {"resist": -3, "conditions": [condition], "delay": rng.choice([0, 0, 2, 90])},
            {"resist": -3, "conditions": [{**condition, "seconds": 2}]},
            {"delivery": "SIDE_EFFECT", "conditions": rng.choice([[], [condition]])},
            {"binding": 12, "bindingOptions": rng.choice([[], ["ENGULFING"], ["STICKY"]])},
        ]
    )


def trait(rng, kind):
    limits = kind.limits
    sources = [source for source in SOURCES if source in limits.sources] or sorted(limits.sources)
    named = sources and (limits.needs_source or rng.random() < 0.5)
    return {
        "name": kind.trait,
        "level": rng.choice(list(limits.levels or range(1, 4))[:4]),
        "sources": [rng.choice(sources)] if named else [],
    }


def creature(rng, id):
    def attack(**fields):
        riders = [rider(rng) for _ in range(rng.randint(0, 2))]
        damage = rng.choice(DAMAGES)
        return {"natural": True, "skill": 16, "damage": damage, "riders": riders, **fields}

    area = rng.choice([None, {"shape": "CONE", "yards": 5}, {"shape": "CIRCLE"}])
    traits = list(GURPS.traits.values())
    borne = rng.sample(CONDITIONS, rng.choice([0, 0, 0, 1, 2]))
    return {
        "id": id,
        "st": rng.choice([12, 18, 30]),
        "ht": rng.randint(9, 14),
        "currentFp": rng.choice([9, 9, 9, 9, 9, 2, 0]),
        "injuryTolerance": rng.choice(["LIVING"] * 5 + ["UNLIVING", "HOMOGENOUS", "DIFFUSE"]),
        "traits": [trait(rng, kind) for kind in rng.sample(traits, rng.randint(2, 12))],
        "effects": [{"id": one, "seconds": rng.choice([None, 2, 100])} for one in borne],
        "armor": [
            {"dr": rng.randint(1, 4), "natural": True, "options": options}
            for options in rng.sample(DR_OPTIONS, rng.randint(0, 2))
        ],
        "weapons": [
            attack(id="claw", reach="C,1"),
            attack(id="breath", range="20", area=area),
            *rng.sample([SWORD, SHIELD, PISTOL], rng.randint(0, 1)),
        ],
        **skills(First_Aid=12, Physician=12, Surgery=12),
    }
