"""Damage as sheets spell it, where that is not the notation of requests."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tableref.core.notation import tidied
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.sheets.stats import parsed

_SPELLINGS = {
    r"\bexp?(?:l|losive|losion)?\b\.?|\bвзр(?:ыв)?\b\.?": "ex",
    r"\bincendiary\b": "inc",
    r"\bsurge\b": "sur",
    r"\bcorr(?:osive)?\b|\bразъед\w+": "cor",
    r"\bcrush\b|\bдробящ\w+": "cr",
    r"\bimpale\b|\bпроникающ\w+|\bколющ\w+": "imp",
    r"\bрежущ\w+": "cut",
    r"\bобжигающ\w+": "burn",
    r"\bтоксическ\w+": "tox",
    r"\bsmall piercing\b": "pi-",
    r"\blarge piercing\b": "pi+",
    r"\bhuge piercing\b": "pi++",
    r"\btight[- ]beam(?: burn(?:ing)?)?\b|\bburn tb\b": "tbb",
    r"(?<=[0-9dк)] )FP\b": "fat",
    r"(?<=[0-9]) points?(?: of)?(?= )": "",
    r" (?:damage|dmg|повреждени\w+|урона?)\b": "",
    r"\((?:ignores? (?:all )?DR|cosmic)\)": "(∞)",
    # A source in the place of a type.
    r"(?<=[0-9dк)] )(fire|cold|electrical|lightning)\b(?! (?:burn|cr|fat|tox))": r"burn \1",
    r"(?<=[0-9dк)] )(acid)\b(?! (?:burn|cor))": r"cor \1",
    r"(?<=[0-9dк)] )(poison)\b(?! (?:tox|fat))": r"tox \1",
    r"\b(cr|cut|imp|burn) ?/ ?(cr|cut|imp|burn)\b": r"\1, or \2",
    r"^HT ?± ?": "HT-",  # GCA's Affliction.
    # A divisor after the type.
    r"^([^ (]+) ([a-zа-я+-]+) ?(\([0-9.]+\))": r"\1\3 \2",
    r"^((?:HT|Will)(?:[+-][0-9]+)?(?: ?\([0-9.]+\))?)$": r"\1 aff",
}
_DICE_ALONE = re.compile(r"(?:[0-9]+[dк]6?|thr|sw)(?:[+-][0-9]+)?(?:x[0-9]+)?(?: ?\([0-9.]+\))?")
_TYPE_BY_NAME = {
    r"large piercing": "pi+",
    r"huge piercing": "pi++",
    r"small piercing": "pi-",
    r"pierc|guns|пробив": "pi",
    r"burn|beam weapons|laser|blaster|обжиг": "burn",
    r"corro|разъед": "cor",
    r"tox|токс": "tox",
    r"fatigue|изнур": "fat",
    r"impal|fangs|(?:cross)?bow\b|spear|проник|клыки": "imp",
    r"cut|sharp|реж|острые": "cut",
    r"crush|blunt|punch|kick|hooves|slam|дроб": "cr",
}
_MOST_WORDS = 12


def respelled(written: str) -> str:
    written = tidied(written[:600])
    for spelling, meant in _SPELLINGS.items():
        written = re.sub(spelling, meant, written, flags=re.IGNORECASE)
    return written


def leading_damage(written: str) -> tuple[Damage | None, str]:
    """The damage that the text starts with, and the rest of the text."""
    ends = [found.end() for found in re.finditer(r"[^ ,;()*]+|\([^()]*\)", written)]
    for end in reversed(ends[:_MOST_WORDS]):
        joins = written[:end].endswith(" +") and written[end:]  # `2d pi + 1d tox` is no `pi+`.
        if not joins and (damage := parsed(Damage, written[:end])):
            return damage, written[end:].strip(" ,;*")
    return None, written


def with_its_type(written: str, *names: str) -> str | None:
    """Dice with no type, and the type that the first of these names tells."""
    if not _DICE_ALONE.fullmatch(written.strip().lower()):
        return None
    told = (
        code
        for name in names
        for stems, code in _TYPE_BY_NAME.items()
        if re.search(rf"\b(?:{stems})", name, re.IGNORECASE)
    )
    return next((f"{written.strip()} {code}" for code in told), None)


def with_sources(damage: Damage, sources: Sequence[HarmSource]) -> Damage:
    """A source that its type implies is left unsaid, unless another would hide it."""
    said = replace(damage, sources=damage.sources.union(sources))
    implied = replace(damage, sources=frozenset()).answers_to
    unsaid = replace(damage, sources=damage.sources.union(set(sources) - implied))
    return unsaid if unsaid.answers_to == said.answers_to else said


def is_elemental(damage: Damage) -> bool:
    """Whether it is of a type whose source a name can tell. An Ice Axe is not cold."""
    return not (damage.type.pointed or damage.type in (DamageType.CRUSHING, DamageType.CUTTING))
