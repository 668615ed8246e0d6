"""Checks a set of rules with no action, and says how each custom rule was understood."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import create_model

from tableref.core.custom.rules import CustomRule
from tableref.core.model import Model
from tableref.core.record import Record, record
from tableref.core.resolution import RulesUsed
from tableref.core.rules import Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.text import Lang, Text, Voice, Words, say
from tableref.core.transcript import rules_used


class RulesCheckRequest(Model):
    """A set of rules to check."""

    rules: Any
    """The house rules, settings and custom rules, as an action's request takes them.
    ru: Правила | Домашние правила, настройки и собственные правила, как в запросе действия."""
    lang: Lang = "en"
    """The language of the answer and of errors: `en` or `ru`.
    ru: Язык | Язык ответа и ошибок: `en` или `ru`."""


@record
class CheckedRule(Record):
    """A custom rule, as it was understood."""

    id: str
    """Its id."""
    title: str
    """What it is called."""
    does: str
    """What it does, in a sentence."""


@record
class RulesCheck(Record):
    """A set of rules that can be played by. One that cannot is refused."""

    rules: RulesUsed
    """What rulings under it will give as their `rules`."""
    custom: list[CheckedRule]
    """Its custom rules, in order."""
    notes: list[str]
    """What could not be checked, each with its path."""


@cache
def check_request(ruleset: Ruleset[Any, Any]) -> type[RulesCheckRequest]:
    return create_model(
        f"{ruleset.id.capitalize()}RulesCheckRequest",
        __base__=RulesCheckRequest,
        __doc__=RulesCheckRequest.__doc__,
        __module__=__name__,
        rules=ruleset.rules_model,
    )


def checked(ruleset: Ruleset[Any, Any], request: RulesCheckRequest) -> RulesCheck:
    book, voice = ruleset.rulebook(request.rules), Voice(request.lang)
    on_trust = book.custom.unknown_skills if book.custom else {}
    notes = [_ON_TRUST(path=path, skill=name) for path, name in on_trust.items()]
    return RulesCheck(
        rules=rules_used(book),
        custom=[
            CheckedRule(id=one.id, title=one.title, does=say(what_it_does(ruleset, one), voice))
            for one in request.rules.custom
        ],
        notes=[say(note, voice) for note in (*notes, *_doubtful_figures(ruleset, book))],
    )


def _doubtful_figures(ruleset: Ruleset[Any, Any], book: Rulebook[Any]) -> Iterator[Words]:
    """Code works a line out, so nothing lists its values. A `was` is sure to match only if a table
    shows such a line, or an effect adds it."""
    given = book.custom.given if book.custom else ()
    if all(one.was is None for one in given):
        return
    sure = {row.rule for table in ruleset.tables.values() for row in table.rows(book)}
    for kind in ruleset.effects.kinds.values():
        sure |= {book.figure(adds.rule or kind.rule, adds.at(1)).rule for adds in kind.adds}
    ids = {rule.id for rule in sure if rule}
    for place, one in enumerate(given):
        if one.rule and one.was is not None and one.id not in ids:
            yield _DOUBTFUL(place=place, rule=ruleset.rules[one.rule].title, was=one.was)


def what_it_does(ruleset: Ruleset[Any, Any], one: CustomRule) -> Words:
    if one.table:
        return _ROWS(count=len(one.rows), table=ruleset.tables[one.table].title)
    if one.rule:
        title = ruleset.rules[one.rule].title
        line = _LINE(rule=title) if one.was is None else _LINE_AT(rule=title, was=one.was)
        return _FIGURE(line=line, value=one.value) if one.value else _DROPS(line=line)
    modifiers = [_modifier(modifier) for modifier in one.modifiers]
    return (_AN_EFFECT if one.effect else _MODIFIERS)(modifiers=modifiers)


def _modifier(modifier: Any) -> Words:
    adds = _ADDS(value=modifier.value, roll=modifier.roll)
    given = modifier.when.model_dump(mode="json", exclude_none=True) if modifier.when else {}
    conditions = [f"{name}: {value}" for name, value in given.items()]
    return _WHEN(adds=adds, conditions=conditions) if conditions else adds


_ROWS = Text(
    'Gives the table "{table}" {count:row|rows}.',
    "Задаёт {count:строку|строки|строк} таблицы «{table}».",
)
_LINE = Text('the line "{rule}"', "строку «{rule}»")
_LINE_AT = Text('the line "{rule}" where it is {was}', "строку «{rule}», где было {was}")
_FIGURE = Text("Puts {value} in {line}.", "Ставит {value} в {line}.")
_DROPS = Text(
    "Drops {line}. All else in that rule still holds.",
    "Отменяет {line}. В остальном это правило действует.",
)
_ADDS = Text("{value:+} to {roll}", "{value:+} к {roll}")
_WHEN = Text("{adds} ({conditions})", "{adds} ({conditions})")
_MODIFIERS = Text("Adds {modifiers}.", "Даёт {modifiers}.")
_AN_EFFECT = Text(
    "For each level that is borne, adds {modifiers}.", "За каждый уровень эффекта даёт {modifiers}."
)
_DOUBTFUL = Text(
    'rules.custom[{place}].was: no table shows "{rule}" at {was:+}. The figure counts only where'
    " the line comes to just that, so compare it with a breakdown, sign and all.",
    "rules.custom[{place}].was: ни в одной таблице нет строки «{rule}» со значением {was:+}. Замена"
    " сработает только при точно таком значении, поэтому сверьте его с расчётом, включая знак.",
)
_ON_TRUST = Text(
    '{path}: the ruleset does not know the skill "{skill}". It counts for those who have a skill'
    " of just that name.",
    "{path}: в правилах нет навыка «{skill}». Модификатор получат те, у кого есть навык с точно"
    " таким названием.",
)
