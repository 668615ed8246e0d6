"""Bodies that some damage cannot harm, or can harm only a little."""

from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import InjuryTolerance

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
NEVER_TIRES = GURPS.rule(
    "gurps.no-fp",
    Text("Fatigue does not harm what has no FP", "Усталость не вредит тому, у кого нет FP"),
    "B263",
)

SYSTEMIC = (DamageType.TOXIC, DamageType.FATIGUE)


def as_tolerated(play: Play, blow: Blow, injury: int) -> int:
    target, damage = blow.hit.target, blow.hit.damage
    if not injury:
        return 0
    if target.vehicle and damage.type in SYSTEMIC:
        play.note(NO_METABOLISM, NO_METABOLISM.title)
        return 0
    if not target.fp and damage.type is DamageType.FATIGUE:
        play.note(NEVER_TIRES, _NO_FP, target.id)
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


_NO_FP = Text("{name} has no FP to lose.", "{name} не устаёт и FP не теряет.")
_DIFFUSE = Text(
    "{name} is Diffuse, and takes at most {most}.",
    "{name} — рассеянная цель и теряет не более {most} HP.",
)
_NO_LIMIT = Text(
    "{name} is Diffuse, but that is no help against an explosion.",
    "{name} — рассеянная цель, но взрыв ранит её в полную силу.",
)
