"""Skills, senses and other scores that are rolled by name."""

import re

from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import FRIGHT_CHECK, SENSES, from_traits
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import english_name, skill_title
from tableref.rulesets.gurps.state.traits import Attribute, OwnAttribute, Skill
from tableref.sheets.draft import SkillRow
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.values import mended_whole, whole

MOST_SKILLS = 1000
MOST_ATTRIBUTES = 100


def build_skills(found: list[SkillRow], report: Report) -> tuple[Skill, ...]:
    if len(found) > MOST_SKILLS:
        report.too_many("skills", MOST_SKILLS)
    skills: list[Skill] = []
    changed: list[tuple[int, SkillRow, int]] = []
    for row in found[:MOST_SKILLS]:
        level = mended_whole(row.level) if row.name else None
        if level is None or whole(row.level) is None:
            report.unreadable("skills", row.name[:80] or _A_SKILL, row.level, level)
        if level is None:
            continue
        if row.counted:
            level -= row.counted
            changed.append((len(skills), row, level))
        basis = re.split(r"[^A-Z]", row.basis.upper())[0]
        skills.append(
            Skill(
                name=row.name[:200],
                level=report.within(f"skills[{len(skills)}].level", level, -999, 999),
                attribute=Attribute(basis) if basis in Attribute.__members__ else None,
            )
        )
    _note_taken_out(changed, report)
    return tuple(skills)


def _note_taken_out(changed: list[tuple[int, SkillRow, int]], report: Report) -> None:
    if len(changed) == 1:
        place, row, level = changed[0]
        words = _TAKEN_OUT(name=skill_title(row.name[:80]), counted=row.counted, level=level)
        report.warn(SheetWarningCode.DERIVED, f"skills[{place}].level", words, row.level)
    elif changed:
        names = [skill_title(row.name[:80]) for _, row, _ in changed[:20]]
        report.warn(SheetWarningCode.DERIVED, "skills", _ALL_TAKEN_OUT(names=names))


def build_attributes(who: Combatant, found: dict[str, str]) -> tuple[OwnAttribute, ...]:
    """A sense that the rules would put at the same score is left to follow Perception. A score
    in which the sheet has plainly not counted its traits gets them."""
    kept = []
    for written, score in found.items():
        name, level = english_name(written[:200]), whole(score)
        # Game Aid has 0 for a sense that was never filled in.
        if not name or not level or abs(level) > 999:
            continue
        base = who.will if name == FRIGHT_CHECK else who.per if name in SENSES else None
        added = from_traits(who, name)
        level += added * (level == base)
        if name not in SENSES or level != who.per + added:
            kept.append(OwnAttribute(name=name[:200], level=min(max(level, -999), 999)))
    return tuple(kept[:MOST_ATTRIBUTES])


_A_SKILL = Text("A skill with no name", "Навык без названия")
_TAKEN_OUT = Text(
    "{name}: the sheet's level holds a modifier of {counted} that is left to the rules, so it is"
    " taken as {level}.",
    "{name}: уровень на листе включает модификатор {counted}, который учитывают сами правила,"
    " поэтому принято значение {level}.",
)
_ALL_TAKEN_OUT = Text(
    "{names}: the sheet's levels hold modifiers that are left to the rules, such as the load, so"
    " those are taken out.",
    "{names}: уровни на листе включают модификаторы, которые учитывают сами правила, например"
    " нагрузку, поэтому они убраны.",
)
