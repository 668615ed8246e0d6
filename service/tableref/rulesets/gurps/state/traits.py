"""Skills, and the advantages and disadvantages that the rules read."""

from dataclasses import replace
from enum import auto
from typing import Annotated, Self

from pydantic import field_validator, model_validator

from tableref.core.effect_limits import Limits
from tableref.core.errors import Invalid, Misfit, clipped, nearest, one_of
from tableref.core.model import Choice, Model, Name, OpenChoice, Whole, at_most, upper_snake
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.other_sources import OtherSources
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.skill_names import english_name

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
    """Such as `Guns (Rifle)`. Rules that call for a skill know its English and Russian names.
    ru: Название | Например «Акробатика» или `Guns (Rifle)`. Правила, которым нужен определённый
    навык, знают его русское и английское названия."""
    level: Level
    """The level, with the sheet's permanent bonuses.
    ru: Уровень | Уровень с постоянными бонусами листа."""
    attribute: Attribute | None = None
    """What it is based on. Without it, the usual attribute of a skill that the rules know,
    or else DX. Shock spares skills based on ST or HT.
    ru: Атрибут | На чём основан навык. Если не указан, то обычный атрибут известного правилам
    навыка, иначе DX. Шок не действует на навыки от ST и HT."""

    @property
    def english(self) -> str:
        """The name to compare with, whichever language the sheet is in."""
        return english_name(self.name)


class OwnAttribute(Model):
    """A score that a sheet has besides the usual ones."""

    name: Name
    """Such as `Fright Check`, `Hearing` or `Sanity`.
    ru: Название | Например «Проверка страха», «Слух» или «Рассудок»."""
    level: Level
    """The finished score, with what the sheet's traits add to it.
    ru: Уровень | Итоговое значение, с прибавками от черт на листе."""


TRAIT_NAMES = OpenChoice(
    "TraitName",
    __name__,
    "The traits that take effect by themselves. Any other goes in `otherTraits`.",
)
TRAIT_LIMITS: dict[str, Limits] = {}


class Trait(Model):
    """An advantage or disadvantage."""

    name: Annotated[Choice, TRAIT_NAMES]
    """Which one.
    ru: Название | Какая черта."""
    level: Annotated[int, Whole(1, 100)] = 1
    """Its level, if it has levels.
    ru: Уровень | Её уровень, если уровни есть."""
    sources: Annotated[tuple[HarmSource, ...], at_most(20)] = ()
    """What it is about, for a trait such as Vulnerability or Immunity. The catalogue says which
    traits take any.
    ru: Источники | К чему относится черта вроде Уязвимости или Иммунитета. Каким чертам это нужно,
    сказано в каталоге."""
    other_sources: OtherSources = ()
    """What a Vulnerability, Immunity or Resistant is about that `sources` lacks, such as jade.
    Damage names it in quotes, as in `1d imp "jade"`, and a rider by its `name`.
    ru: Прочие источники | К чему относится Уязвимость, Иммунитет или Устойчивость, если этого нет
    в `sources`, например нефрит. В повреждениях он пишется в кавычках: `1к прон "нефрит"`,
    а у эффекта атаки это его `name`."""

    @field_validator("name", mode="before")
    @classmethod
    def _is_known(cls, name: object) -> object:
        if (
            isinstance(name, str)
            and name not in TRAIT_LIMITS
            and upper_snake(name) not in TRAIT_LIMITS
        ):
            names = sorted(TRAIT_LIMITS)
            refusal = Invalid(_NO_RULE(name=clipped(name)), None, one_of(names))
            refusal.suggestion = nearest(name, names)
            raise Misfit(refusal)
        return name

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        limits = TRAIT_LIMITS[self.name]
        if self.other_sources:
            if not limits.needs_source:
                raise Misfit(Invalid(_TAKES_NO_NAMES(title=limits.title), "otherSources"))
            limits = replace(limits, needs_source=False)
        limits.require(self.level, self.sources)
        return self


_TAKES_NO_NAMES = Text(
    "{title} takes no `otherSources`. Keep that part of it in `otherTraits`.",
    "У черты «{title}» не бывает `otherSources`. Укажите эту её часть в `otherTraits`.",
)
_NO_RULE = Text(
    'No rule applies the trait "{name}". To keep it by its name, put it in `otherTraits`.',
    "Правила не знают черту «{name}». Чтобы сохранить её по названию, укажите её в `otherTraits`.",
)
