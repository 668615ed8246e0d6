"""From a hit to its wound. Nothing here changes the target."""

from dataclasses import replace
from fractions import Fraction

from tableref.core.dice import Dice
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.strength import wielded
from tableref.rulesets.gurps.harm.blunt_trauma import blunt_trauma
from tableref.rulesets.gurps.harm.corrosion import dr_corroded
from tableref.rulesets.gurps.harm.cover import COVER, EDGE_OF_COVER, strikes_cover
from tableref.rulesets.gurps.harm.critical_hits import (
    CRITICAL,
    MAJOR,
    MAXIMUM,
    MULTIPLIERS,
    roll_critical,
)
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, FollowUp, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import (
    LOCATION,
    SIDE,
    VEHICLE_LOCATIONS,
    crippled_name,
    part_struck,
    trunk,
)
from tableref.rulesets.gurps.harm.protection import IMPACT_DR, effective_protection, protection_at
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC, as_tolerated
from tableref.rulesets.gurps.harm.wounding import WOUNDING, wounded_as, wounding, wounding_modifier
from tableref.rulesets.gurps.notation.damage import (
    DOUBLE_KNOCKBACK,
    NO_KNOCKBACK,
    NO_WOUNDING,
    Damage,
    DamageType,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import (
    EXTREMITIES,
    LIMBS,
    BodyPart,
    InjuryTolerance,
    PartKind,
)
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import MOST_SHOCK
from tableref.rulesets.gurps.state.thresholds import injury_per_shock, least_major_wound

BASIC_DAMAGE = GURPS.rule("gurps.damage-roll", Text("Damage roll", "Бросок повреждений"), "B378")
HALF_DAMAGE = GURPS.rule("gurps.half-damage", Text("Half-damage range", "Дистанция ½П"), "B378")
CRIPPLING = GURPS.rule("gurps.crippling", Text("Crippling injury", "Увечье"), "B420")
KNOCKBACK = GURPS.rule("gurps.knockback", Text("Knockback", "Отбрасывание"), "B378")
DOUBLED_KNOCKBACK = GURPS.assumed(
    "gurps.double-knockback",
    Text("Double knockback", "Двойное отбрасывание"),
    setting="dkb_doubles_damage",
)
INCENDIARY = GURPS.rule(
    "gurps.incendiary", Text("Incendiary attack", "Зажигательная атака"), "B433", verified=False
)
FOLLOW_UP = GURPS.rule(
    "gurps.follow-up",
    Text("Follow-up damage", "Сопутствующие повреждения"),
    "B381",
    verified=False,
)

DAMAGE = RollKind("damage", Text("Damage", "Повреждения"), BASIC_DAMAGE)
FOLLOW_UP_DAMAGE = RollKind("follow-up", FOLLOW_UP.title, FOLLOW_UP)
WOUND_ROLLS = [LOCATION, SIDE, EDGE_OF_COVER, CRITICAL, DAMAGE, FOLLOW_UP_DAMAGE]

# A part is crippled by injury over this share of HP.
CRIPPLING_SHARES = {**dict.fromkeys(LIMBS, 2), **dict.fromkeys(EXTREMITIES, 3), PartKind.EYE: 10}
USUAL_SHOCK = 4
_FLAME = Damage(Dice(0, 1), DamageType.BURNING)


def roll_harm(play: Play, hit: Hit) -> Harm:
    """Roll the location, any critical effect and the damage, and work out the wound."""
    tiring = hit.damage.type is DamageType.FATIGUE
    part = trunk(hit.target) if tiring else part_struck(play, hit)
    covered = strikes_cover(play, hit, part)
    if covered and hit.cover and hit.cover.dr is None:
        play.note(COVER, _COVER_HOLDS)
        blow = Blow(hit, part, None, 0, covered=True)
        return Harm(blow, wound_from(play, blow))
    critical = None
    if hit.critical:
        critical, part = roll_critical(play, hit, part)
    blow = Blow(hit, part, critical, roll_basic_damage(play, hit, critical), covered)
    harm = Harm(blow, wound_from(play, blow))
    return _followed_up(play, harm, hit.follow_up) if hit.follow_up else harm


def direct_harm(play: Play, who: Combatant, points: int) -> Harm:
    """A loss of HP that no blow dealt, so that no DR or wounding modifier has a part in it."""
    part = trunk(who)
    hit = Hit(who, Damage(Dice(0, points), DamageType.CRUSHING), part.id)
    wound = Wound(
        location=part.id,
        critical=None,
        basic_damage=points,
        effective_dr=0,
        penetrating=points,
        wounding_modifier=1,
        injury=points,
        blunt_trauma=False,
        crippled=False,
        destroyed=False,
        major_wound=False,
        shock=0,
        knockback=0,
    )
    harm = Harm(Blow(hit, part, None, points), wound)
    _add_effects(play, harm)
    return harm


def wound_from(play: Play, blow: Blow) -> Wound:
    target, damage = blow.hit.target, blow.hit.damage
    protection = effective_protection(play, blow)
    penetrating = max(0, blow.basic - protection.dr)
    reaching = max(0, blow.basic - protection.cover)
    if protection.cover and not reaching:
        play.note(COVER, _COVER_HOLDS)
        blow.critical = None
    modifier, trauma, uncapped = Fraction(0), 0, 0
    if NO_WOUNDING in damage.modifiers:
        play.note(WOUNDING, _HARMLESS)
    else:
        modifier, injury = wounding(play, blow, protection.dr)
        trauma = blunt_trauma(play, blow, protection, injury)
        uncapped = as_tolerated(play, blow, trauma or injury)
    wound = Wound(
        location=blow.part.id,
        critical=blow.critical,
        basic_damage=blow.basic,
        effective_dr=protection.dr,
        penetrating=penetrating,
        wounding_modifier=float(modifier),
        injury=uncapped,
        blunt_trauma=bool(trauma and uncapped),
        crippled=False,
        destroyed=False,
        major_wound=False,
        shock=0,
        knockback=_knockback(play, blow, reaching, penetrating),
        struck_cover=blow.covered,
        dr_lost=dr_corroded(play, blow, reaching),
    )
    if wound.injury and damage.type is not DamageType.FATIGUE:
        _add_effects(play, Harm(blow, wound))
    if damage.incendiary and reaching and (burn := _flame_injury(play, blow)):
        # A wound of its own, so it helps neither to cripple nor to make a major wound.
        play.note(INCENDIARY, _BURNS, target.id, injury=burn)
        wound.injury += burn
        wound.shock = _shock(Harm(blow, wound))
    return wound


@named(CRIPPLING)
def cripples(harm: Harm) -> bool:
    share = _crippling_share(harm.who, harm.blow.part)
    return share is not None and harm.wound.injury * share > harm.who.hp


def _crippling_share(who: Combatant, part: BodyPart) -> int | None:
    if who.tolerance is InjuryTolerance.DIFFUSE:
        return None
    if part.kind is PartKind.WHEEL:
        return 2 * sum(other.kind is PartKind.WHEEL for other in who.parts)
    return CRIPPLING_SHARES.get(part.kind)


def is_major(harm: Harm) -> bool:
    wound = harm.wound
    by_critical = harm.blow.critical in MAJOR and wound.penetrating > 0 and wound.injury > 0
    return (
        wound.injury >= least_major_wound(harm.blow.hit.target.hp) or wound.crippled or by_critical
    )


@quality
def shock_multiplier(harm: Harm) -> int:
    blow, target = harm.blow, harm.blow.hit.target
    if target.vehicle:
        return 0
    crushing = blow.hit.damage.type is DamageType.CRUSHING
    groin = wounded_as(target, blow.part, blow.hit.damage) is PartKind.GROIN
    doublings = (groin and target.male and crushing) + (
        blow.critical is CriticalEffect.DOUBLE_SHOCK and harm.wound.penetrating > 0
    )
    return 1 << doublings


def most_shock(harm: Harm) -> int:
    return min(MOST_SHOCK, USUAL_SHOCK * shock_multiplier(harm))


def least_damage(damage: Damage) -> int:
    return 0 if damage.type is DamageType.CRUSHING else 1


def knockback_yards(damage: int, target: Combatant) -> int:
    """Something with no ST resists with its HP."""
    return damage // max(1, (target.st or target.hp) - 2)


def roll_basic_damage(play: Play, hit: Hit, critical: CriticalEffect | None) -> int:
    dice = hit.damage.dice
    score = play.tally(DAMAGE, hit.attacker, lines=hit.bonuses)
    if critical in MAXIMUM:
        # Given dice for this hit go unused, but the next hit's roll keeps its number.
        rolled = play.roll(score, Dice(0, dice.highest), fixed=True)
    else:
        rolled = play.roll(score, dice)
    least = least_damage(hit.damage)
    if rolled < least:
        play.note(BASIC_DAMAGE, _AT_LEAST, rolled=rolled, least=least)
    basic = max(least, rolled) * (MULTIPLIERS.get(critical, 1) if critical else 1)
    if hit.impact and hit.impact.most is not None and basic > hit.impact.most:
        play.note(IMPACT_DR, _GIVES_WAY, basic=basic, most=hit.impact.most)
        return hit.impact.most
    if hit.halved:
        play.note(HALF_DAMAGE, _HALVED, basic=basic, halved=basic // 2)
        return basic // 2
    return basic


def _followed_up(play: Play, carrier: Harm, damage: Damage) -> Harm:
    """A follow-up is a wound of its own. Poison and fatigue act on the whole body."""
    first, inside = carrier.blow, carrier.wound.penetrating > 0
    if damage.type is DamageType.TOXIC and not inside:
        play.note(FOLLOW_UP, _NO_WAY_IN)
        return carrier
    play.note(FOLLOW_UP, _CARRIED_IN if inside else _LEFT_OUTSIDE)
    target, attacker = first.hit.target, first.hit.attacker
    if damage.muscle:
        damage = wielded(play.book, damage, play[attacker].st if attacker else 0)
    part = trunk(target) if damage.type in SYSTEMIC else first.part
    rolled = play.roll(play.tally(FOLLOW_UP_DAMAGE, attacker), damage.dice)
    hit = Hit(target, damage, part.id, attacker, cover=first.hit.cover)
    blow = Blow(hit, part, None, max(least_damage(damage), rolled), first.covered, inside)
    one, two = carrier.wound, wound_from(play, blow)
    alike = (damage.type is DamageType.FATIGUE) == (first.hit.damage.type is DamageType.FATIGUE)
    both = replace(
        one,
        injury=one.injury + two.injury if alike else one.injury,
        crippled=one.crippled or two.crippled,
        destroyed=one.destroyed or two.destroyed,
        major_wound=one.major_wound or two.major_wound,
        shock=max(one.shock, min(most_shock(Harm(blow, two)), one.shock + two.shock)),
        knockback=one.knockback + two.knockback,
        dr_lost=one.dr_lost + two.dr_lost,
        follow_up=FollowUp(
            basic_damage=two.basic_damage, effective_dr=two.effective_dr, injury=two.injury
        ),
    )
    return Harm(first, both, (carrier, Harm(blow, two)))


def _add_effects(play: Play, harm: Harm) -> None:
    blow, wound, target = harm.blow, harm.wound, harm.blow.hit.target
    crippling = cripples.ruling(play.book, harm)
    if crippling.value:
        wound.crippled = True
        play.note(crippling.rule, _CRIPPLED, target.id, part=crippled_name(blow.part.id))
    if wound.crippled and (share := _crippling_share(target, blow.part)):
        enough = target.hp // share + 1
        wound.destroyed = wound.injury >= 2 * enough
        if wound.injury > enough and blow.part.kind is not PartKind.EYE:
            rule = VEHICLE_LOCATIONS if blow.part.kind is PartKind.WHEEL else CRIPPLING
            play.note(rule, _CAPPED, target.id, injury=wound.injury, most=enough)
            wound.injury = enough
    wound.major_wound = is_major(harm)
    wound.shock = _shock(harm)


def _shock(harm: Harm) -> int:
    usual = min(USUAL_SHOCK, harm.wound.injury // injury_per_shock(harm.who.hp))
    return min(MOST_SHOCK, usual * shock_multiplier(harm))


def _flame_injury(play: Play, blow: Blow) -> int:
    """One point of burning damage beside the blow, with no share in its armor divisor."""
    target, part = blow.hit.target, blow.part
    hit = Hit(target, _FLAME, part.id, cover=blow.hit.cover)
    flame = Blow(hit, part, None, 1, blow.covered, blow.inside)
    armored = not blow.inside and protection_at(target, part, _FLAME.type).dr
    if armored or effective_protection(play, flame).dr:
        play.note(INCENDIARY, _FLAME_STOPPED, target.id)
        return 0
    return int(wounding_modifier(target.tolerance, wounded_as(target, part, _FLAME), _FLAME))


def _knockback(play: Play, blow: Blow, reaching: int, penetrating: int) -> int:
    damage = blow.hit.damage
    shoves = damage.type is DamageType.CRUSHING or (
        damage.type is DamageType.CUTTING and not penetrating
    )
    if not shoves or NO_KNOCKBACK in damage.modifiers:
        return 0
    yards = knockback_yards(reaching, blow.hit.target)
    if DOUBLE_KNOCKBACK not in damage.modifiers:
        return yards
    if not play.settings.dkb_doubles_damage:
        play.note(DOUBLED_KNOCKBACK, _TWICE_THE_YARDS)
        return 2 * yards
    play.note(DOUBLED_KNOCKBACK, _TWICE_THE_DAMAGE)
    return knockback_yards(2 * reaching, blow.hit.target)


_AT_LEAST = Text(
    "A roll of {rolled} counts as {least}, the least for this type of damage.",
    "Выпало {rolled}, но засчитывается {least}: это минимум для повреждений такого типа.",
)
_HALVED = Text(
    "At this range {basic} damage is halved to {halved}.",
    "На этой дистанции повреждения уменьшаются вдвое: с {basic} до {halved}.",
)
_HARMLESS = Text("This attack causes no wounds.", "Эта атака не наносит ран.")
_BURNS = Text(
    "The flame adds {injury} injury.", "Пламя зажигательной атаки добавляет к ранению {injury}."
)
_FLAME_STOPPED = Text("DR stops the flame.", "DR останавливает пламя зажигательной атаки.")
_TWICE_THE_YARDS = Text(
    "The yards of knockback are doubled.", "Дальность отбрасывания удваивается."
)
_TWICE_THE_DAMAGE = Text(
    "The damage counts double for knockback.", "Для отбрасывания повреждения считаются вдвойне."
)
_CRIPPLED = Text("The wound cripples the {part}.", "Ранение калечащее ({part}).")
_CAPPED = Text(
    "Injury of {injury} is capped at {most}, the least that cripples this part.",
    "Ранение {injury} ограничено до {most}: этого достаточно для увечья.",
)
_COVER_HOLDS = Text("The cover stops the hit.", "Укрытие принимает попадание на себя.")
_GIVES_WAY = Text(
    "The obstacle gives way: {basic} damage is limited to {most}.",
    "Препятствие ломается: повреждения {basic} ограничены до {most}.",
)
_NO_WAY_IN = Text(
    "The carrier did not penetrate, so the poison does nothing.",
    "Основная атака не пробила DR, и яд не действует.",
)
_CARRIED_IN = Text(
    "The carrier penetrated, so DR does not stop the follow-up.",
    "Основная атака пробила DR, и от сопутствующих повреждений оно не защищает.",
)
_LEFT_OUTSIDE = Text(
    "The carrier did not penetrate, so DR protects against the follow-up.",
    "Основная атака не пробила DR, и оно защищает от сопутствующих повреждений.",
)
