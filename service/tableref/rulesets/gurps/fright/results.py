"""Applying a row of the Fright Check table."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.resistance import WITHSTAND
from tableref.rulesets.gurps.basics.skills import attribute, score_for, skill_at
from tableref.rulesets.gurps.basics.success import Result, success_roll
from tableref.rulesets.gurps.conditions.nausea import may_vomit
from tableref.rulesets.gurps.fright.conditions import FRIGHT_STUN
from tableref.rulesets.gurps.fright.recovering import begin_bout, roll_amount
from tableref.rulesets.gurps.fright.table import FRIGHT_TABLE, ROWS, FrightRow
from tableref.rulesets.gurps.harm.aftermath import lose_fp
from tableref.rulesets.gurps.harm.mishaps import injure
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.fright import FrightRecovery
from tableref.rulesets.gurps.state.resilience import can_be_mentally_stunned
from tableref.rulesets.gurps.state.skill_names import read_skill_name
from tableref.rulesets.gurps.state.traits import Attribute

LOST_FOR_GOOD = Fact(
    "attribute-lost",
    Text("{name} loses 1 {attribute} for good.", "{name} навсегда теряет 1 {attribute}."),
)


def take_fright(play: Play, id: str, recovery: FrightRecovery) -> None:
    row = ROWS[recovery.row]
    play.note(FRIGHT_TABLE, _RESULT, id, says=row.says)
    may_vomit(play, id)
    if row.bout and row.bout.kind is FRIGHT_STUN and not can_be_mentally_stunned(play[id]):
        play.note(FRIGHT_TABLE, _NO_STUN, id)
    elif row.bout:
        begin_bout(play, id, recovery, row.bout)
    if row.falls:
        fall_down(play, id)
    if row.fp:
        lose_fp(play, id, roll_amount(play, id, row.fp))
    _hurt(play, id, row)
    if row.costs_iq:
        _lose_iq(play, play[id])


def _hurt(play: Play, id: str, row: FrightRow) -> None:
    if row.injury is None:
        return
    verdict = None
    if row.ht_avoids_injury:
        ht = attribute(play[id], Attribute.HT)
        verdict = success_roll(play, score_for(play, WITHSTAND, play[id], ht, deliberate=False))
        if verdict.succeeded:
            return
    injure(play, id, roll_amount(play, id, row.injury))
    if row.may_cost_ht and verdict and verdict.result is Result.CRITICAL_FAILURE:
        _lose_ht(play, play[id])


def _lose_iq(play: Play, who: Combatant) -> None:
    lowered = _lowered(who, Attribute.IQ, Attribute.WILL, Attribute.PER)
    play.emit(LOST_FOR_GOOD(attribute="IQ"), who.id, **lowered)


def _lose_ht(play: Play, who: Combatant) -> None:
    fp, speed = max(0, who.fp - 1), max(0, who.basic_speed - 0.25)
    play.emit(
        LOST_FOR_GOOD(attribute="HT"),
        who.id,
        **_lowered(who, Attribute.HT),
        fp=fp,
        current_fp=min(who.current_fp, fp),
        basic_speed=speed,
        basic_move=max(0, who.basic_move - (int(who.basic_speed) - int(speed))),
    )


def _lowered(who: Combatant, *names: Attribute) -> dict[str, object]:
    """A sheet's levels are finished, so all that rests on an attribute must go down with it."""
    return {
        **{name.lower(): max(0, attribute(who, name).level - 1) for name in names},
        "skills": tuple(
            one.but(level=max(-999, one.level - 1))
            if skill_at(one.name, one.level, one.attribute).attribute in names
            else one
            for one in who.skills
        ),
        "attributes": tuple(
            one.but(level=max(-999, one.level - 1))
            if read_skill_name(one.name).attribute in names
            else one
            for one in who.attributes
        ),
    }


_NO_STUN = Text("{name} cannot be stunned now.", "{name} сейчас не поддаётся оглушению.")
_RESULT = Text("{name}: {says}", "{name}: {says}")
