"""One casting, as the procedure hands it to the rules for each class of spell and its result."""

from dataclasses import dataclass, field
from fractions import Fraction

from tableref.core.text import Text, Words
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.ruleset import GURPS
from tableref.rulesets.gurps.settings.magic import Mana
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.magic import SpellOn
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


@dataclass(slots=True)
class Worked:
    """What a spell did, for the outcome of `cast`."""

    injury: int = 0
    healed: int = 0
    """HP or FP."""
    wounds: list[Wound] = field(default_factory=list)
    effects: tuple[str, ...] = ()
    """The ids of the effects that the subjects bear for as long as the spell runs."""
    words: Words | None = None
    """A sentence for the summary."""
