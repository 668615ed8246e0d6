"""How grave a wound is: crippling, a major wound, and shock."""

from fractions import Fraction

from tableref.core.hooks import quality
from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.limbs import arms, legs
from tableref.rulesets.gurps.harm.critical_hits import (
    MAJOR,
)
from tableref.rulesets.gurps.harm.hit import CriticalEffect, Harm
from tableref.rulesets.gurps.harm.locations import (
    VEHICLE_LOCATIONS,
    crippled_name,
)
from tableref.rulesets.gurps.harm.wounding import wounded_as
from tableref.rulesets.gurps.notation.damage import (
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
from tableref.rulesets.gurps.state.resilience import can_be_crippled
from tableref.rulesets.gurps.state.thresholds import injury_per_shock, least_major_wound

CRIPPLING = GURPS.rule("gurps.crippling", Text("Crippling injury", "Увечье"), "B420")

# A part is crippled by injury over this share of HP.
CRIPPLING_SHARES = {**dict.fromkeys(LIMBS, 2), **dict.fromkeys(EXTREMITIES, 3), PartKind.EYE: 10}
USUAL_SHOCK = 4
_LIMBS_LIKE = {PartKind.ARM: arms, PartKind.HAND: arms, PartKind.LEG: legs, PartKind.FOOT: legs}


@named(CRIPPLING)
def cripples(harm: Harm) -> bool:
    share = _crippling_share(harm.who, harm.blow.part)
    return share is not None and harm.wound.injury * share > harm.who.hp


def _crippling_share(who: Combatant, part: BodyPart) -> Fraction | int | None:
    if who.injury_tolerance is InjuryTolerance.DIFFUSE:
        return None
    if part.kind is PartKind.WHEEL:
        return 2 * sum(other.kind is PartKind.WHEEL for other in who.parts)
    share = CRIPPLING_SHARES.get(part.kind)
    if share is None or not (limbs := _LIMBS_LIKE.get(part.kind)):
        return share
    count = limbs(who)
    return Fraction(share * count, 2) if count > 2 else share


@named(CRIPPLING)
def destroys(harm: Harm) -> bool:
    """Asked of a part that is crippled, before the injury is capped."""
    share = _crippling_share(harm.who, harm.blow.part)
    return share is not None and harm.wound.injury >= 2 * (harm.who.hp // share + 1)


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


def add_severity(play: Play, harm: Harm) -> None:
    blow, wound, target = harm.blow, harm.wound, harm.blow.hit.target
    crippling = cripples.ruling(play.book, harm)
    if crippling.value and not can_be_crippled(target):
        play.note(CRIPPLING, _HOLDS, target.id, part=crippled_name(blow.part.id))
    elif crippling.value:
        wound.crippled = True
        wound.destroyed = destroys(play.book, harm)
        play.note(crippling.rule, _CRIPPLED, target.id, part=crippled_name(blow.part.id))
    if crippling.value and (share := _crippling_share(target, blow.part)):
        enough = target.hp // share + 1
        if wound.injury > enough and blow.part.kind is not PartKind.EYE:
            rule = VEHICLE_LOCATIONS if blow.part.kind is PartKind.WHEEL else CRIPPLING
            play.note(rule, _CAPPED, target.id, injury=wound.injury, most=enough)
            wound.injury = enough
    wound.major_wound = is_major(harm)
    wound.shock = shock_of(harm)


def shock_of(harm: Harm) -> int:
    usual = min(USUAL_SHOCK, harm.wound.injury // injury_per_shock(harm.who.hp))
    return min(MOST_SHOCK, usual * shock_multiplier(harm))


_CRIPPLED = Text("The wound cripples the {part}.", "Ранение калечащее ({part}).")
_HOLDS = Text(
    "That would cripple the {part}, but {name} cannot be crippled now.",
    "Ранение было бы калечащим ({part}), но {name} сейчас не получает увечий.",
)
_CAPPED = Text(
    "Injury of {injury} is capped at {most}, the least that cripples this part.",
    "Ранение {injury} ограничено до {most}: этого достаточно для увечья.",
).about("name", "most")
