"""Suppression: a burst spread over a sector, and those who stand in it."""

from fractions import Fraction
from functools import partial
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from tableref.core.action import Timing
from tableref.core.claims import Limit
from tableref.core.distance import Meters
from tableref.core.errors import Illegal, require_unique
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GivenBy
from tableref.core.keys import Question
from tableref.core.model import CombatantId, Flag, at_most
from tableref.core.play import Bar, Option
from tableref.core.record import OfActor, Outcome, Public, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.blows import ATTACK
from tableref.rulesets.tempo.claims import leaves_the_choice
from tableref.rulesets.tempo.exposure import COVER_LASTS, require_foe
from tableref.rulesets.tempo.fire.examples import corridor
from tableref.rulesets.tempo.fire.firing import Bullets, Firing, Mark, Sighting
from tableref.rulesets.tempo.fire.guns import MOST_BULLETS, guns_of, longest_burst, require_bullets
from tableref.rulesets.tempo.fire.modifiers import NO_AIM, TARGET_IN_COVER
from tableref.rulesets.tempo.fire.ranges import dispersion_at, effective_range, find_band
from tableref.rulesets.tempo.fire.volley import Fired, Volley
from tableref.rulesets.tempo.gear import Weapon
from tableref.rulesets.tempo.initiative import TurnOutcome, stop_moving, whose_turn
from tableref.rulesets.tempo.responses import PARRY, WHICH_RESPONSE, Response, preoccupied
from tableref.rulesets.tempo.ruleset import TEMPO, WITHIN, Play, cite
from tableref.rulesets.tempo.settings import TORSO
from tableref.rulesets.tempo.state import Combatant, Deed
from tableref.rulesets.tempo.stepwise import accumulate
from tableref.rulesets.tempo.trials import SUCCESS
from tableref.rulesets.tempo.wounds import Hit
from tableref.rulesets.tempo.zones import find_zone

SUPPRESSION = TEMPO.rule("tempo.suppression", Text("Suppression", "Стрельба на подавление"))
SECTOR = TEMPO.rule("tempo.sector", Text("Width of the sector", "Длина сектора"))
SHORT_RANGE = TEMPO.assumed(
    "tempo.short-range",
    Text(
        "Short range, where the sector is limited, goes up to the effective range",
        "Малая дистанция, на которой сектор ограничен, — до дистанции эффективного огня",
    ),
)
DENSITY = TEMPO.assumed(
    "tempo.density",
    Text(
        "Bullets to a meter are rounded down, and must come to 1 or more",
        "Плотность пуль на метр округляется вниз и должна быть не меньше 1",
    ),
)
EACH_TARGET = TEMPO.assumed(
    "tempo.roll-per-target",
    Text(
        "Each target has a roll of its own, and there are no more hits than bullets",
        "По каждой цели — свой бросок, а попаданий не больше, чем пуль",
    ),
)

WHETHER_COVER = Question("cover", Text("take cover?", "укрыться?"))

TOOK_COVER = Fact("took-cover", Text("{name} takes cover.", "{name} укрывается."))


class SectorTarget(Sighting):
    """Someone in the sector."""

    id: Anyone[CombatantId]
    """Who.
    ru: ID | Кто это."""
    distance: Anyone[Meters | None] = None
    """How far off they are. Without it, the action's `distance`.
    ru: Дистанция | Расстояние до цели. По умолчанию `distance` действия."""
    cover_available: Annotated[Flag, Limit(leaves_the_choice, given_by=GivenBy.MODIFIERS)] = True
    """Whether they have anything to take cover behind.
    ru: Есть укрытие | Цели есть за чем укрыться."""


@record
class SuppressedTarget(Outcome):
    """What suppression did to one target."""

    id: str
    """Who."""
    distance: str
    """Their distance as it was understood, with its unit."""
    response: Response
    """What they did about a gun in melee."""
    in_cover: bool
    """Whether they were in cover."""
    test_result: OfActor[int]
    """The shooter's test result against them."""
    hits: Annotated[list[Hit], about("id")]
    """What each bullet that struck them did."""
    wounds: Annotated[int, about("id")]
    """The wounds that they took."""


@record
class SuppressOutcome(TurnOutcome):
    """What suppression did."""

    distance: str
    """The distance as it was understood, with its unit."""
    sector: str
    """The sector's width as it was understood, with its unit."""
    bullets: Public[int]
    """The rounds fired."""
    density: Public[int]
    """The bullets to a meter, which is the length of the virtual burst."""
    targets: list[SuppressedTarget]
    """What came of it for each target."""
    hit: bool
    """Whether any test result reached 15.
    ru: Попадание | Достиг ли хоть один РТ 15."""
    landed: bool
    """Whether any bullet struck.
    ru: Цель поражена | Попала ли хоть одна пуля."""
    hit_count: Public[int]
    """How many bullets struck, over all the targets.
    ru: Число попаданий | Сколько пуль попало во все цели."""
    wounds: Annotated[int, about("targets")]
    """The wounds that they made, over all the targets.
    ru: Раны | Раны, нанесённые всем целям."""

    odds_over = ("hit", "landed", "hit_count", "wounds")
    public_odds = ("hit",)


