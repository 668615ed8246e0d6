"""Who may give a field of an action in an encounter. Each field says so in its type, as in
`speed_bonus: GmOnly[Bonus]`. One that does not is the GM's alone. `Limit` in `claims.py` marks
what an encounter tracks."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated, TypeVar

from pydantic import GetJsonSchemaHandler
from pydantic.fields import FieldInfo
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from tableref.core.model import Choice

T = TypeVar("T")


class GivenBy(Choice):
    """Who may give a field, besides the GM: any player; the player of the combatant that it names;
    a player who may give dice; one who may give modifiers; the same, though anyone may give 0 or a
    penalty; the same, though anyone may name a skill; the same, though anyone may state what gains
    nothing on what the encounter tracks; or nobody."""

    ANYONE = auto()
    ITS_PLAYER = auto()
    DICE = auto()
    MODIFIERS = auto()
    MODIFIERS_IF_A_BONUS = auto()
    MODIFIERS_IF_A_LEVEL = auto()
    MODIFIERS_IF_A_GAIN = auto()
    GM = auto()


@dataclass(frozen=True, slots=True)
class GivenByMark:
    """Pydantic would take a bare `Choice` in an annotation for the field's own schema."""

    given_by: GivenBy

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        """Forms are made from the schema, which also reaches the fields within a field."""
        described = handler(schema)
        if self.given_by is GivenBy.ANYONE:
            return described
        return described | {"x-given-by": self.given_by.value}


Anyone = Annotated[T, GivenByMark(GivenBy.ANYONE)]
OwnCombatant = Annotated[T, GivenByMark(GivenBy.ITS_PLAYER)]
"""A combatant who does something in the action."""
GmDice = Annotated[T, GivenByMark(GivenBy.DICE)]
"""It stands in for a roll."""
GmOnly = Annotated[T, GivenByMark(GivenBy.MODIFIERS)]
"""It stands in for a GM's modifier, so a player needs leave to give those."""
GmBonus = Annotated[T, GivenByMark(GivenBy.MODIFIERS_IF_A_BONUS)]
GmLevel = Annotated[T, GivenByMark(GivenBy.MODIFIERS_IF_A_LEVEL)]
"""A skill, for which a plain number would replace what the sheet says."""


@dataclass(frozen=True, slots=True)
class SkillOf:
    """Marks a skill that is not the actor's, with the field that says whose it is."""

    field: str


def given_by(name: str, field: FieldInfo) -> GivenBy:
    unmarked = GivenBy.ITS_PLAYER if name == "actor" else GivenBy.GM
    return next(
        (mark.given_by for mark in field.metadata if isinstance(mark, GivenByMark)), unmarked
    )
