"""Hits whose odds are over two things at once: the injury, and whether a rider took hold."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tableref.core.branching import BranchingPlay
from tableref.core.play import Series
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.harm.rolling import has_riders, roll_harm
from tableref.rulesets.gurps.harm.several_hits import roll_hits, worn_by
from tableref.rulesets.gurps.ruleset import Play


class Landed(NamedTuple):
    harms: Series[Harm]
    afflicted: bool


class _SoFar(NamedTuple):
    next_hit: Hit
    left: int
    injury: int
    afflicted: bool


def took_hold(harm: Harm) -> bool:
    return any(result.took_hold for result in harm.wound.riders)


def roll_landed(play: Play, count: int, hit: Hit, *, critical: bool = False) -> Landed:
    """As `roll_hits`. A series can add up only one amount, so odds follow several hits with riders
    one by one until a rider takes hold."""
    if not has_riders(hit) or not isinstance(play, BranchingPlay):
        harms = roll_hits(play, count, hit, critical=critical)
        return Landed(harms, has_riders(hit) and any(map(took_hold, harms.items)))
    hit = replace(hit, critical=critical or hit.critical)
    if count == 1:
        afflicted, harms = play.flagged(_one_hit, hit)
        return Landed(harms, afflicted)
    end = _after(_SoFar(hit, count, 0, afflicted=False), count, play)
    rest = roll_hits(play, end.left, end.next_hit) if end.left else Series[Harm]()
    return Landed(Series[Harm]((), end.injury) + rest, end.afflicted)


def _one_hit(play: Play, hit: Hit) -> tuple[bool, int]:
    harm = roll_harm(play, hit)
    return took_hold(harm), harm.wound.injury


def _after(start: _SoFar, hits: int, play: Play) -> _SoFar:
    """`until` merges the branches that have come to the same."""
    was = play.until(partial(_after, start, hits - 1)) if hits > 1 else start
    if was.afflicted:
        return was
    harm = roll_harm(play, was.next_hit)
    hit = replace(was.next_hit, target=worn_by(harm.who, harm), critical=False)
    return _SoFar(hit, was.left - 1, was.injury + harm.wound.injury, took_hold(harm))
