"""Regaining HP and FP, whatever brings them back."""

from collections.abc import Collection
from typing import Any

from tableref.core.dice import Dice
from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.occasions import Occasion
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import MINUTE
from tableref.rulesets.gurps.harm.corrosion import regrown
from tableref.rulesets.gurps.harm.locations import crippled_name
from tableref.rulesets.gurps.harm.treatment import cannot_heal
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

HEALING = GURPS.rule("gurps.healing", Text("Healing", "Лечение"), "B424", verified=False)

GOT_BETTER = Fact(
    "hp-regained", Text("{name} regains {points} HP.", "{name} восстанавливает {points} HP.")
)
REGROWN = Fact("dr-regrown", Text("{name}'s own DR heals.", "{name} восстанавливает природное DR."))
MENDED = Fact("mended", Text("{name}'s {part} works again.", "{name}: увечье ({part}) зажило."))

REGAINED = Occasion[Combatant]("HP are regained")
"""Its subject is the combatant as they are afterwards."""


@quality
def can_heal(who: Combatant) -> bool:
    """Whether HP can come back by regeneration, rest or treatment."""
    return not who.dead and not who.vehicle


@quality
def heals_naturally(who: Combatant) -> bool:
    """Whether rest, First Aid and a physician restore HP. A thing with no DX needs repair."""
    return who.dx > 0 and can_heal(who)


@quality
def kept_unconscious(who: Combatant) -> bool:
    """Whether something with a clock of its own, such as a coma, says when they wake."""
    return False


@quality
def seconds_per_fp(who: Combatant) -> int:
    """The rest that restores 1 FP, or 0 if none does."""
    return 10 * MINUTE


@quality
def regrowth_months(who: Combatant) -> dict[PartKind, Dice]:
    """The kinds of lost part that grow back, and how long each takes."""
    return {}


@named(HEALING)
def conditions_ended_by_mending(part: BodyPart) -> tuple[Condition, ...]:
    return ()


def healing_multiple(who: Combatant) -> int:
    """What all healing is multiplied by."""
    return max(1, who.hp // 10)


def most_hp(who: Combatant, *, regenerated: bool = False) -> int:
    """How far healing can go for now."""
    return who.hp - max(cannot_heal(who), who.counted.bane_hp if regenerated else 0)


def needs_healing(who: Combatant) -> bool:
    return who.current_hp < most_hp(who) or dr_is_worn(who)


def dr_is_worn(who: Combatant) -> bool:
    return any(layer.uncorroded and regrown(layer, 1) != layer for layer in who.armor)


def with_hp_back(who: Combatant, points: int, *, regenerated: bool = False) -> dict[str, Any]:
    """The fields that change. The oldest wounds heal first, and those that cannot regenerate."""
    hp, was = who.current_hp + points, who.counted
    return {
        "current_hp": hp,
        "failed_to_wake": who.failed_to_wake and hp <= -who.hp,
        "stays_awake": who.stays_awake and hp <= 0,
        "recuperation": who.recuperation
        and who.counting(
            bane_hp=was.bane_hp if regenerated else max(0, was.bane_hp - points),
            bandaged_hp=max(0, was.bandaged_hp - points),
            bandage_gain=was.bandage_gain if was.bandaged_hp > points else 0,
            treated_hp=max(0, was.treated_hp - points),
        ),
    }


def regain_hp(
    play: Play, id: str, points: int, fact: Fact = GOT_BETTER, *, regenerated: bool = False
) -> int:
    """Heal as far as the wounds allow, and say how many HP that was."""
    who = play[id]
    hp = max(0, min(points, most_hp(who, regenerated=regenerated) - who.current_hp))
    play.emit(fact(points=hp), id, **with_hp_back(who, hp, regenerated=regenerated))
    regrow_dr(play, id, points)
    mend_if_whole(play, id)
    if hp:
        REGAINED(play, play[id])
    return hp


def regrow_dr(play: Play, id: str, points: int) -> None:
    play.emit(REGROWN, id, armor=tuple(regrown(layer, points) for layer in play[id].armor))


def mend_if_whole(play: Play, id: str) -> None:
    who = play[id]
    if who.current_hp == who.hp:
        temporary = {entry.location for entry in who.recoveries if not entry.months}
        mend(play, id, temporary.difference(who.destroyed))


def mend(play: Play, id: str, locations: Collection[str]) -> None:
    for part in play[id].parts if locations else ():
        if part.id in locations:
            who, ended = play[id], conditions_ended_by_mending(play.book, part)
            play.emit(
                MENDED(part=crippled_name(part.id)),
                id,
                crippled=tuple(other for other in who.crippled if other != part.id),
                destroyed=tuple(other for other in who.destroyed if other != part.id),
                recoveries=tuple(entry for entry in who.recoveries if entry.location != part.id),
                conditions=tuple(state for state in who.conditions if state not in ended),
            )
