"""Throwing or firing at a spot on the ground."""

from dataclasses import field, replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.errors import Invalid
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Whole, at_most
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL, as_a_spell
from tableref.rulesets.gurps.basics.success import Result, Verdict, require_a_chance
from tableref.rulesets.gurps.basics.view import Surroundings
from tableref.rulesets.gurps.blasts.explosion import BlastVictim
from tableref.rulesets.gurps.blasts.exposure import MOST_EXPOSED, Exposure, require_exposures
from tableref.rulesets.gurps.ranged.area_attack import area_summary, engulf_all, spread_of
from tableref.rulesets.gurps.ranged.attack import RANGED_QUESTIONS, RANGED_ROLLS, fumble, spend
from tableref.rulesets.gurps.ranged.claims import aim_taken, braced_when_aiming
from tableref.rulesets.gurps.ranged.declaring import Firing, declare
from tableref.rulesets.gurps.ranged.examples import GRENADE, armed_with
from tableref.rulesets.gurps.ranged.legal_shot import score_of, weapon_to_fire
from tableref.rulesets.gurps.ranged.malfunctions import break_down, gets_away
from tableref.rulesets.gurps.ranged.modifiers import AT_A_SPOT
from tableref.rulesets.gurps.ranged.outcome import and_malfunction, no_shot
from tableref.rulesets.gurps.ranged.shot import Circumstances
from tableref.rulesets.gurps.ranged.spell_blast import burst_on_the_ground
from tableref.rulesets.gurps.ranged.thrown import Scatter, scatter, scatter_yards
from tableref.rulesets.gurps.ranged.volley import ATTACK, pull_trigger
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import AreaShape, Malfunction
from tableref.rulesets.gurps.turns.attacking import require_an_attack


@record
class AttackAreaOutcome(Outcome):
    """Where it came down."""

    attack: Result
    """How the attack roll came out."""
    hit: bool
    """Whether it came down on the spot.
    ru: Попадание | Попал ли снаряд в точку."""
    yards_off: Public[int]
    """How far from the spot.
    ru: Отклонение, ярдов | Как далеко он от точки."""
    scatter: Scatter | None
    """Where a miss came down."""
    fuse: Public[int | None]
    """Seconds until it goes off, if it has a fuse."""
    malfunction: Malfunction | None = None
    """What went wrong with the weapon, if anything did."""
    victims: list[BlastVictim] = field(default_factory=list)
    """What a cone or area did to each of `targets`."""

    odds_over = ("hit", "yards_off")
    public_odds = ("hit",)


