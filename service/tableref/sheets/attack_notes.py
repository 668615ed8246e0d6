"""Follow-ups, poisons and afflictions in the prose of an attack's notes.

Each phrase that is understood is struck out of its sentence. If what is left has a figure or a
proviso, the sentence is not applied at all, but left to the GM.
"""

import re
from dataclasses import replace

from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.state.riders import STUN_ID, Delivery, KnownPoison
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import AreaShape
from tableref.sheets.attack_draft import Attack
from tableref.sheets.condition_words import (
    AMOUNT,
    CONDITION,
    COUNT,
    SPAN,
    THRESHOLD,
    UNIT,
    Fields,
    conditions_in,
    count_of,
    onset_of,
    seconds_in,
)
from tableref.sheets.damage_text import leading_damage, respelled, with_sources
from tableref.sheets.harm_words import plain, sources_in
from tableref.sheets.stats import parsed

FOLLOWS = r"follow[- ]?up|сопутств\w+|последующ\w+"
LINKED = r"link(?:ed)?|связанн\w+"
RESISTED_BY = r"\b(?P<by>HT|Will|ЗД|Вол[еияю])\b(?: ?(?P<at>[+-] ?[0-9]{1,2})\b(?! per))?"
YARDS = r"(?:yards?|yds?|ярд\w*)\b\.?"
DELIVERIES = {
    Delivery.CONTACT: r"contact (?:agent|poison)|контактн\w+ (?:яд|агент)\w*",
    Delivery.BLOOD: r"blood agent|через кровь",
    Delivery.RESPIRATORY: r"respiratory(?: agent)?|inhaled|при вдыхании",
    Delivery.VISION: r"(?:vision|sight)[- ]based|sense[- ]based\W+(?:vision|sight)|через зрение",
    Delivery.HEARING: r"hearing[- ]based|sense[- ]based\W+hearing|через слух",
    Delivery.SMELL: r"(?:smell|scent)[- ]based|sense[- ]based\W+(?:smell|scent)|через обоняние",
}
_POISONS = {
    KnownPoison.ARSENIC: r"arsenic|мышьяк",
    KnownPoison.COBRA_VENOM: r"cobra venom|яд кобры",
    KnownPoison.CYANIDE: r"cyanide|цианид",
    KnownPoison.MUSTARD_GAS: r"mustard gas|иприт",
    KnownPoison.NERVE_GAS: r"nerve gas",
    KnownPoison.TEAR_GAS: r"tear gas|слезоточивый газ",
}
_TELLS_OF_AN_EFFECT = re.compile(
    rf"\b(?:{FOLLOWS}|linked|poison|venom|afflict|side effect|resist(?!an)|binding|ignores? DR"
    rf"|яд\b|отрав|сопротивл|(?:HT|ЗД)(?: ?[+-]| roll)|vs\.? HT|{'|'.join(_POISONS.values())})",
    re.IGNORECASE,
)
_DICE = r"[0-9]{1,3}[dк]6?(?:[+-][0-9]{1,3})?"
_PROVISO = re.compile(
    r"[0-9]|\b(if|unless|only|when|while|except|half|halved?|double[ds]?|per|each|every|instead"
    r"|immune|not|no|cannot|against|critical|contest|may|can|until|attacker|wielder|user|self"
    r"|mental(ly)?|если|только|кроме|пока|кажд\w+|половин\w+|вместо|не)\b",
    re.IGNORECASE,
)
_IDLE_WORDS = re.compile(
    r"\b(a|an|the|and|or|to|at|of|on|in|is|are|be|being|by|for|with|plus|then|also|as|it|they"
    r"|vs|vst|versus|rolls?|makes?|must|avoid|resist(s|ed|ance|ible)?|save|fail(s|ed|ure)?|takes?"
    r"|suffers?|becomes?|causes?|inflicts?|does|deals?|falls?|victims?|targets?|attack|effect"
    r"|poison(ed)?|venom|affliction|aff|frozen|emanated|и|или|на|для|при|по|с|в|иначе|бросок"
    r"|против|чтобы|избежать|сопротивлени\w+|провале|яд|жертва|цель|получает|атака)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bvst)(?<!\bp)(?<!\bsec)(?<!\bmin)\.(?: |$)", re.I)
