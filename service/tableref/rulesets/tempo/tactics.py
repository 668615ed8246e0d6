"""Tactics: the balance of attack and defense against one enemy."""

from tableref.core.action import Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone
from tableref.core.model import CombatantId, Flag
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.initiative import Turn, TurnOutcome, whose_turn
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.state import Approach, Combatant, Tactic

OWN_TACTIC = TEMPO.rule("tempo.tactic", Text("Own tactic", "Своя тактика"))
ENEMY_TACTIC = TEMPO.rule("tempo.enemy-tactic", Text("Enemy's tactic", "Тактика противника"))
TACTICS_ADD_UP = TEMPO.assumed(
    "tempo.tactics-add-up",
    Text(
        "Both tactics count, between that pair alone and not on parries",
        "Тактики складываются, но только внутри пары и не для парирования",
    ),
)
START_OF_THE_FIGHT = TEMPO.assumed(
    "tempo.free-tactic",
    Text(
        "A first tactic is free until the fighter has spent IP in the fight",
        "Первая тактика бесплатна, пока боец не тратил ИН в этом бою",
    ),
)

TACTIC_SET = Fact(
    "tactic-set",
    Text(
        "{name} takes up the {approach} tactic against {enemy}.",
        "{name} выбирает тактику: {approach} (противник: {enemy}).",
    ),
)

TACTIC_COST = 3
TACTICS = {Approach.CAUTIOUS: -3, Approach.NORMAL: 0, Approach.AGGRESSIVE: 3}
APPROACH_WORDS = {
    Approach.CAUTIOUS: Text("cautious", "осторожная"),
    Approach.NORMAL: Text("normal", "нормальная"),
    Approach.AGGRESSIVE: Text("aggressive", "агрессивная"),
}

OWN_APPROACH = NamedModifier(OWN_TACTIC)
ENEMYS_APPROACH = NamedModifier(ENEMY_TACTIC)


def approaches(attacker: Combatant, defender: Combatant) -> list[Approach]:
    """That of each of the two toward the other."""
    return [
        one.tactic.approach if one.tactic and one.tactic.against == other.id else Approach.NORMAL
        for one, other in ((attacker, defender), (defender, attacker))
    ]


def tactic_lines(play: Play, attacker: Combatant, defender: Combatant) -> list[Line]:
    own, enemys = approaches(attacker, defender)
    lines = OWN_APPROACH.lines(play.book, attacker, TACTICS[own])
    lines += ENEMYS_APPROACH.lines(play.book, defender, TACTICS[enemys])
    if len(lines) > 1:
        cite(play, TACTICS_ADD_UP)
    return lines


@TEMPO.action(
    "set-tactic",
    Text("Choose a tactic", "Выбрать тактику"),
    timing=Timing.OWN_TURN,
    example={
        "combatants": [
            {"id": "chris", "name": "Chris", "round": 2, "ip": 12},
            {"id": "guard", "name": "Guard", "round": 2, "ip": 10},
        ],
        "action": {"actor": "chris", "against": "guard", "approach": "AGGRESSIVE"},
    },
)
class SetTactic(Turn):
    """Choose a tactic against one enemy: free at the start of the fight, and 3 IP later on.
    ru: Тактика против одного противника: в начале боя бесплатно, потом за 3 ИН."""

    against: Anyone[CombatantId]
    """The enemy.
    ru: Против | Противник."""
    approach: Anyone[Approach]
    """Cautious gives −3 to the attacks of both, and aggressive +3.
    ru: Тактика | Осторожная даёт −3 к атакам обоих, агрессивная +3."""
    ground_allows: Anyone[Flag] = True
    """Whether the ground and the surroundings leave room for it.
    ru: Местность позволяет | Местность и обстановка оставляют для этого место."""

    def resolve(self, play: Play) -> TurnOutcome:
        require_foe(OWN_TACTIC, self.actor, self.against, "action.against")
        if not self.ground_allows and self.approach is not Approach.NORMAL:
            raise Illegal(OWN_TACTIC, _NO_ROOM, "action.approach", Approach.NORMAL.value)
        fighter = play[self.actor]
        free = fighter.tactic is None and fighter.round <= 1 and not fighter.ip_spent
        if free:
            cite(play, START_OF_THE_FIGHT)
        tactic = Tactic(approach=self.approach, against=self.against)
        play.emit(TACTIC_SET(**self._blanks(play)), self.actor, tactic=tactic)
        cost = self.settle(play, fighter, 0 if free else TACTIC_COST)
        return TurnOutcome(cost=cost, next=whose_turn(play.everyone))

    def summary(self, play: Play, outcome: TurnOutcome) -> Words:
        return TACTIC_SET.text(name=play[self.actor].name, **self._blanks(play))

    def _blanks(self, play: Play) -> dict[str, Words]:
        return {"approach": APPROACH_WORDS[self.approach], "enemy": play[self.against].name}


_NO_ROOM = Text("The ground does not allow this tactic.", "Местность не позволяет такую тактику.")
