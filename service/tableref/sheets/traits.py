"""Skills, and the traits that the rules read."""

import re

from tableref.core.effect_limits import ANY_LEVEL, NO_LEVELS
from tableref.core.model import upper_snake
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import SENSES, from_traits
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import english_name, skill_title
from tableref.rulesets.gurps.state.traits import TRAIT_NAMES, Attribute, OwnAttribute, Skill, Trait
from tableref.sheets.draft import SkillRow, TraitRow
from tableref.sheets.report import Report, SheetWarningCode
from tableref.sheets.values import mended_whole, whole

MOST_SKILLS = 1000
MOST_ATTRIBUTES = 100

_TRAITS = {
    upper_snake(written): name
    for name, kind in GURPS.traits.items()
    for written in (name, kind.title.en, kind.title.ru, *kind.also_called)
}
_TOLERANCES = {
    InjuryTolerance.DIFFUSE: r"diffuse|рассеянн",
    InjuryTolerance.HOMOGENOUS: r"homogene?ous|однородн",
    InjuryTolerance.UNLIVING: r"unliving|нежив",
}
_TOLERANCE = re.compile(
    r"injury tolerance|устойчивость к (ранениям|повреждениям)"
    r"|(diffuse|homogene?ous|unliving)( \(|$)"
)
_LACKING = re.compile(r"\bno (?:brain|eyes|head|neck|vitals)\b", re.IGNORECASE)
# Traits that change how a blow is dealt or taken, and so are worth a warning until declared.
_UNREAD = re.compile(
    r"(altered time rate|berserk|(easy|hard) to (kill|subdue)|fragile|gunslinger|heroic archer"
    r"|insubstantial|invisibility|regeneration|supernatural durability|unkillable|vulnerability)",
    re.IGNORECASE,
)
_SOME_WEAPONS = re.compile(r"(one|two) weapons?|(small|medium|large) class", re.IGNORECASE)
_SENSE = re.compile(r"^protected sense \((\w+)\)")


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
    """A sense that the rules would put at the same score is left to follow Perception."""
    kept = []
    for written, score in found.items():
        name, level = english_name(written[:200]), whole(score)
        # Game Aid has 0 for a sense that was never filled in.
        if not name or not level or abs(level) > 999:
            continue
        if name not in SENSES or level != who.per + from_traits(who, name):
            kept.append(OwnAttribute(name=name[:200], level=level))
    return tuple(kept[:MOST_ATTRIBUTES])


def build_traits(found: list[TraitRow], report: Report) -> tuple[Trait, ...]:
    levels: dict[str, int] = {}
    unknown = []
    for row in found:
        plain = _SENSE.sub(r"protected \1", row.name[:200].lower())
        written = upper_snake(re.split(r"[(\[:,;0-9+]| - ", plain)[0])
        name = _TRAITS.get(written)
        if name is None:
            unknown.append(row)
            _note_missing_parts(row, report)
        if name is None or row.level == 0:
            continue
        numbered = re.search(r" \+?([0-9]{1,3})\b", plain.partition("(")[0])
        level = row.level or (int(numbered[1]) if numbered else None)
        levels[name] = levels.get(name, 0) + level if level else max(1, levels.get(name, 0))
        limited = "(" in plain or any(map(_SOME_WEAPONS.match, row.details))
        if name == "WEAPON_MASTER" and limited:
            words = _ANY_WEAPON(name=row.name[:80])
            report.warn(SheetWarningCode.ASSUMED, "traits", words, row.name)
    _note_unread(unknown, report)
    built = (_trait(name, level, report) for name, level in levels.items() if level > 0)
    return tuple(filter(None, built))


def _trait(name: str, level: int, report: Report) -> Trait | None:
    """None, with a warning, for one that the rules cannot take as the sheet gives it."""
    kind = GURPS.traits[name]
    if kind.levels == NO_LEVELS:
        level = 1
    elif kind.levels == ANY_LEVEL:
        level = report.within("traits", level, 1, ANY_LEVEL[-1])
    if kind.needs_source or level not in kind.levels:
        words = _INCOMPLETE(name=kind.title)
        report.warn(SheetWarningCode.NOT_APPLIED, "traits", words, kind.title.en)
        return None
    return Trait(name=TRAIT_NAMES.enum(name), level=level)


def _note_unread(found: list[TraitRow], report: Report) -> None:
    for row in found:
        reduces = "damage reduction" in " ".join((row.name, *row.details)).lower()
        if row.level != 0 and (reduces or _UNREAD.match(row.name)):
            name = "Damage Reduction" if reduces else row.name[:80]
            report.warn(SheetWarningCode.NOT_APPLIED, "traits", _BY_HAND(name=name), name)


def _note_missing_parts(row: TraitRow, report: Report) -> None:
    """Sheets keep the usual hit locations for a creature that lacks some of them."""
    said = [row.name, *row.details] if _TOLERANCE.match(row.name.lower()) else [row.name]
    if lacking := ", ".join(dict.fromkeys(_LACKING.findall("; ".join(said)))):
        report.warn(SheetWarningCode.NOT_APPLIED, "body", _STILL_THERE(traits=lacking), lacking)


def injury_tolerance(found: list[TraitRow]) -> InjuryTolerance:
    kinds = set()
    for row in found:
        if _TOLERANCE.match(row.name.lower()):
            named = (
                kind
                for words in (row.name, *row.details)
                for kind, pattern in _TOLERANCES.items()
                if re.search(pattern, words.lower())
            )
            kinds.add(next(named, None))
    return next((kind for kind in _TOLERANCES if kind in kinds), InjuryTolerance.LIVING)


_A_SKILL = Text("A skill with no name", "Навык без названия")
_STILL_THERE = Text(
    '"{traits}" is not applied: the hit locations are those of the sheet\'s table.',
    "«{traits}» не учтено: зоны попадания взяты из таблицы на листе.",
)
_BY_HAND = Text(
    'No rule here reads "{name}", so the GM must apply it.',
    "«{name}» правилами здесь не учитывается, эту черту применяет ведущий.",
)
_INCOMPLETE = Text(
    '"{name}" is left out, as its level or what it is about could not be read. Add it to `traits`.',
    "Черта «{name}» пропущена: не удалось прочитать её уровень или к чему она относится. Добавьте"
    " её в `traits`.",
)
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
_ANY_WEAPON = Text(
    '"{name}" is taken to hold for every weapon.',
    "«{name}» считается действующим для любого оружия.",
)
