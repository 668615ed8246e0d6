"""Lack of air: held breath, suffocation, strangling and drowning."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds, EffectKind, Source
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.breathing import (
    Airless,
    Lack,
    breath_held,
    inhales,
    suffers_from,
)
from tableref.rulesets.gurps.basics.clock import (
    MINUTE,
    STEP_ENDS,
    Pace,
    Spent,
    Step,
    acts_in_steps,
    comes_due_as_spent,
    count,
    left_of,
)
from tableref.rulesets.gurps.basics.holds import firm_holds
from tableref.rulesets.gurps.basics.media import usual_medium
from tableref.rulesets.gurps.basics.named_skills import SkillUse, best_use, default_uses
from tableref.rulesets.gurps.basics.skills import attribute, known_skills, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.grappling.choking import CHOKE, stops_breath
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, lose_fp
from tableref.rulesets.gurps.harm.death import DEATH, DIED, collapse
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.harm.knockdown import PASSED_OUT
from tableref.rulesets.gurps.harm.regaining import kept_unconscious, seconds_per_fp
from tableref.rulesets.gurps.recovery.treatment import SAVED, Emergency, Saved, emergencies
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import tires
from tableref.rulesets.gurps.state.stance import MoveMedium
from tableref.rulesets.gurps.state.traits import Attribute

SUFFOCATION = GURPS.rule("gurps.suffocation", Text("Suffocation", "Удушье"), "B436")
SPARED_ONCE_OUT = GURPS.assumed(
    "gurps.suffocation-unconscious",
    Text("Suffocation costs no FP once unconscious", "Без сознания удушье не отнимает FP"),
    setting="suffocation_drains_unconscious",
)

LACK_OF_AIR = RollKind("suffocation", SUFFOCATION.title, SUFFOCATION, under=True, shared=True)

BREATHES_AGAIN = Fact("resuscitated", Text("{name} breathes again.", "{name} снова дышит."))

BRAIN_DAMAGE_AFTER = 2 * MINUTE
DEATH_AFTER = 4 * MINUTE
SECONDS_PER_SWIM = 5
BREATH_A_SECOND = {Pace.RESTING: 2, Pace.WAITING: 2, Pace.ACTIVE: 5, Pace.FIGHTING: 20}
"""So a breath that lasts 10 seconds at rest lasts 4 walking and 1 in combat."""


def _condition(
    id: str, title: Text, page: str, does: Text, *, verified: bool = False
) -> EffectKind:
    rule = GURPS.rule(f"gurps.{id}", title, page, verified=verified)
    return GURPS.effect(id, rule, does=does, levels=NO_LEVELS)


SUFFOCATING = GURPS.effect(
    "suffocating",
    CHOKE,
    does=Text(
        "Loses 1 FP a second, rolls Will each second at 0 FP or passes out, and dies after 4"
        " minutes. A Choke Hold brings it by itself, and so does a choke that has hurt.",
        "Теряет 1 FP в секунду, при 0 FP каждую секунду бросает Волю, чтобы не потерять сознание, и"
        " умирает через 4 минуты. Так действуют удушающий захват и удушение, нанёсшее повреждения.",
    ),
)
GURPS.effects.add_source(
    Source("held_by", lambda holds: [(SUFFOCATING, 1)] if any(map(stops_breath, holds)) else [])
)
HOLDING_BREATH = _condition(
    "holding-breath",
    Text("Holding breath", "Задержка дыхания"),
    "B351",
    Text(
        "Has no air, and inhales nothing. The breath lasts HT × 10 seconds at rest, HT × 4 walking"
        " or HT in combat, and then suffocation begins.",
        "Не дышит и ничего не вдыхает. Воздуха хватает на HT × 10 секунд в покое, HT × 4 при ходьбе"
        " или HT в бою, затем начинается удушье.",
    ),
)
UNDERWATER = _condition(
    "underwater",
    Text("Underwater", "Под водой"),
    "B351",
    Text(
        "Holds their breath, unless they can breathe water. Whoever passes out stops breathing.",
        "Задерживает дыхание, если не дышит водой. Потерявший сознание перестаёт дышать.",
    ),
)
NO_DEEP_BREATH = _condition(
    "no-deep-breath",
    Text("No deep breath", "Без глубокого вдоха"),
    "B351",
    Text("A held breath lasts half as long.", "Задержанного дыхания хватает вдвое меньше."),
)
DROWNING = _condition(
    "drowning",
    Text("Drowning", "Утопление"),
    "B436",
    Text(
        "Rolls Swimming every 5 seconds or loses 1 FP, and at 0 FP rolls Will each second. Whoever"
        " passes out stops breathing.",
        "Каждые 5 секунд бросает Плавание или теряет 1 FP, а при 0 FP каждую секунду бросает Волю."
        " Потерявший сознание перестаёт дышать.",
    ),
    verified=True,
)
NOT_BREATHING = _condition(
    "not-breathing",
    Text("Not breathing", "Остановка дыхания"),
    "B436",
    Text(
        "Has drowned, and suffocates even out of the water until resuscitated.",
        "Захлебнулся и задыхается даже на суше, пока его не реанимируют.",
    ),
)
BRAIN_DAMAGE = GURPS.effect(
    "brain-damage",
    GURPS.rule("gurps.brain-damage", Text("Brain damage", "Повреждение мозга"), "B436"),
    *(Adds(to=f"{name}-based", each_level=-1) for name in ("iq", "will", "per")),
    does=Text(
        "IQ is lower for good, after over 2 minutes with no air and a failed HT roll.",
        "IQ снижен навсегда: больше 2 минут без воздуха и провал броска HT.",
    ),
)

_LACKS = {
    HOLDING_BREATH: Airless.NO_OXYGEN,
    UNDERWATER: Airless.WATER,
    DROWNING: Airless.WATER,
    NOT_BREATHING: Airless.NO_OXYGEN,
}
acts_in_steps(SUFFOCATING, *_LACKS)


def _afflicted(who: Combatant, *kinds: EffectKind) -> bool:
    return any(kind.level(who) and suffers_from(Lack(who, _LACKS[kind])) for kind in kinds)


def _given_no_air(who: Combatant) -> bool:
    given = SUFFOCATING.level(who) and SUFFOCATING.level(who.but(held_by=()))
    return bool(given) and suffers_from(Lack(who, Airless.NO_OXYGEN))


def _has_no_air(play: Play, who: Combatant, spent: Spent) -> bool:
    """A hold that is still on record is not taken to last through a rest."""
    squeezed = spent.pace in (Pace.FIGHTING, Pace.ACTIVE) and suffers_from(
        Lack(who, Airless.CHOKED)
    )
    if squeezed and any(map(stops_breath, firm_holds(play, who))):
        return True
    return _given_no_air(who) or _afflicted(who, NOT_BREATHING)


def _breath_left(who: Combatant, spent: Spent) -> int:
    """In whole seconds."""
    held = BREATH_A_SECOND[Pace.RESTING] * breath_held(who)
    return max(0, held - who.counted.breath_used) // BREATH_A_SECOND[spent.pace]


def _suffocates(play: Play, who: Combatant, spent: Spent) -> bool:
    out_of_breath = _afflicted(who, HOLDING_BREATH, UNDERWATER) and not _breath_left(who, spent)
    return out_of_breath or _has_no_air(play, who, spent)


def _breathes_water(who: Combatant) -> bool:
    return _afflicted(who, UNDERWATER, DROWNING) and (_is_out(who) or who.senseless)


def _is_out(who: Combatant) -> bool:
    return Condition.UNCONSCIOUS in who.conditions or Condition.MORTALLY_WOUNDED in who.conditions


def _is_drained(play: Play, who: Combatant) -> bool:
    return tires(who) and (not _is_out(who) or play.settings.suffocation_drains_unconscious)


@comes_due_as_spent
def the_air_runs_out(play: Play, who: Combatant, spent: Spent) -> int | None:
    if who.dead:
        return None
    if _suffocates(play, who, spent):
        airless = who.counted.airless
        mark = BRAIN_DAMAGE_AFTER + 1 if airless <= BRAIN_DAMAGE_AFTER else DEATH_AFTER
        if _is_drained(play, who) or not airless:
            return 1
        return (
            mark - airless
            if airless < mark
            else 1
            if can_die_of(Exposure(who, frozenset()))
            else None
        )
    if who.counted.airless or _breathes_water(who):
        return 1
    if _afflicted(who, DROWNING):
        return left_of(SECONDS_PER_SWIM, who.counted.drowning) if who.current_fp > 0 else 1
    return _breath_left(who, spent) if _afflicted(who, HOLDING_BREATH, UNDERWATER) else None


@STEP_ENDS.then(priority=6, rolls=[LACK_OF_AIR, DEATH, AFTERMATH_ROLLS])
def goes_without_air(play: Play, step: Step) -> None:
    was, id = step.who, step.who.id
    if play[id].dead:
        return
    if _suffocates(play, was, step.spent):
        _suffocate(play, id, step.seconds)
    elif _afflicted(was, DROWNING):
        _struggle(play, id, step.seconds)
    else:
        used = was.counted.breath_used + step.seconds * BREATH_A_SECOND[step.spent.pace]
        holding = _afflicted(was, HOLDING_BREATH, UNDERWATER)
        count(play, id, breath_used=used if holding else 0, airless=0, drowning=0)
    who = play[id]
    if _breathes_water(who) and not who.dead and not NOT_BREATHING.level(who):
        if not _is_out(who):  # So that the end of a sleep or a faint does not wake the drowned.
            collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
        afflict(play, id, NOT_BREATHING)


def _suffocate(play: Play, id: str, seconds: int) -> None:
    before = play[id].counted.airless
    count(play, id, airless=before + seconds)
    if _is_drained(play, play[id]):
        lose_fp(play, id, 1)
        _hang_on(play, id)
    if play[id].dead:
        return
    if before + seconds >= DEATH_AFTER and can_die_of(Exposure(play[id], frozenset())):
        play.note(SUFFOCATION, _FOUR_MINUTES, id)
        collapse(play, id, DIED, Condition.DEAD)
    elif before <= BRAIN_DAMAGE_AFTER < before + seconds:
        play.note(SUFFOCATION, _TWO_MINUTES, id)
        if not _resists(play, play[id], Attribute.HT):
            afflict(play, id, BRAIN_DAMAGE, level=min(100, BRAIN_DAMAGE.level(play[id]) + 1))


def _struggle(play: Play, id: str, seconds: int) -> None:
    who = play[id]
    due, left = divmod(who.counted.drowning + seconds, SECONDS_PER_SWIM)
    count(play, id, drowning=left, airless=0)
    if due and not _is_out(who):
        ways = [
            *map(SkillUse, known_skills(who, "Swimming")),
            *default_uses(play.book, who, "Swimming"),
        ]
        score = best_use(play, LACK_OF_AIR, who, ways)
        if who.helpless or not success_roll(play, score, success_alone).succeeded:
            lose_fp(play, id, 1)
    _hang_on(play, id)


def _hang_on(play: Play, id: str) -> None:
    who = play[id]
    if who.current_fp > 0 or not tires(who) or who.dead or _is_out(who):
        return
    if not _resists(play, who, Attribute.WILL):
        collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
        if not _is_drained(play, play[id]):
            play.note(SPARED_ONCE_OUT, _NO_MORE_FP, id)


def _resists(play: Play, who: Combatant, name: Attribute) -> bool:
    score = score_for(play, LACK_OF_AIR, who, attribute(who, name), deliberate=False)
    return success_roll(play, score, success_alone).succeeded


def _is_short_of_air(who: Combatant) -> bool:
    choked = bool(who.held_by and who.counted.airless)
    return choked or _given_no_air(who) or _afflicted(who, *_LACKS)


def _gets_no_rest(who: Combatant, level: int, book: int) -> int:
    return 0 if _is_short_of_air(who) else book


def _cannot_wake(who: Combatant, level: int, book: bool) -> bool:
    return book or _is_short_of_air(who)


for _place, _kind in enumerate((SUFFOCATING, *_LACKS)):
    seconds_per_fp.changed_by(_kind, priority=906 + 10 * _place)(_gets_no_rest)
    kept_unconscious.changed_by(_kind, priority=906 + 10 * _place)(_cannot_wake)


@usual_medium.changed_by(UNDERWATER, priority=39)
@usual_medium.changed_by(DROWNING, priority=49)
def in_the_water(who: Combatant, level: int, usual: MoveMedium) -> MoveMedium:
    return MoveMedium.WATER


@inhales.changed_by(HOLDING_BREATH, priority=6)
@inhales.changed_by(UNDERWATER, priority=16)
def inhales_nothing(who: Combatant, level: int, book: bool) -> bool:
    return False


@breath_held.changed_by(NO_DEEP_BREATH, priority=96)
def half_as_long(who: Combatant, level: int, book: int) -> int:
    return book // 2


@emergencies.changed_by(NOT_BREATHING, priority=26)
def needs_reviving(who: Combatant, level: int, book: frozenset[Emergency]) -> frozenset[Emergency]:
    return book | {Emergency.NO_BREATH}


@SAVED.then_for(NOT_BREATHING, priority=26)
def is_revived(play: Play, saved: Saved, level: int) -> None:
    if saved.emergency is Emergency.NO_BREATH:
        effects = tuple(one for one in saved.who.effects if one.id != NOT_BREATHING.id)
        play.emit(BREATHES_AGAIN, saved.who.id, effects=effects)


_TWO_MINUTES = Text(
    "After 2 minutes with no air, {name} rolls HT against brain damage.",
    "После 2 минут без воздуха {name} бросает HT против повреждения мозга.",
)
_FOUR_MINUTES = Text(
    "Four minutes with no air kill {name}, whatever the HP.",
    "После 4 минут без воздуха {name} умирает при любых HP.",
)
_NO_MORE_FP = Text(
    "{name} loses no more FP, but dies after 4 minutes with no air.",
    "{name} больше не теряет FP, но умрёт после 4 минут без воздуха.",
)
