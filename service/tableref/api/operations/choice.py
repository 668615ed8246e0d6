"""The arguments with which a catalogue or a table is asked for under certain rules."""

from functools import cached_property
from typing import Any, ClassVar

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

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.lang)


class UnderRules(Wording, Rules):
    """A language, and the rules to go by."""

    ruleset: ClassVar[Ruleset[Any, Any]]

    @cached_property
    def rulebook(self) -> Rulebook[Any]:
        rules = self.ruleset.rules_model(
            preset=self.preset, on=self.on, off=self.off, settings=self.settings, custom=self.custom
        )
        return self.ruleset.rulebook(rules, "")


def for_ruleset(arguments: type[UnderRules], ruleset: Ruleset[Any, Any]) -> type[UnderRules]:
    """The same arguments, with that ruleset's settings and custom rules."""
    model = create_model(
        ruleset.id.capitalize() + arguments.__name__,
        __base__=arguments,
        __doc__=arguments.__doc__,
        __module__=__name__,
        settings=(ruleset.settings, Field(default_factory=ruleset.settings)),
        custom=(ruleset.custom_field, ()),
    )
    model.ruleset = ruleset
    return model
