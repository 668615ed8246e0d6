"""The cells of the GM screen that show a line's value, where `core.custom.cells` cannot tell."""

from tableref.core.custom.cells import ShowsLine
from tableref.rulesets.gurps.basics.postures import POSTURE
from tableref.rulesets.gurps.basics.skills import ENCUMBERED_SKILL
from tableref.rulesets.gurps.chase.maneuvers import CHASE_MANEUVERS
from tableref.rulesets.gurps.harm.locations import CHINKS, LOCATIONS
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.turns.move_allowance import ENCUMBRANCE

_VITAL_SPOTS = ("FACE", "VITALS", "GROIN", "SKULL", "EYE")

GURPS.shown_lines |= {
    "chase-maneuvers": [ShowsLine("modifier", at_zero=True)],
    "chase-range": [ShowsLine("penalty"), ShowsLine("hide", CHASE_MANEUVERS, at_zero=True)],
    "encumbrance": [ShowsLine("dodge", ENCUMBRANCE)],
    "hearing-range": [ShowsLine("modifier", GURPS.rules["gurps.sound-distance"])],
    "hit-locations": [ShowsLine("toHit", LOCATIONS), ShowsLine("chink", CHINKS)],
    "knockdown": [
        ShowsLine("modifier"),
        ShowsLine("modifier", GURPS.rules["gurps.knockdown-location"], _VITAL_SPOTS),
    ],
    "opportunity-fire": [ShowsLine("modifier", at_zero=True)],
    "postures": [ShowsLine("melee", POSTURE), ShowsLine("defense", POSTURE)],
    "skill-defaults": [
        ShowsLine("penalty", at_zero=True),
        ShowsLine("encumbrance", ENCUMBERED_SKILL),
    ],
    "speed-range": [ShowsLine("penalty", at_zero=True)],
    "trade": [ShowsLine("value", rows=("AFTER_A_REFUSAL",))],
    "unarmed-training": [
        *(ShowsLine(skill) for skill in ("boxing", "brawling", "karate")),
        ShowsLine("wrestling", GURPS.rules["gurps.wrestling-bonus"], computed=True),
    ],
}
