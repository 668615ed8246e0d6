"""Pain, from mild to terrible."""

from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.penalties import CONTROLLING_ONESELF
from tableref.rulesets.gurps.basics.skills import HINDRANCES, Attempt
from tableref.rulesets.gurps.conditions.declaring import condition
from tableref.rulesets.gurps.conditions.incapacitating import AGONY, feels_pain
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

PAIN = GURPS.rule("gurps.pain", Text("Pain", "Боль"), "B428")

_DOES = Text(
    "Is at −{n} to DX, IQ, every skill and self-control. High Pain Threshold halves that, and Low"
    " doubles it. Only the worst pain counts.",
    "−{n} к DX, IQ, всем навыкам и самоконтролю. Высокий болевой порог делит штраф пополам, а"
    " низкий удваивает. Считается только самая сильная боль.",
)


def _pain(id: str, title: Text, penalty: int) -> tuple[EffectKind, int]:
    """A sheet has it only as a note, so it always counts."""
    does = Text(_DOES.en.format(n=penalty), _DOES.ru.format(n=penalty))
    return condition(id, title, "B428", does=does), penalty


PENALTIES = dict(
    [
        _pain("mild-pain", Text("Mild Pain", "Слабая боль"), 1),
        _pain("moderate-pain", Text("Moderate Pain", "Умеренная боль"), 2),
        _pain("severe-pain", Text("Severe Pain", "Сильная боль"), 4),
        _pain("terrible-pain", Text("Terrible Pain", "Ужасная боль"), 6),
    ]
)
# Whoever can act in agony is at half of this.
PENALTIES[AGONY] = 6


@CONTROLLING_ONESELF.line(PAIN)
def pain(who: Combatant) -> int | None:
    worst = max((penalty for kind, penalty in PENALTIES.items() if kind.level(who)), default=0)
    return (worst and -int(worst * feels_pain(who))) or None


@HINDRANCES.line(PAIN)
def pain_hinders(attempt: Attempt) -> int | None:
    return (
        None
        if attempt.ability.name in (Attribute.ST, Attribute.HT)
        else pain.by_the_book(attempt.who)
    )
