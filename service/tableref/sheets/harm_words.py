"""What the names and notes of attacks and armor say of a source of harm."""

import re

from tableref.core.notation import tidied
from tableref.rulesets.gurps.notation.sources import HarmSource

_STEMS = {
    HarmSource.FIRE: r"fire|fiery|flam(e|es|ing)|heat|hellfire|fireball|ог(онь|ня|нем|ненн\w+)"
    r"|плам(я|ени|енн\w+)|жара?",
    HarmSource.COLD: r"cold(?![ -]iron)|ice|icy|frost\w*|freez\w+|frigid|chill\w*|холод\w*"
    r"|л[её]д|льда|ледян\w+|мороз\w*",
    HarmSource.ELECTRICITY: r"electri\w+|lightning|электр\w+|молни\w+",
    HarmSource.ACID: r"acid\w*|кислот\w+",
    HarmSource.WATER: r"water|вод[аы]|водян\w+",
    HarmSource.WIND: r"wind|вет(ер|ра)",
    HarmSource.SOUND: r"sound|sonic|звук\w*",
    HarmSource.SUNLIGHT: r"sunlight|солнечн\w+",
    HarmSource.SILVER: r"silver|серебр\w+",
    HarmSource.IRON: r"(cold[ -])?iron|желез[оа]",
    HarmSource.WOOD: r"wood(en)?|дерев(о|а|янн\w+)",
    HarmSource.MAGIC: r"magic(al)?|sorcery|spells?|маги(я|и|ческ\w+)",
    HarmSource.PSIONICS: r"psi|psionics?|пси|псиони\w+",
    HarmSource.HOLY: r"holy|свят\w+",
    HarmSource.UNHOLY: r"unholy|скверн\w+",
    HarmSource.AXIOMATIC: r"axiomatic",
    HarmSource.POISON: r"poison\w*|venom\w*|яд(а|ы|ов)?|ядовит\w+",
    HarmSource.DISEASE: r"diseases?|plague|болезн\w+",
    HarmSource.RADIATION: r"radiation|радиаци\w+",
    HarmSource.PROJECTILES: r"projectiles?|снаряд\w*",
    HarmSource.PHYSICAL: r"physical|kinetic|физическ\w+",
    HarmSource.ENERGY: r"energy|энерг\w+",
    HarmSource.CRUSHING: r"cr|crush\w*|bludgeoning|дроб\w*",
    HarmSource.CUTTING: r"cut|cutting|slashing|реж\w*",
    HarmSource.IMPALING: r"imp|impal\w+|прон\w*|колющ\w+",
    HarmSource.PIERCING: r"pi|pierc\w+|пб|пробив\w+",
    HarmSource.BURNING: r"burn|burning|обж\w*",
    HarmSource.CORROSION: r"corr?|corro\w+|рзед|разъед\w+",
    HarmSource.TOXIC: r"tox|toxic|токс\w*",
    HarmSource.FATIGUE: r"fat|fatigue|изн|изнур\w+",
}
_SOURCES = {source: re.compile(rf"\b(?:{stems})\b", re.I) for source, stems in _STEMS.items()}
_FILLER = re.compile(
    r"\b(vs|versus|against|damage|attacks?|only|all|effects?|based|(very )?common|occasional|rare"
    r"|только|против|от|атак\w*|повреждени\w+|урона?)\b\.?|[():.-]",
    re.IGNORECASE,
)
_PROJECTILES = re.compile(
    r"\b(?:(?:physical|mundane) (?:projectiles?|missiles?|ranged)|missiles)\b", re.IGNORECASE
)
_ODD_LETTERS = str.maketrans("\u0130\u0131\u017f\u212a", "IisK")
_PLACEHOLDER = re.compile(r"@[^@]*@")


def without_placeholders(words: str) -> str:
    return _PLACEHOLDER.sub("", plain(words))


def plain(words: str) -> str:
    """Also without the letters that match `i`, `k` and `s` in a pattern, but not in `lower`."""
    return tidied(words).translate(_ODD_LETTERS)


def sources_in(words: str) -> list[HarmSource]:
    return [source for source, stems in _SOURCES.items() if stems.search(words)]


def sources_listed(words: str) -> tuple[list[HarmSource], list[str]]:
    """From a list such as `Heat/Fire`, with the entries that say something else. `Magical
    fire` is such an entry, as it is less than all that is magical."""
    sources, others = [], []
    words = re.sub("cold[ -]iron", "iron", words[:300], flags=re.IGNORECASE)
    words = _PROJECTILES.sub("projectiles", words)
    for entry in re.split(r"[,/&;]|\b(?:and|or|и|или)\b", _FILLER.sub(" ", words)):
        named = [sources_in(word) for word in entry.split()]
        if named and all(one and one == named[0] for one in named):
            sources += named[0]
        elif named:
            others.append(entry.strip())
    return list(dict.fromkeys(sources)), others
