"""A shot as the rules see it: who fires what at whom, and in what circumstances."""

from dataclasses import dataclass
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.given_by import Anyone, GivenBy, GmBonus
from tableref.core.model import Choice, CombatantId, Flag, Location, Model, Whole, at_most, real
from tableref.core.tally import Line
from tableref.rulesets.gurps.basics.claims import (
    cannot_see_the_actor,
    has_no_defense,
    is_not_faced,
    knows_the_way,
)
from tableref.rulesets.gurps.basics.held_spell import Missile
from tableref.rulesets.gurps.basics.hexes import hexes
from tableref.rulesets.gurps.basics.special_st import st_behind
from tableref.rulesets.gurps.basics.view import CLEAR, Surroundings, View
from tableref.rulesets.gurps.basics.visibility import Visibility
from tableref.rulesets.gurps.blasts.exposure import Exposure
from tableref.rulesets.gurps.defenses.threat import Facing
from tableref.rulesets.gurps.harm.hit import Cover
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.claims import (
    aim_taken,
    braced_when_aiming,
    on_a_mount,
)
from tableref.rulesets.gurps.ranged.rapid_fire import rapid_fire_bonus
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.watch import Watch
from tableref.rulesets.gurps.state.weapon import Weapon

_LOWER_BODY = frozenset({PartKind.GROIN, PartKind.LEG, PartKind.FOOT})
_NECK_AND_FACE = frozenset({PartKind.NECK, PartKind.FACE, PartKind.EYE})
_SHOOTER_HEIGHT = 2


class Road(Choice):
    """What a vehicle moves over."""

    GOOD = auto()
    """ru: Хорошая"""
    BAD = auto()
    """ru: Плохая"""
    OFF_ROAD = auto()
    """ru: Бездорожье"""


class Ride(Model):
    """A moving vehicle that the shooter is aboard."""

    vehicle: Anyone[CombatantId | None] = None
    """The vehicle, whose Stability Rating limits what aiming adds.
    ru: Транспорт | Транспорт, чья Стабильность ограничивает прибавку от прицеливания."""
    road: Anyone[Road] = Road.GOOD
    """What it moves over, which shakes a weapon that is not mounted.
    ru: Дорога | По чему он движется: от этого трясёт незакреплённое оружие."""
    stabilized: Anyone[Flag] = False
    """Whether the weapon is stabilized, so that aiming is not limited.
    ru: Стабилизировано | Оружие стабилизировано, и прицеливание не ограничено."""


class Figure(Model):
    """Someone whom fire that was not meant for them alone may hit."""

    target: Anyone[CombatantId]
    """Who.
    ru: Цель | Кто это."""
    distance: Anyone[Yards]
    """Their distance from the shooter.
    ru: Расстояние | Расстояние до стрелка."""
    facing: Annotated[Facing, Limit(is_not_faced)] = Facing.FRONT
    """The side of them that the fire comes from.
    ru: Сторона | С какой стороны приходит огонь."""
    unaware: Annotated[Flag, Limit(has_no_defense, given_by=GivenBy.MODIFIERS)] = False
    """Whether they know nothing of it, and so have no defense.
    ru: Врасплох | Не знает об огне и потому не защищается."""
    cover: Anyone[Cover | None] = None
    """Cover that they are behind.
    ru: Укрытие | Укрытие, за которым он находится."""


