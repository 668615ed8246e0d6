"""Tags of the rolls by which a body holds out."""

from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS

UNCONSCIOUSNESS_TAG = GURPS.tag(
    "unconsciousness", Text("HT rolls against unconsciousness", "Броски HT против потери сознания")
)
FOOTING_TAG = GURPS.tag(
    "footing", Text("Rolls to stay on one's feet in combat", "Броски, чтобы устоять на ногах в бою")
)
EYE_DAMAGE_TAG = GURPS.tag(
    "eye-damage", Text("HT rolls about harm to the eyes", "Броски HT при повреждении глаз")
)
SLICK_GROUND_TAG = GURPS.tag(
    "slick-ground",
    Text("Rolls to stay up on slick ground", "Броски, чтобы устоять на скользкой опоре"),
)
