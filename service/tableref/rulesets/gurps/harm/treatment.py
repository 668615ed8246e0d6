"""Treating a poison, and ending a Cyclic attack."""

from tableref.core.events import Fact
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.carried import sources_of, title_of, with_its_poison
from tableref.rulesets.gurps.harm.courses import forget, keep
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import Ailment, AilmentKind, Remedy, RemedyGiven
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import Delivery

TREATING_POISON = GURPS.rule(
    "gurps.poison-treatment", Text("Treating poison", "Лечение отравления"), "B439"
)

TREATED = Fact(
    "poison-treated",
    Text(
        "{name} is treated for {what}: {bonus:+} to resist it.",
        "{name} получает лечение («{what}»): {bonus:+} к сопротивлению.",
    ),
)
REMEDIED = Fact(
    "ailment-ended", Text("{name} is rid of {what}.", "{name}: «{what}» больше не действует.")
)

REMEDY = NamedModifier(TREATING_POISON)
VOMITING_BONUS = 2
_LABELS = {
    Remedy.VOMITING: Text("Vomiting", "Рвота"),
    Remedy.MEDICAL_CARE: Text("Medical care", "Медицинская помощь"),
    Remedy.ANTIDOTE: Text("Antidote", "Противоядие"),
}


def poisons_helped(who: Combatant, remedy: Remedy) -> list[Ailment]:
    """The poisons with a roll still to come that this can help with, and has not yet."""
    found = []
    for ailment in who.ailments_of(AilmentKind.CYCLES):
        rider = with_its_poison(ailment.cause)[0]
        fits = remedy is not Remedy.VOMITING or rider.delivery is Delivery.DIGESTIVE
        fresh = all(given.remedy is not remedy for given in ailment.remedies)
        if fits and fresh and rider.resist is not None and HarmSource.POISON in sources_of(rider):
            found.append(ailment)
    return found


def treat_poisons(play: Play, id: str, remedy: Remedy, bonus: int = 0, tech_level: int = 0) -> bool:
    """`bonus` is an antidote's. False if there was nothing for it to help with."""
    if remedy is not Remedy.ANTIDOTE:
        bonus = VOMITING_BONUS if remedy is Remedy.VOMITING else max(1, (tech_level + 1) // 2)
    given, helped = RemedyGiven(remedy=remedy, bonus=bonus), poisons_helped(play[id], remedy)
    for ailment in helped:
        fact = TREATED(what=title_of(ailment.cause), bonus=bonus)
        keep(play, id, ailment.but(remedies=(*ailment.remedies, given)[-len(Remedy) :]), fact)
    return bool(helped)


def remedy_lines(play: Play, who: Combatant, ailment: Ailment) -> list[Line]:
    return [
        line
        for given in ailment.remedies
        for line in REMEDY.lines(play.book, who, given.bonus, _LABELS[given.remedy])
    ]


def cyclic_attacks(who: Combatant) -> list[Ailment]:
    return [one for one in who.ailments_of(AilmentKind.CYCLES) if one.cause.attack_damage]


def end_cycles(play: Play, id: str) -> None:
    """Apply whatever remedy stops the Cyclic attacks on someone."""
    for ailment in cyclic_attacks(play[id]):
        forget(play, id, ailment, REMEDIED(what=title_of(ailment.cause)))


def cannot_heal(who: Combatant) -> int:
    """The HP that Cyclic attacks have cost, while they go on."""
    damages = ((one.cause.damage, one.lost) for one in cyclic_attacks(who))
    return sum(lost for damage, lost in damages if damage and damage.type is not DamageType.FATIGUE)
