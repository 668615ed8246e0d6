"""Attacks as sheets write them. Expected values are what the words mean by the rules."""

import pytest

from tests.support.sheets import actor, gca, gcs, imported, item, keyed, melee, ranged, resolved

PLAIN = {"accuracy": "3", "range": "10/100", "rate_of_fire": "1", "recoil": "1"}
UNSET = {"level": 1, "when": "FAILURE", "secondsPerPoint": 60, "dose": 1}


def trait(name, *modifiers, weapon=None, **more):
    listed = [
        dict(
            zip(
                ("name", "local_notes", "levels"),
                [one] if isinstance(one, str) else one,
                strict=False,
            )
        )
        for one in modifiers
    ]
    return {"name": name, "modifiers": listed, "weapons": [weapon] if weapon else [], **more}


def given(value):
    """Without the fields that are at their defaults."""
    if isinstance(value, list):
        return [given(one) for one in value]
    if not isinstance(value, dict):
        return value
    return {
        key: given(one)
        for key, one in value.items()
        if one is not None and one is not False and one != [] and UNSET.get(key) != one
    }


def weapons_of(file):
    return given(imported(file)["combatant"]["weapons"])


def bite(notes="", damage="1d imp"):
    return gcs(traits=[trait("Fangs", weapon=melee({"damage": damage}, usage_notes=notes))])


def bolt(*modifiers, damage="2d burn", name="Innate Attack", **more):
    weapon = ranged({"damage": damage}, **PLAIN)
    return weapons_of(gcs(traits=[trait(name, *modifiers, weapon=weapon, **more)]))[0]


def ruling(who, kind="strike", victim=None, rolls=(), **action):
    dice = {"seed": "s", "rolls": [{"key": key, "faces": faces} for key, faces in rolls]}
    action = {"actor": who["id"], "target": "bob", "unaware": True, **action}
    return resolved(kind, action, who, {"id": "bob", "hp": 30, **(victim or {})}, dice=dice)


HITS = ("attack", [3, 3, 3])
FOLLOWS = {"delivery": "FOLLOW_UP"}


@pytest.mark.parametrize(
    ("notes", "rider"),
    [
        ("Follow-up: 3d tox (HT-2 to resist)", FOLLOWS | {"damage": "3d tox", "resist": -2}),
        (
            "Follow-up 3d toxic damage. HT−2 to resist.",
            FOLLOWS | {"damage": "3d tox", "resist": -2},
        ),
        (
            "Followup: 4d tox, or 2d on a successful HT roll",
            FOLLOWS | {"damage": "4d tox", "damageIfResisted": "2d tox", "resist": 0},
        ),
        (
            "Follow-up: 1d-2 cor every 2 seconds for 6 seconds",
            FOLLOWS | {"damage": "1d-2 cor", "interval": 2, "cycles": 3},
        ),
        (
            "Venom: 1d tox after 1 minute, HT-1 to resist, hourly for 4 cycles",
            {"damage": "1d tox", "delay": 60, "resist": -1, "interval": 3600, "cycles": 4},
        ),
        (
            "Follow-up 3d tox. A successful HT-1 roll means only 1d injury.",
            FOLLOWS | {"damage": "3d tox", "damageIfResisted": "1d tox", "resist": -1},
        ),
        ("Linked 1d burn", {"delivery": "HIT", "damage": "1d burn"}),
        (
            "Roll vs. HT at -1 per 2 points of penetrating damage or be stunned",
            {"delivery": "SIDE_EFFECT", "resist": 0, "conditions": [{"id": "stun"}]},
        ),
        (
            "Will-3 or fall asleep for 10 minutes",
            {"resist": -3, "resistedBy": "WILL", "conditions": [{"id": "sleep", "seconds": 600}]},
        ),
        (
            "Follow-up HT-2 aff (paralysis)",
            FOLLOWS | {"resist": -2, "resistedBy": "HT", "conditions": [{"id": "paralysis"}]},
        ),
        ("Follow-up: cobra venom", FOLLOWS | {"poison": "COBRA_VENOM"}),
        ("Binding ST 14", {"binding": 14}),
        (
            "Follow-up 1d tox. Whoever loses more than HP/2 to it is paralyzed.",
            FOLLOWS
            | {"damage": "1d tox", "conditions": [{"id": "paralysis", "when": "HALF_LOST"}]},
        ),
        (
            "Сопутствующие: 2к токс, сопротивление ЗД-3",
            FOLLOWS | {"damage": "2d tox", "resist": -3},
        ),
        (
            "Яд: бросок ЗД-2, иначе паралич",
            {"resist": -2, "sources": ["POISON"], "conditions": [{"id": "paralysis"}]},
        ),
    ],
)
def test_notes_give_a_rider(notes, rider):
    (weapon,) = weapons_of(bite(notes))
    assert (weapon["damage"], weapon["riders"]) == ("1d imp", [rider])


