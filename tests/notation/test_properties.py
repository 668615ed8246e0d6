"""What holds for every notation, whatever the text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tableref.core.dice import Dice
from tableref.core.distance import Meters, Yards
from tableref.core.errors import Misfit
from tableref.core.skill import SkillOrLevel
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.handling import BlockModifier, MinimumSt, ParryModifier, Reach
from tableref.rulesets.gurps.notation.ranged import Accuracy, Bulk, Range, RateOfFire, Recoil, Shots

N = "[1-9][0-9]?"
DICE = rf"{N}[dк]6?([-+−]{N})?([x×]{N})?"
GRAMMARS = {
    Dice: DICE,
    Damage: rf"({DICE}|(sw|thr)([-+]{N})?)(\(({N}|0[.,]5)\))?"
    rf" (cr|реж|pi\+\+|пб-)( ex)?( \[{DICE}\])?",
    Accuracy: rf"{N}(\+{N})?|Jet",
    Range: rf"([1-9]-)?({N}/)?{N}00( ?(m|mi|ft|ярдов))?|x[1-9]/x{N}0",
    RateOfFire: rf"{N}[!#]?(/{N}[!#]?)?|{N}x{N}",
    Shots: rf"(T|{N}(\+1)?(x{N}s)?)(\({N}i?\))?",
    Bulk: rf"-{N}(/-{N})?\*?",
    Recoil: rf"{N}(/{N})?",
    Reach: rf"(C|{N})([,-] ?{N})*\*?",
    ParryModifier: rf"[-+]?{N}[UF]?|No",
    BlockModifier: rf"[-+]?{N}",
    MinimumSt: rf"{N}[BRM]?[†‡]?",
    Yards: rf"{N}([.,][0-9]{{1,2}})? ?(m|ft|in|км|ярдов)?|{N}'{N}\"",
    Meters: rf"{N}([.,][0-9]{{1,2}})? ?(m|ft|фута)?",
    SkillOrLevel: rf"-?{N}|[A-Zа-я]{{1,9}}",
}
ANYTHING = st.one_of(
    st.text(),
    st.text("0123456789 ,./-+x×*dк()[]!#CTUFism'†²٣", max_size=12),
    st.integers(),
    st.floats(),
    st.booleans(),
)


@pytest.mark.parametrize("kind", GRAMMARS)
@settings(max_examples=40)
@given(data=st.data())
def test_all_that_a_grammar_allows_is_read_and_its_echo_reads_back(kind, data):
    value = kind.parse(data.draw(st.from_regex(GRAMMARS[kind], fullmatch=True)))
    assert kind.parse(value.written()) == value


@settings(max_examples=400)
@given(ANYTHING)
def test_anything_at_all_is_refused_or_reads_back(given):
    for kind in GRAMMARS:
        try:
            value = kind.parse(given)
        except Misfit:
            continue
        assert kind.parse(value.written()) == value
