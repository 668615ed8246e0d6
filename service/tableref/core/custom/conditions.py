"""What a ruleset says about custom modifiers: its skills, its conditions, and which rolls know
what. The checks that every ruleset shares are here."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar

from tableref.core.custom.modifiers import OfRoll, OfRoller
from tableref.core.errors import Invalid, Unknown, clipped, nearest, one_of
from tableref.core.model import camel
from tableref.core.notation import folded
from tableref.core.rules import Rulebook
from tableref.core.tags import skill_tags
from tableref.core.text import Text, Words

SKILL_PREFIX = "skill:"
ANY_SKILL = "any skill"
"""Stands for every skill among the rolls that know something."""
_MEANT = {
    "attack": "hit, to hit, to-hit, attacks, попадание",
    "melee": "strike, удар",
    "ranged": "shoot, shot, выстрел",
    "damage": "урон",
}
_EVERY_ROLL = ("all", "any", "все")


@dataclass
class Conditions:
    """Compiles the modifiers of one rulebook. A subclass has one ruleset's facts."""

    book: Rulebook[Any]
    roll_titles: Mapping[str, Text]
    unknown_skills: dict[str, str] = field(default_factory=dict)
    """Names that were taken for skills on trust, by their paths."""

    location_field: ClassVar[str]
    known_to: ClassVar[dict[str, tuple[str, ...]]]
    """For `skill`, the location and `beyond`, the rolls and tags that know it."""
    with_no_roller: ClassVar[tuple[str, ...]]
    meant: ClassVar[dict[str, str]] = {}
    """For a roll or tag, other words that people call it by, with commas between them."""
    not_rolled: ClassVar[str] = ""
    """The same for what people try to modify, though it is no roll."""

    def known_skill(self, name: str) -> str | None:
        """The tag of a skill that the ruleset knows by this name."""
        raise NotImplementedError

    def skills(self) -> Collection[str]:
        raise NotImplementedError

    def locations(self) -> Collection[str]:
        raise NotImplementedError

    def tags_of_skill(self, name: str) -> Collection[str]:
        return skill_tags(name)

    def of_roller(self, name: str, wanted: Any, roll: str, path: str) -> OfRoller:
        return lambda who: who.__dict__[name] is wanted

    def roll(self, given: str, path: str) -> str:
        """The name or tag that the rolls answer to."""
        names, word = [*self.roll_titles, *self.book.effects.tags], folded(given)
        if word in names:
            return word
        # These would pass for skills of the table's own, and never count.
        meant, is_no_roll = (
            self._meant_by(word),
            word in (*_EVERY_ROLL, *self.not_rolled.split(", ")),
        )
        if (meant or is_no_roll) and not self.known_skill(given):
            raise self._no_roll(given, path, meant)
        if tag := self._skill(given, path, names, bare=given[0].isupper()):
            return tag
        raise self._no_roll(given, path, nearest(given, [*names, *self.skills()]))

    def _meant_by(self, word: str) -> str | None:
        words = {name: others.split(", ") for name, others in (_MEANT | self.meant).items()}
        titles = {name: map(folded, (t.en, t.ru)) for name, t in self.roll_titles.items()}
        return next((name for name, its in (*words.items(), *titles.items()) if word in its), None)

    def _no_roll(self, given: str, path: str, meant: str | None) -> Unknown:
        refusal = Unknown(_ROLL, given, self.roll_titles, path)
        refusal.suggestion = meant
        refusal.accepted = _A_ROLL(tags=sorted(self.book.effects.tags), skill=_as_a_skill(given))
        return refusal

    def compiled(
        self, when: Any, roll: str, path: str, *, borne: bool
    ) -> tuple[OfRoller | None, OfRoll | None]:
        """`path` is the modifier's."""
        given = {name: value for name, value in when or () if value is not None}
        of_roll = {*self.known_to, "within"}
        of_roller = [name for name in given if name not in of_roll]
        if roll in self.with_no_roller and (of_roller or borne):
            at = f"{path}.when.{of_roller[0]}" if of_roller else f"{path}.roll"
            raise Invalid(_NO_ROLLER(roll=roll), at, _A_ROLLERS)
        for name in given:
            if name in of_roll:
                self._require_known(name, roll, f"{path}.when.{name}")
        return (
            _all_of([self.of_roller(n, given[n], roll, f"{path}.when.{n}") for n in of_roller]),
            _all_of(list(self._of_roll(given, f"{path}.when"))),
        )

    def _require_known(self, name: str, roll: str, path: str) -> None:
        rolls = self.known_to["beyond" if name == "within" else name]
        is_a_skill = roll not in self.book.effects.tags and roll not in self.roll_titles
        if (ANY_SKILL if is_a_skill else roll) not in rolls:
            listed = one_of([one for one in rolls if one != ANY_SKILL])
            accepted = (_ON_OR_A_SKILL if ANY_SKILL in rolls else _ON)(rolls=listed)
            raise Invalid(_NEVER(roll=roll, name=camel(name)), path, accepted)

    def _of_roll(self, given: dict[str, Any], path: str) -> Iterator[OfRoll]:
        if "skill" in given:
            if not (tag := self._skill(given["skill"], f"{path}.skill", (), bare=True)):
                refusal = Unknown(_SKILL, given["skill"], self.skills(), f"{path}.skill")
                refusal.accepted = _as_a_skill(given["skill"])
                raise refusal
            yield lambda at, names: tag in (self.tags_of_skill(at.skill) if at.skill else names)
        if location := given.get(self.location_field):
            if location not in (known := self.locations()):
                raise Unknown(_LOCATION, location, known, f"{path}.{self.location_field}")
            yield lambda at, names: location in at.locations
        if "beyond" in given or "within" in given:
            # Floats, as fractions are slow to compare.
            low = _in_usual_unit(given["beyond"]) if "beyond" in given else -inf
            high = _in_usual_unit(given["within"]) if "within" in given else inf
            if low >= high:
                words = _EMPTY_BAND(beyond=str(given["beyond"]), within=str(given["within"]))
                raise Invalid(words, f"{path}.within", _A_BAND)
            yield lambda at, names: at.distance is not None and low < float(at.distance) <= high

    def _skill(self, given: str, path: str, others: Collection[str], *, bare: bool) -> str | None:
        """Sheets hold skills that no list has. A name is taken for one of those if it is marked
        as a skill, or if it may be `bare` and is not nearly a skill's or one of the `others`."""
        name = given.removeprefix(SKILL_PREFIX).strip()
        if tag := self.known_skill(name):
            return tag
        is_marked = given.startswith(SKILL_PREFIX)
        if name and (is_marked or (bare and not nearest(name, [*others, *self.skills()]))):
            self.unknown_skills[path] = name
            return folded(name)
        return None


