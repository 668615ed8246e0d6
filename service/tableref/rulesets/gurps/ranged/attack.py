"""A whole ranged attack, for any action that makes one."""

from collections.abc import Sequence
from fractions import Fraction

from tableref.core.errors import Invalid
from tableref.core.keys import Question, Rolls
from tableref.core.play import Series
from tableref.core.record import OfTarget, Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.strength import wielded
from tableref.rulesets.gurps.basics.success import Result, require_a_chance
from tableref.rulesets.gurps.basics.visibility import (
    VISIBILITY_ROLLS,
)
from tableref.rulesets.gurps.basics.weapons import drop, find_weapon, set_readiness
from tableref.rulesets.gurps.blasts.explosion import BLAST, FRAGMENTS, BlastVictim, Caught, detonate
from tableref.rulesets.gurps.blasts.exposure import require_exposures
from tableref.rulesets.gurps.blasts.fuses import light
from tableref.rulesets.gurps.defenses.defend import DEFENSE_ROLLS
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, AIM_LOST, suffer
from tableref.rulesets.gurps.harm.critical_misses import critical_miss
from tableref.rulesets.gurps.harm.hit import Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.several_hits import worn_by
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.harm.victims import Victim
from tableref.rulesets.gurps.ranged.ammunition import fire, lose_a_round
from tableref.rulesets.gurps.ranged.area_attack import (
    area_summary,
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
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ranged.thrown import DODGED_SCATTER, SCATTER, Scatter, let_fly, scatter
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
    StrayHit,
    hit_wrong_targets,
    require_bystanders,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.weapon import AreaOfEffect, AreaShape, Malfunction, Readiness
from tableref.rulesets.gurps.turns.clearing import MALFUNCTION_WORDS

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


@record
class ShootOutcome(Outcome):
    """What a shot, burst or throw did."""

    target: str
    """The id of the combatant who was attacked."""
    distance: str
    """The distance as it was understood, with its unit."""
    yards: Public[float]
    """The same in yards."""
    shots: Public[int]
    """The rounds fired."""
    attack: Result
    """How the attack roll came out. Firing in the wrong direction is a failure."""
    hit: bool
    """Whether any round was on target, before the defense.
    ru: Попадание | Шёл ли хоть один выстрел в цель, до защиты."""
    on_target: Public[int]
    """How many rounds or pellets were on target, before the defense."""
    defense: str | None
    """The id of the defense that was rolled, such as `DODGE`."""
    dodged: Public[int]
    """How many the defense avoided."""
    landed: bool
    """Whether any got past the defense.
    ru: Цель поражена | Прошёл ли хоть один через защиту."""
    hits: Public[int]
    """How many got past the defense."""
    wounds: OfTarget[list[Wound]]
    """What each of those did, in order. A grenade does nothing until it goes off."""
    injury: OfTarget[int]
    """The injury from all of them.
    ru: Ранение | Ранение от всех попаданий."""
    strays: list[StrayHit]
    """The rounds that hit bystanders."""
    scatter: Scatter | None
    """Where a grenade, explosive round, cone or area that missed or was dodged comes down."""
    blast: list[BlastVictim]
    """What each explosive round that hit did besides: fragments, and harm to those nearby. For a
    cone or area, what it did to each of `nearTarget`. It is no part of `injury`."""
    malfunction: Malfunction | None = None
    """What went wrong with the weapon, if anything did."""
    afflicted: bool = False
    """Whether an affliction, poison or binding took hold.
    ru: Воздействие | Подействовало ли воздействие, яд или путы."""

    odds_over = ("hit", "landed", "injury", "afflicted")
    public_odds = ("hit",)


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
    if shot.thrown:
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
    if unrolled is not None and not shot.grenade:
        unrolled += rounds_landed(play, shot, aimed, hits)
    elif not shot.grenade:
        harms, afflicted = roll_wounds(play, shot, aimed, hits)
    if pending is not None:
        pending += harms.items
    else:
        for harm in harms.items:
            suffer(play, harm)
    if aimed.result is Result.CRITICAL_FAILURE:
        play.afterwards(fumble, play, shot)
    break_down(play, shot, aimed.malfunction)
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
    if aimed.result is Result.CRITICAL_FAILURE:
        play.afterwards(fumble, play, shot)
    break_down(play, shot, aimed.malfunction)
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


def fumble(play: Play, shot: Shot) -> None:
    """A grenade's critical miss only scatters, and no mishap puts a thrown weapon back in hand."""
    if shot.grenade:
        return
    actor = shot.shooter.id
    spare_next = find_weapon(play[actor], shot.weapon.id).readiness is Readiness.STOWED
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
    damage = wielded(play.book, damage, shot.driving_st)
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


def told(
    play: Play, actor: str, outcome: ShootOutcome, *, thrown: bool = False, area: bool = False
) -> Words:
    """The summary of one attack."""
    target = play[outcome.target]
    missed, avoided, landed = _THROWN if thrown else _FIRED
    if not outcome.shots:
        return no_shot(play[actor].name, outcome.malfunction)
    if area:
        hurt = [Victim(target=target.id, wounds=[], injury=outcome.injury), *outcome.blast]
        return and_malfunction(area_summary(play, actor, hurt), outcome.malfunction)
    if outcome.defense and not thrown:
        way = outcome.defense.partition(":")[0]
        avoided = _BLOCKED if "BLOCK" in way else _PARRIED if "PARRY" in way else avoided
    text = landed if outcome.landed else avoided if outcome.hit else missed
    words: Words = (_LANDS if outcome.landed and not outcome.wounds else text)(
        name=play[actor].name,
        target=target.name,
        shots=outcome.shots,
        hits=outcome.hits,
        parts=list(dict.fromkeys(part_name(wound.location, target) for wound in outcome.wounds)),
        injury=outcome.injury,
        worst_condition=worst_condition(target),
    )
    if besides := sum(victim.injury for victim in outcome.blast):
        words = _AND_BLAST(attack=words, injury=besides)
    words = and_malfunction(words, outcome.malfunction)
    if not outcome.strays:
        return words
    names = list(dict.fromkeys(play[stray.target].name for stray in outcome.strays))
    return _AND_STRAYS(attack=words, names=names)


def no_shot(name: Words, malfunction: Malfunction | None) -> Words:
    return and_malfunction(_NO_SHOT(name=name), malfunction)


def and_malfunction(attack: Words, malfunction: Malfunction | None) -> Words:
    return _AND_FAULT(attack=attack, what=MALFUNCTION_WORDS[malfunction]) if malfunction else attack


_NO_SHOT = Text("{name} does not get the attack off.", "{name} не может завершить атаку.")
_AND_FAULT = Text("{attack} The weapon malfunctions: {what}.", "{attack} Отказ оружия: {what}.")
_PARRIED = Text(
    "{name} shoots, but {target} knocks the weapon aside.",
    "{name} стреляет, но {target} отводит оружие в сторону.",
)
_FIRED = (
    Text(
        "{name} fires {shots:round|rounds} at {target} and misses.",
        "{name} делает {shots:выстрел|выстрела|выстрелов} (цель: {target}) и промахивается.",
    ).in_plain_sight("shots"),
    Text(
        "{name} fires {shots:round|rounds}, but {target} dodges.",
        "{name} делает {shots:выстрел|выстрела|выстрелов}, но {target} уклоняется.",
    ).in_plain_sight("shots"),
    Text(
        "{name} fires {shots:round|rounds} and scores {hits:hit|hits} ({parts})"
        " for {injury} injury; {worst_condition}.",
        "{name} делает {shots:выстрел|выстрела|выстрелов}: {hits:попадание|попадания|попаданий}"
        " ({parts}), ранение {injury}; {worst_condition}.",
    )
    .in_plain_sight("shots", "hits")
    .about("target", "injury"),
)
_THROWN = (
    Text(
        "{name} throws at {target} and misses.",
        "{name} метает оружие (цель: {target}) и промахивается.",
    ),
    Text("{name} throws, but {target} avoids it.", "{name} метает оружие, но {target} защищается."),
    Text(
        "{name} throws and hits ({parts}) for {injury} injury; {worst_condition}.",
        "{name} метает оружие и попадает ({parts}), ранение {injury}; {worst_condition}.",
    ).about("target", "injury"),
)
_BLOCKED = Text("{name} shoots, but {target} blocks.", "{name} стреляет, но {target} блокирует.")
_LANDS = Text(
    "{name} lands a grenade at the feet of {target}.",
    "{name} бросает гранату точно под ноги цели ({target}).",
)
_AND_BLAST = Text(
    "{attack} The explosion did {injury} injury besides.",
    "{attack} Сверх того, ранение от взрыва: {injury}.",
)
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
_AND_STRAYS = Text("{attack} Hit by mistake: {names}.", "{attack} Случайное попадание: {names}.")
