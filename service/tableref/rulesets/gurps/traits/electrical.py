"""Electrical: a body that a surge can short out."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.keys import RollKind
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_roll
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.hit import Suffered
from tableref.rulesets.gurps.notation.damage import SURGE
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.health import Health, is_helpless
from tableref.rulesets.gurps.state.traits import Attribute

ELECTRICAL = GURPS.trait(
    "electrical",
    Text("Electrical", "Электрический"),
    "B134",
    verified=False,
    levels=NO_LEVELS,
    also_called=("Электрическое", "Электроника"),
    does=Text(
        "Injury over HP/3 from `sur` damage needs an HT roll, or shorts it out for as many seconds"
        " as the roll failed by; on a critical failure, until it is repaired.",
        "Ранение больше HP/3 от повреждений с `sur` требует броска HT. Провал отключает на столько"
        " секунд, на сколько он провален; критический — до ремонта.",
    ),
)
SHORTED_OUT = GURPS.effect(
    "shorted-out",
    GURPS.rule("gurps.surge", Text("Shorted out", "Короткое замыкание"), "B105", verified=False),
    levels=NO_LEVELS,
    does=Text(
        "Cannot act or defend. With no `seconds`, it lasts until it is removed after a repair.",
        "Не может действовать и защищаться. Без `seconds` длится до ремонта и снимается вручную.",
    ),
)

SURGE_ROLL = RollKind(
    "surge",
    Text("Resisting a surge", "Сопротивление разряду"),
    SHORTED_OUT.rule,
    under=True,
    shared=True,
)


@WOUNDED.then_for(ELECTRICAL, priority=61, rolls=[SURGE_ROLL])
def shorts_out(play: Play, suffered: Suffered, level: int) -> None:
    harm, who = suffered.harm, play[suffered.who.id]
    if SURGE not in harm.blow.hit.damage.modifiers or 3 * harm.wound.injury <= who.hp or who.dead:
        return
    score = score_for(play, SURGE_ROLL, who, attribute(who, Attribute.HT), [], deliberate=False)
    seconds = _seconds_out(success_roll(play, score, _seconds_out))
    if seconds == 0:
        return
    already = [effect.seconds for effect in who.effects if effect.id == SHORTED_OUT.id]
    if seconds is None or all(left and left < seconds for left in already):
        afflict(play, who.id, SHORTED_OUT, seconds=seconds)
    if not who.vehicle:
        fall_down(play, who.id)


@is_helpless.changed_by(SHORTED_OUT, priority=61)
def disabled(who: Health, level: int, usual: bool) -> bool:
    return True


def _seconds_out(verdict: Verdict) -> int | None:
    """None is for good."""
    if verdict.result is Result.CRITICAL_FAILURE:
        return None
    return 0 if verdict.succeeded else max(1, -verdict.margin)
