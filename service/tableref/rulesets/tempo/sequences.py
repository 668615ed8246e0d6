"""Declaring several actions at once: one after another in a combo, or all at the same time."""

from typing import Annotated

from tableref.core.action import Timing
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, at_most
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.fire.guns import require_combo_shots
from tableref.rulesets.tempo.initiative import COMBO, Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.state import (
    MOST_STEPS,
    ComboAction,
    ComboStep,
    Deed,
    SimultaneousActions,
)
from tableref.rulesets.tempo.trials import SIMULTANEOUS
from tableref.rulesets.tempo.unseen import require_zone_seen
from tableref.rulesets.tempo.zones import find_zone

DECLARED_AT_ONCE = TEMPO.assumed(
    "tempo.combo-declared",
    Text(
        "A combo is two or more actions, all declared at its start",
        "Связка — это два действия или больше, объявленные сразу",
    ),
)

COMBO_BEGAN = Fact(
    "combo-started",
    Text(
        "{name} begins a combo of {count:action|actions}.",
        "{name} начинает связку: {count:действие|действия|действий}.",
    ).in_plain_sight("count"),
)
COMBINED = Fact(
    "simultaneous-actions-declared",
    Text(
        "{name} takes {count:action|actions} at the same time.",
        "{name} совмещает {count:действие|действия|действий}.",
    ).in_plain_sight("count"),
)


@TEMPO.action(
    "combo",
    Text("Declare a combo", "Объявить связку"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": [
            {"id": "chris", "name": "Chris", "ip": 12},
            {"id": "guard", "name": "Guard", "ip": 10},
        ],
        "action": {
            "actor": "chris",
            "target": "guard",
            "steps": [{"action": "STRIKE"}, {"action": "STRIKE", "zone": "HEAD"}],
        },
    },
)
class Combo(Turn):
    """Declare a combo. Then send its actions one by one: each costs 3 IP, the actor can do
    nothing else and make no response until the last, and that leaves them out of stance.
    ru: Объявляет связку. Затем её действия посылают по одному, каждое за 3 ИН; после последнего
    боец вне положения атаки."""

    steps: Anyone[Annotated[tuple[ComboStep, ...], at_most(MOST_STEPS, at_least=2)]]
    """Its actions, in order.
    ru: Шаги | Действия связки по порядку."""
    target: Anyone[CombatantId | None] = None
    """Who is struck or shot at, where a step does not say.
    ru: Цель | Кого бьют или в кого стреляют, если в шаге это не сказано."""

    def resolve(self, play: Play) -> TurnOutcome:
        steps = tuple(self._checked(play, place) for place in range(len(self.steps)))
        if any(step.action is ComboAction.SHOOT for step in steps):
            require_combo_shots(play[self.actor], steps)
        cite(play, DECLARED_AT_ONCE)
        play.emit(COMBO_BEGAN(count=len(steps)), self.actor, combo=steps)
        return TurnOutcome(cost=0, next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return COMBO_BEGAN.text(name=play[self.actor].name, count=len(self.steps))

    def _checked(self, play: Play, place: int) -> ComboStep:
        step, field = self.steps[place], f"action.steps[{place}]"
        if step.action not in (ComboAction.STRIKE, ComboAction.SHOOT):
            return ComboStep(action=step.action)
        if not (target := step.target or self.target):
            raise Refusal(Code.MISSING_FIELD, _AT_WHOM, field="action.target", accepted=_AN_ID)
        require_foe(COMBO, self.actor, target, f"{field}.target")
        find_zone(play, step.zone, f"{field}.zone")
        require_zone_seen(play, self.actor, target, step.zone, f"{field}.zone")
        return step.but(target=str(target))


@TEMPO.action(
    "simultaneous",
    Text("Declare simultaneous actions", "Совместить действия"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": [{"id": "chris", "name": "Chris", "ip": 12}],
        "action": {"actor": "chris", "actions": ["MOVE", "SEARCH"]},
    },
)
class Simultaneous(Turn):
    """Declare independent actions to take at the same time. Then send them one by one, any move
    first: each takes −3 for every other, and together they cost as much as the longest. No limb
    can serve in two.
    ru: Объявляет совмещённые действия. Затем их посылают по одному: каждое получает −3 за каждое
    другое, а стоят они как самое долгое."""

    actions: Anyone[Annotated[tuple[Deed, ...], at_most(MOST_STEPS, at_least=2)]]
    """Their kinds.
    ru: Действия | Виды совмещаемых действий."""

    def resolve(self, play: Play) -> TurnOutcome:
        if any(self.actions.count(deed) > 1 for deed in (Deed.MOVE, Deed.SEARCH)):
            raise Illegal(SIMULTANEOUS, _NOT_INDEPENDENT, "action.actions", _ONE_OF_EACH)
        together = SimultaneousActions(actions=self.actions, left=self.actions)
        play.emit(COMBINED(count=len(self.actions)), self.actor, simultaneous=together)
        return TurnOutcome(cost=0, next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return COMBINED.text(name=play[self.actor].name, count=len(self.actions))


_AT_WHOM = Text("An attack in a combo needs a target.", "Для атаки в связке нужна цель.")
_AN_ID = Text("a combatant's id, here or in the step", "id участника, здесь или в самом шаге")
_NOT_INDEPENDENT = Text(
    "Two moves, or two searches, are not independent actions.",
    "Два перемещения или два поиска — это не независимые действия.",
)
_ONE_OF_EACH = Text(
    "one move and one search at most", "не больше одного перемещения и одного поиска"
)
