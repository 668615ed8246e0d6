"""Which skill a weapon is used with, out of those that its sheet says it can be."""

from collections.abc import Iterable
from typing import NamedTuple

from tableref.core.notation import folded
from tableref.rulesets.gurps.state.skill_names import covers, english_name, read_skill_name
from tableref.sheets.draft import Draft, Mode, SkillRow
from tableref.sheets.values import whole

_UNARMED = ("Boxing", "Brawling", "Karate")
_UNSKILLED = {
    skill: penalty
    for penalty, skills in {
        0: "Brawling",
        -3: "Throwing",
        -4: "Beam Weapons, Crossbow, Gunner, Guns, Innate Attack, Knife, Liquid Projector, Shield,"
        " Thrown Weapon",
        -5: "Axe/Mace, Bow, Broadsword, Cloak, Lance, Polearm, Rapier, Saber, Shortsword,"
        " Smallsword, Spear, Staff, Two-Handed Axe/Mace, Two-Handed Sword, Whip",
        -6: "Blowpipe, Flail, Kusari, Sling, Two-Handed Flail",
    }.items()
    for skill in skills.split(", ")
}
"""Defaults from DX, for a sheet that lists only the skill."""
_MOST_CHOICES = 30
_MOST_SKILLS = 300


class SkillChoice(NamedTuple):
    """A skill, or `DX`, that a weapon can be used with at a modifier."""

    name: str
    modifier: int = 0


class UsedWith(NamedTuple):
    name: str = ""
    row: SkillRow | None = None
    """The sheet's own entry, if the skill has been learned."""


class SheetSkills:
    def __init__(self, draft: Draft) -> None:
        self._dx = whole(draft.scores.get("dx")) or 0
        self._by_base: dict[str, list[SkillRow]] = {}
        for row in draft.skills[:_MOST_SKILLS]:
            self._by_base.setdefault(_base(row.name), []).append(row)

    def used_with(self, listed: Iterable[SkillChoice], natural: bool) -> UsedWith:
        """A sword that is swung by default from another skill is still a sword. A blow is a
        Karate blow only if Karate gives the best level."""
        choices = [one for one in list(listed)[:_MOST_CHOICES] if one.name[-1:] not in ("", "!")]
        skills = [one for one in choices if one.name != "DX"]
        unarmed = any(read_skill_name(one.name).base in _UNARMED for one in skills)
        if not unarmed:
            least_penalty = max((one.modifier for one in skills), default=0)
            skills = [one for one in skills if one.modifier == least_penalty]
        learned = [
            ((whole(row.level) or 0) + one.modifier, row)
            for one in skills
            for row in self._by_base.get(_base(one.name), ())[:_MOST_CHOICES]
            if covers(one.name, row.name)
        ]
        if unarmed:
            by_dx = max((self._dx + one.modifier for one in choices if one.name == "DX"), default=0)
            learned = [(level, row) for level, row in learned if level >= by_dx]
        if learned:
            return self._behind(max(learned, key=lambda pair: pair[0])[1])
        if natural or not skills:
            return UsedWith()
        if unarmed:
            return UsedWith("Brawling")
        first = skills[0].name
        specialties = {one.name for one in skills if _base(one.name) == _base(first)}
        return UsedWith(first if len(specialties) == 1 else read_skill_name(first).base)

    def pass_on_load(self, technique: SkillRow, parent: str) -> None:
        """A technique holds the load that its skill does, and an attack with it counts that."""
        if english_name(parent) in ("Judo", "Karate"):
            for row in self._by_base.get(_base(parent), ())[:1]:
                technique.counted = row.counted

    def _behind(self, row: SkillRow) -> UsedWith:
        """A technique such as `Kicking (Karate)` stands for its skill."""
        parent = read_skill_name(row.name).specialty or ""
        if parent not in _UNARMED:
            return UsedWith(row.name, row)
        return UsedWith(parent, next(iter(self._by_base.get(folded(parent), ())), None))


def default_level(mode: Mode, draft: Draft) -> tuple[int, str] | None:
    """For a mode with no level, the best of those that its sheet allows, and what it goes by."""
    known = [(row.name, whole(row.level)) for row in draft.skills[:_MOST_SKILLS]]
    known.append(("DX", whole(draft.scores.get("dx"))))
    own = {"Brawling" if mode.melee else "Innate Attack": 0, "DX": 0} if mode.item.natural else {}
    own = {mode.item.name: 0, **own}
    if mode.item.spell:  # The spell's own level is for casting it.
        own = {"Innate Attack": 0, "DX": -4} if not mode.melee else {"Brawling": 0, "DX": 0}
    for choices in (mode.defaults, own):
        levels = [
            (level + modifier, f"{name[:80]}{modifier:+}" if modifier else name[:80])
            for wanted, modifier in list(choices.items())[:_MOST_CHOICES]
            for name, level in known
            if level is not None and wanted and covers(wanted, name)
        ]
        if levels:
            return max(levels)
    for other in draft.modes[:_MOST_SKILLS]:
        if other.item is mode.item and other.melee == mode.melee and other.level:
            return other.level, (other.usage or other.item.name)[:80]
    unskilled = [
        (_UNSKILLED[base] + modifier, base)
        for name, modifier in list(mode.defaults.items())[:_MOST_CHOICES]
        if (base := read_skill_name(name).base) in _UNSKILLED
    ]
    if unskilled and (dx := known[-1][1]):
        return dx + max(unskilled)[0], f"DX{max(unskilled)[0]:+}"
    return None


def _base(name: str) -> str:
    return folded(read_skill_name(name).base)