@GURPS.action(
    "attack-area",
    AT_A_SPOT.title,
    timing=Timing.OWN_TURN,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=armed_with([GRENADE], distance=10),
)
class AttackArea(Action, Firing, Surroundings):
    """Throw or fire one round at a spot, at +4. A miss scatters. Then `explode` or `stun-grenade`
    takes each target's distance from where it came down. A weapon with an `area` strikes its
    `targets` at once.
    ru: Бросок или выстрел по точке, с +4. При промахе снаряд отклоняется. Дальше — `explode` или
    `stun-grenade`. Оружие с `area` сразу поражает цели из `targets`."""

    actor: OwnCombatant[CombatantId]
    """Who throws or fires.
    ru: Кто действует | Кто метает или стреляет."""
    distance: Anyone[Yards]
    """The distance to the spot.
    ru: Расстояние | Расстояние до точки."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное."""
    aim_seconds: Annotated[Annotated[int, Whole(0, 1000)] | None, Limit(aim_taken)] = None
    """Turns spent aiming. Without it, those of a Wait that aimed at its zone.
    ru: Прицел, секунд | Ходы прицеливания. По умолчанию ходы ожидания с прицелом на его зону."""
    braced: Annotated[Flag, Limit(braced_when_aiming)] = False
    """Whether the weapon is braced.
    ru: С упора | Оружие на упоре."""
    off_hand: Anyone[Flag] = False
    """Whether the weapon is in the off hand.
    ru: Неосновной рукой | Оружие в неосновной руке."""
    targets: Anyone[Annotated[tuple[Exposure, ...], at_most(MOST_EXPOSED)]] = ()
    """For a weapon with an `area` or an explosive spell, all whom it may strike. Their distances
    are from the attacker for a cone, and otherwise from the spot.
    ru: Цели | Для оружия с `area` или взрывного заклинания: все, кого оно может задеть. Для конуса
    расстояния считают от атакующего, иначе — от точки прицела."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.RANGED)

    def resolve(self, play: Play) -> AttackAreaOutcome:
        shooter = play[self.actor]
        weapon = weapon_to_fire(shooter, self.weapon)
        bursts = weapon.explosive and as_a_spell(shooter, weapon.id)
        if self.targets and not weapon.area and not bursts:
            raise Invalid(_NO_AREA(weapon=weapon.name), "action.targets", _THEN_EXPLODE)
        cone = weapon.area and weapon.area.shape is AreaShape.CONE
        require_exposures(play, self.targets, "action.targets", [shooter.id] if cone else [])
        given = Circumstances(**{name: getattr(self, name) for name in _CIRCUMSTANCES})
        given = given.but(**self.surroundings | {"warm": bool(self.warm)})  # Ground is not warm.
        spot = Combatant(id="there" if shooter.id == "spot" else "spot")
        shot = replace(declare(play, self.actor, self, spot, weapon, given), at_a_spot=True)
        score = score_of(play, ATTACK, shot)
        if not weapon.needs_no_roll:
            require_a_chance(score)

        def off(verdict: Verdict) -> tuple[bool, int]:
            hit = verdict.succeeded
            return hit, 0 if hit else scatter_yards(shot.yards, verdict.margin)

        verdict, malfunction = pull_trigger(play, shot, score, off)
        lit = spend(play, shot, malfunction)
        break_down(play, shot, malfunction)
        flies = gets_away(malfunction)
        hit, yards = off(verdict) if flies else (False, 0)
        missed = flies and not hit
        landing = play.afterwards(scatter, play, shot, verdict.margin) if missed else None
        victims = None
        if weapon.area and flies:
            spread = spread_of(play, shot, weapon.area, landing)
            victims = play.afterwards(engulf_all, play, spread, self.targets)
        elif bursts:
            victims = play.afterwards(burst_on_the_ground, play, shot, landing, self.targets)
        if verdict.result is Result.CRITICAL_FAILURE:
            play.afterwards(fumble, play, shot)
        return AttackAreaOutcome(
            attack=verdict.result,
            hit=hit,
            yards_off=yards,
            scatter=landing,
            fuse=lit,
            malfunction=malfunction,
            victims=victims or [],
        )

    def summary(self, play: Play, outcome: AttackAreaOutcome) -> Words:
        name = play[self.actor].name
        if not gets_away(outcome.malfunction):
            return no_shot(name, outcome.malfunction)
        words: Words = (_ON if outcome.hit else _OFF)(name=name, yards=outcome.yards_off)
        if outcome.victims:
            words = _BOTH(first=words, second=area_summary(play, self.actor, outcome.victims))
        return and_malfunction(words, outcome.malfunction)


_CIRCUMSTANCES = ("distance", "aim_seconds", "braced", "off_hand")

_BOTH = Text("{first} {second}", "{first} {second}")
_NO_AREA = Text('"{weapon}" has no `area`.', "У оружия «{weapon}» нет `area`.")
_THEN_EXPLODE = Text(
    "no targets; give them to `explode` or `stun-grenade` afterwards",
    "без целей; затем укажите их в `explode` или `stun-grenade`",
)
_ON = Text("{name} hits the spot.", "{name} попадает точно в намеченное место.")
_OFF = Text(
    "{name} misses the spot by {yards:yard|yards}.",
    "{name} промахивается на {yards:ярд|ярда|ярдов}.",
).in_plain_sight("yards")
