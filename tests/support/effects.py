"""Effects that last for one test, and odds found by ruling on every throw."""

from collections import defaultdict
from contextlib import contextmanager
from fractions import Fraction
from itertools import product

from tableref.core.rules import Origin, Rule
from tableref.core.text import Text
from tests.support.properties import odds_row, resolved
from tests.support.referees import faces, request


@contextmanager
def declared(ruleset, id, *adds, hooking=()):
    """`hooking` lists the rules that the test hooks it into."""
    known, rolls = ruleset.effects, list(ruleset.effects.rolls)
    kind = ruleset.effect(id, Rule(id, Text(id, id), Origin.BOOK), *adds)
    _forget_rolls(ruleset)
    try:
        yield kind
    finally:
        del known.kinds[id]
        known.rolls[:] = rolls
        for hooks in (*known.hooks.values(), *(rule.hooks for rule in hooking)):
            hooks[:] = [hook for hook in hooks if hook.kind is not kind]
        _forget_rolls(ruleset)


def _forget_rolls(ruleset):
    for action in ruleset.actions.values():
        vars(action).pop("rolls", None)


def by_brute_force(ruleset, kind, action, combatants, given, thrown, **envelope):
    """The chance of each row of the odds. `thrown` maps keys to how many dice they are."""
    throws = [
        [(faces(total, count), Fraction(ways, 6**count)) for total, ways in _totals(count)]
        for count in thrown.values()
    ]
    table = defaultdict(Fraction)
    for throw in product(*throws):
        rolls, weight = dict(given), Fraction(1)
        for key, (dice, share) in zip(thrown, throw, strict=True):
            rolls[key], weight = dice, weight * share
        ruling = resolved(ruleset, kind, request(action, combatants, rolls, **envelope))
        table[odds_row(ruleset, kind, ruling["outcome"])] += weight
    return dict(table)


def _totals(count):
    sums = [sum(throw) for throw in product(range(1, 7), repeat=count)]
    return [(total, sums.count(total)) for total in sorted(set(sums))]
