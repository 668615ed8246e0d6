"""Every number and flag that a player may give, pushed to its ends in its action's example."""

from copy import deepcopy
from functools import cache
from types import SimpleNamespace

import pytest

from tableref.core.action import Timing, references
from tableref.core.distance import Meters, Yards
from tableref.core.errors import Refusal
from tableref.core.given_by import GivenBy, GivenByMark, given_by
from tableref.core.model import Model, Whole, camel
from tableref.core.reading import read
from tableref.core.referee import Case
from tableref.encounters.access import Viewer
from tableref.encounters.permits import require_may_declare
from tableref.encounters.requests import declaration_of
from tableref.rulesets import RULESETS
from tableref.rulesets.gurps.state.turn import Place
from tests.encounters.test_given_by import within

MOST_GAIN = 10
"""As much as the rules give for any one circumstance, such as plain sight."""
DEFENSES = ("defense", "parry")

BARE_ROLLS = {"hear"}
"""Like a `check` at a level of one's own, these decide nothing about anyone."""

READ_BY_EYE = {
    # Places on the map, which are at best no penalty or a direct hit.
    *("Bystander.distance", "ChaseAttack.distance", "Contest.distance", "Move.evade_at"),
    *("Exposure.aside", "Exposure.direction"),
    "Feat.percent",  # Only ever a penalty.
    "SpellChoices.radius",  # Each yard is paid for.
    "Noise.base_distance",  # Of a bare roll.
}
"""Numbers that the rules refuse in every example, as they need some other field or state. Before
you add one, see that a rule or a `Limit` bounds what it gives."""

KINDS = [
    kind
    for ruleset in RULESETS.values()
    for kind in ruleset.actions.values()
    if kind.timing is not Timing.GM_ONLY
]


def ends_of(field):
    parts = [*within(field.annotation), *field.metadata]
    if whole := next((part for part in parts if isinstance(part, Whole)), None):
        return [whole.low, min(whole.low + 1, whole.high), min(100, whole.high), whole.high]
    if Yards in parts or Meters in parts:
        return [0, 1, 1000]
    return [True, False] if bool in parts else [0.01, 1, 1000] if float in parts else []


def least(model, foe):
    """An object with only what it cannot do without."""
    named = {"target": foe, "id": foe, "skill": "DX", "wipeout": "CLOSE_CALL", "distance": 2}
    return {
        camel(name): named.get(name) or next(iter(ends_of(field)), None)
        for name, field in model.model_fields.items()
        if field.is_required()
    }


def variants(model, given, foe):
    """Each open number or flag, with the object as it is at each of its ends."""
    for name, field in model.model_fields.items():
        owner = next(one for one in model.__mro__ if name in vars(one).get("__annotations__", ()))
        key, parts = camel(name), list(within(field.annotation))
        inner = [one for one in parts if isinstance(one, type) and issubclass(one, Model)]
        if not inner and given_by(name, field) in (GivenBy.ANYONE, GivenBy.MODIFIERS_IF_A_GAIN):
            for end in ends_of(field):
                yield f"{owner.__name__}.{name}", end, given | {key: end}
        for kind in inner:
            many = any(getattr(part, "__origin__", None) is tuple for part in parts)
            held = given.get(key) or ([least(kind, foe)] if many else least(kind, foe))
            for path, end, one in variants(kind, held[0] if many else held, foe):
                yield path, end, given | {key: [one, *held[1:]] if many else one}


