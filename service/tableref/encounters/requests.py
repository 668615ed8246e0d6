"""What callers send to an encounter. `typed` gives a request one ruleset's types."""

from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, StringConstraints, WithJsonSchema, create_model

from tableref.core.action import ActionKind
from tableref.core.model import MOST_COMBATANTS, Flag, Id, Model, Name, Whole, at_most
from tableref.core.request import Answer, Declaration, GivenRoll, GmModifier, LuckUse, Prompts
from tableref.core.ruleset import Ruleset
from tableref.core.schemas import DESCRIBED_ONLY
from tableref.core.text import Lang
from tableref.encounters.limits import MOST_FILE_BYTES

M = TypeVar("M", bound=Model)

Version = Annotated[int, Whole(0, 2**31 - 1)]
Ids = Annotated[tuple[Id, ...], at_most(MOST_COMBATANTS)]
Seed = Annotated[str, StringConstraints(max_length=200)]


class Worded(Model):
    lang: Lang = "en"
    """The language of labels, summaries and errors: `en` or `ru`."""


class Guarded(Model):
    expected_version: Version | None = None
    """Go ahead only if the encounter is at this version. Without it, the newest is used."""


class CreateEncounterRequest(Worded):
    """A new encounter."""

    ruleset: Any
    """The id of the ruleset to play by."""
    name: Name | None = None
    """What to call it."""
    combatants: Any = ()
    """Who is there."""
    hidden: Ids = ()
    """The ids of the combatants whose statistics players are not shown."""
    rules: Any = None
    """The house rules and settings to play by."""
    prompts: Prompts = Prompts.AUTO
    """Whether the GM is asked to choose for combatants that have no player."""
    seed: Seed | None = None
    """Makes the dice repeatable. A player who guesses it can foresee them, so leave it out
    for real play."""


class ConfigureEncounterRequest(Guarded, Worded):
    """Changes to an encounter's own settings. What is left out stays as it is."""

    name: Name | None = None
    """What to call it."""
    rules: Any = None
    """The house rules and settings to play by, in place of all the present ones."""
    prompts: Prompts | None = None
    """Whether the GM is asked to choose for combatants that have no player."""


class AddCombatantRequest(Guarded, Worded):
    """A combatant who joins."""

    combatant: Any
    """The combatant, with an id that is not in use."""
    hidden: Flag = False
    """Whether to keep their statistics from players."""


class EditCombatantRequest(Guarded, Worded):
    """Changes to a combatant. What is left out stays as it is."""

    combatant: Any = None
    """The fields to set. A list or an object replaces the present one whole."""
    reset: Annotated[tuple[Id, ...], at_most(200)] = ()
    """The names of fields to put back to their defaults."""
    replace: Flag = False
    """Whether every field that is not given goes back to its default."""
    hidden: Flag | None = None
    """Whether to keep their statistics from players."""


class EncounterDeclaration(Guarded, Declaration):
    prompts: Prompts | None = None  # type: ignore[assignment]
    """`ASK` pauses for every combatant's choices, and `AUTO` for none but those of another
    player. Without it, the encounter's and the players' own settings hold.
    ru: Вопросы | `ASK` останавливает действие на выборе любого участника, `AUTO` — только на выборе
    другого игрока. По умолчанию действуют настройки сцены и игроков."""
    override: Flag = False
    """For the GM: act although it is another combatant's turn.
    ru: Вне очерёдности | Для ведущего: действовать, хотя ход чужой."""


class AnswerPromptRequest(Guarded, Worded, Answer):
    """The answer to the prompt that an encounter awaits."""

    rolls: Annotated[tuple[GivenRoll, ...], at_most(100)] = ()
    """Dice from the table, for rolls that are yet to be made."""
    modifiers: Annotated[tuple[GmModifier, ...], at_most(100)] = ()
    """The GM's own modifiers, on rolls that are yet to be made."""
    luck: Annotated[tuple[LuckUse, ...], at_most(20)] = ()
    """Luck to spend on a roll to come, or on one that was made, such as the attack that hit."""


class UndoRequest(Guarded, Worded):
    """How far to go back."""

    to_version: Annotated[int, Whole(1, 2**31 - 1)] | None = None
    """Any earlier version, even one that was undone. Without it, one step is undone."""


class AddPlayerRequest(Guarded, Worded):
    """A player to issue a token to."""

    combatants: Ids = ()
    """The ids of the combatants that they play. With none, they only watch."""
    name: Name | None = None
    """What the log calls them."""
    prompts: Prompts = Prompts.ASK
    """Whether they are asked to choose for their combatants."""
    may_give_dice: Flag = False
    """Whether they may send dice that were rolled at the table."""
    may_give_modifiers: Flag = False
    """Whether they may send GM modifiers."""


class EditPlayerRequest(Guarded, Worded):
    """Changes to a player. What is left out stays as it is. A player may set their own
    `prompts`; the rest is the GM's."""

    combatants: Ids | None = None
    """The ids of the combatants that they play."""
    name: Name | None = None
    """What the log calls them."""
    prompts: Prompts | None = None
    """Whether they are asked to choose for their combatants."""
    may_give_dice: Flag | None = None
    """Whether they may send dice that were rolled at the table."""
    may_give_modifiers: Flag | None = None
    """Whether they may send GM modifiers."""


class ImportEncounterRequest(Worded):
    """An encounter to bring back from a file."""

    file: Annotated[str, StringConstraints(max_length=MOST_FILE_BYTES)]
    """The JSON text of an export."""


def typed(base: type[M], ruleset: Ruleset[Any, Any]) -> type[M]:
    combatant: Any = ruleset.combatant
    rules: Any = ruleset.rules_model
    # GraphQL's field names say which ruleset is meant, so there it is implied.
    own_id = WithJsonSchema({"type": "string", "enum": [ruleset.id], "x-implied": ruleset.id})
    fields: dict[str, Any] = {
        "ruleset": Annotated[Literal[ruleset.id], own_id],
        "combatants": (Annotated[tuple[combatant, ...], at_most(MOST_COMBATANTS)], ()),
        "combatant": combatant,
        "rules": (rules | None, None),
    }
    if issubclass(base, EditCombatantRequest):
        # Some fields may make sense only beside the stored ones, so they are checked together.
        some: Any = create_model(
            f"{ruleset.id.capitalize()}CombatantChanges",
            __base__=combatant,
            __doc__="Some of a combatant's fields.",
            __module__=__name__,
            id=(Id | None, Field(default=None)),
        )
        fields["combatant"] = (Annotated[some, DESCRIBED_ONLY] | None, None)
    return create_model(
        ruleset.id.capitalize() + base.__name__,
        __base__=base,
        __doc__=base.__doc__,
        __module__=__name__,
        **{name: field for name, field in fields.items() if name in base.model_fields},
    )


@cache
def declaration_of(kind: ActionKind) -> type[EncounterDeclaration]:
    return create_model(
        f"{in_encounter(kind)}Request",
        __base__=EncounterDeclaration,
        __doc__=f"The action `{kind.id}`, declared in an encounter.",
        __module__=__name__,
        action=kind.action,
    )


def in_encounter(kind: ActionKind) -> str:
    """As the types of an action in an encounter begin: `GurpsEncounterShoot`."""
    length = len(kind.ruleset.id)
    return f"{kind.name[:length]}Encounter{kind.name[length:]}"
