"""The end of a chase round: the Quick Contest of Chase Rolls, and the new range."""

from tableref.core.action import Action, Timing
from tableref.core.events import Fact
from tableref.core.keys import Question, RollKind
from tableref.core.model import CombatantId
from tableref.core.play import Option
from tableref.core.record import Outcome, Public, Secret, record
from tableref.core.tally import NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.complementary import COMPLEMENTARY
from tableref.rulesets.gurps.basics.contests import Winner, quick_contest
from tableref.rulesets.gurps.basics.named_skills import STEALTH, best_use, ways_to_use
from tableref.rulesets.gurps.basics.skills import skill_at
from tableref.rulesets.gurps.basics.speed_range import RANGES, range_penalty
from tableref.rulesets.gurps.chase.bands import BANDS, shifting_margins
from tableref.rulesets.gurps.chase.declare import STUNT, ChaseMove, Wipeout, declared, wiped_out
from tableref.rulesets.gurps.chase.examples import foot_chase
from tableref.rulesets.gurps.chase.maneuvers import maneuver_lines
from tableref.rulesets.gurps.chase.sides import (
    CHASES,
    HURT_IN_A_CHASE,
    find_chase,
    is_floored,
    is_hampered,
    keep,
    party,
    standing,
    ways_to_travel,
    with_casualties,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.senses.noticing import noticing_lines
from tableref.rulesets.gurps.state.chase import (
    MOST_CHASE_ROUNDS,
    ChaseEnding,
    ChaseManeuver,
    ChasePlan,
    ChaseRole,
    ChaseSide,
    ChaseState,
    RangeBand,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.turn import Guard, Maneuver
from tableref.rulesets.gurps.turns.move_allowance import speed_multiple, weary_move
from tableref.rulesets.gurps.turns.recovery import RECOVERY, recover
from tableref.rulesets.gurps.turns.upkeep import GUARD_RESTORED, SHOCK_PASSED

CHASE_ROLL = RollKind("chase", Text("Chase Roll", "Бросок погони"), CHASES, under=True, shared=True)
WHICH_RANGE = Question("range", Text("which range?", "какая дистанция?"), shared=False)

_RALLIES = Fact("chase-rally", Text("{name} tries to rally.", "{name} пытается прийти в себя."))
_RALLIED = Fact("chase-rally-over", Text("{name}'s round ends.", "{name} заканчивает раунд."))
_GETS_UP = Fact("chase-got-up", Text("{name} gets up and runs on.", "{name} встаёт и бежит."))

_WINNERS = {Winner.ACTOR: ChaseRole.QUARRY, Winner.OPPONENT: ChaseRole.PURSUER, Winner.TIE: None}

OWN_SPEED = GURPS.assumed(
    "gurps.chase-top-speed", Text("Top speed in a chase", "Предельная скорость в погоне")
)

SPEED_BONUS = NamedModifier(CHASES)
TOP_SPEED = NamedModifier(OWN_SPEED)


@record
class ChaseRoundOutcome(Outcome):
    """Where a chase stands after a round."""

    round: Public[int]
    """How many rounds have been played."""
    winner: ChaseRole | None
    """Who won the contest. Nobody did if it was a tie, or if the chase ended before it."""
    margin: int
    """The margin of victory."""
    shift: Public[int]
    """By how many bands the range grew, or below 0 shrank.
    ru: Сдвиг | На сколько делений дистанция выросла, а при минусе — сократилась."""
    band: RangeBand
    """How far apart the two sides are. After an escape, the last band.
    ru: Дистанция | Расстояние между сторонами. После побега — последняя дистанция."""
    ending: ChaseEnding | None
    """How the chase ended, if it has.
    ru: Исход | Чем кончилась погоня, если она кончилась."""
    escaped: bool
    """Whether the quarry got beyond Extreme range.
    ru: Побег удался | Ушёл ли преследуемый дальше предельной дистанции."""
    chase: Secret[ChaseState]
    """The whole chase, as it stands in the pursuer's `chase`."""

    odds_over = ("shift", "band", "ending", "escaped")


@GURPS.action(
    "chase-round",
    Text("Play a chase round", "Раунд погони"),
    timing=Timing.GM_ONLY,
    rolls=[COMPLEMENTARY, STUNT, CHASE_ROLL, RECOVERY],
    questions=[WHICH_RANGE],
    example=foot_chase(
        {"quarryMove": {"maneuver": "STUNT", "stunt": {"penalty": 2, "wipeout": "CLOSE_CALL"}}}
    ),
)
class ChaseRound(Action):
    """Finish a round of a chase with a Quick Contest of Chase Rolls, whose winner may shift the
    range. A side that has declared nothing takes Move, or Emergency Action if it must.
    ru: Конец раунда погони: быстрое состязание, победитель которого может изменить дистанцию."""

    pursuer: CombatantId | None = None
    """The pursuer's runner. Needed only if several chases are on.
    ru: Преследующий | Тот, кто преследует. Нужен, только если погонь несколько."""
    quarry_move: ChaseMove | None = None
    """The quarry's maneuver, if `chase-maneuver` has not declared it.
    ru: Манёвр преследуемого | Манёвр преследуемого, если он не объявлен через `chase-maneuver`."""
    pursuer_move: ChaseMove | None = None
    """The same for the pursuer.
    ru: Манёвр преследующего | То же для преследующего."""
    quarry_wipeout: Wipeout | None = None
    """A wipeout that the GM rules the quarry has suffered, as from a Force, a Ram or a hazard.
    ru: Авария преследуемого | Авария преследуемого по решению ведущего: из-за оттеснения, тарана
    или препятствия."""
    pursuer_wipeout: Wipeout | None = None
    """The same for the pursuer.
    ru: Авария преследующего | То же для преследующего."""

    def resolve(self, play: Play) -> ChaseRoundOutcome:
        holder, chase = find_chase(play, self.pursuer, lambda chase: True)
        chase = self._with_plans(play, with_casualties(play, chase))
        winner, margin, shift = None, 0, 0
        if not chase.ending:
            scores = [_chase_roll(play, chase, role) for role in ChaseRole]
            won = play.until(lambda play: quick_contest(play, *scores))
            winner, margin = _WINNERS[won.winner], won.margin
            shift = _shift(play, chase, winner, margin) if winner else 0
            chase = _shifted(chase, shift)
        for role in ChaseRole:
            for id in party(play, chase.side(role)):
                if id in play:
                    _catch_breath(play, id)
            if not chase.ending:
                play.afterwards(_rally, play, chase.side(role))
        chase = chase.but(
            quarry=_for_the_next_round(chase.quarry),
            pursuer=_for_the_next_round(chase.pursuer),
            round=min(MOST_CHASE_ROUNDS, chase.round + 1),
            attackers=(),
        )
        keep(play, holder, chase)
        return ChaseRoundOutcome(
            round=chase.round,
            winner=winner,
            margin=margin,
            shift=shift,
            band=chase.band,
            ending=chase.ending,
            escaped=chase.ending is ChaseEnding.ESCAPED,
            chase=chase,
        )

    def summary(self, play: Play, outcome: ChaseRoundOutcome) -> Words:
        return standing(play, outcome.chase)

    def _with_plans(self, play: Play, chase: ChaseState) -> ChaseState:
        for role, move in zip(ChaseRole, (self.quarry_move, self.pursuer_move), strict=True):
            side = chase.side(role)
            if not chase.ending and (move or not side.plan):
                shaken = side.close_call or is_hampered(play, side)
                usual = ChaseManeuver.EMERGENCY_ACTION if shaken else ChaseManeuver.MOVE
                move = move or ChaseMove(maneuver=usual)
                chase = declared(play, chase, role, move, f"action.{role.lower()}Move")
        for role, wipeout in zip(
            ChaseRole, (self.quarry_wipeout, self.pursuer_wipeout), strict=True
        ):
            plan, runner = chase.side(role).plan, play[chase.side(role).runner]
            if chase.ending or not plan:
                continue
            hampered = is_hampered(play, chase.side(role))
            if hampered and plan.maneuver is not ChaseManeuver.EMERGENCY_ACTION:
                play.note(HURT_IN_A_CHASE, _STUNNED_SINCE, runner.id)
                lost = ChasePlan(
                    maneuver=ChaseManeuver.EMERGENCY_ACTION, close_call=plan.close_call
                )
                chase = chase.with_side(role, plan=lost)
            if wipeout:
                chase = wiped_out(play, chase, role, wipeout)
        return chase


def _chase_roll(play: Play, chase: ChaseState, role: ChaseRole) -> Score:
    side = chase.side(role)
    runner, plan = play[side.runner], side.plan or ChasePlan(maneuver=ChaseManeuver.MOVE)
    lines = maneuver_lines(play.book, runner, plan, chase.band)
    if plan.maneuver is ChaseManeuver.HIDE:
        lines += noticing_lines(play, runner, skill_at("Stealth", 0))
        return best_use(play, CHASE_ROLL, runner, ways_to_use(play.book, runner, STEALTH), lines)
    lines = SPEED_BONUS.lines(play.book, runner, side.speed_bonus, _SPEED) + lines
    if not side.vehicle and not side.speed_bonus:
        steps = _steps_faster(play.book, runner)
        lines += TOP_SPEED.lines(play.book, runner, steps, rule=RANGES.rule_in(play.book))
    return best_use(play, CHASE_ROLL, runner, ways_to_travel(play, runner.id, side), lines)


def _steps_faster(book: Rulebook, who: Combatant) -> int:
    """By how many rows of the Speed/Range Table top speed passes Basic Move."""
    top = weary_move(who) * speed_multiple(who)
    if top == who.basic_move:
        return 0
    return range_penalty(who.basic_move or int(who.basic_speed), book) - range_penalty(top, book)


def _shift(play: Play, chase: ChaseState, winner: ChaseRole, margin: int) -> int:
    """The winner may shift either way, and unless asked goes as far as suits their side."""
    ruling = shifting_margins.ruling(play.book, chase.quarry.vehicle is None)
    most, runner = ruling.value.bands(margin), chase.side(winner).runner
    play.note(ruling.rule, _MAY_SHIFT if most else _NO_SHIFT, runner, margin=margin, bands=most)
    bands, options = list(RangeBand), []
    for shift in range(-most, most + 1):
        place = bands.index(chase.band) + shift
        if 0 <= place < len(bands):
            options.append(Option(bands[place].name, BANDS[bands[place]].title, shift))
        elif place == len(bands) and winner is ChaseRole.QUARRY:
            options.append(Option("ESCAPE", _ESCAPE, shift))
    return play.ask(WHICH_RANGE, runner, options[:: -1 if winner is ChaseRole.QUARRY else 1])


def _shifted(chase: ChaseState, shift: int) -> ChaseState:
    bands = list(RangeBand)
    place = bands.index(chase.band) + shift
    if place >= len(bands):
        return chase.but(band=bands[-1], ending=ChaseEnding.ESCAPED)
    return chase.but(band=bands[place])


def _catch_breath(play: Play, id: str) -> None:
    """A round outlasts a turn, so shock and the defenses used are behind everyone."""
    play.emit(SHOCK_PASSED, id, shock=0, turn=play[id].turn.but(shock=0, shock_hp=None))
    play.emit(GUARD_RESTORED, id, guard=Guard())


def _rally(play: Play, side: ChaseSide) -> None:
    """The stunned have lost a turn, so they roll to recover. A runner with a clear head gets up."""
    for id in party(play, side):
        if id in play and play[id].stunned and not play[id].helpless:
            maneuver = play[id].maneuver
            play.emit(_RALLIES, id, maneuver=Maneuver.DO_NOTHING)
            recover(play, id)
            # The next round is a new turn, so no penalty outlasts the stun.
            play.emit(_RALLIED, id, maneuver=maneuver, guard=Guard())
    if is_floored(play, side) and not play[side.runner].stunned:
        play.emit(_GETS_UP, side.runner, posture=Posture.STANDING)


def _for_the_next_round(side: ChaseSide) -> ChaseSide:
    if side.plan is None:
        return side
    transport = dict(side.plan.transport or ())
    return side.but(plan=None, close_call=side.plan.close_call, **transport)


_SPEED = Text("Speed", "Скорость")
_ESCAPE = Text("Escape", "Уйти от погони")
_STUNNED_SINCE = Text(
    "{name} is stunned or down, and takes Emergency Action in place of the maneuver.",
    "{name} из-за оглушения или падения выполняет Экстренное действие вместо манёвра.",
)
_MAY_SHIFT = Text(
    "{name} wins by {margin}, and may shift the range by {bands:band|bands}.",
    "{name} побеждает со степенью победы {margin} и может изменить дистанцию"
    " на {bands:деление|деления|делений}.",
)
_NO_SHIFT = Text(
    "{name} wins by {margin}, which leaves the range as it is.",
    "{name} побеждает со степенью победы {margin}, дистанция не меняется.",
)
