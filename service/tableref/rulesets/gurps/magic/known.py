"""The register of known spells. They are declared in `spells/`, and no rule names one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from tableref.core.dice import Dice
from tableref.core.keys import Rolls
from tableref.core.notation import folded
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.gurps.magic.casting import Casting, Worked
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.notation.spell_costs import SpellCost
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.spell_result import SpellResult
from tableref.rulesets.gurps.state.spells import Spell

Prepare = Callable[[Play, Casting], Casting]
Act = Callable[[Play, Casting, Worked], None]
Follow = Callable[[Play, Casting], None]
Test = Callable[[Play, Casting], bool]

HOOK_ROLLS: list[Rolls] = []
"""Those that the known spells' own code makes."""


@dataclass(slots=True)
class SpellHooks:
    """A known spell's code, where data is not enough."""

    prepare: Prepare | None = None
    """Before anything is rolled or paid. It may refuse the casting, or change it."""
    act: Act | None = None
    """After its result is applied, and in a ruling only: odds skip it."""
    tried: Follow | None = None
    """After its roll, whatever came of it."""
    never_backfires: Test | None = None
    """Whether a critical failure is only a failure."""
    backfire: Follow | None = None
    """What a critical failure does in place of the table."""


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
    each_second: Dice | None = None
    """The dice that its effect does at one level, for an import to compare with a sheet's."""
    also_called: tuple[str, ...] = ()
    reduced_by_skill: bool = True
    """Whether high skill lowers its cost."""
    by_size: bool = True
    """Whether a large subject multiplies its cost."""
    counts_as_on: bool = True
    """Whether it is a spell "on" while it lasts."""
    passive: bool = False
    """Whether it works by being known, with no roll."""
    hooks: SpellHooks = field(default_factory=SpellHooks)

    @property
    def title(self) -> Text:
        return self.rule.title

    # Neither is built before it is asked for, which would slow start-up.
    @cached_property
    def result(self) -> SpellResult:
        return SpellResult.model_validate(self.gives)

    @cached_property
    def spell(self) -> Spell:
        """Its figures, to fill in a combatant's spell."""
        return Spell.model_validate({"id": self.id, "skill": 10, **self.figures})

    def prepares(self, prepare: Prepare) -> Prepare:
        self.hooks.prepare = prepare
        return prepare

    def acts(self, *, rolls: Sequence[Rolls] = ()) -> Callable[[Act], Act]:
        def declare(act: Act) -> Act:
            self.hooks.act = act
            HOOK_ROLLS.extend(rolls)
            return act

        return declare


KNOWN_SPELLS: dict[str, KnownSpell] = {}
_BY_NAME: dict[str, KnownSpell] = {}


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
    resist: str = "-",
    result: Mapping[str, Any] | None = None,
    verified: bool = True,
    **details: Any,
) -> KnownSpell:
    """Declare a spell, with its figures as a sheet writes them. `KnownSpell` has the details."""
    figures = {"class": kind, "cost": cost, "maintenance": maintenance, "time": time}
    figures |= {"duration": duration, "resist": resist}
    rule = GURPS.rule(f"gurps.spell.{id}", title, page, verified=verified)
    KNOWN_SPELLS[id] = spell = KnownSpell(id, rule, figures, gives=result or {}, **details)
    for name in map(_plain, (id, title.en, title.ru, *spell.also_called)):
        if _BY_NAME.setdefault(name, spell) is not spell:
            raise TypeError(f"{id} and {_BY_NAME[name].id} are both called {name}")
    return spell


def find(name: str) -> KnownSpell | None:
    """By its id, or its name in either language."""
    return _BY_NAME.get(_plain(name))


def known_as(spell: Spell) -> KnownSpell | None:
    return find(spell.id) or (find(spell.name) if spell.name else None)


def listed(who: Combatant, id: str) -> Spell | None:
    """A spell that is on may since have left the sheet."""
    return next((spell for spell in who.spells if spell.id == id), None)


def is_known_as(who: Combatant, id: str, known: KnownSpell) -> bool:
    """Whether that is what one of their spells is."""
    spell = listed(who, id)
    return spell is not None and known_as(spell) is known


def is_the_same(one: Spell, other: Spell) -> bool:
    """Two casters may have one spell under different ids."""
    if known := known_as(one):
        return known is known_as(other)
    return not _names(one).isdisjoint(_names(other))


def _names(spell: Spell) -> set[str]:
    return {_plain(name) for name in (spell.id, spell.name) if name}


def result_of(spell: Spell) -> SpellResult | None:
    """A spell's own result wins over the known one."""
    if spell.result or not (known := known_as(spell)):
        return spell.result
    return known.result


def fills_its_area(spell: Spell | None) -> bool:
    """Whether it works on whoever is in its area, and not on those who were at the casting."""
    result = result_of(spell) if spell else None
    return bool(result and result.while_inside)


def usual_cost(spell: Spell) -> SpellCost | None:
    """The known cost, such as `1-4`, where the sheet has one number for it. That number is then
    the energy that is put in unless a casting says otherwise, and buys as many levels as usual."""
    known = known_as(spell)
    if not known or spell.result or not spell.cost or spell.cost.fixed is None:
        return None
    usual = known.spell.cost
    return usual if usual and usual.least and usual.fixed is None else None


def energy_per_level(spell: Spell) -> Fraction | int:
    """Before any multiplier for size or area and any reduction. 0 if it has only one level."""
    result, known = result_of(spell), known_as(spell)
    if result and result.energy_per_level:
        return result.energy_per_level
    cost = usual_cost(spell) or spell.cost or (known.spell.cost if known else None)
    if cost and cost.unit and cost.least:
        return cost.least
    return 0 if cost and cost.fixed is not None else 1


def levels_of(spell: Spell, energy: int) -> int:
    each = energy_per_level(spell)
    return energy // each if each else 1


def damage_of(spell: Spell, energy: int) -> Damage | None:
    """Dice and adds both multiply."""
    result, levels = result_of(spell), levels_of(spell, energy)
    damage = result.damage if result else None
    if damage is None or damage.affliction:
        return damage
    dice = replace(damage.dice, count=damage.dice.count * levels, adds=damage.dice.adds * levels)
    return replace(damage, dice=dice, sources=damage.sources | {HarmSource.MAGIC})


def _plain(name: str) -> str:
    """Sheets may mark a Very Hard spell in its name."""
    words = folded(name.replace("-", " ").replace("_", " "))
    return words.replace("ё", "е").removesuffix(" (vh)")
