"""Spells that light fires, and the one that keeps them off."""

from tableref.core.dice import Dice
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import comes_due
from tableref.rulesets.gurps.conditions.fire import Blaze, ignite, wears_clothes
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit
from tableref.rulesets.gurps.harm.immunity import Exposure, is_immune
from tableref.rulesets.gurps.harm.inflicting import effect_of, lift
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.wound import wound_from
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.magic.known import declare, is_known_as
from tableref.rulesets.gurps.magic.running import MAGIC_AT_WORK, SPELL_ENDED, Running
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

TORCH, BLOWTORCH = 2, 3
"""The energy of Ignite Fire that is as hot as each."""
SECONDS_UNDER_A_TORCH = 4

IGNITE_FIRE = declare(
    "ignite-fire",
    Text("Ignite Fire", "Воспламенение"),
    "M72",
    cost="1-4",
    maintenance="Same",
    duration="1 sec",
    by_size=False,
    does=Text(
        "Lights things, but not the living. Worn clothes catch at once from 3 energy, and from 2"
        " after 4 seconds.",
        "Поджигает предметы, но не живых. Надетая одежда загорается сразу от 3 единиц энергии, а от"
        " 2 — через 4 секунды.",
    ),
    also_called=("Поджигание", "Зажигание", "Зажечь огонь"),
)
SCORCHED = GURPS.effect(
    "scorched-clothes",
    GURPS.rule("gurps.scorched-clothes", Text("Clothes smolder", "Одежда тлеет"), "M72"),
    levels=range(1, SECONDS_UNDER_A_TORCH),
    does=Text(
        "Its level is the seconds for which Ignite Fire has heated the clothes.",
        "Уровень — сколько секунд Воспламенение греет одежду.",
    ),
)


@IGNITE_FIRE.acts()
def clothes_catch(play: Play, casting: Casting, worked: Worked) -> None:
    clothed = [id for id in casting.subjects if wears_clothes(play[id])]
    if not clothed or casting.energy < TORCH:
        heat = _HEATS[min(len(_HEATS), max(1, casting.energy)) - 1]
        play.note(IGNITE_FIRE.rule, _LIGHTS, casting.caster, heat=heat)
        return
    for id in clothed:
        _heat(play, id, SECONDS_UNDER_A_TORCH if casting.energy >= BLOWTORCH else 1)


def _heat(play: Play, id: str, more_seconds: int) -> None:
    seconds = SCORCHED.level(play[id]) + more_seconds
    if seconds >= SECONDS_UNDER_A_TORCH:
        lift(play, id, SCORCHED)
        ignite(play, id, Blaze.PARTLY)
    else:
        afflict(play, id, SCORCHED, level=seconds)
        play.note(IGNITE_FIRE.rule, _NOT_YET, id, seconds=SECONDS_UNDER_A_TORCH - seconds)


def _scorched_by(play: Play, running: Running) -> list[str]:
    if not is_known_as(running.who, running.on.spell, IGNITE_FIRE):
        return []
    return [id for id in running.on.subjects if id in play and SCORCHED.level(play[id])]


@MAGIC_AT_WORK.at(Moment.TIME_PASSES, priority=185)
def more_heat(play: Play, id: str, level: int, seconds: int) -> None:
    """It comes after spells have run down, so one that is still on was maintained."""
    for on in play[id].magic_now.on:
        for subject in _scorched_by(play, Running(play[id], on)):
            _heat(play, subject, seconds)


@SPELL_ENDED.then(priority=81)
def clothes_cool(play: Play, running: Running) -> None:
    for id in _scorched_by(play, running):
        lift(play, id, SCORCHED)


