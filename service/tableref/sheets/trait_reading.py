"""What one row of a sheet's traits says: its forms, level and sources, and what is left over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations

from tableref.core.effects import EffectKind
from tableref.rulesets.gurps.notation.other_sources import is_other_source
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.on_sheets import (
    BARE_FORMS,
    half_level_of,
    is_condition,
    on_sheets,
)
from tableref.sheets.draft import Modifier, TraitRow
from tableref.sheets.harm_sources import sources_of_trait
from tableref.sheets.trait_names import Known, Match, TraitName, is_meta_trait, key, words

_MOST_PHRASES = 40
_MOST_PARTS = 8
_LONGEST_SUBJECT = 3
# What an unfilled placeholder lists are only examples, but `@3 or 4@` is a count.
_PLACEHOLDER = re.compile(r"@(?![0-9]+(?: or [0-9]+|\+)?@)[^@]*@")
_BANE = re.compile(
    r"(?:bane|achilles\W{0,2} he[ae]l|limited(?: defen[sc]e)?|except|not (?:vs|against|from)"
    r"|(?:can )?(?:only )?(?:be )?(?:killed|harmed|slain) (?:only )?(?:by|with)|only (?:vs|against)"
    r"|ахиллесова пята|погибель|кроме|только (?:от|против))\b\W*",
    re.IGNORECASE,
)
# On a trait that `sources` would narrow, these name what it does not work against.
_EXCLUDES = re.compile(
    r"bane|achilles|\b(?:except|not|non|кроме)\b|погибель|ахиллес", re.IGNORECASE
)
# These change the price or name the power behind a trait, and no ruling.
_HARMLESS = re.compile(
    r"(?:size|no fine manipulators|magical|divine|chi|psionic|telepathy|esp|psychokinesis|sorcery"
    r"|biological|nature|super|spirit|cosmic|power modifier|racial|native|cybernetic|breakable"
    r"|(?:gadget\W+)?can be stolen|gadget|unique|know your own|provided by|affects displayed"
    r"|can see colors|color vision|you resist on|self-control|cr|always on)\b"
    r"|(?:very )?(?:rare|occasional|common)$|left$|right$|all\b|only$|both arms$|hands$|feet$"
    r"|improved$|infiltration$|normal vision$|(?:air|ground|water) (?:move|speed) [0-9]+$",
    re.IGNORECASE,
)
_CANCELS = re.compile(
    r"mitigat|(?:radiation|fatigue|reattachment|space flight|targeting) only|limited:.*only"
    r"|space$|glasses|contact lenses|очки|смягч",
    re.IGNORECASE,
)
# How a limitation is known among remarks.
_LIMITS = re.compile(
    r"access\w*bility|costs (?:fatigue|fp|hit)|switchable|temporary dis|trigger|limited use|pact"
    r"|emergencies only|(?:max|min)imum duration|takes (?:recharge|extra)|preparation|unreliable"
    r"|uncontrollable|environmental|usually on|aspected|defensive$|only (?:in|when|while|at|on)\b"
    r"|requires (?:\w+ (?:vs\. \w+ )?roll|concentrat)|(?:one|two) weapons?$|\w+ class$"
    r"|доступност|только|стоит|переключ",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"\b(?:only|except|unless|только|кроме)\b", re.IGNORECASE)
_MOST_DOUBLINGS = 5
_BARE_FORMS = {key(name): forms for name, forms in BARE_FORMS.items()}


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    detail: str = ""
    """A modifier's own note."""
    is_remark: bool = False
    """It comes from the notes, which mostly restate the book."""
    in_name: bool = False

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


@dataclass(slots=True)
class Reading:
    row: TraitRow
    has_modes: bool = False
    is_container: bool = False
    found: dict[Known, float | None] = field(default_factory=dict)
    """Each trait that the row stands for, with its level if the sheet gives one."""
    sources: dict[HarmSource, None] = field(default_factory=dict)
    left_over: list[str] = field(default_factory=list)
    """Modifiers and sources that the rules do not apply."""
    other_sources: list[str] = field(default_factory=list)
    """What it is about that is no known source."""
    effects: list[str] = field(default_factory=list)
    """The ids of those that its bearer starts with."""
    taken_as: str = ""
    """The name or form that was assumed."""
    is_familiar: bool = False
    """Whether it has the name of a trait that the rules know."""
    is_expanded: bool = False
    """Whether it is a meta-trait whose parts were supplied."""

    @property
    def kinds(self) -> list[EffectKind]:
        return [known for known in self.found if isinstance(known, EffectKind)]


