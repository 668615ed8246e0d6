"""The DX rolls of a Ready that is made in haste."""

from collections.abc import Iterator

from tableref.core.tables import Row
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import Rulebook
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.tables.columns import counted_row, declare_list
from tableref.rulesets.gurps.turns.attacking import Commitment
from tableref.rulesets.gurps.turns.maneuvers import TERMS
from tableref.rulesets.gurps.turns.ready import hurried_rolls

_CASES = (
    *(
        (m, TERMS[m].label, Commitment(m))
        for m in (Maneuver.MOVE_AND_READY, Maneuver.MOVE_AND_ATTACK)
    ),
    (
        "RAPID_STRIKE",
        Text("Half of a Rapid Strike", "Половина быстрого удара"),
        Commitment(Maneuver.ATTACK, rapid_strike=True),
    ),
)


def _rows(book: Rulebook) -> Iterator[Row]:
    for id, name, commitment in _CASES:
        for roll in hurried_rolls(book, commitment):
            yield from counted_row(id, name, roll.modifier.lines(book, None, roll.penalty))


declare_list(
    "hurried-ready",
    Text("DX roll for a hurried Ready", "Бросок DX при подготовке в спешке"),
    hurried_rolls.rule,
    _rows,
)
