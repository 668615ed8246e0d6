"""Asking a Contact."""

from typing import Any, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.dice import THREE_DICE
from tableref.core.errors import Code, Illegal, Refusal, Unknown, one_of
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Name
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, record
from tableref.core.rules import named
from tableref.core.tally import cited
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.success import RESULT_WORDS, Result, success_roll
from tableref.rulesets.gurps.basics.voice import require_speech
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.dealings import Contact
from tableref.rulesets.gurps.state.skill_names import covers, skill_title

CONTACTS = GURPS.rule("gurps.contact", Text("Contact", "Контакт"), "B44", verified=False)

APPEARANCE = RollKind(
    "appearance", Text("Frequency of appearance", "Частота появления"), CONTACTS, under=True
)
KNOWLEDGE = RollKind("knowledge", Text("Contact's skill", "Навык контакта"), CONTACTS, under=True)


class Inquiry(NamedTuple):
    contact: Contact
    skill: str


@named(CONTACTS)
def can_answer(inquiry: Inquiry) -> bool:
    return covers(inquiry.skill, inquiry.contact.skill)


@record
class ContactOutcome(Outcome):
    """What came of asking a Contact."""

    reached: bool
    """Whether the Contact was available.
    ru: На связи | Удалось ли связаться с контактом."""
    result: Result | None
    """How the Contact's skill roll came out, if they were reached.
    ru: Результат | Итог броска навыка контакта, если с ним связались."""
    answered: bool
    """Whether the Contact had the answer.
    ru: Ответ получен | Знал ли контакт ответ."""

    odds_over = ("reached", "result", "answered")


def contact_example(**action: object) -> dict[str, Any]:
    """A request in which Ann calls a banker."""
    banker = {
        "name": "banker",
        "skill": "Finance",
        "level": 15,
        "frequency": 12,
        "field": "Business",
    }
    return {
        "combatants": [{"id": "ann", "name": "Ann", "contacts": [banker]}],
        "action": {"actor": "ann", "contact": "banker", **action},
    }


@GURPS.action(
    "consult-contact",
    Text("Consult a Contact", "Обратиться к контакту"),
    timing=Timing.ANY_TIME,
    rolls=[APPEARANCE, KNOWLEDGE],
    example=contact_example(),
)
class ConsultContact(Action):
    """Roll to reach one of the actor's Contacts, and then against the Contact's skill.
    ru: Бросок, чтобы связаться с контактом, затем бросок его навыка."""

    actor: OwnCombatant[CombatantId]
    """Who asks.
    ru: Кто действует | Кто спрашивает."""
    contact: Anyone[Name | None] = None
    """The name of one of the actor's `contacts`. It may be left out if there is only one.
    ru: Контакт | Имя одного из `contacts` действующего. Можно опустить, если он один."""
    skill: Anyone[Name | None] = None
    """The skill that the question calls for. Defaults to the Contact's listed one.
    ru: Навык | Навык, нужный для вопроса. По умолчанию указанный у контакта."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        if not actor.contacts:
            raise Illegal(CONTACTS, _HAS_NONE(name=actor.name), "action.actor")
        require_speech(actor, _TO_ASK, accepted=_WITH_A_VOICE)

    def resolve(self, play: Play) -> ContactOutcome:
        contact = self._contact(play[self.actor])
        inquiry = Inquiry(contact, self.skill or contact.skill)
        title = skill_title(inquiry.skill)
        why = _NOT_THEIR_SKILL(contact=contact.name, skill=title)
        require_allowed(
            can_answer, play.book, inquiry, why, "action.skill", skill_title(contact.skill)
        )

        frequency = play.tally(APPEARANCE, self.actor, contact.frequency, contact.name)
        rolled = play.roll(frequency, THREE_DICE, lambda total: total <= frequency.total)
        reached = rolled <= frequency.total
        play.judge(Result.SUCCESS if reached else Result.FAILURE, frequency.total - rolled)
        if not reached:
            return ContactOutcome(reached=False, result=None, answered=False)

        rule = can_answer.ruling(play.book, inquiry).rule
        lines = [] if rule is CONTACTS else [cited(rule)]
        score = play.tally(KNOWLEDGE, self.actor, contact.level, title, lines)
        verdict = success_roll(play, score)
        return ContactOutcome(reached=True, result=verdict.result, answered=verdict.succeeded)

    def summary(self, play: Play, outcome: ContactOutcome) -> Words:
        actor = play[self.actor]
        blanks = {"name": actor.name, "contact": self._contact(actor).name}
        if outcome.result is None:
            return _OUT_OF_REACH(**blanks)
        return _ASKS(result=RESULT_WORDS[outcome.result], **blanks)

    def _contact(self, actor: Combatant) -> Contact:
        by_name = {contact.name: contact for contact in actor.contacts}
        if self.contact is None and len(by_name) > 1:
            names = one_of(list(by_name))
            raise Refusal(Code.MISSING_FIELD, _WHICH, field="action.contact", accepted=names)
        if self.contact and self.contact not in by_name:
            raise Unknown(_CONTACT, self.contact, by_name, "action.contact")
        return by_name[self.contact] if self.contact else actor.contacts[0]


_CONTACT = Text("Contact", "контакт")
_HAS_NONE = Text(
    "{name} has no Contacts. Add them to `contacts`.",
    "{name}: контактов нет. Добавьте их в `contacts`.",
)
_TO_ASK = Text("question a Contact", "обратиться к контакту")
_WITH_A_VOICE = Text(
    "the same once the voice is back; if the GM allows asking in writing,"
    " `check` at the Contact's level",
    "то же, когда вернётся голос; если ведущий разрешит спросить письменно —"
    " `check` по уровню контакта",
)
_WHICH = Text("There are several Contacts; say which.", "Контактов несколько, укажите нужный.")
_NOT_THEIR_SKILL = Text(
    'The Contact "{contact}" cannot use "{skill}".',
    "Контакт «{contact}» не может применить навык «{skill}».",
)
_OUT_OF_REACH = Text(
    '{name} cannot reach the Contact "{contact}".',
    "{name} не может связаться с контактом «{contact}».",
)
_ASKS = Text(
    '{name} asks the Contact "{contact}": {result}.',
    "{name} обращается к контакту «{contact}»: {result}.",
)