declare(
    "create-fire",
    Text("Create Fire", "Создание огня"),
    "M72",
    kind="Area",
    cost="2",
    maintenance="Half",
    duration="1 min",
    result={"effect": "in-flames", "whileInside": True},
    each_second=Dice(1, -1),
    does=Text(
        "Fills the area with ordinary fire: 1d−1 burning a second to those in it.",
        "Заполняет область обычным огнём: 1к−1 обжигающих повреждений в секунду тем, кто в ней.",
    ),
    also_called=("Создать огонь",),
)
FIRE_CLOUD = declare(
    "fire-cloud",
    Text("Fire Cloud", "Огненное облако"),
    "M75",
    kind="Area",
    cost="1-5",
    maintenance="Same",
    time="1-5 sec",
    duration="10 sec",
    result={"effect": "in-fire-cloud", "whileInside": True},
    each_second=Dice(0, 1),
    verified=False,
    does=Text(
        "1 point of burning a second for each point of its base cost, to those in the area.",
        "Тем, кто в области, — по единице обжигающих повреждений в секунду за единицу базовой"
        " стоимости.",
    ),
)
IN_A_CLOUD = GURPS.effect(
    "in-fire-cloud",
    FIRE_CLOUD.rule,
    does=Text(
        "Takes its level in burning damage each second, all over.",
        "Каждую секунду всё тело получает столько обжигающих повреждений, каков уровень.",
    ),
)


@comes_due
def the_next_second_in_the_cloud(who: Combatant) -> int | None:
    return 1 if IN_A_CLOUD.level(who) and not who.dead else None


@IN_A_CLOUD.at(Moment.TIME_PASSES, priority=83)
def embers_burn(play: Play, id: str, level: int, seconds: int) -> None:
    who = play[id]
    if not who.dead:
        damage = Damage(Dice(0, level), DamageType.BURNING, sources=frozenset({HarmSource.MAGIC}))
        blow = Blow(Hit(who, damage, trunk(who).id, large_area=True), trunk(who), None, level)
        # A long wait explains only its first second.
        begun = effect_of(play.as_it_began(id), IN_A_CLOUD.id)
        explained = not who.place and begun != effect_of(who, IN_A_CLOUD.id)
        wound = play.quietly(wound_from, play, blow) if explained else wound_from(play, blow)
        suffer(play, Harm(blow, wound))


RESIST_FIRE = declare(
    "resist-fire",
    Text("Resist Fire", "Сопротивление огню"),
    "M74",
    cost="2",
    maintenance="Half",
    duration="1 min",
    result={"effect": "resist-fire"},
    does=Text(
        "Immunity to ordinary fire and fire spells. A furnace takes 4 energy, and a star 6.",
        "Иммунитет к обычному огню и огненным заклинаниям. Для жара печи нужно 4 единицы энергии,"
        " для звезды — 6.",
    ),
    left_to_gm=Text(
        "whether a fire is as hot as a furnace, which takes 4 `energy`, or a star, which takes 6.",
        "не слишком ли жарок огонь. Для печи нужно 4 единицы `energy`, для звезды — 6.",
    ),
    also_called=("Защита от огня", "Устойчивость к огню"),
)
FIREPROOF = GURPS.effect(
    "resist-fire",
    RESIST_FIRE.rule,
    levels=NO_LEVELS,
    does=Text("Is unharmed by fire and heat.", "Не получает вреда от огня и жара."),
)


@is_immune.changed_by(FIREPROOF, priority=82)
def to_fire(exposure: Exposure, level: int, book: bool) -> bool:
    """A flaming sword still cuts."""
    sources = exposure.sources
    return book or (HarmSource.FIRE in sources and HarmSource.PHYSICAL not in sources)


_HEATS = (
    Text("a match", "спичка"),
    Text("a torch", "факел"),
    Text("a blowtorch", "паяльная лампа"),
    Text("burning magnesium", "горящий магний"),
)
_LIGHTS = Text(
    "It is as hot as {heat}. What that sets alight is left to the GM.",
    "Заклинание жжёт, как {heat}. Что от этого загорится, решает ведущий.",
)
_NOT_YET = Text(
    "{name}'s clothes will catch fire if the spell is kept up for {seconds:second|seconds} more.",
    "{name}: одежда загорится, если поддерживать заклинание ещё {seconds:секунду|секунды|секунд}.",
)
