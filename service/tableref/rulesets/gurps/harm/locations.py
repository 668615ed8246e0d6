"""Hit locations: called, random, and what can be aimed at them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tableref.core.custom.tables import ReplaceableRows
from tableref.core.dice import THREE_DICE, Dice
from tableref.core.errors import Illegal, Unknown
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.limbs import missing_limbs
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.body import HEAD, HUMANOID, RANDOM, BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import HIT_LOCATION, Combatant

LOCATIONS = GURPS.rule("gurps.hit-location", Text("Hit location", "Зона попадания"), "B552")
VEHICLE_LOCATIONS = GURPS.rule(
    "gurps.vehicle-hit-location",
    Text("Vehicle hit locations", "Зоны попадания транспорта"),
    "B554",
    verified=False,
)
CHINKS = GURPS.rule("gurps.chinks", Text("Chinks in armor", "Щели в броне"), "B400")
NOT_THERE = GURPS.rule(
    "gurps.missing-part", Text("A part that is not there", "Части тела нет"), "B61"
)
OUT_OF_SIGHT = GURPS.assumed(
    "gurps.hidden-part-is-torso",
    Text(
        "A random hit on a part that a lying target hides strikes the torso",
        "Случайное попадание в скрытую часть тела лежащей цели приходится в торс",
    ),
)

LOCATION = RollKind("location", Text("Hit location", "Зона попадания"), LOCATIONS)
SIDE = RollKind("side", Text("Which side", "Какая сторона"), LOCATIONS)

# A miss by 1 at one of these still hits the torso.
NEAR_THE_TORSO = HEAD | {PartKind.NECK, PartKind.GROIN, PartKind.VITALS}
_SHIELDED = {PartKind.ARM: -4, PartKind.HAND: -8}


class CustomLocation(NamedTuple):
    """A custom rule's row for a part of the human body."""

    usual: BodyPart
    to_hit: int
    chink: int
    rolls: tuple[int, ...]


CUSTOM_LOCATIONS = ReplaceableRows[str, CustomLocation]("hit-locations")
_HUMAN_ROLLS = {part.id: part.rolls for part in HUMANOID}

_PART_WORDS = {
    "EYE": Text("eye", "глаз"),
    "SKULL": Text("skull", "череп"),
    "FACE": Text("face", "лицо"),
    "NECK": Text("neck", "шея"),
    "TORSO": Text("torso", "торс"),
    "VITALS": Text("vitals", "жизненно важные органы"),
    "GROIN": Text("groin", "пах"),
    "RIGHT_ARM": Text("right arm", "правая рука"),
    "LEFT_ARM": Text("left arm", "левая рука"),
    "RIGHT_LEG": Text("right leg", "правая нога"),
    "LEFT_LEG": Text("left leg", "левая нога"),
    "RIGHT_HAND": Text("right hand", "правая кисть"),
    "LEFT_HAND": Text("left hand", "левая кисть"),
    "RIGHT_FOOT": Text("right foot", "правая ступня"),
    "LEFT_FOOT": Text("left foot", "левая ступня"),
    "BODY": Text("body", "корпус"),
    "LARGE_WINDOW": Text("large window", "большое окно"),
    "SMALL_WINDOW": Text("small window", "малое окно"),
    "WHEEL": Text("wheel", "колесо"),
    "TAIL": Text("tail", "хвост"),
    "WING": Text("wing", "крыло"),
    "RIGHT_WING": Text("right wing", "правое крыло"),
    "LEFT_WING": Text("left wing", "левое крыло"),
    "FIN": Text("fin", "плавник"),
    "ARM": Text("arm", "рука"),
    "LEG": Text("leg", "нога"),
    "HAND": Text("hand", "кисть"),
    "FOOT": Text("foot", "ступня"),
    "RIGHT_FORELEG": Text("right foreleg", "правая передняя нога"),
    "LEFT_FORELEG": Text("left foreleg", "левая передняя нога"),
    "RIGHT_HINDLEG": Text("right hindleg", "правая задняя нога"),
    "LEFT_HINDLEG": Text("left hindleg", "левая задняя нога"),
    "RIGHT_EXTREMITY": Text("right extremity", "правая оконечность"),
    "LEFT_EXTREMITY": Text("left extremity", "левая оконечность"),
    "BRAIN": Text("brain", "мозг"),
}
VITAL_AREA_NAME = Text("vital area", "машинный отсек")
_THROAT = Text("throat", "горло")
GURPS.terms.update(_PART_WORDS, RANDOM=Text("at random", "случайная зона"))


