"""How a condition begins, goes on and ends, and the record of what is at work on someone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind, Source
from tableref.core.errors import Code, Refusal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.clock import TIME_PASSED
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import MOST_AILMENTS, Ailment, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import RIDER_EFFECTS

RIDER_EFFECTS.maps.append(GURPS.effects.kinds)

AFFLICTIONS = GURPS.rule("gurps.ailment", Text("Ailment", "Недуг"), "B428")

AILING = GURPS.effect(
    "ailing",
    AFFLICTIONS,
    does=Text(
        "Comes with anything in `ailments`, and runs it on as time passes.",
        "Есть у каждого, у кого что-то записано в `ailments`, и ведёт этому счёт времени.",
    ),
    levels=NO_LEVELS,
)
BORNE_WITH: dict[AilmentKind, EffectKind] = {}
"""The effect that an ailment of some kind brings with it."""


def _borne(ailments: Iterable[Ailment]) -> list[tuple[EffectKind, int]]:
    return [(AILING, 1), *((BORNE_WITH[a.kind], 1) for a in ailments if a.kind in BORNE_WITH)]


GURPS.effects.add_source(Source("ailments", _borne))


@dataclass(frozen=True, slots=True, kw_only=True)
class Course:
    """What a condition does beyond its modifiers and hooks. Each function is given an id."""

    begins: Callable[[Play, str], int | None] | None = None
    """It gives the seconds until `comes_round`."""
    comes_round: Callable[[Play, str], int | None] | None = None
    """So does this."""
    ends: Callable[[Play, str], None] | None = None
    incapacitates: bool = False
    """An affliction that gives it leaves a stun behind."""
    mortal: bool = False
    """It has no duration."""
    spares: Callable[[Combatant], bool] = lambda who: False
    resist_tags: tuple[str, ...] = ()

    @property
    def runs(self) -> bool:
        """Whether it needs an entry in `ailments`, and so must include `AILING`."""
        return bool(self.begins or self.ends or self.incapacitates)


NO_COURSE = Course()
COURSES: dict[str, Course] = {}
"""By the id of each condition."""


def keep(play: Play, id: str, ailment: Ailment, fact: Fact = TIME_PASSED) -> None:
    """Record an ailment, in place of any with its id."""
    who = play[id]
    if who.ailment(ailment.id):
        kept = tuple(ailment if old.id == ailment.id else old for old in who.ailments)
    elif len(who.ailments) < MOST_AILMENTS:
        kept = (*who.ailments, ailment)
    else:
        raise Refusal(Code.LIMIT_REACHED, _TOO_MANY(name=who.name, most=MOST_AILMENTS))
    play.emit(fact, id, ailments=kept)


def forget(play: Play, id: str, ailment: Ailment, fact: Fact = TIME_PASSED) -> None:
    play.emit(fact, id, ailments=tuple(old for old in play[id].ailments if old.id != ailment.id))


def new_ailment(who: Combatant, kind: AilmentKind, **fields: object) -> Ailment:
    ids = (kind.lower() if n == 1 else f"{kind.lower()}-{n}" for n in count(1))
    id = next(id for id in ids if not who.ailment(id))
    return Ailment(id=id, kind=AilmentKind.CONDITION).but(kind=kind, **fields)


_TOO_MANY = Text(
    "{name} cannot have more than {most} ailments. End some first.",
    "{name}: недугов не может быть больше {most}. Сначала снимите часть из них.",
)