class Circumstances(Surroundings):
    """What the caller knows of the ground, and the service cannot."""

    distance: Anyone[Yards]
    """The distance to the target.
    ru: Расстояние | Расстояние до цели."""
    location: Anyone[Location] = "TORSO"
    """A part's id (`LEFT_ARM`), a kind of part (`ARM`), or `RANDOM`.
    ru: Зона | Id части тела (`LEFT_ARM`), её вид (`ARM`) или `RANDOM`."""
    chinks: Anyone[Flag] = False
    """Whether to aim at a chink in the armor there.
    ru: Щели в броне | Целиться в щель доспеха в этой зоне."""
    aim_seconds: Annotated[Annotated[int, Whole(0, 1000)] | None, Limit(aim_taken)] = None
    """Turns spent aiming. Without it, the shooter's own `aim` counts, if it is at this target.
    ru: Прицел, секунд | Ходы прицеливания. По умолчанию `aim` стрелка, если он целится в эту
    цель."""
    braced: Annotated[Flag, Limit(braced_when_aiming)] = False
    """Whether the weapon is braced. A bipod is, when the shooter lies down.
    ru: С упора | Оружие на упоре. Сошки дают упор, когда стрелок лежит."""
    target_speed: Anyone[Annotated[float, real(0, 1_000_000)]] = 0
    """The target's speed in yards a second. That of someone on foot is usually left out.
    ru: Скорость цели | Скорость цели в ярдах в секунду. Для пешей цели её обычно не указывают."""
    visibility: Anyone[Visibility] = Visibility.VISIBLE
    """How well the shooter sees the target. One that is not seen is hit at a random location.
    ru: Видимость | Насколько хорошо стрелок видит цель. По невидимой попадают в случайную зону."""
    found: Annotated[Flag, Limit(knows_the_way)] = False
    """Whether the shooter already knows which way an `UNSEEN` or `HIDDEN` target is. If not, it
    takes a Hearing roll or a lucky guess.
    ru: Цель найдена | Стрелок уже знает, в какой стороне цель с `UNSEEN` или `HIDDEN`. Иначе нужен
    бросок Слуха или удача."""
    shots_heard: GmBonus[Annotated[int, Whole(0, MOST_SHOTS)] | None] = None
    """For that Hearing roll, the rounds or pellets of a burst that the target has just fired.
    Without it, what the target fired in their current or last turn.
    ru: Слышно выстрелов | Для этого броска Слуха: сколько пуль или дробинок цель только что
    выпустила очередью. По умолчанию её выстрелы за текущий или прошлый ход."""
    facing: Annotated[Facing, Limit(is_not_faced)] = Facing.FRONT
    """The side of the target that the shot comes from.
    ru: Сторона | С какой стороны цели приходит выстрел."""
    unaware: Annotated[Flag, Limit(has_no_defense, given_by=GivenBy.MODIFIERS)] = False
    """Whether the target knows nothing of the attack, and so has no defense.
    ru: Врасплох | Цель не знает об атаке и потому не защищается."""
    attacker_unseen: Annotated[Flag, Limit(cannot_see_the_actor, given_by=GivenBy.MODIFIERS)] = (
        False
    )
    """Whether the target knows of the attack but cannot see the shooter.
    ru: Атакующего не видно | Цель знает об атаке, но не видит стрелка."""
    from_above: Anyone[Flag] = False
    """Whether the shooter is higher than a crawling or lying target, and so sees all of it.
    ru: Сверху | Стрелок выше ползущей или лежащей цели и видит её целиком."""
    head_down: Anyone[Flag] = False
    """Whether a crawling or lying target keeps its head down.
    ru: Голова опущена | Ползущая или лежащая цель не поднимает головы."""
    figures_in_the_way: Anyone[Annotated[int, Whole(0, 20)]] = 0
    """How many others stand in the line of fire.
    ru: Фигур на линии огня | Сколько других стоит на линии огня."""
    close_combat: Anyone[Flag] = False
    """Whether the shooter shares the target's hex, so that Bulk replaces range. At a distance of 0
    that is always so; a foe in the next hex is not in close combat.
    ru: Вплотную | Стрелок в одном гексе с целью: вместо дальности учитывается Габарит оружия. При
    расстоянии 0 это всегда так; соседний гекс — не вплотную."""
    pop_up: Anyone[Flag] = False
    """Whether the shooter rises from cover to fire. It allows no aim.
    ru: Из-за укрытия | Стрелок высовывается из укрытия. Целиться при этом нельзя."""
    off_hand: Anyone[Flag] = False
    """Whether the weapon is in the off hand. One whose `hand` is `LEFT` always is.
    ru: Неосновной рукой | Оружие в неосновной руке. При `hand`, равном `LEFT`, это всегда так."""
    laser_sight: Anyone[Flag] = False
    """Whether a laser sight is on the target.
    ru: Лазерный прицел | На цель наведён лазерный прицел."""
    laser_seen: Anyone[Flag] = False
    """Whether the target sees the laser's dot.
    ru: Лазер замечен | Цель видит точку лазера."""
    cover: Anyone[Cover | None] = None
    """Cover that the target is behind.
    ru: Укрытие | Укрытие, за которым находится цель."""
    watching: Anyone[Watch | None] = None
    """The ground that the shooter was covering, if this is opportunity fire. A Wait's own zone
    takes its place.
    ru: Наблюдение | Участок, за которым следил стрелок при стрельбе по возможности. Зона ожидания
    заменяет его."""
    mounted: Annotated[Flag, Limit(on_a_mount)] = False
    """Whether the weapon is on a tripod or a vehicle's mount. One whose ST has `M` always is.
    ru: На установке | Оружие на треноге или установке транспорта. Для оружия с `M` в ST это всегда
    так."""
    riding: Anyone[Ride | None] = None
    """The moving vehicle that the shooter is aboard.
    ru: На транспорте | Движущийся транспорт, в котором находится стрелок."""
    bystanders: Anyone[Annotated[tuple[Figure, ...], at_most(20)]] = ()
    """Others along the line of fire, whom rounds that miss or are dodged may hit. Any who also
    block the shot go in `figuresInTheWay` as well.
    ru: Посторонние | Другие на линии огня: в них могут попасть пули, прошедшие мимо. Тех, кто ещё и
    заслоняет цель, учтите в `figuresInTheWay`."""
    near_target: Anyone[Annotated[tuple[Exposure, ...], at_most(20)]] = ()
    """Others whom an explosive round endangers if it hits, with their distances from the target.
    For a weapon with an `area`, all others whom it may strike; a cone's distances are from the
    shooter.
    ru: Рядом с целью | Другие, кому грозит разрывной снаряд при попадании, с их расстояниями до
    цели. Для оружия с `area` — все остальные, кого оно может задеть; для конуса расстояния считают
    от стрелка."""