_MOST_SENTENCES = 20


class _Sentence:
    def __init__(self, words: str) -> None:
        self.left = respelled(words)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<!\w)(?:{pattern})(?!\w)", self.left, re.IGNORECASE)
        if found:
            self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}"
        return found

    def take_damage(self) -> Damage | None:
        for start in list(re.finditer(r"(?<![\w+/-])(?:[0-9]|HT|Will)", self.left))[:10]:
            damage, rest = leading_damage(self.left[start.start() :])
            if damage:
                self.left = f"{self.left[: start.start()]} {rest}"
                return damage
        return None

    @property
    def says_more(self) -> bool:
        return bool(re.search(r"\w", _IDLE_WORDS.sub("", self.left)))


def read_notes(attack: Attack, notes: str, *, all_of_it: bool) -> None:
    """Unless `all_of_it` is about the attack, only what tells of an effect is looked at."""
    sentences = [one.strip(" ;") for one in _SENTENCE_END.split(plain(notes[:2000]))]
    for sentence in list(filter(None, sentences))[:_MOST_SENTENCES]:
        parts = re.findall(r"(?:\([^()]*\)|[^;])+", sentence)[:_MOST_SENTENCES]
        if not (all_of_it or _TELLS_OF_AN_EFFECT.search(sentence)):
            continue
        if all_of_it and len(parts) > 1 and _read(attack, sentence, whole=True):
            continue
        for words in map(str.strip, parts):
            if (all_of_it or _TELLS_OF_AN_EFFECT.search(words)) and not _read(attack, words):
                attack.unread.append(words)


def resistance_in(found: re.Match[str]) -> Fields:
    by_will = found["by"].lower() not in ("ht", "зд")
    rolled: Fields = {"resist": int((found["at"] or "0").replace(" ", ""))}
    return rolled | ({"resisted_by": Attribute.WILL} if by_will else {})


def _read(attack: Attack, words: str, *, whole: bool = False) -> bool:
    if _read_symptom(attack, words) or _read_lesser_damage(attack, words):
        return True
    sentence = _Sentence(words)
    area = _area(sentence)
    ignores_dr = sentence.take(r"ignor(?:es?|ing) (?:all )?DR|игнорирует DR")
    rider = _rider(sentence, words)
    if rider is None or _PROVISO.search(sentence.left) or (whole and sentence.says_more):
        return False
    acts = rider.keys() & {"damage", "conditions", "binding", "poison"}
    if not (rider or area or ignores_dr) or (not acts and sentence.says_more):
        return False
    if ignores_dr and "damage" in rider:
        rider["damage"] = replace(rider["damage"], ignores_dr=True)
    elif ignores_dr and attack.damage:
        attack.damage = replace(attack.damage, ignores_dr=True)
    if not _place(attack, rider, bool(acts)):
        return False
    attack.area = area | attack.area
    attack.applied.append(words)
    return True


def _place(attack: Attack, rider: Fields, acts: bool) -> bool:
    """Whether the rider is clearly the attack's own damage, or clearly something besides."""
    damage, leads = rider.get("damage"), rider.pop("leads", False)
    if attack.damage is None and not leads and damage:
        attack.damage = damage
    own = attack.damage
    if damage and own and not leads and (damage.dice, damage.type) == (own.dice, own.type):
        del rider["damage"]
        attack.own = rider | attack.own
    elif not acts and (leads or rider.get("delivery") is Delivery.SIDE_EFFECT):
        return False
    elif not acts:
        # `Follow-up 2d tox. HT-3 to resist.`
        target = attack.riders[-1] if attack.riders else attack.own
        toxic = own and (own.affliction or own.type in (DamageType.TOXIC, DamageType.FATIGUE))
        if rider and not attack.riders and not toxic:
            return False
        target.update(rider | target)
    elif attack.afflicts and not damage and not leads:
        attack.own = rider | attack.own
    elif (damage and not leads and not rider.get("sources")) or (
        rider.keys() <= {"conditions"} and not leads
    ):
        return False
    else:
        attack.carry(rider)
    return True


