"""The fields that an action states, each with who may give it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tableref.core.claims import Limit
from tableref.core.given_by import GivenBy, SkillOf, given_by
from tableref.core.model import Model, camel
from tableref.core.skill import SkillOrLevel


@dataclass(frozen=True, slots=True)
class Stated:
    """A field that a caller has set to something other than its default."""

    given_by: GivenBy
    value: object
    path: str
    whose: str | None
    """For a skill that is not the actor's, the id of whoever has it."""
    part: Model
    """What it is a field of."""
    limit: Limit | None

    def is_modifier(self, *, any_own_level: bool) -> bool:
        if self.given_by is GivenBy.MODIFIERS_IF_A_BONUS:
            return isinstance(self.value, int) and self.value > 0
        if self.given_by is GivenBy.MODIFIERS_IF_A_LEVEL:
            is_a_name = isinstance(self.value, SkillOrLevel) and self.value.level is None
            return not is_a_name and (self.whose is not None or not any_own_level)
        return self.given_by is GivenBy.MODIFIERS and self.limit is None


def stated_in(model: Model, path: str = "action") -> Iterator[Stated]:
    values, fields = vars(model), type(model).model_fields
    for name in sorted(model.model_fields_set):
        value, field, place = values[name], fields[name], f"{path}.{camel(name)}"
        if value == field.default:
            continue
        owners = (values[mark.field] for mark in field.metadata if isinstance(mark, SkillOf))
        limit = next((mark for mark in field.metadata if isinstance(mark, Limit)), None)
        yield Stated(given_by(name, field), value, place, next(owners, None), model, limit)
        if isinstance(value, Model):
            yield from stated_in(value, place)
        elif isinstance(value, tuple):
            for index, item in enumerate(value):
                if isinstance(item, Model):
                    yield from stated_in(item, f"{place}[{index}]")
