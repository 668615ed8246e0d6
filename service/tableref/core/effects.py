"""Effects: traits, conditions and all else that a combatant bears and that changes rulings.

One is declared once, with its modifiers as data. Where data is not enough, it hooks into a rule
with `changed_by`, or into a moment with `at`. No rule asks for an effect by name.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from tableref.core.combatant import CUSTOM_PREFIX, Combatant, Effect
from tableref.core.effect_limits import ANY_LEVEL, Limits
from tableref.core.errors import Misfit, Unknown, require_unique
from tableref.core.hooks import Hook, add_hook
from tableref.core.keys import Rolls
from tableref.core.luck import LuckRules
from tableref.core.notation import folded
from tableref.core.rules import Origin, Rule
from tableref.core.tags import Tag, is_a_skill
from tableref.core.tally import Line
from tableref.core.text import Text, Words
from tableref.core.timers import Moment, Timer

OWN_EFFECT = Rule("gm.effect", Text("Effect", "Эффект"), Origin.GM)

Reaction = TypeVar("Reaction", bound=Callable[[Any, str, int, int], None])


@dataclass(frozen=True, slots=True, kw_only=True)
class Adds:
    """A modifier on every roll of the bearer's that has this name or tag."""

    to: str
    value: int = 0
    each_level: int = 0
    on_sheet: bool = False
    """A sheet's numbers hold it already, so it counts only while the effect is not the sheet's."""
    rule: Rule | None = None
    """What its line cites, if not the effect's own rule."""

    def at(self, level: int) -> int:
        return self.value + self.each_level * level


@dataclass(frozen=True, eq=False)
class EffectKind:
    """One entry of the catalogue of effects."""

    register: "EffectRegister"
    id: str
    rule: Rule
    adds: tuple[Adds, ...] = ()
    does: Text | None = None
    """What its hooks do, for the catalogue."""
    includes: tuple["EffectKind", ...] = ()
    trait: str | None = None
    """Its name in a combatant's `traits`, if a sheet can have it."""
    also_called: tuple[str, ...] = ()
    """What sheets call it, besides its title in either language."""
    kept_in: str | None = None
    """A field of the combatant that is not empty while it is borne, for one that was released
    before `effects` was."""
    levels: range = ANY_LEVEL
    """The levels that make sense. One with no levels has `NO_LEVELS`."""
    sources: Collection[str] = ()
    """The sources of harm that it may name."""
    needs_source: bool = False

    @cached_property
    def limits(self) -> Limits:
        return Limits(self.title, self.levels, self.sources, self.needs_source)

    @property
    def title(self) -> Text:
        return self.rule.title

    def adds_to(self, name: str, level: int = 1) -> int:
        return sum(adds.at(level) for adds in self.adds if adds.to == name)

    def level(self, who: Combatant) -> int:
        """0 if it is not borne."""
        borne = who.borne
        return borne.levels.get(self, 0) if borne else 0

    def at(
        self, moment: Moment, *, priority: int = 0, rolls: Sequence[Rolls] = ()
    ) -> Callable[[Reaction], Reaction]:
        """Declare what it does at a moment: a function of the play, the bearer's id, the level,
        and the moment's amount. Any action may bring a moment, so all of them get its `rolls`."""

        def declare(react: Reaction) -> Reaction:
            add_hook(self.register.hooks[moment], Hook(self, priority, react), moment.name)
            self.register.rolls += rolls
            return react

        return declare


@dataclass(frozen=True, slots=True)
class Source:
    """A field of the combatant, and how to read kinds and levels from a value that is not empty."""

    field: str
    read: Callable[[Any], Iterable[tuple[EffectKind, int]]]
    on_sheet: bool = False


@dataclass(slots=True)
class AllBorne:
    """What one combatant bears. Those who bear the same share it."""

    levels: Mapping[EffectKind, int]
    adds: list[tuple[str, Rule, int]]
    hooks: dict[object, list[tuple[Hook, int]]] = field(default_factory=dict)
    """For each rule that has asked, the hooks in force and their levels."""

    def in_force(self, hooks: Iterable[Hook]) -> list[tuple[Hook, int]]:
        return [(hook, self.levels[hook.kind]) for hook in hooks if self.levels.get(hook.kind)]


