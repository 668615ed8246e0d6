"""Turning a hold to account: a choke, an Arm Lock's damage, or wresting a weapon away."""

from typing import Annotated

from tableref.core.action import Timing
from tableref.core.claims import Limit
from tableref.core.errors import Illegal
from tableref.core.given_by import GivenBy
from tableref.core.record import OfTarget, Outcome, record
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.claims import fits_the_weapon_held
from tableref.rulesets.gurps.basics.contests import (
    OPPOSITION,
    Winner,
    adjusted_if_extreme,
    regular_contest,
)
from tableref.rulesets.gurps.basics.handing_over import as_used_by, clashes, hand_over
from tableref.rulesets.gurps.basics.holds import WRESTING, is_slack, release, required_hold
from tableref.rulesets.gurps.basics.limbs import free_hands, grip
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.special_st import GRAPPLING_ST
from tableref.rulesets.gurps.basics.success import CHECK
from tableref.rulesets.gurps.basics.weapons import item_of
from tableref.rulesets.gurps.grappling.choking import choke, wrench
from tableref.rulesets.gurps.grappling.constricting import can_constrict, constrict
from tableref.rulesets.gurps.grappling.wrestling import Wrestle
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.locations import part_name, parts_named
from tableref.rulesets.gurps.harm.summaries import worst_condition
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.stance import HoldTechnique
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.examples import duel


@record
class UseHoldOutcome(Outcome):
    """What came of a choke, an Arm Lock or a struggle for a weapon."""

    winner: Winner
    """Who won the contest.
    ru: Победитель | Кто победил в состязании."""
    wound: OfTarget[Wound | None]
    """The wound, if a choke or a lock won."""
    injury: OfTarget[int]
    """The injury.
    ru: Ранение | Нанесённое ранение."""
    wrested: bool | None = None
    """Whether the weapon changed hands, if the hold was on one.
    ru: Оружие отнято | Удалось ли отнять оружие, если держались за него."""

    odds_over = ("winner", "injury")


@GURPS.action(
    "use-hold",
    Text("Choke, lock or wrest", "Душить, заламывать или отнимать"),
    timing=Timing.OWN_TURN,
    rolls=[CHECK, OPPOSITION, AFTERMATH_ROLLS],
    example=duel({"st": 14}, {"heldBy": [{"by": "ann", "location": "NECK"}]}),
)
class UseHold(Wrestle):
    """Do what the actor's hold allows. One on the neck chokes, and an Arm Lock hurts the arm: both
    are Quick Contests, whose margin is the damage. One on a weapon wrests it away, in a Regular
    Contest of ST. A creature that constricts can crush any part, as a choke does the neck.
    ru: Сделать то, что позволяет захват: душить за шею, заламывать руку, сдавливать кольцами или
    отнимать схваченное оружие. Повреждения равны степени победы в быстром состязании."""

    skill: Annotated[
        SkillOrLevel | None, Limit(fits_the_weapon_held, given_by=GivenBy.MODIFIERS_IF_A_LEVEL)
    ] = None
    """The actor's skill with a weapon that is wrested away. Without it, their skill of the name
    that the weapon gives, or its default.
    ru: Навык | Навык действующего с отнятым оружием. По умолчанию его навык с тем названием,
    которое указано у оружия, либо этот навык по умолчанию."""

    def resolve(self, play: Play) -> UseHoldOutcome:
        hold = required_hold(play, self.actor, self.target)
        if hold.weapon and is_slack(play, hold):
            raise Illegal(WRESTING, _GONE, "action.target")
        who, foe = self._spend(play), play[self.target]
        if required_hold(play, self.actor, self.target).fresh:
            raise Illegal(WRESTING, _TOO_SOON, "action.target")
        if hold.weapon:
            winner = self._wrest(play, hold.weapon)
            return UseHoldOutcome(
                winner=winner, wound=None, injury=0, wrested=winner is Winner.ACTOR
            )
        hurt = wrench if hold.technique is HoldTechnique.ARM_LOCK else choke
        by_the_neck = parts_named(foe, hold.location, "action.target")[0].kind is PartKind.NECK
        if not hold.technique and not by_the_neck and can_constrict(who):
            hurt = constrict
        winner, wound = hurt(play, who, foe, hold)
        return UseHoldOutcome(winner=winner, wound=wound, injury=wound.injury if wound else 0)

    def summary(self, play: Play, outcome: UseHoldOutcome) -> Words:
        if outcome.wrested is not None:
            return self._said(play, _WRESTS if outcome.wrested else _LOSES_GRIP)
        if outcome.wound is None:
            return self._said(play, _RESISTS)
        return _HURTS(
            name=play[self.actor].name,
            part=part_name(outcome.wound.location),
            injury=outcome.injury,
            worst_condition=worst_condition(play[self.target]),
        )

    def _wrest(self, play: Play, item: str) -> Winner:
        winner = regular_contest(play, self._scores)
        release(play, self.actor, self.target)
        if winner is Winner.ACTOR:
            self._take(play, item)
        return winner

    def _scores(self, play: Play) -> tuple[Score, Score]:
        ours, theirs = (
            score_for(play, kind, play[id], attribute(play[id], Attribute.ST), tags=(GRAPPLING_ST,))
            for kind, id in ((CHECK, self.actor), (OPPOSITION, self.target))
        )
        return adjusted_if_extreme(play, ours, theirs)

    def _take(self, play: Play, item: str) -> None:
        who, foe = play[self.actor], play[self.target]
        theirs = [mode for mode in foe.weapons if item_of(mode) == item]
        modes = [self._as_taken(play, mode) for mode in theirs]
        if clashes(who, modes):
            modes = [_renamed(mode, foe.id) for mode in modes]
        hand_over(play, foe.id, who.id, theirs[0], modes, "action.target")

    def _as_taken(self, play: Play, mode: Weapon) -> Weapon:
        """It is held by the wrong end."""
        who = play[self.actor]
        free = free_hands(who)
        hand = free[0] if len(grip(mode)) == 1 and free and grip(mode)[0] not in free else mode.hand
        taken = as_used_by(play.book, who, mode, self.skill)
        return taken.but(readiness=Readiness.UNREADY, hand=hand)


def _renamed(mode: Weapon, owner: str) -> Weapon:
    return mode.but(
        id=f"{owner}-{mode.id}"[-100:], item=mode.item and f"{owner}-{mode.item}"[-100:]
    )


_GONE = Text(
    "That weapon is no longer in the foe's hands. Let go, or take another hold.",
    "Этого оружия у противника в руках уже нет. Отпустите или возьмите другой захват.",
)
_TOO_SOON = Text(
    "A weapon can be wrested away only on a later turn than it was grabbed. Call `end-turn` first.",
    "Отнять оружие можно не в тот ход, когда за него схватились. Завершите ход (`end-turn`).",
)
_WRESTS = Text(
    "{name} wrests the weapon from {target}.",
    "{name} отнимает оружие, и {target} остаётся без него.",
)
_LOSES_GRIP = Text(
    "{target} keeps the weapon, and {name} loses the grip.",
    "{target} удерживает оружие, и {name} теряет захват.",
)
_RESISTS = Text("{target} withstands {name}'s hold.", "{name} давит, но {target} выдерживает.")
_HURTS = Text(
    "{name}'s hold on the {part} does {injury} injury; {worst_condition}.",
    "{name} давит ({part}), ранение {injury}; {worst_condition}.",
).about("target", "injury")
