"""Shooting at the other side during a chase."""

from dataclasses import replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.errors import Illegal, Invalid, one_of
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Location, Whole
from tableref.core.record import Outcome, Secret, about, record
from tableref.core.tally import Line, NamedModifier, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.hands import occupy_hands
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.basics.speed_range import RANGES, range_penalty
from tableref.rulesets.gurps.basics.view import Surroundings
from tableref.rulesets.gurps.chase.bands import BANDS, RANGE_BANDS, band_at
from tableref.rulesets.gurps.chase.declare import may_weave
from tableref.rulesets.gurps.chase.examples import foot_chase
from tableref.rulesets.gurps.chase.maneuvers import CHASE_MANEUVERS, TACTICS
from tableref.rulesets.gurps.chase.sides import (
    CHASES,
    Found,
    find_chase,
    keep,
    open_chases,
    party,
    require_present,
    role_of,
    standing,
    with_casualties,
)
from tableref.rulesets.gurps.defenses.arcs import FieldOfView, field_of_view
from tableref.rulesets.gurps.harm.hit import Cover
from tableref.rulesets.gurps.harm.locations import require_aimable
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.attack import RANGED_QUESTIONS, RANGED_ROLLS, take_shot
from tableref.rulesets.gurps.ranged.claims import on_a_mount
from tableref.rulesets.gurps.ranged.legal_shot import line_up, weapon_to_fire
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome, told, was_a_spell
from tableref.rulesets.gurps.ranged.shot import Circumstances, Figure, Ride, Road, Shot
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.chase import (
    MOST_ATTACKERS,
    ChaseEnding,
    ChaseManeuver,
    ChasePlan,
    ChaseRole,
    ChaseSide,
    ChaseState,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.turns.attacking import SHOT_ON_THE_MOVE
from tableref.rulesets.gurps.turns.entangled import require_unentangled

FROM_BEHIND = GURPS.assumed(
    "gurps.chase-from-behind", Text("Attacked from behind in a chase", "Атака сзади в погоне")
)

MOVING_SHOT = -2
DODGE_FROM_BEHIND = -2

_SHOOTING = (ChaseManeuver.ATTACK, ChaseManeuver.MOVE_AND_ATTACK)


QUARRY_DODGE = Tally[ChasePlan]()

REST_OF_THE_BAND = NamedModifier(RANGE_BANDS)
WEAVING = NamedModifier(may_weave.rule)


@QUARRY_DODGE.line(FROM_BEHIND)
def from_behind(plan: ChasePlan) -> int | None:
    return DODGE_FROM_BEHIND


def flight_lines(play: Play, who: Combatant, plan: ChasePlan) -> list[Line]:
    """What fleeing does to the quarry's Dodge."""
    lines = QUARRY_DODGE.lines(play.book, plan)
    sees_behind = field_of_view(who) is FieldOfView.ALL_ROUND
    return [line for line in lines if not (sees_behind and line.is_of(FROM_BEHIND))]


def fleeing(who: Combatant) -> Combatant:
    """The quarry as a pursuer's attack meets it: on the move, with nothing to guard its back."""
    return who.but(weapons=(), maneuver=Maneuver.MOVE)


def plan_to_attack_under(play: Play, actor: str, chase: ChaseState, role: ChaseRole) -> ChasePlan:
    side, name = chase.side(role), play[actor].name
    if not side.plan or not chase.side(role.other).plan:
        raise Illegal(CHASES, _DECLARE_FIRST, "action")
    if actor in chase.attackers or len(chase.attackers) >= MOST_ATTACKERS:
        raise Illegal(CHASES, _ONCE_A_ROUND(name=name), "action.actor")
    if role is ChaseRole.PURSUER and set(chase.attackers) & set(party(play, chase.quarry)):
        raise Illegal(CHASES, _PURSUERS_FIRST, "action.actor")
    if actor == side.runner and side.plan.maneuver not in _SHOOTING:
        raise Illegal(CHASE_MANEUVERS, _BUSY(name=name), "action.actor", one_of(_SHOOTING))
    return side.plan


def require_a_foe(play: Play, side: ChaseSide, target: str) -> None:
    if target not in (foes := party(play, side)):
        raise Illegal(CHASES, _NO_FOE(name=play[target].name), "action.target", one_of(foes))


def after_an_attack(play: Play, found: Found, actor: str) -> ChaseState:
    chase = with_casualties(play, found.chase.but(attackers=(*found.chase.attackers, str(actor))))
    keep(play, found.holder, chase)
    return chase


def with_the_ending(play: Play, attack: Words, chase: ChaseState) -> Words:
    return _AND(attack=attack, end=standing(play, chase)) if chase.ending else attack


@record
class ChaseAttackOutcome(Outcome):
    """What an attack during a chase did."""

    hit: bool
    """Whether any round was on target, before the defense.
    ru: Попадание | Шёл ли хоть один выстрел в цель, до защиты."""
    landed: bool
    """Whether any got past the defense.
    ru: Цель поражена | Прошёл ли хоть один через защиту."""
    injury: Annotated[int, about("shot")]
    """The injury to the target.
    ru: Ранение | Ранение цели."""
    shot: ShootOutcome
    """The attack in full, as `shoot` gives it."""
    ending: ChaseEnding | None
    """How the chase ended, if the attack ended it."""
    chase: Secret[ChaseState]
    """The whole chase, as it stands in the pursuer's `chase`."""

    odds_over = ("hit", "landed", "injury")
    public_odds = ("hit",)


@GURPS.action(
    "chase-attack",
    Text("Attack during a chase", "Атака в погоне"),
    timing=Timing.ANY_TIME,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=foot_chase({"actor": "cop", "shots": 3}, {"maneuver": "MOVE"}),
)
class ChaseAttack(Action, Surroundings):
    """Shoot or throw at the other side of a chase, once both have declared their maneuvers. Each
    attacks once a round, the pursuers first. A runner needs Attack or Move and Attack; a passenger
    or companion may always attack.
    ru: Выстрел или бросок в противника по погоне, когда обе стороны объявили манёвры. Первыми
    атакуют преследующие."""

    actor: OwnCombatant[CombatantId]
    """Who attacks.
    ru: Кто действует | Кто атакует."""
    target: Anyone[CombatantId | None] = None
    """Anyone on the other side, or its vehicle. Defaults to its vehicle, or else its runner.
    ru: Цель | Любой на другой стороне или её транспорт. По умолчанию транспорт, а без него —
    тот, кто бежит."""
    pursuer: Anyone[CombatantId | None] = None
    """The pursuer's runner. Needed only if the actor is in several chases.
    ru: Преследующий | Тот, кто преследует. Нужен, только если действующий участвует в
    нескольких погонях."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное."""
    shots: Anyone[Annotated[int, Whole(1, MOST_SHOTS)]] = 1
    """How many rounds to fire.
    ru: Выстрелы | Сколько выстрелов сделать."""
    location: Anyone[Location] = "TORSO"
    """A part's id, a kind of part, or `RANDOM`.
    ru: Зона | Id части тела, её вид или `RANDOM`."""
    distance: Anyone[Yards | None] = None
    """The distance within the range band, which decides half damage and the weapon's reach. The
    penalty is the band's. Defaults to 2, 7, 30, 150 or 700 yards.
    ru: Расстояние | Расстояние в пределах дистанции: от него зависят половинные повреждения и
    досягаемость. Штраф берётся по дистанции. По умолчанию 2, 7, 30, 150 или 700 ярдов."""
    road: Anyone[Road] = Road.GOOD
    """What the attacker's vehicle moves over.
    ru: Дорога | По чему движется транспорт атакующего."""
    mounted: Annotated[Flag, Limit(on_a_mount)] = False
    """Whether the weapon is on the vehicle's mount.
    ru: На установке | Оружие стоит на установке транспорта."""
    cover: Anyone[Cover | None] = None
    """Cover that the target is behind, such as the body of a car.
    ru: Укрытие | Укрытие цели, например кузов машины."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        open_chases(play, lambda chase: role_of(play, chase, actor.id), "action.actor")
        require_able(actor)

    def resolve(self, play: Play) -> ChaseAttackOutcome:
        found = find_chase(play, self.pursuer, lambda c: role_of(play, c, self.actor))
        chase = found.chase
        follows = self.actor in party(play, chase.pursuer)
        role = ChaseRole.PURSUER if follows else ChaseRole.QUARRY
        plan = plan_to_attack_under(play, self.actor, chase, role)
        require_unentangled(play, play[self.actor], Deed.RANGED)
        lined_up = self._lined_up(play, chase, role, plan)
        if not self.mounted:
            occupy_hands(play, self.actor, lined_up.weapon)
        shot = take_shot(play, lined_up)
        chase = after_an_attack(play, found, self.actor)
        return ChaseAttackOutcome(
            hit=shot.hit,
            landed=shot.landed,
            injury=shot.injury,
            shot=shot,
            ending=chase.ending,
            chase=chase,
        )

    def summary(self, play: Play, outcome: ChaseAttackOutcome) -> Words:
        words = told(
            play, self.actor, outcome.shot, spell=was_a_spell(play, self.actor, self.weapon)
        )
        return with_the_ending(play, words, outcome.chase)

    def _lined_up(self, play: Play, chase: ChaseState, role: ChaseRole, plan: ChasePlan) -> Shot:
        shooter, side = play[self.actor], chase.side(role)
        target, distance = self._target(play, chase, role.other), self._distance(chase)
        weapon, moving = weapon_to_fire(shooter, self.weapon), not TACTICS[plan.maneuver].static
        ride = play[side.vehicle].vehicle if side.vehicle else None
        aboard = ride is not None and self.actor in (side.runner, side.vehicle, *ride.aboard)

        beyond = BANDS[chase.band].penalty(play.book) - range_penalty(distance.yards, play.book)
        lines = REST_OF_THE_BAND.lines(play.book, shooter, beyond, rule=RANGES.rule_in(play.book))
        if moving and (self.actor == side.runner or not aboard):
            bulk = weapon.bulk.penalty if weapon.bulk and not self.mounted else 0
            lines += SHOT_ON_THE_MOVE.lines(play.book, shooter, min(MOVING_SHOT, bulk))
        bystanders: tuple[Figure, ...] = ()
        weaving, fled = may_weave.ruling(play.book, role.other), chase.side(role.other).plan
        if weaving.value and fled:
            lines += WEAVING.lines(play.book, shooter, -fled.cover_penalty, rule=weaving.rule)
            for id in fled.bystanders:
                require_present(play, id, "combatants")
            bystanders = tuple(Figure(target=id, distance=distance) for id in fled.bystanders)
        given = Circumstances(
            distance=distance,
            location=self.location,
            aim_seconds=int(plan.maneuver is ChaseManeuver.ATTACK),
            cover=self.cover,
            mounted=self.mounted,
            riding=Ride(vehicle=side.vehicle, road=self.road) if aboard and moving else None,
            bystanders=bystanders,
        ).but(**self.surroundings)
        shot = line_up(play, shooter, target, weapon, given, self.shots)
        if role is ChaseRole.PURSUER and fled and not TACTICS[fled.maneuver].static:
            if weapon.damage:
                require_aimable(shot.part, weapon.damage, chink=False, from_behind=True)
            dodge = (*shot.defense_lines, *flight_lines(play, target, fled))
            shot = replace(shot, target=fleeing(target), defense_lines=dodge)
        return replace(shot, lines=(*shot.lines, *lines))

    def _target(self, play: Play, chase: ChaseState, role: ChaseRole) -> Combatant:
        side = chase.side(role)
        target = self.target or side.vehicle or side.runner
        require_a_foe(play, side, target)
        return play[target]

    def _distance(self, chase: ChaseState) -> Yards:
        band = BANDS[chase.band]
        if self.distance and band_at(self.distance.yards) is not chase.band:
            raise Invalid(_OTHER_BAND, "action.distance", _WITHIN(band=band.title))
        return self.distance or Yards.parse(band.usual_yards)


_AND = Text("{attack} {end}", "{attack} {end}")
_DECLARE_FIRST = Text(
    "Both sides declare their maneuvers before anyone attacks.",
    "До атак обе стороны объявляют манёвры.",
)
_ONCE_A_ROUND = Text(
    "{name} can attack no more this round.", "{name} больше не атакует в этом раунде."
)
_PURSUERS_FIRST = Text(
    "The pursuers attack before the quarry does.", "Преследующие атакуют раньше преследуемых."
)
_BUSY = Text(
    "{name}'s maneuver allows no attack.", "{name} не может атаковать при объявленном манёвре."
)
_NO_FOE = Text("{name} is not on the other side.", "{name} не на стороне противника.")
_OTHER_BAND = Text(
    "That is in another range band.", "Это расстояние не входит в нынешнюю дистанцию погони."
)
_WITHIN = Text("a distance within {band} range", "расстояние в пределах дистанции «{band}»")
