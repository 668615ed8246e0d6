"""What a ranged attack came to, as data and as a sentence."""

from tableref.core.record import OfTarget, Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.held_spell import as_a_spell
from tableref.rulesets.gurps.basics.success import Result
from tableref.rulesets.gurps.blasts.explosion import BlastVictim
from tableref.rulesets.gurps.defenses.options import BY_A_SPELL
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.harm.victims import Victim
from tableref.rulesets.gurps.ranged.area_attack import (
    area_summary,
)
from tableref.rulesets.gurps.ranged.thrown import Scatter
from tableref.rulesets.gurps.ranged.wrong_target import (
    StrayHit,
)
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.weapon import Malfunction
from tableref.rulesets.gurps.turns.clearing import MALFUNCTION_WORDS


@record
class ShootOutcome(Outcome):
    """What a shot, burst or throw did."""

    target: str
    """The id of the combatant who was attacked."""
    distance: str
    """The distance as it was understood, with its unit."""
    yards: Public[float]
    """The same in yards."""
    shots: Public[int]
    """The rounds fired."""
    attack: Result
    """How the attack roll came out. Firing in the wrong direction is a failure."""
    hit: bool
    """Whether any round was on target, before the defense.
    ru: Попадание | Шёл ли хоть один выстрел в цель, до защиты."""
    on_target: Public[int]
    """How many rounds or pellets were on target, before the defense."""
    defense: str | None
    """The id of the defense that was rolled, such as `DODGE`."""
    dodged: Public[int]
    """How many the defense avoided."""
    landed: bool
    """Whether any got past the defense.
    ru: Цель поражена | Прошёл ли хоть один через защиту."""
    hits: Public[int]
    """How many got past the defense."""
    wounds: OfTarget[list[Wound]]
    """What each of those did, in order. A grenade does nothing until it goes off."""
    injury: OfTarget[int]
    """The injury from all of them.
    ru: Ранение | Ранение от всех попаданий."""
    strays: list[StrayHit]
    """The rounds that hit bystanders."""
    scatter: Scatter | None
    """Where a grenade, explosive round, cone or area that missed or was dodged comes down."""
    blast: list[BlastVictim]
    """What each explosive round that hit did besides: fragments, and harm to those nearby. For a
    cone or area, what it did to each of `nearTarget`. It is no part of `injury`."""
    malfunction: Malfunction | None = None
    """What went wrong with the weapon, if anything did."""
    afflicted: bool = False
    """Whether an affliction, poison or binding took hold.
    ru: Воздействие | Подействовало ли воздействие, яд или путы."""

    odds_over = ("hit", "landed", "injury", "afflicted")
    public_odds = ("hit",)


def told(
    play: Play,
    actor: str,
    outcome: ShootOutcome,
    *,
    thrown: bool = False,
    area: bool = False,
    spell: bool = False,
) -> Words:
    """The summary of one attack."""
    target = play[outcome.target]
    missed, avoided, landed = _CAST if spell else _THROWN if thrown else _FIRED
    if not outcome.shots:
        return no_shot(play[actor].name, outcome.malfunction)
    if area and not spell:
        hurt = [Victim(target=target.id, wounds=[], injury=outcome.injury), *outcome.blast]
        return and_malfunction(area_summary(play, actor, hurt), outcome.malfunction)
    way = (outcome.defense or "").partition(":")[0]
    if way == BY_A_SPELL:
        avoided = _WARDED
    elif way and not thrown and not spell:
        avoided = _BLOCKED if "BLOCK" in way else _PARRIED if "PARRY" in way else avoided
    text = landed if outcome.landed else avoided if outcome.hit else missed
    if outcome.landed and not outcome.wounds:
        text = _REACHES if spell else _LANDS
    words: Words = text(
        name=play[actor].name,
        target=target.name,
        shots=outcome.shots,
        hits=outcome.hits,
        parts=list(dict.fromkeys(part_name(wound.location, target) for wound in outcome.wounds)),
        injury=outcome.injury,
        worst_condition=worst_condition(target),
    )
    if besides := sum(victim.injury for victim in outcome.blast):
        words = _AND_BLAST(attack=words, injury=besides)
    words = and_malfunction(words, outcome.malfunction)
    if not outcome.strays:
        return words
    names = list(dict.fromkeys(play[stray.target].name for stray in outcome.strays))
    return _AND_STRAYS(attack=words, names=names)