@pytest.mark.parametrize(
    "notes",
    [
        "Follow-up 2d tox if the victim is an elf",
        "Follow-up 2d tox, half on a HT roll",
        "Follow-up 1d tox every minute",
        "Cannot stun the undead",
        "Drains 2 HP a second",
        "Does 3d cut on a charge",
        "HT roll or lose an ear",
    ],
)
def test_notes_that_are_not_fully_understood_reach_the_gm_and_change_nothing(notes):
    answer = imported(bite(notes))
    (weapon,) = given(answer["combatant"]["weapons"])
    assert weapon["riders"] == [{"name": "Fangs", "notes": notes}]
    assert "followUp" not in weapon
    assert [(one["code"], one["text"]) for one in answer["warnings"]] == [("NOT_APPLIED", notes)]
    steps = ruling(answer["combatant"], rolls=[HITS])["steps"]
    assert any(notes in step["text"] for step in steps)


@pytest.mark.parametrize(
    ("written", "damage", "text"),
    [
        ("1d cut/imp", "1d cut", "or imp"),
        ("2d cr, see notes", "2d cr", "see notes"),
        ("1d special", "aff", "1d special"),
    ],
)
def test_what_damage_text_says_besides_is_left_to_the_gm(written, damage, text):
    (weapon,) = weapons_of(bite(damage=written))
    assert (weapon["damage"], weapon["riders"]) == (damage, [{"name": "Fangs", "notes": text}])


def test_a_venom_is_rolled_with_the_bite():
    who = imported(bite("Follow-up: 2d tox, or 1d with a successful HT roll"))["combatant"]
    rolls = [HITS, ("damage", [2])]
    for resists, venom in (([3, 3, 4], [5]), ([3, 4, 4], [5, 4])):
        answer = ruling(who, rolls=[*rolls, ("withstand", resists), ("ailment", venom)])
        assert answer["outcome"]["injury"] == 2 * 2 + sum(venom)
    assert ruling(who, victim={"armor": [{"dr": 2}]}, rolls=rolls)["outcome"]["injury"] == 0


@pytest.mark.parametrize(
    ("written", "damage", "follow_up"),
    [
        ("2d cr exp", "2d cr ex", None),
        ("1d+1 corr", "1d+1 cor", None),
        ("2d cut (2)", "2d(2) cut", None),
        ("1d FP", "1d fat", None),
        ("3d cold", "3d burn cold", None),
        ("HT±2 aff", "HT-2 aff", None),
        ("HT-3", "HT-3 aff", None),
        ("2d large piercing", "2d pi+", None),
        ("2к режущие", "2d cut", None),
        ("1d cut + follow-up 2 points of toxic", "1d cut", "2 tox"),
        ("1d cut (follow-up: 1 FP)", "1d cut", "1 fat"),
        ("1d tox, ignores DR", "1d(∞) tox", None),
        ("1d+2", "1d+2 imp", None),
    ],
)
def test_damage_text_in_other_spellings(written, damage, follow_up):
    (weapon,) = weapons_of(bite(damage=written))
    assert (weapon["damage"], weapon.get("followUp"), weapon.get("riders")) == (
        damage,
        follow_up,
        None,
    )


