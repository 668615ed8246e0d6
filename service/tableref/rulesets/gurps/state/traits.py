"""Skills, and the advantages and disadvantages that the rules read."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Model, Name, OpenChoice, Whole

Level = Annotated[int, Whole(-999, 999)]


class Attribute(Choice):
    """An attribute or secondary characteristic that can be rolled against."""

    ST = auto()
    """ru: ST"""
    DX = auto()
    """ru: DX"""
    IQ = auto()
    """ru: IQ"""
    HT = auto()
    """ru: HT"""
    WILL = auto()
    """ru: Воля"""
    PER = auto()
    """ru: Восприятие"""

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return {"PERCEPTION": "PER"}


class Skill(Model):
    """A skill or technique at its finished level."""

    name: Name
    """Such as `Guns (Rifle)`. Rules that call for a skill by name look for the English one.
    ru: Название | Например `Guns (Rifle)`. Правила, которым нужен определённый навык, ищут
    английское название."""
    level: Level
    """The level, with the sheet's permanent bonuses.
    ru: Уровень | Уровень с постоянными бонусами листа."""
    attribute: Attribute | None = None
    """What it is based on. Shock spares skills based on ST, HT, Will or Per; any other counts
    as based on DX or IQ.
    ru: Атрибут | На чём основан навык. Шок не действует на навыки от ST, HT, Воли и Восприятия;
    остальные считаются навыками от DX или IQ."""


TRAIT_NAMES = OpenChoice("TraitName", __name__, "The traits that take effect by themselves.")


class Trait(Model):
    """An advantage or disadvantage."""

    name: Annotated[Choice, TRAIT_NAMES]
    """Which one.
    ru: Название | Какая черта."""
    level: Annotated[int, Whole(1, 100)] = 1
    """Its level, if it has levels.
    ru: Уровень | Её уровень, если уровни есть."""
