"""The envelope around an action: combatants, dice, modifiers, rules and answers."""

from enum import auto
from functools import cache
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from tableref.core.dice import MOST_DICE, MOST_SIDES
from tableref.core.model import Bonus, Choice, CombatantId, Id, KeyText, Model, Name, Whole, at_most
from tableref.core.rules import Preset
from tableref.core.text import Lang


class GivenRoll(Model):
    """Dice that were rolled at the table."""

    key: KeyText
    """The roll's key, such as `damage.2`. A bare name means the first such roll.
    ru: Ключ | Ключ броска, например `damage.2`. Одно название означает первый такой бросок."""
    faces: Annotated[tuple[Annotated[int, Whole(1, MOST_SIDES)], ...], at_most(MOST_DICE)]
    """What each die showed.
    ru: Грани | Что выпало на каждом кубике."""


class LuckUse(Model):
    """A combatant's Luck, spent on one roll."""

    who: CombatantId
    """Whose Luck it is.
    ru: Чья удача | Кто тратит Удачу."""
    key: KeyText
    """The roll's key, such as `attack` or `defense`. It is thrown three times, and the throw that
    suits them best counts. Given dice for it may hold one throw, two or all three.
    ru: Ключ | Ключ броска, например `attack` или `defense`. Из трёх попыток засчитывается самая
    выгодная. В заданных кубиках можно указать одну попытку, две или все три."""


class DiceSource(Model):
    """Where the dice come from."""

    seed: Annotated[str, StringConstraints(max_length=200)] | None = None
    """Any text. The same seed gives the same dice; without one, a seed is drawn and returned.
    ru: Зерно | Любой текст. Одно зерно даёт одни и те же кубики; без него зерно выбирается и
    возвращается."""
    rolls: Annotated[tuple[GivenRoll, ...], at_most(1000)] = ()
    """Dice to use in place of seeded ones. Odds hold these fixed.
    ru: Броски | Кубики вместо выпадающих по зерну. В расчёте шансов они неизменны."""
    luck: Annotated[tuple[LuckUse, ...], at_most(20)] = ()
    """Rolls on which a combatant spends Luck, in a ruleset that has it.
    ru: Удача | Броски, на которые участник тратит Удачу, если она есть в этих правилах."""


class GmModifier(Model):
    """A modifier of the GM's own."""

    roll: KeyText
    """The roll's key. A bare name, such as `damage`, means every such roll. A tag, such as
    `dodge`, or a skill means every roll that has it, and `dodge.bob` only Bob's.
    ru: Бросок | Ключ броска. Одно название, например `damage`, означает все такие броски. Метка,
    например `dodge`, или навык означают все броски с ними, а `dodge.bob` — только броски Боба."""
    value: Bonus
    """Added to the score that is rolled against, or else to the dice.
    ru: Значение | Прибавляется к значению, против которого бросают, иначе к кубикам."""
    label: Name | None = None
    """Why, for the breakdown.
    ru: Причина | Причина, для расчёта."""


class Answer(Model):
    """A choice, made up front or in reply to a prompt."""

    key: KeyText
    """The prompt's key, such as `defense.bob`. A bare name means the first such prompt.
    ru: Ключ | Ключ вопроса, например `defense.bob`. Одно название означает первый такой вопрос."""
    option: KeyText
    """The id of the chosen option, such as `DODGE`.
    ru: Вариант | Id выбранного варианта, например `DODGE`."""


class Prompts(Choice):
    """What to do at a choice that has no answer: take the best option that has no lasting side
    effect, or pause and ask."""

    AUTO = auto()
    """ru: Выбирать самому"""
    ASK = auto()
    """ru: Спрашивать"""


class Rules(Model):
    """The house rules and settings to play by."""

    preset: Preset = Preset.HOUSE
    """The switches to start from.
    ru: Набор правил | Исходный набор правил."""
    on: Annotated[tuple[Id, ...], at_most(100)] = ()
    """Ids of house rules to switch on.
    ru: Включить | Id домашних правил, которые нужно включить."""
    off: Annotated[tuple[Id, ...], at_most(100)] = ()
    """Ids of house rules to switch off.
    ru: Выключить | Id домашних правил, которые нужно выключить."""
    settings: Any = None
    """Values to use in place of the assumed defaults.
    ru: Настройки | Значения вместо принятых по умолчанию."""
    custom: Any = ()
    """The table's own rules: modifiers, effects, other figures for lines, other rows for tables.
    ru: Свои правила | Собственные правила стола: модификаторы, эффекты, другие значения строк
    расчёта и другие строки таблиц."""


class Declaration(Model):
    """An action, with its dice and choices."""

    action: Any
    """What is attempted.
    ru: Действие | Что предпринимается."""
    dice: DiceSource = Field(default_factory=cache(DiceSource))
    """A seed, or dice that were rolled at the table.
    ru: Кубики | Зерно или кубики, брошенные за столом."""
    modifiers: Annotated[tuple[GmModifier, ...], at_most(100)] = ()
    """The GM's own modifiers, on any roll.
    ru: Модификаторы | Модификаторы ведущего к любым броскам."""
    prompts: Prompts = Prompts.AUTO
    """What to do at a choice that has no answer.
    ru: Вопросы | Что делать при выборе, на который нет ответа."""
    answers: Annotated[tuple[Answer, ...], at_most(400)] = ()
    """Choices already made.
    ru: Ответы | Уже сделанный выбор."""
    lang: Lang = "en"
    """The language of labels, summaries and errors: `en` or `ru`.
    ru: Язык | Язык подписей, итогов и ошибок: `en` или `ru`."""


class Request(Declaration):
    """A declaration, with who is there and the rules that they play by."""

    combatants: Any = ()
    """Everyone whom the action names, as they are before it.
    ru: Участники | Все, кого называет действие, в состоянии до него."""
    rules: Any = None
    """The house rules and settings to play by.
    ru: Правила | Домашние правила и настройки игры."""
