"""Starting a chase."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Code, Illegal, Invalid, Refusal
from tableref.core.events import Fact
from tableref.core.model import CombatantId, at_most
from tableref.core.record import Outcome, Secret, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.named_skills import require_two_sides
from tableref.rulesets.gurps.chase.bands import band_at
from tableref.rulesets.gurps.chase.examples import RUNNERS
from tableref.rulesets.gurps.chase.sides import (
    HURT_IN_A_CHASE,
    is_down,
    party,
    require_transport,
    standing,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.chase import (
    MOST_COMPANIONS,
    ChaseRole,
    ChaseSide,
    ChaseState,
    RangeBand,
    Transport,
)

CHASE_STARTED = Fact("chase-started", Text("{name} gives chase.", "{name} начинает погоню."))


class ChaseEntrant(Transport):
    """One side of a new chase."""

    runner: CombatantId
    """Who runs or drives, and makes the Chase Rolls.
    ru: Бегун | Кто бежит или ведёт транспорт и делает броски погони."""
    vehicle: CombatantId | None = None
    """The combatant that is their vehicle. Without one, they are on foot.
    ru: Транспорт | Участник, который служит транспортом. Без него сторона пешая."""
    companions: Annotated[tuple[CombatantId, ...], at_most(MOST_COMPANIONS)] = ()
    """Others on this side, besides those aboard the vehicle.
    ru: Спутники | Другие на этой стороне, кроме тех, кто в транспорте."""


@record
class StartChaseOutcome(Outcome):
    """A chase before its first round."""

    band: RangeBand
    """How far apart the two sides are.
    ru: Дистанция | Расстояние между сторонами."""
    chase: Secret[ChaseState]
    """The whole chase, as it stands in the pursuer's `chase`."""

    odds_over = ("band",)


@GURPS.action(
    "start-chase",
    Text("Start a chase", "Начать погоню"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": list(RUNNERS),
        "action": {"quarry": {"runner": "thief"}, "pursuer": {"runner": "cop"}, "distance": 15},
    },
)
class StartChase(Action):
    """Start a chase on foot, in vehicles or mixed, which `chase-round` then plays out. It replaces
    any earlier chase of the same pursuer.
    ru: Начинает погоню пешком, на транспорте или смешанную. Её раунды разыгрывает `chase-round`."""

    quarry: ChaseEntrant
    """The side that flees.
    ru: Преследуемый | Сторона, которая убегает."""
    pursuer: ChaseEntrant
    """The side that follows.
    ru: Преследующий | Сторона, которая преследует."""
    band: RangeBand | None = None
    """How far apart they start. Give this or `distance`.
    ru: Дистанция | Начальная дистанция между сторонами. Укажите её или `distance`."""
    distance: Yards | None = None
    """The same as a distance.
    ru: Расстояние | То же в виде расстояния."""

    def resolve(self, play: Play) -> StartChaseOutcome:
        chase = ChaseState(
            quarry=ChaseSide.model_validate(self.quarry.model_dump()),
            pursuer=ChaseSide.model_validate(self.pursuer.model_dump()),
            band=self._band(),
        )
        for role in ChaseRole:
            side, path = chase.side(role), f"action.{role.lower()}"
            require_transport(play, side.runner, side, path)
            if is_down(play, side):
                raise Illegal(HURT_IN_A_CHASE, _IN_NO_STATE(name=play[side.runner].name), path)
        for follower in party(play, chase.pursuer):
            for fugitive in party(play, chase.quarry):
                require_two_sides(follower, fugitive, "action.quarry")
        play.emit(CHASE_STARTED, chase.pursuer.runner, chase=chase)
        return StartChaseOutcome(band=chase.band, chase=chase)

    def summary(self, play: Play, outcome: StartChaseOutcome) -> Words:
        return standing(play, outcome.chase)

    def _band(self) -> RangeBand:
        if self.band and self.distance:
            raise Invalid(_TWO_RANGES, "action.distance", _ONE_RANGE)
        if self.distance:
            return band_at(self.distance.yards)
        if self.band is None:
            raise Refusal(Code.MISSING_FIELD, _HOW_FAR, field="action.band", accepted=_ONE_RANGE)
        return self.band


_IN_NO_STATE = Text("{name} is in no state for a chase.", "{name} не может участвовать в погоне.")
_TWO_RANGES = Text("The range is given twice.", "Дистанция указана дважды.")
_HOW_FAR = Text("Say how far apart they start.", "Укажите начальную дистанцию.")
_ONE_RANGE = Text("either band or distance", "либо band, либо distance")
