"""The register of known spells. They are declared in `spells/`, and no rule asks for one by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from tableref.core.notation import folded
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.spell_result import SpellResult


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str | None: ...
    @property
    def result(self) -> SpellResult | None: ...


@dataclass(frozen=True, eq=False)
class KnownSpell:
    """One spell whose figures and result the rules know."""

    id: str
    rule: Rule
    figures: Mapping[str, str]
    """A sheet's text for `class`, `cost`, `maintenance`, `time`, `duration` and `resist`."""
    does: Text
    gives: Mapping[str, Any] = field(default_factory=dict)
    """Its result, as a request would give it."""
    left_to_gm: Text | None = None
    """The part of it that no rule applies."""
    also_called: tuple[str, ...] = ()
    reduced_by_skill: bool = True
    """Whether high skill lowers its cost."""

    @property
    def title(self) -> Text:
        return self.rule.title

    @property
    def result(self) -> SpellResult:
        # Not before it is asked for: building a model slows start-up.
        if self not in _RESULTS:
            _RESULTS[self] = SpellResult.model_validate(self.gives)
        return _RESULTS[self]


KNOWN_SPELLS: dict[str, KnownSpell] = {}
_BY_NAME: dict[str, KnownSpell] = {}
_RESULTS: dict[KnownSpell, SpellResult] = {}


def declare(
    id: str,
    title: Text,
    page: str,
    *,
    cost: str,
    kind: str = "Regular",
    maintenance: str = "-",
    time: str = "1 sec",
    duration: str = "Instant",
    resist: str | None = None,
    result: Mapping[str, Any] | None = None,
    verified: bool = True,
    **details: Any,
) -> KnownSpell:
    """Declare a spell, with its figures as a sheet writes them. `KnownSpell` has the details."""
    figures = {"class": kind, "cost": cost, "maintenance": maintenance, "time": time}
    figures |= {"duration": duration} | ({"resist": resist} if resist else {})
    rule = GURPS.rule(f"gurps.spell.{id}", title, page, verified=verified)
    KNOWN_SPELLS[id] = spell = KnownSpell(id, rule, figures, gives=result or {}, **details)
    for name in map(_plain, (id, title.en, title.ru, *spell.also_called)):
        if _BY_NAME.setdefault(name, spell) is not spell:
            raise TypeError(f"{id} and {_BY_NAME[name].id} are both called {name}")
    return spell


def find(name: str) -> KnownSpell | None:
    """By its id, or its name in either language."""
    return _BY_NAME.get(_plain(name))


def known_as(spell: Named) -> KnownSpell | None:
    return find(spell.id) or (find(spell.name) if spell.name else None)


def result_of(spell: Named) -> SpellResult | None:
    """A spell's own result wins over the known one."""
    return spell.result or ((known := known_as(spell)) and known.result)


def levels_of(spell: Named, energy: int) -> int:
    """The levels that energy buys, before any multiplier for size or area and any reduction."""
    result = result_of(spell)
    return energy // (result and result.energy_per_level or 1)


def damage_of(spell: Named, energy: int) -> Damage | None:
    """Dice and adds both multiply."""
    result, levels = result_of(spell), levels_of(spell, energy)
    if result is None or (damage := result.damage) is None or damage.affliction:
        return result and result.damage
    dice = replace(damage.dice, count=damage.dice.count * levels, adds=damage.dice.adds * levels)
    return replace(damage, dice=dice, sources=damage.sources | {HarmSource.MAGIC})


def _plain(name: str) -> str:
    return folded(name.replace("-", " ").replace("_", " ")).replace("ё", "е")
