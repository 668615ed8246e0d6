"""The part of a combatant that lasts outside a fight."""

from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.errors import require_unique
from tableref.core.model import Bonus, Model, Name, Whole, at_most
from tableref.core.record import Secret
from tableref.rulesets.gurps.state.chase import ChaseState
from tableref.rulesets.gurps.state.haggle import HaggleState

MOST_HAGGLES = 200


class Contact(Model):
    """Someone who can be asked for information."""

    name: Name
    """What they are called, unique among the combatant's Contacts.
    ru: Имя | Не должно повторяться среди контактов участника."""
    skill: Name
    """The skill that the character sheet lists for them.
    ru: Навык | Навык контакта, указанный на листе персонажа."""
    level: Annotated[int, Whole(3, 30)] = 12
    """Its effective level, usually 12, 15, 18 or 21.
    ru: Уровень | Эффективный уровень, обычно 12, 15, 18 или 21."""
    frequency: Annotated[int, Whole(3, 18)] = 9
    """Their frequency of appearance, usually 6, 9, 12 or 15: the most that 3d may show.
    ru: Частота появления | Частота появления, обычно 6, 9, 12 или 15: наибольшая подходящая сумма
    3d."""
    field: Name | None = None
    """The specialty of Current Affairs that matches their work, such as `Business`.
    ru: Область | Специализация Текущих событий по роду его занятий, например `Business`."""


class Dealings(Model):
    reaction_bonus: Bonus = 0
    """What looks, Status, reputation and the like add to reactions and Influence rolls. The rules
    add Charisma.
    ru: Бонус к реакции | Что внешность, Статус, репутация и подобное дают к реакциям и влиянию.
    Харизму добавляют правила."""
    contacts: Annotated[tuple[Contact, ...], at_most(100)] = ()
    """The combatant's Contacts.
    ru: Контакты | Контакты участника."""
    haggles: Secret[Annotated[tuple[HaggleState, ...], at_most(MOST_HAGGLES)]] = ()
    """On an NPC, its latest haggle with each PC.
    ru: Торги | У NPC — последний торг с каждым персонажем."""
    chase: Secret[ChaseState | None] = None
    """On a pursuer, their latest chase.
    ru: Погоня | У преследователя — его последняя погоня."""

    @model_validator(mode="after")
    def _dealings_differ(self) -> Self:
        if self.contacts or self.haggles:
            require_unique((contact.name for contact in self.contacts), "contacts[{}].name")
            require_unique((haggle.pc for haggle in self.haggles), "haggles[{}].pc")
        return self
