"""The melee attack, and the free attack on someone who moves within reach."""

from dataclasses import replace
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.distance import Meters
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GivenBy, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Location
from tableref.core.record import OfActor, OfTarget, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.blows import (
    ATTACK,
    ATTACKING,
    FREE_ATTACK,
    Blow,
    Duel,
    require_reach,
    swing,
)
from tableref.rulesets.tempo.claims import leaves_the_choice
from tableref.rulesets.tempo.environment import View
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.initiative import (
    STRIKE_COST,
    Turn,
    TurnOutcome,
    out_of_ip,
    pay,
    require_declared,
    whose_turn,
)
from tableref.rulesets.tempo.responses import (
    PARRY,
    WHICH_RESPONSE,
    Response,
    no_response,
    preoccupied,
    respond,
)
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.settings import TORSO
from tableref.rulesets.tempo.state import Combatant, Deed
from tableref.rulesets.tempo.trials import SUCCESS
from tableref.rulesets.tempo.unseen import require_zone_seen
from tableref.rulesets.tempo.weapons import wielding_in_melee
from tableref.rulesets.tempo.wounds import Hit, state_of
from tableref.rulesets.tempo.zones import find_zone, zone_name

IS_A_RESPONSE = TEMPO.assumed(
    "tempo.free-attack-responds",
    Text(
        "A free attack is a blow in response to the move, and gets no response itself",
        "Свободная атака — это удар в ответ на движение, и ответить на неё нельзя",
    ),
)

FREE_ATTACK_COST = 3


@record
class StrikeOutcome(TurnOutcome):
    """What a melee attack did."""

    response: Response
    """What the target did about it."""
    distance: str | None
    """The distance as it was understood, with its unit, if one was given."""
    test_result: OfActor[int]
    """The attacker's test result."""
    hit: bool
    """Whether that reached 15.
    ru: Попадание | Достиг ли РТ 15."""
    landed: bool
    """Whether it also got past any parry.
    ru: Цель поражена | Попал ли удар с учётом парирования."""
    hits: OfTarget[list[Hit]]
    """What the blow did, if it landed."""
    wounds: OfTarget[int]
    """The wounds that it made.
    ru: Раны | Нанесённые раны."""

    odds_over = ("hit", "landed", "wounds")
    public_odds = ("hit",)


class MeleeAttack(View, Action):
    """What any attack in melee declares."""

    actor: OwnCombatant[CombatantId]
    """Who strikes.
    ru: Кто действует | Кто бьёт."""
    target: Anyone[CombatantId]
    """Who is struck.
    ru: Цель | Кого бьют."""
    weapon: Anyone[Id | None] = None
    """The id of the weapon. Without it, the actor's first that is no gun, or else a fist. A blow
    with a gun does a fist's damage.
    ru: Оружие | Id оружия. По умолчанию первое неогнестрельное, иначе кулак. Удар огнестрельным
    оружием ранит как кулак."""
    unarmed: Anyone[Flag] = False
    """Whether to strike with a fist, whatever the actor holds.
    ru: Без оружия | Бить кулаком, что бы ни было в руках."""
    zone: Anyone[Location] = TORSO
    """Where to strike. Anywhere but the torso is a called attack.
    ru: Зона | Куда бить. Всё, кроме корпуса, — объявленная атака."""
    distance: Anyone[Meters | None] = None
    """How far off the target is. Without it, the fighters keep their fighting distance.
    ru: Дистанция | Расстояние до цели. По умолчанию бойцы держат боевую дистанцию."""

    def summary(self, play: Play, outcome: StrikeOutcome) -> Words:
        text = _LANDS if outcome.landed else _PARRIED if outcome.hit else _MISSES
        return text(
            name=play[self.actor].name,
            target=play[self.target].name,
            zone=zone_name(self.zone),
            wounds=outcome.wounds,
            state=state_of(play, self.target),
        )

    def _duel(self, play: Play, *, free: bool) -> Duel:
        require_foe(FREE_ATTACK if free else ATTACKING, self.actor, self.target)
        zone = find_zone(play, self.zone, "action.zone")
        require_zone_seen(play, self.actor, self.target, self.zone)
        held = wielding_in_melee(play, play[self.actor], self.weapon, self.unarmed)
        view = self.view_lines(play.book)
        duel = Duel(play[self.actor], play[self.target], held, zone, view, free)
        require_reach(play, duel, self.distance)
        return replace(duel, meters=self.distance.meters) if self.distance else duel

    def _outcome(self, play: Play, blow: Blow, response: Response, cost: int) -> StrikeOutcome:
        return StrikeOutcome(
            cost=cost,
            next=whose_turn(play.everyone),
            response=response,
            distance=str(self.distance) if self.distance else None,
            test_result=blow.result,
            hit=blow.result >= SUCCESS,
            landed=bool(blow.hits),
            hits=blow.hits,
            wounds=blow.wounds,
        )


