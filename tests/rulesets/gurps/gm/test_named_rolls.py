"""Rolls by name: defaults, senses, a sheet's own attributes, and what hinders them."""

import pytest

from tests.support.fights import Fight, skills, traits
from tests.support.referees import chance

MUTE = {"conditions": ["MUTE"]}
KEEN = {"per": 12, "traits": [{"name": "ACUTE_HEARING", "level": 2}]}


def asked(skill, ann, **action):
    return "check", {"actor": "ann", "skill": skill, **action}, [{"id": "ann", **ann}]


@pytest.fixture
def score(gurps):
    return lambda *args, **action: gurps(*asked(*args, **action)).roll("check")["score"]


def contest(gurps, ours, ann, theirs, bob, **more):
    action = {"actor": "ann", "skill": ours, "opponent": "bob", "opponentSkill": theirs, **more}
    ruling = gurps("contest", action, [{"id": "ann", **ann}, {"id": "bob", **bob}])
    return ruling.roll("check")["score"], ruling.roll("opposition")["score"]


# The penalties are those of the GCS master library.
@pytest.mark.parametrize(
    ("skill", "ann", "expected"),
    [
        ("Stealth", {"dx": 11}, 6),
        ("Stealth", {"dx": 11, "iq": 13, "encumbrance": "LIGHT"}, 7),
        ("Climbing", {"dx": 24}, 15),
        ("Плавание", {"ht": 13, "encumbrance": "MEDIUM"}, 5),
        ("Throwing", {}, 7),
        ("Guns (Rifle)", {}, 6),
        ("Acrobatics", {}, 4),
        ("Thaumatology", {"iq": 12}, 5),
        ("Navigation (Land)", {}, 5),
        ("Scrounging", {"per": 13}, 9),
        ("Intimidation", {"will": 12}, 7),
        ("Intimidation", skills(Acting=14), 11),
        ("First Aid", skills(Physician=15), 15),
        ("Broadsword", skills(Shortsword=24), 22),
        ("Traps", skills(Взлом=14), 11),
        # Survival is known only by default, so Camouflage gains nothing by it.
        ("Camouflage", skills(Naturalist=18), 6),
    ],
)
def test_a_skill_that_was_not_learned_is_rolled_at_its_best_default(score, skill, ann, expected):
    assert score(skill, ann) == expected


def test_a_default_has_odds_and_answers_to_its_skill(gurps):
    odds = gurps.odds(*asked("Stealth", {}), modifiers=[{"roll": "Скрытность", "value": 5}])
    assert sum(chance(row) for row in odds["outcomes"] if "SUCCESS" in row["result"]) == 0.5


def test_the_default_of_a_complementary_skill(gurps):
    ruling = gurps(*asked("IQ", {}, complementary=[{"skill": "Research"}]))
    assert ruling.roll("complementary")["score"] == 5


def test_another_specialty_is_pointed_out(gurps):
    ann = {"skills": [{"name": "Guns (Pistol)", "level": 15}]}
    assert "Guns (Pistol)" in gurps(*asked("Guns (Rifle)", ann))["steps"][0]["text"]


