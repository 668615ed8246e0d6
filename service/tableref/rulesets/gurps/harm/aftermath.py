"""What a wound does to its target: lost HP, shock, crippling, knockback and knockdown."""

from dataclasses import replace

from tableref.core.events import Fact
from tableref.core.hooks import quality
from tableref.core.keys import RollKind, Rolls
from tableref.core.moments import happen
from tableref.core.occasions import Occasion
from tableref.core.rules import named
from tableref.core.tally import NamedModifier, Tally
from tableref.core.text import Text
from tableref.core.timers import Moment, Timer
from tableref.rulesets.gurps.basics.concentration import CONCENTRATION, keep_concentration
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, best_score, known_skills, score_for
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import drop, drop_from_crippled_hands
from tableref.rulesets.gurps.harm.death import DEATH, collapse, face_death
from tableref.rulesets.gurps.harm.hit import CriticalEffect, Harm, Suffered
from tableref.rulesets.gurps.harm.knockback import KNOCKBACK
from tableref.rulesets.gurps.harm.locations import crippled_name, part_name
from tableref.rulesets.gurps.harm.occupants import OCCUPANT_ROLLS, harm_to_an_occupant
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.several_hits import wear_down
from tableref.rulesets.gurps.harm.severity import CRIPPLING, USUAL_SHOCK, most_shock
from tableref.rulesets.gurps.harm.wound import direct_harm
from tableref.rulesets.gurps.harm.wounding import wounded_as
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, HEAD, LIMBS, BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, Condition, NumbPart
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
LAMED = GURPS.rule(
    "gurps.crippled-leg",
    Text("A crippled leg or foot brings one down", "С покалеченной ногой не устоять"),
    "B421",
    verified=False,
)
NUMBED = GURPS.rule(
    "gurps.numb-limb",
    Text("A critical hit numbs a limb", "От критического попадания немеет конечность"),
    "B556",
    verified=False,
)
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

KNOCKDOWN = RollKind(
    "knockdown", Text("Knockdown", "Нокдаун"), KNOCKDOWN_RULE, under=True, shared=True
)
STAY_UP = RollKind(
    "knockback", Text("Staying up", "Попытка устоять"), FOOTING, under=True, shared=True
)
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
CRIPPLED = Fact(
    "crippled", Text("{name}'s {part} is crippled.", "{name} получает увечье ({part}).")
)
PART_FAILED = replace(CRIPPLED, text=Text(CRIPPLED.text.en, "{name}: {part} выходит из строя."))
MAIMED = Fact(
    "part-destroyed",
    Text("{name}'s {part} is destroyed.", "{name} получает необратимое увечье ({part})."),
)
WENT_NUMB = Fact("numbed", Text("{name}'s {part} goes numb.", "{name}: немеет {part}."))
STUNNED = Fact("stunned", Text("{name} is stunned.", "{name}: оглушение."))
DAZED = Fact("dazed", Text("{name} must Do Nothing next turn.", "{name} пропустит следующий ход."))
PASSED_OUT = Fact("unconscious", Text("{name} falls unconscious.", "{name} теряет сознание."))
DEAFENED = Fact("deafened", Text("{name} is deafened.", "{name} теряет слух."))
SCARRED = Fact("scarred", Text("{name} is scarred.", "{name} получает шрам."))
AIM_LOST = Fact("aim-lost", Text("{name} loses the aim.", "{name} теряет прицел."))

KNOCKDOWN_MODIFIERS = Tally[Harm]()
KEEP_AIM_MODIFIERS = Tally[Combatant]()

MAJOR_WOUND_PENALTIES = {
    PartKind.FACE: -5,
    PartKind.VITALS: -5,
    PartKind.GROIN: -5,
    PartKind.SKULL: -10,
    PartKind.EYE: -10,
}
_WEAK_SPOTS = HEAD | {PartKind.VITALS}
KNOCKED_FAR = NamedModifier(KNOCKBACK)

FEELING_BACK = Fact(
    "numbness-eased", Text("{name}'s numbness eases.", "{name}: онемение понемногу проходит.")
)
GURPS.timer(Timer("numb", "seconds", FEELING_BACK, removes=True))


@KNOCKDOWN_MODIFIERS.line(VITAL_SPOT)
def vital_spot(harm: Harm) -> int | None:
    kind = _wounded_as(harm)
    if not harm.wound.major_wound or (kind is PartKind.GROIN and not harm.blow.hit.target.male):
        return None
    return MAJOR_WOUND_PENALTIES.get(kind)


@named(CRIPPLING)
def conditions_from_crippling(harm: Harm) -> tuple[Condition, ...]:
    """What a crippled part costs beyond its own use."""
    return ()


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
    if not points or not who.fp:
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
        _cripple(play, harm)
    if not before.vehicle:
        _stagger(play, harm)
    face_death(play, who, before.current_hp)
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
    staggering = wound.major_wound or (wound.shock and _wounded_as(harm) in _WEAK_SPOTS)
    if staggering and not play[who].helpless:
        _knock_down(play, harm)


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


