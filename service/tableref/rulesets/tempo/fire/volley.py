"""The roll for fire at one target, and the hits that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tableref.core.tally import Line
from tableref.core.text import Text
from tableref.rulesets.tempo.blows import ATTACK
from tableref.rulesets.tempo.fire.modifiers import BURST, Shot
from tableref.rulesets.tempo.responses import Response, parries
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite
from tableref.rulesets.tempo.state import Combatant, Deed, Stance
from tableref.rulesets.tempo.trials import (
    RANGED_TAG,
    SUCCESS,
    explain_level,
    rating,
    roll_test,
    success_level,
)
from tableref.rulesets.tempo.weapons import explain_damage
from tableref.rulesets.tempo.wounds import Hit, Spot, inflict

PARRYING_A_GUN = TEMPO.assumed(
    "tempo.parry-range-bonus",
    Text("Range bonus against a parry", "Бонус дистанции против парирования"),
    setting="parry_ignores_range_bonus",
)
ONE_PENALTY = TEMPO.assumed(
    "tempo.one-compensation-penalty",
    Text(
        "A snap shot out of stance takes one penalty, not both",
        "Выстрел навскидку вне положения атаки получает один штраф, а не два",
    ),
)
BURST_HITS = TEMPO.assumed(
    "tempo.burst-hits",
    Text(
        "Each hit of a burst takes its success level from its own lowered result",
        "Успешность каждого попадания очереди считается по его уменьшенному РТ",
    ),
)
BURST_DAMAGE = TEMPO.assumed(
    "tempo.burst-damage",
    Text(
        "A burst's extra damage is at most the weapon's own",
        "Прибавка к повреждениям от очереди не больше повреждений самого оружия",
    ),
)


class Fired(NamedTuple):
    result: int
    hits: list[Hit]
    wounds: int


@dataclass(frozen=True, slots=True)
class Volley:
    """A shot with all settled that comes before the dice."""

    shot: Shot
    spot: Spot
    lines: Sequence[Line]
    view: Sequence[Line]
    response: Response
    # Odds meet the same result on many branches, and a long burst is slow to work out.
    known: dict[tuple[int, int], Fired] = field(default_factory=dict)

    def roll(self, play: Play, most_hits: int) -> Fired:
        shot, held = self.shot, self.shot.held
        deed = Deed.SUPPRESS if shot.suppressing else Deed.SHOOT
        shooter = _hindered_once(play, shot)
        score = rating(
            play, ATTACK, shooter, held.ability, self.lines, held.limbs, deed, RANGED_TAG, shot
        )
        result = roll_test(play, score, lambda result: max(result, SUCCESS - 1))
        if result < SUCCESS or self._parried(play, result):
            return Fired(result, [], 0)
        count = min(1 + (result - SUCCESS) // shot.dispersion, shot.bullets, most_hits)
        if (result, count) not in self.known:
            damage = held.damage + self._extra_damage(count)
            levels = [success_level(play.settings, each) for each in self._results(result, count)]
            hits = self.spot.hits(damage, levels)
            self.known[result, count] = Fired(result, hits, sum(hit.wounds for hit in hits))
        fired = self.known[result, count]
        if count:
            play.afterwards(self._wound, play, fired)
        return fired

    def _results(self, result: int, count: int) -> list[int]:
        return [result - place * self.shot.dispersion for place in range(count)]

    def _extra_damage(self, hits: int) -> int:
        return min(hits, self.shot.held.damage) if self.shot.automatic else 0

    def _parried(self, play: Play, result: int) -> bool:
        if self.response is not Response.PARRY:
            return False
        if (bonus := self.shot.band.modifier) > 0:
            ignored = play.settings.parry_ignores_range_bonus
            play.note(PARRYING_A_GUN, _IGNORED if ignored else _COUNTED, bonus=bonus)
            result -= bonus if ignored else 0
        return parries(play, self.shot.target.id, result, self.view)

    def _wound(self, play: Play, fired: Fired) -> None:
        shot, count = self.shot, len(fired.hits)
        if shot.automatic:
            extra = self._extra_damage(count)
            play.note(
                BURST, _HITS, shot.shooter.id, dispersion=shot.dispersion, hits=count, extra=extra
            )
            if count > 1:
                cite(play, BURST_HITS)
            if extra < count:
                cite(play, BURST_DAMAGE)
        for result in self._results(fired.result, count):
            explain_level(play, shot.shooter.id, result)
        explain_damage(play, shot.shooter.id, shot.held)
        inflict(play, self.spot, fired.hits)


def _hindered_once(play: Play, shot: Shot) -> Combatant:
    """The shooter, without a stance whose penalty the snap shot's already stands for."""
    if shot.snap and shot.shooter.stance is not Stance.NORMAL:
        cite(play, ONE_PENALTY)
        return shot.shooter.but(stance=Stance.NORMAL)
    return shot.shooter


_COUNTED = Text(
    "The parry must match the shot with its {bonus:+} for range.",
    "Парирование сравнивается с РТ выстрела вместе с {bonus:+} за дистанцию.",
)
_IGNORED = Text(
    "The parry need only match the shot without its {bonus:+} for range.",
    "Парирование сравнивается с РТ выстрела без {bonus:+} за дистанцию.",
)
_HITS = (
    Text(
        "At dispersion {dispersion} the burst makes {hits:hit|hits}, each with {extra:+} damage.",
        "При рассеянии {dispersion} очередь даёт {hits:попадание|попадания|попаданий},"
        " {extra:+} к повреждениям от пули.",
    )
    .about("name", "dispersion", "extra")
    .in_plain_sight("hits")
)
