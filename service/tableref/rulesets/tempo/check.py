"""Plain and opposed tests, for anything that no other action models."""

from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant, SkillOf
from tableref.core.keys import RollKind
from tableref.core.model import Choice, CombatantId
from tableref.core.record import OfActor, Outcome, about, record
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Score
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.exposure import require_foe
from tableref.rulesets.tempo.gear import Zones
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.state import Combatant, Condition
from tableref.rulesets.tempo.trials import (
    OPPOSED_TEST,
    SUCCESS,
    TEST_DICE,
    explain_level,
    find_ability,
    rating,
    roll_test,
    success_level,
)
from tableref.rulesets.tempo.wounds import DEATH, condition_of
from tableref.rulesets.tempo.zones import require_limbs

CHECK = RollKind("check", Text("Test", "Тест"), TEST_DICE)
OPPOSITION = RollKind("opposition", Text("Opposing test", "Тест противника"), TEST_DICE)


@record
class CheckOutcome(Outcome):
    """How a test came out."""

    succeeded: bool
    """Whether the test result reached 15.
    ru: Успех | Достиг ли РТ 15."""
    test_result: OfActor[int]
    """The dice, the skill and the modifiers together."""
    success_level: OfActor[int]
    """1 or more for a success, 0 for a failure.
    ru: Успешность | От 1 при успехе; 0 при провале."""

    odds_over = ("succeeded", "success_level")


@TEMPO.action(
    "check",
    Text("Test", "Тест"),
    timing=Timing.ANY_TIME,
    rolls=[CHECK],
    example={
        "combatants": [
            {"id": "chris", "skills": [{"name": "Climbing", "level": 6}], "wounds": [{"count": 1}]}
        ],
        "action": {"actor": "chris", "skill": "Climbing"},
    },
)
class Check(Action):
    """Test a skill: it succeeds at a result of 15 or more. It costs no initiative.
    ru: Тест навыка: успех при результате от 15. Инициативы не тратит."""

    any_own_level = True

    skill: GmLevel[SkillOrLevel]
    """A level, or the name of the actor's skill.
    ru: Навык | Уровень или название навыка действующего."""
    actor: OwnCombatant[CombatantId | None] = None
    """Who is tested. Their wounds and stance count.
    ru: Кто действует | Кто проходит тест. Учитываются его раны и положение."""
    limbs: Anyone[Zones] = ()
    """The limbs that the task takes. Their wounds count three times.
    ru: Конечности | Нужные для дела конечности. Их раны считаются трижды."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        _require_alive(play, actor)

    def resolve(self, play: Play) -> CheckOutcome:
        require_limbs(play, self.limbs, "action.limbs")
        score = _rating(play, CHECK, self.actor, self.skill, "action.skill", self.limbs)
        result = roll_test(
            play, score, lambda result: success_level(play.settings, result), free=True
        )
        level = success_level(play.settings, result)
        explain_level(play, self.actor, result)
        return CheckOutcome(succeeded=result >= SUCCESS, test_result=result, success_level=level)

    def summary(self, play: Play, outcome: CheckOutcome) -> Words:
        text = _SUCCEEDS if outcome.succeeded else _FAILS
        name = play[self.actor].name if self.actor else _ACTOR
        return text(name=name, result=outcome.test_result, level=outcome.success_level)


class Winner(Choice):
    """Who won an opposed test."""

    ACTOR = auto()
    """ru: Действующий"""
    OPPONENT = auto()
    """ru: Противник"""


@record
class ContestOutcome(Outcome):
    """How an opposed test came out."""

    winner: Winner
    """The actor wins with 15 or more, and more than the opponent.
    ru: Победитель | Действующий побеждает с РТ от 15, если он выше, чем у противника."""
    test_result: OfActor[int]
    """The actor's test result."""
    opponent_test_result: Annotated[int, about("opponent")]
    """The opponent's test result."""
    success_level: OfActor[int]
    """The actor's success level, counted from 15, or 0 if the opponent won.
    ru: Успешность | Успешность действующего, считая от 15; 0, если победил противник."""

    odds_over = ("winner", "success_level")