def _as_a_skill(given: str) -> Words:
    return _A_CUSTOM_SKILL(written=SKILL_PREFIX + clipped(given.removeprefix(SKILL_PREFIX)))


def _all_of(tests: list[Callable[..., bool]]) -> Callable[..., bool] | None:
    if len(tests) < 2:
        return tests[0] if tests else None
    return lambda *asked: all(holds(*asked) for holds in tests)


def _in_usual_unit(distance: Any) -> float:
    return float(distance.measured_in(distance.usual_unit))


_ROLL = Text("roll, tag or skill", "бросок, метка или навык")
_SKILL = Text("skill", "навык")
_LOCATION = Text("location", "зона")
_A_CUSTOM_SKILL = Text(
    'a skill, written "{written}" if it is one of your own',
    "навык; собственный навык записывается как «{written}»",
)
_A_ROLL = Text(
    "the name of a roll of any action, such as attack or damage; {skill}; or a tag: {tags}",
    "название броска любого действия, например attack или damage; {skill}; либо метка: {tags}",
)
_NO_ROLLER = Text(
    'No combatant makes the roll "{roll}", so this could never count.',
    "Бросок «{roll}» не делает никто из участников, поэтому это никогда не сработает.",
)
_A_ROLLERS = Text(
    "another roll, or a modifier that does not depend on who rolls",
    "другой бросок либо модификатор, не зависящий от бросающего",
)
_NEVER = Text(
    '`{name}` could never hold for the roll "{roll}".',
    "Условие `{name}` никогда не выполнится для броска «{roll}».",
)
_ON = Text("this condition on {rolls}", "это условие для бросков {rolls}")
_ON_OR_A_SKILL = Text(
    "this condition on {rolls} or a weapon's skill",
    "это условие для бросков {rolls} либо для навыка оружия",
)
_EMPTY_BAND = Text(
    "No distance is beyond {beyond} and within {within}.",
    "Нет расстояния, которое больше {beyond} и при этом не больше {within}.",
)
_A_BAND = Text("`within` greater than `beyond`", "`within` больше, чем `beyond`")
