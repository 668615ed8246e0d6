"""Webs, glue and other Bindings: putting one on, layering it, and damage to it."""

from dataclasses import replace

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.carried import title_of
from tableref.rulesets.gurps.harm.courses import forget, keep, new_ailment
from tableref.rulesets.gurps.harm.hit import Hit, Wound
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.riders import no_harm
from tableref.rulesets.gurps.harm.tolerance import SYSTEMIC
from tableref.rulesets.gurps.harm.wound import roll_basic_damage
from tableref.rulesets.gurps.notation.damage import NO_WOUNDING
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import Ailment, AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import MOST_BINDING_ST, AttackRider, BindingOption

BINDING = GURPS.rule("gurps.binding", Text("Binding", "Путы"), "B40")
THE_BINDING = "BINDING"
"""As a location."""

BOUND = Fact(
    "bound", Text("{name} is bound: {what}, ST {st}.", "{name} в путах: «{what}», ST {st}.")
)
WEAKENED = Fact(
    "binding-damaged",
    Text("{name}'s binding is down to ST {st}.", "{name}: ST пут снижается до {st}."),
)
FREED = Fact(
    "unbound", Text("{name} is free of {what}.", "{name} освобождается от пут («{what}»).")
)


def st_of(binding: Ailment) -> int:
    return binding.st or binding.cause.binding or 0


def has_option(binding: Ailment, option: BindingOption) -> bool:
    return option in binding.cause.binding_options


def is_engulfed(who: Combatant) -> bool:
    bindings = who.ailments_of(AilmentKind.BINDING)
    return any(has_option(binding, BindingOption.ENGULFING) for binding in bindings)


def strongest_binding(who: Combatant, field: str = "action.target") -> Ailment:
    """Different bindings are broken one by one."""
    if binding := max(who.ailments_of(AilmentKind.BINDING), key=st_of, default=None):
        return binding
    raise Illegal(BINDING, _NOT_BOUND(name=who.name), field, _SOMEONE_BOUND)


def bind(play: Play, id: str, rider: AttackRider) -> None:
    who = play[id]
    old = next((one for one in who.ailments_of(AilmentKind.BINDING) if one.rider == rider), None)
    binding, st = old or new_ailment(who, AilmentKind.BINDING, rider=rider), rider.binding or 0
    if old and not has_option(old, BindingOption.ONE_SHOT):
        st = min(MOST_BINDING_ST, max(st, st_of(old) + 1))
    keep(play, id, binding.but(st=st), BOUND(what=title_of(rider), st=st))


def unbind(play: Play, id: str, binding: Ailment) -> None:
    forget(play, id, binding, FREED(what=title_of(binding.cause)))


def damage_binding(play: Play, hit: Hit, field: str = "action.target") -> Wound:
    """Roll and apply a hit on its target's binding. The wound's `penetrating` is the ST lost."""
    who, damage = play[hit.target.id], hit.damage
    binding = strongest_binding(who, field)
    dr = 0 if damage.ignores_dr else (binding.cause.binding or 0) // 3 // damage.divisor
    basic = roll_basic_damage(play, hit, None)
    harmless = damage.type in SYSTEMIC or NO_WOUNDING in damage.modifiers
    if harmless or has_option(binding, BindingOption.UNBREAKABLE):
        play.note(BINDING, _UNHARMED)
        lost = 0
    else:
        lost = max(0, basic - dr)
        play.note(BINDING, _DAMAGED, who.id, basic=basic, dr=dr, lost=lost)
    if lost >= st_of(binding):
        unbind(play, who.id, binding)
    elif lost:
        keep(
            play, who.id, binding.but(st=st_of(binding) - lost), WEAKENED(st=st_of(binding) - lost)
        )
    wound = no_harm(play, hit, trunk(who)).wound
    return replace(
        wound, location=THE_BINDING, basic_damage=basic, effective_dr=dr, penetrating=lost
    )


def state_of_binding(who: Combatant) -> Words:
    """For a summary."""
    if not who.ailments_of(AilmentKind.BINDING):
        return _IS_FREE(name=who.name)
    return _STILL_BOUND(name=who.name, st=st_of(strongest_binding(who)))


_NOT_BOUND = Text("Nothing binds {name}.", "{name} не в путах.")
_SOMEONE_BOUND = Text("someone who is caught in a Binding", "участник, который в путах")
_UNHARMED = Text("This cannot harm the binding.", "Этим путы не повредить.").in_plain_sight()
_DAMAGED = Text(
    "{basic} damage against DR {dr} costs the binding {lost} ST.",
    "Повреждения {basic} против DR {dr}: путы теряют {lost} ST.",
)
_IS_FREE = Text("{name} is free of the binding.", "{name} освобождается от пут.")
_STILL_BOUND = Text(
    "{name} is still bound, at ST {st}.", "{name} остаётся в путах, их ST {st}."
).about("name", "st")
