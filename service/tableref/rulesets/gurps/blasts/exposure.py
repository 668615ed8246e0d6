"""Who is near a blast, and how."""

from collections.abc import Sequence

from tableref.core.distance import Yards
from tableref.core.model import CombatantId, Flag, Model
from tableref.rulesets.gurps.harm.cover import require_known_parts
from tableref.rulesets.gurps.harm.hit import Cover
from tableref.rulesets.gurps.harm.victims import require_each_once
from tableref.rulesets.gurps.ruleset import Play

MOST_EXPOSED = 50


class Bystander(Model):
    """Someone near a grenade or blast."""

    target: CombatantId
    """Who."""
    distance: Yards
    """Their distance from its center. 0 is a direct hit."""
    unaware: Flag = False
    """Whether they do not see it coming, and so cannot dive or dodge."""


class Exposure(Bystander):
    """Someone near an explosion."""

    cover: Cover | None = None
    """Cover that is already between them and it."""
    cover_in_reach: Cover | None = None
    """Cover a step away. A dive that succeeds ends behind it, and otherwise a step farther off."""


def require_exposures(
    play: Play, exposed: Sequence[Exposure], field: str, besides: Sequence[str] = ()
) -> None:
    require_each_once([*besides, *(one.target for one in exposed)], field, first=-len(besides))
    for place, one in enumerate(exposed):
        for name, cover in (("cover", one.cover), ("coverInReach", one.cover_in_reach)):
            if cover:
                require_known_parts(cover, play[one.target], f"{field}[{place}].{name}")
