"""Blunt trauma: the injury that flexible armor lets through."""

from tableref.core.rules import named
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.protection import Protection
from tableref.rulesets.gurps.notation.damage import DOUBLE_BLUNT_TRAUMA, NO_BLUNT_TRAUMA, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play

BLUNT_TRAUMA = GURPS.rule("gurps.blunt-trauma", Text("Blunt trauma", "Тупая травма"), "B379")
DOUBLED_TRAUMA = GURPS.rule(
    "gurps.double-blunt-trauma",
    Text("Blunt trauma is doubled", "Тупая травма удваивается"),
    "B104",
    verified=False,
)


@named(BLUNT_TRAUMA)
def trauma_through_armor(blow: Blow) -> int:
    """The blunt trauma of a blow that penetrates, which counts if it is more than the wound."""
    return 0


def blunt_trauma(play: Play, blow: Blow, protection: Protection, injury: int) -> int:
    """What takes the place of the blow's own injury, or 0."""
    damage, id = blow.hit.damage, blow.hit.target.id
    if NO_BLUNT_TRAUMA in damage.modifiers:
        return 0
    times = 2 if DOUBLE_BLUNT_TRAUMA in damage.modifiers else 1
    if injury:
        ruling = trauma_through_armor.ruling(play.book, blow)
        if (trauma := times * ruling.value) <= injury:
            return 0
        play.note(ruling.rule, _TRAUMA_IS_WORSE, id, injury=trauma, less=injury)
        return trauma
    if not protection.flexible:
        return 0
    # Only what gets past rigid armor reaches the flexible layer.
    trauma = times * blunt_trauma_of(max(0, blow.basic - protection.rigid), damage.type)
    if trauma and times > 1:
        play.note(DOUBLED_TRAUMA, DOUBLED_TRAUMA.title)
    if trauma:
        play.note(BLUNT_TRAUMA, _TRAUMA, id, injury=trauma)
    return trauma


def blunt_trauma_of(damage: int, kind: DamageType) -> int:
    if kind is DamageType.CRUSHING:
        return damage // 5
    return damage // 10 if kind is DamageType.CUTTING or kind.pointed else 0


_TRAUMA = Text(
    "Flexible armor lets {injury} through as blunt trauma.",
    "Гибкая броня пропускает тупую травму: {injury}.",
).about("name", "injury")
_TRAUMA_IS_WORSE = Text(
    "Blunt trauma would be {injury}, so that is the injury in place of {less}.",
    "Тупая травма составила бы {injury}: это и есть ранение вместо {less}.",
).about("anyone")
