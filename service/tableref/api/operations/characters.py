"""Importing a character file."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import StringConstraints

from tableref.api.caller import Call
from tableref.api.operation import Operation
from tableref.api.operations.choice import Wording
from tableref.core.model import Id
from tableref.sheets import MOST_FILE_BYTES, CharacterImport, import_character


class ImportQuery(Wording):
    """How to import a character."""

    id: Id | None = None
    """The id to give the combatant. Without one, it is made from the name."""
    actor: Annotated[str, StringConstraints(min_length=1, max_length=200)] | None = None
    """Which one to read of a list of Game Aid actors: its name, its id, or its number from 1."""


class ImportTextQuery(ImportQuery):
    """A character file, and how to import it."""

    file: Annotated[str, StringConstraints(max_length=MOST_FILE_BYTES)]
    """The text of the file."""


def character_operations() -> Iterator[Operation]:
    async def run(call: Call) -> CharacterImport:
        query = call.arguments
        file = query.file if call.request is None else call.request
        return await call.caller.heavy(import_character, file, query.lang, query.id, query.actor)

    importing = partial(
        Operation,
        name="gurpsCharacterImport",
        method="POST",
        path="/v1/gurps/characters/import",
        description="Turn a GCS sheet, a Foundry GURPS Game Aid actor or a GCA 5 save into a"
        " combatant. The format is told from the content.",
        tag="gurps",
        answer=CharacterImport,
        run=run,
        cost=5,
    )
    yield importing(arguments=ImportQuery, file_bytes=MOST_FILE_BYTES, in_graphql=False)
    yield importing(arguments=ImportTextQuery, in_rest=False)