def _rider(sentence: _Sentence, words: str) -> Fields | None:
    """None if its phrases do not hang together."""
    rider: Fields = {}
    if sentence.take(FOLLOWS):
        rider |= {"delivery": Delivery.FOLLOW_UP, "leads": True}
    elif sentence.take(LINKED):
        rider |= {"delivery": Delivery.HIT, "leads": True}
    elif re.match(r"\W*(plus|poison|venom|яд|плюс)\b|\+", words, re.IGNORECASE):
        rider["leads"] = True
    if sentence.take(r"if (?:it |any )?(?:penetrates|pierces)(?: DR)?"):
        rider["delivery"] = Delivery.FOLLOW_UP
    per_two = (
        r"-1 (?:per|for every|за каждые) (?:2|two)(?: ?points? ?s?)?(?: ?of)?(?: penetrating)?"
    )
    if [one for one in map(sentence.take, (per_two, r"side effect|побочный эффект")) if one]:
        rider["delivery"] = Delivery.SIDE_EFFECT
        sentence.take(r"for \(?20 ?- ?HT\)? min\w*\.?(?:,? \(?min\w* (?:of )?(?:1|one) ?\w*)?")
    rider |= next(({"delivery": way} for way, by in DELIVERIES.items() if sentence.take(by)), {})
    lesser = sentence.take(
        rf"(?:or|или) ({_DICE}|[0-9]{{1,2}})(?: tox| fat)? (?:with|on|if|при)(?: an?)?"
        r" (?:success\w*|made|resisted|успе\w+)"
    )
    if damage := sentence.take_damage():
        rider |= _harm(damage, words)
    if found := sentence.take(RESISTED_BY):
        rider |= resistance_in(found)
    if lesser:
        if "damage" not in rider or not (dice := parsed(Damage, f"{lesser[1]} cr")):
            return None
        rider["damage_if_resisted"] = replace(rider["damage"], dice=dice.dice)
    if found := sentence.take(r"(?:binding|путы)\W{0,3}(?:ST ?)?([0-9]{1,4})"):
        rider["binding"] = int(found[1])
    if not damage:
        rider |= next(({"poison": one} for one, by in _POISONS.items() if sentence.take(by)), {})
    if not _course(sentence, rider):
        return None
    if conditions := conditions_in(sentence.left):
        sentence.left = CONDITION.sub(" ", sentence.left)
        lasts = _duration(sentence)
        rider["conditions"] = [one | lasts for one in conditions]
    elif damage and damage.affliction and not sentence.says_more:
        rider["conditions"] = [{"id": STUN_ID}]
    if HarmSource.POISON in sources_in(words) and "conditions" in rider and not damage:
        rider["sources"] = [HarmSource.POISON]
    return rider


def _harm(damage: Damage, words: str) -> Fields:
    if damage.affliction:
        told = damage.affliction
        by = {"resisted_by": Attribute(told.attribute)} if told.attribute else {}
        return {"resist": told.modifier, "affliction": damage, **by}
    named = [one for one in sources_in(words) if one in (HarmSource.COLD, HarmSource.DISEASE)]
    return {"damage": with_sources(damage, named)}


