"""`tableref rules`, and the file of rules that other commands take."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from tableref.cli.asking import add_output_options, aligned, read_input, report
from tableref.core.custom.check import RulesCheck
from tableref.core.errors import Code, Refusal
from tableref.core.reading import decode
from tableref.core.text import Text, Voice
from tableref.library import check_rules
from tableref.rulesets import RULESETS
from tableref.sheets.encoding import as_text, binary_kind
from tableref.sheets.report import Report


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command("rules", help="check a file of a table's own rules")
    command.add_argument("ruleset", help=" or ".join(RULESETS))
    command.add_argument(
        "file", nargs="?", default="-", help="the rules as JSON (default: standard input)"
    )
    add_output_options(command)
    command.set_defaults(run=_check)


def add_rules_option(command: ArgumentParser) -> None:
    command.add_argument("--rules", metavar="FILE", help="a table's own rules, as JSON")


def rules_in(name: str) -> dict[str, Any]:
    """A file holds what a request has in `rules`, or only the list `custom`."""
    file = read_input(name)
    try:
        if kind := binary_kind(file):
            raise Refusal(Code.UNREADABLE_FILE, _NOT_TEXT(kind=kind), accepted=_RULES)
        found = decode(as_text(file, Report()))
        if isinstance(found, list):
            return {"custom": found}
        if not isinstance(found, dict) or found.keys() & {"id", "rules", "action"}:
            raise Refusal(Code.INVALID_VALUE, _NOT_RULES, accepted=_RULES)
    except Refusal as refusal:
        refusal.field = None if name == "-" else name
        raise
    return found


def _check(options: Namespace) -> int:
    def ask() -> RulesCheck:
        return check_rules(options.ruleset, {"rules": rules_in(options.file), "lang": options.lang})

    return report(options, ask, lambda answer: _readable(answer, Voice(options.lang or "en")))


def _readable(answer: RulesCheck, voice: Voice) -> str:
    verdict = _SOUND(count=len(answer.custom), fingerprint=answer.rules.fingerprint).say(voice)
    rows = aligned([[rule.id, rule.title, rule.does] for rule in answer.custom])
    return "\n".join([*rows, *answer.notes, verdict])


_NOT_TEXT = Text("This is {kind}.", "Это {kind}.")
_NOT_RULES = Text("This is not a set of rules.", "Это не набор правил.")
_RULES = Text(
    'JSON such as {"custom": [{"id": "my.rule", …}]}, or only that list',
    'JSON вида {"custom": [{"id": "my.rule", …}]} либо только этот список',
)
_SOUND = Text(
    "No mistakes in {count:custom rule|custom rules}. Fingerprint: {fingerprint}.",
    "Ошибок нет. Собственных правил: {count}. Отпечаток: {fingerprint}.",
)
