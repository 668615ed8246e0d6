"""Spells that push and carry."""

from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import declare
from tableref.rulesets.gurps.ruleset import Play

YARDS_OF_WIND = 5
"""For each point of energy."""
_POUNDS = (1, 10, 50, 200)
"""What 1 to 4 energy lift. Each further 4 lift 100 lb more."""

APPORTATION = declare(
    "apportation",
    Text("Apportation", "Аппортация"),
    "M142",
    cost="Varies",
    maintenance="Same",
    duration="1 min",
    resist="Will",
    by_size=False,
    does=Text(
        "Floats its subject at Move 1. It costs 1, 2, 3 or 4 for up to 1, 10, 50 or 200 lb, and 4"
        " more for each further 100 lb.",
        "Переносит цель по воздуху со скоростью 1. Стоит 1, 2, 3 или 4 при весе до 1, 10, 50 или"
        " 200 фунтов и ещё 4 за каждые следующие 100 фунтов.",
    ),
    also_called=("Апортация", "Перемещение предметов"),
)


def energy_to_lift(pounds: int) -> int:
    for energy, most in enumerate(_POUNDS, 1):
        if pounds <= most:
            return energy
    return 4 + 4 * -((_POUNDS[-1] - pounds) // 100)


def pounds_lifted(energy: int) -> int:
    return _POUNDS[min(4, max(1, energy)) - 1] + 100 * max(0, energy // 4 - 1)


@APPORTATION.acts()
def floats(play: Play, casting: Casting, worked: Worked) -> None:
    play.note(APPORTATION.rule, _LIFTS, casting.caster, pounds=pounds_lifted(casting.energy))


SHAPE_AIR = declare(
    "shape-air",
    Text("Shape Air", "Управление воздухом"),
    "M24",
    cost="1-10",
    maintenance="Same",
    duration="1 min",
    result={"damage": "1d kb wind", "energyPerLevel": 2},
    by_size=False,
    does=Text(
        "A wind 1 yard wide, and 5 long for each point of energy. Each second it does 1d for each"
        " full 2 energy, as knockback only.",
        "Ветер шириной в ярд и длиной 5 ярдов за единицу энергии. Каждую секунду даёт 1к за каждые"
        " полные 2 единицы, но только для отбрасывания.",
    ),
    also_called=("Придание формы воздуху", "Формирование воздуха"),
)


@SHAPE_AIR.acts()
def blows(play: Play, casting: Casting, worked: Worked) -> None:
    play.note(SHAPE_AIR.rule, _WIND, casting.caster, yards=YARDS_OF_WIND * casting.energy)


_LIFTS = Text(
    "This lifts up to {pounds} lb at Move 1. The subject's weight, and where it goes, are left to"
    " the GM.",
    "Так можно нести вес до {pounds:фунта|фунтов|фунтов} со скоростью 1. Сколько весит цель и куда"
    " она движется, решает ведущий.",
).about("actor", "pounds")
_WIND = Text(
    "The wind blows for {yards:yard|yards}, in a stream 1 yard wide.",
    "Ветер дует полосой шириной в ярд на {yards:ярд|ярда|ярдов}.",
).about("actor", "yards")
