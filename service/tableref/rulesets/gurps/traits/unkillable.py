"""Supernatural Durability and Unkillable: bodies that only some wounds can kill."""

from dataclasses import replace

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.events import Fact
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.death import collapse, destroy
from tableref.rulesets.gurps.harm.hit import Harm, Suffered
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.harm.knockdown import PASSED_OUT
from tableref.rulesets.gurps.harm.regaining import REGAINED, kept_unconscious
from tableref.rulesets.gurps.harm.severity import shock_multiplier
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play, entries
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition, Health, is_dead, is_reeling
from tableref.rulesets.gurps.state.resilience import (
    can_be_crippled,
    can_be_knocked_out,
    can_be_stunned,
)
from tableref.rulesets.gurps.state.sheet import Sheet
from tableref.rulesets.gurps.state.thresholds import destroyed_at
from tableref.rulesets.gurps.traits.vulnerability import VULNERABILITY
from tableref.rulesets.gurps.turns.switching import switch_off
from tableref.rulesets.gurps.turns.upkeep import without

SUPERNATURAL_DURABILITY = GURPS.trait(
    "supernatural-durability",
    Text("Supernatural Durability", "Сверхъестественная живучесть"),
    "B89",
    does=Text(
        "Feels no shock, and is never physically stunned or knocked out. Until HP are below 0, is"
        " neither slowed nor crippled. Dies only of its bane in `sources`, of a Vulnerability, or"
        " of one injury of 10 × HP.",
        "Не знает шока, физического оглушения и нокаута. Пока HP не ниже нуля, не замедляется и не"
        " получает увечий. Погибает только от того, что названо в `sources`, от Уязвимости или от"
        " одного ранения в 10 × HP.",
    ),
    levels=NO_LEVELS,
    sources=tuple(HarmSource),
    also_called=("Сверхъестественная стойкость", "Сверхъестественная прочность"),
)
DURABLE_DODGE = GURPS.assumed(
    "gurps.supernatural-dodge",
    Text(
        "With Supernatural Durability, Dodge is halved when Move is: below 0 HP",
        "При Сверхъестественной живучести Уклонение, как и Движение, падает вдвое при HP ниже нуля",
    ),
)


@shock_multiplier.changed_by(SUPERNATURAL_DURABILITY, priority=32)
def feels_no_shock(harm: Harm, level: int, book: int) -> int:
    return 0


@can_be_stunned.changed_by(SUPERNATURAL_DURABILITY, priority=12)
@can_be_knocked_out.changed_by(SUPERNATURAL_DURABILITY, priority=12)
def never(who: Sheet, level: int, book: bool) -> bool:
    return False


@is_reeling.changed_by(SUPERNATURAL_DURABILITY, priority=12)
def only_below_zero(who: Health, level: int, book: bool) -> bool:
    return book and who.current_hp < 0


@can_be_crippled.changed_by(SUPERNATURAL_DURABILITY, priority=12)
def crippled_only_below_zero(who: Sheet, level: int, book: bool) -> bool:
    return book and isinstance(who, Health) and who.current_hp < 0


@can_die_of.changed_by(SUPERNATURAL_DURABILITY, priority=12)
def only_of_its_bane(exposure: Exposure, level: int, book: bool) -> bool:
    return book and _is_named(exposure, SUPERNATURAL_DURABILITY, VULNERABILITY)


@is_dead.changed_by(SUPERNATURAL_DURABILITY, priority=12)
def not_of_lost_hp(who: Health, level: int, book: bool) -> bool:
    return Condition.DEAD in who.conditions


@WOUNDED.then_for(SUPERNATURAL_DURABILITY, priority=12)
def yields_to_a_great_wound(play: Play, suffered: Suffered, level: int) -> None:
    who, harm = play[suffered.who.id], suffered.harm
    tiring = harm.blow.hit.damage.type is DamageType.FATIGUE
    if harm.wound.injury >= 10 * who.hp and not tiring and not UNKILLABLE.level(who):
        play.note(SUPERNATURAL_DURABILITY.rule, _BLOWN_APART, who.id)
        destroy(play, who.id)
    elif who.reeling and not suffered.who.reeling and not who.helpless:
        play.note(DURABLE_DODGE, DURABLE_DODGE.title)


