"""Regeneration at each of its rates."""

from fractions import Fraction
from typing import NamedTuple

from tableref.core.effect_limits import ANY_LEVEL, NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import (
    HOUR,
    MINUTE,
    STEP_BEGINS,
    Step,
    acts_in_steps,
    comes_due,
    count,
    left_of,
)
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.harm.regaining import (
    can_heal,
    dr_is_worn,
    healing_multiple,
    most_hp,
    regain_hp,
)
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.recovery.mortal_wound import is_dying, stabilize
from tableref.rulesets.gurps.ruleset import GURPS, Play, entries
from tableref.rulesets.gurps.state.body import HEAD, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.recuperation import MOST_COUNTED
from tableref.rulesets.gurps.traits.healing import RAPID_HEALING

OUT_OF_DANGER = GURPS.assumed(
    "gurps.regenerated-mortal-wound",
    Text(
        "Regenerating above −1 × HP ends a mortal wound",
        "Регенерация выше −1 × HP снимает смертельную рану",
    ),
)

REGENERATED = Fact(
    "regenerated", Text("{name} regenerates {points} HP.", "{name} регенерирует {points} HP.")
)
BANE_WOUND = Fact(
    "bane-wound",
    Text("{name} will not regenerate this wound.", "{name}: эта рана не регенерирует."),
)


class Rate(NamedTuple):
    seconds: int
    hp: int
    """0 for a stated rate, where the level is the HP."""


_HEAD_AND_NECK = HEAD | {PartKind.NECK}
_RATES: dict[EffectKind, Rate] = {}


def _regeneration(id: str, name: Text, every: Text, rate: Rate, *also_called: str) -> None:
    amount = (
        Text(
            f"Regains {rate.hp} HP {every.en}, or that much for each full 10 HP from 20 HP up.",
            f"Восстанавливает {rate.hp} HP {every.ru}, а от 20 HP — столько на каждые 10 HP.",
        )
        if rate.hp
        else Text(
            f"Regains as many HP as its level {every.en}, whatever the creature's HP.",
            f"Восстанавливает {every.ru} столько HP, каков уровень, при любом запасе HP.",
        )
    )
    kind = GURPS.trait(
        f"regeneration-{id}",
        Text(f"Regeneration ({name.en})", f"Регенерация ({name.ru})"),
        "B80",
        verified=False,
        does=Text(
            f"{amount.en} Wounds from a bane in `sources` do not regenerate.",
            f"{amount.ru} Раны от того, что названо в `sources`, не регенерируют.",
        ),
        includes=(RAPID_HEALING,),
        levels=NO_LEVELS if rate.hp else ANY_LEVEL,
        sources=tuple(HarmSource),
        also_called=also_called,
    )
    _RATES[kind] = rate
    acts_in_steps(kind)


_A_SECOND = Text("a second", "в секунду")
_A_MINUTE = Text("a minute", "в минуту")
_AN_HOUR = Text("an hour", "в час")

_regeneration(
    "slow",
    Text("Slow", "медленная"),
    Text("in 12 hours", "за 12 часов"),
    Rate(12 * HOUR, 1),
    "Slow Regeneration",
    "Regeneration (1 HP per 12 hours)",
    "Медленная регенерация",
)
_regeneration(
    "regular", Text("Regular", "обычная"), _AN_HOUR, Rate(HOUR, 1), "Regeneration", "Регенерация"
)
_regeneration(
    "fast",
    Text("Fast", "быстрая"),
    _A_MINUTE,
    Rate(MINUTE, 1),
    "Fast Regeneration",
    "Быстрая регенерация",
)
_regeneration(
    "very-fast",
    Text("Very Fast", "очень быстрая"),
    _A_SECOND,
    Rate(1, 1),
    "Very Fast Regeneration",
    "Очень быстрая регенерация",
)
_regeneration(
    "extreme",
    Text("Extreme", "экстремальная"),
    _A_SECOND,
    Rate(1, 10),
    "Extreme Regeneration",
    "Экстремальная регенерация",
)
_regeneration("per-second", Text("HP per second", "HP в секунду"), _A_SECOND, Rate(1, 0))
_regeneration("per-minute", Text("HP per minute", "HP в минуту"), _A_MINUTE, Rate(MINUTE, 0))
_regeneration("per-hour", Text("HP per hour", "HP в час"), _AN_HOUR, Rate(HOUR, 0))


HEADS_ONLY = GURPS.trait(
    "regeneration-heads-only",
    Text("Regeneration (Heads Only)", "Регенерация (только головы)"),
    "P70",
    verified=False,
    does=Text(
        "Limits Regeneration to wounds to the head and neck.",
        "Ограничивает Регенерацию ранами головы и шеи.",
    ),
    levels=NO_LEVELS,
    also_called=("Regeneration (Limited: Heads Only)", "Regeneration (Limited: Heads Only Only)"),
)


def _rate(who: Combatant) -> Rate | None:
    """The best that they have, if there is anything that it can heal."""
    if not RAPID_HEALING.level(who) or not _has_work(who):  # Each rate includes it.
        return None
    rates = [
        Rate(rate.seconds, rate.hp * healing_multiple(who) or level)
        for kind, rate in _RATES.items()
        if (level := kind.level(who))
    ]
    best = max(rates, key=lambda rate: Fraction(rate.hp, rate.seconds), default=None)
    return best if best and can_heal(who) else None


def _has_work(who: Combatant) -> bool:
    return who.current_hp < most_hp(who, regenerated=True) or dr_is_worn(who)


@comes_due
def a_threshold_is_passed(who: Combatant) -> int | None:
    """Waking, a mortal wound and some effects depend on HP, so time stops where they change."""
    if not (who.helpless or who.effects) or not (rate := _rate(who)):
        return None
    most = most_hp(who, regenerated=True)
    ahead = [hp for hp in (1 - who.hp, 1, most) if who.current_hp < hp <= most]
    if not ahead:
        return None
    periods = -((who.current_hp - min(ahead)) // rate.hp)
    return left_of(periods * rate.seconds, who.counted.regeneration)


@STEP_BEGINS.then(priority=16)
def regenerates(play: Play, step: Step) -> None:
    id = step.who.id
    if not (rate := _rate(play[id])):
        count(play, id, regeneration=0)
        return
    periods, left = divmod(play[id].counted.regeneration + step.seconds, rate.seconds)
    if periods:
        regain_hp(play, id, periods * rate.hp, REGENERATED, regenerated=True)
        if is_dying(play[id]) and play[id].current_hp > -play[id].hp:
            play.note(OUT_OF_DANGER, OUT_OF_DANGER.title)
            stabilize(play, id)
    count(play, id, regeneration=left if _has_work(play[id]) else 0)


@WOUNDED.then(priority=96)
def a_bane_leaves_its_mark(play: Play, suffered: Suffered) -> None:
    if not suffered.who.borne:
        return
    elsewhere = (
        HEADS_ONLY.level(suffered.who) and suffered.harm.blow.part.kind not in _HEAD_AND_NECK
    )
    if not elsewhere and not any(trait.sources for trait in suffered.who.traits):
        return
    who, sources = play[suffered.who.id], suffered.harm.blow.hit.damage.answers_to
    banes = {source for kind in _RATES for entry in entries(who, kind) for source in entry.sources}
    lost = suffered.who.current_hp - who.current_hp
    if lost > 0 and (elsewhere or not banes.isdisjoint(sources)):
        earlier = min(who.counted.bane_hp, who.hp - suffered.who.current_hp)
        play.emit(
            BANE_WOUND, who.id, recuperation=who.counting(bane_hp=min(MOST_COUNTED, earlier + lost))
        )
