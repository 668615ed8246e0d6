"""Who is near a blast, and how."""

from collections.abc import Sequence

from tableref.core.distance import Yards
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, Flag, Model
from tableref.rulesets.gurps.harm.cover import require_known_parts
from tableref.rulesets.gurps.harm.hit import Cover
from tableref.rulesets.gurps.harm.victims import require_each_once
from tableref.rulesets.gurps.ruleset import Play

MOST_EXPOSED = 50


class Bystander(Model):
    """Someone near a grenade or blast."""

    target: Anyone[CombatantId]
    """Who.
    ru: Цель | Кто это."""
    distance: Anyone[Yards]
    """Their distance from its center. 0 is a direct hit.
    ru: Расстояние | Расстояние до центра. 0 — прямое попадание."""
    unaware: Anyone[Flag] = False
    """Whether they do not see it coming, and so cannot dive or dodge.
    ru: Врасплох | Не замечает угрозы и потому не может нырнуть в укрытие или уклониться."""


class Exposure(Bystander):
    """Someone near an explosion."""

    cover: Anyone[Cover | None] = None
    """Cover that is already between them and it.
    ru: Укрытие | Укрытие, которое уже заслоняет от взрыва."""
    cover_in_reach: Anyone[Cover | None] = None
    """Cover a step away. A dive that succeeds ends behind it, and otherwise a step farther off.
    ru: Укрытие рядом | Укрытие в одном шаге. Удачный нырок заканчивается за ним, а без него — на
    шаг дальше."""


def require_exposures(
    play: Play, exposed: Sequence[Exposure], field: str, besides: Sequence[str] = ()
) -> None:
    require_each_once([*besides, *(one.target for one in exposed)], field, first=-len(besides))
    for place, one in enumerate(exposed):
        for name, cover in (("cover", one.cover), ("coverInReach", one.cover_in_reach)):
            if cover:
                require_known_parts(cover, play[one.target], f"{field}[{place}].{name}")
