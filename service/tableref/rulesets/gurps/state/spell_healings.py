"""The healing spells that a caster has lately tried."""

from typing import Annotated

from tableref.core.combatant import MOST_SECONDS
from tableref.core.model import Id, Model, Whole


class SpellHealing(Model):
    """The day's castings of one healing spell on one subject."""

    spell: Id
    """The spell's id.
    ru: Заклинание | Id заклинания."""
    subject: Id
    """On whom it was cast.
    ru: Объект | На кого оно наложено."""
    times: Annotated[int, Whole(1, 1000)] = 1
    """How many times.
    ru: Число раз | Сколько раз."""
    seconds: Annotated[int, Whole(1, MOST_SECONDS)] = 86_400
    """The time until they no longer count.
    ru: Секунды | Через сколько они перестанут учитываться."""
