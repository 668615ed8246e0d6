"""House rules for wounds."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.crippling import conditions_from_crippling
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.regaining import conditions_ended_by_mending
from tableref.rulesets.gurps.harm.severity import cripples, is_major
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.health import Condition

THROAT_WOUND = GURPS.house(
    "house.throat-wound",
    Text("A major wound to the throat takes the voice", "Серьёзное ранение в горло лишает голоса"),
    Example(
        "damage",
        {
            "combatants": [{"id": "bob"}],
            "action": {"target": "bob", "damage": "3 cut", "location": "NECK"},
        },
    ),
)


@cripples.amended(THROAT_WOUND)
def cut_throat(harm: Harm, book: bool) -> bool:
    if book or harm.blow.part.kind is not PartKind.NECK:
        return book
    kind = harm.blow.hit.damage.type
    return (kind.pointed or kind is DamageType.CUTTING) and is_major(harm)


@conditions_from_crippling.amended(THROAT_WOUND)
def no_voice(harm: Harm, book: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (*book, Condition.MUTE) if harm.blow.part.kind is PartKind.NECK else book


@conditions_ended_by_mending.amended(THROAT_WOUND)
def voice_returns(part: BodyPart, book: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (*book, Condition.MUTE) if part.kind is PartKind.NECK else book
