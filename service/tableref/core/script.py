"""What a request settles in advance: given dice, GM modifiers and answers, found by key."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from tableref.core.combatant import Combatant
from tableref.core.dice import Dice
from tableref.core.effects import EffectRegister
from tableref.core.errors import Invalid, Unknown, one_of, refuse_repeats
from tableref.core.keys import Key, KeyPattern, Question, RollKind
from tableref.core.luck import THROWS, Faces, LuckyRoll
from tableref.core.notation import folded
from tableref.core.request import Declaration
from tableref.core.rules import Origin, Rule
from tableref.core.tags import is_a_skill
from tableref.core.tally import Line, Score
from tableref.core.text import Text

T = TypeVar("T")

GM_MODIFIER = Rule("gm.modifier", Text("GM's modifier", "Модификатор ведущего"), Origin.GM)


@dataclass(frozen=True, slots=True)
class Given(Generic[T]):
    """A value, the key that it is for, and its place in the request."""

    pattern: KeyPattern
    value: T
    field: str


class Script:
    """A declaration's keys, checked against the rolls and prompts that its action has."""

    def __init__(
        self,
        declaration: Declaration,
        rolls: Mapping[str, RollKind],
        questions: Mapping[str, Question],
        combatants: Mapping[str, Combatant],
        known: EffectRegister,
    ) -> None:
        ids = combatants.keys()
        self.rolls = rolls
        self.questions = questions
        self._dice: dict[str, list[Given[tuple[int, ...]]]] = defaultdict(list)
        self._modifiers: dict[str, list[Given[Line]]] = defaultdict(list)
        self.tagged: list[Given[Line]] = []
        self._answers: dict[str, list[Given[str]]] = defaultdict(list)
        self.lucky: dict[str, list[Given[str]]] = defaultdict(list)
        self._luck = known.luck
        # By name, the last count that the request singles out. Later rolls are all alike.
        self.pinned: dict[str, int] = {}

        for place, roll in enumerate(declaration.dice.rolls):
            field = f"dice.rolls[{place}]"
            pattern = KeyPattern.parse(roll.key, rolls, ids, f"{field}.key")
            self._pin(self._dice, Given(pattern, roll.faces, field), rolls[pattern.name].counter)
        for place, answer in enumerate(declaration.answers):
            field = f"answers[{place}]"
            pattern = KeyPattern.parse(answer.key, questions, ids, f"{field}.key")
            given = Given(pattern, answer.option, field)
            self._pin(self._answers, given, questions[pattern.name].counter)
        for place, modifier in enumerate(declaration.modifiers):
            field = f"modifiers[{place}]"
            line = Line(GM_MODIFIER, modifier.value, modifier.label)
            if modifier.roll.partition(".")[0] not in rolls:
                pattern = _tag(modifier.roll, rolls, combatants, known, f"{field}.roll")
                self.tagged.append(Given(pattern, line, field))
                continue
            pattern = KeyPattern.parse(modifier.roll, rolls, ids, f"{field}.roll")
            self._modifiers[pattern.name].append(Given(pattern, line, field))
            if pattern.count:
                self.pinned[pattern.name] = max(pattern.count, self.pinned.get(pattern.name, 0))
        if declaration.dice.luck:
            self._note_luck(declaration, combatants)

    def _note_luck(self, declaration: Declaration, combatants: Mapping[str, Combatant]) -> None:
        if self._luck is None:
            raise Invalid(_NO_LUCK, "dice.luck")
        refuse_repeats((use.who for use in declaration.dice.luck), "dice.luck[{}].who")
        for place, use in enumerate(declaration.dice.luck):
            field = f"dice.luck[{place}]"
            if use.who not in combatants:
                raise Unknown(_COMBATANT, use.who, combatants, f"{field}.who")
            pattern = KeyPattern.parse(use.key, self.rolls, combatants, f"{field}.key")
            kind = self.rolls[pattern.name]
            self._luck.require(declaration.action, combatants[use.who], kind, field)
            if kind.shared and not pattern.who:
                pattern = replace(pattern, who=use.who)
            self._pin(self.lucky, Given(pattern, str(use.who), field), kind.counter)

    def luck(self, key: Key, score: Score, dice: Dice) -> LuckyRoll | None:
        """How luck bears on a roll, if it was asked for and has a say."""
        use = _pick(self.lucky, key)
        if use is None or self._luck is None or not dice.count:
            return None
        if (low := self._luck.wants_low(score, use.value)) is None:
            return None
        faces, size = self.faces(key, dice, THROWS) or (), dice.count
        given = [faces[start : start + size] for start in range(0, len(faces), size)]
        return LuckyRoll(self._luck, use.value, low, given)

    def faces(self, key: Key, dice: Dice, most_throws: int = 1) -> Faces | None:
        given = _pick(self._dice, key)
        if given is None:
            return None
        sizes = [dice.count * throws for throws in range(1, most_throws + 1)]
        if len(given.value) not in sizes or any(face > dice.sides for face in given.value):
            fitting = _FACES(count=dice.count, sides=dice.sides)
            if most_throws > 1:
                fitting = _EACH_THROW(faces=fitting)
            raise Invalid(_WRONG_DICE(key=key.stem, dice=dice), f"{given.field}.faces", fitting)
        return given.value

    def answer(self, key: Key) -> Given[str] | None:
        return _pick(self._answers, key)

    def modifies(self, kind: RollKind) -> bool:
        return kind.name in self._modifiers

    def modifiers(self, key: Key) -> list[Line]:
        return [given.value for given in self._modifiers[key.name] if given.pattern.covers(key)]

    def by_tag(self, who: str | None, tags: Collection[str]) -> list[Line]:
        return [
            given.value
            for given in self.tagged
            if given.pattern.name in tags and given.pattern.who in (None, who)
        ]

    def _pin(self, by_name: dict[str, list[Given[T]]], given: Given[T], counter: str) -> None:
        pattern = given.pattern
        for other in by_name[pattern.name]:
            if (other.pattern.who, other.pattern.count or 1) == (pattern.who, pattern.count or 1):
                raise _clash(given, other)
        by_name[pattern.name].append(given)
        self.pinned[counter] = max(pattern.count or 1, self.pinned.get(counter, 0))


