"""What sheets call conditions and spans of time."""

import re
from typing import Any

from tableref.core.combatant import MOST_SECONDS
from tableref.rulesets.gurps.state.riders import STUN_ID, Onset

Fields = dict[str, Any]
"""A rider or one of its conditions, by field, before it is validated."""

_CONDITIONS = {
    STUN_ID: r"(?:physical(?:ly)? )?stun(?:s|ned|ning)?|оглуш\w+",
    "paralysis": r"paraly[sz]\w+|парали[чз]\w*",
    "blinded": r"blind(?:s|ed|ness|ing)?|слепот\w+|ослеп\w+",
    "agony": r"agony|агони\w+",
    "choking": r"chok(?:e|es|ing)|удушь\w+",
    "daze": r"dazed?|оцепенени\w+",
    "ecstasy": r"ecstasy|экстаз\w*",
    "hallucinating": r"hallucinat\w+|галлюцинаци\w+",
    "retching": r"retch(?:es|ing)?|рвот\w+",
    "seizure": r"seizures?|припад\w+|судорог\w*",
    "sleep": r"a?sleep|сон|усыпл\w+|засыпает",
    "unconsciousness": r"unconscious(?:ness)?|потер\w+ сознани\w+",
    "coma": r"coma|ком[ауы]",
    "heart-attack": r"heart attack|сердечн\w+ приступ\w*",
    "coughing": r"cough(?:s|ing)?|каш(?:ель|ля)",
    "sneezing": r"sneez\w+|чихани\w+",
    "drowsy": r"drows(?:y|iness)|сонливост\w+",
    "tipsy": r"tipsy",
    "drunk": r"drunk|опьянени\w+",
    "euphoria": r"euphori[ac]|эйфори\w+",
    "nauseated": r"nausea(?:ted)?|nauseous|тошнот\w+",
    "mild-pain": r"mild pain|слаб\w+ бол[ьи]",
    "moderate-pain": r"moderate pain|умеренн\w+ бол[ьи]",
    "severe-pain": r"severe pain|сильн\w+ бол[ьи]",
    "terrible-pain": r"terrible pain|ужасн\w+ бол[ьи]",
}
CONDITION = re.compile(
    rf"\b(?:{'|'.join(_CONDITIONS.values())})\b|(?<![\w)])-[0-9]{{1,2}} (?:to )?(?:ST|DX|IQ|HT)\b",
    re.IGNORECASE,
)
THRESHOLD = re.compile(
    r"(?:(?:more than|over|exceeds?|более|больше) )?(?:(?P<share>1/3|2/3|1/2|half|половин\w+)"
    r" (?:of )?(?:(?:their|his|its) )?(?:HP|ЕЖ)|HP ?/ ?(?P<part>[23]))",
    re.IGNORECASE,
)
_UNITS = {
    r"s|secs?|seconds?|turns?|с|сек|секунд\w*": 1,
    r"mins?|minutes?|мин|минут\w*": 60,
    r"h|hrs?|hours?|ч|час\w*": 3600,
    r"days?|день|дн\w+|сут\w+": 86400,
}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
UNIT = rf"(?:{'|'.join(_UNITS)})\b\.?"
COUNT = rf"(?:[0-9]{{1,5}}|{'|'.join(_NUMBERS)})"
AMOUNT = rf"(?:[0-9]{{1,5}}[ -]?|(?:{COUNT}|an?)[ -])"
SPAN = rf"{AMOUNT}?{UNIT}"


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word.lower()) + 1


def seconds_in(span: str) -> int:
    """Of text that `SPAN` matches."""
    count = re.match(COUNT, span, re.IGNORECASE)
    unit = re.findall(r"[^\W\d]+", span)[-1]
    each = next((n for names, n in _UNITS.items() if re.fullmatch(names, unit, re.IGNORECASE)), 1)
    return min(MOST_SECONDS, (count_of(count[0]) if count else 1) * each)


def conditions_in(words: str) -> list[Fields]:
    found: list[Fields] = []
    for said in CONDITION.findall(words):
        if said.startswith("-"):
            one = {"id": f"{said[-2:].lower()}-penalty", "level": -int(said.split()[0])}
        else:
            ids = (id for id, names in _CONDITIONS.items() if re.fullmatch(names, said, re.I))
            one = {"id": next(ids)}
        found += [] if one in found else [one]
    return found


def onset_of(threshold: re.Match[str]) -> Onset:
    if threshold["share"] == "2/3":
        return Onset.TWO_THIRDS_LOST
    return Onset.THIRD_LOST if "3" in threshold[0] else Onset.HALF_LOST
