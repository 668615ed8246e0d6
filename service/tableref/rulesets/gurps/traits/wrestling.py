"""Traits that tell in a grapple."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import BREAK_FREE
from tableref.rulesets.gurps.basics.limbs import grip_without_hands
from tableref.rulesets.gurps.grappling.constricting import can_constrict
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant

FLEXIBILITY = GURPS.trait(
    "flexibility",
    Text("Flexibility", "Гибкость"),
    "B56",
    Adds(to="climbing", value=3, on_sheet=True),
    Adds(to="escape", value=3, on_sheet=True),
    levels=NO_LEVELS,
    does=Text(
        "+3 to Climbing and Escape, which a sheet's skills hold already.",
        "+3 к Лазанию и Побегу; в навыках листа это уже учтено.",
    ),
)
DOUBLE_JOINTED = GURPS.trait(
    "double-jointed",
    Text("Double-Jointed", "Гуттаперчевость"),
    "B56",
    Adds(to="climbing", value=5, on_sheet=True),
    Adds(to="escape", value=5, on_sheet=True),
    Adds(to=BREAK_FREE, value=5),
    verified=False,
    levels=NO_LEVELS,
    does=Text(
        "Parries and blocks with either hand whatever attack it can see.",
        "Любой рукой парирует и блокирует всякую атаку, которую видит.",
    ),
    also_called=("Double Jointed", "Flexibility (Double-Jointed)", "Двойные суставы"),
)
SLIPPERY = GURPS.trait(
    "slippery",
    Text("Slippery", "Скользкий"),
    "B85",
    Adds(to="escape", each_level=1, on_sheet=True),
    Adds(to=BREAK_FREE, each_level=1),
    verified=False,
    levels=range(1, 6),
    does=Text("Is hard to keep hold of.", "Легче выскальзывает из захватов и пут."),
    also_called=("Скользкость",),
)
CONSTRICTION_ATTACK = GURPS.trait(
    "constriction-attack",
    Text("Constriction Attack", "Сдавливание"),
    "B43",
    levels=NO_LEVELS,
    does=Text(
        "With `use-hold`, crushes a held foe of no greater SM. Coils hold as two hands do.",
        "Действием `use-hold` сдавливает схваченного противника, чей SM не больше. Кольца держат"
        " как две руки.",
    ),
    also_called=("Удушающая атака", "Сжатие"),
)


@can_constrict.changed_by(CONSTRICTION_ATTACK, priority=14)
def constricts(who: Combatant, level: int, book: bool) -> bool:
    return True


@grip_without_hands.changed_by(CONSTRICTION_ATTACK, priority=24)
def holds_with_coils(who: Combatant, level: int, book: int) -> int:
    return book and 2
