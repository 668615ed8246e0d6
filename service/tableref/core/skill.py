"""A skill as an action or a weapon refers to it."""

import re
from dataclasses import dataclass
from typing import Self

from tableref.core.notation import Notation
from tableref.core.text import Text


@dataclass(frozen=True, slots=True)
class SkillOrLevel(Notation):
    """A level (`12`), or the name of one of the combatant's skills or attributes (`"Stealth"`).
    Letter case does not matter."""

    level: int | None = None
    name: str | None = None

    accepted = Text(
        "a whole number from -999 to 999, or the name of a skill",
        "целое число от −999 до 999 или название навыка",
    )

    @classmethod
    def read(cls, text: str) -> Self | None:
        if re.fullmatch(r"[+-]?[0-9]{1,3}", text):
            return cls(level=int(text))
        named = re.search(r"[^\W\d]", text) and text.isprintable()
        return cls(name=text) if named else None

    def __str__(self) -> str:
        return self.name or str(self.level)

    def written(self) -> str | int:
        return str(self) if self.level is None else self.level