UNKILLABLE = GURPS.trait(
    "unkillable",
    Text("Unkillable", "Неубиваемый"),
    "B95",
    does=Text(
        "Makes no death checks, and lasts to −10 × HP. There level 1 dies; level 2 heals, and"
        " wakes at 1 HP; level 3 forms again at full HP. Wounds from an Achilles' Heel in"
        " `sources` kill as usual.",
        "Не бросает на смерть и держится до −10 × HP. Там уровень 1 погибает, уровень 2 исцеляется"
        " и приходит в себя при 1 HP, а уровень 3 возрождается при полных HP. Раны от ахиллесовой"
        " пяты из `sources` убивают как обычно.",
    ),
    verified=False,
    levels=range(1, 4),
    sources=tuple(HarmSource),
    also_called=("Неубиваемость", "Бессмертный"),
)
DORMANT = GURPS.effect(
    "dormant",
    GURPS.rule("gurps.dormant", Text("Awaiting revival", "Ожидание возрождения"), "B95"),
    does=Text(
        "Someone Unkillable who reached −10 × HP. Loses no more HP, and cannot wake until healed.",
        "Неубиваемый, дошедший до −10 × HP. Больше не теряет HP и не очнётся, пока не исцелится.",
    ),
    levels=NO_LEVELS,
)
BODY_RUINED = Fact(
    "dormant",
    Text(
        "{name}'s body is ruined, but will come back as it heals.",
        "{name}: тело разрушено, но восстановится по мере исцеления.",
    ),
)
REVIVED = Fact("revived", Text("{name} rises again.", "{name} возрождается."))
_AND_WAKES = replace(REVIVED, part_of=REVIVED)
_AND_STOPS = replace(BODY_RUINED, part_of=BODY_RUINED)


@can_die_of.changed_by(UNKILLABLE, priority=22)
def only_of_an_achilles_heel(exposure: Exposure, level: int, book: bool) -> bool:
    return book and _is_named(exposure, UNKILLABLE)


@is_dead.changed_by(UNKILLABLE, priority=22)
def not_until_destroyed(who: Health, level: int, book: bool) -> bool:
    destroyed = level == 1 and who.current_hp <= destroyed_at(who.hp)
    return Condition.DEAD in who.conditions or (book and destroyed)


@WOUNDED.then_for(UNKILLABLE, priority=22)
def lasts_to_the_end(play: Play, suffered: Suffered, level: int) -> None:
    who = play[suffered.who.id]
    least = destroyed_at(who.hp)
    if who.current_hp > least or Condition.DEAD in who.conditions:
        return
    play.note(UNKILLABLE.rule, _DIES_AT_LAST if level == 1 else _NO_LOWER, who.id)
    if level == 1:
        destroy(play, who.id)
        return
    collapse(play, who.id, PASSED_OUT, Condition.UNCONSCIOUS)
    afflict(play, who.id, DORMANT, fact=BODY_RUINED)
    play.emit(_AND_STOPS, who.id, current_hp=least)


@kept_unconscious.changed_by(DORMANT, priority=12)
def until_healed(who: Combatant, level: int, book: bool) -> bool:
    return book or not _has_healed(who)


@REGAINED.then_for(DORMANT, priority=12)
def comes_back(play: Play, who: Combatant, level: int) -> None:
    if _has_healed(who) and not who.dead:
        switch_off(play, who.id, REVIVED, DORMANT)
        awake = without(who, Condition.UNCONSCIOUS, Condition.STUNNED)
        play.emit(_AND_WAKES, who.id, conditions=awake, shock=0, stun_penalty=0)


def _has_healed(who: Combatant) -> bool:
    return who.current_hp >= (who.hp if UNKILLABLE.level(who) == 3 else 1)


def _is_named(exposure: Exposure, *kinds: EffectKind) -> bool:
    named = (entry for kind in kinds for entry in entries(exposure.who, kind))
    return any(not exposure.sources.isdisjoint(entry.sources) for entry in named)


_BLOWN_APART = Text(
    "One injury of 10 × HP kills even {name}.",
    "{name}: одно ранение в 10 × HP смертельно при любой живучести.",
)
_DIES_AT_LAST = Text("At −10 × HP, even {name} dies.", "{name}: при −10 × HP смерть неизбежна.")
_NO_LOWER = Text(
    "{name} goes no lower than −10 × HP, and does not die.",
    "{name} не опускается ниже −10 × HP и не погибает.",
)
