"""The tags that many rolls share. A rule declares any that is its alone."""

from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS

MELEE_TAG = GURPS.tag("melee", Text("Melee attacks", "Атаки в ближнем бою"))
RANGED_TAG = GURPS.tag("ranged", Text("Ranged attacks", "Дистанционные атаки"))
DODGE_TAG = GURPS.tag("dodge", Text("Dodges", "Уклонения"))
PARRY_TAG = GURPS.tag("parry", Text("Parries", "Парирования"))
BLOCK_TAG = GURPS.tag("block", Text("Blocks", "Блоки"))
