"""The register that every GURPS module declares its rules, actions, traits and tables in."""

from collections.abc import Iterable
from typing import Any

from tableref.core import play, rules
from tableref.core.effects import Adds, EffectKind, Source
from tableref.core.model import upper_snake
from tableref.core.rules import Rule
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.other_sources import source_named
from tableref.rulesets.gurps.settings import Settings
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import TRAIT_LIMITS, TRAIT_NAMES, Trait
from tableref.rulesets.gurps.state.when import When


class Gurps(Ruleset[Combatant, Settings]):
    def __init__(self) -> None:
        super().__init__("gurps", Combatant, Settings, When)
        self.traits: dict[str, EffectKind] = {}
        self.effects.add_source(Source("traits", self._levels, on_sheet=True))

    def trait(
        self,
        id: str,
        title: Text,
        page: str,
        *adds: Adds,
        verified: bool = True,
        rule: Rule | None = None,
        **details: Any,
    ) -> EffectKind:
        """An advantage or disadvantage. `hard-to-kill` is `HARD_TO_KILL` in a combatant's `traits`,
        and a sheet may call it by its title in either language. It gets a rule of its own, unless
        it is given one that was released under another id or for another use."""
        name = upper_snake(id)
        rule = rule or self.rule(f"gurps.{id}", title, page, verified=verified)
        TRAIT_NAMES.add(name, title.ru)
        self.traits[name] = kind = self.effect(id, rule, *adds, trait=name, **details)
        TRAIT_LIMITS[name] = kind.limits
        return kind

    def _levels(self, traits: Iterable[Trait]) -> list[tuple[EffectKind, int]]:
        return [(self.traits[trait.name], trait.level) for trait in traits]


def entries(who: Combatant, kind: EffectKind) -> list[Trait]:
    """A trait that names sources may be on a sheet several times, each at a level of its own.
    Here `sources` holds its `other_sources` too, so an entry is for matching and not to store."""
    return [
        trait.but(sources=(*trait.sources, *map(source_named, trait.other_sources)))
        if trait.other_sources
        else trait
        for trait in who.traits
        if trait.name == kind.trait
    ]


GURPS = Gurps()

Play = play.Play[Combatant, Settings]
Rulebook = rules.Rulebook[Settings]
