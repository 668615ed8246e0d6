"""Choosing the turn's maneuver, or going on with it."""

from collections.abc import Callable

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.permission import require_allowed
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.media import FLYING, is_falling
from tableref.rulesets.gurps.basics.mobility import is_open, require_open
from tableref.rulesets.gurps.basics.skills import ABOUT_TO_TRY
from tableref.rulesets.gurps.harm.aftermath import AIM_LOST
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.turns.entangled import require_unentangled
from tableref.rulesets.gurps.turns.exertion import exert
from tableref.rulesets.gurps.turns.maneuvers import (
    TERMS,
    attacks_in,
    has_another_maneuver,
    is_in_play,
    maneuver_in_hand,
)
from tableref.rulesets.gurps.turns.order import (
    TURN_ORDER,
    acting,
    ahead_of,
    in_order,
    up_next,
    whose_turn,
)
from tableref.rulesets.gurps.turns.upkeep import (
    FRESH_GUARD,
    begin_unordered,
    next_maneuver,
    open_turn,
    turn_over_unordered,
)

ONE_MANEUVER = GURPS.rule(
    "gurps.one-maneuver", Text("One maneuver a turn", "Один манёвр за ход"), "B363"
)
OFF_BALANCE = GURPS.rule("gurps.off-balance", Text("Off balance", "Потеря равновесия"), "B556")

CHOSE = Fact("maneuver-chosen", Text("{name} takes {maneuver}.", "{name}: манёвр «{maneuver}»."))
CARRIED_OUT = Fact(
    "maneuver-done",
    Text("{name} carries out {maneuver}.", "{name} выполняет манёвр «{maneuver}»."),
    part_of=CHOSE,
)


def require_the_turn(play: Play, who: Combatant) -> None:
    """Where there is a turn order, only the one whose turn it is, or a waiter, may act."""
    if who.wait and (first := ahead_of(play, who)):
        raise Illegal(TURN_ORDER, _BEATEN(name=who.name, first=first.name), "action.actor")
    if not in_order(play):
        return
    if not who.wait and whose_turn(play.everyone) != who.id:
        raise Illegal(TURN_ORDER, _NOT_YOUR_TURN(name=who.name), "action.actor")
    if who.guard.off_balance and maneuver_in_hand(who):
        raise Illegal(OFF_BALANCE, _OFF_BALANCE(name=who.name), "action.actor")


def is_bound(play: Play, who: Combatant) -> bool:
    """Whether no other maneuver can follow the one in hand until the turn is ended."""
    return in_order(play) and not has_another_maneuver(who)


def require_a_choice(play: Play, who: Combatant, *also: Maneuver) -> None:
    """The turn's maneuver must be still to choose, or be one of these."""
    require_the_turn(play, who)
    current = maneuver_in_hand(who)
    if current and current not in also and is_bound(play, who):
        raise already_chosen(who, current, "action.actor")


def already_chosen(who: Combatant, current: Maneuver, field: str) -> Illegal:
    return Illegal(ONE_MANEUVER, _CHOSEN(name=who.name, maneuver=TERMS[current].label), field)


def choose(
    play: Play,
    id: str,
    wanted: Maneuver | None,
    usual: Maneuver,
    has_room: Callable[[Combatant, Maneuver], bool],
    deed: Deed | None = None,
) -> Maneuver:
    """Go on with the maneuver in hand, or begin the `wanted` one, or else the `usual` one.

    With no turn order, or with a maneuver to spare, another begins unless the one in hand
    `has_room` for the action.
    """
    who = play[id]
    bound = is_bound(play, who)
    require_the_turn(play, who)
    current = maneuver_in_hand(who)
    if current and wanted in (None, current) and (bound or has_room(who, current)):
        _require_in_play(play, current)
        if deed:
            require_open(who, current, deed)
        if who.turn.attacks_left is None:
            if not who.wait:
                _make_the_effort(play, id, current, deed)
            _begin(play, id, current, held=bool(who.wait))
        return current
    if current and bound:
        raise already_chosen(who, current, "action.maneuver")
    maneuver = wanted or _unnamed(who, usual, deed)
    _require_in_play(play, maneuver)
    if maneuver is Maneuver.FEINT and has_another_maneuver(who) and in_order(play):
        raise Illegal(ONE_MANEUVER, _WHOLE_TURN, "action.maneuver")
    if maneuver is not Maneuver.FEINT and has_another_maneuver(who):
        next_maneuver(play, id)
    else:
        start_afresh(play, id)
    _make_the_effort(play, id, maneuver, deed)
    _begin(play, id, maneuver)
    return maneuver