def _tag(
    text: str,
    rolls: Collection[str],
    combatants: Mapping[str, Combatant],
    known: EffectRegister,
    field: str,
) -> KeyPattern:
    """A tag or a skill, and perhaps whose rolls are meant: `dodge.bob`."""
    name, _, who = text.partition(".")
    if who not in combatants:
        name, who = text, ""
    tags = [tag.name for tag in known.tags.values() if not tag.asked_for]
    skills = [*(skill for one in combatants.values() for skill in one.skill_names), *known.skills]
    if folded(name) in tags or is_a_skill(name, skills):
        return KeyPattern(folded(name), who or None, None)
    refusal = Unknown(_ROLL, text, [*rolls, *tags, *skills], field)
    refusal.accepted = _A_ROLL(rolls=one_of([*rolls, *tags]))
    raise refusal


def _pick(by_name: Mapping[str, list[Given[T]]], key: Key) -> Given[T] | None:
    if key.name not in by_name:
        return None
    picked = [given for given in by_name[key.name] if given.pattern.picks(key)]
    if len(picked) > 1:
        raise _clash(picked[1], picked[0])
    return picked[0] if picked else None


def _clash(given: Given[T], other: Given[T]) -> Invalid:
    return Invalid(_SAME_KEY(other=other.field), f"{given.field}.key", _ONE_EACH)


_ROLL = Text("roll, tag or skill", "бросок, метка или навык")
_A_ROLL = Text("{rolls}, or a combatant's skill", "{rolls} либо навык участника")
_WRONG_DICE = Text('The roll "{key}" is {dice}.', "Бросок «{key}» — это {dice}.")
_FACES = Text(
    "{count:face|faces}, each from 1 to {sides}", "{count:число|числа|чисел} от 1 до {sides}"
)
_EACH_THROW = Text(
    "{faces}, for each of one, two or three throws",
    "{faces} на каждую из одной, двух или трёх попыток",
)
_COMBATANT = Text("combatant", "участник")
_NO_LUCK = Text("These rules have no Luck.", "В этих правилах нет Удачи.")
_SAME_KEY = Text("It means the same as the key of {other}.", "Тот же ключ уже указан в {other}.")
_ONE_EACH = Text("one entry for each roll or prompt", "по одной записи на бросок или вопрос")