@TEMPO.action(
    "contest",
    Text("Opposed test", "Противостояние"),
    timing=Timing.ANY_TIME,
    rolls=[CHECK, OPPOSITION],
    example={"action": {"skill": 6, "opponentSkill": 4}},
)
class Contest(Action):
    """Test one skill against another. The actor must reach 15 and beat the opponent, who wins a
    tie. It costs no initiative.
    ru: Навык против навыка. Нужно набрать 15 и превзойти противника; при равенстве побеждает он."""

    any_own_level = True

    skill: GmLevel[SkillOrLevel]
    """The actor's level, or the name of their skill. Its roll key is `check`.
    ru: Навык | Уровень действующего или название его навыка. Ключ броска — `check`."""
    opponent_skill: GmLevel[Annotated[SkillOrLevel, SkillOf("opponent")]]
    """The same for the opponent. Its roll key is `opposition`.
    ru: Навык противника | То же для противника. Ключ броска — `opposition`."""
    actor: OwnCombatant[CombatantId | None] = None
    """Who makes the attempt. Their wounds and stance count.
    ru: Кто действует | Кто делает попытку. Учитываются его раны и положение."""
    opponent: Anyone[CombatantId | None] = None
    """Who resists it. Their wounds and stance count.
    ru: Противник | Кто сопротивляется. Учитываются его раны и положение."""
    limbs: Anyone[Zones] = ()
    """The limbs that the actor uses. Their wounds count three times.
    ru: Конечности | Конечности, которыми пользуется действующий. Их раны считаются трижды."""
    opponent_limbs: Anyone[Zones] = ()
    """The same for the opponent.
    ru: Конечности противника | То же для противника."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        _require_alive(play, actor)

    def resolve(self, play: Play) -> ContestOutcome:
        if self.actor and self.opponent:
            require_foe(OPPOSED_TEST, self.actor, self.opponent, "action.opponent")
        require_limbs(play, self.limbs, "action.limbs")
        require_limbs(play, self.opponent_limbs, "action.opponentLimbs")
        attempt = _rating(play, CHECK, self.actor, self.skill, "action.skill", self.limbs)
        ours = roll_test(play, attempt, free=True)
        skill, limbs = self.opponent_skill, self.opponent_limbs
        against = _rating(play, OPPOSITION, self.opponent, skill, "action.opponentSkill", limbs)
        theirs = roll_test(play, against, lambda theirs: theirs >= ours, needed=ours, free=True)
        if ours == theirs:
            play.note(OPPOSED_TEST, _TIE)
        level = success_level(play.settings, ours) if ours > theirs else 0
        if level:
            explain_level(play, self.actor, ours)
        winner = Winner.ACTOR if level else Winner.OPPONENT
        return ContestOutcome(
            winner=winner, test_result=ours, opponent_test_result=theirs, success_level=level
        )

    def summary(self, play: Play, outcome: ContestOutcome) -> Words:
        text = _PREVAILS if outcome.winner is Winner.ACTOR else _IS_HELD
        name = play[self.actor].name if self.actor else _ACTOR
        return text(name=name, ours=outcome.test_result, theirs=outcome.opponent_test_result)


def _require_alive(play: Play, actor: Combatant) -> None:
    if condition_of(play.settings, actor) is Condition.DEAD:
        raise Illegal(DEATH, _IS_DEAD(name=actor.name), "action.actor")


def _rating(
    play: Play,
    kind: RollKind,
    id: str | None,
    skill: SkillOrLevel,
    field: str,
    limbs: tuple[str, ...],
) -> Score:
    fighter = play[id] if id else None
    return rating(play, kind, fighter, find_ability(fighter, skill, field), limbs=limbs)


_IS_DEAD = Text("{name} is dead.", "{name}: мёртвые не действуют.")
_ACTOR = Text("The actor", "Персонаж")
_TIE = Text("A tie goes to the opponent.", "При равенстве побеждает противник.")
_SUCCEEDS = Text(
    "{name} passes the test with {result}, at success level {level}.",
    "{name} проходит тест: РТ {result}, успешность {level}.",
).about("name", "result", "level")
_FAILS = Text(
    "{name} fails the test with {result}.", "{name} проваливает тест: РТ {result}."
).about("name", "result")
_PREVAILS = (
    Text("{name} prevails, {ours} against {theirs}.", "{name} побеждает: {ours} против {theirs}.")
    .about("actor", "ours")
    .about("opponent", "theirs")
)
_IS_HELD = (
    Text(
        "{name} does not prevail, with {ours} against {theirs}.",
        "{name} не добивается успеха: {ours} против {theirs}.",
    )
    .about("actor", "ours")
    .about("opponent", "theirs")
)
