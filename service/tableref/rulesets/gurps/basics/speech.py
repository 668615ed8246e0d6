"""Dealings that are carried on aloud, whatever skill is rolled."""

from tableref.core.errors import Illegal
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.voice import NO_VOICE
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

ANOTHER_SPEAKER = Text(
    "someone else who can speak, or the same one once the voice is back",
    "другой участник, который может говорить, либо этот же, когда вернётся голос",
)


def can_speak(who: Combatant) -> bool:
    return Condition.MUTE not in who.conditions


def require_speech(
    who: Combatant, to: Words, field: str = "action.actor", accepted: Words = ANOTHER_SPEAKER
) -> None:
    """`to` is a verb: what the voice is needed for."""
    if not can_speak(who):
        raise Illegal(NO_VOICE, _NO_VOICE(name=who.name, to=to), field, accepted)


_NO_VOICE = Text("{name} has no voice, and cannot {to}.", "{name} не может {to}: голос потерян.")
