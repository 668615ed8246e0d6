"""Luck: the best of three throws for one's own roll, or the worst for an attack on oneself."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS

LUCK = GURPS.trait(
    "luck",
    Text("Luck", "Удача"),
    "B66",
    verified=False,
    does=Text(
        "Once an hour, may name a roll in a request's `luck`: the best of three throws counts, or"
        " the worst for an attack on the bearer.",
        "Раз в час можно указать бросок в поле запроса `luck`: из трёх попыток берётся лучшая, а"
        " для атаки по обладателю — худшая.",
    ),
    levels=NO_LEVELS,
    also_called=("Везение", "Удачливость"),
)
EXTRAORDINARY_LUCK = GURPS.trait(
    "extraordinary-luck",
    Text("Extraordinary Luck", "Необычайная удача"),
    "B66",
    does=Text("Is Luck, once in 30 minutes.", "Как Удача, но раз в 30 минут."),
    includes=(LUCK,),
    levels=NO_LEVELS,
    also_called=("Luck, Extraordinary", "Luck (Extraordinary)", "Экстраординарная удача"),
)
RIDICULOUS_LUCK = GURPS.trait(
    "ridiculous-luck",
    Text("Ridiculous Luck", "Невероятная удача"),
    "B66",
    does=Text("Is Luck, once in 10 minutes.", "Как Удача, но раз в 10 минут."),
    includes=(LUCK,),
    levels=NO_LEVELS,
    also_called=("Luck, Ridiculous", "Luck (Ridiculous)", "Нелепая удача"),
)
