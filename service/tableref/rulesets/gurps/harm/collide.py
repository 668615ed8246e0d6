"""A moving body strikes another, or something immovable."""

from collections.abc import Iterator
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.model import Choice, CombatantId, Model, Whole, at_most, real
from tableref.core.play import Series
from tableref.core.record import Outcome, Public, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_another
from tableref.rulesets.gurps.basics.strength import dice_by_st
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.collisions import COLLISIONS, collision_dice
from tableref.rulesets.gurps.harm.fall import ElasticDr, Surface, grounded
from tableref.rulesets.gurps.harm.hit import Harm, Hit, Impact, injury_of
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.harm.victims import Victim, require_each_once, toll, victims
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import Dr
from tableref.rulesets.gurps.state.combatant import Combatant

OVERRUN = GURPS.rule("gurps.overrun", Text("Overrun", "Наезд"), "B432")

Velocity = Annotated[float, real(0, 100_000)]


class CollisionAngle(Choice):
    """How two bodies meet. Velocities add up head-on and subtract from behind; side-on, only the
    striker's counts."""

    HEAD_ON = auto()
    """ru: Лоб в лоб"""
    REAR_END = auto()
    """ru: Сзади"""
    SIDE_ON = auto()
    """ru: В борт"""


class Restraint(Choice):
    """What holds an occupant: nothing, a seat belt (DR 5) or an airbag (DR 10)."""

    NONE = auto()
    """ru: Нет"""
    SEAT_BELT = auto()
    """ru: Ремень"""
    AIRBAG = auto()
    """ru: Подушка"""


RESTRAINT_DR = {Restraint.NONE: 0, Restraint.SEAT_BELT: 5, Restraint.AIRBAG: 10}


class Obstacle(Model):
    """Something immovable."""

    surface: Surface = Surface.HARD
    """How hard it is.
    ru: Поверхность | Насколько оно твёрдое."""
    elastic_dr: ElasticDr = 0
    """The DR that it gives, if it is elastic.
    ru: DR упругой поверхности | DR, которое оно даёт, если упругое."""
    hp: Annotated[int, Whole(1, 1_000_000)] | None = None
    """Its HP, if it can break. The damage is then at most its HP plus DR.
    ru: HP | Его HP, если оно может сломаться. Тогда повреждения не больше его HP и DR вместе."""
    dr: Dr = 0
    """Its own DR.
    ru: DR | Его собственное DR."""


class Rider(Model):
    """Someone inside a body that collides. They take a fall at the velocity that it loses."""

    target: CombatantId
    """Who.
    ru: Цель | Кто это."""
    restraint: Restraint = Restraint.NONE
    """What holds them.
    ru: Крепление | Что удерживает пассажира."""
    velocity_lost: Velocity | None = None
    """In yards a second. Against an obstacle it defaults to all of it; otherwise it is needed.
    ru: Потеря скорости | В ярдах в секунду. При ударе о препятствие по умолчанию вся скорость;
    иначе поле обязательно."""


@record
class CollideOutcome(Outcome):
    """What a collision did."""

    velocity: Public[float]
    """The velocity of the collision, in yards a second."""
    victims: list[Victim]
    """What each took: whoever was struck, the striker, then the occupants."""
    injury: Annotated[int, about("victims")]
    """The injury to all of them together.
    ru: Ранение | Ранения всех целей вместе."""

    odds_over = ("injury",)