@pytest.mark.parametrize(
    ("modifiers", "fields"),
    [
        ([("Armor Divisor", "3")], {"damage": "2d(3) burn"}),
        (["Armor Divisor (0.5)", "Surge (sur)"], {"damage": "2d(0.5) burn sur"}),
        ([("Cosmic", "Irresistible attack")], {"damage": "2d(∞) burn"}),
        ([("Accurate", "+1/level to Accuracy", 2), "Extra Recoil 3"], {"acc": "5", "rcl": "3"}),
        ([("Rapid Fire", "RoF 7"), "5x Increased Range"], {"rof": "7", "range": "50/500"}),
        ([("Reduced Range", "5 Range Divisor")], {"range": "2/20"}),
        (["Increased 1/2D, 5x", "Reduced Range, 1/2"], {"range": "25/50"}),
        (["Jet"], {"range": "5/10", "acc": "Jet"}),
        (
            ["Cone, 3 yards", "Dissipation"],
            {"area": {"shape": "CONE", "yards": 3, "dissipates": True}},
        ),
        ([("Area Effect", "2^level radius", 3)], {"area": {"shape": "CIRCLE", "yards": 8}}),
        (
            ["Конус 4", "Делитель брони 2"],
            {"area": {"shape": "CONE", "yards": 4}, "damage": "2d(2) burn"},
        ),
        (["Explosion (exp)", ("Fragmentation", "", 2)], {"damage": "2d burn ex [2d]"}),
        (
            [("Resistible", "HT + (level - 6) to resist", 4), "Respiratory Agent"],
            {"riders": [{"attackDamage": True, "resist": -2, "delivery": "RESPIRATORY"}]},
        ),
        (
            [("Cyclic", "10 sec", 2), ("Onset", "1 minute")],
            {"riders": [{"attackDamage": True, "cycles": 3, "interval": 10, "delay": 60}]},
        ),
        (
            [("Side Effect", "@Effect@")],
            {"riders": [{"delivery": "SIDE_EFFECT", "conditions": [{"id": "stun"}]}]},
        ),
        (
            [("Malediction", "Uses Long-Distance Modifiers")],
            {"riders": [{"attackDamage": True, "malediction": 3}]},
        ),
        (
            [("Cyclic", "1 hour"), "Homing"],
            {"riders": [{"name": "Innate Attack", "notes": "Cyclic 1 hour; Homing"}]},
        ),
        (
            ["Explosion", "Cone 2"],
            {"area": None, "riders": [{"name": "Innate Attack", "notes": "cone 2"}]},
        ),
    ],
)
def test_modifiers_that_gcs_only_names_are_worked_in(modifiers, fields):
    weapon = bolt(*modifiers)
    assert {name: weapon.get(name) for name in fields} == fields


def test_a_statistic_that_the_sheet_has_changed_is_not_changed_again():
    weapon = ranged({"damage": "2d(2) burn"}, accuracy="5", range="2/20", rate_of_fire="3")
    modifiers = ("Armor Divisor 2", "Accurate 2", "Reduced Range, 1/5", "Rapid Fire 3")
    (ours,) = weapons_of(gcs(traits=[trait("Innate Attack", *modifiers, weapon=weapon)]))
    assert [ours[stat] for stat in ("damage", "acc", "range", "rof")] == [
        "2d(2) burn",
        "5",
        "2/20",
        "3",
    ]
    assert "riders" not in ours


