"""Traits that help only when the GM says that they apply."""

from collections.abc import Callable, Sequence

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.borne import ATTEMPT_TRAITS
from tableref.rulesets.gurps.basics.skills import ABOUT_TO_TRY, Attempt
from tableref.rulesets.gurps.defenses.modifiers import DEFENSE_TRAITS, Guarding
from tableref.rulesets.gurps.fright.modifiers import FRIGHT_TRAITS, Scare
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant


def _when_it_applies(
    trait: EffectKind, title: Text, named_in: Callable[[Scare], Sequence[str]], priority: int
) -> EffectKind:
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

    @FRIGHT_TRAITS.line(applies.rule)
    def not_twice(scare: Scare) -> int | None:
        """The check's own list gives +1 to those whom it names."""
        counted = trait.level(scare.who) and applies.level(scare.who)
        return -1 if counted and scare.who.id in named_in(scare) else None

    @ABOUT_TO_TRY.then_for(trait, priority=priority)
    def remind(play: Play, who: Combatant, level: int) -> None:
        if not applies.level(who):
            play.note(trait.rule, _NOT_COUNTED, who.id, trait=trait.title, effect=id)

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
    HIGHER_PURPOSE,
    Text("Serving a Higher Purpose", "Служение высшей цели"),
    lambda scare: scare.given.higher_purpose,
    19,
)
TAKING_A_RISK = _when_it_applies(
    DAREDEVIL,
    Text("Taking a needless risk", "Неоправданный риск"),
    lambda scare: scare.given.daredevils,
    29,
)

_NOT_COUNTED = Text(
    "{name}'s {trait} is not counted. If it applies, the GM gives the effect `{effect}`.",
    "{name}: черта «{trait}» не учтена. Если она уместна, ведущий даёт эффект `{effect}`.",
).about("name", "trait", "effect")
