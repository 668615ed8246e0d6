"""Rolling for a rider: whether it gets in, the resistance, and the damage that comes at once.
Nothing here changes the target."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from tableref.core.errors import Illegal
from tableref.core.keys import RollKind, Rolls
from tableref.core.tally import Line, NamedModifier, Score, total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.contests import Winner
from tableref.rulesets.gurps.basics.resistance import (
    RESISTANCE_ROLL,
    RESISTING,
    WITHSTAND,
    Resisting,
    resistance_score,
    resisted_contest,
    under_the_rule_of_16,
)
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.basics.success import Result, Verdict, success_alone, success_roll
from tableref.rulesets.gurps.basics.weapons import MALEDICTION
from tableref.rulesets.gurps.harm.carried import (
    POISON,
    delay_of,
    is_only_text,
    sourced,
    sources_of,
    title_of,
)
from tableref.rulesets.gurps.harm.courses import AFFLICTIONS, COURSES, NO_COURSE
from tableref.rulesets.gurps.harm.delivery import (
    NO_DAMAGE,
    Arrival,
    barrier,
    help_to_resist,
)
from tableref.rulesets.gurps.harm.hit import Blow, Harm, Hit
from tableref.rulesets.gurps.harm.immunity import Exposure, Touch, is_immune, passes_through
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rider_result import RiderFate, RiderResult
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.harm.wound import least_damage, wound_from
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import can_be_stunned
from tableref.rulesets.gurps.state.riders import STUN_ID, AttackRider, RiderCondition
from tableref.rulesets.gurps.state.traits import Attribute

UNREAD_RIDER = GURPS.rule(
    "gurps.rider-text", Text("An effect that is only text", "Эффект, заданный только текстом")
)

RIDER_DICE = RollKind(
    "ailment", Text("Poison or condition", "Яд или состояние"), AFFLICTIONS, shared=True
)
CURSE = RollKind("malediction", MALEDICTION.title, MALEDICTION, under=True)
RIDER_ROLLS: list[Rolls] = [CURSE, WITHSTAND, RIDER_DICE]

BAD_FAILURE = 5

POTENCY = NamedModifier(RESISTANCE_ROLL, Text("Its strength", "Сила воздействия"))
DOSE = NamedModifier(POISON, Text("Dose", "Доза"))


def result_of(
    rider: AttackRider, fate: RiderFate, by: int = 0, *, badly: bool = False
) -> RiderResult:
    return RiderResult(
        name=rider.name,
        fate=fate,
        took_hold=fate in (RiderFate.TOOK_HOLD, RiderFate.DELAYED),
        failed_by=by,
        failed_badly=badly or by >= BAD_FAILURE,
    )


def arrive(play: Play, arrival: Arrival) -> RiderResult:
    """All of a rider's first cycle but its damage."""
    rider, who = arrival.rider, arrival.who
    if stopped := stopped_short(play, arrival):
        return stopped
    if is_only_text(rider):
        leave_to_the_gm(play, who, rider)
        return result_of(rider, RiderFate.LEFT_TO_GM)
    attacker = arrival.carrier.blow.hit.attacker
    if rider.malediction and attacker:
        will = score_for(play, CURSE, play[attacker], attribute(play[attacker], Attribute.WILL))
        return curse(play, will, resistance_to(play, who, rider), rider)
    lines = help_to_resist(play, arrival)
    if delay_of(rider, who):
        delayed = result_of(rider, RiderFate.DELAYED)
        delayed.later_modifier = total(lines)
        return delayed
    return resist(play, who, rider, lines)


def stopped_short(play: Play, arrival: Arrival) -> RiderResult | None:
    rider, who, hit = arrival.rider, arrival.who, arrival.carrier.blow.hit
    attacker = play[hit.attacker] if hit.attacker and hit.attacker in play else None
    touch = Touch(who, attacker, hit.damage.answers_to | sources_of(rider))
    if not arrival.given and (through := passes_through.ruling(play.book, touch)).value:
        play.note(through.rule, _STOPPED, who.id, what=title_of(rider), why=_NO_BODY)
        return result_of(rider, RiderFate.STOPPED)
    if (ruling := barrier(play, arrival)).value:
        play.note(ruling.rule, _STOPPED, who.id, what=title_of(rider), why=ruling.value)
        return result_of(rider, RiderFate.STOPPED)
    if is_proof_against(who, rider):
        play.note(RESISTANCE_ROLL, _IMMUNE, who.id, what=title_of(rider))
        return result_of(rider, RiderFate.IMMUNE)
    return None


def is_proof_against(who: Combatant, rider: AttackRider) -> bool:
    if is_immune(Exposure(who, sources_of(rider))):
        return True
    if rider.binding:
        return who.tolerance is InjuryTolerance.DIFFUSE and not rider.damage
    if rider.damage:
        return rider.damage.type in SYSTEMIC and (who.dead or who.vehicle is not None)
    spared = all(is_spared(who, condition) for condition in rider.conditions)
    return bool(rider.conditions) and spared and not rider.notes


def is_spared(who: Combatant, condition: RiderCondition) -> bool:
    if who.vehicle or who.dead:
        return True
    if condition.id == STUN_ID:
        return not can_be_stunned(who)
    return COURSES.get(condition.id, NO_COURSE).spares(who)