def test_a_frost_breath_is_cold_and_lights_nothing():
    breath = trait("Innate Attack (Burn)", weapon=ranged({"damage": "12 burn"}, **PLAIN))
    for ability, burning in (
        ("Frost Breath", False),
        ("Ледяное дыхание", False),
        ("Fire Breath", True),
    ):
        who = imported(gcs(traits=[{"name": ability, "children": [breath]}]))["combatant"]
        bob = ruling(who, "shoot", rolls=[HITS], distance=2)["combatants"][1]
        assert ("on-fire" in [effect["id"] for effect in bob["effects"]]) is burning


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("Silver Dagger", "1d cut silver"),
        ("Silver-Coated Axe", "1d cut silver-coated"),
        ("Зачарованный меч", "1d cut magic"),
        ("Cold Iron Sword", "1d cut iron"),
        ("Ice Axe", "1d cut"),
        ("Saber, silver inlay", "1d cut"),
    ],
)
def test_what_a_weapon_is_made_of(name, damage):
    assert weapons_of(gcs(equipment=[item(name, melee())]))[0]["damage"] == damage


def test_the_lore_of_an_item_is_no_rider_but_its_poison_is():
    blade = item(
        "Kris", melee(), local_notes="An heirloom, 300 years old. Poison: 2d tox, HT-1 to resist."
    )
    assert weapons_of(gcs(equipment=[blade]))[0]["riders"] == [{"damage": "2d tox", "resist": -1}]


def test_a_trait_with_no_weapon_follows_the_carrier_that_it_names():
    venom = trait(
        "Toxic Attack 1d+1", "Follow-Up, Sharp Teeth", "Resistible, HT-2", "Symptoms, 1/2 HP, -2 DX"
    )
    teeth, claws = (trait(name, weapon=melee()) for name in ("Teeth, Sharp", "Sharp Claws"))
    bites, scratches = weapons_of(gcs(traits=[teeth, claws, venom]))
    assert "riders" not in scratches
    assert bites["riders"] == [
        FOLLOWS
        | {"name": "Toxic Attack 1d+1", "damage": "1d+1 tox", "resist": -2}
        | {"conditions": [{"id": "dx-penalty", "level": 2, "when": "HALF_LOST"}]}
    ]


def test_an_affliction_and_a_binding_with_no_weapon_get_that_of_the_book():
    gaze = trait(
        "Affliction", "Incapacitating Condition; Sleep", "Extended Duration, 10x", levels=3
    )
    web = trait("Binding", "Engulfing", levels=12)
    skills = [{"name": "Innate Attack", "specialization": "Gaze", "calc": {"level": 13}}]
    sleeps, binds = weapons_of(gcs(traits=[gaze, web], skills=skills))
    assert [sleeps[stat] for stat in ("damage", "skill", "acc", "range")] == [
        "aff",
        13,
        "3",
        "10/100",
    ]
    assert sleeps["riders"] == [
        {"resist": -2, "conditions": [{"id": "sleep", "secondsPerPoint": 600}]}
    ]
    assert (binds["range"], binds["riders"]) == (
        "100",
        [{"binding": 12, "bindingOptions": ["ENGULFING"]}],
    )


def test_a_linked_mode_becomes_part_of_the_modes_before_it():
    shock = melee({"damage": "HT-3(0.5) aff", "level": 0}, usage="Linked", reach="")
    (prod,) = imported(gcs(equipment=[item("Prod", melee({"damage": "1 cr"}), shock)]))[
        "combatant"
    ]["weapons"]
    who = {"id": "ann", "weapons": [prod]}
    answer = ruling(who, victim={"armor": [{"dr": 2}]}, rolls=[HITS])
    assert [roll["score"] for roll in answer["rolls"] if "withstand" in roll["key"]] == [10 - 3 + 4]


def test_a_mode_with_no_level_goes_by_its_defaults_or_by_dx():
    def unskilled(*defaults):
        return melee({"level": 0}, defaults=list(defaults))

    axe = unskilled({"type": "skill", "name": "Axe/Mace"})
    club = unskilled(
        {"type": "skill", "name": "Broadsword", "modifier": -2}, {"type": "dx", "modifier": -5}
    )
    sheet = gcs(
        {"dx": 13},
        equipment=[item("Axe", axe), item("Club", club), item("Thing", unskilled())],
        traits=[trait("Tentacle", weapon=unskilled())],
        skills=[{"name": "Broadsword", "calc": {"level": 14}}],
    )
    assert [weapon.get("skill") for weapon in weapons_of(sheet)] == [8, 12, None, 13]


