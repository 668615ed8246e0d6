"""From damage to wounds, and from wounds to leaving the fight."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.moments import WORN, happen
from tableref.core.record import Outcome, Theirs, record
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.tempo.gear import Armor
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import Settings, Zone, graded
from tableref.rulesets.tempo.state import MOST_WOUNDS, Combatant, Condition, Pace, Wounds
from tableref.rulesets.tempo.zones import (
    CALLED_ATTACK,
    ZONE_EFFECTS,
    ZoneEffect,
    effect_of,
    require_known_zones,
    zone_name,
)

DAMAGE = TEMPO.assumed(
    "tempo.damage",
    Text("Damage through armor", "Повреждения сквозь броню"),
    setting="damage_per_success_level",
)
SAMPLE_ARMOR = TEMPO.assumed(
    "tempo.sample-armor",
    Text("The rating of sample armor", "Рейтинг типовой брони"),
    setting="sample_armor",
)
TOUGHNESS = TEMPO.assumed("tempo.toughness", Text("Wounds from damage", "Раны от повреждений"))
ORDINARY_TOUGHNESS = TEMPO.assumed(
    "tempo.ordinary-toughness",
    Text("Ordinary toughness", "Стойкость обычного человека"),
    setting="ordinary_toughness",
)
TRAINING = TEMPO.assumed("tempo.collapse", Text("Wounds over training", "Раны сверх Тренировки"))
ORDINARY_TRAINING = TEMPO.assumed(
    "tempo.ordinary-training",
    Text("Ordinary training", "Тренировка обычного человека"),
    setting="ordinary_training",
)
PERSONALITY = TEMPO.assumed(
    "tempo.lose-heart", Text("Wounds over personality", "Раны сверх Личности")
)
ORDINARY_PERSONALITY = TEMPO.assumed(
    "tempo.ordinary-personality",
    Text("Ordinary personality", "Личность обычного человека"),
    setting="ordinary_personality",
)
DEATH = TEMPO.assumed("tempo.death", Text("Death", "Смерть"), setting="death_multiple")
STAYING_UP = TEMPO.rule(
    "tempo.staying-up",
    Text("Wounds within training and personality", "Тренировка и Личность не превышены"),
)

WOUNDED = Fact(
    "wounded",
    Text(
        "{name} takes {count:wound|wounds} ({zone}).",
        "{name} получает {count:рану|раны|ран} ({zone}).",
    ),
)
DROPPED_OUT = Fact("dropped-out", Text("{name} {state}.", "{name} {state}."))

CONDITION_WORDS = {
    Condition.FIGHTING: Text("fights on", "остаётся в бою"),
    Condition.LOST_HEART: Text("has lost heart", "теряет волю к бою"),
    Condition.COLLAPSED: Text("has collapsed", "падает без сил"),
    Condition.DEAD: Text("is dead", "погибает"),
}
CONDITION_RULES: dict[Condition, Rule] = {
    Condition.FIGHTING: STAYING_UP,
    Condition.LOST_HEART: PERSONALITY,
    Condition.COLLAPSED: TRAINING,
    Condition.DEAD: DEATH,
}

# Keeps the wounds of the longest burst within what GraphQL can count.
MOST_DAMAGE = 100_000


@record
class Hit(Outcome):
    """What one hit did."""

    zone: str
    """Where it landed."""
    success_level: int
    """The success level behind it."""
    damage: int
    """The damage before armor."""
    armor: Theirs[int]
    """The armor there."""
    through: int
    """The damage through armor, after the zone's multiplier."""
    wounds: Theirs[int]
    """The wounds that it made."""


class Struck(NamedTuple):
    who: Combatant
    hit: Hit


@quality
def after_a_hit(struck: Struck) -> Combatant:
    """The target as the next hit finds them. Wounds are no part of it: bullets strike together."""
    return struck.who


