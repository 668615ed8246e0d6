"""From a hit to its wound. Nothing here changes the target."""

from dataclasses import replace

from tableref.core.dice import Dice
from tableref.core.hooks import quality
from tableref.core.keys import RollKind
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.strength import wielded
from tableref.rulesets.gurps.harm.cover import COVER, EDGE_OF_COVER, strikes_cover
from tableref.rulesets.gurps.harm.critical_hits import (
    CRITICAL,
    MAJOR,
    MAXIMUM,
    MULTIPLIERS,
    roll_critical,
)
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, FollowUp, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import LOCATION, SIDE, part_name, part_struck, trunk
from tableref.rulesets.gurps.harm.protection import IMPACT_DR, Protection, effective_protection
from tableref.rulesets.gurps.harm.wounding import NO_ORGANS, WOUNDING, wounded_as, wounding_modifier
from tableref.rulesets.gurps.notation.damage import (
    DOUBLE_KNOCKBACK,
    EXPLOSIVE,
    NO_BLUNT_TRAUMA,
    NO_KNOCKBACK,
    NO_WOUNDING,
    Damage,
    DamageType,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, LIMBS, InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import MOST_SHOCK
from tableref.rulesets.gurps.state.thresholds import injury_per_shock, least_major_wound

BASIC_DAMAGE = GURPS.rule("gurps.damage-roll", Text("Damage roll", "Бросок повреждений"), "B378")
HALF_DAMAGE = GURPS.rule("gurps.half-damage", Text("Half-damage range", "Дистанция ½П"), "B378")
BLUNT_TRAUMA = GURPS.rule("gurps.blunt-trauma", Text("Blunt trauma", "Тупая травма"), "B379")
DIFFUSE = GURPS.rule("gurps.diffuse", Text("Diffuse target", "Рассеянная цель"), "B380")
DIFFUSE_IN_A_BLAST = GURPS.rule(
    "gurps.diffuse-explosion",
    Text(
        "An explosion harms a Diffuse target in full", "Взрыв ранит рассеянную цель в полную силу"
    ),
    "B380",
    verified=False,
)
NO_METABOLISM = GURPS.rule(
    "gurps.vehicle-immunity",
    Text("Poison and fatigue do not harm a vehicle", "Яд и усталость не вредят транспорту"),
    "B483",
    verified=False,
)
CRIPPLING = GURPS.rule("gurps.crippling", Text("Crippling injury", "Увечье"), "B420")
KNOCKBACK = GURPS.rule("gurps.knockback", Text("Knockback", "Отбрасывание"), "B378")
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
_SYSTEMIC = (DamageType.TOXIC, DamageType.FATIGUE)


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
    if protection.cover and blow.basic <= protection.cover:
        play.note(COVER, _COVER_HOLDS)
        blow.critical = None
    kind = wounded_as(target, blow.part, damage)
    modifier = wounding_modifier(target.tolerance, kind, damage)
    times, per = modifier.as_integer_ratio()
    injury = max(1, penetrating * times // per) if penetrating else 0
    if kind is not blow.part.kind and damage.type is not DamageType.TOXIC:
        play.note(NO_ORGANS, _AS_TORSO, target.id, part=part_name(blow.part.id))
    play.note(
        WOUNDING,
        _PENETRATES if penetrating else _STOPPED,
        target.id,
        part=part_name(blow.part.id),
        basic=blow.basic,
        dr=protection.dr,
        penetrating=penetrating,
        modifier=modifier if per > 1 else times,
        injury=injury,
    )
    if penetrating:
        trauma = _trauma_despite_a_wound(play, blow, injury)
    else:
        trauma = _blunt_trauma(play, blow, protection)
    uncapped = _as_tolerated(play, blow, trauma or injury)
    wound = Wound(
        location=blow.part.id,
        critical=blow.critical,
        basic_damage=blow.basic,
        effective_dr=protection.dr,
        penetrating=penetrating,
        wounding_modifier=times / per,
        injury=uncapped,
        blunt_trauma=bool(trauma and uncapped),
        crippled=False,
        destroyed=False,
        major_wound=False,
        shock=0,
        knockback=_knockback(blow, max(0, blow.basic - protection.cover), penetrating),
        struck_cover=blow.covered,
    )
    if wound.injury and damage.type is not DamageType.FATIGUE:
        _add_effects(play, Harm(blow, wound))
    return wound


@named(BLUNT_TRAUMA)
def trauma_through_armor(blow: Blow) -> int:
    """The blunt trauma of a blow that penetrates, which counts if it is more than the wound."""
    return 0


@named(CRIPPLING)
def cripples(harm: Harm) -> bool:
    share = CRIPPLING_SHARES.get(harm.blow.part.kind)
    return share is not None and harm.wound.injury * share > harm.blow.hit.target.hp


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
    doublings = (blow.part.kind is PartKind.GROIN and target.male and crushing) + (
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
        play.note(BASIC_DAMAGE, _AT_LEAST, least=least)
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
    part = trunk(target) if damage.type in _SYSTEMIC else first.part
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
        follow_up=FollowUp(
            basic_damage=two.basic_damage, effective_dr=two.effective_dr, injury=two.injury
        ),
    )
    return Harm(first, both, (carrier, Harm(blow, two)))


def _trauma_despite_a_wound(play: Play, blow: Blow, injury: int) -> int:
    if NO_BLUNT_TRAUMA in blow.hit.damage.modifiers:
        return 0
    trauma = trauma_through_armor.ruling(play.book, blow)
    if trauma.value <= injury:
        return 0
    play.note(trauma.rule, _TRAUMA_IS_WORSE, blow.hit.target.id, injury=trauma.value, less=injury)
    return trauma.value


def _blunt_trauma(play: Play, blow: Blow, protection: Protection) -> int:
    damage = blow.hit.damage
    if not protection.flexible or NO_BLUNT_TRAUMA in damage.modifiers:
        return 0
    # Only what gets past rigid armor reaches the flexible layer.
    trauma = blunt_trauma_of(max(0, blow.basic - protection.rigid), damage.type)
    if trauma:
        play.note(BLUNT_TRAUMA, _TRAUMA, blow.hit.target.id, injury=trauma)
    return trauma


def blunt_trauma_of(damage: int, kind: DamageType) -> int:
    if kind is DamageType.CRUSHING:
        return damage // 5
    return damage // 10 if kind is DamageType.CUTTING or kind.pointed else 0


def _as_tolerated(play: Play, blow: Blow, injury: int) -> int:
    target, damage = blow.hit.target, blow.hit.damage
    if injury and NO_WOUNDING in damage.modifiers:
        play.note(WOUNDING, _HARMLESS)
        return 0
    if injury and target.vehicle and damage.type in _SYSTEMIC:
        play.note(NO_METABOLISM, NO_METABOLISM.title)
        return 0
    if target.tolerance is not InjuryTolerance.DIFFUSE:
        return injury
    most = 1 if damage.type.pointed else 2
    if injury > most and EXPLOSIVE in damage.modifiers:
        play.note(DIFFUSE_IN_A_BLAST, _NO_LIMIT, target.id)
    elif injury > most:
        play.note(DIFFUSE, _DIFFUSE, target.id, most=most)
        return most
    return injury


def _add_effects(play: Play, harm: Harm) -> None:
    blow, wound, target = harm.blow, harm.wound, harm.blow.hit.target
    crippling = cripples.ruling(play.book, harm)
    if crippling.value:
        wound.crippled = True
        play.note(crippling.rule, _CRIPPLED, target.id, part=part_name(blow.part.id))
    if wound.crippled and (share := CRIPPLING_SHARES.get(blow.part.kind)):
        enough = target.hp // share + 1
        wound.destroyed = wound.injury >= 2 * enough
        if wound.injury > enough and blow.part.kind is not PartKind.EYE:
            play.note(CRIPPLING, _CAPPED, target.id, injury=wound.injury, most=enough)
            wound.injury = enough
    wound.major_wound = is_major(harm)
    usual = min(USUAL_SHOCK, wound.injury // injury_per_shock(target.hp))
    wound.shock = min(MOST_SHOCK, usual * shock_multiplier(harm))


def _knockback(blow: Blow, reaching: int, penetrating: int) -> int:
    damage = blow.hit.damage
    shoves = damage.type is DamageType.CRUSHING or (
        damage.type is DamageType.CUTTING and not penetrating
    )
    if not shoves or NO_KNOCKBACK in damage.modifiers:
        return 0
    doubled = DOUBLE_KNOCKBACK in damage.modifiers
    return knockback_yards(reaching * 2 if doubled else reaching, blow.hit.target)


_AT_LEAST = Text("Damage of this type is at least {least}.", "Такие повреждения не меньше {least}.")
_HALVED = Text(
    "At this range {basic} damage is halved to {halved}.",
    "На этой дистанции повреждения уменьшаются вдвое: с {basic} до {halved}.",
)
_PENETRATES = Text(
    "{name}, {part}: {basic} damage − DR {dr} = {penetrating}, × {modifier} = {injury} injury.",
    "{name}, {part}: повреждения {basic} − DR {dr} = {penetrating},"
    " × {modifier} = ранение {injury}.",
)
_STOPPED = Text(
    "{name}, {part}: {basic} damage does not get through DR {dr}.",
    "{name}, {part}: повреждения {basic} не пробивают DR {dr}.",
)
_AS_TORSO = Text(
    "{name} is wounded in the {part} as in the torso.", "{name}: зона «{part}» ранится как торс."
)
_TRAUMA = Text(
    "Flexible armor lets {injury} through as blunt trauma.",
    "Гибкая броня пропускает тупую травму: {injury}.",
)
_HARMLESS = Text("This attack causes no wounds.", "Эта атака не наносит ран.")
_DIFFUSE = Text(
    "{name} is Diffuse, and takes at most {most}.",
    "{name}: рассеянная цель получает не более {most}.",
)
_NO_LIMIT = Text(
    "{name} is Diffuse, but that is no help against an explosion.",
    "{name}: взрыв ранит рассеянную цель в полную силу.",
)
_CRIPPLED = Text("The wound cripples the {part}.", "Рана калечит: {part}.")
_CAPPED = Text(
    "Injury of {injury} is capped at {most}, the least that cripples this part.",
    "Ранение {injury} ограничено до {most}: этого достаточно для увечья.",
)
_COVER_HOLDS = Text("The cover stops the hit.", "Попадание останавливает укрытие.")
_GIVES_WAY = Text(
    "The obstacle gives way: {basic} damage is limited to {most}.",
    "Препятствие ломается: повреждения {basic} ограничены до {most}.",
)
_NO_WAY_IN = Text(
    "The carrier did not penetrate, so the poison does nothing.",
    "Носитель не пробил DR, и яд не действует.",
)
_CARRIED_IN = Text(
    "The carrier penetrated, so DR does not stop the follow-up.",
    "Носитель пробил DR, и от сопутствующих повреждений оно не защищает.",
)
_LEFT_OUTSIDE = Text(
    "The carrier did not penetrate, so DR protects against the follow-up.",
    "Носитель не пробил DR, и оно защищает от сопутствующих повреждений.",
)
_TRAUMA_IS_WORSE = Text(
    "Blunt trauma would be {injury}, so that is the injury in place of {less}.",
    "Тупая травма составила бы {injury}: это и есть ранение вместо {less}.",
)
