"""A spell's figures in Russian, though the sheet has them in English."""

import re

from tableref.core.text import Text

_IN_RUSSIAN = {
    "half countered spell": "Половина стоимости отменяемого",
    "subject spell": "Заклинание",
    "until scratched": "Пока не почешется",
    "2 moon, 4 torch, 6 day": "2 луна, 4 факел, 6 день",
    "1/area, min 2": "1, минимум 2",
    "1/pt": "1 за единицу",
    "2d days": "2к дней",
    "regular": "Обычное",
    "area": "Областное",
    "missile": "Метательное",
    "melee": "Касательное",
    "blocking": "Блокирующее",
    "info": "Информационное",
    "special": "Особое",
    "half": "Половина",
    "same": "Столько же",
    "varies": "Разная",
    "none": "Нет",
    "instant": "Мгновенно",
    "permanent": "Постоянно",
    "magery": "Магичность",
    "xmagery": "×Магичность",
    "will": "Воля",
    "per": "за",
    "or": "или",
    "db": "бонус защиты",
    "cost": "стоимость",
    "cu ft": "куб. фт",
    "cu yard": "куб. ярд.",
    "gal": "гал",
    **dict.fromkeys(("lb", "lbs"), "фнт"),
    **dict.fromkeys(("sec", "secs", "second", "seconds"), "сек"),
    **dict.fromkeys(("min", "minute", "minutes"), "мин"),
    **dict.fromkeys(("hr", "hrs", "hour", "hours"), "ч"),
}
"""A phrase comes before any word of it."""
_KNOWN = re.compile(rf"(?<![a-z])(?:{'|'.join(_IN_RUSSIAN)})(?![a-z])", re.IGNORECASE | re.ASCII)
_RANGE = re.compile(r"(?<=[0-9]) to (?=\w)")
_ENGLISH = re.compile(r"[a-z]{2}")


def in_both_languages(figure: object) -> Text:
    """Text that has other English words is left whole, as half a translation reads worse."""
    english = str(figure)
    russian = _KNOWN.sub(lambda found: _IN_RUSSIAN[found[0].lower()], _RANGE.sub("-", english))
    return Text(english, english if _ENGLISH.search(russian) else russian)
