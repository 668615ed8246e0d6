"""The fields of actions that are the GM's to fill in: they stand in for dice, for a GM modifier,
or for what a sheet says. Fields go by name, in whichever action they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from tableref.core.model import Model, camel
from tableref.core.skill import SkillOrLevel

DICE = frozenset({"reaction", "reaction_total"})
MODIFIERS = frozenset(
    {"apparent_strength", "cover_penalty", "fit", "npc_skill", "reaction_modifier", "speed_bonus"}
)
BONUSES = frozenset({"modifier"})
"""Some actions cannot do without one, so a player may give 0 or a penalty."""
LEVELS = frozenset({"level"})
"""Plain numbers that replace a skill on the sheet, as a `SkillOrLevel` may."""
BARE_TESTS = frozenset({"act", "after-battle", "check", "contest", "technique-level"})
"""Kinds in which the actor's own level decides nothing about anyone else's state."""
ALSO_ACTING = frozenset({"helper", "next"})
"""Combatants who do something in an action, besides its actor."""
OTHERS_SKILLS = {"npc_skill": "target", "opponent_skill": "opponent"}
"""Each skill that is not the actor's, with the field that says whose it is."""


@dataclass(frozen=True, slots=True)
class Stated:
    """A field that a caller has set to something other than its default."""

    name: str
    value: object
    path: str
    whose: str | None
    """If it is one of `OTHERS_SKILLS`, the combatant who has it."""

    def is_modifier(self, kind: str) -> bool:
        if self.name in BONUSES:
            return isinstance(self.value, int) and self.value > 0
        if self.name in MODIFIERS:
            return True
        return self.is_level and (self.whose is not None or kind not in BARE_TESTS)

    @property
    def is_level(self) -> bool:
        if isinstance(self.value, SkillOrLevel):
            return self.value.level is not None
        return self.name in LEVELS


def stated(model: Model, path: str = "action") -> Iterator[Stated]:
    values, fields = vars(model), type(model).model_fields
    for name in sorted(model.model_fields_set):
        value, place = values[name], f"{path}.{camel(name)}"
        if isinstance(value, Model):
            yield from stated(value, place)
        elif isinstance(value, tuple):
            for index, item in enumerate(value):
                if isinstance(item, Model):
                    yield from stated(item, f"{place}[{index}]")
        elif value != fields[name].default:
            yield Stated(name, value, place, values.get(OTHERS_SKILLS.get(name, "")))
