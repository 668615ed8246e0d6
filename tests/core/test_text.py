"""Every message has both languages."""

import ast
import re
from fractions import Fraction
from pathlib import Path
from string import Formatter

import pytest

import tableref
from tableref.core.text import Text, Voice

WOUNDS = Text("{n:wound|wounds}", "{n:рана|раны|ран}")


def written_messages():
    for path in Path(tableref.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_a_text = isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Text"
            # One that is made out of other messages has no words of its own.
            if is_a_text and isinstance(node.args[0], ast.Constant):
                yield f"{path.name}:{node.lineno}", [ast.literal_eval(text) for text in node.args]


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def words(text):
    return "".join(literal for literal, _, _, _ in Formatter().parse(text))


def test_every_message_has_english_and_russian_with_the_same_blanks():
    for place, (english, russian) in written_messages():
        assert english, place
        assert not re.search("[А-я]", english), place
        assert re.search("[А-я]", russian) or not re.search("[a-z]{3}", words(english)), place
        assert blanks(english) == blanks(russian), place
        for text, forms in ((english, 2), (russian, 3)):
            specs = [spec for _, _, spec, _ in Formatter().parse(text) if spec and "|" in spec]
            assert all(len(spec.split("|")) == forms for spec in specs), place


@pytest.mark.parametrize(
    ("n", "english", "russian"),
    [
        (1, "1 wound", "1 рана"),
        (3, "3 wounds", "3 раны"),
        (12, "12 wounds", "12 ран"),
        (21, "21 wounds", "21 рана"),
    ],
)
def test_a_noun_agrees_with_its_number(n, english, russian):
    assert (WOUNDS(n=n).say(Voice("en")), WOUNDS(n=n).say(Voice("ru"))) == (english, russian)


@pytest.mark.parametrize(
    ("n", "english", "russian"),
    [
        (-10, "-10", "−10"),
        (-1.5, "-1.5", "−1,5"),
        (Fraction(1, 8), "0.125", "0,125"),
        (Fraction(1, 3), "1/3", "1/3"),
        (-13 / 6, "-2 1/6", "−2 1/6"),
        (0.33, "0.33", "0,33"),
    ],
)
def test_a_number_is_written_as_its_language_writes_it(n, english, russian):
    number = Text("{n}", "{n}")(n=n)
    assert (number.say(Voice("en")), number.say(Voice("ru"))) == (english, russian)
    assert number.say(Voice("ru", veiled=True)) == "?"


def test_a_ruling_and_a_refusal_speak_russian_when_asked(gurps):
    assert "успех" in gurps("check", {"skill": 12}, rolls={"check": 9}, lang="ru")["summary"]
    assert "невозможен" in gurps.refusal("check", {"skill": 2}, lang="ru")["detail"]
    assert "поле" in gurps.refusal("check", {"skil": 2}, lang="ru")["detail"]


def test_a_name_is_never_read_as_a_template(gurps):
    named = [{"id": "a", "name": "{margin} Português"}]
    assert gurps("check", {"actor": "a", "skill": 9}, named)["summary"].startswith(
        "{margin} Português"
    )
