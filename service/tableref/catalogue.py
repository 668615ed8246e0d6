"""The catalogue of a ruleset's actions, rules and settings."""

from typing import Annotated, Any

from tableref.core.action import ActionKind, Timing
from tableref.core.custom.check import what_it_does
from tableref.core.docstrings import english, field_docs, russian, russian_of_field
from tableref.core.effects import EffectKind
from tableref.core.given_by import GivenBy, given_by
from tableref.core.model import camel
from tableref.core.record import Record, record
from tableref.core.resolution import RulesUsed
from tableref.core.rules import Origin, Rule, Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import Scalar
from tableref.core.text import Voice, say
from tableref.core.transcript import rules_used

ExampleRequest = Annotated[
    Any, Scalar("ExampleRequest", "A whole request, as JSON, that runs as it is.", ("object",))
]
SettingValue = Annotated[
    Any,
    Scalar(
        "SettingValue",
        "A setting's value, in the form that `rules.settings` takes it.",
        ("number", "string", "boolean", "array", "object"),
    ),
]


@record
class KeyEntry(Record):
    """A roll that an action may make, or a prompt that it may give."""

    name: str
    """The bare name, with which its keys begin."""
    label: str
    """What it is for."""
    by_combatant: bool
    """Whether its keys go on with the id of a combatant."""


@record
class FieldEntry(Record):
    """A field of an action."""

    name: str
    """Its name in `action`."""
    label: str
    """What a form calls it."""
    description: str
    """What it means."""
    given_by: GivenBy
    """Who may give it in an encounter. The fields within it have their own say."""


@record
class ActionEntry(Record):
    """An action that can be declared."""

    kind: str
    """Its name in routes."""
    title: str
    """What it is called."""
    description: str
    """What it does, in English."""
    about: str
    """The same, in the language asked for."""
    fields: list[FieldEntry]
    """Its fields, in the language asked for."""
    timing: Timing
    """When it may be taken where turns are kept."""
    rolls: list[KeyEntry]
    """The rolls that dice and GM modifiers can be given for."""
    prompts: list[KeyEntry]
    """The prompts that answers can be given for."""
    example: ExampleRequest
    """A request for it."""


@record
class ActionCatalogue(Record):
    """The actions of a ruleset."""

    actions: list[ActionEntry]
    """Every action, by kind."""


@record
class RuleExample(Record):
    """A request that shows a rule at work. For a switch, turning it off changes the result."""

    kind: str
    """The action."""
    request: ExampleRequest
    """The request."""


@record
class RuleEntry(Record):
    """A rule that modifiers, steps and errors may name."""

    id: str
    """Its stable id."""
    title: str
    """What it is called."""
    origin: Origin
    """Where it comes from."""
    page: str | None
    """The page reference, where one is known."""
    verified: bool
    """False for a book number that was only recalled, and for a default of ours."""
    switch: bool
    """Whether a request can turn it on and off."""
    on: bool
    """Whether it is in force under the rules asked for."""
    setting: str | None
    """The setting that replaces its number."""
    example: RuleExample | None
    """For a house rule, a request that shows it."""
    takes_figure: bool
    """Whether it gives lines, so that a custom rule can give it another figure."""
    overridden_by: list[str]
    """The ids of the custom rules that do, under the rules asked for."""
    does: str | None
    """For a custom rule, what it does."""


@record
class SettingEntry(Record):
    """A default of ours that a request can replace."""

    id: str
    """Its name in `rules.settings`."""
    title: str
    """What it is called."""
    description: str
    """What it does, in English."""
    origin: Origin
    """`ASSUMED`, or `GM` once it is replaced."""
    rule: str
    """The id of the rule that reads it."""
    default: SettingValue
    """Our value."""
    value: SettingValue
    """Its value under the rules asked for."""


@record
class EffectAddition(Record):
    """One modifier of an effect."""

    roll: str
    """The name or tag of the rolls that it modifies."""
    value: int
    """What it adds at any level."""
    each_level: int
    """What it adds for each level."""
    on_sheet: bool
    """Whether a sheet's numbers hold it already, so that it is not added for a trait."""


@record
class EffectEntry(Record):
    """Something that a combatant can bear."""

    id: str
    """Its id in `effects`."""
    trait: str | None
    """Its name in `traits`, if it is a trait."""
    title: str
    """What it is called."""
    rule: str
    """The id of its rule."""
    page: str | None
    """The page reference, where one is known."""
    verified: bool
    """False if its numbers were only recalled."""
    modifiers: list[EffectAddition]
    """What it adds to rolls."""
    does: str | None
    """What else it does."""
    includes: list[str]
    """The ids of the effects that come with it."""
    least_level: int
    """The lowest level that it can have."""
    most_level: int
    """The highest. One with no levels has 1."""
    sources: list[str]
    """What a trait's `sources` may hold."""
    needs_source: bool
    """Whether it must name at least one of them."""


@record
class TagEntry(Record):
    """What some rolls answer to, besides their names."""

    name: str
    """What a modifier gives as its `roll`."""
    title: str
    """Which rolls."""
    effects_only: bool
    """Whether only an effect can modify it, and not a request's `modifiers`."""


