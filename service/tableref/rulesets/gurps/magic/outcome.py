"""What came of `cast`, and its summary."""

from dataclasses import field
from typing import Annotated

from tableref.core.record import OfActor, Outcome, Public, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.clock import in_words
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.blasts.explosion import BlastVictim
from tableref.rulesets.gurps.defenses.options import BY_A_SPELL
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.magic.casters import title_of
from tableref.rulesets.gurps.magic.casting import Casting
from tableref.rulesets.gurps.magic.known import result_of
from tableref.rulesets.gurps.notation.damage import NO_WOUNDING
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spells import Spell


@record
class CastOutcome(Outcome):
    """What came of a casting, or of one second of it."""

    result: Result | None = None
    """How the casting roll came out, if this call made one."""
    works: bool = False
    """Whether the spell was cast and, if it has subjects, one at least did not resist.
    ru: Сработало | Заклинание удалось, и хотя бы одна цель не устояла, если цели есть."""
    resisted: bool = False
    """Whether anyone resisted it.
    ru: Цель устояла | Устоял ли против него хоть кто-то."""
    subjects: list[str] = field(default_factory=list)
    """The ids of those on whom it works."""
    paid: OfActor[int] = 0
    """The energy that this call took, from all sources.
    ru: Потрачено энергии | Сколько энергии ушло за этот вызов, из всех источников."""
    seconds: Public[int] = 0
    """How long the casting has taken."""
    turns_left: OfActor[int] = 0
    """The turns of concentration that it still needs. Repeat the call on each."""
    held: bool = False
    """Whether a Missile or Melee spell is now in the caster's hand."""
    duration: OfActor[int | None] = None
    """The seconds that it lasts, if it runs for a known time."""
    maintenance: OfActor[int | None] = None
    """What it costs to maintain for as long again, if it can be."""
    attack: Result | None = None
    """How the roll to hit with a Missile or Melee spell came out, if this call attacked."""
    hit: bool = False
    """Whether a Missile or Melee spell was on target, before the defense.
    ru: Попадание | Метательное или контактное заклинание шло в цель, до защиты."""
    landed: bool = False
    """Whether it got past the defense.
    ru: Цель поражена | Оно прошло через защиту."""
    defense: str | None = None
    """The id of the defense that was rolled, such as `DODGE`."""
    wounds: Annotated[list[Wound], about("subjects")] = field(default_factory=list)
    """The wounds that it dealt, in the order of its subjects."""
    injury: Annotated[int, about("subjects")] = 0
    """The injury from all of them.
    ru: Ранение | Ранение всех целей вместе."""
    blast: list[BlastVictim] = field(default_factory=list)
    """What an explosive missile did to those nearby. It is no part of `injury`."""
    healed: Annotated[int, about("subjects")] = 0
    """The HP or FP that it restored.
    ru: Восстановлено | Сколько HP или FP оно вернуло."""
    afflicted: bool = False
    """Whether what a Missile or Melee spell carries, such as a stun, took hold.
    ru: Воздействие | Подействовало ли то, что несёт метательное или контактное заклинание."""

    odds_over = ("works", "resisted", "paid", "hit", "landed", "injury", "healed", "afflicted")
    public_odds = ("hit",)


def told(
    play: Play, who: Combatant, spell: Spell, outcome: CastOutcome, attacked: str | None
) -> Words:
    """`attacked` is whom a Missile or Melee spell was thrown or struck at."""
    blanks = {"name": who.name, "spell": title_of(spell)}
    # Anyone can see a missile, but other spells are known only by what they do.
    seen = outcome.works and SpellClass.MISSILE in spell.classes

    def naming(text: Text, **more: object) -> Words:
        return (text if seen else text.about("name", "spell"))(**blanks, **more)

    if outcome.turns_left:
        return naming(_UNDER_WAY, left=outcome.turns_left)
    parts: list[Words] = []
    lost = Casting(who, spell).is_held and outcome.works and not (outcome.held or attacked)
    if outcome.result:
        parts.append(naming(_ROLLED[outcome.result], time=in_words(outcome.seconds)))
    elif not attacked and not lost:
        parts.append(naming(_ENLARGES if outcome.held else _KNOWS))
    if outcome.result or outcome.paid:
        parts.append(_PAID(paid=outcome.paid))
    if attacked:
        avoided = _TURNED_ASIDE if (outcome.defense or "").startswith(BY_A_SPELL) else _AVOIDED
        text = _LANDS if outcome.landed else avoided if outcome.hit else _MISSES
        parts.append(naming(text, target=play[attacked].name))
    elif outcome.held and outcome.result:
        parts.append(_IN_HAND)
    elif lost:
        parts.append(naming(_LOST))
    if outcome.resisted:
        parts.append(_SOME_RESIST if outcome.works else _RESISTED)
    parts += [] if lost else _what_it_did(play, spell, outcome, attacked)
    if besides := sum(victim.injury for victim in outcome.blast):
        parts.append(_BLAST(injury=besides))
    words = parts[0]
    for part in parts[1:]:
        words = _AND(first=words, then=part)
    return words


