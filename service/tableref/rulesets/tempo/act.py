"""Any other action that takes time, such as opening a door."""

from tableref.core.action import Timing
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.given_by import Anyone, GmLevel
from tableref.core.model import Flag, Name
from tableref.core.record import OfActor, record
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.check import CHECK
from tableref.rulesets.tempo.gear import Zones
from tableref.rulesets.tempo.initiative import (
    SHORT_STEPS,
    STRIKE_COST,
    Turn,
    TurnOutcome,
    whose_turn,
)
from tableref.rulesets.tempo.ruleset import AT_MOST, TEMPO, Play
from tableref.rulesets.tempo.settings import Positive
from tableref.rulesets.tempo.state import Deed, Stance
from tableref.rulesets.tempo.trials import (
    explain_level,
    find_ability,
    rating,
    roll_test,
    success_level,
)
from tableref.rulesets.tempo.zones import require_limbs

LEFT_STANCE = Fact(
    "stance-lost", Text("{name} is out of stance.", "{name} выходит из положения атаки.")
)


@record
class ActOutcome(TurnOutcome):
    """How the action came out."""

    succeeded: bool
    """Whether the test result reached 15. With no test, true.
    ru: Успех | Достиг ли РТ 15. Без теста — да."""
    test_result: OfActor[int | None]
    """The dice, the skill and the modifiers together, if there was a test."""
    success_level: OfActor[int]
    """1 or more for a success, 0 for a failure or with no test.
    ru: Успешность | От 1 при успехе; 0 при провале или без теста."""

    odds_over = ("succeeded", "success_level")


@TEMPO.action(
    "act",
    Text("Other action", "Другое действие"),
    timing=Timing.OWN_TURN,
    rolls=[CHECK],
    example={
        "combatants": [{"id": "chris", "name": "Chris", "ip": 12}],
        "action": {"actor": "chris", "label": "force the door", "cost": 6, "skill": 5},
    },
)
class Act(Turn):
    """Spend IP on something that no other action models, with a test or without.
    ru: Потратить ИН на то, для чего нет отдельного действия, с тестом или без."""

    any_own_level = True

    deed = Deed.ACT

    cost: Anyone[Positive]
    """The IP that it takes. One IP is half a second.
    ru: Стоимость | Сколько ИН занимает действие. 1 ИН — полсекунды."""
    label: Anyone[Name | None] = None
    """What is done, for the summary.
    ru: Подпись | Как назвать действие в итоге."""
    skill: GmLevel[SkillOrLevel | None] = None
    """A level, or the name of the actor's skill. Without it, there is no test.
    ru: Навык | Уровень или название навыка действующего. Без него теста нет."""
    limbs: Anyone[Zones] = ()
    """The limbs that it takes. Their wounds count three times.
    ru: Конечности | Занятые конечности. Их раны считаются трижды."""
    leaves_stance: Anyone[Flag] = False
    """Whether it takes the actor out of the stance for a normal attack.
    ru: Выводит из положения атаки | Действие выводит из положения нормальной атаки."""

    def resolve(self, play: Play) -> ActOutcome:
        fighter = play[self.actor]
        if fighter.combo and self.cost > STRIKE_COST:
            raise Illegal(SHORT_STEPS, _TOO_LONG, "action.cost", AT_MOST(most=STRIKE_COST))
        require_limbs(play, self.limbs, "action.limbs")
        result, level = None, 0
        if self.skill:
            ability = find_ability(fighter, self.skill, "action.skill")
            score = rating(play, CHECK, fighter, ability, (), self.limbs, self.deed)
            result = roll_test(play, score, lambda result: success_level(play.settings, result))
            level = success_level(play.settings, result)
            explain_level(play, self.actor, result)
        if self.leaves_stance:
            play.emit(LEFT_STANCE, self.actor, stance=Stance.OUT_OF_STANCE)
        return ActOutcome(
            cost=self.settle(play, fighter, self.cost, self.limbs),
            next=whose_turn(play.everyone),
            succeeded=result is None or level > 0,
            test_result=result,
            success_level=level,
        )

    def summary(self, play: Play, outcome: ActOutcome) -> Words:
        text = _DOES if outcome.succeeded else _FAILS
        return text(name=play[self.actor].name, what=self.label or _SOMETHING, cost=outcome.cost)


_TOO_LONG = Text(
    "That is too long for a combo.", "Это действие слишком долгое, чтобы войти в связку."
)
_SOMETHING = Text("another action", "другое действие")
_DOES = Text(
    "{name} spends {cost} IP ({what}).", "{name} тратит {cost} ИН ({what})."
).in_plain_sight("cost")
_FAILS = Text(
    "{name} spends {cost} IP ({what}), and fails.", "{name} тратит {cost} ИН ({what}) впустую."
).in_plain_sight("cost")
