"""Who is in a state to act."""

from tableref.core.errors import Illegal
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

HELPLESS = GURPS.rule(
    "gurps.helpless",
    Text("Unconscious, dying or dead", "Потеря сознания, смертельная рана или смерть"),
    "B423",
)
STUN = GURPS.rule("gurps.stun", Text("Stunned", "Оглушение"), "B420", verified=False)
PINNED = GURPS.rule("gurps.pinned", Text("Pinned", "Удержание"), "B370", verified=False)
A_TARGET = GURPS.rule(
    "gurps.needs-a-foe", Text("An attack needs a foe", "Для атаки нужен противник")
)

IS_HELPLESS = Text(
    "{name} is unconscious, dying or dead.",
    "{name} не может действовать: потеря сознания, смертельная рана или смерть.",
)
IS_PINNED = Text("{name} is pinned.", "{name} в удержании.")
_REVIVED = Text(
    "someone else, or the same one once `wake-up` or `heal` has brought them round",
    "другой участник либо этот же, когда `wake-up` или `heal` приведёт его в чувство",
)
_BREAK_FREE = Text("first the action `break-free`", "сначала вырваться (`break-free`)")


def must_do_nothing(who: Combatant) -> bool:
    return who.stunned or Condition.DAZED in who.conditions


def require_alive(actor: Combatant) -> None:
    if actor.dead:
        require_conscious(actor)


def require_conscious(actor: Combatant) -> None:
    if actor.helpless:
        raise Illegal(HELPLESS, IS_HELPLESS(name=actor.name), "action.actor", _REVIVED)


def require_alert(actor: Combatant) -> None:
    require_conscious(actor)
    if must_do_nothing(actor):
        raise Illegal(STUN, _MUST_DO_NOTHING(name=actor.name), "action.actor")


def require_able(actor: Combatant) -> None:
    require_alert(actor)
    if actor.pinned:
        raise Illegal(PINNED, IS_PINNED(name=actor.name), "action.actor", _BREAK_FREE)


def require_another(actor: str, target: str, field: str = "action.target") -> None:
    if actor == target:
        raise Illegal(A_TARGET, _ONESELF, field, _SOMEONE_ELSE)


_MUST_DO_NOTHING = Text(
    "{name} must Do Nothing. The chance to recover comes with their `end-turn`.",
    "{name} может только бездействовать. Прийти в себя можно в конце своего хода (`end-turn`).",
)
_ONESELF = Text("That is the actor.", "Это сам действующий персонаж.")
_SOMEONE_ELSE = Text("another combatant", "другой участник")