def read_trait(row: TraitRow, *, has_modes: bool = False, is_container: bool = False) -> Reading:
    """Nothing is `found` for a trait that the rules cannot take as the sheet gives it."""
    name = TraitName.read(_PLACEHOLDER.sub("", row.name))
    reading = Reading(row, has_modes, is_container, is_familiar=name.is_familiar)
    if not name.is_familiar:
        return reading
    reading.taken_as = name.corrected
    matches, others = _sorted(name, row)
    if form := not matches and not is_container and _bare_form(name, row, others):
        reading.taken_as = form
        matches, others = _sorted(name, replace(row, modifiers=(*row.modifiers, Modifier(form))))
    for known in _forms(name, matches):
        if _is_meant(known, reading):
            level = _level(known, name, row, matches, others)
            zero = isinstance(known, EffectKind) and on_sheets(known).at_level_zero
            # GCA gives level 1 to a trait that has level 0 in its name.
            if zero and (not level or name.level == 0):
                reading.found[GURPS.effects.kinds[zero]] = None
            else:
                reading.found[known] = level
    if not reading.found:
        # An attack or a group may be called Paralysis.
        reading.is_familiar = name.plain is None and not is_container
        return reading
    if any(_cancels(phrase, reading) for phrase in others):
        reading.found.clear()
        return reading
    for phrase in others:
        _read_other(phrase, reading)
    if not (reading.sources or reading.other_sources) and any(
        k.needs_source for k in reading.kinds
    ):
        # Game Aid has the subject among its notes, where a few words are no sentence of the book.
        for phrase in others:
            if phrase.is_remark and len(words(phrase.text)) <= _LONGEST_SUBJECT:
                _read_other(_Phrase(phrase.text.removeprefix("to "), phrase.detail), reading)
        reading.other_sources = list(dict.fromkeys(reading.other_sources))
        reading.left_over = list(dict.fromkeys(reading.left_over))
    if not (reading.sources or reading.left_over) and row.notes:
        reading.left_over += [row.notes] * any(on_sheets(k).about_sources for k in reading.kinds)
    is_limited = any(_BANE.match(one) and not _EXCLUDES.search(one) for one in reading.left_over)
    if not (reading.sources or reading.other_sources) and any(
        kind.needs_source or (is_limited and on_sheets(kind).limited_to_sources)
        for kind in reading.kinds
    ):
        reading.found.clear()
    return reading


def _cancels(phrase: _Phrase, reading: Reading) -> bool:
    others = filter(None, (on_sheets(kind).not_for for kind in reading.kinds))
    return bool(_CANCELS.match(phrase.text)) or any(
        re.match(rf"(?i)\W*(?:{other})", phrase.text) for other in others
    )


def _bare_form(name: TraitName, row: TraitRow, others: list[_Phrase]) -> str | None:
    forms = _BARE_FORMS.get(name.head, {})
    # Such as `Bad Sight (Low Resolution)`, which is a form that the rules lack.
    has_another = any(not phrase.is_remark for phrase in others)
    return (None if has_another else forms.get(row.points or 0)) or forms.get(None)


def _phrases(name: TraitName, row: TraitRow) -> Iterator[_Phrase]:
    for part in re.split(r"[;()\[\]]", name.rest):
        yield _Phrase(part, in_name=True)
    is_remark = row.modifiers_are_notes
    for modifier in row.modifiers[:_MOST_PHRASES]:
        text, detail = (
            _PLACEHOLDER.sub("", part[:200]) for part in (modifier.name, modifier.notes)
        )
        if (modifier.level or 1) > 1 and not text.endswith(")"):
            text += f" {modifier.level}"
        if is_remark:
            *earlier, text = re.split(r"\. (?=[A-ZА-Я])", text)
            yield from (_Phrase(part, is_remark=True) for part in earlier)
        yield _Phrase(text, detail, is_remark)
    if not is_remark:
        notes = _PLACEHOLDER.sub("", row.notes[:2000])
        for part in re.split(r"[;\n]|(?<!vs)\.\s+", notes)[:_MOST_PHRASES]:
            text, _, detail = part.partition("(")
            yield _Phrase(text[:200], detail.rstrip(").")[:200], is_remark=True)


