"""Traits that add to ST for one purpose."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST, extra_arm_st, striking_st
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

LIFTING_ST = GURPS.trait(
    "lifting-st",
    Text("Lifting ST", "Подъёмная ST"),
    "B65",
    Adds(to=GRAPPLING_ST, each_level=1),
    does=Text(
        "Adds nothing to damage or HP. A sheet's encumbrance allows for it already.",
        "Не прибавляется к повреждениям и HP. В нагрузке на листе уже учтена.",
    ),
    also_called=("Подъёмная сила", "Подъемная сила", "Подъёмная СЛ"),
)
STRIKING_ST = GURPS.trait(
    "striking-st",
    Text("Striking ST", "Ударная ST"),
    "B88",
    does=Text(
        "Adds to the ST at which `thr` and `sw` are read. Damage given in dice holds it already.",
        "Прибавляется к ST для `thr` и `sw`. В повреждениях, заданных кубиками, уже учтена.",
    ),
    also_called=("Ударная сила", "Ударная СЛ"),
)


@striking_st.changed_by(STRIKING_ST, priority=14)
def strikes_harder(who: Combatant, level: int, book: int) -> int:
    return book + level


ARM_ST = GURPS.trait(
    "arm-st",
    Text("Arm ST", "ST рук"),
    "B40",
    Adds(to=GRAPPLING_ST, each_level=1),
    does=Text(
        "Adds to the ST at which `thr` and `sw` are read, but not for a bite or a kick.",
        "Прибавляется к ST для `thr` и `sw`, кроме укусов и ударов ногой.",
    ),
    also_called=("Сила рук", "СЛ рук"),
)


@extra_arm_st.changed_by(ARM_ST, priority=14)
def stronger_arms(who: Combatant, level: int, book: int) -> int:
    return book + level