@dataclass(frozen=True, slots=True)
class Spot:
    """One zone of a target, and what stands between a hit and a wound there."""

    settings: Settings
    target: Combatant
    zone: Zone
    effect: ZoneEffect
    toughness: int
    armored: bool

    @property
    def layers(self) -> list[Armor]:
        worn = self.target.armor if self.armored else ()
        return [layer for layer in worn if not layer.zones or self.zone.id in layer.zones]

    def hits(self, weapon_damage: int, levels: Iterable[int]) -> list[Hit]:
        """One for each success level. Each finds the target as the last one left them."""
        spot, hits = self, []
        for level in levels:
            hits.append(spot.hit(weapon_damage, level))
            if (worn := after_a_hit(Struck(spot.target, hits[-1]))) is not spot.target:
                spot = replace(spot, target=worn)
        return hits

    def hit(self, weapon_damage: int, level: int = 1) -> Hit:
        damage = weapon_damage + (level - 1) * self.settings.damage_per_success_level
        damage = max(0, min(MOST_DAMAGE, damage))
        armor = sum(_rating(self.settings, layer) for layer in self.layers)
        through = max(0, damage - armor) * self.effect.multiplier
        return Hit(
            zone=self.zone.id,
            success_level=level,
            damage=damage,
            armor=armor,
            through=through,
            wounds=-(-through // self.toughness),
        )


def spot_on(
    play: Play, target: Combatant, zone: Zone, extra_toughness: int = 0, *, armored: bool = True
) -> Spot:
    require_known_zones(play, target)
    settings = play.settings
    toughness = (target.toughness or settings.ordinary_toughness) + extra_toughness
    return Spot(settings, target, zone, effect_of(zone, play.book), toughness, armored)


def inflict(play: Play, spot: Spot, hits: list[Hit]) -> None:
    """Show how each hit comes to its wounds, and give them to the target."""
    target, zone = spot.target, spot.zone
    for layer in spot.layers:
        if layer.rating is None:
            _assume(play, SAMPLE_ARMOR, target, _rating(play.settings, layer))
    if target.toughness is None:
        _assume(play, ORDINARY_TOUGHNESS, target, play.settings.ordinary_toughness)
    multiplier = spot.effect.multiplier
    own = spot.effect.custom_rule if multiplier != ZONE_EFFECTS[zone.kind].multiplier else None
    for hit in hits:
        left = hit.through // multiplier
        level, damage, armor = hit.success_level, hit.damage, hit.armor
        play.note(DAMAGE, _DAMAGE, target.id, level=level, damage=damage, armor=armor, left=left)
        if own or multiplier > 1:
            play.note(
                own or CALLED_ATTACK, _MULTIPLIED, zone=zone_name(zone.id), multiplier=multiplier
            )
        play.note(
            TOUGHNESS,
            _WOUNDS,
            target.id,
            through=hit.through,
            toughness=spot.toughness,
            wounds=hit.wounds,
        )
        if (worn := after_a_hit(Struck(play[target.id], hit))) is not play[target.id]:
            play.emit(WORN, target.id, **vars(worn))
    take_wounds(play, target.id, zone.id, sum(hit.wounds for hit in hits))


def take_wounds(play: Play, id: str, zone: str, count: int) -> None:
    if not count:
        return
    fighter = play[id]
    by_zone = Counter({wounds.zone: fighter.wounds_in(wounds.zone) for wounds in fighter.wounds})
    by_zone[zone] += count
    now = tuple(Wounds(zone=where, count=min(MOST_WOUNDS, n)) for where, n in by_zone.items())
    play.emit(WOUNDED(count=count, zone=zone_name(zone)), id, wounds=now)
    if fighter.training is None:
        _assume(play, ORDINARY_TRAINING, fighter, play.settings.ordinary_training)
    if fighter.personality is None:
        _assume(play, ORDINARY_PERSONALITY, fighter, play.settings.ordinary_personality)
    if condition_of(play.settings, play[id]) is Condition.FIGHTING:
        _explain_condition(play, id, Condition.FIGHTING)
    update_condition(play, id)
    if play[id].condition is Condition.COLLAPSED:
        most = wound_limits(play.settings, fighter)[Condition.DEAD]
        play.note(DEATH, _SHORT_OF_DEATH, id, most=most)
    happen(play, id, Moment.INJURY, count)


def update_condition(play: Play, id: str) -> None:
    now = condition_of(play.settings, play[id])
    if now is not play[id].condition:
        _explain_condition(play, id, now)
        play.emit(
            DROPPED_OUT(state=CONDITION_WORDS[now]),
            id,
            condition=now,
            combo=(),
            simultaneous=None,
            tactic=None,
            pace=Pace.STILL,
            toward=None,
            concentrating=False,
        )


def wound_limits(settings: Settings, fighter: Combatant) -> dict[Condition, int]:
    """The most wounds that a fighter can take short of each condition, the worst first."""
    training = settings.ordinary_training if fighter.training is None else fighter.training
    heart = settings.ordinary_personality if fighter.personality is None else fighter.personality
    return {
        Condition.DEAD: settings.death_multiple * training,
        Condition.COLLAPSED: training,
        Condition.LOST_HEART: heart,
    }


def condition_of(settings: Settings, fighter: Combatant) -> Condition:
    """The worse of what the fighter says and what their wounds make it."""
    count = fighter.wound_count
    for condition, most in wound_limits(settings, fighter).items():
        if fighter.condition is condition or count > most:
            return condition
    return Condition.FIGHTING


def state_of(play: Play, id: str) -> Text:
    return CONDITION_WORDS[condition_of(play.settings, play[id])]


def out_of_the_fight(play: Play, fighter: Combatant) -> Illegal | None:
    condition = condition_of(play.settings, fighter)
    if condition is Condition.FIGHTING:
        return None
    rule = CONDITION_RULES[condition]
    return Illegal(rule, _OUT(name=fighter.name, why=rule.title), "action.actor")


def _rating(settings: Settings, layer: Armor) -> int:
    if layer.rating is None and layer.sample:
        return graded(settings.sample_armor, layer.sample)
    return layer.rating or 0


def _assume(play: Play, rule: Rule, fighter: Combatant, value: int) -> None:
    play.note(rule, _TAKEN_AS, fighter.id, what=rule.title, value=value)


def _explain_condition(play: Play, id: str, condition: Condition) -> None:
    state = CONDITION_WORDS[condition]
    play.note(CONDITION_RULES[condition], _IN_ALL, id, count=play[id].wound_count, state=state)


_OUT = Text("{name} is out of the fight ({why}).", "{name} больше не участвует в бою: {why}.")
_TAKEN_AS = Text("{what} ({name}): {value}.", "{what} ({name}): {value}.").about("name", "value")
_DAMAGE = Text(
    "At success level {level} the damage is {damage}; armor {armor} leaves {left}.",
    "При успешности {level} повреждения равны {damage}; после брони {armor} остаётся {left}.",
).about("name", "armor")
_MULTIPLIED = Text(
    "In the {zone}, what gets through is multiplied by {multiplier}.",
    "Зона «{zone}»: прошедшие повреждения умножаются на {multiplier}.",
).in_plain_sight("multiplier")
_WOUNDS = Text(
    "{through} damage against toughness {toughness} makes {wounds:wound|wounds}.",
    "Повреждения {through} при стойкости {toughness}: {wounds:рана|раны|ран}.",
).about("name", "toughness", "wounds")
_IN_ALL = Text(
    "With {count:wound|wounds}, {name} {state}.", "{count:рана|раны|ран}: {name} {state}."
).about("name", "count")
_SHORT_OF_DEATH = Text(
    "{name} would die of more than {most:wound|wounds}.",
    "{name} погибнет, если число ран превысит {most}.",
).about("name", "most")