def test_an_emanation_needs_no_roll():
    cloud = trait(
        "Innate Attack",
        "Area Effect",
        "Emanation",
        weapon=melee({"damage": "3 tox", "level": 0}, reach="2"),
    )
    who = imported(gcs({"dx": 3}, traits=[cloud]))["combatant"]
    answer = ruling(who, "shoot", distance=2)
    assert answer["outcome"]["injury"] == 3
    assert "attack" not in [roll["key"] for roll in answer["rolls"]]


@pytest.mark.parametrize(("level", "clumsy"), [(10, 2), (8, 0)])
def test_a_striker_is_clumsy_once(level, clumsy):
    modifiers = ("Cannot Parry", ("Clumsy", "", 2), "Limited Arc (Only behind)")
    tail = trait(
        "Crushing Striker (Tail)", *modifiers, weapon=melee({"level": level, "parry": "8"})
    )
    (weapon,) = weapons_of(gcs(traits=[tail]))
    assert (weapon["parry"], weapon["striker"]) == ("No", {"clumsy": clumsy, "limitedArc": "REAR"})


def test_game_aid_has_modifiers_in_a_traits_notes():
    row = {
        "name": "Burning Attack",
        "notes": "Cone (5 yards); Armor Divisor (2); Side Effect (Daze)",
    }
    mode = {
        "name": "Burning Attack",
        "mode": "Ice Breath",
        "import": 12,
        "damage": "3d burn",
        "range": "20",
    }
    (weapon,) = weapons_of(actor(ads=keyed(row), ranged=keyed(mode)))
    assert (weapon["damage"], weapon["area"]) == ("3d(2) burn cold", {"shape": "CONE", "yards": 5})
    assert weapon["riders"] == [{"delivery": "SIDE_EFFECT", "conditions": [{"id": "daze"}]}]


def test_what_a_beast_attacks_with_is_natural_even_if_no_trait_says_so():
    modes = keyed(
        *(
            {"name": name, "import": 12, "damage": "1d cr", "reach": "1"}
            for name in ("Tail", "Wallop")
        )
    )
    for traits, natural in (({}, [True, None]), (keyed({"name": "No Manipulators"}), [True, True])):
        assert [
            weapon.get("natural") for weapon in weapons_of(actor(melee=modes, ads=traits))
        ] == natural


def test_gca_has_modifiers_of_its_own():
    breath = """<advantages><trait><name>Toxic Attack</name><level>2</level><modifiers>
      <modifier><name>Cone</name><level>3</level></modifier>
      <modifier><name>Resistible</name><nameext>HT-3</nameext></modifier></modifiers>
      <attackmodes><attackmode><chardamage>2d</chardamage><chardamtype>tox</chardamtype>
      <charrangemax>10</charrangemax><charskillscore>12</charskillscore></attackmode></attackmodes>
      </trait></advantages><skills>"""
    weapon = weapons_of(gca().replace("<skills>", breath))[-1]
    assert weapon["area"] == {"shape": "CONE", "yards": 3}
    assert weapon["riders"] == [{"attackDamage": True, "resist": -3}]


@pytest.mark.parametrize(
    "modifier",
    [
        *("Cyclic, 0 seconds, 500 cycles", "Cone 0", "Armor Divisor 900", "Resistible, HT-99"),
        *("Increased Range x99,999,999", "Reduced Range 0", "Rapid Fire 0", "Engulfing", "Aura"),
        *("Symptoms, 1/3 HP, -0 ST", "Onset, 99999 days", "Area Effect 9999", "Malediction 0"),
    ],
)
def test_a_figure_that_the_rules_refuse_does_not_stop_the_import(modifier):
    assert bolt(modifier)["damage"] == "2d burn"
