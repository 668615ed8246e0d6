"""The traits that no rule applies, and what each could change."""

import re
from collections.abc import Iterable, Iterator

from tableref.core.tags import skill_tags
from tableref.core.text import Text
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.on_sheets import on_sheets
from tableref.rulesets.gurps.state.other_traits import MOST_OTHER_TRAITS, MOST_ROLLS, OtherTrait
from tableref.rulesets.gurps.state.other_traits import TraitTopic as Topic
from tableref.rulesets.gurps.state.trait_topics import CAUTIOUS, topics_by_name
from tableref.sheets.attack_traits import is_boon
from tableref.sheets.draft import Draft, Feature, Modifier, TraitRow
from tableref.sheets.report import Report, SheetWarningCode, SheetWarningSeverity
from tableref.sheets.trait_reading import Reading

LONGEST_NOTE = 100
_MOST_LISTED = 8
_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
_ROLLS = {
    "fright check": r"(?i)fright check|проверк\w+ страха",
    "self-control": r"(?i)self-control|самоконтрол",
    "initiative": r"(?i)initiative|инициатив",
    "reaction": r"(?i)reaction|реакци",
    "knockdown": r"(?i)knockdown|stunning",
    "knockback": r"(?i)knockback",
    "dodge": r"(?i)dodge|уклонен",
    "parry": r"(?i)parr[yi]|парирован",
    "block": r"(?i)\bblock|\bблок",
    "defense": r"(?i)\bdefen[sc]e|защит",
    "attack": r"(?i)\battack(?!er)|(?<!attackers )\bto hit|in combat|combat skill|атак",
    "damage": r"(?i)\bto damage",
    **{
        tag: rf"\b(?:{name})\b{after}"
        for id, name in zip(
            _ATTRIBUTES, ("ST", "DX", "IQ", "HT", "Will", "Per|Perception"), strict=True
        )
        for tag, after in ((id, "(?!-based)"), (f"{id}-based", "-based"))
    },
}
_AGAINST_BEARER = re.compile(r"attackers|to be hit|(?:others|foes|enemies) to hit", re.IGNORECASE)
_OF_THE_BODY = re.compile(r"exotic|supernatural|экзотич|сверхъест", re.IGNORECASE)
_OF_NO_FIGHT = re.compile(
    r"mental|social|quirk|language|wealth|talent|feature|perk|ментал|социал|причуд", re.IGNORECASE
)


def build_other_traits(
    who: Combatant, readings: list[Reading], draft: Draft, report: Report
) -> tuple[OtherTrait, ...]:
    found: dict[OtherTrait, None] = dict.fromkeys(_of_weapons_and_armor(who, report))
    situations = _Situations(who)
    left_out, limited, named = [], [], list[str]()
    for reading in readings:
        if reading.found:
            reading.left_over += _told_in_notes(reading, draft)
            if reading.left_over and not reading.has_modes:
                found[_rest_of(reading)] = None
                named += reading.other_sources
                if len(reading.left_over) > len(reading.other_sources):
                    limited.append(reading.row.name[:80])
        elif not _is_in_the_numbers(reading):
            found[trait := _whole(reading, situations)] = None
            if reading.is_familiar:
                left_out.append(trait)
    for item in draft.gear:
        if item.ready and item.name and (rolls := situations.rolls_in(item.counted)):
            note = _short(_conditions(item.counted))
            found[OtherTrait(name=item.name[:200], note=note, bears_on=(), rolls=rolls)] = None
    for trait in left_out:
        if {*CAUTIOUS, Topic.RECOVERY}.isdisjoint(trait.bears_on or ()):
            continue
        name = f"{trait.name[:80]} ({trait.note})" if trait.note else trait.name[:80]
        report.warn(SheetWarningCode.NOT_APPLIED, "otherTraits", _LEFT_OUT(name=name), trait.name)
    for listed, said in ((limited, _LIMITED), (named, _BY_NAME)):
        if names := list(dict.fromkeys(listed))[:_MOST_LISTED]:
            code, severity = SheetWarningCode.NOT_APPLIED, SheetWarningSeverity.MEDIUM
            report.warn(code, "otherTraits", said(names=names), ", ".join(names), severity)
    if len(found) > MOST_OTHER_TRAITS:
        report.too_many("otherTraits", MOST_OTHER_TRAITS)
    # Those that change no ruling come last, and so are the first to go.
    ranked = sorted(found, key=lambda trait: not (trait.bears_on or trait.rolls))
    return tuple(ranked[:MOST_OTHER_TRAITS])


def _of_weapons_and_armor(who: Combatant, report: Report) -> Iterator[OtherTrait]:
    """A rider or a DR option that was warned of must show in rulings as well."""
    for field, text in report.not_applied():
        mode = re.match(r"weapons\[([0-9]+)\]", field)
        if mode and int(mode[1]) < len(who.weapons):
            weapon = who.weapons[int(mode[1])]
            topics: tuple[Topic, ...] = (Topic.ATTACKS,)
            rest = OtherTrait(name=weapon.name, note=_short(text), partly_applied=True)
            yield rest.but(bears_on=topics, weapon=weapon.id)
        elif field.startswith("armor"):
            topics = (Topic.DEFENSES, Topic.WOUNDS)
            yield OtherTrait(name="DR", note=_short(text), partly_applied=True, bears_on=topics)


