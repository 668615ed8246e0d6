"""The rounds and thrown weapons that are carried in reserve, where they are counted."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.weapons import changed
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon

AMMUNITION = GURPS.rule("gurps.ammunition", Text("Ammunition", "Боеприпасы"), "B373")

SPARE_USED = Fact(
    "spare-used",
    Text(
        "{name} has {left} to spare for {weapon}.", "{name}: в запасе осталось {left} ({weapon})."
    ),
)


def spare_for(who: Combatant, weapon: Weapon) -> int | None:
    """The modes of one object share a supply, whichever of them gives its size."""
    modes = (weapon, *filter(weapon.is_part_of, who.weapons))
    return next((mode.spare for mode in modes if mode.spare is not None), None)


def require_spare(who: Combatant, weapon: Weapon) -> None:
    if spare_for(who, weapon) == 0:
        why = _NONE_LEFT(name=who.name, weapon=weapon.name)
        raise Illegal(AMMUNITION, why, "action.weapon", _MORE)


def use_spare(play: Play, id: str, weapon: Weapon, wanted: int) -> int:
    """Take up to so many from the supply, and say how many that was."""
    who = play[id]
    spare = spare_for(who, weapon)
    if spare is None:
        return wanted
    left = max(0, spare - wanted)
    weapons = changed(who, lambda w: w.spare is not None and w.is_part_of(weapon), spare=left)
    play.emit(SPARE_USED(weapon=weapon.name, left=left), id, weapons=weapons)
    return spare - left


_NONE_LEFT = Text(
    '{name} has no spare ammunition for "{weapon}".',
    "{name}: запасных боеприпасов для оружия «{weapon}» не осталось.",
)
_MORE = Text(
    "another weapon; or the GM can set `spare` with the action edit",
    "другое оружие; либо ведущий пополнит `spare` действием edit",
)
