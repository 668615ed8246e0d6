"""Applying a wound: lost HP and FP, shock, and all else that follows, in order."""

from tableref.core.events import Fact
from tableref.core.keys import RollKind, Rolls
from tableref.core.moments import happen
from tableref.core.occasions import Occasion
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.concentration import CONCENTRATION, keep_concentration
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import drop
from tableref.rulesets.gurps.harm.crippling import cripple, go_numb
from tableref.rulesets.gurps.harm.death import DEATH, collapse, face_death
from tableref.rulesets.gurps.harm.hit import CriticalEffect, Harm, Suffered
from tableref.rulesets.gurps.harm.knockdown import (
    KNOCKDOWN,
    PASSED_OUT,
    STAY_UP,
    knock_back,
    risk_knockdown,
)
from tableref.rulesets.gurps.harm.occupants import OCCUPANT_ROLLS, harm_to_an_occupant
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.several_hits import wear_down
from tableref.rulesets.gurps.harm.severity import USUAL_SHOCK, most_shock
from tableref.rulesets.gurps.harm.wound import direct_harm
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, Condition
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.traits import Attribute

DOUBLED_SHOCK = GURPS.rule(
    "gurps.doubled-shock",
    Text("Doubled shock can reach −8", "Удвоенный шок доходит до −8"),
    "B419",
    verified=False,
)
MARKED = GURPS.rule(
    "gurps.deafened-or-scarred",
    Text(
        "A critical head blow deafens if crushing, and otherwise scars",
        "Дробящий критический удар в голову лишает слуха, иной оставляет шрам",
    ),
    "B556",
    verified=False,
)
KEEPING_AIM = GURPS.rule(
    "gurps.keep-aim",
    Text("Keeping aim when injured", "Удержание прицела при ранении"),
    "B364",
    verified=False,
)
LOW_FP = GURPS.rule("gurps.fp-below-zero", Text("FP below 0", "FP ниже нуля"), "B426")

KEEP_AIM = RollKind(
    "keep-aim", Text("Keeping aim", "Удержание прицела"), KEEPING_AIM, under=True, shared=True
)
WOUNDED = Occasion[Suffered]("a wound")
"""Each hit once it is applied, even one that did no injury."""
AFTERMATH_ROLLS: list[Rolls] = [
    WOUNDED.rolls,
    STAY_UP,
    KNOCKDOWN,
    DEATH,
    KEEP_AIM,
    CONCENTRATION,
    *OCCUPANT_ROLLS,
    *WOUND_ROLLS,
]

INJURED = Fact("injured", Text("{name} loses {points} HP.", "{name} теряет {points} HP."))
FATIGUED = Fact("fatigued", Text("{name} loses {points} FP.", "{name} теряет {points} FP."))
SHOCKED = Fact("shocked", Text("{name} is at −{shock} from shock.", "{name}: шок −{shock}."))
DAZED = Fact("dazed", Text("{name} must Do Nothing next turn.", "{name} пропустит следующий ход."))
DEAFENED = Fact("deafened", Text("{name} is deafened.", "{name} теряет слух."))
SCARRED = Fact("scarred", Text("{name} is scarred.", "{name} получает шрам."))
AIM_LOST = Fact("aim-lost", Text("{name} loses the aim.", "{name} теряет прицел."))

KEEP_AIM_MODIFIERS = Tally[Combatant]()


def suffer(play: Play, harm: Harm) -> None:
    """Apply a wound. It is the one way to lose HP.

    None of this changes the injury, so call it through `play.afterwards`.
    """
    vehicle = harm.blow.hit.target.vehicle
    for piece in harm.pieces or (harm,):
        _suffer(play, piece)
        if vehicle and (inside := harm_to_an_occupant(play, piece, vehicle)):
            _suffer(play, inside)
    wear_down(play, harm)


def lose_fp(play: Play, id: str, points: int) -> None:
    """The one way to lose FP. It can cost HP and consciousness, so it needs `AFTERMATH_ROLLS`."""
    who = play[id]
    if not points or not tires(who):
        return
    unbounded = who.current_fp - points
    left = min(who.current_fp, max(-who.fp, unbounded))
    play.emit(FATIGUED(points=who.current_fp - left), id, current_fp=left)
    if left <= -who.fp and not who.dead and Condition.UNCONSCIOUS not in who.conditions:
        play.note(LOW_FP, _EXHAUSTED, id)
        collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
    if (below_zero := min(points, -unbounded)) > 0:
        play.note(LOW_FP, _COSTS_HP, id, points=below_zero)
        suffer(play, direct_harm(play, play[id], below_zero))


