"""The enhancements and limitations of an attack, which GCS names without working them in.

A statistic is changed only while it still has the value of a plain Innate Attack, so one that the
sheet's author or program has changed is not changed twice.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from tableref.core.dice import Dice
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import Range
from tableref.rulesets.gurps.notation.sources import SOURCE_WORDS, HarmSource
from tableref.rulesets.gurps.state.melee_stats import StrikerArc
from tableref.rulesets.gurps.state.per_use import LONGEST_RECHARGE, MOST_FP
from tableref.rulesets.gurps.state.riders import STUN_ID, BindingOption, Delivery, Onset
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import AreaShape
from tableref.sheets.attack_draft import Attack
from tableref.sheets.attack_notes import DELIVERIES, RESISTED_BY, YARDS, resistance_in
from tableref.sheets.condition_words import (
    AMOUNT,
    COUNT,
    THRESHOLD,
    UNIT,
    conditions_in,
    count_of,
    onset_of,
    seconds_in,
)
from tableref.sheets.draft import Modifier
from tableref.sheets.harm_words import sources_listed, without_placeholders
from tableref.sheets.stats import parsed
from tableref.sheets.values import number

PLAIN_RANGED = {"acc": "3", "range": "10/100", "rof": "1", "rcl": "1"}
_RANGE_STEPS = (2, 5, 10, 20, 50, 100)
_TIMED = rf"\b({AMOUNT}{UNIT})"
_DAMAGE_MODIFIERS = {
    r"no blunt trauma|без тупой травмы": "nbt",
    r"no knockback|без отбрасывания": "nkb",
    r"no wounding|без ранения": "nw",
    r"double blunt trauma|двойная тупая травма": "dbt",
    r"double knockback|двойное отбрасывание": "dkb",
    r"incendiary|зажигательн": "inc",
    r"surge|импульс": "sur",
    r"explosi|взрыв": "ex",
}
# These change nothing in one attack, or are in the sheet's numbers, or are read elsewhere.
_NO_MATTER = re.compile(
    r"(no|low) signature|provided by|(increased|reduced) damage|damage (reduction|increase)"
    r"|breakable|can be stolen|size|unique|gadget|variable$|selectiv|alternat|underwater|long\b"
    r"|melee|reach|follow[- ]?up|link|сопутств|связанн|ближн|biological|natural|super|chi\b|divine"
    r"|elemental|nature|pact|mana|power modifier|nuisance|reflexive|always on|switchable",
    re.IGNORECASE,
)


class _Said:
    """One modifier, with its figures wherever they stand."""

    def __init__(self, modifier: Modifier) -> None:
        self.level = modifier.level if 0 < (modifier.level or 0) < 10_000 else None
        self.name = without_placeholders(modifier.name).strip()
        self.words = f"{self.name} {without_placeholders(modifier.notes)}".strip()

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.words, re.IGNORECASE)

    def named(self) -> int | None:
        """The figure in its name, as in `Accurate 6`."""
        found = re.search(r"(?<![/0-9-])[0-9]{1,4}\b(?![/%])", self.name)
        return int(found[0]) if found else None

    def times(self) -> Fraction | None:
        found = self.find(r"[x×] ?([0-9][0-9,]{0,7})|([0-9][0-9,]{0,7}) ?x\b|\b1/([0-9]{1,4})\b")
        return number(next(filter(None, found.groups())).rstrip(",")) if found else None


_Reader = Callable[[Attack, _Said], bool]
_READERS: list[tuple[re.Pattern[str], _Reader]] = []


def _reads(names: str) -> Callable[[_Reader], _Reader]:
    """A reader gives False for a modifier whose figures it cannot find."""

    def listed(reader: _Reader) -> _Reader:
        _READERS.append((re.compile(rf"(?:[0-9,]+x )?(?:{names})", re.IGNORECASE), reader))
        return reader

    return listed


def read_modifiers(attack: Attack, modifiers: Iterable[Modifier]) -> list[Modifier]:
    """Gives back those that are not known."""
    unknown = []
    # A duration goes to the conditions that the others give.
    for modifier in sorted(modifiers, key=lambda one: "duration" in one.name.lower()):
        said = _Said(modifier)
        reader = next((reader for names, reader in _READERS if names.match(said.name)), None)
        before = repr(attack)
        if reader and not reader(attack, said):
            attack.unread.append(modifier.said)
        elif not (reader or _NO_MATTER.match(said.name) or _other(attack, said)):
            unknown.append(modifier)
        elif repr(attack) != before:
            attack.applied.append(modifier.said)
    return unknown


def _other(attack: Attack, said: _Said) -> bool:
    sources, others = sources_listed(said.name)
    if way := next((way for way, by in DELIVERIES.items() if said.find(f"^(?:{by})")), None):
        attack.own["delivery"] = way
    elif attack.afflicts and len(said.name) < 60 and (conditions := _afflicted(said)):
        secondary = {"when": Onset.BAD_FAILURE} if said.find("secondary|вторичн") else {}
        attack.own.setdefault("conditions", []).extend(one | secondary for one in conditions)
    elif sources and not others and HarmSource.RADIATION not in sources:
        attack.sources += [one for one in sources if one in SOURCE_WORDS.values()]
    else:
        return False
    return True


def _afflicted(said: _Said) -> list[dict[str, object]]:
    if said.find(r"^(negat|advantage)"):
        return []
    penalty = re.match(r"(ST|DX|IQ|HT) penalty", said.name, re.IGNORECASE)
    if penalty:
        return [{"id": f"{penalty[1].lower()}-penalty", "level": said.level or said.named() or 1}]
    if said.find("per level"):
        return []
    return conditions_in(said.name) or (
        conditions_in(said.words) if said.find("^(disadvantage|irrita|incapacit|mortal)") else []
    )


def _is_plain(attack: Attack, stat: str) -> bool:
    return attack.stats.get(stat) == PLAIN_RANGED[stat]


@_reads("|".join(_DAMAGE_MODIFIERS))
def _damage_modifier(attack: Attack, said: _Said) -> bool:
    code = next(code for names, code in _DAMAGE_MODIFIERS.items() if said.find(names))
    if attack.damage and not attack.afflicts:
        attack.damage = replace(attack.damage, modifiers=attack.damage.modifiers | {code})
    # Higher levels of Explosion fall off more slowly.
    return code != "ex" or (said.level or said.named() or 1) == 1


@_reads("fragmentation|осколк")
def _fragmentation(attack: Attack, said: _Said) -> bool:
    dice = said.level or ((found := said.find(r"([0-9]{1,2})[dк]?\b")) and int(found[1]))
    if not (dice and attack.damage and (fragments := parsed(Dice, f"{dice}d"))):
        return False
    attack.damage = replace(attack.damage, fragments=attack.damage.fragments or fragments)
    return not said.find("hot")


@_reads("armou?r divisor|делитель брони")
def _divisor(attack: Attack, said: _Said) -> bool:
    if attack.damage is None or attack.damage.divisor != 1:
        return True
    found = said.find(r"[0-9]{1,3}(?:\.[0-9]{1,2})?")
    told = parsed(Damage, f"1({found[0] if found else said.level}) cr")
    if told:
        attack.damage = replace(attack.damage, divisor=told.divisor)
    return bool(told)


@_reads("cosmic|космическ")
def _cosmic(attack: Attack, said: _Said) -> bool:
    ignores_dr, no_roll = said.find("irresistible|ignores? DR|неотразим"), said.find("no die roll")
    if ignores_dr and attack.damage:
        attack.damage = replace(attack.damage, ignores_dr=True)
    attack.needs_no_roll |= bool(no_roll)
    return bool(ignores_dr or no_roll) and not said.find("no active|lingering")


@_reads("accurate|inaccurate|точн|неточн")
def _accuracy(attack: Attack, said: _Said) -> bool:
    if _is_plain(attack, "acc"):
        sign = -1 if said.find("^(in|не)") else 1
        attack.stats["acc"] = str(max(0, 3 + sign * (said.named() or said.level or 1)))
    return True


@_reads("rapid fire|скорострельн")
def _rapid_fire(attack: Attack, said: _Said) -> bool:
    told = said.find(r"RoF:? ?([0-9]{1,3}(?:x[0-9]{1,3})?)\b(?!-)")
    shots = told[1] if told else said.named() or said.level
    if _is_plain(attack, "rof") and shots:
        attack.stats["rof"] = str(shots)
    return not _is_plain(attack, "rof")


@_reads("extra recoil|отдача")
def _recoil(attack: Attack, said: _Said) -> bool:
    told = said.find(r"(?:Rcl|recoil):? ?([2-9])\b")
    if _is_plain(attack, "rcl"):
        attack.stats["rcl"] = told[1] if told else str(1 + (said.level or 1))
    return True


@_reads(r"(increased|reduced) (range|1/2 ?D|max)|(увеличенн|уменьшенн)\w+ дальность")
def _range(attack: Attack, said: _Said) -> bool:
    now = parsed(Range, attack.stats.get("range", ""))
    if now is None or attack.stats.get("written range") != PLAIN_RANGED["range"]:
        return True
    half_only, most_only = said.find("1/2 ?D"), said.find(r"\bmax")
    said.words = re.sub("1/2 ?D", "", said.words, flags=re.IGNORECASE)
    figure = said.find(r"\b[0-9]{1,4}\b")
    stepped = said.level and (_RANGE_STEPS[said.level - 1] if 0 < said.level < 7 else said.level)
    if not (times := said.times() or Fraction(int(figure[0]) if figure else stepped or 0)):
        return False
    times = 1 / times if said.find("^(reduced|уменьш)") else times
    most = now.maximum * (1 if half_only else times)
    half = (now.half_damage or now.maximum) * (1 if most_only else times)
    attack.stats["range"] = str(Range(most, half if half < most else None))
    return True


@_reads("jet|струя")
def _jet(attack: Attack, said: _Said) -> bool:
    if _is_plain(attack, "range"):
        attack.stats |= {"range": "5/10", "acc": "Jet", "rof": "Jet"}
    return True


@_reads("cone|конус")
def _cone(attack: Attack, said: _Said) -> bool:
    told = said.find(rf"({COUNT})[ -]?{YARDS}")
    yards = count_of(told[1]) if told else said.named() or said.level
    attack.area |= {"shape": AreaShape.CONE, "yards": yards or None}
    return bool(yards)


@_reads("area effect|област|по площади")
def _circle(attack: Attack, said: _Said) -> bool:
    told = said.find(rf"({COUNT})[ -]?{YARDS}")
    yards = count_of(told[1]) if told else 2 ** min(16, said.level or said.named() or 1)
    attack.area |= {"shape": AreaShape.CIRCLE, "yards": yards or None}
    return True


@_reads("dissipation|рассеивани")
def _dissipation(attack: Attack, said: _Said) -> bool:
    attack.area["dissipates"] = True
    return True


@_reads("aura|emanation|аура|эманация")
def _no_roll(attack: Attack, said: _Said) -> bool:
    attack.needs_no_roll = True
    return True


@_reads(r"costs? (fatigue|[0-9]+ FP|FP)|стоит усталост|расход усталост|(стоит|отнимает) [0-9]* ?FP")
def _costs_fatigue(attack: Attack, said: _Said) -> bool:
    told = said.find(r"\b([0-9]{1,3}) ?FP")
    fp = int(told[1]) if told else said.named() or said.level
    if not fp or said.find(r"/ ?(sec|min)|per (?!use|shot|attack)|variable|в секунду"):
        return False
    attack.per_use["fp"] = min(fp, MOST_FP)
    return True


@_reads("(takes )?recharge|(требует )?перезарядк")
def _recharge(attack: Attack, said: _Said) -> bool:
    """The first time named is the wait, as an attack takes only a second to use."""
    if told := said.find(_TIMED):
        attack.per_use["recharge"] = min(seconds_in(told[1]), LONGEST_RECHARGE)
    return bool(told)


@_reads("resistible|сопротивляем")
def _resistible(attack: Attack, said: _Said) -> bool:
    told = None if said.find(r"level ?- ?6") else said.find(RESISTED_BY)
    if told:
        attack.own |= resistance_in(told)
    elif said.level:
        attack.own["resist"] = said.level - 6
    return bool(told or said.level)


@_reads(r"(\w+; )?based on|основан")
def _based_on(attack: Attack, said: _Said) -> bool:
    told = said.find(r"based on\W+(ST|DX|IQ|HT|Will|Per)\b(?!.*own roll)")
    if told:
        attack.own["resisted_by"] = next(by for by in Attribute if by.lower() == told[1].lower())
    return bool(told)


@_reads("cyclic|циклич")
def _cyclic(attack: Attack, said: _Said) -> bool:
    every, count = said.find(_TIMED), said.find(rf"({COUNT}) (?:cycles|цикл)")
    # GCS charges a level for each cycle after the first.
    cycles = count_of(count[1]) if count else said.level and said.level + 1
    if every and cycles:
        attack.own |= {"cycles": cycles, "interval": seconds_in(every[1])}
    return bool(every and cycles)


@_reads("onset|(fixed )?delay|задержка")
def _onset(attack: Attack, said: _Said) -> bool:
    if told := not said.find("exposure|variable|trigger") and said.find(_TIMED):
        attack.own["delay"] = seconds_in(told[1])
    return bool(told)


@_reads("malediction|проклят")
def _malediction(attack: Attack, said: _Said) -> bool:
    by_table = 3 if said.find("long[- ]distance") else 2 if said.find("speed|range table") else 0
    attack.own["malediction"] = by_table or min(3, said.named() or said.level or 1)
    return True


@_reads("side effect|побочн")
def _side_effect(attack: Attack, said: _Said) -> bool:
    bare = not re.sub(r"(?i)side effect|побочный эффект|\W", "", said.words)
    conditions = [{"id": STUN_ID}] if bare else conditions_in(said.words)
    lasts = {"permanent": True} if said.find("permanent|навсегда") else {}
    rider = {"conditions": [one | lasts for one in conditions]}
    noted = any(one.get("delivery") is Delivery.SIDE_EFFECT for one in attack.riders)
    if not noted or (conditions and not bare):
        text = {} if conditions else {"notes": said.words}
        attack.carry({"delivery": Delivery.SIDE_EFFECT, **rider, **text})
    return True


@_reads("symptom|симптом")
def _symptoms(attack: Attack, said: _Said) -> bool:
    threshold, conditions = THRESHOLD.search(said.words), conditions_in(said.words)
    if not (threshold and conditions):
        return False
    had = attack.own.setdefault("conditions", [])
    had += [new for one in conditions if (new := one | {"when": onset_of(threshold)}) not in had]
    return True


@_reads("(extended |reduced |permanent )?duration")
def _duration(attack: Attack, said: _Said) -> bool:
    times, permanent = said.times(), said.find("permanent")
    if not attack.afflicts or not (times or permanent):
        return False
    only = {one["id"] for one in conditions_in(said.words)}
    seconds = times and max(1, int(60 / times if said.find("^reduced") else 60 * times))
    for one in attack.own.get("conditions", ()):
        if not only or one["id"] in only:
            one |= {"permanent": True} if permanent else {"seconds_per_point": seconds}
    return True


@_reads("engulfing|unbreakable|one[- ]shot|sticky")
def _binding(attack: Attack, said: _Said) -> bool:
    option = next(one for one in BindingOption if said.name.upper()[:3] == one[:3])
    attack.own.setdefault("binding_options", []).append(option)
    return True


@_reads(r"cannot parry|weak\b|clumsy|limited arc")
def _striker(attack: Attack, said: _Said) -> bool:
    """The sheet's damage and reach hold Weak and Long."""
    if said.find("^cannot"):
        attack.stats["parry"] = "No"
    elif said.find("^weak"):
        attack.striker["weak"] = True
    elif said.find("^clumsy"):
        attack.striker["clumsy"] = min(10, said.level or said.named() or 1)
    elif said.find("behind|back|rear"):
        attack.striker["limited_arc"] = StrikerArc.REAR
    elif said.find("ahead|front|forward"):
        attack.striker["limited_arc"] = StrikerArc.FRONT
    else:
        return False
    return True
