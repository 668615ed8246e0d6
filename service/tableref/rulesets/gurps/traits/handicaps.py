"""What a bad grip or bad legs take off fighting skills, and so off Parry and Block."""

from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import ATTEMPT_TRAITS
from tableref.rulesets.gurps.basics.limbs import is_one_of, is_strapped
from tableref.rulesets.gurps.basics.skills import Attempt
from tableref.rulesets.gurps.basics.tags import MELEE_TAG
from tableref.rulesets.gurps.basics.unarmed import is_unarmed
from tableref.rulesets.gurps.basics.weapons import WEAPON_SKILLS
from tableref.rulesets.gurps.defenses.means import BARE_HANDED
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, Guarding
from tableref.rulesets.gurps.melee.feint import FEINTING
from tableref.rulesets.gurps.melee.modifiers import MELEE_TRAITS
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.traits.legs import CRIPPLED_LEGS, LEGLESS, MISSING_LEGS, PARAPLEGIC

BAD_GRIP = GURPS.trait(
    "bad-grip",
    Text("Bad Grip", "Слабая хватка"),
    "B123",
    verified=False,
    levels=range(1, 4),
    does=Text(
        "−2 a level to skill with a melee weapon in the hand, to grappling, and to Climbing.",
        "−2 за уровень к навыку оружия ближнего боя в руке, к захватам и к Лазанию.",
    ),
    also_called=("Плохая хватка", "Плохой хват"),
)

_GRAPPLING = ("Judo", "Sumo Wrestling", "Wrestling")
_GRIPPING = (*_GRAPPLING, "Climbing", *(s for s in WEAPON_SKILLS if s != "Shield"))


@MELEE_TRAITS.line(BAD_GRIP)
def slipping_blow(swing: Swing, level: int) -> int:
    return -2 * level * (swing.grappling or _is_gripped(swing.weapon))


@DEFENSE_TRAITS.line(BAD_GRIP)
def slipping_parry(guarding: Guarding, level: int) -> int:
    return -level if guarding.weapon and _is_gripped(guarding.weapon) else 0


@ATTEMPT_TRAITS.line(BAD_GRIP)
def slipping(attempt: Attempt, level: int) -> int:
    return -2 * level * _is_another_use(attempt, _GRIPPING)


def _hamper(form: EffectKind, penalty: int) -> None:
    @MELEE_TRAITS.line(form)
    def on_attacks(swing: Swing, level: int) -> int:
        return penalty

    @DEFENSE_TRAITS.line(form)
    def on_defenses(guarding: Guarding, level: int) -> int:
        skill = guarding.skill
        return (skill.level + penalty) // 2 - skill.level // 2 if skill else 0

    @ATTEMPT_TRAITS.line(form)
    def on_other_uses(attempt: Attempt, level: int) -> int:
        return penalty * _is_another_use(attempt, (*BARE_HANDED, *WEAPON_SKILLS))


_hamper(CRIPPLED_LEGS, -3)
for _form in (MISSING_LEGS, LEGLESS, PARAPLEGIC):
    _hamper(_form, -6)


def _is_gripped(weapon: Weapon) -> bool:
    return not is_unarmed(weapon) and not is_strapped(weapon)


def _is_another_use(attempt: Attempt, skills: tuple[str, ...]) -> bool:
    """Attacks and feints go by what they are made with, as their skill may have no name."""
    kind = attempt.kind
    counted = kind is not None and (MELEE_TAG in kind.tags or kind is FEINTING)
    return not counted and is_one_of(attempt.ability.name, *skills)
