"""A Melee spell in a hand or a staff, as the rules for blows see it. `magic` supplies it."""

from typing import NamedTuple, Protocol

from tableref.core.hooks import quality
from tableref.core.play import Series
from tableref.rulesets.gurps.defenses.defend import Defended
from tableref.rulesets.gurps.harm.hit import Harm, Hit
from tableref.rulesets.gurps.ruleset import Play
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon


class Touched(NamedTuple):
    """What a blow and its spell did. The harms have been suffered."""

    harms: Series[Harm] = Series()
    afflicted: bool = False
    reached: bool = False
    """Whether the spell reached the target."""


class Charge(Protocol):
    def means(self) -> Weapon:
        """The hand or staff that holds it."""

    def is_in(self, weapon: Weapon) -> bool: ...

    def require_aimed(self, part: BodyPart | None) -> None:
        """Refuse a blow at a place where the spell cannot work."""

    def strike(self, play: Play, blow: Hit) -> Touched:
        """Roll and apply a blow that has got through, and the spell with it."""

    def meet(self, play: Play, target: str, defended: Defended) -> Touched:
        """What the spell does when the blow is stopped."""

    def stray(self, play: Play, target: str) -> None:
        """The blow has hit a bystander. Call it through `play.afterwards`."""


@quality
def charge_of(who: Combatant) -> Charge | None:
    return None
