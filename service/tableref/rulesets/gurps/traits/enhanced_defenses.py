"""Traits that add to one active defense."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, DefenseKind, Guarding
from tableref.rulesets.gurps.defenses.scores import OWN_BLOCK, OWN_DODGE, OWN_PARRY
from tableref.rulesets.gurps.ruleset import GURPS

ENHANCED_DODGE = GURPS.trait(
    "enhanced-dodge",
    Text("Enhanced Dodge", "Улучшенное уклонение"),
    "B51",
    Adds(to=OWN_DODGE, each_level=1),
    also_called=("Enhanced Defenses (Dodge)", "Улучшенный уворот"),
)
ENHANCED_BLOCK = GURPS.trait(
    "enhanced-block",
    Text("Enhanced Block", "Улучшенный блок"),
    "B51",
    Adds(to=OWN_BLOCK, each_level=1),
    also_called=("Enhanced Defenses (Block)", "Улучшенное блокирование"),
)
ENHANCED_PARRY = GURPS.trait(
    "enhanced-parry",
    Text("Enhanced Parry", "Улучшенное парирование"),
    "B51",
    Adds(to=OWN_PARRY, each_level=1),
    does=Text(
        "It counts for every parry. A bonus with one weapon belongs in that weapon's `parry`.",
        "Действует на все парирования. Прибавка для одного оружия указывается в его `parry`.",
    ),
    also_called=("Enhanced Defenses (Parry)",),
)
ENHANCED_BARE_PARRY = GURPS.trait(
    "enhanced-parry-bare-hands",
    Text("Enhanced Parry (Bare Hands)", "Улучшенное парирование (голые руки)"),
    "B51",
    does=Text(
        "+1 a level to a parry with bare hands.", "+1 за уровень к парированию голыми руками."
    ),
    also_called=("Enhanced Parry (Unarmed)", "Enhanced Parry, Bare Hands"),
)


@DEFENSE_TRAITS.line(ENHANCED_BARE_PARRY)
def with_bare_hands(guarding: Guarding, level: int) -> int:
    return level * (guarding.way is DefenseKind.PARRY and guarding.bare_handed)
