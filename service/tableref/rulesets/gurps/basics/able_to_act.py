"""Who is in a state to act."""

from tableref.core.errors import Illegal
from tableref.core.hooks import quality
from tableref.core.rules import Rule
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition, is_helpless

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


@quality
def acts_though_stunned(who: Combatant) -> bool:
    """Some conditions count as stun, and yet let their victim try."""
    return False


@quality
def overcome_by(who: Combatant) -> Rule | None:
    """The rule of a condition that keeps them from acting until it has run its time."""
    return None


def must_do_nothing(who: Combatant) -> bool:
    return (who.stunned and not acts_though_stunned(who)) or Condition.DAZED in who.conditions


def why_helpless(who: Combatant) -> Words:
    rule = None if is_helpless.by_the_book(who) else overcome_by(who)
    return _OVERCOME(name=who.name, by=rule.title) if rule else IS_HELPLESS(name=who.name)


def _refuse_if_overcome(actor: Combatant) -> None:
    if rule := overcome_by(actor):
        raise Illegal(rule, _OVERCOME(name=actor.name, by=rule.title), "action.actor", _ONCE_OVER)


def require_alive(actor: Combatant) -> None:
    if actor.dead:
        require_conscious(actor)


def require_conscious(actor: Combatant) -> None:
    if actor.helpless:
        if not is_helpless.by_the_book(actor):
            _refuse_if_overcome(actor)
        raise Illegal(HELPLESS, IS_HELPLESS(name=actor.name), "action.actor", _REVIVED)


def require_alert(actor: Combatant) -> None:
    require_conscious(actor)
    if must_do_nothing(actor):
        _refuse_if_overcome(actor)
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
_OVERCOME = Text("{name} cannot act: {by}.", "{name} не может действовать: «{by}».")
_ONCE_OVER = Text(
    "someone else, or the same one once the condition has run its time",
    "другой участник либо этот же, когда состояние пройдёт",
)
_ONESELF = Text("That is the actor.", "Это сам действующий персонаж.")
_SOMEONE_ELSE = Text("another combatant", "другой участник")
