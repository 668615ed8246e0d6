"""The arguments with which a catalogue or a table is asked for under certain rules."""

from typing import Any

from pydantic import Field, create_model

from tableref.core.model import Model
from tableref.core.request import Rules
from tableref.core.rules import Rulebook
from tableref.core.ruleset import Ruleset
from tableref.core.text import Lang, Voice


class Wording(Model):
    """The language of an answer."""

    lang: Lang = "en"
    """The language of titles, labels and errors: `en` or `ru`."""

    @property
    def voice(self) -> Voice:
        return Voice(self.lang)


class UnderRules(Wording, Rules):
    """A language, and the rules to go by."""

    def rulebook(self, ruleset: Ruleset[Any, Any]) -> Rulebook[Any]:
        rules = ruleset.rules_model(
            preset=self.preset, on=self.on, off=self.off, settings=self.settings
        )
        return ruleset.rulebook(rules, "")


def for_ruleset(arguments: type[UnderRules], ruleset: Ruleset[Any, Any]) -> type[UnderRules]:
    """The same arguments, with that ruleset's settings."""
    return create_model(
        ruleset.id.capitalize() + arguments.__name__,
        __base__=arguments,
        __doc__=arguments.__doc__,
        __module__=__name__,
        settings=(ruleset.settings, Field(default_factory=ruleset.settings)),
    )
