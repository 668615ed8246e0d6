"""Feverish Defense. So as not to double the prompt, it is one option there, which asks again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tableref.core.play import Bar, Option, Pause
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.limits import by_maneuver
from tableref.rulesets.gurps.defenses.options import BY_A_SPELL, NO_DEFENSE, WHICH_DEFENSE, Defense
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import ExtraEffort
from tableref.rulesets.gurps.turns.extra_effort import FEVERISH_DEFENSE, bar_to_effort
from tableref.rulesets.gurps.turns.maneuvers import Defenses

FEVERISH = "FEVERISH"
BONUS = 2

FEVERISHLY = NamedModifier(FEVERISH_DEFENSE)

Choice = Option[Defense | None]


def choose_defense(
    play: Play, who: Combatant, defenses: Iterable[Choice], *, own: bool = True
) -> Defense | None:
    """Put the prompt. A defense that is not the defender's `own` takes no extra effort."""
    plain = list(defenses)
    if play.is_automatic(WHICH_DEFENSE, who.id):
        return play.ask(WHICH_DEFENSE, who.id, [*plain, NO_DEFENSE])
    bar = (
        bar_to_effort(who, ExtraEffort.FEVERISH_DEFENSE) or by_maneuver(who, Defenses.HAMPERED)
        if own
        else Bar(FEVERISH_DEFENSE, _NOT_OWN)
    )
    feverish = [_feverish(play, who, one, bar) for one in plain if _costs_no_fp(one)]
    if all(one.barred for one in feverish):
        bar = bar or feverish[0].barred
    listed: list[Option[Any]] = [*plain, Option(FEVERISH, _WHICH, FEVERISH, None, True, bar)]
    listed.append(NO_DEFENSE)
    unlisted = [replace(one, lasting=True) for one in feverish]
    try:
        chosen: Defense | str | None = play.ask(WHICH_DEFENSE, who.id, [*listed, *unlisted])
    except Pause as pause:
        # The others can be given as answers, though the prompt does not show them.
        pause.options = [option for option in listed if not option.barred]
        raise
    return play.ask(WHICH_DEFENSE, who.id, feverish) if isinstance(chosen, str) else chosen


def _costs_no_fp(option: Choice) -> bool:
    return not (option.value and option.value.effort) and not option.id.startswith(BY_A_SPELL)


def _feverish(play: Play, who: Combatant, plain: Choice, bar: Bar | None) -> Choice:
    id, defense = f"{FEVERISH}_{plain.id}", plain.value
    if defense:
        score = defense.score.plus(*FEVERISHLY.lines(play.book, who, BONUS))
        defense = replace(defense, id=id, score=score, effort=ExtraEffort.FEVERISH_DEFENSE)
    total = defense.score.total if defense else None
    return Option(
        id, _LABEL(defense=plain.label), defense, total, plain.lasting, plain.barred or bar
    )


_WHICH = Text("Feverish Defense: +2 for 1 FP…", "Лихорадочная защита: +2 за 1 FP…")
_LABEL = Text("{defense}, for 1 FP", "{defense}, за 1 FP")
_NOT_OWN = Text(
    "Extra effort does not help a vehicle to dodge.",
    "Сверхусилие не помогает транспорту уклониться.",
)
