"""Extra effort outside combat: a Will roll and 1 FP to lift, jump or run beyond one's limits."""

from typing import Annotated

from tableref.core.errors import Invalid
from tableref.core.given_by import Anyone, GmOnly
from tableref.core.model import Flag, Model, Whole
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import Ability
from tableref.rulesets.gurps.basics.success import Result, Verdict
from tableref.rulesets.gurps.harm.fatigue import EXTRA_EFFORT, pay_for_effort, require_fp
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute

CRITICAL_EFFORT = GURPS.rule(
    "gurps.critical-extra-effort",
    Text("A critical roll for extra effort", "Критический бросок сверхусилия"),
    "B357",
    verified=False,
)

PERCENT_PER_PENALTY = 5
MOTIVATION = 5

GAIN = NamedModifier(EXTRA_EFFORT)
WEARINESS = NamedModifier(EXTRA_EFFORT, Text("Missing FP", "Недостающие FP"))
MOTIVE = NamedModifier(EXTRA_EFFORT, Text("Strong motivation", "Сильная мотивация"))


class Feat(Model):
    """A try at doing more than the body usually can."""

    percent: Anyone[Annotated[int, Whole(1, 1000)]]
    """How much is to be gained. Each 5%, or part of it, is -1.
    ru: Прибавка, % | Насколько нужно превзойти свой предел. Каждые начатые 5% дают −1."""
    motivated: GmOnly[Flag] = False
    """Whether fear, anger or love drives the actor, for +5.
    ru: Сильная мотивация | Действующим движет страх, гнев или любовь: +5."""


def feat_lines(play: Play, who: Combatant, feat: Feat, ability: Ability) -> list[Line]:
    """The FP that the try itself costs are not yet missing."""
    if ability.name is not None and ability.attribute is not Attribute.WILL:
        raise Invalid(_NOT_WILL, "action.skill", "Will")
    require_fp(who, EXTRA_EFFORT, "action.extraEffort")
    return [
        *GAIN.lines(play.book, who, -feat.percent // PERCENT_PER_PENALTY),
        *WEARINESS.lines(play.book, who, who.current_fp - who.fp),
        *MOTIVE.lines(play.book, who, MOTIVATION * feat.motivated),
    ]


def pay_for_feat(play: Play, id: str, verdict: Verdict) -> None:
    """Call it through `play.afterwards`."""
    if verdict.result is Result.CRITICAL_SUCCESS:
        play.note(CRITICAL_EFFORT, _FREE)
        return
    pay_for_effort(play, id)
    if verdict.result is Result.CRITICAL_FAILURE:
        play.note(CRITICAL_EFFORT, _HURTS)
        injure(play, id, 1)


_NOT_WILL = Text("Extra effort is a Will roll.", "Сверхусилие — это бросок Воли.")
_FREE = Text("A critical success costs no FP.", "При критическом успехе FP не тратятся.")
_HURTS = Text("A critical failure also costs 1 HP.", "Критический провал отнимает ещё и 1 HP.")
