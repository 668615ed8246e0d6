"""Starting a round, passing, and ending the fight."""

from functools import partial
from typing import Annotated, NamedTuple

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.keys import RollKind
from tableref.core.model import Whole
from tableref.core.moments import happen
from tableref.core.record import Outcome, Public, about, record
from tableref.core.tally import NamedModifier
from tableref.core.text import Text, Words
from tableref.core.timers import Moment
from tableref.rulesets.tempo.ambush import AMBUSH, NO_DEBT, Ambush, Awareness, Ids, Sprung
from tableref.rulesets.tempo.initiative import (
    DEBT,
    HAVING_IP,
    TURN_ORDER,
    Turn,
    TurnOutcome,
    leaving_combo,
    out_of_ip,
    pass_time,
    require_turn,
    whose_turn,
)
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.state import MOST_IP, Combatant, Pace, Stance
from tableref.rulesets.tempo.stepwise import accumulate
from tableref.rulesets.tempo.wounds import out_of_the_fight, update_condition

INITIATIVE_DICE = TEMPO.assumed(
    "tempo.initiative-dice",
    Text("The dice of initiative", "Кубики инициативы"),
    setting="initiative_dice",
)
INITIATIVE_BASE = TEMPO.assumed(
    "tempo.initiative-base", Text("IP a round", "ИН на раунд"), setting="initiative_base"
)
TIEBREAK_DICE = TEMPO.assumed(
    "tempo.tiebreak",
    Text("The order of those with equal IP", "Очерёдность при равной ИН"),
    setting="tiebreak_dice",
)
LEFTOVERS = TEMPO.assumed(
    "tempo.leftover-ip", Text("Unspent IP are lost", "Неизрасходованная ИН сгорает")
)

INITIATIVE = RollKind("initiative", Text("Initiative", "Инициатива"), INITIATIVE_DICE, shared=True)
TIEBREAK = RollKind("tiebreak", Text("Tiebreak", "Жребий"), TIEBREAK_DICE, shared=True)

ROUND_BEGAN = Fact(
    "round-started",
    Text(
        "{name} starts round {round} with {ip} IP.", "{name} начинает раунд {round} с {ip} ИН."
    ).in_plain_sight("round"),
)
SAT_OUT = Fact("sat-out", Text("{name} sits the round out.", "{name} пропускает раунд."))
GAVE_UP = Fact(
    "simultaneous-actions-dropped",
    Text(
        "{name} gives up the remaining simultaneous actions.",
        "{name} отказывается от оставшихся совмещённых действий.",
    ),
)
LEFT_THE_FIGHT = Fact("fight-ended", Text("{name} stands down.", "{name} выходит из боя."))

IP_A_ROUND = NamedModifier(INITIATIVE_BASE, shows_zero=True)
IP_OWED = NamedModifier(DEBT)
IP_LOST = NamedModifier(AMBUSH)


@record
class Place(Outcome):
    """One fighter's place in a round."""

    id: str
    """Who."""
    ip: Annotated[int, about("id")]
    """Their IP, after any debt and ambush."""


@record
class StartRoundOutcome(Outcome):
    """How a round begins."""

    round: Public[int]
    """Its number, from 1."""
    order: list[Place]
    """Those who are still fighting, the one with the most IP first."""
    leader: str | None
    """The id of whoever has more IP than anyone else. Null if the tiebreak has to decide.
    ru: Первым действует | Id того, у кого ИН больше всех. Пусто, если решает жребий."""
    next: str | None
    """The id of whoever acts first. Null if nobody has any IP."""
    awareness: Awareness | None
    """What the victims of the ambush knew, if there is one."""

    odds_over = ("leader",)


class _Lead(NamedTuple):
    ip: int
    leader: str | None


