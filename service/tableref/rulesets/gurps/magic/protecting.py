"""Standing ready to cast a Blocking spell for another. The order gives the distance, and the
caster's leave for the energy to be spent."""

from tableref.core.distance import Yards
from tableref.core.errors import Code, Illegal, Refusal
from tableref.core.events import Fact
from tableref.core.model import MOST_COMBATANTS
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.blocking import BLOCKING_SPELL
from tableref.rulesets.gurps.magic.casters import title_by_id, title_of
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import Protected
from tableref.rulesets.gurps.state.spells import Spell

PROTECTS = Fact(
    "spell-protecting",
    Text(
        "{name} stands ready to cast {spell} for another.",
        "{name} будет защищать другого заклинанием «{spell}».",
    ).about("name", "spell"),
)
NO_LONGER = Fact(
    "spell-not-protecting",
    Text(
        "{name} stops protecting with {spell}.", "{name} больше не защищает заклинанием «{spell}»."
    ).about("name", "spell"),
)


def protect(
    play: Play, who: Combatant, spell: Spell, target: str | None, distance: Yards | None
) -> None:
    """Given again, it changes the distance."""
    title = title_of(spell)
    if SpellClass.BLOCKING not in spell.classes:
        raise Illegal(BLOCKING_SPELL, _NOT_BLOCKING(spell=title), "action.spell")
    if target is None or target == who.id:
        raise Refusal(Code.MISSING_FIELD, _WHOM, field="action.target")
    new = Protected(spell=spell.id, target=str(target)).but(distance=distance)
    protecting = (*_all_but(who, spell.id, target), new)[-MOST_COMBATANTS:]
    play.emit(PROTECTS(spell=title), who.id, magic=who.magic_with(protecting=protecting))
    play.note(BLOCKING_SPELL, _OFFERED, who.id, target=play[target].name)


def stop_protecting(play: Play, who: Combatant, spell: str, target: str | None) -> bool:
    """Whether there was anyone. With no `target`, it stops for all."""
    if (rest := _all_but(who, spell, target)) == who.magic_now.protecting:
        return False
    fact = NO_LONGER(spell=title_by_id(who, spell))
    play.emit(fact, who.id, magic=who.magic_with(protecting=rest))
    return True


def _all_but(who: Combatant, spell: str, target: str | None) -> tuple[Protected, ...]:
    protecting = who.magic_now.protecting
    return tuple(
        one for one in protecting if one.spell != spell or target not in (None, one.target)
    )


_NOT_BLOCKING = Text("{spell} is no Blocking spell.", "«{spell}» — не блокирующее заклинание.")
_WHOM = Text(
    "Name another to protect. A caster's own Blocking spells are always among their defenses.",
    "Укажите, кого защищать. Самому заклинателю его блокирующие заклинания доступны всегда.",
)
_OFFERED = Text(
    "{target} can now choose it as a defense, and {name} pays. Repeat the order if the distance"
    " changes.",
    "{target} теперь может выбрать его как защиту, а платит {name}. Если расстояние изменится,"
    " повторите распоряжение.",
)
