"""The envelope around an action: combatants, dice, modifiers, rules and answers."""

from enum import auto
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from tableref.core.dice import MOST_DICE, MOST_SIDES
from tableref.core.model import Bonus, Choice, Id, KeyText, Model, Name, Whole, at_most
from tableref.core.rules import Preset
from tableref.core.text import Lang


class GivenRoll(Model):
    """Dice that were rolled at the table."""

    key: KeyText
    """The roll's key, such as `damage.2`. A bare name means the first such roll."""
    faces: Annotated[tuple[Annotated[int, Whole(1, MOST_SIDES)], ...], at_most(MOST_DICE)]
    """What each die showed."""


class DiceSource(Model):
    """Where the dice come from."""

    seed: Annotated[str, StringConstraints(max_length=200)] | None = None
    """Any text. The same seed gives the same dice; without one, a seed is drawn and returned."""
    rolls: Annotated[tuple[GivenRoll, ...], at_most(1000)] = ()
    """Dice to use in place of seeded ones. Odds hold these fixed."""


class GmModifier(Model):
    """A modifier of the GM's own."""

    roll: KeyText
    """The roll's key. A bare name, such as `damage`, means every such roll. A tag, such as
    `dodge`, or a skill means every roll that has it, and `dodge.bob` only Bob's."""
    value: Bonus
    """Added to the score that is rolled against, or else to the dice."""
    label: Name | None = None
    """Why, for the breakdown."""


class Answer(Model):
    """A choice, made up front or in reply to a prompt."""

    key: KeyText
    """The prompt's key, such as `defense.bob`. A bare name means the first such prompt."""
    option: KeyText
    """The id of the chosen option, such as `DODGE`."""


class Prompts(Choice):
    """What to do at a choice that has no answer: take the best option that has no lasting side
    effect, or pause and ask."""

    AUTO = auto()
    ASK = auto()


class Rules(Model):
    """The house rules and settings to play by."""

    preset: Preset = Preset.HOUSE
    """The switches to start from."""
    on: Annotated[tuple[Id, ...], at_most(100)] = ()
    """Ids of house rules to switch on."""
    off: Annotated[tuple[Id, ...], at_most(100)] = ()
    """Ids of house rules to switch off."""
    settings: Any = None
    """Values to use in place of the assumed defaults."""


class Declaration(Model):
    """An action, with its dice and choices."""

    action: Any
    """What is attempted."""
    dice: DiceSource = Field(default_factory=DiceSource)
    """A seed, or dice that were rolled at the table."""
    modifiers: Annotated[tuple[GmModifier, ...], at_most(100)] = ()
    """The GM's own modifiers, on any roll."""
    prompts: Prompts = Prompts.AUTO
    """What to do at a choice that has no answer."""
    answers: Annotated[tuple[Answer, ...], at_most(400)] = ()
    """Choices already made."""
    lang: Lang = "en"
    """The language of labels, summaries and errors: `en` or `ru`."""


class Request(Declaration):
    """A declaration, with who is there and the rules that they play by."""

    combatants: Any = ()
    """Everyone whom the action names, as they are before it."""
    rules: Any = None
    """The house rules and settings to play by."""
