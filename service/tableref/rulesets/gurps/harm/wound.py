"""From a hit to its wound. Nothing here changes the target, so a burst's hits are independent."""

from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.rules import named
from tableref.core.tally import Line
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.critical_hits import (
    CRITICAL,
    MAJOR,
    MAXIMUM,
    MULTIPLIERS,
    roll_critical,
)
from tableref.rulesets.gurps.harm.hit import Blow, CriticalEffect, Harm, Hit, Wound
from tableref.rulesets.gurps.harm.locations import LOCATION, SIDE, part_name, part_struck, trunk
from tableref.rulesets.gurps.harm.protection import Protection, effective_protection
from tableref.rulesets.gurps.harm.wounding import NO_ORGANS, WOUNDING, wounded_as, wounding_modifier
from tableref.rulesets.gurps.notation.damage import (
    DOUBLE_KNOCKBACK,
    NO_BLUNT_TRAUMA,
    NO_KNOCKBACK,
    NO_WOUNDING,
    DamageType,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, LIMBS, InjuryTolerance, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import MOST_SHOCK
from tableref.rulesets.gurps.state.traits import TraitName

BASIC_DAMAGE = GURPS.rule("gurps.damage-roll", Text("Damage roll", "Бросок повреждений"), "B378")
HALF_DAMAGE = GURPS.rule("gurps.half-damage", Text("Half-damage range", "Дистанция ½П"), "B378")
BLUNT_TRAUMA = GURPS.rule("gurps.blunt-trauma", Text("Blunt trauma", "Тупая травма"), "B379")
DIFFUSE = GURPS.rule("gurps.diffuse", Text("Diffuse target", "Рассеянная цель"), "B380")
CRIPPLING = GURPS.rule("gurps.crippling", Text("Crippling injury", "Увечье"), "B420")
KNOCKBACK = GURPS.rule("gurps.knockback", Text("Knockback", "Отбрасывание"), "B378")

DAMAGE = RollKind("damage", Text("Damage", "Повреждения"), BASIC_DAMAGE)
WOUND_ROLLS = [LOCATION, SIDE, CRITICAL, DAMAGE]

# A part is crippled by injury over this share of HP.
CRIPPLING_SHARES = {**dict.fromkeys(LIMBS, 2), **dict.fromkeys(EXTREMITIES, 3), PartKind.EYE: 10}
USUAL_SHOCK = 4


def roll_harm(play: Play, hit: Hit) -> Harm:
    """Roll the location, any critical effect and the damage, and work out the wound."""
    tiring = hit.damage.type is DamageType.FATIGUE
    part = trunk(hit.target) if tiring else part_struck(play, hit)
    critical = None
    if hit.critical:
        critical, part = roll_critical(play, hit, part)
    blow = Blow(hit, part, critical, _basic_damage(play, hit, critical))
    return Harm(blow, wound_from(play, blow))


def wound_from(play: Play, blow: Blow) -> Wound:
    target, damage = blow.hit.target, blow.hit.damage
    protection = effective_protection(play, blow)
    penetrating = max(0, blow.basic - protection.dr)
    kind = wounded_as(target, blow.part, damage)
    modifier = wounding_modifier(target.injury_tolerance, kind, damage)
    injury = max(1, penetrating * modifier.numerator // modifier.denominator) if penetrating else 0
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
        modifier=modifier,
        injury=injury,
    )
    trauma = 0 if penetrating else _blunt_trauma(play, blow, protection)
    uncapped = _as_tolerated(play, blow, injury or trauma)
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
        knockback=_knockback(blow, penetrating),
    )
    if damage.type is not DamageType.FATIGUE:
        _add_effects(play, Harm(blow, wound))
    return wound


@named(CRIPPLING)
def cripples(harm: Harm) -> bool:
    share = CRIPPLING_SHARES.get(harm.blow.part.kind)
    return share is not None and harm.wound.injury * share > harm.blow.hit.target.hp


def is_major(harm: Harm) -> bool:
    wound = harm.wound
    by_critical = harm.blow.critical in MAJOR and wound.penetrating > 0 and wound.injury > 0
    return wound.injury * 2 > harm.blow.hit.target.hp or wound.crippled or by_critical


def shock_multiplier(harm: Harm) -> int:
    blow, target = harm.blow, harm.blow.hit.target
    if target.trait(TraitName.HIGH_PAIN_THRESHOLD):
        return 0
    crushing = blow.hit.damage.type is DamageType.CRUSHING
    doublings = (
        bool(target.trait(TraitName.LOW_PAIN_THRESHOLD))
        + (blow.part.kind is PartKind.GROIN and target.male and crushing)
        + (blow.critical is CriticalEffect.DOUBLE_SHOCK and harm.wound.penetrating > 0)
    )
    return 1 << doublings


def knockback_yards(damage: int, target: Combatant) -> int:
    """Something with no ST resists with its HP."""
    return damage // max(1, (target.st or target.hp) - 2)


def _basic_damage(play: Play, hit: Hit, critical: CriticalEffect | None) -> int:
    dice = hit.damage.dice
    score = play.tally(DAMAGE, hit.attacker, lines=[Line(*bonus) for bonus in hit.bonuses])
    if critical in MAXIMUM:
        # Given dice for this hit go unused, but the next hit's roll keeps its number.
        rolled = play.roll(score, Dice(0, dice.highest), fixed=True)
    else:
        rolled = play.roll(score, dice)
    least = 0 if hit.damage.type is DamageType.CRUSHING else 1
    if rolled < least:
        play.note(BASIC_DAMAGE, _AT_LEAST, least=least)
    basic = max(least, rolled) * (MULTIPLIERS.get(critical, 1) if critical else 1)
    if hit.halved:
        play.note(HALF_DAMAGE, _HALVED, basic=basic, halved=basic // 2)
        return basic // 2
    return basic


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
    most = 1 if damage.type.pointed else 2
    if target.injury_tolerance is InjuryTolerance.DIFFUSE and injury > most:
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
    usual = min(USUAL_SHOCK, wound.injury // max(1, target.hp // 10))
    wound.shock = min(MOST_SHOCK, usual * shock_multiplier(harm))


def _knockback(blow: Blow, penetrating: int) -> int:
    damage = blow.hit.damage
    doubled = DOUBLE_KNOCKBACK in damage.modifiers
    shoves = damage.type is DamageType.CRUSHING or (
        damage.type is DamageType.CUTTING and not penetrating
    )
    if not shoves or NO_KNOCKBACK in damage.modifiers:
        return 0
    return knockback_yards(blow.basic * 2 if doubled else blow.basic, blow.hit.target)


_AT_LEAST = Text("Damage of this type is at least {least}.", "Такие повреждения не меньше {least}.")
_HALVED = Text(
    "At this range {basic} damage is halved to {halved}.",
    "На этой дистанции повреждения уменьшаются вдвое: с {basic} до {halved}.",
)
_PENETRATES = Text(
    "{name}, {part}: {basic} damage − DR {dr} = {penetrating}, × {modifier} = {injury} injury.",
    "{name}, {part}: повреждения {basic} − СП {dr} = {penetrating},"
    " × {modifier} = ранение {injury}.",
)
_STOPPED = Text(
    "{name}, {part}: {basic} damage does not get through DR {dr}.",
    "{name}, {part}: повреждения {basic} не пробивают СП {dr}.",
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
_CRIPPLED = Text("The wound cripples the {part}.", "Рана калечит: {part}.")
_CAPPED = Text(
    "Injury of {injury} is capped at {most}, the least that cripples this part.",
    "Ранение {injury} ограничено до {most}: этого достаточно для увечья.",
)
