"""What a combatant of any ruleset has: an id, a name and effects."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tableref.core.model import Bonus, Id, KeyText, Model, Name, Whole, at_most

if TYPE_CHECKING:
    from tableref.core.effects import EffectRegister

MOST_EFFECTS = 100
MOST_SECONDS = 1_000_000_000


class EffectModifier(Model):
    """What an effect does to its bearer's rolls."""

    roll: KeyText
    """A roll's name, such as `attack`; a tag, such as `dodge` or `ht`; or a skill."""
    value: Bonus
    """Added to the score that is rolled against, or else to the dice."""


# Not `Keyed`: an event lists them all, so that reverting one keeps their order.
class Effect(Model):
    """Something that a combatant bears, perhaps for a time, and that changes rulings."""

    id: Id
    """The id of an effect or trait in the catalogue, or one of your own with `modifiers`."""
    name: Name | None = None
    """What breakdowns call an effect of your own. Without it, the id."""
    level: Annotated[int, Whole(1, 100)] = 1
    """The level of an effect from the catalogue. It does not multiply `modifiers`."""
    seconds: Annotated[int, Whole(1, MOST_SECONDS)] | None = None
    """The time left. Without it, the effect lasts."""
    modifiers: Annotated[tuple[EffectModifier, ...], at_most(20)] = ()
    """What it does to rolls."""


Effects = Annotated[tuple[Effect, ...], at_most(MOST_EFFECTS)]


class Combatant(Model):
    """Anyone or anything that acts or is acted on."""

    known_effects: ClassVar["EffectRegister"]
    """Set by the ruleset, which is built on this class."""

    id: Id
    """A name of the caller's choice, unique among the combatants."""
    name: Name = Field(default_factory=lambda given: given.get("id"))
    """What summaries call the combatant. Defaults to the id."""
    effects: Effects = ()
    """Blessings, curses and anything else that modifies the combatant's rolls."""

    @property
    def skill_names(self) -> list[str]:
        return []

    @model_validator(mode="after")
    def _effects_are_known(self) -> Self:
        if self.effects:
            self.known_effects.require_known(self)
        return self
