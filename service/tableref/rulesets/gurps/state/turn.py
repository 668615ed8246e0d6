"""Maneuvers, and what a combatant has used up since their turn began."""

from enum import auto
from typing import Annotated

from tableref.core.model import Choice, Flag, Id, Model, Name, Whole, at_most, real
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, MOST_SHOCK
from tableref.rulesets.gurps.state.melee_stats import Hand
from tableref.rulesets.gurps.state.watch import Watch

MOST_ATTACKS = 110
MOST_REMEMBERED = 200
MOST_ROUNDS = 1_000_000
MOST_MOVE = 100_000

Ids = Annotated[tuple[Id, ...], at_most(MOST_REMEMBERED)]
Count = Annotated[int, Whole(0, MOST_ATTACKS)]


class Maneuver(Choice):
    """What a combatant does with a turn. GURPS Game Aid's ids, such as `aoa_determined`, are
    understood too."""

    DO_NOTHING = auto()
    MOVE = auto()
    CHANGE_POSTURE = auto()
    AIM = auto()
    EVALUATE = auto()
    ATTACK = auto()
    FEINT = auto()
    ALL_OUT_ATTACK_DETERMINED = auto()
    ALL_OUT_ATTACK_STRONG = auto()
    ALL_OUT_ATTACK_DOUBLE = auto()
    ALL_OUT_ATTACK_FEINT = auto()
    ALL_OUT_ATTACK_SUPPRESSION = auto()
    MOVE_AND_ATTACK = auto()
    COMMITTED_ATTACK_DETERMINED = auto()
    COMMITTED_ATTACK_STRONG = auto()
    DEFENSIVE_ATTACK = auto()
    ALL_OUT_DEFENSE_DODGE = auto()
    ALL_OUT_DEFENSE_PARRY = auto()
    ALL_OUT_DEFENSE_BLOCK = auto()
    ALL_OUT_DEFENSE_DOUBLE = auto()
    CONCENTRATE = auto()
    READY = auto()
    ALL_OUT_READY = auto()
    COMMITTED_READY = auto()
    MOVE_AND_READY = auto()
    WAIT = auto()

    @classmethod
    def aliases(cls) -> dict[str, str]:
        return _ALIASES


_ALIASES = {
    **{f"AOA_{x}": f"ALL_OUT_ATTACK_{x}" for x in ("DETERMINED", "STRONG", "DOUBLE", "FEINT")},
    **{f"AOD_{x}": f"ALL_OUT_DEFENSE_{x}" for x in ("DODGE", "PARRY", "BLOCK", "DOUBLE")},
    **dict.fromkeys(("ALLOUT_ATTACK", "ALL_OUT_ATTACK", "AOA_RANGED"), "ALL_OUT_ATTACK_DETERMINED"),
    **dict.fromkeys(("ALLOUT_DEFENSE", "ALL_OUT_DEFENSE"), "ALL_OUT_DEFENSE_DODGE"),
    "AOA_SUPPRESS": "ALL_OUT_ATTACK_SUPPRESSION",
}


class Deed(Choice):
    """What one of a maneuver's attacks is spent on."""

    MELEE = auto()
    RANGED = auto()
    SUPPRESSION = auto()
    FEINT = auto()
    READY = auto()


class DefensiveBenefit(Choice):
    """What a Defensive Attack gives: +1 to Parry, +1 to Block, or a parry with the unbalanced
    weapon that attacked."""

    PARRY = auto()
    BLOCK = auto()
    UNBALANCED_PARRY = auto()


class Turn(Model):
    """What a combatant has done with their current or last turn."""

    attacks_left: Count | None = None
    """The attacks left in the maneuver. Without it, none has been used."""
    deeds: Annotated[tuple[Deed, ...], at_most(MOST_ATTACKS)] = ()
    """What the attacks so far were spent on."""
    melee_targets: Ids = ()
    """The ids of those attacked in melee."""
    attacked_with: Ids = ()
    """The weapons that attacked, by item or id, and the limbs, by location."""
    rapid_strikes: Annotated[int, Whole(0, 2)] = 0
    """How many of the two halves of a Rapid Strike have been made."""
    moved: Annotated[float, real(0, MOST_MOVE)] = 0
    """The movement points spent or, where the maneuver allows only steps, the yards."""
    yards: Annotated[int, Whole(0, MOST_MOVE)] = 0
    """The yards covered, which give a slam its speed."""
    two_steps: Flag = False
    """Whether a committed maneuver takes two steps."""
    benefit: DefensiveBenefit | None = None
    """What a Defensive Attack gives."""
    draws: Annotated[tuple[Hand, ...], at_most(MOST_ATTACKS)] = ()
    """The hand of each Fast-Draw."""
    resting: Flag = False
    """Whether the roll to stay conscious was put off by Doing Nothing. A defense calls for it."""
    shock: Annotated[int, Whole(0, MOST_SHOCK)] = 0
    """The shock that the maneuver began with, which expires with the turn."""
    shock_hp: Annotated[int, Whole(LOWEST_POINTS, 1_000_000)] | None = None
    """HP at that moment, if there was shock. Any lost since then shock the next turn too."""
    done: Flag = False
    """Whether a maneuver that has no attacks, such as Aim, has been carried out."""
    ended: Flag = False
    """Whether the turn is over."""


class Guard(Model):
    """The defenses that a combatant has used since their turn began, and what hampers them."""

    parries: Ids = ()
    """The weapon, by item or id, or the hand of each parry."""
    blocked: Flag = False
    """Whether the turn's one block is spent."""
    acrobatic: Flag = False
    """Whether the turn's one Acrobatic Dodge is spent."""
    retreated_from: Id | None = None
    """The id of the foe retreated from."""
    dropped_from: Id | None = None
    """The id of the foe whose fire was met with Dodge and Drop."""
    foes: Ids = ()
    """Whose attacks these met. With no turn order, all is restored when one of them acts anew."""
    off_balance: Flag = False
    """Whether a critical miss has ended the turn's actions and left defenses at -2."""
    down: Flag = False
    """Whether a critical miss has left defenses at -2, and doubled Evaluate and Feint."""
    back_to: Id | None = None
    """The id of a foe who was stumbled past. Their attacks come from the rear, not the front."""


class Wait(Model):
    """A maneuver that is held until something happens."""

    __public_name__ = "GurpsHeldManeuver"

    maneuver: Maneuver = Maneuver.ATTACK
    """The maneuver that is held."""
    trigger: Name | None = None
    """What is waited for, in the caller's words."""
    zone: Watch | None = None
    """The ground watched for opportunity fire."""
    identify: Flag = False
    """Whether the target is identified before the attack, at -2."""
    triggered: Flag = False
    """Whether what was waited for has happened."""
    interrupts: Annotated[int, Whole(0, 1000)] = 0
    """Above 0 while the waiter interrupts a turn. The highest acts first."""


class Place(Model):
    """A place in the turn order."""

    rank: Annotated[int, Whole(1, 1000)]
    """Lower ranks act earlier in each round."""
    round: Annotated[int, Whole(0, MOST_ROUNDS)] = 0
    """The round of the combatant's latest turn, or 0 before the first."""
    acting: Flag = False
    """Whether that turn is under way."""