def part_name(id: str, of: Combatant | None = None) -> Words:
    if id == PartKind.VITALS and of and of.vehicle:
        return VITAL_AREA_NAME
    if id in _PART_WORDS:
        return _PART_WORDS[id]
    stem, _, number = id.rpartition("_")
    if number.isdigit() and stem in _PART_WORDS:
        name = _PART_WORDS[stem]  # Not a phrase, which could not be put in a set.
        return replace(name, en=f"{name.en} {number}", ru=f"{name.ru} {number}")
    return id.replace("_", " ").lower()


def crippled_name(id: str) -> Words:
    """What is crippled in a neck is the throat."""
    return _THROAT if id == PartKind.NECK else part_name(id)


def trunk(target: Combatant) -> BodyPart:
    """The torso or, for a body with none, the part that is easiest to hit."""
    return target.part(PartKind.TORSO) or max(target.parts, key=lambda part: part.to_hit)


def parts_named(target: Combatant, location: str, field: str = "action.location") -> list[BodyPart]:
    """The part with that id, or all the parts of that kind."""
    for part in target.parts:
        if part.id == location:
            return [part]
    parts = [part for part in target.parts if part.kind == location]
    if not parts and location == PartKind.TORSO:
        return [trunk(target)]
    if not parts:
        raise Unknown(HIT_LOCATION, location, [*target.locations, RANDOM], field)
    return parts


def called_part(target: Combatant, location: str, book: Rulebook) -> BodyPart | None:
    """The part that an attack is aimed at. Given a kind, the attacker picks the easiest."""
    if location == RANDOM:
        return None
    parts = parts_there(target, parts_named(target, location))
    if not parts:
        why = _HAS_NONE(name=target.name, part=part_name(location))
        raise Illegal(NOT_THERE, why, "action.location", _ANOTHER_PART)
    if location == PartKind.WHEEL:  # Nobody aims at a wheel that is crippled already.
        parts = [part for part in parts if part.id not in target.crippled] or parts
    return parts[0] if len(parts) == 1 else max(parts, key=lambda part: to_hit(target, part, book))


def to_hit(target: Combatant, part: BodyPart, book: Rulebook | None) -> int:
    """A body's own figure, where it is not the human one, wins over a custom rule's."""
    own = _custom_row(book, part) if book and not target.vehicle else None
    change = own.to_hit - part.to_hit if own and own.usual.to_hit == part.to_hit else 0
    if part.kind in _SHIELDED and part.id == f"{target.off_side}_{part.kind}" and target.shield:
        return _SHIELDED[part.kind] + change
    return part.to_hit + change


def _custom_row(book: Rulebook, part: BodyPart) -> CustomLocation | None:
    """A part that humans lack, such as a foreleg, goes by the right-hand one of its kind."""
    if not (own := CUSTOM_LOCATIONS.of(book)):
        return None
    if part.id in _HUMAN_ROLLS:
        return own.rows.get(part.id)
    return own.rows.get(part.kind) or own.rows.get(f"RIGHT_{part.kind}")


class PartOf(NamedTuple):
    who: Combatant
    part: BodyPart


@quality
def own_dr(of: PartOf) -> int:
    """The DR of the part itself, under every layer of armor."""
    return of.part.dr


def chink_penalty(part: BodyPart, book: Rulebook | None) -> int:
    """It takes the place of the location's own."""
    if book and (own := _custom_row(book, part)):
        return own.chink
    return -8 if part.kind is PartKind.TORSO else -10


def require_aimable(
    part: BodyPart | None, damage: Damage, *, chink: bool, from_behind: bool
) -> None:
    if chink and part is None:
        raise Illegal(CHINKS, _NO_RANDOM_CHINK, "action.chinks", _A_CALLED_PART)
    if chink and not damage.precise:
        raise Illegal(CHINKS, _TOO_BLUNT, "action.chinks", PRECISE_DAMAGE)
    if part and part.kind in (PartKind.EYE, PartKind.VITALS) and not damage.precise:
        raise Illegal(LOCATIONS, _TOO_BLUNT, "action.location", PRECISE_DAMAGE)
    if part and part.kind is PartKind.EYE and from_behind:
        raise Illegal(LOCATIONS, _NO_EYE_BEHIND, "action.location")


