"""Traits that a combatant has and that no rule applies."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import Misfit, Unknown
from tableref.core.model import Choice, Flag, Id, KeyText, Model, Name, Whole, at_most
from tableref.core.notation import folded
from tableref.core.tags import is_a_skill
from tableref.core.text import Text
from tableref.rulesets.gurps.state.sheet import Sheet

MOST_OTHER_TRAITS = 200
MOST_ROLLS = 20


class TraitTopic(Choice):
    """A kind of ruling that a trait could change."""

    ATTACKS = auto()
    """ru: Атаки"""
    DEFENSES = auto()
    """ru: Защиты"""
    REPEATED_BLOWS = auto()
    """ru: Быстрые удары и повторные парирования"""
    GRAPPLING = auto()
    """ru: Борьба"""
    WOUNDS = auto()
    """ru: Ранения"""
    RESISTANCE = auto()
    """ru: Сопротивление"""
    FATIGUE = auto()
    """ru: Усталость"""
    RECOVERY = auto()
    """ru: Восстановление"""
    TIME = auto()
    """ru: Ход времени"""
    MOVEMENT = auto()
    """ru: Движение"""
    SENSES = auto()
    """ru: Чувства"""
    SURPRISE = auto()
    """ru: Внезапность"""
    FEAR = auto()
    """ru: Страх"""
    SOCIAL = auto()
    """ru: Общение"""
    LUCK = auto()
    """ru: Удача"""
    SPELLS = auto()
    """ru: Заклинания"""


class OtherTrait(Model):
    """A trait that is left to the GM. A ruling that it could have changed names it in a step."""

    name: Name
    """What the sheet calls it.
    ru: Название | Как черта названа на листе."""
    level: Annotated[int, Whole(1, 100_000)] | None = None
    """Its level, if it has one.
    ru: Уровень | Её уровень, если он есть."""
    note: Name | None = None
    """Its modifiers, or what it does, in short.
    ru: Примечание | Коротко о её модификаторах или действии."""
    partly_applied: Flag = False
    """The trait itself is applied, and only what `note` says is not.
    ru: Учтена частично | Сама черта учитывается, не учтено только сказанное в `note`."""
    bears_on: Annotated[tuple[TraitTopic, ...], at_most(len(TraitTopic))] | None = None
    """The rulings that it could change; empty for none. Without this and `rolls`, its name
    decides, and a name that tells nothing bears on attacks, defenses, wounds and resistance.
    ru: На что влияет | Решения, которые она могла бы изменить; пустой список — никакие. Без этого
    поля и `rolls` всё решает название, а незнакомая черта влияет на атаки, защиты, ранения и
    сопротивление."""
    rolls: Annotated[tuple[KeyText, ...], at_most(MOST_ROLLS)] = ()
    """Further rolls of its bearer that it could change: a roll's name, a tag or a skill.
    ru: Броски | Другие броски обладателя, на которые она могла бы повлиять: название броска, метка
    или навык."""
    weapon: Id | None = None
    """The weapon that it belongs to. An action that names another does not mention it.
    ru: Оружие | Оружие, к которому она относится. Действие с другим оружием её не упоминает."""


class WithOtherTraits(Sheet):
    other_traits: Annotated[tuple[OtherTrait, ...], at_most(MOST_OTHER_TRAITS)] = ()
    """Traits that the rules do not know, by name.
    ru: Прочие черты | Черты, которых правила не знают, по названиям."""

    def can_roll(self, name: str) -> bool:
        """Whether this is a roll's name, a tag, or a skill that they have or anyone can try."""
        known = self.known_effects
        is_named = folded(name) in known.roll_names() or folded(name) in known.tags
        return is_named or is_a_skill(name, [*self.skill_names, *known.skills])

    @model_validator(mode="after")
    def _rolls_are_known(self) -> Self:
        """A misspelled roll would otherwise keep the trait silent."""
        for place, trait in enumerate(self.other_traits):
            for n, roll in enumerate(trait.rolls):
                if not self.can_roll(roll):
                    known = self.known_effects
                    names = sorted({*known.roll_names(), *known.tags, *self.skill_names})
                    raise Misfit(Unknown(_ROLL, roll, names, f"otherTraits[{place}].rolls[{n}]"))
        return self


_ROLL = Text("roll, tag or skill", "бросок, метка или навык")
