"""Each spelling that sheets and books use, and what it is understood as."""

from fractions import Fraction

import pytest

from tableref.core.dice import Dice
from tableref.core.distance import Meters, Yards
from tableref.core.errors import Misfit
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.handling import BlockModifier, MinimumSt, ParryModifier, Reach
from tableref.rulesets.gurps.notation.ranged import Accuracy, Bulk, Range, RateOfFire, Recoil, Shots

# Spellings are set apart by semicolons. After `=` comes the echo, where it differs.
UNDERSTOOD = {
    Dice: "3d; 3d6=3d; 3к6=3d; 3Д6=3d; 2d − 1=2d-1; 6d×2=6dx2; 6кх2=6dx2; d20=1d20; 7",
    Damage: "2d-1 cr; 1d+2 pi+; 4d(3) burn; 1d(0.5) pi-; 3dx5 cr; 2 burn; 4(100) cr; 3d cr dkb nw;"
    " 2d-1(2) cut; 6dx2 cr ex [3d]; 7d pi++ inc; sw+2 cut; thr−1 imp=thr-1 imp; swing cut=sw cut;"
    " 6d×2 [3d] cr ex=6dx2 cr ex [3d]; 8d cr ex [2d cut]=8d cr ex [2d]; 2d (2) CUT=2d(2) cut;"
    " 2к-1 реж=2d-1 cut; 3к6 дроб=3d cr; 3дроб=3 cr; 3д дроб=3d cr; 1к(0,5) пб−=1d(0.5) pi-;"
    " 1к прон=1d imp; 1к пб=1d pi; 1к пб+=1d pi+; 1к пб++=1d pi++; 1к обж=1d burn; 1к рзед=1d cor;"
    " 1к токс=1d tox; 1к изн=1d fat; амп+1 реж=sw+1 cut; 2d crushing=2d cr; 3d cr, ex=3d cr ex",
    Accuracy: "3; 6+3; Jet; jet=Jet; +1=1; -=0",
    Range: "220/275; 1,000/4,200=1000/4200; 200; 10-200; x15/x20; x2; ×2=x2; 25 /40=25/40;"
    " 200/600 mi.=352000/1056000; 5mi=8800; STx2.5=x2.5; x0,5/x1=x0.5/x1; 100/10-200=10-100/200;"
    " 1 000/4 200=1000/4200; 1,000 yd=1000; 30/300 ft=10/100; 91,44 м=100",
    RateOfFire: "3; 8!; 9#; 1x11; 3x9; 25x2!; 9/13!; 9#/10; 66!/100!; 2x8/3x8; Jet; 1×7=1x7;"
    " x100=1x100; 3х9=3x9; 13!/9=9/13!",
    Shots: "1(2); 6(3i); 8+1(3); 5+1(2i); 10; T; 5x2s; 25+1x3s; T(1); T(spec)=T; 8+1 (3)=8+1(3);"
    " 1(10=1(10); 1(-)=1; 1,000(5)=1000(5)",
    Bulk: "-7; -4*; 0; -12/-15; –=0; -=0; −3=-3",
    Recoil: "2; 1/7; -=1",
    Reach: "C; 1; C,1; 1-2=1,2; 1-2*=1,2*; 1*; C,1-10=C-10; 1,2; 1, 2*=1,2*; C, 1=C,1; C-2;"
    " C,1,2=C-2; с,1=C,1",
    ParryModifier: "0; -1; 0U; -2U; 0F; -2F; +2=2; No; no=No; OU=0U; нет=No",
    BlockModifier: "0; -1; +0=0",
    MinimumSt: "11; 10†; 13‡; 11B†; 12R†; 21M; †=0†; 11†B=11B†",
    Yards: "25=25 yd; 25 m; 7,5 фута=7.5 ft; 2.5 metres=2.5 m; 12 дюймов=12 in; 5'6\"=66 in;"
    " 5 ft 6 in=66 in; 5′6=66 in; 1 000 м=1000 m; 1,000,000 yd=1000000 yd; 1,000.5 m=1000.5 m;"
    " 0,125 km=0.125 km; 10 Yards=10 yd",
    Meters: "6=6 m; 2,5 м=2.5 m; 20 ft",
}
REFUSED = {
    Damage: "1d+2(5); cr; -; Special; see B405; HT-3(0.5) cr; 1d burn/point; 1d-2 cr + Paralysis;"
    " 1d(5) cold; 2d-1 ctrl; 1d(0) cr; 2d cr [1d] [2d]",
    Accuracy: "1 (HR 0); 51,; ?",
    Range: "C/1; ST + Skill/5; spec.; Sight; PBAoE 2; B550; 300/200; x15/20;"
    " 1,000 m; 9,144 ярда; 10 20",
    RateOfFire: "1(5); ?; 0; 3x9/3; 1/2/3; !",
    Shots: "500-1,000; 2D/24hrs.; 3/day; 3 0",
    Bulk: "?; 4",
    Recoil: "?; 0",
    Reach: "Special; 1 2",
    ParryModifier: "0U / 0; 0 (x5)",
    Yards: "-1; 5 parsecs; 1,000; 5 m 6 in; 10 20",
}


