"""A table's own rules, as `rules.custom` gives them."""

import re
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from typing import Annotated, Any, ClassVar, Self

import orjson
from pydantic import AfterValidator, WrapValidator, create_model, model_validator

from tableref.core.combatant import CUSTOM_PREFIX
from tableref.core.custom.cache import BoundedCache, key_of
from tableref.core.errors import Code, Invalid, Misfit, Refusal, clipped
from tableref.core.model import Bonus, Flag, Id, KeyText, Model, Name, at_most
from tableref.core.notation import LARGEST
from tableref.core.schemas import Scalar
from tableref.core.text import Text

MOST_RULES = 100
MOST_MODIFIERS = 20
MOST_ROWS = 100
MOST_CELLS = 20
LONGEST_CELL = 200
MOST_BYTES = 48_000
"""Of all the rules as JSON, without spaces or fields that are at their defaults."""
_MEMORY_PER_BYTE = 50
"""The most that a byte of that JSON comes to as models and compiled rules."""


def _custom_id(id: str) -> str:
    if not re.fullmatch(r"my\.\w[\w.-]*", id):
        refusal = Invalid(_NOT_CUSTOM_ID(id=clipped(id)), accepted=_A_CUSTOM_ID)
        if words := re.findall(r"\w+", id.lower().removeprefix(CUSTOM_PREFIX)):
            refusal.suggestion = clipped(CUSTOM_PREFIX + "-".join(words))
        raise Misfit(refusal)
    return id


def _title(title: str) -> str:
    """A terminal would obey a control character."""
    if not title.strip() or re.search(r"[\x00-\x1f\x7f-\x9f]", title):
        raise Misfit(Invalid(_NO_TITLE, accepted=_A_TITLE))
    return title


def _cell(cell: object) -> object:
    if isinstance(cell, str):
        fits = len(cell) <= LONGEST_CELL and not re.search("[\ud800-\udfff]", cell)
    else:
        fits = cell is None or (isinstance(cell, int | float) and abs(cell) <= LARGEST)
    if not fits:
        raise Misfit(Invalid(_NO_CELL, accepted=_A_CELL(most=LARGEST, longest=LONGEST_CELL)))
    return cell


Cell = Annotated[
    Any,
    AfterValidator(_cell),
    Scalar(
        "CustomCell",
        "A cell of a table's own row: a number, text, or true or false.",
        ("number", "string", "boolean"),
    ),
]
Rows = Annotated[
    tuple[Annotated[tuple[Cell | None, ...], at_most(MOST_CELLS)], ...], at_most(MOST_ROWS)
]


class When(Model):
    """Each ruleset has its own, with the conditions that it knows."""


class CustomModifier(Model):
    """A modifier that a table adds to some rolls."""

    roll: KeyText
    """A roll's name, such as `attack`; a tag, such as `melee`; or a skill.
    ru: Бросок | Название броска, например `attack`; метка, например `melee`; либо навык."""
    value: Bonus
    """Added to the score that is rolled against, or else to the dice. An effect adds it once for
    each level.
    ru: Значение | Прибавляется к значению, против которого бросают, иначе к кубикам. Эффект
    прибавляет его за каждый уровень."""
    when: Any = None
    """What must all hold for it to count. Without it, it always does.
    ru: Условия | Что должно выполняться одновременно. Без условий действует всегда."""


class CustomRule(Model):
    """A rule of the table's own. It has `modifiers`, or `rule` and `value`, or `table` and
    `rows`."""

    id: Annotated[Id, AfterValidator(_custom_id)]
    """It starts with `my.`, and goes on in letters, digits, dots and hyphens.
    ru: ID | Начинается с `my.`, дальше буквы, цифры, точки и дефисы."""
    title: Annotated[Name, AfterValidator(_title)]
    """What breakdowns call it, in any language.
    ru: Название | Как правило называется в расчёте, на любом языке."""
    modifiers: Any = ()
    """What it adds to rolls.
    ru: Модификаторы | Что правило прибавляет к броскам."""
    effect: Flag = False
    """Whether the modifiers count only for those who have its id in their `effects`.
    ru: Эффект | Действуют ли модификаторы только на тех, у кого этот id есть в `effects`."""
    rule: Id | None = None
    """The id of a book or house rule whose lines get another figure.
    ru: Правило | Id книжного или домашнего правила, строки которого получают другое значение."""
    value: Bonus | None = None
    """That figure, or 0 to drop the lines.
    ru: Значение | Это значение либо 0, чтобы строки не учитывались."""
    was: Bonus | None = None
    """With it, only those lines of the rule get the figure that come to this without it.
    ru: Вместо | Если указано, значение получают только те строки правила, где было это число."""
    table: Id | None = None
    """The id of a table that gets other rows.
    ru: Таблица | Id таблицы, которая получает другие строки."""
    rows: Rows = ()
    """Those rows, with their cells in the order of the table's columns.
    ru: Строки | Эти строки; ячейки идут в порядке столбцов таблицы."""

    _FORMS: ClassVar = (("modifiers",), ("rule", "value"), ("table", "rows"))

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        given = [name for name, value in self if value not in (None, ())]
        forms = [form for form in self._FORMS if set(form) & set(given)]
        if not forms:
            raise Misfit(Refusal(Code.MISSING_FIELD, _DOES_NOTHING, accepted=_ONE_FORM))
        first, *more = (next(name for name in form if name in given) for form in forms)
        if more:
            raise Misfit(Invalid(_TWO_FORMS(one=first, other=more[0]), more[0], _ONE_FORM))
        for name in set(forms[0]) - set(given):
            words = _GOES_WITH(name=name, other=first)
            raise Misfit(Refusal(Code.MISSING_FIELD, words, field=name, accepted=_ONE_FORM))
        if self.was is not None and not self.rule:
            raise Misfit(Invalid(_GOES_WITH(name="rule", other="was"), "was", _ONE_FORM))
        if self.effect and not self.modifiers:
            raise Misfit(Invalid(_NO_EFFECT, "effect", _WITH_MODIFIERS))
        return self


