"""The answer to a declared action."""

from enum import auto
from typing import Any

from tableref.core.model import Choice
from tableref.core.record import Record, Secret, frequent_record, record
from tableref.core.rules import Origin, Preset


class Status(Choice):
    """Whether the action is over, or is paused at a prompt."""

    RESOLVED = auto()
    AWAITING = auto()


@frequent_record
class Modifier(Record):
    """One line of a score. A roll's base and the values of its lines add up to its score."""

    rule: str
    """The id of the rule that gives it."""
    value: Secret[int]
    """What it adds. For a cap, what it takes off; for an overridden line, 0."""
    label: str
    """What it is for."""
    origin: Origin
    """Where it comes from."""
    page: str | None
    """The page reference, where one is known."""
    cap: Secret[int | None]
    """For a cap, the highest score that it allows."""
    overridden_by: str | None
    """The id of the house rule that replaced this line."""
    overridden_value: Secret[int | None]
    """What this line would have added, had it not been replaced."""


@frequent_record
class Roll(Record):
    """One throw of the dice, with all that modified it."""

    key: str
    """Unique within the resolution: `attack`, `damage.2`, `knockdown.bob`."""
    label: str
    """What was rolled for."""
    who: str | None
    """The id of the combatant who rolled."""
    rule: str
    """The id of the rule that calls for the roll."""
    origin: Origin
    """Where that rule, and so the choice of dice, comes from."""
    page: str | None
    """That rule's page reference."""
    dice: Secret[str]
    """What was thrown, such as `3d` or `2d-1`."""
    faces: Secret[tuple[int, ...]]
    """What each die showed."""
    given: bool
    """Whether the request gave the faces."""
    base: Secret[int]
    """The skill or attribute before modifiers, or 0."""
    base_label: Secret[str | None]
    """What the base is."""
    modifiers: Secret[list[Modifier]]
    """Every modifier, with caps and overridden lines."""
    score: Secret[int]
    """The base plus the modifiers."""
    under: bool
    """True if the total is compared with the score; false if the score is added to the dice."""
    total: Secret[int]
    """The value of the dice, plus the score unless `under`."""
    result: str | None
    """What the total meant, such as `SUCCESS` or `LEFT_ARM`."""
    margin: Secret[int | None]
    """By how much it succeeded. A failure's is negative, unless the dice alone made it fail."""


@frequent_record
class Step(Record):
    """A part of the ruling that is no roll."""

    rule: str
    """The id of the rule that was applied."""
    text: str
    """What it did."""
    origin: Origin
    """Where the rule comes from."""
    page: str | None
    """The page reference, where one is known."""
    who: str | None
    """The id of the combatant whom it concerns."""
    after_roll: str | None
    """The key of the last roll before it, for showing rolls and steps in order."""


@frequent_record
class Event(Record):
    """A change to one combatant. In a list of things with ids, such as weapons, `before` and
    `after` hold only the ones that changed, each with its required and changed fields."""

    kind: str
    """What happened, such as `injured`."""
    who: str
    """The id of the combatant."""
    text: str
    """The same, in words."""
    fields: list[str]
    """The names of the fields that changed."""
    before: Secret[Any]
    """The id and those fields, as they were."""
    after: Secret[Any]
    """The id and those fields, as they became."""


@record
class PromptOption(Record):
    """One way to answer."""

    id: str
    """What to send as the answer's `option`."""
    label: str
    """The same, in words."""
    score: Secret[int | None]
    """The score that it would be rolled at, if it has one."""
    lasting: bool
    """Whether it has a lasting side effect or cost, so that `AUTO` passes it over."""


@record
class Prompt(Record):
    """A choice to be made. To resume, send the request again with the seed and an answer."""

    key: str
    """What to send as the answer's `key`."""
    who: str
    """The id of the combatant who chooses."""
    question: str
    """What is asked."""
    options: Secret[list[PromptOption]]
    """The legal answers."""


@record
class RulesUsed(Record):
    """The rules that were played by."""

    preset: Preset
    """The preset that the switches started from."""
    fingerprint: str
    """The same for any two requests with the same switches, settings and custom rules."""
    custom: tuple[str, ...] = ()
    """The ids of the table's own rules."""


@record
class Resolution(Record):
    """The ruling, with all that led to it and the combatants afterwards."""

    status: Status
    """Whether the action is over. While it awaits an answer, nothing has changed."""
    summary: str
    """A sentence fit for a chat log."""
    outcome: Any
    """What came of the action, once it is resolved."""
    rolls: list[Roll]
    """Every roll, in order."""
    steps: list[Step]
    """What the rules made of the rolls, in order."""
    events: list[Any]
    """Every change to a combatant, in order."""
    combatants: list[Any]
    """Everyone as they are now, valid as the next request's `combatants`."""
    prompt: Prompt | None
    """The choice that the action awaits."""
    seed: Secret[str]
    """Gives the same dice again."""
    rules: RulesUsed
    """The rules that were played by."""
