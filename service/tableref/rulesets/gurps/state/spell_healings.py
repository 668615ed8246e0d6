"""The healing spells that a caster has lately tried, and the HP that a subject has on loan."""

from typing import Annotated

from tableref.core.combatant import MOST_SECONDS
from tableref.core.model import MOST_COMBATANTS, Id, Model, Whole

MOST_HEALINGS = MOST_COMBATANTS
MOST_TIMES = 1000


class SpellHealing(Model):
    """The day's castings of one healing spell on one subject; or, with `lent`, HP that a spell has
    lent to the combatant."""

    spell: Id
    """The spell's id.
    ru: Заклинание | Id заклинания."""
    subject: Id
    """On whom it was cast or, with `lent`, by whom.
    ru: Объект | На кого оно наложено, а при `lent` — кем."""
    times: Annotated[int, Whole(1, MOST_TIMES)] = 1
    """How many times.
    ru: Число раз | Сколько раз."""
    seconds: Annotated[int, Whole(1, MOST_SECONDS)] = 86_400
    """The time until they no longer count.
    ru: Секунды | Через сколько они перестанут учитываться."""
    lent: Annotated[int, Whole(0, 1_000_000_000)] = 0
    """The HP that are lost again when the time is up.
    ru: Одолжено HP | Сколько HP исчезнет, когда выйдет время."""
