"""What a combatant of any ruleset has: an id, a name and effects."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field, model_validator

from tableref.core.model import Bonus, Id, KeyText, Model, Name, Whole, at_most

if TYPE_CHECKING:
    from tableref.core.effects import AllBorne, EffectRegister

MOST_EFFECTS = 100
MOST_SECONDS = 1_000_000_000
CUSTOM_PREFIX = "my."
"""It begins the id of a table's own rule or effect."""


class NamesEffect:
    """Marks a field whose `my.` ids are checked against the request's rules."""


EffectId = Annotated[Id, NamesEffect]


class EffectModifier(Model):
    """What an effect does to its bearer's rolls."""

    roll: KeyText
    """A roll's name, such as `attack`; a tag, such as `dodge` or `ht`; or a skill.
    ru: Бросок | Название броска, например `attack`; метка, например `dodge` или `ht`; либо
    навык."""
    value: Bonus
    """Added to the score that is rolled against, or else to the dice.
    ru: Значение | Прибавляется к значению, против которого бросают, иначе к кубикам."""


# Not `Keyed`: an event lists them all, so that reverting one keeps their order.
class Effect(Model):
    """Something that a combatant bears, perhaps for a time, and that changes rulings."""

    id: EffectId
    """The id of an effect or trait in the catalogue or in `rules.custom`, or any id with
    `modifiers`.
    ru: ID | Id эффекта или черты из каталога или из `rules.custom` либо любой, вместе с
    `modifiers`."""
    name: Name | None = None
    """What breakdowns call an effect of your own. Without it, the id.
    ru: Название | Как собственный эффект называется в расчёте. По умолчанию id."""
    level: Annotated[int, Whole(1, 100)] = 1
    """The level of an effect from the catalogue. It does not multiply `modifiers`.
    ru: Уровень | Уровень эффекта из каталога. На `modifiers` он не влияет."""
    seconds: Annotated[int, Whole(1, MOST_SECONDS)] | None = None
    """The time left. Without it, the effect lasts.
    ru: Секунды | Оставшееся время. Без него эффект постоянный."""
    modifiers: Annotated[tuple[EffectModifier, ...], at_most(20)] = ()
    """What it does to rolls.
    ru: Модификаторы | Как эффект влияет на броски."""


Effects = Annotated[tuple[Effect, ...], at_most(MOST_EFFECTS)]


class Combatant(Model):
    """Anyone or anything that acts or is acted on."""

    __slots__ = ("borne",)

    known_effects: ClassVar["EffectRegister"]
    """Set by the ruleset, which is built on this class."""

    id: Id
    """A name of the caller's choice, unique among the combatants.
    ru: ID | Любое имя, не повторяющееся среди участников."""
    name: Name = Field(default_factory=lambda given: given.get("id"))
    """What summaries call the combatant. Defaults to the id.
    ru: Имя | Как участника называют в итогах. По умолчанию id."""
    effects: Effects = ()
    """Blessings, curses and anything else that modifies the combatant's rolls.
    ru: Эффекты | Благословения, проклятия и всё прочее, что влияет на броски участника."""

    @property
    def skill_names(self) -> list[str]:
        return []

    @property
    def who(self) -> Self:
        """The bearer of a rule's subject is its `who`, and a subject may be a combatant."""
        return self

    if TYPE_CHECKING:

        @property
        def borne(self) -> "AllBorne | None":
            """All that they bear, if anything. Every roll and hook asks, so it is a slot."""

    else:

        def __getattr__(self, name: str) -> object:
            if name == "borne":  # A copy that pydantic made has none.
                return self.known_effects.all_of(self)
            return super().__getattr__(name)

    def but(self, **changes: object) -> Self:
        copy, known = self._with(changes), self.known_effects
        _keep_borne(copy, self.borne if known.fields.isdisjoint(changes) else known.all_of(copy))
        return copy

    @model_validator(mode="after")
    def _effects_are_known(self) -> Self:
        if self.effects:
            self.known_effects.require_known(self)
        _keep_borne(self, self.known_effects.all_of(self))
        return self


_keep_borne = vars(Combatant)["borne"].__set__
