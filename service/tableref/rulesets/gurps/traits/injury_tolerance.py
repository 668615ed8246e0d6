"""The kinds of Injury Tolerance that `injuryTolerance` does not hold."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.resilience import has_blood
from tableref.rulesets.gurps.state.sheet import Sheet

NO_BLOOD = GURPS.trait(
    "no-blood",
    Text("No Blood", "Нет крови"),
    "B61",
    does=Text(
        "Does not bleed, and is immune to blood agents and blood chokes.",
        "Не истекает кровью. Яды, действующие через кровь, и пережатие артерий не действуют.",
    ),
    levels=NO_LEVELS,
    also_called=("Injury Tolerance (No Blood)", "Без крови", "Бескровный"),
)


@has_blood.changed_by(NO_BLOOD, priority=12)
def bloodless(who: Sheet, level: int, book: bool) -> bool:
    return False
