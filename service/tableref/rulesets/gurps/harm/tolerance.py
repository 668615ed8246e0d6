"""Bodies that some damage cannot harm, or can harm only a little."""

from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.immunity import Exposure, is_immune
from tableref.rulesets.gurps.harm.wounding import vulnerability
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource, with_classes
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.resilience import tires

TOLERANCE = GURPS.rule(
    "gurps.injury-tolerance", Text("Injury Tolerance", "Устойчивость к ранениям"), "B60"
)
IMMUNE = GURPS.rule("gurps.immunity", Text("Immunity", "Иммунитет"), "B80")
DIFFUSE = GURPS.rule("gurps.diffuse", Text("Diffuse target", "Рассеянная цель"), "B380")
DIFFUSE_IN_A_BLAST = GURPS.rule(
    "gurps.diffuse-explosion",
    Text(
        "An area, a cone or an explosion harms a Diffuse target in full",
        "Атака по площади, конус и взрыв ранят рассеянную цель в полную силу",
    ),
    "B380",
)
DIFFUSE_THOUGH_VULNERABLE = GURPS.assumed(
    "gurps.diffuse-caps-vulnerability",
    Text(
        "The limit on injury to a Diffuse target holds against a Vulnerability",
        "Предел ранения рассеянной цели действует и при Уязвимости",
    ),
)
TRAUMA_THOUGH_VULNERABLE = GURPS.assumed(
    "gurps.trauma-without-vulnerability",
    Text("A Vulnerability does not multiply blunt trauma", "Уязвимость не умножает тупую травму"),
)
NO_METABOLISM = GURPS.rule(
    "gurps.vehicle-immunity",
    Text("Poison and fatigue do not harm a vehicle", "Яд и усталость не вредят транспорту"),
    "B483",
    verified=False,
)
NEVER_TIRES = GURPS.rule(
    "gurps.no-fp",
    Text("Fatigue does not harm what has no FP", "Усталость не вредит тому, у кого нет FP"),
    "B263",
)

SYSTEMIC = (DamageType.TOXIC, DamageType.FATIGUE)
_OF_THE_METABOLISM = with_classes(HarmSource.POISON, HarmSource.DISEASE, HarmSource.SICKNESS)


@named(TOLERANCE)
def injury_divisor(blow: Blow) -> int:
    return 1


def as_tolerated(play: Play, blow: Blow, injury: int) -> int:
    target, damage = blow.hit.target, blow.hit.damage
    if not injury:
        return 0
    if target.vehicle and damage.type in SYSTEMIC:
        play.note(NO_METABOLISM, NO_METABOLISM.title)
        return 0
    if damage.type is DamageType.FATIGUE and not tires(target):
        play.note(NEVER_TIRES, _NO_FP, target.id)
        return 0
    if target.injury_tolerance is InjuryTolerance.DIFFUSE:
        injury = _diffused(play, blow, injury)
    if not target.borne:
        return injury
    if shrugs_off(target, damage):
        play.note(IMMUNE, _IMMUNE, target.id)
        return 0
    if not blow.scratches and not blow.inside and vulnerability(play.book, blow) > 1:
        play.note(TRAUMA_THOUGH_VULNERABLE, TRAUMA_THOUGH_VULNERABLE.title)
    return as_reduced(play, blow, injury)


def as_reduced(play: Play, blow: Blow, injury: int) -> int:
    target, divisor = blow.hit.target, injury_divisor.ruling(play.book, blow)
    if (left := -(-injury // divisor.value)) < injury:
        play.note(divisor.rule, _DIVIDED, target.id, injury=injury, by=divisor.value, left=left)
    return left


def shrugs_off(who: Combatant, damage: Damage) -> bool:
    """A poisoned blade still cuts someone who is immune to poison."""
    sources = damage.answers_to
    if HarmSource.PHYSICAL in sources:
        sources -= _OF_THE_METABOLISM
    return is_immune(Exposure(who, sources))


def _diffused(play: Play, blow: Blow, injury: int) -> int:
    id, damage = blow.hit.target.id, blow.hit.damage
    most = 1 if damage.type.pointed else 2
    if injury <= most:
        return injury
    if blow.hit.engulfs:
        play.note(DIFFUSE_IN_A_BLAST, _NO_LIMIT, id)
        return injury
    play.note(DIFFUSE, _DIFFUSE, id, most=most)
    if blow.hit.target.traits and vulnerability(play.book, blow) > 1:
        play.note(DIFFUSE_THOUGH_VULNERABLE, DIFFUSE_THOUGH_VULNERABLE.title)
    return most


_IMMUNE = Text("{name} is immune to this, and is unharmed.", "{name}: иммунитет, вреда нет.")
_DIVIDED = Text(
    "Injury of {injury} ÷ {by}, rounded up, is {left}.",
    "Ранение {injury} ÷ {by} с округлением вверх: {left}.",
).about("name", "by", "left")
_NO_FP = Text("{name} has no FP to lose.", "{name} не устаёт и FP не теряет.")
_DIFFUSE = Text(
    "{name} is Diffuse, and takes at most {most}.",
    "{name} — рассеянная цель и теряет не более {most} HP.",
).about("name", "most")
_NO_LIMIT = Text(
    "{name} is Diffuse, but that is no help against an area, a cone or an explosion.",
    "{name} — рассеянная цель, но атака по площади, конус или взрыв ранят её в полную силу.",
)