class _Toll(NamedTuple):
    hits: int = 0
    wounds: int = 0
    on_target: bool = False


@TEMPO.action(
    "suppress",
    Text("Suppress", "Стрельба на подавление"),
    timing=Timing.OWN_TURN,
    rolls=[ATTACK, PARRY],
    questions=[WHETHER_COVER, WHICH_RESPONSE],
    example={
        "combatants": corridor(),
        "action": {
            "actor": "gunner",
            "targets": [{"id": "chris"}],
            "distance": "6 m",
            "sector": "2 m",
            "bullets": 18,
            "pace": "WALK",
        },
        "dice": {"rolls": [{"key": "attack", "faces": [4, 4, 5]}]},
    },
)
class Suppress(Firing):
    """Spray a sector with unaimed fire, for the IP of one shot. Each target may take cover, and
    then faces a burst as long as the bullets to a meter. With several targets, the roll keys are
    `attack.1`, `attack.2` and so on, in their order.
    ru: Неприцельный огонь по сектору по цене одного выстрела. Каждая цель может укрыться, а затем
    попадает под очередь."""

    deed = Deed.SUPPRESS

    targets: Anyone[Annotated[tuple[SectorTarget, ...], at_most(20)]]
    """Who is in the sector. It may be empty.
    ru: Цели | Кто находится в секторе. Список может быть пуст."""
    sector: Anyone[Meters]
    """The sector's width. Under 1 m counts as 1 m.
    ru: Длина сектора | Длина сектора. Меньше 1 м считается за 1 м."""
    bullets: Anyone[Bullets | None] = None
    """How many rounds to fire. Without it, as many as the gun can.
    ru: Пули | Сколько пуль выпустить. По умолчанию сколько может оружие."""

    @model_validator(mode="after")
    def _has_distinct_targets(self) -> Self:
        require_unique((target.id for target in self.targets), "targets[{}].id")
        return self

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        super().require(play, actor)
        if all(longest_burst(gun) == 1 for gun in guns_of(actor)):
            raise Illegal(SUPPRESSION, _NOT_AUTOMATIC, "action.weapon", _WITH_RATE_OF_FIRE)

    def resolve(self, play: Play) -> SuppressOutcome:
        shooter, torso = self._step_out(play), find_zone(play, TORSO, "action")
        gun = self._gun(shooter, automatic=True)
        bullets = self._bullets(gun)
        band = find_band(play.book, gun, self.distance.meters, "action.distance")
        marks = [self._marked(play, gun, place) for place in range(len(self.targets))]
        nearest = min((mark.meters for mark in marks), default=self.distance.meters)
        density = self._density(play, gun, bullets, nearest)
        acquired = shooter.last_target in [mark.id for mark in marks]

        volleys = []
        for target, mark in zip(self.targets, marks, strict=True):
            response = self._response(play, shooter, mark)
            if response is Response.NONE:
                _offer_cover(play, target)
            volley = self._volley(
                play, shooter, gun, mark, response, zone=torso, bullets=density, acquired=acquired
            )
            volleys.append(volley)
        self._explain(play, volleys)
        if shooter.aim or shooter.lead:
            cite(play, NO_AIM)
        if len(volleys) > 1:
            cite(play, EACH_TARGET)
        shown: list[Fired] = []
        toll = accumulate(play, volleys, partial(_rake, bullets, shown), _Toll())

        sighted = shooter.last_target if acquired else next((mark.id for mark in marks), None)
        return SuppressOutcome(
            cost=self._finish(play, shooter, gun, bullets, band, sighted),
            next=whose_turn(play.everyone),
            distance=str(self.distance),
            sector=str(self.sector),
            bullets=bullets,
            density=density,
            targets=[
                self._report(*each) for each in zip(self.targets, volleys, shown, strict=False)
            ],
            hit=toll.on_target,
            landed=toll.hits > 0,
            hit_count=toll.hits,
            wounds=toll.wounds,
        )

    def summary(self, play: Play, outcome: SuppressOutcome) -> Words:
        struck = [play[target.id].name for target in outcome.targets if target.hits]
        return (_STRIKES if struck else _MISSES)(
            name=play[self.actor].name,
            bullets=outcome.bullets,
            struck=struck,
            wounds=outcome.wounds,
        )

    def _bullets(self, gun: Weapon) -> int:
        bullets = self.bullets or min(longest_burst(gun), gun.rounds or MOST_BULLETS, MOST_BULLETS)
        if longest_burst(gun) == 1:
            raise Illegal(SUPPRESSION, _NOT_AUTOMATIC, "action.weapon", _WITH_RATE_OF_FIRE)
        require_bullets(gun, bullets)
        if bullets == 1:
            raise Illegal(SUPPRESSION, _ONE_BULLET, "action.bullets", _TWO_OR_MORE)
        return bullets

    def _marked(self, play: Play, gun: Weapon, place: int) -> Mark:
        target, field = self.targets[place], f"action.targets[{place}]"
        require_foe(SUPPRESSION, self.actor, target.id, f"{field}.id")
        distance = target.distance or self.distance
        return self._mark(play, gun, target.id, target, distance, f"{field}.distance")

    def _density(self, play: Play, gun: Weapon, bullets: int, nearest: Fraction) -> int:
        width = max(Fraction(1), self.sector.meters)
        widest = dispersion_at(gun, find_band(play.book, gun, nearest, "action.distance"))
        if width > widest:
            if nearest <= effective_range(gun):
                raise Illegal(SECTOR, _TOO_WIDE, "action.sector", WITHIN(meters=widest))
            cite(play, SHORT_RANGE)
        if width > bullets:
            raise Illegal(DENSITY, _TOO_THIN, "action.sector", WITHIN(meters=bullets))
        density = bullets // width
        play.note(SUPPRESSION, _SPREAD, bullets=bullets, width=width, density=density)
        if bullets % width:
            cite(play, DENSITY)
        return density

    def _report(self, target: SectorTarget, volley: Volley, fired: Fired) -> SuppressedTarget:
        return SuppressedTarget(
            id=target.id,
            distance=str(target.distance or self.distance),
            response=volley.response,
            in_cover=volley.shot.target.in_cover,
            test_result=fired.result,
            hits=fired.hits,
            wounds=fired.wounds,
        )


