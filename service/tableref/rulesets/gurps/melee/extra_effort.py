"""The extra effort that a melee attack is declared with."""

from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone
from tableref.core.model import Flag, Model
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import is_used_with
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import ExtraEffort
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Commitment
from tableref.rulesets.gurps.turns.extra_effort import (
    FLURRY_OF_BLOWS,
    MIGHTY_BLOWS,
    ONE_OF_EACH,
    require_effort,
)


class Forceful(Model):
    mighty_blows: Anyone[Flag] = False
    """Whether to spend 1 FP for +2 damage, or +1 a die if that is more. It needs the maneuver
    Attack, and damage that comes from ST.
    ru: Могучие удары | Потратить 1 FP ради +2 к повреждениям или +1 за кубик, если так больше.
    Нужны манёвр «Атака» и повреждения от ST."""


def is_muscular(damage: Damage) -> bool:
    """A sheet may give a blow's dice with ST already worked in."""
    return damage.type in (DamageType.CRUSHING, DamageType.CUTTING) or damage.type.pointed


def effort_in(
    who: Combatant, given: MeleeDeclaration, commitment: Commitment, weapon: Weapon
) -> ExtraEffort | None:
    """The option that is asked for. One that is not open is refused."""
    mighty = isinstance(given, Forceful) and given.mighty_blows
    if mighty + given.flurry_of_blows + given.heroic_charge > 1:
        raise Illegal(ONE_OF_EACH, _ONLY_ONE, "action")
    if given.heroic_charge:
        effort, field = ExtraEffort.HEROIC_CHARGE, "action.heroicCharge"
    elif given.flurry_of_blows:
        effort, field = ExtraEffort.FLURRY_OF_BLOWS, "action.flurryOfBlows"
        if not commitment.rapid_strike:
            raise Illegal(FLURRY_OF_BLOWS, _NOT_RAPID, field)
    elif mighty:
        effort, field = ExtraEffort.MIGHTY_BLOWS, "action.mightyBlows"
        if weapon.damage and not _comes_from_st(weapon, weapon.damage):
            raise Illegal(MIGHTY_BLOWS, _NOT_BY_ST(weapon=weapon.name), field)
    else:
        return None
    return require_effort(who, commitment.maneuver, effort, field)


def _comes_from_st(weapon: Weapon, damage: Damage) -> bool:
    return bool(damage.muscle) or (
        is_muscular(damage) and not is_used_with(weapon, "Innate Attack")
    )


_ONLY_ONE = Text(
    "An attack takes one kind of extra effort. Choose one.",
    "В атаке возможно лишь одно сверхусилие. Выберите одно.",
)
_NOT_RAPID = Text(
    "Flurry of Blows is only for a Rapid Strike. Give `rapidStrike`, or leave it out.",
    "Шквал ударов возможен только в быстром ударе. Укажите `rapidStrike` или уберите это поле.",
)
_NOT_BY_ST = Text(
    'The damage of "{weapon}" does not come from ST. Attack without Mighty Blows.',
    "Повреждения оружия «{weapon}» не зависят от ST. Атакуйте без могучих ударов.",
)
