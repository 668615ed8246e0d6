"""Movement, and the free attacks that it invites."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from tableref.core.action import Timing
from tableref.core.distance import Meters
from tableref.core.errors import Illegal, Invalid, one_of
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, at_most
from tableref.core.play import Option
from tableref.core.record import OfActor, Outcome, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.blows import FREE_ATTACK, Duel, swing
from tableref.rulesets.tempo.environment import View
from tableref.rulesets.tempo.exposure import leave_cover, lose_aim, require_foe, reveal
from tableref.rulesets.tempo.initiative import (
    COMBO_COST,
    SHORT_STEPS,
    Turn,
    TurnOutcome,
    pay,
    whose_turn,
)
from tableref.rulesets.tempo.melee import FREE_ATTACK_COST, IS_A_RESPONSE
from tableref.rulesets.tempo.responses import (
    NO_RESPONSE,
    WHICH_RESPONSE,
    Response,
    explain_response,
    no_response,
)
from tableref.rulesets.tempo.ruleset import TEMPO, WITHIN, Play, cite
from tableref.rulesets.tempo.settings import TORSO, Settings
from tableref.rulesets.tempo.state import FAST_PACES, Combatant, Deed, Pace
from tableref.rulesets.tempo.trials import TEST_DICE
from tableref.rulesets.tempo.weapons import wielding_in_melee
from tableref.rulesets.tempo.wounds import Hit, out_of_the_fight, state_of
from tableref.rulesets.tempo.zones import find_zone

MOVEMENT = TEMPO.rule("tempo.movement", Text("Movement", "Перемещение"))
SPRINT = TEMPO.assumed("tempo.sprint", Text("Sprint", "Быстрый бег"), setting="sprint_distance")
CREEP = TEMPO.assumed(
    "tempo.creep", Text("Very slow movement", "Очень медленное перемещение"), setting="creep_cost"
)
JUMP = TEMPO.assumed("tempo.jump", Text("Jump or roll", "Прыжок или перекат"), setting="jump_cost")
WHOLE_IP = TEMPO.assumed(
    "tempo.whole-ip",
    Text(
        "A move's cost is rounded up, and is at least 1 IP",
        "Стоимость перемещения округляется вверх и не бывает меньше 1 ИН",
    ),
)

FREE_BLOW = RollKind("attack", FREE_ATTACK.title, TEST_DICE, shared=True)

MOVED = Fact(
    "moved",
    Text("{name} moves {meters} m ({pace}).", "{name}: {pace}, {meters} м.").in_plain_sight(
        "meters"
    ),
)

FARTHEST = 1000
MOST_COST = 10_000
PACE_RULES = {
    Pace.CREEP: CREEP,
    Pace.WALK: MOVEMENT,
    Pace.RUN: MOVEMENT,
    Pace.SPRINT: SPRINT,
    Pace.JUMP: JUMP,
    Pace.ROLL: JUMP,
}
PACE_WORDS = {
    Pace.STILL: Text("standing still", "на месте"),
    Pace.CREEP: Text("creeping", "очень медленное перемещение"),
    Pace.WALK: Text("combat pace", "боевое перемещение"),
    Pace.RUN: Text("run", "бег"),
    Pace.SPRINT: Text("sprint", "быстрый бег"),
    Pace.JUMP: Text("jump", "прыжок"),
    Pace.ROLL: Text("roll", "перекат"),
}


def meters_per_ip(settings: Settings, pace: Pace) -> Fraction:
    if pace is Pace.CREEP:
        return Fraction(1, settings.creep_cost)
    return Fraction(1 if pace is Pace.WALK else 2)


def least_cost(settings: Settings, pace: Pace) -> int:
    return settings.jump_cost if PACE_RULES[pace] is JUMP else 1


@record
class FreeBlow(Outcome):
    """A free attack on the mover."""

    attacker: str
    """Who made it."""
    test_result: Annotated[int, about("attacker")]
    """Their test result."""
    hits: OfActor[list[Hit]]
    """What the blow did, if it landed."""


@record
class MoveOutcome(TurnOutcome):
    """How a move went."""

    distance: str
    """The distance as it was understood, with its unit."""
    free_attacks: list[FreeBlow]
    """The free attacks that were made on the way."""
    wounds: OfActor[int]
    """The wounds that they made.
    ru: Раны | Нанесённые ими раны."""
    completed: bool
    """Whether the mover got there without dropping out of the fight.
    ru: Завершено | Дошёл ли боец, не выбыв из боя."""

    odds_over = ("completed", "wounds")


@TEMPO.action(
    "move",
    Text("Move", "Перемещение"),
    timing=Timing.OWN_TURN,
    rolls=[FREE_BLOW],
    questions=[WHICH_RESPONSE],
    example={
        "combatants": [
            {"id": "chris", "name": "Chris", "ip": 12},
            {"id": "guard", "name": "Guard", "ip": 10, "weapons": [{"id": "knife", "damage": 3}]},
        ],
        "action": {"actor": "chris", "distance": "8 m", "pace": "RUN", "passing": ["guard"]},
        "answers": [{"key": "response.guard", "option": "FREE_ATTACK"}],
    },
)
class Move(View, Turn):
    """Move: 1 m for each IP at combat pace, 2 m at a run, or a whole round at a sprint. It ends
    cover and, unless it is a creep, hiding.
    ru: Боевое перемещение — 1 м за 1 ИН, бег — 2 м, быстрый бег занимает весь раунд. Укрытие при
    этом теряется."""

    deed = Deed.MOVE

    distance: Anyone[Meters]
    """How far, up to 1000 m. To rise from behind an obstacle, move 0, which takes 1 IP.
    ru: Расстояние | До 1000 м. Чтобы подняться из-за препятствия, укажите 0: это стоит 1 ИН."""
    pace: Anyone[Pace] = Pace.WALK
    """How. It cannot be `STILL`.
    ru: Перемещение | Как двигаться. `STILL` невозможен."""
    toward: Anyone[CombatantId | None] = None
    """Whom the move is straight at. For that shooter, even a runner is a slow target.
    ru: В сторону | На кого боец движется прямо. Для этого стрелка даже бегущий — медленная цель."""
    passing: Anyone[Annotated[tuple[CombatantId, ...], at_most(8)]] = ()
    """The enemies whose weapon the mover comes onto, or passes within fighting distance of. Each
    may respond with a free attack, which `lighting` and `transparency` hinder.
    ru: Мимо | Противники, на чьё оружие или мимо которых на боевой дистанции идёт боец. Каждый
    может ответить свободной атакой, которой мешают `lighting` и `transparency`."""

    def resolve(self, play: Play) -> MoveOutcome:
        mover = play[self.actor]
        cost = self._cost(play, mover)
        if self.toward:
            require_foe(MOVEMENT, self.actor, self.toward, "action.toward")
        attackers = [id for id in dict.fromkeys(self.passing) if self._attacks(play, mover, id)]
        toward = str(self.toward) if self.toward else None
        play.emit(MOVED(**self._blanks()), self.actor, pace=self.pace, toward=toward)
        leave_cover(play, self.actor)
        if self.pace is not Pace.CREEP:
            reveal(play, self.actor)
        if self.pace in FAST_PACES:
            lose_aim(play, self.actor)
        blows = [self._free_attack(play, id) for id in attackers]
        return MoveOutcome(
            cost=self.settle(play, mover, cost),
            next=whose_turn(play.everyone),
            distance=str(self.distance),
            free_attacks=blows,
            wounds=sum(hit.wounds for blow in blows for hit in blow.hits),
            completed=not out_of_the_fight(play, play[self.actor]),
        )

    def summary(self, play: Play, outcome: MoveOutcome) -> Words:
        name = play[self.actor].name
        if outcome.wounds:
            return _CUT(name=name, wounds=outcome.wounds, state=state_of(play, self.actor))
        return MOVED.text(name=name, **self._blanks())

    def _blanks(self) -> dict[str, object]:
        return {"meters": self.distance.meters, "pace": PACE_WORDS[self.pace]}

    def _cost(self, play: Play, mover: Combatant) -> int:
        if self.pace is Pace.STILL:
            raise Invalid(_NO_PACE, "action.pace", one_of(list(PACE_RULES)))
        if self.pace is Pace.SPRINT:
            return self._sprint_cost(play, mover)
        speed = meters_per_ip(play.settings, self.pace)
        if self.distance.meters > (farthest := min(Fraction(FARTHEST), MOST_COST * speed)):
            raise Invalid(_TOO_FAR, "action.distance", WITHIN(meters=farthest))
        if mover.combo and self.distance.meters > COMBO_COST * speed:
            raise Illegal(
                SHORT_STEPS, _LONG_STEP, "action.distance", WITHIN(meters=COMBO_COST * speed)
            )
        cost = max(least_cost(play.settings, self.pace), ceil(self.distance.meters / speed))
        play.note(PACE_RULES[self.pace], _TAKES, cost=cost, **self._blanks())
        if PACE_RULES[self.pace] is MOVEMENT and cost * speed != self.distance.meters:
            cite(play, WHOLE_IP)
        return cost

    def _sprint_cost(self, play: Play, mover: Combatant) -> int:
        if mover.ip_spent or mover.combo or mover.simultaneous:
            raise Illegal(SPRINT, WHOLE_ROUND, "action.pace", _RUN_INSTEAD)
        farthest = play.settings.sprint_distance.meters
        if self.distance.meters > farthest:
            raise Illegal(SPRINT, _TOO_FAR, "action.distance", WITHIN(meters=farthest))
        play.note(SPRINT, _SPRINTS, meters=farthest)
        return mover.ip or 0

    def _attacks(self, play: Play, mover: Combatant, id: str) -> bool:
        require_foe(FREE_ATTACK, self.actor, id, "action.passing")
        barred = no_response(play, mover, play[id])
        options = [
            Option("FREE_ATTACK", _FREE_ATTACK, True, lasting=True, barred=barred),
            Option(Response.NONE, NO_RESPONSE, False),
        ]
        attacks = play.ask(WHICH_RESPONSE, id, options)
        explain_response(play, play[id], barred, made=attacks)
        return attacks

    def _free_attack(self, play: Play, id: str) -> FreeBlow:
        cite(play, IS_A_RESPONSE)
        pay(play, id, FREE_ATTACK_COST)
        held = wielding_in_melee(play, play[id], None, unarmed=False)
        torso, view = find_zone(play, TORSO, "action"), self.view_lines(play.book)
        duel = Duel(play[id], play[self.actor], held, torso, view, free=True)
        blow = swing(play, duel, Response.NONE, FREE_BLOW)
        return FreeBlow(attacker=id, test_result=blow.result, hits=blow.hits)


_FREE_ATTACK = Text("Free attack (3 IP)", "Свободная атака (3 ИН)")
_NO_PACE = Text("Standing still is no move.", "Стоя на месте, переместиться нельзя.")
_TOO_FAR = Text("That is too far for one move.", "Для одного перемещения это слишком далеко.")
_LONG_STEP = Text(
    "That is too far for one action of a combo.", "Для одного действия связки это слишком далеко."
)
_TAKES = Text(
    "{meters} m ({pace}) takes {cost} IP.", "{meters} м ({pace}): {cost} ИН."
).in_plain_sight("meters", "cost")
WHOLE_ROUND = Text(
    "A sprint takes a whole round, with nothing else in it.",
    "Быстрый бег занимает весь раунд, без других действий.",
)
_SPRINTS = Text(
    "A sprint takes the whole round, and covers up to {meters} m.",
    "Быстрый бег занимает весь раунд и покрывает до {meters} м.",
)
_CUT = Text(
    "{name} takes {wounds:wound|wounds} on the move, and {state}.",
    "{name} получает на ходу {wounds:рану|раны|ран} и {state}.",
).about("name", "wounds")
_RUN_INSTEAD = Text(
    "`RUN`, or a sprint at the start of the next round",
    "бег (`RUN`) либо быстрый бег с начала следующего раунда",
)
