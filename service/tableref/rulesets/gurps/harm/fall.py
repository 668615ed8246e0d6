"""Falling."""

from dataclasses import replace
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.keys import RollKind, Rolls
from tableref.core.model import Choice, CombatantId, Flag, Location, Whole, real
from tableref.core.record import OfTarget, Outcome, Public, record
from tableref.core.rules import named
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.media import CAME_DOWN, height_of, medium_of, motion_with
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, known_skills, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.collisions import FALLING, collision_dice, fall_velocity
from tableref.rulesets.gurps.harm.hit import Harm, Hit, Impact, Wound
from tableref.rulesets.gurps.harm.locations import called_part, require_aimable
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.harm.wound import roll_basic_damage
from tableref.rulesets.gurps.notation.damage import NO_KNOCKBACK, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.state.traits import Attribute

TERMINAL_VELOCITY = GURPS.assumed(
    "gurps.terminal-velocity",
    Text("Terminal velocity", "Предельная скорость падения"),
    setting="terminal_velocity",
)
ELASTIC_SURFACE = GURPS.rule(
    "gurps.elastic-surface", Text("Elastic surface", "Упругая поверхность"), "B431", verified=False
)

BREAKFALL = RollKind("acrobatics", Text("Acrobatics", "Акробатика"), FALLING, under=True)
SOFT_LANDING = RollKind(
    "soft-landing", Text("Soft landing", "Мягкое приземление"), FALLING, under=True
)
FALL_ROLLS: list[Rolls] = [BREAKFALL, SOFT_LANDING, WOUND_ROLLS, AFTERMATH_ROLLS]

YARDS_SAVED = 5
ElasticDr = Annotated[int, Whole(0, 100)]


@named(FALLING)
def yards_spared(who: Combatant) -> int:
    """What comes off a controlled fall with no roll, in place of Acrobatics."""
    return 0


@named(FALLING)
def can_land_softly(who: Combatant) -> bool:
    """Whether a DX roll halves the damage of a controlled fall."""
    return False


class Surface(Choice):
    """What is struck. Soil and sand are `HARD`, which doubles the damage; hay, swamp and water
    are `SOFT`."""

    HARD = auto()
    """ru: Твёрдая"""
    SOFT = auto()
    """ru: Мягкая"""

    def damage(self, hp: int, velocity: Fraction | int) -> Damage:
        times = 2 if self is Surface.HARD else 1
        return Damage(collision_dice(times * hp, velocity), DamageType.CRUSHING)


@record
class FallOutcome(Outcome):
    """What a fall did."""

    broke_fall: bool
    """Whether Acrobatics or a trait shortened it.
    ru: Падение смягчено | Смягчила ли падение Акробатика или черта."""
    velocity: Public[int]
    """The speed on landing, in yards a second."""
    wound: OfTarget[Wound | None]
    """What the landing did, unless nothing was left of the fall."""
    injury: OfTarget[int]
    """HP lost.
    ru: Ранение | Потерянные HP."""

    odds_over = ("broke_fall", "injury")


