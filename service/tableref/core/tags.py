"""Tags: what a roll answers to besides its name, such as `dodge`, `ht` or a skill."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tableref.core.notation import folded
from tableref.core.text import Words


@dataclass(frozen=True, slots=True)
class Tag:
    """Rolls carry it, unless it is `asked_for`: then a rule fetches its lines from a bearer, to
    count them at a place of its own or toward someone else's roll."""

    name: str
    title: Words
    asked_for: bool = False


@lru_cache(maxsize=4096)
def skill_tags(skill: str) -> tuple[str, ...]:
    """`Guns/TL8 (Rifle)` answers to that, to `Guns (Rifle)` and to `Guns`."""
    whole = folded(skill)
    any_tech_level = re.sub(r"/tl\S*", "", whole)
    return tuple(dict.fromkeys((whole, any_tech_level, any_tech_level.partition(" (")[0])))


def is_a_skill(name: str, skills: Iterable[str]) -> bool:
    return any(folded(name) in skill_tags(skill) for skill in skills)
