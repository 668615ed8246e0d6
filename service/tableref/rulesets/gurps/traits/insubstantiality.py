"""Insubstantiality: a body that things pass through."""

from collections.abc import Set

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.events import Fact
from tableref.core.moments import afflict
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import release
from tableref.rulesets.gurps.harm.binding import unbind
from tableref.rulesets.gurps.harm.immunity import Touch, passes_through
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play, entries
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.turns.switching import Switch, declare_switch, switch_off

_IMMATERIAL = frozenset(
    {
        HarmSource.MAGIC,
        HarmSource.PSIONICS,
        HarmSource.MIND_CONTROL,
        HarmSource.HOLY,
        HarmSource.UNHOLY,
    }
)
_MATERIAL = frozenset({HarmSource.PHYSICAL, HarmSource.ENERGY, HarmSource.CORROSION})

INSUBSTANTIAL = GURPS.effect(
    "insubstantial",
    GURPS.rule("gurps.insubstantial", Text("Insubstantial", "Бесплотная форма"), "B62"),
    does=Text(
        "Physical and energy attacks pass through, whether made or taken. Mental attacks and magic"
        " that is not material work.",
        "Физические и энергетические атаки, свои и чужие, проходят насквозь. Ментальные атаки и"
        " нематериальная магия действуют.",
    ),
    levels=NO_LEVELS,
)
INSUBSTANTIALITY = GURPS.trait(
    "insubstantiality",
    Text("Insubstantiality", "Бесплотность"),
    "B62",
    does=Text(
        "Turns the effect `insubstantial` on or off with a Ready. What `sources` names does harm"
        " even while it is on.",
        "Манёвром «Подготовка» включает и выключает эффект `insubstantial`. То, что названо в"
        " `sources`, вредит и бесплотной форме.",
    ),
    levels=NO_LEVELS,
    sources=tuple(HarmSource),
    also_called=("Нематериальность", "Бестелесность"),
)
ALWAYS_INSUBSTANTIAL = GURPS.trait(
    "insubstantiality-always-on",
    Text("Insubstantiality (Always On)", "Бесплотность (всегда включена)"),
    "B62",
    does=Text(
        "Is always `insubstantial`. What `sources` names still does harm.",
        "Эффект `insubstantial` действует всегда. То, что названо в `sources`, всё же вредит.",
    ),
    includes=(INSUBSTANTIAL,),
    levels=NO_LEVELS,
    sources=tuple(HarmSource),
)
AFFECT_SUBSTANTIAL = GURPS.trait(
    "affect-substantial",
    Text("Affect Substantial", "Воздействие на материальное"),
    "B63",
    does=Text(
        "Its attacks harm the solid even while it is insubstantial.",
        "Атаки вредят материальным целям и в бесплотной форме.",
    ),
    verified=False,
    levels=NO_LEVELS,
    also_called=(
        "Affects Substantial",
        "Insubstantiality (Affect Substantial)",
    ),
)

TURNED_INSUBSTANTIAL = Fact(
    "turned-insubstantial", Text("{name} turns insubstantial.", "{name} теряет плотность.")
)
TURNED_SOLID = Fact("turned-solid", Text("{name} turns solid.", "{name} обретает плотность."))


@passes_through.changed_by(INSUBSTANTIAL, priority=12)
def is_not_touched(touch: Touch, level: int, book: bool) -> bool:
    alike = touch.attacker is not None and INSUBSTANTIAL.level(touch.attacker)
    return book or not (alike or _reaches(touch.who, touch.sources))


@passes_through.changed_by(INSUBSTANTIAL, priority=22, of=lambda touch: touch.attacker)
def does_not_touch(touch: Touch, level: int, book: bool) -> bool:
    reaches = touch.attacker is not None and AFFECT_SUBSTANTIAL.level(touch.attacker)
    return book or not (reaches or INSUBSTANTIAL.level(touch.who) or _is_immaterial(touch.sources))


def _reaches(who: Combatant, sources: Set[HarmSource]) -> bool:
    named = [*entries(who, INSUBSTANTIALITY), *entries(who, ALWAYS_INSUBSTANTIAL)]
    return _is_immaterial(sources) or any(not sources.isdisjoint(one.sources) for one in named)


def _is_immaterial(sources: Set[HarmSource]) -> bool:
    return not sources.isdisjoint(_IMMATERIAL) and sources.isdisjoint(_MATERIAL)


def _change_form(play: Play, id: str) -> None:
    if any(effect.id == INSUBSTANTIAL.id for effect in play[id].effects):
        switch_off(play, id, TURNED_SOLID, INSUBSTANTIAL)
        return
    afflict(play, id, INSUBSTANTIAL, fact=TURNED_INSUBSTANTIAL)
    for binding in play[id].ailments_of(AilmentKind.BINDING):
        unbind(play, id, binding)
    for held in play.everyone:
        for hold in held.held_by:
            if id in (held.id, hold.by):
                release(play, hold.by, held.id)


declare_switch(Switch(INSUBSTANTIALITY, lambda who: Maneuver.READY, _change_form))
