"""Falling."""

from dataclasses import replace
from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId, Flag, Location, Whole, real
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import known_skills, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.collisions import FALLING, collision_dice, fall_velocity
from tableref.rulesets.gurps.harm.hit import Hit, Impact, Wound
from tableref.rulesets.gurps.harm.locations import called_part, require_aimable
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.notation.damage import NO_KNOCKBACK, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play

TERMINAL_VELOCITY = GURPS.assumed(
    "gurps.terminal-velocity",
    Text("Terminal velocity", "Предельная скорость падения"),
    setting="terminal_velocity",
)
ELASTIC_SURFACE = GURPS.rule(
    "gurps.elastic-surface", Text("Elastic surface", "Упругая поверхность"), "B431", verified=False
)

BREAKFALL = RollKind("acrobatics", Text("Acrobatics", "Акробатика"), FALLING, under=True)

YARDS_SAVED = 5
ElasticDr = Annotated[int, Whole(0, 100)]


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
    """Whether Acrobatics shortened it.
    ru: Падение смягчено | Смягчила ли Акробатика падение."""
    velocity: Public[int]
    """The speed on landing, in yards a second."""
    wound: Wound | None
    """What the landing did, unless nothing was left of the fall."""
    injury: int
    """HP lost.
    ru: Ранение | Потерянные HP."""

    odds_over = ("broke_fall", "injury")


@GURPS.action(
    "fall",
    Text("Fall", "Падение"),
    timing=Timing.GM_ONLY,
    rolls=[BREAKFALL, WOUND_ROLLS, AFTERMATH_ROLLS],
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
        who = play[self.target]
        part = called_part(who, self.location)
        require_aimable(part, self.surface.damage(1, 1), chink=False, from_behind=False)
        broken = self._breaks_fall(play)
        yards = max(Fraction(0), self.height.yards - YARDS_SAVED * broken)
        velocity = fall_velocity(yards, Fraction(str(self.gravity)))
        if velocity > play.settings.terminal_velocity:
            velocity = play.settings.terminal_velocity
            play.note(TERMINAL_VELOCITY, _NO_FASTER, velocity=velocity)
        if not velocity:
            return FallOutcome(broke_fall=broken, velocity=0, wound=None, injury=0)
        damage = self.surface.damage(who.hp, velocity)
        play.note(FALLING, _LANDS, who.id, yards=yards, velocity=velocity, damage=damage)
        if self.elastic_dr:
            play.note(ELASTIC_SURFACE, _CUSHIONED, dr=self.elastic_dr)
        if not broken and not who.vehicle:
            fall_down(play, who.id)
        impact = Impact(self.elastic_dr, falling=True)
        harm = roll_harm(play, Hit(who, grounded(damage), self.location, impact=impact))
        play.afterwards(suffer, play, harm)
        wound = harm.wound
        return FallOutcome(broke_fall=broken, velocity=velocity, wound=wound, injury=wound.injury)

    def summary(self, play: Play, outcome: FallOutcome) -> Words:
        who = play[self.target]
        return (_FALLS if outcome.injury else _UNHURT)(
            name=who.name,
            yards=self.height.yards,
            injury=outcome.injury,
            worst_condition=worst_condition(who),
        )

    def _breaks_fall(self, play: Play) -> bool:
        who = play[self.target]
        skills = known_skills(who, "Acrobatics")
        if not skills or not self.controlled or who.helpless or who.stunned:
            return False
        score = score_for(play, BREAKFALL, who, skills[0], deliberate=False)
        return success_roll(play, score, success_alone).succeeded


def grounded(damage: Damage) -> Damage:
    """What stops a body does not knock it back."""
    return replace(damage, modifiers=damage.modifiers | {NO_KNOCKBACK})


_NO_FASTER = Text(
    "Nobody falls faster than {velocity} yards a second.",
    "Скорость падения не превышает {velocity} ярд./с.",
)
_LANDS = Text(
    "A fall of {yards:yard|yards} ends at velocity {velocity}, for {damage}.",
    "Падение с высоты {yards:ярд|ярда|ярдов}: скорость {velocity}, повреждения {damage}.",
)
_CUSHIONED = Text("The surface gives DR {dr}.", "Поверхность даёт DR {dr}.")
_UNHURT = Text(
    "{name} falls {yards:yard|yards} unhurt.",
    "{name} падает с высоты {yards:ярд|ярда|ярдов} без ранений.",
)
_FALLS = Text(
    "{name} falls {yards:yard|yards} for {injury} injury; {worst_condition}.",
    "{name} падает с высоты {yards:ярд|ярда|ярдов}, ранение {injury}; {worst_condition}.",
)
