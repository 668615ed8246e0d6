"""Defaults of ours for all that the text leaves out. None of them is the author's."""

from enum import auto
from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.dice import ONE_DIE, THREE_DICE, Dice
from tableref.core.distance import Meters
from tableref.core.errors import Invalid, Misfit, require_unique
from tableref.core.model import Bonus, Choice, Flag, Location, Model, Whole, at_most, camel
from tableref.core.text import Text

TORSO = "TORSO"
# Exact odds go through every total of a roll, once for each fighter.
MOST_PIPS = 200

Penalty = Annotated[int, Whole(-100, 0)]
Rating = Annotated[int, Whole(0, 1000)]
Positive = Annotated[int, Whole(1, 1000)]


class ZoneKind(Choice):
    """What a zone is to a called attack: the body, a limb, a vulnerable spot, or a tiny one."""

    BODY = auto()
    LIMB = auto()
    VULNERABLE = auto()
    TINY = auto()


class Zone(Model):
    """A part of the body that can be aimed at."""

    id: Location
    """What actions, wounds and armor call it."""
    kind: ZoneKind
    """How hard it is to hit, and what a hit there does."""


_HUMAN_ZONES = (
    Zone(id=TORSO, kind=ZoneKind.BODY),
    Zone(id="HEAD", kind=ZoneKind.VULNERABLE),
    Zone(id="EYE", kind=ZoneKind.TINY),
    *(Zone(id=id, kind=ZoneKind.LIMB) for id in ("RIGHT_ARM", "LEFT_ARM", "RIGHT_LEG", "LEFT_LEG")),
)


class LightingModifiers(Model):
    """What each grade of lighting gives to a search or an attack."""

    reduced: Penalty = -1
    """Early dusk, or dappled shade."""
    partial: Penalty = -3
    """A bright moon, or a lit street."""
    dim: Penalty = -6
    """Ordinary moonlight, or a far lamp."""
    almost_none: Penalty = -9
    """Starlight, or a shuttered room."""


class TransparencyModifiers(Model):
    """What each grade of transparency gives to a search or an attack."""

    reduced: Penalty = -1
    """Haze, dust or drizzle."""
    impaired: Penalty = -3
    """Rain, snow, smoke or thin fog."""
    low: Penalty = -6
    """A downpour, a smoke screen, or a target under water."""
    very_low: Penalty = -9
    """A blizzard, the thickest fog or smoke, or glare on water."""


class ConcealmentModifiers(Model):
    """What each grade of concealment gives to a search or a called shot."""

    slight: Penalty = -1
    """In grass or snow, or behind a net."""
    partial: Penalty = -3
    """A limb shows."""
    heavy: Penalty = -6
    """A head's worth shows."""
    almost_total: Penalty = -9
    """The eyes show."""


class DistinctnessModifiers(Model):
    """What each grade of difference from the background gives to a search."""

    glaring: Bonus = 6
    """Hard to overlook."""
    stands_out: Bonus = 3
    """Plainly unlike the background."""
    blends_in: Bonus = -3
    """Like the background."""
    near_identical: Bonus = -6
    """All but the same as the background."""
    drowned_out: Bonus = -9
    """Lost in the background."""


class SampleDamage(Model):
    """The damage of a weapon that names a `sample` and gives none of its own."""

    knife: Rating = 3
    """A knife."""
    sword: Rating = 5
    """A sword."""
    pistol: Rating = 5
    """A pistol."""
    submachine_gun: Rating = 5
    """A submachine gun."""
    rifle: Rating = 8
    """A rifle."""


class SampleArmor(Model):
    """The rating of armor that names a `sample` and gives none of its own."""

    light: Rating = 2
    """Light armor."""
    medium: Rating = 4
    """Medium armor."""
    heavy: Rating = 6
    """Heavy armor."""


def graded(values: Model, grade: Choice) -> int:
    """The value that a setting has for a grade. The normal grade has none, and gives 0."""
    return int(getattr(values, grade.lower(), 0))


