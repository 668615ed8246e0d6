"""From a blow to its wound. Nothing here changes the target."""

from dataclasses import replace
from fractions import Fraction

from tableref.core.custom.situation import Situation
from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.ablation import pass_through_layers
from tableref.rulesets.gurps.harm.blunt_trauma import blunt_trauma
from tableref.rulesets.gurps.harm.corrosion import dr_corroded
from tableref.rulesets.gurps.harm.cover import COVER
from tableref.rulesets.gurps.harm.critical_hits import (
    MAXIMUM,
    MULTIPLIERS,
)
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.immunity import pass_through
from tableref.rulesets.gurps.harm.knockback import knockback_of
from tableref.rulesets.gurps.harm.locations import (
    trunk,
)
from tableref.rulesets.gurps.harm.protection import (
    IMPACT_DR,
    dr_against_rider,
    effective_protection,
)
from tableref.rulesets.gurps.harm.severity import (
    add_severity,
    shock_of,
)
from tableref.rulesets.gurps.harm.tolerance import as_reduced, as_tolerated, shrugs_off
from tableref.rulesets.gurps.harm.wounding import WOUNDING, wounding
from tableref.rulesets.gurps.notation.damage import (
    NO_WOUNDING,
    Damage,
    DamageType,
)
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant

BASIC_DAMAGE = GURPS.rule("gurps.damage-roll", Text("Damage roll", "Бросок повреждений"), "B378")
HALF_DAMAGE = GURPS.rule("gurps.half-damage", Text("Half-damage range", "Дистанция ½П"), "B378")
DISSIPATION = GURPS.rule(
    "gurps.dissipation", Text("Dissipation", "Рассеивание"), "B414", verified=False
)
INCENDIARY = GURPS.rule(
    "gurps.incendiary", Text("Incendiary attack", "Зажигательная атака"), "B433", verified=False
)

DAMAGE = RollKind("damage", Text("Damage", "Повреждения"), BASIC_DAMAGE)
_PLAIN_INJURY = Damage.parse("1 injury")
_FLAME = Damage(Dice(0, 1), DamageType.BURNING)


def direct_harm(play: Play, who: Combatant, points: int) -> Harm:
    """A loss of HP that no blow dealt, so that no DR or wounding modifier has a part in it."""
    part = trunk(who)
    hit = Hit(who, replace(_PLAIN_INJURY, dice=Dice(0, points)), part.id)
    blow = Blow(hit, part, None, points)
    harm = Harm(blow, _bare_wound(blow))
    add_severity(play, harm)
    return harm


def _bare_wound(blow: Blow) -> Wound:
    return Wound(
        location=blow.part.id,
        critical=blow.critical,
        basic_damage=blow.basic,
        effective_dr=0,
        penetrating=blow.basic,
        wounding_modifier=1,
        injury=blow.basic,
        blunt_trauma=False,
        crippled=False,
        destroyed=False,
        major_wound=False,
        shock=0,
        knockback=0,
        struck_cover=blow.covered,
    )


def wound_from(play: Play, blow: Blow) -> Wound:
    target, damage = blow.hit.target, blow.hit.damage
    blow.inside |= blow.hit.inside
    if pass_through(play, blow) or damage.affliction or damage.plain_injury:
        return _without_dr(play, blow)
    protection = effective_protection(play, blow)
    penetrating = max(0, blow.basic - protection.dr)
    reaching = max(0, blow.basic - protection.cover)
    blow.scratches, blow.on_the_surface = penetrating > 0, reaching
    if protection.layers:
        pass_through_layers(play, blow, protection)
    if damage.type is DamageType.CORROSION:
        blow.corrosion = dr_corroded(play, blow, reaching)
    if protection.cover and not reaching:
        play.note(COVER, COVER_HOLDS)
        blow.critical = None
    if NO_WOUNDING in damage.modifiers:
        play.note(WOUNDING, _HARMLESS)
        modifier, trauma, uncapped = Fraction(0), 0, 0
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
        knockback=knockback_of(play, blow, reaching, penetrating),
        struck_cover=blow.covered,
        dr_lost=blow.corrosion + sum(blow.ablation),
    )
    if wound.injury and damage.type is not DamageType.FATIGUE:
        add_severity(play, Harm(blow, wound))
    if damage.incendiary and reaching and (burn := _flame_injury(play, blow)):
        # A wound of its own, so it helps neither to cripple nor to make a major wound.
        play.note(INCENDIARY, _BURNS, target.id, injury=burn)
        wound.injury += burn
        wound.shock = shock_of(Harm(blow, wound))
    return wound


