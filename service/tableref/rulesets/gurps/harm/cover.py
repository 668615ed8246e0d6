"""Cover: what it hides, and whether a hit strikes it first."""

from tableref.core.dice import ONE_DIE
from tableref.core.keys import RollKind
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Cover, Hit
from tableref.rulesets.gurps.harm.locations import parts_named
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import RANDOM, BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant

COVER = GURPS.rule("gurps.cover", Text("Cover", "Укрытие"), "B407")

EDGE_OF_COVER = RollKind("cover", Text("Cover; 4-6 strikes it", "Укрытие; 4–6 — в него"), COVER)

GURPS.terms.update(COVER=Text("the cover", "укрытие"), TARGET=Text("the target", "цель"))


def require_known_parts(cover: Cover, target: Combatant, field: str) -> None:
    for name, listed in (("covered", cover.covered), ("halfExposed", cover.half_exposed)):
        for place, location in enumerate(listed):
            parts_named(target, location, f"{field}.{name}[{place}]")


def strikes_cover(play: Play, hit: Hit, part: BodyPart) -> bool:
    """Whoever aims at a half-exposed part has paid for hitting the half that shows."""
    if hit.cover is None:
        return False
    if hit.large_area:  # It flows round cover that leaves anything exposed.
        return all(map(hit.cover.hides, hit.target.parts))
    if hit.location != RANDOM or not part.among(hit.cover.half_exposed):
        return hit.cover.hides(part)
    score = play.tally(EDGE_OF_COVER, hit.attacker)
    struck = play.roll(score, ONE_DIE, lambda total: total >= 4) >= 4
    play.judge("COVER" if struck else "TARGET")
    return struck
