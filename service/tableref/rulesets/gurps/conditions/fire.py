"""Catching fire, burning, and putting it out."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.keys import RollKind, Rolls
from tableref.core.moments import afflict
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.clock import comes_due
from tableref.rulesets.gurps.basics.media import medium_of
from tableref.rulesets.gurps.basics.penalties import lowers
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, WOUNDED, suffer
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit, Suffered
from tableref.rulesets.gurps.harm.immunity import Exposure, is_immune
from tableref.rulesets.gurps.harm.inflicting import effect_of
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.wound import least_damage, wound_from
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.putting_out import (
    EXTINGUISHING,
    PUTTING_OUT,
    FireFought,
    is_alight,
)

CATCHING_FIRE = GURPS.rule("gurps.catching-fire", Text("Catching fire", "Возгорание"), "B434")
BURNING_OUT = GURPS.assumed(
    "gurps.burning-out",
    Text("Who has clothes, and how long they burn", "У кого есть одежда и сколько она горит"),
    setting="clothes_burn_seconds",
)

BURN = RollKind(
    "burning", Text("Damage from fire", "Повреждения от огня"), CATCHING_FIRE, shared=True
)
SMOTHER = RollKind("put-out", EXTINGUISHING.title, EXTINGUISHING, under=True)

CAUGHT_FIRE = Fact(
    "caught-fire", Text("{name} catches fire: {effect}.", "{name} загорается: {effect}.")
)
PUT_OUT = Fact("fire-out", Text("{name} is no longer on fire.", "{name} больше не горит."))
ROLLED = Fact("rolling-out-fire", Text("{name} rolls on the ground.", "{name} катается по земле."))

LIGHTS_PART, LIGHTS_CLOTHES, LIGHTS_FLESH = 3, 10, 30
TIGHT_BEAM_DIVISOR = 10
READIES_A_TRY = 3
LONGEST_FIRE = 60
"""Seconds, for a fire that is not of clothes. It keeps the hours that pass after it cheap."""


def _rule(id: str, title: Text, *, verified: bool = True) -> Rule:
    return GURPS.rule(f"gurps.{id}", title, "B434", verified=verified)


PARTLY_ON_FIRE = GURPS.effect(
    "partly-on-fire",
    _rule("partly-on-fire", Text("Part of the clothes on fire", "Горит часть одежды")),
    *lowers(Attribute.DX, by=2),
    levels=NO_LEVELS,
    does=Text(
        "1d−4 burning damage a second. A Ready and a DX roll put it out.",
        "1к−4 обжигающих повреждений в секунду. Тушится Подготовкой с броском DX.",
    ),
)
ON_FIRE = GURPS.effect(
    "on-fire",
    _rule("on-fire", Text("All the clothes on fire", "Горит вся одежда")),
    *lowers(Attribute.DX, by=3),
    levels=NO_LEVELS,
    does=Text(
        "1d−1 burning damage a second. Three Readies of rolling and a DX roll put it out.",
        "1к−1 обжигающих повреждений в секунду. Тушится катанием по земле: три Подготовки и"
        " бросок DX.",
    ),
)
BODY_ON_FIRE = GURPS.effect(
    "body-on-fire",
    _rule("body-on-fire", Text("The body on fire", "Горит само тело"), verified=False),
    *lowers(Attribute.DX, by=3),
    levels=NO_LEVELS,
    does=Text(
        "As `on-fire`, but DR is no help, and it lasts a minute.",
        "Как `on-fire`, но DR не защищает, и длится это минуту.",
    ),
)
IN_FLAMES = GURPS.effect(
    "in-flames",
    _rule("in-flames", Text("Standing in flames", "Стоит в огне")),
    levels=NO_LEVELS,
    does=Text(
        "1d−1 burning damage a second, which may set clothes alight. With no `seconds`, a minute.",
        "1к−1 обжигающих повреждений в секунду, от которых может загореться одежда. Без `seconds`"
        " длится минуту.",
    ),
)
ROLLING = GURPS.effect(
    "rolling-out-fire",
    _rule("rolling-out-fire", Text("Rolling out a fire", "Сбивает пламя"), verified=False),
    levels=range(1, READIES_A_TRY),
    does=Text(
        "Its level is the Readies spent on the next try at putting out a fire.",
        "Уровень — сколько Подготовок потрачено на очередную попытку потушить огонь.",
    ),
)
UNCLOTHED = GURPS.effect(
    "unclothed",
    _rule("unclothed", Text("Wears nothing that burns", "Нет горючей одежды")),
    levels=NO_LEVELS,
    does=Text(
        "Catches fire only from 30 burning damage, as flesh does.",
        "Загорается только от 30 обжигающих повреждений, как плоть.",
    ),
)


@dataclass(frozen=True, eq=False)
class Blaze:
    """A way to burn, and its damage each second."""

    effect: EffectKind
    damage: Damage

    PARTLY: ClassVar["Blaze"]
    WHOLLY: ClassVar["Blaze"]
    BODY: ClassVar["Blaze"]


Blaze.PARTLY = Blaze(PARTLY_ON_FIRE, Damage.parse("1d-4 burn"))
Blaze.WHOLLY = Blaze(ON_FIRE, Damage.parse("1d-1 burn"))
Blaze.BODY = Blaze(BODY_ON_FIRE, Damage.parse("1d-1(∞) burn"))
_LEAST_TO_WORST = (Blaze.PARTLY, Blaze.WHOLLY, Blaze.BODY)
_FLAMES = Blaze(IN_FLAMES, Damage.parse("1d-1 burn"))
_ALIGHT = frozenset({ROLLING.id, *(blaze.effect.id for blaze in _LEAST_TO_WORST)})
_TICKING = frozenset({IN_FLAMES.id, *(blaze.effect.id for blaze in _LEAST_TO_WORST)})


@quality
def wears_clothes(who: Combatant) -> bool:
    solid = who.tolerance in (InjuryTolerance.LIVING, InjuryTolerance.UNLIVING)
    return solid and any(part.kind is PartKind.HAND for part in who.parts)


@wears_clothes.changed_by(UNCLOTHED, priority=11)
def nothing_to_catch(who: Combatant, level: int, usual: bool) -> bool:
    return False


def _cannot_burn(who: Combatant) -> bool:
    return who.dead or medium_of(who) is MoveMedium.WATER


def ignite(play: Play, id: str, blaze: Blaze) -> None:
    """Set someone on fire, unless they are dead, in water, immune, or burning worse already."""
    who = play[id]
    worse = _LEAST_TO_WORST[_LEAST_TO_WORST.index(blaze) + 1 :]
    if _cannot_burn(who) or any(one.effect.level(who) for one in worse):
        return
    if is_immune(Exposure(who, blaze.damage.answers_to)):
        return
    if not blaze.effect.level(who):
        _drop(play, id, _ALIGHT, _SPREADS)
    afflict(play, id, blaze.effect, seconds=_lasts(play, blaze), fact=CAUGHT_FIRE)


@WOUNDED.then(priority=51)
def catches_fire(play: Play, suffered: Suffered) -> None:
    blow = suffered.harm.blow
    damage = blow.hit.damage
    if damage.type is not DamageType.BURNING:
        return
    heat = blow.on_the_surface // (TIGHT_BEAM_DIVISOR if damage.tight_beam else 1)
    who = play[suffered.who.id]
    if heat < LIGHTS_PART or not damage.ignites or blow.inside or who.vehicle or who.dead:
        return
    if not play.settings.clothes_burn_seconds:
        return
    if wears_clothes(who):
        blaze = Blaze.WHOLLY if heat >= LIGHTS_CLOTHES else Blaze.PARTLY
    elif heat >= LIGHTS_FLESH and who.tolerance is InjuryTolerance.LIVING:
        blaze = Blaze.WHOLLY
    else:
        return
    ignite(play, who.id, blaze)
    if play[who.id] is not who:
        play.note(CATCHING_FIRE, _ALIGHT_NOW, who.id, heat=heat)
        play.note(BURNING_OUT, _BURNS_FOR, seconds=_lasts(play, blaze))


@comes_due
def the_next_second_of_fire(who: Combatant) -> int | None:
    return 1 if any(effect.id in _TICKING for effect in who.effects) else None


def _burn(fire: Blaze, play: Play, id: str, level: int, seconds: int) -> None:
    if _cannot_burn(play[id]):
        _drop(play, id, _ALIGHT | _TICKING, PUT_OUT)
        return
    # A long wait explains the first second of a fire, and the rest have only their rolls.
    begun = effect_of(play.as_it_began(id), fire.effect.id)
    explained = not play[id].place and begun != effect_of(play[id], fire.effect.id)
    is_endless = any(one.id == fire.effect.id and not one.seconds for one in play[id].effects)
    if is_endless and not _ends_with_a_spell(play, id, fire):
        afflict(play, id, fire.effect, seconds=_lasts(play, fire))
    who, damage = play[id], fire.damage
    part = trunk(who)
    basic = max(least_damage(damage), play.roll(play.tally(BURN, id), damage.dice))
    blow = Blow(Hit(who, damage, part.id, large_area=True), part, None, basic)
    wound = play.quietly(wound_from, play, blow) if explained else wound_from(play, blow)
    harm = Harm(blow, wound)
    if fire is not _FLAMES:
        blow.on_the_surface = 0  # A fire does not light itself anew.
    suffer(play, harm)


def _ends_with_a_spell(play: Play, id: str, fire: Blaze) -> bool:
    running = (on for who in play.everyone for on in who.magic_now.on)
    return any(id in on.subjects and fire.effect.id in on.effects for on in running)


def _burning(who: Combatant, level: int, usual: bool) -> bool:
    return True


for _place, _fire in enumerate((*_LEAST_TO_WORST, _FLAMES)):
    _priority = 41 + 10 * _place
    _rolls: list[Rolls] = [] if _place else [BURN, AFTERMATH_ROLLS]
    _fire.effect.at(Moment.TIME_PASSES, priority=_priority, rolls=_rolls)(partial(_burn, _fire))
    if _fire is not _FLAMES:
        is_alight.changed_by(_fire.effect, priority=_priority)(_burning)


@PUTTING_OUT.then(priority=11, rolls=[SMOTHER])
def smother(play: Play, fought: FireFought) -> None:
    who = fought.who
    if fought.with_water:
        play.note(EXTINGUISHING, _DOUSED)
    elif not (_ready_to_try(play, who) and _beats_it_out(play, play[fought.actor])):
        return
    _drop(play, who.id, _ALIGHT, PUT_OUT)


def _ready_to_try(play: Play, who: Combatant) -> bool:
    """Someone all aflame must first be rolled on the ground."""
    if not (ON_FIRE.level(who) or BODY_ON_FIRE.level(who)):
        return True
    fall_down(play, who.id)
    readies = ROLLING.level(who) + 1
    play.note(ROLLING.rule, _READIES, readies=readies, needed=READIES_A_TRY)
    if readies < READIES_A_TRY:
        left = max(one.seconds or LONGEST_FIRE for one in who.effects if one.id in _ALIGHT)
        afflict(play, who.id, ROLLING, seconds=left, level=readies, fact=ROLLED)
        return False
    _drop(play, who.id, frozenset({ROLLING.id}), ROLLED)
    return True


def _beats_it_out(play: Play, actor: Combatant) -> bool:
    score = score_for(play, SMOTHER, actor, attribute(actor, Attribute.DX), [])
    return success_roll(play, score, success_alone).succeeded


def _lasts(play: Play, fire: Blaze) -> int:
    clothes = fire in (Blaze.PARTLY, Blaze.WHOLLY)
    return max(1, play.settings.clothes_burn_seconds) if clothes else LONGEST_FIRE


def _drop(play: Play, id: str, ids: frozenset[str], fact: Fact) -> None:
    play.emit(fact, id, effects=tuple(one for one in play[id].effects if one.id not in ids))


_SPREADS = Fact("fire-spread", Text("The fire on {name} spreads.", "{name}: огонь разгорается."))
_ALIGHT_NOW = Text(
    "{heat} burning damage sets {name} on fire. A Ready with `putOut` fights it.",
    "{name} загорается от обжигающих повреждений ({heat}). Тушат Подготовкой с `putOut`.",
)
_BURNS_FOR = Text(
    "Left alone, it burns for {seconds:second|seconds}.",
    "Если не тушить, огонь горит {seconds:секунду|секунды|секунд}.",
).in_plain_sight("seconds")
_DOUSED = Text("Water puts the fire out with no roll.", "Вода тушит огонь без броска.")
_READIES = Text(
    "Rolling on the ground: Ready {readies} of {needed} for this try.",
    "Катание по земле: Подготовка {readies} из {needed} для этой попытки.",
)
