"""Nausea, and the vomiting that it may come to."""

from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.resistance import SICKENED, Resisting, resistance_score
from tableref.rulesets.gurps.basics.skills import HINDRANCES, SENSES, Attempt
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.conditions.declaring import condition, is_on_sheet
from tableref.rulesets.gurps.conditions.incapacitating import RETCHING
from tableref.rulesets.gurps.harm.courses import Course, keep
from tableref.rulesets.gurps.harm.inflicting import begin, inflict
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import is_stunned
from tableref.rulesets.gurps.state.traits import Attribute

NAUSEATED = condition(
    "nauseated",
    Text("Nauseated", "Тошнота"),
    "B428",
    Adds(to="defense", value=-1, on_sheet=True),
    course=Course(begins=lambda play, id: None),
    does=Text(
        "Is at −2 on attribute and skill rolls. On being stunned, eating, a stench or a failed"
        " Fright Check, rolls HT or retches for 25 − HT seconds.",
        "−2 к броскам атрибутов и навыков. При оглушении, еде, зловонии и провале проверки страха"
        " бросает HT, иначе рвота на 25 − HT секунд.",
    ),
    also_called=("Nausea",),
)


@HINDRANCES.line(NAUSEATED.rule)
def queasy(attempt: Attempt) -> int | None:
    """A sheet has it in its skills, but not in its attributes."""
    if not NAUSEATED.level(attempt.who):
        return None
    name = attempt.ability.name
    a_skill = not isinstance(name, Attribute) and name not in SENSES
    return None if a_skill and is_on_sheet(attempt.who, NAUSEATED) else -2


def may_vomit(play: Play, id: str) -> None:
    """Call it when someone fails a Fright Check. It does nothing unless they are nauseated."""
    who = play[id]
    if NAUSEATED.level(who) and not who.senseless:
        score = resistance_score(play, Resisting(who, frozenset()), Attribute.HT)
        if not success_roll(play, score, success_alone).succeeded:
            vomit(play, who, 1)


@SICKENED.then_for(NAUSEATED, priority=15)
def vomit(play: Play, who: Combatant, level: int) -> None:
    inflict(play, who.id, RETCHING, seconds=max(1, 25 - who.ht))


@NAUSEATED.at(Moment.TURN_BEGINS, priority=95)
def once_for_each_stun(play: Play, id: str, level: int, amount: int) -> None:
    """Stun has many causes, and this is where they all meet. `cyclesDone` marks one as rolled."""
    begin(play, id, NAUSEATED.id)
    who = play[id]
    stunned = is_stunned.by_the_book(who)
    if (nausea := who.ailment(NAUSEATED.id)) and stunned != bool(nausea.cycles_done):
        keep(play, id, nausea.but(cycles_done=int(stunned)))
        if stunned:
            may_vomit(play, id)