def _what_it_did(
    play: Play, spell: Spell, outcome: CastOutcome, attacked: str | None
) -> list[Words]:
    result = result_of(spell)
    if outcome.healed and result and result.fp and not result.hp:
        return [_RESTORES_FP(amount=outcome.healed, whom=outcome.subjects)]
    only_pushes = result and result.damage and NO_WOUNDING in result.damage.modifiers
    if (outcome.wounds and not only_pushes) or outcome.healed:
        states = [worst_condition(play[id]) for id in outcome.subjects[:_MOST_NAMED]]
        text, amount = (_INJURES, outcome.injury) if outcome.wounds else (_RESTORES, outcome.healed)
        return [text.about("whom", "amount")(amount=amount, states=states, whom=outcome.subjects)]
    if not outcome.works or outcome.held or (attacked and not outcome.landed):
        return []
    names = [play[id].name for id in outcome.subjects]
    parts: list[Words] = [_WORKS_ON(names=names)] if names and not attacked else []
    return parts if result else [*parts, _GM_DECIDES]


_MOST_NAMED = 6

_AND = Text("{first} {then}", "{first} {then}")
_ROLLED = {
    result: text.in_plain_sight("time")
    for result, text in {
        Result.CRITICAL_SUCCESS: Text(
            "{name} casts {spell} in {time}, with a critical success.",
            "{name} творит заклинание «{spell}» за {time}: критический успех.",
        ),
        Result.SUCCESS: Text(
            "{name} casts {spell} in {time}.", "{name} творит заклинание «{spell}» за {time}."
        ),
        Result.FAILURE: Text(
            "{name} spends {time} on {spell}, and fails.",
            "{name} тратит {time} на заклинание «{spell}»: провал.",
        ),
        Result.CRITICAL_FAILURE: Text(
            "{name} spends {time} on {spell}, and fails critically.",
            "{name} тратит {time} на заклинание «{spell}»: критический провал.",
        ),
    }.items()
}
_UNDER_WAY = Text(
    "{name} concentrates on {spell}, with {left:second|seconds} to go.",
    "{name} творит заклинание «{spell}»: до конца ещё {left:секунда|секунды|секунд}.",
).about("actor", "left")
_ENLARGES = Text("{name} builds up {spell}.", "{name} наращивает заклинание «{spell}».")
_KNOWS = Text("{name} need not cast {spell}.", "{name}: «{spell}» не нужно творить.")
_PAID = Text("It costs {paid} energy.", "Потрачено энергии: {paid}.").about("actor", "paid")
_IN_HAND = Text("The spell is in hand.", "Заклинание остаётся в руке.")
_LOST = Text(
    "{name} loses {spell} before it can be used.",
    "{name} теряет заклинание «{spell}», не успев его применить.",
)
_LANDS = Text("{name} hits {target} with {spell}.", "{name} попадает: «{spell}», цель — {target}.")
_AVOIDED = Text(
    "{name} attacks with {spell}, but {target} avoids it.",
    "{name} атакует заклинанием «{spell}», но {target} защищается.",
)
_TURNED_ASIDE = Text(
    "{name} attacks with {spell}, but another spell turns it away from {target}.",
    "{name} атакует заклинанием «{spell}», но другое заклинание отводит его от цели ({target}).",
)
_MISSES = Text(
    "{name} misses {target} with {spell}.", "{name} промахивается: «{spell}», цель — {target}."
)
_RESISTED = Text("It is resisted.", "Сопротивление удаётся.")
_SOME_RESIST = Text("Some resist it.", "Некоторым удаётся устоять.")
_WORKS_ON = Text("It works on {names}.", "Под его действием: {names}.")
_GM_DECIDES = Text("Its result is left to the GM.", "Результат определяет ведущий.")
_INJURES = Text("It does {amount} injury; {states}.", "Ранение {amount}; {states}.")
_RESTORES_FP = Text("It restores {amount} FP.", "Восстановлено FP: {amount}.").about(
    "whom", "amount"
)
_RESTORES = Text("It restores {amount} HP; {states}.", "Восстановлено HP: {amount}; {states}.")
_BLAST = Text(
    "The explosion does {injury} injury besides.", "Сверх того, ранение от взрыва: {injury}."
)
