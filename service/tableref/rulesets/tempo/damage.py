"""Harm that no attack does: a fall, a trap."""

from typing import Annotated, Self

from pydantic import model_validator

from tableref.core.action import Action, Timing
from tableref.core.dice import Dice
from tableref.core.errors import Invalid, Misfit
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Location, Whole
from tableref.core.record import OfTarget, Outcome, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.initiative import whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import TORSO
from tableref.rulesets.tempo.state import Condition
from tableref.rulesets.tempo.wounds import (
    Hit,
    condition_of,
    inflict,
    spot_on,
    state_of,
    take_wounds,
)
from tableref.rulesets.tempo.zones import explain_zone, find_zone, zone_name

DIRECT_DAMAGE = TEMPO.assumed(
    "tempo.direct-damage",
    Text(
        "A fall or a trap wounds as a hit of success level 1 does",
        "Падение или ловушка ранят как попадание с успешностью 1",
    ),
)

DAMAGE_ROLL = RollKind("damage", Text("Damage", "Повреждения"), DIRECT_DAMAGE)


@record
class DamageOutcome(Outcome):
    """What the harm did."""

    hits: OfTarget[list[Hit]]
    """How the damage came to wounds. It is empty if the wounds were given."""
    wounds: OfTarget[int]
    """The wounds that it made.
    ru: Раны | Нанесённые раны."""
    condition: Condition
    """Whether the target is still in the fight.
    ru: Состояние | Остаётся ли цель в бою."""
    next: str | None
    """The id of whoever acts next. Null with no round in progress, or when it is played out."""

    odds_over = ("wounds", "condition")


@TEMPO.action(
    "damage",
    Text("Direct damage", "Прямые повреждения"),
    timing=Timing.GM_ONLY,
    rolls=[DAMAGE_ROLL],
    example={
        "combatants": [{"id": "chris", "name": "Chris", "wounds": [{"count": 2}]}],
        "action": {"target": "chris", "damage": "1d6", "zone": "LEFT_LEG"},
    },
)
class Damage(Action):
    """Harm someone out of turn, as a fall or a trap does. It needs no actor and costs no IP.
    ru: Повреждения не от атаки, например от падения или ловушки. ИН не тратится."""

    target: CombatantId
    """Who is harmed.
    ru: Цель | Кто получает повреждения."""
    damage: Dice | None = None
    """The damage, as a number or as dice. Give this or `wounds`.
    ru: Повреждения | Числом или кубиками. Укажите их или `wounds`."""
    wounds: Annotated[int, Whole(1, 1000)] | None = None
    """Wounds to give outright, whatever the armor and toughness.
    ru: Раны | Раны, которые даются сразу, независимо от брони и стойкости."""
    zone: Location = TORSO
    """Where.
    ru: Зона | Куда приходятся повреждения."""
    ignores_armor: Flag = False
    """Whether armor is no help against it.
    ru: Минуя броню | Броня от них не защищает."""

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        if (self.damage is None) == (self.wounds is None):
            raise Misfit(Invalid(_HOW_MUCH, "damage", _ONE_OF_THEM))
        return self

    def resolve(self, play: Play) -> DamageOutcome:
        zone = find_zone(play, self.zone, "action.zone")
        spot = spot_on(play, play[self.target], zone, armored=not self.ignores_armor)
        hits = []
        if self.damage is None:
            take_wounds(play, self.target, zone.id, self.wounds or 0)
        else:
            explain_zone(play, zone)
            score = play.tally(DAMAGE_ROLL, about=zone)
            hits = [spot.hit(play.roll(score, self.damage, lambda total: spot.hit(total).wounds))]
            inflict(play, spot, hits)
        return DamageOutcome(
            hits=hits,
            wounds=self.wounds or hits[0].wounds,
            condition=condition_of(play.settings, play[self.target]),
            next=whose_turn(play.everyone),
        )

    def summary(self, play: Play, outcome: DamageOutcome) -> Words:
        return _TAKES(
            name=play[self.target].name,
            wounds=outcome.wounds,
            zone=zone_name(self.zone),
            state=state_of(play, self.target),
        )


_HOW_MUCH = Text("The amount of harm is not clear.", "Неясно, сколько вреда нанесено.")
_ONE_OF_THEM = Text("either damage or wounds", "либо damage, либо wounds")
_TAKES = Text(
    "{name} takes {wounds:wound|wounds} ({zone}) and {state}.",
    "{name} получает {wounds:рану|раны|ран} ({zone}) и {state}.",
).about("name", "wounds")
