"""The FP that a battle costs, once it is over."""

from typing import Annotated

from tableref.core.errors import Invalid
from tableref.core.model import MOST_COMBATANTS, CombatantId, Flag, Model, Whole, at_most
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.fatigue import tire
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.turn import MOST_ROUNDS, Place
from tableref.rulesets.gurps.turns.maneuvers import maneuver_in_hand
from tableref.rulesets.gurps.turns.order import in_order, placed

BATTLE_FATIGUE = GURPS.rule(
    "gurps.battle-fatigue", Text("Fatigue after a battle", "Усталость после боя"), "B426"
)

LONGEST_FREE = 10

Some = Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS)]


class BattleCost(Model):
    seconds: Annotated[int, Whole(0, MOST_ROUNDS)] | None = None
    """How long the fight lasted, which costs FP if over 10. Without it, the rounds played.
    ru: Секунды | Сколько длился бой; дольше 10 секунд он отнимает FP. По умолчанию число сыгранных
    раундов."""
    fighters: Some | None = None
    """Who pays those FP. Without it, those who attacked or defended or, if no turn order was
    kept, everyone.
    ru: Сражавшиеся | Кто теряет эти FP. По умолчанию те, кто атаковал или защищался, а без
    очерёдности ходов — все."""
    hot_day: Flag = False
    """Whether the day is hot, which costs 1 FP more.
    ru: Жаркий день | В жару бой отнимает на 1 FP больше."""
    overdressed: Some = ()
    """Those in plate armor or an overcoat, whom a hot day costs 2 FP more.
    ru: В латах или пальто | Те, кто в латах или пальто: жара отнимает у них на 2 FP больше."""


def charge_for_battle(play: Play, given: BattleCost) -> None:
    ordered = in_order(play)
    if given.seconds is None and not ordered and (given.fighters or given.hot_day):
        raise Invalid(_HOW_LONG, "action.seconds")
    seconds = _seconds_played(play) if given.seconds is None else given.seconds
    if seconds <= LONGEST_FREE:
        return
    for who in play.everyone:
        fought = not ordered or bool(who.place and who.place.fought)
        if (fought if given.fighters is None else who.id in given.fighters) and _can_tire(who):
            heat = given.hot_day * (1 + (who.id in given.overdressed))
            play.afterwards(_charge, play, who.id, seconds, 1 + who.encumbrance.level + heat)


def _can_tire(who: Combatant) -> bool:
    return tires(who) and who.dx > 0 and not who.dead and not who.vehicle


def _charge(play: Play, id: str, seconds: int, points: int) -> None:
    play.note(BATTLE_FATIGUE, _COSTS, id, seconds=seconds, points=points)
    tire(play, id, points)


def _seconds_played(play: Play) -> int:
    """A round in which nobody has yet done anything does not count."""
    places = placed(play.everyone)
    last = max((place.round for _, place in places), default=0)
    return last - all(_is_yet_to_act(who, place) for who, place in places if place.round == last)


def _is_yet_to_act(who: Combatant, place: Place) -> bool:
    return place.acting and maneuver_in_hand(who) is None


_HOW_LONG = Text(
    "No turn order was kept, so say how many seconds the fight lasted.",
    "Очерёдность ходов не велась, поэтому укажите, сколько секунд длился бой.",
)
_COSTS = (
    Text(
        "{name} fought for {seconds:second|seconds}, which usually costs {points} FP.",
        "{name}: бой длился {seconds:секунду|секунды|секунд}, обычная его цена — {points} FP.",
    )
    .in_plain_sight("seconds")
    .about("name", "points")
)