def _sorted(name: TraitName, row: TraitRow) -> tuple[list[tuple[Match, _Phrase]], list[_Phrase]]:
    """The phrases that give a form or a level, and the others."""
    matches: list[tuple[Match, _Phrase]] = []
    others: list[_Phrase] = []
    for whole in _phrases(name, row):
        if len(matches) + len(others) > _MOST_PHRASES:
            break
        if not whole.text.strip() and not whole.detail:
            continue
        text = whole.text.strip(" .,:")
        # A comma may be part of one form, as in `Slow, Move 1`, or of one limitation.
        is_one = name.match(text) or _BANE.match(text) or _LIMITS.match(text)
        is_list = whole.in_name or any(map(name.match, text.split(",")[:_MOST_PARTS]))
        parts = text.split(",", _MOST_PARTS) if is_list and not is_one else [text]
        for part in (one for listed in parts for one in _joined_by_and(name, listed)):
            phrase = _Phrase(part.strip(), whole.detail, whole.is_remark, whole.in_name)
            match = name.match(part) or name.match_start(part) or _ending_in_level(name, part)
            if match is None and words(part) in ((), ("type",), ("form",), ("frequency",)):
                match = name.match(phrase.detail)
            elif match and not match.number and re.fullmatch("[x×+/]? ?[0-9]{1,2}", phrase.detail):
                match = replace(match, number=float(phrase.detail.lstrip("x×+/")))
            if match:
                matches.append((match, phrase))
                # What stands with a level, as in `Jade x2`, is no mere remark.
                is_remark = whole.is_remark and not match.number
                others.append(_Phrase(match.rest, "", is_remark, whole.in_name))
            else:
                others.append(phrase)
    others = [phrase for phrase in others if phrase.text or phrase.detail]
    # One form may take two modifiers, as `Detect (Heat, Precise)` does.
    for pair in combinations([] if matches else others[:_MOST_PARTS], 2):
        match = name.match(f"{pair[0].text} {pair[1].text}")
        if match and match.known is not name.plain:
            return [(match, pair[0])], [phrase for phrase in others if phrase not in pair]
    return matches, others


def _joined_by_and(name: TraitName, text: str) -> list[str]:
    parts = re.split(" (?:and|&|и) ", text, maxsplit=_MOST_PARTS)
    return parts if len(parts) > 1 and all(map(name.match, parts)) else [text]


def _ending_in_level(name: TraitName, text: str) -> Match | None:
    """Such as `Fire x2`, `x2 from fire` or `Poison +3`."""
    text = re.sub(r"^([x×х+] ?[0-9]{1,2}) (.+)", r"\2 \1", text.strip())
    found = re.fullmatch(r"(.+?) ([x×х+] ?[0-9]{1,2})", text)
    if found and isinstance(name.plain, EffectKind) and name.plain.needs_source:
        return Match(name.plain, float(found[2][1:]), found[1])
    return None


def _forms(name: TraitName, matches: list[tuple[Match, _Phrase]]) -> list[Known]:
    def named(*, remarks: bool) -> list[Known]:
        found = (m.known for m, phrase in matches if phrase.is_remark is remarks)
        return [known for known in found if known is not name.plain]

    forms = named(remarks=False)
    if not forms or name.plain is None:
        forms += named(remarks=True)
    kinds = [known for known in forms if isinstance(known, EffectKind)]
    stated = [kind for kind in kinds if on_sheets(kind).last_resort]
    is_plain = any(m.known is name.plain and m.number is None for m, _ in matches)
    if is_plain or len(stated) < len(forms):
        forms = [known for known in forms if known not in stated]
    stays = all(known in kinds and on_sheets(known).beside for known in forms)
    if name.plain and (stays or not isinstance(name.plain, EffectKind)):
        forms.insert(0, name.plain)
    return list(dict.fromkeys(forms))


def _is_meant(known: Known, reading: Reading) -> bool:
    row = reading.row
    if reading.is_container:
        return is_meta_trait(known)
    if isinstance(known, EffectKind) and is_condition(known):
        is_bought = (row.points or 0) > 0 or (row.modifiers and not row.modifiers_are_notes)
        return not is_bought and not reading.has_modes
    return True


