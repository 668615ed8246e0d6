"""What an encounter answers with. These only describe it: `views` writes the JSON itself, so
that what a step has not touched is not encoded again."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field

from tableref.core.action import ActionKind
from tableref.core.docstrings import field_docs
from tableref.core.record import Record, Secret, derived, record
from tableref.core.request import Prompts
from tableref.core.resolution import Prompt, Resolution, Roll, Status, Step
from tableref.core.ruleset import Ruleset
from tableref.encounters.log import EntryType
from tableref.encounters.player_record import Player
from tableref.encounters.requests import in_encounter

Moment = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


@record
class Versioned(Record):
    version: int
    """The encounter's version. It rises with every change, an undo included."""
    expires_at: Moment
    """When the encounter will be deleted, unless it is changed before then."""


@record
class PlayerChange(Player):
    """A player, after a change."""

    version: int
    """The version that the change made."""
    expires_at: Moment
    """When the encounter will be deleted, unless it is changed before then."""


@record
class IssuedPlayer(PlayerChange):
    """A new player, with their token."""

    token: str
    """The player's bearer token. Only its hash is kept, so it cannot be shown again."""


@record
class PlayerToken(Record):
    """A new token for a player of an imported encounter."""

    player: str
    """The player's id."""
    token: str
    """The player's bearer token."""


@record
class EncounterInfo(Versioned):
    """An encounter, without anything that depends on its ruleset."""

    id: str
    """The encounter's id. It cannot be guessed."""
    ruleset: str
    """The id of its ruleset."""
    name: str | None
    """What it is called."""
    hidden: list[str]
    """The ids of the combatants whose statistics are kept from players who do not play them."""
    turn: str | None
    """The id of the combatant whose turn it is, while turns are kept."""
    prompt: Prompt | None
    """The choice that a paused action awaits."""
    paused_action: str | None
    """The kind of that action."""
    prompts: Prompts
    """Whether the GM is asked to choose for combatants that have no player."""
    players: list[Player]
    """Everyone who has a token, apart from the GM."""
    you: str | None
    """The id of the player whose token was sent. Null for the GM."""
    can_undo: bool
    """Whether there is a step to undo."""
    seed: Secret[str]
    """What each action's seed is made from, with the version."""


@record
class Encounter(EncounterInfo):
    """An encounter as it stands."""

    combatants: Any
    """Everyone in it. To a player, a hidden combatant has only an id and a name."""
    rules: Any
    """The house rules and settings in force."""


@record
class NewEncounter(Encounter):
    """A new encounter, with its tokens. Only their hashes are kept, so save them now."""

    gm_token: str
    """The GM's bearer token."""
    player_tokens: list[PlayerToken]
    """New tokens for the players of an imported encounter."""


@record
class Deleted(Record):
    """An encounter that is no more."""

    id: str
    """The id that it had."""


@record
class Exported(Versioned):
    """An encounter as a file."""

    file: str
    """JSON text, for an import. It holds the seed and hidden combatants, but no token."""


@record
class LegalAction(Record):
    """A kind of action that a combatant may declare."""

    kind: str
    """The action's kind, such as `shoot`."""
    title: str
    """Its name."""


@record
class BarredAction(LegalAction):
    """A kind of action that a combatant may not declare now."""

    rule: str | None
    """The id of the rule that forbids it."""
    reason: str
    """Why not."""


@record
class LegalActions(Versioned):
    """What a combatant can do now. A legal kind may still be refused for its target or weapon."""

    combatant: str
    """The combatant's id."""
    turn: str | None
    """The id of the combatant whose turn it is, while turns are kept."""
    actions: list[LegalAction]
    """The kinds that are open to them."""
    barred: list[BarredAction]
    """The other kinds that have an actor."""


@record
class LogEntry(Versioned):
    """One change to an encounter."""

    type: EntryType
    """What sort of change it was."""
    at: Moment
    """When it was made."""
    by: str | None
    """The id of the player who made it. Null for the GM."""
    summary: str
    """A sentence fit for a chat log."""
    kind: str | None
    """The kind of the action, if it is about one."""
    status: Status | None
    """Whether that action was over, or paused at a prompt."""
    outcome: Any
    """What came of the action."""
    rolls: list[Roll]
    """The action's rolls so far, those before a pause included."""
    steps: list[Step]
    """What the rules made of them."""
    events: Any
    """The action's changes to combatants."""
    prompt: Prompt | None
    """The choice that the action paused at."""
    seed: Secret[str | None]
    """The action's seed."""
    combatants: Any
    """Each combatant that was added or changed, whole, as they became."""
    removed: list[str]
    """The ids of the combatants that left."""
    order: list[str] | None
    """The ids of all the combatants, if any joined, left, or were hidden or revealed."""
    hidden: list[str] | None
    """The ids of the hidden ones, whenever `order` is given."""
    rules: Any
    """The house rules and settings, if the encounter's settings changed."""
    players: list[Player] | None
    """All the players, if any changed."""
    turn: str | None
    """The id of the combatant whose turn it then was."""


@record
class LogPage(Versioned):
    """Some of an encounter's log."""

    entries: Any
    """The entries, oldest first."""
    next: int | None
    """What to send as `after` for the next page. Null on the last."""


@dataclass(frozen=True)
class Answers:
    """The answers that depend on the ruleset."""

    encounter: type[Encounter]
    new: type[NewEncounter]
    entry: type[LogEntry]
    page: type[LogPage]
    resumed: type[Resolution]


_RULED = {"kind": str, "version": int, "expires_at": Moment, "turn": str | None}
_DOCS = field_docs(EncounterInfo) | {"kind": "The kind of the action."}
_RULED_DOCS = {name: _DOCS[name] for name in _RULED} | {
    "combatants": "Everyone as they are now. To a player, a hidden one has only an id and a name."
}


@cache
def answers_of(ruleset: Ruleset[Any, Any]) -> Answers:
    prefix = ruleset.id.capitalize()
    combatant: Any = ruleset.combatant
    event: Any = ruleset.event
    rules: Any = ruleset.rules_model
    outcomes: Any = reduce(or_, (kind.outcome for _, kind in sorted(ruleset.actions.items())))
    outcome = Annotated[outcomes | None, Field(json_schema_extra={"x-outcome-of": ruleset.id})]
    state = {"combatants": list[combatant], "rules": rules}
    ruling = {"outcome": outcome, "events": list[event], "combatants": list[combatant]}
    entry: Any = derived(f"{prefix}LogEntry", LogEntry, ruling | {"rules": rules | None})
    return Answers(
        encounter=derived(f"{prefix}Encounter", Encounter, state),
        new=derived(f"{prefix}NewEncounter", NewEncounter, state),
        entry=entry,
        page=derived(f"{prefix}LogPage", LogPage, {"entries": list[entry]}),
        resumed=derived(f"{prefix}ResumedResolution", Resolution, ruling | _RULED, _RULED_DOCS),
    )


def resolution_of(kind: ActionKind) -> type[Resolution]:
    return derived(f"{in_encounter(kind)}Resolution", kind.resolution, _RULED, _RULED_DOCS)


def odds_of(kind: ActionKind) -> type[Record]:
    fields = {"version": int, "expires_at": Moment}
    return derived(f"{in_encounter(kind)}Odds", kind.odds.type, fields, field_docs(Versioned))