class Settings(Model):
    """Values to use in place of the assumed defaults."""

    test_dice: Dice = THREE_DICE
    """The dice that are added to skill and modifiers to make a test result."""
    success_level_step: Positive = 3
    """How many points of test result above 15 make each further success level."""
    ordinary_skill: Rating = 4
    """The level of a skill that a fighter does not give."""
    ordinary_training: Rating = 3
    """The training of a fighter who does not give it."""
    ordinary_personality: Rating = 3
    """The personality of a fighter who does not give it."""
    ordinary_toughness: Positive = 3
    """The toughness of a fighter who does not give it."""
    fist_damage: Rating = 1
    """The damage of an unarmed blow."""
    damage_per_success_level: Rating = 1
    """What each success level after the first adds to damage."""
    wound_penalty: Penalty = -1
    """What each wound gives to every test."""
    death_multiple: Positive = 2
    """A fighter dies when wounds exceed this many times their training."""
    out_of_stance_penalty: Penalty = -3
    """The modifier on the next test of a fighter who is out of stance and does not compensate.
    After a combo the text's own −3 holds."""
    zones: Annotated[tuple[Zone, ...], at_most(50, at_least=1)] = _HUMAN_ZONES
    """The zones of a body. One must be `TORSO`."""
    sample_damage: SampleDamage = SampleDamage()
    """The damage of the sample weapons."""
    sample_armor: SampleArmor = SampleArmor()
    """The ratings of the sample armor."""

    initiative_base: Rating = 9
    """The IP that everyone gets each round, before the dice and their own bonus."""
    initiative_dice: Dice = ONE_DIE
    """The dice that are added to each round's IP."""
    tiebreak_dice: Dice = THREE_DICE
    """The dice, rolled as a round starts, that decide who goes first of those with equal IP."""
    strict_turns: Flag = False
    """Whether to refuse an action by anyone but the fighter with the most IP."""
    sprint_distance: Meters = Meters.parse(36)
    """How far a whole round of sprinting goes."""
    creep_cost: Positive = 6
    """The IP for each meter of movement so slow that it keeps a fighter hidden."""
    jump_cost: Positive = 3
    """The least IP for a jump or a roll. A long one costs as much as running."""

    cautious_distance: Meters = Meters.parse(1)
    """What each cautious tactic of a pair adds to their fighting distance."""
    gun_melee_range: Meters = Meters.parse(3)
    """The distance up to which tactics and responses apply to shooting."""
    parry_ignores_range_bonus: Flag = False
    """Whether a parry of a gun is compared with the shot's result less its bonus for range."""

    lighting: LightingModifiers = LightingModifiers()
    """The modifiers for poor light."""
    transparency: TransparencyModifiers = TransparencyModifiers()
    """The modifiers for fog, rain, smoke and water."""
    concealment: ConcealmentModifiers = ConcealmentModifiers()
    """The modifiers for a target that is partly out of sight."""
    distinctness: DistinctnessModifiers = DistinctnessModifiers()
    """The modifiers for how far a thing differs from its background."""
    pitch_bonus: Annotated[int, Whole(0, 100)] = 3
    """What a sound's difference in pitch from the background gives to hearing it."""
    search_space_step: Penalty = -3
    """What each doubling of the space gives to a search. Each halving gives the opposite."""
    search_space_limit: Annotated[int, Whole(0, 100)] = 9
    """The most that the size of the space can give to a search, or take from it."""
    hide_cost: Rating = 6
    """The IP that hiding takes."""
    attack_reveals: Flag = True
    """Whether an attack ends the attacker's hiding."""

    @model_validator(mode="after")
    def _has_a_torso(self) -> Self:
        require_unique((zone.id for zone in self.zones), "zones[{}].id")
        if all(zone.id != TORSO for zone in self.zones):
            raise Misfit(Invalid(_NO_TORSO, "zones", _WITH_TORSO))
        return self

    @model_validator(mode="after")
    def _has_modest_dice(self) -> Self:
        for name, value in self:
            if isinstance(value, Dice) and value.count * value.sides > MOST_PIPS:
                raise Misfit(Invalid(_MANY_DICE, camel(name), _FEWER_DICE(most=MOST_PIPS)))
        return self


_NO_TORSO = Text("A plain attack needs a torso to hit.", "Обычной атаке нужен корпус как цель.")
_WITH_TORSO = Text("zones that include TORSO", "список зон, в котором есть TORSO")
_MANY_DICE = Text("These are too many dice.", "Слишком много кубиков.")
_FEWER_DICE = Text(
    "dice with at most {most} sides in all", "кубики, у которых в сумме не больше {most} граней"
)