class Trial:
    """An action's example, as the player of its actor would declare it."""

    def __init__(self, kind):
        self.kind, self.example = kind, deepcopy(dict(kind.example))
        request = read(kind.request, self.example)
        self.actor = vars(request.action).get("actor") or "nobody"
        others = [id for id, _ in references(request.action, "") if id != self.actor]
        self.foe = next(iter(others or [w.id for w in request.combatants[1:]]), self.actor)
        leave = {"mayGiveDice": False, "mayGiveModifiers": False}
        self.viewer = Viewer({"combatants": [self.actor], **leave})
        self.state = SimpleNamespace(
            combatants=request.combatants,
            members={self.actor: None} | {who.id: who for who in request.combatants},
            book=kind.ruleset.rulebook(request.rules),
            turn=None,
            hidden=(),
        )
        self.action = dict(self.example["action"])
        while isinstance(refusal := self.played(self.action, "0"), Refusal):
            if self.action.pop((refusal.field or "").removeprefix("action."), None) is None:
                break
        self.seed = next((s for s in "0123456789" if defends(self.played(self.action, s))), "0")
        self.plain = self.played(self.action, self.seed)

    def played(self, action, seed):
        try:
            declaration = read(declaration_of(self.kind), {"action": action})
            require_may_declare(self.state, self.viewer, self.kind, declaration)
            case = Case.of(self.kind, declaration, self.state.combatants, self.state.book)
            return case.play(seed)
        except Refusal as refusal:
            return refusal

    def gains(self, ruling):
        """What is out of bounds in a ruling, beside the plain one."""
        before = {roll.key.stem: roll for roll in getattr(self.plain, "rolls", ())}
        for roll in ruling.rolls:
            if was := before.get(roll.key.stem):
                theirs = roll.score.who not in (None, self.actor)
                gain = (roll.score.total - was.score.total) * (-1 if theirs else 1)
                if gain > MOST_GAIN or len(roll.faces) > 2 * len(was.faces):
                    yield f"{roll.key.name} {gain:+}, {len(roll.faces)} dice"
        outcome = ruling.outcome
        critical = getattr(outcome, "attack", None) == "CRITICAL_SUCCESS"
        if getattr(outcome, "hit", False) and not critical and not defends(ruling):
            yield from ["no defense"] * defends(self.plain)


def defends(ruling):
    return any(roll.key.name in DEFENSES for roll in getattr(ruling, "rolls", ()))


def sweep(kind):
    """The numbers that were tried, those that got a ruling, and all that gained too much."""
    trial, tried, ruled, faults = Trial(kind), set(), set(), []
    for name, end, action in variants(kind.action, trial.action, trial.foe):
        ruling = trial.played(action, trial.seed)
        tried |= set() if isinstance(end, bool) else {name}
        if not isinstance(ruling, Refusal):
            ruled.add(name)
            faults += [f"{name} = {end}: {gain}" for gain in trial.gains(ruling)]
        elif ruling.code.name == "FORBIDDEN" and ruling.field.endswith(camel(name.split(".")[1])):
            ruled.add(name)
    return tried, ruled, faults


swept = cache(sweep)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.ruleset.id}-{kind.id}")
def test_no_open_field_gives_much_or_takes_a_defense_away(kind):
    """Mark the field with a `Limit`, or as `GmBonus` or `GmOnly`."""
    assert kind.id in BARE_ROLLS or swept(kind)[2] == []


def test_every_open_number_was_ruled_on_or_has_been_read():
    tried, ruled = (set().union(*(swept(kind)[part] for kind in KINDS)) for part in (0, 1))
    assert sorted(tried - ruled - READ_BY_EYE) == []


@pytest.mark.parametrize(
    ("ruleset", "id", "name", "fault"),
    [
        ("tempo", "shoot", "apparent_scale", "Sighting.apparent_scale = 100: attack +300, 3 dice"),
        ("gurps", "shoot", "unaware", "Circumstances.unaware = True: no defense"),
    ],
)
def test_a_field_that_is_left_open_is_noticed(monkeypatch, ruleset, id, name, fault):
    kind = RULESETS[ruleset].actions[id]
    monkeypatch.setattr(kind.action.model_fields[name], "metadata", [GivenByMark(GivenBy.ANYONE)])
    assert fault in sweep(kind)[2]


MANY_TIMES = 12
WITHIN_A_TURN = [kind for kind in KINDS if kind.id != "end-turn"]


@pytest.mark.parametrize("kind", WITHIN_A_TURN, ids=lambda kind: f"{kind.ruleset.id}-{kind.id}")
def test_in_one_turn_an_action_runs_out_or_stops_changing_anything(kind):
    trial = Trial(kind)
    state = trial.state
    state.combatants = [
        who.but(ip=10, round=1)
        if kind.ruleset.id == "tempo"
        else who.but(place=Place(rank=rank, round=1, acting=who.id == trial.actor))
        for rank, who in enumerate(sorted(state.combatants, key=lambda w: w.id != trial.actor), 1)
    ]
    changed = []
    for count in range(MANY_TIMES):
        state.turn = kind.ruleset.whose_turn(state.combatants)
        ruling = trial.played(trial.action, str(count))
        if isinstance(ruling, Refusal):
            return
        state.combatants = ruling.combatants
        changed.append(bool(ruling.changes))
    assert not any(changed[2:])
