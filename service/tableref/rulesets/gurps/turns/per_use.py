"""Paying for an attack that costs FP or needs time to recharge."""

from dataclasses import replace

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import IN_A_FIGHT, STEP_BEGINS, TIME_PASSED, Step
from tableref.rulesets.gurps.harm.fatigue import require_fp, spend_on_a_power
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.exertion import gave_out

COSTS_FATIGUE = GURPS.rule(
    "gurps.costs-fatigue",
    Text("An attack that costs FP", "Атака, отнимающая FP"),
    "B111",
    verified=False,
)
RECHARGING = GURPS.effect(
    "recharging",
    GURPS.rule(
        "gurps.takes-recharge",
        Text("Recharging an attack", "Восстановление атаки"),
        "B115",
        verified=False,
    ),
    does=Text(
        "Cannot use an attack whose `perUse.readyIn` has yet to run down.",
        "Не может применять атаку, у которой ещё не истёк срок `perUse.readyIn`.",
    ),
    levels=NO_LEVELS,
)

DRAINED = Fact(
    "recharging", Text("{name} must recharge {weapon}.", "{name} восстанавливает силы ({weapon}).")
)


def pay_per_use(play: Play, id: str, weapon: Weapon) -> None:
    """Once the maneuver is taken, and before the roll. It needs `AFTERMATH_ROLLS`."""
    if not (cost := weapon.per_use):
        return
    who = play[id]
    # Taking the maneuver may have ended a turn, and so counted a second off.
    if left := max((_left(who, one) for one in who.weapons if one.id == weapon.id), default=0):
        why = _NOT_YET(name=who.name, weapon=weapon.name, seconds=left)
        raise Illegal(RECHARGING.rule, why, "action.weapon", _ANOTHER)
    if cost.recharge:
        _drain(play, who, weapon, cost.recharge + 1)  # The turn under way is no part of the wait.
    if cost.fp:
        require_fp(who, COSTS_FATIGUE, "action.weapon")
        play.note(COSTS_FATIGUE, _COSTS, id, weapon=weapon.name, fp=cost.fp)
        spend_on_a_power(play, id, cost.fp)
        if play[id].helpless:
            raise gave_out(play[id])


def _left(who: Combatant, weapon: Weapon) -> int:
    return weapon.per_use.ready_in if weapon.per_use and RECHARGING.level(who) else 0


def _waiting(weapon: Weapon, seconds: int) -> Weapon:
    cost = weapon.per_use
    return weapon.but(per_use=cost.but(ready_in=seconds)) if cost and cost.recharge else weapon


def _drain(play: Play, who: Combatant, used: Weapon, seconds: int) -> None:
    weapons = tuple(
        _waiting(one, seconds if one.is_part_of(used) else _left(who, one)) for one in who.weapons
    )
    longest = max([seconds, *(_left(who, one) for one in who.weapons)])
    fact = DRAINED(weapon=used.name)
    afflict(play, who.id, RECHARGING, seconds=longest, fact=fact)
    play.emit(replace(fact, part_of=fact), who.id, weapons=weapons)


@STEP_BEGINS.then_for(RECHARGING, priority=87)
def recharges(play: Play, step: Step, level: int) -> None:
    def later(weapon: Weapon) -> Weapon:
        if not (cost := weapon.per_use):
            return weapon
        # Out of a fight there is no turn under way to wait for.
        left = cost.ready_in if step.spent is IN_A_FIGHT else min(cost.ready_in, cost.recharge)
        return _waiting(weapon, max(0, left - step.seconds))

    play.emit(TIME_PASSED, step.who.id, weapons=tuple(map(later, play[step.who.id].weapons)))


_NOT_YET = Text(
    '{name} cannot use "{weapon}" for {seconds:second|seconds} more.',
    "{name}: атака «{weapon}» восстановится через {seconds:секунду|секунды|секунд}.",
)
_ANOTHER = Text(
    "another attack, or this one after more turns or `pass-time`",
    "другая атака либо эта же спустя несколько ходов или после `pass-time`",
)
_COSTS = Text(
    '"{weapon}" costs {name} {fp} FP.', "{name} тратит {fp} FP на атаку «{weapon}»."
).about("name", "fp")
