"""What a shot and suppression share: what they declare, and what they leave behind."""

from enum import auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from tableref.core.claims import Claim, Limit
from tableref.core.distance import Meters
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GivenBy
from tableref.core.model import Bonus, Choice, Flag, Id, Model, Whole
from tableref.core.play import Bar
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.claims import as_concealed, leaves_the_choice, real_scale
from tableref.rulesets.tempo.environment import CONCEALMENT, View, factor_lines, factor_value
from tableref.rulesets.tempo.exposure import after_attacking, leave_cover, reveal
from tableref.rulesets.tempo.fire.guns import (
    MOST_BULLETS,
    cannot_fire,
    find_gun,
    fits_a_combo,
    guns_of,
    spend_rounds,
)
from tableref.rulesets.tempo.fire.modifiers import SHOOTER_PACES, SHOT, Shot, readings_behind
from tableref.rulesets.tempo.fire.ranges import LEAST_DISPERSION, Band, dispersion_at, find_band
from tableref.rulesets.tempo.fire.volley import Volley
from tableref.rulesets.tempo.gear import Weapon
from tableref.rulesets.tempo.grades import Concealment
from tableref.rulesets.tempo.initiative import Turn
from tableref.rulesets.tempo.movement import SPRINT, WHOLE_ROUND
from tableref.rulesets.tempo.responses import Response, evasion, respond
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.settings import Zone
from tableref.rulesets.tempo.state import FAST_PACES, MOST_IP, Combatant, Deed, Pace
from tableref.rulesets.tempo.tactics import tactic_lines
from tableref.rulesets.tempo.unseen import blind_lines, unseen
from tableref.rulesets.tempo.weapons import wielding
from tableref.rulesets.tempo.wounds import spot_on

GUNS_IN_MELEE = TEMPO.assumed(
    "tempo.guns-in-melee",
    Text("Shooting under the rules of melee", "Стрельба по правилам ближнего боя"),
    setting="gun_melee_range",
)
RECOIL_BUILDS = TEMPO.assumed(
    "tempo.recoil",
    Text(
        "Each shot or burst adds its dispersion once, until compensation or a reload",
        "Каждый выстрел или очередь добавляет рассеяние один раз, до компенсации или перезарядки",
    ),
)
AIM_SPENT = TEMPO.assumed(
    "tempo.aim-spent",
    Text(
        "Firing spends aim and lead, even at another target, but keeps the target in the sights",
        "Выстрел по любой цели расходует прицеливание и упреждение, но цель остаётся на прицеле",
    ),
)

RECOILED = Fact(
    "recoiled",
    Text("{name} has built up {recoil} dispersion.", "{name}: накопленное рассеяние — {recoil}."),
)

Bullets = Annotated[int, Whole(1, MOST_BULLETS)]


class TargetSpeed(Choice):
    """How fast a target crosses the line of fire. One who walks, crawls or runs straight at the
    shooter is slow."""

    SLOW = auto()
    """ru: Медленная цель"""
    FAST = auto()
    """ru: Быстрая цель"""


def _crosses(target: Combatant, shooter: Combatant) -> bool:
    return target.pace in FAST_PACES and target.toward != shooter.id


def _as_fast(claim: Claim[Combatant]) -> Words | None:
    fast = claim.target and _crosses(claim.target, claim.actor)
    return _MOVES_FAST if fast and claim.value is TargetSpeed.SLOW else None


class Sighting(Model):
    """How a target looks to the shooter."""

    target_speed: Annotated[TargetSpeed | None, Limit(_as_fast)] = None
    """How fast the target moves. Without it, as their `pace` and `toward` make it.
    ru: Скорость цели | Как быстро движется цель. По умолчанию по её `pace` и `toward`."""
    concealment: Annotated[Concealment | None, Limit(as_concealed)] = None
    """How much of the target is out of sight. Without it, as their `hiding` has it.
    ru: Скрытость | Какая часть цели не видна. По умолчанию по её `hiding`."""
    apparent_scale: Annotated[Bonus | None, Limit(real_scale)] = None
    """How large the target looks. Without it, their `scale`.
    ru: Видимый масштаб | Какой большой кажется цель. По умолчанию её `scale`."""
    room_to_step_back: Annotated[Flag, Limit(leaves_the_choice, given_by=GivenBy.MODIFIERS)] = True
    """Whether the target has room to step back from a gun in melee.
    ru: Есть куда отступить | У цели есть место для шага назад от оружия в ближнем бою."""


class Mark(NamedTuple):
    """One target of fire."""

    id: str
    sighting: Sighting
    meters: Fraction
    band: Band