@GURPS.action(
    "fall",
    Text("Fall", "Падение"),
    timing=Timing.GM_ONLY,
    rolls=[FALL_ROLLS],
    example={"combatants": [{"id": "bob"}], "action": {"target": "bob", "height": 17}},
)
class Fall(Action):
    """Fall from a height: Acrobatics, velocity, damage and its effects. The faller ends up lying
    down, unless they broke the fall.
    ru: Падение с высоты: Акробатика, скорость, повреждения и их последствия."""

    target: CombatantId
    """Who falls.
    ru: Цель | Кто падает."""
    height: Yards
    """How far.
    ru: Высота | С какой высоты."""
    surface: Surface = Surface.HARD
    """What they land on.
    ru: Поверхность | На что он приземляется."""
    elastic_dr: ElasticDr = 0
    """The DR of an elastic surface: from 2 for a mattress to 10 for a safety net.
    ru: DR упругой поверхности | DR упругой поверхности: от 2 у матраса до 10 у страховочной
    сетки."""
    gravity: Annotated[float, real(0, 100)] = 1
    """The local gravity, in Gs.
    ru: Сила тяжести | Местная сила тяжести, в g."""
    controlled: Flag = True
    """Whether someone who knows Acrobatics may roll it to take 5 yards off the fall.
    ru: Управляемое | Владеющий Акробатикой может броском сократить падение на 5 ярдов."""
    location: Location = "TORSO"
    """What they land on first: a part's id, a kind of part, or `RANDOM`.
    ru: Зона | Чем он ударяется: id части тела, её вид или `RANDOM`."""

    def resolve(self, play: Play) -> FallOutcome:
        outcome, harm = self.land(play)
        if harm:
            play.afterwards(suffer, play, harm)
        return outcome

    def land(self, play: Play) -> tuple[FallOutcome, Harm | None]:
        """All of the fall but the wound's effects."""
        who = play[self.target]
        if height_of(who) or medium_of(who) is MoveMedium.AIR:
            down = motion_with(who, medium=MoveMedium.GROUND, height=0, speed=0)
            play.emit(CAME_DOWN, who.id, motion=down)
            who = play[self.target]
        part = called_part(who, self.location, play.book)
        require_aimable(part, self.surface.damage(1, 1), chink=False, from_behind=False)
        saved = self._yards_saved(play)
        broken, yards = saved > 0, max(Fraction(0), self.height.yards - saved)
        velocity = fall_velocity(yards, Fraction(str(self.gravity)))
        if velocity > play.settings.terminal_velocity:
            velocity = play.settings.terminal_velocity
            play.note(TERMINAL_VELOCITY, _NO_FASTER, velocity=velocity)
        if not velocity:
            return FallOutcome(broke_fall=broken, velocity=0, wound=None, injury=0), None
        damage = self.surface.damage(who.hp, velocity)
        play.note(FALLING, _LANDS, who.id, yards=yards, velocity=velocity, damage=damage)
        if self.elastic_dr:
            play.note(ELASTIC_SURFACE, _CUSHIONED, dr=self.elastic_dr)
        if not broken and not who.vehicle:
            fall_down(play, who.id)
        impact = Impact(self.elastic_dr, falling=True)
        hit = Hit(who, grounded(damage), self.location, impact=impact)
        harm = roll_harm(play, self._softened(play, hit))
        wound = harm.wound
        outcome = FallOutcome(
            broke_fall=broken, velocity=velocity, wound=wound, injury=wound.injury
        )
        return outcome, harm

    def summary(self, play: Play, outcome: FallOutcome) -> Words:
        who = play[self.target]
        return (_FALLS if outcome.injury else _UNHURT)(
            name=who.name,
            yards=self.height.yards,
            injury=outcome.injury,
            worst_condition=worst_condition(who),
        )

    def _in_control(self, who: Combatant) -> bool:
        return self.controlled and not who.helpless and not who.stunned

    def _softened(self, play: Play, hit: Hit) -> Hit:
        who = hit.target
        softly = can_land_softly.ruling(play.book, who)
        if not softly.value or not self._in_control(who):
            return hit
        score = score_for(play, SOFT_LANDING, who, attribute(who, Attribute.DX), deliberate=False)
        if not success_roll(play, score, success_alone).succeeded:
            return hit
        basic = roll_basic_damage(play, hit, None)
        play.note(softly.rule, _HALVED, who.id, basic=basic, halved=basic // 2)
        return replace(hit, rolled=basic // 2)

    def _yards_saved(self, play: Play) -> int:
        who = play[self.target]
        if not self._in_control(who):
            return 0
        if (spared := yards_spared.ruling(play.book, who)).value:
            play.note(spared.rule, _SHORTER, yards=spared.value)
            return spared.value
        skills = known_skills(who, "Acrobatics")
        if not skills:
            return 0
        score = score_for(play, BREAKFALL, who, skills[0], deliberate=False)
        return YARDS_SAVED * success_roll(play, score, success_alone).succeeded


def grounded(damage: Damage) -> Damage:
    """What stops a body does not knock it back."""
    return replace(damage, modifiers=damage.modifiers | {NO_KNOCKBACK})


_NO_FASTER = Text(
    "Nobody falls faster than {velocity} yards a second.",
    "Скорость падения не превышает {velocity} ярд./с.",
).in_plain_sight("velocity")
_LANDS = (
    Text(
        "A fall of {yards:yard|yards} ends at velocity {velocity}, for {damage}.",
        "Падение с высоты {yards:ярд|ярда|ярдов}: скорость {velocity}, повреждения {damage}.",
    )
    .in_plain_sight("yards", "velocity")
    .about("name", "damage")
)
_SHORTER = Text(
    "The fall counts as {yards:yard|yards} shorter.",
    "Падение считается короче на {yards:ярд|ярда|ярдов}.",
).about("target", "yards")
_HALVED = Text(
    "{name} lands softly, which halves {basic} damage to {halved}.",
    "{name} приземляется мягко: повреждения {basic} снижаются до {halved}.",
).about("name", "basic", "halved")
_CUSHIONED = Text("The surface gives DR {dr}.", "Поверхность даёт DR {dr}.").in_plain_sight("dr")
_UNHURT = Text(
    "{name} falls {yards:yard|yards} unhurt.",
    "{name} падает с высоты {yards:ярд|ярда|ярдов} без ранений.",
).in_plain_sight("yards")
_FALLS = (
    Text(
        "{name} falls {yards:yard|yards} for {injury} injury; {worst_condition}.",
        "{name} падает с высоты {yards:ярд|ярда|ярдов}, ранение {injury}; {worst_condition}.",
    )
    .in_plain_sight("yards")
    .about("name", "injury")
)
