"""Checks a table's own rules against a ruleset, and compiles them into a rulebook."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from tableref.core.custom.conditions import Conditions
from tableref.core.custom.figures import CustomFigure
from tableref.core.custom.modifiers import CompiledModifier, CustomEffects
from tableref.core.custom.rules import CustomRule, CustomRules
from tableref.core.custom.tables import custom_table
from tableref.core.effects import Adds, EffectKind
from tableref.core.errors import Invalid, Unknown, nearest, one_of
from tableref.core.rules import LineKind, Origin, Rule, Rulebook, S
from tableref.core.text import Text

if TYPE_CHECKING:
    from tableref.core.ruleset import Ruleset


class Title(Text):
    """What a GM typed. It is the same in every language, and its braces are no blanks."""

    __slots__ = ()

    def filled(self, blanks: object, voice: object) -> str:
        return self.en


@dataclass(slots=True)
class CustomBook:
    """The compiled rules of one rulebook."""

    given: CustomRules
    effects: CustomEffects
    rules: dict[str, Rule] = field(default_factory=dict)
    unknown_skills: dict[str, str] = field(default_factory=dict)
    """Names that were taken for skills on trust, by their paths."""
    damage_asks: bool = False
    """Whether a modifier of damage depends on the weapon, the location or the distance."""


def with_custom_rules(
    ruleset: "Ruleset[Any, S]", book: Rulebook[S], given: CustomRules, prefix: str
) -> Rulebook[S]:
    figures: dict[Rule, list[CustomFigure]] = {}
    tables: dict[str, Any] = {}
    conditions, kinds = ruleset.conditions(book, ruleset.roll_titles), ruleset.line_kinds()
    effects = CustomEffects(book.effects, figures)
    custom = CustomBook(given, effects, unknown_skills=conditions.unknown_skills)
    for place, one in enumerate(given):
        path = f"{prefix}custom[{place}]"
        for its_place, earlier in enumerate(given[:place]):
            _require_no_conflict(ruleset, one, path, earlier, f"{prefix}custom[{its_place}]")
        old = _rule_with_lines(ruleset, book, kinds, one.rule, path) if one.rule else None
        rule = Rule(one.id, Title(one.title, one.title), Origin.GM, replaces=old)
        custom.rules[one.id] = rule
        if old:
            # A figure that is meant for a rule's modifier would be absurd as its cap.
            caps = one.was is not None or not one.value or kinds[old] == {LineKind.CAP}
            figures.setdefault(old, []).append(CustomFigure(rule, one.value or 0, one.was, caps))
        elif one.table:
            tables[one.table] = custom_table(one.table, rule, one.rows, path, ruleset.tables, book)
        else:
            _add_modifiers(custom, conditions, one, place, path)
    return replace(
        book,
        fingerprint=blake2b(book.fingerprint.encode() + given.digest, digest_size=8).hexdigest(),
        effects=effects,
        custom_tables=tables,
        figures=figures,
        custom=custom,
        custom_ids=tuple(custom.rules),
    )


def _add_modifiers(
    custom: CustomBook, conditions: Conditions, one: CustomRule, place: int, path: str
) -> None:
    rule, effects = custom.rules[one.id], custom.effects
    listed = []
    for n, modifier in enumerate(one.modifiers):
        at = f"{path}.modifiers[{n}]"
        roll = conditions.roll(modifier.roll, f"{at}.roll")
        of_roller, of_roll = conditions.compiled(modifier.when, roll, at, borne=one.effect)
        compiled = CompiledModifier(
            (place, n), rule, modifier.value, one.effect, of_roller, of_roll
        )
        effects.modifiers.setdefault(roll, []).append(compiled)
        effects.about_rollers += [of_roller] if of_roller else []
        custom.damage_asks |= roll == "damage" and bool(of_roll)
        if not (of_roller or of_roll):
            listed.append(Adds(to=roll, each_level=modifier.value))
    if one.effect:
        effects.custom_kinds[one.id] = EffectKind(effects, one.id, rule, tuple(listed))


def _rule_with_lines(
    ruleset: "Ruleset[Any, S]",
    book: Rulebook[S],
    kinds: dict[Rule, set[LineKind]],
    id: str,
    path: str,
) -> Rule:
    rule, field = ruleset.rules.get(id), f"{path}.rule"
    if rule is None:
        refusal = Unknown(_RULE, id, sorted(one.id for one in kinds), field)
        refusal.accepted = _WITH_A_FIGURE
        titles = {title: one.id for one in kinds for title in (one.title.en, one.title.ru)}
        refusal.suggestion = refusal.suggestion or titles.get(nearest(id, titles) or "")
        raise refusal
    if rule not in kinds:
        tables = [t.id for t in ruleset.tables.values() if t.rule is rule and t.read_custom]
        accepted = _OR_ROWS(figure=_WITH_A_FIGURE, tables=one_of(tables)) if tables else None
        no_line = Invalid(_NO_LINE(id=id), field, accepted or _WITH_A_FIGURE)
        no_line.suggestion = nearest(id, (one.id for one in kinds))
        raise no_line
    if not book.has(rule):
        raise Invalid(_OFF(id=id), field, _SWITCH_IT_ON(id=id))
    return rule


def _require_no_conflict(
    ruleset: "Ruleset[Any, S]", one: CustomRule, path: str, earlier: CustomRule, other: str
) -> None:
    if one.id == earlier.id:
        raise Invalid(_SAME_ID(id=one.id, other=other), f"{path}.id", _ANOTHER_ID)
    if one.table and one.table == earlier.table:
        raise Invalid(_SAME_TABLE(id=one.table, other=other), f"{path}.table", _ONE_A_TABLE)
    overlap = one.was is None or earlier.was in (None, one.was)
    if one.rule and one.rule == earlier.rule and overlap:
        raise Invalid(_SAME_LINE(id=one.rule, other=other), f"{path}.rule", _ONE_A_LINE)
    rule, id = one.rule or earlier.rule, one.table or earlier.table
    if rule and id in ruleset.tables and ruleset.tables[id].rule.id == rule:
        field = f"{path}.{'rule' if one.rule else 'table'}"
        raise Invalid(_FIGURE_AND_ROWS(rule=rule, table=id, other=other), field, _IN_THE_ROWS)


_RULE = Text("rule", "правило")
_NO_LINE = Text(
    "{id} gives no line in a breakdown, so it has no figure to replace.",
    "Правило {id} не даёт строки в расчёте, поэтому заменять в нём нечего.",
)
_WITH_A_FIGURE = Text(
    "a rule that the catalogue lists with `takesFigure`",
    "правило, у которого в каталоге указано `takesFigure`",
)
_OR_ROWS = Text(
    "{figure}, or `rows` for the table {tables}", "{figure}, либо `rows` для таблицы {tables}"
)
_OFF = Text(
    "{id} is switched off, so it gives no line.", "Правило {id} выключено и не даёт строки."
)
_SWITCH_IT_ON = Text("this rule with {id} switched on", "это же правило при включённом {id}")
_SAME_ID = Text('{other} has the id "{id}" too.', "Id «{id}» уже занят в {other}.")
_ANOTHER_ID = Text("an id unlike the others", "id, не похожий на остальные")
_SAME_LINE = Text("{other} gives {id} a figure too.", "Значение для {id} уже задано в {other}.")
_ONE_A_LINE = Text(
    "one figure for a rule, or a different `was` in each",
    "одно значение для правила либо разные `was` в каждом",
)
_SAME_TABLE = Text(
    '{other} has rows for "{id}" too.', "Строки таблицы «{id}» уже заданы в {other}."
)
_ONE_A_TABLE = Text("one rule for each table", "одно правило для каждой таблицы")
_FIGURE_AND_ROWS = Text(
    'This conflicts with {other}: the lines of {rule} come from the table "{table}".',
    "Это противоречит {other}: строки правила {rule} берутся из таблицы «{table}».",
)
_IN_THE_ROWS = Text(
    "the rows alone, with the figure put into them", "только `rows`, с нужным значением в строках"
)
