"""One blow in melee, from its modifiers to its wounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tableref.core.distance import Meters
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.tally import Line, Tally
from tableref.core.text import Text
from tableref.rulesets.tempo.ambush import VANTAGE, VANTAGE_BONUS
from tableref.rulesets.tempo.exposure import after_attacking, leave_cover, lose_aim
from tableref.rulesets.tempo.responses import Response, evasion, parries
from tableref.rulesets.tempo.ruleset import TEMPO, WITHIN, Play, Rulebook, cite
from tableref.rulesets.tempo.settings import Zone
from tableref.rulesets.tempo.state import Approach, Combatant, Deed
from tableref.rulesets.tempo.tactics import approaches, tactic_lines
from tableref.rulesets.tempo.trials import (
    MELEE_TAG,
    SUCCESS,
    TEST_DICE,
    explain_level,
    rating,
    roll_test,
    success_level,
)
from tableref.rulesets.tempo.unseen import blind_lines
from tableref.rulesets.tempo.weapons import Wielded, explain_damage
from tableref.rulesets.tempo.wounds import Hit, inflict, spot_on
from tableref.rulesets.tempo.zones import (
    CALLED_ATTACK,
    effect_of,
    explain_zone,
    reads_zones,
)

ATTACKING = TEMPO.rule("tempo.attack", Text("Attack", "Атака"))
FREE_ATTACK = TEMPO.rule("tempo.free-attack", Text("Free attack", "Свободная атака"))
REACH = TEMPO.rule("tempo.fighting-distance", Text("Fighting distance", "Боевая дистанция"))
CAUTIOUS_DISTANCE = TEMPO.assumed(
    "tempo.cautious-distance",
    Text("Fighting distance under a cautious tactic", "Боевая дистанция при осторожной тактике"),
    setting="cautious_distance",
)
MELEE_SIZE = TEMPO.rule("tempo.melee-size", Text("Difference in size", "Разница в размерах"))
PLAIN_GAP = TEMPO.assumed(
    "tempo.melee-size-gap",
    Text(
        "In melee the gap in scale is not multiplied by 3",
        "В ближнем бою разница масштабов не умножается на 3",
    ),
)
MELEE_VIEW = TEMPO.assumed(
    "tempo.melee-view",
    Text(
        "In melee, poor light and air hinder both the attack and the parry",
        "В ближнем бою освещение и прозрачность влияют и на атаку, и на парирование",
    ),
)

ATTACK = RollKind("attack", Text("Attack", "Атака"), TEST_DICE)

FREE_ATTACK_LEVEL = 1


@dataclass(frozen=True, slots=True)
class Duel:
    attacker: Combatant
    defender: Combatant
    held: Wielded
    zone: Zone
    view: Sequence[Line]
    free: bool = False
    meters: Fraction = Fraction(1)
    """How far apart they are taken to be, for the conditions of a table's own modifiers."""

    @property
    def size_gap(self) -> int:
        """How much larger the defender is."""
        return self.defender.scale - self.attacker.scale


class Blow(NamedTuple):
    result: int
    hits: list[Hit]

    @property
    def wounds(self) -> int:
        return sum(hit.wounds for hit in self.hits)


MELEE_ATTACK = Tally[Duel]()


@reads_zones
@MELEE_ATTACK.line(CALLED_ATTACK)
def called_attack(duel: Duel, book: Rulebook | None = None) -> int | None:
    return effect_of(duel.zone, book).to_hit or None


@MELEE_ATTACK.line(MELEE_SIZE)
def size(duel: Duel) -> int | None:
    return duel.size_gap or None


@MELEE_ATTACK.line(VANTAGE)
def vantage(duel: Duel) -> int | None:
    return VANTAGE_BONUS if duel.attacker.vantage else None


def require_reach(play: Play, duel: Duel, distance: Meters | None) -> None:
    if distance is None or distance.meters <= duel.held.reach:
        return
    cautious = approaches(duel.attacker, duel.defender).count(Approach.CAUTIOUS)
    reach = duel.held.reach + cautious * play.settings.cautious_distance.meters
    if distance.meters > reach:
        raise Illegal(REACH, _TOO_FAR, "action.distance", WITHIN(meters=reach))
    play.note(CAUTIOUS_DISTANCE, _WIDENED, reach=reach)


def swing(play: Play, duel: Duel, response: Response, kind: RollKind = ATTACK) -> Blow:
    attacker, defender, held = duel.attacker, duel.defender, duel.held
    spot = spot_on(play, defender, duel.zone, max(0, duel.size_gap))
    explain_zone(play, duel.zone)
    if duel.size_gap:
        cite(play, PLAIN_GAP)
    if duel.view:
        cite(play, MELEE_VIEW)
    lines = [
        *MELEE_ATTACK.lines(play.book, duel),
        *tactic_lines(play, attacker, defender),
        *duel.view,
        *blind_lines(play, attacker, play[defender.id]),
        *evasion(play.book, defender, response),
    ]
    deed = None if duel.free else Deed.STRIKE
    score = rating(play, kind, attacker, held.ability, lines, held.limbs, deed, MELEE_TAG, duel)
    result = roll_test(
        play, score, lambda result: result >= SUCCESS if duel.free else max(result, SUCCESS - 1)
    )
    after_attacking(play, attacker.id)
    leave_cover(play, attacker.id)
    lose_aim(play, attacker.id)
    if result < SUCCESS:
        return Blow(result, [])
    if response is Response.PARRY and parries(play, defender.id, result, duel.view):
        return Blow(result, [])

    level = success_level(play.settings, result)
    explain_level(play, attacker.id, result)
    if duel.free and level > FREE_ATTACK_LEVEL:
        level = FREE_ATTACK_LEVEL
        play.note(FREE_ATTACK, _CAPPED, level=level)
    if duel.size_gap > 0:
        play.note(MELEE_SIZE, _TOUGHER, defender.id, gap=duel.size_gap)
    explain_damage(play, attacker.id, held)
    hits = [spot.hit(held.damage, level)]
    inflict(play, spot, hits)
    return Blow(result, hits)


_TOO_FAR = Text("The target is out of reach.", "До цели не достать.")
_WIDENED = Text(
    "Caution widens the fighting distance to {reach} m.",
    "Осторожная тактика увеличивает боевую дистанцию до {reach} м.",
).in_plain_sight("reach")
_CAPPED = (
    Text(
        "A free attack's success level is at most {level}.",
        "Успешность свободной атаки не выше {level}.",
    )
    .about("anyone")
    .in_plain_sight("level")
)
_TOUGHER = Text(
    "As the larger of the two, {name} has {gap:+} toughness.",
    "{name} крупнее противника: стойкость {gap:+}.",
).in_plain_sight("gap")
