"""What someone who has lost their voice cannot do."""

from tableref.core.errors import Illegal
from tableref.core.hooks import quality
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.skill_names import read_skill_name, skill_title

NO_VOICE = GURPS.rule("gurps.no-voice", Text("Lost voice", "Потеря голоса"), verified=False)

SPOKEN_SKILLS = frozenset(
    {
        "Diplomacy",
        "Fast-Talk",
        "Interrogation",
        "Mimicry",
        "Public Speaking",
        "Singing",
        "Ventriloquism",
    }
)
ANOTHER_SPEAKER = Text(
    "someone else who can speak, or the same one once the voice is back",
    "другой участник, который может говорить, либо этот же, когда вернётся голос",
)


@quality
def can_speak(who: Combatant) -> bool:
    return Condition.MUTE not in who.conditions


def require_speech(
    who: Combatant, to: Words, field: str = "action.actor", accepted: Words = ANOTHER_SPEAKER
) -> None:
    """For dealings that are carried on aloud, whatever skill is rolled. `to` is a verb."""
    if not can_speak(who):
        raise Illegal(NO_VOICE, _NO_VOICE(name=who.name, to=to), field, accepted)


def lacks_the_voice(who: Combatant, skill: str | None) -> bool:
    """Whether the skill of that name, in either language, needs a voice that they have lost."""
    return not can_speak(who) and bool(skill and read_skill_name(skill).base in SPOKEN_SKILLS)


def require_a_voice(who: Combatant, skill: str | None, field: str) -> None:
    if skill and lacks_the_voice(who, skill):
        why = _CANNOT_SPEAK(name=who.name, skill=skill_title(skill))
        raise Illegal(NO_VOICE, why, field, _SILENT_SKILL)


_NO_VOICE = Text("{name} has no voice, and cannot {to}.", "{name} не может {to}: голос потерян.")
_CANNOT_SPEAK = Text(
    "{name} cannot speak, and {skill} needs a voice.",
    "{name} не может говорить, а навык «{skill}» требует голоса.",
)
_SILENT_SKILL = Text(
    "a skill that needs no voice, or this one once the condition MUTE is gone",
    "навык, которому голос не нужен, либо этот же, когда пройдёт немота",
)