@pytest.mark.parametrize(
    ("skill", "advice", "suggestion"),
    [
        ("Karate", "DX", None),
        ("Alchemy", "a level", None),
        ("Navigation (Sea)", "a level", None),
        ("Fright Check", "Will", None),
        ("Stelth", "skill-defaults", "Stealth"),
        ("Скрытнасть", "skill-defaults", "Скрытность"),
        ("Juggling", "Hiking", None),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_what_can(gurps, skill, advice, suggestion):
    refusal = gurps.refusal(*asked(skill, skills(Hiking=12)))
    assert (refusal["code"], refusal["suggestion"]) == ("UNKNOWN_NAME", suggestion)
    assert advice in refusal["accepted"]


@pytest.mark.parametrize(
    ("skill", "expected"),
    [("Climbing", 12), ("Stealth", 12), ("Judo", 12), ("Swimming", 10), ("Running", 14)],
)
def test_a_medium_load_hinders_some_learned_skills(score, skill, expected):
    assert score(skill, skills(**{skill: 14}) | {"encumbrance": "MEDIUM"}) == expected


@pytest.mark.parametrize("sense", ["Vision", "hearing", "Taste and Smell", "Smell", "Осязание"])
def test_a_sense_is_rolled_at_perception(score, sense):
    sharp = {"id": "sharp", "modifiers": [{"roll": "per", "value": 1}]}
    assert score(sense, {"per": 12, "effects": [sharp]}) == 13


def test_a_man_in_plain_sight_at_100_yards_in_dim_light(score):
    sight = {"distance": 100, "darkness": 3, "plainSight": True}
    assert score("Vision", {"per": 12}, sight=sight) == 9
    assert score("Vision", {"per": 12}, sight=sight | {"sm": -2}) == 7


def test_only_vision_takes_a_sight(gurps):
    assert gurps.refusal(*asked("Hearing", {}, sight={"sm": 1}))["field"] == "action.sight"


@pytest.mark.parametrize(
    ("ann", "hearing"),
    [
        ({"per": 12}, 12),
        (KEEN, 14),
        (KEEN | {"attributes": [{"name": "Hearing", "level": 14}]}, 14),
        (KEEN | {"attributes": [{"name": "Слух", "level": 17}]}, 17),
        (
            {
                "attributes": [{"name": "Hearing", "level": 11}],
                "effects": [{"id": "acute-hearing", "level": 2}],
            },
            13,
        ),
    ],
)
def test_acute_hearing_counts_once(gurps, score, ann, hearing):
    assert score("Hearing", ann) == hearing
    talk = {"actor": "ann", "sound": "NORMAL_TALK", "distance": 8}
    assert gurps("hear", talk, [{"id": "ann", **ann}]).roll("hearing")["score"] == hearing - 3


@pytest.mark.parametrize(
    ("sense", "ann"), [("Vision", traits("BLINDNESS")), ("Слух", {"conditions": ["DEAFENED"]})]
)
def test_a_lost_sense_gets_no_roll(gurps, score, sense, ann):
    assert gurps.forbidding_rule(*asked(sense, ann)) == "gurps.sense-roll"
    assert score("Touch", ann) == 10


def test_an_attribute_of_the_sheets_own(gurps):
    ann = {"shock": 4, "attributes": [{"name": "Sanity", "level": 11}]}
    ruling = gurps(*asked("sanity", ann), modifiers=[{"roll": "Sanity", "value": -1}])
    assert ruling.roll("check")["score"] == 10


@pytest.mark.parametrize(("level", "expected"), [(12, 12), (16, 13), (2, 2)])
def test_a_fright_check_ignores_shock_and_fails_on_14(score, level, expected):
    ann = {"shock": 4, "attributes": [{"name": "Fright Check", "level": level}]}
    assert score("Проверка страха", ann) == expected


def test_shock_lowers_per_and_will_but_not_a_resistance(gurps, score):
    shaken = {"shock": 4, "per": 12, "will": 12} | skills(Tracking=13)
    assert [score(name, shaken) for name in ("Per", "Vision", "Will", "Tracking")] == [8, 8, 8, 9]
    assert score("Will", shaken, forced=True) == 12
    assert contest(gurps, "Will", shaken, "Will", shaken) == (8, 12)
    assert contest(gurps, "Stealth", {}, "Hearing", shaken) == (5, 8)
    assert contest(gurps, "IQ", {}, "Per", shaken, resisting=True) == (10, 12)


def test_shock_spares_the_roll_to_keep_concentrating():
    fight = Fight(bob={"will": 12, "maneuver": "CONCENTRATE", "concentration": 1})
    ruling = fight("damage", target="bob", damage="3 cr")
    assert ruling.roll("concentration.bob")["score"] == 9


@pytest.mark.parametrize(("fp", "st"), [(4, 13), (3, 7)])
def test_st_is_halved_below_a_third_of_fp(gurps, fp, st):
    ann = {"st": 13, "currentFp": fp}
    assert contest(gurps, "ST", ann, "ST", ann) == (st, st)
    assert contest(gurps, "DX", ann, "HT", ann) == (10, 10)


@pytest.mark.parametrize(("dx", "expected"), [(8, 10), (12, 12)])
def test_the_tired_take_a_foe_down_with_half_st_or_with_dx(dx, expected):
    fight = Fight({"st": 20, "dx": dx, "currentFp": 3})
    fight("grapple", {"attack": 7}, {"defense.bob": "NONE"})
    assert fight("takedown").roll("check")["score"] == expected


def test_the_mute_cannot_use_a_spoken_skill(gurps, score):
    assert gurps.forbidding_rule(*asked("Дипломатия", MUTE)) == "gurps.no-voice"
    helped = asked("IQ", MUTE, complementary=[{"skill": "Singing", "level": 12}])
    assert gurps.forbidding_rule(*helped) == "gurps.no-voice"
    action = {"actor": "ann", "skill": "Fast-Talk", "opponentSkill": 10}
    assert gurps.forbidding_rule("contest", action, [{"id": "ann", **MUTE}]) == "gurps.no-voice"
    assert score("Intimidation", MUTE) == 5
    assert contest(gurps, "Diplomacy", {}, "Diplomacy", MUTE, resisting=True) == (4, 4)


def test_the_table_of_defaults(client):
    def look_up(value):
        return client.get("/v1/gurps/tables/skill-defaults/lookup", params={"value": value}).json()

    row = look_up("SWIMMING_FROM_HT")["result"]
    assert (row["penalty"], row["encumbrance"]) == (-4, -2)
    assert look_up("KNIFE_FROM_SHORTSWORD")["result"]["penalty"] == -3


# The penalties are those that real GCS sheets list for these skills.
@pytest.mark.parametrize(
    ("skill", "expected"),
    [
        *((name, 11 - 5) for name in ("Cloak", "Force Sword", "Рапира", "Saber")),
        *((name, 13 - 5) for name in ("Armoury", "Кулинария", "Public Speaking", "Shadowing")),
        ("Beam Weapons (Pistol)", 11 - 4),
        ("Mimicry", 13 - 6),
        ("Strategy", 13 - 6),
        ("Singing", 12 - 4),
    ],
)
def test_less_common_skills_have_defaults_too(score, skill, expected):
    assert score(skill, {"dx": 11, "iq": 13, "ht": 12}) == expected


@pytest.mark.parametrize(
    ("sheet", "skill", "expected"),
    [
        ({"Guns": 15}, "Guns (Pistol)", 15),
        ({"Guns (Rifle)": 15}, "Guns (Pistol)", 6),
        ({"Survival (Desert)": 14}, "Выживание (пустыня)", 14),
        ({"Karate": 10, "Kicking": 9}, "Kicking", 7),
        ({"Karate": 10, "Brawling": 13, "Kicking": 12}, "Kicking", 12),
        ({"Karate": 12, "Elbow Strike (Karate)": 11}, "Elbow Strike", 9),
        ({"History (Karate)": 12}, "History", 12),
    ],
)
def test_specialties_and_techniques_under_a_medium_load(score, sheet, skill, expected):
    assert score(skill, {**skills(**sheet), "encumbrance": "MEDIUM"}) == expected


@pytest.mark.parametrize("sense", ["Vision", "Слух", "Touch"])
def test_the_unconscious_notice_nothing(gurps, sense):
    refusal = gurps.refusal(*asked(sense, {"conditions": ["UNCONSCIOUS"]}))
    assert refusal["rule"] == "gurps.sense-roll"


def test_a_skill_that_defaults_only_from_others_names_them(gurps):
    assert "Detect Lies, Psychology" in gurps.refusal(*asked("Body Language", {}))["detail"]


def test_a_russian_refusal_lists_russian_names(gurps):
    refusal = gurps.refusal(*asked("Жонглирование", skills(Hiking=12)), lang="ru")
    assert "Воля, Восприятие, Зрение, Слух" in refusal["accepted"]
    assert refusal["accepted"].endswith("Ходьба")