def was_a_spell(play: Play, actor: str, weapon: str | None) -> bool:
    """Whether an action's `weapon` meant a missile that was in hand."""
    return as_a_spell(play.as_it_began(actor), weapon) is not None


def no_shot(name: Words, malfunction: Malfunction | None) -> Words:
    return and_malfunction(_NO_SHOT(name=name), malfunction)


def and_malfunction(attack: Words, malfunction: Malfunction | None) -> Words:
    return _AND_FAULT(attack=attack, what=MALFUNCTION_WORDS[malfunction]) if malfunction else attack


_NO_SHOT = Text("{name} does not get the attack off.", "{name} не может завершить атаку.")
_AND_FAULT = Text("{attack} The weapon malfunctions: {what}.", "{attack} Отказ оружия: {what}.")
_PARRIED = Text(
    "{name} shoots, but {target} knocks the weapon aside.",
    "{name} стреляет, но {target} отводит оружие в сторону.",
)
_FIRED = (
    Text(
        "{name} fires {shots:round|rounds} at {target} and misses.",
        "{name} делает {shots:выстрел|выстрела|выстрелов} (цель: {target}) и промахивается.",
    ).in_plain_sight("shots"),
    Text(
        "{name} fires {shots:round|rounds}, but {target} dodges.",
        "{name} делает {shots:выстрел|выстрела|выстрелов}, но {target} уклоняется.",
    ).in_plain_sight("shots"),
    Text(
        "{name} fires {shots:round|rounds} and scores {hits:hit|hits} ({parts})"
        " for {injury} injury; {worst_condition}.",
        "{name} делает {shots:выстрел|выстрела|выстрелов}: {hits:попадание|попадания|попаданий}"
        " ({parts}), ранение {injury}; {worst_condition}.",
    )
    .in_plain_sight("shots", "hits")
    .about("target", "injury"),
)
_THROWN = (
    Text(
        "{name} throws at {target} and misses.",
        "{name} метает оружие (цель: {target}) и промахивается.",
    ),
    Text("{name} throws, but {target} avoids it.", "{name} метает оружие, но {target} защищается."),
    Text(
        "{name} throws and hits ({parts}) for {injury} injury; {worst_condition}.",
        "{name} метает оружие и попадает ({parts}), ранение {injury}; {worst_condition}.",
    ).about("target", "injury"),
)
_CAST = (
    Text(
        "{name} throws the spell at {target} and misses.",
        "{name} метает заклинание (цель: {target}) и промахивается.",
    ),
    Text(
        "{name} throws the spell, but {target} avoids it.",
        "{name} метает заклинание, но {target} защищается.",
    ),
    Text(
        "{name} throws the spell and hits ({parts}) for {injury} injury; {worst_condition}.",
        "{name} метает заклинание и попадает ({parts}), ранение {injury}; {worst_condition}.",
    ).about("target", "injury"),
)
_WARDED = Text(
    "{name} attacks, but a spell turns it away from {target}.",
    "{name} атакует, но заклинание отводит атаку от цели ({target}).",
)
_REACHES = Text(
    "{name} throws the spell and hits {target}, who is not wounded.",
    "{name} метает заклинание и попадает (цель: {target}); ран оно не наносит.",
)
_BLOCKED = Text("{name} shoots, but {target} blocks.", "{name} стреляет, но {target} блокирует.")
_LANDS = Text(
    "{name} lands a grenade at the feet of {target}.",
    "{name} бросает гранату точно под ноги цели ({target}).",
)
_AND_BLAST = Text(
    "{attack} The explosion did {injury} injury besides.",
    "{attack} Сверх того, ранение от взрыва: {injury}.",
)
_AND_STRAYS = Text("{attack} Hit by mistake: {names}.", "{attack} Случайное попадание: {names}.")
