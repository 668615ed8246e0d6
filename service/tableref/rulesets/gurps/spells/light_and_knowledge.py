"""Spells of light, sound and knowledge. What they show or tell is the GM's."""

from typing import Any

from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import declare
from tableref.rulesets.gurps.ruleset import Play

_DARKNESS = Text(
    "what it lights. Give the `darkness` that is left to each attack or Vision roll.",
    "что оно освещает. Оставшуюся темноту указывайте в `darkness` атак и бросков Зрения.",
)

declare(
    "light",
    Text("Light", "Свет"),
    "M110",
    cost="1",
    maintenance="1",
    duration="1 min",
    does=Text(
        "A candle's light, which goes at Move 5 while the caster concentrates.",
        "Огонёк, как от свечи. Пока заклинатель сосредоточен, он движется со скоростью 5.",
    ),
    left_to_gm=_DARKNESS,
)
CONTINUAL_LIGHT = declare(
    "continual-light",
    Text("Continual Light", "Постоянный свет"),
    "M110",
    cost="2 moon, 4 torch, 6 day",
    duration="2d days",
    by_size=False,
    counts_as_on=False,
    does=Text(
        'An object shines as the moon, a torch or the day, for 2, 4 or 6. It is not a spell "on".',
        "Предмет светит, как луна, факел или день, за 2, 4 или 6 единиц. Действующим заклинанием"
        " это не считается.",
    ),
    left_to_gm=_DARKNESS,
    also_called=("Длительный свет", "Продолжительный свет"),
)


@CONTINUAL_LIGHT.acts()
def shines(play: Play, casting: Casting, worked: Worked) -> None:
    bright = _BRIGHTNESS[min(3, max(1, casting.energy // 2)) - 1]
    play.note(CONTINUAL_LIGHT.rule, _SHINES, casting.caster, bright=bright)


declare(
    "sound",
    Text("Sound", "Звук"),
    "M171",
    cost="Varies",
    maintenance="1/min",
    duration="1 min",
    verified=False,
    does=Text("A noise with no meaning.", "Шум, лишённый смысла."),
    left_to_gm=Text("the noise, and who hears it.", "каков этот шум и кто его слышит."),
)


def _tells(id: str, title: Text, page: str, what: Text, kind: str = "Info", **rest: Any) -> None:
    does = Text(f"Tells the caster {what.en}", f"Заклинатель узнаёт, {what.ru}")
    declare(id, title, page, kind=kind, does=does, left_to_gm=what, **rest)


_tells(
    "sense-emotion",
    Text("Sense Emotion", "Чувство эмоций"),
    "M45",
    Text("what the subject feels.", "что чувствует цель."),
    kind="Regular",
    cost="2",
    also_called=("Ощущение эмоций",),
)
_tells(
    "sense-foes",
    Text("Sense Foes", "Чувство врагов"),
    "M44",
    Text(
        "whether there is hostile intent; in an area, not whose.",
        "есть ли враждебные намерения (если цель — область, то неизвестно чьи).",
    ),
    kind="Info/Area",
    cost="1/area, min 2",
    also_called=("Ощущение врагов", "Обнаружение врагов"),
)
_tells(
    "seek-earth",
    Text("Seek Earth", "Поиск земли"),
    "M50",
    Text(
        "the way to the nearest earth, stone or metal of one kind, and how far it is.",
        "в какой стороне и как далеко ближайшие земля, камень или металл нужного вида.",
    ),
    cost="3",
    time="10 sec",
)
_tells(
    "seek-water",
    Text("Seek Water", "Поиск воды"),
    "M184",
    Text(
        "the way to the nearest water, and how far it is.",
        "в какой стороне и как далеко ближайшая вода.",
    ),
    cost="2",
)

_BRIGHTNESS = (
    Text("moonlight", "луна"),
    Text("a torch", "факел"),
    Text("daylight", "дневное солнце"),
)
_SHINES = Text("It is as bright as {bright}.", "Предмет светит, как {bright}.")
