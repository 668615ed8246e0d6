"""House rules for Empathy, Influence rolls and Contacts."""

from tableref.core.rules import Example
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import (
    BODY_LANGUAGE,
    DETECT_LIES,
    FAST_TALK,
    NamedSkill,
)
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.social.contacts import Inquiry, can_answer, contact_example
from tableref.rulesets.gurps.social.influence import (
    Failure,
    InfluenceSkill,
    influence_example,
    reaction_to_failure,
    resisting_skills,
)
from tableref.rulesets.gurps.social.lies import lie_example, may_use_iq
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.haggle import Reaction
from tableref.rulesets.gurps.state.skill_names import covers
from tableref.rulesets.gurps.traits.social import EMPATHY

_LOST_BY_THREE = [
    {"key": "influence", "faces": [4, 4, 5]},
    {"key": "resistance", "faces": [2, 3, 3]},
]

EMPATHY_IQ = GURPS.house(
    "house.empathy-iq",
    Text("Empathy: IQ in place of the skill", "Эмпатия: IQ вместо навыка"),
    Example("detect-lies", lie_example({"iq": 13, "traits": [{"name": "EMPATHY"}]})),
)
RESIST_WITH_SKILL = GURPS.house(
    "house.resist-with-skill",
    Text("Resisting influence with a skill", "Сопротивление влиянию навыком"),
    Example(
        "influence",
        influence_example(
            {"will": 12, "skills": [{"name": "Diplomacy", "level": 13}]}, "DIPLOMACY"
        ),
    ),
)
FAILED_INTIMIDATION = GURPS.house(
    "house.failed-intimidation",
    Text("Failed Intimidation", "Неудачное Запугивание"),
    Example("influence", influence_example({}, "INTIMIDATION", dice={"rolls": _LOST_BY_THREE})),
)
CONTACT_CURRENT_AFFAIRS = GURPS.house(
    "house.contact-current-affairs",
    Text("Contacts know Current Affairs", "Контакты в курсе текущих событий"),
    Example("consult-contact", contact_example(skill="Current Affairs (Business)")),
)


@may_use_iq.amended(EMPATHY_IQ)
def an_empath_needs_no_skill(reader: Combatant, book: bool) -> bool:
    return book or bool(EMPATHY.level(reader))


@resisting_skills.amended(RESIST_WITH_SKILL)
def like_resists_like(skill: NamedSkill, book: tuple[NamedSkill, ...]) -> tuple[NamedSkill, ...]:
    return (DETECT_LIES, BODY_LANGUAGE) if skill is FAST_TALK else (skill,)


@reaction_to_failure.amended(FAILED_INTIMIDATION)
def a_failed_threat_risks_a_fight(failure: Failure, book: Reaction | None) -> Reaction | None:
    return None if failure.skill is InfluenceSkill.INTIMIDATION else book


@can_answer.amended(CONTACT_CURRENT_AFFAIRS)
def keeps_up_with_the_field(inquiry: Inquiry, book: bool) -> bool:
    """Where the Contact has no `field`, the caller vouches that the specialty matches."""
    field = inquiry.contact.field
    if field is None:
        return book or covers("Current Affairs", inquiry.skill)
    return book or covers(inquiry.skill, f"Current Affairs ({field})")
