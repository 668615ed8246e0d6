"""A skill is the same skill in English and in Russian."""

import json
import re

import pytest

from tableref.rulesets.gurps.basics.skill_defaults import DEFAULTS, NO_DEFAULT
from tableref.rulesets.gurps.basics.voice import SPOKEN_SKILLS
from tableref.rulesets.gurps.state.skill_names import english_name, read_skill_name
from tableref.rulesets.gurps.state.traits import Attribute


def knowing(name, level, **more):
    return {"id": "ann", "skills": [{"name": name, "level": level}], **more}


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("акробатика", "Acrobatics"),
        ("Копье", "Spear"),
        ("fast draw (ammo)", "Fast-Draw (Ammo)"),
        ("Быстрое выхватывание (Стрела)", "Fast-Draw (Arrow)"),
        ("Огнестрельное оружие/ТУ8 (Винтовка)", "Guns/TL8 (Rifle)"),
        ("Удар ногой (Каратэ)", "Kicking (Karate)"),
        ("Топор/булава", "Axe/Mace"),
        ("Выживание (Тундра)", "Survival (Тундра)"),
        ("Плетение корзин", "Плетение корзин"),
    ],
)
def test_a_name_is_read_in_either_language(typed, english):
    assert english_name(typed) == english


def test_every_skill_in_the_rules_data_has_a_russian_name():
    sources = [source for _, (source, _) in DEFAULTS if not isinstance(source, Attribute)]
    for name in (*(name for name, _ in DEFAULTS), *sources, *NO_DEFAULT, *SPOKEN_SKILLS):
        assert re.match("[А-Я]", read_skill_name(name).title.ru), name


@pytest.mark.parametrize("on_sheet", ["Acrobatics", "Акробатика"])
@pytest.mark.parametrize("asked", ["Acrobatics", "акробатика"])
def test_a_load_hinders_acrobatics_by_either_name(gurps, on_sheet, asked):
    ann = knowing(on_sheet, 14, encumbrance="MEDIUM")
    assert gurps("check", {"actor": "ann", "skill": asked}, [ann]).roll("check")["score"] == 12


@pytest.mark.parametrize(("lang", "absent"), [("ru", "Merchant"), ("en", "Торгов")])
def test_a_russian_merchant_trades_at_their_level_and_in_one_language(gurps, lang, absent):
    traders = [knowing("Торговое дело", 15), knowing("Merchant", 11, id="bob")]
    action = {"actor": "ann", "target": "bob", "side": "BUY", "fairPrice": 100, "mode": "FLOATING"}
    ruling = gurps("trade", action, traders, lang=lang)
    assert [roll["base"] for roll in ruling["rolls"]][-2:] == [15, 11]
    labels = [roll["baseLabel"] for roll in ruling["rolls"]]
    assert absent not in json.dumps([labels, ruling["summary"]], ensure_ascii=False)


@pytest.mark.parametrize("on_sheet", ["Guns (Pistol)", "Огнестрельное оружие (Пистолет)"])
@pytest.mark.parametrize("name", ["Guns", "огнестрельное оружие", "Огнестрел (пистолет)"])
def test_a_weapon_and_a_modifier_name_the_skill_in_either_language(gurps, on_sheet, name):
    blessed = {"id": "blessed", "modifiers": [{"roll": name, "value": 1}]}
    gun = {"id": "gun", "skill": name, "damage": "1d pi"}
    ann = knowing(on_sheet, 12, weapons=[gun], effects=[blessed])
    action = {"actor": "ann", "target": "bob", "distance": 2}
    ruling = gurps("shoot", action, [ann, {"id": "bob"}], modifiers=[{"roll": name, "value": 2}])
    assert ruling.roll("attack")["score"] == 15


def test_one_skill_cannot_help_twice_under_two_names(gurps):
    helped = [{"skill": "Research"}, {"skill": "Исследование"}]
    action = {"actor": "ann", "skill": 12, "complementary": helped}
    refusal = gurps.refusal("check", action, [{"id": "ann"}])
    assert refusal["field"] == "action.complementary[1].skill"
