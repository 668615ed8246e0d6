"""Suppression fire: its zones, its cap, and the attack on whoever is caught in it."""

from dataclasses import dataclass, replace
from typing import Annotated

from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import MOST_COMBATANTS, Whole
from tableref.core.rules import named
from tableref.core.tally import Line, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.success import LEAST_SKILL
from tableref.rulesets.gurps.basics.view import CLEAR
from tableref.rulesets.gurps.basics.visibility import Visibility
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.ranged.attack import NOTHING_FLIES, follow_through
from tableref.rulesets.gurps.ranged.legal_shot import line_up, score_of
from tableref.rulesets.gurps.ranged.malfunctions import cut_short
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome
from tableref.rulesets.gurps.ranged.shot import Circumstances, Figure, Shot
from tableref.rulesets.gurps.ranged.volley import ATTACK, roll_attack
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import RANDOM
from tableref.rulesets.gurps.state.suppression import MOST_ZONES, SuppressedZone, Suppression
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

SUPPRESSION = GURPS.rule(
    "gurps.suppression-fire", Text("Suppression fire", "Огонь на подавление"), "B409"
)

SUPPRESSED = Fact(
    "suppressing", Text("{name} keeps up suppression fire.", "{name} ведёт огонь на подавление.")
)

FEWEST_SHOTS = 5
USUAL_WIDTH = 2


class Suppressed(Figure):
    """Someone in a suppressed zone, or within a yard of the line to it."""

    zone: Anyone[Annotated[int, Whole(1, MOST_ZONES)]] = 1
    """Which zone, counted from 1.
    ru: Зона огня | Какая зона, считая с 1."""


@dataclass(frozen=True, slots=True)
class Barrage:
    """The fire into one zone."""

    width: int
    projectiles: int
    mounted: bool
    rapid_fire_bonus: int = 0

    @property
    def slow(self) -> bool:
        return self.projectiles < FEWEST_SHOTS


SUPPRESSION_LIMIT = Tally[Barrage]()


@SUPPRESSION_LIMIT.cap(SUPPRESSION)
def suppression_cap(barrage: Barrage) -> int | None:
    return (8 if barrage.mounted else 6) + barrage.rapid_fire_bonus


@named(SUPPRESSION)
def may_suppress(barrage: Barrage) -> bool:
    return barrage.width == USUAL_WIDTH and not barrage.slow


@named(SUPPRESSION)
def catches_latecomers(barrage: Barrage) -> bool:
    return True


def pellets(weapon: Weapon) -> int:
    return weapon.rof.pellets if weapon.rof else 1


def barrage_of(weapon: Weapon, fire: Suppression, zone: SuppressedZone) -> Barrage:
    return Barrage(zone.width, zone.shots * pellets(weapon), fire.mounted)


def caught_shot(
    play: Play, actor: str, weapon: Weapon, fire: Suppression, who: Suppressed, *lines: Line
) -> Shot:
    """The attack on one figure. Visibility plays no part, and the rounds are already spent."""
    zone = fire.zones[who.zone - 1]
    given = Circumstances(
        distance=who.distance,
        location=RANDOM,
        aim_seconds=fire.aim_seconds,
        facing=who.facing,
        unaware=who.unaware,
        cover=who.cover,
        mounted=fire.mounted,
    )
    uncounted = weapon.but(loaded=None, spare=None)
    shot = line_up(play, play[actor], play[who.target], uncounted, given, zone.shots)
    barrage = replace(barrage_of(weapon, fire, zone), rapid_fire_bonus=shot.rapid_fire_bonus)
    limit = tuple(SUPPRESSION_LIMIT.lines(play.book, barrage))
    return replace(
        shot, visibility=Visibility.VISIBLE, view=CLEAR, lines=(*lines, *limit), incidental=True
    )


def rake(play: Play, shot: Shot, place: int, pending: list[Harm] | None = None) -> ShootOutcome:
    """Attack with what is left of a zone's rounds, and take its hits off them."""
    actor = shot.shooter.id
    fire = play[actor].suppression
    assert fire is not None
    zone = fire.zones[place]
    # At point blank a whole shell is one hit.
    each_hit = shot.rounds * pellets(shot.weapon) // shot.projectiles
    shot = replace(shot, most_hits=zone.hits_left // each_hit)
    score = score_of(play, ATTACK, shot)
    aimed, weapon = NOTHING_FLIES, find_weapon(play[actor], shot.weapon.id)
    if weapon.stoppage or weapon.readiness is Readiness.BROKEN:
        play.note(SUPPRESSION, _STOPPED)
    elif not shot.most_hits:
        play.note(SUPPRESSION, _ALL_SPENT)
    elif score.total < 3:
        play.note(LEAST_SKILL, _NO_CHANCE, actor, score=score.total)
    else:
        aimed = roll_attack(play, shot, score)
    outcome = follow_through(play, cut_short(shot, aimed.malfunction), aimed, pending)
    attacked = tuple(dict.fromkeys((*zone.attacked, shot.target.id)))[-MOST_COMBATANTS:]
    left = zone.but(hits_left=zone.hits_left - outcome.hits * each_hit, attacked=attacked)
    zones = (*fire.zones[:place], left, *fire.zones[place + 1 :])
    play.emit(SUPPRESSED, actor, suppression=fire.but(zones=zones))
    return outcome


_ALL_SPENT = Text(
    "Every round fired into this zone has already hit.", "Все пули этой зоны уже попали в цель."
).in_plain_sight()
_STOPPED = Text(
    "The weapon has stopped firing.", "Оружие отказало, и огонь прекратился."
).in_plain_sight()
_NO_CHANCE = Text(
    "Effective skill is {score}, so the fire misses.", "Эффективный навык {score}: огонь идёт мимо."
).about("name", "score")