_DUELISTS = [
    {
        "id": "chris",
        "name": "Chris",
        "melee": 6,
        "ip": 12,
        "weapons": [{"id": "knife", "sample": "KNIFE"}],
    },
    {
        "id": "guard",
        "name": "Guard",
        "melee": 4,
        "ip": 10,
        "armor": [{"sample": "LIGHT", "zones": ["TORSO"]}],
    },
]


@TEMPO.action(
    "strike",
    Text("Strike", "Удар"),
    timing=Timing.OWN_TURN,
    rolls=[ATTACK, PARRY],
    questions=[WHICH_RESPONSE],
    example={
        "combatants": _DUELISTS,
        "action": {"actor": "chris", "target": "guard", "weapon": "knife"},
    },
)
class Strike(MeleeAttack, Turn):
    """Attack in melee, for 6 IP, or 3 in a combo. The target may respond before the dice fall.
    ru: Атака в ближнем бою за 6 ИН, в связке — за 3. Цель может ответить до броска."""

    deed = Deed.STRIKE

    room_to_step_back: Annotated[Flag, Limit(leaves_the_choice, given_by=GivenBy.MODIFIERS)] = True
    """Whether the target has room to step back.
    ru: Есть куда отступить | У цели есть место для шага назад."""

    def resolve(self, play: Play) -> StrikeOutcome:
        duel = self._duel(play, free=False)
        attacker = duel.attacker
        require_declared(play, attacker, self.target, self.zone)
        response = respond(play, attacker, duel.defender, duel.view, room=self.room_to_step_back)
        blow = swing(play, duel, response)
        cost = self.settle(play, attacker, STRIKE_COST, duel.held.limbs)
        return self._outcome(play, blow, response, cost)


@TEMPO.action(
    "free-attack",
    Text("Free attack", "Свободная атака"),
    timing=Timing.GM_ONLY,
    rolls=[ATTACK],
    example={"combatants": _DUELISTS, "action": {"actor": "chris", "target": "guard"}},
)
class FreeAttack(MeleeAttack):
    """Strike someone who moves onto the weapon or past it, for 3 IP and at success level 1 at
    most. It is a response, so make it before they pay for the move. `move` offers one by itself
    to those in `passing`.
    ru: Удар за 3 ИН по тому, кто движется на оружие или мимо него. Успешность не выше 1."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if barred := preoccupied(play, actor):
            raise Illegal(barred.rule, barred.why, "action.actor")
        if refusal := out_of_ip(actor):
            raise refusal

    def resolve(self, play: Play) -> StrikeOutcome:
        duel = self._duel(play, free=True)
        if barred := no_response(play, duel.defender, duel.attacker):
            raise Illegal(barred.rule, barred.why, "action.actor")
        cite(play, IS_A_RESPONSE)
        pay(play, self.actor, FREE_ATTACK_COST)
        blow = swing(play, duel, Response.NONE)
        return self._outcome(play, blow, Response.NONE, FREE_ATTACK_COST)


_MISSES = Text(
    "{name} strikes at {target} and misses.", "{name} бьёт (цель: {target}) и промахивается."
)
_PARRIED = Text("{name} strikes, but {target} parries.", "{name} бьёт, но {target} парирует.")
_LANDS = Text(
    "{name} strikes the {zone} for {wounds:wound|wounds}; {target} {state}.",
    "{name} попадает ({zone}) и наносит {wounds:рану|раны|ран}; {target} {state}.",
).about("target", "wounds")
