"""The effects of a rulebook that has custom rules: the ruleset's, and the table's own modifiers."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from tableref.core.combatant import Combatant
from tableref.core.custom.figures import CustomFigure
from tableref.core.custom.situation import NO_SITUATION, Situation, situation_of
from tableref.core.effects import EffectKind, EffectRegister
from tableref.core.rules import Rule
from tableref.core.tally import Line, with_figures

OfRoller = Callable[[Any], bool]
OfRoll = Callable[[Situation, Collection[str]], bool]
"""It is also given all that the roll answers to."""


class CompiledModifier(NamedTuple):
    place: tuple[int, int]
    """Breakdowns list them in the order given."""
    rule: Rule
    value: int
    borne: bool
    of_roller: OfRoller | None
    of_roll: OfRoll | None


class CustomEffects(EffectRegister):
    def __init__(self, usual: EffectRegister, figures: dict[Rule, list[CustomFigure]]) -> None:
        vars(self).update(vars(usual))
        self.custom_kinds: dict[str, EffectKind] = {}
        self.kinds = ChainMap(self.custom_kinds, usual.kinds)
        self.modifiers: dict[str, list[CompiledModifier]] = {}
        """By the name or tag of their rolls."""
        self.figures = figures
        self.about_rollers: list[OfRoller] = []
        """All that is asked of those who roll. Odds tell branches apart by the answers."""

    def lines(self, who: Combatant, names: Collection[str]) -> list[Line]:
        return self.on_a_roll((), who, names, None)

    def on_a_roll(
        self, lines: Iterable[Line], who: Combatant | None, names: Collection[str], about: object
    ) -> list[Line]:
        """The table's figures are put on all of them, and its modifiers come last."""
        lines = [*lines, *super().lines(who, names)] if who and who.borne else list(lines)
        if lines and self.figures:
            lines = with_figures(self.figures, lines)
        if not (found := self.modifiers.keys() & names):
            return lines
        candidates = self.modifiers[found.pop()]
        for name in found:
            candidates = sorted(candidates + self.modifiers[name])
        situation = None
        for _, rule, value, borne, of_roller, of_roll in candidates:
            level = _level(who, rule.id) if borne else 1
            if not level or (of_roller and not (who and of_roller(who))):
                continue
            if of_roll:
                situation = situation or (situation_of(about) if about else NO_SITUATION)
                if not of_roll(situation, names):
                    continue
            lines.append(Line(rule, value * level))
        return lines


def _level(who: Combatant | None, id: str) -> int:
    for effect in who.effects if who else ():
        if effect.id == id:
            return effect.level
    return 0