def _suffer(play: Play, harm: Harm) -> None:
    blow, wound, who = harm.blow, harm.wound, harm.blow.hit.target.id
    before = play[who]
    if blow.hit.damage.type is DamageType.FATIGUE:
        lose_fp(play, who, wound.injury)
        if play[who].current_hp < before.current_hp:
            # That loss of HP was suffered as a wound of its own.
            if harm.blow.critical:
                _apply_critical(play, harm)
            return
    elif wound.injury:
        left = max(LOWEST_POINTS, before.current_hp - wound.injury)
        # Once it takes the last HP, the injury decides when they wake, not a critical miss.
        knocked_out = before.knocked_out and left > 0
        hurt = INJURED(points=wound.injury)
        play.emit(hurt, who, current_hp=left, stays_awake=False, knocked_out=knocked_out)
    if wound.shock:
        _add_shock(play, harm)
    if wound.crippled:
        cripple(play, harm)
    if not before.vehicle:
        _stagger(play, harm)
    face_death(play, harm, before)
    if wound.injury and not before.vehicle:
        if play[who].aim:
            _keep_aim(play, play[who])
        keep_concentration(play, who)
    WOUNDED(play, Suffered(harm, before))
    if lost := before.current_hp - play[who].current_hp:
        happen(play, who, Moment.INJURY, lost)


def _stagger(play: Play, harm: Harm) -> None:
    wound, who = harm.wound, harm.who.id
    if harm.blow.critical:
        _apply_critical(play, harm)
    if wound.knockback:
        knock_back(play, who, wound.knockback)
    risk_knockdown(play, harm)


def _add_shock(play: Play, harm: Harm) -> None:
    who = play[harm.blow.hit.target.id]
    most = most_shock(harm)
    shock = min(most, who.shock + harm.wound.shock)
    if shock <= who.shock:
        return
    if most > USUAL_SHOCK:
        play.note(DOUBLED_SHOCK, _DOUBLED)
    play.emit(SHOCKED(shock=shock), who.id, shock=shock)


def _apply_critical(play: Play, harm: Harm) -> None:
    blow, who = harm.blow, play[harm.blow.hit.target.id]
    wounded = harm.wound.penetrating > 0 and harm.wound.injury > 0
    match blow.critical:
        case CriticalEffect.DROPS_EVERYTHING:
            drop(play, who.id)
        case CriticalEffect.DROPS_WEAPON:
            first = next((w for w in who.weapons if w.in_hand and not w.db), None)
            drop(play, who.id, lambda weapon: weapon is first)
        case CriticalEffect.DAZED:
            play.emit(DAZED, who.id, conditions=who.and_also(Condition.DAZED))
        case CriticalEffect.DEAFENED_OR_SCARRED if wounded:
            crushing = blow.hit.damage.type is DamageType.CRUSHING
            fact, condition = (
                (DEAFENED, Condition.DEAFENED) if crushing else (SCARRED, Condition.SCARRED)
            )
            play.note(MARKED, MARKED.title)
            play.emit(fact, who.id, conditions=who.and_also(condition))
        case CriticalEffect.DOUBLE_SHOCK if wounded and not harm.wound.crippled:
            go_numb(play, who.id, blow.part)


def _keep_aim(play: Play, who: Combatant) -> None:
    lines = KEEP_AIM_MODIFIERS.lines(play.book, who)
    score = score_for(play, KEEP_AIM, who, attribute(who, Attribute.WILL), lines, deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        play.emit(AIM_LOST, who.id, aim=None)


_EXHAUSTED = Text(
    "At −1 × FP, {name} is unconscious until FP are above 0.",
    "При −1 × FP {name} теряет сознание, пока FP не станут выше нуля.",
)
_COSTS_HP = Text(
    "Each FP lost below 0 also costs 1 HP: {points} in all.",
    "Каждая единица FP, потерянная ниже нуля, отнимает и 1 HP: всего {points}.",
).about("name", "points")
_DOUBLED = Text("The shock of this wound is doubled.", "Шок от этой раны удваивается.").about(
    "target"
)
