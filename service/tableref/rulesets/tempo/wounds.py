"""From damage to wounds, and from wounds to leaving the fight."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.record import Outcome, record
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import Settings, Zone
from tableref.rulesets.tempo.state import MOST_WOUNDS, Combatant, Condition, Wounds
from tableref.rulesets.tempo.zones import ZONE_EFFECTS, ZONES, zone_name

DAMAGE = TEMPO.assumed(
    "tempo.damage",
    Text("Damage through armor", "Повреждения сквозь броню"),
    setting="damage_per_success_level",
)
TOUGHNESS = TEMPO.assumed(
    "tempo.toughness",
    Text("Wounds from damage", "Раны от повреждений"),
    setting="ordinary_toughness",
)
TRAINING = TEMPO.assumed(
    "tempo.collapse",
    Text("Wounds over training", "Раны сверх Тренировки"),
    setting="ordinary_training",
)
PERSONALITY = TEMPO.assumed(
    "tempo.lose-heart",
    Text("Wounds over personality", "Раны сверх Личности"),
    setting="ordinary_personality",
)
DEATH = TEMPO.assumed("tempo.death", Text("Death", "Смерть"), setting="death_multiple")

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
_CONDITION_RULES: dict[Condition, Rule] = {
    Condition.LOST_HEART: PERSONALITY,
    Condition.COLLAPSED: TRAINING,
    Condition.DEAD: DEATH,
}


@record
class Hit(Outcome):
    """What one hit did."""

    zone: str
    """Where it landed."""
    success_level: int
    """The success level behind it."""
    damage: int
    """The damage before armor."""
    armor: int
    """The armor there."""
    through: int
    """The damage through armor, after the zone's multiplier."""
    wounds: int
    """The wounds that it made."""


def work_out_hit(
    play: Play,
    target: Combatant,
    zone: Zone,
    weapon_damage: int,
    level: int,
    extra_toughness: int = 0,
) -> Hit:
    damage = weapon_damage + (level - 1) * play.settings.damage_per_success_level
    armor = sum(layer.rating for layer in target.armor if not layer.zones or zone.id in layer.zones)
    multiplier = ZONE_EFFECTS[zone.kind].multiplier
    through = max(0, damage - armor) * multiplier
    toughness = (target.toughness or play.settings.ordinary_toughness) + extra_toughness
    wounds = -(-through // toughness)
    play.note(
        DAMAGE,
        _DAMAGE,
        target.id,
        level=level,
        damage=damage,
        armor=armor,
        left=max(0, damage - armor),
    )
    if multiplier > 1:
        play.note(ZONES, _MULTIPLIED, zone=zone_name(zone.id), multiplier=multiplier)
    play.note(TOUGHNESS, _WOUNDS, target.id, through=through, toughness=toughness, wounds=wounds)
    return Hit(
        zone=zone.id,
        success_level=level,
        damage=damage,
        armor=armor,
        through=through,
        wounds=wounds,
    )


def take_wounds(play: Play, id: str, zone: str, count: int) -> None:
    if not count:
        return
    fighter = play[id]
    there = Wounds(zone=zone, count=min(MOST_WOUNDS, fighter.wounds_in(zone) + count))
    elsewhere = [wounds for wounds in fighter.wounds if wounds.zone != zone]
    play.emit(WOUNDED(count=count, zone=zone_name(zone)), id, wounds=(*elsewhere, there))
    now = condition_of(play.settings, play[id])
    if now is not fighter.condition:
        state = CONDITION_WORDS[now]
        play.note(_CONDITION_RULES[now], _TOO_MANY, id, count=play[id].wound_count, state=state)
        play.emit(DROPPED_OUT(state=state), id, condition=now)


def condition_of(settings: Settings, fighter: Combatant) -> Condition:
    """The worse of what the fighter says and what their wounds make it."""
    training = settings.ordinary_training if fighter.training is None else fighter.training
    heart = settings.ordinary_personality if fighter.personality is None else fighter.personality
    for condition, most in (
        (Condition.DEAD, settings.death_multiple * training),
        (Condition.COLLAPSED, training),
        (Condition.LOST_HEART, heart),
    ):
        if fighter.condition is condition or fighter.wound_count > most:
            return condition
    return Condition.FIGHTING


def out_of_the_fight(play: Play, fighter: Combatant) -> Illegal | None:
    condition = condition_of(play.settings, fighter)
    if condition is Condition.FIGHTING:
        return None
    words = DROPPED_OUT.text(name=fighter.name, state=CONDITION_WORDS[condition])
    return Illegal(_CONDITION_RULES[condition], words, "action.actor")


_DAMAGE = Text(
    "At success level {level} the damage is {damage}; armor {armor} leaves {left}.",
    "При успешности {level} повреждения равны {damage}; после брони {armor} остаётся {left}.",
)
_MULTIPLIED = Text(
    "In the {zone}, what gets through is multiplied by {multiplier}.",
    "Зона «{zone}»: прошедшие повреждения умножаются на {multiplier}.",
)
_WOUNDS = Text(
    "{through} damage against toughness {toughness} makes {wounds:wound|wounds}.",
    "Повреждения {through} при стойкости {toughness}: {wounds:рана|раны|ран}.",
)
_TOO_MANY = Text(
    "With {count:wound|wounds}, {name} {state}.", "{count:рана|раны|ран}: {name} {state}."
)