@record
class RuleCatalogue(Record):
    """The rules and settings of a ruleset."""

    rules: list[RuleEntry]
    """Every rule, by id."""
    settings: list[SettingEntry]
    """Every setting."""
    effects: list[EffectEntry]
    """Every trait and effect, by id."""
    tags: list[TagEntry]
    """Every tag of rolls. A skill's name is one too."""
    in_force: RulesUsed
    """The rules that were asked for."""


def list_actions(ruleset: Ruleset[Any, Any], voice: Voice) -> ActionCatalogue:
    return ActionCatalogue(
        actions=[_action(ruleset.actions[id], voice) for id in sorted(ruleset.actions)]
    )


def list_rules(ruleset: Ruleset[Any, Any], book: Rulebook[Any], voice: Voice) -> RuleCatalogue:
    rules = ruleset.rules | (book.custom.rules if book.custom else {})
    given = book.custom.given if book.custom else ()
    does = {one.id: say(what_it_does(ruleset, one), voice) for one in given}
    with_lines = ruleset.line_kinds()
    readers = {rule.setting: rule for rule in reversed(ruleset.rules.values())}
    defaults = ruleset.settings().model_dump(mode="json")
    values = book.settings.model_dump(mode="json")
    docs = field_docs(ruleset.settings)
    settings = [
        SettingEntry(
            id=camel(name),
            title=readers[name].title.say(voice),
            description=english(docs[name]),
            origin=book.origin(readers[name]),
            rule=readers[name].id,
            default=defaults[camel(name)],
            value=values[camel(name)],
        )
        for name in ruleset.settings.model_fields
    ]
    return RuleCatalogue(
        rules=[
            _rule(rule, book, voice, does.get(id), has_lines=rule in with_lines)
            for id, rule in sorted(rules.items())
        ],
        settings=settings,
        effects=[
            _effect(kind, voice, does.get(id)) for id, kind in sorted(book.effects.kinds.items())
        ],
        tags=[
            TagEntry(name=name, title=say(tag.title, voice), effects_only=tag.asked_for)
            for name, tag in sorted(book.effects.tags.items())
        ],
        in_force=rules_used(book),
    )


def _action(kind: ActionKind, voice: Voice) -> ActionEntry:
    rolls, prompts = (
        [
            KeyEntry(name=key.name, label=key.label.say(voice), by_combatant=key.shared)
            for key in keys
        ]
        for keys in (kind.rolls.values(), kind.questions.values())
    )
    return ActionEntry(
        kind=kind.id,
        title=kind.title.say(voice),
        description=kind.description,
        about=_spoken(voice, kind.description, russian(kind.action.__doc__)),
        fields=[
            _field(kind, name, doc, voice)
            for name, doc in field_docs(kind.action).items()
            if name in kind.action.model_fields
        ],
        timing=kind.timing,
        rolls=rolls,
        prompts=prompts,
        example=kind.example,
    )


def _spoken(voice: Voice, en: str, ru: str | None) -> str:
    return ru if ru and voice.lang == "ru" else en


def _field(kind: ActionKind, name: str, doc: str, voice: Voice) -> FieldEntry:
    plain, (label, description) = name.replace("_", " ").capitalize(), russian_of_field(doc)
    for_players = kind.timing is not Timing.GM_ONLY
    return FieldEntry(
        name=camel(name),
        label=_spoken(voice, plain, label),
        description=_spoken(voice, english(doc), description),
        given_by=given_by(name, kind.action.model_fields[name]) if for_players else GivenBy.GM,
    )


def _effect(kind: EffectKind, voice: Voice, does: str | None) -> EffectEntry:
    return EffectEntry(
        id=kind.id,
        trait=kind.trait,
        title=kind.title.say(voice),
        rule=kind.rule.id,
        page=kind.rule.page,
        verified=kind.rule.verified,
        modifiers=[
            EffectAddition(roll=a.to, value=a.value, each_level=a.each_level, on_sheet=a.on_sheet)
            for a in kind.adds
        ],
        does=kind.does.say(voice) if kind.does else does,
        includes=[other.id for other in kind.includes],
        least_level=kind.levels[0],
        most_level=kind.levels[-1],
        sources=sorted(map(str, kind.sources)),
        needs_source=kind.needs_source,
    )


def _rule(
    rule: Rule, book: Rulebook[Any], voice: Voice, does: str | None, *, has_lines: bool
) -> RuleEntry:
    example = rule.example
    return RuleEntry(
        id=rule.id,
        title=rule.title.say(voice),
        origin=book.origin(rule),
        page=rule.page,
        verified=rule.verified,
        switch=rule.switch,
        on=book.has(rule),
        setting=camel(rule.setting) if rule.setting else None,
        example=RuleExample(kind=example.kind, request=example.request) if example else None,
        takes_figure=has_lines,
        overridden_by=[figure.rule.id for figure in book.figures.get(rule, ())],
        does=does,
    )
