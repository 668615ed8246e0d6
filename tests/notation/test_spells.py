"""The spellings of a spell's figures in GCS's and GCA's libraries, and in Russian."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableref.core.dice import Dice
from tableref.core.errors import Misfit
from tableref.rulesets.gurps.notation.spell_costs import SpellCost, SpellMaintenance
from tableref.rulesets.gurps.notation.spell_times import CastingTime, Lasting, SpellDuration
from tableref.rulesets.gurps.notation.spells import SpellClasses, SpellResistance
from tableref.rulesets.gurps.state.spells import Spell

KINDS = (SpellClasses, SpellResistance, SpellCost, SpellMaintenance, CastingTime, SpellDuration)
HALF = Fraction(1, 2)


def each(table):
    """Spellings are parted by bars."""
    pairs = [(text, meant) for texts, meant in table.items() for text in texts.split("|")]
    return pytest.mark.parametrize(("text", "meant"), pairs, ids=[text for text, _ in pairs])


@each(
    {
        "Regular|Reg.|Regular/R-HT|Regular/R-Special|Обычное|Обычное; С-Воля": {"REGULAR"},
        "Info|Information|Информационное": {"INFORMATION"},
        "Info/Area|Area-Info|Inform./Area|Area, Info|Area Info": {"INFORMATION", "AREA"},
        "Regular or Blocking|Regular/Blocking": {"REGULAR", "BLOCKING"},
        "Special/Area|Spec.; Area|Особое/Областное": {"SPECIAL", "AREA"},
        "Missile|Метательное": {"MISSILE"},
        "Melee|Касательное|Контактное": {"MELEE"},
        "Enchantment": {"ENCHANTMENT"},
        "Jet": set(),
    }
)
def test_classes(text, meant):
    assert {kind.name for kind in SpellClasses.parse(text).kinds} == meant


@each(
    {
        "-|None|нет": {"resisted": False},
        "HT|ЗД|R-HT": {"attributes": ("HT",)},
        "Will-1|Will − 1|Воля-1": {"attributes": ("WILL",), "modifier": -1},
        "Will+1#": {"attributes": ("WILL",), "modifier": 1},
        "Higher of ST or Will|ST or Will|ST или Воля": {"attributes": ("ST", "WILL")},
        "(ST+Will)/2": {"attributes": ("ST", "WILL"), "averaged": True},
        "Will+Magery": {"attributes": ("WILL",), "plus_magery": True},
        "Subject spell|Subject spells|spell|Magelock|Заклинание": {"by_spell": True},
        "Special|Will or skill": {},
    }
)
def test_resistances(text, meant):
    read = SpellResistance.parse(text)
    assert read == SpellResistance(read.text, **meant)
    in_class = Spell.model_validate({"id": "a", "skill": 9, "class": f"Area/R-{text}"}).resistance
    assert (in_class and in_class.attributes) == (read.attributes if read.resisted else None)


@each(
    {
        "2|2#|2.": {"least": 2, "most": 2},
        "None|0": {"least": 0, "most": 0},
        "1-3|1 to 3|1–3|от 1 до 3": {"least": 1, "most": 3},
        "1-Magery|1 to Magery#|от 1 до Магичности": {"least": 1, "magery_times": 1},
        "2-2xMagery|2-2×Magery#|2 to 2 x Magery": {"least": 2, "magery_times": 2},
        "1/pt|1/pt.": {"least": 1, "unit": "pt"},
        "2 per DB|2 за DB": {"least": 2, "unit": "db"},
        "3/25 cu ft #|3 per 25 cu ft": {"least": 3, "unit": "25 cu ft"},
        "1/2|0,5": {"least": HALF, "most": HALF},
        "1/50": {"least": Fraction(1, 50), "most": Fraction(1, 50)},
        "1/2 (min 1)|1/2, минимум 1": {"least": HALF, "most": HALF, "minimum": 1},
        "1/area, min 2": {"least": 1, "most": 1, "minimum": 2},
        "1 minimum": {"least": 1, "minimum": 1},
        "1 or 3|1 или 3": {"least": 1, "most": 3, "choices": (1, 3)},
        "2/4/6|2, 4, or 6|2 moon, 4 torch, 6 day": {"least": 2, "most": 6, "choices": (2, 4, 6)},
        "Varies|Special|Half countered spell|-": {},
    }
)
def test_costs(text, meant):
    read = SpellCost.parse(text)
    assert read == SpellCost(read.text, **meant)


@each({"1-Magery|1-3xMagery": 1, "2-2xMagery|2-6xMagery": 2})
def test_a_missiles_cost_for_three_seconds_is_read_for_one(text, meant):
    assert SpellCost.parse(text).magery_times_a_second == meant


@each(
    {
        "4/2": (4, None, 2),
        "1/1": (1, None, 1),
        "2/H|2/pt./H": (2, HALF, None),
        "1 to 4/S": (1, 1, None),
        "1/10/S": (Fraction(1, 10), 1, None),
    }
)
def test_both_costs_in_one_text(text, meant):
    spell = Spell(id="a", skill=9, cost=text)
    assert (spell.cost.least, spell.upkeep.share, spell.upkeep.amount) == meant


@each(
    {
        "-|_|—": {"possible": False},
        "0": {"amount": 0},
        "1|1/ min|1 per minute": {"amount": 1},
        "Half|1/2 cast|H|Половина": {"share": HALF},
        "Same|Same as cost|S|Столько же": {"share": 1},
        "Varies|1-3": {},
    }
)
def test_maintenance(text, meant):
    read = SpellMaintenance.parse(text)
    assert read == SpellMaintenance(read.text, **meant)


@each(
    {
        "1 sec|1 sec.|1 Sek.|1|Instant|1 секунда": (1, 1, 0),
        "10 min|10 minutes|10 мин.": (600, 600, 0),
        "1 hr|1 Hour|1 час": (3600, 3600, 0),
        "1-3 sec|1 to 3 sec.|от 1 до 3 секунд": (1, 3, 0),
        "2/4/6 sec": (2, 6, 0),
        "sec=cost|sec.=cost|1 sec/cost": (None, None, 1),
        "min=cost": (None, None, 60),
        "-|Varies|1 sec/HP|5-10/gal#|3 moons|999999999 years": (None, None, 0),
    }
)
def test_casting_times(text, meant):
    read = CastingTime.parse(text)
    assert (read.least, read.most, read.per_energy) == meant


@each(
    {
        "1 min|1 min.|60|1 минута": (Lasting.TIMED, 60),
        "1 day|24 hrs|1 сутки": (Lasting.TIMED, 86_400),
        "1 week|7 дней": (Lasting.TIMED, 604_800),
        "1 month": (Lasting.TIMED, 2_592_000),
        "2d days|2к дней": (Lasting.TIMED, 86_400, Dice(2)),
        "Instant|Instantaneous|Мгновенно": (Lasting.INSTANT,),
        "Permanent|Perm.|Постоянно": (Lasting.PERMANENT,),
        "Indefinite|Until scratched|До пробуждения": (Lasting.OPEN_ENDED,),
        "Varies|Special|-": (Lasting.UNKNOWN,),
    }
)
def test_durations(text, meant):
    assert SpellDuration.parse(text) == SpellDuration(text, *meant)


PIECES = "0 1 2 999999 / - , . ( ) # + = x d r- to or per min sec magery h will İ ² ٣"


@settings(max_examples=200)
@given(st.text(max_size=50) | st.lists(st.sampled_from([*PIECES.split(), " "])).map("".join))
def test_no_text_is_refused_and_each_reads_back(text):
    for kind in KINDS:
        if text.strip() and len(text) <= 200:
            value = kind.parse(text)
            assert kind.parse(value.written()) == value


def test_a_number_is_echoed_as_one_and_what_is_no_text_is_refused():
    assert [SpellCost.parse(cost).written() for cost in (2, "2", "2#")] == [2, 2, "2#"]
    for wrong in (True, [1], "x" * 201):
        with pytest.raises(Misfit):
            SpellCost.parse(wrong)