def resistance_to(
    play: Play,
    who: Combatant,
    rider: AttackRider,
    lines: Iterable[Line] = (),
    kind: RollKind = WITHSTAND,
) -> Score:
    own = [
        *POTENCY.lines(play.book, who, rider.resist),
        *DOSE.lines(play.book, who, -2 * rider.doublings),
    ]
    tags = [tag for one in rider.conditions for tag in COURSES.get(one.id, NO_COURSE).resist_tags]
    resisting = Resisting(who, sources_of(rider), rider.delivery)
    by = rider.resisted_by or Attribute.HT
    ht_only = tuple(tags) if by is Attribute.HT else ()
    return resistance_score(play, resisting, by, [*own, *lines], kind=kind, tags=ht_only)


def lines_against(
    play: Play, who: Combatant | None, sources: Sequence[HarmSource], field: str
) -> list[Line]:
    """For a roll that the GM calls for. The immune make none."""
    if who is None or not sources:
        return []
    classed = with_classes(*sources)
    if is_immune(Exposure(who, classed)):
        raise Illegal(RESISTANCE_ROLL, _NO_ROLL(name=who.name), field)
    return RESISTING.lines(play.book, Resisting(who, classed))


def resist(
    play: Play,
    who: Combatant,
    rider: AttackRider,
    lines: Iterable[Line],
    matters: Callable[[Verdict], Hashable] = success_alone,
) -> RiderResult:
    if rider.resist is None:
        return result_of(rider, RiderFate.TOOK_HOLD)
    verdict = success_roll(play, resistance_to(play, who, rider, lines), matters)
    if verdict.succeeded:
        play.note(RESISTANCE_ROLL, _RESISTS, who.id, what=title_of(rider))
        return result_of(rider, RiderFate.RESISTED)
    badly = verdict.result is Result.CRITICAL_FAILURE
    return result_of(rider, RiderFate.TOOK_HOLD, max(1, -verdict.margin), badly=badly)


def curse(play: Play, will: Score, resistance: Score, rider: AttackRider) -> RiderResult:
    capped = under_the_rule_of_16(play, will, resistance)
    winner, margin = resisted_contest(play, capped, resistance)
    if winner is not Winner.ACTOR:
        return result_of(rider, RiderFate.RESISTED)
    return result_of(rider, RiderFate.DELAYED if rider.delay else RiderFate.TOOK_HOLD, margin)


def leave_to_the_gm(play: Play, who: Combatant, rider: AttackRider) -> None:
    text = _NOTES_FOR_THE_GM if rider.notes else _FOR_THE_GM
    play.note(UNREAD_RIDER, text, who.id, what=title_of(rider), notes=rider.notes or "")


def damage_due(rider: AttackRider, result: RiderResult) -> Damage | None:
    if result.fate is RiderFate.TOOK_HOLD:
        return rider.damage
    return rider.damage_if_resisted if result.fate is RiderFate.RESISTED else None


def driven(play: Play, rider: AttackRider, attacker: str | None) -> AttackRider:
    """With the attacker's thrust or swing put in, so that later cycles have dice."""
    st = striking_st(play[attacker]) if attacker and attacker in play else 0
    both = {"damage": rider.damage, "damage_if_resisted": rider.damage_if_resisted}
    return rider.but(**{k: with_muscle(play, v, st) for k, v in both.items() if v and v.muscle})


def rider_harm(play: Play, rider: AttackRider, damage: Damage, on: Blow, *, inside: bool) -> Harm:
    """One cycle's damage, where that blow struck. Poison and fatigue act on the whole body."""
    part = trunk(on.hit.target) if inside and damage.type in SYSTEMIC else on.part
    rolled = play.roll(play.tally(RIDER_DICE, on.hit.target.id), damage.dice)
    basic = max(least_damage(damage), rolled) << rider.doublings
    hit = on.hit.carrying(sourced(rider, damage), part)
    blow = Blow(hit, part, None, basic, on.covered, inside)
    return Harm(blow, wound_from(play, blow))


def no_harm(play: Play, hit: Hit, part: BodyPart, *, covered: bool = False) -> Harm:
    """A hit that arrives and does no damage."""
    empty = Blow(hit.carrying(NO_DAMAGE, part), part, None, 0, covered)
    return Harm(replace(empty, hit=hit), wound_from(play, empty))


def left_behind(
    play: Play, on: Blow, riders: Iterable[AttackRider], results: Iterable[RiderResult]
) -> Harm:
    """The last piece of a harm. Once it is suffered, its riders take hold."""
    hit = replace(on.hit.carrying(NO_DAMAGE, on.part), riders=tuple(riders))
    harm = no_harm(play, hit, on.part)
    harm.wound.riders = tuple(results)
    return harm


_STOPPED = Text("{what} does nothing: {why}.", "«{what}» не действует: {why}.")
_NO_BODY = Text("it passes right through", "оно проходит насквозь")
_IMMUNE = Text("{what} cannot affect {name}.", "{name}: «{what}» подействовать не может.")
_NO_ROLL = Text(
    "{name} is immune to that, and is unharmed with no roll.",
    "{name}: к этому есть иммунитет, бросок не нужен.",
)
_RESISTS = Text("{name} resists: {what}.", "{name} успешно сопротивляется: «{what}».")
_FOR_THE_GM = Text(
    "Not applied, and left to the GM: {what}.", "Не применено, решает ведущий: «{what}»."
)
_NOTES_FOR_THE_GM = Text(
    "Not applied, and left to the GM: {what}: {notes}",
    "Не применено, решает ведущий. {what}: {notes}",
)