def _without_dr(play: Play, blow: Blow) -> Wound:
    """Plain injury is taken as it stands, and an affliction has none."""
    target, damage = blow.hit.target, blow.hit.damage
    if damage.affliction:
        blow.basic = 0
    elif blow.basic and damage.sources and shrugs_off(target, damage):
        play.note(WOUNDING, _IMMUNE, target.id)
        blow.basic = 0
    elif HarmSource.MAGIC in damage.sources:  # A spell is an attack, and no figure of the GM's.
        blow.basic = as_reduced(play, blow, blow.basic)
    harm = Harm(blow, _bare_wound(blow))
    if blow.basic:
        blow.scratches = True
        play.note(WOUNDING, _PLAIN, injury=blow.basic)
        add_severity(play, harm)
    return harm.wound


def least_damage(damage: Damage) -> int:
    return 0 if damage.type is DamageType.CRUSHING or damage.affliction else 1


def roll_basic_damage(
    play: Play, hit: Hit, critical: CriticalEffect | None, part: BodyPart | None = None
) -> int:
    """`part` is what was struck, where that is a part of the body."""
    if hit.rolled is not None or hit.damage.affliction:
        return hit.rolled or 0
    dice = hit.damage.dice
    about = None
    if part and (custom := play.book.custom) and custom.damage_asks:
        about = Situation(hit.situation.skill, (part.id, part.kind), hit.situation.distance)
    score = play.tally(DAMAGE, hit.attacker, lines=hit.bonuses, about=about)
    if critical in MAXIMUM:
        # Given dice for this hit go unused, but the next hit's roll keeps its number.
        rolled = play.roll(score, Dice(0, dice.highest), fixed=True)
    else:
        rolled = play.roll(score, dice)
    least = least_damage(hit.damage)
    if rolled < least:
        play.note(BASIC_DAMAGE, _AT_LEAST, attacker=hit.attacker, rolled=rolled, least=least)
    basic = max(least, rolled) * (MULTIPLIERS.get(critical, 1) if critical else 1)
    if hit.impact and hit.impact.most is not None and basic > hit.impact.most:
        play.note(IMPACT_DR, _GIVES_WAY, basic=basic, most=hit.impact.most)
        return hit.impact.most
    if hit.dissipated:
        left = basic // hit.dissipated
        play.note(
            DISSIPATION,
            _DISSIPATES,
            attacker=hit.attacker,
            basic=basic,
            by=hit.dissipated,
            left=left,
        )
        basic = left
    if hit.halved:
        play.note(HALF_DAMAGE, _HALVED, attacker=hit.attacker, basic=basic, halved=basic // 2)
        return basic // 2
    return basic


def _flame_injury(play: Play, blow: Blow) -> int:
    """One point of burning damage beside the blow, with no share in its armor divisor."""
    target, part = blow.hit.target, blow.part
    hit = blow.hit.carrying(_FLAME, part)
    flame = Blow(hit, part, None, 1, blow.covered, blow.inside)
    armored = not blow.inside and dr_against_rider(hit, part)
    if armored or effective_protection(play, flame).dr:
        play.note(INCENDIARY, _FLAME_STOPPED, target.id)
        return 0
    return as_tolerated(play, flame, wounding(play, flame, 0)[1])


_AT_LEAST = (
    Text(
        "A roll of {rolled} counts as {least}, the least for this type of damage.",
        "Выпало {rolled}, но засчитывается {least}: это минимум для повреждений такого типа.",
    )
    .about("attacker")
    .about("attacker", "rolled", "least")
)
_HALVED = (
    Text(
        "At this range {basic} damage is halved to {halved}.",
        "На этой дистанции повреждения уменьшаются вдвое: с {basic} до {halved}.",
    )
    .about("attacker")
    .about("attacker", "basic", "halved")
)
_DISSIPATES = (
    Text(
        "Spread this thin, {basic} damage is divided by {by}, to {left}.",
        "Атака рассеивается: повреждения {basic} делятся на {by}, остаётся {left}.",
    )
    .about("attacker", "basic", "left")
    .in_plain_sight("by")
)
_PLAIN = Text(
    "{injury} injury is taken as it stands, with no DR or wounding modifier.",
    "Ранение {injury} засчитывается как есть, без DR и модификатора ранения.",
).about("target", "injury")
_IMMUNE = Text("{name} is immune to it.", "{name}: иммунитет, вреда нет.")
_HARMLESS = Text("This attack causes no wounds.", "Эта атака не наносит ран.")
_BURNS = Text(
    "The flame adds {injury} injury.", "Пламя зажигательной атаки добавляет к ранению {injury}."
).about("name", "injury")
_FLAME_STOPPED = Text("DR stops the flame.", "DR останавливает пламя зажигательной атаки.")
COVER_HOLDS = Text(
    "The cover stops the hit.", "Укрытие принимает попадание на себя."
).in_plain_sight()
_GIVES_WAY = Text(
    "The obstacle gives way: {basic} damage is limited to {most}.",
    "Препятствие ломается: повреждения {basic} ограничены до {most}.",
).in_plain_sight("most")