@TEMPO.action(
    "start-round",
    Text("Start a round", "Начать раунд"),
    timing=Timing.GM_ONLY,
    rolls=[INITIATIVE, TIEBREAK],
    example={
        "combatants": [
            {"id": "chris", "name": "Chris", "initiativeBonus": 2},
            {"id": "guard", "name": "Guard"},
        ],
        "action": {"ambush": {"attackers": ["guard"], "awareness": "RIGHT_SECTOR"}},
    },
)
class StartRound(Action):
    """Roll everyone's IP for a new round. Debts are paid out of them, and leftovers are lost.
    ru: Броски ИН на новый раунд. Долги вычитаются, остатки пропадают."""

    fighters: Ids | None = None
    """Who takes part. Without it, every combatant.
    ru: Бойцы | Кто участвует. По умолчанию все."""
    ambush: Ambush | None = None
    """An ambush, if this is its victims' first round.
    ru: Засада | Засада, если для её жертв это первый раунд."""

    def resolve(self, play: Play) -> StartRoundOutcome:
        ids = _named(play, self.fighters)
        if not ids:
            raise Illegal(HAVING_IP, _NOBODY, "combatants")
        sprung = self.ambush.spring(play, ids) if self.ambush else Sprung()
        number = min(MOST_IP, 1 + max(play[id].round for id in ids))
        able = [id for id in ids if not out_of_the_fight(play, play[id])]
        if any((play[id].ip or 0) > 0 for id in able):
            cite(play, LEFTOVERS)
        for id in ids:
            _end_round(play, id, sat_out=id not in able)
            if id not in able:
                update_condition(play, id)
                play.emit(SAT_OUT, id, round=number, ip=0, ip_spent=0)
        roll = partial(_roll_initiative, number, sprung)
        lead = accumulate(play, able, roll, _Lead(-MOST_IP - 1, None))
        cite(play, TURN_ORDER)
        ranked = sorted((play[id] for id in able), key=lambda f: (-(f.ip or 0), -f.tiebreak))
        return StartRoundOutcome(
            round=number,
            order=[Place(id=fighter.id, ip=fighter.ip or 0) for fighter in ranked],
            leader=lead.leader,
            next=whose_turn(play.everyone),
            awareness=sprung.awareness,
        )

    def summary(self, play: Play, outcome: StartRoundOutcome) -> Words:
        if outcome.next is None:
            return _IDLE_ROUND(round=outcome.round)
        return _ROUND(round=outcome.round, name=play[outcome.next].name)


def _end_round(play: Play, id: str, *, sat_out: bool) -> None:
    """The time of any IP that were not spent passes all the same."""
    fighter = play[id]
    if fighter.ip is not None:
        left = play.settings.initiative_base - fighter.ip_spent if sat_out else fighter.ip
        happen(play, id, Moment.TURN_ENDS)
        pass_time(play, id, fighter.ip_spent, max(0, left))


def _roll_initiative(number: int, sprung: Sprung, play: Play, lead: _Lead, id: str) -> _Lead:
    fighter = play[id]
    lost = sprung.ip_lost if id in sprung.victims else 0
    lines = [
        *IP_A_ROUND.lines(play.book, fighter, play.settings.initiative_base),
        *IP_OWED.lines(play.book, fighter, min(0, fighter.ip or 0)),
        *IP_LOST.lines(play.book, fighter, -lost),
    ]
    score = play.tally(INITIATIVE, id, fighter.initiative_bonus, _BONUS, lines)
    total = play.roll(score, play.settings.initiative_dice)
    if lost and total < 0:
        cite(play, NO_DEBT)
    ip = max(-MOST_IP, min(MOST_IP, max(total, min(0, total + lost))))
    play.afterwards(_begin, play, id, number, ip, id in sprung.with_vantage)
    if ip == lead.ip:
        return _Lead(ip, None)
    return _Lead(ip, id) if ip > lead.ip else lead


def _begin(play: Play, id: str, number: int, ip: int, vantage: bool) -> None:
    pace = play[id].pace
    play.emit(
        ROUND_BEGAN(round=number, ip=ip),
        id,
        round=number,
        ip=ip,
        ip_spent=0,
        tiebreak=play.roll(play.tally(TIEBREAK, id), play.settings.tiebreak_dice),
        vantage=vantage,
        simultaneous=None,
        pace=Pace.RUN if pace is Pace.SPRINT else pace,
    )
    happen(play, id, Moment.TURN_BEGINS)


