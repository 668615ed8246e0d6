"""Damage from any source, applied to one target."""

from dataclasses import field, fields
from fractions import Fraction
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal, Invalid
from tableref.core.model import CombatantId, Flag, Location, at_most
from tableref.core.record import OfTarget, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.blasts.explosion import FRAGMENTS, Caught, roll_fragments
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.binding import THE_BINDING, damage_binding, state_of_binding
from tableref.rulesets.gurps.harm.cover import require_known_parts
from tableref.rulesets.gurps.harm.hit import Cover, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import (
    LOCATIONS,
    PRECISE_DAMAGE,
    called_part,
    part_name,
    require_aimable,
    trunk,
)
from tableref.rulesets.gurps.harm.protection import LARGE_AREA
from tableref.rulesets.gurps.harm.rider_odds import took_hold
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS, roll_harm
from tableref.rulesets.gurps.harm.several_hits import worn_by
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import ArmorSide
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.riders import AttackRider


@record
class DamageOutcome(Wound):
    """What the damage did."""

    damage: str
    """The damage as it was understood."""
    fragments: OfTarget[list[Wound]] = field(default_factory=list)
    """What each fragment did, if the damage has any. It is no part of `injury`."""
    afflicted: bool = False
    """Whether an affliction, poison or binding took hold.
    ru: Воздействие | Подействовало ли воздействие, яд или путы."""

    odds_over = ("injury", "crippled", "major_wound", "afflicted")


@GURPS.action(
    "damage",
    Text("Damage", "Повреждения"),
    timing=Timing.GM_ONLY,
    rolls=[WOUND_ROLLS, FRAGMENTS, AFTERMATH_ROLLS],
    example={
        "combatants": [{"id": "bob", "armor": [{"dr": 5}]}],
        "action": {"target": "bob", "damage": "2d-1(2) cut", "location": "TORSO"},
    },
)
class ApplyDamage(Action):
    """Roll damage and apply it: DR, wounding, crippling, shock, knockback, knockdown and death
    checks. It needs no actor, and takes nobody's turn. Any fragments strike as in a direct hit; for
    others nearby, use `explode`.
    ru: Повреждения и все их последствия: DR, ранение, увечья, шок, отбрасывание, нокдаун и броски
    на смерть. Хода не тратит."""

    target: CombatantId
    """Who is hit.
    ru: Цель | В кого попали."""
    damage: Damage
    """The dice, or a number already rolled, with the divisor and type. `aff` gives only `riders`.
    ru: Повреждения | Кубики или уже выпавшее число, с делителем и типом. При `aff` действуют только
    `riders`."""
    location: Location = "TORSO"
    """A part's id (`LEFT_ARM`), a kind of part (`ARM`, with the side rolled), `RANDOM`, or
    `BINDING` for the Binding that holds the target.
    ru: Зона | Id части тела (`LEFT_ARM`), её вид (`ARM`, сторона определяется броском), `RANDOM`
    или `BINDING` — путы, в которых находится цель."""
    attacker: CombatantId | None = None
    """Whose ST drives `thr` or `sw` damage.
    ru: Атакующий | Чья ST задаёт повреждения `thr` или `sw`."""
    critical: Flag = False
    """Whether to roll on the critical hit table.
    ru: Критическое | Бросить по таблице критических попаданий."""
    half_damage: Flag = False
    """Whether it comes from at or beyond its half-damage range.
    ru: Половина повреждений | Атака с дистанции половинных повреждений или дальше."""
    chinks: Flag = False
    """Whether it strikes a chink in the armor, which halves DR.
    ru: Щели в броне | Попадание в щель доспеха, которое делит DR пополам."""
    from_behind: Flag = False
    """Whether it comes from behind, so that a random hit on the face strikes the skull.
    ru: Сзади | Атака сзади: случайное попадание в лицо приходится в череп."""
    follow_up: Damage | None = None
    """Damage that follows the hit, such as a poison or a flame.
    ru: Сопутствующие | Повреждения, следующие за попаданием, например яд или пламя."""
    cover: Cover | None = None
    """Cover that the target is behind.
    ru: Укрытие | Укрытие, за которым находится цель."""
    riders: Annotated[tuple[AttackRider, ...], at_most(10)] = ()
    """Afflictions, poisons and bindings that come with the hit.
    ru: Воздействия | Воздействия, яды и путы, которые несёт попадание."""
    side: ArmorSide = ArmorSide.FRONT
    """The side that it strikes, for directional DR. `REAR` is the same as `fromBehind`.
    ru: Сторона | С какой стороны приходится удар, для направленного DR. `REAR` — то же, что
    `fromBehind`."""
    large_area: Flag = False
    """Whether it strikes the whole body, as flames or a bath of acid do: a torso hit against the
    mean DR of the torso and the weakest part.
    ru: По всему телу | Задевает всё тело, как пламя или кислота: попадание в торс против среднего
    DR торса и самой слабой зоны."""

    def resolve(self, play: Play) -> DamageOutcome:
        target = play[self.target]
        for name, damage in (("damage", self.damage), ("followUp", self.follow_up)):
            if damage and damage.muscle and not self.attacker:
                raise Invalid(_WHOSE_ST, f"action.{name}", _DICE_OR_ATTACKER)
        if self.cover:
            require_known_parts(self.cover, target, "action.cover")
        at_binding = self.location == THE_BINDING
        part = trunk(target) if at_binding else called_part(target, self.location, play.book)
        behind = self.from_behind or self.side is ArmorSide.REAR
        if self.large_area and (self.chinks or part is None or part.kind is not PartKind.TORSO):
            field = "action.chinks" if self.chinks else "action.location"
            raise Illegal(LARGE_AREA, _ALL_OVER, field)
        if self.chinks:
            require_aimable(part, self.damage, chink=True, from_behind=behind)
        located = self.damage.type is not DamageType.FATIGUE
        if part and part.kind is PartKind.VITALS and located and not self.damage.precise:
            raise Illegal(LOCATIONS, _NOT_THE_VITALS, "action.location", PRECISE_DAMAGE)
        hit = Hit(
            target,
            with_muscle(play, self.damage, striking_st(play[self.attacker]))
            if self.attacker
            else self.damage,
            self.location,
            self.attacker,
            critical=self.critical,
            halved=self.half_damage,
            chink=self.chinks,
            from_behind=behind,
            follow_up=self.follow_up,
            cover=self.cover,
            riders=self.riders,
            side=self.side,
            large_area=self.large_area,
        )
        if at_binding:
            cut = damage_binding(play, hit)
            return DamageOutcome(
                **{name: getattr(cut, name) for name in _WOUND_FIELDS}, damage=str(self.damage)
            )
        harm = roll_harm(play, hit)
        fragments = play.afterwards(self._suffer, play, harm)
        wound = {name: getattr(harm.wound, name) for name in _WOUND_FIELDS}
        return DamageOutcome(
            **wound, damage=str(self.damage), fragments=fragments or [], afflicted=took_hold(harm)
        )

    def summary(self, play: Play, outcome: DamageOutcome) -> Words:
        target = play[self.target]
        if self.location == THE_BINDING:
            return state_of_binding(target)
        if outcome.riders and not outcome.injury:
            text = _TAKES_HOLD if outcome.afflicted else _NO_HOLD
            return text(worst_condition=worst_condition(target))
        if not (outcome.injury or outcome.fragments or outcome.follow_up):
            return _HARMLESS(part=part_name(outcome.location, target), name=target.name)
        if self.damage.type is DamageType.FATIGUE:
            tires = _TIRES if target.current_fp >= 0 else _DRAINS
            return tires(
                name=target.name,
                injury=outcome.injury,
                fp=target.current_fp,
                worst_condition=worst_condition(target),
            )
        return (_SHREDS if outcome.fragments else _INJURES)(
            part=part_name(outcome.location, target),
            injury=outcome.injury,
            more=sum(wound.injury for wound in outcome.fragments),
            worst_condition=worst_condition(target),
        )

    def _suffer(self, play: Play, harm: Harm) -> list[Wound]:
        """Apply the hit and then its fragments, and give the wounds of those."""
        struck = Caught(worn_by(harm.who, harm), Fraction(0), self.cover, airburst=False)
        fragments = [
            fragment
            for damage in (self.damage, self.follow_up)
            if damage
            for fragment in roll_fragments(play, damage, struck, self.attacker).items
        ]
        for each in (harm, *fragments):
            suffer(play, each)
        return [fragment.wound for fragment in fragments]


