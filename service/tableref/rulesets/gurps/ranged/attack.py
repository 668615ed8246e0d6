"""A whole ranged attack, for any action that makes one."""

from collections.abc import Sequence
from fractions import Fraction

from tableref.core.errors import Invalid
from tableref.core.keys import Question, Rolls
from tableref.core.play import Series
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.basics.success import Result, require_a_chance
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY_ROLLS,
)
from tableref.rulesets.gurps.basics.weapons import drop, find_weapon, set_readiness
from tableref.rulesets.gurps.blasts.explosion import (
    BLAST,
    FRAGMENTS,
    BlastVictim,
    Caught,
    detonate,
)
from tableref.rulesets.gurps.blasts.exposure import require_exposures
from tableref.rulesets.gurps.blasts.fuses import light
from tableref.rulesets.gurps.defenses.defend import DEFENSE_ROLLS
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, AIM_LOST, suffer
from tableref.rulesets.gurps.harm.critical_misses import critical_miss
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.several_hits import worn_by
from tableref.rulesets.gurps.ranged.ammunition import fire, lose_a_round
from tableref.rulesets.gurps.ranged.area_attack import (
    at_the_point_of_aim,
    engulf,
    engulf_all,
    require_a_plain_shot,
    spread_of,
)
from tableref.rulesets.gurps.ranged.finding import find_target
from tableref.rulesets.gurps.ranged.legal_shot import score_of
from tableref.rulesets.gurps.ranged.malfunctions import (
    MALFUNCTION_ROLL,
    break_down,
    cut_short,
    gets_away,
)
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.spell_blast import burst_on_a_shield, burst_on_the_ground
from tableref.rulesets.gurps.ranged.thrown import DODGED_SCATTER, SCATTER, let_fly, scatter
from tableref.rulesets.gurps.ranged.volley import (
    ATTACK,
    Aimed,
    roll_attack,
    roll_dodge,
    roll_wounds,
    rounds_landed,
)
from tableref.rulesets.gurps.ranged.wrong_target import (
    STRAY,
    hit_wrong_targets,
    require_bystanders,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.weapon import AreaOfEffect, AreaShape, Malfunction, Readiness

RANGED_ROLLS: list[Rolls] = [
    VISIBILITY_ROLLS,
    ATTACK,
    MALFUNCTION_ROLL,
    DEFENSE_ROLLS,
    WOUND_ROLLS,
    AFTERMATH_ROLLS,
    STRAY,
    SCATTER,
    BLAST,
    FRAGMENTS,
]
RANGED_QUESTIONS: list[Question | list[Question]] = [WHICH_DEFENSE]

UNSMOTHERED = GURPS.assumed(
    "gurps.internal-explosion-nearby",
    Text("An explosion inside still reaches those nearby", "Взрыв внутри цели задевает соседей"),
)

NOTHING_FLIES = Aimed(Result.FAILURE, 0, wrong_way=True)


def take_shot(
    play: Play, shot: Shot, pending: list[Harm] | None = None, unrolled: list[Hit] | None = None
) -> ShootOutcome:
    """Spend the rounds, roll the attack and the defense, and apply all that follows.

    Given a `pending` list, the target's wounds go there, for the caller to apply. Given an
    `unrolled` one, the hits go there, for the caller to roll as well.
    """
    score = score_of(play, ATTACK, shot)
    if not shot.weapon.needs_no_roll:
        require_a_chance(score)
    if shot.weapon.area:
        require_a_plain_shot(shot)
    if shot.given.bystanders:
        require_bystanders(play, shot, shot.given.bystanders)
    if shot.given.near_target:
        if shot.grenade or not (shot.weapon.explosive or shot.weapon.area):
            raise Invalid(_NO_BLAST, "action.nearTarget", _EXPLODE)
        require_exposures(play, shot.given.near_target, "action.nearTarget", _not_nearby(shot))
    found = find_target(play, shot, score)
    aimed = NOTHING_FLIES if found is None else roll_attack(play, shot, found)
    shot = cut_short(shot, aimed.malfunction)
    spend(play, shot, aimed.malfunction)
    return follow_through(play, shot, aimed, pending, unrolled)


def _not_nearby(shot: Shot) -> list[str]:
    """A cone starts at the shooter, who cannot be in it."""
    cone = shot.weapon.area and shot.weapon.area.shape is AreaShape.CONE
    return [shot.target.id, shot.shooter.id] if cone else [shot.target.id]


def spend(play: Play, shot: Shot, malfunction: Malfunction | None) -> int | None:
    """Use up the rounds or the thrown weapon. Gives the seconds on any fuse that this lights."""
    id, weapon = shot.shooter.id, shot.weapon
    if shot.spell:
        shot.spell.leave(play)
    elif shot.thrown:
        let_fly(play, shot)
    elif gets_away(malfunction):
        fire(play, play[id], weapon, shot.rounds)
    else:
        play.emit(AIM_LOST, id, aim=None)
        if malfunction is Malfunction.MISFIRE:
            lose_a_round(play, id, weapon)
    return light(play, id, weapon) if malfunction in (None, Malfunction.JAM) else None


def follow_through(
    play: Play,
    shot: Shot,
    aimed: Aimed,
    pending: list[Harm] | None = None,
    unrolled: list[Hit] | None = None,
) -> ShootOutcome:
    """All that comes after the attack roll."""
    if shot.weapon.area and not aimed.wrong_way:
        return _fill_area(play, shot, shot.weapon.area, aimed)
    defended = roll_dodge(play, shot, aimed)
    hits = aimed.hits - defended.dodged
    harms: Series[Harm] = Series()
    afflicted = False
    spell_works = shot.spell.reach(play, shot.target.id) if shot.spell and hits else None
    wounding = bool(spell_works and shot.spell.damage) if shot.spell else not shot.grenade
    if wounding and unrolled is not None:
        unrolled += rounds_landed(play, shot, aimed, hits)
    elif wounding:
        harms, afflicted = roll_wounds(play, shot, aimed, hits)
    if pending is not None:
        pending += harms.items
    else:
        for harm in harms.items:
            suffer(play, harm)
    _suffer_mishaps(play, shot, aimed)
    explosive = shot.weapon.explosive
    blast = burst(play, shot, harms.items, applied=pending is None) if explosive else []
    strays = landing = None
    if not aimed.wrong_way and not aimed.hits and (shot.grenade or explosive):
        landing = play.afterwards(scatter, play, shot, aimed.margin)
    elif not hits and defended.dodged and not defended.stopped and (shot.grenade or explosive):
        play.note(DODGED_SCATTER, DODGED_SCATTER.title)
        landing = play.afterwards(scatter, play, shot, -defended.margin)
    elif not aimed.wrong_way and shot.given.bystanders and not shot.grenade:
        missed, dodged = shot.projectiles - aimed.hits, 0 if defended.stopped else defended.dodged
        strays = play.afterwards(
            hit_wrong_targets, play, shot, shot.given.bystanders, missed, dodged
        )
    if shot.spell and spell_works:
        play.afterwards(spell_works)
        afflicted = afflicted or shot.spell.afflicts
    elif shot.spell and explosive and defended.stopped:
        blast = play.afterwards(burst_on_a_shield, play, shot) or []
    elif shot.spell and landing:
        blast = (
            play.afterwards(burst_on_the_ground, play, shot, landing, shot.given.near_target) or []
        )
    return ShootOutcome(
        target=shot.target.id,
        distance=str(shot.given.distance),
        yards=float(shot.yards),
        shots=shot.rounds,
        attack=aimed.result,
        hit=aimed.hits > 0,
        on_target=aimed.hits,
        defense=defended.defense,
        dodged=defended.dodged,
        landed=hits > 0,
        hits=hits,
        wounds=[harm.wound for harm in harms.items],
        injury=harms.total,
        strays=strays or [],
        scatter=landing,
        blast=blast,
        afflicted=afflicted,
        malfunction=aimed.malfunction,
    )


def _fill_area(play: Play, shot: Shot, area: AreaOfEffect, aimed: Aimed) -> ShootOutcome:
    """The outcome is the target's, and the others are its `blast`."""
    landing = None if aimed.hits else scatter(play, shot, aimed.margin)
    spread = spread_of(play, shot, area, landing)
    caught = engulf(play, spread, at_the_point_of_aim(spread), shot.given.facing)
    others = play.afterwards(engulf_all, play, spread, shot.given.near_target)
    for harm in caught.harms.items:
        suffer(play, harm)
    _suffer_mishaps(play, shot, aimed)
    return ShootOutcome(
        target=shot.target.id,
        distance=str(shot.given.distance),
        yards=float(shot.yards),
        shots=shot.rounds,
        attack=aimed.result,
        hit=caught.inside,
        on_target=int(caught.inside),
        defense=caught.escape.defense,
        dodged=caught.inside - caught.struck,
        landed=caught.struck,
        hits=int(caught.struck),
        wounds=[harm.wound for harm in caught.harms.items],
        injury=caught.harms.total,
        strays=[],
        scatter=landing,
        blast=others or [],
        afflicted=caught.afflicted,
        malfunction=aimed.malfunction,
    )


def _suffer_mishaps(play: Play, shot: Shot, aimed: Aimed) -> None:
    if aimed.result is Result.CRITICAL_FAILURE:
        play.afterwards(fumble, play, shot)
    break_down(play, shot, aimed.malfunction)


def fumble(play: Play, shot: Shot) -> None:
    """A grenade's critical miss only scatters, and no mishap puts a thrown weapon back in hand."""
    if shot.grenade:
        return
    actor = shot.shooter.id
    spare_next = (
        not shot.spell and find_weapon(play[actor], shot.weapon.id).readiness is Readiness.STOWED
    )
    critical_miss(play, actor, shot.weapon, ranged=True)
    if spare_next:  # The mishap befell the one that was thrown.
        set_readiness(play, actor, shot.weapon, Readiness.STOWED)
    elif shot.thrown:
        drop(play, actor, shot.weapon.is_part_of)


def burst(play: Play, shot: Shot, hits: Sequence[Harm], *, applied: bool) -> list[BlastVictim]:
    """What explosive rounds do besides their hits, which may not be `applied` yet."""
    if (damage := shot.weapon.explosive) is None:
        return []
    follows_up = damage is shot.weapon.follow_up
    damage = with_muscle(play, damage, shot.driving_st)
    victims = []
    for harm in hits:
        cover = shot.given.cover if harm.blow.covered else None
        target = shot.target.but(armor=play[shot.target.id].armor)
        struck = Caught(
            target if applied else worn_by(target, *hits), Fraction(0), cover, airburst=False
        )
        nearby = shot.given.near_target
        if nearby and any(piece.blow.inside for piece in harm.pieces) and follows_up:
            play.note(UNSMOTHERED, _NOT_SMOTHERED, shot.target.id)
        victims += detonate(
            play, damage, nearby, shot.shooter.id, struck=struck, riders=shot.weapon.riders
        )[0]
    return victims


_NOT_SMOTHERED = Text(
    "It goes off inside {name}, whose body shields those nearby only if given as their `cover`.",
    "Взрыв происходит внутри цели ({name}). Её тело защитит соседей, только если указать его как "
    "их укрытие (`cover`).",
)
_NO_BLAST = Text(
    "This weapon does not explode when it hits.", "Это оружие не взрывается при попадании."
)
_EXPLODE = Text(
    "an explosive round or a weapon with an `area`; set off a grenade with the action explode",
    "разрывной боеприпас или оружие с `area`; гранату взрывает действие explode",
)