def _level(
    known: Known,
    name: TraitName,
    row: TraitRow,
    matches: list[tuple[Match, _Phrase]],
    others: list[_Phrase],
) -> float | None:
    if not isinstance(known, EffectKind) or len(known.levels) == 1:
        return None
    told = on_sheets(known)
    # With `Fatigue Only`, the multiplier is still written for the plain trait.
    meant = (known, name.plain) if told.usual_level else (known,)
    about = [(match, phrase) for match, phrase in matches if match.known in meant]
    about.sort(key=lambda pair: pair[1].is_remark)
    stated = [match.number for match, _ in about if match.number]
    if told.unit > 1:
        said = " ".join([*(str(phrase) for _, phrase in about), row.name, row.notes[:200]])
        multiples = (int(n) // told.unit for n in re.findall("[0-9]{2,4}", said))
        return next(filter(None, multiples), None)
    for word, level in told.levels_of_forms:
        if forms := [phrase for phrase in others if words(phrase.text) == words(word)]:
            others.remove(forms[0])
            return level
    if is_self_control(known):
        return next((n for n in (row.self_control, *stated, name.level) if n in known.levels), None)
    own = name.level if row.level is None else row.level + 0.5 * row.half_level
    if half_level_of(known):
        # A larger figure is the top speed.
        own = own or next((n for n in stated if n <= _MOST_DOUBLINGS), None)
        halves = [phrase for phrase in others if set(words(phrase.text)) == {"half", "level"}]
        if halves:
            others.remove(halves[0])
            return int(1 if own is None else own) + 0.5
        return own or None
    if told.beyond and stated and not own and len(words(about[0][1].text)) > 1:
        is_whole = "extra" not in words(about[0][1].text) and stated[0] > told.beyond
        return stated[0] - told.beyond * is_whole
    if told.usual_level or told.last_resort:
        # The sheet's own level may then be a rarity or a mere count of purchases.
        return stated[0] if stated else own if own and own >= known.levels[0] else None
    return own or (stated[0] if stated else None)


def is_self_control(kind: EffectKind) -> bool:
    return kind.levels == range(6, 16)


def _read_other(phrase: _Phrase, reading: Reading) -> None:
    kinds = reading.kinds
    takes_sources = any(kind.sources for kind in kinds)
    needs_source = any(kind.needs_source for kind in kinds)
    if _read_switch(phrase, reading):
        return
    if takes_sources and (label := _BANE.match(phrase.text)):
        if any(on_sheets(k).limited_to_sources for k in kinds) and _EXCLUDES.search(str(phrase)):
            reading.left_over.append(str(phrase))
            return
        known, unknown = sources_of_trait(f"{phrase.text[label.end() :]}, {phrase.detail}")
        reading.sources |= dict.fromkeys(known)
        if unknown:
            reading.left_over.append(f"{label[0].rstrip(': ')}: {', '.join(unknown)}")
        return
    is_harmless = bool(_HARMLESS.match(phrase.text))
    known, unknown = sources_of_trait(phrase.text) if takes_sources else ((), ())
    if takes_sources and not known and not unknown:
        known, unknown = sources_of_trait(phrase.detail)
        is_harmless = not unknown
    # `Magical` as a modifier says what powers the trait.
    is_power = phrase.text.lower() in ("magical", "psionic") and not phrase.in_name
    is_subject = not (phrase.is_remark or is_power or _is_a_limit(phrase))
    if needs_source and is_subject and (known or not is_harmless):
        reading.other_sources += filter(is_other_source, unknown)
    is_about = needs_source or any(on_sheets(kind).about_sources for kind in kinds)
    if known and not is_power and (not unknown or (is_about and not phrase.is_remark)):
        reading.sources |= dict.fromkeys(known)
        reading.left_over += unknown
    elif phrase.is_remark:
        if _LIMITS.match(phrase.text) or (takes_sources and _EXCEPTION.search(phrase.text)):
            reading.left_over.append(str(phrase))
    elif not is_harmless and not (phrase.in_name and any(on_sheets(k).named_freely for k in kinds)):
        reading.left_over.append(str(phrase) if len(phrase.detail) < 40 else phrase.text)


def _is_a_limit(phrase: _Phrase) -> bool:
    return bool(_LIMITS.match(phrase.text) or _EXCEPTION.search(phrase.text))


def _read_switch(phrase: _Phrase, reading: Reading) -> bool:
    """Whether it is a modifier that stands for an effect or for one more trait."""
    said = words(phrase.text)
    told = [on_sheets(kind) for kind in reading.kinds]
    effects = [id for one in told for name, id in one.starts_with if words(name) == said]
    traits = [id for one in told for name, id in one.also_gives if words(name) == said]
    reading.effects += effects
    reading.found |= {GURPS.effects.kinds[id]: None for id in traits}
    return bool(effects or traits)