_WOUND_FIELDS = [one.name for one in fields(Wound)]

_WHOSE_ST = Text("This damage depends on someone's ST.", "Эти повреждения зависят от чьей-то ST.")
_DICE_OR_ATTACKER = Text("dice, or an attacker as well", "кубики либо ещё и поле attacker")
_NOT_THE_VITALS = Text(
    "This damage cannot reach the vitals.", "Такие повреждения не достают жизненно важных органов."
)
_ALL_OVER = Text(
    "What strikes the whole body counts as a plain hit to the torso.",
    "То, что задевает всё тело, считается обычным попаданием в торс.",
)
_HARMLESS = Text(
    "A hit to the {part} does not injure {name}.", "Попадание ({part}): {name} не получает ранения."
)
_TAKES_HOLD = Text("It takes hold; {worst_condition}.", "Воздействие удалось; {worst_condition}.")
_NO_HOLD = Text(
    "Nothing takes hold; {worst_condition}.", "Воздействие не удалось; {worst_condition}."
)
_INJURES = Text(
    "A hit to the {part} does {injury} injury; {worst_condition}.",
    "Попадание ({part}) наносит ранение {injury}; {worst_condition}.",
).about("target", "injury")
_SHREDS = Text(
    "A hit to the {part} does {injury} injury, and its fragments {more} more; {worst_condition}.",
    "Попадание ({part}) наносит ранение {injury}, осколки — ещё {more}; {worst_condition}.",
).about("target", "injury", "more")
_DRAINS = Text(
    "Fatigue damage of {injury} leaves {fp} FP; {worst_condition}.",
    "После изнуряющих повреждений ({injury}) остаётся {fp} FP; {worst_condition}.",
).about("target", "injury", "fp")
_TIRES = Text(
    "{name} loses {injury} FP and is at {fp} FP.", "{name} теряет {injury} FP, осталось {fp} FP."
).about("name", "injury", "fp")
