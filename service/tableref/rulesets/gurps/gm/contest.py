"""A contest of any two skills, for anything that no other action models."""

from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant, SkillOf
from tableref.core.model import Choice, CombatantId, Flag
from tableref.core.record import Outcome, record
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_alive, require_another
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.contests import (
    OPPOSITION,
    Winner,
    adjusted_if_extreme,
    quick_contest,
    regular_contest,
)
from tableref.rulesets.gurps.basics.named_skills import best_use
from tableref.rulesets.gurps.basics.success import CHECK, require_a_chance
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute


class ContestType(Choice):
    """One roll each, or rolls until exactly one side succeeds."""

    QUICK = auto()
    """ru: Быстрое"""
    REGULAR = auto()
    """ru: Обычное"""


@record
class ContestOutcome(Outcome):
    """Who won a contest."""

    winner: Winner
    """Who won. A Regular Contest has no tie.
    ru: Победитель | Кто победил. В обычном состязании ничьей не бывает."""
    margin: int
    """The margin of victory. A tie and a Regular Contest have 0.
    ru: Степень победы | Степень победы. При ничьей и в обычном состязании она равна 0."""

    odds_over = ("winner", "margin")


@GURPS.action(
    "contest",
    Text("Contest", "Состязание"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, CHECK, OPPOSITION],
    example={
        "combatants": [
            {"id": "thief", "skills": [{"name": "Stealth", "level": 14}]},
            {"id": "guard", "per": 11},
        ],
        "action": {
            "actor": "thief",
            "skill": "Stealth",
            "opponent": "guard",
            "opponentSkill": "Per",
        },
    },
)
class Contest(Action):
    """Pit one skill or attribute against another, in a Quick or a Regular Contest.
    ru: Быстрое или обычное состязание навыков или атрибутов."""

    any_own_level = True

    skill: GmLevel[SkillOrLevel]
    """The actor's level, or the name of a skill, attribute or sense. A skill that they lack is
    rolled at its default. Its roll key is `check`.
    ru: Навык | Уровень действующего либо название навыка, атрибута или чувства. Неизученный навык
    бросается по умолчанию. Ключ броска — `check`."""
    opponent_skill: GmLevel[Annotated[SkillOrLevel, SkillOf("opponent")]]
    """The same for the opponent. Its roll key is `opposition`.
    ru: Навык соперника | То же для соперника. Ключ броска — `opposition`."""
    actor: OwnCombatant[CombatantId | None] = None
    """Who starts the contest. Needed only for a named skill.
    ru: Кто действует | Кто начинает состязание. Нужен только для названного навыка."""
    opponent: Anyone[CombatantId | None] = None
    """Who opposes. Needed only for a named skill.
    ru: Соперник | Кто противостоит. Нужен только для названного навыка."""
    type: Anyone[ContestType] = ContestType.QUICK
    """The kind of contest.
    ru: Тип | Вид состязания."""
    resisting: Anyone[Flag] = False
    """Whether the opponent's roll is a resistance, which shock does not affect. Will always is.
    ru: Сопротивление | Бросок соперника — сопротивление, и шок на него не влияет. Для Воли это
    всегда так."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to the actor's rolls.
    ru: Комплементарные навыки | Навыки, которые бросаются сначала и дают модификатор к броскам
    действующего."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_alive(actor)

    def resolve(self, play: Play) -> ContestOutcome:
        if self.actor and self.opponent:
            require_another(self.actor, self.opponent, "action.opponent")
        actor, opponent = (play[id] if id else None for id in (self.actor, self.opponent))
        our_ways = ways_to_roll(play, actor, self.skill, "action.skill")
        field, deliberate = "action.opponentSkill", not self.resisting
        their_ways = ways_to_roll(play, opponent, self.opponent_skill, field, deliberate=deliberate)
        deliberate = deliberate and their_ways[0].ability.name is not Attribute.WILL
        helped = roll_complements(play, self.actor, self.complementary)

        def scores(play: Play) -> tuple[Score, Score]:
            ours = best_use(play, CHECK, actor, our_ways)
            theirs = best_use(play, OPPOSITION, opponent, their_ways, deliberate=deliberate)
            ours = ours.plus(*helped.lines)
            if self.type is ContestType.REGULAR:
                ours, theirs = adjusted_if_extreme(play, ours, theirs)
            require_a_chance(ours)
            return ours, theirs

        if self.type is ContestType.REGULAR:
            winner = regular_contest(play, scores)
            return ContestOutcome(winner=winner, margin=0)
        winner, margin = quick_contest(play, *scores(play))
        return ContestOutcome(winner=winner, margin=margin)

    def summary(self, play: Play, outcome: ContestOutcome) -> Words:
        if outcome.winner is Winner.TIE:
            return _TIE
        who, unnamed = (
            (self.actor, _ACTOR) if outcome.winner is Winner.ACTOR else (self.opponent, _OPPONENT)
        )
        wins = _WINS_BY if outcome.margin else _WINS
        return wins(name=play[who].name if who else unnamed, margin=outcome.margin)


_ACTOR = Text("The actor", "Действующая сторона")
_OPPONENT = Text("The opponent", "Соперник")
_TIE = Text("The contest is a tie.", "В состязании ничья.")
_WINS = Text("{name} wins the contest.", "{name} побеждает в состязании.")
_WINS_BY = Text(
    "{name} wins the contest by {margin}.",
    "{name} побеждает в состязании со степенью победы {margin}.",
)
