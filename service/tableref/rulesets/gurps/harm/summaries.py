"""How a summary ends: the worst state that the target is left in."""

from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.carried import ailing_from
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition

_WORST_FIRST = {
    Condition.DEAD: Text("{name} is dead", "{name} погибает"),
    Condition.MORTALLY_WOUNDED: Text("{name} is mortally wounded", "{name} при смерти"),
    Condition.UNCONSCIOUS: Text("{name} is unconscious", "{name} без сознания"),
    Condition.STUNNED: Text(
        "{name} is stunned at {hp} HP", "{name} в оглушении, осталось {hp} HP"
    ).about("name", "hp"),
}
_WRECKED = Text("{name} is wrecked", "{name} выходит из строя")
_LEFT = Text("{name} is at {hp} HP", "{name} остаётся с {hp} HP").about("name", "hp")
_AILING = Text("{state} ({ailments})", "{state} ({ailments})")
_VOICELESS = Text("{state}, and has no voice", "{state}, голос потерян")


def worst_condition(who: Combatant) -> Words:
    if who.vehicle and who.dead:
        return _WRECKED(name=who.name)
    worst = next((text for state, text in _WORST_FIRST.items() if state in who.conditions), _LEFT)
    state = worst(name=who.name, hp=who.current_hp)
    if who.borne and not who.dead and (ailments := ailing_from(who)):
        state = _AILING(state=state, ailments=ailments)
    return _VOICELESS(state=state) if Condition.MUTE in who.conditions and not who.dead else state