def cases(table):
    return [(kind, case.strip()) for kind, listed in table.items() for case in listed.split(";")]


@pytest.mark.parametrize(("kind", "case"), cases(UNDERSTOOD))
def test_a_spelling_is_understood_and_its_echo_reads_back(kind, case):
    given, _, echo = case.partition("=")
    value = kind.parse(given)
    assert str(value.written()) == (echo or given)
    assert kind.parse(value.written()) == value


@pytest.mark.parametrize(("kind", "given"), cases(REFUSED))
def test_text_with_no_single_meaning_is_refused_by_name(kind, given):
    with pytest.raises(Misfit) as refused:
        kind.parse(given)
    assert given in str(refused.value)
    assert refused.value.refusal.accepted


def test_the_parts_of_a_value_mean_what_the_tables_say():
    grenade = Damage.parse("6dx2(0.5) cr ex [3d]")
    assert (grenade.dice, grenade.fragments) == (Dice(6, multiplier=2), Dice(3))
    assert (grenade.divisor, grenade.type) == (Fraction(1, 2), DamageType.CRUSHING)
    assert (RateOfFire.parse("2x8/3x8").shots, RateOfFire.parse("2x8/3x8").pellets) == (3, 8)
    assert Shots.parse("25+1x3s").full == 26
    assert Range.parse("x15/x20").at(12) == Range(240, 180)
    assert Yards.parse("91,44 cm").yards == 1


def test_a_request_echoes_what_was_understood(gurps):
    gun = {"id": "gun", "skill": 12, "damage": "1к+1 пб", "rof": "2×8/3×8", "range": "40 /800"}
    gun |= {"shots": "–", "reach": "-", "bulk": "−4*", "acc": "+3", "rcl": "1/7"}
    ruling = gurps(
        "shoot",
        {"actor": "ann", "target": "bob", "distance": "7,5 м", "shots": 3},
        [{"id": "ann", "weapons": [gun]}, {"id": "bob"}],
    )
    echoed = ruling.who("ann")["weapons"][0]
    assert {name: echoed[name] for name in gun} == gun | {
        "damage": "1d+1 pi",
        "rof": "2x8/3x8",
        "range": "40/800",
        "shots": None,
        "reach": None,
        "bulk": "-4*",
        "acc": "3",
    }
    assert ruling.outcome["distance"] == "7.5 m"


def test_an_ambiguous_distance_is_refused_with_both_readings(gurps):
    action = {"actor": "ann", "target": "bob", "distance": "1,000 m"}
    problem = gurps.refusal("shoot", action, [{"id": "ann"}, {"id": "bob"}])
    assert problem["field"] == "action.distance"
    assert '"1,000 m" is ambiguous' in problem["detail"]
    assert problem["accepted"] == "1000 m or 1.000 m"


@pytest.mark.parametrize(
    ("field", "given", "meant"),
    [
        ("posture", "Kneeling", "KNEELING"),
        ("posture", "prone", "LYING"),
        ("posture", "crouch", "CROUCHING"),
        ("maneuver", "move_and_attack", "MOVE_AND_ATTACK"),
        ("encumbrance", "extra-heavy", "EXTRA_HEAVY"),
    ],
)
def test_rest_takes_an_enum_in_any_case_or_by_its_game_aid_id(client, field, given, meant):
    request = {"combatants": [{"id": "ann", field: given}], "action": {"skill": 10}}
    answer = client.post("/v1/gurps/actions/check", json=request).json()
    assert answer["combatants"][0][field] == meant