def part_struck(play: Play, hit: Hit) -> BodyPart:
    target = hit.target
    if hit.location != RANDOM:
        named = parts_named(target, hit.location)
        there = parts_there(target, named)
        return _one_of(play, hit, there) if there else _torso_for(play, target, named[0])
    own = CUSTOM_LOCATIONS.of(play.book)
    rolled = partial(_rolled_on, own.rows, target) if own else partial(_rolled, target)
    total = play.roll(play.tally(LOCATION, hit.attacker), THREE_DICE, rolled)
    parts = rolled(total)
    if own and parts != _rolled(target, total):
        play.note(own.rule, _BY_CUSTOM_ROWS, title=own.rule.title)
    play.judge(parts[0].id if len(parts) == 1 else parts[0].kind)
    if not (there := parts_there(target, parts)):
        return _torso_for(play, target, parts[0])
    if parts[0].kind in hit.out_of_sight:
        play.note(OUT_OF_SIGHT, _STRIKES_TORSO, part=part_name(parts[0].id))
        return trunk(target)
    if (
        parts[0].kind is PartKind.FACE
        and hit.from_behind
        and (skull := target.part(PartKind.SKULL))
    ):
        play.note(LOCATIONS, _STRIKES_SKULL)
        return skull
    return _one_of(play, hit, there)


def parts_there(target: Combatant, parts: Sequence[BodyPart]) -> Sequence[BodyPart]:
    if not target.borne:
        return parts
    missing = missing_limbs(target)
    return [part for part in parts if part.id not in missing and not target.lacks(part.kind)]


def _torso_for(play: Play, target: Combatant, part: BodyPart) -> BodyPart:
    play.note(NOT_THERE, _TORSO_INSTEAD, target.id, part=part_name(part.id))
    return trunk(target)


def _rolled(target: Combatant, total: int) -> tuple[BodyPart, ...]:
    total = min(max(total, 3), 18)
    return tuple(part for part in target.parts if total in part.rolls) or (trunk(target),)


def _rolled_on(
    rows: Mapping[str, CustomLocation], target: Combatant, total: int
) -> tuple[BodyPart, ...]:
    """Own rows hold for a body that is laid out as a human's."""
    if {part.id: part.rolls for part in target.parts} != _HUMAN_ROLLS:
        return _rolled(target, total)
    total = min(max(total, 3), 18)
    return tuple(part for part in target.parts if total in rows.get(part.id, part).rolls)


def _one_of(play: Play, hit: Hit, parts: Sequence[BodyPart]) -> BodyPart:
    if len(parts) == 1:
        return parts[0]
    sides = 6 if 6 % len(parts) == 0 else len(parts)

    def place(total: int) -> int:
        return (min(max(total, 1), sides) - 1) * len(parts) // sides

    part = parts[place(play.roll(play.tally(SIDE, hit.attacker), Dice(1, sides=sides), place))]
    play.judge(part.kind if part.kind is PartKind.WHEEL else part.id)
    return part


PRECISE_DAMAGE = Text(
    "impaling, piercing or tight-beam burning (tbb) damage",
    "проникающие, пробивающие или обжигающие узким лучом (tbb) повреждения",
)
_TOO_BLUNT = Text("This damage cannot be aimed there.", "Такой атакой туда не прицелиться.")
_NO_RANDOM_CHINK = Text("A chink cannot be hit at random.", "В щель нельзя бить наугад.")
_A_CALLED_PART = Text("a called location", "выбранная зона")
_HAS_NONE = Text("{name} has no {part} to hit.", "{name}: такой части тела ({part}) нет.")
_ANOTHER_PART = Text("another location, or RANDOM", "другая зона либо RANDOM")
_TORSO_INSTEAD = Text(
    "{name} has no {part}, so the torso is hit.",
    "{name}: такой части тела ({part}) нет, попадание в торс.",
)
_NO_EYE_BEHIND = Text("The eye cannot be hit from behind.", "Сзади в глаз не попасть.")
_STRIKES_TORSO = Text(
    "The {part} is out of sight, so the torso is hit.", "Зона «{part}» не видна, попадание в торс."
).in_plain_sight()
_STRIKES_SKULL = Text(
    "From behind, a hit on the face strikes the skull.", "Сзади вместо лица поражается череп."
).in_plain_sight()
_BY_CUSTOM_ROWS = Text(
    'The location is read from "{title}".', "Зона определена по правилу «{title}»."
).in_plain_sight()
