"""The sources of harm that a trait is about. Unlike a name, a list may be misspelt or inflected."""

import re
from difflib import get_close_matches
from functools import lru_cache

from tableref.core.docstrings import field_docs, russian
from tableref.rulesets.gurps.notation.sources import SOURCE_WORDS, HarmSource
from tableref.sheets.harm_words import sources_listed

_SEPARATOR = re.compile(r"[,;/&]|\b(?:and|or|и|или)\b", re.IGNORECASE)
_FILLER = re.compile(
    r"\b(?:to|vs|versus|against|from|by|all|any|the|only|based|attacks?|damage|weapons?|effects?"
    r"|objects?|items?|very|rare|occasional|common|intense|direct|etc"
    r"|rarity|contact|exposure|with|artifacts?|substance"
    r"|к|ко|от|против|все\w*|только|атак\w*|урон\w*|повреждени\w*|оружи\w*)\b"
)
_RUSSIAN_ENDING = re.compile(
    r"(?<=[а-я]{2})(?:[ыи]ми?|[ая]ми?|[ое]го|[ое]му|[ыиое][ехй]|[ая][ях]|и[яюи]|[ое][мв]"
    r"|[аяуюоеиыь])\b"
)
_MORE_WORDS = {
    HarmSource.FIRE: "огня, тепло",
    HarmSource.POISON: "toxin, отравление",
    HarmSource.DISEASE: "заболевания",
    HarmSource.HOLY: "holy water, святая вода",
    HarmSource.SUNLIGHT: "sun, daylight",
    HarmSource.METABOLIC_HAZARDS: "metabolic, метаболические опасности, угрозы метаболизму",
}


def _key(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower().replace("ё", "е"))
    plain = _RUSSIAN_ENDING.sub("", _FILLER.sub("", " ".join(words)))
    return " ".join(word.removesuffix("s") for word in plain.split())


_BY_KEY = {
    _key(name): source
    for name, source in (
        *((source.value, source) for source in HarmSource),
        *((russian(doc), HarmSource[name]) for name, doc in field_docs(HarmSource).items()),
        *SOURCE_WORDS.items(),
        *((name, source) for source, names in _MORE_WORDS.items() for name in names.split(", ")),
    )
}


def sources_of_trait(text: str) -> tuple[tuple[HarmSource, ...], tuple[str, ...]]:
    """The sources that `Heat/Fire or jade weapons` names, and the parts that name none."""
    known: dict[HarmSource, None] = {}
    unknown = []
    for part in _SEPARATOR.split(text[:200], maxsplit=8):
        if not (key := _key(part)):
            continue
        source = _source(key)
        if named := [source] if source else sources_listed(_FILLER.sub("", part.lower()))[0]:
            known |= dict.fromkeys(named)
        else:
            unknown.append(part.strip(" ."))
    return tuple(known), tuple(unknown)


@lru_cache(maxsize=1024)
def _source(key: str) -> HarmSource | None:
    if key not in _BY_KEY and len(key) > 5:  # Real sheets have `Metabolic Hazaards`.
        alike = [one for one in _BY_KEY if one[0] == key[0] and abs(len(one) - len(key)) < 3]
        key = next(iter(get_close_matches(key, alike, 1, 0.9)), key)
    return _BY_KEY.get(key)
