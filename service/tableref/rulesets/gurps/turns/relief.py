"""A Ready that is spent on getting rid of an effect. Which ones allow it is for them to say."""

from collections.abc import Callable
from typing import NamedTuple

from tableref.core.errors import Illegal, Invalid, one_of
from tableref.core.given_by import Anyone
from tableref.core.hooks import quality
from tableref.core.model import Id, Model
from tableref.core.occasions import Occasion
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

RELIEF = GURPS.rule(
    "gurps.relief", Text("A turn spent to end an effect", "Ход на избавление от эффекта"), "B366"
)


class Relief(NamedTuple):
    who: Combatant
    effect: str


RELIEVED = Occasion[Relief]("a Ready against an effect")


@quality
def relieved_by_a_ready(who: Combatant) -> frozenset[str]:
    """The ids of such effects."""
    return frozenset()


class Relieving(Model):
    relieve: Anyone[Id | None] = None
    """The id of an effect of the actor's that a second's work ends, as scratching ends an `itch`.
    ru: Избавиться от эффекта | Id своего эффекта, на который достаточно потратить секунду:
    например, от `itch` (зуд) можно избавиться, почесавшись."""

    def get_relief(
        self, play: Play, actor: str, spend_a_ready: Callable[[], bool], *, also: object
    ) -> bool:
        """`also` is anything else that the Ready was asked to do."""
        who = play[actor]
        if also:
            raise Invalid(_ONE_THING, "action.relieve")
        if self.relieve not in (ids := relieved_by_a_ready(who)):
            words = _NO_RELIEF(name=who.name, effect=self.relieve)
            raise Illegal(RELIEF, words, "action.relieve", one_of(sorted(ids)) if ids else None)
        if done := spend_a_ready():
            RELIEVED(play, Relief(play[actor], self.relieve))
        return done

    def relief_summary(self, play: Play, actor: str) -> Words:
        return _RID_OF(name=play[actor].name, effect=GURPS.effects.kinds[self.relieve or ""].title)


_ONE_THING = Text(
    "A Ready that ends an effect does nothing else. Leave out `weapon` and `putOut`.",
    "Подготовка уходит на что-то одно. Не указывайте `weapon` и `putOut`.",
)
_NO_RELIEF = Text(
    '{name} has no effect "{effect}" that a Ready would end.',
    "{name}: нет эффекта «{effect}», от которого избавляет Подготовка.",
)
_RID_OF = Text(
    "{name} takes a second, and is rid of {effect}.",
    "{name} тратит секунду и избавляется от эффекта «{effect}».",
)