def _unnamed(who: Combatant, usual: Maneuver, deed: Deed | None) -> Maneuver:
    """Whoever may attack all-out, but may not defend all-out, need not say so each time."""
    all_out = Maneuver.ALL_OUT_ATTACK_DETERMINED
    if usual is not Maneuver.ATTACK or not who.borne or is_open(who, usual, deed):
        return usual
    reckless = is_open(who, all_out, deed) and not is_open(who, Maneuver.ALL_OUT_DEFENSE_DODGE)
    return all_out if reckless else usual


def _make_the_effort(play: Play, id: str, maneuver: Maneuver, deed: Deed | None) -> None:
    who = play[id]
    if who.motion and maneuver is not Maneuver.DO_NOTHING and is_falling(who):
        raise Illegal(FLYING, _FALLING(name=who.name), "action.actor")
    require_open(who, maneuver, deed)
    require_unentangled(play, who, maneuver)
    exert(play, id, maneuver)
    if play[id].borne and TERMS[maneuver].deeds:
        ABOUT_TO_TRY(play, play[id])


def take(play: Play, id: str, maneuver: Maneuver) -> None:
    """Spend the turn on a maneuver that is done once. Its step may have come first."""
    who = play[id]
    if is_bound(play, who) and (current := maneuver_in_hand(who)) and not _undone(who, current):
        raise already_chosen(who, current, "action.actor")
    choose(play, id, maneuver, maneuver, _undone)
    play.emit(CARRIED_OUT(maneuver=TERMS[maneuver].label), id, turn=play[id].turn.but(done=True))


def _undone(who: Combatant, current: Maneuver) -> bool:
    return not who.turn.done and not who.wait


def start_afresh(play: Play, id: str) -> None:
    """Open the turn of someone who has no maneuver in hand, unless it is open already."""
    who = play[id]
    if not in_order(play):
        begun = who.turn.maneuver_number > 0
        if who.maneuver or who.wait or who.turn.ended or (who.guard != FRESH_GUARD and not begun):
            turn_over_unordered(play, id)
        elif not begun:
            begin_unordered(play, id)
    elif acting(play.everyone) is None and (following := up_next(play.everyone)):
        if who.fading:
            raise Illegal(TURN_ORDER, _ROLL_FIRST(name=who.name), "action.actor")
        open_turn(play, id, following[1])


def _require_in_play(play: Play, maneuver: Maneuver) -> None:
    why = _NOT_IN_PLAY(maneuver=TERMS[maneuver].label)
    require_allowed(is_in_play, play.book, maneuver, why, "action.maneuver")


def _begin(play: Play, id: str, maneuver: Maneuver, *, held: bool = False) -> None:
    who = play[id]
    later = who.turn.maneuver_number > 1
    turn = who.turn.but(
        attacks_left=attacks_in(who, maneuver),
        shock=who.turn.shock if later else who.shock,
        shock_hp=who.turn.shock_hp if later else who.current_hp if who.shock else None,
    )
    chosen = who.maneuver if held else maneuver
    concentration = who.concentration if maneuver is Maneuver.CONCENTRATE else 0
    fact = CHOSE(maneuver=TERMS[maneuver].label)
    play.emit(fact, id, maneuver=chosen, turn=turn, concentration=concentration)
    if maneuver is not Maneuver.AIM and Deed.RANGED not in TERMS[maneuver].deeds:
        play.emit(AIM_LOST, id, aim=None)


_NOT_YOUR_TURN = Text(
    "It is not {name}'s turn. The turn passes with `end-turn`.",
    "{name} сейчас не ходит. Ход передаётся действием `end-turn`.",
)
_BEATEN = Text(
    "{first} acts before {name}. Play that first, or call `end-turn` to pass it up.",
    "{first} действует раньше, чем {name}. Разыграйте это действие или пропустите его "
    "(`end-turn`).",
)
_OFF_BALANCE = Text(
    "{name} is off balance, and can do no more this turn.",
    "{name} теряет равновесие и в этот ход больше не действует.",
)
_CHOSEN = Text(
    "{name} has already taken {maneuver} this turn. Call `end-turn` first.",
    "{name}: в этот ход уже выбран манёвр «{maneuver}». Сначала завершите ход (`end-turn`).",
)
_WHOLE_TURN = Text(
    "A Feint takes the whole turn, so it cannot follow another maneuver.",
    "Финт занимает весь ход и не может идти после другого манёвра.",
)
_FALLING = Text(
    "{name} is falling. Call `end-turn`, or `fall`, to rule on the landing.",
    "{name} падает. Падение разыгрывается действием `end-turn` или `fall`.",
)
_NOT_IN_PLAY = Text(
    "{maneuver} is not a maneuver under these rules.", "В этих правилах нет манёвра «{maneuver}»."
)
_ROLL_FIRST = Text(
    "{name}'s turn must begin with a roll to stay conscious: call `end-turn`.",
    "{name}: ход начинается с броска на сохранение сознания. Начните его действием `end-turn`.",
)