def _course(sentence: _Sentence, rider: Fields) -> bool:
    """The delay and the cycles. An interval with no end cannot be used."""
    delay = (
        rf"(?:after|onset|delay(?: of)?|через|задержка)\W{{1,3}}({SPAN})|({SPAN}) (?:delay|onset)"
    )
    if found := sentence.take(delay):
        rider["delay"] = seconds_in(found[1] or found[2])
    every = sentence.take(
        rf"(?:every|each|per|кажд\w+|раз в) ({SPAN})|(?:at )?({SPAN}) intervals?|(hourly|daily)"
    ) or (re.search("cycl|цикл", sentence.left, re.IGNORECASE) and sentence.take(f"({SPAN})"))
    if not every:
        return True
    span = next(filter(None, every.groups())).lower()
    rider["interval"] = interval = {"hourly": 3600, "daily": 86400}.get(span) or seconds_in(span)
    if found := sentence.take(rf"(?:for )?({COUNT}) (?:cycles?|times|цикл\w*|раза?)"):
        rider["cycles"] = count_of(found[1])
    elif interval and (found := sentence.take(rf"(?:for|в течение) ({SPAN})")):
        rider["cycles"] = seconds_in(found[1]) // interval
    sentence.take("cyclic")
    return bool(rider.get("cycles"))


def _duration(sentence: _Sentence) -> Fields:
    by_margin = (
        rf"(?:for )?({UNIT}) (?:equal to|per point of) (?:the )?(?:margin(?: of failure)?|failure)"
    )
    if found := sentence.take(by_margin):
        return {"seconds_per_point": seconds_in(found[1])}
    if found := sentence.take(rf"(?:for|на) ({AMOUNT}{UNIT})"):
        return {"seconds": seconds_in(found[1])}
    return {"permanent": True} if sentence.take(r"permanent(?:ly)?|навсегда") else {}


def _area(sentence: _Sentence) -> Fields:
    size = rf"({COUNT})[ -]?{YARDS}"
    if found := sentence.take(rf"{size} radius|(?:radius(?: of)?|радиус\w*):? {size}"):
        return {"shape": AreaShape.CIRCLE, "yards": count_of(found[1] or found[2])}
    if found := sentence.take(
        rf"{size}[ -]wide cone|(?:cone|конус)\W{{1,3}}(?:шириной )?{size}(?: wide)?"
    ):
        return {"shape": AreaShape.CONE, "yards": count_of(found[1] or found[2])}
    return {"shape": AreaShape.CONE} if sentence.take("cone|конус") else {}


def _read_symptom(attack: Attack, words: str) -> bool:
    """What follows a colon there only describes the condition."""
    told = re.sub(r"(?<=[\w)]): -[0-9].*", "", words)
    threshold, conditions = THRESHOLD.search(told), conditions_in(told)
    harmful = [rider for rider in attack.riders if rider.get("damage")]
    if not (threshold and conditions and (harmful or attack.damage)) or re.search(_DICE, told):
        return False
    rider = harmful[-1] if harmful else attack.own
    symptoms = [one | {"when": onset_of(threshold)} for one in conditions]
    had = rider.setdefault("conditions", [])
    had += [one for one in symptoms if one not in had]
    attack.applied.append(words)
    if longer := re.search(r"\w+ until (fully|completely).*", words, re.IGNORECASE):
        attack.unread.append(longer[0])
    return True


def _read_lesser_damage(attack: Attack, words: str) -> bool:
    """A sentence of its own, such as `A successful HT roll means only 1d`."""
    sentence = _Sentence(words)
    made = sentence.take(r"suc+es\w*|успе\w+")
    lesser = sentence.take(
        rf"(?:(?:means|gives|reduces (?:it|this) to|даёт) )?(?:only |только )?({_DICE})"
        r"(?: injury| tox| fat)?"
    )
    rolled = sentence.take(RESISTED_BY)
    harmful = [rider for rider in attack.riders if rider.get("damage")]
    full = harmful[-1]["damage"] if harmful else attack.damage
    dice = lesser and parsed(Damage, f"{lesser[1]} cr")
    if not (made and rolled and full and dice) or full.affliction or sentence.says_more:
        return False
    rider = harmful[-1] if harmful else attack.own
    rider.update(resistance_in(rolled) | rider, damage_if_resisted=replace(full, dice=dice.dice))
    attack.applied.append(words)
    return True
