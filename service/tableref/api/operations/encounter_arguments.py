"""The arguments of the operations on an encounter."""

from typing import Annotated

from pydantic import StringConstraints

from tableref.api.headers import in_header
from tableref.core.model import Flag, Id, Model, Whole
from tableref.encounters.history import PAGE
from tableref.encounters.requests import Guarded, Version, Worded

Short = Annotated[str, StringConstraints(min_length=1, max_length=255)]


class Addressed(Model):
    """Which encounter."""

    id: Id
    """The encounter's id."""
    token: Annotated[Short | None, in_header("Authorization")] = None
    """The GM's token or a player's, in place of the header `Authorization: Bearer TOKEN`."""


class Changing(Addressed):
    """Which encounter to change."""

    idempotency_key: Annotated[Short | None, in_header("Idempotency-Key")] = None
    """Any text that is new for each change. Sent again, the change is not repeated, and its first
    answer is given."""


class Beginning(Model):
    """How to tell a resent request for a new encounter."""

    # In `idempotency_key`, GraphQL would put a hash of the header, which hides quotes and length.
    idempotency_key_: Annotated[Short | None, in_header("Idempotency-Key")] = None
    """Random text, such as a UUID. If the same client sends it again with the same request, no
    second encounter is made, and the first answer is given. Keep it as secret as a token."""


class Importing(Beginning, Worded):
    """How to answer an import."""


class Reading(Addressed, Worded):
    """Which encounter, in which language."""


class Removing(Changing, Guarded, Worded):
    """Which encounter to take something from."""


class OfCombatant(Model):
    combatant_id: Id
    """The combatant's id."""


class OfPlayer(Model):
    player_id: Id
    """The player's id."""


class ReadingCombatant(OfCombatant, Reading):
    """Which combatant to ask about."""


class ChangingCombatant(OfCombatant, Changing):
    """Which combatant to change."""


class RemovingCombatant(OfCombatant, Removing):
    """Which combatant to remove."""


class ChangingPlayer(OfPlayer, Changing):
    """Which player to change."""


class RemovingPlayer(OfPlayer, Removing):
    """Whose token to revoke."""


class Paging(Reading):
    """Which part of a log."""

    after: Version = 0
    """Give the entries after this version."""
    limit: Annotated[int, Whole(1, PAGE)] = 50
    """The most entries to give. A page of very large ones has fewer."""


class Following(Reading):
    """Which encounter to follow, and from where."""

    token: Annotated[Short | None, in_header("Authorization", or_query=True)] = None
    """The GM's token or a player's, in place of the header `Authorization: Bearer TOKEN`."""
    after: Annotated[Version | None, in_header("Last-Event-ID", or_query=True)] = None
    """The last version that the caller has. Without it, only changes from now on are sent."""
    stamp: Annotated[str, StringConstraints(pattern="^[0-9a-f]+$", max_length=64)] | None = None
    """The `stamp` that came with that version. If the store has lost the version since, the stream
    ends with `CONFLICT`, and the encounter must be read again."""


class Exporting(Reading):
    """Which encounter to export."""

    log: Flag = True
    """Whether to keep the history. Without it, an import starts again at version 1."""
