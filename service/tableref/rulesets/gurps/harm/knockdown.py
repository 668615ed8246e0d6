"""Being knocked down, out or off one's feet."""

from typing import NamedTuple

from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.rules import Ruling, named
from tableref.core.tally import NamedModifier, Tally, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG, UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, best_score, known_skills, score_for
from tableref.rulesets.gurps.basics.success import (
    Result,
    Verdict,
    judge_under,
    success_alone,
    success_roll,
)
from tableref.rulesets.gurps.harm.death import Fate, meet
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.knockback import KNOCKBACK
from tableref.rulesets.gurps.harm.wounding import wounded_as
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import HEAD, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import can_be_knocked_out, can_be_stunned, has_brain
from tableref.rulesets.gurps.state.stance import Posture
from tableref.rulesets.gurps.state.traits import Attribute

KNOCKDOWN_RULE = GURPS.rule("gurps.knockdown", Text("Knockdown", "Нокдаун"), "B420")
VITAL_SPOT = GURPS.rule(
    "gurps.knockdown-location",
    Text("Major wound to a vital spot", "Серьёзное ранение в уязвимое место"),
    "B420",
)
FOOTING = GURPS.rule(
    "gurps.knockback-footing",
    Text("Keeping one's feet after knockback", "Попытка устоять после отбрасывания"),
    "B378",
    verified=False,
)
KNOCKOUT_BONUS = GURPS.assumed(
    "gurps.knockout-bonus",
    Text(
        "A bonus to stay conscious counts against a knockout, but not against knockdown",
        "Бонус к сохранению сознания защищает от нокаута, но не от нокдауна",
    ),
    setting="knockout_ignores_bonuses",
)
NO_STUN_NO_FALL = GURPS.assumed(
    "gurps.knockdown-needs-stun",
    Text(
        "Whoever cannot be stunned is not knocked down",
        "Кого нельзя оглушить, тот не падает при нокдауне",
    ),
)

KNOCKDOWN = RollKind(
    "knockdown", Text("Knockdown", "Нокдаун"), KNOCKDOWN_RULE, under=True, shared=True
)
STAY_UP = RollKind(
    "knockback",
    Text("Staying up", "Попытка устоять"),
    FOOTING,
    under=True,
    shared=True,
    tags=(FOOTING_TAG,),
)

STUNNED = Fact("stunned", Text("{name} is stunned.", "{name}: оглушение."))
PASSED_OUT = Fact("unconscious", Text("{name} falls unconscious.", "{name} теряет сознание."))

KNOCKDOWN_MODIFIERS = Tally[Harm]()
KNOCKED_FAR = NamedModifier(KNOCKBACK)

MAJOR_WOUND_PENALTIES = {
    PartKind.FACE: -5,
    PartKind.VITALS: -5,
    PartKind.GROIN: -5,
    PartKind.SKULL: -10,
    PartKind.EYE: -10,
}
_WEAK_SPOTS = HEAD | {PartKind.VITALS}

KNOCKED_DOWN = Fate(STUNNED, Condition.STUNNED)
KNOCKED_OUT = Fate(PASSED_OUT, Condition.UNCONSCIOUS)


@KNOCKDOWN_MODIFIERS.line(VITAL_SPOT)
def vital_spot(harm: Harm) -> int | None:
    kind = _spot(harm)
    if not harm.wound.major_wound or (kind is PartKind.GROIN and not harm.who.male):
        return None
    return MAJOR_WOUND_PENALTIES.get(kind)


class KnockdownCheck(NamedTuple):
    who: Combatant
    harm: Harm
    verdict: Verdict
    knocks_out: bool


@named(KNOCKDOWN_RULE)
def knockdown_fate(check: KnockdownCheck) -> Fate | None:
    if check.knocks_out and can_be_knocked_out(check.who):
        return KNOCKED_OUT
    return None if check.verdict.succeeded or not can_be_stunned(check.who) else KNOCKED_DOWN


def risk_knockdown(play: Play, harm: Harm) -> None:
    wound, who = harm.wound, play[harm.who.id]
    if not (wound.major_wound or (wound.shock and _spot(harm) in _WEAK_SPOTS)) or who.senseless:
        return
    if not can_be_stunned(who) and not can_be_knocked_out(who):
        return
    lines = KNOCKDOWN_MODIFIERS.lines(play.book, harm)
    score = score_for(play, KNOCKDOWN, who, attribute(who, Attribute.HT), lines)
    bonus = total(play.book.effects.lines(who, (UNCONSCIOUSNESS_TAG,)))
    counted = 0 if play.settings.knockout_ignores_bonuses else bonus
    judge = judge_under(play.book)

    def fate_at(verdict: Verdict) -> Ruling[Fate | None]:
        out = not verdict.succeeded and _knocks_out(judge(score.total + counted, verdict.rolled))
        return knockdown_fate.ruling(play.book, KnockdownCheck(who, harm, verdict, out))

    verdict = success_roll(play, score, lambda verdict: fate_at(verdict).value)
    ruling = fate_at(verdict)
    if bonus and not verdict.succeeded:
        play.note(KNOCKOUT_BONUS, _COUNTED if counted else _NOT_COUNTED, who.id, bonus=bonus)
    if ruling.value:
        if ruling.borne:
            play.note(ruling.rule, ruling.value.fact.text, who.id)
        meet(play, who.id, ruling.value)
    elif not verdict.succeeded:
        play.note(NO_STUN_NO_FALL, _STAYS_UP, who.id)


def _knocks_out(verdict: Verdict) -> bool:
    return verdict.result is Result.CRITICAL_FAILURE or (
        not verdict.succeeded and verdict.margin <= -5
    )


def _spot(harm: Harm) -> PartKind:
    kind = wounded_as(harm.who, harm.blow.part, harm.blow.hit.damage)
    return PartKind.TORSO if kind in HEAD and not has_brain(harm.who) else kind


def knock_back(play: Play, id: str, yards: int) -> None:
    who = play[id]
    play.note(KNOCKBACK, _KNOCKED_BACK, id, yards=yards)
    if who.posture is Posture.LYING or who.vehicle:
        return
    if not who.helpless:
        abilities = [attribute(who, Attribute.DX), *known_skills(who, "Acrobatics", "Judo")]
        lines = KNOCKED_FAR.lines(play.book, who, min(0, 1 - yards))
        score = best_score(play, STAY_UP, who, abilities, lines, deliberate=False)
        if success_roll(play, score, success_alone).succeeded:
            return
    fall_down(play, id)


_KNOCKED_BACK = Text(
    "{name} is knocked back {yards:yard|yards}.", "{name} отлетает на {yards:ярд|ярда|ярдов}."
).about("name", "yards")
_COUNTED = Text(
    "Against a knockout alone, {name} adds {bonus} to that score.",
    "{name}: только против нокаута к этому броску прибавляется {bonus}.",
).about("name", "bonus")
_NOT_COUNTED = Text(
    "{name}'s bonus to stay conscious does not count on this roll.",
    "{name}: бонус к сохранению сознания в этом броске не учитывается.",
)
_STAYS_UP = Text(
    "{name} cannot be stunned, and stays up.", "{name} не поддаётся оглушению и не падает."
)
