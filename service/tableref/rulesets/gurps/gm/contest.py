"""A contest of any two skills, for anything that no other action models."""

from enum import auto
from fractions import Fraction
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.distance import Yards
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant, SkillOf
from tableref.core.model import Choice, CombatantId, Flag, Id, at_most, camel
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
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.basics.named_skills import best_use
from tableref.rulesets.gurps.basics.resistance import resisted_contest, under_the_rule_of_16
from tableref.rulesets.gurps.basics.skills import require_usable
from tableref.rulesets.gurps.basics.success import CHECK, require_a_chance
from tableref.rulesets.gurps.gm.malediction import lay_a_curse
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.riders import lines_against
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.senses.noticing import Stillness, noticing_lines
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute


class ContestType(Choice):
    """One roll each; rolls until exactly one side succeeds; a Quick Contest in which the actor must
    both succeed and win; or the same under the Rule of 16, for a supernatural attack."""

    QUICK = auto()
    """ru: Быстрое"""
    REGULAR = auto()
    """ru: Обычное"""
    RESISTED = auto()
    """ru: С сопротивлением"""
    SUPERNATURAL = auto()
    """ru: Сверхъестественная атака"""


_RESISTED = (ContestType.RESISTED, ContestType.SUPERNATURAL)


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
    rolls=[COMPLEMENTARY, CHECK, OPPOSITION, AFTERMATH_ROLLS],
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
class Contest(Action, Stillness):
    """Pit one skill or attribute against another, in a Quick or a Regular Contest. With
    `weapon`, use a Malediction.
    ru: Быстрое или обычное состязание навыков или атрибутов. С полем `weapon` — проклятие."""

    any_own_level = True

    skill: GmLevel[SkillOrLevel | None] = None
    """The actor's level, or the name of a skill, attribute or sense. A skill that they lack is
    rolled at its default. Its roll key is `check`. Only a Malediction goes without it.
    ru: Навык | Уровень действующего либо название навыка, атрибута или чувства. Неизученный навык
    бросается по умолчанию. Ключ броска — `check`. Не нужен только для проклятия."""
    opponent_skill: GmLevel[Annotated[SkillOrLevel | None, SkillOf("opponent")]] = None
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
    sources: Anyone[Annotated[tuple[HarmSource, ...], at_most(20)]] = ()
    """What the opponent resists, so that Resistant and Magic Resistance count.
    ru: Источники | Чему сопротивляется соперник, чтобы учесть Устойчивость и Сопротивление
    магии."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the actor's Malediction. It takes a Concentrate maneuver, its rider says what is
    rolled, and a win applies it.
    ru: Проклятие | Id оружия-проклятия. Нужен манёвр «Концентрация»; броски определяет его
    воздействие, и при победе оно применяется."""
    distance: Anyone[Yards | None] = None
    """For a Malediction, how far off the opponent is. Without it, they are touched.
    ru: Расстояние | Для проклятия: расстояние до соперника. Без него — касание."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_alive(actor)

    def resolve(self, play: Play) -> ContestOutcome:
        if self.actor and self.opponent:
            require_another(self.actor, self.opponent, "action.opponent")
        if self.weapon:
            return self._malediction(play, self.weapon)
        if self.skill is None or self.opponent_skill is None:
            raise _missing("opponent_skill" if self.skill else "skill")
        if self.distance:
            raise Invalid(_ONLY_A_MALEDICTION, "action.distance")
        actor, opponent = (play[id] if id else None for id in (self.actor, self.opponent))
        our_ways = ways_to_roll(play, actor, self.skill, "action.skill")
        require_usable(actor, our_ways[0].ability)
        resisting = self.resisting or self.sources or self.type in _RESISTED
        field, deliberate = "action.opponentSkill", not resisting
        hardy = lines_against(play, opponent, self.sources, "action.sources")
        their_ways = ways_to_roll(play, opponent, self.opponent_skill, field, deliberate=deliberate)
        deliberate = deliberate and their_ways[0].ability.name is not Attribute.WILL
        helped = roll_complements(play, self.actor, self.complementary)

        def scores(play: Play) -> tuple[Score, Score]:
            mine, yours, still = our_ways[0].ability, their_ways[0].ability, self.still
            lines = noticing_lines(play, actor, mine, against=yours, opponent=opponent, still=still)
            ours = best_use(play, CHECK, actor, our_ways, lines)
            lines = noticing_lines(play, opponent, yours, against=mine, opponent=actor, still=still)
            lines = [*lines, *hardy]
            theirs = best_use(play, OPPOSITION, opponent, their_ways, lines, deliberate=deliberate)
            ours = ours.plus(*helped.lines)
            if self.type is ContestType.REGULAR:
                ours, theirs = adjusted_if_extreme(play, ours, theirs)
            elif self.type is ContestType.SUPERNATURAL:
                ours = under_the_rule_of_16(play, ours, theirs)
            require_a_chance(ours)
            return ours, theirs

        if self.type is ContestType.REGULAR:
            scores(play)  # What a first attempt brings on happens once, and not in each round.
            winner = regular_contest(play, scores)
            return ContestOutcome(winner=winner, margin=0)
        contest = resisted_contest if self.type in _RESISTED else quick_contest
        winner, margin = contest(play, *scores(play))
        return ContestOutcome(winner=winner, margin=margin)

    def _malediction(self, play: Play, weapon: str) -> ContestOutcome:
        if self.actor is None or self.opponent is None:
            raise _missing("opponent" if self.actor else "actor")
        for name in ("skill", "opponent_skill", "complementary", "sources"):
            if vars(self)[name]:
                raise Invalid(_THE_RIDER_SAYS, f"action.{camel(name)}")
        yards = self.distance.yards if self.distance else Fraction(0)
        winner, margin = lay_a_curse(play, self.actor, self.opponent, weapon, yards)
        return ContestOutcome(winner=winner, margin=margin)

    def summary(self, play: Play, outcome: ContestOutcome) -> Words:
        if outcome.winner is Winner.TIE:
            return _TIE
        who, unnamed = (
            (self.actor, _ACTOR) if outcome.winner is Winner.ACTOR else (self.opponent, _OPPONENT)
        )
        wins = _WINS_BY if outcome.margin else _WINS
        return wins(name=play[who].name if who else unnamed, margin=outcome.margin)


def _missing(name: str) -> Refusal:
    return Refusal(Code.MISSING_FIELD, _NEEDED(field=camel(name)), field=f"action.{camel(name)}")


_NEEDED = Text("This contest needs `{field}`.", "Для этого состязания нужно поле `{field}`.")
_ONLY_A_MALEDICTION = Text(
    "Only a Malediction takes this. Name its `weapon`, or leave this out.",
    "Это нужно только для проклятия. Укажите `weapon` или уберите это поле.",
)
_THE_RIDER_SAYS = Text(
    "A Malediction's rider says what is rolled, so leave this out.",
    "Броски проклятия заданы в его воздействии, поэтому уберите это поле.",
)
_ACTOR = Text("The actor", "Действующая сторона")
_OPPONENT = Text("The opponent", "Соперник")
_TIE = Text("The contest is a tie.", "В состязании ничья.")
_WINS = Text("{name} wins the contest.", "{name} побеждает в состязании.")
_WINS_BY = Text(
    "{name} wins the contest by {margin}.",
    "{name} побеждает в состязании со степенью победы {margin}.",
)