def _wounded_as(harm: Harm) -> PartKind:
    return wounded_as(harm.blow.hit.target, harm.blow.part, harm.blow.hit.damage)


def _add_shock(play: Play, harm: Harm) -> None:
    who = play[harm.blow.hit.target.id]
    most = most_shock(harm)
    shock = min(most, who.shock + harm.wound.shock)
    if shock <= who.shock:
        return
    if most > USUAL_SHOCK:
        play.note(DOUBLED_SHOCK, _DOUBLED)
    play.emit(SHOCKED(shock=shock), who.id, shock=shock)


def _cripple(play: Play, harm: Harm) -> None:
    who, part = play[harm.blow.hit.target.id], harm.blow.part
    name, costs = crippled_name(part.id), conditions_from_crippling.ruling(play.book, harm)
    if Condition.MUTE in costs.value:
        play.note(costs.rule, _VOICE_LOST, who.id)
    play.emit(
        (PART_FAILED if who.vehicle else CRIPPLED)(part=name),
        who.id,
        crippled=_with(who.crippled, part.id),
        conditions=who.and_also(*costs.value),
    )
    if harm.wound.destroyed:
        play.emit(MAIMED(part=name), who.id, destroyed=_with(who.destroyed, part.id))
    _lose_the_use(play, who.id, part)


@quality
def falls_when_lamed(who: Combatant) -> bool:
    """Asked once the leg or foot is among their `crippled` or `numb`."""
    return True


def _lose_the_use(play: Play, id: str, part: BodyPart) -> None:
    """An arm lets go of what it holds, and a leg gives way."""
    drop_from_crippled_hands(play, id)
    who = play[id]
    upright = who.posture in (Posture.STANDING, Posture.CROUCHING) and not who.vehicle
    if part.kind in (PartKind.LEG, PartKind.FOOT) and upright and falls_when_lamed(who):
        play.note(LAMED, _CANNOT_STAND, who.id)
        fall_down(play, who.id)


def _with(parts: tuple[str, ...], part: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*parts, part)))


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
            if blow.part.kind in LIMBS | EXTREMITIES:
                numb = NumbPart(location=blow.part.id, seconds=max(2, 16 - who.ht))
                others = [other for other in who.numb if other.location != numb.location]
                play.note(NUMBED, _NUMB_FOR, who.id, seconds=numb.seconds)
                play.emit(WENT_NUMB(part=part_name(numb.location)), who.id, numb=(*others, numb))
                _lose_the_use(play, who.id, blow.part)


def _knock_down(play: Play, harm: Harm) -> None:
    who = play[harm.blow.hit.target.id]
    lines = KNOCKDOWN_MODIFIERS.lines(play.book, harm)
    score = score_for(play, KNOCKDOWN, who, attribute(who, Attribute.HT), lines)
    verdict = success_roll(play, score, lambda verdict: (verdict.succeeded, _knocks_out(verdict)))
    if _knocks_out(verdict):
        collapse(play, who.id, PASSED_OUT, Condition.UNCONSCIOUS)
    elif not verdict.succeeded:
        collapse(play, who.id, STUNNED, Condition.STUNNED)


def _knocks_out(verdict: Verdict) -> bool:
    return verdict.result is Result.CRITICAL_FAILURE or (
        not verdict.succeeded and verdict.margin <= -5
    )


def _keep_aim(play: Play, who: Combatant) -> None:
    lines = KEEP_AIM_MODIFIERS.lines(play.book, who)
    score = score_for(play, KEEP_AIM, who, attribute(who, Attribute.WILL), lines, deliberate=False)
    if not success_roll(play, score, success_alone).succeeded:
        play.emit(AIM_LOST, who.id, aim=None)


_KNOCKED_BACK = Text(
    "{name} is knocked back {yards:yard|yards}.", "{name} отлетает на {yards:ярд|ярда|ярдов}."
)
_EXHAUSTED = Text(
    "At −1 × FP, {name} is unconscious until FP are above 0.",
    "При −1 × FP {name} теряет сознание, пока FP не станут выше нуля.",
)
_COSTS_HP = Text(
    "Each FP lost below 0 also costs 1 HP: {points} in all.",
    "Каждая единица FP, потерянная ниже нуля, отнимает и 1 HP: всего {points}.",
)
_VOICE_LOST = Text(
    "{name} cannot use their voice until the wound is healed.",
    "{name} не может пользоваться голосовым аппаратом, пока ранение не будет вылечено.",
)
_DOUBLED = Text("The shock of this wound is doubled.", "Шок от этой раны удваивается.")
_CANNOT_STAND = Text("{name} can no longer stand.", "{name} больше не может стоять.")
_NUMB_FOR = Text(
    "The limb is useless for {seconds:second|seconds}.",
    "Конечность не действует {seconds:секунду|секунды|секунд}.",
)