def _offer_cover(play: Play, target: SectorTarget) -> None:
    fighter = play[target.id]
    if fighter.in_cover:
        cite(play, COVER_LASTS)
        return
    nowhere = None if target.cover_available else Bar(TARGET_IN_COVER, _NO_COVER)
    barred = nowhere or preoccupied(play, fighter)
    options = [
        Option("TAKE_COVER", _TAKE_COVER, True, lasting=True, barred=barred),
        Option("RISK_IT", _RISK_IT, False),
    ]
    if play.ask(WHETHER_COVER, target.id, options):
        play.emit(TOOK_COVER, target.id, in_cover=True)
        stop_moving(play, target.id)


def _rake(bullets: int, shown: list[Fired], play: Play, toll: _Toll, volley: Volley) -> _Toll:
    fired = volley.roll(play, bullets - toll.hits)
    play.afterwards(shown.append, fired)
    on_target = toll.on_target or fired.result >= SUCCESS
    return _Toll(toll.hits + len(fired.hits), toll.wounds + fired.wounds, on_target)


_TAKE_COVER = Text("Take cover (−3 to both sides)", "Укрыться (−3 обеим сторонам)")
_RISK_IT = Text("Risk the bullets", "Рискнуть под пулями")
_NO_COVER = Text("There is no cover to take.", "Укрыться негде.")
_NOT_AUTOMATIC = Text(
    "Suppression needs a gun with automatic fire.", "Для подавления нужно автоматическое оружие."
)
_ONE_BULLET = Text("One bullet is no burst.", "Одна пуля — это не очередь.")
_TOO_WIDE = Text(
    "At short range the sector is no wider than the gun's dispersion.",
    "На малой дистанции сектор не может превышать рассеяние оружия.",
)
_TOO_THIN = Text("That is under one bullet to a meter.", "Получается меньше одной пули на метр.")
_SPREAD = Text(
    "{bullets:bullet|bullets} over {width} m make a virtual burst of {density}.",
    "{bullets:пуля|пули|пуль} на {width} м: длина виртуальной очереди — {density}.",
).in_plain_sight("bullets", "width", "density")
_MISSES = Text(
    "{name} sprays {bullets:bullet|bullets} and hits nobody.",
    "{name} выпускает {bullets:пулю|пули|пуль} и ни в кого не попадает.",
).in_plain_sight("bullets")
_STRIKES = (
    Text(
        "{name} sprays {bullets:bullet|bullets} and hits {struck} for {wounds:wound|wounds}.",
        "{name} выпускает {bullets:пулю|пули|пуль} и наносит {wounds:рану|раны|ран} ({struck}).",
    )
    .in_plain_sight("bullets")
    .about("struck", "wounds")
)
_WITH_RATE_OF_FIRE = Text("a gun with `rateOfFire`", "оружие, у которого указано `rateOfFire`")
_TWO_OR_MORE = Text("2 or more, or `shoot` for one", "от 2 пуль, а для одной — действие `shoot`")
