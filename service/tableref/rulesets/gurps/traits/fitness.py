"""Fit and Unfit: HT rolls, the FP that exertion costs, and the rate of rest."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.fatigue import Exertion, fp_for
from tableref.rulesets.gurps.harm.regaining import seconds_per_fp
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

FIT = GURPS.trait(
    "fit",
    Text("Fit", "Спортивный"),
    "B55",
    Adds(to="ht", value=1),
    does=Text("Regains FP twice as fast.", "Восстанавливает FP вдвое быстрее."),
    levels=NO_LEVELS,
    also_called=("В форме", "В хорошей форме", "Хорошая форма", "Тренированный", "Спортивность"),
)
VERY_FIT = GURPS.trait(
    "very-fit",
    Text("Very Fit", "Очень спортивный"),
    "B55",
    Adds(to="ht", value=2),
    does=Text(
        "Regains FP twice as fast. Exertion costs half the FP, rounded up.",
        "Восстанавливает FP вдвое быстрее. На нагрузку тратит вдвое меньше FP, с округлением"
        " вверх.",
    ),
    levels=NO_LEVELS,
    also_called=(
        "Fit, Very",
        "Fit (Very)",
        "В отличной форме",
        "Отличная форма",
        "Очень тренированный",
    ),
)
UNFIT = GURPS.trait(
    "unfit",
    Text("Unfit", "Неспортивный"),
    "B160",
    Adds(to="ht", value=-1),
    does=Text("Exertion costs twice the FP.", "На нагрузку тратит вдвое больше FP."),
    levels=NO_LEVELS,
    also_called=("Не в форме", "В плохой форме", "Плохая форма", "Нетренированный"),
)
VERY_UNFIT = GURPS.trait(
    "very-unfit",
    Text("Very Unfit", "Очень неспортивный"),
    "B160",
    Adds(to="ht", value=-2),
    does=Text(
        "Exertion costs twice the FP, and they come back at half the rate.",
        "На нагрузку тратит вдвое больше FP и восстанавливает их вдвое медленнее.",
    ),
    levels=NO_LEVELS,
    also_called=("Unfit, Very", "Unfit (Very)", "Совсем не в форме", "Очень плохая форма"),
)


@seconds_per_fp.changed_by(FIT, priority=17)
@seconds_per_fp.changed_by(VERY_FIT, priority=27)
def rests_quickly(who: Combatant, level: int, book: int) -> int:
    return min(book, seconds_per_fp.by_the_book(who) // 2)


@seconds_per_fp.changed_by(VERY_UNFIT, priority=37)
def rests_slowly(who: Combatant, level: int, book: int) -> int:
    return 2 * book


@fp_for.changed_by(VERY_FIT, priority=17)
def tires_slowly(exertion: Exertion, level: int, book: int) -> int:
    return -(-book // 2)


@fp_for.changed_by(UNFIT, priority=27)
@fp_for.changed_by(VERY_UNFIT, priority=37)
def tires_quickly(exertion: Exertion, level: int, book: int) -> int:
    return 2 * exertion.points
