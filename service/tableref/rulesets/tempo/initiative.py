"""Initiative points: who may act or respond, and what it costs them."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.state import Combatant
from tableref.rulesets.tempo.wounds import out_of_the_fight

HAVING_IP = TEMPO.assumed(
    "tempo.initiative",
    Text("Anyone above 0 IP may begin", "Начать действие можно, пока ИН больше 0"),
)

SPENT = Fact("ip-spent", Text("{name} spends {cost} IP.", "{name} тратит {cost} ИН."))


def cannot_act(play: Play, fighter: Combatant) -> Illegal | None:
    if refusal := out_of_the_fight(play, fighter):
        return refusal
    if fighter.ip is not None and fighter.ip <= 0:
        return Illegal(HAVING_IP, _NO_IP(name=fighter.name), "action.actor")
    return None


def require_able(play: Play, fighter: Combatant) -> None:
    if refusal := cannot_act(play, fighter):
        raise refusal


def pay(play: Play, id: str, cost: int) -> None:
    """With no round in progress, nothing is counted."""
    if (ip := play[id].ip) is not None:
        play.emit(SPENT(cost=cost), id, ip=ip - cost)


_NO_IP = Text(
    "{name} has no initiative left this round.", "{name}: в этом раунде инициативы не осталось."
)