class CustomRules(tuple[CustomRule, ...]):
    """Rules that were read once. They compare by their digest, which costs nothing to do again."""

    @cached_property
    def text(self) -> bytes:
        plain = [rule.model_dump(mode="json", exclude_defaults=True) for rule in self]
        return memoryview(orjson.dumps(plain)).tobytes()

    @cached_property
    def digest(self) -> bytes:
        return blake2b(self.text, digest_size=16).digest()

    @property
    def memory(self) -> int:
        return _MEMORY_PER_BYTE * len(self.text)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CustomRules) and self.digest == other.digest

    def __ne__(self, other: object) -> bool:
        return not self == other


_READ = BoundedCache[tuple[str, bytes], CustomRules]()


def custom_field(ruleset: str, when: type[When]) -> Any:
    """The type of `custom` in one ruleset."""

    def named(base: type[Model], **fields: Any) -> Any:
        name = ruleset.capitalize() + base.__name__
        return create_model(
            name, __base__=base, __doc__=base.__doc__, __module__=__name__, **fields
        )

    def read_once(given: object, validate: Callable[[object], Any]) -> tuple[CustomRule, ...]:
        """A stateless caller sends the same rules with every request."""
        if isinstance(given, CustomRules):
            return given
        text = key_of(given)
        if text and (found := _READ.get((ruleset, text))):
            return found
        rules = _within_bounds(validate(given))
        if text and isinstance(rules, CustomRules):
            _READ.put((ruleset, text), rules, rules.memory + len(text))
        return rules

    modifier = named(CustomModifier, when=(when | None, None))
    modifiers = Annotated[tuple[modifier, ...], at_most(MOST_MODIFIERS)]  # type: ignore[valid-type]
    rule = named(CustomRule, modifiers=(modifiers, ()))
    return Annotated[tuple[rule, ...], at_most(MOST_RULES), WrapValidator(read_once)]  # type: ignore[valid-type]


def _within_bounds(read: tuple[CustomRule, ...]) -> tuple[CustomRule, ...]:
    if not read:
        return ()
    if (size := len((rules := CustomRules(read)).text)) > MOST_BYTES:
        raise Misfit(Invalid(_TOO_LARGE(size=size), accepted=_AT_MOST(most=MOST_BYTES)))
    return rules


_NOT_CUSTOM_ID = Text(
    '"{id}" will not do as the id of a rule of your own.',
    "«{id}» не подходит как id собственного правила.",
)
_A_CUSTOM_ID = Text(
    '"my." and then letters, digits, dots and hyphens',
    "«my.», а затем буквы, цифры, точки и дефисы",
)
_NO_TITLE = Text(
    "A title cannot be blank, or hold a line break or another control character.",
    "Название не может быть пустым или содержать перевод строки и другие управляющие знаки.",
)
_A_TITLE = Text("one line of text", "одна строка текста")
_NO_CELL = Text("A cell cannot hold this.", "Такое значение нельзя поместить в ячейку.")
_A_CELL = Text(
    "a number within ±{most}, text of up to {longest} characters, true, false or null",
    "число в пределах ±{most}, текст до {longest} знаков, true, false или null",
)
_DOES_NOTHING = Text("This rule does nothing.", "Это правило ничего не делает.")
_TWO_FORMS = Text(
    "One rule cannot have both `{one}` and `{other}`. Make it two rules.",
    "В одном правиле не может быть и `{one}`, и `{other}`. Разделите его на два.",
)
_GOES_WITH = Text("`{other}` needs `{name}`.", "Вместе с `{other}` нужно указать `{name}`.")
_ONE_FORM = Text(
    "`modifiers`, or `rule` with `value`, or `table` with `rows`",
    "`modifiers`, либо `rule` и `value`, либо `table` и `rows`",
)
_NO_EFFECT = Text(
    "Only modifiers can be borne as an effect.", "Эффектом могут быть только модификаторы."
)
_WITH_MODIFIERS = Text("`effect` only beside `modifiers`", "`effect` только вместе с `modifiers`")
_TOO_LARGE = Text(
    "These rules come to {size:byte|bytes} of JSON.",
    "Эти правила занимают {size:байт|байта|байт} в JSON.",
)
_AT_MOST = Text("at most {most:byte|bytes}", "не больше {most:байта|байт|байт}")
