"""A player, as an encounter stores and shows them."""

from tableref.core.record import Record, record
from tableref.core.request import Prompts


@record
class Player(Record):
    """Someone whom the GM has given a token."""

    id: str
    """Names the player in routes and in the log. It is no secret."""
    name: str | None
    """What the log calls them."""
    combatants: list[str]
    """The ids of the combatants that they play."""
    prompts: Prompts
    """Whether they are asked to choose for their combatants."""
    may_give_dice: bool
    """Whether they may send dice that were rolled at the table."""
    may_give_modifiers: bool
    """Whether they may send GM modifiers."""
