"""A Ready that is spent on putting out a fire. What burns, and how, is for effects to say."""

from collections.abc import Callable
from dataclasses import dataclass

from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.given_by import Anyone
from tableref.core.hooks import quality
from tableref.core.model import CombatantId, Flag, Model
from tableref.core.occasions import Occasion
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant

EXTINGUISHING = GURPS.rule("gurps.putting-out", Text("Putting out a fire", "Тушение огня"), "B434")


@dataclass(frozen=True, slots=True)
class FireFought:
    who: Combatant
    """Who is on fire."""
    actor: str
    with_water: bool


PUTTING_OUT = Occasion[FireFought]("a Ready against a fire")


@quality
def is_alight(who: Combatant) -> bool:
    return False


class Extinguishing(Model):
    """The fields that spend a Ready on a fire."""

    put_out: Anyone[CombatantId | None] = None
    """Whose fire to put out: the actor's own, or that of someone within reach. It takes a DX roll,
    and for one who is all aflame, three Readies of rolling on the ground before it.
    ru: Потушить | Кого тушить: себя или того, кто рядом. Нужен бросок DX, а если горит вся одежда —
    перед ним три Подготовки катания по земле."""
    with_water: Anyone[Flag] = False
    """Whether there is enough water to put it out at once, with no roll.
    ru: Водой | Воды достаточно, чтобы потушить сразу и без броска."""

    def extinguishes(self, weapon: str | None) -> bool:
        if self.with_water and not self.put_out:
            raise Refusal(Code.MISSING_FIELD, _WHOSE, field="action.putOut")
        if self.put_out and weapon:
            raise Invalid(_ONE_THING, "action.weapon")
        return self.put_out is not None

    def fight_fire(self, play: Play, actor: str, spend_a_ready: Callable[[], bool]) -> bool:
        """Whether the fire is out."""
        id = self.put_out or actor
        if not is_alight(play[id]):
            raise Illegal(EXTINGUISHING, _NO_FIRE(name=play[id].name), "action.putOut")
        if spend_a_ready():
            PUTTING_OUT(play, FireFought(play[id], actor, self.with_water))
        return not is_alight(play[id])

    def fire_summary(self, play: Play, actor: str, *, done: bool) -> Words:
        words = _OUT if done else _STILL_BURNS
        return words(name=play[self.put_out or actor].name)


_WHOSE = Text("Say whose fire the water is for.", "Укажите, кого тушат водой.")
_ONE_THING = Text(
    "A Ready that puts out a fire does nothing with a weapon. Leave the weapon out.",
    "Подготовка уходит либо на тушение, либо на оружие. Не указывайте оружие.",
)
_NO_FIRE = Text("{name} is not on fire.", "{name} не горит.")
_OUT = Text("The fire on {name} is put out.", "Огонь потушен: {name} больше не горит.")
_STILL_BURNS = Text("The fire on {name} is not out yet.", "Пламя пока не сбито: {name} ещё горит.")
