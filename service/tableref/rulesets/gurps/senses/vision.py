"""What makes something easier or harder to see."""

from typing import Annotated, NamedTuple

from tableref.core.claims import Claim, Limit
from tableref.core.distance import Yards
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmOnly
from tableref.core.model import Bonus, CombatantId, Flag
from tableref.core.tally import Line, Tally
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.borne import BorneTally
from tableref.rulesets.gurps.basics.speed_range import RANGES, SIZE, SPEED_RANGE, range_penalty
from tableref.rulesets.gurps.basics.view import (
    MAKING_OUT,
    TOTAL,
    Gloom,
    Look,
    Surroundings,
    appearance,
    gloom,
)
from tableref.rulesets.gurps.basics.visibility import Visibility
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant

PLAIN_SIGHT = GURPS.rule("gurps.plain-sight", Text("In plain sight", "На виду"), "B358")
DIM_LIGHT = GURPS.rule("gurps.vision-darkness", Text("Darkness", "Темнота"), "B358")
FOG = GURPS.rule("gurps.vision-fog", Text("Fog or smoke", "Туман или дым"), "B358")


def _no_larger(claim: Claim[Combatant]) -> Words | None:
    return _TOO_LARGE if claim.value > (claim.target.sm if claim.target else 0) else None


class Sight(Surroundings):
    """What there is to see, and how well."""

    target: Anyone[CombatantId | None] = None
    """Who is looked for, if a combatant. Their size, warmth and invisibility then count.
    ru: Цель | Кого высматривают, если это участник. Тогда учитываются его размер, тепло и
    невидимость."""
    distance: Anyone[Yards | None] = None
    """How far off it is.
    ru: Расстояние | Как далеко объект."""
    sm: Annotated[Bonus, Limit(_no_larger)] = 0
    """Its Size Modifier.
    ru: SM | Модификатор размера объекта."""
    plain_sight: GmOnly[Flag] = False
    """Whether nothing hides it, for +10.
    ru: На виду | Объект ничем не скрыт: +10."""


class Spotting(NamedTuple):
    who: Combatant
    look: Look
    within_a_yard: bool


SIGHT = Tally[Sight]()
SIGHT_TRAITS = BorneTally[Spotting]()


def sight_lines(play: Play, who: Combatant | None, sight: Sight) -> list[Line]:
    """The modifiers of a Vision roll. What cannot be seen at all is refused."""
    target = play[sight.target] if sight.target else None
    lines = SIGHT.lines(play.book, sight.but(sm=sight.sm or target.sm) if target else sight)
    dark = Gloom(sight.darkness)
    if who:
        look = Look(who, target, sight)
        dark, shown = gloom(look), appearance(look)
        if shown.hidden_by and shown.visibility is Visibility.UNSEEN:
            raise Illegal(shown.hidden_by, _INVISIBLE, "action.sight.target", _ANOTHER_SENSE)
        near = sight.distance is not None and sight.distance.yards <= 1
        lessened = sight.darkness - dark.darkness
        lines += MAKING_OUT.lines(play.book, who, lessened, rule=dark.lessened_by)
        lines += SIGHT_TRAITS.lines(play.book, Spotting(who, look, near))
    for rule, field, penalty in ((DIM_LIGHT, "darkness", dark.darkness), (FOG, "fog", sight.fog)):
        if penalty == TOTAL:
            raise Illegal(rule, _NOTHING_SHOWS, f"action.sight.{field}", _ANOTHER_SENSE)
    return lines


@SIGHT.line(PLAIN_SIGHT)
def in_plain_sight(sight: Sight) -> int | None:
    return 10 if sight.plain_sight else None


@SIGHT.line(SIZE)
def size_of_what_is_seen(sight: Sight) -> int | None:
    return sight.sm or None


@RANGES.read_by
@SIGHT.line(SPEED_RANGE)
def distance_to_what_is_seen(sight: Sight, book: Rulebook | None = None) -> int | None:
    return range_penalty(sight.distance.yards, book) or None if sight.distance else None


@SIGHT.line(DIM_LIGHT)
def dim_light(sight: Sight) -> int | None:
    return -sight.darkness or None


@SIGHT.line(FOG)
def fog(sight: Sight) -> int | None:
    return -sight.fog or None


_TOO_LARGE = Text(
    "A player cannot give a bonus for size. Leave this out, and the SM of any `target` counts.",
    "Игрок не может сам задать бонус за размер. Уберите это поле, и будет учтён SM цели.",
)
_INVISIBLE = Text("The target is invisible.", "Цель невидима.")
_NOTHING_SHOWS = Text(
    "Nothing can be seen at all, so there is no roll.", "Не видно совсем ничего, бросок невозможен."
)
_ANOTHER_SENSE = Text("a roll for another sense", "бросок другого чувства")
