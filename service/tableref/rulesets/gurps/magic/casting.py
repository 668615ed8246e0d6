"""One casting, as the procedure hands it to the rules for each class of spell and its result."""

from dataclasses import dataclass, field
from fractions import Fraction

from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import Mana, SpellOn
from tableref.rulesets.gurps.state.spells import Spell

CASTING_SPELLS = GURPS.rule(
    "gurps.casting", Text("Casting a spell", "Сотворение заклинания"), "B235"
)


@dataclass(frozen=True, slots=True)
class Casting:
    who: Combatant
    """The caster, as they were before the roll."""
    spell: Spell
    """With what the known spell of its name fills in."""
    subjects: tuple[str, ...] = ()
    """After the roll, only those who did not resist. With none, it is on a thing or a place."""
    energy: int = 0
    """What sets its strength: the cost before size, area and the reduction for skill."""
    radius: int | None = None
    yards: Fraction = Fraction(0)
    mana: Mana = Mana.NORMAL
    unseen: bool = False
    hp: int = 0
    """The HP that the caster means to spend as energy."""
    fp: int = 0
    """The FP to spend before the Energy Reserve."""
    resistance: int | None = None
    """The level that the GM has the subjects resist at."""
    duration: int | None = None
    """In seconds, if it lasts for a known time."""
    against: tuple[str, SpellOn] | None = None
    """The running spell that it is cast at, with the id of its caster."""
    base: int | None = None
    """A level to roll against in place of the spell's own."""
    skill: int = 0
    """The effective skill, once it is rolled."""
    margin: int = 0
    """Of success. Odds do not follow it, so read it only in `play.afterwards`."""

    @property
    def caster(self) -> str:
        return self.who.id

    @property
    def on_an_area(self) -> bool:
        return SpellClass.AREA in self.spell.classes

    @property
    def is_held(self) -> bool:
        """Whether it is cast into the hand, to be thrown or struck with."""
        return not self.spell.classes.isdisjoint((SpellClass.MISSILE, SpellClass.MELEE))

    @property
    def only_blocks(self) -> bool:
        classes = self.spell.classes
        return SpellClass.BLOCKING in classes and SpellClass.REGULAR not in classes

    @property
    def informs(self) -> bool:
        return SpellClass.INFORMATION in self.spell.classes


@dataclass(slots=True)
class Worked:
    """What a spell did, for the outcome of `cast`."""

    injury: int = 0
    healed: int = 0
    """HP or FP."""
    wounds: list[Wound] = field(default_factory=list)
    effects: tuple[str, ...] = ()
    """The ids of the effects that the subjects bear for as long as the spell runs."""
    levels: int = 1
    duration: int | None = None
    maintenance: int | None = None
