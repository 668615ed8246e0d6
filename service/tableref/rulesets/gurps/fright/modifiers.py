"""What makes a Fright Check easier or harder."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import auto
from typing import Annotated, NamedTuple

from tableref.core.model import MOST_COMBATANTS, Choice, CombatantId, Flag, Model, Whole, at_most
from tableref.core.tally import Line, NamedModifier, Tally
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant

FRIGHT_MODIFIERS = GURPS.rule(
    "gurps.fright-modifiers",
    Text("Fright Check modifiers", "Модификаторы проверки страха"),
    "B360",
)

Some = Annotated[tuple[CombatantId, ...], at_most(MOST_COMBATANTS)]


class Corpse(Choice):
    """How a body looks: laid out in peace, with no sign of violence, or mutilated in one of three
    degrees."""

    PEACEFUL = auto()
    """ru: Мирно покоится"""
    UNMARKED = auto()
    """ru: Без следов насилия"""
    MUTILATED = auto()
    """ru: Изувечено"""
    BADLY_MUTILATED = auto()
    """ru: Сильно изувечено"""
    HORRIBLY_MUTILATED = auto()
    """ru: Чудовищно изувечено"""


class Nearness(Choice):
    """It touches them, is about 100 yards off or more, or is seen by remote means."""

    TOUCHING = auto()
    """ru: Касается"""
    FAR = auto()
    """ru: Вдалеке"""
    REMOTE = auto()
    """ru: Видно дистанционно"""


class Factor(NamedTuple):
    label: Text
    value: int


HORDES = {5: -1, 10: -2, 20: -3, 50: -4, 100: -5}
FACTORS: dict[str, Factor] = {
    "IN_COMBAT": Factor(Text("Already in combat", "Уже в бою"), 5),
    Corpse.PEACEFUL: Factor(Text("A body laid out in peace", "Мирно покоящееся тело"), 6),
    Corpse.UNMARKED: Factor(Text("A body with no sign of violence", "Тело без следов насилия"), 2),
    Corpse.MUTILATED: Factor(Text("A mutilated body", "Изувеченное тело"), -1),
    Corpse.BADLY_MUTILATED: Factor(Text("A badly mutilated body", "Сильно изувеченное тело"), -2),
    Corpse.HORRIBLY_MUTILATED: Factor(
        Text("A horribly mutilated body", "Чудовищно изувеченное тело"), -3
    ),
    "DEPENDENT": Factor(Text("The body of one's Dependent", "Тело своего иждивенца"), -6),
    "MONSTER": Factor(Text("The monster itself, up to 10 times", "Само чудовище, до 10 раз"), -1),
    **{
        f"MONSTERS_{least}": Factor(
            Text(f"{least} monsters or more", f"{least} чудовищ или больше"), value
        )
        for least, value in HORDES.items()
    },
    Nearness.TOUCHING: Factor(Text("It touches them", "Оно касается"), -1),
    Nearness.FAR: Factor(Text("It is far off", "Оно вдалеке"), 1),
    Nearness.REMOTE: Factor(Text("It is seen remotely", "Оно видно дистанционно"), 3),
    "ISOLATED": Factor(Text("An isolated place", "Глухое место"), -1),
    "DARK": Factor(Text("Darkness", "Темнота"), -1),
    "ALONE": Factor(Text("Alone", "В одиночестве"), -2),
    "MET_BEFORE": Factor(Text("Has met the kind before", "Такое уже встречалось"), 1),
    "EXPOSURE": Factor(
        Text("Each earlier exposure in 24 hours", "Каждая прежняя встреча за 24 часа"), 1
    ),
    "BRIEFED": Factor(Text("Briefed, up to 3 times", "Предупреждение, до 3 раз"), 1),
    "DAREDEVIL": Factor(Text("Daredevil", "Сорвиголова"), 1),
    "HIGHER_PURPOSE": Factor(Text("Higher Purpose", "Высшая цель"), 1),
}
_IN_A_BREAKDOWN = {
    "MONSTER": Text("The monster", "Чудовище"),
    "EXPOSURE": Text("Earlier exposures", "Прежние встречи"),
    "BRIEFED": Text("Briefed", "Предупреждение"),
}

CIRCUMSTANCE = NamedModifier(FRIGHT_MODIFIERS)


class Circumstances(Model):
    """The fields of `fright-check` that modify it."""

    source: CombatantId | None = None
    """The combatant who causes it. Their Terror counts, and so do earlier checks for them.
    ru: Источник | Участник, который внушает страх. Учитываются его Ужас и прежние проверки из-за
    него."""
    in_combat: Flag | None = None
    """Whether they are already fighting, for +5. Without it, those in the turn order are.
    ru: В бою | Они уже сражаются: +5. По умолчанию это те, кто есть в очерёдности ходов."""
    monster: Annotated[int, Whole(-10, 0)] = 0
    """The monster's own penalty, apart from any Terror.
    ru: Чудовище | Собственный штраф чудовища, помимо Ужаса."""
    monsters: Annotated[int, Whole(0, 1_000_000)] = 0
    """How many there are: -1 from 5, -2 from 10, -3 from 20, -4 from 50 and -5 from 100.
    ru: Число чудовищ | −1 от 5, −2 от 10, −3 от 20, −4 от 50 и −5 от 100."""
    body: Corpse | None = None
    """How the body that they see looks, from +6 to -3.
    ru: Тело | Как выглядит увиденное тело: от +6 до −3."""
    dependent_of: Some = ()
    """Those whose Dependent the victim was, for -6.
    ru: Чей иждивенец | Те, чьим иждивенцем была жертва: −6."""
    nearness: Nearness | None = None
    """How near it is: -1, +1 or +3.
    ru: Близость | Насколько оно близко: −1, +1 или +3."""
    isolated: Flag = False
    """Whether the place is far from help, for -1.
    ru: Глухое место | Помощь далеко: −1."""
    dark: Flag = False
    """Whether it is dark, for -1.
    ru: Темнота | Вокруг темно: −1."""
    alone: Flag = False
    """Whether they are alone, or think so, for -2.
    ru: В одиночестве | Рядом никого нет или так кажется: −2."""
    met_before: Flag = False
    """Whether they have met this kind of thing before, for +1.
    ru: Уже встречалось | С таким они уже сталкивались: +1."""
    exposures: Annotated[int, Whole(0, 100)] | None = None
    """Their earlier exposures to this very thing in 24 hours, each +1. Without it, their checks
    for the `source` are counted.
    ru: Прежние встречи | Сколько раз за 24 часа они уже видели именно это: по +1. По умолчанию
    считаются проверки из-за того же источника."""
    briefed: Annotated[int, Whole(0, 3)] = 0
    """The bonus for having been told what to expect.
    ru: Предупреждение | Бонус за то, что их предупредили."""
    danger: Flag | None = None
    """Whether they risk bodily harm, as matters to Cowardice. Without it, they do in combat or
    where there is a monster or a `source`.
    ru: Опасность | Есть угроза для жизни; это важно при Трусости. По умолчанию она есть в бою, а
    также если указано чудовище или источник."""
    daredevils: Some = ()
    """Those whose Daredevil applies, for +1.
    ru: Сорвиголовы | Те, у кого сейчас действует Сорвиголова: +1."""
    higher_purpose: Some = ()
    """Those whose Higher Purpose applies, for +1.
    ru: Высшая цель | Те, у кого сейчас действует Высшая цель: +1."""


@dataclass(frozen=True, slots=True)
class Scare:
    """One combatant's Fright Check."""

    who: Combatant
    source: Combatant | None
    given: Circumstances

    @property
    def in_combat(self) -> bool:
        return bool(self.who.place) if self.given.in_combat is None else self.given.in_combat

    @property
    def of_a_monster(self) -> bool:
        return bool(self.source or self.given.monster or self.given.monsters)

    @property
    def dangerous(self) -> bool:
        danger = self.given.danger
        return self.in_combat or self.of_a_monster if danger is None else danger

    @property
    def exposures(self) -> int:
        earlier = sum(one.source == self.given.source for one in self.who.frights.exposures)
        return earlier if self.given.exposures is None else self.given.exposures


