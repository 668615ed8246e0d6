"""An explosion: its blast, which weakens with distance, and its fragments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tableref.core.dice import Dice
from tableref.core.keys import RollKind
from tableref.core.play import Series
from tableref.core.record import Public, record
from tableref.core.tally import Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.postures import POSTURES, TARGET_POSTURE
from tableref.rulesets.gurps.basics.speed_range import RANGES, SIZE, SPEED_RANGE, range_penalty
from tableref.rulesets.gurps.basics.success import Verdict, success_roll
from tableref.rulesets.gurps.blasts.evading import Escape, evade
from tableref.rulesets.gurps.blasts.exposure import BlastContact, Exposure
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.cover import COVER
from tableref.rulesets.gurps.harm.hit import Blow, Cover, Harm, Hit, injury_of
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.protection import protection_at
from tableref.rulesets.gurps.harm.rolling import roll_harm
from tableref.rulesets.gurps.harm.several_hits import roll_hits, wears, worn_by
from tableref.rulesets.gurps.harm.victims import Victim
from tableref.rulesets.gurps.harm.wound import least_damage, wound_from
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play, Rulebook
from tableref.rulesets.gurps.state.body import RANDOM
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.riders import AttackRider

EXPLOSION = GURPS.rule("gurps.explosion", Text("Explosion", "Взрыв"), "B414")
FRAGMENTATION = GURPS.rule("gurps.fragmentation", Text("Fragmentation", "Осколки"), "B414")
FRAGMENT_WOUNDS = GURPS.rule(
    "gurps.fragment-location",
    Text("Each fragment strikes a random location", "Каждый осколок попадает в случайную зону"),
    "B414",
    verified=False,
)

CONTACT = GURPS.rule("gurps.contact-explosion", Text("Contact explosion", "Взрыв вплотную"), "B415")

BLAST = RollKind("blast", Text("Blast damage", "Повреждения от взрыва"), EXPLOSION)
FRAGMENTS = RollKind("fragments", FRAGMENTATION.title, FRAGMENTATION, under=True, shared=True)

FRAGMENT_SKILL = 15
FRAGMENT_RCL = 3


@record
class BlastVictim(Victim):
    """What an explosion did to one combatant. The blast's wound comes before the fragments'."""

    defense: str | None
    """The id of the defense that was rolled, such as `DIVE_FOR_COVER`."""
    yards: Public[float]
    """Their distance when it went off."""
    fragments: Public[int]
    """How many fragments hit."""


@dataclass(frozen=True, slots=True)
class Caught:
    """Someone as they are at the moment of the explosion."""

    target: Combatant
    yards: Fraction
    cover: Cover | None
    airburst: bool
    defense: str | None = None
    contact: BlastContact | None = None


@dataclass(frozen=True, slots=True)
class _Blast:
    damage: Damage
    attacker: str | None
    caught: tuple[Caught, ...]
    riders: tuple[AttackRider, ...]


@dataclass(frozen=True, slots=True)
class _Shower:
    dice: Dice
    attacker: str | None
    caught: Caught


FRAGMENT_ATTACK = Tally[Caught]()


@RANGES.read_by
@FRAGMENT_ATTACK.line(SPEED_RANGE)
def fragment_range(caught: Caught, book: Rulebook | None = None) -> int | None:
    return range_penalty(caught.yards, book)


@FRAGMENT_ATTACK.line(SIZE)
def fragment_size(caught: Caught) -> int | None:
    return caught.target.sm or None


@FRAGMENT_ATTACK.line(TARGET_POSTURE)
def fragment_posture(caught: Caught) -> int | None:
    return None if caught.airburst else POSTURES[caught.target.posture].target or None


def blast_reach(damage: Damage) -> int | None:
    """In yards. A number that was already rolled does not say how many dice made it."""
    if EXPLOSIVE not in damage.modifiers:
        return 0
    return 2 * damage.dice.count * damage.dice.multiplier or None


def fragment_reach(dice: Dice) -> int | None:
    return 5 * dice.count * dice.multiplier or None


def blast_share(rolled: int, yards: Fraction) -> int:
    return int(rolled // (3 * max(Fraction(1), yards))) if yards else rolled


def detonate(
    play: Play,
    damage: Damage,
    exposed: Sequence[Exposure],
    attacker: str | None = None,
    *,
    airburst: bool = False,
    struck: Caught | None = None,
    settled: Sequence[Caught] = (),
    riders: tuple[AttackRider, ...] = (),
) -> tuple[list[BlastVictim], int]:
    """Everyone's wounds, and the whole injury. Someone `struck` has already taken the blast, and
    the `settled` get no chance to evade it."""
    caught = [*settled, *(_after_evading(play, damage, one, airburst) for one in exposed)]
    if lying := next((one for one in caught if one.contact is BlastContact.LYING_ON_IT), None):
        caught = _smothered(play, damage, lying, caught)
    blasted = tuple(one for one in caught if _within(one.yards, blast_reach(damage)))
    blast: Series[tuple[Harm, ...]] = Series()
    if damage.fragments and any(wears(one.target, damage) for one in blasted):
        # The fragments meet what the blast left of the armor, so odds follow each roll of it.
        rolled = _roll_blast(play, _Blast(damage, attacker, blasted, riders))
        blast = Series((rolled,), _total_injury(rolled))
    elif blasted:
        blast = play.each(1, _roll_blast, _Blast(damage, attacker, blasted, riders), _total_injury)
    victims, injury, harms = [], blast.total, []
    for one in [struck, *caught] if struck else caught:
        own = [h for all in blast.items for h in all if h.blow.hit.target.id == one.target.id]
        worn = replace(one, target=worn_by(one.target, *own))
        fragments = roll_fragments(play, damage, worn, attacker)
        injury += fragments.total
        own += fragments.items
        harms += own
        victims.append(
            BlastVictim(
                target=one.target.id,
                wounds=[harm.wound for harm in own],
                injury=_total_injury(own),
                defense=one.defense,
                yards=float(one.yards),
                fragments=len(fragments.items),
            )
        )
    for harm in harms:
        suffer(play, harm)
    return victims, injury


def _within(yards: Fraction, reach: int | None) -> bool:
    return reach is None or yards <= reach


def _after_evading(play: Play, damage: Damage, one: Exposure, airburst: bool) -> Caught:
    before, yards = play[one.target], one.distance.yards
    if one.contact:
        return Caught(before, yards, None, airburst, contact=one.contact)
    splinters = damage.fragments and _within(yards, fragment_reach(damage.fragments))
    in_danger = splinters or _within(yards, blast_reach(damage))
    escape = evade(play, one) if in_danger else Escape()
    if not escape.yards:  # A dive that fails comes too late to make the target any smaller.
        return Caught(before, yards, one.cover, airburst, escape.defense)
    if one.cover_in_reach and not before.vehicle:
        return Caught(
            play[one.target], yards or Fraction(1), one.cover_in_reach, airburst, escape.defense
        )
    return Caught(play[one.target], yards + escape.yards, one.cover, airburst, escape.defense)


def _smothered(play: Play, damage: Damage, lying: Caught, caught: list[Caught]) -> list[Caught]:
    """The body is cover for the rest. One who had cover gets both only if that was whole."""
    body = lying.target
    dr = protection_at(body, trunk(body), damage).dr + body.hp
    play.note(CONTACT, _SMOTHERS, body.id, dr=dr)

    def behind(cover: Cover | None) -> Cover:
        if cover is None or not cover.whole:
            return Cover().but(dr=dr)
        return cover if cover.dr is None else cover.but(dr=cover.dr + dr)

    return [one if one is lying else replace(one, cover=behind(one.cover)) for one in caught]


def _roll_blast(play: Play, blast: _Blast) -> tuple[Harm, ...]:
    """One roll serves everyone."""
    damage = blast.damage
    rolled = max(least_damage(damage), play.roll(play.tally(BLAST, blast.attacker), damage.dice))
    return tuple(_blasted(play, blast, one, rolled) for one in blast.caught)


def _blasted(play: Play, blast: _Blast, one: Caught, rolled: int) -> Harm:
    damage, part, share = blast.damage, trunk(one.target), blast_share(rolled, one.yards)
    if one.yards:
        damage = replace(damage, divisor=Fraction(1), ignores_dr=False)
        play.note(EXPLOSION, _WEAKENS, one.target.id, rolled=rolled, yards=one.yards, share=share)
    elif one.contact is BlastContact.LYING_ON_IT:
        share = max(share, damage.dice.highest)
    hit = Hit(
        one.target,
        damage,
        part.id,
        blast.attacker,
        cover=one.cover,
        riders=blast.riders,
        rolled=share,
        inside=one.contact is BlastContact.INSIDE,
    )
    if one.cover and one.cover.hides(part) and one.cover.dr is None:
        play.note(COVER, _SHELTERED, one.target.id)
        blow = Blow(hit, part, None, 0, covered=True)
        return Harm(blow, wound_from(play, blow))
    return roll_harm(play, hit)


def roll_fragments(play: Play, damage: Damage, one: Caught, attacker: str | None) -> Series[Harm]:
    if not damage.fragments or not _within(one.yards, fragment_reach(damage.fragments)):
        return Series()
    # As one step, odds follow each target's fragments apart from the others'.
    shower = play.each(1, _shower, _Shower(damage.fragments, attacker, one), _total_of)
    return Series(tuple(harm for series in shower.items for harm in series.items), shower.total)


def _shower(play: Play, shower: _Shower) -> Series[Harm]:
    one = shower.caught

    def hits(verdict: Verdict) -> int:
        if verdict.succeeded:
            return 1 + verdict.margin_of_success // FRAGMENT_RCL
        return 0 if one.yards else 1

    lines = FRAGMENT_ATTACK.lines(play.book, one)
    score = play.tally(FRAGMENTS, one.target.id, FRAGMENT_SKILL, FRAGMENTATION.title, lines)
    count = hits(success_roll(play, score, hits)) if score.total >= 3 else int(not one.yards)
    if count:
        play.note(FRAGMENT_WOUNDS, _PEPPERED, one.target.id, hits=count)
    fragment = Damage(shower.dice, DamageType.CUTTING)
    hit = Hit(
        one.target,
        fragment,
        RANDOM,
        shower.attacker,
        cover=one.cover,
        inside=one.contact is BlastContact.INSIDE,
    )
    return roll_hits(play, count, hit)


def _total_of(harms: Series[Harm]) -> int:
    return harms.total


def _total_injury(harms: Sequence[Harm]) -> int:
    return sum(map(injury_of, harms))


_WEAKENS = Text(
    "{name}: at {yards:yard|yards}, a blast of {rolled} does {share}.",
    "{name}: до взрыва {yards:ярд|ярда|ярдов}, повреждения {rolled} слабеют до {share}.",
).in_plain_sight("yards")
_SMOTHERS = Text(
    "{name} lies on it, takes maximum damage, and is cover of DR {dr} for the rest.",
    "{name} накрывает заряд собой, получает максимум повреждений и даёт остальным"
    " укрытие с DR {dr}.",
)
_SHELTERED = Text("Cover shields {name} from the blast.", "{name}: укрытие защищает от взрыва.")
_PEPPERED = Text(
    "{name} is hit by {hits:fragment|fragments}.",
    "{name} получает {hits:попадание|попадания|попаданий} осколками.",
).in_plain_sight("hits")
