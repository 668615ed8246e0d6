"""Claws, teeth and Strikers.

An attack among a sheet's `weapons` has these in its damage already. They change only the punch,
kick and bite that `unarmed` asks for.
"""

import re

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Wielding
from tableref.rulesets.gurps.defenses.strikers import STRIKERS, striker_of
from tableref.rulesets.gurps.harm.locations import PartOf, own_dr, trunk
from tableref.rulesets.gurps.melee.natural_weapons import PER_DIE, OwnBlow, damage_type
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.melee_stats import Striker, Unarmed
from tableref.rulesets.gurps.traits.legs import QUADRUPED


def _trait(id: str, title: Text, page: str, does: Text, *names: str) -> EffectKind:
    return GURPS.trait(
        id, title, page, verified=False, levels=NO_LEVELS, does=does, also_called=names
    )


BLUNT_CLAWS = _trait(
    "blunt-claws",
    Text("Blunt Claws", "Тупые когти"),
    "B42",
    Text("+1 a die to a punch or a kick.", "+1 за кубик к удару рукой или ногой."),
    *("Claws, Blunt", "Claws (Blunt)", "Claws (Blunt Claws)"),
)
SHARP_CLAWS = _trait(
    "sharp-claws",
    Text("Sharp Claws", "Острые когти"),
    "B42",
    Text("A punch or a kick cuts.", "Удар рукой или ногой режет."),
    *("Claws, Sharp", "Claws (Sharp)", "Claws (Sharp Claws)"),
)
TALONS = _trait(
    "talons",
    Text("Talons", "Большие когти"),
    "B42",
    Text(
        "A punch or a kick cuts or, with `stab`, impales.",
        "Удар рукой или ногой режет, а со `stab` колет.",
    ),
    *("Claws, Talons", "Claws (Talons)"),
)
LONG_TALONS = _trait(
    "long-talons",
    Text("Long Talons", "Длинные когти"),
    "B42",
    Text("As Talons, with +1 a die.", "Как Большие когти, с +1 за кубик."),
    *("Claws, Long Talons", "Claws (Long Talons)"),
)
HOOVES = _trait(
    "hooves",
    Text("Hooves", "Копыта"),
    "B42",
    Text(
        "+1 a die to a kick. The feet have DR 1, unless `armor` gives them a natural layer of"
        " their own.",
        "+1 за кубик к удару ногой. У ступней DR 1, если в `armor` для них нет своего природного"
        " слоя.",
    ),
    *("Claws, Hooves", "Claws (Hooves)"),
)
HORIZONTAL = _trait(
    "horizontal",
    Text("Horizontal", "Горизонтальное тело"),
    "B139",
    Text("−1 a die to a kick, unless it has claws.", "−1 за кубик к удару ногой, если нет когтей."),
    *("Горизонтальный", "Горизонтальность"),
)
SHARP_TEETH = _trait(
    "sharp-teeth",
    Text("Sharp Teeth", "Острые зубы"),
    "B91",
    Text("A bite cuts.", "Укус режет."),
    *("Teeth, Sharp", "Teeth (Sharp)", "Teeth (Sharp Teeth)"),
)
SHARP_BEAK = _trait(
    "sharp-beak",
    Text("Sharp Beak", "Острый клюв"),
    "B91",
    Text("A bite is large piercing.", "Укус наносит большие пробивающие повреждения."),
    *("Teeth, Sharp Beak", "Teeth (Sharp Beak)"),
)
FANGS = _trait(
    "fangs",
    Text("Fangs", "Клыки"),
    "B91",
    Text("A bite impales.", "Укус наносит проникающие повреждения."),
    *("Teeth, Fangs", "Teeth (Fangs)"),
)
WEAK_BITE = _trait(
    "weak-bite",
    Text("Weak Bite", "Слабый укус"),
    "B161",
    Text("−2 a die to a bite.", "−2 за кубик к укусу."),
)