FRIGHT_TRAITS = Tally[Scare]()
"""The lines of traits that count only in some checks."""


def fright_lines(book: Rulebook, scare: Scare) -> list[Line]:
    lines = FRIGHT_TRAITS.lines(book, scare)
    for id, times in _factors(scare):
        if id and times:
            label, value = FACTORS[id]
            lines += CIRCUMSTANCE.lines(
                book, scare.who, value * times, _IN_A_BREAKDOWN.get(id, label)
            )
    return lines


def _factors(scare: Scare) -> Iterator[tuple[str | None, int]]:
    given, id = scare.given, scare.who.id
    horde = max((least for least in HORDES if least <= given.monsters), default=0)
    yield "IN_COMBAT", scare.in_combat
    yield given.body, 1
    yield "DEPENDENT", id in given.dependent_of
    yield "MONSTER", -given.monster
    yield f"MONSTERS_{horde}", bool(horde)
    yield given.nearness, 1
    yield "ISOLATED", given.isolated
    yield "DARK", given.dark
    yield "ALONE", given.alone
    yield "MET_BEFORE", given.met_before
    yield "EXPOSURE", scare.exposures
    yield "BRIEFED", given.briefed
    yield "DAREDEVIL", id in given.daredevils
    yield "HIGHER_PURPOSE", id in given.higher_purpose
