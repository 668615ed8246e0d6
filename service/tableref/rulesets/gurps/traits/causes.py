"""Traits that help only when the GM says that they apply."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import ATTEMPT_TRAITS
from tableref.rulesets.gurps.basics.skills import Attempt
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, Guarding
from tableref.rulesets.gurps.ruleset import GURPS


def _when_it_applies(trait: EffectKind, title: Text) -> EffectKind:
    """The effect by which the GM says so. The bonus is the trait's level."""
    id = f"{trait.id}-applies"
    applies = GURPS.effect(
        id,
        GURPS.rule(f"gurps.{id}", title, trait.rule.page),
        levels=NO_LEVELS,
        does=Text(
            f"While it is borne, the bearer's {trait.title.en} counts.",
            f"Пока эффект действует, учитывается черта «{trait.title.ru}».",
        ),
    )

    @ATTEMPT_TRAITS.line(trait)
    @DEFENSE_TRAITS.line(trait)
    def bonus(roll: Attempt | Guarding, level: int) -> int:
        return level if applies.level(roll.who) else 0

    return applies


HIGHER_PURPOSE = GURPS.trait(
    "higher-purpose",
    Text("Higher Purpose", "Высшая цель"),
    "B59",
    does=Text(
        "+1 a level to success rolls and defenses, with the effect `higher-purpose-applies`.",
        "+1 за уровень к броскам успеха и защитам, пока есть эффект `higher-purpose-applies`.",
    ),
    also_called=("Высшее предназначение",),
)
DAREDEVIL = GURPS.trait(
    "daredevil",
    Text("Daredevil", "Сорвиголова"),
    "B47",
    levels=NO_LEVELS,
    does=Text(
        "+1 to success rolls and defenses, with the effect `daredevil-applies`.",
        "+1 к броскам успеха и защитам, пока есть эффект `daredevil-applies`.",
    ),
)
SERVING_A_PURPOSE = _when_it_applies(
    HIGHER_PURPOSE, Text("Serving a Higher Purpose", "Служение высшей цели")
)
TAKING_A_RISK = _when_it_applies(DAREDEVIL, Text("Taking a needless risk", "Неоправданный риск"))