@damage_type.changed_by(SHARP_CLAWS, priority=13)
def cutting_claws(blow: OwnBlow, level: int, book: DamageType) -> DamageType:
    return book if blow.kind is Unarmed.BITE else DamageType.CUTTING


@damage_type.changed_by(TALONS, priority=23)
@damage_type.changed_by(LONG_TALONS, priority=33)
def cutting_or_impaling(blow: OwnBlow, level: int, book: DamageType) -> DamageType:
    if blow.kind is Unarmed.BITE:
        return book
    return DamageType.IMPALING if blow.stab else DamageType.CUTTING


def _bites_with(teeth: EffectKind, type: DamageType, priority: int) -> None:
    @damage_type.changed_by(teeth, priority=priority)
    def bite(blow: OwnBlow, level: int, book: DamageType) -> DamageType:
        return type if blow.kind is Unarmed.BITE else book


_bites_with(SHARP_TEETH, DamageType.CUTTING, 43)
_bites_with(SHARP_BEAK, DamageType.LARGE_PIERCING, 53)
_bites_with(FANGS, DamageType.IMPALING, 63)


@PER_DIE.line(BLUNT_CLAWS)
@PER_DIE.line(LONG_TALONS)
def heavy_claws(blow: OwnBlow, level: int) -> int:
    return int(blow.kind is not Unarmed.BITE)


@PER_DIE.line(HOOVES)
def hard_feet(blow: OwnBlow, level: int) -> int:
    return int(blow.kind is Unarmed.KICK)


@own_dr.changed_by(HOOVES, priority=23)
def horn_on_the_feet(of: PartOf, level: int, book: int) -> int:
    if of.part.kind is not PartKind.FOOT:
        return book
    torso = trunk(of.who)
    on_sheet = any(a.natural and a.covers(of.part) and not a.covers(torso) for a in of.who.armor)
    return book if on_sheet else book + 1


@PER_DIE.line(HORIZONTAL)
def low_kick(blow: OwnBlow, level: int) -> int:
    claws = (BLUNT_CLAWS, SHARP_CLAWS, TALONS, LONG_TALONS, HOOVES)
    return -(blow.kind is Unarmed.KICK and not any(kind.level(blow.who) for kind in claws))


@PER_DIE.line(QUADRUPED)
def is_horizontal_too(blow: OwnBlow, level: int) -> int | None:
    return None if HORIZONTAL.level(blow.who) else low_kick(blow, level)


@PER_DIE.line(WEAK_BITE)
def weak_jaws(blow: OwnBlow, level: int) -> int:
    return -2 * (blow.kind is Unarmed.BITE)


_KINDS = (
    "Crushing",
    "Cutting",
    "Impaling",
    "Piercing",
    "Large Piercing",
    "Small Piercing",
    "Huge Piercing",
)
STRIKER = GURPS.trait(
    "striker",
    STRIKERS.title,
    "B88",
    rule=STRIKERS,
    does=Text(
        "A natural weapon that has `striker`, or is called a Striker, horn, tusk or tail, parries"
        " as a weapon. Its plain `thr` damage gets +1 a die.",
        "Природное оружие с полем `striker`, а также рога, бивни и хвост парируют как обычное"
        " оружие. К повреждениям `thr` без слагаемых прибавляется 1 за кубик.",
    ),
    also_called=(*(f"{kind} Striker" for kind in _KINDS), "Ударная часть тела"),
)
_A_STRIKER = re.compile(
    r"\b(striker|horns?|antlers?|tusks?|tail|рога?|бивень|бивни|хвост|естественное оружие)\b",
    re.IGNORECASE,
)


@striker_of.changed_by(STRIKER, priority=13)
def known_by_name(wielding: Wielding, level: int, book: Striker | None) -> Striker | None:
    weapon = wielding.weapon
    named = weapon.natural and weapon.reach and _A_STRIKER.search(weapon.name)
    return book or (Striker() if named else None)