@GURPS.action(
    "collide",
    Text("Collision", "Столкновение"),
    timing=Timing.GM_ONLY,
    rolls=[WOUND_ROLLS, AFTERMATH_ROLLS],
    example={
        "combatants": [
            {"id": "car", "st": 50, "sm": 3, "armor": [{"dr": 5}], "vehicle": {}},
            {"id": "bob"},
        ],
        "action": {"striker": "car", "target": "bob", "velocity": 6},
    },
)
class Collide(Action):
    """Run one body into another, or into an obstacle, and hurt both and those inside. Damage is
    rolled for the target, any overrun, the striker, then each occupant.
    ru: Столкновение с другим телом или препятствием: повреждения обоим и тем, кто внутри."""

    striker: CombatantId
    """Who or what is moving.
    ru: Кто врезается | Кто или что движется."""
    velocity: Velocity
    """The striker's, in yards a second.
    ru: Скорость | Скорость движущегося, в ярдах в секунду."""
    target: CombatantId | None = None
    """Who or what is struck. Without one, it is an obstacle.
    ru: Цель | В кого или во что он врезается. Без цели это препятствие."""
    target_velocity: Velocity = 0
    """The target's, in yards a second.
    ru: Скорость цели | Скорость цели, в ярдах в секунду."""
    angle: CollisionAngle = CollisionAngle.HEAD_ON
    """How they meet.
    ru: Угол | Как они сталкиваются."""
    obstacle: Obstacle | None = None
    """What is struck in place of a target. Without either, a hard wall.
    ru: Препятствие | Во что врезаются вместо цели. Без того и другого — твёрдая стена."""
    occupants: Annotated[tuple[Rider, ...], at_most(50)] | None = None
    """Those inside either body. Without it, all the combatants aboard a vehicle that strikes an
    obstacle, unrestrained.
    ru: Пассажиры | Те, кто внутри любого из тел. По умолчанию все участники в транспорте,
    врезавшемся в препятствие, непристёгнутые."""

    def resolve(self, play: Play) -> CollideOutcome:
        if self.target and self.obstacle:
            raise Invalid(_BOTH, "action.obstacle", _EITHER)
        bodies = [self.target, self.striker] if self.target else [self.striker]
        if self.target:
            require_another(self.striker, self.target)
        riders = self._riders(play)
        ids = [*bodies, *(rider.target for rider in riders)]
        require_each_once(ids, "action.occupants", first=-len(bodies))
        velocity = self._velocity()
        play.note(COLLISIONS, _AT, velocity=velocity)
        if self.target:
            hits = list(self._on_each_other(play, play[self.target], velocity))
        else:
            hits = [self._on_an_obstacle(play[self.striker], velocity)]
        harms: Series[Harm] = Series()
        for hit in (*hits, *self._inside(play, riders)):
            if hit.damage.dice.count:
                harms += play.each(1, roll_harm, hit, injury_of)
        for harm in harms.items:
            suffer(play, harm)
        return CollideOutcome(
            velocity=float(velocity), victims=victims(ids, harms.items), injury=harms.total
        )

    def summary(self, play: Play, outcome: CollideOutcome) -> Words:
        name = play[self.striker].name
        return _CRASHES(name=name, velocity=outcome.velocity, toll=toll(play, outcome.victims))

    def _velocity(self) -> Fraction:
        ours, theirs = Fraction(str(self.velocity)), Fraction(str(self.target_velocity))
        if not self.target or self.angle is CollisionAngle.SIDE_ON:
            return ours
        if self.angle is CollisionAngle.HEAD_ON:
            return ours + theirs
        if theirs > ours:
            raise Invalid(_NEVER_CATCHES_UP, "action.targetVelocity", _UP_TO(most=ours))
        return ours - theirs

    def _on_each_other(self, play: Play, target: Combatant, velocity: Fraction) -> Iterator[Hit]:
        """The slower or struck body deals no more dice than the other."""
        striker = play[self.striker]
        ours, theirs = striker.hp, target.hp
        head_on = self.angle is CollisionAngle.HEAD_ON
        if not head_on or self.target_velocity < self.velocity:
            theirs = min(ours, theirs)
        elif self.velocity < self.target_velocity:
            ours = min(ours, theirs)
        dealt, taken = (
            Damage(collision_dice(hp, velocity), DamageType.CRUSHING) for hp in (ours, theirs)
        )
        yield Hit(target, dealt, "TORSO", striker.id, impact=Impact())
        if velocity and striker.sm - target.sm >= 2:
            crush = Damage(dice_by_st(play, striker.hp // 2), DamageType.CRUSHING)
            play.note(OVERRUN, _RUNS_OVER, striker.id, damage=crush)
            yield Hit(target, grounded(crush), "TORSO", striker.id, impact=Impact())
        yield Hit(striker, grounded(taken), "TORSO", target.id, impact=Impact())

    def _on_an_obstacle(self, striker: Combatant, velocity: Fraction) -> Hit:
        wall = self.obstacle or Obstacle()
        impact = Impact(wall.elastic_dr, most=None if wall.hp is None else wall.hp + wall.dr)
        damage = grounded(wall.surface.damage(striker.hp, velocity))
        return Hit(striker, damage, "TORSO", impact=impact)

    def _riders(self, play: Play) -> tuple[Rider, ...]:
        vehicle = play[self.striker].vehicle
        if self.occupants is not None or self.target or vehicle is None:
            return self.occupants or ()
        return tuple(Rider(target=id) for id in vehicle.aboard if id in play)

    def _inside(self, play: Play, riders: tuple[Rider, ...]) -> Iterator[Hit]:
        for place, rider in enumerate(riders):
            if rider.velocity_lost is None and self.target:
                field = f"action.occupants[{place}].velocityLost"
                raise Refusal(Code.MISSING_FIELD, _HOW_MUCH, field=field)
            lost = self.velocity if rider.velocity_lost is None else rider.velocity_lost
            who = play[rider.target]
            damage = grounded(Surface.HARD.damage(who.hp, Fraction(str(lost))))
            impact = Impact(RESTRAINT_DR[rider.restraint], falling=True)
            yield Hit(who, damage, "TORSO", impact=impact)


_BOTH = Text("There is a target as well.", "Указана ещё и цель.")
_EITHER = Text("a target or an obstacle", "либо цель, либо препятствие")
_NEVER_CATCHES_UP = Text("The striker would never catch up.", "С такой скоростью цель не догнать.")
_UP_TO = Text("at most {most}", "не более {most}")
_HOW_MUCH = Text(
    "Say how much velocity this occupant's vehicle loses.",
    "Укажите, какую скорость теряет транспорт этого пассажира.",
)
_AT = Text(
    "The collision velocity is {velocity} yards a second.",
    "Скорость столкновения: {velocity} ярд./с.",
).in_plain_sight("velocity")
_RUNS_OVER = Text(
    "{name} runs over the target for {damage}.", "{name} переезжает цель, повреждения {damage}."
).about("name", "damage")
_CRASHES = Text(
    "{name} collides at {velocity} yards a second; {toll}.",
    "{name}: столкновение на скорости {velocity} ярд./с; {toll}.",
).in_plain_sight("velocity")
