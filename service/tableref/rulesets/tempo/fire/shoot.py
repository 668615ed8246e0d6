"""A single shot or a burst at one target."""

from tableref.core.action import Timing
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, Location
from tableref.core.record import OfActor, OfTarget, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.blows import ATTACK
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.fire.examples import corridor
from tableref.rulesets.tempo.fire.firing import Bullets, Firing, Sighting
from tableref.rulesets.tempo.fire.guns import SHOOTING, require_bullets, require_combo_bullets
from tableref.rulesets.tempo.initiative import TurnOutcome, require_declared, whose_turn
from tableref.rulesets.tempo.responses import PARRY, WHICH_RESPONSE, Response
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import TORSO
from tableref.rulesets.tempo.state import Deed
from tableref.rulesets.tempo.trials import SUCCESS
from tableref.rulesets.tempo.unseen import require_zone_seen
from tableref.rulesets.tempo.wounds import Hit, state_of
from tableref.rulesets.tempo.zones import explain_zone, find_zone, zone_name


@record
class ShootOutcome(TurnOutcome):
    """What a shot or a burst did."""

    distance: str
    """The distance as it was understood, with its unit."""
    bullets: Public[int]
    """The rounds fired."""
    dispersion: OfActor[int]
    """The gun's dispersion at this range."""
    response: Response
    """What the target did about it."""
    test_result: OfActor[int]
    """The shooter's test result."""
    hit: bool
    """Whether that reached 15.
    ru: Попадание | Достиг ли РТ 15."""
    landed: bool
    """Whether it also got past any parry.
    ru: Цель поражена | Попал ли выстрел с учётом парирования."""
    hit_count: Public[int]
    """How many bullets struck.
    ru: Число попаданий | Сколько пуль попало."""
    hits: OfTarget[list[Hit]]
    """What each of them did."""
    wounds: OfTarget[int]
    """The wounds that they made.
    ru: Раны | Нанесённые ими раны."""

    odds_over = ("hit", "landed", "hit_count", "wounds")
    public_odds = ("hit",)


@TEMPO.action(
    "shoot",
    Text("Shoot", "Выстрел"),
    timing=Timing.OWN_TURN,
    rolls=[ATTACK, PARRY],
    questions=[WHICH_RESPONSE],
    example={
        "combatants": corridor(ip=12, lastTarget="chris", aim=1),
        "action": {"actor": "gunner", "target": "chris", "distance": "20 m", "bullets": 12},
    },
)
class Shoot(Sighting, Firing):
    """Fire one shot or a burst at one target, for 3 IP unless the gun says otherwise. It is a
    snap shot unless the target is the actor's `lastTarget`. Within 3 m, tactics apply and the
    target may respond. A shot at a hidden target whom the actor has not found is blind.
    ru: Выстрел или очередь по одной цели, обычно за 3 ИН. В пределах 3 м действуют тактики, и цель
    может ответить. Выстрел по необнаруженной цели идёт вслепую."""

    deed = Deed.SHOOT

    target: Anyone[CombatantId]
    """Who is shot at.
    ru: Цель | В кого стреляют."""
    bullets: Anyone[Bullets] = 1
    """How many rounds to fire. More than one is a burst.
    ru: Пули | Сколько пуль выпустить. Больше одной — очередь."""
    zone: Anyone[Location] = TORSO
    """Where to hit. Anywhere but the torso is a called shot.
    ru: Зона | Куда стрелять. Всё, кроме корпуса, — объявленный выстрел."""

    def resolve(self, play: Play) -> ShootOutcome:
        require_foe(SHOOTING, self.actor, self.target)
        shooter, zone = self._step_out(play), find_zone(play, self.zone, "action.zone")
        require_declared(play, shooter, self.target, self.zone)
        require_zone_seen(play, self.actor, self.target, self.zone)
        gun = self._gun(shooter, automatic=self.bullets > 1)
        require_bullets(gun, self.bullets)
        if shooter.combo:
            require_combo_bullets(shooter, gun, self.bullets)
        mark = self._mark(play, gun, self.target, self, self.distance, "action.distance")
        response = self._response(play, shooter, mark)
        acquired = shooter.last_target == self.target
        volley = self._volley(
            play, shooter, gun, mark, response, zone=zone, bullets=self.bullets, acquired=acquired
        )
        explain_zone(play, zone)
        self._explain(play, [volley])
        fired = volley.roll(play, self.bullets)
        return ShootOutcome(
            cost=self._finish(play, shooter, gun, self.bullets, mark.band, self.target),
            next=whose_turn(play.everyone),
            distance=str(self.distance),
            bullets=self.bullets,
            dispersion=volley.shot.dispersion,
            response=response,
            test_result=fired.result,
            hit=fired.result >= SUCCESS,
            landed=bool(fired.hits),
            hit_count=len(fired.hits),
            hits=fired.hits,
            wounds=fired.wounds,
        )

    def summary(self, play: Play, outcome: ShootOutcome) -> Words:
        text = _LANDS if outcome.landed else _PARRIED if outcome.hit else _MISSES
        return text(
            name=play[self.actor].name,
            target=play[self.target].name,
            hits=outcome.hit_count,
            zone=zone_name(self.zone),
            wounds=outcome.wounds,
            state=state_of(play, self.target),
        )


_MISSES = Text(
    "{name} fires at {target} and misses.", "{name} стреляет (цель: {target}) и промахивается."
)
_PARRIED = Text(
    "{name} fires, but {target} knocks the barrel aside.",
    "{name} стреляет, но {target} сбивает ствол.",
)
_LANDS = (
    Text(
        "{name} scores {hits:hit|hits} in the {zone} for {wounds:wound|wounds}; {target} {state}.",
        "{name} стреляет: {hits:попадание|попадания|попаданий} ({zone}), {wounds:рана|раны|ран};"
        " {target} {state}.",
    )
    .in_plain_sight("hits")
    .about("target", "wounds")
)