@lru_cache(maxsize=512)
def _all_borne(sources: tuple[tuple[Any, ...], ...]) -> AllBorne:
    """Effects of one kind do not add up: the highest level counts."""
    levels: dict[EffectKind, int] = {}
    from_sheet = set()
    for on_sheet, *found in sources:
        for kind, level in found:
            for one in (kind, *kind.includes):
                levels[one] = max(level, levels.get(one, 0))
                if on_sheet:
                    from_sheet.add(one)
    adds = [
        (adds.to, adds.rule or kind.rule, adds.at(level))
        for kind, level in levels.items()
        for adds in kind.adds
        if not (adds.on_sheet and kind in from_sheet)
    ]
    return AllBorne(levels, adds)


@dataclass(eq=False)
class EffectRegister:
    """The effects, tags and timers of one ruleset."""

    roll_names: Callable[[], Collection[str]]
    kinds: MutableMapping[str, EffectKind] = field(default_factory=dict)
    tags: dict[str, Tag] = field(default_factory=dict)
    skills: list[str] = field(default_factory=list)
    """Those that anyone can roll at a default."""
    sources: list[Source] = field(default_factory=list)
    fields: set[str] = field(default_factory=set)
    """Those of the sources."""
    timers: list[Timer] = field(default_factory=list)
    hooks: dict[Moment, list[Hook]] = field(default_factory=lambda: {m: [] for m in Moment})
    rolls: list[Rolls] = field(default_factory=list)
    luck: LuckRules | None = None

    def __post_init__(self) -> None:
        self.add_source(Source("effects", self._known))

    def add_source(self, source: Source) -> None:
        self.sources.append(source)
        self.fields.add(source.field)

    def _known(self, effects: Iterable[Effect]) -> list[tuple[EffectKind, int]]:
        return [(self.kinds[e.id], e.level) for e in effects if e.id in self.kinds]

    def lines(self, who: Combatant, names: Collection[str]) -> list[Line]:
        """What all that is borne adds to a roll that has these names and tags."""
        if not (borne := who.borne):
            return []
        lines = [Line(rule, value) for to, rule, value in borne.adds if to in names]
        for effect in who.effects:
            for modifier in effect.modifiers:
                if folded(modifier.roll) in names:
                    lines.append(Line(OWN_EFFECT, modifier.value, self.title_of(effect)))
        return lines

    def on_a_roll(
        self, lines: Iterable[Line], who: Combatant | None, names: Collection[str], about: object
    ) -> list[Line]:
        """A roll's own lines, and then those of what is borne."""
        return [*lines, *(self.lines(who, names) if who else ())]

    def all_of(self, who: Combatant) -> AllBorne | None:
        values, found = who.__dict__, []
        for source in self.sources:
            if value := values[source.field]:
                found.append((source.on_sheet, *source.read(value)))
        return _all_borne(tuple(found)) if found else None

    def title_of(self, effect: Effect) -> Words:
        kind = self.kinds.get(effect.id)
        return effect.name or (kind.title if kind else effect.id)

    def require_known(self, who: Combatant) -> None:
        """A misspelled id or roll would otherwise do nothing, and say nothing. A `my.` id is
        left for `core.custom.effects`, as only the rulebook knows it."""
        require_unique((effect.id for effect in who.effects), "effects[{}].id")
        names = {*self.roll_names(), *self.tags}
        skills = [*who.skill_names, *self.skills]
        for place, effect in enumerate(who.effects):
            if not (
                effect.modifiers or effect.id in self.kinds or effect.id.startswith(CUSTOM_PREFIX)
            ):
                refusal = Unknown(_EFFECT, effect.id, sorted(self.kinds), f"effects[{place}].id")
                refusal.accepted = _OR_YOUR_OWN(ids=refusal.accepted)
                raise Misfit(refusal)
            if kind := self.kinds.get(effect.id):
                kind.limits.require(effect.level, (), f"effects[{place}].", "id")
            for n, modifier in enumerate(effect.modifiers):
                if folded(modifier.roll) not in names and not is_a_skill(modifier.roll, skills):
                    path = f"effects[{place}].modifiers[{n}].roll"
                    refusal = Unknown(_ROLL, modifier.roll, [*names, *skills], path)
                    refusal.accepted = _A_ROLL(tags=sorted(self.tags))
                    raise Misfit(refusal)


_EFFECT = Text("effect", "эффект")
_ROLL = Text("roll, tag or skill", "бросок, метка или навык")
_OR_YOUR_OWN = Text(
    "any id if the effect has `modifiers`, or else {ids}",
    "любой id, если у эффекта есть `modifiers`, иначе {ids}",
)
_A_ROLL = Text(
    "the name of a roll of any action, a skill of the combatant, or a tag: {tags}",
    "название броска любого действия, навык участника или метка: {tags}",
)