@dataclass(slots=True, kw_only=True)
class Shot:
    book: Rulebook
    shooter: Combatant
    target: Combatant
    weapon: Weapon
    given: Circumstances
    visibility: Visibility
    part: BodyPart | None
    """The part aimed at, or None for a random location."""
    projectiles: int
    aim_seconds: int
    rounds: int = 1
    thrown: bool = False
    at_a_spot: bool = False
    most_hits: int | None = None
    stability_rating: int | None = None
    lines: tuple[Line, ...] = ()
    """Modifiers from the action that makes the shot, such as its maneuver's."""
    defense_lines: tuple[Line, ...] = ()
    view: View = CLEAR
    spell: Missile | None = None
    """The Missile spell that the weapon stands for."""
    incidental: bool = False
    """It is a stray round or suppression fire, which parrying the gun comes too late to stop."""

    @property
    def grenade(self) -> bool:
        """Whether it only lands, to go off later."""
        return self.weapon.fuse is not None or (self.thrown and bool(self.weapon.explosive))

    @property
    def close_combat(self) -> bool:
        return not self.at_a_spot and (self.given.close_combat or not hexes(self.given.distance))

    @property
    def driving_st(self) -> int:
        who, weapon = self.shooter, self.weapon
        by_the_arm = self.thrown or weapon.natural
        return weapon.driving_st(st_behind(who, weapon) if by_the_arm else who.st)

    @property
    def mounted(self) -> bool:
        return self.given.mounted or bool(self.weapon.st and self.weapon.st.mounted)

    @property
    def through_cover(self) -> bool:
        cover = self.given.cover
        return cover is not None and (cover.hides(self.part) if self.part else cover.whole)

    @property
    def yards(self) -> Fraction:
        return self.given.distance.yards

    @property
    def speed_and_range(self) -> Fraction:
        speed = self.given.target_speed
        return self.yards + Fraction(str(speed)) if speed else self.yards

    @property
    def acc(self) -> int:
        return self.weapon.acc.weapon if self.weapon.acc else 0

    @property
    def who(self) -> Combatant:
        return self.shooter

    @property
    def hidden(self) -> bool:
        return self.visibility is not Visibility.VISIBLE and self.view.sense is None

    @property
    def rapid_fire_bonus(self) -> int:
        return rapid_fire_bonus(self.projectiles, self.book)

    @property
    def on_bipod(self) -> bool:
        return (
            bool(self.weapon.st and self.weapon.st.bipod) and self.shooter.posture is Posture.LYING
        )

    @property
    def low_profile(self) -> bool:
        """Whether the target is flat on the ground, and seen end on."""
        flat = self.target.posture in (Posture.CRAWLING, Posture.LYING)
        return flat and not self.given.from_above and self.yards > _SHOOTER_HEIGHT

    @property
    def out_of_sight(self) -> frozenset[PartKind]:
        if not self.low_profile:
            return frozenset()
        return _LOWER_BODY | _NECK_AND_FACE if self.given.head_down else _LOWER_BODY