def _told_in_notes(reading: Reading, draft: Draft) -> list[str]:
    if not any(on_sheets(kind).told_in_notes for kind in reading.kinds):
        return []
    name = reading.row.name.partition(" (")[0].lower()
    sentences = (one for note in draft.notes[:20] for one in re.split(r"[.!] ", note[:4000]))
    return [one for one in sentences if name in one.lower()][:1]


def _is_in_the_numbers(reading: Reading) -> bool:
    """Whether the row is a group, a weapon, armor, or no more than a change of attributes."""
    row = reading.row
    if not row.name or reading.is_container or reading.is_expanded or row.used:
        return True
    if reading.has_modes:
        return True
    if reading.is_familiar:
        return False
    kinds = {one.kind for one in row.counted}
    is_a_score = kinds == {"attribute_bonus"} and (
        "attribute" in row.tags.lower() or topics_by_name(row.name) is None
    )
    return is_a_score or "dr_bonus" in kinds


def _rest_of(reading: Reading) -> OtherTrait:
    name = reading.row.name[:200]
    if reading.left_over[0] in name:
        name = name.partition(" (")[0] or name
    titles = (kind.title.en for kind in reading.kinds)
    topics = next(filter(None, map(topics_by_name, (*titles, name))), CAUTIOUS)
    note = _short("; ".join(reading.left_over))
    return OtherTrait(name=name, note=note, partly_applied=True, bears_on=topics)


def _whole(reading: Reading, situations: "_Situations") -> OtherTrait:
    row = reading.row
    conditions = _conditions(row.counted)
    modifiers = "" if row.modifiers_are_notes else "; ".join(map(_said, row.modifiers))
    topics, rolls = topics_by_name(row.name), situations.rolls_in(row.counted)
    if is_boon(row):
        topics = ()
    if topics:
        # `HT rolls related to drinking` are not all HT rolls.
        rolls = tuple(roll for roll in rolls if roll not in _ATTRIBUTES)
    if topics is None:
        topics = () if rolls else _by_category(row)
    if _AGAINST_BEARER.search(conditions):
        topics = tuple(dict.fromkeys((*topics, Topic.DEFENSES)))
    # Game Aid ends a name with its level.
    name = row.name.removesuffix(f" {row.level}") or row.name
    return OtherTrait(
        name=name[:200],
        level=min(row.level, 100_000) if row.level and row.level > 0 else None,
        note=_short(conditions or modifiers or row.notes) if topics or rolls else None,
        bears_on=topics,
        rolls=rolls,
    )


def _by_category(row: TraitRow) -> tuple[Topic, ...]:
    if _OF_THE_BODY.search(row.tags) and row.points not in (-1, 1):
        return CAUTIOUS
    is_minor = row.points in (-1, 1) or bool(row.self_control) or bool(row.in_numbers)
    in_minor_group = any(_OF_NO_FIGHT.match(name) for name in row.containers[-1:])
    return () if is_minor or in_minor_group or _OF_NO_FIGHT.search(row.tags) else CAUTIOUS


def _said(modifier: Modifier) -> str:
    return f"{modifier.name}: {modifier.notes}" if 0 < len(modifier.notes) < 30 else modifier.name


def _conditions(features: Iterable[Feature]) -> str:
    return "; ".join(f"{one.amount:+} {one.target}" for one in features if one.is_reminder)


def _short(text: str) -> str | None:
    text = " ".join(re.sub("@[^@]*@", "", text[:1000]).split()).strip("; ")
    return f"{text[:LONGEST_NOTE].rsplit(' ', 1)[0]}…" if len(text) > LONGEST_NOTE else text or None


class _Situations:
    """Finds the rolls that a conditional modifier names."""

    def __init__(self, who: Combatant) -> None:
        skills = {skill_tags(name)[-1] for name in (*who.skill_names, *who.known_effects.skills)}
        self._skills = {skill for skill in skills if 0 < len(skill) <= 160}

    def rolls_in(self, features: Iterable[Feature]) -> tuple[str, ...]:
        found = (roll for one in features if one.is_reminder for roll in self._named(one))
        return tuple(dict.fromkeys(found))[:MOST_ROLLS]

    def _named(self, feature: Feature) -> Iterator[str]:
        if feature.kind == "reaction_bonus":
            yield "reaction"
            return
        situation = feature.target[:300]
        yield from (roll for roll, pattern in _ROLLS.items() if re.search(pattern, situation))
        said = re.findall(r"[\w/-]+", situation.lower())
        for first in range(len(said)):
            phrases = (" ".join(said[first : first + size]) for size in (1, 2, 3))
            yield from (phrase for phrase in phrases if phrase in self._skills)


_LEFT_OUT = Text(
    '"{name}" is not applied in this form. Rulings that it could change will say so.',
    "Черта «{name}» в таком виде не учитывается. Решения, на которые она может повлиять, напомнят"
    " об этом.",
)
_LIMITED = Text(
    "These are applied without some of their modifiers, which rulings will mention: {names}.",
    "Эти черты учтены без части модификаторов, о которых напомнят решения: {names}.",
)
_BY_NAME = Text(
    'These count only where damage names them in quotes, as in `1d imp "jade"`, or a rider has'
    " such a name: {names}.",
    'Это учитывается, только если названо в повреждениях в кавычках, как в `1к прон "нефрит"`, или'
    " так называется эффект атаки: {names}.",
)