class Firing(View, Turn):
    """What any fire declares."""

    distance: Anyone[Meters]
    """How far off the target is.
    ru: Дистанция | Расстояние до цели."""
    weapon: Anyone[Id | None] = None
    """The id of the gun. Without it, the actor's first that can fire.
    ru: Оружие | Id оружия. По умолчанию первое, которое может стрелять."""
    pace: Anyone[Pace | None] = None
    """How the shooter moves while firing; rising from behind an obstacle is `WALK`. The worse of
    this and the shooter's own `pace` counts. It cannot be `SPRINT`.
    ru: Движение стрелка | Как стрелок движется при выстреле; подняться из-за препятствия — `WALK`.
    Берётся худшее из этого и его `pace`. `SPRINT` невозможен."""
    use_optics: Anyone[Flag] = True
    """Whether the shooter looks through the gun's sight, if it has one.
    ru: С оптикой | Стрелок смотрит в прицел, если тот есть."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        super().require(play, actor)
        refusals = [cannot_fire(gun) for gun in guns_of(actor)]
        if all(refusals) and refusals[0]:
            raise refusals[0]

    def _step_out(self, play: Play) -> Combatant:
        """The shooter as they fire, after what moving does to their cover and hiding."""
        if self.pace is Pace.SPRINT:
            raise Illegal(SPRINT, WHOLE_ROUND, "action.pace", _ANOTHER_PACE)
        if self.pace not in (None, Pace.STILL):
            leave_cover(play, self.actor)
            if self.pace is not Pace.CREEP:
                reveal(play, self.actor)
        return play[self.actor]

    def _gun(self, shooter: Combatant, *, automatic: bool) -> Weapon:
        ready = [gun for gun in guns_of(shooter) if not cannot_fire(gun)]
        if shooter.combo:
            ready = [gun for gun in ready if fits_a_combo(gun)]
        suited = [gun for gun in ready if gun.rate_of_fire or not automatic]
        return find_gun(shooter, self.weapon, suited or ready)

    def _mark(
        self, play: Play, gun: Weapon, id: str, sighting: Sighting, distance: Meters, field: str
    ) -> Mark:
        return Mark(
            id, sighting, distance.meters, find_band(play.book, gun, distance.meters, field)
        )

    def _response(self, play: Play, shooter: Combatant, mark: Mark) -> Response:
        reach = play.settings.gun_melee_range.meters
        too_far = Bar(GUNS_IN_MELEE, _NO_RESPONSE(reach=reach)) if mark.meters > reach else None
        if not too_far:
            play.note(GUNS_IN_MELEE, _IN_MELEE, reach=reach)
        view, room = self.view_lines(play.book), mark.sighting.room_to_step_back
        return respond(play, shooter, play[mark.id], view, room=room, too_far=too_far)

    def _volley(
        self,
        play: Play,
        shooter: Combatant,
        gun: Weapon,
        mark: Mark,
        response: Response,
        *,
        zone: Zone,
        bullets: int,
        acquired: bool,
    ) -> Volley:
        settings, target, seen = play.settings, play[mark.id], mark.sighting
        hidden = target.hiding.concealment if target.hiding else Concealment.NONE
        concealment = seen.concealment or hidden
        crossing = _crosses(target, shooter)
        suppressing = self.deed is Deed.SUPPRESS
        blind = unseen(target, shooter) and not suppressing
        pace = min(self.pace or shooter.pace, shooter.pace, key=SHOOTER_PACES.__getitem__)
        shot = Shot(
            shooter=shooter,
            target=target,
            held=wielding(play, shooter, gun),
            zone=zone,
            meters=mark.meters,
            band=mark.band,
            dispersion=dispersion_at(gun, mark.band),
            bullets=bullets,
            automatic=suppressing or bullets > 1,
            suppressing=suppressing,
            snap=not acquired or pace in FAST_PACES or blind,
            pace=pace,
            fast=seen.target_speed is TargetSpeed.FAST if seen.target_speed else crossing,
            optics=gun.optics if self.use_optics else 0,
            scale=target.scale if seen.apparent_scale is None else seen.apparent_scale,
            concealment=factor_value(settings, CONCEALMENT, concealment),
        )
        view = self.view_lines(play.book)
        lines = [*SHOT.lines(play.book, shot), *factor_lines(play.book, CONCEALMENT, concealment)]
        if blind:
            lines += blind_lines(play, shooter, target)
        if mark.meters <= settings.gun_melee_range.meters:
            lines += [*tactic_lines(play, shooter, target), *evasion(play.book, target, response)]
        return Volley(shot, spot_on(play, target, zone), [*lines, *view], view, response)

    def _explain(self, play: Play, volleys: list[Volley]) -> None:
        cite(play, *dict.fromkeys(readings_behind([x for v in volleys for x in v.lines])))

    def _finish(
        self,
        play: Play,
        shooter: Combatant,
        gun: Weapon,
        bullets: int,
        band: Band,
        sighted: str | None,
    ) -> int:
        """Leave the state that fire leaves, and give what it cost."""
        spend_rounds(play, self.actor, gun, bullets)
        cite(play, RECOIL_BUILDS)
        if not (gun.dispersion or band.extra_dispersion):
            cite(play, LEAST_DISPERSION)
        if shooter.aim or shooter.lead:
            cite(play, AIM_SPENT)
        recoil = min(MOST_IP, shooter.recoil + dispersion_at(gun, band))
        in_sight = sighted and not unseen(play[sighted], shooter)
        kept = str(sighted) if in_sight and self.pace not in FAST_PACES else None
        fact = RECOILED(recoil=recoil)
        play.emit(fact, self.actor, recoil=recoil, last_target=kept, aim=0, lead=0)
        after_attacking(play, self.actor)
        return self.settle(play, shooter, gun.shot_cost, gun.limbs)


_MOVES_FAST = Text(
    "The target is moving fast across the line of fire. Leave this out, and use `lead` first.",
    "Цель быстро движется поперёк линии огня. Уберите это поле и сначала возьмите упреждение.",
)
_IN_MELEE = Text(
    "Within {reach} m, tactics and responses apply to a shot.",
    "До {reach} м к выстрелу применимы тактика и ответные действия.",
).in_plain_sight("reach")
_NO_RESPONSE = Text(
    "A shot from over {reach} m cannot be parried or evaded.",
    "Выстрел с расстояния больше {reach} м нельзя парировать, и от него нельзя уйти.",
)
_ANOTHER_PACE = Text("another pace, such as `RUN`", "другой способ движения, например бег (`RUN`)")
