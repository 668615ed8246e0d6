"""Who is near a blast, and how."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated

from tableref.core.claims import Limit
from tableref.core.distance import Yards
from tableref.core.errors import Invalid
from tableref.core.given_by import Anyone, GivenBy, GmOnly
from tableref.core.model import Choice, CombatantId, Flag, Model, Whole, real
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.claims import has_no_defense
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
    unaware: Annotated[Flag, Limit(has_no_defense, given_by=GivenBy.MODIFIERS)] = False
    """Whether they do not see it coming, and so cannot dive or dodge.
    ru: Врасплох | Не замечает угрозы и потому не может нырнуть в укрытие или уклониться."""


class BlastContact(Choice):
    """Someone lies on an explosive, or has it inside them."""

    LYING_ON_IT = auto()
    """ru: Лежит на заряде"""
    INSIDE = auto()
    """ru: Заряд внутри"""


class Exposure(Bystander):
    """Someone near an explosion, or in the way of a cone or an area attack."""

    cover: Anyone[Cover | None] = None
    """Cover that is already between them and it.
    ru: Укрытие | Укрытие, которое уже заслоняет от взрыва."""
    cover_in_reach: Anyone[Cover | None] = None
    """Cover a step away. A dive that succeeds ends behind it, and otherwise a step farther off.
    ru: Укрытие рядом | Укрытие в одном шаге. Удачный нырок заканчивается за ним, а без него — на
    шаг дальше."""
    contact: GmOnly[BlastContact | None] = None
    """For `explode`, at distance 0. One who lies on it takes maximum damage, and is cover for the
    rest. One who has it inside takes triple injury, with no DR.
    ru: Контакт | Для `explode`, при расстоянии 0. Лежащий на заряде получает максимум повреждений и
    служит укрытием остальным. Взрыв внутри ранит втрое и без учёта DR."""
    aside: Anyone[Annotated[float, real(-100_000, 100_000)] | None] = None
    """For a cone, their yards to the right of the line of aim; to the left is negative. Without it
    they are on the line, and a dive that succeeds takes them out of the cone.
    ru: В стороне | Для конуса: на сколько ярдов правее линии прицела; левее — с минусом. По
    умолчанию на линии, и удачный нырок выводит из конуса."""
    direction: Anyone[Annotated[int, Whole(1, 6)] | None] = None
    """For a circle that may scatter, which way they are from the point of aim: 1 is straight on,
    and 2 to 6 go clockwise. Without it, square to the scatter.
    ru: Направление | Для круга, который может отклониться: где они от точки прицела. 1 — прямо, 2–6
    — по часовой стрелке. По умолчанию под прямым углом к отклонению."""


def require_exposures(
    play: Play,
    exposed: Sequence[Exposure],
    field: str,
    besides: Sequence[str] = (),
    *,
    touching: bool = False,
) -> None:
    """With `touching`, one of them may be in contact with the explosive."""
    require_each_once([*besides, *(one.target for one in exposed)], field, first=-len(besides))
    for place, one in enumerate(exposed):
        if one.contact and (not touching or one.distance.yards):
            raise Invalid(_NO_CONTACT, f"{field}[{place}].contact", _ONE_AT_ZERO)
        touching = touching and not one.contact
        for name, cover in (("cover", one.cover), ("coverInReach", one.cover_in_reach)):
            if cover:
                require_known_parts(cover, play[one.target], f"{field}[{place}].{name}")


_NO_CONTACT = Text(
    "This target cannot be in contact with the explosive.", "Эта цель не может касаться заряда."
)
_ONE_AT_ZERO = Text(
    "one target of `explode`, at distance 0", "одна цель действия `explode` на расстоянии 0"
)
