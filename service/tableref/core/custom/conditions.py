"""What a ruleset says about custom modifiers: its skills, its conditions, and which rolls know
what. The checks that every ruleset shares are here."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

from tableref.core.custom.modifiers import OfRoll, OfRoller
from tableref.core.errors import Invalid, Unknown, nearest, one_of
from tableref.core.model import camel
from tableref.core.notation import folded
from tableref.core.rules import Rulebook
from tableref.core.tags import skill_tags
from tableref.core.text import Text

SKILL_PREFIX = "skill:"
ANY_SKILL = "any skill"
"""Stands for every skill among the rolls that know something."""


@dataclass
class Conditions:
    """Compiles the modifiers of one rulebook. A subclass has one ruleset's facts."""

    book: Rulebook[Any]
    unknown_skills: dict[str, str] = field(default_factory=dict)
    """Names that were taken for skills on trust, by their paths."""

    location_field: ClassVar[str]
    known_to: ClassVar[dict[str, tuple[str, ...]]]
    """For `skill`, the location and `beyond`, the rolls and tags that know it."""
    with_no_roller: ClassVar[tuple[str, ...]]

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
        known = self.book.effects
        names = [*known.roll_names(), *known.tags]
        if folded(given) in names:
            return folded(given)
        return self._skill(given, path, names)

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
        rolls, known = self.known_to["beyond" if name == "within" else name], self.book.effects
        is_a_skill = roll not in known.tags and roll not in known.roll_names()
        if (ANY_SKILL if is_a_skill else roll) not in rolls:
            listed = one_of([one for one in rolls if one != ANY_SKILL])
            accepted = (_ON_OR_A_SKILL if ANY_SKILL in rolls else _ON)(rolls=listed)
            raise Invalid(_NEVER(roll=roll, name=camel(name)), path, accepted)

    def _of_roll(self, given: dict[str, Any], path: str) -> Iterator[OfRoll]:
        if "skill" in given:
            tag = self._skill(given["skill"], f"{path}.skill", ())
            yield lambda at, names: tag in (self.tags_of_skill(at.skill) if at.skill else names)
        if location := given.get(self.location_field):
            if location not in (known := self.locations()):
                raise Unknown(_LOCATION, location, known, f"{path}.{self.location_field}")
            yield lambda at, names: location in at.locations
        if "beyond" in given or "within" in given:
            beyond, within = (_in_usual_unit(given.get(end)) for end in ("beyond", "within"))
            if beyond is not None and within is not None and beyond >= within:
                words = _EMPTY_BAND(beyond=str(given["beyond"]), within=str(given["within"]))
                raise Invalid(words, f"{path}.within", _A_BAND)
            yield (
                lambda at, names: (
                    at.distance is not None
                    and (beyond is None or at.distance > beyond)
                    and (within is None or at.distance <= within)
                )
            )

    def _skill(self, given: str, path: str, rolls: Collection[str]) -> str:
        """Sheets hold skills that no list has. A name is taken for one of those if it is written
        as skills are and is not nearly another, or if it is marked as a skill."""
        name = given.removeprefix(SKILL_PREFIX).strip()
        if tag := self.known_skill(name):
            return tag
        if not name or not given.startswith(SKILL_PREFIX):
            known = [*rolls, *self.skills()]
            if nearest(name, known) or not name or (rolls and not name[0].isupper()):
                refusal = Unknown(_ROLL if rolls else _SKILL, name, known, path)
                own = _A_CUSTOM_SKILL(written=SKILL_PREFIX + name[:80])
                tags = sorted(self.book.effects.tags)
                refusal.accepted = _A_ROLL(tags=tags, own=own) if rolls else own
                raise refusal
        self.unknown_skills[path] = name
        return folded(name)


def _all_of(tests: list[Callable[..., bool]]) -> Callable[..., bool] | None:
    if len(tests) < 2:
        return tests[0] if tests else None
    return lambda *asked: all(holds(*asked) for holds in tests)


def _in_usual_unit(distance: Any) -> Fraction | None:
    return None if distance is None else Fraction(distance.measured_in(distance.usual_unit))


_ROLL = Text("roll, tag or skill", "бросок, метка или навык")
_SKILL = Text("skill", "навык")
_LOCATION = Text("location", "зона")
_A_CUSTOM_SKILL = Text(
    'a skill, written "{written}" if it is one of your own',
    "навык; собственный навык записывается как «{written}»",
)
_A_ROLL = Text(
    "the name of a roll of any action; {own}; or a tag: {tags}",
    "название броска любого действия; {own}; либо метка: {tags}",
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