@TEMPO.action(
    "pass",
    Text("Pass", "Пас"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": [{"id": "chris", "name": "Chris", "ip": 13}, {"id": "guard", "ip": 11}],
        "action": {"actor": "chris", "ip": 3},
    },
)
class Pass(Turn):
    """Wait for some IP, or give up the rest of the round. Any simultaneous actions that are still
    unresolved are given up too.
    ru: Пропустить несколько ИН или весь остаток раунда."""

    ip: Anyone[Annotated[int, Whole(1, MOST_IP)] | None] = None
    """How many IP to wait. Without it, all that are left. Waiting makes no debt.
    ru: ИН | Сколько ИН ждать. По умолчанию все оставшиеся. Ожидание не создаёт долга."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        # One who was sent in with too many wounds may be due to act, and must be able to pass.
        if actor.combo and not out_of_the_fight(play, actor):
            raise leaving_combo(play, actor)
        if not actor.simultaneous and (refusal := out_of_ip(actor)):
            raise refusal
        require_turn(play, actor)

    def resolve(self, play: Play) -> TurnOutcome:
        update_condition(play, self.actor)
        play.emit(GAVE_UP, self.actor, simultaneous=None)
        fighter = play[self.actor]
        left = (self.ip or 0) if fighter.ip is None else max(0, fighter.ip)
        cost = self.settle(play, fighter, min(left, self.ip or left))
        return TurnOutcome(cost=cost, next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return _WAITS(name=play[self.actor].name, cost=outcome.cost)


@record
class EndCombatOutcome(Outcome):
    """How a fight ended."""

    rounds: Public[int]
    """How many rounds it took.
    ru: Раунды | Сколько раундов занял бой."""

    odds_over = ("rounds",)


@TEMPO.action(
    "end-combat",
    Text("End the fight", "Закончить бой"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": [{"id": "chris", "name": "Chris", "round": 2, "ip": -2, "recoil": 6}],
        "action": {},
    },
)
class EndCombat(Action):
    """Stop counting IP, and clear all that lasts only within a fight. Wounds, ammunition and
    hiding stay as they are.
    ru: Прекращает счёт ИН и сбрасывает всё, что длится только в бою. Раны, патроны и маскировка
    остаются."""

    fighters: Ids | None = None
    """Who leaves the fight. Without it, every combatant.
    ru: Бойцы | Кто выходит из боя. По умолчанию все участники."""

    def resolve(self, play: Play) -> EndCombatOutcome:
        ids = _named(play, self.fighters)
        rounds = max((play[id].round for id in ids), default=0)
        for id in ids:
            play.emit(LEFT_THE_FIGHT, id, **_AT_REST)
        return EndCombatOutcome(rounds=rounds)

    def summary(self, play: Play, outcome: EndCombatOutcome) -> Words:
        return _OVER(rounds=outcome.rounds)


def _named(play: Play, ids: tuple[str, ...] | None) -> list[str]:
    """In the order of the combatants, which decides what the tiebreak does not."""
    return [fighter.id for fighter in play.everyone if ids is None or fighter.id in ids]


_AT_REST = {
    **dict.fromkeys(("ip", "tactic", "simultaneous", "toward", "last_target")),
    **dict.fromkeys(("round", "ip_spent", "tiebreak", "aim", "lead", "recoil"), 0),
    **dict.fromkeys(("vantage", "in_cover", "concentrating"), False),
    "stance": Stance.NORMAL,
    "pace": Pace.STILL,
    "combo": (),
}
_BONUS = Text("Initiative bonus", "Бонус инициативы")
_NOBODY = Text("A round needs at least one fighter.", "Для раунда нужен хотя бы один боец.")
_ROUND = Text(
    "Round {round}: {name} acts first.", "Раунд {round}: начинает {name}."
).in_plain_sight("round")
_IDLE_ROUND = Text(
    "Round {round}: nobody can act.", "Раунд {round}: действовать некому."
).in_plain_sight("round")
_WAITS = Text("{name} waits for {cost} IP.", "{name} выжидает {cost} ИН.").in_plain_sight("cost")
_OVER = Text(
    "The fight is over after {rounds:round|rounds}.",
    "Бой окончен: он занял {rounds:раунд|раунда|раундов}.",
).in_plain_sight("rounds")
