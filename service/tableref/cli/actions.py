"""`tableref resolve` and `tableref odds`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from tableref.cli.asking import add_output_options, read_input, report
from tableref.cli.breakdown import breakdown
from tableref.cli.chart import chart
from tableref.cli.rules import add_rules_option, rules_in
from tableref.core.errors import Invalid
from tableref.core.reading import decode
from tableref.core.text import Text, Voice
from tableref.library import odds, resolve
from tableref.rulesets import RULESETS, find_ruleset


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    ruling = add_command("resolve", help="rule on an action")
    ruling.add_argument("--seed", help="the seed of the dice, in place of the request's")
    ruling.set_defaults(run=lambda options: _answer(options, resolve, breakdown))
    chances = add_command("odds", help="work out the exact odds of an action")
    chances.set_defaults(seed=None, run=lambda options: _answer(options, odds, chart))
    for command in (ruling, chances):
        command.add_argument("ruleset", help=" or ".join(RULESETS))
        command.add_argument("kind", help="the action, such as shoot")
        command.add_argument(
            "file", nargs="?", default="-", help="the request as JSON (default: standard input)"
        )
        command.add_argument(
            "--example", action="store_true", help="use the action's example as the request"
        )
        add_rules_option(command)
        add_output_options(command)


def _answer(
    options: Namespace, call: Callable[..., Any], readable: Callable[[Any, Voice], str]
) -> int:
    def ask() -> Any:
        kind = find_ruleset(options.ruleset).find_action(options.kind)
        request = dict(kind.example) if options.example else decode(read_input(options.file))
        if isinstance(request, dict):
            _apply_options(request, options)
        return call(options.ruleset, options.kind, request)

    return report(options, ask, lambda answer: readable(answer, Voice(options.lang or "en")))


def _apply_options(request: dict[str, Any], options: Namespace) -> None:
    if options.lang:
        request["lang"] = options.lang
    elif request.get("lang") == "ru":
        options.lang = "ru"
    rules = request.get("rules") or {}
    if options.rules and isinstance(rules, dict):
        in_file = rules_in(options.rules)
        if rules.get("custom") and in_file.get("custom", rules["custom"]) != rules["custom"]:
            raise Invalid(_TWO_SETS(file=options.rules), "rules.custom", _ONE_SET)
        request["rules"] = rules | in_file
    dice = request.get("dice") or {}
    if options.seed is not None and isinstance(dice, dict):
        request["dice"] = {**dice, "seed": options.seed}


_TWO_SETS = Text(
    "The request has custom rules, and {file} has others.",
    "В запросе заданы одни собственные правила, а в {file} другие.",
)
_ONE_SET = Text("all of them in one of the two", "все правила в одном из двух мест")
